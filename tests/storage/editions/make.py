"""Writes resources/GAME/editions.json from the campaigns here, each of which is a new one as a release made it.

    .venv/bin/python tests/storage/editions/make.py [--release]

With --release it first stores one of today's edition. docs/format.md says when to run it.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import msgspec

from gm_companion import content
from gm_companion.campaign import OpenCampaign
from gm_companion.exchange.stock.editions import Editions, edition_of, stocked_in
from gm_companion.model.records import Template
from gm_companion.new_campaign import first_state
from gm_companion.storage import creating

HERE = Path(__file__).parent
RESOURCES = HERE.parents[2] / "resources"


def stock_of(path):
    """As today's code opens it, so that it has been converted just as a GM's campaign would be."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(path, Path(folder) / path.name))
        with OpenCampaign(copy, backups=False) as campaign:
            return stocked_in(campaign.state)


def gear_in(records):
    return {each.name: each.gear for each in records if isinstance(each, Template) and each.gear}


def editions_json(game):
    numbers = sorted(int(path.stem.rpartition("-")[2]) for path in HERE.glob(f"{game}-*.gmc"))
    stocks = {number: stock_of(HERE / f"{game}-{number}.gmc") for number in numbers}
    shipped = gear_in(record for stock in stocks.values() for record in stock)
    todays = gear_in(content.stock(game))
    editions = Editions(
        released={number: edition_of(stock) for number, stock in stocks.items()},
        retired_gear=[msgspec.to_builtins(gear) for name, gear in shipped.items() if name not in todays],
    )
    return msgspec.json.format(msgspec.json.encode(editions), indent=1) + b"\n"


if __name__ == "__main__":
    for game, edition in content.STOCK_EDITIONS.items():
        stored = HERE / f"{game}-{edition}.gmc"
        if "--release" in sys.argv and not stored.exists():
            creating.create(stored, first_state(game, "Stock").records())
        (RESOURCES / game / "editions.json").write_bytes(editions_json(game))
