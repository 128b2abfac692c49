"""What is asked of a fight of invented abilities, in either game."""

import os
from contextlib import contextmanager

from gm_companion.model import integrity
from gm_companion.model.commands.fight import Answer


def seeds(usually):
    return range(int(os.environ.get("GM_COMPANION_ABILITY_SEEDS", usually)))


def any_answer(fight, chance, at):
    """To the prompt at this place. None dismisses it."""
    choices = fight.game.question(fight, fight.encounter.prompts[at]).choices
    return Answer(at, chance.choice([None, *range(len(choices))]))


def assert_whole(campaign):
    scene = campaign.scene
    assert not list(integrity.encounter_faults(campaign.state, scene.encounter))
    assert not scene.encounter.active or scene.standing(scene.units[scene.encounter.active])


@contextmanager
def told_and_undone(play):
    """Whatever is played meanwhile can be put into words, and undoing it leaves every record as it was."""
    before, first_step = play.records(), play.campaign.file.step
    yield
    assert play("show") and play("show players") and play.log()
    while play.campaign.file.step > first_step:
        play("undo")
    assert play.records() == before
