"""A save that the campaign declares."""

from gm_companion.model.command import look
from gm_companion.model.exigency.records import Speciality
from gm_companion.model.records import PARTY, Encounter
from tests import fuzz
from tests.model.states import edited


def test_a_campaign_may_declare_a_save_of_its_own():
    state = fuzz.sample("exigency")
    scene = look(edited(state, state.of(Encounter)[PARTY], specialities=(Speciality("Nerve", ("WIL",), save=True),)))
    assert any("Nerve" in line for line in scene.game.dice_lines(scene, next(iter(scene.units.values()))))
