"""Undo as data: the fields of a record that a step changed, as JSON merge patches (RFC 7386)."""

from typing import Any

from msgspec import Struct

Fields = dict[str, Any]


class Patch(Struct, frozen=True, array_like=True):
    """`undo` turns the record back and `redo` forward. None stands for the record not existing."""

    id: int
    shelf: str
    undo: Fields | None
    redo: Fields | None


def difference(old: Fields | None, new: Fields | None) -> Fields | None:
    if old is None or new is None:
        return new
    patch: Fields = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        if key not in old or value != old[key]:
            both = isinstance(value, dict) and isinstance(old.get(key), dict)
            patch[key] = difference(old[key], value) if both else value
    return patch


def patched(old: Fields | None, patch: Fields | None) -> Fields | None:
    if old is None or patch is None:
        return patch
    new = dict(old)
    for key, value in patch.items():
        if value is None:
            new.pop(key, None)
        else:
            both = isinstance(value, dict) and isinstance(old.get(key), dict)
            new[key] = patched(old[key], value) if both else value
    return new
