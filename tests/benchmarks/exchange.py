"""Import and export of a roster, to and from the disk."""

import csv
import statistics
import tempfile
import time
from pathlib import Path

import openpyxl

from gm_companion.console.runner import Console
from gm_companion.exchange import files, incoming
from gm_companion.exchange.reading import Choices
from gm_companion.new_campaign import create_campaign

ROUNDS = 7
HEADER = ["Name", "side", "rank", "class", "members", "courage", "physique", "swordsmanship", "gear", "commander"]


def roster(size):
    """A leader with a class and a sword, then four squads under that leader, and so on."""
    yield HEADER
    for row in range(size):
        if row % 5 != 0:
            yield [f"Squad {row}", "enemy", "minion", "", 5, 1, 0, "", "", f"Lord {row // 5 + 1}"]
        else:
            yield [f"Lord {row // 5 + 1}", "enemy", "lord", "samurai", "", 2, 1, "master", "Katana", ""]


def time_preview(campaign, path, size):
    """What the preview does after each of the GM's corrections."""
    source = files.parse_file(path)
    times = []
    for courage in range(ROUNDS):
        start = time.perf_counter()
        reading = incoming.read(campaign.scene, source, Choices(mended={(2, 5): str(courage)}))
        read = time.perf_counter()
        incoming.rehearse(campaign, reading.command)
        times.append((1000 * (read - start), 1000 * (time.perf_counter() - read)))
    reading, rehearsing = map(statistics.median, zip(*times, strict=True))
    print(f"{size:5} rows  mend a cell      {reading:6.1f} ms to read, {rehearsing:6.1f} ms to rehearse")


def measure(folder, size):
    with (folder / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows(roster(size))
    book = openpyxl.Workbook()
    for row in roster(size):
        book.active.append(row)
    book.save(folder / "in.xlsx")
    with create_campaign(folder / f"{size}.gmc") as campaign:
        console = Console(campaign, None)

        def timed(verb, name):
            times = []
            for _ in range(ROUNDS):
                start = time.perf_counter()
                console.run(f'{verb} "{folder / name}" force=yes')
                times.append(1000 * (time.perf_counter() - start))
                if verb == "import":
                    campaign.undo()
            print(f"{size:5} rows  {verb} {name:9} {statistics.median(times):6.1f} ms, the first {times[0]:6.1f} ms")

        time_preview(campaign, folder / "in.csv", size)
        timed("import", "in.csv")
        timed("import", "in.xlsx")
        campaign.redo()
        timed("export", "out.csv")
        timed("export", "out.json")
        campaign.undo()
        timed("import", "out.json")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        for rows in (30, 1000):
            measure(Path(scratch), rows)
