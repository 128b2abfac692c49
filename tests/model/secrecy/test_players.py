"""The players' view shows what is theirs to see, and no trace of the rest."""

import json

import pytest

from gm_companion.model.abilities.records import Condition
from tests.model.konsei.gear import PARRY, arm, attack


@pytest.fixture
def fight(play):
    """Aoi is acting. The hidden Tengu is next, then the Oni."""
    play(
        "add Aoi party=yes finesse=2",
        "add Tengu hidden=yes finesse=1",
        "add Oni rank=elite wounds=4 defense=14",
        "start",
    )
    return play


def view(play):
    return play("show players")


def everything(play):
    return json.dumps(view(play), ensure_ascii=False) + play.console.run("show players").words()


def told(play):
    return [line["text"] for line in view(play)["log"]]


def names(play):
    return [unit["name"] for unit in view(play)["units"]]


def test_it_has_the_order_the_board_the_last_roll_and_the_log(fight):
    fight("attack Oni dice=9,8")
    seen = view(fight)
    assert (seen["round"], seen["active"], [names(fight)[index] for index in seen["order"]]) == (
        1,
        "Aoi",
        ["Aoi", "Oni"],
    )
    assert seen["zones"][2]["control"] == {"allies": 0, "enemies": 4, "holder": "enemy", "verdict": "Advantage"}
    assert (seen["last_roll"]["faces"], seen["last_roll"]["verdict"]) == ((9, 8), "a hit")
    assert told(fight) == ["The fight begins", "Round 1", "Aoi attacks Oni with Basic attack", "Oni is wounded"]


def test_enemies_wounds_and_defense_are_words_and_allies_are_numbers(fight):
    assert [unit["facts"] for unit in view(fight)["units"]] == [
        {"Wounds": "3/3", "Defense": "10", "Fate": "1"},
        {"Wounds": "unhurt", "Defense": "well guarded"},
    ]


def test_an_alias_stands_in_for_the_true_name(fight):
    fight(
        'set Oni alias="A monk"', "attack Oni dice=9,9", "pass", "pass", "attack Aoi dice=1,1", "wound Oni 2", "finish"
    )
    assert "A monk falls" in told(fight) and "Oni" not in everything(fight)


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("attack Oni dice=4,7", "[4][7] +0 Courage = 11: a miss"),
        ("check Aoi finesse tn=17 dice=4,7", "[4][7] +2 Finesse = 13: failure"),
        ("check Aoi finesse tn=17 dice=4,7 open=yes", "[4][7] +2 Finesse = 13 against 17: failure"),
        ("check Oni finesse tn=17 mod=3 dice=4,7", "[4][7]: failure"),
    ],
)
def test_a_roll_against_a_secret_number_shows_the_dice_and_the_result(fight, line, rolls):
    fight(line)
    assert view(fight)["log"][-1]["rolls"] == (rolls,)


@pytest.mark.parametrize(
    "secrets",
    [
        ["note The Oni is her brother", "set Oni law=Brother scent=Familiar", "set-encounter notes=Ambush name=Trap"],
        ["roll 1d6 secret=yes", "d100 Heavenly", "check Aoi wisdom tn=11 secret=yes"],
        ["check Aoi wisdom tn=11 dice=1,1 secret=yes", "omen dice=1,5"],
        ["check Aoi wisdom tn=11 secret=yes hold=yes dice=10,10", "accept"],
        ["oppose Aoi wisdom Tengu finesse dice=10,10,1,1", "remove Tengu", "omen"],
        ["condition Aoi Cursed secret=yes defense=-3 domination=2", "condition Oni Blessed secret=yes defense=5"],
        ["wound Tengu 1", "place Tengu Ally Front", "condition Tengu Marked", "copy Tengu", "check Tengu fate tn=9"],
        ["add Boss hidden=yes", "add Gaki rank=minion members=3 hidden=yes", "wound Boss 9", "wound Gaki 2"],
        ["place Tengu Ally Front", "check Tengu courage tn=11 dice=1,1,4,5", "apply"],
        ["new-encounter Trap", "add Gaki", "wound Gaki 1", "oppose Aoi wisdom Gaki finesse", "remove-zone Ally Rear"],
    ],
)
def test_a_secret_leaves_the_view_as_it_was(fight, secrets):
    before = view(fight)
    for line in secrets:
        fight(line)
        assert view(fight) == before, line


def test_set_up_and_corrections_are_never_in_their_log(fight):
    before = told(fight)
    fight("add Gaki", "set Oni wounds-left=1", "place Oni Enemy Rear", "act Oni", "condition Aoi Marked", "hide Oni")
    fight("reveal Tengu", "remove Gaki", "rule cohesion=no", "add-zone Bridge", "equip Aoi Katana")
    assert told(fight) == before


def test_what_they_saw_stays_when_a_unit_vanishes_and_revealing_publishes_nothing(fight):
    fight("attack Oni dice=9,8", "pass", "attack Aoi dice=1,2")
    before = told(fight)
    fight("hide Oni", "set Oni name=Shuten", "reveal Tengu")
    assert (told(fight), names(fight), view(fight)["active"]) == (before, ["Aoi", "Tengu"], "Tengu")


def test_while_a_hidden_unit_acts_the_display_stays_and_its_blows_show_only_as_their_effect(fight):
    arm(fight, "Aoi", PARRY)
    fight("spend 3", "reserve Parry")
    before = view(fight)
    for line in ("next", "attack Aoi dice=9,8,9,10", "move Enemy Rear"):
        fight(line)
        assert (fight.active, view(fight)) == ("Tengu", before)
    fight("attack Aoi dice=10,10 force=yes")
    assert told(fight)[len(before["log"]) :] == ["Aoi takes 2 Wounds"] and view(fight)["last_roll"] is None


def test_a_round_that_a_hidden_unit_opens_is_not_shown_until_someone_visible_acts(fight):
    fight("set Tengu energy=20", "pass all")
    before = view(fight)
    fight("next")
    assert (fight.active, view(fight)) == ("Tengu", before)
    fight("pass")
    assert (view(fight)["round"], view(fight)["active"], told(fight)[-1]) == (2, "Aoi", "Round 2")


def test_a_waiting_roll_is_on_display_unless_it_is_secret(fight):
    fight("attack Oni dice=6,3 hold=yes force=yes secret=yes")
    assert view(fight)["last_roll"] is None
    fight("cancel", "attack Oni dice=6,3 hold=yes force=yes")
    assert list(view(fight)["last_roll"]["faces"]) == [6, 3]


def test_a_hidden_unit_that_goes_last_leaves_the_last_one_seen_acting(fight):
    fight("set Tengu energy=3", "pass", "pass")
    assert (fight.active, view(fight)["active"], view(fight)["phase"]) == ("Tengu", "Oni", "count")


def test_a_hidden_unit_can_be_hit_unseen(fight):
    before = told(fight)
    fight("attack Tengu dice=10,10,0,5", "apply")
    assert told(fight) == before and "Tengu" not in everything(fight)


def test_a_timer_on_a_hidden_units_breath_ends_without_a_word(fight):
    fight("condition Aoi Shaken until=Tengu", "spend 3", "next")
    assert told(fight)[-1] == "Aoi spends 3 Energy" and fight.unit("Aoi")["conditions"] == []


@pytest.mark.parametrize("hold", [["move Ally Rear dice=10,10"], ["move Ally Rear dice=10,10 hold=yes", "accept"]])
def test_a_breakthrough_that_only_hidden_units_force_is_told_as_a_plain_move(fight, hold):
    fight("place Tengu Ally Rear", *hold)
    assert (told(fight)[2:], view(fight)["last_roll"]) == (["Aoi moves to Ally Rear"], None)
    assert any("Breakthrough" in line for line in fight.log())


def test_a_secret_condition_is_left_out_of_their_arithmetic(fight):
    fight("condition Aoi Cursed secret=yes checks=-2", "check Aoi finesse tn=5 dice=4,7")
    assert view(fight)["last_roll"]["total"] == 13 and "Cursed" not in everything(fight)
    assert "−2 Cursed = 11" in fight.log()[-1]


def test_an_encounter_reaches_the_display_when_it_is_started_or_shown_on_purpose(play):
    assert play("add Oni", "show players")["phase"] is None and "Oni" not in everything(play)
    for line, shown in (
        ("display on", ["Oni"]),
        ("new-encounter Bridge", ["Oni"]),
        ("add Gaki", ["Oni"]),
        ("start", ["Gaki"]),
        ("display off", []),
    ):
        play(line)
        assert names(play) == shown


@pytest.mark.parametrize(
    ("setup", "shown"),
    [
        (["add Gaki hidden=yes", "add Gaki"], ["Gaki"]),
        (["add Gaki copies=2", "hide Gaki 2"], ["Gaki"]),
        (["add Gaki hidden=yes", "add Gaki", "add Gaki"], ["Gaki", "Gaki 2"]),
        (["add Gaki hidden=yes", "add Gaki copies=2"], ["Gaki 1", "Gaki 2"]),
        (["add Gaki copies=3", "hide Gaki 2"], ["Gaki 1", "Gaki 2"]),
        (["add Gaki copies=3", "hide Gaki 2", "start", "remove Gaki 2"], ["Gaki 1", "Gaki 2"]),
        (["add Gaki copies=3", "hide Gaki 2", "start", "set Gaki 2 name=Boss"], ["Gaki 1", "Gaki 2"]),
        (["add Gaki copies=3", "set Gaki 1 alias=Child"], ["Child", "Gaki 1", "Gaki 2"]),
        (["add Gaki copies=2", "add Oni hidden=yes alias=Gaki"], ["Gaki 1", "Gaki 2"]),
        (["add Oni alias=Monk hidden=yes", "add Tengu alias=Monk"], ["Monk"]),
        (["add Gaki copies=3", "start", "hide Gaki 2"], ["Gaki 1", "Gaki 3"]),
        (["add Gaki copies=2", "start", "remove Gaki 1", "add Gaki hidden=yes"], ["Gaki 2"]),
        (["add Gaki", "add Gaki hidden=yes", "remove Gaki 2", "add Gaki copies=2"], ["Gaki", "Gaki 2", "Gaki 3"]),
    ],
)
def test_numbers_leave_no_gap_for_a_unit_never_seen_and_stay_put_for_one_that_was(play, setup, shown):
    play(*setup, "display on")
    assert names(play) == shown


def test_a_secret_side_effect_leaves_a_public_condition_of_its_name_in_place(fight):
    arm(fight, "Aoi", attack("Sting", gives=(Condition("Poisoned", secret=True),)))
    fight("condition Oni Poisoned", "attack Oni with=Sting dice=9,8")
    assert view(fight)["units"][1]["conditions"] == ("Poisoned",)
    assert fight.log()[-1] == "Oni already bears Poisoned openly, and gains no secret one"
