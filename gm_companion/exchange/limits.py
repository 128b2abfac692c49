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
JSON_DEPTH = 64
"""Lists and objects, one within another. The deepest ability that can be played takes about half of it."""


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


def too_deep() -> Refusal:
    return Refusal(f"JSON is nested at most {JSON_DEPTH} deep, and this is deeper.")


def need_shallow(document: object) -> None:
    level = [document]
    for _ in range(JSON_DEPTH):
        groups = [item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)]
        level = [item for group in groups for item in group if isinstance(item, dict | list)]
    if level:
        raise too_deep()
