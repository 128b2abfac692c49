"""A draft can be undone and is never lost unasked, and the editor says what is odd about it."""

import pytest

from gm_companion.model.abilities.records import SELF, Ability, Avoid, Cost
from gm_companion.model.konsei.records import Kit
from tests.ui.driver.forms import fill, find, open_gear, start, tick
from tests.ui.forms.abilities.test_entering import STRIKE, Editing, as_ability


def test_a_removed_ability_comes_back_and_goes_again(desk):
    both = (as_ability(STRIKE), as_ability(STRIKE | {"name": "Other"}))
    editing = Editing(desk, *both)
    desk.click(editing.maneuvers.remover)
    desk.keys("Ctrl+Z")
    assert editing.dialog.form.draft().abilities == both
    desk.press(editing.dialog, "Redo")
    assert editing.save() == both[1:]


def test_undo_goes_back_through_drafts_that_could_not_be_saved(desk):
    editing = Editing(desk, as_ability(STRIKE))
    find(desk, "remind the", "heal")
    desk.press(editing.dialog, "Undo")
    assert len(editing.form.draft().effects) == 2
    desk.press(editing.dialog, "Undo")
    assert editing.form.draft() == as_ability(STRIKE)


def test_cancel_warns_of_a_changed_draft_and_again_after_more_changes(desk):
    editing = Editing(desk, as_ability(STRIKE))
    for _ in range(2):
        desk.click(editing.maneuvers.copier)
        desk.press(editing.dialog, "Cancel")
        assert editing.dialog.isVisible() and "not saved" in editing.dialog.error.text()
    desk.press(editing.dialog, "Cancel")
    assert editing.saved == []


def test_one_tick_makes_a_long_attack_melee(desk):
    editing = Editing(desk, as_ability(STRIKE | {"who": {"reach": "near"}}))
    assert "(ranged)" in editing.form.words.law(editing.form.draft())
    tick(desk, editing.form, "melee")
    assert not editing.save()[0].is_ranged


def test_it_is_the_user_who_moves_to_the_targets_zone(desk):
    editing = Editing(desk, as_ability(STRIKE | {"effects": [{"do": "move"}]}))
    find(desk, "set to target's")
    assert [(move.to, move.who) for move in editing.save()[0].effects] == [("target", SELF)]


def test_what_is_odd_about_a_class_is_said_and_a_misspelt_skill_gets_a_suggestion(desk):
    novice = ("Speed", "Hardiness", "Perception", "Bearing")
    kit = Kit("Odd", kind="class", trained=("Speed",), novice=novice, abilities=(Ability("Vast", cost=Cost(9)),))
    dialog = open_gear(desk, kit, print)
    for words in ("4 Novice skills", "both Trained and Novice: Speed", "Vast costs 9 Energy"):
        assert words in dialog.form.cautions.text()
    desk.click_tab(dialog.form.tabs.tabBar(), "Skills")
    fill(desk, dialog.form, may_master="Swordmanship")
    assert "Did you mean Swordsmanship?" in dialog.form.inputs["may_master"].error.text()
    desk.discard(dialog)


def test_a_spell_offers_to_make_the_slots_that_it_spends(desk):
    editing = Editing(desk)
    start(desk, "spell", "It")
    assert "counter-maker" in editing.shown()
    desk.discard(editing.dialog)


@pytest.mark.parametrize("shape", ["charge", "bodyguard", "taunt", "last stand", "poison"])
def test_a_shape_can_be_saved_as_it_comes(desk, shape):
    editing = Editing(desk)
    start(desk, shape, "It")
    assert [ability.name for ability in editing.save()] == ["It"]


def test_in_a_change_the_word_skill_finds_its_limit_first(desk):
    editing = Editing(desk, as_ability(STRIKE))
    find(desk, "change pierce", "skill", "=Speed")
    assert editing.form.draft().modifiers[0].only[0].names == ("Speed",)
    desk.keys("Escape")
    desk.discard(editing.dialog)


def test_typing_goes_to_the_finder_though_completions_were_open(desk):
    editing = Editing(desk, as_ability(STRIKE))
    find(desk, "spends", "=Go", "heal")
    assert (editing.form.draft().cost.counter, len(editing.form.draft().effects)) == ("Go", 2)
    desk.discard(editing.dialog)


def test_a_bodyguard_is_made_from_everyday_words(desk):
    editing = Editing(desk, Ability("It", when="struck"))
    find(desk, "set off ally", "take hit")
    (made,) = editing.save()
    assert (made.watch.side, made.effects) == ("allies", (Avoid(instead=True),))
