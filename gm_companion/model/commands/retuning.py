"""Several edits to an encounter, made as one."""

from gm_companion.model import turns
from gm_companion.model.command import Command
from gm_companion.model.scene import Scene


class Retune(Command, frozen=True):
    """It leaves the encounter as its `edits` would, one after another. If any is refused, none is made."""

    edits: tuple[Command, ...]

    def run(self, scene: Scene) -> None:
        for edit in self.edits:
            with scene.seating(backstage=edit.is_backstage):
                edit.run(scene)
            turns.settle(scene)
        scene.step.set_title("tune the encounter")
