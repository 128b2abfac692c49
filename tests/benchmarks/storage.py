"""The campaign file against a bare durable commit: python tests/benchmarks/storage.py [STEPS ...]

Each campaign has 30 units in its fight and that many undo steps (20,000 and 200,000 unless given), with an
encounter and a picture for every 400. The history is one played stretch, repeated.
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from gm_companion.console import Console
from gm_companion.storage import backups
from gm_companion.storage.verify import faults
from gm_companion.table import Table

LINES = [
    "check Aoi courage tn=11",
    "wound Oni 1",
    "roll 2d10+3>=11",
    "heal Oni 1",
    "attack Gaki force=yes",
    "undo",
] * 100


def seconds(job):
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def build(path, steps):
    with Table.create(path, backups=False) as table:
        db, run = table.file.db, Console(table, None).run
        db.execute("PRAGMA synchronous=OFF")
        for number in range(steps // 400):
            run(f"new-encounter E{number}")
            run("add Yoma copies=27")
            table.file.store_picture(os.urandom(180_000))
        for line in ("add Aoi side=ally", "add Oni", "add Gaki members=99 rank=minion", "start", "act Aoi"):
            run(line)
        step, entry = table.file.step, table.file.log_end
        for line in ["check Aoi courage tn=11 dice=4,5", "wound Oni 1", "roll 2d10+3>=11", "heal Oni 1"] * 25:
            run(line)
        last, end = table.file.step, table.file.log_end
        db.execute("BEGIN")
        for n in range(1, steps // (last - step)):
            by, log_by = n * (last - step), n * (end - entry)
            db.execute(
                f"INSERT INTO steps SELECT id + {by}, title, thread, log_start + {log_by}, log_end + {log_by}, patches"
                f" FROM steps WHERE id > {step} AND id <= {last}"
            )
            db.execute(
                f"INSERT INTO log SELECT id + {log_by}, night, public, words, body FROM log"
                f" WHERE id > {entry} AND id <= {end}"
            )
        db.execute("UPDATE position SET step = (SELECT max(id) FROM steps), log_end = (SELECT max(id) FROM log)")
        db.execute("COMMIT")


def do(path, *lines):
    subprocess.run(
        [sys.executable, "-m", "gm_companion", "do", path, "--json", *lines], check=True, capture_output=True
    )


def through_do(path, bare):
    """Each line's round trip, in turn with a bare commit so that both meet the same disk."""
    command = [sys.executable, "-m", "gm_companion", "do", path, "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:

        def ask(line):
            print(line, file=process.stdin)
            assert process.stdout.readline().startswith('{"ok":true')

        ask("show")
        pairs = [(seconds(lambda line=line: ask(line)), seconds(bare)) for line in LINES]
    return [median(times) for times in zip(*pairs, strict=True)]


def paced(run, finished):
    times = []
    while len(times) < 2 or not finished():
        times.append(seconds(lambda: run("check Aoi courage tn=11")) * 1e3)
        time.sleep(0.01)
    return f"p95 {quantiles(times, n=20, method='inclusive')[-1]:.1f} ms, worst {max(times):.0f} ms"


def measure(path, bare):
    print(f"  size {path.stat().st_size / 1e6:.0f} MB")
    print(f"  opening {median(seconds(lambda: Table(path, backups=False).close()) for _ in range(9)) * 1e3:.1f} ms")
    print(f"  one-line do, backup due {seconds(lambda: do(path, 'roll 1d6')):.2f} s")
    print(f"  one-line do, otherwise {median(seconds(lambda: do(path, 'roll 1d6')) for _ in range(5)):.2f} s")
    size = path.stat().st_size
    line, floor = through_do(path, bare)
    print(f"  a line through do {line * 1e3:.2f} ms, a bare commit {floor * 1e3:.2f} ms: {line / floor:.1f} times")
    print(f"  growth {(path.stat().st_size - size) / len(LINES):.0f} bytes a line")
    for backup in backups.backups_of(path):
        backup.path.unlink()
    with Table(path) as table:
        run, began = Console(table, None).run, time.perf_counter()
        during = paced(run, lambda: table.backups.failure or backups.in_folder(backup.path.parent))
        assert not table.backups.failure
        print(f"  an action during a backup ({time.perf_counter() - began:.1f} s): {during}")
        end = time.perf_counter() + 3
        print(f"  an action with none: {paced(run, lambda: time.perf_counter() > end)}")
    began = time.perf_counter()
    assert faults(path) == []
    print(f"  verify {time.perf_counter() - began:.1f} s")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(sqlite3.connect(Path(folder, "bare"), isolation_level=None)) as db,
    ):
        os.environ["GM_COMPANION_HOME"] = folder
        db.executescript("PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON; CREATE TABLE rows (text)")
        for steps in map(int, sys.argv[1:] or (20_000, 200_000)):
            print(f"{steps:,} steps")
            build(Path(folder, f"{steps}.gmc"), steps)
            measure(Path(folder, f"{steps}.gmc"), lambda: db.execute("INSERT INTO rows VALUES ('a line')"))


if __name__ == "__main__":
    main()
