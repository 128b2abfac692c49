"""What the GM wrote that the history is about to lose: in undone steps, or within a step that is still being typed.

Of the campaign, units, characters and encounters, only the fields that the GM writes are followed.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from msgspec import Struct

from gm_companion.model.state import Change
from gm_companion.storage import database
from gm_companion.storage.errors import Damaged
from gm_companion.storage.patches import Fields, Patch, difference, fields, read_patches, shared_ends
from gm_companion.storage.reader import Reader
from gm_companion.storage.rows import BranchRow, Step, as_json

_OF_THE_WINGS = ("character", "arrives", "waits", "lurks", "form_of", "left_as")
_OF_A_UNIT = frozenset(("side", "zone", "hidden", "commander", "conditions", *_OF_THE_WINGS))
_WRITTEN = {
    "campaign": frozenset(("name", "rules", "counters")),
    "character": frozenset(("home", "name", "alias", "portrait", "scent", "law", "sheet", "conditions")),
    "unit": _OF_A_UNIT,
    "encounter": frozenset(("name", "notes", "rewards", "specialities", "events", "clocks", "objective")),
}
_CHANGED_BY_PLAY = _OF_A_UNIT | {"clocks", "objective"}
_MORE_THAN_A_SLIP = 20  # characters


class Writing(Struct, frozen=True, array_like=True):
    """A step, with only its patches to what the GM wrote."""

    title: str
    patches: list[Patch]


def _only(names: frozenset[str], patch: Fields) -> Fields:
    return {name: value for name, value in patch.items() if name in names}


def writing_in(step: Step) -> Writing:
    kept = []
    for patch in read_patches(step.patches):
        written = _WRITTEN.get(patch.shelf)
        if written is None or patch.undo is None or patch.redo is None:
            kept.append(patch)
        elif not written.isdisjoint(patch.undo):
            kept.append(Patch(patch.id, patch.shelf, _only(written, patch.undo), _only(written, patch.redo)))
    return Writing(step.title, kept)


class Branch(Struct, frozen=True):
    base: dict[int, Fields]  # the records that its steps start from
    writings: Sequence[Writing]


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
    first_patches: dict[int, Patch] = {}
    for patch in (patch for writing in writings for patch in writing.patches):
        first_patches.setdefault(patch.id, patch)
    ids = (id for id, patch in first_patches.items() if patch.undo is not None)  # the others were made by these steps
    return {id: body for id in ids if (body := reader.body(id)) is not None}


def _gives_a_condition(change: Fields | list[Fields] | None) -> bool:
    """Whether a patch to a list of conditions adds one, which may be the GM's own."""
    if isinstance(change, dict):
        _start, _end, inserted = change["splice"]
        return bool(inserted)
    return bool(change)


def _is_writing(patch: Patch) -> bool:
    if patch.redo is None:  # what an undone step deleted is there again
        return False
    if patch.undo is None or patch.shelf not in _WRITTEN:
        return True
    return not _CHANGED_BY_PLAY.issuperset(patch.redo) or _gives_a_condition(patch.redo.get("conditions"))


def overwritten(reader: Reader, writings: Sequence[Writing]) -> list[Branch]:
    """Empty where the undone steps were only play, such as rolls, moves and wounds."""
    if any(_is_writing(patch) for writing in writings for patch in writing.patches):
        return [Branch(base_of(reader, writings), writings)]
    return []


def _characters_taken(old: object, new: object) -> int:
    """How much text an edit took away, anywhere in a record."""
    if isinstance(old, str) and old != new:
        return len(old) - sum(shared_ends(old, new if isinstance(new, str) else ""))
    if isinstance(old, dict) and old != new:
        kept = new if isinstance(new, dict) else {}
        return sum(_characters_taken(item, kept.get(key)) for key, item in old.items())
    if isinstance(old, list) and old != new:
        return sum(_characters_taken(*pair) for pair in zip_longest(old, new if isinstance(new, list) else ()))
    return 0


def typed_over(title: str, changes: Iterable[Change]) -> list[Branch]:
    """A step keeps only its first and last text, so a save that joins one would lose whatever it deletes."""
    found = []
    for change in changes:
        id, shelf = change.record.id, change.record.shelf
        was, now = fields(change.before), fields(change.after)
        if was and now and _characters_taken(was, now) >= _MORE_THAN_A_SLIP:
            back, forth = difference(now, was), difference(was, now)
            # A branch starts from the present, so this one writes the old text again and then writes over it.
            there_and_back = Patch(id, shelf, forth, back), Patch(id, shelf, back, forth)
            found.append(Branch({id: now}, [Writing(title, [patch]) for patch in there_and_back]))
    return found


def as_rows(reader: Reader, branches: Iterable[Branch]) -> list[BranchRow]:
    numbered = enumerate(branches, reader.position.branches + 1)
    return [BranchRow(id, reader.step, as_json(branch.base), as_json(branch.writings)) for id, branch in numbered]
