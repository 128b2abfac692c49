"""Duels whose odds are worked out here from the rulebooks, with none of the app's code."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from tests.model.autoplay.fights import endings

FIGHTS = 2000


def assert_near(found, exact):
    """Both are by the winner and the round."""

    def is_near(share, chance):
        return abs(share - chance) <= 3.5 * (chance * (1 - chance) / FIGHTS) ** 0.5 + 1 / FIGHTS

    shares = Counter((each.winner, each.round) for each in found)
    assert sum(exact.values()) > 1 - 1e-6
    assert all(is_near(shares[end] / FIGHTS, chance) for end, chance in exact.items() if chance > 0.01)
    wins = sum(chance for (winner, _), chance in exact.items() if winner == "ally")
    assert 0.2 < wins < 0.8
    assert is_near(sum(each.winner == "ally" for each in found) / FIGHTS, wins)


@cache
def konsei_breath(modifier, defense, fate, attacks=2):
    """(Wounds, fumbled, Fate left) with its chance. A double that hits deals 2, and one that misses is a Fumble."""
    if not attacks:
        return {(0, False, fate): Fraction(1)}
    found = Counter()
    for one, other in product(range(1, 11), repeat=2):
        short = defense - modifier - one - other
        dealt, fumbled, left = 0, one == other, fate
        if short <= 0:
            dealt, fumbled = 1 + (one == other), False
        elif short == 1 and fate:
            dealt, fumbled, left = 1 + (abs(one - other) == 1), False, 0
        for (more, slipped, kept), chance in konsei_breath(modifier, defense, left, attacks - 1).items():
            found[dealt + more, fumbled or slipped, kept] += chance / 100
    return found


def test_a_konsei_duel(new_play):
    play = new_play("konsei")
    play("rule evasion=no", "add Aoi side=ally courage=2 finesse=1 energy=4 wounds=3 defense=13")
    play("add Oni rank=elite courage=3 energy=4 wounds=4 defense=14")
    going, exact = {(3, 4, 1, False): 1.0}, Counter()
    for number in range(1, 30):
        before, going = going, Counter()
        for (aoi, oni, fate, is_exposed), chance in before.items():
            for (dealt, fumbled, left), first in konsei_breath(2, 10 if is_exposed else 14, fate).items():
                if dealt >= oni:
                    exact["ally", number] += chance * first
                    continue
                for (taken, slipped, _), second in konsei_breath(3, 9 if fumbled else 13, 0).items():
                    if taken >= aoi:
                        exact["enemy", number] += chance * first * second
                    else:
                        going[aoi - taken, oni - dealt, left, slipped] += chance * first * second
    assert_near(endings(play, FIGHTS, omens=False), exact)


def percentile(face, other_face, modifier):
    """The total of an untrained roll, and whether it is a critical success."""
    if face <= 5:
        return face, False
    is_critical = face >= 96 or other_face <= 5
    return face + modifier + (50 if is_critical else 0), is_critical


def exigency_blow(strength, agility, armour, resistance):
    """Bare hands as a double action: the HP lost, with its chance."""
    hits = Counter()
    for ours, theirs in product(range(1, 101), repeat=2):
        total, is_critical = percentile(ours, theirs, 10 * strength)
        if total > percentile(theirs, ours, 10 * agility)[0]:
            hits[is_critical] += 1 / 10_000
    found = Counter({0: 1 - sum(hits.values())})
    for (is_critical, chance), face, save in product(hits.items(), (1, 2, 3), range(1, 11)):
        through = max(0, (3 if is_critical else face) + strength - armour)
        found[max(1, through - resistance if save + resistance > through else through)] += chance / 30
    return found


def test_an_exigency_duel(new_play):
    play = new_play("exigency")
    play('add Ann side=ally str=4 agi=2 hp=7 area="Middle ground"')
    play('add Bob str=3 agi=4 hp=6 armour=1 area="Middle ground"')
    blows = {"ally": exigency_blow(4, 4, armour=1, resistance=2), "enemy": exigency_blow(3, 2, armour=0, resistance=2)}
    ann_leads = sum(ann + 1 >= bob + 2 for ann, bob in product(range(1, 11), repeat=2)) / 100  # a tie is hers
    exact = Counter()
    for order, share in ((("ally", "enemy"), ann_leads), (("enemy", "ally"), 1 - ann_leads)):
        going = {(7, 6): share}
        for number, side in product(range(1, 60), order):
            before, going = going, Counter()
            for ((ann, bob), chance), (lost, then) in product(before.items(), blows[side].items()):
                left = (ann, bob - lost) if side == "ally" else (ann - lost, bob)
                if min(left) <= 0:
                    exact[side, number] += chance * then
                else:
                    going[left] += chance * then
    assert_near(endings(play, FIGHTS), exact)
