"""The end of a fight on one page. Before that, the page has only the rewards, to be prepared."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from gm_companion.campaign import Update
from gm_companion.model.aftermath.records import Fighter
from gm_companion.model.aftermath.rules import Debt
from gm_companion.model.aftermath.summary import Summary, rounds_in_words, summary_of
from gm_companion.model.commands.party import Rest
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY, Character
from gm_companion.model.saved import Side
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.aftermath.figures import PartyFigures, RoundPips
from gm_companion.ui.panels.aftermath.owed import DebtRow, QuestionCard
from gm_companion.ui.panels.aftermath.promotions import Promotions
from gm_companion.ui.panels.aftermath.rewards import reward_list
from gm_companion.ui.panels.aftermath.rows import Rows
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import button, column, restyle, row
from gm_companion.ui.widgets.text import label, tip

_TWO_COLUMNS = 660  # the width that they need, at the usual text size
_NARROWEST = 270
_MOST_NAMES = 12  # of those who came to the same end
_SIDES: dict[Side, str] = {"ally": "Allies", "enemy": "Enemies"}
_BEFORE = (
    "When the fight is finished, this shows how it went and what is owed. The players see no reward until it is given."
)
_NONE_OPEN = "Open an encounter to prepare its rewards, or to see how its fight went."


def _ends_of(fallen: Sequence[Fighter], side: Side) -> str:
    """Such as `Dead: Gaki, Gaki 2. Fled: Oni.`"""
    by_state: dict[str, list[str]] = {}
    for fighter in fallen:
        if fighter.deeds.side == side:
            by_state.setdefault(fighter.state, []).append(brief(fighter.deeds.name))
    sentences = []
    for state, names in by_state.items():
        more = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
        sentences.append(f"{state}: {', '.join(names[:_MOST_NAMES])}{more}.")
    return " ".join(sentences) or "Nobody fell."


class AftermathPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.headline = label(role="heading")
        self.rounds = label()
        self.pips = RoundPips()
        self.caption = label(role="dim", wrap=True)
        self.done = button("Done", self._dismiss)
        self.done.setToolTip(tip("Back to the map  Esc"))
        self.questions: Rows[Debt] = Rows("", partial(QuestionCard, session))
        self.figures = PartyFigures(session)
        self.fallen = {side: label(wrap=True) for side in _SIDES}
        self.rest = button("Rest", partial(session.run, Rest()))
        self.rest.setToolTip(tip("Rest the party"))
        self.owed: Rows[Debt] = Rows("Owed", partial(DebtRow, session), "Nothing. The party is fit to go on.")
        self.rewards = reward_list(self, session)
        self.promotions = Promotions(session)
        self.story = QWidget()
        fallen = column(*self.fallen.values(), spacing=2)
        # What must be dealt with comes before what is only to be read.
        column(self.questions, self.owed, self.figures, fallen, None, on=self.story, spacing=10)
        self._columns = row(self.story, column(self.rewards, self.promotions, None, spacing=12), spacing=18)
        title = row(self.headline, self.rounds, self.pips, None, spacing=10)
        # Above the lists, whose length would take these out of sight.
        self._banner = row(column(title, self.caption, spacing=0), row(self.rest, self.promotions.go, self.done))
        self._banner.setStretch(0, 1)
        column(self._banner, self._columns, None, on=self, margin=10, spacing=8)
        self.setFocusProxy(self.done)

    def refresh(self, update: Update | None) -> None:
        if not touches(update, "unit", "character", "encounter", "campaign"):
            return
        scene = self.session.scene
        result = scene.encounter.result
        self.setMinimumWidth(theme.now.px(_NARROWEST))
        self.headline.setFont(theme.now.font(22, "serif").font)
        self.rewards.show_values(scene.encounter.rewards)
        self.rewards.setVisible(scene.encounter.id != PARTY)
        self.story.setVisible(result is not None)
        self.rounds.setVisible(result is not None)
        if result:
            self._show_summary(summary_of(scene, result), result.raised)
        else:
            self._show_what_comes()
        self._arrange()

    def _show_what_comes(self) -> None:
        self.headline.setText("Aftermath")
        restyle(self.headline, role="heading")
        self.caption.setText(_NONE_OPEN if self.session.scene.encounter.id == PARTY else _BEFORE)
        for part in (self.pips, self.questions, self.rest, self.promotions, self.promotions.go):
            part.hide()
        self.caption.show()

    def _show_summary(self, summary: Summary, raised: Sequence[int]) -> None:
        self.headline.setText(summary.headline)
        restyle(self.headline, role="error" if summary.winner == "enemy" else "heading")
        self.rounds.setText(rounds_in_words(summary.rounds))
        longest = max((each.most for each in self.session.game.aftermath.yardsticks), default=0)
        self.pips.show_rounds(summary.rounds, longest)
        self.caption.setText(f"{summary.objective} {summary.pace}".strip())
        self.caption.setVisible(bool(self.caption.text()))
        questions = [debt for debt in summary.owed if debt.kind == "question"]
        self.questions.show_values(questions)
        self.questions.setVisible(bool(questions))
        self.figures.show_party(summary.party)
        for side, line in self.fallen.items():
            line.setText(f"{_SIDES[side]} · {_ends_of(summary.fallen, side)}")
        self.owed.show_values([debt for debt in summary.owed if debt.kind != "question"])
        if questions and len(questions) == len(summary.owed):
            self.owed.note.setText("Only what is asked above.")
        for part in (self.owed, self.rest):
            part.setVisible(bool(self.session.campaign.state.of(Character, PARTY)))
        self.promotions.show_promotions(summary.promotions, raised)

    def _arrange(self) -> None:
        is_wide = self.width() >= theme.now.px(_TWO_COLUMNS)
        direction = QBoxLayout.Direction
        for box in (self._banner, self._columns):
            box.setDirection(direction.LeftToRight if is_wide else direction.TopToBottom)
        self._columns.setStretch(0, 6 if is_wide else 0)
        self._columns.setStretch(1, 5 if is_wide else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _dismiss(self) -> None:
        self.session.host.focus_panel("board")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._dismiss()
        else:
            super().keyPressEvent(event)
