"""A game night's notes: their list, beside the one that is being written or read."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QStackedWidget

from gm_companion.model.commands.journal import WriteNote
from gm_companion.model.commands.saving import DeleteRecord
from gm_companion.model.note_titles import opening
from gm_companion.model.records import Night, Note
from gm_companion.search import as_written
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.forms.note_edit import NoteEdit
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row, toggle_button, tool_button
from gm_companion.ui.widgets.markdown import MarkdownView
from gm_companion.ui.widgets.second_click import take_single_clicks
from gm_companion.ui.widgets.text import tip
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping


def _blank_id(night: int) -> int:
    """Stands in for the id of a note of that night until it is first saved. It is below 0, as no real id is."""
    return -1 - night


def _night_of_blank(id: int) -> int:
    return -1 - id


def _is_blank(id: int) -> bool:
    return id < 0


class NotesPage(Reflowing):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.night = 0
        self._previewed: tuple[object, ...] = ()  # the text and the theme that the preview was made with
        self.list: Listing[int] = Listing(session, "Notes", self._listed)
        self.list.entries = self._entries
        self.list.picked.connect(self._picked)
        self.list.used.connect(self._write_on)
        self.list.deleted.connect(self._delete)
        self.editor = NoteEdit(session, "Note", read=self._read, write=self._command)
        self.editor.setPlaceholderText("Write here. It is saved as you type.\n# Heading, **bold**, *italic*, - a list")
        self.editor.saved.connect(self.refresh)
        self.view = MarkdownView("Note, formatted")
        self.pages = QStackedWidget()
        self.pages.addWidget(self.editor)
        self.pages.addWidget(self.view)
        self.preview = toggle_button("Preview")
        self.preview.toggled.connect(self._preview_toggled)
        self.shared = QCheckBox("Shared")
        self.shared.setAccessibleName("Shared with the players")
        self.shared.setToolTip(tip("A shared note goes into the players' recap. The others stay yours."))
        self.shared.clicked.connect(self._share)
        self.delete = tool_button("Delete", self._delete, "Delete the note")
        take_single_clicks(self.delete)
        body = row(self.list, self.pages)
        body.setStretchFactor(self.list, 2)
        body.setStretchFactor(self.pages, 3)
        tools = Wrapping(
            tool_button("+ Note", self.begin, "New note"), self.preview, self.shared, self.delete, spacing=3
        )
        column(body, tools, on=self, spacing=3).setStretchFactor(body, 1)
        self.setFocusProxy(self.editor)

    def _note(self, id: int) -> Note | None:
        return self.session.campaign.state.of(Note).get(id)

    def _read(self, id: int) -> str | None:
        if _is_blank(id):
            return ""
        note = self._note(id)
        return note.text if note else None

    def _command(self, id: int, text: str, thread: str) -> WriteNote | None:
        if id > 0:
            return WriteNote(text, id, thread=thread)
        if not text.strip():
            return None
        night = _night_of_blank(id)
        if night not in self.session.campaign.state.of(Night):
            night = 0
        return WriteNote(text, night=night, thread=thread)

    def _listed(self, id: int) -> Listed:
        note = self._note(id)
        if note is None:
            return Listed("New note", "Start typing")
        first_line, second_line = opening(note.text)
        return Listed(first_line, second_line, tag="shared" if note.shared else "")

    def show_night(self, night: int, note: int = 0) -> None:
        """With no note given, it keeps to the one that is shown or else takes the night's latest."""
        self.night = night
        ids = [each.id for each in self.session.campaign.state.of(Note).values() if each.night == night]
        id = note or self.editor.id
        if id != _blank_id(night) and id not in ids:
            id = ids[-1] if ids else _blank_id(night)
        if _is_blank(id):
            ids.append(id)
        self.list.setMaximumWidth(theme.now.px(160))
        self.list.show_ids(ids)
        self.list.choose(id)
        self.editor.show_id(id)
        shown = self._note(id)
        self.shared.setChecked(bool(shown and shown.shared))
        self.delete.setEnabled(shown is not None)
        if shown is None:
            self.preview.setChecked(False)
        self._show_preview()
        self.reflow()

    def refresh(self) -> None:
        self.show_night(self.night)

    def _show_preview(self) -> None:
        if not self.preview.isChecked():
            return
        text = self.editor.text()
        if self._previewed != (text, theme.now):
            self._previewed = (text, theme.now)
            self.view.show_markdown(text)

    def _page_wanted(self) -> MarkdownView | NoteEdit:
        return self.view if self.preview.isChecked() else self.editor

    def _preview_toggled(self) -> None:
        self._show_preview()
        self.pages.setCurrentWidget(self._page_wanted())
        self.setFocusProxy(self._page_wanted())

    def _picked(self) -> None:
        id = self.list.current()  # before the flush, which refreshes the list
        self.editor.flush()
        self.show_night(self.night, id or 0)

    def _write_on(self) -> None:
        self.preview.setChecked(False)
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self.editor.setFocus()

    def begin(self) -> None:
        self.editor.flush()
        self.show_night(self.night, _blank_id(self.night))
        self._write_on()

    def show_words(self, words: list[str]) -> None:
        """Scrolls to the first of them."""
        view = self._page_wanted()
        view.moveCursor(QTextCursor.MoveOperation.Start)
        found = any(view.find(as_written(word, view.toPlainText())) for word in words)
        if found and view is self.editor:
            # A selection here would be replaced by the next key.
            cursor = view.textCursor()
            cursor.clearSelection()
            view.setTextCursor(cursor)
        view.setFocus()

    def _share(self) -> None:
        shared = self.shared.isChecked()  # before the flush, which refreshes the box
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
