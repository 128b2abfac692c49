"""The words that one game brings to its abilities. The editor offers them, and an ability may use no others."""

from collections.abc import Mapping

from msgspec import Struct

from gm_companion.model.abilities.phrasebook import Phrasebook
from gm_companion.model.abilities.records import Reach, When

# The modifiers that the engine itself reads. Each game lists them among its own, with its own labels.
HARM_DEALT = "harm-dealt"
HARM_TAKEN = "harm-taken"  # above 0 a weakness; below 0 a reduction, which leaves at least 1
IMMUNE = "immune"  # to all that is in its scope
IDLE = "idle"  # takes no turn
BARRED = "barred"  # cannot use the abilities in its scope

HEALING = "healing"
"""The tag that every Heal has, so that something can be immune to it."""
COUNTER = "counter"
"""The kind of occasion for whatever follows from a defence that stopped a hit."""


class Vocabulary(Struct, frozen=True, kw_only=True):
    """Each mapping is from the id that is stored to its label. `Game.modifiers` has what a modifier can change."""

    ability: str  # what the game calls one
    kinds: Mapping[str, str]  # of ability; the first is the usual one
    occasions: Mapping[str, str]  # the further kinds that a scope can name
    attributes: Mapping[str, str]
    stages: Mapping[str, str]
    ranks: Mapping[str, str]
    reaches: Mapping[Reach, str]
    pools: Mapping[str, str]  # that harm and healing work on
    adjustable: Mapping[str, str]  # what an `Adjust` can change
    zone_kinds: Mapping[str, str]
    sheet_modifiers: Mapping[str, str]  # those that only a trait which is always on can have, with no scope or aura
    phrasebook: Phrasebook = Phrasebook()
    spent_by_use: tuple[str, ...] = ()  # the modifiers that can be good `once`, since a roll or a blow uses them up
    use_modifiers: tuple[str, ...] = ()  # those that can count for one use of an ability that does not last
    defence_modifiers: tuple[str, ...] = ()  # likewise for a defence
    energy: str = ""  # what `Cost.energy` is paid in; nothing, in a game without it
    level: str = ""  # likewise for `Ability.level`
    holds_zones: bool = False
    lacks: tuple[When, ...] = ()  # the moments that the game does not have
