"""The limit on how much one command may add, which copies would otherwise multiply past any file's size."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.records import Character, Record, Template
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import Change


def _sizes(record: Record | None) -> Iterator[int]:
    """In bytes, and gear by the piece, since a sheet may list one long piece a thousand times."""
    if isinstance(record, Template) and record.character:
        yield from _sizes(record.character)
        record = replace(record, character=None)
    if isinstance(record, Character) and record.sheet.gear:
        yield from (len(msgspec.json.encode(item)) for item in record.sheet.gear)
        record = replace(record, sheet=replace(record.sheet, gear=()))
    if record is not None:
        yield len(msgspec.json.encode(record))


def need_modest(size: int) -> None:
    if size > limits.ADDED_BYTES:
        raise Refusal(
            f"One action adds at most {limits.ADDED_BYTES // 10**6} MB of sheets and notes, with every copy counted."
            " Make fewer copies, or shorten the notes."
        )


def need_modest_growth(changes: Iterable[Change]) -> None:
    """Copies share their text until they are saved, so this refuses before any of it is multiplied."""
    growth = 0
    for change in changes:
        if change.after is not None:
            growth -= sum(_sizes(change.before))
            for size in _sizes(change.after):
                growth += size
                need_modest(growth)
