"""What must stay plain on a laptop, however large the text."""

import pytest

from gm_companion import content
from gm_companion.ui.panels.sheet.tile import Tile
from gm_companion.ui.shell.selected_unit import SelectedUnit
from gm_companion.ui.widgets import paint, theme
from tests.ui.driver.hands import part_in_view
from tests.ui.driver.painted import cut_short, shown_whole

sizes = pytest.mark.parametrize("text_size", [100, 150])


@sizes
@pytest.mark.parametrize("game", content.GAMES)
def test_the_order_says_target_hidden_and_next_beside_any_name(open_desk, game, text_size):
    desk = open_desk(game, text_size=text_size, height=700)
    desk.play('add "Doctor Wilhelmina Teague" side=ally', 'add "Contract marksman of the docks" hidden=yes', "start")
    desk.play('act "Doctor Wilhelmina Teague" force=yes')
    order = desk.panel("count").list
    shown = shown_whole(order)
    assert [mark for mark in ("acting", "target", "hidden", "next") if mark not in shown] == []


@sizes
def test_no_number_is_cut_in_the_count_or_the_roster(open_desk, text_size):
    desk = open_desk(text_size=text_size, height=700)
    desk.play("add Oni rank=lord energy=999 wounds=120 defense=100", "start")
    for key in ("count", "roster"):
        units = desk.panel(key).list
        assert "999" in shown_whole(units)
        assert [words for words in cut_short(units) if words[0].isdigit()] == []


@sizes
@pytest.mark.parametrize("game", content.GAMES)
def test_the_roster_shows_conditions_without_scrolling_sideways(open_desk, game, text_size):
    roster = open_desk(game, sample=True, text_size=text_size, height=700).panel("roster").list
    assert roster.horizontalScrollBar().maximum() == 0
    assert roster.columnWidth(roster.conditions_column) >= theme.now.px(70)
    assert roster.isColumnHidden(roster.zone_column) == (text_size == 150)


@sizes
def test_an_attributes_kanji_gives_way_to_a_long_number(open_desk, text_size):
    desk = open_desk(text_size=text_size, height=700)
    desk.play("add Oni courage=-120 finesse=2")
    sheet = desk.panel("sheet")
    desk.settle()
    tiles = {tile.title: tile for tile in sheet.findChildren(Tile)}
    if not tiles["Courage"].ornament:
        pytest.skip("no font here has kanji")
    for tile in (tiles["Courage"], tiles["Finesse"]):
        line = tile.fields[0].line
        number_begins = (
            line.mapTo(tile, line.rect().center()).x() - line.fontMetrics().horizontalAdvance(line.text()) / 2
        )
        kanji_ends = theme.now.px(5) + theme.now.font(18, "serif").width(tile.ornament)
        assert tile.ornament not in shown_whole(tile) or kanji_ends <= number_begins
    assert tiles["Finesse"].ornament in shown_whole(tiles["Finesse"])


def test_the_usual_layout_follows_a_text_size_that_was_changed_in_the_other_game(open_desk):
    large = open_desk("exigency", text_size=150, height=700)
    assert large.window.docks["roster"] in large.window.docks["log"].group()
    large.window.close()
    docks = open_desk(path=large.play.path, text_size=100).window.docks
    assert docks["log"].group() == [docks["log"]]


def test_a_layout_of_the_gms_own_outlasts_a_change_of_text_size(open_desk):
    large = open_desk("exigency", text_size=150, height=700)
    large.float_or_dock(large.window.docks["roster"])
    large.window.close()
    assert open_desk(path=large.play.path, text_size=100).window.docks["roster"].isFloating()


@pytest.mark.parametrize("game", content.GAMES)
def test_a_resumed_fight_selects_the_target_that_it_marks(open_desk, game):
    desk = open_desk(game, sample=True)
    desk.play("start")
    desk.window.close()
    again = open_desk(path=desk.play.path)
    session = again.session
    assert session.selected == session.target != 0
    assert again.window.findChild(SelectedUnit).words == session.cards()[session.target].name


@sizes
@pytest.mark.parametrize("pointer_on_tray", [False, True])
def test_a_question_and_a_call_for_dice_leave_the_trays_rows_in_sight(open_desk, text_size, pointer_on_tray):
    desk = open_desk("exigency", sample=True, text_size=text_size, height=700)
    desk.play("start")
    tray = desk.panel("dice")
    desk.point_at(tray.page.choices if pointer_on_tray else desk.board)
    desk.play('hit "Imre Vance" damage=90')
    desk.keys("Shift+F8", "Alt+1")
    assert not tray.prompts.isVisible()
    for part in (tray.page.question, tray.page.field, tray.page.reading):
        assert part_in_view(part) == part.rect()
    desk.keys("Escape")
    assert tray.prompts.isVisible() and part_in_view(tray.entry) == tray.entry.rect()


def test_whoever_acts_stays_in_sight_in_the_order_when_the_selected_unit_is_far_below(open_desk):
    def is_in_sight(desk, mark):
        order = desk.panel("count").list
        number = next(number for number, row in enumerate(order.rows.rows) if getattr(row, mark))
        return order.viewport().rect().contains(order.visualRect(order.rows.index(number, 0)).center())

    desk = open_desk(text_size=150, height=700)
    desk.play("add Aoi side=ally energy=14 copies=14", "add Oni energy=5", "start")
    desk.window.close()
    desk = open_desk(path=desk.play.path, text_size=150, height=700)
    assert desk.session.selected == desk.id_of("Oni")
    assert is_in_sight(desk, "acting") and not is_in_sight(desk, "selected")
    desk.select("Aoi 14")  # the GM's own choice is always brought into sight
    assert is_in_sight(desk, "selected")
    desk.keys("Ctrl+1", "Down")
    assert desk.session.selected == desk.id_of("Oni") and is_in_sight(desk, "selected")


@sizes
@pytest.mark.parametrize("game", content.GAMES)
def test_the_order_gives_the_name_or_number_that_the_players_know(open_desk, game, text_size):
    desk = open_desk(game, text_size=text_size, height=700)
    desk.play("add Aoi side=ally", 'add "Lord Shuten-doji" alias="Old pilgrim"', "add Guard copies=3", 'hide "Guard 1"')
    desk.play("start", "act Aoi force=yes")
    desk.select("Lord Shuten-doji")
    order = desk.panel("count").list
    shown = shown_whole(order)
    assert "Old pilgrim" in shown and "target" in shown
    assert "Seen as Guard 1" in shown or "“Guard 1”" in shown
    spoken = [order.cell_text(row, 0, editing=False) for row in order.rows.rows]
    assert any(words.startswith("Guard 3, seen as Guard 2, ") for words in spoken)


def test_every_energy_track_has_one_scale_whatever_is_written_beside_it(open_desk, monkeypatch):
    desk = open_desk(text_size=150, height=700)
    desk.play("add Aoi side=ally energy=10 initiative=9", 'add "Bandit chief" energy=10 copies=2', "start")
    widths = []
    monkeypatch.setattr(paint, "bar", lambda painter, rect, *look: widths.append(rect.width()))
    desk.panel("count").list.grab()
    assert len(widths) >= 3 and len(set(widths)) == 1


def test_a_fallen_units_state_comes_before_its_alias(desk):
    desk.play("add Aoi side=ally", "add Oni", "add Kitsune alias=Monk", "start", "wound Kitsune 9")
    for panel in ("count", "roster"):
        assert "Incapacitated" in shown_whole(desk.panel(panel).list)
