from gm_companion.model.abilities.records import Clause, Modifier, Who
from tests.model.abilities.playing import teach, trait


def last_told(play, count):
    return play("show players")["log"][-count:]


def test_a_bonus_for_holding_a_zone_does_not_tell_of_a_hidden_unit_there(melee):
    teach(melee, "Aoi", trait(Modifier("attacks", 2, (Clause("holds-zone"),))))
    melee("attack Oni dice=9,8")
    without = last_told(melee, 2)
    melee("undo", 'add Ninja rank=elite hidden=yes energy=1 zone="Ally Front"', "attack Oni dice=9,8")
    assert last_told(melee, 2) == without


def test_a_hidden_units_aura_from_another_zone_makes_the_breakthrough_secret(melee):
    melee("remove Tengu", "set Oni rank=veteran", 'place Kenji "Enemy Front"', 'move "Enemy Front"')
    without = last_told(melee, 1)
    melee("undo", 'add Ninja rank=elite hidden=yes energy=1 zone="Enemy Rear"')
    teach(melee, "Ninja", trait(Modifier("domination", 4, aura=Who("all", side="allies", reach="near"))))
    melee('move "Enemy Front" dice=9,8')
    assert last_told(melee, 1) == without
