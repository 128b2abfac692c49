"""Preparing and copying encounters."""

import pytest


@pytest.mark.parametrize("preparing", ["new-encounter Bridge", "copy-encounter Encounter"])
def test_preparing_another_encounter_leaves_a_paused_fight_untouched(mid_breath, preparing):
    mid_breath(
        "wound Oni 1",
        "condition Aoi Marked",
        "check Aoi courage tn=11 dice=4,5 fate=1+",
    )
    before = mid_breath("show"), mid_breath.campaign.scene.encounter
    mid_breath(preparing, "add Oni", "wound Oni 1", "place Aoi Ally Rear", "start", "spend 5", "pass all", "finish")
    mid_breath("open Encounter")
    assert (mid_breath("show"), mid_breath.campaign.scene.encounter) == before


def test_a_copied_encounter_is_as_it_was_prepared(mid_breath):
    mid_breath(
        "add Gaki rank=minion members=3 commander=Oni", "wound Oni 1", "wound Gaki 1", "copy-encounter Encounter"
    )
    assert (mid_breath("show")["phase"], mid_breath.unit("Oni")["wounds"], mid_breath.unit("Gaki")["members"]) == (
        "setup",
        3,
        3,
    )
    scene = mid_breath.campaign.scene
    *_, gaki = scene.units.values()
    assert scene.name(scene.units[gaki.commander]) == "Oni"
