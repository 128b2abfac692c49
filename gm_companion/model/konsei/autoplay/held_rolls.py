"""The choices that a held roll waits for: a defence, and Fate."""

from collections.abc import Callable

from gm_companion.model.konsei import answers, checks, fate, resolution, results, wounds
from gm_companion.model.konsei.checks import SUCCESSES
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Attempt
from gm_companion.model.konsei.resolution import Throwing

HOLD = Throwing(hold="choice")
IsWorthIt = Callable[[Attempt, answers.Defence], bool]


def settle(fight: Fight, is_worth_it: IsWorthIt) -> None:
    while fight.encounter.held:
        resolution.drop_broken(fight)
        if not fight.encounter.held:
            break
        attempt = fight.encounter.held[0]
        if attempt.stage == "defence":
            _answer(fight, attempt, is_worth_it)
        elif nudge := _turning_nudge(fight, attempt):
            resolution.use_fate(fight, nudge)
        else:
            resolution.accept(fight)
    wounds.go_on_falling(fight)


def _answer(fight: Fight, hit: Attempt, is_worth_it: IsWorthIt) -> None:
    for defence in answers.defences(fight, hit, usable_only=True):
        if answers.could_stop(fight, hit, checks.odds(defence.need)) and is_worth_it(hit, defence):
            resolution.defend_with(fight, defence, HOLD)
            return
    resolution.accept(fight)


def _turning_nudge(fight: Fight, attempt: Attempt) -> str:
    """The nudge that turns a failure into a success, if there is one."""
    answer = attempt.stage == "answer-fate"
    if results.outcome(attempt, answer=answer) in SUCCESSES:
        return ""
    found = fate.nudges(fight, attempt, answer=answer)
    return found[0].name if found and found[0].outcome in SUCCESSES else ""
