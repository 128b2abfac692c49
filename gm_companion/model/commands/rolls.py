"""d100 tables."""

from itertools import groupby

from gm_companion.model.command import Command, Reply
from gm_companion.model.dice.source import Dice
from gm_companion.model.log import Throw
from gm_companion.model.records import RollTable, Row
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.sums import in_the_open
from gm_companion.model.wording import Remark


def percentile(faces: tuple[int, ...]) -> int:
    """Two d10 as tens and ones: a 10 reads 0, and 00 is 100."""
    return (faces[0] % 10 * 10 + faces[1] % 10) or 100


def roll_d100(dice: Dice) -> tuple[int, ...]:
    """The two d10 of a d100, which the GM may also give as the one number that they read."""
    if len(dice.spare) == 1:
        tens, ones = divmod(dice.roll(1, 100)[0] % 100, 10)
        return tens or 10, ones or 10
    return dice.roll(2, 10)


def d100_throw(faces: tuple[int, ...]) -> Throw:
    return in_the_open(Throw(faces=faces, total=percentile(faces), notes=(Remark("d100"),), tone="omen"))


def row_for(table: RollTable, number: int) -> Row:
    gap = Row(number, number, "No row", f"The table has no row for {number}.")
    return next((row for row in table.rows if row.low <= number <= row.high), gap)


def table_flaws(table: RollTable) -> list[str]:
    """Gaps, overlaps and rows that run backwards."""
    flaws = [f"{row.low}-{row.high} runs backwards" for row in table.rows if row.low > row.high]
    for rows, run in groupby(range(1, 101), lambda n: min(2, sum(row.low <= n <= row.high for row in table.rows))):
        first, *rest = run
        span = f"{first}-{rest[-1]}" if rest else str(first)
        if rows != 1:
            flaws.append(f"Overlap at {span}" if rows else f"Gap at {span}")
    return flaws


class RollD100(Command, frozen=True):
    """A bare d100, or one read on a table. What a table gives is for the GM to tell."""

    table: int = 0

    def run(self, scene: Scene) -> Reply:
        throw = d100_throw(roll_d100(scene.dice))
        if not self.table:
            scene.say("roll", what="d100", throws=(throw,))
            scene.title = "roll d100"
            return {"total": throw.total}
        table = scene.get(RollTable, self.table)
        row = row_for(table, throw.total)
        scene.say("table", what=f"{table.name}: {row.title}", throws=(throw,), detail=row.text)
        scene.title = f"roll on {table.name}"
        return {"total": throw.total, "row": row.title, "text": row.text}
