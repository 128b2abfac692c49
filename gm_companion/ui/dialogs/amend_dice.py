"""A field for each roll of the step that is being changed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from gm_companion.amending.step_rolls import RollKey, StepRoll
from gm_companion.model.names import brief
from gm_companion.model.scene import Scene
from gm_companion.ui.widgets.controls import row
from gm_companion.ui.widgets.text import caption, label, tip
from gm_companion.ui.widgets.text_fields import Line

_MOST = 24  # a step with more rolls is changed by a typed line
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

    def show_roll(self, roll: StepRoll, name: str, typed: str | None) -> None:
        self.caption.setText(brief(name, 48))
        self.line.setAccessibleName(name)
        self.line.setAccessibleDescription(self.mark.text() if roll.is_fresh else "")
        self.line.setPlaceholderText(roll.text)
        text = roll.text if typed is None else typed
        if text != self.line.text():
            self.line.setText(text)
        self.mark.setVisible(roll.is_fresh)


class DiceFields(QWidget):
    """They follow the step as it is changed. What was typed for a roll is kept while that roll is not made."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.typed: dict[RollKey, str] = {}
        self.fields: dict[RollKey, _RollField] = {}
        self._changed = changed
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(1, 1)
        self._grid.setColumnStretch(3, 1)

    def show_rolls(self, rolls: Sequence[StepRoll], scene: Scene) -> None:
        rolls = rolls[:_MOST]
        self._lay_out([roll.key for roll in rolls])
        for roll in rolls:
            self.fields[roll.key].show_roll(roll, roll.label(scene), self.typed.get(roll.key))

    def clear(self) -> None:
        self._lay_out([])

    def _lay_out(self, keys: list[RollKey]) -> None:
        """A field that stays is the same widget, since the GM may be typing in it."""
        if keys == list(self.fields):
            return
        old, self.fields = self.fields, {}
        for place, key in enumerate(keys):
            field = self.fields[key] = old.pop(key) if key in old else self._new_field(key)
            line, side = divmod(place, 2)
            for column, widget in enumerate((field.caption, field), 2 * side):
                self._grid.removeWidget(widget)
                self._grid.addWidget(widget, line, column)
                widget.show()
        for field in old.values():
            for widget in (field.caption, field):
                widget.hide()
                widget.deleteLater()

    def _new_field(self, key: RollKey) -> _RollField:
        field = _RollField()
        field.line.textEdited.connect(partial(self._edited, key))
        return field

    def _edited(self, key: RollKey, text: str) -> None:
        self.typed[key] = text
        self._changed()
