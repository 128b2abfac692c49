"""Wounds, Defense, falling and Cohesion."""

from typing import Literal

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit
from gm_companion.model.records import Condition, Prompt
from gm_companion.model.terms import Term, Terms, at_least, bonuses, of_condition, total
from gm_companion.model.wording import Remark

DEFENSELESS = Condition("Defenseless", "Defense is lowered until this unit's next breath begins.", ends="breath")

Fallen = Literal["Dead", "Incapacitated", "Fled"]
_DIE_OUTRIGHT = ("mob", "minion")


def is_defenseless(condition: Condition) -> bool:
    """A condition is stored with no id but its name. This one has no modifier, since its penalty is a house rule."""
    return condition.name == DEFENSELESS.name


def make_defenseless(fight: Fight, unit: Unit) -> None:
    conditions.afflict(fight, unit, DEFENSELESS)


def defense_terms(fight: Fight, unit: Unit, *, pierce: int = 0, direct: int = 0) -> Terms:
    """Pierce ignores Defense from armour and shield, and Direct ignores that from stance, terrain or sorcery."""
    profile = fight.profile(unit)
    rules = fight.game.rules
    terms = profile.defense_terms
    if pierce and profile.defense > rules.base_defense:
        terms += (Term("pierce", -min(pierce, profile.defense - rules.base_defense)),)
    if effects := fight.effects(unit):
        guards = bonuses(effects, "guard")
        terms += guards + bonuses(effects, "defense")
        ignored = min(direct, sum(max(0, guard.value) for guard in guards))
        if ignored:
            terms += (Term("direct", -ignored),)
        for effect in effects:
            if is_defenseless(effect):
                terms += (of_condition(effect, -fight.rule("defenseless-penalty")),)
                break
        terms = at_least(terms, min(rules.least_defense, profile.defense))
    return terms


def defense(fight: Fight, unit: Unit) -> int | None:
    """None for a Mob."""
    profile = fight.profile(unit)
    if profile.rank == "mob":
        return None
    if not fight.effects(unit):  # a forecast asks this of every foe that it compares
        return profile.defense
    return total(defense_terms(fight, unit))


def left_in_all(fight: Fight, unit: Unit) -> int:
    """The Wounds that all of its members have left between them."""
    members = fight.members(unit)
    return fight.wounds(unit) + (members - 1) * fight.profile(unit).wounds if members else 0


def state_of(fight: Fight, unit: Unit) -> Literal[Fallen, ""]:
    """Empty for one who stands."""
    character = fight.characters[unit.character]
    if not character.fallen:
        return ""
    if character.lot == "Dead" or character.lot == "Fled":
        return character.lot
    return "Dead" if character.sheet.rank in _DIE_OUTRIGHT else "Incapacitated"


def between_life_and_death(fight: Fight) -> list[Unit]:
    """The Incapacitated who have not yet made their check."""
    fallen = [unit for unit in fight.units.values() if not fight.standing(unit)]
    return [
        unit for unit in fallen if state_of(fight, unit) == "Incapacitated" and not fight.characters[unit.character].lot
    ]


def _lay_low(fight: Fight, unit: Unit, **fields: object) -> None:
    """However a unit comes to fall, it loses its stance and reservations. `fields` are its character's."""
    fight.edit(fight.characters[unit.character], fallen=True, **fields)
    unit = fight.units[unit.id]
    if unit.stance or unit.reserved:
        fight.edit(unit, stance=None, reserved=())


def set_left(fight: Fight, unit: Unit, *, wounds: int, members: int) -> None:
    """Sets what stands of a unit. With no members left, it has fallen."""
    if members <= 0:
        _lay_low(fight, unit, wounds_taken=0, members_lost=0)
    else:
        character = fight.characters[unit.character]
        profile = fight.profile(unit)
        taken = max(0, profile.wounds - wounds)
        lost = max(0, profile.size - members)
        fight.put(replace(character, fallen=False, wounds_taken=taken, members_lost=lost, lot=""))


def wound(fight: Fight, unit: Unit, amount: int, cause: str = "") -> int:
    """Returns the Wounds really taken. A Veteran squad loses one member at most: nothing spills over."""
    profile = fight.profile(unit)
    wounds = fight.wounds(unit)
    members = fight.members(unit)
    if not (amount and members):
        return 0
    if profile.by_headcount:
        taken = lost = min(amount, members)
    else:
        taken = min(amount, wounds)
        lost = 1 if taken == wounds else 0
    set_left(fight, unit, wounds=profile.wounds if lost else wounds - taken, members=members - lost)
    remarks = (Remark("cause", name=cause),) if cause else ()
    if lost and profile.size > 1:
        fight.say("lose", unit, amount=lost, remarks=remarks)
    else:
        fight.say("wound", unit, amount=taken, remarks=remarks)
    if lost == members:
        fall(fight, unit)
    elif 2 * (members - lost) <= profile.size < 2 * members:  # this loss brings it to half its strength
        shift_cohesion(fight, unit, -1)
    return taken


def fall(fight: Fight, unit: Unit) -> None:
    fight.say("fall", unit, what=state_of(fight, unit))
    if fight.profile(unit).rank == "lord":
        for squad in [squad for squad in fight.units.values() if squad.side == unit.side]:
            shift_cohesion(fight, squad, -1)


def heal(fight: Fight, unit: Unit, amount: int) -> None:
    profile = fight.profile(unit)
    wounds = fight.wounds(unit)
    members = fight.members(unit)
    if not amount:
        return
    if profile.by_headcount:
        set_left(fight, unit, wounds=1, members=members + amount)
        healed = fight.members(unit) - members
    else:
        set_left(fight, unit, wounds=wounds + amount, members=max(1, members))
        healed = fight.wounds(unit) - wounds
    if healed:
        fight.say("rally" if profile.size > 1 and profile.by_headcount else "heal", unit, amount=healed)


def flee(fight: Fight, unit: Unit) -> None:
    _lay_low(fight, unit, lot="Fled")
    fight.say("flee", unit)


def set_cohesion(fight: Fight, unit: Unit, cohesion: int) -> None:
    cohesion = min(fight.game.rules.most_cohesion, max(0, cohesion))
    fight.edit(unit, cohesion_shift=cohesion - fight.rule("starting-cohesion"))
    if cohesion == 0:
        fight.ask(Prompt("flee", unit.id))


def shift_cohesion(fight: Fight, unit: Unit, shift: int) -> None:
    before = fight.cohesion(unit)
    if before is None or not fight.standing(unit) or fight.encounter.phase == "setup":
        return
    set_cohesion(fight, unit, before + shift)
    fight.say("cohesion", unit, amount=fight.cohesion(fight.units[unit.id]) or 0)


def set_state(fight: Fight, unit: Unit, state: Fallen, *, on: bool) -> None:
    """The GM's word that a unit is Dead, Incapacitated or Fled, or is not after all."""
    character = fight.characters[unit.character]
    if on:
        _lay_low(fight, unit, lot=state if state in ("Dead", "Fled") else "")
    elif state_of(fight, unit) != state:
        return
    elif state == "Fled":
        fight.edit(character, fallen=False, lot="")
    elif state == "Dead" and character.sheet.rank not in _DIE_OUTRIGHT:
        fight.edit(character, lot="Stable")
    else:
        set_left(fight, unit, wounds=1, members=1)
