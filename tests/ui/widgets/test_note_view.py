"""The GM's formatted view of a note."""

import re

import pytest
from hypothesis import given, settings
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor

from gm_companion.model.secrecy.markdown import for_players
from gm_companion.ui.widgets.markdown import MarkdownView
from tests.notes import notes

WORDS = re.compile(r"(?:OPEN|HIDDEN)\d*")


def drawn(note):
    """The marker words that are drawn plain, and those drawn on a secret's ground."""
    view = MarkdownView("Note")
    view.show_markdown(note)
    plain, marked = [], []
    for word in WORDS.finditer(view.document().toRawText()):
        cursor = QTextCursor(view.document())
        cursor.setPosition(word.start() + 1)
        grounds = [cursor.charFormat().background()]
        if table := cursor.currentTable():
            grounds.append(table.cellAt(cursor).format().background())
        (plain if all(each.style() == Qt.BrushStyle.NoBrush for each in grounds) else marked).append(word[0])
    return plain, marked, view.toPlainText()


def test_what_is_marked_secret_is_exactly_what_the_players_do_not_get(qapp):
    @settings(max_examples=150)
    @given(notes())
    def check(note):
        plain, marked, _ = drawn(note)
        assert plain == WORDS.findall(for_players(note))
        assert marked == re.findall(r"HIDDEN\d+", note)

    check()


@pytest.mark.parametrize("note", ["[OPEN](page%%HIDDEN%%)", '[OPEN](page "%%HIDDEN%%")', "``` %%HIDDEN%%\nOPEN\n```"])
def test_a_secret_where_nothing_is_drawn_is_still_shown(qapp, note):
    assert drawn(note)[:2] == (["OPEN"], ["HIDDEN"])


def test_a_secret_is_named_in_words_and_its_html_stays_text(qapp):
    *_, shown = drawn("- [x] He hums %% <b>badly</b> %% a lot\n\n%% left open\n\n<img src='x.png'>")
    assert "☑ He hums [Secret: <b>badly</b>] a lot" in shown
    assert "Secret from here on: a mark is not closed\nleft open\n\n<img src='x.png'>" in shown
