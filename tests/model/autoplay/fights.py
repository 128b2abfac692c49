"""Playing an encounter out, and reading what happened."""

import random

from gm_companion.console.matching import units_by_name
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.exigency.records import Gear
from gm_companion.model.konsei.records import Kit
from gm_companion.model.records import RollTable
from gm_companion.model.state import Change


def dice(number):
    return random.Random(number).random


def playout(play, *, omens=True):
    """Without `omens`, the d100 has no rows."""
    state = play.campaign.state
    if not omens:
        state = state.after(Change(table, None) for table in state.of(RollTable).values())
    return state.game.playout(state)


def endings(play, fights, **how):
    ready = playout(play, **how)
    return [ready.play(dice(number), bool) for number in range(fights)]


def wins(play, fights, **how):
    return sum(each.winner == "ally" for each in endings(play, fights, **how)) / fights


def logs(play, fights=1, **how):
    ready = playout(play, **how)
    return [ready.tell(dice(number)).entries for number in range(fights)]


def done_by(name, entries, *events):
    return [each for each in entries if each.actor and each.actor.name == name and each.event in events]


def id_of(play, name):
    scene = play.campaign.scene
    with scene.seating(backstage=True):
        return units_by_name(scene)[name]


def teach(play, name, *abilities, **more):
    scene = play.campaign.scene
    unit = scene.units[id_of(play, name)]
    gear = scene.characters[unit.character].sheet.gear
    fields = {"name": f"Lesson {len(gear)}", "abilities": abilities} | more
    lesson = Kit(kind="traits", **fields) if scene.game.id == "konsei" else Gear(kind="aspect", **fields)
    play.campaign.run(SetSheet(unit.id, gear=(*gear, lesson)))
