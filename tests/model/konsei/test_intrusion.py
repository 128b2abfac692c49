"""Every row of the Yoma Intrusion table, rolled and applied."""

import pytest

from gm_companion.model.abilities.records import Ability, Cost
from gm_companion.model.konsei import intrusion
from tests.model.konsei.gear import CUT, arm, attack, modifiers

CAST = ["Aoi", "Yari", "Oni"]


@pytest.fixture
def lull(duel):
    """The Lull after round 3. Aoi has a squad."""
    duel("remove Oni", "add Yari side=ally rank=minion members=5", "add Oni rank=elite wounds=4 defense=14")
    duel(*["pass all", "next"] * 2, "pass all")
    return duel


def intrude(play, d100, *answer):
    row = play(f"intrusion dice={d100}")["row"]
    play(" ".join(("apply", *answer)))
    return row


def newcomers(play):
    return [unit for unit in play("show")["units"] if unit["name"] not in CAST]


def test_it_is_offered_in_each_lull_from_round_3_and_the_gm_may_bring_it_sooner(duel):
    offered = []
    for line in ["pass all", "next"] * 4:
        duel(line)
        offered.append(intrusion.is_offered(duel.campaign.scene))
    assert offered == [False] * 4 + [True, False] * 2
    assert "from round 3" in duel.refused("intrusion")
    assert duel("intrusion dice=59 force=yes")["row"] == "Mist"


@pytest.mark.parametrize("d100", [1, 30, 85, 100])
def test_some_rows_leave_nothing_to_apply(lull, d100):
    before = lull("show")
    assert ("not available" in lull(f"intrusion dice={d100}")["text"]) == (d100 > 30)
    assert lull("show") == before


def test_1d10_mobs_run_into_the_core_and_leave_with_the_fight(lull):
    lull("add-zone Shrine kind=core")
    intrude(lull, 31, "dice=4")
    mobs = [(unit["rank"], unit["members"], unit["zone"], unit["side"]) for unit in newcomers(lull)]
    assert mobs == [("mob", 1, "Shrine", "enemy")] * 4
    lull("finish")
    assert newcomers(lull) == []


@pytest.mark.parametrize(("d100", "name", "told"), [(41, "Gaki", "most have fallen"), (72, "Onryo", "fewest Wounds")])
def test_a_yoma_arrives_and_the_gm_is_reminded_what_it_wants(lull, d100, name, told):
    intrude(lull, d100)
    assert [(unit["name"], unit["side"]) for unit in newcomers(lull)] == [(name, "enemy")]
    (reminder,) = lull("show")["questions"]
    assert told in reminder


def test_the_yoma_are_enemies_whoever_the_table_is_rolled_for(lull):
    lull("table Yoma on=Oni dice=41", "apply")
    assert [unit["side"] for unit in newcomers(lull)] == ["enemy"]


@pytest.mark.parametrize(("dice", "lost"), [("5,7", 2), ("6,7", 0)])
def test_a_yoko_costs_a_squad_2_cohesion_unless_perception_makes_13(lull, dice, lost):
    lull("set Aoi perception=novice")
    bonus = lull("check Aoi perception tn=13 dice=1,2")["total"] - 3
    before = lull.unit("Yari")["cohesion"]
    intrude(lull, 51, "Aoi")
    assert [(unit["name"], unit["zone"]) for unit in newcomers(lull)] == [("Yoko", "Ally Rear")]
    first, second = map(int, dice.split(","))
    lull(f"next dice={first - bonus},{second}")
    assert (before - lull.unit("Yari")["cohesion"], lull.unit("Aoi")["conditions"]) == (lost, [])


def test_mist_hinders_ranged_attacks_and_helps_infiltration_for_two_rounds(lull):
    arm(lull, "Aoi", CUT, attack("Shot", reach="far"))

    def totals():
        lull("next", "act Aoi")
        lines = ("attack Oni with=Cut", "attack Oni with=Shot", "check Aoi infiltration tn=9", "check Aoi speed tn=9")
        found = [lull(f"{line} dice=1,2")["total"] for line in lines]
        lull("pass all")
        return found

    intrude(lull, 59)
    first, second, clear = totals(), totals(), totals()
    assert first == second
    assert [now - usual for now, usual in zip(first, clear, strict=True)] == [0, -3, 3, 0]


def test_a_tremor_makes_moving_dearer_and_unsets_a_yari_for_two_rounds(lull):
    arm(lull, "Aoi", Ability("Set spear", when="stance", cost=Cost(1), modifiers=modifiers(front_domination=1)))

    def hold_and_price():
        lull("next", "act Aoi", "place Aoi Ally Front", "set Aoi stance=none")
        unset = lull.zone("Ally Front")["allies"]
        lull("use Set spear")
        hold, energy = lull.zone("Ally Front")["allies"] - unset, lull.unit("Aoi")["energy"]
        lull("move Ally Rear")
        price = energy - lull.unit("Aoi")["energy"]
        lull("pass all")
        return hold, price

    intrude(lull, 73)
    first, second, (_, usual) = found = hold_and_price(), hold_and_price(), hold_and_price()
    assert first == second == (0, usual + 1) and found[2][0] == 1


def test_in_blood_rain_everyone_saves_once_and_the_gm_is_told_who_failed(lull):
    intrude(lull, 79)
    lull("next dice=4,5,9,8,4,6")  # 11 with Aoi's Courage, and 10 for the Oni
    (reminder,) = lull("show")["questions"]
    assert reminder.startswith("Blood rain: Oni")
    assert [unit["conditions"] for unit in lull("show")["units"]] == [[], [], []]


def test_a_rows_edges_are_where_the_rulebook_has_them(lull):
    rows = [lull(f"intrusion dice={number}")["row"] for number in range(1, 101)]
    assert [number for number in range(2, 101) if rows[number - 1] != rows[number - 2]] == [
        *(31, 41, 51, 59, 66, 73, 79, 85)
    ]


def test_troops_that_intrude_with_no_leader_have_energy_of_their_own(lull):
    intrude(lull, 45)
    lull("next")
    assert [unit["energy"] for unit in newcomers(lull)] == [10]
