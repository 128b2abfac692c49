"""What the GM declared in one campaign and a sheet needs in another, such as a speciality."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from gm_companion.model.records import Sheet
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

Declaration = dict[str, Any]


def of(scene: Scene, sheets: Iterable[Sheet]) -> tuple[Declaration, ...]:
    return tuple(scene.game.declarations(scene, sheets))


def declare(scene: Scene, wanted: Sequence[Declaration]) -> None:
    try:
        scene.game.declare(scene, wanted)
    except msgspec.ValidationError as error:
        raise Refusal(f"The file is damaged: in what it declares, {error}.") from None
