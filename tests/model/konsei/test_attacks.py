import pytest

from gm_companion.console.runner import Console
from gm_companion.model.abilities.records import Ability, Condition, Cost, Heal, Who, plain_modifiers
from tests.model.konsei.gear import CUT, PARRY, arm, attack, defence, stance


@pytest.mark.parametrize(
    ("dice", "outcome", "wounds", "conditions"),
    [
        ("5,7", "success", 3, []),
        ("5,6", "failure", 4, []),
        ("6,6", "critical", 2, []),
        ("10,10", "mandate", 2, []),
        ("5,5", "fumble", 4, ["Defenseless"]),
        ("1,1", "karma", 4, ["Defenseless"]),
    ],
)
def test_the_basic_attack_costs_2_and_rolls_courage_against_defense(duel, dice, outcome, wounds, conditions):
    assert duel(f"attack Oni dice={dice}")["outcome"] == outcome
    aoi = duel.unit("Aoi")
    assert (duel.unit("Oni")["wounds"], aoi["energy"], aoi["conditions"]) == (wounds, 10, conditions)


@pytest.mark.parametrize(
    ("maneuver", "dice", "total", "wounds"),
    [
        (attack("It", skill="Swordsmanship"), "9,8", 17, 1),
        (attack("It", attribute="wisdom", modifier=1), "9,8", 18, 1),
        (attack("It", critical=3), "9,9", 20, 3),
        (attack("It", wounds=2), "9,8", 19, 2),
        (attack("It", wounds=2), "9,9", 20, 3),
    ],
)
def test_a_maneuver_may_name_a_skill_another_attribute_and_more_wounds(duel, maneuver, dice, total, wounds):
    arm(duel, "Aoi", maneuver)
    assert (duel(f"attack Oni with=It dice={dice}")["total"], duel.unit("Oni")["wounds"]) == (total, 4 - wounds)


def test_the_librarys_katana_cuts_for_2_and_parries_for_1(duel):
    duel("equip Aoi Katana", "attack Oni with=Cut", "reserve Parry")
    assert duel.unit("Aoi")["energy"] == 9


@pytest.mark.parametrize(
    ("reach", "start", "reached"),
    [
        ("melee", "Ally Front", ["Ally Front", "Enemy Front"]),
        ("melee", "Ally Rear", ["Ally Rear"]),
        ("zone", "Ally Front", ["Ally Front"]),
        ("near", "Ally Front", ["Ally Rear", "Ally Front", "Enemy Front"]),
        ("far", "Ally Rear", ["Ally Rear", "Ally Front", "Enemy Front", "Enemy Rear"]),
    ],
)
def test_an_attack_reaches_its_own_zone_and_from_a_front_the_facing_front(duel, reach, start, reached):
    arm(duel, "Aoi", attack("It", cost=1, reach=reach))
    line = "attack Oni dice=1,2" if reach == "melee" else "attack Oni dice=1,2 with=It"
    for zone in ("Ally Rear", "Ally Front", "Enemy Front", "Enemy Rear"):
        duel(f"place Aoi {start}", f"place Oni {zone}")
        if zone in reached:
            assert duel(line)["total"] == 5
        else:
            assert "reach" in duel.refused(line)


@pytest.mark.parametrize(("penalty", "defense"), [(4, 6), (2, 8), (20, 2)])
def test_defenseless_lowers_defense_once_and_never_below_2(duel, penalty, defense):
    if penalty != 4:
        duel(f"rule defenseless-penalty={penalty}")
    duel("attack Oni dice=2,2", "attack Oni dice=2,2")
    assert (duel.unit("Aoi")["defense"], duel.unit("Aoi")["conditions"]) == (defense, ["Defenseless"])


@pytest.mark.parametrize(("until_lull", "in_next_breath"), [("no", 10), ("yes", 6)])
def test_defenseless_ends_when_the_next_breath_begins(duel, until_lull, in_next_breath):
    duel(f"rule defenseless-until-lull={until_lull}", "attack Oni dice=2,2", "spend 3", "next")
    assert duel.unit("Aoi")["defense"] == 6
    duel("pass")
    assert duel.unit("Aoi")["defense"] == in_next_breath
    duel("pass")
    assert duel.unit("Aoi")["defense"] == 10


def test_defenseless_outlasts_the_lull_unless_the_unit_is_outside_the_count(duel):
    duel("add Yari side=ally rank=minion members=3", "order Yari attack Oni dice=2,2", "attack Oni dice=2,2")
    assert duel.unit("Yari")["conditions"] == ["Defenseless"]
    duel("pass all")
    assert (duel.unit("Yari")["conditions"], duel.unit("Aoi")["conditions"]) == ([], ["Defenseless"])


@pytest.mark.parametrize(
    ("defence", "piercing", "against"),
    [
        ("armour=heavy shield=yes", {"pierce": 2}, 16),
        ("armour=light", {"pierce": 5}, 13),
        ("defense=8", {"pierce": 2}, 11),
        ("armour=heavy", {"direct": 2}, 15),
        ("armour=heavy", {"direct": 9}, 14),
    ],
)
def test_pierce_ignores_armour_down_to_10_and_direct_ignores_stance_and_terrain(duel, defence, piercing, against):
    duel("set Oni defense=auto", f"set Oni {defence}", "condition Oni Warded guard=3")
    arm(duel, "Aoi", attack("It", **piercing))
    duel("attack Oni with=It dice=1,2")
    assert f"against {against}:" in duel.log()[-1]


def test_a_hit_can_give_a_condition(duel):
    arm(duel, "Aoi", attack("Trip", wounds=0, gives=(Condition("Prone", modifiers=plain_modifiers({"defense": -2})),)))
    duel("attack Oni with=Trip dice=9,8")
    assert [duel.unit("Oni")[key] for key in ("wounds", "defense", "conditions")] == [4, 12, ["Prone"]]


def test_a_mob_dies_with_no_roll_when_attacked(duel):
    reply = duel("add Crowd rank=mob members=2", "attack Crowd")
    assert (reply["total"], reply["outcome"], duel.unit("Crowd")["members"]) == (None, "success", 1)
    duel("attack Crowd dice=1,1")
    assert (duel.unit("Crowd")["conditions"], duel.unit("Aoi")["energy"]) == (["Dead"], 8)


@pytest.mark.parametrize(
    ("fields", "rolls", "members", "wounds"),
    [
        ("rank=minion", ["9,8"], 4, 1),
        ("rank=minion", ["9,9"], 3, 1),
        ("rank=veteran", ["9,8"], 5, 1),
        ("rank=veteran", ["9,9"], 4, 2),
        ("rank=veteran", ["9,8", "9,9"], 4, 2),
    ],
)
def test_minions_fall_by_the_hit_and_veterans_one_at_a_time_with_no_spill_over(duel, fields, rolls, members, wounds):
    duel(f"add Band {fields} members=5", *(f"attack Band dice={dice}" for dice in rolls))
    assert (duel.unit("Band")["members"], duel.unit("Band")["wounds"]) == (members, wounds)


@pytest.mark.parametrize(
    ("rank", "state"),
    [("mob", "Dead"), ("minion", "Dead"), *((rank, "Incapacitated") for rank in ("veteran", "elite", "lord"))],
)
def test_at_0_wounds_a_unit_falls_and_leaves_the_count_and_the_zone(duel, rank, state):
    duel(f'add It rank={rank} energy=20 zone="Enemy Rear"', "wound It 9", "pass")
    assert (duel.unit("It")["wounds"], duel.unit("It")["conditions"]) == (0, [state])
    assert (duel.active, duel.zone("Enemy Rear")["enemies"]) == ("Oni", 0)
    assert "fallen" in duel.refused("attack It force=yes")


def test_healing_stops_at_the_maximum_and_raises_the_incapacitated(duel):
    duel("wound Oni 9", "heal Oni 1")
    assert (duel.unit("Oni")["wounds"], duel.unit("Oni")["conditions"]) == (1, [])
    duel("heal Oni 9")
    assert duel.unit("Oni")["wounds"] == 4


@pytest.mark.parametrize("fields", ["physique=2 fate=1", "physique=-1 fate=2"])
@pytest.mark.parametrize(("dice", "asked"), [("4,5", 0), ("3,5", 1)])
def test_after_the_fight_the_incapacitated_roll_the_higher_of_physique_and_fate_against_11(duel, fields, dice, asked):
    duel(f"set Oni {fields}", "wound Oni 4", f"finish dice={dice}")
    assert (len(duel("show")["questions"]), duel.unit("Oni")["conditions"]) == (asked, ["Incapacitated"])


@pytest.mark.parametrize(
    ("line", "conditions"), [("apply Dies", ["Dead"]), ("apply Lives", ["Incapacitated"]), ("heal Oni 1", [])]
)
def test_the_gm_decides_a_failed_life_or_death_check(duel, line, conditions):
    duel("wound Oni 4", "finish dice=1,2", line)
    assert (duel.unit("Oni")["conditions"], duel("show")["questions"]) == (conditions, [])


class TestDefence:
    @pytest.fixture
    def guarded(self, duel):
        """The Oni is acting, and Aoi has reserved a Parry."""
        arm(duel, "Aoi", CUT, PARRY)
        duel("set Aoi fate-left=0", "spend 3", "reserve Parry", "next")
        return duel

    @pytest.mark.parametrize(("answer", "wounds"), [("4,6", 3), ("4,5", 2)])
    def test_a_reserved_one_is_paid_ahead_and_stops_a_hit_whose_total_it_reaches(self, guarded, answer, wounds):
        guarded(f"attack Aoi dice=5,7,{answer}")
        assert [guarded.unit("Aoi")[key] for key in ("wounds", "energy", "reserved")] == [wounds, 8, ()]

    def test_a_reservation_serves_once_and_is_kept_through_a_miss(self, guarded):
        guarded("set Oni breath=9", "attack Aoi dice=1,2", "attack Aoi dice=5,7,9,8", "attack Aoi dice=5,7,9,8")
        assert guarded.unit("Aoi")["wounds"] == 2

    def test_a_reservation_lapses_at_the_lull(self, guarded):
        guarded("pass all")
        assert guarded.unit("Aoi")["reserved"] == ()

    @pytest.mark.parametrize(("cost", "improvised"), [(1, 2), (2, 3), (3, 5)])
    def test_an_improvised_one_costs_half_as_much_again(self, duel, cost, improvised):
        arm(duel, "Oni", defence("Parry", cost=cost))
        assert duel("attack Oni dice=5,7 hold=yes", "defend Parry dice=6,8")["defended"]
        assert (duel.unit("Oni")["energy"], duel.unit("Oni")["wounds"], duel.active) == (10 - improvised, 4, "Aoi")

    def test_it_needs_a_hit_and_the_energy(self, duel):
        arm(duel, "Oni", PARRY)
        duel("attack Oni dice=1,3 hold=yes")
        assert "no hit" in duel.refused("defend Parry force=yes")
        duel("cancel", "set Oni energy-left=1", "attack Oni dice=5,7 hold=yes")
        assert "costs 2" in duel.refused("defend Parry")

    def test_the_defender_may_use_fate_on_it(self, guarded):
        guarded("set Aoi fate-left=1", "attack Aoi dice=5,7 hold=yes")
        assert guarded("defend Parry dice=3,6")["waiting_for"] == "answer-fate"
        assert guarded("fate 1+")["defended"] and guarded.unit("Aoi")["fate"] == 0

    def test_a_stopped_heavenly_mandate_rolls_no_d100(self, guarded):
        assert "d100" not in guarded("set Aoi courage=3", "attack Aoi dice=10,10,9,8")


@pytest.mark.parametrize(
    ("dice", "armed", "waits_for"),
    [("2,9", False, "fate"), ("2,7", False, None), ("5,9", False, None), ("5,9", True, "defence"), ("2,7", True, None)],
)
def test_the_window_holds_a_roll_only_when_a_choice_could_change_it(duel, dice, armed, waits_for):
    arm(duel, "Oni", PARRY if armed else CUT)
    assert (
        Console(duel.campaign, None, in_window=True).run(f"attack Oni dice={dice}").reply.get("waiting_for")
        == waits_for
    )


class TestManeuvers:
    def test_one_stance_at_a_time(self, duel):
        arm(duel, "Aoi", stance("High", attacks=1), stance("Low", guard=2))
        duel("use Low")
        assert duel.unit("Aoi")["defense"] == 12 and "already" in duel.refused("use Low")
        duel("use High")
        assert (duel.unit("Aoi")["defense"], duel("attack Oni dice=1,2 force=yes")["total"]) == (10, 6)

    def test_an_aptitude_is_free_and_always_on_and_a_discount_stops_at_1(self, duel):
        arm(duel, "Aoi", Ability("Thrift", kind="aptitude", when="always", modifiers=plain_modifiers({"discount": 5})))
        duel("attack Oni")
        assert duel.unit("Aoi")["energy"] == 11 and "always on" in duel.refused("use Thrift")

    @pytest.mark.parametrize(("zone", "energy"), [("Ally Front", 10), ("Ally Rear", 11)])
    def test_upkeep_belongs_to_the_lull_and_costs_1_less_in_a_rear(self, duel, zone, energy):
        arm(duel, "Aoi", Ability("Bind", kind="upkeep", cost=Cost(2), who=Who(side="allies"), effects=(Heal(1),)))
        duel("wound Aoi 2", f"place Aoi {zone}")
        assert "Lull" in duel.refused("use Bind")
        duel("pass all")
        assert "Only upkeep" in duel.refused("upkeep Aoi Checking")
        duel("upkeep Aoi Bind", "next")
        assert (duel.unit("Aoi")["wounds"], duel.unit("Aoi")["energy"]) == (2, energy)

    def test_a_maneuver_may_need_a_stage(self, duel):
        arm(duel, "Aoi", attack("Secret", kind="kata", skill="Swordsmanship", stage="licensed"))
        assert "Needs Licensed Swordsmanship" in duel.refused("attack Oni with=Secret")
        assert duel("set Aoi swordsmanship=licensed", "attack Oni with=Secret dice=1,2")["total"] == 7

    def test_a_school_swaps_a_skills_licensed_and_master_maneuvers_for_its_own(self, duel):
        arm(duel, "Aoi", *(attack(stage, skill="Archery", stage=stage) for stage in ("novice", "licensed", "master")))
        arm(duel, "Aoi", attack("Own", skill="Archery", stage="licensed"), name="Ryu", kind="school", skill="Archery")
        assert duel.refused("attack Oni with=?").endswith("novice, Own, Basic attack.")
