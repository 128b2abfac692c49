"""What a game night holds: its notes and its log."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from gm_companion.model.commands.journal import WriteNote
from gm_companion.model.commands.saving import DeleteRecord
from gm_companion.model.note_titles import opening
from gm_companion.model.records import Night, Note
from gm_companion.search import as_written
from gm_companion.storage.campaign_file import Logged
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.listing import Listed, Listing
from gm_companion.ui.forms.note_edit import NoteEdit
from gm_companion.ui.panels.log.view import PAGE, LogView
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row, tool_button
from gm_companion.ui.widgets.markdown import MarkdownView
from gm_companion.ui.widgets.second_click import take_single_clicks
from gm_companion.ui.widgets.text import tip
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping

_AFTER_A_FIND = 5


class NotesPage(Reflowing):
    """A note that is not yet begun has a key below 0, which tells its night."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.night = 0
        self._previewed: tuple[object, ...] = ()
        self.list: Listing[int] = Listing(session, "Notes", self._listed)
        self.list.entries = self._entries
        self.list.picked.connect(self._picked)
        self.list.used.connect(self._write_on)
        self.list.deleted.connect(self._delete)
        self.editor = NoteEdit(session, "Note", self._read, self._command)
        self.editor.setPlaceholderText("Write here. It is saved as you type.\n# Heading, **bold**, *italic*, - a list")
        self.editor.saved.connect(self.refresh)
        self.view = MarkdownView("Note, formatted")
        self.pages = QStackedWidget()
        self.pages.addWidget(self.editor)
        self.pages.addWidget(self.view)
        self.preview = tool_button("Preview", None)
        self.preview.toggled.connect(self._toggled)
        self.shared = QCheckBox("Shared")
        self.shared.setAccessibleName("Shared with the players")
        self.shared.setToolTip(tip("A shared note goes into the players' recap. The others stay yours."))
        self.shared.clicked.connect(self._share)
        self.delete = tool_button("Delete", self._delete, "Delete the note")
        take_single_clicks(self.delete)
        body = row(self.list, self.pages)
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        tools = Wrapping(
            tool_button("+ Note", self.begin, "New note"), self.preview, self.shared, self.delete, spacing=3
        )
        column(body, tools, on=self, spacing=3).setStretch(0, 1)
        self.setFocusProxy(self.editor)

    def _note(self, key: int) -> Note | None:
        return self.session.campaign.state.of(Note).get(key)

    def _read(self, key: int) -> str | None:
        note = self._note(key)
        if key < 0:
            return ""
        return note.text if note else None

    def _command(self, key: int, text: str, thread: str) -> WriteNote | None:
        if key > 0:
            return WriteNote(text, key, thread=thread)
        night = ~key if ~key in self.session.campaign.state.of(Night) else 0
        return WriteNote(text, night=night, thread=thread) if text.strip() else None

    def _listed(self, key: int) -> Listed:
        note = self._note(key)
        if note is None:
            return Listed("New note", "Start typing")
        return Listed(*opening(note.text), "shared" if note.shared else "")

    def show_night(self, night: int, note: int = 0) -> None:
        """With no note given, it keeps to the one that is shown or else takes the night's latest."""
        self.night = night
        keys = [id for id, each in self.session.campaign.state.of(Note).items() if each.night == night]
        key = note or self.editor.id
        if key != ~night and key not in keys:
            key = keys[-1] if keys else ~night
        self.list.setMaximumWidth(theme.now.px(160))
        self.list.show_ids([*keys, key] if key < 0 else keys)
        self.list.choose(key)
        self.editor.show_id(key)
        shown = self._note(key)
        self.shared.setChecked(bool(shown and shown.shared))
        self.delete.setEnabled(shown is not None)
        if shown is None:
            self.preview.setChecked(False)
        self._show_preview()
        self.reflow()

    def refresh(self) -> None:
        self.show_night(self.night)

    def _show_preview(self) -> None:
        if self.preview.isChecked() and (shown := (self.editor.text(), theme.now)) != self._previewed:
            self._previewed = shown
            self.view.show_markdown(shown[0])

    def _toggled(self, previewing: bool) -> None:
        self._show_preview()
        self.pages.setCurrentIndex(previewing)
        self.setFocusProxy(self.view if previewing else self.editor)

    def _picked(self) -> None:
        key = self.list.current()
        self.editor.flush()
        self.show_night(self.night, key or 0)

    def _write_on(self) -> None:
        self.preview.setChecked(False)
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self.editor.setFocus()

    def begin(self) -> None:
        self.editor.flush()
        self.show_night(self.night, ~self.night)
        self._write_on()

    def show_words(self, words: list[str]) -> None:
        """Scrolls to the first of them."""
        view = self.view if self.preview.isChecked() else self.editor
        view.moveCursor(QTextCursor.MoveOperation.Start)
        if any(view.find(as_written(word, view.toPlainText())) for word in words) and view is self.editor:
            # A selection here would be replaced by the next key.
            cursor = view.textCursor()
            cursor.clearSelection()
            view.setTextCursor(cursor)
        view.setFocus()

    def _share(self, shared: bool) -> None:
        self.editor.flush()
        if note := self._note(self.editor.id):
            self.session.run(WriteNote(note.text, note.id, shared=shared))
        else:
            self.session.say("Write the note first, and then share it.")
        self.refresh()

    def _entries(self) -> Entries:
        if self._note(self.editor.id):
            yield "Delete", self._delete
        yield "New Note", self.begin

    def _delete(self) -> None:
        self.editor.flush()
        if note := self._note(self.editor.id):
            self.session.run(DeleteRecord(note))


class LogPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.night = 0
        self._end: int | None = None  # set while it is wound back to an entry that a search found
        self.view = LogView(session, "The night's log", "Nothing was logged on this night.")
        self.view.read = self._read
        self.whole = QCheckBox("Every night")
        self.whole.setToolTip(tip("The whole campaign's log, with that of any night that has been deleted"))
        self.whole.clicked.connect(self.reload)
        self.latest = tool_button("Skip to the end", self.reload)
        column(self.view, row(self.whole, None, self.latest), on=self, spacing=3)
        self.setFocusProxy(self.view)

    def _read(self, before: int | None) -> list[Logged]:
        night = None if self.whole.isChecked() else self.night
        return self.session.campaign.file.log(PAGE, before=before or self._end, night=night)

    def reload(self) -> None:
        self._end = None
        self.latest.hide()
        self.view.reload()

    def follow(self, logged: list[Logged]) -> None:
        if self._end is None and (self.whole.isChecked() or self.night == self.session.scene.campaign.night):
            if len(logged) > PAGE:
                self.reload()
            else:
                self.view.extend(logged)

    def show_entry(self, id: int) -> None:
        self._end = id + 1 + _AFTER_A_FIND
        self.latest.show()
        self.view.reload()
        number = [each.id for each in self.view.logged].index(id)
        cursor = QTextCursor(self.view.document().findBlockByNumber(number))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        self.view.setTextCursor(cursor)
        self.view.setFocus()
