"""A made-up next version, in which a note's `words` became its `text`."""

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.storage import backups, migrations, schema
from gm_companion.storage.errors import Damaged, Trouble
from gm_companion.storage.verify import faults
from tests.storage.mishaps import carries_on, everything, files, forge, opened, sql

RENAME = """UPDATE records SET body = replace(body, '"{}":', '"{}":') WHERE shelf = 'note'"""


def rename(db):
    db.execute(RENAME.format("words", "text"))


@pytest.fixture
def old(fight, monkeypatch):
    fight.expected = everything(fight)
    fight.campaign.close()
    forge(fight.path, RENAME.format("text", "words"))

    def release(*steps):
        monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, *steps])
        monkeypatch.setattr(schema, "VERSION", schema.VERSION + len(steps))
        return fight.path

    return release


def test_each_version_after_the_first_has_its_migration():
    assert len(migrations.MIGRATIONS) + 1 == schema.VERSION


def test_migrations_run_once_in_order_and_keep_the_records_the_log_and_the_history(old, fight):
    ran = []
    path = old(lambda db: ran.append(2), rename, lambda db: ran.append(4))
    with opened(path) as play:
        assert everything(play) == fight.expected
        play("redo", *["undo"] * 9)
        assert play.log() == []
    OpenCampaign(path).close()
    assert ran == [2, 4]
    assert faults(path) == []


def test_the_backup_before_a_migration_is_the_old_file_and_is_never_thinned(old, fight, tmp_path):
    path = old(rename)
    before = path.read_bytes()
    for _ in range(6):
        with opened(path) as play:
            play("roll 1d6")
    (backup,) = [backup for backup in backups.backups_of(path) if backup.before_migration]
    assert backup.path.read_bytes()[100:] == before[100:]
    backups.restore(backup, tmp_path / "restored.gmc")
    carries_on(tmp_path / "restored.gmc", fight.expected)


def fails(db):
    db.execute("DROP TABLE pictures")
    raise KeyError("words")


@pytest.mark.parametrize(
    "second",
    [
        fails,
        lambda db: db.executescript("DELETE FROM pictures"),
        lambda db: db.execute("DELETE FROM log WHERE id = 1"),
        lambda db: db.execute("DELETE FROM steps"),
        lambda db: db.execute("DELETE FROM records WHERE shelf = 'zone'"),
        lambda db: db.execute("CREATE TABLE leftover (a)"),
    ],
)
def test_a_migration_that_fails_half_way_or_does_harm_changes_nothing(old, tmp_path, second):
    path = old(rename, second)
    before = files(tmp_path)
    for _ in range(2):
        with pytest.raises(Trouble, match="It is unchanged"):
            OpenCampaign(path)
    assert files(tmp_path) == before
    assert sum(backup.before_migration for backup in backups.backups_of(path)) == 1


def test_there_is_no_migration_without_a_backup(old, tmp_path, monkeypatch):
    path = old(rename)
    before = files(tmp_path)
    monkeypatch.setenv("GM_COMPANION_HOME", str(path))
    with pytest.raises(Trouble, match="cannot be backed up"):
        OpenCampaign(path)
    assert files(tmp_path) == before


def test_an_old_file_is_verified_and_read_without_being_migrated(old, fight, tmp_path):
    path = old(rename)
    path.chmod(0o400)
    before = files(tmp_path)
    assert faults(path) == []
    with opened(path) as play:
        assert everything(play) == fight.expected
    assert files(tmp_path) == before


def test_a_migration_gives_damage_no_checksum_that_fits_it(old):
    path = old(rename)
    sql(path, "UPDATE records SET body = replace(body, 'bridge is out', 'bridge is not')")
    with pytest.raises(Damaged, match="does not match its checksum"):
        OpenCampaign(path)


def test_a_migration_sets_off_no_trigger(old):
    path = old(rename)
    sql(path, "CREATE TRIGGER t AFTER UPDATE ON records BEGIN DELETE FROM pictures; END")
    with pytest.raises(Damaged, match="tables are not a campaign's"):
        OpenCampaign(path)
