"""What every input does. A bad value is refused beside it, and what was typed stays."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QWidget,
)

from gm_companion.model.fields import Field, Whole
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.forms.autosave import Autosave
from gm_companion.ui.widgets.controls import column, restyle
from gm_companion.ui.widgets.text import label
from gm_companion.ui.widgets.text_fields import Line, TextArea


class Input(QWidget):
    """Edits one field as text. `edited` fires when the GM has finished changing it."""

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

    def save_as_typed(self, session: Session, find_destination: Callable[[], Destination | None]) -> None:
        """Has half-typed words outlive a crash. It does nothing to a number, a tick box or a choice."""
        if isinstance(self.editor, Line | TextArea) and not isinstance(self.field.form, Whole):
            self.autosave = Autosave(session, self.editor, find_destination)

    def show_value(self, text: str, scene: Scene, *, afresh: bool = False) -> None:
        """What the GM has typed and not yet saved is kept, unless the field is shown `afresh` for someone else."""
        if afresh or not self._holds_typing(besides=text):
            self._display(text, scene)
            self.refuse("")
            if self.autosave:
                self.autosave.detach()
        self.shown = text

    def _holds_typing(self, *, besides: str) -> bool:
        """Whether the GM has put something else in it, and is still at it or has been refused."""
        if self.text() in (self.shown, besides):
            return False
        return self.editor.hasFocus() or not self.error.isHidden()

    def refuse(self, reason: str) -> None:
        self._refused_text = self.text() if reason else None
        if not reason and not self.error.text():
            return  # restyling is slow, and every field is cleared whenever it is shown
        self.error.setText(brief(reason, 300))
        self.error.setVisible(bool(reason))
        restyle(self.editor, refused=bool(reason))

    def _show_as_saved(self) -> None:
        """Called once typing has been finished and saved."""

    def finish(self) -> None:
        # Saving can take the focus from it, which calls this again. A change such as -2 must be made only once.
        if self.finishing:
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
            return  # the GM has been told, and a second notice would replace the one whose button is being clicked
        elif self.text() != self.shown:
            self.edited.emit()
        else:
            self.refuse("")


def show_refusal(inputs: Mapping[str, Input], refusal: Refusal | None, otherwise: Input) -> None:
    """Shows it beside the input that it names, and clears any that was shown before."""
    at_fault = inputs.get(refusal.field, otherwise) if refusal else None
    for input in inputs.values():
        input.refuse(str(refusal) if input is at_fault else "")
