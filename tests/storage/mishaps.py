"""What the storage tests share: a fight to lose, and ways of losing it."""

import shutil
import sqlite3
import struct
from contextlib import closing, contextmanager, suppress

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.storage import database, rows
from gm_companion.storage.verify import faults
from tests.play import Play
from tests.systems import WINDOWS

FIGHT = (
    "add Kappa",
    "new-encounter Bridge",
    "add Aoi side=ally party=yes courage=2 fate=1",
    'add Oni rank=elite zone="Ally Front"',
    "start",
    "act Aoi",
    "attack Oni dice=9,8",
    "note The bridge is out",
    "wound Oni 1",
    "undo",
)


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def forge(path, script):
    """As a program would that knows how the checksums are made, or a bug in ours."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(script)
        with suppress(sqlite3.OperationalError):  # bytes that are no text can have no checksum
            rows.seal(db)


def files(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def everything(play):
    campaign = play.campaign
    return play.records(), play.log(), campaign.undo_title(), campaign.redo_title()


@contextmanager
def opened(path, **options):
    with OpenCampaign(path, **options) as campaign:
        yield Play(campaign)


def carries_on(path, expected):
    """The campaign there is whole, is as expected, and can be played."""
    assert faults(path) == []
    with opened(path) as play:
        assert everything(play) == expected
        play("note On we go")


@contextmanager
def full_disk(size):
    """No file of this process can grow past `size`, whoever runs it."""
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of a process's files")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def no_room(open_db=None):
    """On any system, SQLite answers that the disk is full when `open_db`, or a file opened meanwhile, has to grow."""
    connect = database.connect

    def cramped(path, *arguments, **options):
        db = connect(path, *arguments, **options)
        if path:
            db.execute("PRAGMA max_page_count=1")
        return db

    if open_db:
        open_db.execute("PRAGMA max_page_count=1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "connect", cramped)
        yield
    if open_db:
        open_db.execute("PRAGMA max_page_count=1000000")


def filled(size, open_db=None):
    """The nearest that this system comes to a disk with no room past `size`."""
    return no_room(open_db) if WINDOWS else full_disk(size)


PAGE = 4096


def pages(data):
    return [data[start : start + PAGE] for start in range(0, len(data), PAGE)]


def journal_between(before, after):
    """What SQLite writes before it turns one into the other, in the layout of its file format document."""
    both = zip(pages(before), pages(after), strict=False)  # the file may have grown
    changed = [(number, old) for number, (old, new) in enumerate(both, 1) if old != new]
    header = bytes.fromhex("d9d505f920a163d7") + struct.pack(">5I", len(changed), 0, len(before) // PAGE, 512, PAGE)
    records = (number.to_bytes(4) + page + sum(page[PAGE - 200 : 0 : -200]).to_bytes(4) for number, page in changed)
    return header.ljust(512, b"\0") + b"".join(records)


def journal_of(play, line):
    """The journal of this line's commit. The line is played in a copy."""
    twin = shutil.copyfile(play.path, play.path.with_name("twin.gmc"))
    with opened(twin, backups=False) as other:
        other(line)
    found = journal_between(play.path.read_bytes(), twin.read_bytes())
    twin.unlink()
    return found
