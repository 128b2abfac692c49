"""The disk or another program fails the campaign while it is open."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.new_campaign import create_campaign
from gm_companion.storage import backups, database
from gm_companion.storage.errors import Damaged, Trouble, Unsaved
from gm_companion.storage.verify import faults
from tests.storage.mishaps import FIGHT, carries_on, everything, files, filled, full_disk, opened, sql
from tests.systems import WINDOWS, forbidden, moves_an_open_file, symlink

LONG_NOTE = "note " + "x" * 200_000


def refuses(play, cause, lines=(LONG_NOTE, "undo", "redo")):
    state, heard = play.campaign.state, []
    play.campaign.listeners.append(heard.append)
    for line in lines:
        with pytest.raises(Unsaved, match=f"{cause}.*Save a Copy"):
            play(line)
    assert play.campaign.state is state
    assert not heard


def test_a_full_disk_refuses_the_action_and_play_goes_on_once_there_is_room(fight):
    expected = everything(fight)
    with filled(fight.path.stat().st_size, fight.campaign.file.db):
        refuses(fight, "disk is full", [LONG_NOTE])
    assert everything(fight) == expected
    fight.campaign.file.save_copy(fight.path.with_name("copy.gmc"))
    carries_on(fight.path.with_name("copy.gmc"), expected)
    fight(LONG_NOTE)
    assert faults(fight.path) == []


@pytest.mark.parametrize("room", [0, 600, 5_000, 20_000, 40_000])
def test_a_disk_that_fills_at_any_point_of_a_commit_leaves_no_half_of_it(fight, room):
    expected = everything(fight)
    with full_disk(room):
        refuses(fight, "disk is full", [LONG_NOTE])
    assert everything(fight) == expected
    fight("redo")
    assert faults(fight.path) == []


def test_a_disk_that_stays_full_still_gives_a_copy(fight, tmp_path):
    expected = everything(fight)
    fight.campaign.file.db.execute("PRAGMA max_page_count=1")
    refuses(fight, "disk is full", [LONG_NOTE])
    fight.campaign.file.save_copy(tmp_path / "copy.gmc")
    carries_on(tmp_path / "copy.gmc", expected)


def test_a_copy_or_a_new_campaign_that_does_not_fit_leaves_nothing(fight, tmp_path):
    before = files(tmp_path)
    for make in (fight.campaign.file.save_copy, create_campaign):
        with filled(10_000), pytest.raises(Trouble, match=r"copy.gmc cannot be made: the disk is full"):
            make(tmp_path / "copy.gmc")
    assert files(tmp_path) == before


@pytest.mark.parametrize("when", ["before", "while open"])
@pytest.mark.parametrize("what", ["folder", "file"])
def test_a_read_only_campaign_can_be_read_and_copied(ordinary_folder, what, when):
    path = ordinary_folder / "a.gmc"
    create_campaign(path).close()
    with opened(path) as play:
        play(*FIGHT)
        expected = everything(play)

    def protect():
        if what == "folder":
            stack.enter_context(forbidden(ordinary_folder))
        else:
            path.chmod(0o400)

    with ExitStack() as stack:
        if when == "before":
            protect()
        play = stack.enter_context(opened(path))
        if when == "while open":
            protect()
        assert bool(play.campaign.file.read_only) == (when == "before")
        refuses(play, "folder is read-only" if what == "folder" else "it is read-only")
        assert everything(play) == expected
        play.campaign.file.save_copy(ordinary_folder.parent / "copy.gmc")
    assert faults(path) == []
    carries_on(ordinary_folder.parent / "copy.gmc", expected)


def test_a_file_that_may_not_be_read_says_so(ordinary_folder):
    create_campaign(ordinary_folder / "a.gmc").close()
    with forbidden(ordinary_folder / "a.gmc"), pytest.raises(Trouble, match=r"permission (is )?denied"):
        OpenCampaign(ordinary_folder / "a.gmc")


def scribble(path, other):
    with path.open("r+b") as file:
        file.write(b"\xff" * path.stat().st_size)


MISHAPS = {
    "moved": ("moved or deleted", lambda path, other: path.rename(path.with_name("moved.gmc"))),
    "deleted": ("moved or deleted", lambda path, other: path.unlink()),
    "replaced": ("replaced", lambda path, other: other.replace(path)),
    "overwritten": ("overwrote", lambda path, other: shutil.copyfile(other, path)),
    "emptied": ("overwrote", lambda path, other: path.write_bytes(b"")),
    "halved": ("overwrote", lambda path, other: os.truncate(path, 20_000)),
    "scribbled on": ("overwrote", scribble),
    "edited": ("changed", lambda path, other: sql(path, "DELETE FROM records WHERE shelf = 'note'")),
    "made WAL": ("changed", lambda path, other: sql(path, "PRAGMA journal_mode=WAL")),
}
MOVES = ("moved", "deleted", "replaced")


@pytest.mark.parametrize(
    "mishap", [pytest.param(name, marks=moves_an_open_file if name in MOVES else ()) for name in MISHAPS]
)
def test_play_goes_on_in_a_copy_whatever_befalls_the_open_file(fight, tmp_path, mishap):
    cause, befall = MISHAPS[mishap]
    # A twin that went its own way for as many commits, so that SQLite's change counter cannot tell them apart.
    other = tmp_path / "other.gmc"
    shutil.copyfile(fight.path, other)
    with opened(other, backups=False) as twin:
        twin("roll 1d6 theirs", "undo")
    fight("roll 1d6 ours", "undo")
    expected, shown = everything(fight), fight("show")

    befall(fight.path, other)
    left = files(tmp_path).get(fight.path.name)
    refuses(fight, cause)
    assert fight("show") == shown
    fight.campaign.file.save_copy(tmp_path / "copy.gmc")
    fight.campaign.close()

    assert files(tmp_path).get(fight.path.name) == left
    carries_on(tmp_path / "copy.gmc", expected)
    with opened(tmp_path / "copy.gmc") as play:
        assert play.campaign.file.picture(fight.picture).startswith(b"\x89PNG")


def test_nothing_is_read_from_a_file_that_was_overwritten(fight, new_play):
    shutil.copyfile(new_play(sample=True).path, fight.path)
    with pytest.raises(Unsaved):
        fight("summon Oni")
    with pytest.raises(Unsaved):
        fight.log()


def test_a_file_overwritten_before_any_backup_of_this_sitting_is_rebuilt_from_an_earlier_one(closed, tmp_path):
    with opened(closed, backups=False) as play:
        play("note Kept")
        expected = everything(play)
        closed.write_bytes(b"")
        play.campaign.file.save_copy(tmp_path / "copy.gmc")
    carries_on(tmp_path / "copy.gmc", expected)


def test_an_overwritten_file_that_no_backup_leads_to_gives_no_false_copy(closed, tmp_path, user_folders):
    shutil.rmtree(user_folders / "trails")
    with opened(closed, backups=False) as play:
        play("note Lost")
        closed.write_bytes(b"")
        with pytest.raises(Damaged, match=r"No whole copy.*newest good backup"):
            play.campaign.file.save_copy(tmp_path / "copy.gmc")
    assert list(files(tmp_path)) == [closed.name]


def test_a_copy_of_a_file_that_decayed_while_open_is_whole(fight, tmp_path):
    expected = everything(fight)
    with fight.path.open("r+b") as file:
        file.seek(file.read().rindex(b'"event"'))
        file.write(b"\0\0\0")
    fight.campaign.file.save_copy(tmp_path / "copy.gmc")
    carries_on(tmp_path / "copy.gmc", expected)


def test_a_file_that_is_only_touched_is_still_ours(fight):
    os.utime(fight.path, (0, 0))
    fight("redo")
    assert faults(fight.path) == []


@moves_an_open_file
def test_a_file_that_is_moved_back_is_still_ours(fight, tmp_path):
    fight.path.rename(tmp_path / "away")
    refuses(fight, "moved", ["undo"])
    (tmp_path / "away").rename(fight.path)
    fight("undo")
    assert faults(fight.path) == []


def test_a_reader_that_holds_the_file_is_named_and_play_goes_on_after_it(fight):
    reader = sqlite3.connect(fight.path, isolation_level=None)
    reader.executescript("BEGIN; SELECT * FROM position")
    refuses(fight, "another program is holding it", ["redo"])
    reader.close()
    fight("redo")
    assert faults(fight.path) == []


class FailingCommit:
    """Reports what SQLite does when the disk fails at the very end of a commit, before or after it takes effect."""

    def __init__(self, db, lands):
        self.db, self.lands = db, lands

    def __getattr__(self, name):
        return getattr(self.db, name)

    def execute(self, statement, *values):
        if statement != "COMMIT":
            return self.db.execute(statement, *values)
        self.db.execute("COMMIT" if self.lands else "ROLLBACK")
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorname = "SQLITE_IOERR_DIR_FSYNC" if self.lands else "SQLITE_IOERR_DELETE"
        raise error


@pytest.mark.parametrize("lands", [True, False])
def test_a_commit_that_reports_failure_counts_only_if_it_landed(fight, lands):
    file = fight.campaign.file
    file.db = FailingCommit(file.db, lands)
    if lands:
        fight("add Tengu")
    else:
        refuses(fight, "disk is failing", ["add Tengu"])
    file.db = file.db.db
    shown = fight("show")
    assert (shown["units"][-1]["name"] == "Tengu") == lands
    fight("note Still playing")
    fight.reopen()
    assert fight("show") == shown


@pytest.mark.parametrize("by_link", [False, True])
def test_a_second_instance_is_refused_under_any_name(fight, tmp_path, by_link):
    path = tmp_path / "link.gmc" if by_link else fight.path
    if by_link:
        symlink(fight.path, path)
    with pytest.raises(Trouble, match="open elsewhere"):
        OpenCampaign(path)
    command = [sys.executable, "-m", "gm_companion", "do", path, "redo"]
    do = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (do.returncode, do.stderr.endswith("open elsewhere. Close it there first.\n")) == (1, True)
    assert faults(fight.path) == []
    fight("redo")


def test_a_second_instance_that_comes_in_by_a_hard_link_is_never_written_over(fight, tmp_path):
    (tmp_path / "link.gmc").hardlink_to(fight.path)
    with opened(tmp_path / "link.gmc") as second:
        second("add Tengu")
        refuses(fight, "changed")


@pytest.mark.parametrize("left", [b"", b"what a power cut left" * 50])
def test_a_lock_that_nobody_holds_is_not_in_the_way(closed, tmp_path, left):
    (tmp_path / f".{closed.name}.lock").write_bytes(left)
    with opened(closed) as play:
        play("redo")
    assert list(files(tmp_path)) == [closed.name]


def stranger(path, campaign):
    sql(path, "PRAGMA journal_mode=WAL; CREATE TABLE recipes (name)")


def newer(path, campaign):
    shutil.copyfile(campaign, path)
    sql(path, "PRAGMA user_version=99")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path, campaign: None, "There is no campaign"),
        (lambda path, campaign: path.touch(), "is empty"),
        (lambda path, campaign: path.mkdir(), "is a folder"),
        (lambda path, campaign: path.write_text("Dear diary" * 99), "not a GM Companion campaign"),
        (stranger, "not a GM Companion campaign"),
        (newer, "newer GM Companion"),
    ],
)
def test_a_refused_file_is_left_untouched_with_no_litter(closed, tmp_path, make, words):
    make(tmp_path / "odd.gmc", closed)
    before = files(tmp_path)
    for attempt in (OpenCampaign, faults):
        with pytest.raises(Trouble, match=words):
            attempt(tmp_path / "odd.gmc")
    assert files(tmp_path) == before


@pytest.mark.parametrize(
    "occupy",
    [
        lambda path: path.write_text("mine"),
        lambda path: path.touch(),
        lambda path: path.mkdir(),
        lambda path: symlink("nowhere", path),
        lambda path: database.journal(path).write_text("another campaign's"),
    ],
)
def test_new_copy_and_restore_never_overwrite(fight, tmp_path, occupy):
    occupy(tmp_path / "taken.gmc")
    before = files(tmp_path)
    backup = backups.newest_good(fight.path)
    for make in (create_campaign, fight.campaign.file.save_copy, lambda path: backups.restore(backup, path)):
        for path in (tmp_path / "taken.gmc", fight.path):
            with pytest.raises(Trouble, match="already exists"):
                make(path)
    assert files(tmp_path) == before


def test_a_file_that_appears_while_a_new_one_is_made_is_kept(tmp_path):
    with pytest.raises(Trouble, match="already exists"), database.new_file(tmp_path / "a.gmc"):
        (tmp_path / "a.gmc").write_text("mine")
    assert files(tmp_path) == {"a.gmc": b"mine"}


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(Trouble, match="folder is missing"):
        create_campaign(tmp_path / "nowhere" / "a.gmc")


def test_any_file_name_will_do(tmp_path):
    path = tmp_path / ("鬼 100% #1 & 도깨비.gmc" if WINDOWS else "鬼 100% #1 & 도깨비?mode=ro.gmc")
    create_campaign(path).close()
    assert list(files(tmp_path)) == [path.name]
    assert backups.contents(backups.newest_good(path)).name == path.stem
