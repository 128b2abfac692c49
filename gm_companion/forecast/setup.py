"""The copy of an encounter that a forecast plays."""

from collections.abc import Sequence
from types import GenericAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion import content
from gm_companion.model.abilities.contents import all_summoned_by, parts_of
from gm_companion.model.abilities.records import Summon
from gm_companion.model.command import look
from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.events import cues, wings
from gm_companion.model.game import Playout
from gm_companion.model.records import PARTY, Character, Encounter, Record, RollTable, Template, Unit, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene
from gm_companion.model.state import Change, State

_NEXT_ID = (
    2**52
)  # above any real id with room for summons, and the same however many records the campaign has since made


class Fighter(Struct, frozen=True):
    """A boss is one fighter, whatever its forms."""

    id: int
    name: str
    side: Side
    standing: bool
    in_party: bool
    why_idle: str = ""  # should it never act


class Setup(Struct, frozen=True):
    """All that a worker needs, and no more, so that two are equal when only a note or the like has changed."""

    game: str
    shelves: dict[str, bytes]  # each kind of record, packed as MessagePack
    fighters: list[Fighter]
    has_objective: bool

    def playout(self) -> Playout:
        game = content.game(self.game)
        records: list[Record] = []
        for shelf, packed in self.shelves.items():
            records += msgspec.msgpack.decode(packed, type=GenericAlias(list, game.record_types[shelf]))
        return game.playout(State(game).after(Change(None, record) for record in records))


def _unhurt(character: Character) -> Character:
    if character.home == PARTY:
        return replace(character.rested(), used={}, spent=character.as_new().spent)  # which leaves the dead as they are
    return replace(character.as_new(), conditions=character.conditions)


def _as_prepared(scene: Scene) -> tuple[Encounter, list[Unit], list[Zone]]:
    encounter = scene.encounter
    units = [unit for unit in wings.as_prepared(scene.everyone) if not unit.summoned]
    zones = list(scene.zones.values())
    if encounter.phase != "setup" or encounter.fought:  # or else a clock's steps are how the GM prepared it
        encounter = replace(encounter, clocks=tuple(clock.as_prepared() for clock in encounter.clocks))
    if encounter.phase != "setup":
        encounter = encounter.fresh()
        units = [unit.fresh() for unit in units]
        zones = [zone.fresh() for zone in zones]
    events = tuple(event.as_prepared() for event in encounter.events)
    objective = encounter.objective and encounter.objective.as_prepared()
    return replace(encounter, events=events, objective=objective), units, zones


def _library_for(state: State, summoners: Sequence[Record]) -> list[Template]:
    """The creatures that can be summoned in this fight, and the gear that a summons may name for them."""
    if not any(isinstance(part, Summon) for part in parts_of(summoners)):
        return []
    library = state.of(Template).values()
    needed = {entry.id for entry in all_summoned_by(summoners, library)}
    return [entry for entry in library if entry.gear or entry.id in needed]


def set_up(state: State, *, afresh: bool = False) -> Setup:
    """The open encounter as it stands or, `afresh`, before its first round and with everyone unhurt."""
    scene = look(state)
    need_encounter(scene)
    if afresh:
        encounter, units, zones = _as_prepared(scene)
        characters = [_unhurt(scene.characters[unit.character]) for unit in units]
    else:
        encounter, units, zones = scene.encounter, list(scene.everyone.values()), list(scene.zones.values())
        characters = [scene.characters[unit.character] for unit in units]
    fighters = [
        Fighter(
            id=unit.id,
            name=each.name,
            side=unit.side,
            standing=not each.fallen,
            in_party=each.home == PARTY,
            why_idle=state.game.why_idle(scene, unit),
        )
        for unit, each in zip(units, characters, strict=True)
        if not unit.form_of
    ]
    for side, who in (("ally", "an ally"), ("enemy", "an enemy")):
        if not any(each.side == side for each in fighters):
            raise Refusal(f"A forecast needs two sides. Add {who} to this encounter.")
    tables = [table for table in state.of(RollTable).values() if table.role]
    due_events = tuple(prompt for prompt in encounter.prompts if prompt.kind == cues.EVENT)
    # Whatever cannot change a fight is blanked.
    shelves: list[Sequence[Record]] = [
        [replace(state.campaign, game="", name="", next_id=_NEXT_ID, open=encounter.id, shown=0, night=0)],
        [
            replace(state.of(Encounter)[PARTY].fresh(), name="", notes="", prompts=()),
            replace(encounter, name="", notes="", prompts=due_events, awaited=None),
        ],
        units,
        [replace(each, scent="", law="", rolls_at_table=False) for each in characters],
        [replace(zone, x=0, y=0, scent="", law="") for zone in zones],
        tables,
        _library_for(state, [encounter, *units, *characters, *zones, *tables]),
    ]
    packed = {records[0].shelf: msgspec.msgpack.encode(records) for records in shelves if records}
    return Setup(state.game.id, packed, fighters, has_objective=encounter.objective is not None)


def detached(state: State) -> State:
    """Enough of the campaign to edit the open encounter and set it up, on a thread that may not read the file."""
    records: list[Record] = []
    for shelf, kind in state.game.record_types.items():
        if shelf in ("unit", "character", "zone"):
            records += [record for home in (PARTY, state.campaign.open) for record in state.of(kind, home).values()]
        elif shelf in ("campaign", "encounter", "template", "table", "condition"):
            records += state.of(kind).values()
    return State(state.game).after(Change(None, record) for record in records)
