"""Exigency's typed lines."""

from msgspec.structs import replace

from gm_companion.console.line import CURSOR, Args, Verb, units_by_name
from gm_companion.model import conditions
from gm_companion.model.command import Command
from gm_companion.model.commands.library import SaveTemplate
from gm_companion.model.commands.unit_conditions import SetCondition
from gm_companion.model.exigency import commands, weapons
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import MOST_RANK, OUT, Attribute, Strike, Template, Weapon
from gm_companion.model.exigency.rollers import Attempt
from gm_companion.model.exigency.specialities import DeclareSpeciality, DropSpeciality
from gm_companion.model.names import fold
from gm_companion.model.records import Condition
from gm_companion.model.refusal import Refusal

_CHECK = "[and=SPECIALITY] [mod=N] [flat=yes]"
_OPPONENT = "[against=N] [rank=N] [other-and=SPECIALITY] [other-mod=N]"
_ROLL = "[dice=] [secret=yes]"


def attributes(fight: Fight) -> dict[str, Attribute]:
    """Each by its three letters and by its full name."""
    names = fight.game.rules.attributes
    return {short: short for short in names} | {full: short for short, full in names.items()}


def _percentile_specialities(fight: Fight) -> dict[str, str]:
    return {name: name for name, speciality in fight.specialities().items() if not speciality.save}


def abilities(fight: Fight) -> dict[str, str]:
    """All that an `Attempt` may roll, by each name that may be typed for it."""
    return {**attributes(fight), **{name: name for name in fight.specialities()}}


def _attempt(args: Args, prefix: str = "", *, last: bool = False) -> Attempt:
    unit, what = args.unit(), args.pick("attribute or speciality", abilities(args.scene), last=last)
    second = args.option(f"{prefix}and", _percentile_specialities(args.scene), "")
    return Attempt(unit, what, second, args.number(f"{prefix}mod", 0))


def _number(args: Args, mod: str) -> Attempt:
    """A side that has no sheet."""
    value, rank = args.number("against", 0, -999, 999), args.number("rank", 0, 0, MOST_RANK)
    return Attempt(mod=args.number(mod, 0), value=value, rank=rank)


def _check(args: Args) -> commands.Check:
    fight: Fight = args.scene
    attempt = _attempt(args, last=True) if args.words else Attempt(mod=args.number("mod", 0))
    typed = args.values.get("vs", "0")
    if not (fold(typed[:1]).isalpha() or typed == CURSOR):
        return commands.Check(attempt, args.number("vs"), flat=args.flag("flat"), open_vs=args.flag("open"))
    if attempt.what in fight.game.specialities and fight.game.specialities[attempt.what].save:
        raise Refusal(f"{attempt.what} is rolled on a d10, so give vs as a number.", field="vs")
    vs = args.option("vs", fight.game.rules.difficulties, 0)
    return commands.Check(attempt, vs, flat=args.flag("flat"), open_vs=args.flag("open"))


def _oppose(args: Args) -> commands.Oppose:
    alone = "against" in args.values
    attempt = _attempt(args, last=alone)
    other = _number(args, "other-mod") if alone else _attempt(args, "other-", last=True)
    return commands.Oppose(attempt, other, flat=args.flag("flat"))


def _odds(args: Args) -> Command:
    opposed = "vs" not in args.values and (len(args.words) > 2 or "against" in args.values)
    return commands.ShowOdds(_oppose(args) if opposed else _check(args))


def _attack(args: Args) -> Command:
    attack = commands.Attack(args.unit(last=True), args.option("by", units_by_name(args.scene), 0))
    names = weapons.at_hand(args.scene, attack.attacker(args.scene)) if "with" in args.values else {}
    return replace(
        attack,
        weapon=args.option("with", {name: name for name in names}, ""),
        double=args.flag("double"),
        mod=args.number("mod", 0),
        other_mod=args.number("other-mod", 0),
        save_fails=args.flag("critical-failure"),
    )


def _strike(args: Args, key: str, pierce: str) -> Strike:
    if key not in args.values:
        raise Refusal(f"{key}= is missing: {args.verb.name} {args.verb.usage}.", field=key)
    return weapons.read_strike(args.string(key), key, args.number(pierce, 0, 0, 999))


def _effects(args: Args) -> tuple[Condition, ...]:
    known: dict[str, tuple[Condition, ...]] = {name: (each,) for name, each in conditions.known(args.scene).items()}
    return args.option("effect", known, ())


def _hit(args: Args) -> Command:
    return commands.Hit(
        unit=args.unit(last=True),
        strike=_strike(args, "damage", "pierce"),
        mind=args.flag("mind"),
        mod=args.number("mod", 0),
        save_fails=args.flag("critical-failure"),
        effects=_effects(args),
    )


def _heal(args: Args) -> Command:
    unit, amount = args.unit(), args.amount("amount")
    if "attribute" in args.values:
        return commands.Heal(unit, amount, attribute=args.option("attribute", attributes(args.scene), "VIT"))
    return commands.Heal(unit, amount, "MP" if args.flag("mind") else "HP")


def _out(args: Args) -> Command:
    return SetCondition(args.unit(), OUT, on=not args.switch("off"))


def _speciality(args: Args) -> Command:
    name = args.word("name", count=max(1, len(args.words) - 1))
    choices: dict[str, Attribute | None] = {**attributes(args.scene), "off": None}
    attribute = args.pick("attribute", choices)
    return DeclareSpeciality(name, attribute) if attribute else DropSpeciality(name)


def _weapon(args: Args) -> Command:
    name, specialities = args.word("name", last=True), _percentile_specialities(args.scene)
    weapon = Weapon(
        name,
        speciality=args.option("speciality", specialities, "Melee"),
        opposed_by=args.option("opposed-by", specialities, "Evasion"),
        single=_strike(args, "damage", "pierce"),
        double=_strike(args, "double", "double-pierce") if "double" in args.values else None,
        mind=args.flag("mind"),
        accuracy=args.number("accuracy", 0, -999, 999),
        critical_range=args.number("critical-range", 0, 0, 999),
        critical_bonus=args.number("critical-bonus", 0, 0, 999),
        effects=_effects(args),
    )
    return SaveTemplate(Template(name=name, gear=weapon))


VERBS: tuple[Verb[Command], ...] = (
    Verb("check", f"[UNIT ATTRIBUTE|SPECIALITY] vs=N {_CHECK} {_ROLL} [open=yes]", "Roll a check or a save", _check),
    Verb("oppose", f"UNIT WHAT [UNIT WHAT] {_CHECK} {_OPPONENT} {_ROLL}", "Roll an opposed check", _oppose),
    Verb("odds", f"[UNIT WHAT] [UNIT WHAT] [vs=N] {_CHECK} {_OPPONENT}", "The exact odds of either check", _odds),
    Verb(
        "attack",
        f"TARGET [with=WEAPON] [double=yes] [by=UNIT] [mod=N] [other-mod=N] [critical-failure=yes] {_ROLL}",
        "The acting unit attacks: the checks, the damage and the save",
        _attack,
    ),
    Verb(
        "hit",
        f"UNIT damage=N [pierce=N] [mind=yes] [mod=N] [effect=CONDITION] [critical-failure=yes] {_ROLL}",
        "Deal damage, through armour and the save",
        _hit,
    ),
    Verb("heal", "UNIT N [mind=yes] [attribute=]", "Give back HP, MP or an injured attribute", _heal),
    Verb("move", "AREA", "The acting unit moves", lambda a: commands.Move(a.zone(last=True))),
    Verb("out", "UNIT [off]", "Put a unit out of the fight, or bring it back", _out),
    Verb("speciality", "NAME ATTRIBUTE|off", "Declare a speciality of your own, or delete one", _speciality),
    Verb(
        "weapon",
        "NAME damage=DICE [pierce=N] [double=DICE] [double-pierce=N] [speciality=] [opposed-by=] [mind=yes]"
        " [accuracy=N] [critical-range=N] [critical-bonus=N] [effect=CONDITION]",
        "Add a weapon to the library",
        _weapon,
    ),
)
