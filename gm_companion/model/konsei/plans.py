"""Turning an intent into an Attempt: its roll, Target Number and cost. Planning changes nothing.

Each `plan_` function refuses what the rules object to. Each `aim_` function gives the numbers whether or not they do.
"""

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import passives
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.konsei import checks, count, domination, objections
from gm_companion.model.konsei.costs import flight_cost, move_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import attribute_roll, capped_roll, check_occasion, roll_for
from gm_companion.model.konsei.records import ATTRIBUTES, Attempt, Attribute, Roll, Unit, Zone
from gm_companion.model.messages import message
from gm_companion.model.names import match
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy import sight
from gm_companion.model.terms import Term, nonzero, situation

BREAKING_THROUGH = Occasion(kinds=("check", "breakthrough"))


class Basis(Struct, frozen=True):
    """What is rolled: an attribute, a skill on its own attribute, or a skill on the one given."""

    attribute: Attribute | None = None
    skill: str = ""

    @property
    def name(self) -> str:
        return self.skill or (self.attribute or "").title()


def bases(fight: Fight) -> list[Basis]:
    """Each attribute, and then each skill."""
    skills = sorted(fight.game.rules.skills)
    return [*(Basis(attribute=name) for name in ATTRIBUTES), *(Basis(skill=skill) for skill in skills)]


def need(attempt: Attempt, *, answer: bool = False) -> int:
    """What the dice of the roll, or of the answer to it, must show."""
    roll, other = attempt.roll, attempt.answer
    if other and attempt.kind == "oppose":
        return _opposed_need(roll, other, answer=answer)
    if other and answer:
        return defence_need(roll, other)
    return checks.SURE if roll.saint else (attempt.tn or 0) - roll.modifier


def defence_need(attack: Roll, defence: Roll) -> int:
    return checks.SURE if defence.saint else attack.total - defence.modifier


def _opposed_need(active: Roll, passive: Roll, *, answer: bool) -> int:
    """A Saint beats anyone but another Saint. The passive side wins a tie."""
    if active.saint != passive.saint:
        own = passive if answer else active
        return checks.SURE if own.saint else checks.HOPELESS
    if answer:
        return active.total - passive.modifier
    return passive.total + 1 - active.modifier


def odds(attempt: Attempt) -> checks.Odds:
    if attempt.kind == "oppose" and attempt.answer and attempt.roll.saint == attempt.answer.saint:
        return checks.opposed_odds(attempt.roll.modifier - attempt.answer.modifier)
    return checks.odds(need(attempt) if attempt.is_rolled else checks.SURE)


def need_standing(fight: Fight, unit: Unit) -> None:
    if not fight.standing(unit):
        raise Refusal(f"{fight.name(unit)} has already fallen.")


def plan_check(
    fight: Fight, unit: Unit | None, basis: Basis, tn: int, mod: int = 0, *, careful: bool = False
) -> Attempt:
    if careful:
        _allow_careful(fight, unit, basis.skill)
    if unit is None:
        roll = capped_roll(fight, 0, nonzero(Term("modifier", mod)))
        return Attempt(kind="check", roll=roll, tn=tn, careful=careful)
    roll = roll_for(fight, unit, basis.attribute, basis.skill, situation(mod), careful=careful)
    return Attempt(kind="check", what=basis.name, roll=roll, tn=tn, careful=careful)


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
    roll = attribute_roll(fight, unit, "fate" if sheet.fate > sheet.physique else "physique")
    return Attempt(kind="survival", what="life or death", roll=roll, tn=fight.game.rules.life_or_death)


def plan_oppose(
    fight: Fight,
    unit: Unit,
    basis: Basis,
    other: Unit | None,
    answer: Basis,
    *,
    mod: int = 0,
    other_mod: int = 0,
    careful: bool = False,
) -> Attempt:
    """With no `other`, the opponent is just the number `other_mod`."""
    if careful:
        _allow_careful(fight, unit, basis.skill)
        if fight.encounter.phase != "setup":
            fight.refuse(message("careful-in-fight"))
    occasion = check_occasion(basis.skill, other.id if other else 0, is_opposed=True)
    roll = roll_for(fight, unit, basis.attribute, basis.skill, situation(mod), careful=careful, occasion=occasion)
    attempt = Attempt(kind="oppose", what=basis.name, roll=roll, careful=careful)
    if other is None:
        return replace(attempt, answer=capped_roll(fight, 0, (Term("opponent", other_mod),)))
    if other.id == unit.id:
        raise Refusal(f"An opposed check needs someone other than {fight.name(unit)}.")
    passive = roll_for(
        fight,
        other,
        answer.attribute,
        answer.skill,
        situation(other_mod),
        occasion=check_occasion(answer.skill, unit.id, is_opposed=True),
    )
    return replace(attempt, answer=passive, target=other.id)


def known_maneuver(fight: Fight, unit: Unit, name: str) -> Known:
    return match(name, fight.repertoire(unit).by_any_name, f"maneuver of {fight.name(unit)}", "with")


def doer_and_payer(fight: Fight, squad: int) -> tuple[Unit, Unit]:
    """The acting unit, or the squad that it orders and then itself."""
    leader = count.acting(fight)
    if not squad:
        return leader, leader
    unit = fight.unit(squad)
    need_standing(fight, unit)
    if unit.id == leader.id:
        raise Refusal(f"{fight.name(unit)} is acting, and needs no order.")
    fight.refuse(*objections.to_order(fight, leader, unit))
    return unit, leader


def _barred(fight: Fight, attempt: Attempt, unit: Unit) -> Attempt:
    """The move, with whatever bars the way."""
    rules = fight.game.rules
    profile = fight.profile(unit)
    zone = fight.zones[attempt.zone]
    if flight_cost(fight, unit, zone):
        return attempt
    holders = [each for each in fight.units.values() if each.zone == zone.id]
    held = domination.control(fight, zone, holders)
    own, other = (held.allies, held.enemies) if unit.side == "ally" else (held.enemies, held.allies)
    if other == zone.narrow:
        return replace(attempt, barrier="blockade", tn=rules.breakthrough.blockade)
    enters_freely = profile.sheet.character_class.free_entry or passives.bonuses(fight, unit, "free-entry")
    if zone.kind == "core" and profile.is_leader and not enters_freely:
        return replace(attempt, barrier="core", tn=rules.breakthrough.core)
    if other > own and not passives.bonuses(fight, unit, "unbarred"):
        complete = other - own >= rules.complete_control
        tn = rules.breakthrough.complete_control if complete else rules.breakthrough.advantage
        return replace(attempt, barrier="lead", tn=tn)
    return attempt


def need_elsewhere(fight: Fight, unit: Unit, zone: Zone) -> None:
    if zone.id == unit.zone:
        raise Refusal(f"{fight.name(unit)} is already in {zone.name}.")


def plan_move(fight: Fight, zone: Zone, *, mod: int, squad: int) -> Attempt:
    unit, payer = doer_and_payer(fight, squad)
    need_elsewhere(fight, unit, zone)
    attempt = aim_move(fight, unit, zone, payer=payer, mod=mod)
    fight.refuse(*objections.to_move(fight, unit, zone), *objections.to_paying(fight, payer, attempt.cost))
    return attempt


def aim_move(fight: Fight, unit: Unit, zone: Zone, *, payer: Unit, mod: int) -> Attempt:
    walk = Attempt(kind="move", what=zone.name, roll=Roll(unit.id), payer=payer.id, zone=zone.id)
    attempt = _barred(fight, walk, unit)
    if attempt.barrier:
        attempt = replace(attempt, roll=roll_for(fight, unit, "courage", "", situation(mod), occasion=BREAKING_THROUGH))
        if fight.log.kept:  # a forecast has no players to keep it from
            unforeseen = sight.is_unforeseen(fight, zone, lambda scene: _barred(scene, walk, unit).barrier)
            attempt = replace(attempt, secret=unforeseen)
    return replace(attempt, cost=move_cost(fight, unit, payer, zone, barred=bool(attempt.barrier)))
