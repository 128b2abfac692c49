"""What a widget that paints itself shows to the eye, and tells to a screen reader."""

from unittest import mock

from PySide6.QtCore import QRect
from PySide6.QtGui import QAccessible

from gm_companion.ui.widgets import paint


def _written(widget):
    written = []
    write = paint.text

    def watch(painter, rect, words, font, *style, **options):
        written.append((QRect(rect), words, font))  # a copy, since a painter may go on to change it
        write(painter, rect, words, font, *style, **options)

    with mock.patch.object(paint, "text", watch):
        widget.grab()
    assert written
    return written


def cut_short(widget):
    """The words that it paints with an ellipsis."""
    return [words for rect, words, font in _written(widget) if font.width(words) > rect.width()]


def shown_whole(widget):
    """The words that it paints in full, in one text. The lines of a wrapped name are joined again."""
    return " ".join(words for rect, words, font in _written(widget) if words and font.width(words) <= rect.width())


def heard(widget):
    """Its accessible name, and those of all that is in it."""

    def names(interface):
        yield interface.text(QAccessible.Text.Name)
        for index in range(interface.childCount()):
            yield from names(interface.child(index))

    return [name for name in names(QAccessible.queryAccessibleInterface(widget)) if name]
