"""What a forecast takes a turn to be, and when it counts a unit as out."""

import pytest

from gm_companion.model.abilities.records import SELF, Ability, Harm, Who
from tests.model.autoplay.fights import done_by, endings, id_of, logs, teach


def first_turn(play):
    log = logs(play)[0]
    turns = [at for at, each in enumerate(log) if each.event == "turn"]
    return [each.event for each in done_by("Ann", log[turns[0] : turns[1]], "move", "attack", "double-attack")]


@pytest.mark.parametrize(
    ("area", "turn"),
    [("Far side", ["double-attack"]), ("Middle ground", ["move", "attack"]), ("Near side", ["move", "move"])],
)
def test_a_turn_is_a_double_action_or_a_move_and_a_single_one(play, area, turn):
    play(f'add Ann side=ally base-reactions=20 area="{area}"', "add Bob hp=99")
    assert first_turn(play) == turn


@pytest.mark.parametrize("pool", ["HP", "MP"])
def test_a_unit_is_out_at_0_of_either_pool(play, pool):
    play("add Ann side=ally base-reactions=20", "add Bob hp=6 mp=6")
    teach(play, "Ann", Ability("Drain", who=Who(reach="far"), effects=(Harm(6, pool=pool, sure=True),)))
    (ending,) = endings(play, 1)
    assert (ending.winner, ending.round, ending.fallen) == ("ally", 1, [id_of(play, "Bob")])
    assert "0 HP or MP" in play.campaign.game.playout_assumes[0]


def test_a_power_is_paid_for_in_mp_but_never_with_the_last_of_it(play):
    play("add Ann side=ally mp=7 hp=99", "add Bob hp=60")
    price = Harm(3, pool="MP", sure=True, who=SELF, on="always")
    teach(play, "Ann", Ability("Blast", who=Who(reach="far"), effects=(Harm(15, sure=True), price)))
    assert len(done_by("Ann", logs(play)[0], "use-on")) == 2
