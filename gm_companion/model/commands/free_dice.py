"""Free dice: any roll that the GM types."""

from gm_companion.model.command import Command, Reply
from gm_companion.model.log import Throw
from gm_companion.model.scene import Scene


class RollDice(Command, frozen=True):
    expression: str

    def run(self, scene: Scene) -> Reply:
        from gm_companion.model.dice.notation import parse

        expression = parse(self.expression)
        rolled = expression.roll(scene.dice)
        throw = Throw(
            faces=rolled.faces[:10],
            total=rolled.total,
            verdict={None: "", True: "success", False: "failure"}[rolled.success],
            tone="plain" if rolled.success is None else "good" if rolled.success else "bad",
            working=expression.working(rolled.faces),
            open_parts=True,
        )
        what = f"{expression.label}: {expression.text}" if expression.label else expression.text
        scene.say("roll", what=what, throws=(throw,), detail="secret" if self.secret else "")
        scene.title = f"roll {expression.text}"
        return {"total": rolled.total, "success": rolled.success, "faces": rolled.faces}
