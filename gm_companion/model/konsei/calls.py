"""Throwing an Attempt's 2d10, each roll called for by name so that its player can be asked for it."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.model.dice.calls import ONLY_SHOT, Call, Purpose, Rolled, Shot
from gm_companion.model.dice.source import NotedDice
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import called_modifier
from gm_companion.model.konsei.records import Attempt, Roll
from gm_companion.model.names import possessive

_PURPOSES: dict[str, Purpose] = {"attack": "attack", "save": "save", "survival": "save"}


def showing(roll: Roll, first: int, second: int, *, typed: bool = False) -> Roll:
    return replace(roll, pips=first + second, double=first == second, faces=(first, second), typed=typed)


def _with_dice(roll: Roll, dice: Rolled) -> Roll:
    if dice.called:
        return replace(roll, pips=dice.pips, double=dice.double, typed=True)
    return showing(roll, dice.faces[0], dice.faces[1], typed=dice.typed)


def _rolled_on(roll: Roll) -> str:
    """The skill, or else the attribute."""
    names = {term.source: term.name for term in roll.terms}
    return names.get("skill") or names.get("attribute", "")


def _name_and_purpose(attempt: Attempt, *, answer: bool) -> tuple[str, Purpose]:
    if answer:
        return attempt.defence or _rolled_on(attempt.roll_of(answer=True)), "defence"
    if attempt.kind == "move":
        return "Breakthrough", "check"
    what = f"{_rolled_on(attempt.roll)} save" if attempt.kind == "save" else attempt.what
    return what, _PURPOSES.get(attempt.kind, "check")


def _about(fight: Fight, attempt: Attempt, *, answer: bool) -> str:
    other = fight.units.get(attempt.roll.unit if answer else attempt.target)
    if attempt.kind == "move":
        return f"into {attempt.what}"
    if other is None:
        return ""
    if answer or attempt.kind == "save":
        return f"against {possessive(fight.name(other))} {attempt.what}"
    return f"{'on' if attempt.kind == 'attack' else 'against'} {fight.name(other)}"


def _attacks_on_each(attempt: Attempt) -> int:
    test = attempt.playing.play.ability.test if attempt.playing else None
    return test.rolls if test and attempt.kind == "attack" else 1


def shot_of(attempt: Attempt) -> Shot:
    shots = _attacks_on_each(attempt)
    if shots == 1 or attempt.playing is None:
        return ONLY_SHOT
    return Shot(shots - 1 - attempt.playing.left.count(attempt.target), shots)


def _call(fight: Fight, attempt: Attempt, *, answer: bool) -> Call:
    roll = attempt.roll_of(answer=answer)
    what, purpose = _name_and_purpose(attempt, answer=answer)
    against = attempt.tn
    if answer:
        against = attempt.roll.total if attempt.roll.pips else None
    modifier = called_modifier(fight, roll)
    unit = fight.units.get(roll.unit)
    one_short: tuple[int, ...] = ()
    if against is not None and unit and fight.fate(unit) and not roll.saint:
        one_short = (against - 1 - roll.modifier + modifier,)
    return Call(
        unit=roll.unit,
        purpose=purpose,
        what=what,
        count=2,
        sides=10,
        modifier=modifier,
        other=attempt.roll.unit if answer else attempt.target,
        shot=shot_of(attempt),
        about=_about(fight, attempt, answer=answer),
        reason="" if answer else attempt.reason,
        against=against,
        has_doubles=True,
        needs_faces_at=one_short,
    )


def has_lone_total(fight: Fight) -> bool:
    return isinstance(fight.dice, NotedDice) and fight.dice.called is not None and fight.dice.called.alone


def drop_lone_total(fight: Fight) -> None:
    """Where the roll that it is for is not made, as against a Mob."""
    if isinstance(fight.dice, NotedDice) and has_lone_total(fight):
        fight.dice.drop_called()


def typed_ahead(fight: Fight, attempt: Attempt, targets: Sequence[int]) -> list[int]:
    """The GM's faces for the same roll against each of these, noted as whose they are. No modifier is known yet."""
    what, purpose = _name_and_purpose(attempt, answer=False)
    assert attempt.playing
    user, shots = attempt.playing.play.user, _attacks_on_each(attempt)
    left = Counter(attempt.playing.left)
    calls = []
    for target in targets:
        shot = Shot(shots - left[target], shots)
        left[target] -= 1
        ours = Call(unit=user, other=target, shot=shot, purpose=purpose, what=what, count=2, sides=10, needs_faces=True)
        theirs = replace(ours, unit=target, other=user)
        calls.append(theirs if attempt.kind == "save" else ours)
        if attempt.answer:
            calls.append(replace(theirs, purpose="defence"))
    fight.dice.need_enough(2 * len(calls), 10)
    return [face for rolled in fight.dice.answer(calls) for face in rolled.faces]


def set_aside(fight: Fight, dice: NotedDice) -> None:
    """The roll that waits keeps what has been given for the rolls after it."""
    if fight.encounter.held and (ahead := dice.set_aside()):
        first, *rest = fight.encounter.held
        fight.edit(fight.encounter, held=(replace(first, ahead=(*first.ahead, *ahead)), *rest))


def take_up(fight: Fight, attempt: Attempt) -> None:
    if isinstance(fight.dice, NotedDice):
        fight.dice.take_up(attempt.ahead)


def _unnoted(fight: Fight, roll: Roll) -> Roll:
    """For a forecast, which asks nobody."""
    first, second = fight.dice.follow_up(2, 10)
    return showing(roll, first, second)


def thrown(fight: Fight, attempts: Sequence[Attempt], *, main: bool = True) -> list[Attempt]:
    """With the dice of each roll, and of the passive side in an opposed check."""
    if fight.log.kept:
        rolled = [attempt for attempt in attempts if attempt.is_rolled]
        calls = [
            _call(fight, attempt, answer=answer)
            for attempt in rolled
            for answer in ((False, True) if attempt.answer else (False,))
        ]
        dice = iter(fight.throw(*calls, main=main))
    found = []
    for attempt in attempts:
        rolls = [attempt.roll, attempt.answer] if attempt.is_rolled else []
        done = [_with_dice(roll, next(dice)) if fight.log.kept else _unnoted(fight, roll) for roll in rolls if roll]
        found.append(replace(attempt, roll=done[0], answer=done[1] if attempt.answer else None) if done else attempt)
    return found


def answered(fight: Fight, attempt: Attempt) -> Attempt:
    """With the dice of its answer, once its own roll is known."""
    assert attempt.answer
    if not fight.log.kept:
        return replace(attempt, answer=_unnoted(fight, attempt.answer))
    (dice,) = fight.throw(_call(fight, attempt, answer=True))
    return replace(attempt, answer=_with_dice(attempt.answer, dice))
