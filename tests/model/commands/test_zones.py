"""Changing the map under the units."""


def test_deleting_an_occupied_zone_moves_its_units_next_door_and_undo_has_it(mid_breath):
    before = mid_breath.records()
    mid_breath("remove-zone Ally Front")
    assert (mid_breath.unit("Aoi")["zone"], mid_breath.active) == ("Ally Rear", "Aoi")
    mid_breath("undo")
    assert mid_breath.records() == before
    mid_breath("remove-zone Ally Front", "remove-zone Ally Rear", "remove-zone Enemy Rear")
    assert "all that is left" in mid_breath.refused("remove-zone Enemy Front")
