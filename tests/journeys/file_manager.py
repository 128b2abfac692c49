"""Stands in for a file manager: a small window from which one file is dragged, to be copied or moved.

It prints where its middle is, and then what the target of the drag said that it did.
"""

import sys

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QApplication, QWidget


class Source(QWidget):
    is_announced = False

    def paintEvent(self, event):
        if not self.is_announced:
            self.is_announced = True
            print(*self.geometry().center().toTuple(), flush=True)

    def mouseMoveEvent(self, event):
        drag = QDrag(self)
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(sys.argv[1])])
        drag.setMimeData(data)
        print(drag.exec(Qt.DropAction.CopyAction | Qt.DropAction.MoveAction).name, flush=True)


if __name__ == "__main__":
    app = QApplication([])
    source = Source()
    source.setWindowFlag(Qt.WindowType.BypassWindowManagerHint)  # so it is on top, and where it asks to be
    source.setGeometry(1200, 560, 100, 100)
    source.show()
    app.exec()
