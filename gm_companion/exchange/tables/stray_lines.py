"""Lines that are copied from a book along with a table, and are no part of it."""

import re
from collections.abc import Sequence

from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief, fold_text

_PAGE = r"[1-9][0-9]{0,3}"
_CHAPTER = r"(?:chapter|part|appendix|section) (?:[0-9]+|[ivx]+|[a-z])\b"
_BAR = r" ?[|•·] ?"
_RUNNING_FOOT = re.compile(
    rf"{_CHAPTER}{_BAR}.+"  # Chapter 3 | Weather
    rf"|{_CHAPTER}[^,.]*(?<!page) {_PAGE}"  # Chapter 3 Weather 42
    rf"|{_PAGE}(?:{_BAR}| ){_CHAPTER}.*"  # 42 Chapter 3
    rf"|[^|•·0-9]+{_BAR}(?:page )?{_PAGE}"  # Weather • 42
    rf"|{_PAGE}{_BAR}[^|•·0-9]+"  # 42 • Weather
    rf"|page {_PAGE} ?(?:of|/) ?{_PAGE}"
    r"|(?:©|copyright (?:©|\(c\)|[0-9])).*"
)
# How a line ends when its sentence goes on.
_UNFINISHED = re.compile(r"(?:[,;:(&\-–—\xad]|\b(?:an?|the|of|to|in|on|at|by|and|or|for|from|with|see))$")
_LONGEST_FOOT = 120
_LONGEST_ENDING = 20
_SURELY_FITS = 0.75  # of the longest line, since letters differ in width


def is_running_foot(line: str) -> bool:
    """As `Chapter 3 | Weather 42`, `Weather • 42` and `Page 4 of 12` are."""
    return len(line) <= _LONGEST_FOOT and bool(_RUNNING_FOOT.fullmatch(" ".join(fold_text(line).split())))


def running_foot_note(line: str) -> Message:
    return message("page-foot", text=brief(line.strip()))


def begins_afresh(line: str, above: str) -> bool:
    """Whether it begins a sentence or a footnote, and the line above is not left unfinished."""
    return (line[:1].isupper() or line[:1] in "*†‡") and not _UNFINISHED.search(above.rstrip()[-_LONGEST_ENDING:])


def had_room(line: str, above: str, others: Sequence[str]) -> bool:
    """Whether its first word would have fitted on the line above, so that it was not wrapped from there."""
    longest = max(len(other.rstrip()) for other in others)
    return len(f"{above.rstrip()} {line.split()[0]}") <= _SURELY_FITS * longest
