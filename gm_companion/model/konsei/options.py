"""What a unit can do, each thing with its cost, odds and obstacle.

The tray, the drag, the sheet, print, the dice lines and autoplay all ask here, and work out no rule themselves.
Where autoplay cannot afford to build an option, it asks the function of objections.py that the option would.
"""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.command import Command
from gm_companion.model.konsei import checks, objections, plans, resolution
from gm_companion.model.konsei.commands import Attack, Clear, Defend, Move, Reserve, Rolling, Use
from gm_companion.model.konsei.costs import attack_cost, clearing_costs, cost_of
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import maneuver_roll
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import Attempt, Maneuver, Role, Roll, Unit, Zone
from gm_companion.model.messages import Message, in_sentences
from gm_companion.model.refusal import Refusal
from gm_companion.model.terms import situation

Kind = Literal[Role, "move", "clear", "answer", "roll"]
"""A "defence" is reserved in the unit's own breath. An "answer" is a defence that is rolled against a hit."""

MANEUVERS: tuple[Kind, ...] = get_args(Role)
ON_ORDERS: tuple[Kind, ...] = ("attack", "other", "stance", "move")
IN_A_BREATH: tuple[Kind, ...] = (*ON_ORDERS, "defence", "clear")
IN_THE_LULL: tuple[Kind, ...] = ("upkeep", "clear")


class Option(Struct, frozen=True, kw_only=True):
    """One thing that a unit can do, as matters stand."""

    kind: Kind
    name: str  # of the maneuver, the zone to move to, or the condition to clear
    command: Command | None = None  # None for an aptitude, and for an attack that has no target
    cost: int | None = None  # in Energy; None where nothing is ever paid
    roll: Roll | None = None  # with the modifier and its terms
    attempt: Attempt | None = None  # the plan of a check, a move or an attack on a target
    objections: tuple[Message, ...] = ()  # the GM may override these
    refusal: str = ""  # but not this, and there are no numbers then
    known: Known | None = None
    target: int = 0
    learned: bool = True  # False while the unit lacks the stage of skill that the maneuver needs
    held: bool = False  # the stance that the unit is in, or a defence that it has reserved

    @property
    def obstacle(self) -> str:
        """Why not, in words. Empty if nothing is in the way."""
        return self.refusal or in_sentences(self.objections)

    @property
    def odds(self) -> checks.Odds | None:
        """None where no roll is made. They are worked out only when read, since a forecast has no use for them."""
        if self.attempt is None or not self.attempt.is_rolled:
            return None
        if self.kind == "answer":
            return checks.odds(plans.need(self.attempt, answer=True))
        return plans.odds(self.attempt)

    @property
    def maneuver(self) -> Maneuver:
        """For the kinds in `MANEUVERS`, and for an answer."""
        assert self.known
        return self.known.maneuver


def options_of(
    fight: Fight,
    unit: Unit,
    kinds: tuple[Kind, ...] | None = None,
    *,
    payer: Unit | None = None,
    target: Unit | None = None,
    patient: Unit | None = None,
    mod: int = 0,
) -> list[Option]:
    """The unit's maneuvers in its sheet's order, then its moves, then the conditions that it could clear.

    With no `kinds` they are those that belong to this moment: the Lull, its own breath, or an order from `payer`.
    Attacks are aimed at `target`, and what heals at `patient` if that is a friend. `mod` is the GM's own modifier.
    """
    payer = payer or unit
    if kinds is None:
        kinds = _kinds_of_the_moment(fight, unit, payer)
    found = [
        maneuver_option(fight, unit, known, payer=payer, target=target, patient=patient, mod=mod)
        for known in fight.profile(unit).maneuvers.values()
        if known.maneuver.role in kinds
    ]
    if "move" in kinds and unit.zone:
        links = fight.zones[unit.zone].links
        found += [move_option(fight, unit, fight.zones[link], payer=payer, mod=mod) for link in links]
    if "clear" in kinds:
        found += [_clearing(fight, unit, name, cost) for name, cost in clearing_costs(fight, unit).items()]
    return found


def _kinds_of_the_moment(fight: Fight, unit: Unit, payer: Unit) -> tuple[Kind, ...]:
    if fight.encounter.phase == "lull":
        return IN_THE_LULL
    return IN_A_BREATH if payer.id == unit.id else ON_ORDERS


def _objections(fight: Fight, unit: Unit, payer: Unit, cost: int, own: Iterable[Message]) -> tuple[Message, ...]:
    """In the order in which the command would meet them: to the order if it is one, to the act, and to its cost."""
    to_order = objections.to_order(fight, payer, unit) if payer.id != unit.id else ()
    return tuple(dict.fromkeys((*to_order, *own, *objections.to_paying(fight, payer, cost))))


def _squad(unit: Unit, payer: Unit) -> int:
    """How a command names the one who acts: 0 for the acting unit itself."""
    return 0 if unit.id == payer.id else unit.id


def maneuver_option(
    fight: Fight,
    unit: Unit,
    known: Known,
    *,
    payer: Unit | None = None,
    target: Unit | None = None,
    patient: Unit | None = None,
    mod: int = 0,
) -> Option:
    """One maneuver as `options_of` lists it. It may be one that the unit carries but that its school has replaced."""
    payer = payer or unit
    match known.maneuver.role:
        case "attack":
            option = _attack(fight, unit, known, payer=payer, target=target, mod=mod)
        case "defence":
            option = _reserving(fight, unit, known, payer=payer)
        case "aptitude":
            option = Option(kind="aptitude", name=known.name, known=known)
        case _:
            option = _using(fight, unit, known, payer=payer, patient=patient)
    if fight.profile(unit).qualifies(known.maneuver):
        return option
    return replace(option, learned=False)


def _attack(fight: Fight, unit: Unit, known: Known, *, payer: Unit, target: Unit | None, mod: int) -> Option:
    if target is None:
        command, attempt = None, None
        roll = maneuver_roll(fight, unit, known, situation(mod))
        cost = attack_cost(fight, unit, payer, known)
    else:
        command = Attack(target.id, known.name, squad=_squad(unit, payer), mod=mod)
        try:
            plans.need_target(fight, unit, target)
        except Refusal as refusal:
            return Option(kind="attack", name=known.name, command=command, known=known, refusal=str(refusal))
        attempt = plans.aim_attack(fight, unit, known, target, payer=payer, mod=mod)
        roll, cost = attempt.roll, attempt.cost
    return Option(
        kind="attack",
        name=known.name,
        command=command,
        cost=cost,
        roll=roll,
        attempt=attempt,
        objections=_objections(fight, unit, payer, cost, objections.to_attack(fight, unit, known, target)),
        known=known,
        target=target.id if target else 0,
    )


def _reserving(fight: Fight, unit: Unit, known: Known, *, payer: Unit) -> Option:
    cost = cost_of(fight, unit, known)
    return Option(
        kind="defence",
        name=known.name,
        command=Reserve(known.name),
        cost=cost,
        roll=maneuver_roll(fight, unit, known),
        objections=_objections(fight, unit, payer, cost, objections.to_use(fight, unit, known, unit)),
        known=known,
        held=known.name in unit.reserved,
    )


def _using(fight: Fight, unit: Unit, known: Known, *, payer: Unit, patient: Unit | None) -> Option:
    target = patient if patient and known.maneuver.heals and patient.side == unit.side else unit
    cost = cost_of(fight, unit, known)
    return Option(
        kind=known.maneuver.role,
        name=known.name,
        command=Use(known.name, unit=unit.id, target=target.id),
        cost=cost,
        objections=_objections(fight, unit, payer, cost, objections.to_use(fight, unit, known, target)),
        known=known,
        target=target.id,
        held=unit.is_in_stance(known.name),
    )


def move_option(fight: Fight, unit: Unit, zone: Zone, *, payer: Unit, mod: int = 0) -> Option:
    """One move as `options_of` lists it, but to any zone, touching or not."""
    command = Move(zone.id, squad=_squad(unit, payer), mod=mod)
    try:
        plans.need_elsewhere(fight, unit, zone)
    except Refusal as refusal:
        return Option(kind="move", name=zone.name, command=command, refusal=str(refusal))
    attempt = plans.aim_move(fight, unit, zone, payer=payer, mod=mod)
    return Option(
        kind="move",
        name=zone.name,
        command=command,
        cost=attempt.cost,
        roll=attempt.roll,
        attempt=attempt,
        objections=_objections(fight, unit, payer, attempt.cost, objections.to_move(fight, unit, zone)),
    )


def _clearing(fight: Fight, unit: Unit, name: str, cost: int) -> Option:
    against = _objections(fight, unit, unit, cost, objections.to_clearing(fight, unit))
    return Option(kind="clear", name=name, command=Clear(unit.id, name), cost=cost, objections=against)


def answers_to(fight: Fight, hit: Attempt) -> list[Option]:
    """How the target of a waiting hit could defend: reserved defences first, and then the likeliest."""
    return [
        Option(
            kind="answer",
            name=defence.known.name,
            command=Defend(defence.known.name),
            cost=defence.cost,
            roll=defence.roll,
            attempt=replace(hit, answer=defence.roll),
            objections=defence.objections,
            known=defence.known,
            held=defence.reserved,
        )
        for defence in resolution.defences(fight, hit)
    ]


def roll_option(fight: Fight, command: Rolling) -> Option:
    """A roll that the GM has put together and that no unit lists, such as a check or an opposed check.

    `fight` must be a forcing scene, which notes the rules' objections instead of refusing.
    """
    fight.step.forget_overridden()
    try:
        attempt = command.plan(fight)
    except Refusal as refusal:
        return Option(kind="roll", name="", command=command, refusal=str(refusal))
    return Option(
        kind="roll",
        name=attempt.what,
        command=command,
        roll=attempt.roll,
        attempt=attempt,
        objections=fight.step.overridden,
    )


def payer_for(fight: Fight, unit: Unit) -> Unit | None:
    """The acting unit, if `unit` is that one or troops of its side. None if `unit` has no way to act in this breath."""
    leader = fight.units.get(fight.encounter.active)
    if leader is None or not fight.standing(unit):
        return None
    if unit.id == leader.id:
        return leader
    return None if any(objections.to_leading(fight, leader, unit)) else leader


def may_order(fight: Fight, leader: Unit, squad: Unit) -> bool:
    """Whether the acting unit may give this one an order now, if it can pay for it."""
    return fight.standing(squad) and not any(objections.to_order(fight, leader, squad))


def squads_to_order(fight: Fight, leader: Unit) -> list[Unit]:
    """Those that the acting unit may give an order now."""
    return [unit for unit in fight.units.values() if may_order(fight, leader, unit)]
