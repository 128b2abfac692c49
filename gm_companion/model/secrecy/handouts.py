"""Whose sheets may be handed to the players, and what is on them."""

from gm_companion.model.records import PARTY, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import known_names
from gm_companion.model.secrecy.sight import players_copy


def _is_theirs(scene: Scene, unit: Unit) -> bool:
    return scene.in_party(unit) or (unit.side == "ally" and not unit.hidden)


def need_players_side(scene: Scene) -> None:
    """For a print that is promised to the players, who may not see an enemy's numbers."""
    if not (scene.state.of(Unit, PARTY) or any(_is_theirs(scene, unit) for unit in scene.units.values())):
        raise Refusal("Nobody in sight is on the players' side. Make someone an ally, or print the GM's copy.")


def players_sheets(scene: Scene) -> tuple[Scene, list[Unit]]:
    """A working copy to print from, and the units to print.

    They are the party and the allies in sight. With none, as when ready-made characters were imported without a side,
    they are whoever is in sight: see `need_players_side`.
    """
    from gm_companion.model.secrecy.markdown import for_players

    copy = players_copy(scene)
    units = [unit for unit in copy.units.values() if _is_theirs(copy, unit)]
    units = units or [unit for unit in copy.units.values() if not unit.hidden]
    names = known_names(copy)
    for unit in units:
        character = copy.characters[unit.character]
        character = copy.edit(character, scent=for_players(character.scent))
        if not copy.in_party(unit):  # a player knows their own character's true name
            portrait = "" if character.alias else character.portrait
            copy.edit(character, name=names[unit.id], alias="", portrait=portrait)
    return copy, units
