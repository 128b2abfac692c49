"""One page of a character sheet: fields that save to the unit for whom they were filled in."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QVBoxLayout, QWidget

from gm_companion.model.command import Command
from gm_companion.model.commands.corrections import Correct, takes_changes
from gm_companion.model.commands.unit_fields import unit_keys
from gm_companion.model.commands.units import SetUnit
from gm_companion.model.fields import Key, Whole
from gm_companion.model.names import brief
from gm_companion.model.records import Gear, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene, SceneT
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.autosave import field_of_unit
from gm_companion.ui.forms.inputs import Field, FlagField, LineField, TextField, field_for, with_errors_beneath
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import row
from gm_companion.ui.widgets.text import caption, label, tip
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping


class Subject(NamedTuple):
    """Whose sheet it is. The encounter is named outright, since another may be open by the time of a save."""

    unit: int
    at: int

    def find(self, session: Session) -> tuple[Scene, Unit]:
        scene = session.scene_at(self.at)
        return scene, scene.unit(self.unit)


class Page(Reflowing, Generic[SceneT]):
    def __init__(self, session: Session[SceneT]) -> None:
        super().__init__()
        self.session = session
        self.subject: Subject | None = None
        self.fields: dict[str, Field] = {}
        self._owed: list[Callable[[], object]] = []

    def draw(self, scene: Any, unit: Any) -> None:
        """Shows all that is not a field's own value. A game's page takes that game's own scene and unit."""

    def text_of(self, key: Key, scene: Scene, unit: Unit) -> str:
        text = key.text(scene, unit)
        return text.replace("-", "−") if takes_changes(key) else text  # so that -6 over −6 is still a change

    def command(self, subject: Subject, field: Field) -> Command:
        derived = field.line.placeholderText() if isinstance(field, LineField) else ""
        number = int(derived) if derived.isdecimal() else None
        return Correct(subject.unit, field.key.name, field.text(), derived=number, at=subject.at)

    def field(self, name: str, kind: Callable[[Key], Field] = field_for) -> Field:
        self.fields[name] = field = kind(unit_keys(self.session.scene)[name])
        field.edited.connect(partial(self._save, field))
        field.save_as_typed(
            self.session, lambda: self.subject and field_of_unit(self.session, *self.subject, field.key)
        )
        return field

    def named(self, name: str, text: str = "", width: int = 0) -> QWidget:
        """A field with its label, to be shown or hidden together."""
        field, both = self.field(name), QWidget()
        text = text or field.key.label
        if isinstance(field, FlagField):
            field.box.setText(text)
            row(field, on=both)
        else:
            row(caption(text, field), field, on=both).setStretch(1, 1)
            field.editor.setMinimumWidth(width or theme.now.px(64))
        if width:
            field.setFixedWidth(width)
        if width or isinstance(field, FlagField):
            both.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        return both

    def set(self, name: str, text: str, then: Callable[[], object] | None = None) -> None:
        if self.subject:
            self.session.run(SetUnit(self.subject.unit, {name: text}, at=self.subject.at), then=then)

    def show_unit(self, scene: Scene, unit: Unit) -> None:
        subject = Subject(unit.id, scene.encounter.id)
        afresh = subject != self.subject
        if afresh:
            self.leave()
            self.subject = subject
        self.draw(scene, unit)
        for field in self.fields.values():
            field.show_value(self.text_of(field.key, scene, unit), scene, afresh=afresh)
        self.reflow()

    def leave(self) -> None:
        """Sets aside what was being typed. It is saved a moment later, since an update may still be going round."""
        if self.subject:
            self._owed += [self._later(self.subject, field) for field in self._unsaved()]
            self.subject = None
            self._let_go_of_the_cursor()
        if self._owed:
            QTimer.singleShot(0, self, self._pay)

    def _later(self, subject: Subject, field: Field) -> Callable[[], object]:
        if field.autosave and (destination := field.autosave.detach()):
            return partial(self.session.unsaved.save, destination, field.text())
        return partial(self.session.run, self.command(subject, field))

    def _let_go_of_the_cursor(self) -> None:
        """Or the rest of a sentence that was begun for one unit would be typed on the next one's sheet."""
        focus = self.window().focusWidget()
        if focus and self.isAncestorOf(focus):
            self.setFocus()

    def flush(self) -> None:
        self._pay()
        unsaved = self._unsaved()
        for field in self.fields.values():
            if field.autosave or field in unsaved:
                field.finish()

    def _pay(self) -> None:
        while self._owed:
            self.session.guarded(self._owed.pop(0))

    def _unsaved(self) -> list[Field]:
        if any(field.editor.hasFocus() for field in self.fields.values()):
            QGuiApplication.inputMethod().commit()
        edited = [field for field in self.fields.values() if field.text() != field.shown]
        return [field for field in edited if field.error.isHidden() and not field.finishing]

    def _save(self, field: Field) -> None:
        if not self.subject:
            return
        done = None if self._same_number(field) else self.session.attempt(self.command(self.subject, field))
        if isinstance(done, Refusal):
            if not isinstance(field, LineField | TextField):  # a box or a list must not show what is not so
                self._restore(field)
            field.refuse(str(done))
        elif isinstance(field, TextField):
            field.shown = field.text()
            field.refuse("")
        else:
            self._restore(field)

    def _same_number(self, field: Field) -> bool:
        """Typing 2 over +2 is no edit."""
        key, scene = field.key, self.session.scene
        if takes_changes(key) and not field.text().strip().isdecimal():
            return False
        with suppress(Refusal):
            if isinstance(key.form, Whole):
                return key.form.read(field.text(), key.name, scene) == key.form.read(field.shown, key.name, scene)
        return False

    def _restore(self, field: Field) -> None:
        with suppress(Refusal):  # the unit may have gone while the sheet was out of sight
            if self.subject:
                scene, unit = self.subject.find(self.session)
                field.show_value(self.text_of(field.key, scene, unit), scene, afresh=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape takes back what was typed in a line."""
        field = next((field for field in self.fields.values() if field.editor.hasFocus()), None)
        if event.key() == Qt.Key.Key_Escape and isinstance(field, LineField):
            if field.autosave:
                field.autosave.take_back()
            self._restore(field)
        else:
            super().keyPressEvent(event)


def heading(text: str) -> QLabel:
    made = label(text, "heading")
    made.setProperty("term", text)
    return made


def small(text: str = "", pixels: int = 11, role: str = "dim", *, wrap: bool = False) -> QLabel:
    """Fine print, which never widens the page."""
    made = label(text, role, wrap=wrap)
    made.setFont(theme.now.font(pixels).font)
    made.setMinimumWidth(1)
    return made


def summarise(words: QLabel, gear: Sequence[Gear], training: Iterable[str], otherwise: str) -> None:
    """What the other pages hold, in a line or two."""
    whole = "  ·  ".join(filter(None, (", ".join(item.name for item in gear), ", ".join(training))))
    say(words, brief(whole, 160) or otherwise, whole)


def say(words: QLabel, text: str, *explanation: str) -> None:
    words.setText(text)
    words.setToolTip(tip(*explanation))


def band(*widgets: QWidget, spacing: int = 6) -> QVBoxLayout:
    """A row of fields, which wraps where it must."""
    return with_errors_beneath(Wrapping(*widgets, spacing=spacing), widgets)
