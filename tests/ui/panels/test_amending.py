"""Amending the past from the log."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from gm_companion.ui.dialogs.amend import AmendDialog
from gm_companion.ui.panels.tray.last_result import LastResult
from tests.model.konsei.gear import PARRY, arm


@pytest.fixture
def fight(desk):
    desk.play(
        "add Aoi side=ally initiative=9", 'add Oni zone="Ally Front" wounds=5', 'add Gaki zone="Ally Front" wounds=5'
    )
    desk.play("start", "wound Oni 2", "note Kept", "roll 2d6 luck")
    return desk


def from_log(desk, words, entry):
    view = desk.panel("log").view
    desk.right_click(view.viewport(), view.cursorRect(view.document().find(words)).center())
    desk.click_entries(entry)


def previewed(desk, dialog):
    while dialog._pause.isActive():
        QTest.qWait(20)
    desk.settle()
    return dialog.preview.toPlainText()


def input_of(dialog, name):
    return next(each for each in dialog.form.fields if each.accessibleName().startswith(name))


def wounds(desk):
    return [desk.play.unit(name)["wounds"] for name in ("Oni", "Gaki")]


def test_a_change_is_previewed_and_then_is_one_undo_step(fight):
    view = fight.panel("log").view
    before = view.toPlainText()
    from_log(fight, "Oni takes", "Change…")
    dialog = fight.dialog(AmendDialog)
    assert not dialog.isModal()
    fight.pick(input_of(dialog, "Target"), "Gaki")
    fight.type("3", into=input_of(dialog, "Amount"))
    preview = previewed(fight, dialog)
    assert "Oni Wounds: 3 of 5 → 5 of 5" in preview and "− Oni takes 2" in preview and "+ Gaki takes 3" in preview
    assert wounds(fight) == [3, 5]
    fight.press(dialog, "Amend")
    after = view.toPlainText()
    assert (wounds(fight), "Oni takes" in after, "Gaki takes 3" in after) == ([5, 2], False, True)
    fight.keys("Ctrl+Z")
    assert (wounds(fight), view.toPlainText()) == ([3, 5], before)
    fight.keys("Ctrl+Shift+Z")
    assert view.toPlainText() == after


def test_the_dice_fields_follow_the_change_and_what_is_typed_in_them_counts(fight):
    fight.play("check Oni courage tn=11 total=9")
    from_log(fight, "as called", "Change…")
    dialog = fight.dialog(AmendDialog)
    assert input_of(dialog, "Oni's check").text() == "9"
    fight.type("4 11", into=input_of(dialog, "Oni's check"))
    fight.pick(input_of(dialog, "Unit"), "Gaki")
    assert previewed(fight, dialog).startswith("Gaki's check")
    fight.type("12", into=input_of(dialog, "Gaki's check"))
    assert "= 12" in previewed(fight, dialog)
    fight.press(dialog, "Amend")
    assert fight.play.log()[-1].startswith("Gaki") and "= 12" in fight.play.log()[-1]


def test_an_old_step_is_reached_from_the_logs_menu_and_nothing_covers_the_text(fight):
    fight.play(*["wound Gaki,Aoi 1", "heal Gaki,Aoi 1"] * 9)
    view = fight.panel("log").view
    fight.right_click(view.viewport(), view.viewport().rect().center())
    fight.click_entries("Go to Step", "wound Oni (round 1, Aoi acting)")
    assert view.firstVisibleBlock().text().startswith("Oni takes 2")
    assert view.latest.mapTo(view, QPoint()).y() > view.viewport().geometry().bottom()
    fight.keys("Menu", "Down", "Return")
    assert "wound Oni" in fight.dialog(AmendDialog).step.currentText()


def test_the_keyboard_strikes_out_the_entry_at_the_cursor(fight):
    fight.panel("log")
    fight.keys("Ctrl+5", "End", "Up", "Up", "Menu", "Down", "Down", "Return")
    dialog = fight.dialog(AmendDialog)
    assert (dialog.way.currentText(), dialog.step.currentText()) == ("Strike out", "5. wound Oni (round 1, Aoi acting)")
    fight.keys("Return")
    assert wounds(fight) == [5, 5]


def test_undo_to_here_keeps_the_entry_and_the_notes(fight):
    fight.play("wound Gaki 1")
    from_log(fight, "Oni takes", "Undo to Here…")
    fight.press(fight.dialog(AmendDialog), "Undo to here")
    assert (wounds(fight), "luck" in fight.panel("log").view.toPlainText()) == ([3, 5], False)
    assert "Kept" in str(fight.play.records())


def test_what_could_no_longer_happen_is_named_before_it_is_dropped(fight):
    fight.play("add Tengu", "wound Tengu 1")
    from_log(fight, "Tengu is added", "Strike Out…")
    dialog = fight.dialog(AmendDialog)
    assert "Could no longer happen\n✕ Wound Tengu." in previewed(fight, dialog)
    fight.press(dialog, "Strike out, and drop 1")
    assert fight.play.names() == ["Aoi", "Oni", "Gaki"]


def test_dice_rolled_for_the_preview_are_kept_though_play_goes_on(fight):
    from_log(fight, "Oni takes", "Change…")
    dialog = fight.dialog(AmendDialog)
    fight.type("roll 9d100 afresh", into=dialog.form.line)
    faces = next(line for line in previewed(fight, dialog).splitlines() if "[" in line).strip()
    fight.play("roll 5d6")
    assert faces in previewed(fight, dialog)
    fight.press(dialog, "Amend")
    assert faces in "\n".join(fight.play.log())


def test_a_rule_that_objects_to_the_change_can_be_overridden(fight):
    from_log(fight, "Oni takes", "Change…")
    dialog = fight.dialog(AmendDialog)
    fight.type("spend 99", into=dialog.form.line)
    assert "Energy" in previewed(fight, dialog)
    fight.press(dialog, "Amend")
    assert dialog.error.isVisible() and wounds(fight) == [3, 5]
    fight.click(dialog.override)
    fight.press(dialog, "Amend")
    assert "overrides a rule" in fight.panel("log").view.toPlainText()


def test_a_step_that_is_undone_meanwhile_is_not_swapped_for_another(fight):
    from_log(fight, "luck", "Strike Out…")
    dialog = fight.dialog(AmendDialog)
    fight.play("undo")
    previewed(fight, dialog)
    fight.press(dialog, "Amend")
    assert wounds(fight) == [3, 5]


def test_an_entry_that_is_not_of_the_open_fight_says_why_it_cannot_be_amended(fight):
    fight.play("finish")
    from_log(fight, "luck", "Change…")
    assert "not of the fight" in fight.notice


def test_the_tray_shows_the_last_roll_of_the_corrected_story(fight):
    fight.play("roll 1d4 slip", f"strike {fight.play.campaign.file.step + 1}")
    assert "luck" in LastResult().after(None, fight.play.campaign).words


def test_a_defence_that_newly_arises_is_offered_and_one_that_lapses_is_not(fight):
    for name in ("Oni", "Gaki"):
        arm(fight.play, name, PARRY)
    fight.play("act Aoi", "attack Oni dice=9,7 hold=yes", "defend Parry dice=1,2", "roll 1d6 later")
    fight.keys("Ctrl+Shift+L")
    dialog = fight.dialog(AmendDialog)
    fight.pick(dialog.step, dialog.step.itemText(1))
    previewed(fight, dialog)
    assert input_of(dialog, "Oni's answer").currentText() == "Defend with Parry"
    fight.pick(input_of(dialog, "Target"), "Gaki")
    assert "Gaki could now defend" in previewed(fight, dialog)
    assert not any(each.accessibleName().startswith("Oni's answer") for each in dialog.form.fields)
    fight.pick(input_of(dialog, "New: Gaki's answer"), "Defend with Parry")
    previewed(fight, dialog)
    fight.type("10 9", into=input_of(dialog, "Gaki's defence"))
    previewed(fight, dialog)
    fight.press(dialog, "Amend")
    assert wounds(fight) == [3, 5] and "Parry" in "".join(fight.play.log())
