"""A library entry as a campaign of its own, so that the sheet and the map edit it as they would any other."""

from msgspec.structs import replace

from gm_companion.campaign import OpenCampaign, Update
from gm_companion.model.command import Command, execute
from gm_companion.model.commands.entry_editing import BENCH, EditEntry, bench
from gm_companion.model.records import PARTY, Character, Record, Template, Unit, Zone
from gm_companion.model.state import Change, State
from gm_companion.ui.core.session import Session

_SHARED_SHELVES = ("template", "condition", "table", "campaign")


def _cast(state: State) -> dict[int, Record]:
    kinds: tuple[type[Record], ...] = (Character, Unit, Zone)
    return {id: record for kind in kinds for id, record in state.of(kind, BENCH).items()}


class BenchCampaign(OpenCampaign):
    """It has no file of its own. Each command is saved in the real campaign, as an edit of the entry."""

    def __init__(self, real: Session, entry: Template) -> None:
        self._real = real
        self._entry = entry.id
        self._state = bench(real.campaign.state, entry)
        self._scene = None
        self.file = real.campaign.file
        self.game = real.campaign.game
        self.chance = real.campaign.chance
        self.listeners = []

    @property
    def state(self) -> State:
        return self._state

    def _as_edit(self, command: Command) -> EditEntry:
        return EditEntry(self._entry, command, thread=command.thread and f"{command.thread} of {self._entry}")

    def run(self, command: Command) -> Update:
        if command.query:
            reply = execute(self._state, command, self.chance).reply
            return Update(kind="query", title="", changes=[], logged=[], reply=reply)
        return self._real.campaign.run(self._as_edit(command))

    def keep_typing(self, command: Command) -> None:
        self._real.campaign.keep_typing(self._as_edit(command))

    def follow(self, update: Update, entry: Template) -> None:
        """Lays the entry out afresh, if this update of the real campaign could matter to it."""
        shared = [each for each in update.changes if each.record.shelf in _SHARED_SHELVES or each.record.id == PARTY]
        if not shared:
            return
        before = _cast(self._state)
        self._state = bench(self._real.campaign.state, entry)
        self._scene = None
        after = _cast(self._state)
        own = [Change(before.get(id), after.get(id)) for id in before | after if before.get(id) != after.get(id)]
        for listener in self.listeners:
            listener(replace(update, changes=[*shared, *own], logged=[]))
