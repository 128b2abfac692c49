"""Short ways to give a unit abilities and to play them."""

from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability, Clause
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.konsei.commands import Use
from gm_companion.model.konsei.resolution import Throwing
from tests.model.konsei.gear import arm, unit_of


def teach(play, name, *abilities, **kit):
    arm(play, name, *abilities, **{"name": "Traits", "kind": "traits"} | kit)


def trait(*modifiers, name="Trait", **more):
    return Ability(name, when="always", modifiers=modifiers, **more)


def tag(play, name, *tags):
    unit = unit_of(play, name)
    play.campaign.run(SetSheet(unit.id, sheet=replace(play.campaign.scene.profile(unit).sheet, tags=tags)))


def use(play, ability, *names, zones=(), dice=(), hold="never", **more):
    scene = play.campaign.scene
    command = Use(
        ability,
        targets=tuple(unit_of(play, name).id for name in names),
        zones=tuple(id for id, zone in scene.zones.items() if zone.name in zones),
        dice=dice,
        how=Throwing(hold=hold),
        **more,
    )
    return play.campaign.run(command).reply


def other(fact, *names, **more):
    return Clause(fact, names, of="other", **more)


def wounds(play, *names):
    return [play.unit(name)["wounds"] for name in names]


def questions(play):
    scene = play.campaign.scene
    return [scene.game.question(scene, prompt) for prompt in scene.encounter.prompts]
