"""Counters and limited uses, by typed lines, in both games."""

import random

import pytest
from msgspec.structs import replace

from gm_companion import content
from gm_companion.model import limits
from gm_companion.model.abilities.records import Ability, Clause, Cost, Counter, Heal, Tally
from gm_companion.model.commands.library import SaveTemplate
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.exigency.records import Gear
from gm_companion.model.konsei.records import Kit
from gm_companion.model.records import RollTable, Row
from tests.model.konsei.gear import unit_of

SHOOT = Ability("Shoot", cost=Cost(counter="Bolts"), only=(Clause("has", ("Bolts",), 1),), effects=(Heal(),))
FEAST = Ability("Feast", cost=Cost(counter="Rice", amount=2), effects=(Heal(),))
ROAR = Ability("Roar", cost=Cost(uses=2, per="fight"), effects=(Heal(),))


@pytest.fixture(params=content.GAMES)
def camp(request, new_play):
    play = new_play(request.param)
    play("add Aoi party=yes", "add Oni")
    return play


def shelve(play, name, *abilities, counters=()):
    game = play.campaign.game
    gear = (Kit if game.id == "konsei" else Gear)(name=name, abilities=abilities, counters=counters)
    play.campaign.run(SaveTemplate(game.template_type(name=name, gear=gear)))


@pytest.fixture
def armed(camp):
    shelve(camp, "Arbalest", SHOOT, FEAST, ROAR, counters=(Counter("Bolts", 6),))
    camp("equip Aoi Arbalest")
    return camp


def left(play, name, counter):
    return play("show")["party_counters"].get(counter) if name == "party" else play.unit(name)["counters"].get(counter)


def use(play, ability):
    if play.active != "Aoi":
        play("act Aoi")
    play(f"use {ability} force=yes")


def next_round(play):
    now = play("show")["round"]
    while play("show")["round"] == now:
        play("pass" if play.campaign.game.id == "konsei" and play.active else "next")


@pytest.mark.parametrize("who", ["Aoi", "party"])
class TestOfAUnitOrOfTheParty:
    def test_a_number_sets_it_and_a_sign_changes_it(self, camp, who):
        camp(f"add-counter {who} Tier 1 slots full=5")
        lines = [f"counter {who} Tier 1 slots {amount}" for amount in ("-2", "1", "+1", "+9")]
        assert [camp(line)["value"] for line in lines] == [3, 1, 2, 5]
        camp("undo")
        camp.reopen()
        assert left(camp, who, "Tier 1 slots") == 2

    @pytest.mark.parametrize(
        ("line", "advice"),
        [
            ("counter {} Arrows -4", "stands at 3"),
            ("counter {} Arrows 4", "more than 3"),
            ("counter {} Arrows +1", "full already"),
            ("counter {} Arrows many", "whole number"),
            ("counter {} Stones 1", "Unknown counter"),
            ("add-counter {} ARROWS", "already a counter"),
            ("add-counter {} Stones refill=rest", "refilled to"),
            ("add-counter {} Stones capped=yes", "hold nothing"),
            ("add-counter {} Stones full=2 value=3", "more than 2"),
            ("set-counter {} Arrows", "Nothing to set"),
        ],
    )
    def test_what_makes_no_sense_is_refused(self, camp, who, line, advice):
        camp(f"add-counter {who} Arrows full=3")
        assert advice in camp.refused(line.format(who))

    def test_each_is_refilled_when_its_period_or_a_longer_one_is_over(self, camp, who):
        periods = ("round", "fight", "rest", "never")
        camp(*(f"add-counter {who} {period} full=2 refill={period}" for period in periods), "start")
        camp(*(f"counter {who} {period} 0" for period in periods))
        seen = []
        for step in (lambda: next_round(camp), lambda: camp("finish"), lambda: camp("rest")):
            step()
            seen.append([left(camp, who, period) for period in periods])
        assert seen == [[2, 0, 0, 0], [2, 2, 0, 0], [2, 2, 2, 0]]

    def test_a_rest_takes_nothing_from_one_that_has_gone_past_full(self, camp, who):
        camp(f"add-counter {who} Luck full=2 refill=rest capped=no value=5", "rest")
        assert left(camp, who, "Luck") == 5

    def test_a_new_name_or_limit_keeps_the_value_and_a_full_one_stays_full(self, camp, who):
        camp(f"add-counter {who} Arrows full=3", f"set-counter {who} Arrows full=8")
        assert left(camp, who, "Arrows") == 8
        camp(f"counter {who} Arrows 5", f"set-counter {who} Arrows name=Darts full=20")
        assert (left(camp, who, "Arrows"), left(camp, who, "Darts")) == (None, 5)
        assert camp(f"set-counter {who} Darts full=2")["value"] == 2

    def test_one_that_is_made_anew_owes_nothing_to_a_deleted_namesake(self, camp, who):
        camp(f"add-counter {who} Arrows full=3 value=1", f"remove-counter {who} Arrows")
        assert left(camp, who, "Arrows") is None
        assert camp(f"add-counter {who} Arrows full=3")["value"] == 3

    def test_a_deleted_one_is_brought_back_as_it_stood(self, camp, who):
        camp(f"add-counter {who} Pearls value=4312", f"remove-counter {who} Pearls", "start")
        next_round(camp)
        camp("bring-back Pearls")
        assert left(camp, who, "Pearls") == 4312

    def test_the_players_are_told_nothing(self, camp, who):
        camp("start")
        before = camp("show players")
        camp(f"add-counter {who} Arrows full=3", f"counter {who} Arrows -1", f"refill {who}")
        assert camp(f"remove-counter {who} Arrows", "show players") == before


@pytest.mark.parametrize("who", ["Aoi", "party"])
def test_one_can_be_refilled_as_a_turn_begins(camp, who):
    camp(f"add-counter {who} Reactions full=1 refill=turn", "start")
    if camp.active != "Oni":
        camp("act Oni")
    camp(f"counter {who} Reactions -1", "act Aoi")
    assert left(camp, who, "Reactions") == 1


def test_there_is_a_limit_to_how_many_are_added(camp, monkeypatch):
    monkeypatch.setattr(limits, "COUNTERS", 2)
    camp("add-counter party A", "add-counter party B")
    assert "at most 2" in camp.refused("add-counter party C")


def test_an_enemy_can_be_refilled_though_it_never_rests(camp):
    camp("add-counter Oni Breath full=2 value=0 refill=rest", "rest")
    assert left(camp, "Oni", "Breath") == 0
    camp("refill Oni")
    assert left(camp, "Oni", "Breath") == 2


def test_an_ability_still_costs_a_counter_that_has_been_renamed(armed):
    armed("start", "set-counter Aoi Bolts name=Quarrels")
    use(armed, "Shoot")
    assert left(armed, "Aoi", "Quarrels") == 5 and not any("overrides" in line for line in armed.log()[-4:])


def test_a_weapon_still_fires_ammunition_that_has_been_renamed(new_play):
    play = new_play("exigency")
    gun = Gear(name="Gun", ammunition="Slugs", counters=(Counter("Slugs", 6),))
    play.campaign.run(SaveTemplate(play.campaign.game.template_type(name="Gun", gear=gun)))
    play("add Wren side=ally gear=Gun", "add Thug", "set-counter Wren Slugs name=Shells", "start")
    if play.active != "Wren":
        play("act Wren")
    play("attack Thug with=Gun")
    assert left(play, "Wren", "Shells") == 5


def test_abilities_and_tables_follow_a_counter_of_the_partys_to_its_new_name(armed):
    armed.campaign.run(SaveRecord(RollTable(name="Forage", rows=(Row(effects=(Tally("Rice", 3),)),))))
    armed("add-counter party Rice value=10", "set-counter party Rice name=Millet", "start")
    use(armed, "Feast")
    armed("table Forage on=Aoi", "apply")
    assert left(armed, "party", "Millet") == 11


def test_an_allys_own_counter_is_not_renamed_with_the_partys(armed):
    armed("add-counter party Bolts value=50", "set-counter party Bolts name=Nails", "start")
    use(armed, "Shoot")
    assert (left(armed, "Aoi", "Bolts"), left(armed, "party", "Nails")) == (5, 50)


def test_a_counter_of_gear_is_changed_on_that_one_sheet(armed):
    armed("equip Oni Arbalest", "set-counter Aoi Bolts full=9", "remove-counter Oni Bolts", "add Imp gear=Arbalest")
    assert [left(armed, name, "Bolts") for name in ("Aoi", "Oni", "Imp")] == [9, None, 6]


@pytest.mark.parametrize("line", ["equip Aoi Arbalest", "set Aoi gear=Arbalest"])
def test_gear_from_the_library_arrives_full(armed, line):
    armed("counter Aoi Bolts 1", "set Aoi gear=none", line)
    assert left(armed, "Aoi", "Bolts") == 6


def test_a_counter_that_new_gear_shares_with_other_gear_stays_as_it_is(armed):
    shelve(armed, "Hand bow", counters=(Counter("Bolts", 6),))
    armed("counter Aoi Bolts 1", "equip Aoi Hand bow", 'set Aoi gear="Hand bow,Arbalest"')
    assert left(armed, "Aoi", "Bolts") == 1


def test_gear_that_is_brought_back_is_as_it_was_left(armed):
    armed("counter Aoi Bolts 1", "set Aoi gear=none", "start")
    next_round(armed)
    armed("bring-back Arbalest Aoi")
    assert left(armed, "Aoi", "Bolts") == 1


@pytest.mark.parametrize(
    "lines", [["copy Oni"], ["save-unit Oni as=Ogre", "summon Ogre"], ["copy-encounter Encounter"]]
)
def test_a_copy_is_full_and_keeps_what_has_been_gained(camp, lines):
    camp("add-counter Oni Arrows full=3 value=1", "add-counter Oni Loot value=30", *lines)
    copy = [name for name in camp.names() if name != "Aoi"][-1]
    assert (left(camp, copy, "Arrows"), left(camp, copy, "Loot")) == (3, 30)


def test_uses_are_shown_and_can_be_given_back(armed):
    armed("start")
    use(armed, "Roar")
    assert armed.unit("Aoi")["uses"] == {"Roar": 1}
    assert armed("refill Aoi Roar left=0")["left"] == armed.unit("Aoi")["uses"]["Roar"] == 0
    assert "more than 2" in armed.refused("refill Aoi Roar left=3")
    armed("refill Aoi Roar")
    assert armed.campaign.scene.characters[unit_of(armed, "Aoi").character].used == {}


def test_gold_can_be_set_but_not_renamed_or_deleted(play):
    play("add Aoi party=yes", "counter Aoi Gold +7", "set-counter Aoi Gold value=9", "rest")
    assert left(play, "Aoi", "Gold") == 9
    for line in ("set-counter Aoi Gold name=Ryo", "remove-counter Aoi Gold"):
        assert "only its value" in play.refused(line)


def test_a_counter_that_grows_with_dan_is_renamed_at_every_dan(play):
    slots = Counter("Slots", 2, "rest")
    shelve(play, "Spells", counters=(slots, replace(slots, full=4, level=3)))
    play("add Aoi gear=Spells", "set-counter Aoi Slots name=Charms full=3")
    assert left(play, "Aoi", "Charms") == 3
    play("set Aoi dan=3")
    assert (left(play, "Aoi", "Slots"), left(play, "Aoi", "Charms")) == (None, 4)


def test_tags_are_words_with_commas_between_and_travel_in_a_roster(camp, tmp_path):
    camp('set Oni tags="yoma, Undead、YOMA,"', f'export "{tmp_path / "cast.csv"}"', "remove Oni", "remove Aoi")
    assert "yoma, Undead" in (tmp_path / "cast.csv").read_text(encoding="utf-8-sig")
    camp(f'import "{tmp_path / "cast.csv"}"')
    assert camp.unit("Oni")["tags"] == ["yoma", "Undead"]
    camp("set Oni tags=none")
    assert camp.unit("Oni")["tags"] == []


@pytest.mark.parametrize("who", ["Aoi", "party"])
def test_whatever_is_done_to_counters_each_stands_where_plain_arithmetic_puts_it(camp, who):
    chance = random.Random(3)
    names = ["Ash", "Birch", "Cedar"]
    expected = {}  # each one's value and cap
    for _ in range(120):
        name, other, number = chance.choice(names), chance.choice(names), chance.randint(1, 9)
        action = chance.choice(["spend", "gain", "rename", "resize", "remove"]) if name in expected else "add"
        value, cap = expected.get(name, (0, None))
        if action == "add":
            cap = chance.choice([None, number])
            camp(f"add-counter {who} {name} {'value' if cap is None else 'full'}={number}")
            expected[name] = number, cap
        elif action == "spend" and number <= value:
            camp(f"counter {who} {name} -{number}")
            expected[name] = value - number, cap
        elif action == "gain" and value != cap:
            camp(f"counter {who} {name} +{number}")
            expected[name] = min(value + number, cap or limits.NUMBER), cap
        elif action == "rename" and other not in expected:
            camp(f"set-counter {who} {name} name={other}")
            expected[other] = expected.pop(name)
        elif action == "resize":
            camp(f"set-counter {who} {name} full={number}")
            expected[name] = number if value == cap else min(value, number), number
        elif action == "remove":
            camp(f"remove-counter {who} {name}")
            del expected[name]
        assert {each: left(camp, who, each) for each in names} == {
            each: expected.get(each, (None,))[0] for each in names
        }


def test_a_size_that_is_typed_without_its_key_is_not_taken_for_the_end_of_the_name(play):
    play("add Aoi")
    assert "full=3" in play.refused("add-counter Aoi Luck 3")
