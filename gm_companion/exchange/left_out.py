"""Notes on what an import leaves out of a file. Each function gives none if it is given nothing."""

from collections.abc import Sequence

from gm_companion.exchange.spreadsheets.cells import GLIMPSED_CELLS, Row, glimpse
from gm_companion.model.messages import Message, listed, message
from gm_companion.model.names import brief


def _stretch(rows: Sequence[Row]) -> Message:
    first, cells = rows[0]
    text = brief(glimpse([cell for cell in cells[:GLIMPSED_CELLS] if cell.strip()]))
    if len(rows) == 1:
        return message("one-row", row=first, text=text)
    return message("several-rows", first=first, last=rows[-1][0], text=text)


def above_header(rows: Sequence[Row]) -> list[Message]:
    """A title, which is one cell in the first row, is no loss."""
    if rows and sum(bool(cell.strip()) for cell in rows[0][1]) == 1:
        rows = rows[1:]
    return [message("above-header", rows=_stretch(rows))] if rows else []


def further_block(rows: Sequence[Row]) -> list[Message]:
    return [message("further-block", rows=_stretch(rows))] if rows else []


def no_roll_tables(names: Sequence[str]) -> list[Message]:
    quoted = [message("quoted", text=brief(name)) for name in names]
    return [message("not-plainly-tables", names=listed(quoted))] if names else []


def prose(lines: Sequence[tuple[int, str]]) -> list[Message]:
    """Each line comes with its number."""
    if not lines:
        return []
    first_number, first_line = lines[0]
    text = brief(first_line.strip())
    if len(lines) == 1:
        return [message("line-of-prose", line=first_number, text=text)]
    return [message("lines-of-prose", lines=listed([str(number) for number, _ in lines], 5), text=text)]


def above_table(lines: Sequence[str]) -> list[Message]:
    return [message("words-above", text=brief(" ".join(lines)))] if lines else []
