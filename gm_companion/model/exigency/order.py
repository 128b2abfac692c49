"""The order of a fight: Reactions, turns and rounds.

Each unit notes the last round in which its turn came, so a change of order never gives or costs anyone a turn.
"""

from collections.abc import Sequence

from gm_companion.model import conditions, turns
from gm_companion.model.abilities import passives, triggers
from gm_companion.model.abilities.vocabulary import IDLE
from gm_companion.model.exigency.checks import SAVE
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Unit
from gm_companion.model.log import Throw
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.sums import has_secrets, public_terms
from gm_companion.model.terms import total
from gm_companion.model.wording import Remark


def _place(fight: Fight, unit: Unit) -> tuple[int, int, int]:
    """Sorts the higher Reactions roll first, then the higher WIL, then the unit that was added first."""
    return -(unit.initiative or 0), -fight.characters[unit.character].attribute("WIL"), unit.id


def _ranked(fight: Fight) -> list[Unit]:
    return sorted(fight.units.values(), key=lambda unit: _place(fight, unit))


def _queue(fight: Fight) -> list[Unit]:
    """Those who stand: first whoever still has a turn this round, then the rest."""
    standing = [unit for unit in _ranked(fight) if fight.standing(unit)]
    return sorted(standing, key=lambda unit: unit.done == fight.encounter.round)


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
    unit = fight.edit(unit, initiative=initiative, known_initiative=known)
    active = fight.units.get(fight.encounter.active)
    if late and initiative is not None and active and _place(fight, unit) < _place(fight, active):
        fight.edit(unit, done=fight.encounter.round)


def shift_initiative(fight: Fight, unit: Unit, amount: int) -> None:
    if unit.initiative is None:
        return
    known = unit.initiative if unit.known_initiative is None else unit.known_initiative
    if not fight.step.secret:
        known += amount
    now = unit.initiative + amount
    set_initiative(fight, unit, now, None if known == now else known)
    fight.say("initiative", unit, amount=now)


def _roll_reactions(fight: Fight, units: Sequence[Unit], faces: Sequence[int]) -> None:
    throws = []
    for unit, face in zip(units, faces, strict=True):
        terms = fight.save_terms(unit, "Reactions")
        passives.use_up(fight, unit, ("reactions",), fight.save_occasion(unit, "Reactions"))
        whose = (Remark("roller", name=fight.name(unit)),)
        throws.append(Throw(faces=(face,), terms=terms, total=face + total(terms), notes=whose))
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


def _pass_the_turn(fight: Fight) -> Unit | None:
    """Ends the turn and begins the next, in a new round if need be. Returns whose it is."""
    turns.end_turn(fight)
    queue = _queue(fight)
    if queue and queue[0].done == fight.encounter.round:
        conditions.round_closes(fight, lambda id: id in fight.units and fight.standing(fight.units[id]))
        turns.begin_round(fight)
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
    _roll_reactions(fight, units, fight.dice.roll(len(units), SAVE))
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
    _roll_reactions(fight, late, [fight.dice.follow_up(1, SAVE)[0] for _ in late])
    active = fight.units.get(fight.encounter.active)
    if active is None or not fight.standing(active):
        _next_turn(fight)
