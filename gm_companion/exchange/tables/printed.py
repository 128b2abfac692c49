"""A roll table as it was printed, and the table that it makes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from gm_companion.model import limits
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief, fold_text, read_name, read_text
from gm_companion.model.records import RollTable, Row
from gm_companion.model.refusal import Refusal
from gm_companion.model.tables.dice import D100, dice_for, read_table_dice, results_of
from gm_companion.model.tables.ranges import NO_HIGH, NO_LOW, Range, fold_figures, range_text

_DIE = r"[0-9]{0,2}d(?:[0-9]{1,5}|%)"
_DICE = re.compile(rf"(?<![a-z0-9]){_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]{{1,3}}))*(?![a-z0-9])", re.IGNORECASE)  # 2d6+1
_PERCENTILE = re.compile(r"^%$|\bd00\b|\bpercentile\b", re.IGNORECASE)
_ROLL_WORD = re.compile(r"(?:die |dice |d )?(?:roll|range|die|dice)s?|出目|ダイス目?|ロール|주사위|눈")
_NO_NAME = re.compile(
    r"(?:result|effect|outcome|description|title|text|name|entry|sheet|table)s? ?[0-9]*|結果|内容|効果|결과|表"
)
# What is left of `Roll a d6` or `Weather (d6)` once the dice are taken out.
_AROUND_DICE = re.compile(r"\b(?:roll|dice|die)\b(?: an?\b| on\b)?|[(\[（【]\s*[)\]）】]", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.:!?](?= )|[。：]| [–—-] ")
_HEADING = re.compile(r"#.*|\*\*[^*]++\*\*:?")
_PAGE_NUMBER = re.compile(r"(?:page|pg?\.?)? ?[-–—]? ?[1-9][0-9]{0,3}(?: [-–—])?", re.IGNORECASE)  # `p. 42`, `- 42 -`

LONGEST_HEADER = 120
_SHORTEST_TITLE = 2
_LONGEST_TITLE = 60
ZEROS = Range(0, 0)
"""`0` or `00`, which is how the top face of a d10 or d100 is often printed."""
_D666_NEXT_ROW = 45  # 166 is followed by 211
_D66_NEXT_ROW = 5  # 16 is followed by 21


@dataclass
class PrintedRow:
    range: Range
    title: str
    text: str = ""


@dataclass(kw_only=True)
class PrintedTable:
    rows: list[PrintedRow] = field(default_factory=list)
    name: str = ""
    dice: str = ""  # where a header names them
    header: str = ""  # of the column of ranges
    has_header: bool = False  # a row of headings, even if `header` is empty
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
        distinct = set(self.ranges)
        gaps = sum(not follows(before, after) for before, after in pairwise(sorted(distinct - {ZEROS})))
        repeats = len(self.rows) - len(distinct)
        return gaps + repeats

    @property
    def has_spans(self) -> bool:
        """Whether any row has more than one number."""
        return any(span.low != span.high for span in self.ranges)


def follows(before: Range, after: Range) -> bool:
    step = after.low - before.high
    carries_on_d66 = before.high > 10 and before.high % 10 == 6 and step == _D66_NEXT_ROW
    carries_on_d666 = before.high % 100 == 66 and step == _D666_NEXT_ROW
    ends_in_zeros = after == ZEROS and before.high in (9, 99)
    return step == 1 or carries_on_d66 or carries_on_d666 or ends_in_zeros


def are_in_sequence(ranges: Sequence[Range]) -> bool:
    return all(follows(before, after) for before, after in pairwise(ranges))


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
    """Whether it could head a column of ranges, as `d20` or `Roll` could."""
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
    end = _SENTENCE_END.search(title, _SHORTEST_TITLE, _LONGEST_TITLE)
    if len(title) > _LONGEST_TITLE and end:
        more = f"{title[end.end() :].strip()}\n{more}"
        title = title[: end.end()] if end[0] in "!?" else title[: end.start()]
    elif len(title) > limits.NAME_LENGTH:
        more = row.title
        title = brief(title, _LONGEST_TITLE)
    text = "\n".join(filter(None, (more.strip(), row.text.strip())))
    if not title.strip():
        return "", read_text(text)
    return read_name(title), read_text(text)


def _as_row(row: PrintedRow) -> Row:
    title, text = _title_and_text(row)
    return Row(low=row.range.low, high=row.range.high, title=title, text=text)


def _with_zero_as_top(rows: Sequence[PrintedRow]) -> list[PrintedRow]:
    """A table of 0 to 9 or 00 to 99 is for dice whose top face is printed as zeros."""
    top = max(row.range.high for row in rows) + 1
    if top not in (10, 100, 1000) or min(row.range.low for row in rows) != 0:
        return list(rows)
    from_one = [replace(row, range=Range(max(1, row.range.low), row.range.high)) for row in rows if row.range.high]
    at_top = [replace(row, range=Range(top, top)) for row in rows if row.range.low == 0]
    return from_one + at_top


def _dice(printed: PrintedTable, ranges: Sequence[Range]) -> tuple[str, Message | None]:
    """The dice, and what the GM should be told of the choice."""
    fitted = dice_for(ranges)
    if not printed.dice:
        is_open = any(each.low == NO_LOW or each.high == NO_HIGH for each in ranges)
        is_certain = fitted.startswith("d") and not is_open  # one die; several could give the same totals in other ways
        if is_certain:
            return fitted, None
        return fitted, message("no-dice-named", dice=fitted)
    most = results_of(printed.dice).totals[-1]
    past_the_dice = sum(most < each.high < NO_HIGH for each in ranges)
    if past_the_dice > len(ranges) / 2:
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
    rows = tuple(map(_as_row, entries))
    notes = [message("about", subject=name, note=note) for note in (remark, *printed.notes, *printed.doubts) if note]
    return RollTable(name=name, rows=rows, dice=dice), notes
