"""Format 1's log reads as it was written, and its waiting rolls keep their secrets."""

import msgspec
import pytest

from gm_companion.model.konsei import results
from gm_companion.model.konsei.phrases import PHRASES
from gm_companion.model.konsei.records import Encounter
from gm_companion.model.log import Entry, arithmetic, tell
from gm_companion.model.secrecy.entries import tell_players
from gm_companion.storage.format_1.secret_entries import upgrade_entry, upgrade_record

PARTS = [["Courage", 2], ["Possessed", 9], ["held to +10", -1]]


@pytest.mark.parametrize(
    ("throw", "gm", "players"),
    [
        (
            {"faces": [3, 4], "parts": PARTS, "total": 17, "against": 11, "verdict": "success"}
            | {"open_parts": True, "secret_parts": ["Possessed"]},
            "[3][4] +2 Courage +9 Possessed −1 held to +10 = 17 against 11: success",
            "[3][4] +2 Courage −1 held to +10 = 8: success",
        ),
        (
            {"faces": [1, 2], "parts": [["Wisdom", -3]], "note": "Fate moved 1-1", "whose": "Opposing"},
            "Opposing [1][2] (Fate moved 1-1) −3 Wisdom = 0",
            "Opposing [1][2] (Fate moved 1-1)",
        ),
        (
            {"faces": [4, 5], "total": 45, "note": "d100", "against": 0, "open_parts": True, "open_against": True},
            "[4][5] (d100) = 45 against 0",
            "[4][5] (d100) = 45 against 0",
        ),
        ({"faces": [3], "working": "[3] − 3", "open_parts": True}, "[3] − 3 = 0", "[3] − 3 = 0"),
    ],
)
def test_an_old_roll_reads_as_it_did_for_the_gm_and_for_the_players(throw, gm, players):
    old = {"event": "check", "actor": [5, "Oni", "Monk", False], "what": "Courage", "detail": "2 Energy"}
    entry = msgspec.convert(upgrade_entry(old | {"throws": [throw], "public": True}), Entry)
    assert str(tell(entry, PHRASES)) == f"Oni tries Courage (2 Energy)\n  {gm}"
    assert str(tell_players(entry, PHRASES)) == f"Monk rolls\n  {players}"


@pytest.mark.parametrize("bearer", ["unit", "character", "ground"])
def test_a_roll_that_was_waiting_is_told_without_its_secret(play, bearer):
    play("add Aoi side=ally")
    (unit,) = play.campaign.scene.units
    ids = {"unit": unit, "character": 9001, "ground": 9002}
    records = {unit: {"character": 9001, "zone": 9002}, 9001: {}, 9002: {}}
    records[ids[bearer]]["conditions"] = [{"name": "Possessed", "secret": True}]
    roll = {"unit": unit, "parts": PARTS, "modifier": 10, "pips": 7, "faces": [3, 4]}
    body = upgrade_record("encounter", {"held": [{"roll": roll, "tn": 11}]}, "konsei", records)
    throw = results.throw_of(play.campaign.scene, msgspec.convert(body, Encounter).held[0])
    assert arithmetic(throw) == "[3][4] +2 Courage +9 Possessed −1 held to +10 = 17 against 11: success"
    assert arithmetic(throw, throw.seen) == "[3][4] +2 Courage = 9: success"
