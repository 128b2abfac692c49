import pytest


@pytest.fixture
def led(duel):
    duel("add Yari side=ally rank=minion members=5 courage=1")
    return duel


@pytest.mark.parametrize(("wisdom", "cost"), [(1, 2), (2, 1), (3, 1)])
def test_an_order_buys_one_attack_on_the_squads_own_attributes_and_the_leader_pays(led, wisdom, cost):
    assert led(f"set Aoi wisdom={wisdom}", "order Yari attack Oni dice=6,7")["total"] == 14
    assert (led.unit("Aoi")["energy"], led.unit("Oni")["wounds"]) == (12 - cost, 3)


def test_an_order_buys_one_move_and_a_lone_veteran_takes_it_too(led):
    led("add Scout side=ally rank=veteran", "order Scout move Ally Rear", "order Yari move Enemy Front dice=5,6")
    assert [led.unit(name)["zone"] for name in ("Aoi", "Scout", "Yari")] == ["Ally Front", "Ally Rear", "Enemy Front"]
    assert led.unit("Aoi")["energy"] == 8


def test_a_squad_takes_one_order_per_breath(led):
    line = "order Yari attack Oni dice=1,2"
    led(line)
    assert "has had its order" in led.refused(line)
    led("next", line, "rule one-order-per-breath=no", line)
    assert led.unit("Aoi")["energy"] == 6


@pytest.mark.parametrize("release", ["wound Kenji 9", "remove Kenji", "rule commander-only=no"])
def test_a_squad_heeds_only_its_named_commander_while_that_one_stands(led, release):
    led("add Kenji side=ally", "set Yari commander=Kenji")
    assert "orders from Kenji" in led.refused("order Yari attack Oni")
    assert led(release, "order Yari attack Oni dice=1,2")["total"] == 4


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("set Yari side=enemy", "not on Aoi's side"),
        ("set Yari rank=mob", "Only Minions and Veterans"),
        ("set Aoi rank=veteran energy=10", "Only a Lord or an Elite"),
        ("wound Yari 5", "fallen"),
    ],
)
def test_only_a_lord_or_elite_orders_and_only_its_own_minions_and_veterans(led, change, why):
    led(change)
    assert why in led.refused("order Yari move Ally Rear")


def test_cohesion_drops_once_when_a_squad_falls_to_half(led):
    seen = []
    for _ in range(4):
        led("wound Yari 1")
        seen.append(led.unit("Yari")["cohesion"])
    assert seen == [3, 3, 2, 2]


@pytest.mark.parametrize(("faller", "cohesion"), [("side=ally", 2), ("side=ally rank=elite", 3), ("side=enemy", 3)])
def test_cohesion_drops_when_a_lord_of_that_side_falls(led, faller, cohesion):
    led(f"add It {faller}", "wound It 9", "wound It 9")
    assert led.unit("Yari")["cohesion"] == cohesion


@pytest.mark.parametrize(
    ("answer", "conditions"),
    [("apply", ["Fled"]), ("dismiss", []), ("set Yari cohesion=1", []), ("wound Yari 2", ["Dead"])],
)
def test_at_cohesion_0_the_gm_is_asked_whether_it_flees(led, answer, conditions):
    assert led("rule starting-cohesion=1", "wound Yari 3", "show")["questions"] == ["Cohesion 0: Does Yari flee?"]
    assert (led(answer, "show")["questions"], led.unit("Yari")["conditions"]) == ([], conditions)


def test_cohesion_can_be_switched_off_and_only_a_squad_has_it(led):
    assert (led.unit("Yari")["cohesion"], led.unit("Aoi")["cohesion"]) == (3, None)
    assert led("rule cohesion=no starting-cohesion=1", "wound Yari 3", "show")["questions"] == []
    assert led.unit("Yari")["cohesion"] is None
