"""How one cell of a roll table is drawn and edited."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QAbstractItemDelegate, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gm_companion.ui.forms.autosave import Autosave
from gm_companion.ui.panels.tables.edits import EFFECTS, HEADS, RANGE, TITLE
from gm_companion.ui.panels.tables.pasting import pasted_text, written_lines
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import restyle
from gm_companion.ui.widgets.highlight import paint_highlight
from gm_companion.ui.widgets.item_models import Index
from gm_companion.ui.widgets.text_fields import Line

if TYPE_CHECKING:
    from gm_companion.ui.panels.tables.rows import RowsView

_HINTS = {TITLE: "Type a title", EFFECTS: "Add effects…"}
_MOST_DRAWN = 300  # characters
_TEXT_ROLE = Qt.ItemDataRole.EditRole


class CellEditor(Line):
    filled = False  # it has been given its cell's text


class CellDelegate(QStyledItemDelegate):
    def __init__(self, view: "RowsView") -> None:
        super().__init__(view)
        self.view = view

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = CellEditor(HEADS[index.column()])
        editor.setParent(parent)
        if index.column() == RANGE:
            editor.textEdited.connect(partial(self.view.range_typed.emit, index.row()))
        else:
            destination = self.view.saver.cell_destination(index.row(), index.column())
            Autosave(self.view.saver.session, editor, lambda: destination)
        self.view.editor = editor
        self.view.past_end = False
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Only on opening. Qt asks again whenever the row changes, which would wipe what is being typed."""
        assert isinstance(editor, CellEditor)
        if not editor.filled:
            editor.filled = True
            editor.setText(self.view.drafts.get(self.view.cell_of(index), index.data(_TEXT_ROLE)))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        pasted = pasted_text(event) if is_press else ""
        if len(written_lines(pasted)) > 1:
            self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.RevertModelCache)
            self.view.paste(pasted)
            return True
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Cancel):
            self.view.drafts.pop(self.view.cell_of(self.view.currentIndex()), None)
            if is_press and (autosave := editor.findChild(Autosave)):
                autosave.take_back()
        return super().eventFilter(editor, event)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, CellEditor)
        text = editor.typed()
        cell = self.view.cell_of(index)
        if autosave := editor.findChild(Autosave):
            autosave.finish()
        saved = text == index.data(_TEXT_ROLE) or self.view.saver.save_cell(index.row(), index.column(), text)
        restyle(editor, refused=not saved)
        if saved:
            self.view.drafts.pop(cell, None)
        else:
            self.view.drafts[cell] = text

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._paint_background(painter, option.rect, index)
        self._paint_words(painter, option.rect, index)

    def _paint_background(self, painter: QPainter, rect: QRect, index: Index) -> None:
        colours, view = theme.now, self.view
        if index.row() == view.lit:
            painter.fillRect(rect, theme.mix(colours.panel, colours.gold_fill, 0.22))
            if index.column() == RANGE:
                painter.fillRect(rect.x(), rect.y(), 3, rect.height(), colours.gold_fill)
        if index.row() == view.currentIndex().row():
            whole_row = QRect(0, rect.y(), view.viewport().width(), rect.height())
            painter.save()
            painter.setClipRect(rect)
            paint_highlight(painter, whole_row, focused=False)
            painter.restore()
        if view.hasFocus() and index == view.currentIndex():
            paint.box(painter, rect, None, colours.gold, radius=3)

    def _paint_words(self, painter: QPainter, rect: QRect, index: Index) -> None:
        colours, view = theme.now, self.view
        column = index.column()
        words = index.data(_TEXT_ROLE)[:_MOST_DRAWN].replace("\n", " ")
        prominent = column in (RANGE, TITLE)
        font = colours.font(13 if prominent else 12)
        colour = colours.text if index.row() == view.lit or (words and prominent) else colours.dim
        if column == RANGE and view.is_flawed(index.row()):
            colour = colours.enemy
            font = colours.font(13, "bold")
        draft = view.drafts.get(view.cell_of(index))
        if draft is not None:
            words = f"{draft[:_MOST_DRAWN]} ⚠"
            colour = colours.enemy
        paint.text(painter, rect.adjusted(7, 0, -4, 0), words or _HINTS.get(column, ""), font, colour)
