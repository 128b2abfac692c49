"""The story: the steps in force as they now stand, with each amended stretch in its corrected form.

An amendment deletes nothing. It is one more step, which holds the corrected steps and says which ones they replace.
"""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from gm_companion.model.log import Entry
from gm_companion.model.state import Change
from gm_companion.storage.reader import Reader, read_entry
from gm_companion.storage.rows import Step


class Amendment(Struct, frozen=True, array_like=True):
    """A step's `amends`. These take the place of all from `first` on, under the same numbers, less any struck out."""

    first: int
    steps: list[Step]


read_amendment = msgspec.json.Decoder(Amendment).decode


class Retold(Struct, frozen=True, kw_only=True):
    """A step as it comes out when played again, not yet saved."""

    number: int
    title: str
    commands: str  # as a step stores them
    changes: Sequence[Change]  # one for each record
    entries: Sequence[Entry]
    night: int


def latest_first(reader: Reader) -> Iterator[Step]:
    """Each is read only when it is asked for, which must be within `reader.reading()`."""
    replaced_from = reader.step + 1
    for number in range(reader.step, 0, -1):
        step = reader.read_step(number)
        if step.amends:
            amendment = read_amendment(step.amends)
            yield from (each for each in reversed(amendment.steps) if each.id < replaced_from)
            replaced_from = min(replaced_from, amendment.first)
        elif number < replaced_from:
            yield step


def entries_of(reader: Reader, step: Step) -> list[Entry]:
    """What one step of the story logged."""
    if step.log_start == step.log_end:
        return []
    entries = [read_entry(row.body) for row in reader.log_rows(step.log_start, step.log_end)]
    reader.need_known_events({entry.event for entry in entries})
    return entries
