"""Reading an Exigency campaign as the panels do."""

from gm_companion.console.matching import units_by_name
from gm_companion.model.abilities import counters
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.exigency.fields import explained
from gm_companion.model.exigency.records import Gear
from gm_companion.model.terms import total


def unit_of(play, name):
    scene = play.campaign.scene
    return scene.units[units_by_name(scene)[name]]


def numbers(play, name):
    return {field: total(terms) for field, terms in explained(play.campaign.scene, unit_of(play, name)).items()}


def flags(play, name):
    return play.campaign.game.flags(play.campaign.scene, unit_of(play, name))


def plan(play, line):
    return play.console.parse(line).plan(play.campaign.scene)


def order(play):
    scene = play.campaign.scene
    return [scene.name(scene.units[id]) for id in play.campaign.game.order(scene)]


def teach(play, name, /, *abilities, **gear):
    """Adds a piece of equipment with these abilities to what the unit has."""
    unit = unit_of(play, name)
    carried = play.campaign.scene.character(unit).sheet.gear
    new = Gear(**{"name": f"Kit {len(carried)}", "kind": "equipment"} | gear, abilities=abilities)
    play.campaign.run(SetSheet(unit.id, (*carried, new)))


def questions(play):
    scene = play.campaign.scene
    return [scene.game.question(scene, prompt) for prompt in scene.encounter.prompts]


def left(play, name, counter):
    return counters.left(play.campaign.scene, unit_of(play, name), counter)
