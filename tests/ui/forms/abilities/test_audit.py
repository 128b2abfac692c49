"""The crawler meets the editor only with whatever gear comes first. Here it is audited with every part in use."""

import pytest

from gm_companion.content import GAMES
from gm_companion.model.abilities.suggestions import Suggestions
from gm_companion.ui.forms.abilities.gear_tabs import GearTabs
from tests.ui.driver import audit
from tests.ui.driver.forms import open_gear


@pytest.mark.parametrize("game", GAMES)
def test_the_longest_stock_abilities_fit_a_laptop_at_large_text(open_desk, game):
    desk = open_desk(game, text_size=150, height=700)
    stock = Suggestions(desk.session.scene).library_gear
    longest = sorted((each for gear in stock for each in gear.abilities), key=lambda each: -repr(each).count("("))[:5]
    dialog = open_gear(desk, type(stock[0])("Kit", abilities=tuple(longest)), lambda gear: None)
    editor = dialog.form.nested["abilities"]
    desk.click_tab(dialog.findChild(GearTabs).tabBar(), editor.plural)
    desk.click_row(editor.list, 0)
    for _ in longest:
        faults = [*audit.names(dialog), *audit.labels(dialog)]
        faults += [fault for control in audit.controls(editor.form) for fault in audit.by_mouse(desk, control)]
        assert faults == [], editor.form.record.name
        desk.keys("Down")
    assert editor.current == len(longest) - 1
    desk.discard(dialog)
