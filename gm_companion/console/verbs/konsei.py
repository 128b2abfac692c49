"""Konsei's typed lines."""

from typing import Literal

from msgspec.structs import replace

from gm_companion.console.line import Args, units_by_name
from gm_companion.console.verb import Verb
from gm_companion.model.command import Command
from gm_companion.model.konsei import commands, count, resolution
from gm_companion.model.konsei.checks import NUDGES
from gm_companion.model.konsei.costs import clearing_costs
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.plans import Basis
from gm_companion.model.konsei.records import ATTRIBUTES, Attribute, Role, role_of
from gm_companion.model.konsei.resolution import Hold, Throwing
from gm_companion.model.refusal import Refusal

_THROW = "[mod=N] [dice=] [total=N] [double=yes] [fate=1+]"
_ROLL = f"{_THROW} [hold=yes] [secret=yes]"
_NOT_ROLLED: tuple[Role, ...] = ("other", "stance", "upkeep", "aptitude")
_NUDGES = {name: name for name in NUDGES}


def _bases(fight: Fight) -> dict[str, Basis]:
    """What can be rolled on, by each name that it goes by."""
    rules = fight.game.rules
    found = {name.title(): Basis(attribute=name) for name in ATTRIBUTES}
    found |= {skill: Basis(skill=skill) for skill in rules.skills}
    found |= {alias: Basis(skill=skill) for alias, skill in rules.skill_aliases.items()}
    return found


def _basis(args: Args[Fight], *, last: bool = False) -> Basis:
    basis = args.pick("attribute or skill", _bases(args.scene), last=last)
    attributes: dict[str, Attribute | None] = {name: name for name in ATTRIBUTES}
    return replace(basis, attribute=args.option("attribute", attributes, basis.attribute))


def _how(args: Args[Fight]) -> Throwing:
    hold: Hold = "choice" if args.in_window else "never"
    if "hold" in args.values:
        hold = "always" if args.flag("hold") else "never"
    total = args.maybe_number("total")
    double = args.flag("double")
    if total is None and double:
        raise Refusal("double goes with total, when a player calls out a roll.", field="double")
    return Throwing(total, double=double, fate=args.option("fate", _NUDGES, ""), hold=hold)


def _tn(args: Args[Fight]) -> int:
    """A number, or one of the named Target Numbers."""
    if args.names_a_choice("tn"):
        return args.option("tn", args.scene.game.rules.target_numbers, 0)
    return args.number("tn")


def _check(args: Args[Fight]) -> commands.Check:
    unit = 0
    basis = Basis()
    if args.words:
        unit = args.unit()
        basis = _basis(args, last=True)
    return commands.Check(
        tn=_tn(args),
        unit=unit,
        basis=basis,
        careful=args.flag("careful"),
        open_tn=args.flag("open"),
        mod=args.number("mod", 0),
    )


def _save(args: Args[Fight]) -> Command:
    unit = args.unit()
    basis = Basis(args.pick("attribute", {name.title(): name for name in ATTRIBUTES}))
    return commands.Check(
        tn=_tn(args), unit=unit, basis=basis, open_tn=args.flag("open"), mod=args.number("mod", 0), how=_how(args)
    )


def _group(args: Args[Fight]) -> Command:
    basis = _basis(args, last=True)
    check = commands.Check(tn=_tn(args), basis=basis, careful=args.flag("careful"), open_tn=args.flag("open"))
    side = args.option("side", {"ally": "ally", "enemy": "enemy"}, "ally")
    return commands.GroupCheck(check, side, mod=args.number("mod", 0), how=_how(args))


def _oppose(args: Args[Fight]) -> Command:
    unit = args.unit()
    basis = _basis(args)
    other = 0
    answer = Basis()
    against_a_number = not args.words and "against" in args.values
    if not against_a_number:
        other = args.unit()
        answer = _basis(args, last=True)
    return commands.Oppose(
        unit=unit,
        basis=basis,
        other=other,
        other_basis=answer,
        other_mod=args.number("against", 0),
        careful=args.flag("careful"),
        mod=args.number("mod", 0),
        how=_how(args),
    )


def _names(fight: Fight, unit: int, roles: tuple[Role, ...]) -> dict[str, str]:
    """The names of a unit's maneuvers with these roles. Unit 0 is the acting one."""
    profile = fight.profile(fight.units[unit] if unit else count.acting(fight))
    return {name: name for name, known in profile.maneuvers.items() if role_of(known.ability) in roles}


def _attack(args: Args[Fight], squad: int = 0) -> Command:
    target = args.unit(last=True)
    maneuver = args.option("with", _names(args.scene, squad, ("attack",)), "") if "with" in args.values else ""
    return commands.Attack(target, maneuver, squad, mod=args.number("mod", 0), how=_how(args))


def _move(args: Args[Fight], squad: int = 0) -> Command:
    return commands.Move(args.zone(last=True), squad, mod=args.number("mod", 0), how=_how(args))


def _use(args: Args[Fight], unit: int = 0) -> Command:
    maneuver = args.pick("maneuver", _names(args.scene, unit, _NOT_ROLLED), last=True)
    target = args.option("on", units_by_name(args.scene), 0)
    return commands.Use(maneuver, unit=unit, targets=(target,) if target else ())


def _order(args: Args[Fight]) -> Command:
    squad = args.unit()
    read_the_rest = args.pick("order", {"attack": _attack, "move": _move, "use": _use})
    return read_the_rest(args, squad)


def _fate(args: Args[Fight]) -> Command:
    nudge = args.pick("nudge", _NUDGES)
    attempt = resolution.waiting(args.scene)
    is_answer = {}  # by the roller's name
    for roll, answer in ((attempt.roll, False), (attempt.answer, True)):
        if roll and roll.unit:
            is_answer[args.scene.name(args.scene.units[roll.unit])] = answer
    return commands.UseFate(nudge, answer=args.option("for", is_answer, default=False))


def _defend(args: Args[Fight]) -> Command:
    attempt = resolution.waiting_attack(args.scene)
    maneuver = args.pick("defence", _names(args.scene, attempt.target, ("defence",)), last=True)
    return commands.Defend(maneuver, how=_how(args), mod=args.number("mod", 0))


def _clear(args: Args[Fight]) -> Command:
    unit = args.unit()
    names = clearing_costs(args.scene, args.scene.units[unit])
    return commands.Clear(unit, args.any_name("condition", names))


def _pass(args: Args[Fight]) -> Command:
    who: dict[str, Literal["scraps", "all"]] = {"all": "all", "scraps": "scraps"}
    return commands.Pass(args.pick("word", who) if args.words else "acting")


VERBS: tuple[Verb[Command, Fight], ...] = (
    Verb(
        "check",
        f"[UNIT ATTRIBUTE|SKILL] tn=N {_ROLL} [attribute=] [careful=yes] [open=yes]",
        "Roll a check",
        lambda args: replace(_check(args), how=_how(args)),
        rolls=True,
    ),
    Verb("save", f"UNIT ATTRIBUTE tn=N {_ROLL} [open=yes]", "Roll a save", _save, rolls=True),
    Verb(
        "group",
        "ATTRIBUTE|SKILL tn=N [side=enemy] [mod=N] [dice=] [attribute=] [careful=yes] [open=yes]"
        " [hold=yes] [secret=yes]",
        "Roll one check for a whole side",
        _group,
        rolls=True,
    ),
    Verb(
        "odds",
        "[UNIT ATTRIBUTE|SKILL] tn=N [mod=N] [attribute=] [careful=yes]",
        "The exact odds of a check",
        lambda args: commands.Odds(_check(args)),
    ),
    Verb(
        "oppose",
        f"UNIT WHAT [UNIT WHAT] [against=N] [attribute=] [careful=yes] {_ROLL}",
        "Roll an opposed check",
        _oppose,
        rolls=True,
    ),
    Verb("attack", f"TARGET [with=MANEUVER] {_ROLL}", "The acting unit attacks", _attack, rolls=True),
    Verb("move", f"ZONE {_ROLL}", "The acting unit moves", _move, rolls=True),
    Verb(
        "order",
        f"SQUAD attack TARGET|move ZONE|use MANEUVER [with=] [on=] {_ROLL}",
        "Give a squad an order",
        _order,
        rolls=True,
    ),
    Verb("use", "MANEUVER [on=UNIT]", "Take a stance, or use a Kata", _use),
    Verb("upkeep", "UNIT MANEUVER [on=UNIT]", "Use upkeep in the Lull", lambda args: _use(args, args.unit())),
    Verb("clear", "UNIT CONDITION", "Pay Energy to be rid of a condition", _clear),
    Verb("spend", "N", "The acting unit spends Energy", lambda args: commands.Spend(args.amount("amount"))),
    Verb(
        "reserve",
        "MANEUVER",
        "Pay for a defence now",
        lambda args: commands.Reserve(args.pick("defence", _names(args.scene, 0, ("defence",)), last=True)),
    ),
    Verb("pass", "[all|scraps]", "Give up the Energy that is left", _pass),
    Verb("fate", "1+|1-|2+|2- [for=UNIT] [secret=yes]", "Move a die of the waiting roll", _fate, rolls=True),
    Verb("defend", f"MANEUVER {_THROW} [secret=yes]", "Answer the waiting hit", _defend, rolls=True),
    Verb("accept", "[dice=] [secret=yes]", "Let the waiting roll stand", lambda args: commands.Accept(), rolls=True),
    Verb("cancel", "", "Withdraw the waiting roll", lambda args: commands.Cancel()),
    Verb(
        "omen",
        "[dice=] [secret=yes]",
        "Roll the d100 of a Mandate or Retribution again",
        lambda args: commands.RerollOmen(),
        rolls=True,
    ),
    Verb("wound", "UNIT N", "Deal Wounds", lambda args: commands.Wound(args.unit(), args.amount("amount"))),
    Verb("heal", "UNIT N", "Give Wounds back", lambda args: commands.Heal(args.unit(), args.amount("amount"))),
    Verb("prepare", "UNIT", "Allow Careful Preparation again", lambda args: commands.Prepare(args.unit(last=True))),
)
