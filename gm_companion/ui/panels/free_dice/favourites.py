"""The GM's saved rolls. One click rolls one."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from gm_companion.model.commands.saving import DeleteRecord, SaveRecord
from gm_companion.model.names import brief, read_name
from gm_companion.model.records import Favourite
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import button, column, popup, restyle, row, tool_button
from gm_companion.ui.widgets.item_models import Index
from gm_companion.ui.widgets.text import label, tip
from gm_companion.ui.widgets.text_fields import Line

_MOST_ROWS = 3
# In pixels, at 100% text:
_ROW_HEIGHT = 27
_NARROWEST_CHIP = 140
_DOTS_WIDTH = 22
_GAP = 3  # between chips, at any text size


class _Chip(QStyledItemDelegate):
    def __init__(self, view: "FavouriteList") -> None:
        super().__init__(view)
        self.view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.view.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, px = theme.now, theme.now.px
        favourite = self.view.favourites[index.row()]
        rect = option.rect.adjusted(0, 0, -_GAP, -_GAP)
        bold = colours.font(12, "bold")
        fill = colours.hover if option.state & QStyle.StateFlag.State_MouseOver else colours.raised
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint.box(painter, rect, fill, colours.gold if option.state & QStyle.StateFlag.State_HasFocus else colours.line)
        dots = QRect(rect.right() - px(_DOTS_WIDTH), rect.y(), px(_DOTS_WIDTH), rect.height())
        paint.text(painter, dots, "⋯", bold, colours.dim, align=paint.CENTRE)
        rect.adjust(px(8), 0, -px(_DOTS_WIDTH), 0)
        paint.text(painter, rect, favourite.name, bold, colours.text)
        rect.setLeft(rect.x() + bold.width(favourite.name) + px(6))
        dice = favourite.expression.removesuffix(favourite.name).strip()
        if rect.width() > px(30):
            paint.text(painter, rect, dice, colours.font(11), colours.dim, align=paint.RIGHT)


class FavouriteList(QListWidget):
    def __init__(self, owner: "Favourites") -> None:
        super().__init__()
        self.owner = owner
        self.favourites: Sequence[Favourite] = ()
        self._pressed = -1  # the row on which the mouse button went down
        self.setAccessibleName("Favourites")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setMouseTracking(True)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Chip(self))

    def show_favourites(self, favourites: Sequence[Favourite]) -> None:
        old = self.favourites
        self.favourites = favourites
        while self.count() > len(favourites):
            self.takeItem(self.count() - 1)
        for number, each in enumerate(favourites):
            if number >= len(old) or old[number] != each:
                item = self.item(number) or QListWidgetItem(self)
                item.setText(each.name)
                item.setToolTip(tip(each.name, each.expression, "Click to roll. F2 renames, and Delete removes."))
        self._fit()

    def _fit(self) -> None:
        px = theme.now.px
        width = self.width() - self.verticalScrollBar().sizeHint().width() - 2
        across = max(1, width // px(_NARROWEST_CHIP))
        self.setGridSize(QSize(width // across, px(_ROW_HEIGHT)))
        rows = max(1, ceil(self.count() / across))
        self.setFixedHeight(px(_ROW_HEIGHT) * min(rows, _MOST_ROWS))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _menu(self, number: int, where: QPoint) -> None:
        favourite = self.favourites[number]
        menu = QMenu(self)
        menu.addAction("Rename", partial(self.owner.ask_name, favourite))
        menu.addAction("Remove", partial(self.owner.remove, favourite))
        popup(menu, where)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if index.isValid():
            self._menu(index.row(), event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed = self.indexAt(event.position().toPoint()).row()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        index = self.indexAt(point)
        if index.isValid() and index.row() == self._pressed and event.button() == Qt.MouseButton.LeftButton:
            if point.x() > self.visualRect(index).right() - theme.now.px(_DOTS_WIDTH) - _GAP:
                self._menu(index.row(), event.globalPosition().toPoint())
            else:
                self.owner.roll(self.favourites[index.row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.currentRow() < 0:
            super().keyPressEvent(event)
            return
        favourite = self.favourites[self.currentRow()]
        match event.key():
            case Qt.Key.Key_F2:
                self.owner.ask_name(favourite)
            case Qt.Key.Key_Delete:
                self.owner.remove(favourite)
            case Qt.Key.Key_Return | Qt.Key.Key_Enter | Qt.Key.Key_Space:
                self.owner.roll(favourite)
            case _:
                super().keyPressEvent(event)


class Favourites(QWidget):
    def __init__(self, session: Session, roll: Callable[[Favourite], None]) -> None:
        super().__init__()
        self.session = session
        self.roll = roll
        self._naming = Favourite()
        self.list = FavouriteList(self)
        self.hint = label("Save a roll to keep it here, one click away.", "dim", wrap=True)
        self.name = Line("Name of the favourite")
        self.error = label(role="error", wrap=True)
        self.name.returnPressed.connect(self._named)
        self.form = QWidget()
        buttons = (button("Keep", self._named), tool_button("Cancel", self.form.hide))
        column(row(label("Name"), self.name, *buttons, spacing=4), self.error, on=self.form, spacing=2)
        column(self.hint, self.list, self.form, on=self, spacing=2)
        self.form.hide()

    def refresh(self) -> None:
        favourites = sorted(self.session.scene.of(Favourite).values(), key=lambda each: each.id)
        self.list.show_favourites(favourites)
        self.list.setVisible(bool(favourites))
        self.hint.setVisible(not favourites)

    def save(self, favourite: Favourite) -> None:
        """Saves it, or says why not beside its name."""
        try:
            result = self.session.attempt(SaveRecord(replace(favourite, name=read_name(favourite.name))))
        except Refusal as refusal:
            result = refusal
        if isinstance(result, Refusal):
            self.ask_name(favourite, str(result))
            return
        ids = [each.id for each in self.list.favourites]
        self.list.setCurrentRow(ids.index(result.reply["id"]))
        if self.name.hasFocus():
            self.list.setFocus()
        self.form.hide()

    def ask_name(self, favourite: Favourite, reason: str = "") -> None:
        self._naming = favourite
        self.name.setText(favourite.name)
        self.error.setText(brief(reason, 120))
        self.error.setVisible(bool(reason))
        restyle(self.name, refused=bool(reason))
        self.form.show()
        self.name.setFocus()
        self.name.selectAll()

    def _named(self) -> None:
        self.save(replace(self._naming, name=self.name.typed()))

    def remove(self, favourite: Favourite) -> None:
        self.session.run(DeleteRecord(favourite))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.form.hide()
        else:
            super().keyPressEvent(event)
