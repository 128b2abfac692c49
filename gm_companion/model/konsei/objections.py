"""What the rules have against each thing that a unit may do. The GM may override any of it.

A command refuses with these and an `Option` shows them, so the tray and the act cannot disagree.
"""

from collections.abc import Iterator

from gm_companion.model.abilities import obstacles, passives, targets
from gm_companion.model.abilities.records import Play
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.vocabulary import IDLE
from gm_companion.model.konsei import count, wounds
from gm_companion.model.konsei.costs import flight_cost, is_begun, reserving_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import TROOPS, Unit, Zone
from gm_companion.model.messages import Message, message


def hindrances(fight: Fight, unit: Unit, known: Known) -> Iterator[Message]:
    """Each reason why this unit cannot use this maneuver, whatever its target, its uses and its Energy."""
    maneuver, kit = known.ability, known.gear
    if not known.learned:
        if fight.profile(unit).has_stage_for(maneuver):
            yield message("needs-dan", dan=maneuver.level, maneuver=known.name)
        else:
            yield message("needs-skill", stage=maneuver.stage.title(), skill=maneuver.skill, maneuver=known.name)
    if kit and kit.is_weapon:
        for cause in passives.switching_on(fight, unit, "disarmed"):
            if cause.subject in ("", kit.name):
                yield message("disarmed", unit=fight.name(unit), weapon=kit.name, condition=cause.name)


def to_leading(fight: Fight, leader: Unit, squad: Unit) -> Iterator[Message]:
    """To any order from this unit to that one, in whatever breath."""
    if not fight.profile(leader).is_leader:
        yield message("gives-no-orders", unit=fight.name(leader))
    if fight.profile(squad).rank not in TROOPS:
        yield message("takes-no-orders", squad=fight.name(squad))
    elif passives.bonuses(fight, squad, "individual"):
        yield message("acts-alone", squad=fight.name(squad))
    if squad.side != leader.side:
        yield message("other-side", squad=fight.name(squad), leader=fight.name(leader))


def to_order(fight: Fight, leader: Unit, squad: Unit) -> Iterator[Message]:
    yield from to_leading(fight, leader, squad)
    commander = fight.units.get(squad.commander)
    if commander and commander.id != leader.id and fight.standing(commander) and fight.rule("commander-only"):
        yield message("other-commander", squad=fight.name(squad), commander=fight.name(commander))
    if squad.id in fight.encounter.ordered and fight.rule("one-order-per-breath"):
        yield message("already-ordered", squad=fight.name(squad))
    for cause in passives.bonuses(fight, squad, IDLE):
        yield message("idle", unit=fight.name(squad), condition=cause.name)


def to_paying(fight: Fight, payer: Unit, cost: int) -> Iterator[Message]:
    """In a breath, against the Energy and the breath that are left. In the Lull, against the next round's Energy."""
    if fight.encounter.phase == "setup":
        return
    if fight.encounter.phase == "lull":
        if cost and payer.energy_owed + cost > (fight.profile(payer).energy or 0):
            yield message("short-next-round", unit=fight.name(payer))
        return
    if cost and payer.id == fight.encounter.active:  # it may have been stopped in the middle of its breath
        for cause in passives.bonuses(fight, payer, IDLE):
            yield message("idle", unit=fight.name(payer), condition=cause.name)
    energy = fight.energy(payer)
    if cost > energy:
        yield message("short-of-energy", cost=cost, unit=fight.name(payer), energy=energy)
    spent = fight.encounter.spent + cost
    limit = count.breath_limit(fight, payer)
    if cost and spent > limit and payer.id == fight.encounter.active:
        yield message("overload", spent=spent, limit=limit)


def to_defence(fight: Fight, unit: Unit, known: Known, cost: int) -> Iterator[Message]:
    """To answering a hit with a defence. That is no breath of the unit's own, so no breath limit applies."""
    energy = fight.energy(unit)
    if cost > energy:
        yield message("cannot-improvise", maneuver=known.name, cost=cost, unit=fight.name(unit), energy=energy)
    yield from hindrances(fight, unit, known)
    yield from obstacles.objections_to_playing(fight, unit, known.played_by(unit))


def to_move(fight: Fight, unit: Unit, zone: Zone) -> Iterator[Message]:
    here = fight.zones[unit.zone]
    if zone.id not in here.links and not flight_cost(fight, unit, zone):
        yield message("does-not-touch", zone=zone.name, here=here.name)
    for cause in passives.bonuses(fight, unit, "rooted"):
        yield message("rooted", unit=fight.name(unit), condition=cause.name)


def to_reserving(fight: Fight, unit: Unit, known: Known) -> Iterator[Message]:
    if known.name in unit.reserved and not reserving_cost(fight, unit, known):  # or there would be no end to them
        yield message("free-one-is-ready", maneuver=known.name)
    yield from hindrances(fight, unit, known)
    yield from obstacles.objections_to_playing(fight, unit, known.played_by(unit))


def to_use(fight: Fight, unit: Unit, known: Known, play: Play) -> Iterator[Message]:
    """To a maneuver that is used, whatever Energy it costs. With no targets, only what would hold against any."""
    maneuver = known.ability
    yield from targets.objections_to_aim(fight, play)
    yield from hindrances(fight, unit, known)
    yield from obstacles.objections_to_playing(fight, unit, play)
    if play.targets:
        yield from obstacles.objections_to_scope(fight, unit, play)
    yield from obstacles.objections_to_summons(fight, maneuver)
    yield from _to_the_moment(fight, unit, play)
    if targets.heals(maneuver):
        for id in play.targets:
            if wounds.state_of(fight, fight.units[id]) == "Dead":
                yield message("dead", unit=fight.name(fight.units[id]))


def to_any_use(fight: Fight, unit: Unit, known: Known, play: Play) -> Iterator[Message]:
    """Those of `to_use` that hold whatever its aim, and are quickly found."""
    yield from hindrances(fight, unit, known)
    yield from obstacles.objections_to_playing(fight, unit, play)
    yield from _to_the_moment(fight, unit, play)


def _to_the_moment(fight: Fight, unit: Unit, play: Play) -> Iterator[Message]:
    maneuver = play.ability
    phase = fight.encounter.phase
    if maneuver.when == "stance" and unit.is_in_stance(maneuver.name):
        yield message("already-in-stance", unit=fight.name(unit), stance=maneuver.name)
    if maneuver.when == "stance" and phase == "setup":
        yield message("stance-needs-fight", maneuver=maneuver.name)
    if fight.encounter.has_begun and is_begun(unit, play):
        yield message("finish-later", maneuver=maneuver.name)
    if maneuver.kind == "upkeep" and phase == "count":
        yield message("upkeep-outside-lull", maneuver=maneuver.name)
    if maneuver.kind != "upkeep" and phase == "lull":
        yield message("lull-is-for-upkeep", maneuver=maneuver.name)


def to_clearing(fight: Fight, unit: Unit) -> Iterator[Message]:
    if fight.encounter.phase == "count" and unit.id != fight.encounter.active:
        yield message("not-its-breath", unit=fight.name(unit))
