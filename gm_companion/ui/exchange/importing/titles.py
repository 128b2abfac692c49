"""The import preview's words for what was read."""

from gm_companion.exchange.reading import MOST_FAULTS, Reading
from gm_companion.model.command import Reply
from gm_companion.model.names import brief


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def roll_tables(count: int) -> str:
    return _counted(count, "roll table", "roll tables")


def _amount(reading: Reading, count: int, *, to_library: bool) -> str:
    if reading.kind == "table":
        return roll_tables(count)
    if reading.kind == "library" or to_library:
        return _counted(count, "library entry", "library entries")
    return _counted(count, "unit", "units")


def arrivals(reading: Reading, reply: Reply, *, to_library: bool) -> str:
    """`3 units and 1 roll table`."""
    amount = _amount(reading, len(reply["added"]), to_library=to_library)
    if reading.kind == "roster" and reply.get("tables"):
        return f"{amount} and {roll_tables(len(reply['tables']))}"
    return amount


def heading(reading: Reading, reply: Reply | None, source: str, *, to_library: bool) -> str:
    """`reply` is the one that importing would give, and none if it would be refused."""
    rows = reading.row_count
    if reply and reply.get("skipped") and not (reply["added"] or reply.get("tables")):
        verb = "is" if rows == 1 else "are all"
        return f"The {_amount(reading, rows, to_library=to_library)} from {source} {verb} here already"
    amount = arrivals(reading, reply, to_library=to_library) if reply else _counted(rows, "row", "rows")
    if reading.title:
        return f"{brief(reading.title)}: {amount} from {source}"
    return f"{amount} from {source}"


def bad_cells(count: int) -> str:
    if count == 1:
        return "One cell cannot be read. Mend it, or skip its row or column."
    amount = f"At least {count}" if count >= MOST_FAULTS else str(count)
    return f"{amount} cells cannot be read. Mend them, or skip their rows or columns."
