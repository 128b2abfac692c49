"""How large an import may be."""

from gm_companion.model.refusal import Refusal

MEGABYTE = 1_000_000

ROSTER_BYTES = 10 * MEGABYTE
ROWS = 5_000
COLUMNS = 2_500
LISTED_NAMES = 50_000
"""Of gear and skills, in all of a roster's cells."""

MARKDOWN_LENGTH = 1_000_000
MARKUP_SIGNS = 50_000

UNPACKED_BYTES = 50 * MEGABYTE
WORKBOOK_CELLS = 2_000_000

JSON_BYTES = 100 * MEGABYTE
"""More than a roster's, since portraits travel in it."""
JSON_VALUES = 2_000_000


def need_size(size: int, suffix: str) -> None:
    most = JSON_BYTES if suffix == ".json" else ROSTER_BYTES
    if size > most:
        raise Refusal(f"It is too large: the limit is {most // MEGABYTE} MB.")


def too_many_rows() -> Refusal:
    return Refusal(f"A roster holds at most {ROWS:,} rows.")


def need_few_values(json: str) -> None:
    """Parsed, a value takes up to fifty times the room that it has in the text, so they are counted first."""
    values = sum(map(json.count, ",[{"))  # each value follows one of these signs
    if values > JSON_VALUES:
        raise Refusal(f"JSON holds at most {JSON_VALUES:,} values, and this has more. Export a part of it.")
