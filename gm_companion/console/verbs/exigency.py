"""Exigency's typed lines."""

from msgspec.structs import replace

from gm_companion.console.line import Args
from gm_companion.console.matching import units_by_name
from gm_companion.console.verb import Verb
from gm_companion.console.verbs.several import GROUP_OPTIONS, group_of
from gm_companion.model import conditions
from gm_companion.model.abilities.records import Condition, Give
from gm_companion.model.command import Command
from gm_companion.model.commands.library import SaveTemplate
from gm_companion.model.commands.several import for_each
from gm_companion.model.commands.unit_conditions import SetCondition
from gm_companion.model.commands.zones import zones_by_name
from gm_companion.model.exigency import commands, group, weapons
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.option_list import ListOptions
from gm_companion.model.exigency.records import MOST_RANK, MOST_SIZE, OUT, Attribute, Gear, Strike, Template
from gm_companion.model.exigency.rollers import Contestant
from gm_companion.model.exigency.specialities import DeclareSpeciality, DropSpeciality
from gm_companion.model.fields import Tags
from gm_companion.model.refusal import Refusal

_CHECK = "[and=SPECIALITY] [tags=] [mod=N] [flat=yes]"
_OPPONENT = "[against=N] [rank=N] [other-and=SPECIALITY] [other-tags=] [other-mod=N]"
_ROLL = "[dice=] [secret=yes]"


def attributes(fight: Fight) -> dict[str, Attribute]:
    """Each by its three letters and by its full name."""
    names = fight.game.rules.attributes
    return {short: short for short in names} | {full: short for short, full in names.items()}


def _percentile_specialities(fight: Fight) -> dict[str, str]:
    return {name: name for name, speciality in fight.specialities().items() if not speciality.save}


def abilities(fight: Fight) -> dict[str, str]:
    """All that a `Contestant` may roll, by each name that may be typed for it."""
    return {**attributes(fight), **{name: name for name in fight.specialities()}}


def _tags(args: Args[Fight], key: str = "tags") -> tuple[str, ...]:
    return tuple(Tags().read(args.string(key), key, args.scene))


def _contestant(args: Args[Fight], unit: int, prefix: str = "", *, last: bool = False) -> Contestant:
    """With the prefix `other-`, it reads the defender's options."""
    what = args.pick("attribute or speciality", abilities(args.scene), last=last)
    second = args.option(f"{prefix}and", _percentile_specialities(args.scene), "")
    mod = args.number(f"{prefix}mod", 0)
    return Contestant(unit=unit, what=what, second=second, mod=mod, tags=_tags(args, f"{prefix}tags"))


def _bare_opponent(args: Args[Fight]) -> Contestant:
    """One who has no sheet, and is just a number."""
    value = _bonus(args, "against")
    rank = args.number("rank", 0, low=0, high=MOST_RANK)
    return Contestant(mod=args.number("other-mod", 0), value=value, rank=rank)


def _bonus(args: Args[Fight], key: str) -> int:
    return args.number(key, 0, low=-MOST_SIZE, high=MOST_SIZE)


def _size(args: Args[Fight], key: str) -> int:
    return args.number(key, 0, low=0, high=MOST_SIZE)


def _difficulty(args: Args[Fight], contestant: Contestant) -> int:
    """A number, or one of the named difficulties."""
    if not args.names_a_choice("vs"):
        return args.number("vs")
    speciality = args.scene.game.specialities.get(contestant.what)
    if speciality and speciality.save:
        raise Refusal(f"{contestant.what} is rolled on a d10, so give vs as a number.", field="vs")
    return args.option("vs", args.scene.game.rules.difficulties, 0)


def _check_by(args: Args[Fight], contestant: Contestant) -> commands.Check:
    vs = _difficulty(args, contestant)
    return commands.Check(contestant, vs, flat=args.flag("flat"), open_vs=args.flag("open"), reason=args.string("for"))


def _check(args: Args[Fight]) -> commands.Check | group.GroupCheck:
    if not args.words:
        return _check_by(args, Contestant(mod=args.number("mod", 0)))
    units = args.units()
    check = _check_by(args, _contestant(args, units[0], last=True))
    return group.GroupCheck(check, units) if len(units) > 1 else check


def _group(args: Args[Fight]) -> Command:
    who = group_of(args)
    return group.GroupCheck(_check_by(args, _contestant(args, 0, last=True)), who)


def _oppose(args: Args[Fight]) -> commands.Oppose:
    alone = "against" in args.values
    contestant = _contestant(args, args.unit(), last=alone)
    other = _bare_opponent(args) if alone else _contestant(args, args.unit(), "other-", last=True)
    return commands.Oppose(contestant, other, flat=args.flag("flat"), reason=args.string("for"))


def _odds(args: Args[Fight]) -> Command:
    opposed = "vs" not in args.values and (len(args.words) > 2 or "against" in args.values)
    check = _oppose(args) if opposed else _check(args)
    return group.GroupOdds(check) if isinstance(check, group.GroupCheck) else commands.ShowOdds(check)


def _reorder(args: Args[Fight]) -> Command:
    keys = [key for key in ("before", "after") if key in args.values]
    if len(keys) != 1:
        raise Refusal(f"Give before= or after=, and not both: {args.verb.synopsis}.")
    other = args.option(keys[0], units_by_name(args.scene), 0)
    return commands.Reorder(args.unit(last=True), other, after=keys == ["after"])


def _attack(args: Args[Fight]) -> Command:
    attack = commands.Attack(target=args.unit(last=True), unit=args.option("by", units_by_name(args.scene), 0))
    names = weapons.at_hand(args.scene, attack.attacker(args.scene)) if "with" in args.values else {}
    return replace(
        attack,
        weapon=args.option("with", {name: name for name in names}, ""),
        double=args.flag("double"),
        mod=args.number("mod", 0),
        other_mod=args.number("other-mod", 0),
        save_fails=args.flag("critical-failure"),
    )


def _use(args: Args[Fight]) -> Command:
    fight = args.scene
    by = args.option("by", units_by_name(fight), 0)
    if not by and fight.encounter.phase == "setup":
        raise Refusal("The fight has not started. Outside one, say who uses it: use ABILITY by=UNIT.", field="by")
    known = fight.repertoire(commands.doer(fight, by)).by_any_name
    return commands.Use(
        args.pick("ability", {name: each.name for name, each in known.items()}, last=True),
        unit=by,
        targets=args.several_in("on", units_by_name(fight)),
        areas=args.several_in("area", zones_by_name(fight)),
        mod=args.number("mod", 0),
        other_mod=args.number("other-mod", 0),
        save_fails=args.flag("critical-failure"),
    )


def _options(args: Args[Fight]) -> Command:
    target = args.option("on", units_by_name(args.scene), 0)
    return ListOptions(args.unit(last=True) if args.words else 0, target)


def _strike(args: Args[Fight], key: str, pierce: str) -> Strike:
    args.need(key)
    return weapons.read_strike(args.string(key), key, _size(args, pierce))


def _effects(args: Args[Fight]) -> tuple[Condition, ...]:
    known: dict[str, tuple[Condition, ...]] = {name: (each,) for name, each in conditions.known(args.scene).items()}
    return args.option("effect", known, ())


def _hit(args: Args[Fight]) -> Command:
    units = args.units(last=True)
    hit = commands.Hit(
        unit=0,
        strike=_strike(args, "damage", "pierce"),
        mind=args.flag("mind"),
        mod=args.number("mod", 0),
        save_fails=args.flag("critical-failure"),
        effects=_effects(args),
        tags=_tags(args),
    )
    return for_each(hit, units, rolls_each=args.flag("each"))


def _heal(args: Args[Fight]) -> Command:
    units = args.units()
    amount = args.number_or_dice("amount")
    if "attribute" in args.values:
        heal = commands.Heal(0, amount, attribute=args.option("attribute", attributes(args.scene), "VIT"))
    else:
        heal = commands.Heal(0, amount, "MP" if args.flag("mind") else "HP")
    return for_each(heal, units, rolls_each=args.flag("each"))


def _out(args: Args[Fight]) -> Command:
    units = args.units()
    return for_each(SetCondition(0, OUT, on=not args.switch("off")), units)


def _speciality(args: Args[Fight]) -> Command:
    name = args.word("name", count=max(1, len(args.words) - 1))
    choices: dict[str, Attribute | None] = {**attributes(args.scene), "off": None}
    attribute = args.pick("attribute", choices)
    return DeclareSpeciality(name, attribute) if attribute else DropSpeciality(name)


def _weapon(args: Args[Fight]) -> Command:
    name = args.word("name", last=True)
    specialities = _percentile_specialities(args.scene)
    weapon = Gear(
        name,
        speciality=args.option("speciality", specialities, "Melee"),
        opposed_by=args.option("opposed-by", specialities, "Evasion"),
        single=_strike(args, "damage", "pierce"),
        double=_strike(args, "double", "double-pierce") if "double" in args.values else None,
        mind=args.flag("mind"),
        accuracy=_bonus(args, "accuracy"),
        critical_range=_size(args, "critical-range"),
        critical_bonus=_size(args, "critical-bonus"),
        effects=tuple(Give(each, "user" if each.ends == "breath" else "bearer") for each in _effects(args)),
        quantity=_size(args, "quantity"),
        tags=_tags(args),
    )
    return SaveTemplate(Template(name=name, gear=weapon))


VERBS: tuple[Verb[Command, Fight], ...] = (
    Verb(
        "check",
        f"[UNIT,… ATTRIBUTE|SPECIALITY] vs=N {_CHECK} {_ROLL} [open=yes] [for=]",
        "Roll a check or a save",
        _check,
        rolls=True,
    ),
    Verb(
        "group",
        f"ATTRIBUTE|SPECIALITY vs=N {GROUP_OPTIONS} {_CHECK} {_ROLL} [open=yes] [for=]",
        "Roll one check for the party, a side or several units",
        _group,
        rolls=True,
    ),
    Verb(
        "oppose",
        f"UNIT WHAT [UNIT WHAT] {_CHECK} {_OPPONENT} {_ROLL} [for=]",
        "Roll an opposed check",
        _oppose,
        rolls=True,
    ),
    Verb("odds", f"[UNIT,… WHAT] [UNIT WHAT] [vs=N] {_CHECK} {_OPPONENT}", "The exact odds of either check", _odds),
    Verb(
        "attack",
        f"TARGET [with=WEAPON] [double=yes] [by=UNIT] [mod=N] [other-mod=N] [critical-failure=yes] {_ROLL}",
        "The acting unit attacks: the checks, the damage and the save",
        _attack,
        rolls=True,
    ),
    Verb(
        "use",
        f"ABILITY [on=UNIT,…] [area=AREA,…] [by=UNIT] [mod=N] [other-mod=N] [critical-failure=yes] {_ROLL}",
        "The acting unit uses an ability or an item",
        _use,
        rolls=True,
    ),
    Verb(
        "hit",
        f"UNIT,… damage=N|DICE [each=yes] [pierce=N] [mind=yes] [mod=N] [effect=CONDITION] [tags=]"
        f" [critical-failure=yes] {_ROLL}",
        "Deal damage, through armour and the save",
        _hit,
        rolls=True,
    ),
    Verb("options", "[UNIT] [on=UNIT]", "What a unit can do now, with its odds", _options),
    Verb("heal", "UNIT,… N|DICE [each=yes] [mind=yes] [attribute=]", "Give back HP, MP or an injured attribute", _heal),
    Verb("move", "AREA", "The acting unit moves", lambda args: commands.Move(args.zone(last=True))),
    Verb("reorder", "UNIT before=UNIT|after=UNIT", "Rearrange the order by hand", _reorder),
    Verb("out", "UNIT,… [off]", "Put a unit out of the fight, or bring it back", _out),
    Verb("speciality", "NAME ATTRIBUTE|off", "Declare a speciality of your own, or delete one", _speciality),
    Verb(
        "weapon",
        "NAME damage=DICE [pierce=N] [double=DICE] [double-pierce=N] [speciality=] [opposed-by=] [mind=yes]"
        " [accuracy=N] [critical-range=N] [critical-bonus=N] [effect=CONDITION] [quantity=N] [tags=]",
        "Add a weapon to the library",
        _weapon,
    ),
)
