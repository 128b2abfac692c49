"""Help > Manual, which shows the pages under docs/."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QApplication

from gm_companion.ui.dialogs.manual import pages as manual_pages
from gm_companion.ui.dialogs.manual.dialog import ManualDialog
from gm_companion.ui.widgets import theme

DOCS = Path(__file__).parents[3] / "docs"
FILLER = "Filler.\n\n" * 80


def open_manual(desk):
    desk.from_menu("manual")
    return desk.dialog(ManualDialog)


@pytest.fixture
def own_pages(tmp_path, monkeypatch):
    folder = tmp_path / "docs"
    folder.mkdir()
    monkeypatch.setattr(manual_pages, "folder", lambda: folder)
    manual_pages.pages.cache_clear()
    yield folder
    manual_pages.pages.cache_clear()


@pytest.fixture
def manual(desk, own_pages):
    links = "[Onward](b.md#the-gms-2d10), [below](#end), [away](https://example.invalid/x) and [beside](../NOTICE.md)."
    (own_pages / "a.md").write_text(f"# First\n\n{links}\n\n{FILLER}## End\n\n{FILLER}")
    table = "| Line |\n|---|\n| `on\\|off` |\n"
    (own_pages / "b.md").write_text(f"# Second\n\n{table}\n{FILLER}## The GM's 2d10\n\n{FILLER}A rare kappa.\n")
    return open_manual(desk)


def place_of(view, text):
    cursor = QTextCursor(view.document())
    cursor.setPosition(view.document().find(text, 0, QTextDocument.FindFlag.FindCaseSensitively).selectionStart() + 1)
    return view.cursorRect(cursor).center()


def click_link(desk, manual, text):
    desk.click(manual.view.viewport(), place_of(manual.view, text))


def at_top(view):
    return view.cursorForPosition(QPoint(10, 8)).block().text()


@pytest.mark.parametrize("text_size", [100, 150])
def test_every_page_of_the_docs_is_listed_and_fits_its_width(open_desk, text_size):
    desk = open_desk(text_size=text_size)
    manual = open_manual(desk)
    assert {section.page for section in manual.contents.ids} == {path.name for path in DOCS.glob("*.md")}
    for number, section in enumerate(manual.contents.ids):
        desk.click_row(manual.contents, number)
        source = (DOCS / section.page).read_text("utf-8")
        assert source.startswith(f"# {manual.view.document().begin().text()}\n")
        assert manual.view.horizontalScrollBar().maximum() == 0
        for picture in re.findall(r"!\[.*?\]\((.*?)\)", source, re.DOTALL):
            drawn = manual.view.document().resource(QTextDocument.ResourceType.ImageResource, picture)
            assert drawn.width() > manual.view.width() * 0.8


def test_every_link_between_the_docs_leads_to_a_page_and_a_heading():
    pages = manual_pages.pages()
    links = [
        (target or name, anchor)
        for name, page in pages.items()
        for target, anchor in re.findall(r"\]\(([\w-]+\.md)?(?:#(.*?))?\)", page.markdown)
    ]
    assert links
    for target, anchor in links:
        assert anchor in {"", *(section.anchor for section in pages[target].sections)}


def test_links_lead_to_headings_and_back_returns(desk, manual):
    assert not manual.back.isEnabled()
    click_link(desk, manual, "Onward")
    assert (at_top(manual.view), manual.contents.current().title) == ("The GM's 2d10", "Second")
    desk.press(manual, "Back")
    click_link(desk, manual, "below")
    assert (manual.view.page, at_top(manual.view)) == ("a.md", "End")
    desk.click_row(manual.contents, 1)
    desk.press(manual, "Back")
    assert at_top(manual.view) == "End"


def test_a_link_is_followed_with_the_keyboard(desk, manual):
    desk.keys("Return", "Tab", "Return")
    assert at_top(manual.view) == "The GM's 2d10"


@pytest.mark.parametrize(("text", "address"), [("away", "https://example.invalid/x"), ("beside", "../NOTICE.md")])
def test_a_link_that_leads_outside_is_shown_and_not_followed(desk, manual, text, address):
    click_link(desk, manual, text)
    assert (manual.view.page, manual.outside.text().endswith(address)) == ("a.md", True)
    desk.press(manual, "Copy the address")
    assert QApplication.clipboard().text() == address


def test_a_search_shows_the_words_where_they_stand_and_back_undoes_it(desk, manual):
    desk.type("KAPPA rare")
    assert [section.title for section in manual.contents.ids] == ["The GM's 2d10"]
    assert manual.view.viewport().rect().contains(place_of(manual.view, "kappa"))
    assert [mark.cursor.selectedText() for mark in manual.view.extraSelections()] == ["kappa", "rare"]
    desk.type("st")
    assert manual.contents.ids == []
    desk.press(manual, "Back")
    assert (manual.view.page, manual.back.isEnabled()) == ("a.md", False)


def test_a_table_is_drawn_as_one_and_keeps_a_bar_in_its_code(desk, manual):
    desk.click_row(manual.contents, 1)
    table = manual.view.document().find("on|off").currentTable()
    assert isinstance(table, QTextTable) and table.rows() == 2


def test_the_page_keeps_its_place_when_the_text_grows(desk, manual):
    click_link(desk, manual, "below")
    desk.move_aside(manual)
    desk.click(desk.window.command_bar.line)
    desk.keys("Ctrl+=")
    assert manual.view.document().defaultFont().pixelSize() == theme.now.px(14) > 14
    assert at_top(manual.view) == "End"


def test_only_one_manual_opens(desk, manual):
    desk.move_aside(manual)
    desk.from_menu("manual")
    assert desk.window.findChildren(ManualDialog) == [manual]


def test_an_install_that_lacks_the_pages_says_so(desk, own_pages):
    desk.from_menu("manual")
    assert "pages are missing" in desk.notice


def test_tab_leaves_the_page_after_its_last_link(desk, manual):
    desk.keys("Return", *["Tab"] * 4)
    assert manual.view.hasFocus()
    desk.keys("Tab")
    assert manual.close_button.hasFocus()
