"""Making a character, and entering a class that many already have: `python -m tests.benchmarks.characters`."""

import statistics
import tempfile
from pathlib import Path

from gm_companion.console.runner import Console
from gm_companion.model.konsei.creation import Making
from gm_companion.new_campaign import create_campaign
from tests.benchmarks.timing import ms

ROUNDS = 9


def measure(folder, size):
    campaign = create_campaign(folder / f"{size}.gmc", backups=False)
    run = Console(campaign, None).run
    adding = ms(lambda: run(f"add Trader class=Merchant background=Capital swordsmanship=licensed copies={size}"))
    print(f"{size:4} units  add them all {adding:7.1f} ms")
    jobs = {
        "answer a question": lambda _: Making(campaign.scene, {"class": "Ronin"}),
        "create": lambda number: run(f"create Hero{number}"),
        "set a class": lambda number: run(f"set Hero0 class={('Ronin', 'Samurai')[number % 2]}"),
        "change the class of all": lambda number: run(f"save-class Merchant core-entry={('yes', 'no')[number % 2]}"),
    }
    for name, job in jobs.items():
        times = [ms(lambda job=job, number=number: job(number)) for number in range(ROUNDS)]
        print(f"{size:4} units  {name} {statistics.median(times):7.1f} ms")
    campaign.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for units in (10, 900):
            measure(Path(scratch), units)
