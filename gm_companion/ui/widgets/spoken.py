"""Words for a screen reader, laid over what a widget paints for itself."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QLabel, QWidget


class Spoken:
    """Each passage is a child that draws nothing, so Qt itself lists it, places it and signals its changes."""

    def __init__(self, owner: QWidget) -> None:
        self.owner = owner
        self._labels: list[QLabel] = []
        self._passages: list[tuple[QRect, str]] = []

    def say(self, passages: list[tuple[QRect, str]]) -> None:
        while len(self._labels) > len(passages):
            gone = self._labels.pop()
            gone.setAccessibleName("")
            gone.hide()
            gone.deleteLater()
        for index, (rect, words) in enumerate(passages):
            if index == len(self._labels):
                self._labels.append(self._new_label())
            elif (rect, words) == self._passages[index]:
                continue
            self._labels[index].setGeometry(rect)
            self._labels[index].setAccessibleName(words)
        self._passages = passages

    def _new_label(self) -> QLabel:
        label = QLabel(self.owner)
        label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        label.show()
        return label
