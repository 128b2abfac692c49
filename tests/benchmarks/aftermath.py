"""Finishing a fight and summing it up, and a blow late in one: `python -m tests.benchmarks.aftermath`."""

import random
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks.timing import ms
from tests.play import Play


def undone(play, line):
    taken = ms(partial(play, line))
    play("undo")
    return taken


def measure(path, enemies):
    play = Play.create(path, "konsei", random.Random(1).random, sample=True)
    play(f"add Bandit copies={enemies} rank=minion gold=2 gear=Katana", "start")
    for name in [name for name in play.names() if name.startswith("Bandit")]:
        play(f'wound "{name}" 1')
    blow = median(undone(play, "wound Oni 1") for _ in range(9))
    finish = median(undone(play, "finish") for _ in range(9))
    play("finish")
    summary = median(ms(partial(play, "aftermath")) for _ in range(9))
    play.campaign.close()
    print(f"  {enemies} fallen: a blow {blow:.1f} ms, finish {finish:.1f} ms, the summary {summary:.1f} ms")


def main():
    with tempfile.TemporaryDirectory() as folder:
        for enemies in (10, 100, 900):
            measure(Path(folder) / f"{enemies}.gmc", enemies)


if __name__ == "__main__":
    main()
