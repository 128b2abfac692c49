"""Exigency's options with their odds, a grenade, and a turn with recurring harm, in a small fight and in a crowd."""

import random
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks.timing import ms
from tests.play import Play

GEAR = "Hammer,Flamer,Autocarbine,Frag,Flash,Medkit,Redline,Wave,Old,Intrusion"


def measure(play, foes):
    play(f"add Ann side=ally gear={GEAR}", f"add Thug hp=9999 copies={foes}", "start", "act Ann")
    lines = {
        "options with their odds": 'options Ann on="Thug 1"',
        "an attack": 'attack "Thug 1" by=Ann',
        "a grenade on them all": "use Frag by=Ann area=Far force=yes",
        "the next turn": "next",
    }
    play("set-area Far hazards=Fire")
    for title, line in lines.items():
        print(f"  {foes} foes, {title}: {median(ms(partial(play, line)) for _ in range(5)):.1f} ms")


def main():
    for foes in (5, 299):
        with tempfile.TemporaryDirectory() as folder:
            play = Play.create(Path(folder, "fight.gmc"), "exigency", random.Random(1).random)
            measure(play, foes)
            play.campaign.close()
