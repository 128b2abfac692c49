"""Veteran squads of format 1, which started with 1 less Cohesion."""

import json
import shutil

import pytest

from gm_companion.storage.format_1.cohesion import with_cohesion_kept
from tests.storage.formats.make import HERE
from tests.storage.mishaps import opened


@pytest.mark.parametrize(
    ("rank", "phase", "shift", "converted"),
    [
        ("veteran", "count", 0, -1),
        ("veteran", "lull", -3, -4),
        ("veteran", "setup", 1, 0),
        ("veteran", "setup", 0, 0),
        ("minion", "count", -1, -1),
    ],
)
def test_veterans_keep_their_cohesion_in_a_fight_or_if_it_was_set(rank, phase, shift, converted):
    records = {2: {"phase": phase}, 3: {"sheet": {"rank": rank, "members": 4}}}
    unit = with_cohesion_kept({"home": 2, "character": 3, "cohesion_shift": shift}, records)
    assert unit.get("cohesion_shift", 0) == converted


def test_every_squad_in_a_stored_fight_has_the_cohesion_that_it_had(tmp_path):
    sections = json.loads((HERE / "konsei-1.json").read_text()).values()
    shifts = {row["id"]: row["cohesion_shift"] for rows in sections for row in rows.values() if "cohesion_shift" in row}
    with opened(shutil.copyfile(HERE / "konsei-1.gmc", tmp_path / "old.gmc")) as play:
        fight = play.campaign.scene
        squads = [unit for unit in fight.units.values() if fight.profile(unit).is_squad]
        assert "veteran" in {fight.profile(unit).rank for unit in squads}
        for unit in squads:
            assert fight.cohesion(unit) == fight.rule("starting-cohesion") + shifts[unit.id]
