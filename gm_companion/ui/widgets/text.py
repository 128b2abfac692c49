"""Labels and tooltips for the GM's text. Qt guesses at markup and mnemonics, and these stop it."""

from textwrap import fill

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

_TIP_WIDTH = 80  # characters; Qt does not wrap a plain tooltip
_LONGEST_TIP = 3000


def literal(text: str) -> str:
    """For menus, buttons and tabs."""
    return text.replace("&", "&&").replace("\t", " ")


def tip(*lines: str) -> str:
    """A tooltip. It is plain text, since a screen reader is given it as the control's description."""
    text = "\n".join(filter(None, lines))[:_LONGEST_TIP]
    # An invisible word joiner stops Qt from taking the GM's words for a tag.
    text = text.replace("<", "<\u2060").replace("&lt;", "&\u2060lt;")
    return "\n".join(fill(line, _TIP_WIDTH) if len(line) > _TIP_WIDTH else line for line in text.split("\n"))


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` is "dim", "error" or "heading"."""
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("role", role)
    return made


def put_cursor_in(field: QWidget) -> None:
    """A line's text is selected, to be typed over, even if it had the cursor already."""
    field.setFocus(Qt.FocusReason.ShortcutFocusReason)
    focused = field.window().focusWidget()
    if isinstance(focused, QLineEdit):
        focused.selectAll()


class _Caption(QLabel):
    def __init__(self, field: QWidget) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.field = field

    def mousePressEvent(self, event: QMouseEvent) -> None:
        put_cursor_in(self.field)


def caption(text: str, field: QWidget) -> QLabel:
    """A field's label. A click on it puts the cursor in the field."""
    made = _Caption(field)
    made.setText(text)
    made.setProperty("role", "dim")
    return made
