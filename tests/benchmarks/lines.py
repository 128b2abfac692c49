"""Reading and completing a line, on a small encounter and on the largest."""

import tempfile
import timeit
from contextlib import suppress
from pathlib import Path

from gm_companion.console.runner import Console
from gm_companion.model import limits
from gm_companion.model.refusal import Refusal
from gm_companion.new_campaign import create_campaign

LINES = (
    "roll 2d10+3",
    "wound Aoi 1",
    'wound "Gaki 7" 1',
    "wound Gaki 7 1",
    "wound ao 1",
    "attack gaki 7 dice=4,5",
    "check Aoi perception tn=11",
    "set Aoi courage=2",
    "add Big Oni rank=minion",
    "condition Gaki 7 On fire until=Gaki 8",
    "oppose Gaki 7 fighting spirit Gaki 8 wisdom",
)
UNFINISHED = ("wound ", "wound Gaki 7", "oppose Gaki 7 courage Gaki 8 w", "condition Gaki 7 On fire until=Gaki ")


def microseconds(work, line):
    def once():
        with suppress(Refusal):
            work(line)

    return min(timeit.repeat(once, number=10, repeat=15)) / 10 * 1e6


def main():
    for units in (10, limits.UNITS):
        with (
            tempfile.TemporaryDirectory() as folder,
            create_campaign(Path(folder, "a.gmc"), "konsei", sample=False) as campaign,
        ):
            console = Console(campaign, None)
            console.run("add Aoi side=ally")
            console.run(f"add Gaki copies={units - 1}")
            print(f"{units:,} units, in microseconds")
            for line in LINES:
                print(f"  {microseconds(console.parse, line):7.0f}  {line}")
            for line in UNFINISHED:
                print(f"  {microseconds(console.complete, line):7.0f}  {line}<Tab>")
