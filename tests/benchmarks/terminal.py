"""Each kind of line through `gm-companion do`, against a bare durable commit; then the file's own upkeep."""

import json
import random
import subprocess
import sys
import time
from functools import partial
from statistics import median

from gm_companion.campaign import OpenCampaign
from gm_companion.console.runner import Console
from gm_companion.console.words import quote
from gm_companion.storage import backups
from gm_companion.storage.verify import faults
from tests.benchmarks.campaigns import word
from tests.benchmarks.timing import bare_commit, ms, p95

ROUNDS = 80
KINDS_THAT_ADD_A_STEP = 9  # all but undo, redo, odds and the two kinds of show
DO = [sys.executable, "-m", "gm_companion", "do"]


def lines(path):
    chance = random.Random()
    commit = bare_commit(path.parent)
    OpenCampaign(path).close()  # so that no backup is due
    with subprocess.Popen(
        [*DO, path, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as process:

        def ask(line):
            print(line, file=process.stdin)
            answer = process.stdout.readline()
            assert answer.startswith('{"ok":true'), answer
            return answer

        units = json.loads(ask("show"))["units"]
        hero = quote(next(unit["name"] for unit in units if unit["side"] == "ally" and unit["energy"]))
        foes = [quote(unit["name"]) for unit in units if unit["side"] == "enemy"]
        kinds = {
            "next": lambda: "next",
            "act": lambda: f"act {hero}",
            "attack": lambda: f"attack {chance.choice(foes)} force=yes",
            "undo": lambda: "undo",
            "redo": lambda: "redo",
            "check": lambda: f"check {hero} perception tn=11",
            "wound": lambda: f"wound {chance.choice(foes)} 1",
            "set": lambda: f"set {chance.choice(foes)} courage={chance.randint(0, 9)}",
            "add": lambda: f"add {word(chance)} rank=minion",
            "roll": lambda: f"roll {chance.randint(1, 9)}d{chance.randint(2, 99)}+3",
            "note": lambda: f"note {word(chance)}",
            "odds": lambda: f"odds {hero} courage tn={chance.randint(5, 19)}",
            "show": lambda: "show",
            "show players": lambda: "show players",
        }
        size = path.stat().st_size
        figures = {}
        floors = []
        for name, make in kinds.items():
            typed = [make() for _ in range(ROUNDS)]
            pairs = [(ms(partial(ask, line)), ms(commit)) for line in typed]
            ours, floor = map(median, zip(*pairs, strict=True))
            figures[name] = ours / floor
            floors.append(floor)
    print(
        f"  times a bare commit of {median(floors):.2f} ms: "
        + ", ".join(f"{name} {ratio:.1f}" for name, ratio in figures.items())
    )
    print(f"  file growth {(path.stat().st_size - size) / (ROUNDS * KINDS_THAT_ADD_A_STEP):.0f} bytes an action")
    once = [ms(lambda: subprocess.run([*DO, path, "roll 1d6"], check=True, capture_output=True)) for _ in range(7)]
    print(f"  a whole process for one line {median(once):.0f} ms")


def upkeep(path):
    for backup in backups.backups_of(path):
        backup.path.unlink()
    with OpenCampaign(path) as campaign:
        run = Console(campaign, None).run
        began = time.perf_counter()
        times = []
        while len(times) < 2 or not (campaign.backups.failure or backups.backups_of(path)):
            times.append(ms(lambda: run("roll 2d10")))
            time.sleep(0.02)
        assert not campaign.backups.failure
        print(
            f"  a backup during play takes {time.perf_counter() - began:.1f} s, with actions at p95 {p95(times):.1f} ms"
        )
    print(f"  verify {ms(lambda: faults(path)) / 1e3:.1f} s")


def main(path):
    lines(path)
    upkeep(path)
