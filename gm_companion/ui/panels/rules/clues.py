"""F1: working out which rule the GM is asking about."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTableView,
    QTextEdit,
    QWidget,
)

from gm_companion.reference import Book
from gm_companion.ui.core.panel import Panel
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.choices import ChoiceButton
from gm_companion.ui.widgets.map.view import MapView

_LONGEST_CAPTION = 40  # a longer label is a sentence, and any term in it would be a guess


class Clue(NamedTuple):
    """Words that may name a rule."""

    text: str
    position: int | None = None  # the place in them that is pointed at, if one is


def _with_ancestors(widget: QWidget | None) -> Iterator[QWidget]:
    while widget is not None:
        yield widget
        widget = widget.parentWidget()


def _in_text(view: QTextEdit | QPlainTextEdit, pointer: QPoint | None) -> Iterator[Clue]:
    cursor = view.textCursor()
    yield Clue(cursor.selectedText())
    if pointer is not None:
        point = view.viewport().mapFromGlobal(pointer)
        cursor = view.cursorForPosition(point)
        near = theme.now.px(12)
        if not view.cursorRect(cursor).adjusted(-near, 0, near, 0).contains(point):
            return  # that is only the nearest word to an empty spot
    elif view.isReadOnly():
        return  # its cursor cannot be seen
    text = cursor.block().text()
    bytes_before = text.encode("utf-16-le")[: 2 * cursor.positionInBlock()]  # Qt counts UTF-16 units, not characters
    yield Clue(text, position=len(bytes_before.decode("utf-16-le", "ignore")))


def _clues(start: QWidget | None, pointer: QPoint | None) -> Iterator[Clue]:
    """From the most particular to the least."""
    for widget in _with_ancestors(start):
        if isinstance(widget, QTextEdit | QPlainTextEdit):
            yield from _in_text(widget, pointer)
        yield Clue(widget.property("term") or "")
        if isinstance(widget, ChoiceButton):
            yield Clue(widget.look.title)
        elif isinstance(widget, MapView) and pointer is not None:
            point = widget.mapFromGlobal(pointer)
            if (area := widget.area_at(point)) and widget.card_at(point) is None:
                yield Clue(widget.areas[area].caption)
        elif isinstance(widget, QTableView) and widget.horizontalHeader().isVisible() and pointer is not None:
            column = widget.columnAt(widget.viewport().mapFromGlobal(pointer).x())
            if column >= 0:
                yield Clue(widget.model().headerData(column, Qt.Orientation.Horizontal) or "")
    if isinstance(start, QLineEdit):
        yield Clue(start.selectedText())
    elif isinstance(start, QLabel | QAbstractButton) and len(start.text()) <= _LONGEST_CAPTION:
        yield Clue(start.text())


def _all_clues() -> Iterator[Clue]:
    """A panel's own term comes last, since the mouse is nearly always resting on some panel."""
    pointer = QCursor.pos()
    under = QApplication.widgetAt(pointer)
    focused = QApplication.focusWidget()
    yield from _clues(under, pointer)
    yield from _clues(focused, None)
    for widget in (*_with_ancestors(under), *_with_ancestors(focused)):
        if isinstance(widget, Panel):
            yield Clue(widget.term())


def term_in_question(session: Session) -> str:
    """Empty if nothing under the pointer or the cursor names a rule."""
    book = Book(session.scene)
    for clue in _all_clues():
        if entry := book.within(clue.text, clue.position):
            return entry.term
    return ""
