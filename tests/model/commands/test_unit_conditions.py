"""A typed condition means the one that the GM meant, and an edit changes only what it states."""

import random

import pytest
from msgspec.structs import replace

from gm_companion import content
from gm_companion.model import conditions
from gm_companion.model.abilities.records import Clause, Condition, Give, Modifier, plain_modifiers
from gm_companion.model.abilities.recurring import Recurring, recurring_of
from gm_companion.model.command import look
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.commands.unit_conditions import GiveCondition
from gm_companion.model.records import ConditionKind, RollTable, Row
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
        ("attacks=1", {"modifiers": plain_modifiers({"checks": 4, "attacks": 1})}),
        ("checks=1", {"modifiers": plain_modifiers({"checks": 1, "attacks": 2})}),
        ("lasts=turn-end", {"ends": "turn-end"}),
        ("tags=curse,Fear,fear", {"tags": ("curse", "Fear")}),
        ("secret=no", {"secret": False}),
    ],
)
def test_an_edit_changes_only_what_it_states(fight, edit, changed):
    fight("condition Oni Possessed secret=yes checks=4 attacks=2 until=Aoi")
    (before,) = borne(fight)
    fight(f"condition Oni possessed {edit}")
    assert borne(fight) == (replace(before, **changed),)
    assert ("Possessed" in str(fight("show players"))) == (edit == "secret=no")


def test_giving_a_ready_condition_again_renews_its_rounds_and_nothing_else(fight):
    fight("condition Oni Smouldering rounds=1 secret=yes", "condition Oni Smouldering checks=-5")
    assert borne(fight)[0].rounds == 1
    fight("condition Oni Smouldering")
    assert [(each.rounds, each.secret, each.amount("checks")) for each in borne(fight)] == [(3, True, -5)]


def test_a_state_cannot_be_secret_and_says_what_to_do(fight):
    for state in ("Dead", "Fled") if fight.campaign.game.id == "konsei" else ("Dead", "Out"):
        assert "hide it" in fight.refused(f"condition Oni {state} secret=yes")


@pytest.mark.parametrize(
    ("typed", "name", "modifiers"),
    [("Smould", "Smouldering", {"checks": -1}), ('"Smould"', "Smould", {}), ("Sm", "Sm", {}), ("Smog", "Smog", {})],
)
def test_a_prefix_names_a_ready_condition_unless_it_is_quoted(fight, typed, name, modifiers):
    fight(f"condition Oni {typed}")
    assert [(each.name, each.modifiers) for each in borne(fight)] == [(name, plain_modifiers(modifiers))]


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


def befall(play, condition):
    """By the rules: as a table's row."""
    name = f"Fate {len(play.campaign.scene.of(RollTable))}"
    play.campaign.run(SaveRecord(RollTable(name=name, rows=(Row(effects=(Give(condition),)),))))
    play(f'table "{name}" on=Oni', "apply")


def dazed(checks, rounds):
    return Condition("Dazed", modifiers=plain_modifiers({"checks": checks}), ends="rounds", rounds=rounds)


@pytest.mark.parametrize("given", [(dazed(-3, 1), dazed(-1, 4)), (dazed(-1, 4), dazed(-3, 1))])
def test_of_two_that_the_rules_give_under_one_name_the_stronger_and_the_longer_count(fight, given):
    for condition in given:
        befall(fight, condition)
    assert [replace(each, giver=0) for each in borne(fight)] == [dazed(-3, 4)]


def test_the_gms_hand_can_make_one_weaker_and_shorter(fight):
    befall(fight, dazed(-3, 4))
    fight("condition Oni Dazed checks=-1 rounds=1")
    assert [replace(each, giver=0) for each in borne(fight)] == [dazed(-1, 1)]


def give_turn(play, name, dice=""):
    if play.active != name:
        play(f"act {name} {dice}")


def end_turn_of(play, name):
    give_turn(play, name)
    play("pass" if play.campaign.game.id == "konsei" else "next")


def test_a_timer_can_end_as_a_units_turn_ends(fight):
    give_turn(fight, "Oni")
    fight("condition Oni Marked lasts=turn-end until=Aoi")
    end_turn_of(fight, "Oni")
    assert (fight.active, len(borne(fight))) == ("Aoi", 1)
    end_turn_of(fight, "Aoi")
    assert borne(fight) == ()


@pytest.mark.parametrize(("lasts", "outlasts_this_turn"), [("turn-end", False), ("next-turn-end", True)])
def test_the_next_turns_end_lets_the_turn_that_is_under_way_go_by(fight, lasts, outlasts_this_turn):
    give_turn(fight, "Oni")
    fight(f"condition Oni Marked lasts={lasts}")
    end_turn_of(fight, "Oni")
    assert bool(borne(fight)) == outlasts_this_turn
    end_turn_of(fight, "Aoi")
    if fight("show")["phase"] == "lull":
        fight("next")
    end_turn_of(fight, "Oni")
    assert borne(fight) == ()


def health(play, pool=""):
    return play.unit("Oni")[pool or ("wounds" if play.campaign.game.id == "konsei" else "hp")]


def test_harm_recurs_each_turn_and_takes_real_dice(fight):
    give_turn(fight, "Aoi")
    fight("set Oni wounds=9" if fight.campaign.game.id == "konsei" else "set Oni hp=9")
    fight("condition Oni Scalded harm=1d4+1 each=turn exact=yes", "act Oni dice=3")
    assert health(fight) == 5


def test_each_game_has_its_usual_moment_for_harm_that_recurs(fight):
    before = health(fight)
    give_turn(fight, "Aoi")
    fight("condition Oni Scalded harm=1", *(("pass all", "next") if fight.campaign.game.id == "konsei" else ("next",)))
    assert health(fight) == before - 1


def test_what_recurs_is_edited_a_part_at_a_time_and_ends_at_0(fight):
    fight("condition Oni Scalded harm=1d4 each=round", "condition Oni Scalded harm=2")
    assert recurring_of(borne(fight)[0]) == Recurring(2, "round")
    fight("condition Oni Scalded each=turn-end", "condition Oni Scalded heal=3")
    assert recurring_of(borne(fight)[0]) == Recurring(3, "turn-end", heals=True)
    fight("condition Oni Scalded harm=0")
    assert borne(fight) == (Condition("Scalded"),)


def test_the_harm_of_a_ready_condition_is_edited_and_not_added_to(new_play):
    play = new_play("exigency")
    play("add Oni", "condition Oni Burning")
    (before,) = borne(play)[0].abilities
    play("condition Oni Burning harm=5")
    assert borne(play)[0].abilities == (replace(before, effects=(replace(before.effects[0], amount=5),)),)


def test_recurring_harm_can_be_to_the_mind(new_play):
    play = new_play("exigency")
    play("add Aoi side=ally", "add Oni mp=9", "start")
    give_turn(play, "Aoi")
    play("condition Oni Haunted harm=2 pool=mp exact=yes", "act Oni")
    assert health(play, "mp") == 7


def test_one_who_is_immune_to_a_conditions_tag_takes_none_of_its_harm(fight):
    immunity = Modifier("immune", only=(Clause("tag", ("fire",)),))
    fight.campaign.run(GiveCondition(unit_of(fight, "Oni").id, Condition("Fireproof", modifiers=(immunity,))))
    before = health(fight)
    give_turn(fight, "Aoi")
    fight("condition Oni Scalded harm=1 each=turn tags=fire", "act Oni")
    assert health(fight) == before


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("each=round", "Nothing recurs"),
        ("harm=1 heal=1", "not both"),
        ("harm=lots", "number or dice"),
        ("harm=-2", "from 0"),
        ("harm=99d6", "1 to 20 dice"),
    ],
)
def test_recurring_harm_that_makes_no_sense_is_refused(fight, options, advice):
    assert advice in fight.refused(f"condition Oni Scalded {options}")


def test_lull_wounds_is_still_a_modifier(play):
    play("add Oni wounds=5", "start", "condition Oni Cursed lull-wounds=2", "pass", "next")
    assert health(play) == 3


def test_a_line_that_only_ends_a_turn_takes_the_dice_of_the_triggers_that_it_sets_off(play):
    play("add Oni wounds=9", "start", "condition Oni Hellfire", "pass", "next dice=2,3")
    assert (health(play), play.unit("Oni")["conditions"]) == (8, ["Hellfire"])
    play("pass", "next dice=7,8")
    assert (health(play), play.unit("Oni")["conditions"]) == (7, [])


def test_such_a_line_can_hold_that_roll(play):
    play("add Aoi side=ally wounds=9", "start", "condition Aoi Hellfire", "pass", "next dice=5,7 hold=yes")
    assert play("show")["held"]
    play("fate 1+")
    assert play.unit("Aoi")["conditions"] == []
