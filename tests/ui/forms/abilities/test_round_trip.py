"""The editor changes nothing that the GM did not, and can reach all that an ability holds."""

import random
from typing import get_args

import pytest
from msgspec import json
from msgspec.structs import fields

from gm_companion.content import GAMES
from gm_companion.model import conditions
from gm_companion.model.abilities import faults, records
from gm_companion.model.abilities.suggestions import Suggestions
from gm_companion.model.records import RollTable
from gm_companion.ui.forms.abilities.ability_form import AbilityForm
from gm_companion.ui.forms.abilities.branch import Setting
from gm_companion.ui.forms.abilities.effects import EffectForm, RowEffects
from gm_companion.ui.forms.abilities.modifiers import ModifierForm
from gm_companion.ui.forms.abilities.rows import Rows
from gm_companion.ui.forms.abilities.scopes import Clauses
from gm_companion.ui.forms.abilities.starting import starting_points
from gm_companion.ui.forms.condition_form import ConditionForm


def comes_back(editor, value):
    editor.show_value(value)
    return editor.draft() == value and not any(editor.unreadable())


@pytest.mark.parametrize("game", GAMES)
def test_every_stock_ability_condition_and_row_is_read_back_as_it_was_shown(open_desk, qtbot, game):
    session = open_desk(game).session
    scene = session.scene
    abilities = [ability for gear in Suggestions(scene).library_gear for ability in gear.abilities]
    rows = {repr(row.effects): row.effects for table in scene.state.of(RollTable).values() for row in table.rows}
    values = {
        AbilityForm(session): abilities,
        RowEffects(session): rows.values(),
        ConditionForm(session): conditions.known(scene).values(),
        ConditionForm(session, terrain=True): conditions.known(scene, terrain=True).values(),
    }
    assert len(abilities) > 20
    for editor, stock in values.items():
        qtbot.addWidget(editor)
        assert [value for value in stock if not comes_back(editor, value)] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_shape_lacks_at_most_what_it_is_to_do(open_desk, game):
    scene = open_desk(game).session.scene
    for shape in starting_points(game).shapes:
        expected = [("law",)] if shape.title in ("Trigger", "Reminder") else []
        assert [fault.path for fault in faults.of_ability(scene, shape.ability)] == expected, shape.title


def names_in(record, prefix=""):
    return {prefix + field.name for field in fields(record)}


def test_every_field_of_the_schema_has_a_part(desk):
    session = desk.session

    def missing(form, *wanted):
        return set().union(*wanted) - set(form.parts)

    who = names_in(records.Who, "who.") - {"who.pick", "who.not_self"}  # these go with `who` and `who.side`
    own = names_in(records.Ability), names_in(records.Cost, "cost."), names_in(records.AbilityTest, "test.")
    assert missing(AbilityForm(session), who, *own) == {"cost", "test.kind", "other_names"}
    assert missing(ModifierForm(session), names_in(records.Modifier)) == set()
    assert missing(ConditionForm(session), names_in(records.Condition)) == {
        "subject",
        "giver",
        "laid",
    }  # which play sets
    for kind in get_args(records.Effect):
        assert missing(EffectForm(session, kind), names_in(kind), who) <= {"pool"}, kind  # Konsei has one pool


def test_every_kind_of_effect_and_of_clause_is_on_offer(desk):
    form = AbilityForm(desk.session)
    form.show_value(records.Ability(when="defence"))
    assert {type(effect) for _, effect in form.nested["effects"].offers()} == set(get_args(records.Effect))
    clauses = Clauses(desk.session, "Only if", "limit", {"self": "It"})
    assert "source" not in {clause.fact for _, clause in clauses.offers()}
    clauses.setting = Setting(depth=1)  # within a condition, which has a giver
    assert {clause.fact for _, clause in clauses.offers()} == set(get_args(records.Fact))


def out_of_sight(editor):
    """The parts that hold a value and are not shown."""
    if isinstance(editor, Rows):
        return [name for each in editor.editors for name in out_of_sight(each)]
    value = editor.draft()
    shown = {name for name, cell in editor.cells.items() if not cell.isHidden()}
    hidden = [name for name, part in editor.parts.items() if name not in shown and not part.is_blank(value)]
    return hidden + [name for part, each in editor.nested.items() if part in shown for name in out_of_sight(each)]


def all_entries(editor):
    inner = (
        editor.editors if isinstance(editor, Rows) else [each for each in editor.nested.values() if not each.isHidden()]
    )
    own = [] if isinstance(editor, Rows) else editor.entries()
    return own + [entry for each in inner for entry in all_entries(each)]


@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_chosen_nothing_works_out_of_sight_and_the_draft_can_be_stored(open_desk, qtbot, game):
    session = open_desk(game).session
    form, fresh = AbilityForm(session), AbilityForm(session)
    qtbot.addWidget(form)
    qtbot.addWidget(fresh)
    chance = random.Random(14)
    for shape in starting_points(game).shapes:
        form.show_value(shape.ability)
        for _ in range(8):
            by_group = {}
            for entry in (*all_entries(form), *(each for each in form.fields() if each.path[0] == "Set")):
                by_group.setdefault(entry.path[:-1], []).append(entry)
            entry = chance.choice(chance.choice(list(by_group.values())))
            entry.run()
            draft = form.draft()
            assert out_of_sight(form) == [], (shape.title, entry.path)
            assert json.decode(json.encode(draft), type=records.Ability) == draft
        assert comes_back(fresh, draft)
