from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from gm_companion.model.command import execute
from gm_companion.model.exigency.checks import Odds
from tests.model.exigency.looking import plan

FACES = range(1, 101)


def replies(play, line, rolls):
    """The real command, run on each roll with nothing saved."""
    command = play.console.parse(line)
    return [execute(play.campaign.state, replace(command, dice=roll), lambda: 0).reply for roll in rolls]


def share(flags):
    flags = list(flags)
    return Fraction(sum(flags), len(flags))


def test_odds_are_fractions_in_lowest_terms_and_no_undo_step(play):
    play("add Ann str=5", "add Bob str=5")
    step = play.campaign.file.step
    assert play("odds Ann str vs=95") == {"chance": "11/20", "critical_success": "1/20", "critical_failure": "1/20"}
    assert play("odds Ann str vs=legendary")["chance"] == "0/1"
    assert play("odds Ann str Bob str")["chance"] == play("odds Ann str against=5")["chance"] == "99/200"
    assert play("odds Ann psi defence vs=70")["chance"] == "1/2"
    assert play.campaign.file.step == step


@pytest.mark.parametrize("options", ["vs=-30", "vs=35 mod=-4", "vs=100 mod=15", "vs=171", "vs=190"])
@pytest.mark.parametrize("meets", ["yes", "no"])
def test_the_odds_of_a_check_match_all_100_rolls(play, options, meets):
    play("add Ann foc=7 ranged=3", f"rule meet-difficulty={meets}")
    rolled = replies(play, f"check Ann ranged {options}", product(FACES))
    assert Fraction(play(f"odds Ann ranged {options}")["chance"]) == share(reply["success"] for reply in rolled)


def test_the_odds_of_an_opposed_check_match_all_10000_rolls_of_the_command(play):
    play("add Ann agi=5 stealth=4", "add Bob foc=7 sense=1")
    line = "Ann stealth Bob sense mod=15 other-mod=-5"
    rolled = replies(play, f"oppose {line}", product(FACES, FACES))
    assert Fraction(play(f"odds {line}")["chance"]) == share(reply["winner"] == "Ann" for reply in rolled)


@pytest.mark.parametrize(
    ("ann", "bob", "rule"),
    [
        ("", "", "no"),
        ("", "", "yes"),
        ("str=10 melee=5", "agi=1", "no"),
        ("str=1", "agi=10 evasion=5", "yes"),
        ("foc=6 ranged=4 gear=Coil", "agi=6 evasion=2 critical-bonus=30", "no"),
        ("melee=2 gear=Plasma critical-range=200", "agi=30", "no"),
        ("str=0", "", "no"),
        ("", "agi=0", "no"),
        ("str=0", "agi=0", "yes"),
    ],
)
def test_the_odds_of_an_attack_match_all_10000_resolutions(play, ann, bob, rule):
    play(f"add Ann side=ally {ann}", f"add Bob {bob}", f"rule attacker-wins-ties={rule}")
    contest = plan(play, "attack Bob by=Ann mod=7").contest
    rolled = [contest.resolve(*faces)[:2] for faces in product(FACES, FACES)]
    assert contest.odds() == Odds(
        chance=share(won for won, _ in rolled),
        critical_success=share(result.critical == "success" for _, result in rolled),
        critical_failure=share(result.critical == "failure" for _, result in rolled),
        critical_win=share(won and result.critical == "success" for won, result in rolled),
    )


def test_the_odds_of_saves_and_flat_values(play):
    play("add Ann vit=6", "add Bob")
    assert play("odds Ann resistance vs=9") == {"chance": "2/5", "critical_success": "0/1", "critical_failure": "0/1"}
    assert play("odds Ann resistance Bob resolve")["chance"] == "16/25"
    assert play("odds Ann vit Bob vit flat=yes")["chance"] == "1/1"


@pytest.mark.parametrize("fields", ["armour=4 vit=6", "vit=0 str=0", "armour=30"])
def test_the_odds_of_damage_match_every_roll(play, fields):
    play(f"add Ann {fields}")
    line = "hit Ann damage=2d6+3 pierce=1 mod=-1"
    rolled = replies(play, line, product(range(1, 7), range(1, 7), range(1, 11)))
    taken, odds = Counter(reply["damage"] for reply in rolled), plan(play, line).odds()
    assert (odds.least, odds.most, odds.mean) == (min(taken), max(taken), share(taken.elements()))
    assert odds.resisted == share(reply["resisted"] for reply in rolled)
