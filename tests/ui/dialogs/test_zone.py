"""The dialog that edits one zone."""

import pytest

from gm_companion.model import conditions
from gm_companion.model.abilities.records import Condition
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.records import ConditionKind
from gm_companion.ui.dialogs.hazard import HazardDialog
from gm_companion.ui.dialogs.zone import ZoneDialog
from tests.ui.driver import forms


@pytest.fixture
def dialog(desk):
    desk.play("add Oni", "start")
    desk.session.run(SaveRecord(ConditionKind(condition=Condition("Mud, deep"), terrain=True)))
    desk.session.run(SaveRecord(ConditionKind(condition=Condition("Pit", secret=True), terrain=True)))
    desk.double_click(desk.board, desk.zone("Ally Rear"))
    return desk.dialog(ZoneDialog)


def tick(desk, dialog, field, hazard):
    desk.click(dialog.inputs[field].button)
    desk.click_entries(hazard)
    desk.click_entries("Done")


def listed(dialog):
    return dialog.inputs["hazards"].text(), dialog.inputs["secret-hazards"].text()


def seen_by_players(desk):
    return next(zone["conditions"] for zone in desk.play("show players")["zones"] if zone["name"] == "Ally Rear")


@pytest.mark.parametrize("revealing", ["secret-hazards", "hazards"])
def test_a_hazard_can_be_laid_in_secret_and_revealed_later(desk, dialog, revealing):
    tick(desk, dialog, "secret-hazards", "Fire")
    assert seen_by_players(desk) == ()
    assert listed(dialog) == ("", "Fire")
    tick(desk, dialog, revealing, "Fire")
    assert seen_by_players(desk) == ("Fire",)
    assert listed(dialog) == ("Fire", "")
    desk.play("undo")
    assert (listed(dialog), seen_by_players(desk)) == (("", "Fire"), ())


def test_a_public_hazard_that_is_made_secret_changes_lists(desk, dialog):
    tick(desk, dialog, "hazards", "Fire")
    tick(desk, dialog, "secret-hazards", "Fire")
    assert (listed(dialog), seen_by_players(desk)) == (("", "Fire"), ())


def test_public_hazards_come_and_go_and_the_secret_ones_stay_secret(desk, dialog):
    tick(desk, dialog, "secret-hazards", "Mud, deep")
    tick(desk, dialog, "hazards", "Fire")
    assert (listed(dialog), seen_by_players(desk)) == (("Fire", "Mud, deep"), ("Fire",))
    tick(desk, dialog, "hazards", "Fire")
    assert (listed(dialog), seen_by_players(desk)) == (("", "Mud, deep"), ())


def test_a_hazard_that_is_secret_by_its_nature_is_listed_as_secret_wherever_it_is_ticked(desk, dialog):
    tick(desk, dialog, "hazards", "Pit")
    assert (listed(dialog), seen_by_players(desk)) == (("", "Pit"), ())


def test_a_typed_list_of_hazards_still_names_the_secret_ones_too(desk, dialog):
    tick(desk, dialog, "secret-hazards", "Fire")
    desk.play('set-zone "Ally Rear" hazards="Fire, Mud, deep"')
    assert listed(dialog) == ("Mud, deep", "Fire")
    desk.play('set-zone "Ally Rear" hazards=none')
    assert listed(dialog) == ("", "")


def hazards(desk):
    return desk.session.scene.zones[desk.id_of("Ally Rear")].conditions


def test_a_hazard_is_edited_where_it_lies_and_the_ready_one_stays(desk, dialog):
    ready = conditions.known(desk.session.scene, terrain=True)
    tick(desk, dialog, "hazards", "Fire")
    desk.press(dialog.hazards, "Edit Fire")
    editor = desk.dialog(HazardDialog)
    forms.fill(desk, editor.form, name="Embers")
    forms.choose(desk, editor.form, ends="For some rounds")
    desk.click(editor.go)
    assert [(each.name, each.rounds, each.tags) for each in hazards(desk)] == [("Embers", 1, ("fire",))]
    assert (listed(dialog), conditions.known(desk.session.scene, terrain=True)) == (("Embers", ""), ready)


def test_a_new_hazard_can_be_secret_and_end_with_the_acting_units_breath(desk, dialog):
    desk.press(dialog, "New Hazard…")
    editor = desk.dialog(HazardDialog)
    forms.fill(desk, editor.form, name="Fumes", harm="1")
    forms.choose(desk, editor.form, ends="Until the breath ends")
    forms.tick(desk, editor.form, "secret")
    desk.click(editor.go)
    assert [(each.ends, each.anchor) for each in hazards(desk)] == [("turn-end", desk.id_of("Oni"))]
    assert (listed(dialog), seen_by_players(desk)) == (("", "Fumes"), ())
