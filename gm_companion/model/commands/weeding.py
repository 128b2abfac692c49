"""Deleting many library entries as one step."""

from gm_companion.model.command import Command
from gm_companion.model.records import Template
from gm_companion.model.scene import Scene


class DiscardEntries(Command, frozen=True):
    entries: tuple[int, ...]

    def run(self, scene: Scene) -> None:
        entries = [scene.get(Template, id) for id in self.entries]
        for entry in entries:
            scene.drop(entry)
        scene.title = f"delete {entries[0].name if len(entries) == 1 else f'{len(entries)} library entries'}"
