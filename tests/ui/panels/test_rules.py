"""The Rules panel and F1."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor

from gm_companion import content
from gm_companion.model.abilities.records import Condition, plain_modifiers
from gm_companion.model.commands.saving import DeleteRecord, SaveRecord
from gm_companion.model.records import ConditionKind
from gm_companion.ui.panels.log.view import LogView

ODD_NAME = '<b>Oni</b> & "Co"'


@pytest.fixture(autouse=True)
def mouse_away(qapp):
    QCursor.setPos(-5000, -5000)
    yield
    QCursor.setPos(-5000, -5000)


def opened(desk, term):
    panel = desk.panel("rules")
    desk.type(f"{term}\n", into=panel.search)
    assert panel.entry.term == term
    return panel


def point_on(view, words):
    cursor = view.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    return view.cursorRect(cursor).center()


def f1(desk, widget=None, point=None):
    if widget:
        desk.point_at(widget, point)
    desk.keys("F1")
    assert desk.window.docks["rules"].in_sight
    return desk.window.docks["rules"].panel.entry.term


@pytest.mark.parametrize("text_size", [100, 150])
@pytest.mark.parametrize("game", content.GAMES)
def test_every_page_credits_the_game_and_fits_its_width(open_desk, game, text_size):
    desk = open_desk(game, text_size=text_size, height=700)
    panel = desk.panel("rules")
    desk.click(panel.search)
    for entry in panel.book.entries:
        text = panel.page.toPlainText()
        assert text.startswith(entry.term)
        assert desk.session.game.credit in text and "unofficial" in text
        assert ("OUR RULING" in text) == (entry.ours or "Ours: " in entry.text)
        assert panel.page.horizontalScrollBar().maximum() == 0, entry.term
        desk.keys("Down")


def test_typing_searches_and_the_arrows_go_through_what_is_found(desk):
    panel = desk.panel("rules")
    desk.type("blockade", into=panel.search)
    assert panel.entry.term == "Narrow Path"
    desk.keys("Down")
    assert panel.entry.term == "Breakthrough"
    assert panel.search.hasFocus()
    desk.type("zzz")
    assert panel.nothing.isVisible() and panel.terms.count() == 0
    desk.keys("Esc")
    assert panel.terms.currentItem().text() == "Breakthrough"


def test_a_click_opens_a_term_a_link_leads_on_and_back_returns(desk):
    panel = desk.panel("rules")
    desk.click_row(panel.terms, 3)
    assert panel.entry.term == "Modifier"
    desk.click(panel.page.viewport(), point_on(panel.page, "proficiency"))
    assert panel.entry.term == panel.terms.currentItem().text() == "Proficiency"
    desk.press(panel, "Back")
    assert panel.entry.term == "Modifier"


def test_scent_shows_on_request_after_the_law(desk, open_desk):
    panel = opened(desk, "Fumble")
    assert panel.entry.scent not in panel.page.toPlainText()
    desk.press(panel, "Scent")
    text = panel.page.toPlainText()
    assert text.index(panel.entry.scent) > text.index("Defenseless")
    assert open_desk().panel("rules").scent.isChecked()
    assert open_desk("exigency").panel("rules").scent is None


def test_a_house_rule_shows_its_setting_and_follows_undo(desk):
    panel = opened(desk, "Defenseless")
    desk.play("rule defenseless-penalty=2")
    assert "Defenseless penalty: 2 in this campaign" in panel.page.toPlainText()
    desk.keys("Ctrl+Z")
    assert desk.window.docks["house-rules"].in_sight  # where undo shows its work
    assert "Defenseless penalty: 4 in this campaign" in desk.panel("rules").page.toPlainText()


def test_play_keeps_the_scroll(desk):
    page = opened(desk, "Heavenly Mandate").page
    desk.wheel(page.viewport(), 1)
    scrolled = page.verticalScrollBar().value()
    desk.play("add Aoi")
    assert page.verticalScrollBar().value() == scrolled > 0


def test_the_chart_follows_the_modifier_with_and_without_fate(desk):
    chart = opened(desk, "Target Number").chart

    def standard():
        return next((bar.figure, bar.lit_figure) for bar in chart.bars.bars if bar.caption == "Standard")

    assert chart.isVisible() and standard() == ("79%", "85%")
    desk.click(desk.scroll_to(chart.dials[0]))
    desk.keys("Down", "Down", "Down")
    assert standard() == ("55%", "64%")
    assert not opened(desk, "Lull").chart.isVisible()


def test_the_gms_own_condition_has_a_page_and_stays_text(desk):
    panel = desk.panel("rules")
    kind = ConditionKind(condition=Condition(ODD_NAME, "<i>[Lull]</i> {x}", plain_modifiers({"checks": -1})))
    id = desk.session.run(SaveRecord(kind)).reply["id"]
    text = opened(desk, ODD_NAME).page.toPlainText()
    assert text.startswith(ODD_NAME) and "<i>[Lull]</i> {x}" in text
    assert panel.terms.currentItem().text() == ODD_NAME
    desk.session.run(DeleteRecord(ConditionKind(id)))
    assert ODD_NAME not in panel.page.toPlainText()


def test_an_unknown_term_is_searched_for(desk):
    panel = desk.panel("rules")
    panel.look_up("spill")  # as another panel would ask
    assert panel.search.text() == "spill" and panel.entry.term == "Veteran"


def test_f1_over_a_roster_column(sample):
    roster = sample.panel("roster").list
    x = roster.columnViewportPosition(roster.rows.heads.index("Defense")) + 10
    assert f1(sample, roster.viewport(), QPoint(x, 10)) == "Defense"
    assert f1(sample, roster.horizontalHeader(), QPoint(roster.columnViewportPosition(1) + 10, 5)) == "Wounds"


def test_f1_over_a_word_in_the_log_or_on_selected_text(desk):
    desk.play("check tn=11 dice=2,2")
    log = desk.panel("log").findChild(LogView)
    assert f1(desk, log.viewport(), point_on(log, "Fumble")) == "Fumble"
    desk.double_click(log.viewport(), point_on(log, "check"))
    QCursor.setPos(-5000, -5000)
    assert f1(desk) == "Check"


def test_f1_over_a_maneuver_gives_its_law_line(desk):
    desk.play("add Aoi side=ally gear=Katana", "add Oni", "start")
    choices = desk.panel("dice").page.choices
    assert f1(desk, desk.choice("Thrust", choices)) == "Thrust"
    page = desk.panel("rules").page.toPlainText()
    assert "From Katana" in page and "Pierce 2. On a hit, the target takes 1 Wound." in page


def test_an_ability_in_the_library_is_found_though_nobody_has_it(desk):
    page = opened(desk, "Heaven-Earth-Man").page.toPlainText()
    assert "Source: Published" in page and "If all hit, the target takes 2 more Wounds." in page


def test_f1_takes_the_focused_widgets_term_before_the_panel_under_the_mouse(sample):
    dice = sample.panel("free-dice")
    dice.setProperty("term", "Rounding")
    sample.click(dice.faces)
    assert f1(sample, sample.panel("count")) == "Rounding"
    assert f1(sample, sample.panel("count")) == "Energy"


def test_f1_on_nothing_goes_to_the_search(desk):
    desk.click(desk.panel("free-dice").faces)
    QCursor.setPos(-5000, -5000)
    f1(desk)
    assert desk.panel("rules").search.hasFocus()


@pytest.mark.parametrize("id", ["encounters", "library", "journal"])
def test_f1_from_a_panel_with_no_term_of_its_own_opens_the_rules(desk, id):
    desk.from_menu(f"show-{id}")
    QCursor.setPos(-5000, -5000)
    f1(desk)
    assert desk.panel("rules").search.hasFocus()


def test_f1_on_a_zone_explains_what_its_caption_names(desk):
    desk.play('set-zone "Ally Front" narrow=4')
    board = desk.board
    assert f1(desk, board, desk.zone("Ally Front")) == "Narrow Path"
