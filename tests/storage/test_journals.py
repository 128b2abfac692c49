"""A journal is rolled back if its commit was cut short, and set aside if the campaign has moved on without it."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.cli import main
from gm_companion.storage.database import journal
from gm_companion.storage.errors import Damaged
from gm_companion.storage.verify import faults
from tests.storage.formats.make import HERE
from tests.storage.mishaps import PAGE, carries_on, everything, files, journal_between, journal_of, opened, pages, sql


def set_aside(path):
    return [each.read_bytes() for each in sorted(path.parent.glob(f"{path.name}-journal.set-aside-*"))]


@pytest.mark.parametrize("newer", [1, 3, 200])
def test_a_journal_of_an_earlier_revision_is_set_aside_and_the_campaign_opens_whole(fight, newer, capsys):
    stale = journal_of(fight, "new-encounter Lost")
    fight.reopen()
    fight.campaign.file.db.execute("PRAGMA synchronous=OFF")
    fight(*[f"add Gaki{number}" for number in range(newer)])
    expected = everything(fight)
    fight.campaign.close()
    journal(fight.path).write_bytes(stale)

    before = files(fight.path.parent)
    assert main(["verify", str(fight.path)]) == 0
    assert "It was ignored" in capsys.readouterr().err
    assert files(fight.path.parent) == before

    assert main(["do", str(fight.path), "show"]) == 0
    assert f"set aside as {fight.path.name}-journal.set-aside-1" in capsys.readouterr().err
    assert (set_aside(fight.path), fight.path.read_bytes()) == ([stale], before[fight.path.name])
    carries_on(fight.path, expected)


def test_a_read_only_opening_ignores_a_stale_journal_and_says_so(fight):
    stale = journal_of(fight, "add Lost")
    fight("add Tengu", "next", "note Later")
    expected = everything(fight)
    fight.campaign.close()
    journal(fight.path).write_bytes(stale)
    fight.path.chmod(0o400)
    with opened(fight.path) as play:
        assert everything(play) == expected
        assert "It was ignored" in play.campaign.take_news()[0].text
    assert journal(fight.path).read_bytes() == stale


@pytest.mark.parametrize("line", ["next", "undo", "show players"])
def test_a_stale_journal_that_arrives_during_play_is_set_aside_too(fight, line):
    stale = journal_of(fight, "add Lost")
    fight("add Tengu", "add Kitsune", "note Later")
    for _ in range(2):
        journal(fight.path).write_bytes(stale)
        fight(line)
        assert "set aside" in fight.campaign.take_news()[0].text
    assert fight.unit("Tengu")
    assert set_aside(fight.path) == [stale, stale]
    assert faults(fight.path) == []


def test_the_journal_of_another_campaign_is_set_aside(closed, new_play):
    with opened(closed) as play:
        expected = everything(play)
    journal(closed).write_bytes(journal_of(new_play("exigency"), "add Thug"))
    carries_on(closed, expected)
    assert set_aside(closed)


@pytest.mark.parametrize("lines", [("note " + "long " * 2000,), ("roll 1d6", "undo", "roll 1d8"), ("next", "undo")])
def test_a_commit_cut_short_after_any_of_its_pages_is_all_there_or_not_at_all(fight, tmp_path, lines):
    fight("add Tengu", *lines[:-1])
    before, was = fight.path.read_bytes(), everything(fight)
    fight(lines[-1])
    after, became = fight.path.read_bytes(), everything(fight)
    old, new = pages(before), pages(after)
    changed = [index for index, page in enumerate(new) if old[index : index + 1] != [page]]
    shuffled = random.Random(1).sample(changed, len(changed))  # a power cut keeps no order
    cuts = {frozenset(order[:count]) for order in (changed, shuffled) for count in range(len(changed) + 1)}
    for number, written in enumerate(cuts):
        path = tmp_path / f"{number}.gmc"
        path.write_bytes(before)
        with path.open("r+b") as file:
            for index in written:
                file.seek(index * PAGE)
                file.write(new[index])
        journal(path).write_bytes(journal_between(before, after))
        with opened(path, backups=False) as play:
            assert everything(play) in ([became] if len(written) == len(changed) else [was, became])
            assert play.campaign.take_news() == []
        assert not journal(path).exists() and not set_aside(path)


def crashed_in(path, statement):
    """A real hot journal and its half-written file, as they stand before the statement is committed."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(f"PRAGMA cache_size=1; BEGIN; {statement}")
        return path.read_bytes(), journal(path).read_bytes()


SPILLS = "UPDATE records SET body = body || printf('%9000s', 'x'); DELETE FROM log"


@pytest.fixture
def format_1(tmp_path):
    path = shutil.copyfile(HERE / "konsei-history-1.gmc", tmp_path / "old.gmc")
    with opened(shutil.copyfile(path, tmp_path / "twin.gmc"), backups=False) as play:
        return path, everything(play)


def test_a_true_journal_of_format_1_is_rolled_back(format_1):
    path, expected = format_1
    whole = path.read_bytes()
    half, hot = crashed_in(path, SPILLS)
    assert half != whole
    path.write_bytes(half)
    journal(path).write_bytes(hot)
    carries_on(path, expected)
    assert not set_aside(path)


@pytest.mark.parametrize("migrated", [False, True])
def test_a_stale_journal_of_format_1_is_set_aside(format_1, migrated):
    path, _ = format_1
    _, stale = crashed_in(path, f"UPDATE position SET revision = 1; {SPILLS}")
    later = (
        "UPDATE records SET body = replace(body, 'keeps the key', 'keeps the map'); UPDATE position SET revision = 2"
    )
    sql(path, f"{later}; UPDATE steps SET patches = replace(patches, 'keeps the key', 'keeps the map')")
    if migrated:
        OpenCampaign(path).close()
    journal(path).write_bytes(stale)
    assert faults(path) == []
    with opened(path) as play:
        assert "keeps the map" in str(play.records())
    assert set_aside(path) == [stale]


def test_a_stale_journal_does_not_make_a_damaged_file_pass_for_an_earlier_whole_one(fight):
    before = fight.path.read_bytes()
    fight("add Tengu", "add Kitsune", "next")
    fight.campaign.close()
    sql(fight.path, "UPDATE records SET body = replace(body, 'Tengu', 'Tangu')")
    damaged = fight.path.read_bytes()
    journal(fight.path).write_bytes(journal_between(before, damaged))
    with pytest.raises(Damaged):
        OpenCampaign(fight.path)
    assert fight.path.read_bytes() == damaged
