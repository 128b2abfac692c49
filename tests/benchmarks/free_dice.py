"""Free dice against the d20 package: python tests/benchmarks/free_dice.py [PEER_PYTHON]

PEER_PYTHON is the interpreter of a separate environment that has d20, because d20 brings
lark-parser, which overwrites lark.
"""

import json
import random
import subprocess
import sys
import time

ROLLS = 2_000
ROUNDS = 5
REPEATED = ["2d10+3", "1d20+5>=15", "4d6kh3", "1d100", "(2d6+1d4)*2"]
SHAPES = [
    "{n}d{s}+{m}",
    "1d{s}+{m}>={t}",
    "{n}d{s}kh1-{m}",
    "({n}d{s}+1d4)*2+{m}",
    "{n}d{s}/2+{m}",
]


def workloads():
    """Rounds of expressions that both notations accept. No unseen one occurs twice."""
    rng = random.Random()
    unseen = {}
    while len(unseen) < ROLLS * ROUNDS:
        text = rng.choice(SHAPES).format(
            n=rng.randint(2, 6), s=rng.randint(2, 100), m=rng.randint(10, 999), t=rng.randint(1, 99)
        )
        unseen[text] = None
    return {
        "repeated": [REPEATED * (ROLLS // len(REPEATED))] * ROUNDS,
        "unseen": [list(unseen)[start::ROUNDS] for start in range(ROUNDS)],
    }


def time_rolls(name, roll, work):
    """Microseconds from text to total, in the best round of each workload."""

    def one_round(texts):
        start = time.perf_counter()
        for text in texts:
            roll(text)
        return (time.perf_counter() - start) / len(texts) * 1e6

    return {f"{name}_{kind}_us": min(map(one_round, rounds)) for kind, rounds in work.items()}


def measure(peer_python: str | None) -> dict[str, float]:
    # Imported here because the peer's environment runs this file too, and has no GM Companion.
    from gm_companion.model.dice.notation import parse
    from gm_companion.model.dice.source import Dice

    work = workloads()
    chance = random.Random().random
    parse.cache_clear()
    figures = time_rolls("ours", lambda text: parse(text).roll(Dice(chance)).total, work)
    if peer_python:
        command = [peer_python, __file__, "--as-peer"]
        peer = subprocess.run(command, input=json.dumps(work), stdout=subprocess.PIPE, text=True, check=True)
        figures |= json.loads(peer.stdout)
    return figures


if __name__ == "__main__":
    if sys.argv[1:] == ["--as-peer"]:
        import d20

        print(json.dumps(time_rolls("d20", lambda text: d20.roll(text).total, json.load(sys.stdin))))
    else:
        for name, figure in measure(sys.argv[1] if sys.argv[1:] else None).items():
            print(f"{name:18} {figure:7.1f}")
