"""Keeping secrets from the window: the tray's Secret, and the Conditions dialog."""

import pytest

from tests.model.konsei.gear import PARRY, arm
from tests.ui.driver.conditions import borne, click_ready, open_for
from tests.ui.driver.forms import choose, tick
from tests.ui.panels.tray.choosing import roll


@pytest.fixture
def duel(desk):
    desk.play("add Aoi party=yes fate-uses=1", "add Oni rank=elite finesse=2 wounds=9", "start")
    return desk


def turn_on_secret(desk):
    desk.click(desk.panel("dice").entry.secret)


def rolls(desk):
    """Each roll in the log, and whether the players were told of it."""
    return [(each.entry.event, each.entry.public) for each in desk.session.campaign.file.log() if each.entry.throws]


def test_the_trays_secret_covers_a_defence(duel):
    arm(duel.play, "Aoi", PARRY)
    duel.click_token("Aoi")
    roll(duel, "7 5", "Basic attack")
    turn_on_secret(duel)
    roll(duel, "9 8", "Parry")
    assert rolls(duel) == [("attack", True), ("defend", False)]


def test_the_trays_secret_covers_the_d100_that_a_nudge_brings(duel):
    duel.play("act Aoi")
    duel.click_token("Oni")
    roll(duel, "10 9", "Basic attack")
    turn_on_secret(duel)
    duel.choose("◆ 10 and 10")
    assert rolls(duel) == [("attack", True), ("mandate", False)]


def test_the_trays_secret_covers_an_overload_save(duel):
    duel.play("spend 6 force=yes")
    turn_on_secret(duel)
    duel.type("9 8", into=duel.panel("dice").entry.faces)
    duel.press(duel.panel("dice").prompts, "Roll the save")
    assert rolls(duel) == [("check", False)]


def test_the_trays_secret_covers_every_life_or_death_check_even_after_a_restart(duel, open_desk):
    duel.play("wound Aoi 9", "wound Oni 9")
    turn_on_secret(duel)
    duel.press(duel.window.turn_bar, "Finish")
    duel.window.close()
    again = open_desk(path=duel.play.path)
    while again.session.scene.encounter.prompts[-1].kind != "survival":
        again.press(again.panel("dice").prompts, "Dismiss")
    again.type("9 8", into=again.panel("dice").entry.faces)
    again.press(again.panel("dice").prompts, "Roll the check")
    assert [public for event, public in rolls(again) if event == "survival"] == [False, False]


def test_the_trays_secret_covers_the_damage_and_the_save_in_exigency(open_desk):
    desk = open_desk("exigency")
    desk.play("add Aoi side=ally gear=Knife", "add Thug hp=90", "start dice=9,1")
    turn_on_secret(desk)
    roll(desk, "80 20 1 1", "Knife")
    assert rolls(desk)[1:] == [("attack", False), ("damage", False), ("save", False)]


@pytest.mark.parametrize("name", ["Possessed", "Bleeding"])
def test_editing_a_secret_condition_in_the_form_leaves_it_secret(duel, name):
    duel.play(f"condition Oni {name} secret=yes checks=3 lasts=fight")
    dialog = open_for(duel, "Oni")
    click_ready(duel, dialog, name)
    choose(duel, dialog.form, ends="Until lifted")
    duel.press(dialog, "Give")
    (condition,) = borne(duel, "Oni")
    assert (condition.ends, condition.secret, condition.amount("checks")) == ("lifted", True, 3)


def test_the_form_says_when_it_would_make_a_secret_condition_public(duel):
    duel.play("condition Oni Possessed secret=yes until=Aoi")
    dialog = open_for(duel, "Oni")
    duel.type("Poss")
    assert dialog.form.anchor.currentText() == "Aoi" and "players will see" not in dialog.remarks.text()
    tick(duel, dialog.form, "secret")
    assert "players will see" in dialog.remarks.text()
