"""What the rules have against each thing that a unit may do. The GM may override any of it.

A command refuses with these and an `Option` shows them, so the tray and the act cannot disagree.
"""

from collections.abc import Iterator

from gm_companion.model.konsei import count, wounds
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import TROOPS, Reach, Unit, Zone
from gm_companion.model.messages import Message, message
from gm_companion.model.terms import bonuses


def reaches(fight: Fight, start: int, end: int, reach: Reach) -> bool:
    """Whether a maneuver made in the zone `start` gets to the zone `end`. Melee crosses only from Front to Front."""
    if start == end or reach == "far":
        return True
    if reach == "zone" or end not in fight.zones[start].links:
        return False
    return reach == "near" or fight.zones[start].kind == fight.zones[end].kind == "front"


def hindrances(fight: Fight, unit: Unit, known: Known) -> Iterator[Message]:
    """Each reason why this unit cannot use this maneuver, whatever its target and its Energy."""
    maneuver, kit = known.maneuver, known.kit
    if kit is None:
        return
    if not fight.profile(unit).qualifies(maneuver):
        yield message("needs-skill", stage=maneuver.stage.title(), skill=maneuver.skill, maneuver=known.name)
    if kit.kind == "weapon":
        for effect in fight.effects(unit):
            if effect.modifiers.get("disarmed") and not effect.waits and effect.subject in ("", kit.name):
                yield message("disarmed", unit=fight.name(unit), weapon=kit.name, condition=effect.name)


def to_leading(fight: Fight, leader: Unit, squad: Unit) -> Iterator[Message]:
    """To any order from this unit to that one, in whatever breath."""
    if not fight.profile(leader).is_leader:
        yield message("gives-no-orders", unit=fight.name(leader))
    if fight.profile(squad).rank not in TROOPS:
        yield message("takes-no-orders", squad=fight.name(squad))
    if squad.side != leader.side:
        yield message("other-side", squad=fight.name(squad), leader=fight.name(leader))


def to_order(fight: Fight, leader: Unit, squad: Unit) -> Iterator[Message]:
    yield from to_leading(fight, leader, squad)
    commander = fight.units.get(squad.commander)
    if commander and commander.id != leader.id and fight.standing(commander) and fight.rule("commander-only"):
        yield message("other-commander", squad=fight.name(squad), commander=fight.name(commander))
    if squad.id in fight.encounter.ordered and fight.rule("one-order-per-breath"):
        yield message("already-ordered", squad=fight.name(squad))


def to_paying(fight: Fight, payer: Unit, cost: int) -> Iterator[Message]:
    """In a breath, against the Energy and the breath that are left. In the Lull, against the next round's Energy."""
    if fight.encounter.phase == "lull":
        if payer.energy_owed + cost > (fight.profile(payer).energy or 0):
            yield message("short-next-round", unit=fight.name(payer))
        return
    energy = fight.energy(payer)
    if cost > energy:
        yield message("short-of-energy", cost=cost, unit=fight.name(payer), energy=energy)
    spent = fight.encounter.spent + cost
    limit = count.breath_limit(fight, payer)
    if cost and spent > limit:
        yield message("overload", spent=spent, limit=limit)


def to_attack(fight: Fight, unit: Unit, known: Known, target: Unit | None) -> Iterator[Message]:
    """To the attack itself, whatever it costs. With no target, only what would hold against any."""
    if target and target.side == unit.side:
        yield message("own-side", target=fight.name(target), unit=fight.name(unit))
    if target and not reaches(fight, unit.zone, target.zone, known.maneuver.reach):
        zone = fight.zones[target.zone]
        yield message("cannot-strike", maneuver=known.name, target=fight.name(target), zone=zone.name)
    yield from hindrances(fight, unit, known)


def to_defence(fight: Fight, unit: Unit, known: Known, cost: int) -> Iterator[Message]:
    """To answering a hit with a defence. That is no breath of the unit's own, so no breath limit applies."""
    energy = fight.energy(unit)
    if cost > energy:
        yield message("cannot-improvise", maneuver=known.name, cost=cost, unit=fight.name(unit), energy=energy)
    yield from hindrances(fight, unit, known)


def to_move(fight: Fight, unit: Unit, zone: Zone) -> Iterator[Message]:
    here = fight.zones[unit.zone]
    if zone.id not in here.links:
        yield message("does-not-touch", zone=zone.name, here=here.name)
    for cause in bonuses(fight.effects(unit), "rooted"):
        yield message("rooted", unit=fight.name(unit), condition=cause.name)


def to_use(fight: Fight, unit: Unit, known: Known, target: Unit) -> Iterator[Message]:
    """To a maneuver that is not rolled: a stance, a Kata, upkeep, or reserving a defence."""
    maneuver = known.maneuver
    if unit.is_in_stance(known.name) and maneuver.kind == "stance":
        yield message("already-in-stance", unit=fight.name(unit), stance=known.name)
    yield from hindrances(fight, unit, known)
    in_the_lull = fight.encounter.phase == "lull"
    if maneuver.kind == "upkeep" and not in_the_lull:
        yield message("upkeep-outside-lull", maneuver=known.name)
    if maneuver.kind != "upkeep" and in_the_lull:
        yield message("lull-is-for-upkeep", maneuver=known.name)
    if not reaches(fight, unit.zone, target.zone, maneuver.reach):
        yield message("cannot-reach", maneuver=known.name, target=fight.name(target))
    if maneuver.heals and wounds.state_of(fight, target) == "Dead":
        yield message("dead", unit=fight.name(target))


def to_clearing(fight: Fight, unit: Unit) -> Iterator[Message]:
    if fight.encounter.phase == "count" and unit.id != fight.encounter.active:
        yield message("not-its-breath", unit=fight.name(unit))
