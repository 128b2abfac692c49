"""Playing the story again from an amended step, in memory. Nothing is saved until the result is confirmed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.amending import answering, premises
from gm_companion.amending.dials import Dial, Dials, Settings
from gm_companion.amending.draft import Draft, FreshDice, left_of, merged
from gm_companion.amending.held_rolls import held_rolls_of
from gm_companion.amending.history import History
from gm_companion.amending.preparation import as_it_was_done
from gm_companion.amending.renumbering import added_by, paired, renumbered
from gm_companion.amending.step_rolls import StepRoll, TypedOver
from gm_companion.model.command import look
from gm_companion.model.log import Entry
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.state import Change, State
from gm_companion.storage import replay, story
from gm_companion.storage.faults import faults_after
from gm_companion.storage.replay import Given, Lived
from gm_companion.storage.rows import Step
from gm_companion.storage.story import Retold


class Rewrite(Struct, frozen=True):
    """What a step is to be instead. With no commands it is struck out."""

    commands: Sequence[Given] = ()
    typed: TypedOver = {}
    settings: Settings = {}  # for the choices that newly arise in it


Rewrites = Mapping[int, Rewrite]
"""By the steps' numbers."""


class Verdict(Struct, frozen=True, kw_only=True):
    """What becomes of one step."""

    step: Step
    now: Retold | None  # None if nothing is left of it
    impossible: str = ""  # why it can no longer happen
    notes: Sequence[str] = ()
    rolls: Sequence[StepRoll] = ()  # of a step that was rewritten
    dials: Sequence[Dial] = ()  # likewise, for the choices that newly arise in it
    lapsed: Sequence[int] = ()  # the places of its answers that are no longer called for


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


def _begin(history: History, rewrites: Rewrites, dice: FreshDice) -> tuple[list[Change], "_Teller", Iterator[Verdict]]:
    """What takes the campaign back to the first rewritten step. Each step is told when its verdict is asked for."""
    history.need_no_waiting_roll()
    back, past = history.since(min(rewrites))
    start = history.campaign.state.after(back)
    struck = {number for number, rewrite in rewrites.items() if not rewrite.commands}
    last = max((each.step.id for each in past if each.step.id not in struck), default=0)
    teller = _Teller(history, start, dice, last=last)
    lives = replay.relive(history.campaign.file, start, past)
    return back, teller, (teller.tell(lived, rewrites.get(lived.step.id)) for lived in lives)


def verdict_on(history: History, number: int, rewrite: Rewrite, dice: FreshDice) -> tuple[Verdict, Scene]:
    """What `retell` makes of that step, and the fight just after it. No later step is played."""
    _, teller, verdicts = _begin(history, {number: rewrite}, dice)
    verdict = next(verdict for verdict in verdicts if verdict.step.id == number)
    return verdict, look(teller.state, history.fight)


def retell(history: History, title: str, rewrites: Rewrites, dice: FreshDice) -> Retelling:
    """Refuses only if a rewritten step itself cannot happen."""
    campaign = history.campaign
    back, teller, told = _begin(history, rewrites, dice)
    verdicts = []
    for verdict in told:
        for roll in verdict.rolls:
            if roll.problem:
                raise Refusal(f"{roll.label(look(teller.state, history.fight))}: {roll.problem}")
        verdicts.append(verdict)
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

    def tell(self, lived: Lived, rewrite: Rewrite | None) -> Verdict:
        impossible = ""
        if rewrite is not None:
            draft = self._play(lived, rewrite.commands, rewrite)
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
        rolls = [roll for roll in draft.made if not roll.is_set_aside]  # no command came to the others
        return Verdict(
            step=lived.step,
            now=retold,
            impossible=impossible,
            notes=draft.notes,
            rolls=rolls,
            dials=draft.dials.shown if draft.dials else (),
            lapsed=draft.lapsed,
        )

    def _carry(self, lived: Lived, changes: list[Change]) -> Draft:
        draft = Draft(self.state, (), self._dice.for_step(lived.step.id))
        draft.apply(changes)
        draft.title, draft.commands, draft.entries = lived.step.title, lived.step.commands, self._entries(lived.step)
        return draft

    def _entries(self, step: Step) -> list[Entry]:
        with self._file.reading():
            return story.entries_of(self._file, step)

    def _play(self, lived: Lived, givens: Sequence[Given], rewrite: Rewrite | None = None) -> Draft:
        """With the ids that the step had or, if it now adds anything else, with new ones: see `renumbering.py`."""
        had = added_by(lived.changes, lived.after)
        old_first = min(had, default=0)
        draft = self._draft(lived, givens, rewrite, ids=self.ids, first_id=old_first)
        if draft.added.items() <= had.items():
            return draft
        # That draft has shown who takes whose place, and so whose dice each newcomer is to have in the next.
        next_id = self.state.campaign.next_id
        new_first = max(next_id, self._never_given)
        shift = new_first - max(next_id, old_first)
        expected = {old: new + shift for old, new in paired(had, draft.added).items()}
        draft = self._draft(lived, givens, rewrite, ids=self.ids | expected, first_id=new_first)
        self.ids |= paired(had, draft.added)
        return draft

    def _draft(
        self, lived: Lived, givens: Sequence[Given], rewrite: Rewrite | None, *, ids: Mapping[int, int], first_id: int
    ) -> Draft:
        own = (left_of(given.rolls, self._held.set_aside(given)) for given in givens)
        rolls = [[renumbered(rolled, ids) for rolled in each] for each in own]
        pool = tuple(chain.from_iterable(rolls))
        draft = Draft(self.state, pool, self._dice.for_step(lived.step.id), rewrite.typed if rewrite else None)
        draft.give_ids_from(first_id)
        draft.dials = Dials(rewrite.settings) if rewrite else None
        if rewrite and rewrite.typed:
            untyped = self._draft(lived, givens, replace(rewrite, typed={}), ids=ids, first_id=first_id)
            draft.calls_ahead = {roll.key: roll.call for roll in untyped.made}
        for at, (old, had) in enumerate(zip(givens, rolls, strict=True)):
            new = Given(renumbered(old.command, ids), pool, draft.state)
            if rewrite and at == 0:
                draft.run_changed(new.command, had)
            elif self._held.is_answer(old.command):
                is_given = answering.give_first(draft, givens[at:], ids, may_wait=lived.step.id >= self._last)
                if not is_given:
                    draft.lapsed.append(at)
                if self._held.cancels(old.command) and not (is_given or rewrite):
                    raise Refusal("The roll that was cancelled would no longer wait to be.")
            elif premises.answers_a_question(old.command):
                _answer_again(draft, old, new, ids, title=lived.step.title)
            else:
                premises.need_same_turn(old, new, ids)
                premises.need_same_cast(old, new, ids)
                with premises.naming_what_is_missing(old, new, ids):
                    draft.run_with_its_dice(premises.on_same_event(old, new), had)
        # A roll that was left waiting before too is answered by a later step.
        if lived.step.id < self._last and answering.waits(draft.state) and not answering.waits(lived.after):
            answering.settle_all(draft)
        return draft


def _answer_again(draft: Draft, old: Given, new: Given, ids: Mapping[int, int], *, title: str) -> None:
    if answer := premises.for_same_question(old, new, ids):
        premises.need_same_cast(old, new, ids)
        draft.run(answer)
    else:
        draft.notes.append(f"“{title}” answers a question that is no longer asked.")
