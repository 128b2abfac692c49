"""The list of the reference's terms."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gm_companion.reference import Entry
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.highlight import paint_highlight
from gm_companion.ui.widgets.item_models import Index


def under_chapters(entries: Iterable[Entry]) -> list[Entry | str]:
    """With each chapter's name before its first entry."""
    rows: list[Entry | str] = []
    chapter = ""
    for entry in entries:
        if entry.chapter != chapter:
            chapter = entry.chapter
            rows.append(chapter)
        rows.append(entry)
    return rows


class _Term(QStyledItemDelegate):
    """A row that cannot be chosen is a chapter's heading."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, theme.now.px(22))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, px = theme.now, theme.now.px
        rect = option.rect
        if not index.flags() & Qt.ItemFlag.ItemIsEnabled:
            paint.text(
                painter, rect.adjusted(px(4), px(4), 0, 0), index.data(), colours.font(12, "serif"), colours.gold
            )
            return
        if option.state & QStyle.StateFlag.State_Selected:
            paint_highlight(painter, rect, focused=bool(option.state & QStyle.StateFlag.State_HasFocus))
        paint.text(painter, rect.adjusted(px(12), 0, -px(2), 0), index.data(), colours.font(), colours.text)


class TermList(QListWidget):
    chosen = Signal(object)  # the Entry that the GM has moved to

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Entry | str] = []  # a str is a chapter's name
        self.setAccessibleName("Terms")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setItemDelegate(_Term(self))
        self.currentRowChanged.connect(self._moved_to)

    def show_rows(self, rows: Sequence[Entry | str]) -> None:
        if rows == self.rows:
            return
        self.rows = rows
        with QSignalBlocker(self):
            self.clear()
            for row in rows:
                if isinstance(row, Entry):
                    QListWidgetItem(row.term, self)
                else:
                    QListWidgetItem(row, self).setFlags(Qt.ItemFlag.NoItemFlags)

    def highlight(self, entry: Entry) -> None:
        """Highlights nothing if it is not listed."""
        with QSignalBlocker(self):
            self.setCurrentRow(self.rows.index(entry) if entry in self.rows else -1)

    def _moved_to(self, number: int) -> None:
        if number >= 0 and isinstance(self.rows[number], Entry):
            self.chosen.emit(self.rows[number])
