"""What is owed, with a button for each way to settle it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QPushButton

from gm_companion.model.aftermath.rules import Debt
from gm_companion.model.names import brief
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.aftermath.rows import Row
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import play_button, restyle, row
from gm_companion.ui.widgets.flow import Flow
from gm_companion.ui.widgets.text import label, literal

_LONGEST_TEXT = 300
_LONGEST_BUTTON = 24
_MOST_BESIDE = 3  # more buttons than this go under their question


class DebtRow(Row[Debt]):
    """For a debt with one remedy."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.text = label(wrap=True)
        self.settle = play_button("", self._settle)
        row(self.text, self.settle, on=self).setStretch(0, 1)

    def show_value(self, value: Debt) -> None:
        (self._remedy,) = value.remedies
        self.text.setText(f"{brief(value.who)} · {brief(value.text, _LONGEST_TEXT)}")
        self.settle.setText(literal(self._remedy.label))
        self.settle.setAccessibleName(f"{self._remedy.label}: {self.text.text()}")

    def _settle(self) -> None:
        self.session.run(self._remedy.command)


class QuestionCard(Row[Debt]):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setObjectName("prompt")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.text = label(wrap=True)
        self._flow = Flow()
        self._buttons: list[QPushButton] = []
        self._box = row(self.text, self._flow, on=self, margin=5)
        self._box.setStretch(0, 1)

    def show_value(self, value: Debt) -> None:
        self._remedies = value.remedies
        self.text.setMinimumWidth(theme.now.px(130))
        self.text.setText(f"{brief(value.who)}: {brief(value.text, _LONGEST_TEXT)}")
        for place in range(len(self._buttons), len(value.remedies)):
            self._buttons.append(play_button("", partial(self._answer, place)))
            self._flow.add(self._buttons[-1], place)
        has_one_choice = len(value.remedies) == 2  # and Dismiss
        for place, made in enumerate(self._buttons):
            made.setVisible(place < len(value.remedies))
            if place < len(value.remedies):
                made.setText(literal(brief(value.remedies[place].label, _LONGEST_BUTTON)))
                restyle(made, primary=has_one_choice and place == 0)
        direction = QBoxLayout.Direction
        self._box.setDirection(direction.TopToBottom if len(value.remedies) > _MOST_BESIDE else direction.LeftToRight)
        self._flow.rearrange()

    def _answer(self, place: int) -> None:
        self.session.run(self.session.as_secret_as_set(self._remedies[place].command))
