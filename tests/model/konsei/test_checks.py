from fractions import Fraction
from itertools import product

import icepool
import pytest

from gm_companion.model.dice.d100 import percentile
from gm_companion.model.dice.source import round_half_up
from gm_companion.model.konsei import checks

ROLLS = list(product(range(1, 11), repeat=2))
NEEDS = range(-1, 24)


def best_with_fate(first, second):
    return first + second + (min(first, second) < 10)


WITH_FATE = icepool.map(best_with_fate, icepool.d10, icepool.d10)


def read_off_the_table(first, second, need):
    succeeds = first + second >= need
    if first != second:
        return "success" if succeeds else "failure"
    if succeeds:
        return "mandate" if first == 10 else "critical"
    return "karma" if first == 1 else "fumble"


@pytest.mark.parametrize("need", NEEDS)
def test_all_100_rolls_and_their_odds_agree_with_icepool(need):
    outcomes = [checks.outcome_of(faces, need) for faces in ROLLS]
    assert outcomes == [read_off_the_table(*faces, need) for faces in ROLLS]
    chance = (2 @ icepool.d10).probability(">=", need)
    assert Fraction(sum(outcome in checks.SUCCESSES for outcome in outcomes), 100) == chance
    assert checks.odds(need) == checks.Odds(chance, WITH_FATE.probability(">=", need))
    rescued = sum(checks.nudges(faces, need)[0].outcome in checks.SUCCESSES or sum(faces) >= need for faces in ROLLS)
    assert Fraction(rescued, 100) == checks.odds(need).with_fate


def test_opposed_odds_agree_with_icepool():
    plain = 2 @ icepool.d10
    for lead in range(-20, 21):
        expected = ((own + lead - plain).probability(">", 0) for own in (plain, WITH_FATE))
        assert checks.opposed_odds(lead) == checks.Odds(*expected)


@pytest.mark.parametrize(("mod", "tn", "percent"), [(0, 11, 55), (3, 11, 79), (3, 13, 64), (10, 19, 72)])
def test_the_printed_odds(play, mod, tn, percent):
    assert play(f"odds tn={tn} mod={mod}")["chance"] == str(Fraction(percent, 100))


@pytest.mark.parametrize(
    ("options", "total", "outcome"),
    [
        ("tn=11 mod=2 dice=4,5", 11, "success"),
        ("tn=12 mod=2 dice=4,5", 11, "failure"),
        ("tn=10 dice=5,5", 10, "critical"),
        ("tn=11 dice=5,5", 10, "fumble"),
        ("tn=20 dice=10,10", 20, "mandate"),
        ("tn=21 dice=10,10", 20, "fumble"),
        ("tn=2 dice=1,1", 2, "critical"),
        ("tn=3 dice=1,1", 2, "karma"),
        ("tn=14 mod=15 dice=1,2", 13, "failure"),
        ("tn=-40 mod=-30 dice=1,2", -27, "success"),
        ("tn=11 mod=1 total=11 double=yes", 11, "critical"),
        ("tn=11 mod=1 total=21", 21, "mandate"),
    ],
)
def test_a_check_reaches_its_tn_with_a_modifier_that_has_a_cap_and_no_floor(play, options, total, outcome):
    reply = play(f"check {options}")
    assert (reply["total"], reply["outcome"]) == (total, outcome)


def test_a_called_total_must_be_one_that_the_dice_can_make(play):
    assert "cannot total 25" in play.refused("check tn=11 total=25")
    assert "cannot total 11" in play.refused("check tn=11 total=11 double=yes")


def test_the_cap_holds_after_everything_is_added(play):
    play("add Aoi courage=9 swordsmanship=master")
    assert play("check Aoi Swordsmanship tn=11 mod=-3 dice=1,2")["total"] == 12
    assert play("check Aoi Swordsmanship tn=11 dice=1,2")["total"] == 13


def test_a_half_rounds_upward():
    assert [round_half_up(Fraction(tenths, 10)) for tenths in (45, 44, 25, 5, 71, -5)] == [5, 4, 3, 1, 7, 0]


def test_target_numbers_have_names(play):
    names = ["Very Easy", "Easy", "Moderate", "Standard", "Hard", "Very Hard", "Extreme", "Impossible"]
    assert play.campaign.game.rules.target_numbers == dict(zip(names, range(5, 20, 2), strict=True))
    assert play("odds tn=very-hard") == play("odds tn=15")


def test_d100_reads_tens_and_ones():
    assert [percentile(faces) for faces in ((4, 5), (10, 7), (7, 10), (10, 10))] == [45, 7, 70, 100]
    assert sorted(map(percentile, ROLLS)) == list(range(1, 101))


@pytest.mark.parametrize(
    ("stage", "bonus"), [("untrained", -2), ("novice", 0), ("trained", 1), ("licensed", 2), ("master", 3), ("saint", 3)]
)
def test_a_skill_adds_its_proficiency_and_a_save_or_bare_attribute_adds_none(play, stage, bonus):
    play(f"add Aoi courage=1 fighting-spirit={stage}")
    assert play('check Aoi "Fighting Spirit" tn=11 dice=4,5')["total"] == 10 + bonus
    assert play("check Aoi courage tn=11 dice=4,5")["total"] == play("save Aoi courage tn=11 dice=4,5")["total"] == 10


def test_a_saint_succeeds_automatically_and_its_double_is_a_critical_hit(play):
    play("add Aoi archery=saint")
    assert [play(f"check Aoi Gunnery tn=99 dice={dice}")["outcome"] for dice in ("1,2", "1,1")] == [
        "success",
        "critical",
    ]
    assert play("odds Aoi Archery tn=99")["chance"] == "1/1"


@pytest.mark.parametrize(
    ("skills", "bonus"),
    [
        ("Swordsmanship Spearmanship Archery Unarmed-Combat Ninjutsu Horsemanship Fighting-Spirit", 1),
        ("Footwork Lightness-Skill Riding Navigation Infiltration Disguise Speed", 2),
        ("Hardiness", 3),
        ("Scouting Disable", 2),
        ("Survival Geography Perception Herbalism Military-Science", 4),
        ("Sorcery Exorcism Barrier Prophecy Medicine Poisoncraft Stratagem", 4),
        ("Negotiation Intimidation Bribery Agitation Deceit Bearing", 5),
        ("Fortune", 6),
    ],
)
def test_each_of_the_36_skills_uses_its_usual_attribute(play, skills, bonus):
    play("add Aoi courage=1 finesse=2 physique=3 wisdom=4 presence=5 fate=6")
    assert {play(f"check Aoi {skill} tn=11 dice=1,2")["total"] for skill in skills.split()} == {1 + bonus}
    assert len(play.campaign.game.rules.skills) == 36


def test_by_a_house_rule_a_skill_uses_the_higher_attribute_of_its_category(play):
    play("add Aoi finesse=3 wisdom=1 perception=novice")
    assert play("check Aoi Perception tn=11 dice=1,2")["total"] == 4
    assert play("rule higher-attribute=yes", "check Aoi Perception tn=11 dice=1,2")["total"] == 6


def test_the_gm_can_pick_any_attribute_for_a_skill(play):
    assert play("add Aoi wisdom=3 archery=novice", "check Aoi Archery attribute=wisdom tn=9 dice=1,2")["total"] == 6


@pytest.mark.parametrize(
    ("dice", "winner", "outcome", "clash"),
    [
        ("4,5,4,5", "Aoi", "success", False),
        ("4,5,4,6", "Oni", "failure", False),
        ("5,5,1,2", "Aoi", "critical", False),
        ("2,2,4,5", "Oni", "fumble", False),
        ("5,5,4,4", "Aoi", "critical", True),
    ],
)
def test_the_higher_total_wins_an_opposed_check_and_the_passive_side_wins_a_tie(play, dice, winner, outcome, clash):
    reply = play("add Aoi courage=2", "add Oni finesse=1", f"oppose Aoi courage Oni finesse dice={dice}")
    assert (reply["winner"], reply["outcome"], reply["clash"]) == (winner, outcome, clash)
    assert any("clash" in line for line in play.log()) == clash


def test_the_passive_sides_double_counts_too(play):
    assert play("add Aoi", "add Oni", "oppose Aoi courage Oni finesse dice=4,5,1,1,1,5")["row"] == "Self-Wound"


@pytest.mark.parametrize(
    ("active", "passive", "dice", "winner"),
    [
        ("saint", "master", "1,2,9,10", "Aoi"),
        ("master", "saint", "9,10,1,2", "Oni"),
        ("saint", "saint", "1,3,1,2", "Aoi"),
    ],
)
def test_a_saint_beats_anyone_who_is_not_one(play, active, passive, dice, winner):
    play(f"add Aoi deceit={active}", f"add Oni perception={passive}")
    assert play(f"oppose Aoi deceit Oni perception dice={dice}")["winner"] == winner


def test_an_opponent_can_be_just_a_number_with_no_encounter_open(play):
    assert play("close", "add Aoi", "oppose Aoi courage against=3 dice=4,5,2,4")["winner"] == "the opponent"


def test_one_check_serves_a_whole_group(play):
    play("add Aoi side=ally courage=2", "add Oni", "add Kenji side=ally")
    results = play("group courage tn=11 dice=4,5,4,5")["results"]
    assert [(each["name"], each["outcome"]) for each in results] == [("Aoi", "success"), ("Kenji", "failure")]


class TestCarefulPreparation:
    @pytest.fixture(autouse=True)
    def adopted(self, play):
        play("add Aoi medicine=licensed archery=novice", "add Oni", "rule careful-preparation=yes")

    def test_is_off_until_adopted(self, new_play):
        assert "variant" in new_play().refused("check tn=11 careful=yes")

    def test_doubles_the_proficiency_within_the_cap(self, play):
        assert play("check Aoi Medicine tn=5 careful=yes dice=1,2")["total"] == 7
        assert play("check Aoi Medicine tn=5 careful=yes mod=8 dice=1,2")["total"] == 13
        assert play("oppose Aoi Medicine Oni wisdom careful=yes dice=1,2,1,2")["total"] == 7

    @pytest.mark.parametrize("what", ["Sorcery", "wisdom"])
    def test_needs_novice_or_better(self, play, what):
        assert "Novice or better" in play.refused(f"check Aoi {what} tn=5 careful=yes")

    @pytest.mark.parametrize("line", ["attack Oni", "save Aoi courage tn=9", "oppose Aoi Archery Oni finesse"])
    def test_is_closed_to_attacks_saves_and_evasion_in_a_fight(self, play, line):
        play("start")
        assert "careful" in play.refused(f"{line} careful=yes").lower()

    @pytest.mark.parametrize(("dice", "outcome"), [("1,1", "fumble"), ("2,2", "failure"), ("9,9", "critical")])
    def test_softens_a_failed_double_by_one_step(self, play, dice, outcome):
        assert play(f"check Aoi Medicine tn=15 careful=yes dice={dice}")["outcome"] == outcome

    def test_cannot_be_retried_with_that_skill_until_the_unit_prepares_anew(self, play):
        again = "check Aoi Medicine tn=15 careful=yes dice=1,2"
        play(again, "check Aoi Archery tn=3 careful=yes dice=1,2", "check Aoi Medicine tn=15")
        assert "prepare anew" in play.refused(again)
        assert play(f"{again} force=yes")["total"] == play("prepare Aoi", again)["total"] == 7


@pytest.mark.parametrize(
    ("dice", "nudge", "outcome"),
    [
        ("4,6", "1+", "success"),
        ("6,7", "2-", "critical"),
        ("9,10", "1+", "mandate"),
        ("1,1", "2+", "failure"),
        ("2,1", "1-", "karma"),
    ],
)
def test_fate_moves_one_die_and_the_new_faces_count_in_full(play, dice, nudge, outcome):
    assert play("add Aoi", f"check Aoi courage tn=11 dice={dice} fate={nudge}")["outcome"] == outcome
    assert play.unit("Aoi")["fate"] == 0


@pytest.mark.parametrize("options", ["dice=10,4 fate=1+", "dice=4,1 fate=2-", "total=9 fate=1+"])
def test_fate_keeps_a_die_within_1_to_10_even_when_forced(play, options):
    play("add Aoi")
    assert "Fate" in play.refused(f"check Aoi courage tn=11 {options} force=yes")


@pytest.mark.parametrize(("fields", "uses"), [("fate=3", 3), ("fate=0", 1), ("fate=-2", 1), ("fate=3 rank=elite", 0)])
def test_only_a_lord_has_fate_uses_and_never_fewer_than_one(play, fields, uses):
    play(f"add Aoi {fields}", *["check Aoi courage tn=11 dice=4,5 fate=1+"] * uses)
    assert "no Fate" in play.refused("check Aoi courage tn=11 dice=4,5 fate=1+")


def test_fate_is_used_once_on_a_roll_and_needs_a_unit(play):
    assert "needs a unit" in play.refused("check tn=11 dice=4,5 fate=1+")
    play("add Aoi fate=3", "check Aoi courage tn=11 dice=3,6 fate=1+ hold=yes")
    assert "has done so" in play.refused("fate 1+")


@pytest.mark.parametrize(("before", "refill"), [("show", "start"), ("start", "finish"), ("show", "rest")])
def test_fate_refills_at_a_start_a_finish_and_a_rest_but_not_with_a_round(play, before, refill):
    play("add Aoi party=yes", before, "check Aoi courage tn=11 dice=4,5 fate=1+")
    if before == "start":
        play("pass", "next")
    assert play.unit("Aoi")["fate"] == 0
    play(refill)
    assert play.unit("Aoi")["fate"] == 1


def test_a_total_in_a_held_line_is_not_asked_for_its_faces(play):
    play("add Suzu party=yes courage=2 fate=2")
    assert play("check Suzu courage tn=11 total=10 hold=yes")["total"] == 10
    assert play("accept")["outcome"] == "failure"
