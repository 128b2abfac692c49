"""An on and off switch."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from gm_companion.ui.widgets import paint, theme


class Switch(QCheckBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.now.px(42), theme.now.px(24))

    minimumSizeHint = sizeHint

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.now
        on = self.isChecked()
        track = self.rect().adjusted(3, 3, -3, -3)
        knob = QRect(0, track.y() + 3, track.height() - 6, track.height() - 6)
        knob.moveLeft(track.right() - knob.width() - 2 if on else track.x() + 3)
        with paint.smooth(self) as painter:
            if self.hasFocus():
                paint.box(painter, self.rect(), None, colours.gold, radius=(self.height() - 1) / 2)
            fill, edge = (colours.gold_fill, None) if on else (colours.raised, colours.dim)
            paint.box(painter, track, fill, edge, radius=(track.height() - 1) / 2)
            paint.box(painter, knob, colours.on_gold if on else colours.dim, None, radius=knob.height() / 2)
