"""Sending a roster's rows, or CCFOLIA characters, to the library in place of an encounter."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict, replace

from gm_companion.exchange import needs
from gm_companion.exchange.bundle.importing import ImportLibrary
from gm_companion.exchange.ccfolia.importing import ImportCharacters
from gm_companion.exchange.replies import log_notes
from gm_companion.exchange.roster.importing import ImportRoster
from gm_companion.exchange.roster.scratch import bare_scene
from gm_companion.model import limits
from gm_companion.model.command import Command, Reply
from gm_companion.model.messages import Message
from gm_companion.model.records import Template
from gm_companion.model.scene import Scene


def _entries(scratch: Scene) -> Iterator[Template]:
    for unit in scratch.everyone.values():
        character = scratch.characters[unit.character].as_new()
        yield scratch.game.template_type(name=character.name, side=unit.side, character=character)


def _shelve(scene: Scene, imports: Iterable[Command]) -> Reply:
    """Whatever the imports would add to an empty encounter becomes library entries."""
    entries: list[Template] = []
    logged: list[Message] = []
    notes: list[str] = []
    ignored: list[str] = []
    for command in imports:
        scratch = bare_scene(scene)
        reply = command.run(scratch) or {}
        entries += _entries(scratch)
        library = scene.of(Template)
        entries += [replace(entry, id=0) for id, entry in scratch.of(Template).items() if id not in library]  # summoned
        needs.add_counters(scene, scratch.campaign.counters)
        logged += [entry.message for entry in scratch.log.entries if entry.message and entry.event == "import-note"]
        notes += reply["notes"]
        ignored += reply["ignored"]
    log_notes(scene, logged)
    reply = ImportLibrary(tuple(entries)).run(scene)
    return reply | {"ignored": list(dict.fromkeys(ignored)), "notes": [*dict.fromkeys(notes), *reply["notes"]]}


class ShelveRoster(ImportRoster, frozen=True):
    def add_rows(self, scene: Scene) -> Reply:
        roster = replace(ImportRoster(**asdict(self)), tables=None)
        # The library takes more than an encounter does, so the rows go through several.
        starts = range(0, len(self.rows), limits.UNITS)
        return _shelve(scene, (replace(roster, rows=self.rows[start : start + limits.UNITS]) for start in starts))


class ShelveCharacters(ImportCharacters, frozen=True):
    def run(self, scene: Scene) -> Reply:
        return _shelve(scene, [ImportCharacters(**asdict(self))])
