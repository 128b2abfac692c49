"""Format 1 stored a free roll's dice only as text. Format 2 stores each pool's sides and faces."""

import re
from typing import Any

_POOL = re.compile(r"\[(.*?)\]")  # one pool's faces in `[6, (1)] + 3`, where the 1 was dropped
_SIDES = re.compile(r"d(\d+|%)")  # in `2d6kh1+d%`


def upgrade_working(working: str, what: str) -> list[Any]:
    """`what` is the roll as the log named it, such as `climb: 2d6kh1+3`."""
    _, _, notation = what.rpartition(": ")
    sides = (100 if found == "%" else int(found) for found in _SIDES.findall(notation))
    pieces: list[Any] = []
    for place, piece in enumerate(_POOL.split(working)):
        is_pool = place % 2 == 1  # splitting gives what lies between pools, and the pools, by turns
        if is_pool:
            pieces.append(_pool(piece, next(sides, 0)))
        elif piece:
            pieces.append(piece)
    return pieces


def _pool(listed: str, sides: int) -> list[Any]:
    shown = listed.split(", ") if listed else []
    faces = [int(face.strip("()")) for face in shown]
    dropped = [place for place, face in enumerate(shown) if face.startswith("(")]
    return [sides, faces, dropped]
