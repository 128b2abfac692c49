"""The two shapes of a bundle's JSON."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, field

from gm_companion.exchange import declarations
from gm_companion.model.abilities.records import Counters
from gm_companion.model.aftermath.records import Rewards
from gm_companion.model.events.records import Clocks, Events, Objective
from gm_companion.model.saved import Id, Name, Text

FORMAT = "gm-companion"
VERSION = 2

Records = list[Any]
"""Their types are the game's, so they are converted once the game is known."""


class _Bundle(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    format: str = FORMAT
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    game: str
    declares: tuple[declarations.Declaration, ...] = ()
    counters: Counters = ()  # those of the party's that its abilities use


class EncounterBundle(_Bundle, frozen=True, kw_only=True, tag="encounter"):
    name: Name = "Encounter"
    notes: Text = ""
    zones: Records = field(default_factory=list)
    characters: Records = field(default_factory=list)
    units: Records = field(default_factory=list)
    party: list[Id] = field(default_factory=list)
    entries: Records = field(default_factory=list)  # the creatures that it summons, and its rewards' gear
    rewards: Rewards = ()
    events: Events = ()
    clocks: Clocks = ()
    objective: Objective | None = None
    # The players' names, by unit. Left out if they are the GM's.
    known_as: dict[Id, Name] | UnsetType = UNSET
    pictures: dict[str, bytes] = field(default_factory=dict)  # by SHA-256


class LibraryBundle(_Bundle, frozen=True, kw_only=True, tag="library"):
    entries: Records = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
