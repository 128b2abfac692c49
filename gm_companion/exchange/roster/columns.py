"""What a roster's columns can be, in both directions: a unit's fields, and a few things more."""

from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from gm_companion import content
from gm_companion.exchange.stock import editions
from gm_companion.model.commands.unit_fields import OWN_DICE, unit_fields
from gm_companion.model.fields import Field
from gm_companion.model.records import Gear, Template
from gm_companion.model.scene import Scene

COPIES = "copies"
FORM_OF = "form-of"
SKILLS = "skills"
"""A column that lists several in one cell."""
VISIBLE = "visible"
"""A column that says the opposite of Hidden."""
APP_DATA = "app-data"
NOT_FIELDS = (COPIES, SKILLS, VISIBLE)
"""What else the GM can say that a column is."""

TEXTS = ("scent", "law")
"""The description and the GM notes."""
HIDING = ("hidden", VISIBLE)
"""The columns that say whether the players see a unit."""
GATHERING = ("gear", SKILLS, *TEXTS, *HIDING)
"""What any number of columns may be at once."""


def own_fields(scene: Scene) -> dict[str, Field]:
    """Each field once, in the order in which they are applied."""
    return {name: field for name, field in unit_fields(scene).items() if name == field.name and name != OWN_DICE}


def maximums(fields: Mapping[str, Field]) -> dict[str, str]:
    """For each field that is what is left of something, the field of its maximum: `hp` for `hp-left`."""
    found = {}
    for name in fields:
        stem = name.removesuffix("-left")
        if stem != name and stem in fields:
            # Where the bare name is an attribute, as Fate is, the maximum is the number of its uses.
            found[name] = f"{stem}-uses" if f"{stem}-uses" in fields else stem
    return found


@cache
def stock_gear(game: str) -> Mapping[str, Gear]:
    """What a new campaign's library has, by name, or had in an earlier release. A roster may just name these."""
    entries = [entry for entry in content.stock(game) if isinstance(entry, Template)]
    current = {entry.name: replace(entry.gear, name=entry.name) for entry in entries if entry.gear}
    return {item.name: item for item in editions.retired_gear(game)} | current
