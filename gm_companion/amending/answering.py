"""Giving a step's held rolls their answers again, where the choices that wait may now be others."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gm_companion.amending.draft import Draft
from gm_companion.amending.held_rolls import held_rolls_of
from gm_companion.amending.renumbering import renumbered
from gm_companion.model.command import look
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import State
from gm_companion.storage.replay import Given


def waits(state: State, at: int = 0) -> bool:
    return state.game.waiting(look(state, at))


def _settle_unasked(draft: Draft, at: int) -> None:
    """In the step that is being changed, the GM has a dial for it."""
    held, now = held_rolls_of(draft.state.game.id), look(draft.state, at)
    command, note = held.unasked(now)
    chosen = command
    if draft.dials:
        chosen = draft.dials.pick(f"New: {held.choice_in_words(now)}", held.ways(now, command), command)
    draft.run(replace(chosen, at=at))
    if chosen == command:
        draft.notes.append(note)


def settle_all(draft: Draft) -> None:
    while waits(draft.state):
        _settle_unasked(draft, 0)


def _calls_for_any(state: State, answers: Sequence[Given], ids: Mapping[int, int], at: int) -> bool:
    held, now = held_rolls_of(state.game.id), look(state, at)
    return any(held.is_answer(each.command) and held.is_called_for(each, now, ids) for each in answers)


def _leads_to_any(draft: Draft, answers: Sequence[Given], ids: Mapping[int, int], at: int) -> bool:
    trial = draft.to_try_on()
    while waits(trial.state, at):
        if _calls_for_any(trial.state, answers, ids, at):
            return True
        _settle_unasked(trial, at)
    return False


def give_first(draft: Draft, answers: Sequence[Given], ids: Mapping[int, int], *, may_wait: bool) -> bool:
    """Gives the first of these, and says whether it could. A choice that none of them makes is settled first.

    Where the roll `may_wait`, such a choice is left to the GM, unless one of the answers lies beyond it.
    """
    held = held_rolls_of(draft.state.game.id)
    answer = answers[0]
    command = renumbered(answer.command, ids)
    why = "is no longer called for."
    while waits(draft.state, command.at):
        now = look(draft.state, command.at)
        if held.is_called_for(answer, now, ids):
            try:
                draft.run(command)
            except Refusal as refusal:
                why = f"falls away. {refusal}"
                break
            return True
        if _calls_for_any(draft.state, answers, ids, command.at):
            break
        if may_wait and not _leads_to_any(draft, answers, ids, command.at):
            break
        _settle_unasked(draft, command.at)
    if what := held.in_words(answer):
        draft.notes.append(f"{what} {why}")
    return False
