"""Dice that look like dice, and the result of a roll."""

from PySide6.QtCore import QPointF, QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.model.log import Throw, arithmetic
from gm_companion.ui import theme
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.text import tip

# A ten-sided die seen from above one face, in a unit square.
_TOP, _BOTTOM, _FOOT = (0.5, 0.0), (0.5, 1.0), (0.5, 0.82)
_LEFT, _RIGHT = (0.17, 0.66), (0.83, 0.66)
_FACETS = (
    (0.22, (_TOP, (0.0, 0.42), (0.0, 0.62), _LEFT)),
    (0.14, (_TOP, (1.0, 0.42), (1.0, 0.62), _RIGHT)),
    (0.34, ((0.0, 0.62), _LEFT, _FOOT, _BOTTOM)),
    (0.27, ((1.0, 0.62), _RIGHT, _FOOT, _BOTTOM)),
    (0.0, (_TOP, _LEFT, _FOOT, _RIGHT)),
)


def paint_die(painter: QPainter, rect: QRect, face: str, *, double: bool = False, any_die: bool = False) -> None:
    """A ten-sided die, or with `any_die` a plain tile, for one that may have other sides."""
    colours = theme.now
    body, ink = (colours.gold_fill, colours.on_gold) if double else (colours.die, colours.on_die)
    if not face:
        body = theme.mix(colours.panel, body, 0.3)
    painter.setPen(QPen(theme.mix(body, ink, 0.5), 0.8))
    if any_die:
        paint.box(painter, rect.adjusted(2, 4, -2, -2), body, None, rect.width() / 6)
    for shade, corners in () if any_die else _FACETS:
        painter.setBrush(theme.mix(body, ink, shade * 0.8))
        painter.drawPolygon(
            QPolygonF([QPointF(rect.x() + x * rect.width(), rect.y() + y * rect.height()) for x, y in corners])
        )
    size = rect.height() * (0.36 if len(face) < 2 else 0.31 if len(face) < 3 else 0.22) * 100 / colours.size
    paint.text(
        painter, rect.translated(0, rect.height() // 30), face, colours.font(round(size), "serif"), ink, paint.CENTRE
    )


class RollView(QWidget):
    """The last roll, or the one that waits."""

    def __init__(self, empty: str) -> None:
        super().__init__()
        self.empty = empty
        self.words = self.sequel = ""
        self.throw: Throw | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(200, theme.now.px(84))

    def show_roll(self, words: str, throw: Throw | None, sequel: str = "") -> None:
        """`sequel` is what came of it, and takes the place of the arithmetic."""
        self.updateGeometry()
        if (words, throw, sequel) != (self.words, self.throw, self.sequel):
            self.words, self.throw, self.sequel = words, throw, sequel
            self.setToolTip(tip(words, arithmetic(throw)) if throw else "")
            self.setAccessibleName(f"{words}: {arithmetic(throw)}" if throw else self.empty)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px, throw = theme.now, theme.now.px, self.throw
        faces = [str(face) for face in throw.faces] if throw and 0 < len(throw.faces) <= 2 else ["", ""]
        left, free = 0, bool(throw and throw.working)
        with paint.smooth(self) as painter:
            for face in faces:
                paint_die(
                    painter,
                    QRect(left + 1, px(3), px(56), px(59)),
                    face,
                    double=bool(face) and not free and faces == [face, face],
                    any_die=free,
                )
                left += px(61)
            line = QRect(left + px(6), px(2), self.width() - left - px(6), px(17))
            if throw is None:
                paint.text(
                    painter,
                    line.adjusted(0, px(12), 0, px(50)),
                    self.empty,
                    colours.font(12),
                    colours.dim,
                    paint.WRAPPED,
                )
                return
            paint.text(painter, line, self.words, colours.font(12), colours.dim)
            tone, big = colours.of_tone(throw.tone), colours.font(30, "serif")
            line = QRect(line.x(), px(20), line.width(), px(42))
            paint.text(painter, line, str(throw.total), big, tone)
            line.setLeft(line.x() + big.width(str(throw.total)) + px(9))
            against = "" if throw.against is None else f"against {throw.against}"
            verdict = throw.verdict[:1].upper() + throw.verdict[1:]
            paint.text(
                painter, line.adjusted(0, 0, 0, -px(17) if against else 0), verdict, colours.font(14, "bold"), tone
            )
            paint.text(painter, line.adjusted(0, px(20), 0, 0), against, colours.font(12), colours.dim)
            paint.text(
                painter,
                QRect(0, px(65), self.width(), px(18)),
                self.sequel or arithmetic(throw).rpartition(" = ")[0],
                colours.font(12 if self.sequel else 11),
                colours.text if self.sequel else colours.dim,
            )
