"""Preparing rewards, loot, giving them out, and raising the party's Dan."""

import json

import pytest
from msgspec.structs import replace

from gm_companion.model.commands.library import SaveTemplate
from gm_companion.model.records import Template


@pytest.fixture
def won(play):
    play("add Aoi party=yes", "add Kenji party=yes", "add Suzu party=yes")
    play('add Bandit gold=7 gear=Katana,Kumiuchi items="Pills x3"', "add Coward gold=100 gear=Yari")
    play("add-reward Gold amount=10", 'add-reward "The lord\'s favour"', "add-reward Yumi", "start")
    play("counter Bandit Pills -1", "condition Bandit Dead", "condition Coward Fled", "finish")
    return play


def rewards(play):
    return {each["name"]: (each["kind"], each["left"]) for each in play("aftermath")["aftermath"]["rewards"]}


def players_log(play):
    return [line.text for line in play.campaign.players_view().log]


PREPARED = {"Gold": ("counter", 10), "The lord's favour": ("text", 1), "Yumi": ("item", 1)}


def test_loot_is_what_the_fallen_had_left_and_the_fled_keep_theirs(won):
    assert rewards(won) == PREPARED | {"Gold": ("counter", 17), "Katana": ("item", 1), "Pills": ("item", 2)}


def test_nobody_is_looted_twice(won):
    before = rewards(won)
    won("start", "finish")
    assert rewards(won) == before


def test_gold_is_split_evenly_and_the_rest_can_go_to_the_party(won):
    assert won("award Gold to=all") == {"given": {"Aoi": 5, "Kenji": 5, "Suzu": 5}, "left": 2}
    assert "cannot be split among 3" in won.refused("award Gold to=all")
    won("award Gold to=party")
    assert (won.unit("Aoi")["counters"]["Gold"], won("show")["party_counters"]) == (5, {"Gold": 2})
    assert players_log(won)[-2:] == ["Suzu receives 5 Gold", "The party receives 2 Gold"]


def test_the_dead_and_the_absent_have_no_share_but_the_absent_can_be_given_one(won):
    won("condition Suzu Dead", "remove Kenji")
    assert won("award Gold to=all amount=4")["given"] == {"Aoi": 4}
    won("award Katana to=Kenji", "award Gold to=Kenji,Aoi", "join")
    assert won.unit("Kenji")["counters"]["Gold"] == 6


@pytest.mark.parametrize("name", ["Gold", "Katana", "Pills", "The lord's favour"])
def test_a_reward_is_given_once_and_undone_in_one_step(won, name):
    before = won.records()
    won(f'award "{name}" to=Aoi')
    assert name in players_log(won)[-1]
    assert "given already" in won.refused(f'award "{name}" to=Kenji')
    won("undo")
    assert won.records() == before


def test_items_add_to_those_carried_and_a_weapon_is_carried_once(won):
    won('set Aoi items="Pills x4" gear=Katana', "award Pills to=Aoi amount=1", "award Pills to=Kenji")
    assert (won.unit("Aoi")["counters"]["Pills"], won.unit("Kenji")["counters"]["Pills"]) == (5, 1)
    assert "Aoi has no room" in won.refused("award Katana to=Aoi")
    assert "Someone must carry" in won.refused("award Katana to=party")


def test_a_capped_counter_takes_only_what_fits(won):
    won("add-counter Aoi Arrows full=10 value=7", "add-reward Arrows amount=5")
    assert won("award Arrows to=Aoi") == {"given": {"Aoi": 3}, "left": 2}


def test_a_reward_can_be_changed_but_not_below_what_was_given(won):
    won("award Gold to=Aoi amount=6", "set-reward Gold amount=8", "remove-reward Yumi")
    assert rewards(won)["Gold"] == ("counter", 2)
    assert "Yumi" not in rewards(won)
    assert "6 have been given" in won.refused("set-reward Gold amount=5")
    assert "Only 2" in won.refused("award Gold to=Aoi amount=3")
    assert "already" in won.refused("set-reward The name=gold")
    assert "no gear called" in won.refused("add-reward Excalibur kind=item")
    assert "1,000,000,000" in won.refused("add-reward Gold amount=1000000000")


def test_a_duplicate_has_the_rewards_as_prepared(won):
    won("award Gold to=all", "set-reward Gold amount=30", "copy-encounter Encounter")
    assert rewards(won) == PREPARED


def test_the_players_know_of_no_reward_until_it_is_given(play):
    play("add Aoi party=yes", "add Oni", "start")
    before = play("show players")
    play("add-reward Gold amount=77", "add-reward Katana", "add-reward Secret map", "set-reward Gold amount=78")
    assert play("show players") == before
    play("finish")
    assert "Secret" not in str(play("show players"))


def test_rewards_travel_with_an_encounter_and_bring_their_own_gear(won, new_play, tmp_path):
    path = tmp_path / "fight.json"
    yumi = next(each for each in won.campaign.state.of(Template).values() if each.name == "Yumi")
    won.campaign.run(SaveTemplate(replace(yumi, gear=replace(yumi.gear, scent="Lacquered"))))
    won("award Gold to=all", f'export "{path}"')
    other = new_play()
    other(f'import "{path}"', "set Aoi party=yes", "award Yumi to=Aoi")
    assert rewards(other) == {"Gold": ("counter", 10), "The lord's favour": ("text", 1), "Yumi 2": ("item", 0)}
    assert [
        gear.scent
        for each in other.campaign.scene.characters.values()
        if each.name == "Aoi"
        for gear in each.sheet.gear
    ] == ["Lacquered"]


def test_a_file_cannot_bring_a_nameless_reward(won, tmp_path):
    path = tmp_path / "fight.json"
    won(f'export "{path}"')
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | {"rewards": [{"name": " ", "prepared": 1}]}))
    assert "name" in won.refused(f'import "{path}"')


def test_exigency_loots_credits_and_gear_but_no_part_of_a_body(new_play):
    play = new_play("exigency")
    play("add Wren party=yes", 'summon "Vent crawler"', "add Thug gear=Knife", "add-counter Thug Credits value=40")
    play("start", "condition Vent Dead", "condition Thug Dead", "finish")
    assert rewards(play) == {"Credits": ("counter", 40), "Knife": ("item", 1)}
    play("award Credits to=all")
    assert play.unit("Wren")["counters"] == {"Credits": 40}


def test_raising_dan_says_what_is_gained_and_left_to_choose(play):
    play("create Aoi class=Samurai", "create Kenji")
    (aoi,) = play("raise-dan Aoi")["raised"]
    assert aoi["gains"][:2] == aoi["to_choose"] == ("1 attribute point", "2 skill points")
    aoi, kenji = play("raise-dan")["raised"]
    assert (aoi["dan"], kenji["dan"]) == (3, 2)
    assert "1 general trait" in aoi["gains"]
    assert players_log(play)[-1] == "Kenji rises to Dan 2"


def test_the_dead_and_those_at_dan_ten_do_not_go_up(won):
    won("condition Suzu Dead", "set Kenji dan=10")
    assert [each["name"] for each in won("raise-dan")["raised"]] == ["Aoi"]
    assert "none higher" in won.refused("raise-dan Aoi,Kenji")
    assert "is dead" in won.refused("raise-dan Suzu")


def test_loot_is_really_given_though_a_line_of_text_had_its_name(play):
    play("add Aoi party=yes", "add-reward Jade", "add Bandit", "add-counter Bandit Jade value=30", "start")
    play("condition Bandit Dead", "finish", "award Jade to=Aoi")
    assert play.unit("Aoi")["counters"]["Jade"] >= 30
