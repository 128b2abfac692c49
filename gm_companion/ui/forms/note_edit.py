"""A text that is saved as it is typed."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from os import urandom

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication

from gm_companion.campaign import Update
from gm_companion.model.command import Command
from gm_companion.model.names import read_text
from gm_companion.model.refusal import Refusal
from gm_companion.storage.errors import Trouble
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination, UnsavedText
from gm_companion.ui.widgets.text_fields import TextArea

_SAVE_AFTER = 400  # milliseconds from a key to the save
_PAUSE = 2000  # milliseconds without a key, after which a new undo step begins
_LARGE_DELETION = 20  # characters


def _longest(most: int, differs: Callable[[int], bool]) -> int:
    """The greatest length, up to `most`, at which two texts do not yet differ. By halves, since a note can be long."""
    return bisect_left(range(1, most + 1), x=True, key=differs)


def _lost(old: str, new: str) -> int:
    """How many characters of `old` an edit took away."""
    most = min(len(old), len(new))
    same_start = _longest(most, lambda size: old[:size] != new[:size])
    same_end = _longest(most - same_start, lambda size: old[-size:] != new[-size:])
    return len(old) - same_start - same_end


class NoteEdit(TextArea):
    """Edits the text of one record after another, each known by its id.

    A burst of typing is one undo step, since its commands share a thread. A pause, a change of focus or a large
    deletion begins another.

    A text that cannot be saved is listed in `session.unsaved`, so that the window does not close on it. It is this
    editor that tries it again, at each `flush`: the first save of a new note gives the note its id, and only the
    editor can carry on under that id.
    """

    saved = Signal()

    def __init__(
        self,
        session: Session,
        name: str,
        read: Callable[[int], str | None],
        write: Callable[[int, str, str], Command | None],
    ) -> None:
        """`read` gives the text of an id, or None if its record is gone. `write` takes an id, a text and a thread."""
        super().__init__(name)
        self.session = session
        self.read = read
        self.write = write
        self.title_of: Callable[[int], str] = lambda id: name  # for the list of texts that could not be saved
        self.id = 0  # becomes the id in the command's reply, if that has one
        self.saving = False
        self._unsaved: dict[int, str] = {}  # by id, so that a text that could not be saved outlives a change of record
        self._stored = ""  # what the campaign holds
        self._typed = ""  # what the editor held after its last change
        self._before_deleting = ""  # what it held before the deletions that are under way
        self._thread = ""
        self._failed = False  # the last save did
        self._showing = False  # the text is being changed by `show_id`, and not by the GM
        self.soon = QTimer(self, singleShot=True, interval=_SAVE_AFTER)
        self.soon.timeout.connect(self._save_all)
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self.pause.timeout.connect(self._begin_thread)
        self.textChanged.connect(self._changed)

    def _place(self, id: int) -> tuple[str, int]:
        """What `session.unsaved` knows that text by."""
        return self.accessibleName(), id

    def show_id(self, id: int) -> None:
        """Shows that record's text: as the GM typed it if that is not yet saved, or else as the campaign has it."""
        stored = self.read(id) or ""
        is_up_to_date = id == self.id and (id in self._unsaved or stored == self._stored)
        if self.saving or is_up_to_date:
            return
        self.id = id
        self._stored = stored
        left_over = self.session.unsaved.by_place.get(self._place(id))
        if left_over:  # from an editor that a change of theme has replaced
            self._unsaved.setdefault(id, left_over.text)
        self._showing = True
        self.setPlainText(self._unsaved.get(id, stored))
        self._showing = False
        self._typed = self.text()
        self._begin_thread()

    def flush(self) -> None:
        if self.hasFocus():
            QGuiApplication.inputMethod().commit()
        self._save_all()
        self._begin_thread()

    @contextmanager
    def saving_later(self) -> Iterator[None]:
        """Nothing is saved within the block. What is due is saved when the event loop next comes round."""
        was_saving = self.saving
        self.saving = True
        try:
            yield
        finally:
            self.saving = was_saving
        if self._unsaved:
            QTimer.singleShot(0, self, self.flush)

    def hand_over(self, write: Callable[[int, str], Command]) -> None:
        """For an editor that is about to be replaced: `session.unsaved` is to try its texts again from now on."""
        listed = self.session.unsaved.by_place
        for id in self._unsaved:
            place = self._place(id)
            if place in listed:
                read = partial(self._read_or_refuse, id)
                destination = Destination(
                    place=place, title=listed[place].title, read=read, command_for=partial(write, id)
                )
                listed[place] = replace(listed[place], destination=destination, replaces=self.read(id) or "")

    def _read_or_refuse(self, id: int) -> str:
        stored = self.read(id)
        if stored is None:
            raise Refusal("That has been deleted.")
        return stored

    def _begin_thread(self) -> None:
        self._thread = urandom(8).hex()
        self._before_deleting = self._typed

    def _changed(self) -> None:
        if self._showing:
            return
        text = self.text()
        before = self._typed
        if text == before:
            return
        self._typed = text
        if not _lost(before, text):
            self._before_deleting = text
        elif _lost(self._before_deleting, text) >= _LARGE_DELETION:
            if not self._failed:
                self._save(self.id, self._before_deleting)  # so that undo brings back what was deleted
            self._begin_thread()
        self._unsaved[self.id] = text
        self.pause.start()
        if not (self.soon.isActive() or self._failed):  # trouble is told once, and not at every key
            self.soon.start()

    def _save_all(self, *, quietly: bool = False) -> None:
        self.soon.stop()
        for id in list(self._unsaved):
            if id in self._unsaved:  # whoever heard of the last save may have flushed this one
                self._save(id, self._unsaved[id], quietly=quietly)

    def _save(self, id: int, text: str, *, quietly: bool = False) -> None:
        if self.saving:
            return
        command = self._command_for(id, text)
        update = self._run(command, id, text, quietly=quietly) if command else None
        self._failed = command is not None and update is None
        if self._failed:
            return
        self._unsaved.pop(id, None)
        self.session.unsaved.forget(self._place(id))
        if update:
            if id == self.id:
                self.id = update.reply.get("id", id)
                self._stored = text
            self.saved.emit()

    def _command_for(self, id: int, text: str) -> Command | None:
        """None if there is nothing to save: the record has gone, or holds that text already."""
        if self.read(id) in (None, text):
            return None
        thread = self._thread if id == self.id else ""
        return self.write(id, text, thread)

    def _run(self, command: Command, id: int, text: str, *, quietly: bool) -> Update | None:
        """None if it failed. The GM is then told why, unless it is run `quietly`."""
        run = partial(self._run_or_remember, command, id, text)
        self.saving = True
        try:
            if not quietly:
                return self.session.guarded(run)
            with suppress(Refusal, Trouble):
                return run()
            return None
        finally:
            self.saving = False

    def _run_or_remember(self, command: Command, id: int, text: str) -> Update:
        try:
            return self.session.campaign.run(command)
        except (Refusal, Trouble) as reason:
            unsaved = UnsavedText(title=self.title_of(id), text=text, reason=str(reason))
            self.session.unsaved.by_place[self._place(id)] = unsaved
            raise

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self.session.guarded(lambda: read_text(source.text())):
            super().insertFromMimeData(source)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._failed:  # telling of it again would replace the notice whose button is being clicked
            self._save_all(quietly=True)
        else:
            self.flush()
