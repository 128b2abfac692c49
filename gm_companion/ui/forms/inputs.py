"""Form fields for a unit's or zone's keys. A bad value is refused beside its field, and what was typed stays."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gm_companion.model.fields import Choice, Field, Flag, Label, Several, Whole
from gm_companion.model.names import brief, listing, read_number
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.forms.autosave import Autosave
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Picker, column, is_enter, restyle
from gm_companion.ui.widgets.text import Line, TextArea, caption, label, literal, tip


class Input(QWidget):
    """Edits one key as text. `edited` fires when the GM has finished changing it."""

    edited = Signal()

    def __init__(self, field: Field, editor: QWidget) -> None:
        super().__init__()
        self.field = field
        self.editor = editor
        self.shown = ""  # the value that the campaign holds
        self.autosave: Autosave | None = None
        self.finishing = False
        self._refused_text: str | None = None
        self.error = label(role="error", wrap=True)
        self.setProperty("term", field.label)
        self.setFocusProxy(editor)
        editor.setAccessibleName(field.label)
        column(editor, self.error, on=self, spacing=1)
        self.error.hide()

    def text(self) -> str:
        raise NotImplementedError

    def _display(self, text: str, scene: Scene) -> None:
        raise NotImplementedError

    def save_as_typed(self, session: Session, aim: Callable[[], Destination | None]) -> None:
        """Only a field of words does. One of another kind is left as it is."""
        if isinstance(self.editor, Line | TextArea) and not isinstance(self.field.form, Whole):
            self.autosave = Autosave(session, self.editor, aim)

    def show_value(self, text: str, scene: Scene, *, afresh: bool = False) -> None:
        """What the GM has typed and not yet saved is kept, unless the field is shown `afresh` for someone else."""
        if afresh or self.text() in (self.shown, text) or (self.error.isHidden() and not self.editor.hasFocus()):
            self._display(text, scene)
            self.refuse("")
            if self.autosave:
                self.autosave.detach()
        self.shown = text

    def refuse(self, reason: str) -> None:
        self._refused_text = self.text() if reason else None
        if not reason and not self.error.text():
            return  # restyling is slow, and every field is cleared whenever it is shown
        self.error.setText(brief(reason, 300))
        self.error.setVisible(bool(reason))
        restyle(self.editor, refused=bool(reason))

    def _show_as_saved(self) -> None:
        """Once the typing is finished and saved."""

    def finish(self) -> None:
        if self.finishing:  # its own save has taken the focus from it, and a change such as -2 must be made once
            return
        self.finishing = True
        try:
            self._finish()
        finally:
            self.finishing = False

    def _finish(self) -> None:
        if self.autosave and self.autosave.finish():
            self._show_as_saved()
            self.refuse("")
        elif self.autosave and self.text() == self._refused_text:
            return  # it has just been tried again, and saying so twice would replace a notice that is being clicked
        elif self.text() != self.shown:
            self.edited.emit()
        else:
            self.refuse("")


class LineInput(Input):
    """In a number, the up and down keys step it."""

    def __init__(self, field: Field) -> None:
        self.line = Line(field.label, "auto" if isinstance(field.form, Whole) and field.form.optional else "")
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
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()), 0)
        if step:
            try:
                number = read_number(self.text() or self.line.placeholderText(), self.field.name) + step
            except Refusal:
                return True
            self.line.setText(str(number).replace("-", "−"))  # a true minus, since a hyphen may mean a change
            self.finish()
        return bool(step)


class TextInput(Input):
    def __init__(self, field: Field) -> None:
        self.area = TextArea(field.label)
        super().__init__(field, self.area)
        self.area.setMinimumHeight(theme.now.px(50))
        self.area.installEventFilter(self)
        self._given = self._as_held = ""

    def text(self) -> str:
        """Until it is edited, exactly what it was given, although Qt holds some line breaks as others."""
        held = self.area.text()
        return self._given if held == self._as_held else held

    def _display(self, text: str, scene: Scene) -> None:
        if text != self.text():
            self.area.setPlainText(text)
        self._given, self._as_held = text, self.area.text()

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


class ChoiceInput(Input):
    def __init__(self, field: Field) -> None:
        self.picker = Picker(field.label)
        super().__init__(field, self.picker)
        self.picker.activated.connect(self.finish)

    def text(self) -> str:
        return self.picker.value() or ""

    def _display(self, text: str, scene: Scene) -> None:
        names = dict.fromkeys((*self.field.form.choices(scene), text))
        self.picker.offer([(name.capitalize() if name.islower() else name or "–", name) for name in names], text)


class _Checklist(QMenu):
    """A menu that stays open while entries are ticked."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        entry = self.actionAt(event.position().toPoint())
        if entry and entry.isCheckable():
            entry.trigger()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entry = self.activeAction()
        if entry and entry.isCheckable() and (event.key() == Qt.Key.Key_Space or is_enter(event)):
            entry.trigger()
        else:
            super().keyPressEvent(event)


class SeveralInput(Input):
    def __init__(self, field: Field) -> None:
        self.button = QPushButton(autoDefault=False)
        super().__init__(field, self.button)
        self._text = ""
        self._scene: Scene | None = None
        self.menu = _Checklist(self)
        self.menu.aboutToShow.connect(self._fill)
        self.button.setMenu(self.menu)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def _chosen(self) -> list[str]:
        scene, form = self._scene, self.field.form
        assert scene
        return [form.show((value,), scene) for value in form.read(self._text, self.field.name, scene)]

    def _display(self, text: str, scene: Scene) -> None:
        self._text, self._scene = text, scene
        self.button.setToolTip(tip(text))
        self._fit_words()
        if self.menu.isVisible():
            self._tick()

    def _fit_words(self) -> None:
        """As many whole names as fit, and a count of the rest."""
        names = self._text.split(", ") if self._text else []
        room, width = self.button.width() - theme.now.px(36), self.button.fontMetrics().horizontalAdvance
        lists = (listing(names, most) for most in range(min(len(names), 8), 0, -1))
        words = next((words for words in lists if width(words) <= room), f"{len(names)} chosen")
        self.button.setText(literal(words) if names else "None")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_words()

    def _fill(self) -> None:
        assert self._scene
        self.menu.clear()
        self.menu.addAction("Done")
        self.menu.addSeparator()
        for name in self.field.form.choices(self._scene):
            entry = self.menu.addAction(literal(name), partial(self._toggle, name))
            entry.setCheckable(True)
            entry.setData(name)
        self._tick()

    def _tick(self) -> None:
        chosen = self._chosen()
        for entry in self.menu.actions():
            entry.setChecked(entry.data() in chosen)

    def _toggle(self, name: str) -> None:
        assert self._scene
        chosen = self._chosen()
        after = [other for other in chosen if other != name] if name in chosen else [*chosen, name]
        self._display(", ".join(after), self._scene)
        self.finish()


_FIELDS = (
    (Several, SeveralInput),
    (Choice, ChoiceInput),
    (Flag, FlagInput),
    (Whole, LineInput),
    (Label, LineInput),
)


def input_for(field: Field) -> Input:
    return next((kind for form, kind in _FIELDS if isinstance(field.form, form)), TextInput)(field)


def input_grid(inputs: Iterable[Input], across: int = 1) -> QGridLayout:
    """Labelled fields, `across` to a row. A refusal has the whole width of a row of its own."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(5)
    for index, input in enumerate(inputs):
        line, place = divmod(index, across)
        line *= across + 1
        name = caption(input.field.label, input)
        name.setProperty("term", input.field.label)
        grid.addWidget(name, line, 2 * place)
        grid.addWidget(input, line, 2 * place + 1)
        grid.addWidget(input.error, line + 1 + place, 1, 1, 2 * across - 1)
        grid.setColumnStretch(2 * place + 1, 1)
    return grid


def with_errors_beneath(line: QLayout, cells: Iterable[QWidget]) -> QVBoxLayout:
    """For a row of fields too narrow to hold a refusal."""
    inputs = [input for cell in cells for input in ([cell] if isinstance(cell, Input) else cell.findChildren(Input))]
    return column(line, *(input.error for input in inputs), spacing=2)


def show_refusal(inputs: Mapping[str, Input], refusal: Refusal | None, otherwise: Input) -> None:
    """Beside the field that it names, clearing any that was shown before."""
    at_fault = inputs.get(refusal.field, otherwise) if refusal else None
    for input in inputs.values():
        input.refuse(str(refusal) if input is at_fault else "")
