"""Reading the faces of the GM's real dice."""

import re

from gm_companion.model import limits
from gm_companion.model.names import fold_text, read_number
from gm_companion.model.refusal import Refusal

_MOST_FACES = 4 * limits.UNITS  # enough for a roll by every unit at once


def read_dice(text: str) -> tuple[int, ...]:
    faces = [face for face in re.split(r"[,、\s]+", fold_text(text)) if face]
    if not 0 < len(faces) <= _MOST_FACES:
        raise Refusal("dice needs the faces that were rolled, such as dice=4,5.", field="dice")
    return tuple(read_number(face, "dice", 0) for face in faces)
