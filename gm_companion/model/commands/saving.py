"""Saving and deleting the records that the GM edits whole: nights, roll tables, conditions and favourites."""

from gm_companion.model import limits
from gm_companion.model.command import Command, Reply
from gm_companion.model.names import fold, read_name
from gm_companion.model.records import ConditionKind, Favourite, Night, Note, RollTable, Template
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.tables.dice import D100, results_of

Editable = ConditionKind | Favourite | Night | RollTable


def name_of(record: Editable | Note | Template) -> str:
    if isinstance(record, Note):
        return "the note"
    return record.condition.name if isinstance(record, ConditionKind) else record.name


def _need_free_name(scene: Scene, record: Editable, name: str) -> None:
    taken = [name_of(other) for other in scene.of(type(record)).values() if other.id != record.id]
    if isinstance(record, ConditionKind):
        taken += [condition.name for condition in scene.game.conditions]
    if fold(name) in map(fold, taken):
        raise Refusal(f"There is already a {record.shelf} called {name}.", field="name")


def _need_rollable(table: RollTable) -> None:
    results_of(table.dice)  # refuses dice that no table can have
    if table.role and table.dice != D100:
        raise Refusal(f"The rules roll {D100} on {table.name}, so its dice cannot be changed.", field="dice")
    if len(table.rows) > limits.LIST_LENGTH:
        raise Refusal(f"A table holds at most {limits.LIST_LENGTH:,} rows.")


class SaveRecord(Command, frozen=True):
    """Saves a record: a new one if it has no id. A new night becomes the current one."""

    record: Editable

    def run(self, scene: Scene) -> Reply:
        record = self.record
        name = read_name(name_of(record))
        if not isinstance(record, Night):  # two nights may share a name
            _need_free_name(scene, record, name)
        if isinstance(record, Favourite):
            from gm_companion.model.dice.notation import parse

            parse(record.expression)  # refuses what is no roll
        if isinstance(record, RollTable):
            _need_rollable(record)
        if record.id:
            scene.get(type(record), record.id)  # refuses if it has been deleted
            scene.put(record)
        else:
            record = scene.add(record)
            if isinstance(record, Night):
                scene.edit(scene.campaign, night=record.id)
        scene.step.set_title(f"save {name}")
        return {"id": record.id}


class DeleteRecord(Command, frozen=True):
    record: Editable | Note | Template

    def run(self, scene: Scene) -> None:
        record = scene.get(type(self.record), self.record.id)
        if isinstance(record, RollTable) and record.role:
            raise Refusal(f"The rules roll on {record.name}, so it can be edited but not deleted.")
        if isinstance(record, Night):
            # Its notes outlive it, with those that belong to no night.
            for note in scene.of(Note).values():
                if note.night == record.id:
                    scene.edit(note, night=0)
            if scene.campaign.night == record.id:
                scene.edit(scene.campaign, night=max(scene.of(Night).keys() - {record.id}, default=0))
        scene.drop(record)
        scene.step.set_title(f"delete {name_of(record)}")
