"""The odds of a whole maneuver, held against playing it with every fall of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability, AbilityTest, Clause, Formula, Harm, Modifier, Who
from gm_companion.model.abilities.targets import Aim
from gm_companion.model.command import execute
from gm_companion.model.konsei.checks import SUCCESSES
from gm_companion.model.konsei.options import option_aimed, whole_odds
from tests.model.konsei.arts import DREAD, FLURRY, HEX, STARE, SWEEP
from tests.model.konsei.gear import aptitude, arm, attack, unit_of

FACES = list(product(range(1, 11), repeat=2))


@pytest.fixture
def fight(play):
    play("add Aoi side=ally courage=2 energy=12", "add Oni rank=elite wounds=9 defense=14 courage=3")
    play("add Imp rank=elite wounds=2 defense=10", "add Gaki rank=minion members=3")
    play("add Yari rank=veteran members=2 wounds=2", "add Rats rank=mob members=5")
    return play


def aimed(play, maneuver, *names, before=()):
    arm(play, "Aoi", maneuver, *before)
    play("start", "act Aoi", *(f"use {each.name}" for each in before))
    scene = play.campaign.scene
    unit = unit_of(play, "Aoi")
    aim = Aim(tuple(unit_of(play, name).id for name in names))
    option = option_aimed(scene, unit, scene.profile(unit).maneuvers[maneuver.name], aim, payer=unit)
    return option, whole_odds(scene, option)


def played(play, option, faces):
    """The outcome of each roll that was made, and the Wounds dealt."""
    reply = execute(play.campaign.state, replace(option.command, dice=faces), lambda: 0.5).reply
    return [each["outcome"] for each in reply.get("rolls", [reply])], reply["wounds"]


def falls_of_roll(play, option, place, rolls):
    """All 100 falls of one roll, as one of each outcome and how many are like it. The rolls before it are lows."""
    outcomes = {}
    for faces in FACES:
        made, _ = played(play, option, (1, 2) * place + faces + (1, 2) * (rolls - place - 1))
        outcomes[faces] = {"mandate": "critical", "karma": "fumble"}.get(made[place], made[place])
    examples = {outcome: faces for faces, outcome in outcomes.items()}
    return [(examples[outcome], Fraction(count, 100)) for outcome, count in Counter(outcomes.values()).items()]


def by_brute_force(play, option, rolls, *, wins=lambda outcome: outcome in SUCCESSES):
    some = every = wounds = 0
    for course in product(*(falls_of_roll(play, option, place, rolls) for place in range(rolls))):
        chance = prod(chance for _, chance in course)
        outcomes, dealt = played(play, option, tuple(face for faces, _ in course for face in faces))
        some += chance * any(map(wins, outcomes))
        every += chance * all(map(wins, outcomes))
        wounds += chance * dealt
    return some, every, wounds


def figures(odds):
    return odds.at_least_one, odds.every_one, odds.wounds


@pytest.mark.parametrize("target", ["Oni", "Imp", "Gaki", "Yari"])
def test_three_attacks_with_more_if_all_hit_even_where_the_target_falls_midway(fight, target):
    option, odds = aimed(fight, FLURRY, target)
    assert odds.rolls == 3
    assert figures(odds) == by_brute_force(fight, option, 3)


def test_a_bonus_for_one_roll_counts_for_the_first_alone(fight):
    poise = Ability("Poise", when="stance", modifiers=(Modifier("attacks", 3, once=True),))
    option, odds = aimed(fight, FLURRY, "Oni", before=(poise,))
    assert figures(odds) == by_brute_force(fight, option, 3)
    assert odds.every_one == Fraction(72, 100) * Fraction(45, 100) ** 2


def test_several_targets_each_have_their_own_odds(fight):
    option, odds = aimed(fight, replace(SWEEP, effects=(Harm(1), Harm(1, on="all"))), "Oni", "Imp")
    assert [each.at_least_one for each in odds.each] == [Fraction(45, 100), Fraction(79, 100)]
    assert figures(odds) == by_brute_force(fight, option, 2)


def test_a_save_goes_the_users_way_by_failing_and_immunity_and_weakness_count(fight):
    fire = (Clause("tag", ("fire",)),)
    arm(fight, "Oni", replace(aptitude("Cool"), modifiers=(Modifier("immune", only=fire),)))
    arm(fight, "Imp", aptitude("Frail", harm_taken=1))
    dread = replace(DREAD, who=Who("several", count=2), effects=(Harm(2, tags=("fire",)), Harm(1, on="failure")))
    option, odds = aimed(fight, dread, "Oni", "Imp")
    assert figures(odds) == by_brute_force(fight, option, 2, wins=lambda outcome: outcome not in SUCCESSES)


def test_an_opposed_check_over_every_total_of_the_other_side(fight):
    option, odds = aimed(fight, STARE, "Oni")
    totals = Counter(sum(faces) for faces in FACES)
    examples = {sum(faces): faces for faces in FACES}
    wins = wounds = 0
    for own, (total, ways) in product(FACES, totals.items()):
        if own[0] <= own[1]:  # its mirror image falls out the same
            (outcome,), dealt = played(fight, option, own + examples[total])
            chance = Fraction(ways * len(set(own)), 10_000)
            wins += chance * (outcome in SUCCESSES)
            wounds += chance * dealt
    assert figures(odds) == (wins, wins, wounds)


@pytest.mark.parametrize("test", [HEX.test, AbilityTest("check", number=12)])
def test_one_roll_for_all_targets(fight, test):
    option, odds = aimed(fight, replace(HEX, test=test, who=Who("several", count=2)), "Oni", "Imp")
    dealt = [played(fight, option, faces)[1] for faces in FACES]
    assert odds.rolls == 1
    assert odds.at_least_one == odds.every_one == Fraction(sum(map(bool, dealt)), 100)
    assert odds.wounds == Fraction(sum(dealt), 100)


def test_a_mob_is_sure_to_be_hit(fight):
    option, odds = aimed(fight, FLURRY, "Rats")
    assert figures(odds) == (1, 1, played(fight, option, ())[1])


def test_wounds_that_are_rolled_for_are_not_guessed_at(fight):
    _, odds = aimed(fight, attack("Blast", wounds=Formula(dice=2)), "Oni")
    assert (odds.at_least_one, odds.wounds) == (Fraction(45, 100), None)


def test_nor_are_those_that_one_hit_of_several_will_add_to(fight):
    wrath = Ability("Wrath", when="stance", modifiers=(Modifier("harm-dealt", 2, once=True),))
    assert aimed(fight, FLURRY, "Oni", before=(wrath,))[1].wounds is None
