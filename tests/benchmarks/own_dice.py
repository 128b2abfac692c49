"""Waiting for players' dice and giving them, with few units and with many."""

import random
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks.timing import ms
from tests.play import Play

SIZES = ((4, 6), (4, 900), (300, 300))  # who roll at the table, and who do not


def main():
    with tempfile.TemporaryDirectory() as folder:
        for players, others in SIZES:
            play = Play.create(Path(folder, f"{players}-{others}.gmc"), "exigency", random.Random(1).random)
            play(f"add Hero copies={players} side=ally own-dice=yes", f"add Thug copies={others}")
            asking = ms(partial(play, "start hold=yes"))
            giving = median(ms(partial(play, "dice 5")) for _ in range(3))
            play("dice rest")
            attack = ms(partial(play, 'attack "Thug 1" by="Hero 1" hold=yes', "dice 1"))
            figures = f"ask for Reactions {asking:.1f} ms, give one {giving:.1f} ms, a whole attack {attack:.1f} ms"
            print(f"  {players} at the table, {others} others: {figures}")
            play.campaign.close()
