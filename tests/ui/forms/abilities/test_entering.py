"""Entering abilities in the editor, as a GM does."""

import pytest
from msgspec import convert

from gm_companion.model.abilities.records import Ability, Counter
from gm_companion.model.konsei.records import Kit
from tests.ui.driver.forms import add, choose, fill, find, open_gear, start

STRIKE = {"cost": {"energy": 2}, "who": {}, "test": {}, "effects": [{"do": "harm"}]}
BY_KEYBOARD = {
    "healing on an attack, which is for its user": (
        "strike",
        ("heal",),
        STRIKE | {"effects": [{"do": "harm"}, {"do": "heal", "who": {"pick": "self"}}]},
    ),
    "a number that is lowered": (
        "strike",
        ("lower cohesion", "=-1"),
        STRIKE | {"effects": [{"do": "harm"}, {"do": "adjust", "what": "cohesion", "amount": -1}]},
    ),
    "a stance that costs something to leave": (
        "stance",
        ("go amount", "=3", "once", "when it ends", "give a", "next breath", "defense", "=-2"),
        {
            "when": "stance",
            "cost": {"energy": 2},
            "modifiers": [{"what": "attacks", "amount": 3, "once": True}],
            "abilities": [
                {
                    "when": "ends",
                    "effects": [
                        {
                            "do": "condition",
                            "condition": {
                                "name": "It",
                                "ends": "breath",
                                "modifiers": [{"what": "defense", "amount": -2}],
                            },
                        }
                    ],
                }
            ],
        },
    ),
    "several attacks and more harm if all hit": (
        "strike",
        ("several att", "=3", "harm", "=1d6+wisdom", "all hit"),
        STRIKE
        | {
            "test": {"rolls": 3},
            "effects": [{"do": "harm"}, {"do": "harm", "on": "all", "amount": {"dice": 1, "attribute": "wisdom"}}],
        },
    ),
    "a trigger on a narrowed group": (
        "trigger",
        ("all in", "touching", "only on rank", "=squ", "cohesion", "=-1"),
        {
            "kind": "aptitude",
            "when": "lull",
            "who": {"pick": "all", "reach": "near", "only": [{"fact": "rank", "names": ["squad"]}]},
            "effects": [{"do": "adjust", "what": "cohesion", "amount": -1}],
        },
    ),
    "an aura of another number than its shape's": (
        "aura",
        ("set initiative", "any zone"),
        {
            "kind": "aptitude",
            "when": "always",
            "modifiers": [{"what": "initiative", "aura": {"pick": "all", "side": "allies", "reach": "far"}}],
        },
    ),
    "a summons of plain numbers": (
        "summons",
        ("go how many", "=3", "defense", "=7"),
        {
            "cost": {"energy": 3, "uses": 1, "per": "fight"},
            "effects": [
                {
                    "do": "summon",
                    "name": "Retainer",
                    "copies": 3,
                    "values": {"rank": "veteran", "wounds": "2", "defense": "7"},
                }
            ],
        },
    ),
}


def as_ability(fields):
    return convert({"name": "It", **fields}, Ability)


class Editing:
    def __init__(self, desk, *abilities):
        self.desk = desk
        self.saved = []
        self.dialog = open_gear(desk, Kit("Kit", kind="traits", abilities=abilities), self.saved.append)
        self.maneuvers = self.dialog.form.maneuvers
        self.form = self.maneuvers.form

    def save(self):
        """The abilities that were saved, or None."""
        self.desk.press(self.dialog, "Save")
        return self.saved[-1].abilities if self.saved else None

    def shown(self):
        return {name for name, cell in self.form.cells.items() if cell.isVisible()}


@pytest.mark.parametrize("case", BY_KEYBOARD)
def test_an_ability_is_entered_by_keyboard_alone(desk, case):
    shape, steps, expected = BY_KEYBOARD[case]
    editing = Editing(desk)
    start(desk, shape, "It")
    find(desk, *steps)
    desk.keys("Return")
    assert editing.saved[0].abilities == (as_ability(expected),)


def test_the_sentence_follows_each_key(desk):
    editing = Editing(desk, as_ability(STRIKE))
    find(desk, "go wounds", "=7")
    assert "7 Wounds" in editing.maneuvers.reading.words.text()
    desk.discard(editing.dialog)


def test_what_no_longer_applies_is_hidden_and_dropped_but_comes_back_with_its_choice(desk):
    strike = as_ability(STRIKE | {"test": {"modifier": 2, "rolls": 3}})
    editing = Editing(desk, strike)
    choose(desk, editing.form, test="No roll")
    assert not {"test.modifier", "test.rolls"} & editing.shown()
    choose(desk, editing.form, test="An attack")
    assert editing.form.draft() == strike
    choose(desk, editing.form, test="A chance in 100")
    assert editing.save() == (as_ability(STRIKE | {"test": {"kind": "chance", "number": 50}}),)


def test_an_impossible_combination_is_refused_beside_its_field_until_it_is_mended(desk):
    editing = Editing(desk, as_ability(STRIKE))
    choose(desk, editing.form, when="As a defence")
    error = editing.form.inputs["test"].error
    assert error.isVisible()
    assert editing.save() is None
    choose(desk, editing.form, test="A check")
    assert not error.isVisible()
    assert editing.save()[0].test.kind == "check"


def test_effects_are_never_dropped_unasked(desk):
    editing = Editing(desk, as_ability(STRIKE))
    choose(desk, editing.form, when="Always on")
    assert "no moment for an effect" in editing.form.nested["effects"].error.text()
    assert editing.save() is None
    desk.press(editing.dialog, "Remove effect 1, this maneuver")
    assert editing.save() == (Ability("It", when="always"),)


def test_saving_turns_to_the_ability_and_the_page_at_fault(desk):
    editing = Editing(desk, as_ability(STRIKE))
    start(desk, "reminder", "Blank")
    desk.click_row(editing.maneuvers.list, 0)
    desk.click_tab(editing.dialog.form.tabs.tabBar(), "Counters")
    assert editing.save() is None
    assert editing.form.inputs["law"].editor.hasFocus()
    desk.type("Bow.")
    assert editing.save()[1].law == "Bow."


def test_a_fault_that_an_ability_came_with_does_not_hold_up_the_others(desk):
    odd = Ability("Odd", skill="Juggling")
    editing = Editing(desk, odd)
    start(desk, "strike", "It")
    assert editing.save() == (odd, as_ability(STRIKE))


def test_a_counter_that_nobody_has_is_made_on_the_gear(desk):
    editing = Editing(desk, as_ability(STRIKE))
    find(desk, "spends", "=Gold")
    assert "counter-maker" not in editing.shown()
    desk.keys("Ctrl+A")
    desk.type("Zeal")
    desk.press(editing.dialog, "Make this counter")
    assert editing.maneuvers.isVisible()
    desk.type("\n")
    assert editing.saved[0].counters == (Counter("Zeal", full=3, refill="rest"),)
    assert editing.saved[0].abilities[0].cost.counter == "Zeal"


def test_a_name_completes_from_the_campaign_only_when_it_is_chosen(desk):
    desk.play("add Oni tags=zzeal")
    editing = Editing(desk, as_ability(STRIKE))
    find(desk, "against tag", "=zz, zz")
    desk.keys("Down", "Return")
    assert editing.form.draft().only[0].names == ("zz", "zzeal")
    desk.discard(editing.dialog)


def test_a_moment_is_chosen_by_typing_any_of_its_words(desk):
    editing = Editing(desk, as_ability(STRIKE))
    find(desk, "go when", "=about to f")
    assert editing.form.draft().when == "falling"
    desk.discard(editing.dialog)


def test_an_ability_is_copied_from_the_library(desk):
    editing = Editing(desk)
    desk.keys("Ctrl+N")
    desk.type("fireball\n")
    assert [(each.name, each.kind) for each in editing.save()] == [("Fireball", "spell")]


def test_a_trigger_that_comes_to_be_plain_recurring_harm_keeps_its_row(desk):
    editing = Editing(desk, as_ability(STRIKE))
    condition = add(desk, editing.form.nested["effects"], "Give a condition").nested["condition"]
    fill(desk, condition, harm="1d4")
    find(desk, "this condition lull trigger", "this trigger harm", "=2")
    assert condition.inputs["harm"].text() == "1d4"
    assert condition.nested["abilities"].isVisible()
    triggers = editing.save()[0].effects[1].condition.abilities
    assert [(each.when, each.effects[0].amount == 2) for each in triggers] == [("lull", False), ("lull", True)]
