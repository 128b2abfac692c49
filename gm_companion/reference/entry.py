"""One page of the reference, and how its names are compared."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from gm_companion.model.names import fold_for_search

LINK = re.compile(r"\[([^]|]+)(?:\|([^]]+))?\]")
WORD = re.compile(r"\w+")
LONGEST_NAME = 200  # characters

Rows = Sequence[Sequence[object]]
"""Of a grid on a page. The headings come first."""
Kind = Literal["text", "ours", "formula", "item", "plain", "heading", "table"]


class Block(Struct, frozen=True):
    """A paragraph or a grid. Grids, headings and "plain" paragraphs may hold the GM's own words, so have no links."""

    kind: Kind
    text: str = ""
    rows: Rows = ()


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    term: str
    chapter: str
    text: str = ""
    aliases: tuple[str, ...] = ()
    scent: str = ""
    house_rules: tuple[str, ...] = ()
    chart: bool = False
    ours: bool = False  # all of it is about how the app plays, and none of it is the author's
    own: tuple[Block, ...] = ()  # in place of `text`, for something that the campaign itself holds


def bare(name: str) -> str:
    """A name without its case, width, accents, punctuation or plural."""
    return " ".join(WORD.findall(fold_for_search(name[:LONGEST_NAME]))).removesuffix("s")
