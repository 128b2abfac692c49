"""The Tables panel under a hurried hand."""

from gm_companion.ui.widgets.table_rows import RANGE, TEXT, TITLE


def test_a_roll_and_a_refusal_move_no_row(desk):
    panel = desk.panel("tables")
    place = panel.view.geometry()
    for dice in ("5", "101"):
        desk.type(f"{dice}\n", into=panel.dice)
        assert panel.view.geometry() == place
    assert panel.result.isVisible() and panel.error.isVisible()


def test_the_row_that_was_rolled_is_the_one_that_buttons_act_on(desk):
    panel = desk.panel("tables")
    desk.type("95\n", into=panel.dice)
    desk.press(panel, "Remove row")
    assert "Gap at 91-100" in panel.flaws.text()


def test_a_half_typed_range_outlasts_a_click_elsewhere_until_it_is_given_up(desk):
    view = desk.panel("tables").view
    desk.click_row(view, 1, RANGE)
    desk.type("25-1")
    desk.click_row(view, 3, TEXT)
    desk.click_row(view, 1, RANGE)
    desk.keys("Return")
    assert view.editor.text() == "25-1"
    desk.keys("Esc", "Return")
    assert view.editor.text() == "11–20"


def test_on_a_mac_backspace_deletes_a_row_but_not_straight_after_typing(desk, monkeypatch):
    monkeypatch.setattr("gm_companion.ui.keyboard.on_mac", lambda: True)
    view = desk.panel("tables").view
    desk.click_row(view, 0, TITLE)
    desk.type("Thunder\n")
    desk.keys("Backspace")
    assert len(view.rows) == 10
    desk.click_row(view, 1, TITLE)
    desk.keys("Backspace")
    assert len(view.rows) == 9


def test_a_double_click_on_remove_row_removes_one(desk):
    panel = desk.panel("tables")
    desk.double_click(desk.button(panel, "Remove row"))
    assert len(panel.view.rows) == 9


def test_an_edited_row_is_signalled(desk):
    view, changed = desk.panel("tables").view, []
    view.model().dataChanged.connect(lambda first: changed.append(first.row()))
    desk.click_row(view, 2, TITLE)
    desk.type("Thunder\n")
    assert changed == [2]


def test_at_large_text_every_column_is_in_sight_and_the_table_is_deleted_from_a_menu(open_desk):
    desk = open_desk("exigency", text_size=150, height=700)
    panel = desk.panel("tables")
    assert panel.view.horizontalHeader().length() <= panel.view.viewport().width()
    shown = panel.table.id
    desk.press(panel, "More for this table")
    desk.click_entries("Delete")
    assert shown not in panel.tables
