"""Veteran squads of format 1, which started with 1 less Cohesion."""

import pytest

from gm_companion.storage.format_1.cohesion import with_cohesion_kept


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
