"""What the GM keeps in the campaign: notes, nights, tables, conditions, favourites and house rules."""

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.command import Command, Reply
from gm_companion.model.names import fold, read_name, read_text
from gm_companion.model.records import ConditionKind, Favourite, Night, Note, Record, RollTable, Template
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.tables.dice import D100, results_of

Kept = ConditionKind | Favourite | Night | RollTable


def name_of(record: Record) -> str:
    named = record.condition if isinstance(record, ConditionKind) else record
    return getattr(named, "name", "the note")


def _need_rollable(table: RollTable) -> None:
    results_of(table.dice)
    if table.role and table.dice != D100:
        raise Refusal(f"The rules roll {D100} on {table.name}, so its dice cannot be changed.", key="dice")
    if len(table.rows) > limits.LIST_LENGTH:
        raise Refusal(f"A table holds at most {limits.LIST_LENGTH:,} rows.")


class Keep(Command, frozen=True):
    """Saves a record: a new one if it has no id. A new night becomes the current one."""

    record: Kept

    def run(self, scene: Scene) -> Reply:
        record = self.record
        name = read_name(name_of(record))
        others = [other for other in scene.of(type(record)).values() if other.id != record.id]
        taken = [
            *map(name_of, others),
            *(each.name for each in scene.game.conditions if isinstance(record, ConditionKind)),
        ]
        if not isinstance(record, Night) and fold(name) in map(fold, taken):
            raise Refusal(f"There is already a {record.shelf} called {name}.", key="name")
        if isinstance(record, Favourite):
            from gm_companion.model.dice.notation import parse

            parse(record.expression)
        if isinstance(record, RollTable):
            _need_rollable(record)
        if record.id:
            scene.get(type(record), record.id)
            scene.put(record)
        else:
            record = scene.add(record)
            if isinstance(record, Night):
                scene.edit(scene.campaign, night=record.id)
        scene.title = f"save {name}"
        return {"id": record.id}


class Discard(Command, frozen=True):
    record: Kept | Note | Template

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
        scene.title = f"delete {name_of(record)}"


class WriteNote(Command, frozen=True):
    text: str
    note: int = 0
    night: int | None = None  # the current night unless given
    shared: bool | None = None

    def run(self, scene: Scene) -> Reply:
        if self.note:
            note = scene.get(Note, self.note)
        elif self.text.strip():
            note = scene.add(Note(night=scene.campaign.night if self.night is None else self.night))
        else:
            raise Refusal("The note is empty.")
        shared = note.shared if self.shared is None else self.shared
        scene.put(replace(note, text=read_text(self.text), shared=shared))
        scene.title = "write a note"
        return {"id": note.id}


class SetRules(Command, frozen=True):
    values: dict[str, int]

    def run(self, scene: Scene) -> None:
        if not self.values:
            raise Refusal(f"Name a house rule: {', '.join(rule.key for rule in scene.game.house_rules)}.")
        rules = {rule.key: rule for rule in scene.game.house_rules}
        for key, value in self.values.items():
            rule = rules[key]
            if not rule.least <= value <= rule.most:
                raise Refusal(f"{key} must be from {rule.least} to {rule.most}, not {value}.", key=key)
            if rule.most > 1:
                scene.say("rule", what=key, amount=value)
            else:
                scene.say("rule-on" if value else "rule-off", what=key)
        scene.edit(scene.campaign, rules=scene.campaign.rules | self.values)
        scene.title = "change a house rule"


class RenameCampaign(Command, frozen=True):
    name: str

    def run(self, scene: Scene) -> None:
        scene.edit(scene.campaign, name=read_name(self.name))
        scene.title = "rename the campaign"
