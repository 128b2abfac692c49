"""Two computers share a campaign through a sync service, which keeps whichever edit it likes."""

import shutil
from datetime import datetime, timedelta

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.cli import main
from gm_companion.model.commands.house_rules import RenameCampaign
from gm_companion.storage import backup_schedule, backups
from gm_companion.storage.errors import Trouble
from tests.storage.formats.make import HERE
from tests.storage.mishaps import carries_on, everything, no_room, opened, sql

EVENING = ("add Tengu", "next", "note The abbot lies")


@pytest.fixture
def theirs(closed, tmp_path):
    return shutil.copyfile(closed, tmp_path / "theirs.gmc")


def played(path, *lines, in_the_window=False):
    with opened(path) as play:
        play(*lines)
        if in_the_window:
            play.campaign.backups.finish()
        return everything(play)


def news_on_opening(path):
    with OpenCampaign(path) as campaign:
        return campaign.take_news()


@pytest.mark.parametrize("in_the_window", [True, False])
def test_an_evening_that_another_edit_replaced_is_told_once_and_kept_for_good(closed, theirs, tmp_path, in_the_window):
    evening = played(closed, *EVENING, in_the_window=in_the_window)
    other = played(theirs, "add Kitsune")
    shutil.copyfile(theirs, closed)

    (news,) = news_on_opening(closed)
    assert "Another computer's edit" in news.text and str(news.kept) in news.text
    assert news_on_opening(closed) == []
    with opened(closed) as play:
        assert everything(play) == other
        for month in range(1, 16):
            play.campaign.backups.clock = lambda month=month: datetime.now() + timedelta(days=31 * month)
            play("roll 1d6")
            play.campaign.backups.wait()
    (kept,) = [backup for backup in backups.backups_of(closed) if backup.replaced]
    assert kept.path == news.kept
    backups.restore(kept, tmp_path / "evening.gmc")
    carries_on(tmp_path / "evening.gmc", evening)


def test_do_tells_it_on_standard_error_and_still_runs_its_lines(closed, theirs, capsys):
    assert main(["do", str(closed), *EVENING]) == main(["do", str(theirs), "add Kitsune"]) == 0
    shutil.copyfile(theirs, closed)
    assert capsys.readouterr().err == ""
    assert main(["do", str(closed), "--json", "show"]) == 0
    said = capsys.readouterr()
    assert "is kept for good as" in said.err
    assert said.out.count("\n") == 1 and "Kitsune" in said.out


def test_a_file_that_goes_back_and_forth_with_all_of_its_play_says_nothing(closed, theirs):
    for turn in range(3):
        played(closed, f"add Ours{turn}", "undo", "undo", "next", in_the_window=bool(turn))
        shutil.copyfile(closed, theirs)
        assert news_on_opening(theirs) == []
        played(theirs, "undo", f"add Theirs{turn}")
        played(theirs, "next")
        shutil.copyfile(theirs, closed)
        assert news_on_opening(closed) == []


def half_typed(path, *lines, in_the_window):
    with opened(path) as play:
        for line in lines:
            play(line)
        for start in ("Win", "Winter"):
            play.campaign.keep_typing(RenameCampaign(start))
        play.campaign.file.drop_typing()
        if in_the_window:
            play.campaign.backups.finish()
        return everything(play)


@pytest.mark.parametrize("in_the_window", [True, False])
@pytest.mark.parametrize("sittings", [1, 3])
def test_half_typed_words_are_no_play_that_the_file_could_lack(closed, theirs, in_the_window, sittings):
    for _ in range(sittings):
        half_typed(closed, in_the_window=in_the_window)
    played(theirs, "undo", "add Kitsune")
    shutil.copyfile(theirs, closed)
    assert news_on_opening(closed) == news_on_opening(closed) == []


@pytest.mark.parametrize("in_the_window", [True, False])
@pytest.mark.parametrize("line", ["add Tengu", "undo", "redo"])
def test_half_typed_words_do_not_hide_the_play_before_them(closed, theirs, in_the_window, line):
    half_typed(closed, line, in_the_window=in_the_window)
    evening = half_typed(closed, in_the_window=in_the_window)
    shutil.copyfile(theirs, closed)
    (news,) = news_on_opening(closed)
    assert "lacks its end" not in news.text
    with opened(news.kept) as play:
        assert everything(play) == evening
    assert news_on_opening(closed) == []


def test_a_copy_that_was_synced_in_the_middle_of_the_evening_lacks_its_end(closed, theirs):
    with opened(closed) as play:
        play("add Tengu")
        shutil.copyfile(closed, theirs)
        play("add Kitsune")
        evening = everything(play)
    played(theirs, "add Kitsune")
    shutil.copyfile(theirs, closed)
    (news,) = news_on_opening(closed)
    with opened(news.kept) as play:
        assert everything(play) == evening


def test_a_large_campaign_loses_nothing_of_many_short_sittings_between_backups(closed, theirs, monkeypatch):
    monkeypatch.setattr(backup_schedule, "SMALL", 0)
    monkeypatch.setattr(backup_schedule, "_SETTLE_SECONDS", 60)
    for line in EVENING:
        evening = played(closed, line)
    assert len(backups.backups_of(closed)) == 1
    shutil.copyfile(theirs, closed)
    (news,) = news_on_opening(closed)
    with opened(news.kept) as play:
        assert everything(play) == evening


def test_a_script_does_not_pay_for_a_backup_of_a_large_campaign_at_each_line(closed, monkeypatch):
    played(closed, "next", in_the_window=True)
    before = backups.backups_of(closed)
    monkeypatch.setattr(backup_schedule, "SMALL", 0)
    monkeypatch.setattr(backup_schedule, "_SETTLE_SECONDS", 60)
    assert [main(["do", str(closed), line]) for line in EVENING] == [0, 0, 0]
    assert backups.backups_of(closed) == before


def test_the_newest_backup_is_kept_if_the_trail_is_spoilt(closed, theirs, user_folders):
    evening = played(closed, *EVENING, in_the_window=True)
    for trail in (user_folders / "trails").iterdir():
        trail.write_bytes(b"what a power cut left" * 500)
    shutil.copyfile(theirs, closed)
    (news,) = news_on_opening(closed)
    with opened(news.kept) as play:
        assert everything(play) == evening


def test_a_damaged_write_in_the_trail_is_not_taken_into_a_backup(closed, theirs, user_folders):
    played(closed, *EVENING)
    (trail,) = (user_folders / "trails").iterdir()
    trail.write_bytes(trail.read_bytes().replace(b"abbot lies", b"abbot dies"))
    shutil.copyfile(theirs, closed)
    (news,) = news_on_opening(closed)
    assert "lacks its end" in news.text
    with opened(news.kept) as play:
        assert play.unit("Tengu") and "abbot" not in str(play.records())


def test_play_does_not_go_on_until_there_is_room_to_keep_the_evening(closed, theirs):
    evening = played(closed, *EVENING)
    shutil.copyfile(theirs, closed)
    with no_room(), pytest.raises(Trouble, match=r"must first be kept.*disk is full"):
        OpenCampaign(closed)
    with opened(news_on_opening(closed)[0].kept) as play:
        assert everything(play) == evening


def test_the_trail_does_not_grow_from_one_sitting_to_the_next(closed, user_folders):
    for _ in range(6):
        played(closed, "note " + "x" * 20_000, in_the_window=True)
    (trail,) = (user_folders / "trails").iterdir()
    assert trail.stat().st_size < 150_000


@pytest.mark.parametrize(
    ("since", "told"),
    [
        ("UPDATE position SET revision = 5", False),
        ("UPDATE position SET revision = 5; UPDATE steps SET title = 'theirs' WHERE id > 20", True),
    ],
)
def test_a_backup_of_format_1_is_held_against_the_files_history(tmp_path, since, told):
    path = shutil.copyfile(HERE / "konsei-history-1.gmc", tmp_path / "old.gmc")
    OpenCampaign(path, backups=False).close()  # which leaves a backup of format 1, as the old version did
    shutil.copyfile(HERE / "konsei-history-1.gmc", path)
    sql(path, since)
    assert [bool(news.kept) for news in news_on_opening(path)] == ([True] if told else [])
    assert news_on_opening(path) == []


def test_a_campaign_that_was_only_converted_here_loses_nothing_to_later_play_in_the_old_version(tmp_path):
    path = shutil.copyfile(HERE / "konsei-history-1.gmc", tmp_path / "old.gmc")
    OpenCampaign(path).close()
    assert [backup.before_migration for backup in backups.backups_of(path)] == [False, True]
    shutil.copyfile(HERE / "konsei-history-1.gmc", path)
    sql(path, "UPDATE position SET revision = 5")
    assert news_on_opening(path) == []


@pytest.mark.parametrize("in_the_window", [True, False])
def test_nor_does_one_that_was_converted_and_half_typed_in(tmp_path, in_the_window):
    path = shutil.copyfile(HERE / "konsei-history-1.gmc", tmp_path / "old.gmc")
    half_typed(path, in_the_window=in_the_window)
    shutil.copyfile(HERE / "konsei-history-1.gmc", path)
    sql(path, "UPDATE position SET revision = 5")
    assert news_on_opening(path) == []


def test_play_since_the_conversion_is_kept_when_the_old_versions_edit_replaces_it(tmp_path):
    path = shutil.copyfile(HERE / "konsei-history-1.gmc", tmp_path / "old.gmc")
    evening = played(path, "note The abbot lies")
    shutil.copyfile(HERE / "konsei-history-1.gmc", path)
    sql(path, "UPDATE position SET revision = 5")
    (news,) = news_on_opening(path)
    with opened(news.kept) as play:
        assert everything(play) == evening
