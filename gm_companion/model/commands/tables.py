"""Rolling on a table, and adding tables that were imported."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability, Play
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.rolls import FACES_KEPT
from gm_companion.model.dice.calls import Call
from gm_companion.model.dice.d100 import throw_d100_for
from gm_companion.model.dice.source import Dice
from gm_companion.model.log import Throw
from gm_companion.model.messages import Message, listed, message
from gm_companion.model.names import Namer
from gm_companion.model.records import Prompt, RollTable, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.tables.dice import D100, results_of
from gm_companion.model.tables.rows import row_for, table_flaws
from gm_companion.model.wording import Remark

INTRUSION = "intrusion"
"""The role of a table whose rows befall the whole fight, and no one unit. Its enemies are the party's."""


def _throw(scene: Scene, table: RollTable, unit: int) -> Throw:
    """For several dice the GM may give each face, or the one number that they make."""
    from gm_companion.model.dice.notation import parse

    notation, dice = table.dice, scene.dice
    if notation == D100:
        return throw_d100_for(scene, unit, table.name)
    expression = parse(notation)
    results = results_of(notation)
    notes = (Remark("dice", name=notation),)
    pools = expression.pools
    count = sum(pool.dice for pool in pools)
    if len(dice.spare) == 1 and count > 1:
        (total,) = dice.spare
        if total not in results.totals:
            raise Refusal(f"{notation} cannot give {total}. It gives {results.span}.", field="dice")
        return Throw(total=total, notes=notes, tone="omen", typed=True)
    if len(dice.spare) > count:
        raise Refusal(f"Too many dice: {len(dice.spare)} given for {notation}.", field="dice")
    is_a_plain_sum = [notation.removeprefix("1")] == [f"{pool.dice}d{pool.sides}".removeprefix("1") for pool in pools]
    calls = [
        Call(
            unit=unit,
            purpose="table",
            what=table.name,
            count=pool.dice,
            sides=pool.sides,
            needs_faces=not is_a_plain_sum,
        )
        for pool in pools
    ]
    rolls = scene.throw(*calls)
    typed = any(each.typed for each in rolls)
    if rolls and rolls[0].called:
        return Throw(total=rolls[0].pips, notes=notes, tone="omen", typed=True)
    rolled = expression.roll(Dice(dice.chance, [face for each in rolls for face in each.faces]))
    working = expression.working(rolled.faces)
    faces = rolled.faces[:FACES_KEPT]
    return Throw(faces=faces, total=rolled.total, notes=notes, tone="omen", working=working, typed=typed)


def _prompt(scene: Scene, row: Ability, named: Sequence[Unit]) -> Prompt:
    """It is numbered, since a question that already waits is not asked again, and a row may come up twice."""
    number = 1 + max((each.number for each in scene.encounter.prompts if each.kind == "row"), default=0)
    if not named:
        return Prompt("row", number=number, play=Play(row))
    user, target = named[0], named[-1]
    play = Play(row, user=user.id, side=user.side, targets=(target.id,))
    return Prompt("row", user.id, target.id, number, play=play)


class RollOnTable(Command, frozen=True):
    """With the table's own dice. What it gives is for the GM to tell.

    A row with effects waits to be applied: as if `unit` played it on `target`. Where only one is named, it is both.
    """

    table: int
    unit: int = 0
    target: int = 0

    def run(self, scene: Scene) -> Reply:
        table = scene.get(RollTable, self.table)
        throw = _throw(scene, table, self.unit)
        row = row_for(table, throw.total)
        scene.say("table", what=f"{table.name}: {row.title}", throws=(throw,), detail=row.text)
        named = [scene.unit(id) for id in (self.unit, self.target) if id]
        if row.effects:
            ability = Ability(row.title or table.name, effects=row.effects, law=row.text)
            scene.ask(_prompt(scene, ability, () if table.role == INTRUSION else named))
        scene.step.set_title(f"roll on {table.name}")
        return {"total": throw.total, "row": row.title, "text": row.text}


class AddTables(Command, frozen=True):
    """A name that is taken gets a number, so no table is ever replaced."""

    tables: tuple[RollTable, ...]
    notes: tuple[Message, ...] = ()  # whatever did not come in just as it was written

    def run(self, scene: Scene) -> Reply:
        namer = Namer(table.name for table in scene.of(RollTable).values())
        added = [scene.add(replace(table, name=namer.exact(table.name))) for table in self.tables]
        notes = list(self.notes)
        for table in added:
            scene.say("add-table", what=table.name, detail=table.dice)
            if flaws := table_flaws(table):
                notes.append(message("about", subject=table.name, note=listed(flaws, 3)))
        for note in notes:
            scene.say("import-note", message=note)
        scene.step.set_title(f"import {added[0].name}" if len(added) == 1 else f"import {len(added)} tables")
        return {
            "added": [table.name for table in added],
            "tables": [{"name": table.name, "dice": table.dice, "rows": len(table.rows)} for table in added],
            "ignored": [],
            "notes": list(map(str, notes)),
        }
