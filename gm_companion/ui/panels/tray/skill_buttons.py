"""A button for each thing that a check can be made on, so that one press rolls it."""

from collections.abc import Hashable, Sequence
from functools import partial

from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.widgets.choices import ChoiceButtons, Look
from gm_companion.ui.widgets.controls import Picker


class SkillButtons(ChoiceButtons):
    """A press chooses it in the page's `picker`, and rolls with all else as the page stands."""

    def __init__(self, page: TrayPage, picker: Picker) -> None:
        super().__init__(3, one_line=True)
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

    def _roll(self, value: Hashable) -> None:
        self._picker.offer(self._picker.options, value)
        self._page.refresh()
        self._page.roll()
