"""What the tests of the stock abilities set up and look at."""

from gm_companion.model.abilities import counters
from tests.model.konsei.gear import unit_of

POST = "rank=elite wounds=20 defense=12 energy=1"
"""Keys for something to hit, which outlasts any test and acts last."""


def left(play, name, counter):
    return counters.left(play.campaign.scene, unit_of(play, name), counter)


def of(play, key, *names):
    """One value of `show`, for each of these units."""
    units = {unit["name"]: unit for unit in play("show")["units"]}
    return [units[name][key] for name in names]


def questions(play):
    """The name of each ability that has put one."""
    return [prompt.play.ability.name for prompt in play.campaign.scene.encounter.prompts if prompt.play]


def next_round(play, *options):
    """Through the Lull. The options are for the line that ends it."""
    play("pass all", " ".join(("next", *options)))
