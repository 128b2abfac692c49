"""What each release stocked a new campaign with, as fingerprints, by which untouched stock is told from the GM's work.

resources/GAME/editions.json holds them. tests/storage/editions/make.py writes it.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion import content
from gm_companion.model.names import fold
from gm_companion.model.records import ConditionKind, Gear, RollTable, Template
from gm_companion.model.state import State

Stocked = Template | RollTable | ConditionKind
_DIGEST_BYTES = 8


class Edition(Struct, frozen=True):
    records: dict[str, str]  # each one's fingerprint, by its key
    rows: dict[str, list[str]]  # by their table's key
    gear: dict[str, str]  # the key of each entry of gear, by the fingerprint of a copy on a sheet
    sheets: dict[str, str]  # likewise of each creature


class Editions(Struct, frozen=True):
    released: dict[int, Edition]
    retired_gear: list[dict[str, Any]]  # that a new campaign no longer has


def fingerprint(value: Struct) -> str:
    """Values at their default are not written, so a field that is added later changes none."""
    return hashlib.blake2b(msgspec.json.encode(value, order="sorted"), digest_size=_DIGEST_BYTES).hexdigest()


def name_of(record: Stocked) -> str:
    return record.condition.name if isinstance(record, ConditionKind) else record.name


def key_of(record: Stocked) -> str:
    """What stands for the same thing in each edition. A table that the rules roll on is that one under any name."""
    match record:
        case RollTable(role=role) if role:
            return f"role:{role}"
        case ConditionKind(terrain=True):
            return f"hazard:{fold(name_of(record))}"
    return f"{record.shelf}:{fold(name_of(record))}"


def fingerprint_of(record: Stocked) -> str:
    return fingerprint(replace(record, id=0))


def stocked_in(state: State) -> list[Stocked]:
    return [*state.of(Template).values(), *state.of(RollTable).values(), *state.of(ConditionKind).values()]


def edition_of(records: Iterable[Stocked]) -> Edition:
    by_key = {key_of(record): record for record in records}
    entries = {key: entry for key, entry in by_key.items() if isinstance(entry, Template)}
    sheets = [(fingerprint(entry.character.sheet), key) for key, entry in entries.items() if entry.character]
    prints = [found for found, _ in sheets]
    return Edition(
        records={key: fingerprint_of(record) for key, record in by_key.items()},
        rows={key: list(map(fingerprint, each.rows)) for key, each in by_key.items() if isinstance(each, RollTable)},
        gear={fingerprint(entry.gear): key for key, entry in entries.items() if entry.gear},
        sheets={found: key for found, key in sheets if prints.count(found) == 1},  # or it could be a copy of either
    )


@cache
def _editions(game_id: str) -> Editions:
    return msgspec.json.decode(content.resource(f"{game_id}/editions.json"), type=Editions)


def released(game_id: str) -> Mapping[int, Edition]:
    return _editions(game_id).released


def retired_gear(game_id: str) -> Sequence[Gear]:
    sheet = {"gear": _editions(game_id).retired_gear}
    character = msgspec.convert({"sheet": sheet}, content.game(game_id).character_type)
    return character.sheet.gear
