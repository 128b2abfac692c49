"""Nothing is due, or met, before it is so."""

import pytest

from tests.model.events.table import Table


@pytest.mark.parametrize(("mark", "loss"), [(2, "mp-left=0"), (-5, "hp-left=0")])
def test_in_exigency_a_mark_of_hp_is_reached_only_by_hp(new_play, mark, loss):
    table = Table(new_play("exigency"))
    table(f"event Rage down=Boss to={mark} remind=Roars", "start", f"set Boss {loss}")
    assert table.asked() == []
    table(f"set Boss hp-left={mark}")
    assert table.asked() == ["Rage"]


def test_a_new_objective_is_not_shown_as_met_for_the_last_fights_sake(table):
    table("objective survive rounds=1 shown=yes", "start")
    table.to_round(2)
    table("finish", "objective fell Boss shown=yes")
    assert not table("show players")["objective"]["is_met"]
