"""What a roster's columns are, in both directions."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import field
from msgspec.structs import replace

from gm_companion import content
from gm_companion.exchange import declarations
from gm_companion.model.command import look
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.commands.zones import lay_map
from gm_companion.model.fields import Choice, Field
from gm_companion.model.game import Game
from gm_companion.model.records import Conditions, Gear, Name, Saved, Template, Unit
from gm_companion.model.scene import Scene

COPIES = "copies"
SKILLS = "skills"
"""A column that lists several in one cell."""
VISIBLE = "visible"
"""A column that says the opposite of Hidden."""
APP_DATA = "app-data"
NOT_FIELDS = (COPIES, SKILLS, VISIBLE)
"""What else the GM can say that a column is."""


class AppData(Saved, frozen=True):
    """What no key can say, as JSON in a last column. Most rosters need none."""

    gear: tuple[dict[str, Any], ...] = ()  # that which a new campaign's library lacks
    zone: dict[str, Any] | None = None  # one that a new encounter's map lacks
    touches: tuple[Name, ...] = ()
    conditions: Conditions = ()
    declares: tuple[declarations.Declaration, ...] = ()
    character: dict[str, Any] = field(default_factory=dict)  # fields that keys would leave otherwise, such as Dead
    sheet: dict[str, Any] = field(default_factory=dict)


def _swapped(value: Any, words: Mapping[str, str], ends: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {
            words.get(key, key): ends.get(item, item)
            if key == "ends" and isinstance(item, str)
            else _swapped(item, words, ends)
            for key, item in value.items()
        }
    return [_swapped(item, words, ends) for item in value] if isinstance(value, list | tuple) else value


def _reworded(game: Game[Any], data: Any) -> Any:
    """Trades the records' words and the game's, both ways, so that doing it twice harms no name of the GM's."""
    if not game.own_words:
        return data
    words = {**game.own_words, **{own: shared for shared, own in game.own_words.items()}}
    return _swapped(data, words, {"breath": game.turn_word, game.turn_word: "breath"})


def write_app_data(game: Game[Any], data: AppData) -> str:
    return "" if data == AppData() else msgspec.json.encode(_reworded(game, msgspec.to_builtins(data))).decode()


def read_app_data(game: Game[Any], cell: str) -> AppData:
    return msgspec.convert(_reworded(game, msgspec.json.decode(cell)), AppData) if cell else AppData()


def own_fields(scene: Scene) -> dict[str, Field]:
    """Each key once, in the order in which they are applied."""
    return {name: field for name, field in unit_fields(scene).items() if name == field.name}


def maximums(fields: Mapping[str, Field]) -> dict[str, str]:
    """For each key that is what is left of something, the key of its maximum."""
    stems = {name: name.removesuffix("-left") for name in fields if name.endswith("-left")}
    # Where the bare name is an attribute, as Fate is, the maximum is the number of its uses.
    return {
        name: f"{stem}-uses" if f"{stem}-uses" in fields else stem for name, stem in stems.items() if stem in fields
    }


@cache
def stock_gear(game: str) -> Mapping[str, Gear]:
    entries = [entry for entry in content.stock(game) if isinstance(entry, Template)]
    return {entry.name: replace(entry.gear, name=entry.name) for entry in entries if entry.gear}


def bare_scene(scene: Scene) -> Scene:
    """A throwaway encounter with nobody in it."""
    scratch: Scene = look(scene.state)
    scratch.enter(scratch.add(scene.game.encounter_type(name="Library")).id)
    lay_map(scratch, scene.game.base_zones())
    return scratch


def stand_in(scene: Scene) -> tuple[Scene, Unit]:
    """A throwaway copy of the encounter with one more unit, blank, to try keys on."""
    scratch: Scene = look(scene.state, scene.encounter.id, force=True, silent=True)
    scratch.edit(scratch.encounter, phase="setup")  # as a roster is likely to be imported
    return scratch, _add_blank(scratch)


def _add_blank(scratch: Scene) -> Unit:
    game, home = scratch.game, scratch.encounter.id
    character = scratch.add(game.character_type(name="\0"), home)
    unit: Unit = game.unit_type(character=character.id, zone=game.starting_zone(scratch, "enemy"))
    return scratch.add(unit, home)


def naming_fields(scene: Scene) -> dict[str, Choice]:
    """The keys whose value is another unit, such as a commander."""
    unit = _add_blank(scratch := bare_scene(scene))
    return {
        name: field.form
        for name, field in own_fields(scene).items()
        if isinstance(field.form, Choice) and scratch.name(unit) in field.form.options(scratch)
    }
