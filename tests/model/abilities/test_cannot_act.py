def test_a_deathless_wanderer_who_falls_in_its_own_breath_does_not_walk_back(melee):
    melee("add-zone Beyond kind=outside", 'link Beyond "Ally Rear"', 'equip Aoi "Deathless Wanderer"', "wound Aoi 3")
    assert "Gone from the field" in melee.refused('move "Ally Rear"')
    melee("next")
    assert melee.active == "Kenji"
