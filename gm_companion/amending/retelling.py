"""Playing the story again from an amended step, in memory. Nothing is saved until the result is confirmed."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.amending import premises
from gm_companion.amending.draft import Draft, FreshDice, merged
from gm_companion.amending.held_rolls import held_rolls_of
from gm_companion.amending.history import History
from gm_companion.amending.preparation import as_it_was_done
from gm_companion.amending.renumbering import added_by, paired, renumbered
from gm_companion.model.command import look
from gm_companion.model.log import Entry
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import Change, State
from gm_companion.storage import replay, story
from gm_companion.storage.faults import faults_after
from gm_companion.storage.replay import Given, Lived
from gm_companion.storage.rows import Step
from gm_companion.storage.story import Retold

Rewrites = Mapping[int, Sequence[Given]]
"""The commands that these steps are to have instead, by number. None at all strikes a step out."""


class Verdict(Struct, frozen=True, kw_only=True):
    """What becomes of one step."""

    step: Step
    now: Retold | None  # None if nothing is left of it
    impossible: str = ""  # why it can no longer happen
    notes: Sequence[str] = ()


class Retelling(Struct, frozen=True, kw_only=True):
    """The corrected story, with every die that it needs already rolled."""

    title: str
    revision: int  # of the campaign that it was worked out for
    verdicts: Sequence[Verdict]
    state: State  # where it ends
    changes: list[Change]  # from the campaign as it stands
    ids: Mapping[int, int]  # of the records that it adds under new ones

    @property
    def dropped(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.impossible]


def retell(history: History, title: str, rewrites: Rewrites, dice: FreshDice) -> Retelling:
    """Refuses only if a rewritten step itself cannot happen."""
    campaign = history.campaign
    history.need_no_waiting_roll()
    back, past = history.since(min(rewrites))
    start = campaign.state.after(back)
    told = [each.step.id for each in past if rewrites.get(each.step.id, True)]
    teller = _Teller(history, start, dice, last=max(told, default=0))
    verdicts = [teller.tell(lived, rewrites.get(lived.step.id)) for lived in replay.relive(campaign.file, start, past)]
    end = Draft(teller.state, (), campaign.chance)
    end.give_ids_from(campaign.state.campaign.next_id)  # an id in the history is never given out again
    retold = (change for verdict in verdicts if verdict.now for change in verdict.now.changes)
    changes = merged([*back, *retold, *end.changes])
    for fault in faults_after(campaign.state, changes):
        raise Refusal(f"The campaign would not hang together after that: {fault}.")
    return Retelling(
        title=title, revision=history.revision, verdicts=verdicts, state=end.state, changes=changes, ids=teller.ids
    )


def _was_taken_back(entries: Sequence[Entry]) -> bool:
    """All of it. Of a group's rolls, one may be cancelled while the others stand."""
    return any(entry.event == "cancel" for entry in entries) and not any(entry.throws for entry in entries)


class _Teller:
    def __init__(self, history: History, start: State, dice: FreshDice, *, last: int) -> None:
        self.state = start
        self.ids: dict[int, int] = {}
        self._file = history.campaign.file
        self._fight = history.fight
        self._never_given = history.campaign.state.campaign.next_id
        self._held = held_rolls_of(start.game.id)
        self._dice = dice
        self._last = last  # a choice that arises in this step blocks no other, so it waits for the GM

    def tell(self, lived: Lived, rewritten: Sequence[Given] | None) -> Verdict:
        impossible = ""
        if rewritten is not None:
            draft = self._play(lived, rewritten, is_rewritten=True)
        elif (changes := as_it_was_done(lived, self.state, self._fight)) is not None:
            draft = self._carry(lived, changes)
        elif not lived.changes and _was_taken_back(self._entries(lived.step)):
            draft = self._carry(lived, [])  # a roll that was taken back stays so, even if it would no longer wait
        else:
            try:
                draft = self._play(lived, replay.commands_of(self._file, lived))
            except Refusal as refusal:
                impossible = str(refusal)
                draft = self._play(lived, ())
        retold = None
        if draft.commands != "[]":
            retold = Retold(
                number=lived.step.id,
                title=draft.title,
                commands=draft.commands,
                changes=merged(draft.changes),
                entries=draft.entries,
                night=self.state.campaign.night,
            )
            self.state = draft.state
        return Verdict(step=lived.step, now=retold, impossible=impossible, notes=draft.notes)

    def _carry(self, lived: Lived, changes: list[Change]) -> Draft:
        draft = Draft(self.state, (), self._dice.for_step(lived.step.id))
        draft.apply(changes)
        draft.title, draft.commands, draft.entries = lived.step.title, lived.step.commands, self._entries(lived.step)
        return draft

    def _entries(self, step: Step) -> list[Entry]:
        with self._file.reading():
            return story.entries_of(self._file, step)

    def _play(self, lived: Lived, givens: Sequence[Given], *, is_rewritten: bool = False) -> Draft:
        """With the ids that the step had or, if it now adds anything else, with new ones: see `renumbering.py`."""
        had = added_by(lived.changes, lived.after)
        draft = self._try(lived, givens, self.ids, min(had, default=0), is_rewritten=is_rewritten)
        added = added_by(merged(draft.changes), draft.state)
        if added.items() <= had.items():
            return draft
        first = max(self.state.campaign.next_id, self._never_given)
        shift = first - max(self.state.campaign.next_id, min(had, default=0))
        # The first try has shown who takes whose place, and so whose dice each newcomer is to have.
        expected = {old: new + shift for old, new in paired(had, added).items()}
        draft = self._try(lived, givens, self.ids | expected, first, is_rewritten=is_rewritten)
        self.ids |= paired(had, added_by(merged(draft.changes), draft.state))
        return draft

    def _try(
        self, lived: Lived, givens: Sequence[Given], ids: Mapping[int, int], first_id: int, *, is_rewritten: bool
    ) -> Draft:
        rolls = [renumbered(rolled, ids) for given in givens for rolled in given.rolls]
        draft = Draft(self.state, rolls, self._dice.for_step(lived.step.id))
        draft.give_ids_from(first_id)
        for at, old in enumerate(givens):
            new = Given(renumbered(old.command, ids), rolls=tuple(rolls), state=draft.state)
            if is_rewritten and at == 0:
                draft.hand_over_dice(new.command, [renumbered(rolled, ids) for rolled in old.rolls])
                draft.run(new.command)
            elif self._held.is_answer(old.command):
                is_given = self._answer(draft, givens[at:], ids)
                if self._held.cancels(old.command) and not (is_given or is_rewritten):
                    raise Refusal("The roll that was cancelled would no longer wait to be.")
            elif not premises.answers_a_question(old.command):
                premises.need_same_turn(old, new, ids)
                premises.need_same_cast(old, new, ids)
                had = () if is_rewritten else [renumbered(rolled, ids) for rolled in old.rolls]
                draft.run_with_its_dice(new.command, had)
            elif answer := premises.for_same_question(old, new, ids):
                premises.need_same_cast(old, new, ids)
                draft.run(answer)
            else:
                draft.notes.append(f"“{lived.step.title}” answers a question that is no longer asked.")
        # A roll that was left waiting before too is answered by a later step.
        if lived.step.id < self._last and self._waits(draft.state) and not self._waits(lived.after):
            while self._waits(draft.state):
                self._settle_unasked(draft)
        return draft

    def _waits(self, state: State, at: int = 0) -> bool:
        return state.game.waiting(look(state, at))

    def _settle_unasked(self, draft: Draft, at: int = 0) -> None:
        command, note = self._held.unasked(look(draft.state, at))
        draft.run(replace(command, at=at))
        draft.notes.append(note)

    def _answer(self, draft: Draft, answers: Sequence[Given], ids: Mapping[int, int]) -> bool:
        """Gives the first of these, and says whether it could. A choice that none of them makes is settled first."""
        answer = answers[0]
        command = renumbered(answer.command, ids)
        why = "is no longer called for."
        while self._waits(draft.state, command.at):
            now = look(draft.state, command.at)
            if self._held.is_called_for(answer, now, ids):
                try:
                    draft.run(command)
                except Refusal as refusal:
                    why = f"falls away. {refusal}"
                    break
                return True
            if any(self._held.is_answer(each.command) and self._held.is_called_for(each, now, ids) for each in answers):
                break
            self._settle_unasked(draft, command.at)
        if what := self._held.in_words(answer):
            draft.notes.append(f"{what} {why}")
        return False
