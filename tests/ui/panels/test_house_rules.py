"""The House Rules panel, with the GM's own conditions and hazards."""

import pytest

from gm_companion.content import GAMES
from gm_companion.model.abilities.records import Formula, plain_modifiers
from gm_companion.model.abilities.recurring import recurring_of
from gm_companion.model.records import ConditionKind
from tests.ui.driver.forms import add_change, choose, fill, open_kinds, tick

ODD_NAME = '<b>Oni</b> & "Co"'


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_is_switched_marked_and_undone(open_desk, game):
    desk = open_desk(game)
    panel = desk.panel("house-rules")
    for rule in desk.session.game.house_rules:
        view = panel.rules[rule.id]
        before = desk.session.campaign.file.step
        assert not view.changed.isVisible()
        desk.click(desk.scroll_to(view.title))
        desk.keys("Space" if rule.is_switch else "Up")
        wanted = 1 - rule.default if rule.is_switch else rule.default + 1
        assert (desk.session.scene.rule(rule.id), view.changed.isVisible(), desk.session.campaign.file.step) == (
            wanted,
            True,
            before + 1,
        )
        desk.click(desk.scroll_to(view.changed))
        assert desk.session.scene.rule(rule.id) == rule.default
        desk.from_menu("undo")
        assert (view.control.isChecked() if rule.is_switch else view.control.value()) == wanted


def test_the_campaign_is_renamed(desk):
    name = desk.panel("house-rules").name
    old = name.text()
    desk.type("", into=name.editor)
    desk.keys("Return")
    assert "cannot be empty" in name.error.text()
    desk.type(ODD_NAME)
    desk.keys("Return")
    assert desk.window.windowTitle().startswith(ODD_NAME)
    desk.from_menu("undo")
    assert name.text() == old


def test_a_condition_of_the_gms_own_changes_a_roll(desk):
    desk.play("add Aoi side=ally courage=3")
    page = open_kinds(desk, "Conditions")
    before = desk.session.campaign.file.step
    desk.press(page, "New condition")
    desk.type("Cursed")
    desk.keys("Return")
    fill(desk, add_change(desk, page.form, "Every 2d10 roll"), amount="-4")
    choose(desk, page.form, ends="For some rounds")
    fill(desk, page.form, rounds="2", law="Ill luck.")
    tick(desk, page.form, "secret")
    assert desk.session.campaign.file.step == before + 8
    made = page.kind.condition
    assert (made.ends, made.rounds, made.law, made.secret) == ("rounds", 2, "Ill luck.", True)
    desk.play("condition Aoi Cursed")
    assert desk.play("check Aoi courage tn=11 dice=4,6")["total"] == 10 + 3 - 4


def test_a_hazard_is_edited_deleted_and_brought_back(desk):
    page = open_kinds(desk, "Hazards")
    fill(desk, page.form, name="Swamp")
    name = page.form.inputs["name"]
    assert (name.text(), "already" in name.error.text()) == ("Swamp", True)
    fill(desk, page.form, name="Defenseless")
    assert "already a condition called Defenseless" in name.error.text()
    fill(desk, page.form, name="Blaze")
    desk.press(page, "Remove change")
    desk.press(page, "Delete hazard")
    assert "Blaze" not in [kind.condition.name for kind in desk.session.campaign.state.of(ConditionKind).values()]
    open_kinds(desk, "Rules")
    desk.from_menu("undo")
    desk.from_menu("undo")
    assert page.isVisible()
    assert (name.text(), page.form.read().modifiers) == ("Blaze", plain_modifiers({"lull-wounds": 1}))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("tab", "noun"), [("Conditions", "condition"), ("Hazards", "hazard")])
def test_a_ready_one_can_repeat_harm_and_have_tags(open_desk, game, tab, noun):
    desk = open_desk(game)
    page = open_kinds(desk, tab)
    desk.press(page, f"New {noun}")
    fill(desk, page.form, name="Acid", harm="1d4", tags="acid")
    made = page.kind.condition
    assert (made.name, recurring_of(made).amount, made.tags) == ("Acid", Formula(1, 4), ("acid",))


@pytest.mark.parametrize("game", GAMES)
def test_looking_through_the_ready_ones_changes_none(open_desk, game):
    desk = open_desk(game)
    before = desk.session.campaign.file.step
    for tab in ("Conditions", "Hazards"):
        page = open_kinds(desk, tab)
        for number in range(len(page.kinds)):
            desk.click_row(page.list, number)
            desk.window.flush()
    assert desk.session.campaign.file.step == before


def test_harm_that_recurs_can_be_made_such_that_nothing_lessens_it_and_stays_so(open_desk):
    desk = open_desk("exigency")
    page = open_kinds(desk, "Conditions")
    desk.press(page, "New condition")
    fill(desk, page.form, name="Acid", harm="1d4")
    choose(desk, page.form, **{"harm-sure": "By nothing"})
    fill(desk, page.form, harm="2")
    ((harm,),) = (trigger.effects for trigger in page.kind.condition.abilities)
    assert (harm.amount, harm.sure) == (2, True)
