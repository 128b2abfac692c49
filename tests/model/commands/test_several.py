"""Doing one thing to several units: lists in typed lines, one undo step, and amounts that are dice."""

import random

import pytest

from gm_companion import content


@pytest.fixture(params=content.GAMES)
def crowd(request, new_play):
    play = new_play(request.param)
    play("add Aoi side=ally", "add Gaki copies=3", 'add "Big Oni"', f"add-{play.campaign.game.zone_word} Bridge")
    return play


def those(play, test):
    return [unit["name"] for unit in play("show")["units"] if test(unit)]


@pytest.mark.parametrize(
    "line",
    [
        "hide Aoi, Gaki 2,Big Oni",
        "place Aoi,Gaki 2, Big Oni Bridge",
        "condition Aoi , Gaki 2，Big Oni Soaked rounds=2",
        'set Aoi,"Gaki 2",big tags=wet',
        "remove aoi,gaki 2,big oni,Aoi",
    ],
)
def test_a_list_changes_just_its_units_in_one_step(crowd, line):
    before, records = crowd("show")["units"], crowd.records()
    assert [each["name"] for each in crowd(line)["results"]] == ["Aoi", "Gaki 2", "Big Oni"]
    after = crowd("show")["units"]
    assert [unit["name"] for unit in before if unit not in after] == ["Aoi", "Gaki 2", "Big Oni"]
    assert "3 units" in crowd("undo")["undo"]
    assert crowd.records() == records


def test_a_refusal_for_one_names_it_and_changes_nothing(crowd):
    crowd("condition Aoi,Big Oni Soaked")
    assert crowd.refused("condition Aoi,Gaki 2,Big Oni Soaked off").startswith("Gaki 2: ")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hide Aoi,Nobody", "Nobody"),
        ("hide Aoi,,Big Oni", "missing"),
        ("hide Aoi,", "missing"),
        ("condition Gaki 9,Aoi Soaked", "Gaki 9"),
        ("condition Aoi,Gaki 9 Soaked", "Gaki"),
        ("condition Aoi,Nobody,Big Oni Soaked", "Nobody"),
        ("place Aoi,Gaki Bridge", "ambiguous"),
    ],
)
def test_a_slip_in_a_list_is_refused_with_its_cause(crowd, line, cause):
    assert cause in crowd.refused(line)


def test_a_comma_may_belong_to_a_name_or_to_what_follows_the_list(crowd):
    crowd('add "Aoi, the Elder"', f'add-{crowd.campaign.game.zone_word} "Gate, north"')
    crowd("place Aoi, the Elder Gate, north", "place Big Oni, Aoi, the Elder, Gaki 1 Gate, north")
    assert those(crowd, lambda unit: unit[crowd.campaign.game.zone_word] == "Gate, north") == [
        "Gaki 1",
        "Big Oni",
        "Aoi, the Elder",
    ]
    crowd("condition Big Oni Cold, wet")
    assert crowd.unit("Big Oni")["conditions"] == ["Cold, wet"]


def test_several_are_equipped_and_refilled(play):
    play(
        "add Aoi", "add Ren", "equip Aoi,Ren Katana", "add-counter Ren Ki full=3 value=0 refill=rest", "refill Aoi,Ren"
    )
    assert play.unit("Ren")["counters"]["Ki"] == 3
    assert [play("undo")["undo"] for _ in range(3)][::2] == ["refill 2 units", "equip 2 units"]


@pytest.mark.parametrize("line", ["hide Aoi,bi", "hide Aoi, bi", "hide Aoi,"])
def test_a_name_in_a_list_is_completed(crowd, line):
    assert 'hide Aoi, "Big Oni" ' in crowd.console.complete(line)


def test_a_secret_condition_is_secret_on_all(crowd):
    crowd("start", "condition Aoi,Big Oni Marked secret=yes")
    assert "Marked" not in str(crowd("show players"))


def test_the_last_name_of_a_list_is_as_doubtful_as_a_name_alone(play):
    play("add Aoi", "add Gaki", "add Gaki")
    assert "two ways" in play.refused("wound Aoi,Gaki 2")
    assert play("wound Aoi,Gaki 2 1") == {"results": [{"name": "Aoi", "wounds": 1}, {"name": "Gaki 2", "wounds": 1}]}
    assert play("wound Aoi,Aoi 1") == {"wounds": 1}


@pytest.mark.parametrize("seed", range(12))
def test_removing_together_leaves_the_names_that_removing_in_turn_would(new_play, seed):
    chance = random.Random(seed)
    names = [f"Gaki {number}" for number in range(1, 7)]
    lines = ["add Aoi side=ally", "add Gaki copies=6", f"hide {','.join(chance.sample(names, 2))}"]
    lines += ["start"] * (seed % 2)
    going = chance.sample(names, 3)
    staying = next(name for name in names if name not in going)
    seen = []
    for removals in ([f"remove {','.join(going)}"], [f"remove {name}" for name in going]):
        play = new_play("konsei")
        play(*lines, *removals, f"copy {staying}", "add Gaki", "display on")
        seen.append((play.names(), [unit["name"] for unit in play("show players")["units"]]))
    assert seen[0] == seen[1]


def test_dice_are_rolled_once_for_all_unless_each_is_asked_for(play):
    play("add Aoi wounds=9", "add Ren wounds=9")
    assert [each["wounds"] for each in play("wound Aoi,Ren 1d4 + 1 dice=3")["results"]] == [4, 4]
    assert "The amount for wounding all 2 units\n  [3] +1" in play.log()[-3]
    play("heal Aoi,Ren 1d4 each=yes dice=1,3")
    assert (play.unit("Aoi")["wounds"], play.unit("Ren")["wounds"]) == (6, 8)
    assert "Too few dice" in play.refused("heal Aoi,Ren 1d4 each=yes dice=1")


def test_dice_with_a_penalty_come_to_at_least_one_and_take_no_attribute(play):
    play("add Aoi wounds=9")
    assert play("wound Aoi 1d4-3 dice=1") == {"wounds": 1}
    assert "give its number" in play.refused("heal Aoi 1d4+Wisdom")


def test_copies_may_be_dice(crowd):
    assert crowd("add Rat copies=1d4 dice=3")["added"] == ["Rat 1", "Rat 2", "Rat 3"]
    assert len(crowd("copy Aoi copies=1d4+1 dice=1")["added"]) == 2
    assert any(line.startswith("The amount for copies of Rat") for line in crowd.log())
    assert "1,000" in crowd.refused("add Ant copies=1d4+2000")


def test_one_hit_on_several_shares_its_dice_and_each_saves(new_play):
    play = new_play("exigency")
    play("add Wren hp=30", "add Bolt hp=30 armour=2")
    hit = play("hit Wren,Bolt damage=2d6+10 dice=4,5,1,1")["results"]
    assert [(each["damage"], each["resisted"]) for each in hit] == [(19, False), (17, False)]
    assert any(line.startswith("The amount for the hit") and line.endswith("= 19") for line in play.log())
    assert play("heal Wren 1d4 dice=3") == {"healed": 3}
    assert [each["healed"] for each in play("heal Wren,Bolt 1d6 each=yes dice=2,5")["results"]] == [2, 5]


def test_a_save_that_fails_critically_still_takes_the_most_of_shared_dice(new_play):
    play = new_play("exigency")
    play("add Wren hp=40", "add Bolt hp=40", "rule natural-one-fails=yes")
    assert [each["damage"] for each in play("hit Wren,Bolt damage=2d6+15 dice=1,1,1,2")["results"]] == [27, 17]
