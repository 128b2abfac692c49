"""Group checks in both games, and what a check is for."""

import pytest
from msgspec.structs import replace

# A check, and the faces of a roll that passes it and of one that fails.
CHECKS = {"konsei": ("courage tn=11", "9,8", "2,3"), "exigency": ("AGI vs=100", "90", "10")}


@pytest.fixture(params=CHECKS)
def table(request, new_play):
    play = new_play(request.param)
    play("add Aoi party=yes", "add Ren party=yes", "add Guide side=ally", "add Oni", "display on")
    play.check, play.passes, play.fails = CHECKS[request.param]
    return play


def players_log(play):
    return str(play("show players")["log"])


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("", ["Aoi", "Ren", "Guide"]),
        ("side=party", ["Aoi", "Ren"]),
        ("side=enemy", ["Oni"]),
        ("on=Oni, Ren", ["Oni", "Ren"]),
    ],
)
def test_a_group_is_the_party_a_side_or_a_list(table, who, names):
    assert [each["name"] for each in table(f"group {table.check} {who}")["results"]] == names


def test_the_reply_and_the_log_say_who_passed(table):
    reply = table(f'check Aoi,Ren,Oni {table.check} dice={table.passes},{table.fails},{table.passes} for="the climb"')
    assert (reply["passed"], reply["failed"]) == (["Aoi", "Oni"], ["Ren"])
    assert table.log()[-1].endswith("check, passed by 2 of 3: “the climb” (passed: Aoi, Oni; failed: Ren)")
    assert table("undo")["undo"].startswith("group ")


def test_the_players_summary_is_of_those_of_their_side_whom_they_saw_roll(table):
    table("add Spy side=ally hidden=yes", "set Guide alias=Stranger")
    dice = ",".join([table.passes, table.fails, table.passes, table.passes, table.fails])
    table(f'check Aoi,Ren,Guide,Spy,Oni {table.check} dice={dice} for="the climb%%, a trap%%"')
    seen = table("show players")
    assert "check, passed by 2 of 3: “the climb”" in str(seen["log"][-1])
    assert list(seen["last_roll"]["lists"]) == ["passed: Aoi, Stranger", "failed: Ren"]
    assert "passed by 3 of 5" in table.log()[-1]


@pytest.mark.parametrize("who", ["Aoi,Spy", "Aoi,Oni", "Aoi,Ren secret=yes"])
def test_players_who_saw_at_most_one_of_their_own_roll_get_no_summary(table, who):
    names, _, options = who.partition(" ")
    table("add Spy side=ally hidden=yes", f"check {names} {table.check} {options}")
    assert "passed" not in str(table("show players"))


def test_a_hidden_member_changes_nothing_that_the_players_see(table):
    table("add Spy side=ally hidden=yes", f"check Aoi,Ren {table.check} dice={table.passes},{table.fails}")
    without = table("show players")
    table("undo", f"check Aoi,Spy,Ren {table.check} dice={table.passes},{table.passes},{table.fails}")
    assert table("show players") == without


def test_each_ones_odds_are_those_of_its_own_check(table):
    alone = [{"name": name} | table(f"odds {name} {table.check}") for name in ("Aoi", "Oni")]
    assert table(f"odds Aoi,Oni {table.check}") == {"results": alone}


def test_all_who_roll_at_the_table_are_asked_at_once(table):
    table("set Aoi,Ren own-dice=yes")
    asking = replace(table.console.parse(f"group {table.check}"), asks=True)
    assert [call["unit"] for call in table.campaign.run(asking).reply["calls"]] == ["Aoi", "Ren"]


def test_the_players_read_what_their_own_open_check_is_for_less_its_secret_text(table):
    table(f'check Aoi {table.check} for="to listen %%for the ninja%% at the door"')
    assert "“to listen %%for the ninja%% at the door”" in "".join(table.log())
    table(f"check Oni {table.check} for=ambush", f"check Ren {table.check} for=poison secret=yes")
    told = players_log(table)
    assert "“to listen at the door”" in told
    assert not any(word in told for word in ("ninja", "ambush", "poison"))


def test_an_opposed_check_says_what_it_is_for(table):
    what = table.check.split()[0]
    table(f"oppose Aoi {what} Oni {what} for=arm-wrestling")
    assert "“arm-wrestling”" in "".join(table.log())


def test_the_summary_waits_for_fate_even_across_a_restart(play):
    play("add Aoi party=yes fate=1", "add Ren party=yes fate=1", "add Mai party=yes")
    assert "passed" not in play("group courage tn=11 dice=6,4,6,4,6,4 hold=yes")
    play("fate 1+")
    play.reopen()
    play("accept")
    assert "passed by" not in "".join(play.log())
    play("cancel")
    assert play.log()[-1] == "Group Courage check, passed by 1 of 2 (passed: Aoi; failed: Ren)"
