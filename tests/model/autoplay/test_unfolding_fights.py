"""Waves, forms, events, clocks and objectives in a forecast, in both games."""

import pytest

from tests.model.autoplay.fights import done_by, endings, id_of, logs, playout, wins


class Table:
    """A Hero who can hardly miss or be hurt, against a Boss who falls to one blow."""

    def __init__(self, play):
        self.play = play
        is_konsei = play.campaign.game.id == "konsei"
        self.frail = "rank=elite wounds=1 defense=5" if is_konsei else "hp=1 agi=0"
        self.tough = "rank=elite wounds=900" if is_konsei else "hp=9000"
        self.at = "zone" if is_konsei else "area"
        self.back, self.far = ('"Ally Rear"', '"Enemy Rear"') if is_konsei else ('"Near side"', '"Far side"')
        play("add Hero party=yes " + ("courage=6 wounds=900" if is_konsei else "str=9 hp=9000"))
        play(f"add Boss {self.frail}")

    def __call__(self, *lines):
        return self.play(*lines)

    def ends(self, fights=5):
        return {(each.winner, each.round, each.by_objective) for each in endings(self.play, fights, omens=False)}

    def log(self):
        return logs(self.play, omens=False)[0]


@pytest.fixture(params=["konsei", "exigency"])
def table(request, new_play):
    return Table(new_play(request.param))


def round_of(log, entry):
    return [each.amount for each in log[: log.index(entry)] if each.event == "round"][-1]


@pytest.mark.parametrize(
    "lines",
    [
        ["set Wave arrives=14"],
        ["event Horn round=14 arrive=Wave"],
        ["clock Alarm steps=13 each-round=yes", "event Horn clock=Alarm arrive=Wave"],
    ],
)
def test_a_wave_is_waited_for_and_is_not_touched_before_it_arrives(table, lines):
    table(f"add Wave {table.frail}", *lines)
    assert all(winner == "ally" and number >= 14 for winner, number, _ in table.ends())
    log = table.log()
    first = next(each for each in log if "Wave" in [who.name for who in (each.actor, each.target) if who])
    assert (first.event, round_of(log, first)) == ("arrive-in", 14)


def test_one_who_waits_for_the_call_is_named_and_not_waited_for(table):
    table(f"add Reserve {table.tough} arrives=call", "add Second arrives=call", "event Horn falling=Boss arrive=Second")
    assert [(each.name, each.never_arrives) for each in playout(table.play).left_out()] == [("Reserve", True)]
    for ending in endings(table.play, 3):
        assert ending.winner == "ally" and set(ending.fallen) == {
            id_of(table.play, "Boss"),
            id_of(table.play, "Second"),
        }


def test_a_boss_has_to_be_felled_in_each_of_its_forms(table):
    table("give-form Boss name=Wraith", "objective fell Boss")
    events = [each.event for each in table.log()]
    assert events.count("new-form") == events.count("fall") + events.count("out") == 1
    assert events.index("new-form") < events.index("objective-met-unseen")


def test_those_whom_an_event_brings_in_count(table):
    table("remove Boss", "remove Hero", "add Ann party=yes", "add Bob")
    before = wins(table.play, 40)
    table("add Cid", "add Dee", "event Ambush round=1 arrive=Cid,Dee")
    assert wins(table.play, 40) < before - 0.15


def test_surviving_wins(table):
    table(f"set Boss {table.tough}", "objective survive rounds=12")
    assert table.ends(2) == {("ally", 12, True)}


def test_the_party_makes_for_the_zone_that_it_must_reach(table):
    table(f"set Boss {table.tough}", f"objective reach {table.far}")
    assert all(winner == "ally" and number < 4 and by_it for winner, number, by_it in table.ends())


def test_the_party_goes_for_the_leader(table):
    table(f"add Guard {table.tough}", f"place Boss {table.far}", "condition Boss Asleep idle=1", "objective fell Boss")
    assert all(winner == "ally" and number < 4 and by_it for winner, number, by_it in table.ends())


def test_a_zone_is_held_for_its_rounds_unless_the_enemy_can_contest_it(table):
    table(f"set Boss {table.tough}", f"place Boss {table.far}", f"objective hold {table.back} rounds=3")
    assert done_by("Boss", table.log(), "move", "breakthrough")[-1].what == table.back.strip('"')
    table("condition Boss Asleep idle=1")
    assert table.ends() == {("ally", 3, True)}
