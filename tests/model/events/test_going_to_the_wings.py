"""Going to the wings, and what waits there as a fight starts and ends."""


def test_one_who_arrives_late_has_what_each_fight_gives_back(table):
    table("add-counter Aoi Ki full=3 refill=fight", "counter Aoi Ki -3", "set Aoi arrives=2", "start")
    table.to_round(2)
    assert table.play.unit("Aoi")["counters"]["Ki"] == 3


def test_a_fallen_party_member_cannot_leave_for_the_wings(table):
    table("start", "wound Aoi 99" if table.is_konsei else "condition Aoi Out")
    assert "has fallen" in table.play.refused("set Aoi arrives=call")


def test_an_edit_of_an_event_sends_out_only_those_whom_it_newly_names(table):
    table("add Wolf", "add Bear arrives=1", "event Howl round=3 arrive=Wolf", "set Wolf arrives=start", "start")
    table("event Howl arrive=Wolf,Bear")
    assert [table.play.unit(name)["waiting"] for name in ("Wolf", "Bear")] == [False, True]
