"""Bringing up the import preview, and reading it."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.ui.driver.hands import mime_of


def names(desk):
    return [unit["name"] for unit in desk.play("show")["units"]]


def shown(dialog):
    cells = dialog.cells
    return [[cells.index(r, c).data() for c in range(cells.columnCount())] for r in range(cells.rowCount())]


def remarks(dialog):
    return [dialog.remarks.item(row).text() for row in range(dialog.remarks.count())]


def paste(desk, text):
    QApplication.clipboard().setText(text)
    desk.click(desk.board, QPoint(2, 2))
    desk.keys("Ctrl+V")


def drop(desk, *paths):
    desk.drop(mime_of(*paths), desk.window.turn_bar)
