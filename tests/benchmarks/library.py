"""Making a campaign, updating an older one's library, editing an entry, and JSON of a few and of many entries."""

import shutil
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

import msgspec

from gm_companion import content
from gm_companion.campaign import OpenCampaign
from gm_companion.console.runner import Console
from gm_companion.exchange import incoming
from gm_companion.exchange.stock.offer import offer_to
from gm_companion.model.records import Template
from gm_companion.new_campaign import create_campaign
from tests.benchmarks.preparing import report
from tests.storage.editions.make import HERE


def time_stock(folder):
    numbers = count()

    def create():
        content.stock.cache_clear()
        create_campaign(folder / f"new{next(numbers)}.gmc", backups=False).close()

    report("make a Konsei campaign", create)
    with OpenCampaign(shutil.copyfile(HERE / "konsei-1.gmc", folder / "old.gmc"), backups=False) as campaign:
        run = Console(campaign, None).run
        report("compare an older one with the stock", lambda: offer_to(campaign.state))
        report("  take it all, and undo that", lambda: (run("take-new"), run("undo")))
        run("take-new")
        report("edit a creature in the library", lambda: run(f"edit-entry Oni initiative={next(numbers)}"))


def time_bundles(folder):
    stock = [entry for entry in content.stock("konsei") if isinstance(entry, Template)]
    with create_campaign(folder / "bundles.gmc", backups=False) as campaign:
        for size in (20, 5000):
            entries = [msgspec.structs.replace(stock[place % len(stock)], name=f"E{place}") for place in range(size)]
            bundle = {"kind": "library", "format": "gm-companion", "version": 2, "game": "konsei", "entries": entries}
            read = partial(incoming.read_bytes, campaign.scene, msgspec.json.encode(bundle), ".json")
            report(f"read and check {size:,} entries", read)
            report("  work out their import", partial(incoming.rehearse, campaign, read().command))


def main():
    with tempfile.TemporaryDirectory() as scratch:
        time_stock(Path(scratch))
        time_bundles(Path(scratch))
