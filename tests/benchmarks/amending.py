"""Amending the first step of a fight, so that all the rest is played again: `python -m tests.benchmarks amending`."""

import os
import random
import tempfile
from itertools import count
from pathlib import Path
from statistics import median

from gm_companion import content
from gm_companion.amending import amendments, comparison
from gm_companion.amending.draft import FreshDice
from gm_companion.amending.history import History
from gm_companion.campaign import OpenCampaign
from gm_companion.model.refusal import Refusal
from tests.amending.test_played_right import drawn_line, settle
from tests.benchmarks.timing import ms
from tests.play import Play

LENGTHS = (10, 100, 1000)
TIMES = 5


def long_fight(path, game, actions):
    """The sample encounter, played at random. Its units are healed as it goes, and no more than 20 are in it."""
    rng, new = random.Random(1), count()
    play = Play.create(path, game, rng.random, sample=True)
    play("start", "roll 1d6")
    while play.campaign.file.step < actions + 2:
        line = drawn_line(play.campaign.scene, rng, new)
        if not (line.startswith(("add", "summon")) and len(play.campaign.scene.units) >= 20):
            try:
                play(line)
            except Refusal:
                continue
            settle(play)
    return play


def measure(path, game, actions):
    play = long_fight(path, game, actions)
    campaign = play.campaign

    def preview():
        retelling = amendments.strike(History(campaign), 2, FreshDice(campaign.chance))
        assert not retelling.dropped
        return comparison.in_the_end(campaign, retelling), comparison.in_the_log(campaign, retelling)

    jobs = {
        "history": lambda: play("history"),
        "preview": preview,
        "amend": lambda: play('amend 2 "roll 1d8"'),
        "undo": campaign.undo,
    }
    taken = [{name: ms(job) for name, job in jobs.items()} for _ in range(TIMES)]
    figures = {name: median(each[name] for each in taken) for name in jobs}
    campaign.redo()
    size = len(campaign.file.read_step(campaign.file.step).amends)
    campaign.close()
    figures["opening"] = median(ms(lambda: OpenCampaign(path, backups=False).close()) for _ in range(TIMES))
    words = ", ".join(f"{name} {value:.1f} ms" for name, value in figures.items())
    print(f"  {game}, {actions:,} actions back: {words}; the step holds {size / 1e3:.0f} kB")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GM_COMPANION_HOME"] = folder
        for game in content.GAMES:
            for actions in LENGTHS:
                measure(Path(folder, f"{game}-{actions}.gmc"), game, actions)


if __name__ == "__main__":
    main()
