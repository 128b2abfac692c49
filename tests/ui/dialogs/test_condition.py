"""The Conditions dialog, which gives exactly what its form shows."""

import pytest
from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities.records import Condition, Formula, plain_modifiers
from gm_companion.model.abilities.recurring import recurring_of
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.commands.unit_conditions import GiveCondition
from gm_companion.model.records import ConditionKind
from gm_companion.ui.dialogs.condition import ConditionDialog
from tests.ui.driver.conditions import borne, click_ready, open_for
from tests.ui.driver.forms import add_change, choose, fill, open_kinds, tick


@pytest.fixture
def duel(desk):
    desk.play("add Aoi side=ally courage=3 finesse=1", "add Oni rank=elite wounds=4 defense=14 courage=3", "start")
    return desk


def known(desk, name):
    return conditions.known(desk.session.scene)[name]


def test_a_timed_condition_is_given_and_the_lull_lists_it(duel):
    click_ready(duel, open_for(duel, "Oni"), "Bleeding")
    duel.keys("Return")
    duel.from_menu("pass-all")
    assert "Oni takes 1 Wound: Bleeding" in duel.panel("dice").page.words.text()
    duel.choose("Begin round 2")
    assert duel.play.unit("Oni")["wounds"] == 3


def test_a_new_poison_starts_as_one_wound_and_not_as_a_cure(duel):
    dialog = open_for(duel, "Oni")
    duel.type("Venom")
    add_change(duel, dialog.form, "Wounds at")
    duel.press(dialog, "Give")
    duel.play("pass all", "next")
    assert (duel.play.unit("Oni")["wounds"], borne(duel, "Oni")[0].name) == (3, "Venom")


def test_a_ready_condition_under_another_name_does_all_that_the_form_shows(duel):
    dialog = open_for(duel, "Oni")
    click_ready(duel, dialog, "Bleeding")
    duel.click(dialog.form.name)
    duel.keys("End")
    duel.type(" badly")
    [change] = dialog.form.nested["modifiers"].editors
    assert (change.chosen("what"), int(change.inputs["amount"].text())) == ("lull-wounds", 1)
    duel.keys("Return")
    assert borne(duel, "Oni") == [replace(known(duel, "Bleeding"), name="Bleeding badly")]
    duel.play("pass all", "next")
    assert duel.play.unit("Oni")["wounds"] == 3


def test_what_is_taken_out_of_a_ready_condition_stays_out(duel):
    veiled = Condition("Veiled", "Unseen.", plain_modifiers({"checks": -1, "defense": 2}), secret=True)
    duel.session.run(SaveRecord(ConditionKind(condition=veiled)))
    dialog = open_for(duel, "Oni")
    click_ready(duel, dialog, "Veiled")
    duel.press(dialog, "Remove change 1")
    tick(duel, dialog.form, "secret")
    choose(duel, dialog.form, ends="For some rounds")
    fill(duel, dialog.form, rounds="3", law="Seen.")
    duel.press(dialog, "Give")
    assert borne(duel, "Oni") == [Condition("Veiled", "Seen.", plain_modifiers({"defense": 2}), "rounds", 3)]
    assert known(duel, "Veiled") == veiled


@pytest.mark.parametrize(("name", "remark"), [("Defenseles", ""), ("Def", ""), ("Bleeding", "not the ready Bleeding")])
def test_a_name_brings_nothing_that_the_form_does_not_show(duel, name, remark):
    dialog = open_for(duel, "Oni")
    fill(duel, dialog.form, name=name)
    assert remark in dialog.remarks.text()
    duel.press(dialog, "Give")
    assert (borne(duel, "Oni"), duel.play.unit("Oni")["defense"]) == ([Condition(name)], 14)


def test_any_of_many_conditions_is_found_by_typing_or_by_scrolling(duel):
    for number in range(30):
        duel.session.run(
            SaveRecord(
                ConditionKind(condition=Condition(f"Woe {number:02}", modifiers=plain_modifiers({"checks": -number})))
            )
        )
    open_for(duel, "Oni")
    duel.type("e 2")
    duel.keys("Down", "Return")
    click_ready(duel, open_for(duel, "Oni"), "Woe 29")
    duel.keys("Return")
    assert borne(duel, "Oni") == [known(duel, "Woe 21"), known(duel, "Woe 29")]


def test_the_form_says_when_the_rules_know_a_name(duel):
    dialog = open_for(duel, "Oni")
    click_ready(duel, dialog, "Defenseless")
    assert "know Defenseless by its name" in dialog.remarks.text()
    fill(duel, dialog.form, name="Defenseless and cold")
    assert "only by that name" in dialog.remarks.text()
    fill(duel, dialog.form, name="defenseless")
    assert "know Defenseless by its name" in dialog.remarks.text()
    duel.press(dialog, "Give")
    assert duel.play.unit("Oni")["defense"] < 14


@pytest.mark.parametrize(
    ("game", "typed", "state"),
    [("konsei", "fled", "Fled"), ("konsei", "Dead", "Dead"), ("exigency", "Out", "Out of the fight")],
)
def test_a_state_is_explained_given_and_lifted(open_desk, game, typed, state):
    desk = open_desk(game)
    desk.play("add Oni")
    dialog = open_for(desk, "Oni")
    desk.type(typed, into=dialog.form.name)
    assert "as a state: Oni takes no more turns" in dialog.remarks.text()
    assert [name for name, cell in dialog.form.cells.items() if cell.isVisible()] == ["name"]
    assert desk.session.cards()[desk.id_of("Oni")].standing
    desk.keys("Return")
    assert desk.session.cards()[desk.id_of("Oni")].conditions == (state,)
    desk.press(open_for(desk, "Oni"), state)
    assert state not in desk.session.cards()[desk.id_of("Oni")].conditions


def test_a_condition_lasts_until_the_breath_of_whoever_is_chosen(duel):
    dialog = open_for(duel, "Oni")
    click_ready(duel, dialog, "Shaken")
    assert dialog.form.anchor.currentText() == "Oni"
    duel.pick(dialog.form.anchor, "Aoi")
    duel.press(dialog, "Give")
    assert borne(duel, "Oni") == [replace(known(duel, "Shaken"), anchor=duel.id_of("Aoi"))]


def test_what_is_borne_is_lifted_and_its_replacing_is_foretold(duel):
    duel.play("condition Oni Bound", "condition Oni Bleeding")
    duel.session.run(GiveCondition(duel.id_of("Oni"), Condition("Dead")))  # as a weapon might inflict
    dialog = open_for(duel, "Oni")
    click_ready(duel, dialog, "Bound")
    assert dialog.remarks.text() == "It replaces the Bound that Oni bears."
    duel.press(dialog.borne, "Bound")
    duel.press(dialog.borne, "Dead")
    assert ([each.name for each in borne(duel, "Oni")], dialog.remarks.text()) == (["Bleeding"], "")


def test_the_dialog_names_its_unit_keeps_to_it_and_goes_with_it(duel):
    dialog = open_for(duel, "Oni")
    duel.move_aside(dialog)
    duel.select("Aoi")
    duel.play("set Oni name=Shuten")
    assert (dialog.windowTitle(), dialog.heading.text()) == ("Conditions of Shuten", "Give Shuten a condition")
    click_ready(duel, dialog, "Bound")
    duel.keys("Return")
    assert (borne(duel, "Shuten"), borne(duel, "Aoi")) == ([known(duel, "Bound")], [])
    duel.type("Half typed", into=open_for(duel, "Shuten").form.name)
    duel.play("remove Shuten")
    duel.settle()
    assert not duel.window.findChildren(ConditionDialog)


def test_a_condition_with_no_name_is_refused(duel):
    dialog = open_for(duel, "Oni")
    duel.keys("Return")
    assert (dialog.error.text(), borne(duel, "Oni")) == ("A name cannot be empty.", [])


@pytest.mark.parametrize(("game", "penalty"), [("konsei", -2), ("exigency", -20)])
def test_a_new_modifier_starts_at_the_games_usual_penalty(open_desk, game, penalty):
    desk = open_desk(game)
    id, name = next(iter(desk.session.game.modifiers.items()))
    page = open_kinds(desk, "Conditions")
    desk.press(page, "New condition")
    add_change(desk, page.form, name)
    assert page.kind.condition.modifiers == plain_modifiers({id: penalty})
    desk.play("add Aoi")
    assert add_change(desk, open_for(desk, "Aoi").form, name).draft().amount == penalty


def test_a_modifier_that_is_on_or_off_asks_for_no_amount(desk):
    page, name = open_kinds(desk, "Conditions"), desk.session.game.modifiers["rooted"]
    desk.press(page, "New condition")
    assert "amount" not in add_change(desk, page.form, name).inputs
    desk.play("add Aoi")
    dialog = open_for(desk, "Aoi")
    desk.type("Snared")
    assert "amount" not in add_change(desk, dialog.form, name).inputs
    desk.press(dialog, "Give")
    assert borne(desk, "Aoi")[0].modifiers == page.kind.condition.modifiers == plain_modifiers({"rooted": 1})


def test_giving_a_borne_condition_again_keeps_the_unit_that_it_is_aimed_at(duel):
    duel.play("condition Aoi Edge opening=2 until=Oni lasts=fight")
    click_ready(duel, open_for(duel, "Aoi"), "Edge")
    step = duel.session.campaign.file.step
    duel.keys("Return")
    assert duel.session.campaign.file.step == step + 1
    assert [each.anchor for each in borne(duel, "Aoi")] == [duel.id_of("Oni")]


def test_secret_stays_ticked_when_a_ready_condition_is_then_chosen(duel):
    dialog = open_for(duel, "Oni")
    tick(duel, dialog.form, "secret")
    duel.type("Shak\n", into=dialog.search)
    assert [(each.name, each.secret) for each in borne(duel, "Oni")] == [("Shaken", True)]
    assert duel.play.log()[-1] == "Oni gains Shaken (secret)"


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_harm_that_recurs_until_a_chosen_units_turn_ends_is_given_with_its_tags(open_desk, game):
    desk = open_desk(game)
    desk.play("add Aoi side=ally", "add Oni", "start")
    dialog = open_for(desk, "Oni")
    desk.type("Scalded")
    choose(desk, dialog.form, ends=f"Until the {desk.session.game.turn_word} ends")
    desk.pick(dialog.form.anchor, "Aoi")
    fill(desk, dialog.form, harm="1d4", tags="fire")
    desk.press(dialog, "Give")
    (given,) = borne(desk, "Oni")
    assert (given.ends, given.anchor, given.tags) == ("turn-end", desk.id_of("Aoi"), ("fire",))
    assert recurring_of(given).amount == Formula(1, 4)


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_every_ready_condition_is_given_whole(open_desk, game):
    desk = open_desk(game)
    desk.play("add Oni")
    dialog = open_for(desk, "Oni")
    for name, ready in conditions.known(desk.session.scene).items():
        click_ready(desk, dialog, name)
        assert dialog.form.read() == ready


def test_a_borne_condition_says_what_it_does(desk):
    desk.play('add "Big Oni"', "condition Big Oni Soaked defense=-2")
    dialog = open_for(desk, "Big Oni")
    assert dialog.laws.text() == "Soaked: Defense −2."
