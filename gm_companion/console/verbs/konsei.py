"""Konsei's typed lines."""

from typing import Literal

from msgspec.structs import replace

from gm_companion.console.line import CURSOR, Args, Verb, units_by_name
from gm_companion.model.command import Command
from gm_companion.model.konsei import commands, count, maneuvers, resolution
from gm_companion.model.konsei.checks import NUDGES
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.plans import Ability
from gm_companion.model.konsei.records import ATTRIBUTES, Attribute
from gm_companion.model.konsei.resolution import Hold, Throwing
from gm_companion.model.names import fold
from gm_companion.model.refusal import Refusal

_THROW = "[mod=N] [dice=] [total=N] [double=yes] [fate=1+]"
_ROLL = f"{_THROW} [hold=yes] [secret=yes]"
_NUDGES = {name: name for name in NUDGES}


def abilities(fight: Fight) -> dict[str, Ability]:
    rules = fight.game.rules
    skills = {skill: skill for skill in rules.skills} | rules.skill_aliases
    return {name.title(): Ability(name) for name in ATTRIBUTES} | {
        name: Ability(None, skill) for name, skill in skills.items()
    }


def _ability(args: Args, *, last: bool = False) -> Ability:
    ability = args.pick("attribute or skill", abilities(args.scene), last=last)
    attributes: dict[str, Attribute | None] = {name: name for name in ATTRIBUTES}
    return replace(ability, attribute=args.option("attribute", attributes, ability.attribute))


def _how(args: Args) -> Throwing:
    hold: Hold = "choice" if args.in_window else "never"
    if "hold" in args.values:
        hold = "always" if args.flag("hold") else "never"
    total, double = args.maybe_number("total"), args.flag("double")
    if total is None and double:
        raise Refusal("double goes with total, when a player calls out a roll.", field="double")
    return Throwing(total, double=double, fate=args.option("fate", _NUDGES, ""), hold=hold)


def _tn(args: Args) -> int:
    """A number, or one of the named Target Numbers."""
    if fold(args.values.get("tn", "0")[:1]).isalpha() or args.values.get("tn") == CURSOR:
        return args.option("tn", args.scene.game.rules.target_numbers, 0)
    return args.number("tn")


def _check(args: Args) -> commands.Check:
    unit, ability = (args.unit(), _ability(args, last=True)) if args.words else (0, Ability())
    return commands.Check(
        _tn(args), unit, ability, careful=args.flag("careful"), open_tn=args.flag("open"), mod=args.number("mod", 0)
    )


def _save(args: Args) -> Command:
    unit = args.unit()
    ability = Ability(args.pick("attribute", {name.title(): name for name in ATTRIBUTES}))
    return commands.Check(
        _tn(args), unit, ability, open_tn=args.flag("open"), mod=args.number("mod", 0), how=_how(args)
    )


def _group(args: Args) -> Command:
    ability = _ability(args, last=True)
    check = commands.Check(_tn(args), 0, ability, careful=args.flag("careful"), open_tn=args.flag("open"))
    side = args.option("side", {"ally": "ally", "enemy": "enemy"}, "ally")
    return commands.GroupCheck(check, side, mod=args.number("mod", 0), how=_how(args))


def _oppose(args: Args) -> Command:
    unit, ability = args.unit(), _ability(args)
    alone = not args.words and "against" in args.values
    other, answer = (0, Ability()) if alone else (args.unit(), _ability(args, last=True))
    return commands.Oppose(
        unit=unit,
        ability=ability,
        other=other,
        other_ability=answer,
        other_mod=args.number("against", 0),
        careful=args.flag("careful"),
        mod=args.number("mod", 0),
        how=_how(args),
    )


def _names(fight: Fight, unit: int, use: Literal["attack", "defence", "other"]) -> dict[str, str]:
    profile = fight.profile(fight.units[unit] if unit else count.acting(fight))
    rolled = {"attack": profile.attacks, "defence": profile.defences}
    others = [each for each in profile.maneuvers.values() if each not in profile.attacks + profile.defences]
    return {each.name: each.name for each in rolled.get(use, others)}


def _attack(args: Args, squad: int = 0) -> Command:
    target = args.unit(last=True)
    maneuver = args.option("with", _names(args.scene, squad, "attack"), "") if "with" in args.values else ""
    return commands.Attack(target, maneuver, squad, mod=args.number("mod", 0), how=_how(args))


def _move(args: Args, squad: int = 0) -> Command:
    return commands.Move(args.zone(last=True), squad, mod=args.number("mod", 0), how=_how(args))


def _use(args: Args, unit: int = 0) -> Command:
    maneuver = args.pick("maneuver", _names(args.scene, unit, "other"), last=True)
    return commands.Use(maneuver, unit, args.option("on", units_by_name(args.scene), 0))


def _order(args: Args) -> Command:
    squad = args.unit()
    return args.pick("order", {"attack": _attack, "move": _move, "use": _use})(args, squad)


def _fate(args: Args) -> Command:
    nudge = args.pick("nudge", _NUDGES)
    attempt = resolution.waiting(args.scene)
    rolls = [(attempt.roll, False), *([(attempt.answer, True)] if attempt.answer else [])]
    rollers = {args.scene.name(args.scene.units[roll.unit]): answer for roll, answer in rolls if roll.unit}
    return commands.UseFate(nudge, answer=args.option("for", rollers, default=False))


def _defend(args: Args) -> Command:
    attempt = resolution.waiting_attack(args.scene)
    maneuver = args.pick("defence", _names(args.scene, attempt.target, "defence"), last=True)
    return commands.Defend(maneuver, _how(args), args.number("mod", 0))


def _clear(args: Args) -> Command:
    unit = args.unit()
    names = maneuvers.clearable(args.scene, args.scene.units[unit])
    return commands.Clear(unit, args.any_name("condition", names))


def _pass(args: Args) -> Command:
    who: dict[str, Literal["scraps", "all"]] = {"all": "all", "scraps": "scraps"}
    return commands.Pass(args.pick("word", who) if args.words else "acting")


VERBS: tuple[Verb[Command], ...] = (
    Verb(
        "check",
        f"[UNIT ATTRIBUTE|SKILL] tn=N {_ROLL} [attribute=] [careful=yes] [open=yes]",
        "Roll a check",
        lambda a: replace(_check(a), how=_how(a)),
    ),
    Verb("save", f"UNIT ATTRIBUTE tn=N {_ROLL} [open=yes]", "Roll a save", _save),
    Verb(
        "group",
        "ATTRIBUTE|SKILL tn=N [side=enemy] [mod=N] [dice=] [attribute=] [careful=yes] [open=yes]"
        " [hold=yes] [secret=yes]",
        "Roll one check for a whole side",
        _group,
    ),
    Verb(
        "odds",
        "[UNIT ATTRIBUTE|SKILL] tn=N [mod=N] [attribute=] [careful=yes]",
        "The exact odds of a check",
        lambda a: commands.Odds(_check(a)),
    ),
    Verb(
        "oppose",
        f"UNIT WHAT [UNIT WHAT] [against=N] [attribute=] [careful=yes] {_ROLL}",
        "Roll an opposed check",
        _oppose,
    ),
    Verb("attack", f"TARGET [with=MANEUVER] {_ROLL}", "The acting unit attacks", _attack),
    Verb("move", f"ZONE {_ROLL}", "The acting unit moves", _move),
    Verb(
        "order",
        f"SQUAD attack TARGET|move ZONE|use MANEUVER [with=] [on=] {_ROLL}",
        "Give a squad an order",
        _order,
    ),
    Verb("use", "MANEUVER [on=UNIT]", "Take a stance, or use a Kata", _use),
    Verb("upkeep", "UNIT MANEUVER [on=UNIT]", "Use upkeep in the Lull", lambda a: _use(a, a.unit())),
    Verb("clear", "UNIT CONDITION", "Pay Energy to be rid of a condition", _clear),
    Verb("spend", "N", "The acting unit spends Energy", lambda a: commands.Spend(a.amount("amount"))),
    Verb(
        "reserve",
        "MANEUVER",
        "Pay for a defence now",
        lambda a: commands.Reserve(a.pick("defence", _names(a.scene, 0, "defence"), last=True)),
    ),
    Verb("pass", "[all|scraps]", "Give up the Energy that is left", _pass),
    Verb("fate", "1+|1-|2+|2- [for=UNIT] [secret=yes]", "Move a die of the waiting roll", _fate),
    Verb("defend", f"MANEUVER {_THROW} [secret=yes]", "Answer the waiting hit", _defend),
    Verb("accept", "[dice=] [secret=yes]", "Let the waiting roll stand", lambda a: commands.Accept()),
    Verb("cancel", "", "Withdraw the waiting roll", lambda a: commands.Cancel()),
    Verb(
        "omen",
        "[dice=] [secret=yes]",
        "Roll the d100 of a Mandate or Retribution again",
        lambda a: commands.RerollOmen(),
    ),
    Verb("wound", "UNIT N", "Deal Wounds", lambda a: commands.Wound(a.unit(), a.amount("amount"))),
    Verb("heal", "UNIT N", "Give Wounds back", lambda a: commands.Heal(a.unit(), a.amount("amount"))),
    Verb("prepare", "UNIT", "Allow Careful Preparation again", lambda a: commands.Prepare(a.unit(last=True))),
)
