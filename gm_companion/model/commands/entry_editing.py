"""Editing a creature or a battlefield where it stands in the library.

The entry is laid out on a bench: an encounter that holds it alone and is never saved. Any command that edits a unit or
a map can be run there, and what it makes of the entry is saved.
"""

from collections.abc import Iterable
from typing import NoReturn

from msgspec.structs import replace

from gm_companion.model.command import Command, Reply, execute
from gm_companion.model.commands.library import named, shelve
from gm_companion.model.records import PARTY, Campaign, Character, Encounter, Record, Template, Unit, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.state import Change, State

# Ids that no campaign reaches, so that they are the same at each edit.
BENCH = 1_000_000_000
BENCH_CHARACTER = BENCH + 1
BENCH_UNIT = BENCH + 2
_BEFORE_ZONES = BENCH + 3


def _laid_out(state: State, entry: Template) -> list[Record]:
    if entry.character:
        character = replace(entry.character, id=BENCH_CHARACTER, home=BENCH, name=entry.name)
        return [character, state.game.unit_type(id=BENCH_UNIT, home=BENCH, character=character.id, side=entry.side)]
    ids = {zone.id: _BEFORE_ZONES + zone.id for zone in entry.zones}
    return [replace(zone.renumbered(ids), home=BENCH) for zone in entry.zones]


def bench_zones(entry: Template) -> dict[str, int]:
    """Their ids on the bench, by name."""
    return {zone.name: _BEFORE_ZONES + zone.id for zone in entry.zones}


def bench(state: State, entry: Template) -> State:
    """The campaign with no party members, and no encounter but the bench, which is open."""
    if entry.gear:
        raise Refusal(f"{entry.name} is gear, which has an editor of its own in the Library.")
    cast = _laid_out(state, entry)
    next_id = max(_BEFORE_ZONES, *(record.id for record in cast)) + 1
    own = [
        replace(state.campaign, open=BENCH, shown=0, next_id=next_id),
        state.of(Encounter)[PARTY],
        state.game.encounter_type(id=BENCH, name=entry.name),
        *cast,
    ]

    def load(shelf: str, home: int) -> Iterable[Record]:
        if home or shelf in (Campaign.shelf, Encounter.shelf):
            return [record for record in own if (record.shelf, record.home) == (shelf, home)]
        return state.of(state.game.record_types[shelf]).values()

    return State(state.game, load)


def _read_back(after: State, entry: Template) -> Template:
    units = after.of(Unit, BENCH)
    characters = after.of(Character, BENCH)
    zones = after.of(Zone, BENCH)
    if entry.character:
        if list(units) != [BENCH_UNIT] or list(characters) != [BENCH_CHARACTER] or zones:
            raise Refusal(f"{entry.name} is a library entry. Add it to an encounter or to the party to do that.")
        character = replace(characters[BENCH_CHARACTER].as_new(), id=0, home=0)
        return replace(entry, name=character.name, side=units[BENCH_UNIT].side, character=character)
    if units:
        raise Refusal("A battlefield holds no units. Lay it out in an encounter to add them.")
    if not zones:
        raise Refusal(f"A battlefield needs at least one {after.game.zone_word}.")
    ids = {id: id - _BEFORE_ZONES for id in zones}
    return replace(entry, zones=tuple(replace(zone.fresh().renumbered(ids), home=0) for zone in zones.values()))


def _no_dice() -> NoReturn:
    raise Refusal("A library entry rolls no dice. Add it to an encounter first.")


def _is_beside_the_entry(change: Change) -> bool:
    """Such as gear that is saved to the library from the sheet, or a speciality that is declared there."""
    record = change.record
    return not record.home and record.id != BENCH and not isinstance(record, Campaign)


class EditEntry(Command, frozen=True):
    """Runs `edit` on the bench. Changed in more than its name, the entry no longer counts as published."""

    entry: int
    edit: Command

    def run(self, scene: Scene) -> Reply:
        entry = scene.get(Template, self.entry)
        before = bench(scene.state, entry)
        outcome = execute(before, replace(self.edit, force=self.force or self.edit.force), _no_dice)
        unedited = _read_back(before, entry)
        edited = _read_back(before.after(outcome.changes), entry)
        beside = list(filter(_is_beside_the_entry, outcome.changes))
        if outcome.changes and edited == unedited and not beside:
            raise Refusal(f"A library entry is always fresh. Use {entry.name} in an encounter to set that.")
        for change in beside:
            if change.after is None:
                scene.drop(change.record)
            elif isinstance(change.after, Template):
                shelve(scene, change.after if change.before else replace(change.after, id=0))
            elif change.before is None:
                scene.add(change.after)
            else:
                scene.put(change.after)
        if edited != unedited:
            only_renamed = named(edited, entry.name) == named(unedited, entry.name)
            shelve(scene, edited if only_renamed else replace(edited, source=""))
        scene.step.set_title(outcome.title if edited == unedited else f"edit {entry.name} in the library")
        return outcome.reply
