"""A virus scanner, an indexer or a sync client opens each new file as soon as it sees it."""

import errno
import os

import pytest

from gm_companion.new_campaign import create_campaign
from gm_companion.storage import backups, database, disk
from gm_companion.storage.errors import Trouble
from gm_companion.storage.verify import faults
from tests.storage.mishaps import carries_on, everything, files, opened

MAKERS = {
    "new": lambda play, path: create_campaign(path, backups=False).close(),
    "copy": lambda play, path: play.campaign.file.save_copy(path),
    "restore": lambda play, path: backups.restore(backups.newest_good(play.path), path),
}


@pytest.fixture
def scan(other_program, monkeypatch):
    """From the call on, each finished draft is held for that many seconds, or else for good."""

    def start(seconds=None):
        publish = database.publish

        def hold_and_publish(drafted, path):
            other_program.hold(drafted, seconds)
            publish(drafted, path)

        monkeypatch.setattr(database, "publish", hold_and_publish)
        if seconds is None:
            monkeypatch.setattr(disk, "PATIENCE_SECONDS", 0.05)

    return start


@pytest.fixture
def no_links(monkeypatch):
    """As on a FAT stick, and on many shares."""

    def refuse(source, target):
        raise OSError(errno.EINVAL, "Incorrect function")

    monkeypatch.setattr(os, "link", refuse)


@pytest.fixture
def target(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    return tmp_path / "elsewhere" / "a.gmc"


@pytest.mark.parametrize("links", [True, False])
@pytest.mark.parametrize("maker", MAKERS)
def test_a_scanner_is_waited_for_and_no_draft_is_left(fight, scan, target, request, maker, links):
    if not links:
        request.getfixturevalue("no_links")
    scan(0.1)
    MAKERS[maker](fight, target)
    assert list(files(target.parent)) == [target.name]
    assert faults(target) == []


@pytest.mark.parametrize("maker", MAKERS)
def test_a_draft_that_cannot_be_deleted_does_not_turn_success_into_failure(fight, scan, target, maker):
    scan()
    MAKERS[maker](fight, target)
    assert faults(target) == []


def test_a_draft_that_cannot_be_renamed_is_named_as_held_and_claims_no_name(fight, scan, target, no_links):
    scan()
    with pytest.raises(Trouble, match="cannot be made: another program has it open"):
        fight.campaign.file.save_copy(target)
    assert not target.exists()


def test_backups_go_on_past_a_held_draft_and_clear_it_away_later(fight, scan, other_program, monkeypatch):
    folder = backups.newest_good(fight.path).path.parent
    with monkeypatch.context() as patch:
        patch.setattr(database, "publish", database.publish)  # so that the scanner leaves with this block
        scan()
        for note in ("First", "Second"):
            fight(f"note {note}")
            fight.campaign.backups.finish()
            assert fight.campaign.backups.failure is None
            assert backups.newest_good(fight.path).revision == fight.campaign.file.revision
    assert len(list(folder.glob(database.DRAFTS))) == 2
    other_program.let_go()
    fight("note Third")
    fight.campaign.backups.finish()
    assert not list(folder.glob(database.DRAFTS))


def test_a_stale_lock_that_is_being_scanned_does_not_make_the_campaign_read_only(closed, other_program):
    lock = closed.with_name(f".{closed.name}.lock")
    lock.write_bytes(b"what a power cut left" * 50)
    other_program.hold(lock, 0.3)
    with opened(closed) as play:
        assert play.campaign.file.read_only is None
        play("redo")
        expected = everything(play)
    carries_on(closed, expected)
