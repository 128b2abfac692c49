"""Roll tables, counters, a note's secrets and a photo as a portrait."""

import statistics
import tempfile
from functools import partial
from itertools import pairwise
from pathlib import Path

from gm_companion.console.runner import Console
from gm_companion.exchange import incoming
from gm_companion.model import limits
from gm_companion.model.commands.tables import RollOnTable
from gm_companion.model.records import RollTable
from gm_companion.model.secrecy.markdown import for_players
from gm_companion.model.tables import rows
from gm_companion.new_campaign import create_campaign
from tests.benchmarks.timing import ms
from tests.exchange.pasting import read_pasted

ROUNDS = 7
NOTE = """\
## The ferryman

Goro owes money to **Lady Sen** and hums %% to keep the drowned away %% while he rows.

> [!secret]- GM only
> He is the kappa in disguise.

- Two mon to cross
- Five after dark

"""


def report(what, job):
    print(f"  {what:44} {statistics.median(ms(job) for _ in range(ROUNDS)):7.1f} ms")


def time_tables(folder):
    with create_campaign(folder / "tables.gmc") as campaign:
        for size in (20, 1000):
            text = f"d{size} Finds\n" + "\n".join(f"{row} A purse of {row} coins" for row in range(1, size + 1))
            read = partial(read_pasted, campaign.scene, text)
            report(f"read a pasted table of {size:,} rows", read)
            incoming.bring_in(campaign, read())
            made = list(campaign.state.of(RollTable).values())[-1]
            report("  its chances and gaps", lambda made=made: (rows.chances(made), rows.table_flaws(made)))
            report("  roll on it", partial(campaign.run, RollOnTable(made.id)))


def time_counters(folder):
    for units, counters in ((10, 3), (limits.UNITS, limits.COUNTERS - 1)):
        with create_campaign(folder / f"counters{units}.gmc") as campaign:
            run = Console(campaign, None).run
            run("add Aoi party=yes")
            run(f"add Yari side=ally copies={units - 1}")
            run("add-counter party Rice")
            for number in range(counters):
                run(f"add-counter Aoi Charm{number} value=99")
            report(f"spend one of {counters} counters, among {units:,} units", partial(run, "counter Aoi Charm1 -1"))
            names = pairwise(("Rice", *(f"Rice{number}" for number in range(ROUNDS))))
            lines = (f"set-counter party {old} name={new}" for old, new in names)
            report("  rename the party's", lambda run=run, lines=lines: run(next(lines)))


def time_notes_and_portraits(folder):
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QImage
    from PySide6.QtWidgets import QApplication

    from gm_companion.ui.forms import portraits
    from gm_companion.ui.widgets.markdown import MarkdownView

    app = QApplication.instance() or QApplication([])
    view = MarkdownView("Note")
    for note in (NOTE * 10, NOTE * 2500):
        report(f"cut the secrets from {len(note):,} characters", partial(for_players, note))
        report("  preview them", partial(view.show_markdown, note))
    photo = QImage(8160, 6144, QImage.Format.Format_RGB32)
    photo.fill(Qt.GlobalColor.darkCyan)
    photo.save(str(folder / "photo.jpg"))
    report("a plain 8160×6144 JPEG as a portrait", partial(portraits.read_picture, folder / "photo.jpg"))
    app.processEvents()


def main():
    with tempfile.TemporaryDirectory() as scratch:
        time_tables(Path(scratch))
        time_counters(Path(scratch))
        time_notes_and_portraits(Path(scratch))
