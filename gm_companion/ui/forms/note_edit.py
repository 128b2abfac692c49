"""A text that is saved as it is typed."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from os import urandom

from PySide6.QtCore import QMimeData, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication

from gm_companion.campaign import Update
from gm_companion.model.command import Command
from gm_companion.model.names import read_text
from gm_companion.model.refusal import Refusal
from gm_companion.storage.errors import Trouble
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import UnsavedText
from gm_companion.ui.widgets.text import TextArea

_SAVE_AFTER, _PAUSE = 400, 2000  # milliseconds
_LARGE_DELETION = 20  # characters


def _lost(old: str, new: str) -> int:
    """How many characters of `old` an edit took away."""
    most = min(len(old), len(new))
    head = bisect_left(range(1, most + 1), True, key=lambda size: old[:size] != new[:size])
    tail = bisect_left(range(1, most - head + 1), True, key=lambda size: old[-size:] != new[-size:])
    return len(old) - head - tail


class NoteEdit(TextArea):
    """A burst of typing is one undo step. A pause, a change of focus or a large deletion begins another."""

    saved = Signal()

    def __init__(
        self,
        session: Session,
        name: str,
        read: Callable[[int], str | None],
        write: Callable[[int, str, str], Command | None],
    ) -> None:
        """`read` gives a key's text, or None if it is gone. `write` takes a key, a text and a thread."""
        super().__init__(name)
        self.session = session
        self.read = read
        self.write = write
        self.title_of: Callable[[int], str] = lambda key: name  # should its text go unsaved
        self.id = 0  # becomes the id in the command's reply, if that has one
        self.saving = False
        self._unsaved: dict[int, str] = {}  # by key, so that a text that could not be saved outlives a change of key
        self._stored = self._typed = self._fullest = self._thread = ""
        self._failed = self._showing = False
        self.soon = QTimer(self, singleShot=True, interval=_SAVE_AFTER)
        self.soon.timeout.connect(self._save_all)
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self.pause.timeout.connect(self._begin_thread)
        self.textChanged.connect(self._changed)

    def show_id(self, key: int) -> None:
        """Shows that text as the campaign has it, unless there is typing that it has yet to hear of."""
        stored = self.read(key) or ""
        if self.saving or (key == self.id and (key in self._unsaved or stored == self._stored)):
            return
        self.id, self._stored, self._showing = key, stored, True
        left_over = self.session.unsaved.by_place.get((self.accessibleName(), key))
        if left_over:  # from an editor that a change of theme has replaced
            self._unsaved.setdefault(key, left_over.text)
        self.setPlainText(self._unsaved.get(key, stored))
        self._typed, self._showing = self.text(), False
        self._begin_thread()

    def flush(self) -> None:
        if self.hasFocus():
            QGuiApplication.inputMethod().commit()
        self._save_all()
        self._begin_thread()

    @contextmanager
    def saving_later(self) -> Iterator[None]:
        was, self.saving = self.saving, True
        try:
            yield
        finally:
            self.saving = was
        if self._unsaved:
            QTimer.singleShot(0, self, self.flush)

    def _begin_thread(self) -> None:
        self._thread, self._fullest = urandom(8).hex(), self._typed

    def _changed(self) -> None:
        if self._showing or (text := self.text()) == self._typed:
            return
        before, self._typed = self._typed, text
        if not _lost(before, text):
            self._fullest = text
        elif _lost(self._fullest, text) >= _LARGE_DELETION:
            if not self._failed:
                self._save(self.id, self._fullest)  # so that the step that undo returns to holds what was deleted
            self._begin_thread()
        self._unsaved[self.id] = text
        self.pause.start()
        if not (self.soon.isActive() or self._failed):  # trouble is told once, and not at every key
            self.soon.start()

    def _save_all(self, *, quietly: bool = False) -> None:
        self.soon.stop()
        for key in list(self._unsaved):
            if key in self._unsaved:
                self._save(key, self._unsaved[key], quietly=quietly)

    def _run(self, command: Command, key: int, text: str, *, quietly: bool) -> Update | None:
        def run() -> Update:
            try:
                return self.session.campaign.run(command)
            except (Refusal, Trouble) as reason:
                unsaved = UnsavedText(title=self.title_of(key), text=text, reason=str(reason))
                self.session.unsaved.by_place[self.accessibleName(), key] = unsaved
                raise

        if not quietly:
            return self.session.guarded(run)
        with suppress(Refusal, Trouble):
            return run()
        return None

    def _save(self, key: int, text: str, *, quietly: bool = False) -> None:
        if self.saving:
            return
        stored = self.read(key)
        thread = self._thread if key == self.id else ""
        command = None if stored in (None, text) else self.write(key, text, thread)
        self.saving = True
        try:
            update = command and self._run(command, key, text, quietly=quietly)
        finally:
            self.saving = False
        self._failed = bool(command and not update)
        if not self._failed:
            self._unsaved.pop(key, None)
            self.session.unsaved.forget((self.accessibleName(), key))
        if update and key == self.id:
            self.id, self._stored = update.reply.get("id", key), text
        if update:
            self.saved.emit()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self.session.guarded(lambda: read_text(source.text())):
            super().insertFromMimeData(source)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._failed:  # telling of it again would replace the notice whose button is being clicked
            self._save_all(quietly=True)
        else:
            self.flush()
