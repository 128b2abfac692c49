"""A dialog whose edits are saved together, as one undo step."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Generic

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QStackedWidget, QTabWidget, QWidget

from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.ui.forms.draft_history import DraftHistory
from gm_companion.ui.forms.editors import P, RecordForm, reveal_soon
from gm_companion.ui.forms.input import Input
from gm_companion.ui.widgets.controls import button
from gm_companion.ui.widgets.dialog import Dialog

if TYPE_CHECKING:
    from gm_companion.ui.forms.abilities.parts_form import PartsForm

_UNSAVED = "Your edits are not saved. Save keeps them, and Cancel now drops them."


def _outward(widget: QWidget) -> Iterator[QWidget]:
    while not widget.isWindow() and (outer := widget.parentWidget()):
        yield widget
        widget = outer


def _is_shown(widget: QWidget) -> bool:
    """It may be on a page that is not in front."""
    return not any(each.isHidden() and not isinstance(each.parent(), QStackedWidget) for each in _outward(widget))


def _turn_to(widget: QWidget) -> None:
    for page in _outward(widget):
        stack = page.parent()
        if isinstance(stack, QStackedWidget) and isinstance(tabs := stack.parent(), QTabWidget):
            tabs.setCurrentWidget(page)


class DraftDialog(Dialog, Generic[P]):
    """A draft can be long work, so its edits can be undone, and every way of dropping it warns first.

    Closing the campaign saves it, like anything else that is being typed.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        form: "RecordForm[P] | PartsForm[P]",
        record: P,
        save: Callable[[P], Refusal | None],
        *,
        new: bool = False,
    ) -> None:
        super().__init__(parent, title)
        self.form = form
        self.record = record
        self.save = save
        self.new = new
        self._told = ""  # why the draft could not be saved
        self._warned_of: P | str | None = None  # the draft that the GM knows to be unsaved
        form.show_value(record)
        self._history = DraftHistory(form.draft())
        self._undo = button("Undo", partial(self._step, -1))
        self._redo = button("Redo", partial(self._step, 1))
        QShortcut(QKeySequence.StandardKey.Undo, self, partial(self._step, -1))
        QShortcut(QKeySequence.StandardKey.Redo, self, partial(self._step, 1))
        self._show_history()
        form.edited.connect(self._note_edit)
        form.edited.connect(self._forget_refusal)
        if window := form.session.parent():
            window.installEventFilter(self)

    def open_with(self, *, width: int, height: int) -> None:
        self.usual_height = height
        self.present(self.form, go="Save", width=width, extra=(self._undo, self._redo))
        self.form.take_focus()

    def _note_edit(self) -> None:
        if self._history.note(self.form.draft()):
            self._show_history()
            if self._warned_of is not None:  # the warning was about less than there is to lose now
                self._warned_of = None
                self.refuse("")

    def _step(self, by: int) -> None:
        self._note_edit()
        self.form.show_value(self._history.step(by))
        self._show_history()
        self._forget_refusal()

    def _show_history(self) -> None:
        self._undo.setEnabled(self._history.can_undo)
        self._redo.setEnabled(self._history.can_redo)

    def _draft(self) -> P | str:
        """The record as it stands, or else why it cannot be read."""
        QGuiApplication.inputMethod().commit()
        try:
            return self.form.read()
        except Refusal as refusal:
            return str(refusal)

    def has_edits(self) -> bool:
        return self._draft() != self.record

    def _store(self, *, even_unchanged: bool) -> str:
        """Saves the draft. Returns why it could not, or else an empty text."""
        draft = self._draft()
        if isinstance(draft, str):
            return draft
        if draft == self.record and not even_unchanged:
            return ""
        refusal = self.save(draft)
        if refusal is None:
            return ""
        if refusal.field in self.form.inputs:
            self.form.inputs[refusal.field].refuse(str(refusal))
        return str(refusal)

    def _tell(self, reason: str) -> None:
        self.activateWindow()
        self._told = reason
        self.refuse(f"Not saved. {brief(reason, 300)} Closing now drops your edits.")
        self.form.show_refusal()
        if at_fault := self._at_fault():
            _turn_to(at_fault)
            at_fault.setFocus()
            reveal_soon(at_fault)

    def _at_fault(self) -> QWidget | None:
        """The first input that is refused, or else the words of a refusal that is no one input's."""
        inputs = [input for input in self.form.findChildren(Input) if _is_shown(input.error)]
        words = [each for each in self.form.findChildren(QLabel) if each.property("role") == "error"]
        return next(iter([*inputs, *filter(_is_shown, words)]), None)

    def _forget_refusal(self) -> None:
        """Once the form can be read again."""
        if self._told:
            with suppress(Refusal):
                self.form.read()
                self._told = ""
                self.refuse("")

    def submit(self) -> None:
        if reason := self._store(even_unchanged=self.new):
            self._tell(reason)
        else:
            self.accept()

    def reject(self) -> None:
        self._note_edit()
        draft = self._draft()
        if self._told or draft in (self.record, self._warned_of):
            super().reject()
        else:
            self._warned_of = draft
            self.refuse(_UNSAVED)

    def _leave_with_campaign(self) -> bool:
        """False if it must stay, to tell the GM why it cannot be saved."""
        reason = self._store(even_unchanged=False)
        if reason and reason != self._told:
            self._tell(reason)
            return False
        super().reject()
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() or not self.isVisible():  # the title bar's cross comes from the system
            super().closeEvent(event)
        else:
            event.setAccepted(self._leave_with_campaign())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        quitting = event.type() == QEvent.Type.Close and watched is self.form.session.parent()
        if quitting and self.isVisible() and not self._leave_with_campaign():
            event.ignore()
            return True
        return False
