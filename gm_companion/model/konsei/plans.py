"""Turning an intent into an Action: its modifier, Target Number and cost. Planning changes nothing.

The tray and the board plan with `force` to show odds and the rules' objections before anything is rolled.
"""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.konsei import checks, count, domination
from gm_companion.model.konsei.costs import cost_of, zone_weapon
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import TROOPS, Attempt, Attribute, Reach, Roll, Unit, Zone
from gm_companion.model.konsei.wounds import defense_terms
from gm_companion.model.messages import Message, message
from gm_companion.model.names import match
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy import sight
from gm_companion.model.secrecy.sums import knows_numbers_of, public_terms
from gm_companion.model.terms import Term, Terms, at_most, bonuses, situation, total


class Ability(Struct, frozen=True):
    """What is rolled: an attribute, a skill on its own attribute, or a skill on the one given."""

    attribute: Attribute | None = None
    skill: str = ""

    @property
    def name(self) -> str:
        return self.skill or (self.attribute or "").title()


def capped_roll(fight: Fight, unit: int, terms: Terms, saint: bool = False) -> Roll:
    terms = at_most(terms, fight.game.rules.modifier_cap)
    return Roll(unit, terms, total(terms), saint=saint)


def known_terms(fight: Fight, roll: Roll) -> Terms:
    """The modifier as it would be without secrets."""
    return at_most(public_terms(roll.terms), fight.game.rules.modifier_cap)


def called_modifier(fight: Fight, roll: Roll) -> int:
    """What is counted in a total that is called out. A player cannot add what they do not know of."""
    return total(known_terms(fight, roll)) if knows_numbers_of(fight.units.get(roll.unit)) else roll.modifier


def roll_for(
    fight: Fight,
    unit: Unit,
    attribute: Attribute | None,
    skill: str,
    extras: Terms = (),
    careful: bool = False,
) -> Roll:
    profile = fight.profile(unit)
    attribute = attribute or profile.best_attribute(skill)
    terms: Terms = (Term("attribute", profile.attribute(attribute), attribute.title()),)
    stage = profile.stage(skill)
    if skill:
        bonus = fight.game.rules.stages[stage].bonus
        terms += (Term("skill", bonus, skill, of=stage.title()),)
        if careful and bonus > 0:
            terms += (Term("careful", bonus),)
    return capped_roll(fight, unit.id, terms + bonuses(fight.effects(unit), "checks") + extras, saint=stage == "saint")


def need(attempt: Attempt, *, answer: bool = False) -> int:
    """What the dice of the roll, or of the answer to it, must show."""
    roll, other = attempt.roll, attempt.answer
    if attempt.kind != "oppose" or other is None:
        own = other if answer and other else roll
        against = roll.pips + roll.modifier if answer else attempt.tn or 0
        return checks.SURE if own.saint else against - own.modifier
    if roll.saint != other.saint:
        return checks.SURE if other.saint == answer else checks.HOPELESS
    if answer:
        return roll.pips + roll.modifier - other.modifier
    return other.pips + other.modifier + 1 - roll.modifier


def odds(attempt: Attempt) -> checks.Odds:
    if attempt.kind == "oppose" and attempt.answer and attempt.roll.saint == attempt.answer.saint:
        return checks.opposed_odds(attempt.roll.modifier - attempt.answer.modifier)
    return checks.odds(need(attempt) if attempt.tn is not None or attempt.answer else checks.SURE)


def _need_standing(fight: Fight, unit: Unit) -> None:
    if not fight.standing(unit):
        raise Refusal(f"{fight.name(unit)} has already fallen.")


def plan_check(
    fight: Fight, unit: Unit | None, ability: Ability, tn: int, mod: int = 0, careful: bool = False
) -> Attempt:
    if careful:
        _allow_careful(fight, unit, ability.skill)
    if unit is None:
        return Attempt("check", "", capped_roll(fight, 0, (Term("modifier", mod),) if mod else ()), tn, careful=careful)
    roll = roll_for(fight, unit, ability.attribute, ability.skill, situation(mod), careful=careful)
    return Attempt("check", ability.name, roll, tn, careful=careful)


def _allow_careful(fight: Fight, unit: Unit | None, skill: str) -> None:
    if not fight.rule("careful-preparation"):
        fight.refuse(message("careful-not-adopted"))
    if unit is None:
        return
    if not skill or fight.profile(unit).stage(skill) == "untrained":
        fight.refuse(message("careful-needs-skill"))
    if skill in fight.characters[unit.character].unprepared:
        fight.refuse(message("must-prepare-anew", unit=fight.name(unit), skill=skill))


def plan_survival(fight: Fight, unit: Unit) -> Attempt:
    sheet = fight.profile(unit).sheet
    roll = roll_for(fight, unit, "fate" if sheet.fate > sheet.physique else "physique", "")
    return Attempt("survival", "life or death", roll, fight.game.rules.life_or_death)


def plan_oppose(
    fight: Fight,
    unit: Unit,
    ability: Ability,
    other: Unit | None,
    answer: Ability,
    mod: int = 0,
    other_mod: int = 0,
    careful: bool = False,
) -> Attempt:
    """With no `other`, the opponent is just the number `other_mod`."""
    if careful:
        _allow_careful(fight, unit, ability.skill)
        if fight.encounter.phase != "setup":
            fight.refuse(message("careful-in-fight"))
    roll = roll_for(fight, unit, ability.attribute, ability.skill, situation(mod), careful=careful)
    attempt = Attempt("oppose", ability.name, roll, careful=careful)
    if other is None:
        return replace(attempt, answer=capped_roll(fight, 0, (Term("opponent", other_mod),)))
    if other.id == unit.id:
        raise Refusal(f"An opposed check needs someone other than {fight.name(unit)}.")
    passive = roll_for(fight, other, answer.attribute, answer.skill, situation(other_mod))
    return replace(attempt, answer=passive, target=other.id)


def known_maneuver(fight: Fight, unit: Unit, name: str) -> Known:
    return match(name, fight.profile(unit).maneuvers, f"maneuver of {fight.name(unit)}", "with")


def hindrances(fight: Fight, unit: Unit, known: Known) -> Iterator[Message]:
    """Each reason why this unit cannot use this maneuver at all just now."""
    maneuver, kit = known.maneuver, known.kit
    if kit is None:
        return
    if not fight.profile(unit).qualifies(maneuver):
        yield message("needs-skill", stage=maneuver.stage.title(), skill=maneuver.skill, maneuver=known.name)
    if kit.kind == "weapon":
        for effect in fight.effects(unit):
            if effect.modifiers.get("disarmed") and not effect.waits and effect.subject in ("", kit.name):
                yield message("disarmed", unit=fight.name(unit), weapon=kit.name, condition=effect.name)


def reaches(fight: Fight, start: int, end: int, reach: Reach) -> bool:
    if start == end or reach == "far":
        return True
    if reach == "zone" or end not in fight.zones[start].links:
        return False
    return reach == "near" or fight.zones[start].kind == fight.zones[end].kind == "front"


def order_obstacles(fight: Fight, leader: Unit, squad: Unit) -> Iterator[Message]:
    """Each reason why this leader cannot order this squad now."""
    if not fight.profile(leader).is_leader:
        yield message("gives-no-orders", unit=fight.name(leader))
    if fight.profile(squad).rank not in TROOPS:
        yield message("takes-no-orders", squad=fight.name(squad))
    if squad.side != leader.side:
        yield message("other-side", squad=fight.name(squad), leader=fight.name(leader))
    commander = fight.units.get(squad.commander)
    if commander and commander.id != leader.id and fight.standing(commander) and fight.rule("commander-only"):
        yield message("other-commander", squad=fight.name(squad), commander=fight.name(commander))
    if squad.id in fight.encounter.ordered and fight.rule("one-order-per-breath"):
        yield message("already-ordered", squad=fight.name(squad))


def doer_and_payer(fight: Fight, squad: int) -> tuple[Unit, Unit]:
    """The acting unit, or the squad that it orders and then itself."""
    leader = count.acting(fight)
    if not squad:
        return leader, leader
    unit = fight.unit(squad)
    _need_standing(fight, unit)
    if unit.id == leader.id:
        raise Refusal(f"{fight.name(unit)} is acting, and needs no order.")
    fight.refuse(*order_obstacles(fight, leader, unit))
    return unit, leader


def plan_attack(fight: Fight, target: Unit, maneuver: str = "", mod: int = 0, squad: int = 0) -> Attempt:
    unit, payer = doer_and_payer(fight, squad)
    basic = fight.game.rules.basic_attack
    known = known_maneuver(fight, unit, maneuver) if maneuver else Known(basic.name, basic)
    used = known.maneuver
    if maneuver and known not in fight.profile(unit).attacks:
        raise Refusal(f"{known.name} is not an attack.", field="with")
    if target.id == unit.id:
        raise Refusal(f"{fight.name(unit)} is the one attacking, and cannot be the target.")
    _need_standing(fight, target)
    if target.side == unit.side:
        fight.refuse(message("own-side", target=fight.name(target), unit=fight.name(unit)))
    if not reaches(fight, unit.zone, target.zone, used.reach):
        fight.refuse(
            message("cannot-strike", maneuver=known.name, target=fight.name(target), zone=fight.zones[target.zone].name)
        )
    fight.refuse(*hindrances(fight, unit, known))
    attempt = aim(fight, unit, payer, target, known, mod)
    count.afford(fight, payer, attempt.cost)
    return attempt


def attack_cost(fight: Fight, unit: Unit, payer: Unit, known: Known) -> int:
    return cost_of(fight, unit, known) if payer.id == unit.id else fight.profile(payer).order_cost


def maneuver_roll(fight: Fight, unit: Unit, known: Known, moment: Terms = ()) -> Roll:
    """An attack or a defence as the unit would roll it now. `moment` is what holds for one roll only."""
    used = known.maneuver
    extras: Terms = (Term("maneuver", used.modifier, known.name),) if used.modifier else ()
    attacks = used.use == "attack"
    if attacks and known.kit and (edge := zone_weapon(fight, unit, known).attack):
        extras += (Term("weapon-ground", edge, known.kit.family, of=fight.zones[unit.zone].kind.title()),)
    extras += bonuses(fight.effects(unit), "attacks" if attacks else "parries")
    return roll_for(fight, unit, used.attribute, used.skill, extras + moment)


def aim(fight: Fight, unit: Unit, payer: Unit, target: Unit, known: Known, mod: int = 0) -> Attempt:
    """The attack's numbers, whether or not it is allowed just now."""
    used, cost = known.maneuver, attack_cost(fight, unit, payer, known)
    aimed = tuple([effect for effect in fight.effects(unit) if effect.anchor == target.id])
    roll = maneuver_roll(fight, unit, known, bonuses(aimed, "opening") + situation(mod))
    if unit.zone == target.zone and (surrounded := bonuses(fight.effects(target), "surrounded")):
        roll = replace(roll, saint=True, saint_in_secret=not (roll.saint or public_terms(surrounded)))
    mob = fight.profile(target).rank == "mob"
    tn = None if mob else total(defense_terms(fight, target, used.pierce, used.direct))
    weapon = known.kit.name if known.kit and known.kit.kind == "weapon" else ""
    return Attempt(
        "attack",
        known.name,
        roll,
        tn,
        payer=payer.id,
        cost=cost,
        target=target.id,
        maneuver=used,
        weapon=weapon,
    )


def plan_defence(fight: Fight, unit: Unit, known: Known, mod: int = 0) -> Roll:
    return maneuver_roll(fight, unit, known, situation(mod))


def _barred(fight: Fight, attempt: Attempt, unit: Unit) -> Attempt:
    """The move, with whatever bars the way."""
    zone = fight.zones[attempt.zone]
    holders = [each for each in fight.units.values() if each.zone == zone.id]
    held, rules, profile = domination.control(fight, zone, holders), fight.game.rules, fight.profile(unit)
    own, other = (held.allies, held.enemies) if unit.side == "ally" else (held.enemies, held.allies)
    if other == zone.narrow:
        return replace(attempt, barrier="blockade", tn=rules.breakthrough.blockade)
    if zone.kind == "core" and profile.is_leader and not profile.sheet.character_class.free_entry:
        return replace(attempt, barrier="core", tn=rules.breakthrough.core)
    if other > own:
        complete = other - own >= rules.complete_control
        tn = rules.breakthrough.complete_control if complete else rules.breakthrough.advantage
        return replace(attempt, barrier="lead", tn=tn)
    return attempt


def plan_move(fight: Fight, zone: Zone, mod: int = 0, squad: int = 0) -> Attempt:
    unit, payer = doer_and_payer(fight, squad)
    rules, here = fight.game.rules, fight.zones[unit.zone]
    if zone.id == here.id:
        raise Refusal(f"{fight.name(unit)} is already in {zone.name}.")
    if zone.id not in here.links:
        fight.refuse(message("does-not-touch", zone=zone.name, here=here.name))
    effects = fight.effects(unit)
    for cause in bonuses(effects, "rooted"):
        fight.refuse(message("rooted", unit=fight.name(unit), condition=cause.name))

    walk = Attempt("move", zone.name, Roll(unit.id), payer=payer.id, zone=zone.id)
    attempt = _barred(fight, walk, unit)
    if attempt.barrier and fight.log.kept:  # a forecast has no players to keep it from
        unforeseen = sight.is_unforeseen(fight, zone, lambda scene: _barred(scene, walk, unit).barrier)
        attempt = replace(attempt, secret=unforeseen)

    on_foot = rules.breakthrough_cost if attempt.barrier else rules.move_cost
    cost = fight.profile(payer).order_cost if squad else on_foot
    # Hard ground slows a unit on its way in and on its way out, but once only.
    ahead = tuple(hazard for hazard in zone.conditions if hazard not in effects)
    cost = max(1, cost + total(bonuses(effects + ahead, "move")))
    count.afford(fight, payer, cost)
    roll = roll_for(fight, unit, "courage", "", situation(mod)) if attempt.barrier else attempt.roll
    return replace(attempt, roll=roll, cost=cost)
