"""Tuning the sample fights: python -m tests.benchmarks.tune [--targets 50 70 90] [--fight Dock] [--seed N]

Each search starts its own workers, as in the window. Its best proposal is then typed in, and checked on other dice.
"""

import argparse
import random
import time
from contextlib import closing
from math import nan
from statistics import median
from typing import NamedTuple

from gm_companion import content
from gm_companion.console.forecasts import line_for
from gm_companion.console.readings import parse
from gm_companion.console.verbs import verbs_of
from gm_companion.console.words import in_quotes
from gm_companion.forecast import Workers, set_up
from gm_companion.forecast.tuning.tuner import Tuner
from gm_companion.model.command import execute, look
from gm_companion.model.records import PARTY, Encounter
from gm_companion.new_campaign import first_state

CORES = 2


class Cost(NamedTuple):
    seconds: float
    fights: int


def typed(state, *lines):
    for line in lines:
        state = state.after(execute(state, parse(line, look(state), verbs_of(state.game)), random.random).changes)
    return state


def sample_fights():
    for game in content.GAMES:
        state = first_state(game, "Sample", sample=True)
        for id, encounter in state.of(Encounter).items():
            if id != PARTY:
                is_open = id == state.campaign.open
                yield encounter.name, state if is_open else typed(state, f"open {in_quotes(encounter.name)}")


def measure(state, target, seed, checks):
    """The last answer, the cost of the first proposal and of the whole search, and the best one's checked odds."""
    start, first = time.perf_counter(), None
    with closing(Workers(CORES)) as workers:
        for tuning in Tuner(state, target, seed).run(workers):
            if tuning.proposals and first is None:
                first = Cost(time.perf_counter() - start, tuning.fights)
        whole = Cost(time.perf_counter() - start, tuning.fights)
        best = tuning.proposals[0].command.edits if tuning.proposals else ()
        edited = typed(state, *(line_for(edit, look(state)) for edit in best))
        *_, checked = workers.forecast(set_up(edited), checks, seed + 1)
    return tuning, first or whole, whole, checked.allies_win


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--targets", type=int, nargs="+", default=(50, 70, 90), help="in per cent")
    parser.add_argument("--fight", default="", help="a part of its name")
    parser.add_argument("--checks", type=int, default=2000, help="fights in each check")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    print(f"  seed {options.seed}")
    print(f"  {'':22} target  shown checked  first fights    all fights  proposals")
    misses, firsts, wholes = [], [], []
    for name, state in sample_fights():
        for target in options.targets if options.fight in name else ():
            tuning, first, whole, checked = measure(state, target / 100, options.seed, options.checks)
            shown = tuning.proposals[0].forecast.allies_win if tuning.proposals else nan
            print(
                f"  {name:22} {target:5}% {shown:6.1%} {checked:7.1%}"
                f" {first.seconds:5.1f}s {first.fights:6} {whole.seconds:5.1f}s {whole.fights:6} ",
                " | ".join("; ".join(each.edits) or each.title for each in tuning.proposals),
                flush=True,
            )
            misses.append(abs(100 * checked - target))
            firsts.append(first.seconds)
            wholes.append(whole.seconds)
    for what, figures in (("miss, in points", misses), ("first proposal, s", firsts), ("whole search, s", wholes)):
        print(f"  {what}: median {median(figures):.1f}, worst {max(figures):.1f}")


if __name__ == "__main__":
    main()
