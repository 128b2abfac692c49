"""What only a game knows about going in and out."""

import importlib
import importlib.util
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import msgspec

from gm_companion.model.records import Sheet, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

Declaration = dict[str, Any]
"""Something of the GM's own that a sheet depends on, such as a speciality."""


@cache
def _part(game: str, name: str) -> Any:
    module = f"gm_companion.model.{game}.{name}"
    return importlib.import_module(module) if importlib.util.find_spec(module) else None


def dice_lines(scene: Scene, unit: Unit) -> list[str]:
    return list(_part(scene.game.key, "dice_lines").dice_lines(scene, unit))


def declarations(scene: Scene, sheets: Iterable[Sheet]) -> tuple[Declaration, ...]:
    part = _part(scene.game.key, "declarations")
    return tuple(part.declarations(scene, sheets)) if part else ()


def declare(scene: Scene, wanted: Sequence[Declaration]) -> None:
    if wanted and (part := _part(scene.game.key, "declarations")):
        try:
            part.declare(scene, wanted)
        except msgspec.ValidationError as error:
            raise Refusal(f"The file is damaged: in what it declares, {error}.") from None
