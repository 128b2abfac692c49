"""A unit's options say what its attacks then do."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from gm_companion.model.command import execute
from gm_companion.model.exigency.options import damage_range, move_option, options_of
from gm_companion.model.exigency.plans import Situation
from gm_companion.model.exigency.weapons import strike_text
from tests.model.exigency.looking import unit_of


@pytest.fixture
def duel(play):
    play("add Ann side=ally str=5 melee=2 gear=Hammer", "add Bob armour=7 hp=400", "add Cat side=ally")
    return play


def options(play, target=None, **situation):
    return options_of(
        play.campaign.scene,
        unit_of(play, "Ann"),
        target=target and unit_of(play, target),
        situation=Situation(**situation),
    )


def test_each_weapon_at_hand_is_listed_in_each_mode_with_its_check_and_damage(duel):
    duel("condition Ann Steady damage=3 attacks=5")
    assert [(each.name, each.mode, each.roller.modifier) for each in options(duel)] == [
        (name, mode, 55) for name in ("Hammer", "Unarmed") for mode in ("single", "double")
    ]
    assert [strike_text(each.damage.strike) for each in options(duel)[:2]] == ["1d6+5", "1d8+10"]


def test_a_target_adds_the_odds_and_changes_neither_the_check_nor_the_damage(duel):
    for alone, aimed in zip(options(duel, mod=-7), options(duel, "Bob", mod=-7), strict=True):
        assert (alone.roller.terms, alone.damage) == (aimed.roller.terms, aimed.damage)
        assert (alone.command, alone.odds, damage_range(duel.campaign.scene, alone)) == (None, None, None)
        assert 0 < aimed.odds.chance < 1


@pytest.mark.parametrize("rule", ["save-before-armour=no", "save-before-armour=yes", "natural-one-fails=yes"])
@pytest.mark.parametrize("save_fails", [False, True])
def test_the_damage_range_is_the_least_and_the_most_of_every_hit(duel, save_fails, rule):
    duel(f"rule {rule}")
    for option in options(duel, "Bob", save_fails=save_fails):
        rolls = product((60, 99), [50], range(1, option.damage.written.sides + 1), (1, 10))
        commands = [replace(option.command, dice=roll) for roll in rolls]
        taken = [execute(duel.campaign.state, command, lambda: 0).reply["damage"] for command in commands]
        assert damage_range(duel.campaign.scene, option) == (min(taken), max(taken))


def test_an_objection_is_in_the_words_of_the_refusal_and_leaves_the_odds(duel):
    duel("out Cat")
    option = options(duel, "Cat")[0]
    assert option.obstacle == duel.refused("attack Cat by=Ann")
    assert "own side" in option.obstacle and "out of the fight" in option.obstacle
    assert option.odds


def test_a_weapon_whose_speciality_is_gone_has_its_damage_and_no_check(duel):
    duel("speciality Piloting agi", "weapon Ram damage=2d6 speciality=Piloting", "set Ann gear=Ram")
    duel("speciality Piloting off")
    for option in (options(duel)[0], options(duel, "Bob")[0]):
        assert (option.roller, option.odds, strike_text(option.damage.strike)) == (None, None, "2d6")
        assert option.obstacle == duel.refused("attack Bob by=Ann force=yes")


def test_only_the_acting_unit_has_a_move(duel):
    duel("start", "act Bob")
    fight = duel.campaign.scene
    _, middle, _ = fight.zones.values()
    assert move_option(fight, unit_of(duel, "Ann"), middle) is None
    move = move_option(fight, unit_of(duel, "Bob"), middle)
    duel.campaign.run(move.command)
    assert (move.name, unit_of(duel, "Bob").zone) == ("Middle ground", middle.id)


def test_a_unit_has_in_reach_those_in_its_own_area(duel):
    fight = duel.campaign.scene
    ann, bob, cat = fight.units.values()
    assert [fight.game.in_reach(fight, ann, other) for other in (bob, cat)] == [False, True]


def test_a_bonus_for_one_roll_counts_once_in_the_odds_of_a_burst(play):
    def chance():
        return Fraction(next(each for each in play("options on=Bob")["options"] if each["name"] == "Burst")["chance"])

    def one_shot():
        return play.console.parse("use Burst on=Bob").plan(play.campaign.scene).contest.odds().chance

    play('add Ann side=ally foc=6 gear="Autocarbine,Targeting visor"', "add Bob agi=7", "start dice=9,1")
    unaided = one_shot()
    play('use "Lock on"')
    assert chance() == 1 - (1 - one_shot()) * (1 - unaided) ** 2
