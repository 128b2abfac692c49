"""The rules reference: what `resources/` says of a game, and what a campaign itself holds."""

from gm_companion.reference.book import Book
from gm_companion.reference.entry import LINK, Block, Entry
from gm_companion.reference.written import Chart, entries

__all__ = ["LINK", "Block", "Book", "Chart", "Entry", "entries"]
