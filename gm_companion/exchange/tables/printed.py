"""A roll table as it was printed, and the table that it makes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from gm_companion.model import limits
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief, fold_text, read_name, read_text
from gm_companion.model.records import RollTable, Row
from gm_companion.model.refusal import Refusal
from gm_companion.model.tables.dice import D100, dice_for, read_table_dice, results_of
from gm_companion.model.tables.ranges import NO_HIGH, NO_LOW, Range, fold_figures, range_text

_DIE = r"[0-9]{0,2}d(?:[0-9]{1,5}|%)"
_DICE = re.compile(rf"(?<![a-z0-9]){_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]{{1,3}}))*(?![a-z0-9])", re.IGNORECASE)
_PERCENTILE = re.compile(r"^%$|\bd00\b|\bpercentile\b", re.IGNORECASE)
_ROLL_WORD = re.compile(r"(?:die |dice |d )?(?:roll|range|die|dice)s?|出目|ダイス目?|ロール|주사위|눈")
_NO_NAME = re.compile(
    r"(?:result|effect|outcome|description|title|text|name|entry|sheet|table)s? ?[0-9]*|結果|内容|効果|결과|表"
)
_AROUND_DICE = re.compile(r"\b(?:roll|dice|die)\b(?: an?\b| on\b)?|[(\[（【]\s*[)\]）】]", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.:!?](?= )|[。：]| [–—-] ")
_HEADING = re.compile(r"#.*|\*\*[^*]++\*\*:?")
_PAGE_NUMBER = re.compile(r"(?:page|pg?\.?)? ?[-–—]? ?[1-9][0-9]{0,3}(?: [-–—])?", re.IGNORECASE)
LONGEST_HEADER, _LONGEST_TITLE = 120, 60
_D66_NEXT_ROW = 5  # 16 is followed by 21


@dataclass
class PrintedRow:
    range: Range
    title: str
    text: str = ""


@dataclass
class PrintedTable:
    rows: list[PrintedRow]
    name: str = ""
    dice: str = ""  # where a header names them
    header: str = ""  # of the column of ranges
    has_header: bool = False  # a row of them, though that column's may be empty
    may_be_roster: bool = False
    may_be_list: bool = False  # numbered lines in a note whose tables are drawn as tables
    is_titled: bool = False  # its name stood above it, and is not just a column's
    notes: list[Message] = field(default_factory=list)
    doubts: list[Message] = field(default_factory=list)  # notes that do not count against this way of reading it

    @property
    def ranges(self) -> list[Range]:
        return [row.range for row in self.rows]

    @property
    def breaks(self) -> int:
        """How often a row does not begin where the one before it ends."""
        ranges = sorted(set(self.ranges) - {Range(0, 0)})
        return sum(not follows(*pair) for pair in pairwise(ranges)) + len(self.rows) - len(set(self.ranges))


def follows(before: Range, after: Range) -> bool:
    step = after.low - before.high
    carries = before.high % 10 == 6 and step == _D66_NEXT_ROW and before.high > 10
    carries_twice = before.high % 100 == 66 and after.low == before.high + 45  # on a d666, 166 and then 211
    tops_out = after == (0, 0) and before.high in (9, 99)
    return step == 1 or carries or carries_twice or tops_out


def dice_named(header: str) -> str:
    if len(header) > LONGEST_HEADER:
        return ""
    header = fold_figures(header).strip()
    if _PERCENTILE.search(header):
        return D100
    if found := _DICE.search(header):
        with suppress(Refusal):
            return read_table_dice(found[0])
    return ""


def heads_ranges(header: str) -> bool:
    """`d20` or `Roll` does."""
    return bool(dice_named(header) or _ROLL_WORD.fullmatch(fold_text(header[:LONGEST_HEADER]).strip(" :")))


def is_heading(line: str) -> bool:
    """In Markdown, or a line that is all in bold."""
    return bool(_HEADING.fullmatch(line.strip()))


def name_in(header: str) -> str:
    """What a heading says besides its dice. Empty if that is only a word such as Result."""
    if len(header) > LONGEST_HEADER:
        return ""
    if found := _DICE.search(fold_figures(header)):
        header = _AROUND_DICE.sub(" ", header[: found.start()] + header[found.end() :])
    name = " ".join(header.split()).strip(" #*_=:：,;|-–—.")
    return "" if _NO_NAME.fullmatch(fold_text(name)) or heads_ranges(name) else name


def may_be_page_number(line: str) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(fold_figures(line.strip())))


def page_number_note(line: str) -> Message:
    return message("page-number", text=line.strip())


def _title_and_text(row: PrintedRow) -> tuple[str, str]:
    """A long entry is titled by its first sentence."""
    title, _, more = row.title.strip().partition("\n")
    if len(title) > _LONGEST_TITLE and (end := _SENTENCE_END.search(title, 2, _LONGEST_TITLE)):
        title, more = title[: end.start() + (end[0] in "!?")], f"{title[end.end() :].strip()}\n{more}"
    elif len(title) > limits.NAME_LENGTH:
        title, more = brief(title, _LONGEST_TITLE), row.title
    text = "\n".join(filter(None, (more.strip(), row.text.strip())))
    return read_name(title) if title.strip() else "", read_text(text)


def _with_zero_as_top(rows: Sequence[PrintedRow]) -> list[PrintedRow]:
    """A table of 0 to 9 or 00 to 99 is for dice whose top face is printed as zeros."""
    top = max(row.range.high for row in rows) + 1
    if top not in (10, 100, 1000) or min(row.range.low for row in rows) != 0:
        return list(rows)
    zeros = [row for row in rows if row.range.low == 0]
    above = [PrintedRow(Range(max(1, row.range.low), row.range.high), row.title, row.text) for row in rows]
    return [row for row in above if row.range.high] + [
        PrintedRow(Range(top, top), row.title, row.text) for row in zeros
    ]


def _dice(printed: PrintedTable, ranges: Sequence[Range]) -> tuple[str, Message | None]:
    """The dice, and what the GM should be told of the choice."""
    fitted = dice_for(ranges)
    if not printed.dice:
        is_open = any(each.low == NO_LOW or each.high == NO_HIGH for each in ranges)
        is_certain = fitted.startswith("d") and not is_open
        return fitted, None if is_certain else message("no-dice-named", dice=fitted)
    most = results_of(printed.dice).totals[-1]
    if 2 * sum(most < each.high < NO_HIGH for each in ranges) > len(ranges):
        return fitted, message("rows-past-dice", named=printed.dice, dice=fitted)
    return printed.dice, None


def as_table(printed: PrintedTable, default_name: str) -> tuple[RollTable, list[Message]]:
    """With notes on whatever is not just as it was printed."""
    name = read_name(brief(printed.name or default_name.strip() or "Imported table", LONGEST_HEADER))
    if len(printed.rows) > limits.LIST_LENGTH:
        raise Refusal(f"A table holds at most {limits.LIST_LENGTH:,} rows, and {name} has {len(printed.rows):,}.")
    if backwards := next((each for each in printed.ranges if each.low > each.high), None):
        raise Refusal(f"In {name}, the range {range_text(backwards)} runs backwards. Write its lower number first.")
    gives_zero = printed.dice and results_of(printed.dice).totals[0] <= 0
    entries = printed.rows if gives_zero else _with_zero_as_top(printed.rows)
    dice, remark = _dice(printed, [entry.range for entry in entries])
    rows = tuple(Row(*entry.range, *_title_and_text(entry)) for entry in entries)
    notes = [message("about", subject=name, note=note) for note in (remark, *printed.notes, *printed.doubts) if note]
    return RollTable(name=name, rows=rows, dice=dice), notes
