"""A check in the fewest inputs: the number to reach and any real dice are typed, and one press rolls it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.widgets.choices import ChoiceButtons, Look
from gm_companion.ui.widgets.controls import Picker, Stepper
from gm_companion.ui.widgets.text import tip

V = TypeVar("V")
_MOST_OWN = 12  # so many are in sight on a small screen


def own_and_others(
    skills: Sequence[tuple[str, V]], holders: Callable[[V], int]
) -> tuple[list[tuple[str, V]], list[tuple[str, V]]]:
    """Those that the rollers have, the most widely held first, and then the rest."""
    held = sorted((each for each in skills if holders(each[1])), key=lambda each: -holders(each[1]))
    return held[:_MOST_OWN], held[_MOST_OWN:] + [each for each in skills if each not in held]


class NumberToReach(Stepper):
    """A space goes on to the real dice, so that `13 9 4` is the number and then the faces."""

    def __init__(self, page: TrayPage, name: str, most: int, *, value: int, prefix: str) -> None:
        super().__init__(name, 0, most, value, prefix=prefix)
        self._entry = page.tray.entry
        self.setToolTip(tip(name, "After a space, type any real dice for the check."))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._entry.take_focus()
        else:
            super().keyPressEvent(event)


class SkillButtons(ChoiceButtons):
    """A press chooses it in the page's `picker`, and rolls with all else as the page stands."""

    def __init__(self, page: TrayPage, picker: Picker, across: int = 3) -> None:
        super().__init__(across, one_line=True)
        self._page = page
        self._picker = picker

    def show_skills(self, skills: Sequence[tuple[str, Hashable]]) -> None:
        """Each is its words, and its value in the picker."""
        self.offer(
            [
                (Look(id=value, title=words, tip="Rolls it at once"), partial(self._roll, value))
                for words, value in skills
            ]
        )
        self.setVisible(bool(skills))

    def _roll(self, value: Hashable) -> None:
        self._picker.offer(self._picker.options, value)
        self._page.refresh()
        self._page.roll()
