"""What a roster's columns are, in both directions."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import field
from msgspec.structs import replace

from gm_companion import content
from gm_companion.exchange import declarations
from gm_companion.model.command import look
from gm_companion.model.commands.unit_keys import unit_keys
from gm_companion.model.keys import Choice, Key
from gm_companion.model.names import brief, fold
from gm_companion.model.records import Conditions, Gear, Name, Part, Template, Unit
from gm_companion.model.scene import Scene

COPIES = "copies"
APP_DATA = "app-data"


class AppData(Part, frozen=True):
    """What no key can say, as JSON in a last column. Most rosters need none."""

    gear: tuple[dict[str, Any], ...] = ()  # that which a new campaign's library lacks
    zone: dict[str, Any] | None = None  # one that a new encounter's map lacks
    touches: tuple[Name, ...] = ()
    conditions: Conditions = ()
    declares: tuple[declarations.Declaration, ...] = ()
    character: dict[str, Any] = field(default_factory=dict)  # fields that keys would leave otherwise, such as Dead
    sheet: dict[str, Any] = field(default_factory=dict)


def heading(text: str) -> str:
    """Without case, width, or any difference between spaces and hyphens."""
    return "-".join(re.findall(r"[^\s_\-\ufeff\u200b]+", fold(brief(text, 600))))


def own_keys(scene: Scene) -> dict[str, Key]:
    """Each key once, in the order in which they are applied."""
    return {name: key for name, key in unit_keys(scene).items() if name == key.name}


def keys_by_heading(scene: Scene) -> dict[str, str]:
    keys = unit_keys(scene)
    labels = {heading(key.label): key.name for key in keys.values()}
    return labels | {heading(name): key.name for name, key in keys.items()}


@cache
def stock_gear(game: str) -> Mapping[str, Gear]:
    entries = [entry for entry in content.stock(game) if isinstance(entry, Template)]
    return {entry.name: replace(entry.gear, name=entry.name) for entry in entries if entry.gear}


def stand_in(scene: Scene) -> tuple[Scene, Unit]:
    """A throwaway copy of the encounter with one more unit, blank, to try keys on."""
    scratch: Scene = look(scene.state, scene.encounter.id, force=True)
    scratch.log = None
    scratch.edit(scratch.encounter, phase="setup")  # as a roster is likely to be imported
    home = scratch.encounter.id
    character = scratch.add(scene.game.character_type(name="\0"), home)
    unit = replace(scene.game.unit_type(character=character.id), zone=scene.game.starting_zone(scratch, "enemy"))
    return scratch, scratch.add(unit, home)


def naming_keys(scene: Scene) -> dict[str, Choice]:
    """The keys whose value is another unit, such as a commander."""
    scratch, unit = stand_in(scene)
    return {
        name: key.form
        for name, key in own_keys(scene).items()
        if isinstance(key.form, Choice) and scratch.name(unit) in key.form.options(scratch)
    }
