"""A list of suggestions under a line, which does not get in the way of the next click."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QCompleter, QWidget


class _PassesClicksOn(QObject):
    """The GM did not ask for the list, so a click beside it is meant for what is there, and not just to close it."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress):
            return False
        assert isinstance(watched, QWidget)
        place = event.globalPosition()
        if watched.geometry().contains(place.toPoint()):
            return False
        watched.hide()
        if target := QApplication.widgetAt(place.toPoint()):
            window = target.window()
            within = QPointF(window.mapFromGlobal(place))
            # A whole click, since the real release goes astray with the list.
            for kind, held in (
                (event.type(), event.buttons()),
                (QEvent.Type.MouseButtonRelease, Qt.MouseButton.NoButton),
            ):
                passed = QMouseEvent(kind, within, place, event.button(), held, event.modifiers())
                QApplication.postEvent(window.windowHandle(), passed)
        return True


class Completer(QCompleter):
    def __init__(self, names: QAbstractItemModel, parent: QWidget) -> None:
        super().__init__(names, parent)
        self._passer: _PassesClicksOn | None = None

    def prepared_list(self) -> QAbstractItemView:
        """To be called before it is first shown. Most lines are never typed in, so it is not made any sooner."""
        listed = self.popup()
        assert listed
        if self._passer is None:
            self._passer = _PassesClicksOn(listed)
            listed.setObjectName("completions")
            listed.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or, where Qt passes it on, it would come twice
            listed.installEventFilter(self._passer)
        return listed
