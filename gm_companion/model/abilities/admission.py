"""Abilities are checked as they come into a campaign, from an editor, a script or a file."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_companion.model.abilities import faults
from gm_companion.model.abilities.contents import Piece, distinct_pieces
from gm_companion.model.abilities.records import Condition
from gm_companion.model.names import brief
from gm_companion.model.records import Gear, Record, Template, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


def _faults(scene: Scene, piece: Piece, *, terrain: bool) -> list[faults.Fault]:
    if isinstance(piece, Gear):
        return faults.of_gear(scene, piece)
    if isinstance(piece, Condition):
        return faults.of_condition(scene, piece, terrain=terrain)
    return faults.of_effects(scene, piece.effects)


def _names_along(piece: Piece, path: faults.Path) -> list[str]:
    """Of the piece, and of each ability or condition on the way down to a fault."""
    values: list[object] = [piece]
    for step in path:
        value = values[-1]
        if isinstance(step, str):
            values.append(getattr(value, step, None))
        elif isinstance(value, tuple):
            values.append(value[step])
    return [getattr(value, "name", "") for value in values]


def need_playable(scene: Scene, piece: Piece, *, holder: str = "", terrain: bool = False) -> None:
    for fault in _faults(scene, piece, terrain=terrain):
        if fault.is_slight:
            continue
        names = dict.fromkeys(filter(None, (holder, *_names_along(piece, fault.path))))
        where = ", ".join(f'"{brief(name)}"' for name in names) or "what has no name"
        raise Refusal(f"In {where}: {fault.text}")


def need_playable_records(scene: Scene, records: Iterable[Record]) -> None:
    for record, piece in distinct_pieces(records):
        terrain = isinstance(record, Zone) or (isinstance(record, Template) and bool(record.zones))
        need_playable(scene, piece, holder=getattr(record, "name", ""), terrain=terrain)


def need_playable_if_new(scene: Scene, gear: Iterable[Gear]) -> None:
    """Gear that is here already, under any name, is let through: an earlier release may have allowed more."""
    carried = (item for character in scene.characters.values() for item in character.sheet.gear)
    here = [*carried, *(entry.gear for entry in scene.state.of(Template).values() if entry.gear)]
    for item in gear:
        if item not in here and not any(replace(other, name=item.name) == item for other in here):
            need_playable(scene, item)
