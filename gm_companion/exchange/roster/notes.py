"""The notes on a roster's sheet, its columns and its cells."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from gm_companion.exchange import left_out
from gm_companion.exchange.reading import Choices, Column, Place, Remark
from gm_companion.exchange.roster.cell_values import CellReader
from gm_companion.exchange.roster.finding import Found
from gm_companion.model.messages import Message, listed, message

_NOTES_FOR_A_COLUMN = 8
_ROWS_NAMED = 5


def _row_numbers(numbers: Sequence[int]) -> Message:
    return listed([str(number) for number in numbers], _ROWS_NAMED)


def on_sheet(
    found: Found, name: str, columns: Sequence[Column], reader: CellReader, choices: Choices
) -> Iterator[Message]:
    if not choices.attended:  # the preview asks instead
        yield from (message("second-name", column=column.place) for column in columns if column.is_second_name)
    if found.others and choices.sheet is None:
        yield message("one-sheet-read", sheet=name, others=listed(found.others))
    yield from left_out.above_header(found.above)
    for column in columns:
        if column.reason:
            yield message("column-ignored", column=column.place, reason=column.reason)
        elif column.note:
            yield message("on-column", column=column.place, note=column.note)
        elif column.is_told_by_cells:
            yield message("column-told-by-cells", column=column.place, field=reader.label(column.field))


def on_dividers(numbers: Collection[int]) -> list[Message]:
    if not numbers:
        return []
    return [message("divider" if len(numbers) == 1 else "dividers", rows=_row_numbers(sorted(numbers)))]


def on_cells(remarks: Mapping[Place, Remark], columns: Sequence[Column]) -> dict[Message, Place]:
    """Each with its first cell. Cells that read alike share a note, and a column of many notes ends in a count."""
    rows_by_column_and_note: dict[int, dict[Message, list[int]]] = {}
    for (number, index), remark in remarks.items():
        if remark.note:
            rows_by_column_and_note.setdefault(index, {}).setdefault(remark.note, []).append(number)
    placed = {}
    for column in columns:
        notes = list(rows_by_column_and_note.get(column.index, {}).items())
        for note, numbers in notes[:_NOTES_FOR_A_COLUMN]:
            rows = _row_numbers(numbers)
            on_cells = message(
                "on-cell" if len(numbers) == 1 else "on-cells", rows=rows, column=column.place, note=note
            )
            placed[on_cells] = (numbers[0], column.index)
        further_rows = [number for _, numbers in notes[_NOTES_FOR_A_COLUMN:] for number in numbers]
        if further_rows:
            more = message("more-cells", column=column.place, count=len(further_rows))
            placed[more] = (further_rows[0], column.index)
    return placed
