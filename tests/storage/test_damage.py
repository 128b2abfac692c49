"""A damaged file gets a diagnosis from every door, and is kept as it is. GM_COMPANION_FLIPS counts the flips."""

import os
import random
import sqlite3
from contextlib import closing, suppress

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.cli import main
from gm_companion.model.records import Note, Template
from gm_companion.model.refusal import Refusal
from gm_companion.storage import backups, database
from gm_companion.storage.errors import Damaged, Trouble
from gm_companion.storage.verify import faults
from tests.storage.mishaps import files, forge, opened, sql

FLIPS = int(os.environ.get("GM_COMPANION_FLIPS", 100))
OTHER = "(SELECT min(id) FROM records WHERE shelf = 'encounter' AND id > 2)"
OPEN = "(SELECT max(id) FROM records WHERE shelf = 'encounter')"
LAST = "id = (SELECT step FROM position)"


def edit(shelf, field, value, where="1"):
    return f"UPDATE records SET body = json_set(body, '$.{field}', {value}) WHERE shelf = '{shelf}' AND {where}"


# The damage, and the line that meets it.
DAMAGE = {
    "a trigger": ("CREATE TRIGGER t AFTER UPDATE ON position BEGIN DELETE FROM log; END", "show"),
    "a view": ("CREATE VIEW v AS SELECT 1", "show"),
    "a missing table": ("DROP TABLE pictures", "show"),
    "WAL": ("PRAGMA journal_mode=WAL", "show"),
    "version 0": ("PRAGMA user_version=0", "show"),
    "no position": ("DELETE FROM position", "show"),
    "two positions": ("INSERT INTO position SELECT * FROM position", "show"),
    "text for a step": ("UPDATE position SET step = 'x'", "show"),
    "a step past the history": ("UPDATE position SET step = 99", "show"),
    "a wrong log end": ("UPDATE position SET log_end = 1", "show"),
    "no campaign record": ("DELETE FROM records WHERE id = 1", "show"),
    "no party": ("DELETE FROM records WHERE id = 2", "show"),
    "a missing open encounter": (edit("campaign", "open", 1), "show"),
    "an id past next_id": (edit("campaign", "next_id", 9), "show"),
    "an unknown shelf": ("UPDATE records SET shelf = 'spell' WHERE shelf = 'note'", "show"),
    "a number for a body": ("UPDATE records SET body = 7 WHERE shelf = 'unit'", "show"),
    "bytes that are no text": (
        """UPDATE records SET body = '{"name":"' || x'ff' || '"}' WHERE shelf = 'zone'""",
        "show",
    ),
    "a wrong field type": (edit("unit", "hidden", "'very'"), "show"),
    "an unknown field": (edit("unit", "mood", 1), "show"),
    "an id unlike its row": (edit("zone", "id", 3), "show"),
    "a home unlike its row": (edit("zone", "home", 2), "show"),
    "a dangling zone": (edit("unit", "zone", 1, f"home = {OPEN}"), "show"),
    "a dangling zone elsewhere": (edit("unit", "zone", 1, f"home = {OTHER}"), "open Encounter"),
    "a lost character elsewhere": (
        f"DELETE FROM records WHERE shelf = 'character' AND home = {OTHER}",
        "set Aoi name=A",
    ),
    "an empty library entry": (
        "UPDATE records SET body = json_object('id', id) WHERE shelf = 'template'",
        "summon Oni",
    ),
    "an unknown event": (
        "UPDATE log SET body = json_set(body, '$.event', 'x'), public = 1, last_public = id - 1",
        "show players",
    ),
    "a broken log entry": ("UPDATE log SET body = '{' WHERE public", "show players"),
    "patches that are no JSON": (f"UPDATE steps SET patches = '[[' WHERE {LAST}", "undo"),
    "patches nested without end": (
        f"""UPDATE steps SET patches = '[[1,"campaign",{{"a":{"[" * 99_999}' WHERE {LAST}""",
        "undo",
    ),
    "a patch for an unknown shelf": (f"""UPDATE steps SET patches = '[[1,"x",{{}},{{}}]]' WHERE {LAST}""", "undo"),
    "a patch for a missing record": (f"""UPDATE steps SET patches = '[[0,"note",{{}},{{}}]]' WHERE {LAST}""", "undo"),
    "a patch that does not fit": (
        f"""UPDATE steps SET patches = '[[1,"campaign",{{"name":"A"}},{{"name":"B"}}]]' WHERE {LAST}""",
        "undo",
    ),
    "a patch that dangles": (
        """UPDATE steps SET patches = '[[2,"encounter",{"active":null},{"active":1}]]'"""
        " WHERE id > (SELECT step FROM position)",
        "redo",
    ),
    "bytes for a title": (f"UPDATE steps SET title = x'00' WHERE {LAST}", "undo"),
    "a step beyond the log": ("UPDATE steps SET log_end = 999 WHERE id > (SELECT step FROM position)", "redo"),
}
ONLY_VERIFY_MEETS = {
    "text for a home": "UPDATE records SET home = 'x' WHERE shelf = 'note'",
    "a note in the party": "UPDATE records SET home = 2, body = json_set(body, '$.home', 2) WHERE shelf = 'note'",
    "a note of a missing night": edit("note", "night", 1),
    "records of a missing encounter": f"DELETE FROM records WHERE id = {OTHER}",
    "a gap in the log": "DELETE FROM log WHERE id = 2",
    "a gap in the history": "DELETE FROM steps WHERE id = 2",
    "an old step that does not fit": "UPDATE steps SET patches = replace(patches, 'Kappa', 'Kapok') WHERE id = 1",
    "a secret marked public": "UPDATE log SET public = 1",
    "a missing picture": edit("character", "portrait", "'abc'"),
    "a corrupt picture": "UPDATE pictures SET data = x'00'",
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_diagnosed_at_every_door_with_the_newest_good_backup(closed, kind, capsys, user_folders):
    script, line = DAMAGE[kind]
    backup = backups.newest_good(closed).path
    forge(closed, script)
    before = files(closed.parent)
    with pytest.raises(Damaged) as damage, opened(closed) as play:
        play(line)
    assert damage.value.backup == backup
    for words in (["do", str(closed), line], ["verify", str(closed)]):
        assert main(words) == 1
        said = "".join(capsys.readouterr())
        assert "is damaged" in said
        assert str(backup) in said
    assert files(closed.parent) == before
    assert not (user_folders / "bugs.log").exists()


@pytest.mark.parametrize("kind", ONLY_VERIFY_MEETS)
def test_verify_finds_what_play_has_not_met(closed, kind):
    assert faults(closed) == []
    forge(closed, ONLY_VERIFY_MEETS[kind])
    assert faults(closed)


def test_a_damaged_encounter_stays_shut_and_the_others_can_be_played(closed):
    forge(closed, DAMAGE["a dangling zone elsewhere"][0])
    with opened(closed) as play:
        for _ in range(2):
            with pytest.raises(Damaged, match=r'in "Encounter", unit \d+ stands in a zone that is missing'):
                play("open Encounter")
        play("next")


@pytest.mark.parametrize(
    ("script", "word"), [("DELETE FROM pictures", "missing"), ("UPDATE pictures SET data = 1", "corrupt")]
)
def test_a_bad_picture_is_diagnosed_when_asked_for(fight, closed, script, word):
    sql(closed, script)
    with OpenCampaign(closed) as campaign, pytest.raises(Damaged, match=word):
        campaign.file.picture(fight.picture)


def is_free(path):
    """Whether another program could write to it at once."""
    with closing(sqlite3.connect(path, timeout=0)) as db, suppress(sqlite3.OperationalError):
        return bool(db.execute("BEGIN EXCLUSIVE"))
    return False


@pytest.mark.parametrize("begin", [lambda db, query: db.execute(query), lambda db, query: db.cursor().execute(query)])
def test_closing_lets_go_of_the_file_in_the_middle_of_a_read(closed, begin):
    db = database.connect(closed)
    cursor = begin(db, "SELECT * FROM records")
    assert cursor.fetchone() and not is_free(closed)
    db.close()
    assert is_free(closed)
    db.close()


def test_a_read_that_damage_breaks_off_holds_no_lock_while_its_error_is_kept(closed):
    sql(closed, f"""UPDATE records SET body = '"' || x'ff' || '"' WHERE shelf = 'zone' AND home = {OTHER}""")
    with opened(closed, backups=False) as play:
        with pytest.raises(Damaged) as kept:
            play("open Encounter")
        assert is_free(closed)
    assert is_free(closed)
    assert "UTF-8" in str(kept.value)


def test_a_file_cut_short_anywhere_is_diagnosed(closed):
    whole = closed.read_bytes()
    for length in (0, 1, 50, 99, 100, 4096, *range(101, len(whole), 1777), len(whole) - 4096, len(whole) - 1):
        closed.write_bytes(whole[:length])
        for attempt in (OpenCampaign, faults):
            with pytest.raises(Damaged, match="newest good backup"):
                attempt(closed)
        assert files(closed.parent) == {closed.name: whole[:length]}


def look_at_everything(play):
    play("show", "show players")
    play.log()
    for kind in (Note, Template):
        play.campaign.state.of(kind)


def test_a_flipped_bit_never_gives_a_traceback_and_verify_misses_nothing_that_play_meets(closed):
    whole, rng, found = closed.read_bytes(), random.Random(3), 0
    used = [offset for offset, byte in enumerate(whole) if byte or offset % 4096 < 100]
    for offset in [*range(16, 100, 3), *rng.sample(used, FLIPS)]:
        flipped = bytearray(whole)
        flipped[offset] ^= 1 << rng.randrange(8)
        closed.write_bytes(flipped)
        try:
            passed = not faults(closed)
        except Trouble:
            passed = False
        found += not passed
        with suppress(*() if passed else (Trouble,)), opened(closed, backups=False) as play:
            look_at_everything(play)
            assert files(closed.parent)[closed.name] == flipped
            for line in ("redo", "next", "open Encounter", *["undo"] * 12):
                with suppress(Refusal):
                    play(line)
    assert found > FLIPS / 3


def test_opening_does_no_more_work_for_a_longer_history(fight, monkeypatch):
    def work():
        ticks, connect = [], database.connect

        def counting(path, *args, **options):
            db = connect(path, *args, **options)
            if path == fight.path:
                db.set_progress_handler(lambda: ticks.append(1), 1)
            return db

        with monkeypatch.context() as patch:
            patch.setattr(database, "connect", counting)
            with opened(fight.path, backups=False) as play:
                play("roll 1d6", "undo")
        return len(ticks)

    fight("roll 1d6", "undo")
    fight.campaign.close()
    short = work()
    with opened(fight.path) as play:
        play(*["roll 1d6"] * 100, "undo")
    assert work() <= short
