"""Law lines, the Rules panel's pages and its search, with the stock library and with one of 5,000 more entries."""

import random
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from gm_companion.model.abilities.words import Words
from gm_companion.model.command import look
from gm_companion.model.records import Template
from gm_companion.model.state import Change
from gm_companion.reference import Book
from tests.benchmarks.timing import ms
from tests.play import Play

_MORE_ENTRIES = 5_000
_FIRST_FREE_ID = 1_000_000


def page(scene, term):
    book = Book(scene)
    return list(book.blocks(book.find(term)))


def measure(scene, size):
    searched = Book(scene)
    searched.search("s")
    jobs = {
        "a page": lambda: page(scene, "Class"),
        "F1 on a maneuver": lambda: Book(scene).within("Aoi uses Thrust on the Oni", 10),
        "a search's first letter": lambda: Book(scene).search("s"),
        "a later letter": lambda: searched.search("sw"),
    }
    for name, job in jobs.items():
        print(f"  {size} library, {name}: {median(ms(job) for _ in range(9)):.1f} ms")


def main():
    with tempfile.TemporaryDirectory() as folder:
        play = Play.create(Path(folder, "rules.gmc"), "konsei", random.Random(1).random, sample=True)
        state = play.campaign.state
        stock = list(state.of(Template).values())
        abilities = [ability for entry in stock if entry.gear for ability in entry.gear.abilities]
        words = Words(state.game)
        taken = median(ms(lambda: [words.law(each) for each in abilities]) for _ in range(9))
        print(f"  {len(abilities)} Law lines: {taken:.1f} ms")
        measure(look(state), "stock")
        copies = enumerate(islice(cycle(stock), _MORE_ENTRIES), _FIRST_FREE_ID)
        measure(
            look(state.after([Change(None, replace(each, id=id, name=f"Entry {id}")) for id, each in copies])), "large"
        )
        play.campaign.close()
