"""A dock's one strip for the tabs of its group and its tools, since a laptop has no height to spare."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QSpacerItem, QToolButton, QWidget

from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import action_button, popup, tool_button
from gm_companion.ui.widgets.text import literal

if TYPE_CHECKING:
    from gm_companion.ui.shell.docks.dock import Dock

_HEIGHT = 27
_END = 3  # pixels after the last button
_SIGN = 22  # the width of a button with one sign on it, such as ×
_FIRST_TOOL = 64  # the room kept for a panel's main tool


class Header(QWidget):
    """What does not fit goes into a menu at its end: first the lesser tools, then the last tabs."""

    def __init__(self, dock: "Dock") -> None:
        super().__init__()
        self.dock = dock
        self.tabs: list[tuple[Dock, QRect]] = []
        self._font = theme.now.font(12, "bold")
        self._tools: list[QToolButton] = []
        self._signs: dict[QToolButton, tuple[str, Callable[[], object]]] = {}
        self._more: QToolButton | None = None
        # Showing a widget runs every layout above it, as far as a parent that has none. Without this one, a button
        # shown as the header is resized would lay out the window anew in the midst of its being laid out.
        self._shelf = QWidget(self)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        # A spacer gives the height, since Qt would call a sizeHint written in Python thousands of times a layout.
        # The buttons are placed by hand, so that they never force the dock wider.
        self._strut = QSpacerItem(0, 0)
        self._row.addSpacerItem(self._strut)
        self.fit_text_size()

    def fit_text_size(self) -> None:
        self._strut.changeSize(60, theme.now.px(_HEIGHT), QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._row.invalidate()
        self.arrange()

    def add_tools(self) -> None:
        dock = self.dock
        self._tools = [action_button(dock.session.actions[id]) for id in dock.spec.tools]
        for sign, verb, run in (("↗", "Float or dock", dock.toggle_floating), ("×", "Close", dock.close)):
            name = f"{verb} {dock.spec.title}"
            self._signs[tool_button(sign, run, name)] = name, run
        for button in (*self._tools, *self._signs):
            button.setParent(self._shelf)
        self.arrange()

    def arrange(self) -> None:
        """Called whenever its width, its group or the text size may have changed."""
        if not self._signs:  # its panel has never been shown
            return
        px = theme.now.px
        group = self.dock.group()
        widths = self._tab_widths(group)
        buttons = {tool: tool.sizeHint().width() for tool in self._tools} | dict.fromkeys(self._signs, px(_SIGN))

        def overflows() -> bool:
            return sum(widths.values()) + sum(buttons.values()) > self.width() - _END

        if overflows():
            buttons[self._more_button()] = px(_SIGN)
            for lesser_tool in (*self._signs, *reversed(self._tools[1:])):
                if overflows():
                    del buttons[lesser_tool]
            for dock in reversed(group):
                if overflows() and dock is not self.dock:
                    del widths[dock]
        self._place_tabs(widths)
        self._place_buttons(buttons)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if len(group) > 1 else Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(f"{self.dock.spec.title}, tab {group.index(self.dock) + 1} of {len(group)}")
        self.update()

    def _tab_widths(self, group: list["Dock"]) -> dict["Dock", int]:
        """The same for each dock of a group, whatever its own tools, so that a tab stays put when it is clicked."""
        px = theme.now.px
        room = self.width() - px(2 * _SIGN)
        if any(dock.spec.tools for dock in group):
            room -= px(_FIRST_TOOL)
        for size, padding in ((12, 16), (12, 10), (11, 8)):
            self._font = theme.now.font(size, "bold")
            widths = {dock: self._font.width(dock.spec.title) + px(padding) for dock in group}
            if sum(widths.values()) < room:
                break
        return widths

    def _place_tabs(self, widths: dict["Dock", int]) -> None:
        self.tabs = []
        left = 0
        for dock, width in widths.items():
            self.tabs.append((dock, QRect(left, 0, width, theme.now.px(_HEIGHT))))
            left += width

    def _place_buttons(self, widths: dict[QToolButton, int]) -> None:
        px = theme.now.px
        whole = sum(widths.values())
        self._shelf.setGeometry(self.width() - _END - whole, 0, whole, px(_HEIGHT))
        left = 0
        for button, width in widths.items():
            button.setGeometry(left, px(2), width, px(_HEIGHT - 4))
            left += width
        for button in filter(None, (*self._tools, *self._signs, self._more)):
            button.setVisible(button in widths)

    def _more_button(self) -> QToolButton:
        if self._more is None:
            self._more = tool_button("»", self._show_the_rest, f"More tabs and tools for {self.dock.spec.title}")
            self._more.setParent(self._shelf)
        return self._more

    def _show_the_rest(self) -> None:
        menu = QMenu(self)
        shown = dict(self.tabs)
        for dock in self.dock.group():
            if dock not in shown:
                menu.addAction(literal(dock.spec.title), partial(self._turn_to, dock))
        menu.addSeparator()
        menu.addActions([tool.defaultAction() for tool in self._tools if tool.isHidden()])
        menu.addSeparator()
        for sign, (name, run) in self._signs.items():
            if sign.isHidden():
                menu.addAction(literal(name), run)
        popup(menu, self._shelf.mapToGlobal(self._more_button().geometry().bottomLeft()))

    def _turn_to(self, dock: "Dock") -> None:
        dock.raise_()
        dock.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.now
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.mix(colours.panel, colours.desk, 0.45))
            for dock, rect in self.tabs:
                ink = colours.dim
                if dock is self.dock:
                    ink = colours.gold if dock.holds_focus else colours.text
                    painter.fillRect(rect, colours.panel)
                    painter.fillRect(rect.x(), 0, rect.width(), 2, colours.gold_fill)
                    if self.hasFocus():
                        paint.box(painter, rect, None, colours.text, radius=0)
                paint.text(painter, rect, dock.spec.title, self._font, ink, align=paint.CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        dock = next((dock for dock, rect in self.tabs if rect.contains(event.position().toPoint())), self.dock)
        if dock is self.dock:
            event.ignore()  # so the dock can be dragged
        else:
            self._turn_to(dock)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Qt would float the dock, though the first click may only have brought it forward."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step and self.hasFocus():
            group = self.dock.group()
            neighbour = group[(group.index(self.dock) + step) % len(group)]
            neighbour.raise_()
            neighbour.header.setFocus()
        else:
            super().keyPressEvent(event)
