"""Rolling a bare d100."""

from gm_companion.model.command import Command, Reply
from gm_companion.model.dice.d100 import throw_d100_for
from gm_companion.model.scene import Scene

FACES_KEPT = 10
"""How many faces a throw of many dice keeps as its `faces`, for the players' display. Its `working` has them all."""


class RollD100(Command, frozen=True):
    unit: int = 0  # whose roll it is, if anyone's

    def run(self, scene: Scene) -> Reply:
        throw = throw_d100_for(scene, scene.unit(self.unit).id if self.unit else 0, "d100")
        scene.say("roll", what="d100", throws=(throw,))
        scene.step.set_title("roll d100")
        return {"total": throw.total}
