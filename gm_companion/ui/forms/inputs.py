"""An input for each form that a field can have: a line, a text, a tick box or a choice."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
)

from gm_companion.model.fields import Choice, Field, Flag, Label, Several, Whole
from gm_companion.model.names import read_number
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.forms.input import Input
from gm_companion.ui.forms.several_input import SeveralInput
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Picker
from gm_companion.ui.widgets.text_fields import Line, TextArea

_ARROW_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


class LineInput(Input):
    """In a number, the up and down keys step it."""

    def __init__(self, field: Field) -> None:
        is_override = isinstance(field.form, Whole) and field.form.optional
        self.line = Line(field.label, "auto" if is_override else "")
        super().__init__(field, self.line)
        self.line.editingFinished.connect(self.finish)
        if isinstance(field.form, Whole):
            self.line.setMinimumWidth(theme.now.px(44))
            self.line.installEventFilter(self)
            self.line.typed_over = True

    def text(self) -> str:
        return self.line.text()

    def _display(self, text: str, scene: Scene) -> None:
        if text != self.line.text() or self.line.isUndoAvailable() or self.line.isRedoAvailable():
            self.line.setText(text)

    def _show_as_saved(self) -> None:
        self.line.setText(self.shown)  # which also leaves Undo to the campaign

    def finish(self) -> None:
        self.line.typed()
        super().finish()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        step = _ARROW_STEPS.get(Qt.Key(event.key()))
        if step is None:
            return False
        self._step_by(step)
        return True

    def _step_by(self, step: int) -> None:
        try:
            number = read_number(self.text() or self.line.placeholderText(), self.field.name) + step
        except Refusal:
            return
        self.line.setText(str(number).replace("-", "−"))  # a true minus, since a hyphen may mean a change
        self.finish()


class TextInput(Input):
    def __init__(self, field: Field) -> None:
        self.area = TextArea(field.label)
        super().__init__(field, self.area)
        self.area.setMinimumHeight(theme.now.px(50))
        self.area.installEventFilter(self)
        self._given = ""
        self._as_held = ""  # what Qt made of the given text

    def text(self) -> str:
        """Until it is edited, exactly what it was given, although Qt holds some line breaks as others."""
        held = self.area.text()
        return self._given if held == self._as_held else held

    def _display(self, text: str, scene: Scene) -> None:
        if text != self.text():
            self.area.setPlainText(text)
        self._given = text
        self._as_held = self.area.text()

    def show_value(self, text: str, scene: Scene, *, afresh: bool = False) -> None:
        super().show_value(text, scene, afresh=afresh)
        if afresh:  # or Undo would bring back what was typed for someone else
            self.area.document().clearUndoRedoStacks()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.finish()
        return False


class FlagInput(Input):
    def __init__(self, field: Field) -> None:
        self.box = QCheckBox()
        super().__init__(field, self.box)
        self.box.clicked.connect(self.finish)

    def text(self) -> str:
        return "yes" if self.box.isChecked() else "no"

    def _display(self, text: str, scene: Scene) -> None:
        self.box.setChecked(text == "yes")


def _as_offered(name: str) -> str:
    if not name:
        return "–"
    return name.capitalize() if name.islower() else name


class ChoiceInput(Input):
    def __init__(self, field: Field) -> None:
        self.picker = Picker(field.label)
        super().__init__(field, self.picker)
        self.picker.activated.connect(self.finish)

    def text(self) -> str:
        return self.picker.value() or ""

    def _display(self, text: str, scene: Scene) -> None:
        names = dict.fromkeys((*self.field.form.choices(scene), text))
        self.picker.offer([(_as_offered(name), name) for name in names], text)


def input_for(field: Field) -> Input:
    match field.form:
        case Several():
            return SeveralInput(field)
        case Choice():
            return ChoiceInput(field)
        case Flag():
            return FlagInput(field)
        case Whole() | Label():
            return LineInput(field)
        case _:
            return TextInput(field)
