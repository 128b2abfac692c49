"""No damage changes what is read without being noticed. GM_COMPANION_FLIPS counts the flips."""

import os
import random
import sqlite3
from contextlib import closing, suppress

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.cli import main
from gm_companion.storage import backups, rows
from gm_companion.storage.errors import Damaged, Trouble
from gm_companion.storage.lost_and_found import LostAndFound
from gm_companion.storage.opening import read
from gm_companion.storage.verify import faults
from tests.storage.mishaps import files, opened, sql

FLIPS = int(os.environ.get("GM_COMPANION_FLIPS", 400))
PAGE = 4096


@pytest.fixture
def rich(new_play):
    """Small, so that the flips fall thickly, but with a row in every table and more than one page in most."""
    play = new_play("exigency")
    play.campaign.file.store_picture(bytes(range(256)))
    play("add Aoi party=yes str=5", "add Thug", "night One", "display on", "start", "note Overwritten", "undo")
    play.reopen()
    play(*["hit Thug damage=2", "roll 2d6 secret=yes", "heal Thug 9", "next"] * 3, "night Two", "note Kept")
    play(*[f"roll {count}d6" for count in range(1, 20)], "new-encounter Ford", "add Raider", "note Undone", "undo")
    play.campaign.close()
    return play.path


def readings(path):
    """Each way in which the app reads the file, by name."""
    with read(path) as reader:
        shelves = reader.db.execute("SELECT DISTINCT shelf, home FROM records").fetchall()
        shelves = [(shelf, home) for shelf in reader.game.record_types for home in {home for _, home in shelves}]
        nights = [0, *(night.id for night in reader.load("night", 0))]
        (digest,) = reader.db.execute("SELECT hash FROM pictures").fetchone()
    return {
        "position": lambda reader: reader.position,
        "picture": lambda reader: reader.picture(digest),
        "log": lambda reader: reader.log(),
        "public log": lambda reader: reader.log(public=True),
        "steps": lambda reader: reader.steps(1, reader.position.last_step),
        "redo": lambda reader: reader.title(reader.step + 1),
        "branches": lambda reader: rows.span(reader.db, rows.BranchRow, 1, reader.position.branches),
        **{f"night {night}": lambda reader, night=night: reader.log(night=night) for night in nights},
        **{shelf: lambda reader, shelf=shelf: reader.load(*shelf) for shelf in shelves},
    }


def what_can_be_read(path, ways):
    found = {}
    with suppress(Trouble), read(path) as reader:
        for name, way in ways.items():
            with suppress(Damaged), reader.reading():
                found[name] = way(reader)
    return found


def keys_and_indexes(path):
    """The bytes that say where a row is: the index, the shelves' totals, and each page's header, pointers and ids."""
    whole = path.read_bytes()
    with closing(sqlite3.connect(path)) as db:
        roots = db.execute("SELECT rootpage FROM sqlite_master WHERE name IN ('records_by_shelf', 'shelves')")
        starts = [(page - 1) * PAGE for (page,) in roots]
    offsets = [offset for start in starts for offset in range(start, start + PAGE) if whole[offset]]
    for start in range(PAGE, len(whole), PAGE):
        if header := {5: 12, 13: 8}.get(whole[start]):
            end = start + header + 2 * int.from_bytes(whole[start + 3 : start + 5])
            cells = [start + int.from_bytes(whole[at : at + 2]) for at in range(start + header, end, 2)]
            offsets += [*range(start, end), *(cell + byte for cell in cells for byte in range(5))]
    return offsets


def test_no_flipped_bit_changes_hides_or_moves_anything_unseen(rich):
    whole, ways, rng = rich.read_bytes(), readings(rich), random.Random(4)
    expected = what_can_be_read(rich, ways)
    assert expected.keys() == ways.keys() and expected["branches"]
    used = [offset for offset, byte in enumerate(whole) if byte]
    noticed = 0
    for backup in backups.backups_of(rich):  # or each refusal would check one again, to offer it
        backup.path.unlink()
    for offset in [*rng.choices(used, k=FLIPS), *rng.choices(keys_and_indexes(rich), k=FLIPS // 2)]:
        flipped = bytearray(whole)
        flipped[offset] ^= 1 << rng.randrange(8)
        rich.write_bytes(flipped)
        found = what_can_be_read(rich, ways)
        assert {name: expected[name] for name in found} == found, offset
        if found != expected:
            noticed += 1
            with suppress(Trouble):
                assert faults(rich), offset
    assert noticed > FLIPS / 2
    print(f"{FLIPS + FLIPS // 2} flips: {noticed} were refused on reading, and the others changed nothing")


def test_a_changed_number_is_found_when_it_is_read_and_displaces_no_backup(closed):
    OpenCampaign(closed).close()
    good = backups.newest_good(closed)
    before = files(good.path.parent)
    closed.write_bytes(closed.read_bytes().replace(b'"courage":2,"fate":1', b'"courage":3,"fate":1'))
    with pytest.raises(Damaged, match=r"record \d+ does not match its checksum") as damage:
        OpenCampaign(closed)
    assert damage.value.backup == good.path
    assert faults(closed)
    assert files(good.path.parent) == before


def test_the_backup_that_is_offered_has_the_last_lines_that_do_ran(closed):
    assert main(["do", str(closed), "note The abbot lies"]) == 0
    closed.write_bytes(closed.read_bytes().replace(b"abbot lies", b"abbot dies"))
    with pytest.raises(Damaged) as damage:
        OpenCampaign(closed)
    with opened(damage.value.backup) as play:
        assert "The abbot lies" in str(play.records())


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE records SET body = replace(body, 'is out', 'is not')",
        "UPDATE log SET words = 'x' WHERE id = 1",
        "UPDATE steps SET title = 'x' WHERE id = 1",
        "UPDATE steps SET commands = '[]' WHERE id = 1",
        "INSERT INTO sittings VALUES (1 << 62, 1 << 62, 0)",
        "UPDATE shelves SET home = 99 WHERE shelf = 'note'",
        "DELETE FROM records WHERE shelf = 'note'",
    ],
)
def test_damage_that_play_has_not_met_keeps_a_copy_from_counting_as_a_backup(closed, damage):
    before = backups.backups_of(closed)
    sql(closed, damage)
    with opened(closed) as play:
        play("redo")
    assert isinstance(play.campaign.backups.failure, Damaged)
    assert backups.backups_of(closed) == before


@pytest.mark.parametrize("garbled", [b"Secpnd", b"Sec\xffnd"])
def test_a_damaged_undone_step_is_never_redone_and_new_play_takes_its_place(play, garbled):
    play("note First", "add Second", "set Second courage=2", "note Third", *["undo"] * 4)
    play.campaign.close()
    play.path.write_bytes(play.path.read_bytes().replace(b"Second", garbled))
    with opened(play.path, backups=False) as play:
        with pytest.raises(Damaged):
            play("redo", "redo")
        with pytest.raises(Damaged, match="waits for redo"):
            play("lost")
        play("undo", "roll 1d6")
        assert "An undone action" in play.campaign.take_news()[0].text
        found = LostAndFound(play.campaign.file, play.campaign.state)
        assert list(map(found.name, found.lost)) == ["Third", "First"]
    assert faults(play.path) == []


def test_new_play_is_refused_where_an_undone_step_is_out_of_its_place(play):
    play("note First", "note Second", "undo", "undo")
    play.campaign.close()
    sql(play.path, "UPDATE steps SET id = 66 WHERE id = 2")
    with opened(play.path, backups=False) as play, pytest.raises(Damaged, match="missing from its steps"):
        play("roll 1d6")


def test_the_log_gives_the_entries_that_fit_however_it_is_asked(rich):
    with read(rich) as reader:
        every = reader.log_rows(0, reader.log_end)
        for night in (None, 999, *{row.night for row in every}):
            for public in (False, True):
                for most, before in ((-1, None), (0, None), (3, None), (5, 20), (-1, 1), (2, 0)):
                    fit = [row.id for row in every if night in (None, row.night) and row.public >= public]
                    fit = [id for id in fit if before is None or id < before]
                    found = reader.log(most, before=before, night=night, public=public)
                    assert [logged.id for logged in found] == (fit if most < 0 else fit[max(0, len(fit) - most) :])
