"""A typed condition means the one that the GM meant, and an edit changes only what it states."""

import random

import pytest
from msgspec.structs import replace

from gm_companion import content
from gm_companion.model import conditions
from gm_companion.model.abilities.records import Condition, plain_modifiers
from gm_companion.model.command import look
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.records import ConditionKind
from tests import fuzz
from tests.model.konsei.gear import unit_of
from tests.model.states import edited


@pytest.fixture(params=content.GAMES)
def fight(request, new_play):
    play = new_play(request.param)
    play.campaign.run(
        SaveRecord(
            ConditionKind(condition=Condition("Smouldering", "Smoke.", plain_modifiers({"checks": -1}), "rounds", 3))
        )
    )
    play("add Aoi side=ally", "add Oni", "start")
    return play


def borne(play):
    return conditions.borne(play.campaign.scene, unit_of(play, "Oni"))


@pytest.mark.parametrize(
    ("edit", "changed"),
    [
        ("", {}),
        ("rounds=2", {"ends": "rounds", "rounds": 2, "anchor": 0}),
        ("lasts=lifted", {"ends": "lifted", "anchor": 0}),
        ("attacks=1", {"modifiers": {"checks": 4, "attacks": 1}}),
        ("secret=no", {"secret": False}),
    ],
)
def test_an_edit_changes_only_what_it_states(fight, edit, changed):
    fight("condition Oni Possessed secret=yes checks=4 until=Aoi")
    (before,) = borne(fight)
    fight(f"condition Oni possessed {edit}")
    assert borne(fight) == (replace(before, **changed),)
    assert ("Possessed" in str(fight("show players"))) == (edit == "secret=no")


def test_giving_a_ready_condition_again_renews_its_rounds_and_nothing_else(fight):
    fight("condition Oni Smouldering rounds=1 secret=yes", "condition Oni Smouldering checks=-5")
    assert borne(fight)[0].rounds == 1
    fight("condition Oni Smouldering")
    assert [(each.rounds, each.secret, each.modifiers) for each in borne(fight)] == [(3, True, {"checks": -5})]


def test_a_state_cannot_be_secret_and_says_what_to_do(fight):
    for state in ("Dead", "Fled") if fight.campaign.game.id == "konsei" else ("Dead", "Out"):
        assert "hide it" in fight.refused(f"condition Oni {state} secret=yes")


@pytest.mark.parametrize(
    ("typed", "name", "modifiers"),
    [("Smould", "Smouldering", {"checks": -1}), ('"Smould"', "Smould", {}), ("Sm", "Sm", {}), ("Smog", "Smog", {})],
)
def test_a_prefix_names_a_ready_condition_unless_it_is_quoted(fight, typed, name, modifiers):
    fight(f"condition Oni {typed}")
    assert [(each.name, each.modifiers) for each in borne(fight)] == [(name, modifiers)]


def test_a_prefix_names_a_condition_that_the_unit_bears(fight):
    fight("condition Oni Possessed secret=yes", "condition Oni Poss rounds=2")
    assert [(each.name, each.secret, each.rounds) for each in borne(fight)] == [("Possessed", True, 2)]


def test_a_prefix_of_two_conditions_is_refused(fight):
    fight('condition Oni "Smothered"')
    refusal = fight.refused("condition Oni Smo")
    assert "Smouldering" in refusal and "Smothered" in refusal and "quotes" in refusal


def test_bleed_gives_bleeding(play):
    play("add Oni", "start", "condition Oni Bleed", "pass", "next")
    assert (play.unit("Oni")["conditions"], play.unit("Oni")["wounds"]) == (["Bleeding"], 2)


@pytest.mark.parametrize("game", content.GAMES)
def test_a_condition_with_no_name_can_be_lifted(game):
    state = fuzz.play(fuzz.sample(game), ["add Ada"], random.random)
    ada = list(look(state).units.values())[-1]
    state = fuzz.play(edited(state, ada, conditions=(Condition(""),)), ['condition Ada "" off'], random.random)
    assert look(state).units[ada.id].conditions == ()
