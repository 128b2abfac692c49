"""Selecting several units, anywhere, and what can then be done to them all."""

import pytest
from PySide6.QtCore import QPoint, Qt

from gm_companion import content
from gm_companion.model import conditions
from gm_companion.ui.dialogs.add_unit import AddUnitDialog
from gm_companion.ui.dialogs.condition import ConditionDialog
from gm_companion.ui.konsei.wounds_dialog import WoundsDialog
from tests.ui import lists
from tests.ui.driver.crawler import Crawler
from tests.ui.driver.hands import SHIFT

CTRL = Qt.KeyboardModifier.ControlModifier
GAKI = ["Gaki 1", "Gaki 2", "Gaki 3"]


def with_a_crowd(desk):
    zone = desk.session.game.zone_word
    desk.play(f"add-{zone} Yard x=0 y=200", f"add-{zone} Gate x=100 y=200")
    desk.play(f"add Aoi party=yes {zone}=Yard", f"add Ren party=yes {zone}=Yard", f"add Gaki copies=3 {zone}=Gate")
    desk.settle()
    return desk


@pytest.fixture(params=content.GAMES)
def crowd(open_desk, request):
    return with_a_crowd(open_desk(request.param))


@pytest.fixture
def exigency(open_desk):
    return with_a_crowd(open_desk("exigency"))


def selected(desk):
    """The names that both lists and the map all show as selected."""
    shown = [
        sorted(row.card.name for row in desk.panel(id).list.rows.rows if row.selected) for id in ("count", "roster")
    ]
    shown.append(
        sorted(card.name for area in desk.board.areas.values() for card in area.cards if card.id in area.selected)
    )
    assert shown[0] == shown[1] == shown[2]
    return shown[0]


def click_in(desk, panel, name, *held):
    view = desk.panel(panel).list
    desk.click_row(view, [row.card.name for row in view.rows.rows].index(name), 0, *held)


def select_gaki(desk):
    desk.click_token("Gaki 1")
    desk.click(desk.board, desk.zone("Gate"), CTRL)


def those(desk, test):
    return [unit["name"] for unit in desk.play("show")["units"] if test(unit)]


@pytest.mark.parametrize("panel", ["count", "roster"])
def test_a_list_selects_with_ctrl_and_shift(crowd, panel):
    a, b, c, d, _ = [row.card.name for row in crowd.panel(panel).list.rows.rows]
    click_in(crowd, panel, b)
    click_in(crowd, panel, d, SHIFT)
    assert selected(crowd) == sorted([b, c, d])
    click_in(crowd, panel, c, CTRL)
    click_in(crowd, panel, a, CTRL)
    assert selected(crowd) == sorted([a, b, d])
    assert crowd.window.command_bar.selected.words == f"3 units: {b}, {d}, {a}"
    click_in(crowd, panel, a)
    crowd.keys("Shift+Down", "Shift+Down", "Shift+Up")
    assert selected(crowd) == sorted([a, b])
    crowd.keys("Ctrl+Down", "Ctrl+Down", "Ctrl+Space")
    assert selected(crowd) == sorted([a, b, d])
    crowd.keys("Ctrl+A")
    assert len(selected(crowd)) == 5
    crowd.keys("Escape")
    assert selected(crowd) == [d]


def test_the_map_selects_by_clicks_a_band_a_zone_and_keys(crowd):
    board = crowd.board
    crowd.click_token("Aoi")
    crowd.click(board, crowd.token("Gaki 2"), CTRL)
    assert selected(crowd) == ["Aoi", "Gaki 2"]
    crowd.click_token("Aoi")
    assert selected(crowd) == ["Aoi"]
    crowd.click(board, crowd.zone("Gate"), CTRL)
    assert selected(crowd) == ["Aoi", *GAKI]
    yard = board.rects[crowd.id_of("Yard")]
    crowd.drag(board, yard.bottomRight() - QPoint(2, 2), yard.topLeft())
    assert selected(crowd) == ["Aoi", "Ren"]
    crowd.click_token("Gaki 1")
    crowd.keys("Shift+Right")
    assert len(selected(crowd)) == 2
    crowd.keys("Ctrl+A")
    assert len(selected(crowd)) == 5


def test_the_party_list_and_the_menu_select_several(crowd):
    party = crowd.panel("encounters").party.list
    lists.pick(crowd, party, "Aoi")
    lists.pick(crowd, party, "Ren", CTRL)
    assert selected(crowd) == ["Aoi", "Ren"]
    crowd.from_menu("select-units", "The Enemies")
    assert selected(crowd) == GAKI


def test_a_selection_outlasts_what_is_done_to_it_and_its_undoing(crowd):
    select_gaki(crowd)
    crowd.press(crowd.window.command_bar, "Hide")
    assert those(crowd, lambda unit: unit["hidden"]) == selected(crowd) == GAKI
    crowd.keys("Ctrl+Z")
    assert (those(crowd, lambda unit: unit["hidden"]), selected(crowd)) == ([], GAKI)
    crowd.play("remove Gaki 3")
    assert selected(crowd) == GAKI[:2]
    crowd.press(crowd.window.command_bar, "Remove")
    assert (crowd.play.names(), selected(crowd)) == (["Aoi", "Ren"], [])


def test_what_is_for_one_unit_is_not_done_to_one_of_several(crowd):
    select_gaki(crowd)
    crowd.keys("Ctrl+D")
    assert (len(crowd.play.names()), crowd.notice) == (5, "That is done to one unit at a time, and 3 are selected.")
    crowd.close_notice()
    crowd.right_click(crowd.board, crowd.token("Gaki 1"))
    entries = crowd.menu_entries()
    assert entries[0] == "3 units" and "Remove" in entries and "Copy" not in entries


def test_own_dice_are_switched_for_all_from_their_menu(crowd):
    select_gaki(crowd)
    crowd.right_click(crowd.board, crowd.token("Gaki 1"))
    crowd.click_entries("Rolls Its Own Dice")
    assert [row.card.name for row in crowd.panel("roster").list.rows.rows if row.rolls_at_table] == GAKI


def test_felling_the_acting_unit_among_several_leaves_them_selected(exigency):
    exigency.play("start dice=1,2,9,7,5")
    select_gaki(exigency)
    exigency.keys("Alt+X")
    assert (exigency.play.active, selected(exigency)) == ("Ren", GAKI)
    exigency.keys("F5")
    assert len(exigency.session.selected_units) == 1


@pytest.mark.parametrize("game", content.GAMES)
def test_the_controls_for_several_pass_the_audit_in_large_text(open_desk, game):
    crawler = Crawler(open_desk(game, sample=True, text_size=150, height=700))
    desk = crawler.desk
    desk.from_menu("select-units", "The Allies")
    desk.keys("Alt+G")
    crawler.audit(desk.window.command_bar, "Several selected")
    crawler.audit(desk.window.docks["dice"], "A group check")
    assert not crawler.faults, "\n".join(crawler.report())
    assert desk.window.command_bar.status.isVisible()


def test_they_are_dragged_together_in_one_step(crowd):
    select_gaki(crowd)
    crowd.drag(crowd.board, crowd.token("Gaki 2"), crowd.zone("Yard"))
    assert len(those(crowd, lambda unit: unit[crowd.session.game.zone_word] == "Yard")) == 5
    assert crowd.play("undo") == {"undo": "place 3 units"}


def test_a_preset_condition_takes_three_inputs_for_one_unit_or_for_several(crowd, monkeypatch):
    name = min(conditions.known(crowd.session.scene))
    inputs = []
    click = crowd.click
    monkeypatch.setattr(crowd, "click", lambda *args, **how: inputs.append(args) or click(*args, **how))
    monkeypatch.setattr(crowd, "strike", lambda *args, **how: pytest.fail("A key was pressed."))
    crowd.right_click(crowd.board, crowd.token("Aoi"))
    crowd.click_entries("Give or Lift", name)
    assert (those(crowd, lambda unit: name in unit["conditions"]), len(inputs)) == (["Aoi"], 3)
    select_gaki(crowd)
    inputs.clear()
    crowd.right_click(crowd.board, crowd.token("Gaki 2"))
    crowd.click_entries("Give or Lift", name)
    assert (those(crowd, lambda unit: name in unit["conditions"]), len(inputs)) == (["Aoi", *GAKI], 3)


def test_the_conditions_dialog_gives_to_all_and_lifts_from_those_who_bear_it(crowd):
    crowd.play("condition Gaki 1,Gaki 3 Marked")
    select_gaki(crowd)
    crowd.keys("Ctrl+Shift+C")
    dialog = crowd.dialog(ConditionDialog)
    crowd.click(crowd.choice("Marked", dialog.borne))
    crowd.type("Soaked", into=dialog.search)
    crowd.keys("Return")
    assert those(crowd, lambda unit: unit["conditions"] == ["Soaked"]) == GAKI


def test_a_group_check_shows_each_ones_odds_and_then_who_passed(crowd):
    select_gaki(crowd)
    crowd.press(crowd.window.command_bar, "Check")
    tray = crowd.panel("dice")
    assert [name for name, chance in tray.page.each.cells if "%" in chance] == GAKI
    crowd.type("the gate", into=tray.page.reason)
    crowd.keys("Return")
    while crowd.play("show")["held"]:  # for Fate
        crowd.choose("Let it stand")
    assert tray.result.words.endswith("of 3: “the gate”")
    assert [each.name for each in tray.result.several] == GAKI
    assert all(name in tray.result.sequel for name in GAKI)
    assert tray.page.reason.text() == ""


def test_with_one_selected_a_group_check_is_the_partys(crowd):
    crowd.select("Gaki 1")
    crowd.keys("Alt+G")
    assert [name for name, _ in crowd.panel("dice").page.each.cells] == ["Aoi", "Ren"]


def test_copies_may_be_dice(crowd):
    crowd.keys("Ctrl+U")
    dialog = crowd.dialog(AddUnitDialog)
    crowd.type("Rat")
    crowd.click(dialog.inputs["copies"].line)
    crowd.keys("Ctrl+A")
    crowd.type("2d1")
    crowd.keys("Return")
    assert crowd.play.names()[-2:] == ["Rat 1", "Rat 2"]


def test_konsei_deals_and_heals_dice_of_wounds(desk):
    with_a_crowd(desk).play("set Gaki 1,Gaki 2,Gaki 3 wounds=9")
    select_gaki(desk)
    desk.keys("Alt+W", "Ctrl+Shift+W")
    desk.type("3d1")
    desk.keys("Return", "Ctrl+Shift+W")
    desk.press(desk.dialog(WoundsDialog), "Heal")
    assert those(desk, lambda unit: unit["wounds"] == 6 and unit["side"] == "enemy") == GAKI


def test_exigency_harms_and_heals_the_selected_by_dice(exigency):
    exigency.play("set Gaki 1,Gaki 2,Gaki 3 hp=40")
    select_gaki(exigency)
    exigency.press(exigency.window.command_bar, "Harm")
    exigency.type("20")
    exigency.keys("Return")
    exigency.type("2d1", into=exigency.panel("dice").page.amount)
    exigency.choose("Heal 3")
    assert exigency.play.log()[-3:] == [f"{name} regains 2 HP" for name in GAKI]


def test_exigencys_tray_moves_the_acting_unit(exigency):
    exigency.play("start dice=9,7,5,3,1")
    exigency.panel("dice")
    exigency.keys("Alt+A")
    exigency.choose("To Gate")
    assert exigency.play.log()[-1] == "Aoi moves to Gate"


def test_exigencys_order_is_rearranged_by_a_drag_or_by_keys(exigency):
    exigency.play("start dice=9,7,5,3,1")
    view = exigency.panel("count").list

    def order():
        return [row.card.name for row in view.rows.rows]

    exigency.drag(view.viewport(), exigency.row_point(view, 4), exigency.row_point(view, 1) - QPoint(0, 12))
    assert order() == ["Aoi", "Gaki 3", "Ren", "Gaki 1", "Gaki 2"]
    exigency.keys("Ctrl+Shift+Down")
    assert order() == ["Aoi", "Ren", "Gaki 3", "Gaki 1", "Gaki 2"]
    exigency.play("next")
    click_in(exigency, "count", "Aoi")
    exigency.keys("Ctrl+Shift+Down")
    assert exigency.notice == "Aoi has had this round's turn, so its new place counts from the next round."
