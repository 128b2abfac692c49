"""The copy of an encounter that a forecast plays."""

from collections.abc import Sequence
from types import GenericAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion import content
from gm_companion.model.command import look
from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.game import Playout
from gm_companion.model.records import PARTY, Character, Record
from gm_companion.model.refusal import Refusal
from gm_companion.model.saved import Side
from gm_companion.model.state import Change, State

_NEXT_ID = 2**53  # above any real id, and the same however many records the campaign has since made


class Fighter(Struct, frozen=True):
    id: int
    name: str
    side: Side
    standing: bool
    in_party: bool


class Setup(Struct, frozen=True):
    """All that a worker needs, and no more, so that two are equal when only a note or the like has changed."""

    game: str
    shelves: dict[str, bytes]  # each kind of record, packed as MessagePack
    fighters: list[Fighter]

    def playout(self) -> Playout:
        game = content.game(self.game)
        records: list[Record] = []
        for shelf, packed in self.shelves.items():
            records += msgspec.msgpack.decode(packed, type=GenericAlias(list, game.record_types[shelf]))
        assert game.playout
        return game.playout(State(game).after(Change(None, record) for record in records))


def _unhurt(character: Character) -> Character:
    if character.home == PARTY:
        return replace(character.rested(), used={}, spent=character.as_new().spent)  # which leaves the dead as they are
    return replace(character.as_new(), conditions=character.conditions)


def set_up(state: State, *, afresh: bool = False) -> Setup:
    """The open encounter as it stands or, `afresh`, before its first round and with everyone unhurt."""
    if state.game.playout is None:
        raise Refusal(f"{state.game.title} has no forecast.")
    scene = look(state)
    need_encounter(scene)
    encounter = scene.encounter
    units = list(scene.units.values())
    zones = list(scene.zones.values())
    for side, who in (("ally", "an ally"), ("enemy", "an enemy")):
        if not any(unit.side == side for unit in units):
            raise Refusal(f"A forecast needs two sides. Add {who} to this encounter.")
    characters = [scene.characters[unit.character] for unit in units]
    if afresh:
        characters = [_unhurt(each) for each in characters]
        if encounter.phase != "setup":
            encounter = encounter.fresh()
            units = [unit.fresh() for unit in units]
            zones = [zone.fresh() for zone in zones]
    # Whatever cannot change a fight is blanked.
    shelves: list[Sequence[Record]] = [
        [replace(state.campaign, game="", name="", next_id=_NEXT_ID, open=encounter.id, shown=0, night=0)],
        [replace(encounter, name="", notes="", prompts=(), awaited=None)],
        units,
        [replace(each, scent="", law="", rolls_at_table=False) for each in characters],
        [replace(zone, x=0, y=0, scent="", law="") for zone in zones],
    ]
    fighters = [
        Fighter(id=unit.id, name=each.name, side=unit.side, standing=not each.fallen, in_party=each.home == PARTY)
        for unit, each in zip(units, characters, strict=True)
    ]
    packed = {records[0].shelf: msgspec.msgpack.encode(records) for records in shelves if records}
    return Setup(state.game.id, packed, fighters)
