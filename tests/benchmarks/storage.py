"""What the campaign file costs: python -m tests.benchmarks.storage CAMPAIGN, which is left as it is."""

import os
import random
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from gm_companion.campaign import OpenCampaign
from gm_companion.console.runner import Console
from gm_companion.model.refusal import Refusal
from gm_companion.storage.verify import faults
from tests.benchmarks.campaigns import turn

ACTIONS = 600


def timed(name, work, times=1):
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        taken.append(time.perf_counter() - began)
    print(f"{name}: {statistics.median(taken) * 1000:,.2f} ms")


def measure(path):
    print(f"size: {path.stat().st_size / 1e6:.1f} MB")
    timed("first opening, with any migration", lambda: OpenCampaign(path, backups=False).close())
    print(f"size then: {path.stat().st_size / 1e6:.1f} MB")
    timed("opening", lambda: OpenCampaign(path, backups=False).close(), 30)
    timed("verify", lambda: faults(path))
    chance = random.Random(1)
    with OpenCampaign(path, chance.random, backups=False) as campaign:
        run = Console(campaign, None).run
        first = campaign.file.step

        def act():
            with suppress(Refusal):
                run(turn(campaign, chance))

        timed("an action", act, ACTIONS)
        lengths = " + ".join(f"length({name})" for _, name, *_ in campaign.file.db.execute("PRAGMA table_info(steps)"))
        size = campaign.file.one(f"SELECT avg({lengths}) FROM steps WHERE id > ?", first)
        print(f"a step: {size:.0f} bytes")
        timed("undo", campaign.undo, 100)
        timed("the players' log", lambda: campaign.file.log(100, public=True), 50)
        timed("a night's log", lambda: campaign.file.log(200, night=campaign.state.campaign.night), 20)
        timed("the whole log", campaign.file.log)
        timed("listing what was lost", lambda: run("lost"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GM_COMPANION_HOME"] = folder
        measure(Path(shutil.copyfile(sys.argv[1], Path(folder, "campaign.gmc"))))
