"""A field for each roll of the step that is being changed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from gm_companion.amending.step_rolls import RollKey, StepRoll, grouped
from gm_companion.model.names import brief
from gm_companion.model.scene import Scene
from gm_companion.ui.dialogs.amend_grid import PairGrid, Section
from gm_companion.ui.widgets.controls import restyle, row
from gm_companion.ui.widgets.text import caption, label, tip
from gm_companion.ui.widgets.text_fields import Line

_MOST = 48  # a step with more rolls is changed by a typed line
_HOW = "Faces (4 5), or a total with its modifier (12, =12, or 14d for a double). Empty it to have the app roll again."


class _RollField(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.line = Line("Dice")
        self.line.typed_over = True
        self.line.setToolTip(tip(_HOW))
        self.caption = caption("", self.line)
        self.mark = label("new roll", "heading")
        row(self.line, self.mark, on=self, margin=0)

    def show_roll(self, roll: StepRoll, name: str, heading: str, typed: str | None) -> None:
        self.caption.setText(brief(name, 48))
        self.line.setAccessibleName(f"{name}. {heading}" if heading else name)
        self.line.setAccessibleDescription(self.mark.text() if roll.is_fresh else "")
        self.line.setPlaceholderText(roll.text)
        text = roll.text if typed is None else typed
        if text != self.line.text():
            self.line.setText(text)
        restyle(self.line, refused=bool(roll.problem))
        self.mark.setVisible(roll.is_fresh)


class DiceFields(PairGrid):
    """They follow the step as it is changed. What was typed for a roll is kept while that roll is not made."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.typed: dict[RollKey, str] = {}
        self.fields: dict[RollKey, _RollField] = {}
        self._headings: dict[str, QLabel] = {}
        self._changed = changed

    def show_rolls(self, rolls: Sequence[StepRoll], scene: Scene) -> None:
        """A field that stays is the same widget, since the GM may be typing in it."""
        old, self.fields = self.fields, {}
        groups = grouped(rolls[:_MOST], scene)
        self._headings = {
            text: self._headings.get(text) or label(brief(text, 80), "heading") for text, _ in groups if text
        }
        sections: list[Section] = []
        for heading, group in groups:
            for roll in group:
                field = self.fields[roll.key] = old.get(roll.key) or self._new_field(roll.key)
                field.show_roll(roll, roll.label(scene), heading, self.typed.get(roll.key))
            fields = [self.fields[roll.key] for roll in group]
            sections.append((self._headings.get(heading), [(field.caption, field) for field in fields]))
        self.arrange(sections)

    def _new_field(self, key: RollKey) -> _RollField:
        field = _RollField()
        field.line.textEdited.connect(partial(self._edited, key))
        return field

    def _edited(self, key: RollKey, text: str) -> None:
        self.typed[key] = text
        self._changed()
