"""The GM's map: its zones and tokens, under the mouse and the keyboard."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtWidgets import QToolTip

from gm_companion.model.records import Template
from gm_companion.ui.dialogs.zone import ZoneDialog
from gm_companion.ui.panels.library import LIBRARY_ENTRY
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.marks import distinct_marks, mark_of
from tests.ui.casts import DUEL
from tests.ui.driver.hands import PLAIN, SHIFT, part_in_view
from tests.ui.driver.painted import cut_short, heard


@pytest.fixture
def duel(desk):
    desk.play(
        *DUEL,
        "add-zone Core kind=core x=150 y=100",
        "start",
    )
    desk.settle()
    return desk


def slots(desk):
    return {card.name: slot for area in desk.board.areas for card, slot in desk.board.tokens(area)}


def zone(desk, name):
    return desk.session.scene.zones[desk.id_of(name)]


def where_the_keyboard_is(desk):
    here = desk.board.here
    return here.card.name if here.card else desk.board.areas[here.area].name


def go_to(desk, name):
    desk.keys("Ctrl+2")
    for _ in range(20):
        if where_the_keyboard_is(desk) == name:
            return
        desk.keys("Right")
    pytest.fail(f"The arrows do not reach {name}.")


def test_a_drag_shows_cost_and_odds_before_the_drop_then_asks_for_real_dice(duel):
    duel.play("set Aoi own-dice=yes")
    duel.drag(duel.board, duel.token("Aoi"), duel.zone("Enemy Front"), drop=False)
    assert duel.board.drag.drop.lines[1:3] == ["3 Energy · Breakthrough v 13", "64% to get through, 72% with Fate"]
    duel.keys("Escape")
    duel.let_go()
    assert not duel.play("show")["calls"]
    duel.drag(duel.board, duel.token("Aoi"), duel.zone("Enemy Front"))
    assert duel.play.unit("Aoi")["zone"] == "Ally Front"
    duel.type("9 7")
    duel.keys("Return")
    assert (duel.play.unit("Aoi")["zone"], duel.play.unit("Aoi")["energy"]) == ("Enemy Front", 8)
    assert duel.board.areas[duel.id_of("Enemy Front")].control.allies == 2


@pytest.mark.parametrize(("name", "modifiers"), [("Aoi", SHIFT), ("Oni", PLAIN)])
def test_a_token_can_just_be_placed(duel, name, modifiers):
    before = duel.play.unit(name)["energy"]
    duel.drag(duel.board, duel.token(name), duel.zone("Enemy Rear"), modifiers)
    assert (duel.play.unit(name)["zone"], duel.play.unit(name)["energy"]) == ("Enemy Rear", before)


def test_zones_are_added_renamed_linked_moved_and_deleted_on_the_board(duel):
    duel.from_menu("add-zone", "Zone")
    duel.drag(duel.board, duel.zone("Zone"), duel.zone("Ally Rear"))
    assert zone(duel, "Zone").links == (duel.id_of("Ally Rear"),)
    id, before = duel.id_of("Zone"), zone(duel, "Zone").x
    duel.drag(duel.board, duel.zone("Zone"), duel.zone("Zone") - QPoint(190, 0))
    assert zone(duel, "Zone").x == before - 100
    duel.right_click(duel.board, duel.zone("Zone"))
    duel.click_entries("Rename or Edit…")
    dialog = duel.dialog(ZoneDialog)
    duel.type("ally rear", into=dialog.inputs["name"])
    duel.keys("Return")
    assert "already has" in dialog.inputs["name"].error.text()
    duel.type("Bridge", into=dialog.inputs["name"])
    duel.press(dialog, "Close")
    assert duel.id_of("Bridge") == id
    duel.right_click(duel.board, duel.zone("Bridge"))
    duel.click_entries("Delete")
    assert id not in duel.board.areas


def test_the_zone_dialog_moves_a_zone_without_coordinates_and_says_that_it_has_no_cap(duel):
    before = zone(duel, "Core")
    duel.double_click(duel.board, duel.zone("Core"))
    dialog = duel.dialog(ZoneDialog)
    assert not dialog.inputs.keys() & {"x", "y"}
    duel.press(dialog, "Move left")
    assert (zone(duel, "Core").x, zone(duel, "Core").y) == (before.x - 50, before.y)
    cap = dialog.inputs["narrow"]
    assert (cap.text(), cap.line.placeholderText()) == ("none", "none")
    duel.type("2\n", into=cap)
    assert "Narrow Path cap none → 2" in duel.play.log()[-1]
    duel.type("\n", into=cap)
    assert zone(duel, "Core").narrow is None


def test_a_zone_explains_its_totals(duel):
    go_to(duel, "Ally Front")
    duel.type("?")
    assert all(part in QToolTip.text() for part in ("Allies 4", "1.5 Aoi", "2 Yari", "3.5"))


def test_a_link_that_would_run_under_another_zone_is_named_instead(duel):
    duel.play('link "Ally Rear" "Enemy Rear"')
    assert duel.board.areas[duel.id_of("Enemy Rear")].subtitle() == "↔ Ally Rear"
    duel.drag(duel.board, duel.zone("Enemy Rear"), duel.zone("Ally Rear"))
    assert duel.board.areas[duel.id_of("Enemy Rear")].subtitle() == ""


def test_a_zones_secret_hazards_are_written_after_its_open_ones(duel):
    duel.play("set-zone Core secret-hazards=Cover", "set-zone Core hazards=Cover,Fire")
    assert duel.board.areas[duel.id_of("Core")].caption.endswith("Fire · Secret: Cover")


def test_forty_tokens_and_a_very_long_name_stay_inside_the_window(desk):
    desk.play(f"add {'N' * 200} side=ally finesse=3", "add Gaki rank=minion copies=40", "start", "spend 1")
    front = desk.id_of("Enemy Front")
    tokens = desk.board.tokens(front)
    assert len(tokens) == 40
    assert all(desk.board.rects[front].contains(slot) for _, slot in tokens)
    assert desk.window.width() == 1366


def test_tokens_grow_again_once_a_crowd_has_left(desk):
    desk.play("add Oni")
    alone = slots(desk)
    desk.play("add Gaki copies=40", "undo")
    assert slots(desk) == alone


@pytest.mark.parametrize(
    "line", ['place Oni "Ally Front"', "place Suzu Core", "wound Aoi 4", "remove Kenji", "add Abe side=ally"]
)
def test_nothing_else_moves_when_a_token_enters_leaves_or_falls(sample, line):
    sample.play("start")
    sample.settle()
    before, zones = slots(sample), dict(sample.board.rects)
    sample.play(line)
    sample.settle()
    moved = {name for name, slot in slots(sample).items() if before.get(name) != slot}
    assert moved <= ({line.split()[1]} if line.startswith(("place", "add")) else set())
    assert sample.board.rects == zones


@pytest.mark.parametrize("text_size", [100, 150])
def test_a_long_name_spreads_into_the_empty_space_beside_it(open_desk, text_size):
    desk = open_desk(text_size=text_size, height=700)
    desk.play('add "Bandit Chief Goro"', 'add "Mountain Hermit"', 'add "Ryunosuke Akagi" side=ally')
    desk.settle()
    assert cut_short(desk.board) == []
    assert part_in_view(desk.board) == desk.board.rect()


@pytest.mark.parametrize(
    "marks",
    [
        {"Oni": "On", "Onibi": "Ob", "Onryo": "Or"},
        {"Onibi": "On", "Oni": "Oi"},
        {"Dr. Quill": "Qu", "The Abbot": "Ab", "Bandit Chief": "BC", "Yari squad": "Ya", "Dr.": "Dr"},
        {"Gaki": "Ga", "Gaki 2": "G2", "Guard 1": "Gu1", "Guard 2": "Gu2"},
        {"鬼": "鬼", "鬼火": "鬼火", "홍길동": "홍"},
        {"!": "?", "!!": "?·2", "X": "X", "X2": "X2", "X 2": "X-2"},
    ],
)
def test_each_name_has_a_mark_of_its_own(marks):
    assert distinct_marks(tuple(marks)) == marks


def test_no_two_tokens_of_the_sample_read_alike(sample):
    marks = [mark_of(card) for area in sample.board.areas.values() for card in area.cards]
    assert len(set(marks)) == len(marks) == 9


def test_the_selected_token_is_on_a_bright_plate_even_while_it_acts_or_is_the_target(duel):
    def bright_share(name):
        image = duel.board.grab(slots(duel)[name]).toImage()
        spots = [(x, y) for x in range(image.width()) for y in range(image.height())]
        return sum(image.pixelColor(*spot) == theme.now.text for spot in spots) / len(spots)

    duel.click_token("Oni")
    assert duel.session.target == duel.id_of("Oni")
    assert bright_share("Oni") > 0.15 > 0.05 > bright_share("Aoi")
    duel.click_token("Aoi")
    assert bright_share("Aoi") > 0.15 > 0.05 > bright_share("Gaki")


def test_left_and_right_pass_every_zone_and_token_and_select_as_they_go(duel):
    go_to(duel, "Ally Rear")
    passed = []
    for _ in range(9):
        duel.keys("Right")
        passed.append(where_the_keyboard_is(duel))
        assert passed[-1] not in slots(duel) or duel.session.selected == duel.id_of(passed[-1])
    assert passed == ["Ally Front", "Aoi", "Yari", "Enemy Front", "Gaki", "Oni", "Enemy Rear", "Core", "Ally Rear"]


def test_up_and_down_go_to_what_lies_that_way(duel):
    duel.play("add Kappa")  # beside Gaki, who stands above Oni
    go_to(duel, "Enemy Front")
    passed = []
    for key in ("Down", "Down", "Down", "Down", "Up"):
        duel.keys(key)
        passed.append(where_the_keyboard_is(duel))
    assert passed == ["Gaki", "Oni", "Core", "Core", "Oni"]


def test_enter_opens_a_zone_or_a_sheet(duel):
    go_to(duel, "Core")
    duel.keys("Return")
    assert duel.dialog(ZoneDialog).zone == duel.id_of("Core")
    duel.keys("Escape")
    go_to(duel, "Oni")
    duel.keys("Return")
    assert duel.window.docks["sheet"].in_sight and duel.session.selected == duel.id_of("Oni")


@pytest.mark.parametrize("key", ["Menu", "Shift+F10"])
def test_the_menu_key_opens_a_tokens_menu(duel, key):
    go_to(duel, "Oni")
    duel.keys(key)
    assert "Hide or Reveal" in duel.menu_entries() and duel.session.selected == duel.id_of("Oni")


def test_the_menu_key_opens_a_zones_menu(duel):
    go_to(duel, "Core")
    duel.keys("Menu")
    duel.click_entries("Touches", "Ally Rear")
    assert duel.id_of("Ally Rear") in zone(duel, "Core").links


@pytest.mark.parametrize(
    ("key", "where", "energy"),
    [("Return", "Ally Rear", 9), ("Shift+Return", "Ally Rear", 11), ("Escape", "Ally Front", 11)],
)
def test_the_keyboard_carries_a_token_and_is_told_the_cost_first(duel, key, where, energy):
    go_to(duel, "Aoi")
    duel.keys("Space", "Left")
    assert "Move to Ally Rear. 2 Energy" in duel.board.accessibleName()
    duel.keys(key)
    assert (duel.play.unit("Aoi")["zone"], duel.play.unit("Aoi")["energy"], duel.board.drag) == (where, energy, None)


def test_the_keyboard_moves_a_zone_past_others_and_unlinks_it(duel):
    before = zone(duel, "Core")
    go_to(duel, "Core")
    duel.keys("Shift+Left", "Shift+Up")
    assert (zone(duel, "Core").x, zone(duel, "Core").y) == (before.x - 50, before.y - 200)
    duel.keys("Space", "Down", "Return")
    assert zone(duel, "Core").links == (duel.id_of("Enemy Front"),)


def test_a_screen_reader_is_told_each_zone_and_where_the_keyboard_is(duel):
    duel.click_token("Oni")
    assert heard(duel.board)[0] == "Map: Oni (enemy, target, selected) in Enemy Front"
    assert heard(duel.board)[2].startswith(
        "Ally Front. Advantage for the allies: allies 4, enemies 0. Aoi (ally, acting)"
    )
    duel.play("place Oni Core", 'remove-zone "Enemy Rear"')
    duel.settle()
    told = heard(duel.board)
    assert [words.split(".")[0] for words in told[1:]] == ["Ally Rear", "Ally Front", "Enemy Front", "Core"]
    assert "Oni" in told[-1] and "Oni" not in told[-2]


def test_a_library_entry_is_dropped_as_a_copy_even_with_shift(desk):
    desk.play("add Kappa")
    desk.from_menu("save-unit")
    entry = next(each for each in desk.session.scene.of(Template).values() if each.name == "Kappa")
    data = QMimeData()
    data.setData(LIBRARY_ENTRY, str(entry.id).encode())
    assert desk.drop(data, desk.board, desk.zone("Ally Rear"), SHIFT) == Qt.DropAction.CopyAction
    assert desk.play.unit("Kappa 2")["zone"] == "Ally Rear"
