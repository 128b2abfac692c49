"""Fights that the first release saved, with random maneuvers, conditions and d100 rows, and how it played them on.

One was saved with an attack held, and one with a d100 row waiting. The JSON has each later line, and what it changed.
"""

import json
import shutil

import pytest

from gm_companion.model.abilities import faults
from gm_companion.model.records import RollTable
from tests.storage.formats.make import HERE
from tests.storage.mishaps import opened


def facts(play):
    shown = play("show")
    found = {"active": shown["active"], "held": shown["held"]}
    for unit in shown["units"]:
        unit = unit | {"conditions": sorted(unit["conditions"])}
        found |= {f"{unit['name']}.{key}": value for key, value in unit.items()}
    return found


@pytest.fixture(params=["held", "asked"])
def old(request, tmp_path):
    path = shutil.copyfile(HERE / f"konsei-{request.param}-1.gmc", tmp_path / "old.gmc")
    with opened(path, chance=lambda: 0.5, backups=False) as play:
        yield play, json.loads((HERE / f"konsei-{request.param}-1.json").read_text())


def test_converted_maneuvers_and_rows_play_as_they_did_even_after_undoing_and_redoing_it_all(old):
    play, lines = old
    steps = play.campaign.file.step
    play(*["undo"] * steps, *["redo"] * steps)
    expected = {}
    for line, changed in lines:
        play(line)
        expected |= changed
        assert {key: value for key, value in facts(play).items() if key in expected} == expected, line


def test_nothing_that_was_converted_is_an_impossible_ability(old):
    play, _ = old
    scene = play.campaign.scene
    found = [faults.of_gear(scene, item) for each in scene.characters.values() for item in each.sheet.gear]
    found += [faults.of_effects(scene, row.effects) for table in scene.of(RollTable).values() for row in table.rows]
    assert found and not any(found)
