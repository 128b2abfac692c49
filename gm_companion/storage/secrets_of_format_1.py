"""Format 2's changes to how secrets and the log are stored, as conversions of plain JSON."""

from collections.abc import Mapping
from typing import Any

Body = dict[str, Any]


def upgrade_entry(body: Body) -> Body:
    """Return a log entry of format 1 as format 2 stores it."""
    return body


def upgrade_record(shelf: str, body: Body, game: str, records: Mapping[int, Body]) -> Body:
    """Return a record of format 1 as format 2 stores it.

    `records` are all the bodies of format 1 at the same moment of the campaign's history.
    """
    return body
