"""Gear of the tests' own, so that they do not depend on the shipped library."""

from gm_companion.console.matching import units_by_name
from gm_companion.model.abilities.records import Ability, AbilityTest, Cost, Give, Harm, Who, plain_modifiers
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.konsei.records import Kit


def modifiers(**amounts):
    return plain_modifiers({name.replace("_", "-"): amount for name, amount in amounts.items()})


def attack(name, *, cost=2, reach="melee", attribute="", modifier=0, wounds=1, critical=None, gives=(), **more):
    """One blow at one enemy. What it `gives` for a breath ends at the attacker's next."""
    piercing = modifiers(**{name: more.pop(name) for name in ("pierce", "direct") if name in more})
    inflicted = tuple(Give(each, anchor="user" if each.ends == "breath" else "bearer") for each in gives)
    fields = {
        "cost": Cost(cost),
        "who": Who(reach=reach),
        "test": AbilityTest(attribute=attribute, modifier=modifier),
        "effects": (Harm(wounds, critical), *inflicted),
        "modifiers": piercing,
    }
    return Ability(name, **fields | more)


def defence(name, *, cost=1, attribute="", modifier=0, **more):
    test = AbilityTest("check", attribute=attribute, modifier=modifier)
    return Ability(name, **{"when": "defence", "cost": Cost(cost), "test": test} | more)


def stance(name, **amounts):
    return Ability(name, when="stance", cost=Cost(2), modifiers=modifiers(**amounts))


def aptitude(name, **amounts):
    return Ability(name, kind="aptitude", when="always", modifiers=modifiers(**amounts))


CUT = attack("Cut")
PARRY = defence("Parry")


def unit_of(play, name):
    scene = play.campaign.scene
    return scene.units[units_by_name(scene)[name]]


def arm(play, name, /, *maneuvers, **kit):
    """Adds one kit, a weapon called Sword unless told otherwise."""
    unit = unit_of(play, name)
    gear = play.campaign.scene.profile(unit).sheet.gear
    play.campaign.run(SetSheet(unit.id, gear=(*gear, Kit(**{"name": "Sword"} | kit, abilities=maneuvers))))
