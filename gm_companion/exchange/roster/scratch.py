"""Throwaway scenes to try fields on. Nothing that is done to them is saved."""

from gm_companion.exchange.roster.columns import own_fields
from gm_companion.model.command import look
from gm_companion.model.commands.zones import lay_map
from gm_companion.model.fields import Choice
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene

_NOBODYS_NAME = "\0"


def bare_scene(scene: Scene) -> Scene:
    """An encounter with nobody in it."""
    scratch = look(scene.state, backstage=True)
    scratch.enter(scratch.add(scene.game.encounter_type(name="Library")).id)
    lay_map(scratch, scene.game.base_zones())
    return scratch


def stand_in(scene: Scene) -> tuple[Scene, Unit]:
    """A copy of the encounter with one more unit, which is blank.

    Those who cannot bear on its fields are left out, or trying each sheet would take a pass over them all.
    """
    scratch = look(scene.copy().state, scene.encounter.id, force=True, silent=True, backstage=True)
    scratch.edit(scratch.encounter, phase="setup")  # as it is likely to be when the roster is imported
    kept = {*scratch.watchers.with_auras, *(unit.form_of for unit in scratch.wings.values())}
    for unit in [unit for unit in scratch.units.values() if unit.id not in kept]:
        scratch.drop(unit)
    return scratch, _add_blank(scratch)


def _add_blank(scratch: Scene) -> Unit:
    game = scratch.game
    character = scratch.add(game.character_type(name=_NOBODYS_NAME), scratch.encounter.id)
    unit: Unit = game.unit_type(character=character.id, zone=game.starting_zone(scratch, "enemy"))
    return scratch.add(unit, scratch.encounter.id)


def naming_fields(scene: Scene) -> dict[str, Choice]:
    """The fields whose value is another unit, such as a commander. They are the ones that offer a new unit's name."""
    scratch = bare_scene(scene)
    unit = _add_blank(scratch)
    return {
        name: field.form
        for name, field in own_fields(scene).items()
        if isinstance(field.form, Choice) and scratch.name(unit) in field.form.options(scratch)
    }
