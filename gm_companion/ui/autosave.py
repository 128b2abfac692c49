"""Saving a field's words while they are still being typed, so that a crash does not take them."""

from collections.abc import Callable
from contextlib import suppress
from os import urandom

from msgspec.structs import replace
from PySide6.QtCore import QElapsedTimer, QObject, QTimer

from gm_companion.model.command import Command
from gm_companion.model.refusal import Refusal
from gm_companion.storage.errors import Trouble
from gm_companion.ui.session import Session, UnsavedText
from gm_companion.ui.widgets.text import Line, TextArea

_PAUSE = 1000  # milliseconds
_PATIENCE = 1500  # after which unbroken typing no longer puts the save off


class Autosave(QObject):
    """Saves at each pause in the typing. All the saves up to `finish` are one undo step.

    It says nothing: a value that is half typed may well be refused, and the field's owner reports a finished one.
    It is for words alone, since half of a number is another number.
    """

    def __init__(
        self,
        session: Session,
        editor: Line | TextArea,
        command_for: Callable[[str], Command | None],
        title: Callable[[], str] | None = None,
    ) -> None:
        """`command_for` gives None for a text that is no edit. `title` names the text, should it go unsaved."""
        super().__init__(editor)
        self.saving = False  # while the campaign's listeners hear of it, and must leave the editor as it is
        self._session, self._editor, self._command_for = session, editor, command_for
        self._title = title or editor.accessibleName
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._waiting = QElapsedTimer()
        self._pause.timeout.connect(self._save_so_far)
        self.begin_afresh()
        if isinstance(editor, Line):
            editor.textEdited.connect(self._typed)
        else:
            editor.textChanged.connect(self._typed)

    def begin_afresh(self) -> None:
        """What is typed from here on is another undo step."""
        self._pause.stop()
        self._thread = urandom(8).hex()
        self._edited = False
        self._saved_text: str | None = None
        self._saved_at: int | None = None  # the file's revision after that save

    def finish(self) -> bool:
        """Saves the last of the typing. True if the campaign now has it; otherwise that is left to the owner."""
        self._pause.stop()
        saved = self._edited and (self._text() == self._saved_text or self._save())
        if saved:
            self.begin_afresh()
        return saved

    def take_back(self) -> None:
        """Undoes what the pauses saved, unless play has gone on since."""
        table, saved_at = self._session.table, self._saved_at
        self._session.unsaved.pop(self._typing().place, None)
        self.begin_afresh()
        if saved_at == table.file.revision:
            self._session.guarded(table.undo)

    def _text(self) -> str:
        return self._editor.text() if isinstance(self._editor, Line) else self._editor.toPlainText()

    def _typed(self) -> None:
        if not self._editor.hasFocus():
            return
        self._edited = True
        if not self._pause.isActive():
            self._waiting.start()
        if not self._waiting.hasExpired(_PATIENCE):
            self._pause.start()

    def _save_so_far(self) -> None:
        # An emptied field is usually about to be filled again, and an empty alias would show the players the name.
        if self._text().strip() and self._text() != self._saved_text:
            self._save()

    def _typing(self) -> UnsavedText:
        return UnsavedText(self._title(), self._text())

    def _save(self) -> bool:
        session, typed = self._session, self._typing()
        self.saving = True
        try:
            with suppress(Refusal, Trouble):
                if command := self._command_for(typed.text):
                    session.save_typing(replace(command, thread=self._thread), typed)
                    self._saved_at = session.table.file.revision
                else:
                    session.unsaved.pop(typed.place, None)
                self._saved_text = typed.text
        finally:
            self.saving = False
        return typed.text == self._saved_text
