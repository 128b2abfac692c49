import gc

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QLabel

from gm_companion.ui.widgets import theme


def test_no_widget_can_be_collected_while_qt_restyles_them_all(desk):
    collecting = []

    class Watcher(QLabel):
        def changeEvent(self, event):
            if event.type() == QEvent.Type.StyleChange:
                collecting.append(gc.isenabled())

    Watcher(desk.window).show()
    collecting.clear()
    theme.apply("paper")
    assert collecting and not any(collecting)
    assert gc.isenabled()
