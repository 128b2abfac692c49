import shutil
import threading
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.new_campaign import create_campaign
from gm_companion.storage import backup_schedule, backups
from gm_companion.storage.backups import Backup, Contents, all_backups, backups_of, contents, kept, newest_good, restore
from gm_companion.storage.errors import Damaged, Trouble, Unsaved
from gm_companion.storage.verify import faults
from tests.storage.mishaps import carries_on, everything, files, filled, opened, sql


def later(play, line="roll 1d6", **time):
    """Plays a line when that much more time has passed."""
    now = play.campaign.backups.clock() + timedelta(**time)
    play.campaign.backups.clock = lambda: now
    play(line)
    play.campaign.backups.wait()


def last_actions(path):
    return [contents(backup).last_action for backup in backups_of(path)]


def test_opening_backs_up_the_campaign_as_it_was_opened(closed, user_folders):
    with opened(closed) as play:
        play("remove Oni")
    newest = backups_of(closed)[0]
    assert newest.path.is_relative_to(user_folders.resolve())
    assert abs(datetime.now() - newest.when) < timedelta(minutes=5)
    assert contents(newest) == Contents(
        "campaign0", "Konsei Reiyotan", ("Encounter", "Bridge"), ("Aoi",), "write a note"
    )


def test_nothing_is_backed_up_twice(closed):
    for _ in range(3):
        OpenCampaign(closed).close()
    assert last_actions(closed) == ["write a note", None]


def test_the_window_can_put_off_the_opening_backup(closed):
    with OpenCampaign(closed, backups=False) as campaign:
        campaign.backups.wait()
        assert len(backups_of(closed)) == 1
        campaign.backups.start()
    assert len(backups_of(closed)) == 2


def test_a_backup_follows_each_half_hour_of_change_and_nothing_runs_between(fight):
    threads = threading.active_count()
    later(fight, minutes=29)
    assert last_actions(fight.path) == [None]
    later(fight, "add Tengu", minutes=2)
    later(fight, minutes=29)
    later(fight, "show", hours=5)
    assert last_actions(fight.path) == ["add Tengu", None]
    assert threading.active_count() == threads


def test_what_was_deleted_is_in_undo_and_in_an_older_backup(fight, tmp_path):
    later(fight, days=7)
    later(fight, "remove-encounter Encounter", minutes=31)
    for _ in range(20):
        later(fight, days=7)
        later(fight, minutes=31)
    assert len(backups_of(fight.path)) < 25
    older = next(backup for backup in backups_of(fight.path) if "Encounter" in contents(backup).encounters)
    restore(older, tmp_path / "restored.gmc")
    fight.reopen()
    fight(*["undo"] * 41, "open Encounter")
    assert fight.unit("Kappa")
    fight.campaign.close()
    assert faults(tmp_path / "restored.gmc") == []


def test_many_short_sittings_do_not_push_out_the_first_backup_of_the_day(closed):
    for number in range(8):
        with opened(closed) as play:
            play(f"add Gaki{number}")
    found = last_actions(closed)
    assert (found[:3], found[-1]) == (["add Gaki6", "add Gaki5", "add Gaki4"], None)
    assert len(found) <= 5


def thinned(times):
    found = []
    for number, when in enumerate(times):
        found = [Backup(Path(str(number)), Path(), number, when, 0), *found]
        found = sorted(kept(found), key=lambda backup: -backup.number)
    return [backup.when for backup in found]


def test_backups_thin_out_by_day_week_and_month():
    start = datetime(2030, 1, 1, 19)
    left = thinned(start + timedelta(days=day, minutes=30 * n) for day in range(730) for n in range(8))
    assert {datetime(2031, 12, day, 19) for day in range(25, 32)} <= set(left)
    assert {datetime(2031, 12, day, 19) for day in (1, 8, 15, 22, 29)} <= set(left)
    assert {datetime(2031, month, 1, 19) for month in range(1, 13)} <= set(left)
    assert len(left) <= 30


def test_a_long_break_ages_nothing_away():
    fridays = [datetime(2030, 1, 4, 19) + timedelta(weeks=week) for week in range(6)]
    assert thinned([*fridays, datetime(2040, 1, 1)])[1:] == fridays[::-1]


def test_a_clock_that_was_set_back_does_not_hide_the_newest_backup(fight):
    later(fight, "add Tengu", days=-900)
    assert last_actions(fight.path) == ["add Tengu", None]


def test_campaigns_of_the_same_name_or_path_or_origin_do_not_mix(tmp_path):
    paths = [tmp_path / folder / "friday.gmc" for folder in "abc"]
    for path in paths:
        path.parent.mkdir()
    create_campaign(paths[0]).close()
    paths[0].unlink()
    for path in paths[:2]:
        create_campaign(path).close()
    shutil.copyfile(paths[0], paths[2])
    OpenCampaign(paths[2]).close()
    assert [[backup.source for backup in backups_of(path)] for path in paths] == [[path] for path in paths]
    assert len(all_backups()) == 4


def test_a_campaign_finds_its_backups_when_moved_unreadable_or_gone(closed, tmp_path):
    moved = closed.rename(tmp_path / "renamed.gmc")
    assert last_actions(moved) == [None]
    OpenCampaign(moved).close()
    moved.write_bytes(bytes(5000))
    assert last_actions(moved) == ["write a note", None]
    moved.unlink()
    with pytest.raises(Trouble, match=r"There is no campaign.*newest good backup"):
        OpenCampaign(moved)


def test_a_damaged_campaign_displaces_no_backup_and_the_failure_is_heard(closed):
    sql(closed, "UPDATE log SET body = '{}' WHERE id = 1")
    folder, heard = backups_of(closed)[0].path.parent, []
    before = files(folder)
    with opened(closed, backups=False) as play:
        play.campaign.backups.on_failure = heard.append
        play.campaign.backups.start()
        play.campaign.backups.wait()
        for _ in range(15):
            later(play, days=40)
    assert files(folder) == before
    assert [(type(trouble), trouble.backup.parent) for trouble in heard] == [(Damaged, folder)] * 16


def test_a_backup_that_does_not_fit_is_reported_and_play_goes_on(closed):
    with opened(closed, backups=False) as play:
        with filled(20_000):
            play.campaign.backups.start()
            play.campaign.backups.wait()
        assert "cannot be backed up" in str(play.campaign.backups.failure)
        assert "disk is full" in str(play.campaign.backups.failure)
        assert len(files(backups_of(closed)[0].path.parent)) == 2
        later(play, hours=1)
        assert play.campaign.backups.failure is None
    assert len(backups_of(closed)) == 2


def test_a_data_folder_that_cannot_be_made_does_not_stop_play(closed, monkeypatch):
    monkeypatch.setenv("GM_COMPANION_HOME", str(closed))
    with opened(closed) as play:
        play("redo")
    assert "cannot be backed up" in str(play.campaign.backups.failure)


def test_a_backup_that_decayed_is_neither_offered_nor_restored(closed, tmp_path):
    OpenCampaign(closed).close()
    newest, older = backups_of(closed)
    assert newest_good(closed) == newest
    sql(newest.path, "DELETE FROM log WHERE id = 1")
    assert newest_good(closed) == older
    with pytest.raises(Damaged, match="Choose another"):
        restore(newest, tmp_path / "restored.gmc")


def test_a_restored_campaign_is_whole_and_a_backup_itself_is_never_played_in(fight, tmp_path):
    fight.reopen()
    expected = everything(fight)
    fight.campaign.close()
    backup = newest_good(fight.path)
    before = files(backup.path.parent)
    with opened(backup.path) as play, pytest.raises(Unsaved, match="it is a backup"):
        play("redo")
    restore(backup, tmp_path / "restored.gmc")
    carries_on(tmp_path / "restored.gmc", expected)
    assert files(backup.path.parent) == before


@pytest.fixture
def large(fight):
    for number in range(3):
        fight.campaign.file.store_picture(bytes([number]) * backup_schedule.SMALL)
    fight.campaign.close()
    return fight.path


def test_commits_land_at_every_stage_of_a_large_backup_and_it_is_still_whole(large, monkeypatch):
    paused, resume, make, done = threading.Semaphore(0), threading.Semaphore(0), backups.make, threading.Event()

    def step_by_step(campaign, source, folder, when, pace):
        try:
            make(campaign, source, folder, when, lambda: (paused.release(), resume.acquire(timeout=20)))
        finally:
            done.set()
            paused.release()

    monkeypatch.setattr(backups, "make", step_by_step)
    with opened(large, backups=False) as play:
        play.campaign.backups.clock = lambda: datetime.now() + timedelta(days=1)
        play.campaign.backups.start()
        commits = 0
        while paused.acquire(timeout=20) and not done.is_set():
            play("roll 1d6")
            commits += 1
            resume.release()
    assert commits > 12
    assert play.campaign.backups.failure is None
    assert last_actions(large)[0].startswith("roll")
    assert faults(backups_of(large)[0].path) == []


def test_closing_waits_for_a_large_backup_only_if_there_is_no_recent_one(large, monkeypatch):
    monkeypatch.setattr(backup_schedule, "_SETTLE_SECONDS", 60)
    OpenCampaign(large).close()
    assert len(files(backups_of(large)[0].path.parent)) == 2
    monkeypatch.setattr(backup_schedule, "INTERVAL", timedelta())
    OpenCampaign(large).close()
    assert len(backups_of(large)) == 2
