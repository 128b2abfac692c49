"""Every stored campaign still opens whole. If one does not, the format has changed: see docs/format.md."""

import json
import shutil

import pytest

from gm_companion.content import GAMES
from gm_companion.storage import schema
from gm_companion.storage.lost_and_found import LostAndFound
from gm_companion.storage.replay import replay
from gm_companion.storage.verify import faults
from tests.storage.formats.make import HERE, UNDONE, make, opens_as
from tests.storage.mishaps import opened

RESHAPED = {1: ("throws", "held", "maneuvers", "modifiers", "effects", "character_class", "cohesion_shift")}
"""Fields that a later format stores in another way. The tests in format_1/ hold them to what the old version did."""


def without(keys, row):
    if isinstance(row, dict):
        return {key: without(keys, value) for key, value in row.items() if key not in keys}
    return [without(keys, item) for item in row] if isinstance(row, list) else row


def with_class_among_gear(row):
    """Where format 2 has it."""
    if isinstance(row, dict):
        if row.get("character_class", {}).get("name"):
            row = row | {"gear": [*row["gear"], row["character_class"]]}
        return {key: with_class_among_gear(value) for key, value in row.items()}
    return row


def only_stored(found, expected):
    """Without fields that were added since, which an older campaign cannot speak for."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: only_stored(found[key], value) for key, value in expected.items() if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(only_stored, found, expected))
    return found


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
@pytest.mark.parametrize("game", GAMES)
def test_a_stored_campaign_opens_whole(game, version, tmp_path):
    path = tmp_path / "stored.gmc"
    shutil.copyfile(HERE / f"{game}-{version}.gmc", path)
    expected = json.loads((HERE / f"{game}-{version}.json").read_text())
    assert faults(path) == []
    with opened(path) as play:
        found = opens_as(play.campaign)
        for section, rows in expected.items():
            assert found[section].keys() == rows.keys()
            for key, row in rows.items():
                row = without(RESHAPED.get(version, ()), with_class_among_gear(row))
                assert only_stored(found[section][key], row) == row, key
        assert play("show")["phase"] == "count"
        assert "Lurker" not in str(play("show players"))
        play(*["redo"] * len(UNDONE))
        assert play.unit("Latecomer")
        if version > 1:
            file = play.campaign.file
            again = [entry for *_, outcome in replay(file, 1) for entry in outcome.entries]
            assert again == [logged.entry for logged in file.log()]
            assert LostAndFound(file, play.campaign.state).search("overwritten")
        play(*["undo"] * play.campaign.file.step)
        assert play.log() == []


@pytest.mark.parametrize("game", GAMES)
def test_the_script_that_stores_them_still_makes_a_rich_campaign(game, tmp_path):
    with opened(make(game, tmp_path)) as play:
        assert play.campaign.game.waiting(play.campaign.scene) == (game == "konsei")
        assert any(unit.hidden for unit in play.campaign.scene.units.values())
        assert play.campaign.redo_title()
