import pytest

from tests.model.exigency.looking import plan


def test_str_5_is_plus_50_and_a_situational_modifier_is_not_multiplied(play):
    play("add Ann str=5")
    assert play("check Ann str vs=50 dice=20").items() >= {"total": 70, "success": True, "critical": None}.items()
    assert play("check Ann strength vs=50 mod=-7 dice=20")["total"] == 63


def test_a_speciality_uses_the_higher_of_attribute_and_base_competency(play):
    play("add Ann str=6 melee=5 foc=8 ranged=1")
    assert play("check Ann melee vs=0 dice=10")["total"] == 90
    assert play("check Ann ranged vs=0 dice=10")["total"] == 90


def test_by_house_rule_a_speciality_uses_base_competency_alone(play):
    play("add Ann foc=8 ranged=1", "rule competency-alone=yes")
    assert play("check Ann ranged vs=0 dice=10")["total"] == 60
    assert play("check Ann sense vs=0 dice=10")["total"] == 90


def test_two_specialities_add_both_ranks_and_half_the_attribute_once(play):
    play("add Ann int=5 analysis=2 medic=4 wil=9 social=1")
    roller = plan(play, "check Ann analysis and=medic vs=0").roller
    assert (roller.modifier, roller.fails_to, roller.succeeds_from) == (90, 1, 92)
    assert play("check Ann analysis and=medic vs=0 dice=1")["total"] == 61
    assert plan(play, "check Ann medic and=social vs=0").roller.modifier == 100


@pytest.mark.parametrize("what", ["medic and=medic", "int and=medic", "resolve and=medic"])
def test_two_at_once_must_be_two_specialities(play, what):
    play("add Ann")
    assert "two different specialities" in play.refused(f"check Ann {what} vs=5")


def test_the_named_difficulties(play):
    play("add Ann")
    names = ("effortless", "simplistic", "average", "challenging", "difficult", '"Incredibly Difficult"', "legendary")
    found = [plan(play, f"check Ann str vs={name}").against.modifier for name in names]
    assert found == [0, 25, 50, 75, 100, 200, 300]
    assert play.console.complete("check Ann str vs=av") == ["check Ann str vs=Average "]


def test_the_total_must_exceed_the_difficulty_unless_the_house_rule_is_on(play):
    play("add Ann")
    assert [play(f"check Ann str vs=50 dice={face}")["success"] for face in (30, 31)] == [False, True]
    play("rule meet-difficulty=yes")
    assert [play(f"check Ann str vs=50 dice={face}")["success"] for face in (29, 30)] == [False, True]


def test_the_defender_wins_a_tie_unless_the_house_rule_is_on(play):
    play("add Ann", "add Bob")
    assert [play(f"oppose Ann stealth Bob sense dice={face},40")["winner"] for face in (40, 41)] == ["Bob", "Ann"]
    play("rule attacker-wins-ties=yes")
    assert play("oppose Ann stealth Bob sense dice=40,40")["winner"] == "Ann"


@pytest.mark.parametrize(
    ("rank", "failures", "first_success"), [(0, 5, 96), (1, 4, 95), (4, 1, 92), (5, 0, 91), (7, 0, 89)]
)
def test_the_critical_ranges_move_with_the_rank(play, rank, failures, first_success):
    play(f"add Ann foc=7 ranged={rank}")
    contest = plan(play, "check Ann ranged vs=0")
    found = [contest.resolve(face)[1].critical for face in range(1, 101)]
    assert found == ["failure"] * failures + [None] * (first_success - failures - 1) + ["success"] * (
        101 - first_success
    )


def test_a_critical_success_adds_50_and_0_on_the_die_is_100(play):
    play("add Ann")
    assert (
        play("check Ann str vs=300 dice=0").items() >= {"total": 170, "success": False, "critical": "success"}.items()
    )


def test_a_critical_failure_keeps_the_rank_and_penalties_and_loses_the_rest(play):
    play("add Ann foc=8 ranged=4")
    reply = play("check Ann ranged vs=25 mod=30 dice=1")
    assert reply.items() >= {"total": 41, "success": True, "critical": "failure"}.items()
    play("condition Ann Dizzy checks=-10")
    assert play("check Ann ranged vs=25 mod=30 dice=1")["total"] == 31
    assert play("check Ann foc vs=25 mod=-3 dice=5")["total"] == -8


def test_abilities_and_conditions_widen_the_range_and_raise_the_bonus(play):
    play("add Ann critical-range=2 critical-bonus=10", "condition Ann Stimmed")
    assert [play(f"check Ann str vs=0 dice={face}")["total"] for face in (90, 91)] == [110, 171]


@pytest.mark.parametrize(
    ("dice", "totals", "criticals"),
    [
        ("10,3", [80, 3], ["success", "failure"]),
        ("3,10", [3, 80], ["failure", "success"]),
        ("97,3", [167, 3], ["success", "failure"]),
        ("4,3", [4, 3], ["failure", "failure"]),
    ],
)
def test_a_critical_failure_upgrades_the_opposing_check_once_and_two_upgrade_neither(play, dice, totals, criticals):
    play("add Ann", "add Bob")
    reply = play(f"oppose Ann str Bob str dice={dice}")
    assert (reply["totals"], reply["criticals"]) == (totals, criticals)


def test_a_check_in_an_attribute_at_0_fails_and_loses(play):
    play("add Ann str=0 melee=2", "add Bob", "add Cat str=0")
    assert not play("check Ann str vs=0 dice=99")["success"]
    assert not play("check Ann melee vs=0 dice=99")["success"]
    assert play("oppose Ann str Bob str dice=99,10")["winner"] == "Bob"
    assert play("oppose Bob str Ann str dice=10,99")["winner"] == "Bob"
    assert play("oppose Ann str Cat str dice=99,10")["winner"] == "Cat"


def test_flat_values_are_compared_without_a_die(play):
    play("add Ann int=6 tech=5", "add Bob int=8")
    reply = play("check Ann tech vs=challenging flat=yes")
    assert reply == {"total": 80, "success": True, "critical": None, "faces": ()}
    assert play("oppose Ann tech Bob int flat=yes")["winner"] == "Bob"
    assert play("oppose Ann tech against=7 flat=yes")["winner"] == "Ann"


def test_an_opponent_may_be_just_a_number(play):
    play("add Ann")
    reply = play("oppose Ann psi defence against=5 dice=60,30")
    assert (reply["winner"], reply["totals"]) == ("the opponent", [80, 80])
    assert play("oppose Ann str against=5 rank=4 other-mod=5 dice=60,92")["totals"] == [80, 197]


def test_a_save_is_never_rolled_on_d100(play):
    play("add Ann vit=6", "add Bob", "rule meet-difficulty=yes")
    assert play("check Ann resistance vs=12 dice=0").items() >= {"total": 13, "success": True, "critical": None}.items()
    assert not play("check Ann resistance vs=4 dice=1")["success"]
    assert "d10 has no face 92" in play.refused("check Ann resistance vs=5 dice=92")
    assert "d10" in play.refused("check Ann resolve vs=average")
    assert "only another save" in play.refused("oppose Ann resolve Bob telempathy")
    assert play("oppose Ann resistance Bob reactions dice=3,4")["totals"] == [6, 5]
    assert play("oppose Ann resistance against=2 dice=3,5")["totals"] == [6, 7]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check Ann str", "vs= is missing"),
        ("check Ann str vs=5 dice=101", "no face 101"),
        ("check Ann tele vs=5", "Telempathy, Telekinesis"),
        ("oppose Ann str Bob str dice=50", "Too few dice"),
        ("oppose Ann str Ann agi", "both sides"),
    ],
)
def test_a_bad_check_is_refused_with_its_cause(play, line, cause):
    play("add Ann", "add Bob")
    assert cause in play.refused(line)


def test_the_log_shows_the_arithmetic(play):
    play("add Ann str=6 melee=5", "check Ann melee vs=100 mod=-5 dice=91")
    assert play.log()[-1] == (
        "Ann tries Melee\n  [91] (critical success) +80 Melee 8 −5 situation +50 critical = 216"
        " against 100: critical success"
    )
