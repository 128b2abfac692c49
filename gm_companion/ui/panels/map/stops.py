"""The places on the map that the arrow keys go between: each zone's title, and each token."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QPoint, QRect

from gm_companion.model.views import Card
from gm_companion.ui.widgets.map.painter import TITLE
from gm_companion.ui.widgets.map.view import MapView


class Stop(Struct, frozen=True):
    area: int
    rect: QRect
    card: Card | None = None  # None for the zone itself


def title_of(view: MapView, area: int) -> Stop:
    rect = QRect(view.rects[area])
    rect.setHeight(view.px(TITLE))
    return Stop(area, rect)


def stops_in(view: MapView, area: int) -> list[Stop]:
    return [title_of(view, area), *(Stop(area, slot, card) for card, slot in view.tokens(area))]


def stop_at(view: MapView, point: QPoint) -> Stop | None:
    area = view.area_at(point)
    if not area:
        return None
    return next((stop for stop in stops_in(view, area) if stop.rect.contains(point)), title_of(view, area))


def all_stops(view: MapView) -> list[Stop]:
    """In reading order."""
    return [stop for area in view.reading_order() for stop in stops_in(view, area)]


def next_stop(stops: Sequence[Stop], here: Stop, way: tuple[int, int]) -> Stop:
    """Left and right go in reading order, so that they pass every stop. Up and down go to the nearest that way."""
    across, down = way
    if across:
        return stops[(stops.index(here) + across) % len(stops)]

    def distance(stop: Stop) -> tuple[bool, int]:
        offset = stop.rect.center() - here.rect.center()
        return stop.area != here.area, abs(offset.y()) + abs(offset.x())

    ahead = [stop for stop in stops if (stop.rect.center().y() - here.rect.center().y()) * down > 0]
    # Zones on the same row are reached with Left and Right.
    own_level = next(stop.rect.y() for stop in stops if stop.area == here.area)
    beside = {stop.area for stop in stops if not stop.card and stop.rect.y() == own_level} - {here.area}
    return min((stop for stop in ahead if stop.area not in beside), key=distance, default=here)
