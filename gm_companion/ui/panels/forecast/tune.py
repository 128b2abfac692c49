"""Tune: the GM says how often the party should win, and is offered edits that get there."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent

from gm_companion.forecast import Setup, set_up
from gm_companion.forecast.tuning.search import WANTED
from gm_companion.forecast.tuning.tuner import Proposal, Tuner, Tuning
from gm_companion.model import limits
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.forecast.proposal_card import ProposalCard
from gm_companion.ui.panels.forecast.run import POLL, Job, Progress, with_own_workers
from gm_companion.ui.widgets.controls import Stepper, button, column, is_enter, row
from gm_companion.ui.widgets.elided import Elided
from gm_companion.ui.widgets.text import caption, label
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping

_USUAL_TARGET = 75
_INVITATION = (
    "It tries small edits to the enemy side, and offers up to three sets. Nothing changes until you apply one."
)


class TunePage(Reflowing):
    began = Signal()
    ended = Signal()

    def __init__(self, session: Session, *, is_afresh: Callable[[], bool], seed: Callable[[], int]) -> None:
        super().__init__()
        self.session = session
        self.job: Job[Tuning] | None = None
        self.tuning: Tuning | None = None
        self._is_afresh = is_afresh
        self._seed = seed
        self._tuned: Setup | None = None  # the encounter that the proposals are for
        self._present: Setup | None = None
        self._stood: Setup | None = None  # as the fight stood then, which from set-up is not what is measured
        self._polling = QTimer(self, interval=POLL)
        self._polling.timeout.connect(self._poll)

        self.target = Stepper("Party should win", *limits.TUNING_TARGETS, _USUAL_TARGET)
        self.target.setSuffix("%")
        self.target.setSingleStep(5)
        self.go = button("Find edits", self.begin)
        self.stop = button("Cancel", self.cancel)  # apart from `go`, so that a late click begins nothing
        self.stop.setAccessibleName("Cancel tuning")
        self.stop.hide()
        self.status = Elided("dim")
        self.progress = Progress("Tuning's progress")
        self.verdict = label(_INVITATION, "dim", wrap=True)
        self.cards = [ProposalCard(self._apply) for _ in range(WANTED)]
        for card in self.cards:
            card.left.connect(self._show)
        top = row(caption("Party should win", self.target), self.target, self.go, self.stop, self.status)
        top.setStretchFactor(self.status, 1)
        column(top, self.progress, self.verdict, Wrapping(*self.cards), None, on=self, spacing=2)

    @property
    def is_busy(self) -> bool:
        return self._polling.isActive()

    def restyle(self) -> None:
        for card in self.cards:
            card.restyle()
        self.reflow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self.target.hasFocus():
            self.begin()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:  # noqa: FBT001
        """Tab can leave a card, as the pointer does."""
        has_moved = super().focusNextPrevChild(next)
        if self.tuning:
            self._show()
        return has_moved

    def begin(self, target: float | None = None) -> None:
        """With no `target`, it takes the one that is set."""
        self.cancel()
        if target is None:
            target = self.target.value() / 100
        self.target.setValue(round(target * 100))
        self.tuning = self._tuned = None
        try:
            tuner = Tuner(self.session.campaign.state, target, self._seed(), afresh=self._is_afresh())
        except Refusal as refusal:
            self._show()
            self.verdict.setText(str(refusal))
            return
        self._tuned = self._present = tuner.setup
        self._stood = set_up(self.session.campaign.state)
        self.began.emit()
        self.job = job = with_own_workers(tuner.run)
        self.destroyed.connect(job.stop.set)
        self._polling.start()
        self.progress.show_share(0)
        self.progress.show()
        self.stop.show()
        self._show()

    def cancel(self) -> None:
        """The proposals so far are kept."""
        if self.job and self.is_busy:
            self.job.stop.set()
            self._polling.stop()
            self.progress.hide()
            if self.stop.hasFocus():
                self.target.setFocus()
            self.stop.hide()
            self._show()
            self.ended.emit()

    def follow(self) -> None:
        """Proposals hold only for the encounter that they were measured on, to which Undo may lead back."""
        if self._tuned is None:
            return
        state = self.session.campaign.state
        try:
            self._present = set_up(state, afresh=self._is_afresh())
            if self._is_afresh() and self._present == self._tuned and set_up(state) != self._stood:
                self._present = None  # the edits are made to the fight as it stands, where someone may be hurt now
        except Refusal:
            self._present = None
        if self._present != self._tuned:
            self.cancel()
        self._show()

    def _apply(self, proposal: Proposal) -> None:
        self.follow()  # the panel hears of an edit only after a pause
        if self._present == self._tuned and self.session.run(proposal.command):
            self.session.say(f"Tuned. {'; '.join(proposal.edits)}.")
            self.target.setFocus()  # the button is about to be disabled
            self.follow()

    def _poll(self) -> None:
        job = self.job
        assert job
        is_over = not job.is_alive()  # asked first, so that the last answer of a job that ends meanwhile is not missed
        if job.latest and job.latest is not self.tuning:
            self.tuning = job.latest
            self.progress.show_share(job.latest.progress)
            self._show()
        if is_over:
            self.cancel()
        if isinstance(job.error, Refusal):
            self.verdict.setText(str(job.error))
            self.verdict.show()
        elif job.error:
            raise job.error

    def _verdict(self) -> str:
        tuning = self.tuning
        if self._tuned is not None and self._present != self._tuned:
            if tuning and any(each.forecast.setup == self._present for each in tuning.proposals):
                return "Applied. Undo takes it back, and you can then try another."
            return "The encounter has changed since these were measured. Find edits again."
        if tuning and tuning.verdict:
            return tuning.verdict
        return "Trying edits…" if self.is_busy else _INVITATION

    def _status(self) -> str:
        if self.tuning is None:
            return ""
        fights = f"{self.tuning.fights:,} fights"
        if self._is_afresh():
            fights += " from set-up"
        return fights if self.is_busy or self.tuning.progress == 1 else f"Stopped at {fights}"

    def _places(self, proposals: list[Proposal]) -> list[Proposal | None]:
        """Each keeps its card. While one is about to be pressed, no card's proposal is taken away or swapped."""
        latest = {each.edits: each for each in proposals}
        is_held = self.tuning is not None and any(card.is_about_to_be_pressed for card in self.cards)
        places = [
            card.proposal and latest.pop(card.proposal.edits, card.proposal if is_held else None) for card in self.cards
        ]
        newcomers = iter(latest.values())
        return [each or next(newcomers, None) for each in places]

    def _show(self) -> None:
        proposals = self.tuning.proposals if self.tuning else []
        places = self._places(proposals)
        is_behind = any(each and each not in proposals for each in places)
        is_current = self._present == self._tuned
        self.status.setText("Move off the cards for newer ones" if is_behind else self._status())
        self.verdict.setText(self._verdict())
        # Proposals speak for themselves, and need the room.
        self.verdict.setVisible(not (self.tuning and self.tuning.is_reached and proposals[0].edits and is_current))
        for card, proposal in zip(self.cards, places, strict=True):
            is_best = not self.is_busy and len(proposals) > 1 and proposal is proposals[0]
            card.show_proposal(proposal, can_apply=is_current, is_best=is_best)
            card.setVisible(any(places))  # an empty one keeps its room, so that no other moves
        self.reflow()
