"""How a fight went, and what it leaves owed."""

import random
from contextlib import suppress

import pytest

from gm_companion.model.aftermath.debts import owed as debts_of
from gm_companion.model.refusal import Refusal


@pytest.fixture
def fight(play):
    """Aoi acts first, and hits on anything but the lowest rolls."""
    play("add Aoi party=yes finesse=3 courage=3 fate=2 breath=20", "add Kenji party=yes")
    play("add Oni rank=elite wounds=3", "add Gaki rank=minion members=3", "start")
    return play


def aftermath(play, line="aftermath"):
    return play(line)["aftermath"]


def member(found, name):
    return next(each for each in found["party"] if each["name"] == name)


def owed(play):
    return [(each["who"], each["what"]) for each in aftermath(play)["owed"]]


def test_a_member_is_credited_with_the_wounds_really_dealt_and_whom_it_felled(fight):
    fight("attack Oni dice=6,6", "attack Oni dice=7,7", "attack Gaki dice=6,6", "attack Gaki dice=6,7")
    reply = fight("finish dice=9,8")
    found = reply["aftermath"]
    assert (reply["round"], reply["phase"], reply["active"]) == (0, "setup", None)
    assert (found["result"], found["winner"], found["rounds"]) == ("Victory", "ally", 1)
    counts = {"dealt": 6, "taken": 0, "criticals": 3, "fumbles": 0, "fate": 0}
    assert member(found, "Aoi") == {"name": "Aoi", **counts, "felled": ["Oni", "Gaki ×3"]}
    assert [(each["name"], each["state"]) for each in found["fallen"]] == [("Oni", "Stable"), ("Gaki", "Dead")]


def test_doubles_count_as_they_lie_after_fate_and_a_cancelled_roll_not_at_all(fight):
    fight("attack Oni dice=6,6 hold=yes", "cancel", "attack Oni dice=5,6 hold=yes", "fate 1+", "attack Oni dice=2,2")
    aoi = member(aftermath(fight, "finish"), "Aoi")
    assert (aoi["criticals"], aoi["fumbles"], aoi["fate"]) == (1, 1, 1)


def test_the_double_of_the_passive_side_is_its_own(fight):
    fight("oppose Oni Courage Kenji Finesse dice=1,2,8,8")
    assert member(aftermath(fight, "finish"), "Kenji")["criticals"] == 1


def test_harm_by_hand_or_to_a_friend_is_taken_but_dealt_by_nobody(fight):
    fight("wound Kenji 1", "attack Kenji dice=6,7 force=yes", "heal Kenji 2", "attack Oni dice=6,7", "wound Oni 2")
    found = aftermath(fight, "finish")
    assert member(found, "Kenji")["taken"] == 2
    assert (member(found, "Aoi")["dealt"], member(found, "Aoi")["felled"]) == (1, [])
    assert (found["result"], found["winner"]) == ("Broken off", None)


def test_the_count_follows_undo_and_survives_a_restart(fight):
    fight("attack Oni dice=6,7", "attack Oni dice=6,6", "undo")
    fight.reopen()
    before = aftermath(fight, "finish")
    assert (member(before, "Aoi")["dealt"], before["fallen"]) == (1, [])
    fight.reopen()
    assert aftermath(fight) == before
    fight("undo")
    assert aftermath(fight) == {"rewards": []}


def test_the_count_follows_an_amendment(fight):
    fight("attack Oni dice=6,6", "attack Gaki dice=6,7")
    first = fight("history")["steps"][-2]["step"]
    fight("add-reward Gold amount=3", f'amend {first} "attack Gaki dice=8,7"')
    found = aftermath(fight, "finish")
    aoi = member(found, "Aoi")
    assert (aoi["dealt"], aoi["criticals"], aoi["felled"]) == (2, 0, ["Gaki ×2"])
    assert found["rewards"][0]["amount"] == 3


def test_a_second_fight_is_counted_afresh_and_nothing_between_fights_counts(fight):
    fight("attack Oni dice=6,7", "finish", "wound Aoi 1", "start")
    assert "result" not in aftermath(fight)
    aoi = member(aftermath(fight, "finish"), "Aoi")
    assert (aoi["dealt"], aoi["taken"]) == (0, 0)


def test_the_fallen_who_were_cleared_away_still_fell(fight):
    fight("wound Oni 3", "remove Oni", "condition Gaki Fled", "remove Gaki")
    found = aftermath(fight, "finish")
    assert {each["name"]: each["state"] for each in found["fallen"]} == {"Oni": "Fell", "Gaki": "Fled"}
    assert found["winner"] == "ally"


def test_a_side_that_never_had_anyone_is_not_beaten(play):
    play("add Aoi party=yes", "start")
    assert aftermath(play, "finish")["winner"] is None


def test_who_fell_follows_the_gms_word_and_outlasts_a_rest(fight):
    fight("wound Aoi 3", "wound Kenji 3")
    found = aftermath(fight, "finish dice=1,2,9,8")
    assert found["result"] == "Defeat"
    assert found["owed"][0] == {"kind": "question", "who": "Life or death", "what": "Aoi failed the check. You decide."}
    fight("apply Dies")
    assert owed(fight) == [("Kenji", "Stable, until a Rest")]
    fight("rest")
    assert [each["state"] for each in aftermath(fight)["fallen"]] == ["Dead", "Recovered"]
    assert owed(fight) == []


@pytest.mark.parametrize(
    ("rounds", "words"),
    [(1, "Quicker"), (3, "an easy fight (2–3) or a normal fight (3–5)"), (7, "too long"), (9, "Longer")],
)
def test_the_rounds_are_set_beside_the_yardsticks(play, rounds, words):
    assert words in play.campaign.game.aftermath.pace(rounds)


def test_what_outlasts_the_fight_is_owed_and_money_spent_is_not(fight):
    fight("condition Aoi Cursed lasts=lifted", "condition Aoi Dazed", "wound Aoi 1", "set Aoi gold=5")
    fight("add-counter Aoi Slots full=3 refill=rest", "counter Aoi Slots -2", "counter Aoi Gold -4")
    fight("add-counter Aoi Breaths full=3 refill=fight", "counter Aoi Breaths -1")
    fight("add-counter party Arrows full=20", "counter party Arrows -5", "finish")
    assert owed(fight) == [
        ("Aoi", "Wounds: 2 of 3 left, until a Rest"),
        ("Aoi", "Cursed, until lifted"),
        ("Aoi", "Slots: 1 of 3 left, until a Rest"),
        ("The party", "Arrows: 15 of 20 left"),
    ]


def test_exigency_counts_damage_and_owes_injuries(new_play):
    play = new_play("exigency")
    play("add Wren party=yes str=5 gear=Knife", "add Thug hp=30", "start", "act Wren")
    play("attack Thug with=Knife dice=99,20,1")
    lost = 30 - play.unit("Thug")["hp"]
    play("set Wren injured-agi=1", "condition Thug Dead")
    found = aftermath(play, "finish")
    assert lost > 0
    assert found["party"] == [
        {"name": "Wren", "dealt": lost, "taken": 0, "criticals": 1, "critical_failures": 0, "felled": ["Thug"]}
    ]
    assert (found["winner"], found["pace"], found["advancement"]) == ("ally", "", [])
    assert owed(play) == [("Wren", "AGI is injured: 1 of 2, even after a Rest")]


@pytest.mark.parametrize("game", ["konsei", "exigency"])
@pytest.mark.parametrize("seed", range(3))
def test_the_count_agrees_with_the_log_and_every_debt_can_be_settled(new_play, game, seed):
    # Played at random, so not every line can be done.
    play, chance = new_play(game, sample=True), random.Random(seed)
    play("start")
    for _ in range(40):
        line = chance.choice([f'attack "{chance.choice(play.names())}" force=yes'] * 4 + ["next", "next", "undo"])
        with suppress(Refusal):
            play(line if play("show")["round"] else "start")
    with suppress(Refusal):
        play("start")
    found = aftermath(play, "finish")
    harms = [each.entry for each in play.campaign.file.log() if each.entry.event in ("wound", "harm")]
    for each in found["party"]:
        assert each["taken"] == sum(entry.amount for entry in harms if entry.actor.name == each["name"])
    assert harms
    for _ in range(100):
        if debts := debts_of(play.campaign.scene):
            play.campaign.run(debts[0].remedies[0].command)
            while play("show")["held"]:
                play("accept")
    assert owed(play) == []


def test_a_terminal_is_told_how_it_went(fight):
    fight("attack Oni dice=6,6", "add-reward Gold amount=9")
    words = fight.console.run("finish").words()
    assert "Broken off, in round 1. Quicker" in words
    assert "Next: `award`, `rest`, `raise-dan`." in words


def test_one_who_got_up_again_and_was_then_removed_did_not_fall(fight):
    fight("wound Oni 3", "heal Oni 3", "remove Oni,Gaki")
    found = aftermath(fight, "finish")
    assert (found["result"], found["fallen"]) == ("Broken off", [])


def test_a_fall_is_to_the_credit_only_of_whoever_caused_the_last(fight):
    fight("wound Oni 2", "attack Oni dice=6,7", "condition Oni Dead")
    assert member(aftermath(fight, "finish"), "Aoi")["felled"] == ["Oni"]
    fight("undo", "undo", "heal Oni 1", "wound Oni 1")
    assert member(aftermath(fight, "finish"), "Aoi")["felled"] == []


def test_one_who_fell_and_stands_again_has_recovered(fight):
    fight("wound Kenji 9", "finish dice=9,8", "rest")
    assert [(each["name"], each["state"]) for each in aftermath(fight)["fallen"]] == [("Kenji", "Recovered")]


def test_a_first_reward_of_a_counter_is_one_line_of_the_log(fight):
    fight("add-reward Favour amount=3")
    before = len(fight.log())
    fight("award Favour to=Aoi")
    assert fight.log()[before:] == ["Aoi receives 3 Favour"]


def test_a_save_against_flat_damage_follows_its_cause(new_play):
    play = new_play("exigency")
    play("add Wren party=yes", "display on", "hit Wren damage=3 dice=1")
    told = [str(line) for line in play("show players")["log"]]
    assert "Wren takes a hit" in told[0] and "Wren rolls Resistance" in told[1]
