"""The order of a fight: Reactions, turns and rounds.

Each unit notes the last round in which its turn came, so a change of order never gives or costs anyone a turn.
"""

from collections.abc import Sequence

from gm_companion.model import conditions, turns
from gm_companion.model.abilities import passives, triggers
from gm_companion.model.abilities.vocabulary import IDLE
from gm_companion.model.dice.calls import Call
from gm_companion.model.exigency.checks import SAVE
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Unit
from gm_companion.model.exigency.throws import called_modifier
from gm_companion.model.log import Throw
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.sums import has_secrets, public_terms
from gm_companion.model.terms import total
from gm_companion.model.wording import Remark


def _place(fight: Fight, unit: Unit) -> tuple[int, int, int, int]:
    """Sorts the higher Reactions roll first. A tie goes as the GM has put it, or to the higher WIL, or to the elder."""
    return -(unit.initiative or 0), -unit.precedence, -fight.characters[unit.character].attribute("WIL"), unit.id


def _ranked(fight: Fight) -> list[Unit]:
    return sorted(fight.units.values(), key=lambda unit: _place(fight, unit))


def standing_in_order(fight: Fight) -> list[Unit]:
    """As a round runs from its start."""
    return [unit for unit in _ranked(fight) if fight.standing(unit)]


def _queue(fight: Fight) -> list[Unit]:
    """Those who stand: first whoever still has a turn this round, then the rest."""
    return sorted(standing_in_order(fight), key=lambda unit: unit.done == fight.encounter.round)


def order(fight: Fight) -> list[int]:
    encounter = fight.encounter
    ids = [unit.id for unit in _queue(fight)]
    if encounter.phase == "setup":
        return sorted(ids)
    return sorted(ids, key=lambda id: id != encounter.active)  # whoever acts comes first


def upcoming(fight: Fight) -> int:
    if fight.encounter.phase == "setup":
        return 0
    queue = _queue(fight)
    able = (unit for unit in queue if unit.done == fight.encounter.round or not fight.bonuses(unit, IDLE))
    return next(able, queue[0]).id if queue else 0


def acting(fight: Fight) -> Unit:
    turns.need_fight(fight)
    if not fight.encounter.active:
        raise Refusal("Nobody is left in the fight.")
    return fight.units[fight.encounter.active]


def set_initiative(fight: Fight, unit: Unit, initiative: int | None, known: int | None = None) -> None:
    """A latecomer whose place has gone by waits for the next round. With None, the unit rolls again.

    `known` is what the players take it to be, if a secret went into it.
    """
    late = unit.initiative is None and not unit.done
    unit = fight.edit(unit, initiative=initiative, known_initiative=known, precedence=0)
    active = fight.units.get(fight.encounter.active)
    if late and initiative is not None and active and _place(fight, unit) < _place(fight, active):
        fight.edit(unit, done=fight.encounter.round)


def _fitted(roll: int, before: Sequence[int], after: Sequence[int]) -> int:
    """The nearest number to `roll` that is no higher than the last of `before`, nor lower than the first of `after`."""
    return max([min([roll, *before[-1:]]), *after[:1]])


def rearrange(fight: Fight, unit: Unit, other: Unit, *, after: bool) -> None:
    """Its Reactions roll changes as little as will fit the new place. Who has had this round's turn does not change."""
    if fight.encounter.phase == "setup":
        raise Refusal("There is no order to rearrange until the fight starts.")
    if unit.id == other.id:
        raise Refusal(f"{fight.name(unit)} cannot go before or after itself.")
    rest = [each for each in _ranked(fight) if each.id != unit.id]
    at = rest.index(other) + 1 if after else rest.index(other)
    earlier, later = rest[:at], rest[at:]

    def rolls(units: Sequence[Unit]) -> list[int]:
        return [each.initiative or 0 for each in units]

    def seen_rolls(units: Sequence[Unit]) -> list[int]:
        return rolls([each.as_known() for each in units if not each.hidden])

    roll = _fitted(unit.initiative or 0, rolls(earlier), rolls(later))
    # The number that the players see is fitted among those that they see, or it would tell them a secret one.
    known = _fitted(unit.as_known().initiative or 0, seen_rolls(earlier), seen_rolls(later))
    moved = fight.edit(unit, initiative=roll, known_initiative=None if known == roll else known)
    tied = [each for each in (*earlier, moved, *later) if each.initiative == roll]
    for precedence, each in enumerate(reversed(tied), 1):
        fight.edit(each, precedence=precedence)


def shift_initiative(fight: Fight, unit: Unit, amount: int) -> None:
    if unit.initiative is None:
        return
    known = unit.initiative if unit.known_initiative is None else unit.known_initiative
    if not fight.step.secret:
        known += amount
    now = unit.initiative + amount
    set_initiative(fight, unit, now, None if known == now else known)
    fight.say("initiative", unit, amount=now)


def _reactions_call(fight: Fight, unit: Unit) -> Call:
    modifier = called_modifier(fight, unit.id, fight.save_terms(unit, "Reactions"))
    return Call(unit=unit.id, purpose="order", what="Reactions", count=1, sides=SAVE, modifier=modifier)


def _roll_reactions(fight: Fight, units: Sequence[Unit], *, main: bool) -> None:
    throws = []
    dice = fight.throw(*(_reactions_call(fight, unit) for unit in units), main=main)
    for unit, die in zip(units, dice, strict=True):
        face = die.pips
        terms = fight.save_terms(unit, "Reactions")
        passives.use_up(fight, unit, ("reactions",), fight.save_occasion(unit, "Reactions"))
        whose = (Remark("roller", name=fight.name(unit)),)
        throws.append(Throw(faces=(face,), terms=terms, total=face + total(terms), notes=whose, typed=die.typed))
        known = face + total(public_terms(terms)) if has_secrets(terms) else None
        set_initiative(fight, unit, throws[-1].total, known)
    if throws:
        fight.say("reactions", throws=tuple(throws))


def _begin_turn(fight: Fight, unit: Unit) -> None:
    fight.edit(unit, done=fight.encounter.round)
    place = _place(fight, unit)
    for other in [other for other in fight.units.values() if not fight.standing(other)]:
        if _place(fight, other) < place:  # so that one who is back on their feet waits for their place
            fight.edit(other, done=fight.encounter.round)
    fight.say("turn", unit)
    turns.begin_turn(fight, unit)


def begin(fight: Fight, unit: Unit) -> None:
    """The GM's correction: the round goes on from this unit's place."""
    now = fight.encounter.round
    place = _place(fight, unit)
    for other in list(fight.units.values()):
        passed = _place(fight, other) < place
        if passed != (other.done == now):
            fight.edit(other, done=now if passed else now - 1)
    _begin_turn(fight, unit)


def _place_arrivals(fight: Fight) -> None:
    """Those who enter as a round begins have all of it before them."""
    arrivals = [unit for unit in fight.units.values() if unit.initiative is None]
    _roll_reactions(fight, arrivals, main=False)
    for unit in arrivals:
        fight.edit(unit, done=0)


def _pass_the_turn(fight: Fight) -> Unit | None:
    """Ends the turn and begins the next, in a new round if need be. Returns whose it is."""
    turns.end_turn(fight)
    queue = _queue(fight)
    if queue and queue[0].done == fight.encounter.round:
        conditions.round_closes(fight, lambda id: id in fight.units and fight.standing(fight.units[id]))
        turns.begin_round(fight)
        _place_arrivals(fight)
        turns.tell_everyone(fight, "round")
        queue = _queue(fight)
    if not queue:
        fight.edit(fight.encounter, active=0, seen_active=0, seen_round=fight.encounter.round)
        return None
    _begin_turn(fight, queue[0])
    triggers.run_pending(fight)
    return fight.units[queue[0].id]


def _next_turn(fight: Fight) -> None:
    """One who cannot act still has its turn begin and end, so that its timers run and its harm recurs.

    If nobody can act, the turn rests with the first who has been passed over, and the GM moves on from there.
    """
    passed_over = set()
    while unit := _pass_the_turn(fight):
        if fight.standing(unit):  # or else a trigger has put it out as its turn began
            causes = fight.bonuses(unit, IDLE)
            if not causes or unit.id in passed_over:
                return
            fight.say("idle", unit, what=causes[0].name)
        passed_over.add(unit.id)


def start(fight: Fight) -> None:
    for unit in [unit for unit in fight.units.values() if unit.done]:
        fight.edit(unit, done=0)
    units = list(fight.units.values())
    _roll_reactions(fight, units, main=True)
    turns.tell_everyone(fight, "fight")
    turns.tell_everyone(fight, "round")
    _next_turn(fight)


def advance(fight: Fight) -> None:
    acting(fight)  # refuses if nobody is
    _next_turn(fight)


def settle(fight: Fight) -> None:
    if fight.encounter.phase == "setup":
        return
    late = [unit for unit in fight.units.values() if unit.initiative is None]
    _roll_reactions(fight, late, main=False)
    active = fight.units.get(fight.encounter.active)
    if active is None or not fight.standing(active):
        _next_turn(fight)
