"""Ordinary controls, made the same way everywhere."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPoint,
    QSignalBlocker,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from gm_companion.model.names import fold_for_search
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.text import label, literal, tip
from gm_companion.ui.widgets.text_fields import is_window_shortcut

_WIDEST_LIST = 420


class LastPress:
    """Guards a button against the second half of a double click that began on something else.

    The first half may have moved this button under the pointer, or changed what it says and does.
    """

    def __init__(self) -> None:
        self._label = ""
        self._time = 0

    def was_meant(self, event: QMouseEvent, label: str) -> bool:
        """Called for each press of one button, with what that button now says."""
        began_here = label == self._label and event.timestamp() - self._time <= QApplication.doubleClickInterval()
        self._label = label
        self._time = event.timestamp()
        return began_here or event.type() != QEvent.Type.MouseButtonDblClick


def is_enter(event: QKeyEvent) -> bool:
    bare = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return bare and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QPushButton):
    def __init__(self, text: str) -> None:
        super().__init__(literal(text), autoDefault=False)
        self._last_press = LastPress()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._last_press.was_meant(event, self.text()):
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, run: Callable[[], object], *, primary: bool = False) -> QPushButton:
    made = Button(text)
    made.setProperty("primary", primary)
    made.clicked.connect(lambda: run())
    return made


def play_button(text: str, run: Callable[[], object], *, primary: bool = False) -> QPushButton:
    """One that a click does not focus, or the space in the next dice that the GM types would press it again."""
    made = button(text, run, primary=primary)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def _quiet_button(text: str, name: str) -> QToolButton:
    made = QToolButton()
    made.setText(literal(text))
    made.setAccessibleName(name or text)
    made.setToolTip(tip(name))
    return made


def tool_button(text: str, run: Callable[[], object], name: str = "") -> QToolButton:
    made = _quiet_button(text, name)
    made.clicked.connect(lambda: run())
    return made


def toggle_button(text: str, name: str = "") -> QToolButton:
    made = _quiet_button(text, name)
    made.setCheckable(True)
    return made


def action_button(action: QAction) -> QToolButton:
    made = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    made.setDefaultAction(action)
    return made


def popup(menu: QMenu, where: QPoint) -> None:
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(where)


def restyle(widget: QWidget, **properties: object) -> None:
    """Sets properties that the style sheet selects on."""
    for name, value in properties.items():
        if widget.property(name) != value:
            widget.setProperty(name, value)
            widget.style().unpolish(widget)
            widget.style().polish(widget)


Item = QWidget | QLayout | None
"""None is a stretch."""


def _fill(box: QBoxLayout, items: Sequence[Item], margin: int, spacing: int) -> None:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)


def row(*items: Item, on: QWidget | None = None, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    box = QHBoxLayout(on) if on else QHBoxLayout()
    _fill(box, items, margin, spacing)
    return box


def column(*items: Item, on: QWidget | None = None, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    box = QVBoxLayout(on) if on else QVBoxLayout()
    _fill(box, items, margin, spacing)
    return box


def scrolling(body: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(body)
    return area


def flat_list(name: str, *widths: int) -> QTreeWidget:
    """A flat list whose first column stretches, with further columns of these widths."""
    made = QTreeWidget(columnCount=1 + len(widths))
    made.setAccessibleName(name)
    made.setRootIsDecorated(False)
    made.setUniformRowHeights(True)
    made.header().setStretchLastSection(False)
    made.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    for number, width in enumerate(widths, 1):
        made.setColumnWidth(number, width)
    return made


class _Names(QStringListModel):
    def match(
        self,
        start: QModelIndex | QPersistentModelIndex,
        role: int,
        value: Any,
        hits: int = 1,
        flags: Qt.MatchFlag = Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchWrap,
    ) -> list[QModelIndex]:
        """Qt looks up the letters typed in a list with this, and would not find Ōtomo by an O."""
        if flags != Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchWrap:
            return super().match(start, role, value, hits, flags)
        typed = fold_for_search(value)
        first = max(0, start.row())
        wrapping_round = (*range(first, self.rowCount()), *range(first))
        indexes = (self.index(number, 0) for number in wrapping_round)
        matches = (index for index in indexes if fold_for_search(index.data()).startswith(typed))
        return list(islice(matches, hits))


class Picker(QComboBox):
    """A list of names, each with a value. `activated` fires for the GM's own choices alone."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._names = _Names(self)
        self.setModel(self._names)
        self.options: Sequence[tuple[str, Any]] = ()
        self._name = label()
        self._name.setParent(self)
        self._name.setBuddy(self)
        self._name.hide()
        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def setAccessibleName(self, name: str) -> None:
        """On Linux, a screen reader takes a list's name only from a label that is tied to it."""
        super().setAccessibleName(name)
        self._name.setText(literal(name))

    def offer(self, options: Sequence[tuple[str, Any]], chosen: object = None) -> None:
        """Keeps the value that was chosen, unless another is given."""
        if chosen is None:
            chosen = self.value()
        with QSignalBlocker(self):
            if options != self.options:
                self.options = options
                self._names.setStringList([name for name, _ in options])
            self.setCurrentIndex(next((index for index, (_, value) in enumerate(options) if value == chosen), 0))

    def value(self) -> Any:
        return self.options[self.currentIndex()][1] if self.options else None

    def _style_option(self) -> QStyleOptionComboBox:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        return option

    def shown_text(self) -> str:
        """The chosen name, shortened to the closed box. A copy keeps its number: "Security Contr… 3"."""
        room = self.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, self._style_option(), QStyle.SubControl.SC_ComboBoxEditField, self
        )
        return paint.elided(self.currentText(), self.fontMetrics(), room.width() - 2)  # Qt insets it a pixel a side

    def showPopup(self) -> None:
        """The open list is as wide as its names. One that is too long even for that keeps its end."""
        view = self.view()
        view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        width = view.sizeHintForColumn(0) + view.verticalScrollBar().sizeHint().width()
        view.setMinimumWidth(min(width, theme.now.px(_WIDEST_LIST)))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = self._style_option()
        option.currentText = self.shown_text()
        styled = QStylePainter(self)
        with styled:
            styled.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            styled.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        if self.hasFocus():
            with paint.smooth(self) as painter:
                paint.box(painter, self.rect(), None, theme.now.gold, radius=3)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a form must not edit it


class Stepper(QSpinBox):
    def __init__(self, name: str, low: int = -99, high: int = 99, value: int = 0, *, prefix: str = "") -> None:
        super().__init__(minimum=low, maximum=high, prefix=prefix)
        self.lineEdit().installEventFilter(self)
        self.setValue(value)
        self.setAccessibleName(name)
        self.setToolTip(tip(name))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def event(self, event: QEvent) -> bool:
        return not is_window_shortcut(event, can_undo=False, can_redo=False) and super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click selects the number, to be typed over."""
        if event.type() == QEvent.Type.MouseButtonRelease and not self.lineEdit().hasSelectedText():
            self.selectAll()
        return False

    def textFromValue(self, value: int) -> str:
        return f"{value:+}" if self.minimum() < 0 else str(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
