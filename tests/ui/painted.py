"""What a widget that paints itself shows to the eye, and tells to a screen reader."""

from unittest import mock

from PySide6.QtGui import QAccessible

from gm_companion.ui.widgets import paint


def cut_short(widget):
    """The words that it paints with an ellipsis."""
    with mock.patch.object(paint, "text", wraps=paint.text) as text:
        widget.grab()
    written = [call.args[1:4] for call in text.call_args_list]
    assert written
    return [words for rect, words, font in written if font.width(words) > rect.width()]


def heard(widget):
    """Its accessible name, and those of all that is in it."""

    def names(interface):
        yield interface.text(QAccessible.Text.Name)
        for index in range(interface.childCount()):
            yield from names(interface.child(index))

    return [name for name in names(QAccessible.queryAccessibleInterface(widget)) if name]
