"""One two-line row of a `Listing`: what it says, and how it is painted."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPixmap

from gm_companion.model.views import Card
from gm_companion.ui.widgets import paint, theme


class Listed(Struct, frozen=True):
    title: str
    detail: str = ""
    tag: str = ""  # at the right of the title
    lit: bool = False  # the one in play
    card: Card | None = None  # for its token
    health: bool = False  # shows the card's
    tip: str = ""


def paint_listed(painter: QPainter, rect: QRect, row: Listed, portrait: Callable[[str], QPixmap | None]) -> None:
    colours, px = theme.now, theme.now.px
    rect = rect.adjusted(px(9), px(2), -px(7), -px(2))
    if row.card:
        paint.token(painter, QRect(rect.x() - px(2), rect.y() + px(3), px(28), px(28)), row.card, portrait)
        rect.setLeft(rect.x() + px(31))
    top = QRect(rect.x(), rect.y(), rect.width(), px(19))
    bottom = QRect(rect.x(), top.bottom(), rect.width(), px(15))
    small = colours.font(11)
    tag_width = min(small.width(row.tag) + px(6), rect.width() // 2) if row.tag else 0
    tag_colour = colours.gold if row.lit else colours.dim
    paint.text(painter, top.adjusted(top.width() - tag_width, 0, 0, 0), row.tag, small, tag_colour, align=paint.RIGHT)
    paint.text(painter, top.adjusted(0, 0, -tag_width, 0), row.title, colours.font(), colours.text)
    if row.card and row.health:
        meter = QRect(bottom.x(), bottom.y(), px(64), bottom.height())
        _paint_health(painter, meter, row.card)
        bottom.setLeft(meter.right() + px(8))
    paint.text(painter, bottom, row.detail, small, colours.dim)


def _paint_health(painter: QPainter, rect: QRect, card: Card) -> None:
    """As pips if they fit, or else as a bar with figures."""
    colours, px = theme.now, theme.now.px
    health = card.health
    colour = colours.of_side(card.side)
    if paint.pip_count(health, "pips", rect.width(), px(12)):
        paint.meter(painter, rect, health, "pips", colour)
    elif health.most:
        share = (health.value or 0) / health.most
        paint.bar(painter, QRect(rect.x(), rect.center().y() - 1, px(26), px(4)), share, colour)
        figures = rect.adjusted(px(30), 0, px(6), 0)
        paint.text(painter, figures, paint.in_figures(health), colours.font(11), colours.text)
