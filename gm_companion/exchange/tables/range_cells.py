"""The ranges that one cell of a roll table may mean, even after a spreadsheet has made a date of it."""

import re

from gm_companion.exchange.spreadsheets.cells import SHORT_MONTHS, unguard
from gm_companion.model.names import fold_text
from gm_companion.model.tables.ranges import Range, as_range, listed_faces

_MONTH = rf"(?P<month>{'|'.join(SHORT_MONTHS)})[a-z]*\.?"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_MIDNIGHT = r"(?:[ t]0?0:00(?::00)?)?"
_DATES = tuple(
    re.compile(pattern + _MIDNIGHT)
    for pattern in (
        _YEAR + r"[-/.年] ?(?P<one>[0-9]{1,2})[-/.月] ?(?P<other>[0-9]{1,2})日?",  # 2024-01-05
        r"(?P<one>[0-9]{1,2})[-/.](?P<other>[0-9]{1,2})[-/.]" + _YEAR,  # 1/5/2024
        r"(?P<one>[0-9]{1,2})[月월] ?(?P<other>[0-9]{1,2})[日일]",  # 1月5日
        r"(?P<other>[0-9]{1,2})[-. ]{1,2}" + _MONTH,  # 5-Jan
        _MONTH + r"[- ](?P<other>[0-9]{1,2})",  # Jan-05
    )
)
_FOOTNOTE_MARKS = "*†‡¹²³⁴"
_LONGEST_RANGE = 60


def ranges_from_date(cell: str) -> list[Range]:
    """The ranges that a spreadsheet may have turned into this date: 1-5 becomes 5 January or 1 May, by country."""
    folded = fold_text(cell[:_LONGEST_RANGE])
    date = next((found.groupdict() for pattern in _DATES if (found := pattern.fullmatch(folded))), None)
    if not date:
        return []
    one = SHORT_MONTHS.index(date["month"]) + 1 if "month" in date else int(date["one"])
    other = int(date["other"]) or 100  # 00 is the top of a d100
    low, high = sorted((one, other))
    ranges = [Range(low, high)]
    if "year" in date and low == 1:  # 11-20 becomes the first of November 2020
        ranges.append(Range(high, int(date["year"]) % 100 or 100))
    return [span for span in ranges if span.low < span.high]


def scattered_faces(cell: str) -> list[Range]:
    """Faces that make no one range, such as `1, 3, 5`. Each becomes a row."""
    if as_range(cell) or ranges_from_date(cell):
        return []
    return [Range(face, face) for face in listed_faces(cell)]


def possible_ranges(cell: str) -> list[Range]:
    """More than one only for a date. Of scattered faces, the first stands for them all."""
    if len(cell) > _LONGEST_RANGE or not re.search(r"\d", cell):
        return []
    # People write ="1-5" to keep a spreadsheet from making a date of it.
    if written := as_range(unguard(cell).removeprefix("=").strip('"').rstrip(_FOOTNOTE_MARKS)):
        return [written]
    return ranges_from_date(cell) or scattered_faces(cell)[:1]
