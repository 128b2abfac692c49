"""Sizes and fonts that keep up with the text size, and colours with the theme, while their widget is open."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from gm_companion.ui.widgets import theme


class _Follower(QObject):
    def __init__(self, widget: QWidget, apply: Callable[[], object]) -> None:
        super().__init__(widget)
        self._apply = apply
        self._theme = theme.now
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._theme is not theme.now and event.type() == QEvent.Type.StyleChange:
            self._theme = theme.now
            self._apply()
        return False


def follow_theme(widget: QWidget, apply: Callable[[], object]) -> None:
    """Calls `apply` now, and after each change of theme or text size for as long as the widget lasts."""
    apply()
    _Follower(widget, apply)


def fix_width(widget: QWidget, pixels: int) -> None:
    follow_theme(widget, lambda: widget.setFixedWidth(theme.now.px(pixels)))


def fix_height(widget: QWidget, pixels: int) -> None:
    follow_theme(widget, lambda: widget.setFixedHeight(theme.now.px(pixels)))
