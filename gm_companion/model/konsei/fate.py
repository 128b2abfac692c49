"""Fate Intervention: moving one die of a roll, and whether that is worth asking about."""

from msgspec.structs import replace

from gm_companion.model.konsei import checks, results
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.plans import need
from gm_companion.model.konsei.records import Attempt, Roll
from gm_companion.model.messages import message
from gm_companion.model.refusal import Refusal

_ON_A_SAVING_ROLL = {"fumble": "failure", "critical": "success"}
"""On a defence or a life-or-death check a double changes nothing, unless it brings a Mandate or a Retribution."""


def nudge(fight: Fight, roll: Roll, name: str) -> Roll:
    if not roll.unit:
        raise Refusal("Fate needs a unit whose roll this is.", field="fate")
    unit = fight.units[roll.unit]
    if roll.faces is None:
        raise Refusal("Fate moves one die, so it needs the two faces and not just a total.", field="fate")
    faces = checks.nudged(roll.faces, name)
    if faces is None:
        raise Refusal("Fate cannot take a die below 1 or above 10.", field="fate")
    if roll.before_fate:
        fight.refuse(message("fate-has-moved"))
    if not fight.fate(unit):
        has_any = fight.profile(unit).fate_uses
        fight.refuse(message("fate-used-up" if has_any else "fate-is-for-lords", unit=fight.name(unit)))
    return replace(
        roll,
        pips=sum(faces),
        double=faces[0] == faces[1],
        faces=faces,
        before_fate=roll.before_fate or roll.faces,
    )


def nudges(fight: Fight, attempt: Attempt, *, answer: bool = False) -> tuple[checks.Nudge, ...]:
    """What Fate could make of the roll or its answer, best first. Empty where Fate cannot be used."""
    roll = attempt.answer if answer else attempt.roll
    if roll is None or not roll.unit or not fight.fate(fight.units[roll.unit]):
        return ()
    if not roll.faces or roll.before_fate:
        return ()
    return checks.nudges(roll.faces, need(attempt, answer=answer), careful=attempt.careful and not answer)


def fate_helps(fight: Fight, attempt: Attempt, *, answer: bool = False) -> bool:
    found = nudges(fight, attempt, answer=answer)
    if not found or found[0].gain <= 0:
        return False
    if attempt.kind == "survival" or (answer and attempt.kind == "attack"):
        now = results.outcome(attempt, answer=answer)
        best = found[0].outcome
        return _ON_A_SAVING_ROLL.get(best, best) != _ON_A_SAVING_ROLL.get(now, now)
    return True
