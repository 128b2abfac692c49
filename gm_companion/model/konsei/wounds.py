"""Wounds, Defense, falling and Cohesion."""

from typing import Literal

from msgspec.structs import replace

from gm_companion.model.abilities import triggers
from gm_companion.model.abilities.occasions import NO_OCCASION, Occasion
from gm_companion.model.aftermath import deeds
from gm_companion.model.events import cues
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import TROOPS, Unit
from gm_companion.model.records import Prompt
from gm_companion.model.wording import Remark, Remarks

Fallen = Literal["Dead", "Incapacitated", "Fled"]
_DIE_OUTRIGHT = ("mob", "minion")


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


def toll(profile: Profile, amount: int, *, wounds: int, members: int) -> tuple[int, int]:
    """The Wounds really taken, and the members lost. A Veteran squad loses one at most: nothing spills over."""
    if profile.by_headcount:
        return min(amount, members), min(amount, members)
    taken = min(amount, wounds)
    return taken, 1 if taken == wounds else 0


def wound(
    fight: Fight, unit: Unit, amount: int, cause: str = "", blow: Occasion = NO_OCCASION, why: Remarks = ()
) -> int:
    """Returns the Wounds really taken. `why` tells the GM what changed the amount."""
    profile = fight.profile(unit)
    wounds = fight.wounds(unit)
    members = fight.members(unit)
    before = fight.units[unit.id]
    has_nothing_to_lose = before.hangs_on and wounds == members == 1
    if has_nothing_to_lose or not (amount and members):
        return 0
    taken, lost = toll(profile, amount, wounds=wounds, members=members)
    set_left(fight, unit, wounds=profile.wounds if lost else wounds - taken, members=members - lost)
    deeds.note_harm(
        fight, unit, taken, by=deeds.dealer_of(fight, unit, blow, cause), members=lost if profile.size > 1 else 0
    )
    remarks = (Remark("cause", name=cause), *why) if cause else why
    if lost and profile.size > 1:
        fight.say("lose", unit, amount=lost, remarks=remarks)
    else:
        fight.say("wound", unit, amount=taken, remarks=remarks)
    fight.notice("wounded", unit, blow)
    if lost == members:
        _about_to_fall(fight, before, blow)
    elif 2 * (members - lost) <= profile.size < 2 * members:  # this loss brings it to half its strength
        shift_cohesion(fight, unit, -1)
    return taken


def _about_to_fall(fight: Fight, unit: Unit, blow: Occasion) -> None:
    """`unit` is as it stood, with the stance that may yet save it."""
    if "falling" not in fight.watchers.triggers or unit.hangs_on:
        _fall_or_hang_on(fight, unit, blow)
        return
    fight.edit(unit, stance=unit.stance, reserved=unit.reserved)
    fight.edit(fight.encounter, falling=(*fight.encounter.falling, unit.id))
    triggers.about_to_fall(fight, unit, blow)
    if _may_be_saved(fight, unit):
        fight.edit(unit, felled_by=blow.other)
    else:
        _stop_falling(fight, unit.id, blow)


def _stop_falling(fight: Fight, id: int, blow: Occasion) -> None:
    """It has been saved, or else it falls now."""
    fight.edit(fight.encounter, falling=tuple(each for each in fight.encounter.falling if each != id))
    if unit := fight.units.get(id):
        fight.edit(unit, felled_by=0)
        if not fight.standing(unit):
            _fall_or_hang_on(fight, unit, blow)


def _fall_or_hang_on(fight: Fight, unit: Unit, blow: Occasion) -> None:
    """While an event waits on its harm it stands at its last Wound, so that it keeps its zone and tells nothing."""
    if cues.holds_back_fall(fight, unit):
        set_left(fight, unit, wounds=1, members=1)
        fight.edit(unit, stance=unit.stance, reserved=unit.reserved, hangs_on=True, felled_by=blow.other)
        return
    if unit.hangs_on or fight.units[unit.id].stance or fight.units[unit.id].reserved:
        unit = fight.edit(unit, stance=None, reserved=(), hangs_on=False, felled_by=0)
    fall(fight, unit, blow)


def _stop_hanging_on(fight: Fight, unit: Unit) -> None:
    """It falls now, unless it has been healed or put down meanwhile."""
    blow = Occasion(other=unit.felled_by)
    falls = left_in_all(fight, unit) == 1
    unit = fight.edit(unit, hangs_on=False, felled_by=0)
    if falls:
        set_left(fight, unit, wounds=0, members=0)
        fall(fight, fight.units[unit.id], blow)


def _may_be_saved(fight: Fight, unit: Unit) -> bool:
    """Whether an offer or a roll that its fall has set off still waits."""
    encounter = fight.encounter
    plays = [prompt.play for prompt in encounter.prompts if prompt.play and prompt.kind == "offer"]
    plays += [attempt.playing.play for attempt in encounter.held if attempt.playing]
    return not fight.standing(unit) and any(
        play.ability.when == "falling" and unit.id in (play.targets if play.ability.watch else (play.user,))
        for play in plays
    )


def go_on_falling(fight: Fight) -> None:
    """Those whom nothing can save any more fall now."""
    for id in fight.encounter.falling:
        unit = fight.units.get(id)
        if unit is None or not _may_be_saved(fight, unit):
            _stop_falling(fight, id, Occasion(other=unit.felled_by if unit else 0))
    for unit in [unit for unit in fight.units.values() if unit.hangs_on]:
        if left_in_all(fight, unit) != 1 or not cues.holds_back_fall(fight, unit):
            _stop_hanging_on(fight, unit)


def fall(fight: Fight, unit: Unit, blow: Occasion = NO_OCCASION) -> None:
    fight.say("fall", unit, what=state_of(fight, unit))
    deeds.note_fall(fight, unit)
    fight.notice("fallen", unit, blow)
    if (feller := fight.units.get(blow.other)) and feller.id != unit.id:
        fight.notice("felled", feller, replace(blow, other=unit.id))
    if fight.profile(unit).rank == "lord" and not unit.waits:
        troops = [each for each in fight.units.values() if fight.characters[each.character].sheet.rank in TROOPS]
        for squad in [squad for squad in troops if squad.side == unit.side]:
            shift_cohesion(fight, squad, -1)


def heal(fight: Fight, unit: Unit, amount: int) -> None:
    profile = fight.profile(unit)
    wounds = fight.wounds(unit)
    members = fight.members(unit)
    if not amount:
        return
    if fight.units[unit.id].hangs_on:  # said here, since one with a single Wound has no more to show for it
        fight.edit(unit, hangs_on=False, felled_by=0)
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
    deeds.note_flight(fight, unit)


def _shift_for(fight: Fight, unit: Unit, cohesion: int) -> int:
    return min(fight.game.rules.most_cohesion, max(0, cohesion)) - fight.starting_cohesion(unit)


def set_cohesion(fight: Fight, unit: Unit, cohesion: int) -> None:
    fight.edit(unit, cohesion_shift=_shift_for(fight, unit, cohesion), known_cohesion_shift=None)
    if cohesion <= 0:
        fight.ask(Prompt("flee", unit.id))


def shift_cohesion(fight: Fight, unit: Unit, shift: int) -> None:
    unit = fight.units[unit.id]
    before = fight.cohesion(unit)
    if before is None or unit.waits or not fight.standing(unit) or fight.encounter.phase == "setup":
        return
    set_cohesion(fight, unit, before + shift)
    if unit.known_cohesion_shift is not None:
        known_before = fight.cohesion(unit.as_known()) or 0
        fight.edit(unit, known_cohesion_shift=_shift_for(fight, unit, known_before + shift))
    fight.say("cohesion", unit, amount=fight.cohesion(fight.units[unit.id]) or 0)


def set_state(fight: Fight, unit: Unit, state: Fallen, *, on: bool) -> None:
    """The GM's word that a unit is Dead, Incapacitated or Fled, or is not after all."""
    character = fight.characters[unit.character]
    if on:
        _lay_low(fight, unit, lot=state if state in ("Dead", "Fled") else "")
        if state == "Fled":
            deeds.note_flight(fight, unit)
        else:
            deeds.note_fall(fight, unit)
    elif state_of(fight, unit) != state:
        return
    elif state == "Fled":
        fight.edit(character, fallen=False, lot="")
    elif state == "Dead" and character.sheet.rank not in _DIE_OUTRIGHT:
        fight.edit(character, lot="Stable")
    else:
        set_left(fight, unit, wounds=1, members=1)
