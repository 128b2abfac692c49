"""Undo as data: the fields of a record that a step changed, as JSON merge patches (RFC 7386) with splices."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from gm_companion.model.records import Record
from gm_companion.model.state import Change

Fields = dict[str, Any]

_LONG_TEXT = 80


class Patch(Struct, frozen=True, array_like=True):
    """`undo` turns the record back and `redo` forward. None stands for the record not existing."""

    id: int
    shelf: str
    undo: Fields | None
    redo: Fields | None


read_patches = msgspec.json.Decoder(list[Patch]).decode


def fields(record: Record | None) -> Fields | None:
    return msgspec.json.decode(msgspec.json.encode(record)) if record else None


def record_of(body: Fields | None, kind: type[Record]) -> Record | None:
    """JSON's keys are all text, even where a record's are ids."""
    return None if body is None else msgspec.convert(body, kind, str_keys=True)


def shared_ends(old: Any, new: Any) -> tuple[int, int]:
    """How much two texts or lists have in common at their start, and then at their end."""
    most = min(len(old), len(new))
    # Each is a binary search for the first length at which they differ.
    head = bisect_left(range(1, most + 1), x=True, key=lambda length: old[:length] != new[:length])
    tail = bisect_left(range(1, most - head + 1), x=True, key=lambda length: old[-length:] != new[-length:])
    return head, tail


def _splice(old: Any, new: Any) -> Any:
    """Only what differs, so that mending a word does not store a long note twice."""
    head, tail = shared_ends(old, new)
    if not head and not tail:
        return new
    return {"splice": [head, len(old) - tail, new[head : len(new) - tail]]}


def _changed(old: Any, new: Any) -> Any:
    if type(old) is type(new):
        if isinstance(new, dict):
            return difference(old, new)
        if isinstance(new, list) or (isinstance(new, str) and len(new) > _LONG_TEXT):
            return _splice(old, new)
    return new


def difference(old: Fields | None, new: Fields | None) -> Fields | None:
    if old is None or new is None:
        return new
    patch: Fields = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        if key not in old or value != old[key]:
            patch[key] = _changed(old.get(key), value)
    return patch


def patched(old: Fields | None, patch: Fields | None) -> Fields | None:
    if old is None or patch is None:
        return patch
    new = dict(old)
    for key, value in patch.items():
        match old.get(key), value:
            case _, None:
                new.pop(key, None)
            case dict() as inner, dict():
                new[key] = patched(inner, value)
            case str() | list(), {"splice": [int(start), int(end), inserted]} if type(inserted) is type(old[key]):
                new[key] = old[key][:start] + inserted + old[key][end:]
            case _:
                new[key] = value
    return new


def patches_of(changes: Iterable[Change], earlier: Iterable[Patch] = ()) -> list[Patch]:
    """The `earlier` patches of a step, and then these changes, as one patch for each record."""
    patches = {patch.id: patch for patch in earlier}
    for change in changes:
        id = change.record.id
        before, after = fields(change.before), fields(change.after)
        if id in patches:
            before = patched(before, patches[id].undo)
        patches[id] = Patch(id, change.record.shelf, difference(after, before), difference(before, after))
    return list(patches.values())


def replayed(record: Record | None, kind: type[Record], patch: Patch, *, forward: bool) -> Record | None:
    """The record after the patch. The opposite patch must lead back, or the history is not this record's."""
    there, back = (patch.redo, patch.undo) if forward else (patch.undo, patch.redo)
    result = record_of(patched(fields(record), there), kind)
    returned = record_of(patched(fields(result), back), kind)
    if returned != record or (result and result.id != patch.id):
        raise msgspec.ValidationError(f"an undo step does not fit {kind.shelf} {patch.id}")
    return result
