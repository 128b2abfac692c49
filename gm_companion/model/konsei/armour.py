"""Defense: what makes it, what pierces it, and being Defenseless."""

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities import passives
from gm_companion.model.abilities.occasions import NO_OCCASION, Occasion
from gm_companion.model.abilities.records import Condition
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit
from gm_companion.model.terms import Term, Terms, at_least, of_condition, total

_OF_DEFENSE = ("pierced", "guard", "defense")

DEFENSELESS = Condition("Defenseless", "Defense is lowered until this unit's next breath begins.", ends="breath")


def is_defenseless(condition: Condition) -> bool:
    """A condition is stored with no id but its name. This one has no modifier, since its penalty is a house rule."""
    return condition.name == DEFENSELESS.name


def make_defenseless(fight: Fight, unit: Unit) -> None:
    conditions.afflict(fight, unit, DEFENSELESS)


def armour_points(fight: Fight, unit: Unit) -> int:
    """The Defense that Pierce can take away."""
    return max(0, fight.profile(unit).defense - fight.game.rules.base_defense)


def defense_terms(
    fight: Fight, unit: Unit, occasion: Occasion = NO_OCCASION, *, pierce: int = 0, direct: int = 0
) -> Terms:
    """Pierce ignores Defense from armour and shield, and Direct ignores that from stance, terrain or sorcery."""
    profile = fight.profile(unit)
    terms = profile.defense_terms
    influences = passives.influences(fight, unit, _OF_DEFENSE)
    armour = armour_points(fight, unit)
    for pierced in passives.bonuses_from(fight, unit, influences, "pierced", occasion):
        if taken := min(max(0, pierced.value), armour):
            terms += (replace(pierced, value=-taken),)
            armour -= taken
    if pierce > 0 and armour:
        terms += (Term("pierce", -min(pierce, armour)),)
    if influences:
        guards = passives.bonuses_from(fight, unit, influences, "guard", occasion)
        terms += guards + passives.bonuses_from(fight, unit, influences, "defense", occasion)
        ignored = min(direct, sum(max(0, guard.value) for guard in guards))
        if ignored > 0:
            terms += (Term("direct", -ignored),)
        for influence in influences:
            if is_defenseless(influence):
                terms += (of_condition(influence, -fight.rule("defenseless-penalty")),)
                break
        terms = at_least(terms, min(fight.game.rules.least_defense, profile.defense))
    return terms


def incorporeal_terms(fight: Fight, unit: Unit) -> Terms:
    """What an Incorporeal attack is rolled against, in place of Defense."""
    stage = fight.profile(unit).stage("Exorcism")
    bonus = fight.game.rules.stages[stage].bonus
    ward = (Term("skill", bonus, "Exorcism", of=stage.title()),) if bonus > 0 else ()
    return (Term("incorporeal", fight.game.rules.base_defense), *ward)


def defense(fight: Fight, unit: Unit) -> int | None:
    """None for a Mob."""
    profile = fight.profile(unit)
    if profile.rank == "mob":
        return None
    if not passives.influences(fight, unit, _OF_DEFENSE):  # a forecast asks this of every foe that it compares
        return profile.defense
    return total(defense_terms(fight, unit))
