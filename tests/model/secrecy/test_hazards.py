"""A hazard is made secret, or revealed, on the zone that has it."""

import pytest


@pytest.mark.parametrize(("game", "verb", "other"), [("konsei", "set-zone", "Fire"), ("exigency", "set-area", "Dark")])
def test_a_zones_hazard_is_secret_until_it_is_revealed_there(new_play, game, verb, other):
    play = new_play(game)
    play("add Oni", "start")
    first, second = (zone["name"] for zone in play("show players")["zones"][:2])

    def shown():
        return [zone["conditions"] for zone in play("show players")["zones"][:2]]

    play(f'{verb} "{first}" secret-hazards=Cover', f'{verb} "{second}" hazards=Cover')
    assert shown() == [(), ("Cover",)]
    play(f'{verb} "{first}" hazards=Cover,{other}')
    assert shown() == [(other,), ("Cover",)]
    play(f'{verb} "{first}" secret-hazards=none')
    assert shown() == [("Cover", other), ("Cover",)]
