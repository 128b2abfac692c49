"""Reading the faces of the GM's real dice."""

import re
from typing import NamedTuple

from gm_companion.model import limits
from gm_companion.model.dice.calls import CalledOut
from gm_companion.model.names import fold_text, read_number
from gm_companion.model.refusal import Refusal

_MOST_FACES = 4 * limits.UNITS  # enough for a roll by every unit at once
# "14", "=14" or "total 14", and then a mark if it was a double: "14d" or "14!".
_ONE_NUMBER = re.compile(r"(?P<mark>t[a-z]*|=)?\s*(?P<total>[-−]?\d{1,6})\s*(?P<double>d[a-z]*|!)?")


class Typed(NamedTuple):
    """As a command's `dice` and `called`. With neither, nothing was typed."""

    dice: tuple[int, ...] = ()
    called: CalledOut | None = None


def read_typed(text: str) -> Typed:
    """What the GM types in the tray. Several numbers are faces. For one, see `answers.is_a_total`."""
    text = fold_text(text).strip().lower()
    if one := _ONE_NUMBER.fullmatch(text):
        total = int(one["total"].replace("−", "-"))
        is_bare = not (one["mark"] or one["double"]) and total >= 0
        return Typed(called=CalledOut(total, double=bool(one["double"]), or_face=is_bare))
    return Typed(read_dice(text)) if text else Typed()


def read_dice(text: str) -> tuple[int, ...]:
    faces = [face for face in re.split(r"[,、\s]+", fold_text(text)) if face]
    if not 0 < len(faces) <= _MOST_FACES:
        raise Refusal("dice needs the faces that were rolled, such as dice=4,5.", field="dice")
    return tuple(read_number(face, "dice", 0) for face in faces)
