"""Writing the journal's notes."""

from msgspec.structs import replace

from gm_companion.model.command import Command, Reply
from gm_companion.model.names import read_text
from gm_companion.model.records import Note
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


class WriteNote(Command, frozen=True):
    text: str
    note: int = 0
    night: int | None = None  # the current night unless given
    shared: bool | None = None

    def run(self, scene: Scene) -> Reply:
        if self.note:
            note = scene.get(Note, self.note)
        elif self.text.strip():
            note = scene.add(Note(night=scene.campaign.night if self.night is None else self.night))
        else:
            raise Refusal("The note is empty.")
        shared = note.shared if self.shared is None else self.shared
        scene.put(replace(note, text=read_text(self.text), shared=shared))
        scene.step.set_title("write a note")
        return {"id": note.id}
