"""What the GM wrote in steps that new play is about to overwrite.

Of units, characters and encounters only the fields that the GM writes are followed, and not what befalls them in play.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from gm_companion.model.records import Campaign
from gm_companion.storage import database
from gm_companion.storage.errors import Damaged
from gm_companion.storage.patches import Fields, Patch, read_patches
from gm_companion.storage.reader import Reader
from gm_companion.storage.rows import BranchRow, Step, as_json

_WRITTEN = {
    "character": frozenset(("home", "name", "alias", "portrait", "scent", "law", "sheet", "conditions")),
    "unit": frozenset(("side", "zone", "hidden", "conditions")),
    "encounter": frozenset(("name", "notes")),
}
_CHANGED_BY_PLAY = frozenset(("zone", "side", "hidden", "conditions"))


class Writing(Struct, frozen=True, array_like=True):
    """A step, with only its patches to what the GM wrote."""

    title: str
    patches: list[Patch]


def _only(keys: frozenset[str], patch: Fields) -> Fields:
    return {key: value for key, value in patch.items() if key in keys}


def writing_in(step: Step) -> Writing:
    kept = []
    for patch in read_patches(step.patches):
        keys = _WRITTEN.get(patch.shelf)
        if patch.shelf == Campaign.shelf:
            continue
        if keys is None or patch.undo is None or patch.redo is None:
            kept.append(patch)
        elif not keys.isdisjoint(patch.undo):
            kept.append(Patch(patch.id, patch.shelf, _only(keys, patch.undo), _only(keys, patch.redo)))
    return Writing(step.title, kept)


class Undone(Struct, frozen=True):
    """The steps that wait for redo."""

    writings: list[Writing]
    damaged: bool  # one could not be read, so some of what was written is missing


def undone(reader: Reader) -> Undone:
    writings: list[Writing] = []
    sound: set[int] | None = None  # after a damaged step, the only records that later patches are known to fit
    for number in range(reader.step + 1, reader.position.last_step + 1):
        try:
            with database.plain_errors(reader.path):
                writing = writing_in(reader.read_step(number))
        except Damaged:
            sound = set()
            continue
        if sound is not None:
            sound.update(patch.id for patch in writing.patches if patch.undo is None)
            writing = Writing(writing.title, [patch for patch in writing.patches if patch.id in sound])
        if writing.patches:
            writings.append(writing)
    return Undone(writings, damaged=sound is not None)


def base_of(reader: Reader, writings: Iterable[Writing]) -> dict[int, Fields]:
    """The records that these steps change, as they now stand."""
    ids = dict.fromkeys(patch.id for writing in writings for patch in writing.patches)
    return {id: body for id in ids if (body := reader.body(id)) is not None}


def _is_writing(patch: Patch) -> bool:
    if patch.redo is None:  # what an undone step deleted is there again
        return False
    if patch.undo is None or patch.shelf not in _WRITTEN:
        return True
    return not _CHANGED_BY_PLAY.issuperset(patch.redo) or '"law"' in as_json(patch.redo)


def branch_to_keep(reader: Reader, writings: Sequence[Writing]) -> BranchRow | None:
    """None where the undone steps were only play, such as rolls, moves and wounds."""
    if not any(_is_writing(patch) for writing in writings for patch in writing.patches):
        return None
    return BranchRow(reader.position.branches + 1, reader.step, as_json(base_of(reader, writings)), as_json(writings))
