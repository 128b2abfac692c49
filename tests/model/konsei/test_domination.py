import pytest

from gm_companion.model.commands.zones import zones_by_name
from tests.model.konsei.gear import CUT, arm, stance


def control(play, zone):
    scene = play.campaign.scene
    return scene.game.control(scene)[zones_by_name(scene)[zone]]


def touching(play, name):
    scene = play.campaign.scene
    return {scene.zones[link].name for link in scene.zones[zones_by_name(scene)[name]].links}


def test_the_base_line_and_the_special_zones_touch_their_neighbours(play):
    assert touching(play, "Ally Front") == {"Ally Rear", "Enemy Front"}
    assert touching(play, "Enemy Rear") == {"Enemy Front"}
    play("add-zone Wood kind=flank", "add-zone Core kind=core", "add-zone Road kind=outside")
    assert touching(play, "Core") == {"Ally Front", "Enemy Front", "Wood"}
    assert touching(play, "Road") == {"Ally Rear", "Enemy Rear", "Wood"}
    assert touching(play, "Wood") == {"Ally Front", "Enemy Front", "Core", "Road"}
    play("unlink Wood Core", "link Core Road")
    assert touching(play, "Core") == {"Ally Front", "Enemy Front", "Road"}


@pytest.mark.parametrize(
    ("fields", "ten_of_them"),
    [
        ("rank=mob", 5),
        ("rank=mob members=3 presence=2", 15),
        ("rank=minion", 10),
        ("rank=minion members=5", 20),
        ("rank=minion members=5 members-left=4", 16),
        ("rank=veteran presence=2", 10),
        ("rank=veteran members=4 members-left=2", 15),
        ("rank=elite", 40),
        ("rank=elite presence=1", 50),
        ("rank=lord presence=-2", 15),
        ("rank=lord presence=2", 35),
        ("rank=lord domination=7", 70),
    ],
)
def test_domination_is_the_sum_of_rank_values_and_leaders_positive_presence(play, fields, ten_of_them):
    play(f"add It copies=10 {fields}")
    assert play.zone("Enemy Front") == {"name": "Enemy Front", "allies": 0, "enemies": ten_of_them}


@pytest.mark.parametrize(("each_share", "total"), [("no", 7), ("yes", 8)])
def test_a_lord_four_of_five_minions_and_immovable_formation_make_7_point_1(duel, each_share, total):
    arm(duel, "Aoi", stance("Immovable Formation", domination=4))
    duel(
        "add Yari side=ally rank=minion members=5",
        "wound Yari 1",
        "use Immovable",
        f"rule round-each-share={each_share}",
    )
    assert duel.zone("Ally Front")["allies"] == total
    scene = duel.campaign.scene
    working = scene.game.control_working(scene, zones_by_name(scene)["Ally Front"], "ally")
    assert ("= 7.1, which counts as 7" in working) == (total == 7)


def test_the_sum_is_exact_so_that_4_and_a_half_is_5(play):
    play("add Lord", "add Band rank=minion members=6 members-left=1 copies=9")
    assert play.zone("Enemy Front")["enemies"] == 5


def test_checking_stance_costs_2_adds_2_and_bars_moving_that_round(duel):
    duel("use Checking")
    assert (duel.zone("Ally Front")["allies"], duel.unit("Aoi")["energy"]) == (4, 10)
    assert "cannot move" in duel.refused("move Ally Rear")
    duel("pass all", "next", "move Ally Rear")


def test_shield_wall_is_an_order_at_2_that_counts_the_squad_half_as_much_again(duel):
    duel('add Yari side=ally rank=veteran members=4 zone="Ally Rear"', "set Aoi wisdom=2", "order Yari use Shield")
    assert (duel.zone("Ally Rear")["allies"], duel.unit("Aoi")["energy"]) == (5, 10)


@pytest.mark.parametrize(("zone", "total"), [("Ally Front", 5), ("Ally Rear", 4), ("Core", 2)])
def test_a_set_yari_adds_1_in_a_front_and_the_core_voids_bonuses_and_auras(duel, zone, total):
    arm(duel, "Aoi", stance("Set", front_domination=1, domination=1))
    duel("add-zone Core kind=core ally-bonus=3", "set Aoi presence=1", "use Set", f"place Aoi {zone}")
    assert duel.zone(zone)["allies"] == total


@pytest.mark.parametrize(
    ("fields", "enemies", "verdict", "tn"),
    [
        ("ally-bonus=4", 4, "Contested", None),
        ("ally-bonus=5", 4, "Advantage", None),
        ("ally-bonus=3", 4, "Advantage", 11),
        ("ally-bonus=0", 4, "Advantage", 11),
        ("enemy-bonus=1", 5, "Complete Control", 13),
        ("narrow=5", 4, "Advantage", 11),
        ("narrow=3", 3, "Blockade", 15),
        ("narrow=3 ally-bonus=9", 3, "Both blockade", 15),
    ],
)
def test_a_move_costs_2_or_where_the_other_side_leads_3_and_a_breakthrough(duel, fields, enemies, verdict, tn):
    duel(f"set-zone Enemy Front {fields}")
    assert (control(duel, "Enemy Front").enemies, control(duel, "Enemy Front").verdict) == (enemies, verdict)
    assert duel("move Enemy Front dice=9,8")["total"] == (19 if tn else None)
    assert (duel.unit("Aoi")["zone"], duel.unit("Aoi")["energy"]) == ("Enemy Front", 9 if tn else 10)
    assert (f"against {tn}:" in duel.log()[-1]) == bool(tn)


@pytest.mark.parametrize(("arrives", "zone"), [("yes", "Enemy Front"), ("no", "Ally Front")])
def test_a_failed_breakthrough_leaves_the_mover_defenseless(duel, arrives, zone):
    duel(f"rule failed-breakthrough-arrives={arrives}", "move Enemy Front dice=1,2")
    assert (duel.unit("Aoi")["zone"], duel.unit("Aoi")["conditions"]) == (zone, ["Defenseless"])


def test_a_blockade_throws_the_mover_back_until_its_next_breath(duel):
    duel("set-zone Enemy Front narrow=4", "move Enemy Front dice=1,2")
    assert duel.unit("Aoi")["zone"] == "Ally Front" and "Thrown back" in duel.refused("move Ally Rear")
    duel("next", "pass", "move Ally Rear")


def test_a_move_goes_to_a_touching_zone(duel):
    assert "does not touch" in duel.refused("move Enemy Rear")
    assert "already in" in duel.refused("move Ally Front force=yes")


@pytest.mark.parametrize(
    ("fields", "dice", "zone", "energy", "conditions"),
    [
        ("class=ronin", "1,2", "Core", 10, []),
        ("class=samurai", "5,6", "Core", 9, []),
        ("rank=elite", "4,6", "Ally Front", 9, ["Defenseless"]),
    ],
)
def test_the_core_is_entered_freely_by_class_or_for_3_and_courage_against_13(
    duel, fields, dice, zone, energy, conditions
):
    duel("add-zone Core kind=core", f"set Aoi {fields}", f"move Core dice={dice}")
    assert [duel.unit("Aoi")[key] for key in ("zone", "energy", "conditions")] == [zone, energy, conditions]


@pytest.mark.parametrize(
    ("kind", "family", "bonus", "cost"),
    [
        ("front", "yari", 1, 2),
        ("front", "tanto", -1, 2),
        ("front", "bow", 0, 2),
        ("rear", "bow", 1, 2),
        ("rear", "teppo", 1, 2),
        ("core", "yari", 0, 3),
        ("core", "nodachi", 0, 3),
        ("core", "tanto", 0, 1),
        ("core", "unarmed", 0, 1),
        ("core", "grappling", 2, 2),
    ],
)
def test_the_zone_modifies_weapons_but_not_the_basic_attack(duel, kind, family, bonus, cost):
    arm(duel, "Aoi", CUT, family=family)
    duel(f"set-zone Ally Front kind={kind}", "place Oni Ally Front")
    assert [duel(f"attack Oni dice=1,2 {how}")["total"] for how in ("with=Cut", "")] == [5 + bonus, 5]
    assert duel.unit("Aoi")["energy"] == 10 - cost


@pytest.mark.parametrize("hazard", ["Fire", '"Poison fog"'])
def test_fire_and_poison_fog_deal_1_wound_at_each_lull(duel, hazard):
    duel(f"set-zone Enemy Front hazards={hazard}", "pass all", "next", "pass all", "next")
    assert (duel.unit("Oni")["wounds"], duel.unit("Aoi")["wounds"]) == (2, 3)


@pytest.mark.parametrize("swamps", [["Ally Front"], ["Ally Rear"], ["Ally Front", "Ally Rear"]])
def test_a_swamp_makes_a_move_into_or_out_of_it_cost_1_more(duel, swamps):
    duel(*(f"set-zone {zone} hazards=Swamp" for zone in swamps), "move Ally Rear")
    assert duel.unit("Aoi")["energy"] == 9
