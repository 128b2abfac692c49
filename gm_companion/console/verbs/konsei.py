"""Konsei's typed lines."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from gm_companion.console.line import Args
from gm_companion.console.matching import units_by_name
from gm_companion.console.verb import Verb
from gm_companion.console.verbs.dice import called_out
from gm_companion.console.verbs.several import GROUP_OPTIONS, group_of
from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.command import Command
from gm_companion.model.commands.several import for_each
from gm_companion.model.commands.zones import zones_by_name
from gm_companion.model.dice.calls import CalledOut
from gm_companion.model.konsei import commands, count, resolution
from gm_companion.model.konsei.checks import NUDGES
from gm_companion.model.konsei.costs import clearing_costs
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.intrusion import RollIntrusion
from gm_companion.model.konsei.option_list import ListOptions
from gm_companion.model.konsei.plans import Basis
from gm_companion.model.konsei.records import ATTRIBUTES, Attribute, Role, role_of
from gm_companion.model.konsei.resolution import Hold, Throwing
from gm_companion.model.refusal import Refusal

_THROW = "[mod=N] [dice=] [total=N] [double=yes] [fate=1+]"
_ROLL = f"{_THROW} [hold=yes] [secret=yes]"
_AMOUNT = "UNIT,… N|DICE [each=yes]"
_AIM = "[on=UNIT,…] [zone=ZONE,…]"
# An aptitude is among them so that the refusal can say why it is not used.
_FOR_USE: tuple[Role, ...] = ("attack", "other", "stance", "upkeep", "aptitude")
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
    return Throwing(fate=args.option("fate", _NUDGES, ""), hold=hold)


def _total(args: Args[Fight]) -> CalledOut | None:
    called = called_out(args)
    return replace(called, alone=True) if called else None


def _tn(args: Args[Fight]) -> int:
    """A number, or one of the named Target Numbers."""
    if args.names_a_choice("tn"):
        return args.option("tn", args.scene.game.rules.target_numbers, 0)
    return args.number("tn")


def _check_of(args: Args[Fight], basis: Basis) -> commands.Check:
    return commands.Check(
        tn=_tn(args), basis=basis, careful=args.flag("careful"), open_tn=args.flag("open"), reason=args.string("for")
    )


def _made_by(args: Args[Fight], check: commands.Check, units: tuple[int, ...]) -> commands.Check | commands.GroupCheck:
    mod, how, called = args.number("mod", 0), _how(args), _total(args)
    if len(units) > 1:
        return commands.GroupCheck(check, units, mod=mod, how=how, called=called)
    return replace(check, unit=units[0] if units else 0, mod=mod, how=how, called=called)


def _check(args: Args[Fight]) -> commands.Check | commands.GroupCheck:
    units = args.units() if args.words else ()
    return _made_by(args, _check_of(args, _basis(args, last=True) if units else Basis()), units)


def _odds(args: Args[Fight]) -> Command:
    check = _check(args)
    return commands.GroupOdds(check) if isinstance(check, commands.GroupCheck) else commands.Odds(check)


def _save(args: Args[Fight]) -> Command:
    units = args.units()
    basis = Basis(args.pick("attribute", {name.title(): name for name in ATTRIBUTES}))
    return _made_by(args, _check_of(args, basis), units)


def _group(args: Args[Fight]) -> Command:
    who = group_of(args)
    check = _check_of(args, _basis(args, last=True))
    return commands.GroupCheck(check, who, mod=args.number("mod", 0), how=_how(args), called=_total(args))


def _by_an_amount(kind: type[commands.Wound | commands.Heal]) -> Callable[[Args[Fight]], Command]:
    def build(args: Args[Fight]) -> Command:
        units = args.units()
        return for_each(kind(0, args.number_or_dice("amount")), units, rolls_each=args.flag("each"))

    return build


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
        reason=args.string("for"),
        careful=args.flag("careful"),
        mod=args.number("mod", 0),
        how=_how(args),
        called=_total(args),
    )


def _maneuvers(fight: Fight, unit: int, wanted: Callable[[Ability], bool]) -> dict[str, Known]:
    """A unit's maneuvers of some sort, by each name that they go by. Unit 0 is the acting one."""
    repertoire = fight.repertoire(fight.unit(unit) if unit else count.acting(fight))
    return {name: known for name, known in repertoire.by_any_name.items() if wanted(known.ability)}


def _names(fight: Fight, unit: int, roles: tuple[Role, ...]) -> dict[str, str]:
    return {name: known.name for name, known in _maneuvers(fight, unit, lambda each: role_of(each) in roles).items()}


def _is_hostile(maneuver: Ability) -> bool:
    is_for_foes = maneuver.who.pick != "self" and maneuver.who.side == "enemies"
    return role_of(maneuver) == "attack" or (role_of(maneuver) == "other" and is_for_foes)


def _attack(args: Args[Fight], squad: int = 0) -> Command:
    known = None
    if "with" in args.values:
        choices: dict[str, Known | None] = {**_maneuvers(args.scene, squad, _is_hostile)}
        known = args.option("with", choices, None)
    zones = args.several_in("zone", zones_by_name(args.scene))
    needs_no_target = bool(zones) or (known is not None and known.ability.who.pick == "all")
    units = () if needs_no_target and not args.words else args.several("unit", units_by_name(args.scene))
    if zones and not (known and known.ability.who.pick == "zones"):
        raise _not_for_zones(known.name if known else "The basic attack")
    mod, how, called = args.number("mod", 0), _how(args), _total(args)
    if known and role_of(known.ability) != "attack":
        return commands.Use(known.name, squad, units, zones, mod=mod, how=how, called=called)
    first, *others = units or (0,)
    return commands.Attack(
        first, known.name if known else "", squad, tuple(others), zones, mod=mod, how=how, called=called
    )


def _not_for_zones(name: str) -> Refusal:
    return Refusal(f"{name} is not aimed at a zone.", field="zone")


def _move(args: Args[Fight], squad: int = 0) -> Command:
    return commands.Move(args.zone(last=True), squad, mod=args.number("mod", 0), how=_how(args), called=_total(args))


def _use(args: Args[Fight], unit: int = 0) -> Command:
    known = args.pick("maneuver", _maneuvers(args.scene, unit, lambda each: role_of(each) in _FOR_USE), last=True)
    units = args.several_in("on", units_by_name(args.scene))
    zones = args.several_in("zone", zones_by_name(args.scene))
    if zones and known.ability.who.pick != "zones":
        raise _not_for_zones(known.name)
    return commands.Use(known.name, unit, units, zones, mod=args.number("mod", 0), how=_how(args), called=_total(args))


def _use_by(args: Args[Fight]) -> Command:
    unit = args.option("by", units_by_name(args.scene), 0)
    if not unit and args.scene.encounter.phase == "setup":
        raise Refusal("The fight has not started. Outside one, say who uses it: use MANEUVER by=UNIT.", field="by")
    return _use(args, unit)


def _reserve(args: Args[Fight], squad: int = 0) -> Command:
    names = _names(args.scene, squad, ("defence", "counter"))
    return commands.Reserve(args.pick("defence", names, last=True), squad)


def _order(args: Args[Fight]) -> Command:
    squad = args.unit()
    read_the_rest = args.pick("order", {"attack": _attack, "move": _move, "use": _use, "reserve": _reserve})
    return read_the_rest(args, squad)


def _options(args: Args[Fight]) -> Command:
    units = args.several_in("on", units_by_name(args.scene))
    zones = args.several_in("zone", zones_by_name(args.scene))
    return ListOptions(args.unit(last=True) if args.words else 0, units, zones, args.number("mod", 0))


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
    return commands.Defend(maneuver, how=_how(args), called=_total(args), mod=args.number("mod", 0))


def _clear(args: Args[Fight]) -> Command:
    unit = args.unit()
    names = clearing_costs(args.scene, args.scene.unit(unit))
    return commands.Clear(unit, args.any_name("condition", names))


def _pass(args: Args[Fight]) -> Command:
    who: dict[str, Literal["scraps", "all"]] = {"all": "all", "scraps": "scraps"}
    return commands.Pass(args.pick("word", who) if args.words else "acting")


VERBS: tuple[Verb[Command, Fight], ...] = (
    Verb(
        "check",
        f"[UNIT,… ATTRIBUTE|SKILL] tn=N {_ROLL} [attribute=] [careful=yes] [open=yes] [for=]",
        "Roll a check",
        _check,
        rolls=True,
    ),
    Verb("save", f"UNIT,… ATTRIBUTE tn=N {_ROLL} [open=yes] [for=]", "Roll a save", _save, rolls=True),
    Verb(
        "group",
        f"ATTRIBUTE|SKILL tn=N {GROUP_OPTIONS} [mod=N] [dice=] [attribute=] [careful=yes] [open=yes]"
        " [hold=yes] [secret=yes] [for=]",
        "Roll one check for the party, a side or several units",
        _group,
        rolls=True,
    ),
    Verb(
        "odds",
        "[UNIT,… ATTRIBUTE|SKILL] tn=N [mod=N] [attribute=] [careful=yes]",
        "The exact odds of a check",
        _odds,
    ),
    Verb(
        "oppose",
        f"UNIT WHAT [UNIT WHAT] [against=N] [attribute=] [careful=yes] {_ROLL} [for=]",
        "Roll an opposed check",
        _oppose,
        rolls=True,
    ),
    Verb("attack", f"TARGET,… [with=MANEUVER] [zone=ZONE,…] {_ROLL}", "The acting unit attacks", _attack, rolls=True),
    Verb("move", f"ZONE {_ROLL}", "The acting unit moves", _move, rolls=True),
    Verb(
        "order",
        f"SQUAD attack TARGET|move ZONE|use MANEUVER|reserve MANEUVER [with=] [on=] [zone=] {_ROLL}",
        "Give a squad an order",
        _order,
        rolls=True,
    ),
    Verb("use", f"MANEUVER {_AIM} [by=UNIT] {_ROLL}", "Use a maneuver: a stance, a Kata, a spell", _use_by, rolls=True),
    Verb(
        "upkeep",
        f"UNIT MANEUVER {_AIM} {_ROLL}",
        "Use upkeep in the Lull",
        lambda args: _use(args, args.unit()),
        rolls=True,
    ),
    Verb("options", f"[UNIT] {_AIM} [mod=N]", "What a unit can do now, with costs and odds", _options),
    Verb(
        "leave",
        "[UNIT]",
        "Leave a stance, or give up a spell that was begun",
        lambda args: commands.LeaveStance(args.unit(last=True) if args.words else 0),
    ),
    Verb("clear", "UNIT CONDITION", "Pay Energy to be rid of a condition", _clear),
    Verb("spend", "N", "The acting unit spends Energy", lambda args: commands.Spend(args.amount("amount"))),
    Verb("reserve", "MANEUVER", "Pay for a defence or a counter now", _reserve),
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
    Verb("intrusion", "[dice=] [secret=yes]", "Roll for a yoma intrusion", lambda args: RollIntrusion(), rolls=True),
    Verb("wound", _AMOUNT, "Deal Wounds", _by_an_amount(commands.Wound)),
    Verb("heal", _AMOUNT, "Give Wounds back", _by_an_amount(commands.Heal)),
    Verb("prepare", "UNIT", "Allow Careful Preparation again", lambda args: commands.Prepare(args.unit(last=True))),
)
