"""A zone as the map is given it, and as it is put into words."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.commands.zones import STEP
from gm_companion.model.views import Card, Control

_ROUTED_UP_TO = 30  # zones; on a larger map, looking for crossings is too slow
_HOLDERS = {"ally": "the allies", "enemy": "the enemies"}


class Area(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    caption: str
    x: int
    y: int
    links: tuple[int, ...]
    control: Control | None
    cards: tuple[Card, ...]
    far_links: tuple[str, ...] = ()  # the names of zones that it touches, to which no line is drawn
    afflicted: frozenset[int] = frozenset()  # those with a condition
    # Each holds only those among `cards`, so that a change elsewhere does not repaint this zone.
    acting: int | None = None
    target: int | None = None
    selected: frozenset[int] = frozenset()

    def subtitle(self, touches: str = "↔") -> str:
        """The line under its name."""
        far = f"{touches} {', '.join(self.far_links)}" if self.far_links else ""
        return " · ".join(filter(None, (self.caption, far)))


def if_among(id: int | None, cards: Sequence[Card]) -> int | None:
    return id if any(card.id == id for card in cards) else None


def label_of(card: Card) -> str:
    """What is written by its token: its name and, for a squad, how many are left."""
    return f"{card.name} ×{card.members}" if card.members else card.name


def _in_the_way(one: Area, other: Area, areas: Sequence[Area]) -> bool:
    """Whether a line between two zones would pass under a third."""
    if max(abs(one.x - other.x), abs(one.y - other.y)) <= STEP or len(areas) > _ROUTED_UP_TO:
        return False
    points = [(one.x + (other.x - one.x) * step / 10, one.y + (other.y - one.y) * step / 10) for step in range(11)]
    thirds = (area for area in areas if area.id not in (one.id, other.id))
    return any(max(abs(area.x - x), abs(area.y - y)) < 0.4 * STEP for area in thirds for x, y in points)


def with_far_links_named(areas: Sequence[Area]) -> list[Area]:
    """A line under a third zone would seem to link that one, so such a link is written in the subtitle instead."""
    by_id = {area.id: area for area in areas}
    named = []
    for area in areas:
        far = [link for link in area.links if link < area.id and _in_the_way(area, by_id[link], areas)]
        if far:
            near = tuple(link for link in area.links if link not in far)
            area = replace(area, links=near, far_links=tuple(by_id[link].name for link in far))
        named.append(area)
    return named


def token_in_words(card: Card, area: Area) -> str:
    """What its token shows: `Oni (enemy, acting)`."""
    signs = {
        f"{card.members} strong": bool(card.members),
        "down": not card.standing,
        "hidden": card.hidden,
        "not here yet": bool(card.arrives),
        "has a condition": card.standing and card.id in area.afflicted,
        "acting": card.id == area.acting,
        "target": card.id == area.target,
        "selected": card.id in area.selected,
    }
    return f"{card.name} ({', '.join([card.side, *(sign for sign, shown in signs.items() if shown)])})"


def area_in_words(area: Area, drawn: Sequence[Card], touches: Sequence[str]) -> str:
    sentences = [area.name, area.subtitle("Touches")]
    if control := area.control:
        held = f"{control.verdict} for {_HOLDERS[control.holder]}" if control.holder else control.verdict
        sentences.append(f"{held}: allies {control.allies}, enemies {control.enemies}")
    present = [token_in_words(card, area) for card in drawn]
    if more := len(area.cards) - len(drawn):
        present.append(f"{more} more")
    sentences.append(", ".join(present) or "Nobody is here")
    if touches:
        sentences.append(f"Touches {', '.join(touches)}")
    return ". ".join(filter(None, sentences)) + "."
