"""Carrying an edit of the library's gear on to those who have a copy of it."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from gm_companion.model.abilities import counters
from gm_companion.model.names import fold, listing
from gm_companion.model.records import Character, Encounter, Gear, Template
from gm_companion.model.scene import Scene

Carrier = Character | Template
"""Someone in the party or an encounter, or a creature in the library."""
_MOST_NAMES = 8


def _everyone(scene: Scene) -> Iterator[tuple[Carrier, Character]]:
    for encounter in scene.of(Encounter):
        for character in scene.of(Character, encounter).values():
            yield character, character
    for entry in scene.of(Template).values():
        if entry.character:
            yield entry, entry.character


def copies_of(scene: Scene, gear: Gear) -> dict[int, Gear]:
    """Each piece that goes by its name, changed or not, by the id of its carrier."""
    return {
        carrier.id: own
        for carrier, character in _everyone(scene)
        for own in character.sheet.gear
        if own.name == gear.name
    }


def _as_many_as(gear: Gear, own: Gear) -> Gear:
    """How many someone carries is no change to what they are, and no edit alters it."""
    return replace(gear, quantity=own.supply.full) if gear.supply and own.supply else gear


def _can_follow(character: Character, own: Gear, before: Gear, after: Gear) -> bool:
    is_name_taken = any(fold(other.name) == fold(after.name) for other in character.sheet.gear if other != own)
    return own == _as_many_as(before, own) and not is_name_taken


def follow(scene: Scene, copies: Mapping[int, Gear], before: Gear, after: Gear) -> None:
    """Those that were as the entry was become as it is, and the GM is told of the rest.

    `copies` are as they stood before the entry was saved, since a game may carry some kinds on by a rule of its own.
    """
    followed, left = [], []
    for carrier, character in _everyone(scene):
        own = copies.get(carrier.id)
        if own is None or own == _as_many_as(after, own):
            continue
        name = f"{carrier.name} (library)" if isinstance(carrier, Template) else carrier.name
        if own not in character.sheet.gear:
            followed.append(name)
        elif _can_follow(character, own, before, after):
            gear = [_as_many_as(after, own) if each == own else each for each in character.sheet.gear]
            changed = scene.game.outfitted(scene, *counters.follow_edits(character, gear))
            scene.put(replace(carrier, character=changed) if isinstance(carrier, Template) else changed)
            followed.append(name)
        else:
            left.append(name)
    for event, names in (("copies-follow", followed), ("copies-left", left)):
        if names:
            scene.say(event, what=after.name, detail=listing(dict.fromkeys(names), _MOST_NAMES))
