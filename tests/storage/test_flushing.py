"""On macOS only F_FULLFSYNC reaches the disk. These choose that platform, and listen to what it would be asked."""

import errno
import os
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from gm_companion.exchange.files import write_file
from gm_companion.storage import database, disk
from gm_companion.storage.errors import Trouble

F_FULLFSYNC = 51


@pytest.fixture
def macos(monkeypatch):
    """Lists the files flushed in each way, by inode. With `answer` set, the full flush fails with that errno."""
    heard = SimpleNamespace(full=[], plain=[], answer=None)

    def fcntl(descriptor, request):
        assert request == F_FULLFSYNC
        if heard.answer:
            raise OSError(heard.answer, os.strerror(heard.answer))
        heard.full.append(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=F_FULLFSYNC))
    monkeypatch.setattr(os, "fsync", lambda descriptor: heard.plain.append(os.fstat(descriptor).st_ino))
    return heard


def test_copies_backups_and_exports_are_flushed_in_full(fight, macos, tmp_path, user_folders):
    fight.campaign.file.save_copy(tmp_path / "copy.gmc")
    fight.campaign.backups.finish()
    write_file(tmp_path / "out.csv", b"Name", force=False)
    for path in (tmp_path / "copy.gmc", max(user_folders.glob("backups/*/0*.gmc")), tmp_path / "out.csv"):
        assert path.stat().st_ino in macos.full
    assert macos.plain == []


def test_sqlite_is_told_to_do_the_same(closed):
    with closing(database.connect(closed)) as db:
        assert database.pragma(db, "fullfsync") == 1


def test_a_share_that_has_no_full_flush_gets_the_plain_one(macos, tmp_path):
    macos.answer = errno.ENOTSUP
    write_file(tmp_path / "out.csv", b"Name", force=False)
    assert (tmp_path / "out.csv").stat().st_ino in macos.plain


def test_a_full_flush_that_fails_is_not_passed_over(macos, tmp_path):
    macos.answer = errno.EIO
    with pytest.raises(Trouble, match="cannot be written"):
        write_file(tmp_path / "out.csv", b"Name", force=False)
    assert list(tmp_path.iterdir()) == []
