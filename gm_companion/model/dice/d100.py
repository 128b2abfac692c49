"""The d100, rolled as two d10."""

from gm_companion.model.dice.answers import from_faces
from gm_companion.model.dice.calls import Call
from gm_companion.model.log import Throw
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.sums import in_the_open
from gm_companion.model.wording import Remark


def percentile(faces: tuple[int, ...]) -> int:
    """Two d10 as tens and ones: a 10 reads 0, and 00 is 100."""
    return (faces[0] % 10 * 10 + faces[1] % 10) or 100


def _throw_of(faces: tuple[int, ...], *, typed: bool) -> Throw:
    return in_the_open(Throw(faces=faces, total=percentile(faces), notes=(Remark("d100"),), tone="omen", typed=typed))


def throw_d100_for(scene: Scene, unit: int, what: str) -> Throw:
    """A unit's, or with 0 the GM's own. It may be given as two faces, or as the one number that was read."""
    call = Call(unit=unit, purpose="d100", what=what, count=2, sides=10)
    if len(scene.dice.spare) == 1:
        return _throw_of(from_faces(call, scene.dice.roll(1, 100)).faces, typed=True)
    (dice,) = scene.throw(call, main=False)
    return _throw_of(dice.faces, typed=dice.typed)
