"""Shares, Windows' long form of a path, and other second names for one file. No test here reaches a server."""

import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.new_campaign import create_campaign
from gm_companion.storage import backups
from gm_companion.storage.errors import Trouble
from gm_companion.storage.paths import sqlite_uri, without_prefix
from gm_companion.storage.verify import faults
from tests.storage.mishaps import opened
from tests.systems import WINDOWS

LONG = "\\\\?\\C:\\" + "folder\\" * 40 + "a.gmc"


def long_form(path):
    """On other systems, the nearest thing: a start that a URI would take for a host."""
    return Path(f"\\\\?\\{path}" if WINDOWS else f"/{path}")


@pytest.mark.parametrize(
    "path",
    [
        PureWindowsPath(r"\\nas\games\鬼 100%.gmc"),
        PureWindowsPath(r"\\?\UNC\nas\games\a.gmc"),
        PureWindowsPath(r"\\?\C:\games\#1.gmc"),
        PureWindowsPath(r"C:\games\a.gmc"),
        PurePosixPath("//games/a?mode=rwc.gmc"),
    ],
    ids=ascii,
)
def test_sqlite_is_given_no_host_and_the_very_path(path):
    uri = urlsplit(sqlite_uri(path, "ro"))
    assert (uri.netloc, unquote(uri.path), uri.query, uri.fragment) == ("", str(path), "mode=ro", "")


def test_sqlite_reads_such_a_uri(closed):
    with closing(sqlite3.connect(sqlite_uri(long_form(closed), "ro"), uri=True)) as db:
        assert db.execute("SELECT count(*) FROM position").fetchone() == (1,)


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        (r"\\?\C:\games\a.gmc", r"C:\games\a.gmc"),
        (r"\\?\UNC\nas\games\a.gmc", r"\\nas\games\a.gmc"),
        (r"\\nas\games\a.gmc", r"\\nas\games\a.gmc"),
        (r"\\?\Volume{1}\a.gmc", r"\\?\Volume{1}\a.gmc"),
        pytest.param(LONG, LONG, id="long"),
    ],
)
def test_the_prefix_is_dropped_where_windows_can_do_without(name, plain):
    assert without_prefix(name) == plain


def test_a_campaign_is_the_same_one_by_its_long_form(tmp_path):
    path = tmp_path / "a.gmc"
    create_campaign(long_form(path)).close()
    with opened(long_form(path)) as play:
        assert play.campaign.file.path == path
        play("add Oni")
        play.campaign.file.save_copy(long_form(tmp_path / "copy.gmc"))
        with pytest.raises(Trouble, match="open elsewhere"):
            OpenCampaign(path)
    assert faults(long_form(path)) == faults(tmp_path / "copy.gmc") == []
    assert backups.backups_of(path) == backups.backups_of(long_form(path)) != []
    with OpenCampaign(long_form(backups.newest_good(path).path)) as backup:
        assert backup.file.read_only == "it is a backup"


def test_a_campaign_deeper_than_260_characters_can_be_played(tmp_path):
    folder = long_form(tmp_path.joinpath(*["a long name for a folder"] * 12))
    folder.mkdir(parents=True)
    create_campaign(folder / "a.gmc").close()
    with opened(folder / "a.gmc") as play:
        play("add Oni")
    assert faults(folder / "a.gmc") == []
    assert backups.newest_good(folder / "a.gmc")


def test_a_share_that_turns_us_away_is_plain_trouble(tmp_path, monkeypatch):
    def turn_away(path, **options):
        raise OSError(errno.EINVAL, "The user name or password is incorrect")

    with monkeypatch.context() as patch:
        patch.setattr(os.path, "realpath", turn_away)
        patch.setattr(Path, "is_file", turn_away)
        for attempt in (OpenCampaign, faults):
            with pytest.raises(Trouble, match="password is incorrect"):
                attempt(tmp_path / "a.gmc")


def test_backups_are_found_by_another_name_for_the_same_file(closed):
    other = closed.with_name(closed.name.upper())
    if not other.exists():  # where case counts
        os.link(closed, other)
    assert backups.backups_of(other) == backups.backups_of(closed) != []
