"""One line for a whole crowd, at three sizes, to show that the time grows no faster than the crowd."""

import random
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from gm_companion import content
from tests.benchmarks.timing import ms
from tests.play import Play

SIZES = (5, 300, 900)
SHARED = ("hide {all}", "remove {all}", "condition {all} Soaked")
OWN = {
    "konsei": ("wound {all} 1d2", "wound {all} 99", "place {all} Ally Rear", "group courage tn=11 side=enemy"),
    "exigency": ("hit {all} damage=1d4", "place {all} Near side", "group AGI vs=100 side=enemy"),
}


def timed(play, line):
    taken = ms(partial(play, line))
    play("undo")
    return taken


def main():
    with tempfile.TemporaryDirectory() as folder:
        measure(folder)


def measure(folder):
    for game in content.GAMES:
        for size in SIZES:
            play = Play.create(Path(folder, f"{game}-{size}.gmc"), game, random.Random(1).random)
            names = ",".join(play(f"add Thug copies={size}")["added"])
            play("add Ann side=ally", "start")
            for line in (*SHARED, *OWN[game]):
                times = [timed(play, line.format(all=names)) for _ in range(3)]
                print(f"  {game}, {size} units, {line}: {median(times):.1f} ms")
            play.campaign.close()
