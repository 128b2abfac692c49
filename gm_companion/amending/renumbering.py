"""Keeping a later command's ids on the same units, when an earlier step now adds more or fewer.

A step that is played again gives out the ids that it had, wherever it adds what it did before. Once a step adds
something else, it takes ids that were never used, and so do the steps after it. Units thus stay in the order in which
they were added, and the old id of something that is no longer added means nothing, rather than someone else.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.amending.id_fields import ID_FIELDS
from gm_companion.model.names import split_number
from gm_companion.model.records import PARTY, Character, Record, Unit
from gm_companion.model.state import Change, State

S = TypeVar("S", bound=Struct)

Added = dict[int, tuple[str, str]]
"""What a step added, by id: each record's shelf, and its name without a number."""


def renumbered(value: S, ids: Mapping[int, int]) -> S:
    """A record within it is left as it is, since one that is imported has ids of its own."""
    if not ids or isinstance(value, Record):
        return value

    def moved(item: Any, *, is_id: bool) -> Any:
        if isinstance(item, Struct):
            return renumbered(item, ids)
        if isinstance(item, tuple):
            return tuple(moved(each, is_id=is_id) for each in item)
        return ids.get(item, item) if is_id and isinstance(item, int) else item

    fields = {name: moved(getattr(value, name), is_id=name in ID_FIELDS) for name in value.__struct_fields__}
    return replace(value, **fields)


def ids_in(value: object, *, is_id: bool = False) -> Iterator[int]:
    if isinstance(value, Struct) and not isinstance(value, Record):
        for name in value.__struct_fields__:
            yield from ids_in(getattr(value, name), is_id=name in ID_FIELDS)
    elif isinstance(value, tuple):
        for each in value:
            yield from ids_in(each, is_id=is_id)
    elif is_id and isinstance(value, int):
        yield value


def name_of(record: Record, state: State) -> str:
    if isinstance(record, Unit):
        return (
            state.of(Character, record.home).get(record.character) or state.of(Character, PARTY)[record.character]
        ).name
    return getattr(record, "name", "")


def added_by(changes: Iterable[Change], after: State) -> Added:
    new = sorted((change.record for change in changes if not change.before), key=lambda record: record.id)
    return {record.id: (record.shelf, split_number(name_of(record, after))[0]) for record in new}


def paired(old: Added, new: Added) -> dict[int, int]:
    """The new id of each record that is added again: the second Gaki of before is the second Gaki of now."""
    alike: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for id, what in reversed(new.items()):
        alike[what].append(id)
    return {id: alike[what].pop() for id, what in old.items() if alike[what]}
