"""The d100, rolled as two d10."""

from msgspec.structs import replace

from gm_companion.model.dice.calls import Call
from gm_companion.model.dice.source import Dice
from gm_companion.model.log import Throw
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.sums import in_the_open
from gm_companion.model.wording import Remark


def percentile(faces: tuple[int, ...]) -> int:
    """Two d10 as tens and ones: a 10 reads 0, and 00 is 100."""
    return (faces[0] % 10 * 10 + faces[1] % 10) or 100


def roll_d100(dice: Dice) -> tuple[int, ...]:
    """The two d10 of a d100, which the GM may also give as the one number that they read."""
    if len(dice.spare) == 1:
        (number,) = dice.roll(1, 100)
        tens, ones = divmod(number % 100, 10)
        return tens or 10, ones or 10
    return dice.roll(2, 10)


def d100_throw(faces: tuple[int, ...]) -> Throw:
    return in_the_open(Throw(faces=faces, total=percentile(faces), notes=(Remark("d100"),), tone="omen"))


def throw_d100_for(scene: Scene, unit: int, what: str) -> Throw:
    """One that follows from a unit's own roll or ability. The GM may give it as two faces, or as the number read."""
    if len(scene.dice.spare) == 1:
        return replace(d100_throw(roll_d100(scene.dice)), typed=True)
    (dice,) = scene.throw(Call(unit=unit, purpose="d100", what=what, count=2, sides=10), main=False)
    return replace(d100_throw(dice.faces), typed=dice.typed)
