"""Editors for the records that a GM defines. They nest: a weapon holds conditions, which hold modifiers."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar, cast

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QScrollArea, QVBoxLayout, QWidget

from gm_companion.model.fields import Choice, Field, Form
from gm_companion.model.refusal import Refusal
from gm_companion.model.saved import Saved
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.input import Input
from gm_companion.ui.forms.input_layout import with_errors_beneath
from gm_companion.ui.forms.inputs import (
    ChoiceInput,
    FlagInput,
    LineInput,
    TextInput,
    input_for,
)
from gm_companion.ui.widgets.controls import column, row, scrolling
from gm_companion.ui.widgets.scaling import fix_height
from gm_companion.ui.widgets.tab_order import reveal
from gm_companion.ui.widgets.text import caption, literal, tip

T = TypeVar("T")
P = TypeVar("P", bound=Saved)
_LAID_OUT_AFTER = 30  # milliseconds, by when the layouts around a new editor have grown to hold it


def record_form_field(name: str, title: str, form: Form) -> Field:
    """A field whose `put` returns the changed record and writes nothing."""
    return Field(
        name=name,
        label=title,
        form=form,
        get=lambda scene, record: getattr(record, name),
        put=lambda scene, record, value: replace(record, **{name: value}),
    )


def choice(options: Mapping[str, object]) -> Choice:
    return Choice(lambda scene: options)


def scrolling_form(form: QWidget) -> QScrollArea:
    body = QWidget()
    column(form, None, on=body).setContentsMargins(0, 0, 4, 0)
    return scrolling(body)


def reveal_soon(widget: QWidget) -> None:
    """For one that has just been added."""
    QTimer.singleShot(_LAID_OUT_AFTER, widget, partial(reveal, widget))


class Editor(QWidget, Generic[T]):
    """Shows a value and reads back what the GM has made of it. Saving is up to whoever hears `edited`."""

    edited = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.place = ""
        self.inputs: dict[str, Input] = {}
        self.nested: Mapping[str, Editor[Any]] = {}

    def name_controls(self, place: str) -> None:
        """Tells its controls from their twins, for a screen reader: `place` is such as "condition 2"."""
        self.place = place
        for input in self.inputs.values():
            input.editor.setAccessibleName(self.placed(input.field.label))
        for editor in self.nested.values():
            editor.name_controls(place)

    def placed(self, name: str) -> str:
        return f"{name}, {self.place}" if self.place else name

    def show_value(self, value: T) -> None:
        with QSignalBlocker(self):  # a field that is hidden loses the focus, and would report an edit
            self._display(value)

    def take_focus(self) -> None:
        """Puts the cursor in its first input, ready to be typed over."""
        self.setFocus(Qt.FocusReason.TabFocusReason)
        first = self.focusWidget()
        if isinstance(first, QLineEdit):  # Qt selects nothing if it had the focus already
            first.selectAll()

    def stop_reporting(self) -> None:
        """For one that is about to go. Its inputs lose the focus as it does, and would report an edit."""
        blocked = True
        self.blockSignals(blocked)

    def show_refusal(self) -> None:
        """Called when `read` has refused, for one that has the fault somewhere out of sight."""

    def _display(self, value: T) -> None:
        raise NotImplementedError

    def draft(self) -> T:
        """The value as it stands, without whatever cannot be read. It refuses nothing."""
        raise NotImplementedError

    def read(self) -> T:
        """A Refusal is shown beside its field, and then raised."""
        raise NotImplementedError


class RecordForm(Editor[P]):
    """Only what the GM changed is read, so a value that no field can show passes through whole."""

    record: P

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.nested: dict[str, Editor[Any]] = {}
        self.cells: dict[str, QWidget] = {}
        self.edited.connect(self._adapt)

    def cell(self, field: Field, help: str = "", *, captioned: bool = True) -> QWidget:
        """An input under its label."""
        input = input_for(field)
        cell = QWidget()
        self.inputs[field.name] = input
        self.cells[field.name] = cell
        if not self.focusProxy():
            self.setFocusProxy(input)
        input.edited.connect(self.edited)
        # An input reports no edit when it is put back as it was, but the form must adapt to that too.
        if isinstance(input, ChoiceInput):
            input.picker.activated.connect(self.edited)
        elif isinstance(input, LineInput):
            input.line.editingFinished.connect(self.edited)
        elif isinstance(input, TextInput):
            fix_height(input.area, 56)
        elif isinstance(input, FlagInput):
            input.box.setText(literal(field.label))
            captioned = False
        cell.setToolTip(tip(help))
        box = column(input, None, on=cell, spacing=1)
        if captioned:
            box.insertWidget(0, caption(field.label, input))
        return cell

    def input(self, name: str, title: str, form: Form, help: str = "", *, captioned: bool = True) -> QWidget:
        return self.cell(record_form_field(name, title, form), help, captioned=captioned)

    def nest(self, name: str, editor: Editor[Any]) -> QWidget:
        self.nested[name] = self.cells[name] = editor
        editor.edited.connect(self.edited)
        return editor

    def show_refusal(self) -> None:
        for editor in self.nested.values():
            editor.show_refusal()

    def chosen(self, name: str) -> Any:
        """What a choice stands at now."""
        input = self.inputs[name]
        if input.text() == input.shown:
            return input.field.get(self.session.scene, self.record)
        return input.field.form.read(input.text(), input.field.label, self.session.scene)

    def needless(self) -> Collection[str]:
        """The fields that do not matter as things stand. They are hidden, and not read."""
        return ()

    def _adapt(self) -> None:
        needless = self.needless()
        for name, cell in self.cells.items():
            cell.setHidden(name in needless)
            if name in needless and name in self.inputs:
                self.inputs[name].refuse("")

    def _display(self, value: P) -> None:
        self.record = value
        scene = self.session.scene
        for input in self.inputs.values():
            input.show_value(input.field.text(scene, value), scene, afresh=True)
        for name, editor in self.nested.items():
            editor.show_value(getattr(value, name))
        self._adapt()

    def own_draft(self) -> P:
        """With what is in its own inputs, and without the changes in those that it nests."""
        record, scene = self.record, self.session.scene
        needless = self.needless()
        for name, input in self.inputs.items():
            if name not in needless and input.text() != input.shown:
                field = input.field
                with suppress(Refusal):
                    record = cast(P, field.put(scene, record, field.form.read(input.text(), field.label, scene)))
        return record

    def draft(self) -> P:
        needless = self.needless()
        nested = {name: editor.draft() for name, editor in self.nested.items() if name not in needless}
        return self._tidied(replace(self.own_draft(), **nested))

    def _tidied(self, made: P) -> P:
        """With what follows from the GM's changes, in fields that are not shown."""
        return made

    def read(self) -> P:
        record = self.record
        needless = self.needless()
        for name, input in self.inputs.items():
            if name not in needless and input.text() != input.shown:
                record = self._with_value_of(input, record)
            input.refuse("")
        nested = {name: editor.read() for name, editor in self.nested.items() if name not in needless}
        return self._tidied(replace(record, **nested))

    def _with_value_of(self, input: Input, record: P) -> P:
        scene = self.session.scene
        try:
            value = input.field.form.read(input.text(), input.field.label, scene)
            return cast(P, input.field.put(scene, record, value))
        except Refusal as refusal:
            input.refuse(str(refusal))
            raise


def across(*cells: QWidget, shares: Sequence[int] = ()) -> QVBoxLayout:
    """Cells side by side, equally wide unless given their shares."""
    line = row(*cells, spacing=8)
    for index in range(len(cells)):
        line.setStretch(index, shares[index] if shares else 1)
    return with_errors_beneath(line, cells)
