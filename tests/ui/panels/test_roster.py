"""Correcting numbers in the Roster and on the sheet, and what a screen reader is told of the lists."""

import pytest
from PySide6.QtCore import QPoint, Qt

from tests.ui.driver.hands import CTRL, LEFT, RIGHT


@pytest.fixture
def duel(desk):
    desk.play("add Aoi side=ally fate=2", "add Oni rank=elite wounds=4", "add Yari rank=minion members=5", "start")
    return desk


@pytest.fixture
def drone(open_desk):
    desk = open_desk("exigency")
    desk.play("add Drone hp=20 mp=10 armour=2")
    return desk


def click_cell(desk, name, head):
    roster = desk.panel("roster").list
    desk.click_row(roster, [row.card.name for row in roster.rows.rows].index(name), roster.rows.heads.index(head))


def test_the_roster_corrects_in_place_and_logs_it(duel):
    click_cell(duel, "Oni", "Wounds")
    assert duel.session.selected == duel.id_of("Oni")
    duel.type("2\n")
    assert "Wounds left 4 → 2" in duel.play.log()[-1]
    duel.type("+\n")
    assert duel.play.unit("Oni")["wounds"] == 3
    roster = duel.panel("roster").list
    cell = roster.visualRect(roster.rows.index(1, 1))
    duel.click(roster.viewport(), QPoint(cell.x() + 24, cell.center().y()), CTRL)
    assert (duel.play.unit("Oni")["wounds"], duel.play.active) == (1, "Aoi")


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        (["-6"], 14),
        (["6"], 6),
        (["--"], 18),
        (["-6", "+4"], 18),
        (["-6", "+40"], 20),
        (["-26", "-6"], -12),
        (["=-3"], -3),
    ],
)
@pytest.mark.parametrize("where", ["roster", "sheet"])
def test_a_sign_means_a_change(drone, where, typed, left):
    for text in typed:
        click_cell(drone, "Drone", "HP")
        if where == "sheet":
            drone.click(drone.panel("sheet").field("hp-left").editor)
        drone.type(f"{text}\n")
    assert drone.play.unit("Drone")["hp"] == left


@pytest.mark.parametrize(
    ("name", "head", "typed", "value"),
    [
        ("Oni", "Wounds", "-3", 1),
        ("Oni", "Wounds", "-9", 0),
        ("Oni", "Energy", "-3", 7),
        ("Oni", "Defense", "+2", 12),
        ("Aoi", "Fate", "-1", 1),
        ("Yari", "Squad", "－２", 3),
    ],
)
def test_so_it_does_in_each_of_konseis_pools(duel, name, head, typed, value):
    click_cell(duel, name, head)
    duel.type(f"{typed}\n")
    assert duel.play.unit(name)["members" if head == "Squad" else head.lower()] == value


def test_a_negative_number_is_edited_and_stepped_as_itself(drone):
    drone.play("set Drone hp-left=-11")
    drone.select("Drone")
    drone.click(drone.panel("sheet").field("hp-left").editor)
    drone.keys("End", "Backspace")
    drone.type("4\n")
    drone.keys("Down")
    assert drone.play.unit("Drone")["hp"] == -15


def test_a_change_is_made_once_however_its_editor_is_left(drone):
    for leave in (lambda: drone.keys("Tab"), lambda: drone.click(drone.board, QPoint(3, 3)), lambda: drone.keys("F5")):
        before = drone.play.unit("Drone")["mp"]
        click_cell(drone, "Drone", "MP")
        drone.type("-2")
        leave()
        assert drone.play.unit("Drone")["mp"] == before - 2


@pytest.mark.parametrize("enter", ["\n", ""])
@pytest.mark.parametrize(("head", "typed", "value"), [("Energy", "14", 14), ("Energy", "-3", 7), ("Fate", "3", 3)])
def test_energy_or_fate_typed_before_the_fight_is_its_maximum(desk, head, typed, value, enter):
    desk.play("add Oni")
    click_cell(desk, "Oni", head)
    desk.type(typed + enter)
    desk.press(desk.window.turn_bar, "Start the fight")
    assert desk.play.unit("Oni")[head.lower()] == value


def test_fate_that_a_player_spends_in_a_scene_comes_back_for_the_fight(desk):
    desk.play("add Aoi party=yes fate=2")
    click_cell(desk, "Aoi", "Fate")
    desk.type("0\n")
    assert desk.play.unit("Aoi")["fate"] == 0
    desk.keys("F5")
    assert desk.play.unit("Aoi")["fate"] == 2


def test_with_nobody_highlighted_typing_in_the_roster_changes_nobody(sample):
    step = sample.session.campaign.file.step
    sample.keys("Ctrl+3", "Right")
    sample.type("1")
    assert (sample.session.selected, sample.session.campaign.file.step) == (0, step)
    sample.keys("Down")
    assert sample.session.selected == sample.id_of("Aoi")


def test_defense_explains_itself(duel):
    duel.play("set Aoi armour=heavy", "condition Aoi Defenseless")
    rows = duel.panel("roster").list.rows
    assert "14 heavy armour, −4 Defenseless" in rows.index(0, 3).data(Qt.ItemDataRole.ToolTipRole)


@pytest.mark.parametrize("key", ["roster", "count"])
def test_a_list_signals_the_row_that_changed(duel, key):
    rows, changed = duel.panel(key).list.rows, []
    rows.dataChanged.connect(lambda first, last: changed.append(first.data(Qt.ItemDataRole.AccessibleTextRole)))
    duel.play("set Oni energy-left=4")
    assert [words.split(",")[0] for words in changed] == ["Oni"]


@pytest.mark.parametrize("text_size", [100, 150])
@pytest.mark.parametrize("game", ["konsei", "exigency"])
@pytest.mark.parametrize("theme_name", ["ink", "paper"])
def test_no_heading_is_cut_off_even_after_a_change_of_theme(open_desk, game, text_size, theme_name):
    desk = open_desk(game, sample=True, text_size=text_size)
    header = desk.panel("roster").list.horizontalHeader()
    desk.from_menu(f"theme-{theme_name}")
    desk.settle()
    width = header.viewport().fontMetrics().horizontalAdvance
    shown = {
        head: header.sectionSize(at) for at, head in enumerate(header.model().heads) if not header.isSectionHidden(at)
    }
    assert [head for head, room in shown.items() if room < width(head) + 13] == []  # with the padding


@pytest.mark.parametrize("button", [LEFT, RIGHT])
def test_a_click_in_the_count_selects_who_was_under_it_though_it_saves_a_change_of_order(sample, button):
    sample.keys("F5")
    count = sample.panel("count").list
    row = [each.card.name for each in count.rows.rows].index("Enkai")
    click_cell(sample, "Kenji", "Energy")
    sample.type("-6")
    sample.click(count.viewport(), sample.row_point(count, row), button=button)
    assert (sample.play.unit("Kenji")["energy"], sample.session.selected) == (5, sample.id_of("Enkai"))
