"""Reading an Exigency campaign as the panels do."""

from gm_companion.console.line import units_by_name
from gm_companion.model.exigency.fields import explained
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
