"""When a condition's timer ends."""

import pytest


def test_a_timer_ends_at_its_sources_next_breath_and_not_its_bearers(mid_breath):
    mid_breath("condition Oni Marked until=Kenji", "next")
    assert (mid_breath.active, mid_breath.unit("Oni")["conditions"]) == ("Oni", ["Marked"])
    mid_breath("pass")
    assert (mid_breath.active, mid_breath.unit("Oni")["conditions"]) == ("Kenji", [])


@pytest.mark.parametrize("line", ["remove Kenji", "wound Kenji 9"])
def test_a_timer_whose_source_is_gone_ends_at_the_lull(mid_breath, line):
    mid_breath("condition Oni Marked until=Kenji", line, "pass")
    assert mid_breath.unit("Oni")["conditions"] == ["Marked"]
    mid_breath("pass")
    assert mid_breath.unit("Oni")["conditions"] == []


def test_a_timer_set_in_the_lull_counts_from_the_next_round(mid_breath):
    mid_breath("pass all", "condition Oni Marked rounds=1", "next")
    assert mid_breath.unit("Oni")["conditions"] == ["Marked"]
    mid_breath("pass all", "next")
    assert mid_breath.unit("Oni")["conditions"] == []
