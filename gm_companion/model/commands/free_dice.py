"""Free dice: any roll that the GM types."""

from typing import TYPE_CHECKING

from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.rolls import FACES_KEPT
from gm_companion.model.dice.d100 import percentile
from gm_companion.model.log import Throw, Tone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.sums import in_the_open
from gm_companion.model.wording import Remark, Remarks

if TYPE_CHECKING:
    from gm_companion.model.dice.expression import Expression, Result

_VERDICTS: dict[bool | None, tuple[Remarks, Tone]] = {
    None: ((), "plain"),
    True: ((Remark("success"),), "good"),
    False: ((Remark("failure"),), "bad"),
}


def _faces_for(expression: "Expression", faces: tuple[int, ...]) -> tuple[int, ...]:
    """As on a roll table, a lone d100 may be given as its two d10, and a lone d66 as the number read."""
    if len(expression.pools) != 1 or expression.repeats > 1:
        return faces
    (pool,) = expression.pools
    if pool.digits and len(faces) == 1 and len(str(faces[0])) == pool.dice:
        return tuple(map(int, str(faces[0])))
    is_d100 = pool.dice == 1 and pool.sides == 100
    if not is_d100 or len(faces) != 2 or faces[1] > 10:
        return faces
    if faces[0] > 10:
        raise Refusal("Give a d100 as the number read, such as 42, or as its two digits, 4,2.", field="dice")
    return (percentile(faces),)


class RollDice(Command, frozen=True):
    expression: str

    def run(self, scene: Scene) -> Reply:
        from gm_companion.model.dice.notation import parse

        expression = parse(self.expression)
        scene.dice.spare = _faces_for(expression, scene.dice.spare)
        rolls = [expression.roll(scene.dice) for _ in range(expression.repeats)]
        for number, rolled in enumerate(rolls, 1):
            self._log(scene, expression, rolled, number)
        scene.step.set_title(f"roll {expression.with_repeats}")
        replies = [{"total": each.total, "success": each.success, "faces": each.faces} for each in rolls]
        if len(rolls) == 1:
            return replies[0] | {"rolls": replies}
        faces = tuple(face for each in rolls for face in each.faces)
        return {"total": None, "success": None, "faces": faces, "rolls": replies}

    def _log(self, scene: Scene, expression: "Expression", rolled: "Result", number: int) -> None:
        outcome, tone = _VERDICTS[rolled.success]
        throw = Throw(
            faces=rolled.faces[:FACES_KEPT],
            total=rolled.total,
            outcome=outcome,
            tone=tone,
            working=expression.working(rolled.faces),
            typed=bool(self.dice and rolled.faces),
        )
        what = f"{expression.label}: {expression.text}" if expression.label else expression.text
        out_of = expression.repeats if expression.repeats > 1 else 0
        scene.say("roll", what=what, amount=number, out_of=out_of, throws=(in_the_open(throw),))
