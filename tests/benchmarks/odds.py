"""Both games' exact odds, uncached, against icepool working out the same numbers."""

import random
from functools import partial
from statistics import median

import icepool

from gm_companion.model.exigency.checks import Contest, Roller
from gm_companion.model.konsei import checks
from gm_companion.model.terms import Term
from tests.benchmarks import abilities
from tests.benchmarks.timing import ms


def chance_of(die):
    """That a die of truth values comes up true."""
    success = True
    return die.probability(success)


def konsei_by_icepool(need):
    def result(first, second):
        return first + second >= need, min(20, first + second + 1) >= need

    both = icepool.map(result, icepool.d10, icepool.d10)
    return chance_of(both.marginals[0]), chance_of(both.marginals[1])


def exigency(lead):
    def roller(modifier):
        return Roller(
            (Term("modifier", modifier),), 100, fails_to=3, succeeds_from=94, critical_terms=(Term("critical", 50),)
        )

    return Contest(roller(lead), roller(0), opposed=True).odds()


def exigency_by_icepool(lead):
    """It is spared the criticals, which cost it ten times more."""
    return chance_of(icepool.d100 + lead > icepool.d100)


def median_microseconds(job, inputs):
    return median(ms(partial(job, each)) for each in inputs) * 1e3


def main():
    pairs = {
        "Konsei check, with Fate": (checks.odds.__wrapped__, konsei_by_icepool, range(2, 21)),
        "Exigency opposed check": (exigency, exigency_by_icepool, range(-90, 90)),
    }
    for name, (ours, theirs, inputs) in pairs.items():
        drawn = random.choices(inputs, k=200)
        own = median_microseconds(ours, drawn)
        peer = median_microseconds(theirs, drawn)
        print(f"  {name}: {own:.1f} µs, icepool {peer:.0f} µs: {peer / own:.0f} times faster")
    abilities.main()
