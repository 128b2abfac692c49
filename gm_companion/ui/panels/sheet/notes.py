"""The page of a sheet that holds a character's description and the GM's notes on it."""

from contextlib import suppress
from functools import partial

from gm_companion.model.commands.units import WriteUnitNotes
from gm_companion.model.records import Character, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.note_edit import NoteEdit
from gm_companion.ui.panels.sheet.labels import heading, small
from gm_companion.ui.panels.sheet.page import SheetPage
from gm_companion.ui.panels.sheet.subject import Subject
from gm_companion.ui.widgets.controls import column, row

_READERS = ("On a player's printed sheet", "For you alone")


class NotesPage(SheetPage[Scene, Unit]):
    titles = ("Description", "GM notes")
    hints = ("How they look, sound and carry themselves.", "Tactics, secrets and special rules.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._subjects: dict[int, Subject] = {}  # by unit, whose id is what a `NoteEdit` goes by
        self.notes: dict[str, NoteEdit] = {}
        halves = []
        for name, title, hint, reader in zip(("scent", "law"), self.titles, self.hints, _READERS, strict=True):
            note = NoteEdit(session, title, partial(self._read, name), partial(self._write, name))
            self.notes[name] = note
            note.title_of = partial(self._title, title)
            note.setProperty("term", title)
            note.setPlaceholderText(hint)
            note.setMinimumHeight(50)
            halves.append(column(heading(title), small(reader, wrap=True), note, spacing=3))
        row(*halves, on=self, spacing=10)

    def _character(self, unit: int) -> Character | None:
        """None once it has gone."""
        with suppress(KeyError, Refusal):
            scene, found = self._subjects[unit].find(self.session)
            return scene.characters[found.character]
        return None

    def _read(self, name: str, unit: int) -> str | None:
        character = self._character(unit)
        if character is None:
            return None
        return character.scent if name == "scent" else character.law

    def _title(self, title: str, unit: int) -> str:
        character = self._character(unit)
        return f"{title} of {character.name}" if character else title

    def _write(self, name: str, unit: int, text: str, thread: str) -> WriteUnitNotes:
        return WriteUnitNotes(unit, name, text, at=self._subjects[unit].at, thread=thread)

    def draw(self, scene: Scene, unit: Unit) -> None:
        self._subjects[unit.id] = Subject(unit.id, scene.encounter.id)
        for note in self.notes.values():
            note.show_id(unit.id)

    def leave(self) -> None:
        """A note saves as it loses the cursor, which must wait, since panels may still be hearing an update."""
        with self.notes["scent"].saving_later(), self.notes["law"].saving_later():
            super().leave()

    def hand_over(self) -> None:
        for name, note in self.notes.items():
            note.hand_over(partial(self._write, name, thread=""))

    def flush(self) -> None:
        super().flush()
        for note in self.notes.values():
            note.flush()
