"""Both games' exact odds, uncached, against icepool working out the same numbers."""

import random
from statistics import median

import icepool

from gm_companion.model.exigency.checks import Contest, Roller
from gm_companion.model.konsei import checks
from gm_companion.model.terms import Term
from tests.benchmarks.timing import ms


def konsei_by_icepool(need):
    def result(first, second):
        return first + second >= need, min(20, first + second + 1) >= need

    both = icepool.map(result, icepool.d10, icepool.d10)
    return both.marginals[0].probability(True), both.marginals[1].probability(True)


def exigency(lead):
    def roller(modifier):
        return Roller(
            (Term("modifier", modifier),), 100, fails_to=3, succeeds_from=94, critical_terms=(Term("critical", 50),)
        )

    return Contest(roller(lead), roller(0), opposed=True).odds()


def main():
    pairs = {
        "Konsei check, with Fate": (checks.odds.__wrapped__, konsei_by_icepool, range(2, 21)),
        # icepool is spared the criticals, which cost it ten times more.
        "Exigency opposed check": (
            exigency,
            lambda lead: (icepool.d100 + lead > icepool.d100).probability(True),
            range(-90, 90),
        ),
    }
    for name, (ours, theirs, inputs) in pairs.items():
        drawn = random.choices(inputs, k=200)
        own, peer = (median(ms(lambda job=job, each=each: job(each)) for each in drawn) * 1e3 for job in (ours, theirs))
        print(f"  {name}: {own:.1f} µs, icepool {peer:.0f} µs: {peer / own:.0f} times faster")
