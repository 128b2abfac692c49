"""The lines that give a unit a condition, or a zone a hazard."""

from collections.abc import Iterable, Mapping

from msgspec.structs import asdict

from gm_companion.console.line import Args
from gm_companion.console.matching import units_by_name
from gm_companion.console.verb import Verb
from gm_companion.model import conditions
from gm_companion.model.abilities import recurring
from gm_companion.model.abilities.formulas import read_amount
from gm_companion.model.abilities.records import Ends
from gm_companion.model.command import Command
from gm_companion.model.commands import hazards
from gm_companion.model.commands.several import for_each
from gm_companion.model.commands.stated_conditions import Repeats, Statement
from gm_companion.model.commands.unit_conditions import SetCondition
from gm_companion.model.fields import Field, Tags, Whole, setting
from gm_companion.model.names import read_flag
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_MOST_ROUNDS = 999
_DURATIONS: Mapping[str, Ends | None] = {
    "fight": "fight",
    "lifted": "lifted",
    "next-turn": "breath",
    "turn-end": "turn-end",
    "next-turn-end": "next-turn-end",
}
_OPTIONS = (
    "[off] [rounds=N] [until=UNIT] [lasts=fight|lifted|next-turn|turn-end|next-turn-end]"
    " [harm=1d4] [heal=1d4] [each=turn|round] [pool=] [exact=yes] [tags=] [secret=yes] [MODIFIER=N ...]"
)


def _modifier_fields(scene: Scene) -> dict[str, Field]:
    return {name: setting(name, label, Whole()) for name, label in scene.game.modifiers.items()}


def _repeats(args: Args) -> Repeats | None:
    game = args.scene.game
    keys = [key for key in ("harm", "heal") if key in args.values]
    if len(keys) > 1:
        raise Refusal("Give harm= or heal=, and not both.", field="heal")
    stated = Repeats(
        amount=read_amount(args.string(keys[0]), game, keys[0], low=0) if keys else None,
        heals=keys == ["heal"],
        each=args.option("each", recurring.moments(game), None),
        pool=args.option("pool", {pool: pool for pool in game.mechanics.vocabulary.pools}, None),
        sure=args.flag("exact") if "exact" in args.values else None,
    )
    return None if stated == Repeats() else stated


def _statement(args: Args) -> Statement:
    return Statement(
        # Only `secret=no` says so. The option stays in the line, because it also says whether the step is secret.
        public="secret" in args.values and not read_flag(args.values["secret"], "secret"),
        ends=args.option("lasts", _DURATIONS, None),
        rounds=args.number("rounds", 0, low=1, high=_MOST_ROUNDS),
        anchor=args.option("until", units_by_name(args.scene), 0),
        modifiers={id: args.number(id) for id in args.scene.game.modifiers if id in args.values},
        tags=Tags().read(args.string("tags"), "tags", args.scene) if "tags" in args.values else None,
        repeats=_repeats(args),
    )


class _Named:
    """The name that ends the line, with the `off` that may follow it."""

    def __init__(self, args: Args, noun: str, known: Iterable[str]) -> None:
        names = dict.fromkeys(known)
        self.on = args.switch("on", "off", unless_in=names) != "off"
        self.exact = bool(args.words) and args.words[0].quoted
        self.name = args.any_name(noun, names)


def _condition(args: Args) -> Command:
    units = args.units()
    everyone = args.scene.everyone
    borne = [each for unit in units for each in conditions.borne(args.scene, everyone[unit])]
    named = _Named(args, "condition", [*conditions.known(args.scene), *(condition.name for condition in borne)])
    return for_each(SetCondition(0, named.name, on=named.on, exact=named.exact, **asdict(_statement(args))), units)


def _hazard(args: Args) -> Command:
    zone = args.zone()
    named = _Named(args, "hazard", hazards.at_hand(args.scene, args.scene.zones[zone]))
    if named.on:
        return hazards.SetHazard(zone, named.name, _statement(args), exact=named.exact)
    return hazards.ClearHazard(zone, named.name)


CONDITION: Verb[Command, Scene] = Verb(
    "condition", f"UNIT,… NAME {_OPTIONS}", "Turn a condition on or off", _condition, fields=_modifier_fields
)
HAZARD: Verb[Command, Scene] = Verb(
    "set-hazard", f"WHERE NAME {_OPTIONS}", "Lay, edit or clear one hazard", _hazard, fields=_modifier_fields
)
