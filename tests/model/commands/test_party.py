"""The party, from one encounter to the next."""


def test_the_party_keeps_its_wounds_until_it_rests_and_a_rest_does_not_raise_the_dead(mid_breath):
    mid_breath("wound Aoi 2", "condition Kenji Dead")
    assert "middle of a fight" in mid_breath.refused("rest")
    mid_breath("finish", "new-encounter Bridge", "start")
    assert (mid_breath.unit("Aoi")["wounds"], mid_breath.unit("Aoi")["energy"]) == (1, 13)
    mid_breath("finish", "rest")
    assert (mid_breath.unit("Aoi")["wounds"], mid_breath.unit("Kenji")["conditions"]) == (3, ["Dead"])


def test_a_member_leaves_one_encounter_or_out_of_the_party_all_of_them(mid_breath):
    mid_breath("new-encounter Bridge", "remove Kenji", "join Kenji", "close", "remove Aoi", "open Encounter")
    assert (mid_breath.names(), mid_breath.active) == (["Oni", "Kenji"], "Oni")
