"""What a record holds of abilities, however deep, and what those need from the rest of the campaign."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from gm_companion.model.abilities.records import Clause, Condition, Cost, Summon, Tally
from gm_companion.model.names import fold
from gm_companion.model.records import (
    Character,
    ConditionKind,
    Encounter,
    Gear,
    Record,
    RollTable,
    Row,
    Template,
    Unit,
    Zone,
)

Piece = Gear | Condition | Row
"""Whatever is edited in one go and can hold an ability or an effect."""
T = TypeVar("T")


def pieces_of(record: Record) -> Iterator[Piece]:
    match record:
        case Character():
            yield from record.sheet.gear
            yield from record.conditions
        case Unit():
            yield from filter(None, (*record.conditions, record.stance))
        case Zone():
            yield from record.conditions
        case ConditionKind():
            yield record.condition
        case RollTable():
            yield from record.rows
        case Encounter():
            yield from (Row(effects=event.effects) for event in record.events if event.effects)
        case Template():
            yield from filter(None, (record.gear,))
            for inner in filter(None, (record.character, *record.zones)):
                yield from pieces_of(inner)


def distinct_pieces(records: Iterable[Record]) -> Iterator[tuple[Record, Piece]]:
    """Each with the first record that holds it. A crowd's copies are gone through once."""
    seen = set()
    for record in records:
        for piece in pieces_of(record):
            likeness = msgspec.json.encode(piece)
            if likeness not in seen:
                seen.add(likeness)
                yield record, piece


def parts_of(records: Iterable[Record]) -> Iterator[Struct]:
    """Every ability, effect, condition, cost and clause in them."""
    waiting: list[object] = [piece for _, piece in distinct_pieces(records)]
    while waiting:
        item = waiting.pop()
        if isinstance(item, Struct):
            yield item
            waiting += astuple(item)
        elif isinstance(item, tuple):
            waiting += item


def summoned_by(records: Iterable[Record]) -> set[str]:
    """The folded names of the library entries that they summon."""
    return {fold(part.entry) for part in parts_of(records) if isinstance(part, Summon) and part.entry}


def all_summoned_by(records: Iterable[Record], library: Iterable[Template]) -> list[Template]:
    """The creatures that they summon, and those that these summon in turn."""
    creatures = {fold(entry.name): entry for entry in library if entry.character}
    found: list[Template] = []
    while more := [creatures.pop(name) for name in sorted(summoned_by(records)) if name in creatures]:
        found += more
        records = more
    return found


def counters_named_by(records: Iterable[Record]) -> set[str]:
    """The folded names of those that they spend, change or ask about."""
    names: list[str] = []
    for part in parts_of(records):
        if isinstance(part, Cost | Tally):
            names.append(part.counter)
        elif isinstance(part, Clause) and part.fact == "has":
            names += part.names
    return {fold(name) for name in names if name}


def summoning(value: T, entries: Mapping[str, str]) -> T:
    """A copy that summons other library entries. `entries` has each new name by the folded old one."""
    return cast(T, _summoning(value, entries)) if entries else value


def _summoning(value: Any, entries: Mapping[str, str]) -> Any:
    if isinstance(value, Summon):
        return replace(value, entry=entries.get(fold(value.entry), value.entry))
    if isinstance(value, Struct):
        return replace(value, **{name: _summoning(item, entries) for name, item in asdict(value).items()})
    if isinstance(value, tuple):
        return tuple(_summoning(item, entries) for item in value)
    return value
