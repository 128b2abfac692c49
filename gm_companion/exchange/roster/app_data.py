"""A roster's last column: what no field can say of a unit, as JSON. Most rosters need none."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import field

from gm_companion.exchange import declarations
from gm_companion.exchange.limits import need_shallow
from gm_companion.model.abilities.records import Conditions, Counters
from gm_companion.model.game import Game
from gm_companion.model.saved import Name, Saved
from gm_companion.storage.format_1.abilities import app_data_with_abilities

Json = dict[str, Any]


class AppData(Saved, frozen=True):
    gear: tuple[Json, ...] = ()  # that which a new campaign's library lacks
    zone: Json | None = None  # one that a new encounter's map lacks
    touches: tuple[Name, ...] = ()  # the zones that it is linked to
    conditions: Conditions = ()
    declares: tuple[declarations.Declaration, ...] = ()
    character: Json = field(default_factory=dict)  # values that no column sets, such as being dead
    sheet: Json = field(default_factory=dict)
    summoned: tuple[Json, ...] = ()  # the library's creatures that its abilities bring
    counters: Counters = ()  # those of the party's that they use
    was_converted: bool = False  # from format 1, as it was read. It is never written


def _swapped(value: object, names: Mapping[str, str], ends: Mapping[str, str]) -> object:
    """With the `names` of its JSON members swapped, and the word for when a condition `ends`."""
    if isinstance(value, list | tuple):
        return [_swapped(item, names, ends) for item in value]
    if not isinstance(value, dict):
        return value
    swapped: dict[str, object] = {}
    for name, item in value.items():
        if name == "ends" and isinstance(item, str):
            swapped[names.get(name, name)] = ends.get(item, item)
        else:
            swapped[names.get(name, name)] = _swapped(item, names, ends)
    return swapped


def _reworded(game: Game[Any], data: object) -> Any:
    """The file has the game's own words in place of the records'.

    Each pair is swapped both ways, so that reading undoes writing even if the GM has named something with one of them.
    """
    if not game.own_words:
        return data
    names = {**game.own_words, **{own: shared for shared, own in game.own_words.items()}}
    return _swapped(data, names, ends={"breath": game.turn_word, game.turn_word: "breath"})


def write_app_data(game: Game[Any], data: AppData) -> str:
    if data == AppData():
        return ""
    return msgspec.json.encode(_reworded(game, msgspec.to_builtins(data))).decode()


def read_app_data(game: Game[Any], cell: str) -> AppData:
    if not cell:
        return AppData()
    written = msgspec.json.decode(cell, type=dict)
    need_shallow(written)
    # A roster gives no version, so whatever is in the shapes of format 1 is converted.
    fields = _reworded(game, written)
    converted = app_data_with_abilities(fields)
    return msgspec.convert(converted | {"was_converted": converted != fields}, AppData)
