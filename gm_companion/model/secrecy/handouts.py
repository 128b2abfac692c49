"""What may be handed to the players: notes, sheets and the pieces of a virtual tabletop."""

from collections.abc import Iterable
from typing import TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from gm_companion.model.records import PARTY, Note, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import known_names
from gm_companion.model.secrecy.sight import players_copy, without_secret_conditions
from gm_companion.model.secrecy.sums import knows_numbers_of

T = TypeVar("T")


def _without_secret_blocks(text: str) -> str:
    from gm_companion.model.secrecy.markdown import for_players  # slow to import, and never needed at launch

    return for_players(text)


def _with_texts_for_players(value: T) -> T:
    """Without the secret blocks of any description within it, such as a weapon's or one of its maneuvers'."""
    if isinstance(value, tuple):
        return cast(T, tuple(map(_with_texts_for_players, value)))
    if not isinstance(value, Struct):
        return value
    fields = {name: _with_texts_for_players(each) for name, each in asdict(value).items()}
    texts = {name: _without_secret_blocks(fields[name]) for name in ("scent", "law", "text") if fields.get(name)}
    return cast(T, replace(value, **fields | texts))


def players_text(note: Note) -> str:
    """Empty unless the note is shared."""
    return _without_secret_blocks(note.text) if note.shared else ""


def may_have_sheet(scene: Scene, unit: Unit) -> bool:
    """Whether the players may be handed this unit's numbers."""
    return scene.in_party(unit) or (knows_numbers_of(unit) and not unit.hidden)


def need_players_side(scene: Scene) -> None:
    """For a print that is promised to the players, who may not see an enemy's numbers."""
    if not (scene.state.of(Unit, PARTY) or any(may_have_sheet(scene, unit) for unit in scene.units.values())):
        raise Refusal("Nobody in sight is on the players' side. Make someone an ally, or print the GM's copy.")


def print_title(scene: Scene, *, for_gm: bool) -> str:
    """An encounter's name may give its secret away, so a player's copy bears the campaign's."""
    if for_gm and scene.encounter.id != PARTY:
        return scene.encounter.name
    return scene.campaign.name


def players_sheets(scene: Scene) -> tuple[Scene, list[Unit]]:
    """A working copy to print from, and the units to print.

    They are the party and the allies in sight. With none they are the enemies in sight, whose sheets are no
    player's copy: `may_have_sheet` tells the two cases apart.
    """
    copy = players_copy(scene)
    units = [unit for unit in copy.units.values() if may_have_sheet(copy, unit)]
    if not units:
        units = [unit for unit in copy.units.values() if not unit.hidden]
    names = known_names(copy)
    for unit in units:
        character = copy.characters[unit.character]
        character = copy.put(_with_texts_for_players(character))
        if not copy.in_party(unit):  # a player knows their own character's true name
            portrait = "" if character.alias else character.portrait
            copy.edit(character, name=names[unit.id], alias="", portrait=portrait)
    return copy, units


class PlayersPiece(Struct, frozen=True, kw_only=True):
    """A unit on a virtual tabletop. Everyone there can read `name` and `memo`."""

    unit: Unit
    name: str
    memo: str
    secret: bool  # its numbers are for the GM alone
    unlisted: bool  # it is left out of the tabletop's list of who is there


def pieces(scene: Scene, units: Iterable[int]) -> tuple[Scene, list[PlayersPiece]]:
    """With the working copy to take their numbers from, since the players read those and see their dice rolled."""
    copy = without_secret_conditions(scene)
    names = known_names(copy)
    found = []
    for unit in map(copy.unit, units):
        character = copy.characters[unit.character]
        secret = unit.hidden or not knows_numbers_of(unit) or bool(character.alias)
        name = names.get(unit.id) or character.alias or character.name
        memo = "" if secret else _without_secret_blocks(character.scent)
        found.append(PlayersPiece(unit=unit, name=name, memo=memo, secret=secret, unlisted=unit.hidden))
    return copy, found
