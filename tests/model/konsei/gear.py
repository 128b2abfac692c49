"""Gear of the tests' own, so that they do not depend on the shipped library."""

from gm_companion.console.line import units_by_name
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.konsei.records import Kit, Maneuver

CUT = Maneuver("Cut")
PARRY = Maneuver("Parry", use="defence", cost=1)


def stance(name, **modifiers):
    modifiers = {key.replace("_", "-"): value for key, value in modifiers.items()}
    return Maneuver(name, kind="stance", use="other", modifiers=modifiers)


def unit_of(play, name):
    scene = play.campaign.scene
    return scene.units[units_by_name(scene)[name]]


def arm(play, name, /, *maneuvers, **kit):
    """Adds one kit, a weapon called Sword unless told otherwise."""
    unit = unit_of(play, name)
    gear = play.campaign.scene.profile(unit).sheet.gear
    play.campaign.run(SetSheet(unit.id, gear=(*gear, Kit(**{"name": "Sword"} | kit, maneuvers=maneuvers))))
