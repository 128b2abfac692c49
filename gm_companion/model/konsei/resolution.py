"""Carries an Attempt through roll, Fate, defence and the defender's Fate, stopping only at a choice that matters."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model import turns
from gm_companion.model.abilities import targets, triggers
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.command import Reply
from gm_companion.model.commands.awaited import THREAD
from gm_companion.model.konsei import calls, landing, maneuver_plans, results
from gm_companion.model.konsei.answers import (
    Defence,
    defence_roll,
    defences,
    each_defence,
    is_worth_asking,
    known_defences,
    objections_to_defence,
)
from gm_companion.model.konsei.costs import defence_cost
from gm_companion.model.konsei.fate import fate_helps, nudge
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Attempt, Playing, Roll, Waiting, participants
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy import steps

_MOST_SPARE = 4  # faces that a waiting roll keeps: two for a defence, and two for a d100

Hold = Literal["never", "choice", "always"]
"""When a roll stops and waits: never, where someone has a choice that matters, or in any case."""


class Throwing(Struct, frozen=True):
    """How a roll is made. Real faces, or a called total, come with the scene's dice."""

    fate: str = ""  # a nudge to make at once, such as "1+"
    hold: Hold = "never"


def perform(fight: Fight, attempts: Sequence[Attempt], how: Throwing) -> list[Reply]:
    """Throws every attempt's dice, and takes each as far as it can go."""
    thrown = [_begun(fight, attempt, how) for attempt in calls.thrown(fight, attempts)]
    return [_advance(fight, attempt, insist=how.hold == "always") for attempt in thrown]


def perform_one(fight: Fight, attempt: Attempt, how: Throwing) -> Reply:
    if calls.has_lone_total(fight) and attempt.playing and attempt.playing.left:
        raise Refusal(f"{attempt.what} takes several rolls, so it needs their faces and not one total.", field="total")
    if not attempt.is_rolled:
        calls.drop_lone_total(fight)
    (attempt,) = calls.thrown(fight, (attempt,))
    return _advance(fight, _begun(fight, attempt, how), insist=how.hold == "always")


def _begun(fight: Fight, attempt: Attempt, how: Throwing) -> Attempt:
    """For an attempt whose dice have just been thrown."""
    if how.fate and not attempt.is_rolled:
        raise Refusal("No roll is made here, so there is nothing for Fate to change.", field="fate")
    roll = nudge(fight, attempt.roll, how.fate) if how.fate else attempt.roll
    secret, blind = attempt.secret or fight.step.secret, attempt.blind or fight.step.blind
    attempt = replace(attempt, roll=roll, asks=how.hold != "never", secret=secret, blind=blind)
    return _with_faces_for_the_rest(fight, attempt) if attempt.playing and attempt.playing.left else attempt


def _with_faces_for_the_rest(fight: Fight, attempt: Attempt) -> Attempt:
    """The GM's faces for a maneuver's later rolls are set aside now, so that no defence or d100 takes them."""
    playing = attempt.playing
    assert playing
    if not fight.dice.real:
        return attempt
    each = maneuver_plans.faces_for_each(playing.play)
    if not attempt.is_rolled:
        return attempt
    rolled = [id for id in playing.left if attempt.kind != "attack" or fight.profile(fight.units[id]).rank != "mob"]
    left = playing.left
    if fight.step.asks_for_dice:  # the rolls for which no faces were typed are their owners'
        covered = len(fight.dice.spare) // each
        places = [place for place, id in enumerate(left) if id in rolled]
        left = left[: places[covered]] if covered < len(places) else left
        rolled = rolled[:covered]
    faces = iter(calls.typed_ahead(fight, attempt, rolled))
    # A Mob is hit without a roll. It keeps a place among the faces all the same.
    kept = tuple(next(faces) if id in rolled else 1 for id in left for _ in range(each))
    return replace(attempt, playing=replace(playing, faces=kept))


def _conclude(fight: Fight, attempt: Attempt) -> tuple[Reply, Attempt | None]:
    """Gives the roll its result. With the reply comes its maneuver's next roll, thrown, if there is one."""
    reply, playing = results.conclude(fight, attempt)
    if playing is None:
        triggers.run_pending(fight)
        return reply, None
    with steps.keeping(fight, secret=fight.step.secret or attempt.secret):
        following = maneuver_plans.next_attempt(fight, playing) if playing.left else None
        if following is None:
            playing = replace(playing, wounds=playing.wounds + landing.finish(fight, playing))
            triggers.run_pending(fight)
        else:
            following = _thrown_after(fight, following, attempt)
    return reply | {"wounds": playing.wounds}, following


def _thrown_after(fight: Fight, attempt: Attempt, last: Attempt) -> Attempt:
    return replace(_thrown_next(fight, attempt), asks=last.asks, secret=last.secret, blind=last.blind)


def _thrown_next(fight: Fight, attempt: Attempt) -> Attempt:
    playing = attempt.playing
    assert playing
    each = maneuver_plans.faces_for_each(playing.play)
    faces = playing.faces[:each]
    attempt = replace(attempt, playing=replace(playing, faces=playing.faces[each:]))
    if not attempt.is_rolled:
        return attempt
    if not faces:
        return calls.thrown(fight, (attempt,), main=False)[0]
    answer = calls.showing(attempt.answer, faces[2], faces[3], typed=True) if attempt.answer else None
    return replace(attempt, roll=calls.showing(attempt.roll, faces[0], faces[1], typed=True), answer=answer)


def _settle(fight: Fight, attempt: Attempt) -> Reply:
    """Concludes it, and goes on through its maneuver's other rolls until one has to wait."""
    if attempt.asks:
        fight.step.make_asking()
    if not attempt.depth:
        return _settle_all(fight, attempt)
    with fight.chain.link(attempt.depth):
        reply = _settle_all(fight, attempt)
    triggers.run_pending(fight)
    return reply


def _settle_all(fight: Fight, attempt: Attempt) -> Reply:
    reply, following = _conclude(fight, attempt)
    replies = [reply]
    while following:
        following, stage = _up_to_choice(fight, following)
        if stage:
            return _hold(fight, following, stage)
        reply, following = _conclude(fight, following)
        replies.append(reply)
    if len(replies) == 1 or not fight.log.kept:
        return reply
    rolls = [{key: value for key, value in each.items() if key not in ("held", "wounds")} for each in replies]
    return replies[0] | {"wounds": reply["wounds"], "rolls": rolls}


def _advance(fight: Fight, attempt: Attempt, *, insist: bool = False) -> Reply:
    """Goes on from the attempt's stage to the next choice, or to its result. With `insist` it waits in any case."""
    attempt, stage = _up_to_choice(fight, attempt)
    if stage is None and insist and attempt.is_rolled and not fight.dice.is_trial:
        stage = "fate"
    return _hold(fight, attempt, stage) if stage else _settle(fight, attempt)


def _up_to_choice(fight: Fight, attempt: Attempt) -> tuple[Attempt, Waiting | None]:
    """The attempt as far as it goes by itself, and the choice that it has come to, if any."""
    if not attempt.is_rolled:
        return attempt, None
    offers_fate = attempt.asks and not fight.dice.is_trial  # the rolls after it are made whatever is chosen
    if attempt.stage == "fate" and offers_fate and fate_helps(fight, attempt):
        return attempt, "fate"
    if attempt.stage != "answer-fate" and attempt.asks:
        for defence in each_defence(fight, attempt, usable_only=True):
            if is_worth_asking(fight, attempt, defence):
                return attempt, "defence"
    elif attempt.stage != "answer-fate":
        attempt = _with_reserved_defence(fight, attempt)
    if attempt.answer and offers_fate and fate_helps(fight, attempt, answer=True):
        return attempt, "answer-fate"
    return attempt, None


def _with_reserved_defence(fight: Fight, attempt: Attempt) -> Attempt:
    """It is paid for, so there is nothing to ask."""
    usable = defences(fight, attempt, usable_only=True)
    if not (usable and usable[0].reserved):
        return attempt
    fight.dice.real = False  # the GM's spare faces if there are any, and the app's if not
    attempt = replace(attempt, answer=usable[0].roll, defence=usable[0].known.name)
    return calls.answered(fight, attempt) if attempt.answer else attempt


def _hold(fight: Fight, attempt: Attempt, stage: Waiting) -> Reply:
    depth = attempt.depth or fight.chain.depth + (triggers.LINKS_OF_A_WAIT if fight.chain.depth else 0)
    attempt = replace(attempt, stage=stage, depth=depth, spare=fight.dice.spare[:_MOST_SPARE], ahead=())
    if fight.log.kept:
        attempt = replace(attempt, unseen=steps.unseen_among(fight, participants(attempt)))
    if fight.log.kept and not fight.step.continues:
        attempt = steps.left_waiting(fight, attempt)
    if fight.step.continues:  # it was the one that waited, so it goes back to the head of the queue
        fight.edit(fight.encounter, held=(attempt, *fight.encounter.held))
    else:
        fight.edit(fight.encounter, held=(*fight.encounter.held, attempt))
    fight.step.leave_open(THREAD)
    if not fight.log.kept:
        return {}
    return results.reply(fight, attempt) | {"held": True, "waiting_for": stage}


def waiting(fight: Fight) -> Attempt:
    if not fight.encounter.held:
        raise Refusal("No roll is waiting.")
    return fight.encounter.held[0]


def waiting_attack(fight: Fight) -> Attempt:
    attempt = waiting(fight)
    if attempt.kind != "attack":
        raise Refusal("The waiting roll is not an attack.")
    return attempt


def _resume(fight: Fight) -> Attempt:
    """Takes the waiting roll out of the queue, in the undo step that made it."""
    turns.need_no_awaited_dice(fight)
    attempt = waiting(fight)
    rest = fight.edit(fight.encounter, held=fight.encounter.held[1:]).held
    fight.step.continue_thread(THREAD, leave_open=bool(rest))
    if not fight.dice.real:
        fight.dice.spare = attempt.spare
    calls.take_up(fight, attempt)
    return _taken_up(fight, attempt)


def _taken_up(fight: Fight, attempt: Attempt) -> Attempt:
    """The rest of the attempt is secret if it was rolled in secret, or if a secret step has gone on with it."""
    steps.take_up(fight, attempt)
    fight.step.keep_unseen(attempt.unseen)
    if attempt.ends_in_secret:
        fight.step.make_secret(blind=attempt.blind)
    return replace(attempt, ends_in_secret=True, blind=fight.step.blind) if fight.step.secret else attempt


def use_fate(fight: Fight, name: str, *, answer: bool = False) -> Reply:
    """On whichever roll waits for it or, with `answer`, on the passive side's."""
    attempt = _resume(fight)
    if attempt.answer and (answer or attempt.stage == "answer-fate"):
        return _settle(fight, replace(attempt, answer=nudge(fight, attempt.answer, name)))
    return _advance(fight, replace(attempt, roll=nudge(fight, attempt.roll, name), stage="defence"))


def defend(fight: Fight, known: Known, how: Throwing, mod: int = 0) -> Reply:
    attempt = _resume(fight)
    if known not in known_defences(fight, attempt):
        raise Refusal(f"There is no hit here for {known.name} to answer.")
    target = fight.units[attempt.target]
    fight.refuse(*objections_to_defence(fight, attempt, known, defence_cost(fight, target, known)))
    return _defended(fight, attempt, known, defence_roll(fight, attempt, known, mod), how)


def defend_with(fight: Fight, defence: Defence, how: Throwing) -> Reply:
    """For one that `defences` has just found usable against the waiting hit."""
    return _defended(fight, _resume(fight), defence.known, defence.roll, how)


def _defended(fight: Fight, attempt: Attempt, known: Known, roll: Roll | None, how: Throwing) -> Reply:
    if roll is None:
        calls.drop_lone_total(fight)
        return _settle(fight, replace(attempt, defence=known.name))
    attempt = replace(attempt, answer=roll, defence=known.name, stage="answer-fate")
    attempt = calls.answered(fight, attempt)
    if how.fate:
        attempt = replace(attempt, answer=nudge(fight, attempt.roll_of(answer=True), how.fate))
    return _advance(fight, attempt)


def accept(fight: Fight) -> Reply:
    """Declines the choice that waits. Someone else's may follow."""
    attempt = _resume(fight)
    if attempt.stage == "fate":
        return _advance(fight, replace(attempt, stage="defence"))
    return _settle(fight, attempt)


def can_cancel(attempt: Attempt) -> bool:
    return attempt.kind != "survival"


def cancel(fight: Fight) -> None:
    if not can_cancel(_resume(fight)):
        raise Refusal("A life-or-death check cannot be withdrawn. Accept it, or undo the end of the fight.")
    fight.say("cancel")


def log_waiting(fight: Fight) -> None:
    """The first held roll that has no hidden unit in it, and those before it, which the players may not be shown."""
    for attempt in fight.encounter.held:
        fight.step.keep_unseen(attempt.unseen)
        with steps.keeping(fight, secret=attempt.secret, blind=attempt.blind):
            results.tell(fight, attempt)
        if not steps.unseen_among(fight, participants(attempt)):
            return


def _costs_energy(attempt: Attempt) -> bool:
    return attempt.playing is not None or attempt.kind == "move"


def _waits_on_a_player(fight: Fight, attempt: Attempt) -> bool:
    """Whether the choice that it has come to is for someone who rolls at the table."""
    chooser = fight.units.get(attempt.roll.unit if attempt.stage == "fate" else attempt.target)
    return chooser is not None and fight.characters[chooser.character].rolls_at_table


def leave(fight: Fight) -> None:
    """Held checks stand, and what would cost Energy is withdrawn, unless a player's answer is on its way."""
    held = fight.encounter.held
    if not held or fight.encounter.awaited:
        return
    if _costs_energy(held[0]) and _waits_on_a_player(fight, held[0]):
        what = "The move" if held[0].kind == "move" else held[0].what
        fight.say("left-waiting", what=what, detail=fight.encounter.name)
        return
    fight.edit(fight.encounter, held=())
    for attempt in held:
        unit = fight.units.get(attempt.roll.unit)
        fight.step.keep_unseen(attempt.unseen)
        if attempt.playing and attempt.playing.is_paid:
            fight.say("left-unfinished", fight.units.get(attempt.playing.play.user), what=attempt.what)
        elif _costs_energy(attempt):
            fight.say("left-withdrawn", unit, what=attempt.kind if attempt.kind in ("attack", "move") else attempt.what)
        else:
            fight.say("left-standing", unit, what=attempt.what or "check")
            fight.dice.spare = attempt.spare
            with steps.keeping(fight, secret=attempt.ends_in_secret, blind=attempt.blind):
                results.conclude(fight, attempt)


def drop_broken(fight: Fight) -> None:
    """A waiting roll is cancelled when a participant, or the zone that it is bound for, has gone."""
    broken = [attempt for attempt in fight.encounter.held if not _intact(fight, attempt)]
    if broken:
        fight.edit(fight.encounter, held=tuple(each for each in fight.encounter.held if each not in broken))
        fight.say("cancel")
    for attempt in broken:
        if attempt.playing and attempt.playing.is_paid:
            _go_on_without(fight, attempt, attempt.playing)


def _go_on_without(fight: Fight, lost: Attempt, playing: Playing) -> None:
    """A maneuver that has been paid for makes its other rolls, and has its last effects."""
    calls.take_up(fight, lost)
    fight.step.keep_unseen(lost.unseen)
    with steps.keeping(fight, secret=fight.step.secret or lost.secret or lost.ends_in_secret, blind=lost.blind):
        following = maneuver_plans.next_attempt(fight, playing)
        if following is None:
            landing.finish(fight, playing)
        else:
            _advance(fight, _thrown_after(fight, following, lost))


def _intact(fight: Fight, attempt: Attempt) -> bool:
    ids = participants(attempt)
    if any(id not in fight.units for id in ids) or (attempt.zone and attempt.zone not in fight.zones):
        return False
    standing = [fight.standing(fight.units[id]) for id in ids]
    if attempt.kind == "survival":
        return not any(standing)
    if attempt.playing:
        return all(targets.is_in_play(fight, attempt.playing.play, fight.units[id]) for id in ids)
    is_a_check = not attempt.payer  # which even the fallen may make
    return is_a_check or all(standing)
