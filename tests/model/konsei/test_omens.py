"""Every row of both d100 tables, rolled at both ends of its range and applied."""

import pytest
from msgspec.structs import replace

from gm_companion.model.abilities.records import SELF, Harm
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.records import RollTable, Row
from gm_companion.model.tables.rows import row_for, table_flaws
from tests.model.konsei.gear import CUT, arm


@pytest.fixture
def melee(duel):
    """Both sides stand in the Enemy Front, each with a squad there, one nearby and one far off."""
    duel("place Aoi Enemy Front", "set Oni wounds=9", "add Crowd rank=mob members=2", "add-zone Far")
    for side, name in (("ally", "Yari"), ("enemy", "Gaki")):
        for suffix, zone in (("", "Enemy Front"), ("Near", "Enemy Rear"), ("Far", "Far")):
            duel(f'add {name}{suffix} side={side} rank=minion members=5 zone="{zone}"')
    arm(duel, "Aoi", CUT)
    arm(duel, "Oni", CUT)
    return duel


def numbers(play):
    shown = play("show")
    return {
        f"{each['name']}.{key}": value for each in (*shown["units"], *shown["zones"]) for key, value in each.items()
    }


def omen(play, face, d100):
    return play(f"attack Oni with=Cut dice={face},{face},{d100 // 10 % 10},{d100 % 10}")


ROWS = [
    (10, 1, "Heavenly Strike", "", {"Oni.wounds": 5}),
    (10, 11, "Armor Shatter", "", {"Oni.defense": 10, "Oni.conditions": ["Armor shattered"]}),
    (10, 21, "Front Zone Collapse", "", {"Gaki.members": 3, "Enemy Front.enemies": 1}),
    (10, 31, "Disarm", "", {"Oni.conditions": ["Disarmed"]}),
    (10, 41, "Fighting Spirit Eruption", "", {"Yari.cohesion": 5, "YariNear.cohesion": 5, "Aoi.energy": 13}),
    (
        *(10, 51, "Fear Brand", ""),
        {"Oni.defense": 10, "Oni.conditions": ["Defenseless"], "Gaki.cohesion": 1, "Enemy Front.enemies": 6}
        | {"Crowd.conditions": ["Fled"], "Crowd.members": 0, "Crowd.wounds": 0},
    ),
    (10, 61, "Continuous Slash", "Gaki", {"Gaki.members": 4}),
    (10, 71, "Vital Pierce", "", {"Oni.conditions": ["Vital Pierce"]}),
    (1, 1, "Weapon Break", "", {"Aoi.conditions": ["Defenseless", "Broken: Sword"]}),
    (1, 11, "Self-Wound", "", {"Aoi.wounds": 2}),
    (
        *(1, 21, "Lost Balance", "Ally Front"),
        {"Aoi.zone": "Ally Front", "Ally Front.allies": 2, "Enemy Front.allies": 2},
    ),
    (1, 31, "Morale Collapse", "", {"Yari.cohesion": 2}),
    (1, 41, "Opening Exposed", "", {f"{name}.conditions": ["Sees an opening"] for name in ("Oni", "Crowd", "Gaki")}),
    (1, 51, "Sight Blocked", "", {"Aoi.conditions": ["Defenseless", "Sight Blocked"]}),
    (1, 61, "Armor Damage", "", {"Aoi.defense": 4, "Aoi.conditions": ["Defenseless", "Armor damaged"]}),
    (1, 71, "Spreading Dismay", "", {"Yari.cohesion": 2, "YariNear.cohesion": 2, "Enemy Front.enemies": 8}),
    (1, 81, "Surrounded", "", {"Aoi.conditions": ["Defenseless", "Surrounded"]}),
]


@pytest.mark.parametrize(("face", "low", "title", "choice", "changes"), ROWS, ids=[row[2] for row in ROWS])
def test_a_row_changes_nothing_until_it_is_applied_and_then_just_this(melee, face, low, title, choice, changes):
    assert omen(melee, face, low + 9)["row"] == title
    melee("undo")
    assert omen(melee, face, low)["row"] == title
    before = numbers(melee)
    assert before["Oni.wounds"] == (7 if face == 10 else 9)
    melee(f"apply {choice}")
    assert {key: value for key, value in numbers(melee).items() if value != before[key]} == changes


@pytest.mark.parametrize(("face", "d100", "fallback"), [(10, 81, "boon"), (10, 100, "boon"), (1, 91, "setback")])
def test_a_row_that_was_not_available_says_so_and_gives_the_fallback(melee, face, d100, fallback):
    assert omen(melee, face, d100)["d100"] == d100
    (question,) = melee("show")["questions"]
    assert "not available" in question and fallback in question and "nothing to apply" in melee.refused("apply")
    assert melee("dismiss", "show")["questions"] == []


def test_the_gm_can_fill_a_row_in_and_gaps_and_overlaps_are_flagged(melee):
    tables = {table.role: table for table in melee.campaign.scene.of(RollTable).values() if table.role}
    assert [table_flaws(table) for table in tables.values()] == [[], [], []]
    own = replace(tables["karma"], rows=(Row(1, 60, "Ours", effects=(Harm(2, who=SELF),)), Row(60, 90)))
    assert list(map(str, table_flaws(own))) == ["Overlap at 60", "Gap at 91-100"]
    assert row_for(own, 95).title == "No row"
    melee.campaign.run(SaveRecord(own))
    omen(melee, 1, 5)
    melee("apply")
    assert melee.unit("Aoi")["wounds"] == 1


def test_the_d100_can_be_given_from_real_dice_afterwards(melee):
    omen(melee, 10, 5)
    assert melee("omen dice=7,5")["row"] == melee("omen dice=75")["row"] == "Vital Pierce"
    assert len(melee("show")["questions"]) == 1


def applied(play, face, d100):
    omen(play, face, d100)
    play("apply")
    return play


def test_continuous_slash_with_no_second_enemy_wounds_the_first_again(melee):
    melee("remove Gaki", "remove Crowd")
    assert applied(melee, 10, 61).unit("Oni")["wounds"] == 6


def test_vital_pierce_deals_1_wound_at_each_of_three_lulls(melee):
    applied(melee, 10, 71)(*["pass all", "next"] * 5)
    assert (melee.unit("Oni")["wounds"], melee.unit("Oni")["conditions"]) == (4, [])


@pytest.mark.parametrize("remedy", [["clear Oni Disarmed"], ["pass all", "next", "pass"]])
def test_disarm_takes_the_weapon_next_round_until_2_energy_recovers_it(melee, remedy):
    cut = "attack Aoi with=Cut dice=1,2"
    applied(melee, 10, 31)("pass", cut, "pass all", "next", "pass")
    assert "Disarmed" in melee.refused(cut)
    melee(*remedy, cut)
    assert melee.unit("Oni")["energy"] == (6 if len(remedy) == 1 else 8)


def test_a_broken_weapon_is_unusable_for_the_fight_but_others_serve(melee):
    arm(melee, "Aoi", replace(CUT, name="Stab"), name="Knife")
    applied(melee, 1, 1)("pass all", "next", "attack Oni with=Stab dice=1,2")
    assert "Broken" in melee.refused("attack Oni with=Cut")
    melee("finish", "start", "attack Oni with=Cut")


def test_an_opening_serves_each_enemy_once_and_only_against_the_roller(melee):
    applied(melee, 1, 41)("pass", "set Oni breath=9")
    assert [melee(f"attack {name} dice=1,2")["total"] for name in ("Yari", "Aoi", "Aoi")] == [3, 5, 3]


def test_sight_blocked_is_minus_3_next_round_until_1_energy_clears_it(melee):
    attack = "attack Oni dice=1,2"
    assert applied(melee, 1, 51)(attack)["total"] == 5
    assert melee("pass all", "next", attack)["total"] == 2
    assert melee("clear Aoi Sight", attack)["total"] == 5 and melee.unit("Aoi")["energy"] == 7


def test_armor_damage_is_mended_in_a_lull_for_1_energy(melee):
    assert "Unknown" in applied(melee, 1, 61).refused("clear Aoi Armor")
    melee("pass all", "clear Aoi Armor", "next")
    assert (melee.unit("Aoi")["defense"], melee.unit("Aoi")["energy"]) == (10, 11)


def test_the_surrounded_are_hit_automatically_this_round_and_the_next(melee):
    applied(melee, 1, 81)
    rounds = [melee("pass", "attack Aoi dice=1,2")["outcome"]]
    rounds += [melee("pass all", "next", "pass", "attack Aoi dice=1,2")["outcome"] for _ in range(2)]
    assert rounds == ["success", "success", "failure"]


def test_what_a_row_did_to_a_zone_goes_with_the_fight(melee):
    applied(melee, 1, 71)("finish")
    assert melee.zone("Enemy Front")["enemies"] == 7
