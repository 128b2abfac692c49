"""F1: working out which rule the GM is asking about."""

from collections.abc import Iterator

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

Clue = tuple[str, int | None]
"""Words that may name a rule, with the place in them that is pointed at, if one is."""

_CAPTION = 40  # a longer label is a sentence, and any term in it would be a guess


def _lineage(widget: QWidget | None) -> Iterator[QWidget]:
    while widget is not None:
        yield widget
        widget = widget.parentWidget()


def _in_text(view: QTextEdit | QPlainTextEdit, pointer: QPoint | None) -> Iterator[Clue]:
    cursor = view.textCursor()
    yield cursor.selectedText(), None
    if pointer is not None:
        point = view.viewport().mapFromGlobal(pointer)
        cursor, near = view.cursorForPosition(point), theme.now.px(12)
        if not view.cursorRect(cursor).adjusted(-near, 0, near, 0).contains(point):
            return  # that is only the nearest word to an empty spot
    elif view.isReadOnly():
        return
    text = cursor.block().text()
    # Qt counts UTF-16 units.
    yield text, len(text.encode("utf-16-le")[: 2 * cursor.positionInBlock()].decode("utf-16-le", "ignore"))


def _clues(start: QWidget | None, pointer: QPoint | None) -> Iterator[Clue]:
    """From the most particular to the least."""
    for widget in _lineage(start):
        if isinstance(widget, QTextEdit | QPlainTextEdit):
            yield from _in_text(widget, pointer)
        yield widget.property("term") or "", None
        if isinstance(widget, ChoiceButton):
            yield widget.look.title, None
        elif isinstance(widget, QTableView) and widget.horizontalHeader().isVisible() and pointer is not None:
            column = widget.columnAt(widget.viewport().mapFromGlobal(pointer).x())
            if column >= 0:
                yield widget.model().headerData(column, Qt.Orientation.Horizontal) or "", None
    if isinstance(start, QLineEdit):
        yield start.selectedText(), None
    elif isinstance(start, QLabel | QAbstractButton) and len(start.text()) <= _CAPTION:
        yield start.text(), None


def _all_clues() -> Iterator[Clue]:
    """A panel's own term comes last, since the mouse is nearly always resting on some panel."""
    pointer = QCursor.pos()
    under, focused = QApplication.widgetAt(pointer), QApplication.focusWidget()
    yield from _clues(under, pointer)
    yield from _clues(focused, None)
    for widget in (*_lineage(under), *_lineage(focused)):
        if isinstance(widget, Panel):
            yield widget.term(), None


def term_in_question(session: Session) -> str:
    """Empty if nothing under the pointer or the cursor names a rule."""
    book = Book(session.scene)
    entry = next(filter(None, (book.within(*clue) for clue in _all_clues())), None)
    return entry.term if entry else ""
