"""A character's notes, saved as they are typed."""

from gm_companion.model.command import Command
from gm_companion.model.commands.unit_fields import unit_keys
from gm_companion.model.fields import apply_keys
from gm_companion.model.scene import Scene


class WriteUnitNotes(Command, frozen=True):
    """It is not logged, or typing would flood the log."""

    unit: int
    key: str
    text: str

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        apply_keys(scene, unit_keys(scene), lambda: unit, {self.key: self.text})
        scene.title = f"write about {scene.name(unit)}"
