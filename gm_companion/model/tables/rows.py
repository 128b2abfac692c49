"""Laying out the rows of a roll table, and their chances."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from operator import itemgetter

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief
from gm_companion.model.records import RollTable, Row
from gm_companion.model.refusal import Refusal
from gm_companion.model.tables.dice import dice_for, results_of
from gm_companion.model.tables.ranges import NO_HIGH, NO_LOW, Range, as_range, range_text


def row_for(table: RollTable, number: int) -> Row:
    """Where rows overlap, the upper one."""
    gap = Row(number, number, "No row", f"The table has no row for {number}.")
    return next((row for row in table.rows if row.low <= number <= row.high), gap)


def find_again(table: RollTable, row: Row, number: int) -> int:
    """Where the row that had that number is now. Its range may have changed since, but nothing else of it."""
    alike = [at for at, each in enumerate(table.rows) if replace(each, low=row.low, high=row.high) == row]
    if not alike:
        raise Refusal("That row has been changed or removed in the meantime.")
    identical = [at for at in alike if table.rows[at] == row]
    return min(identical or alike, key=lambda at: abs(at - number))


def read_range(text: str, dice: str) -> Range:
    results = results_of(dice)
    typed = as_range(text) or as_range("-".join(text.split()))
    least, most = results.totals[0], results.totals[-1]
    if typed == (0, 0) and least > 0 and most == 10:  # a d10 prints its top face so
        return Range(most, most)
    if typed and typed.low <= typed.high:
        is_open = typed.low == NO_LOW or typed.high == NO_HIGH
        if is_open or (least <= typed.low and typed.high <= most):
            return typed
    example = f"{least}-{results.totals[max(1, len(results.totals) // 10 - 1)]}"
    raise Refusal(f'A range runs upward within {results.span}, such as {example}, not "{brief(text)}".', field="range")


def coverage(table: RollTable) -> list[int]:
    """How many rows hold each result of the dice."""
    results = results_of(table.dice)
    steps = [0] * (len(results.totals) + 1)  # by how much the count rises or falls at each result
    for places in filter(None, map(results.within, table.rows)):
        steps[places.start] += 1
        steps[places.stop] -= 1
    return list(accumulate(steps[:-1]))


def chances(table: RollTable) -> list[Fraction]:
    """Of each row coming up, so a result that an upper row takes does not count again."""
    results = results_of(table.dice)
    nobody = len(table.rows)  # the owner of a result that no row holds
    owners = [nobody] * len(results.totals)
    for number, row in reversed(list(enumerate(table.rows))):
        if places := results.within(row):
            owners[places.start : places.stop] = [number] * len(places)
    ways = [0] * (nobody + 1)
    for owner, count in zip(owners, results.ways, strict=True):
        ways[owner] += count
    in_all = sum(ways)
    return [Fraction(count, in_all) for count in ways[:nobody]]


def table_flaws(table: RollTable) -> list[Message]:
    """Gaps, overlaps, and rows that the dice cannot reach."""
    results = results_of(table.dice)
    flaws = [message("runs-backwards", low=row.low, high=row.high) for row in table.rows if row.low > row.high]
    held = [(total, min(2, rows)) for total, rows in zip(results.totals, coverage(table), strict=True)]
    for rows, run in groupby(held, key=itemgetter(1)):  # runs of results that no row, one row, or several rows hold
        if rows != 1:
            first, *rest = (total for total, _ in run)
            span = f"{first}-{rest[-1]}" if rest else str(first)
            flaws.append(message("overlap" if rows else "gap", span=span))
    beyond = [row for row in table.rows if row.low <= row.high and not results.within(row)]
    return flaws + [message("never-comes-up", range=range_text(row), dice=table.dice) for row in beyond]


def spread(table: RollTable) -> tuple[Row, ...]:
    """In the same order, with chances as even as the dice allow."""
    results = results_of(table.dice)
    count = len(table.rows)
    if count > len(results.totals):
        raise Refusal(f"{table.dice} gives {len(results.totals):,} results, too few for {count:,} rows.")
    so_far = list(accumulate(results.ways))
    rows = []
    start = 0
    for number, row in enumerate(table.rows, 1):
        fair = bisect_right(so_far, so_far[-1] * number // count)
        # This row gets at least one result, and leaves one for each row below it.
        stop = min(max(fair, start + 1), len(so_far) - (count - number))
        rows.append(replace(row, low=results.totals[start], high=results.totals[stop - 1]))
        start = stop
    return tuple(rows)


def is_even(table: RollTable) -> bool:
    return len(table.rows) <= len(results_of(table.dice).totals) and table.rows == spread(table)


def is_blank(row: Row) -> bool:
    return not (row.title or row.text or row.effects)


def with_dice(table: RollTable, dice: str) -> RollTable:
    """Ranges that the GM set are kept. Those of rows that are still empty and even follow the dice."""
    changed = replace(table, dice=dice)
    if not (all(map(is_blank, table.rows)) and is_even(table)):
        return changed
    changed = replace(changed, rows=table.rows[: len(results_of(dice).totals)])
    return replace(changed, rows=spread(changed))


def next_row(table: RollTable) -> tuple[int, Row]:
    """A blank row and its place. It fills the first gap; with none it shares the top, and so changes nobody's odds."""
    totals = results_of(table.dice).totals
    counts = [*coverage(table), 1]  # the 1 closes a gap that runs to the end
    if all(counts):
        return len(table.rows), Row(totals[-1], totals[-1])
    start = counts.index(0)
    stop = next(place for place in range(start, len(counts)) if counts[place])
    gap = Row(totals[start], totals[stop - 1])
    return next((at for at, row in enumerate(table.rows) if row.low > gap.low), len(table.rows)), gap


def lengthened(table: RollTable, count: int) -> tuple[Row, ...]:
    """With blank rows at the end to make up that many. Rows that were even stay even."""
    room = min(len(results_of(table.dice).totals), limits.LIST_LENGTH)
    if count <= len(table.rows):
        return table.rows
    if count > room:
        raise Refusal(f"That would make {count:,} rows, and a {table.dice} has room for {room:,}.")
    if not table.role and is_even(table):  # the rules' own odds are left alone
        return spread(replace(table, rows=table.rows + (Row(),) * (count - len(table.rows))))
    while len(table.rows) < count:
        _, row = next_row(table)
        table = replace(table, rows=(*table.rows, row))
    return table.rows


def _ranges(rows: Sequence[Row]) -> list[Range]:
    return [Range(row.low, row.high) for row in rows]


def with_pasted(table: RollTable, pasted: RollTable, *, dice_named: bool) -> RollTable:
    """Pasted rows take the place of those that they cover, so a long table can come a page at a time.

    A table for other dice takes the place of them all.
    """
    written = [row for row in table.rows if not is_blank(row)]
    for_other_dice = dice_named and pasted.dice != table.dice
    if table.role and for_other_dice:
        raise Refusal(f"The rules roll {table.dice} on {table.name}, and that is a table for {pasted.dice}.")
    if not table.role and (for_other_dice or not written):
        return replace(table, rows=pasted.rows, dice=pasted.dice)
    results = results_of(table.dice)
    taken = coverage(replace(table, rows=pasted.rows))

    def is_covered(row: Row) -> bool:
        places = results.within(row)
        return bool(places) and all(taken[places.start : places.stop])

    kept = [row for row in written if not is_covered(row)]
    rows = tuple(sorted([*pasted.rows, *kept], key=lambda row: row.low))
    outgrown = not (table.role or dice_named or all(map(results.within, pasted.rows)))
    return replace(table, rows=rows, dice=dice_for(_ranges(rows)) if outgrown else table.dice)
