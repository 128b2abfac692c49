"""Draws the players' view, sized to be read across a room. It is given that view and nothing else."""

from collections import Counter
from hashlib import blake2b

from msgspec import Struct
from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.model.log import Tone
from gm_companion.model.secrecy.players import PlayersView, SeenRoll, SeenUnit
from gm_companion.model.views import Card, Control, Meter
from gm_companion.ui.display.seen_maps import SeenMap, SeenMaps, facts_of
from gm_companion.ui.display.stakes import Tile, paint_tile, tiles_of
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.dice import sentence_case
from gm_companion.ui.widgets.die_shapes import Die, free_dice, game_dice, paint_dice
from gm_companion.ui.widgets.map.areas import Area, if_among, label_of
from gm_companion.ui.widgets.map.view import MapView
from gm_companion.ui.widgets.marks import marked
from gm_companion.ui.widgets.spoken import Spoken

_WIDTH, _HEIGHT = 1000, 562
"""The screen that the lengths here are for. They scale to the real one."""
_TOP = 58  # for the heading
_LEFT = 268  # for the order
_BOTTOM = 150  # for the last roll and the log
_ROW = 44


class Row(Struct, frozen=True):
    """One unit in the order."""

    rect: QRect
    unit: SeenUnit
    card: Card
    acting: bool

    @property
    def name(self) -> str:
        return label_of(self.card)

    @property
    def place(self) -> str:
        return str(self.unit.place) if self.unit.place is not None and self.unit.standing else ""

    @property
    def facts(self) -> str:
        if self.unit.facts_need_labels:
            return " · ".join(f"{label} {fact}" for label, fact in self.unit.facts.items())
        return " · ".join(self.unit.facts.values())

    def in_words(self) -> str:
        acting = "acting" if self.acting else ""
        down = "" if self.unit.standing else "down"
        return ", ".join(filter(None, (self.name, acting, down, self.place, self.facts, *self.unit.conditions)))


class Words(Struct, frozen=True):
    rect: QRect
    text: str
    size: int
    tone: Tone = "plain"
    weight: theme.Weight = "plain"


def _id_of(name: str) -> int:
    """The same on every evening, and made only from what the players see."""
    return int.from_bytes(blake2b(name.encode(), digest_size=7).digest())


def _card(id: int, unit: SeenUnit) -> Card:
    return Card(
        id=id,
        name=unit.name,
        side=unit.side,
        zone=0,
        standing=unit.standing,
        caption="",
        members=unit.members,
        health=Meter(None),
        place=Meter(None),
        conditions=unit.conditions,
        portrait=unit.portrait,
    )


def _areas(view: PlayersView, cards: list[Card]) -> list[Area]:
    ids = {zone.name: id for id, zone in enumerate(view.zones, 1)}
    present: dict[str | None, list[Card]] = {name: [] for name in ids}
    for unit, card in zip(view.units, cards, strict=True):
        present.setdefault(unit.zone, []).append(card)
    acting = None if view.acting is None else cards[view.acting].id
    return [
        Area(
            id=ids[zone.name],
            name=zone.name,
            caption=" · ".join(filter(None, (zone.caption, *zone.conditions))),
            x=zone.x,
            y=zone.y,
            links=tuple(ids[link] for link in zone.links),
            control=Control(**zone.control) if zone.control else None,
            cards=tuple(present[zone.name]),
            afflicted=frozenset(card.id for card in present[zone.name] if card.conditions),
            acting=if_among(acting, present[zone.name]),
        )
        for zone in view.zones
    ]


def _roll_in_words(roll: SeenRoll, dice: list[Die]) -> str:
    faces = ", ".join(f"{die.face} dropped" if die.dropped else die.face for die in dice)
    total = "" if roll.total is None else f"Total {roll.total}"
    outcome = map(sentence_case, (*roll.lists, roll.verdict))
    return ". ".join(filter(None, (f"Last roll: {roll.text}", faces, total, *outcome)))


class PlayersScreen(QWidget):
    """`_arrange` settles what fits. That, and only that, is both painted and told to a screen reader."""

    def __init__(self, portraits: paint.Portraits) -> None:
        super().__init__()
        self.view: PlayersView | None = None
        self.dice: list[Die] = []
        self.rows: list[Row] = []
        self.tiles: list[Tile] = []
        self._words: list[Words] = []
        self._roll_box = QRect()
        self._spoken = Spoken(self)
        self._seen = SeenMaps([])
        self.map = MapView(portraits)
        self.map.setParent(self)
        self.map.setAccessibleName("The players' map")
        self.map.hide()
        self.setAccessibleName("What the players see")

    def _px(self, length: float) -> int:
        return round(length * min(self.width() / _WIDTH, self.height() / _HEIGHT))

    def _size(self, size: float) -> int:
        """A font's size here depends on the screen, and not on the GM's text size."""
        return round(self._px(size) * 100 / theme.now.size)

    def show_view(self, view: PlayersView | None) -> None:
        """None blanks it."""
        if view == self.view:
            return
        seats = self._seen.turn_to(facts_of(view), self.map.seats()) if view and view.zones else None
        self.view = view
        self._arrange()
        if seats is not None:
            self.map.recall(seats)

    def seen_maps(self) -> list[SeenMap]:
        return self._seen.with_current(self.map.seats())

    def recall(self, seen: list[SeenMap]) -> None:
        """Takes up what `seen_maps` gave on another evening. It is blank until it is next given a view."""
        self.show_view(None)
        self._seen = SeenMaps(seen)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # the GM's text size may have changed
            self._arrange()
        super().changeEvent(event)

    def _arrange(self) -> None:
        view, px = self.view, self._px
        self.rows = []
        self.tiles = []
        self._words = []
        self.dice = []
        self.map.setVisible(bool(view and view.zones))
        self.update()
        if view is None:
            self.map.show_areas([])
            self._spoken.say([])
            return
        cards = self._cards(view)
        stage = QRect(px(_LEFT), px(_TOP), self.width() - px(_LEFT + 8), self.height() - px(_TOP + _BOTTOM))
        self.tiles = tiles_of(view, stage.adjusted(px(8), 0, -px(6), 0), px(1000) / 1000)
        if self.tiles:
            stage.setTop(self.tiles[-1].rect.bottom() + px(2))
        self.map.setGeometry(stage)
        self.map.show_areas(_areas(view, cards))
        self.map.zoom_to_fit(self.map.size(), least=0.02, most=px(1050) / 10 / theme.now.size)
        top = self.height() - px(_BOTTOM) if view.zones else stage.top() + px(20)
        left = px(_LEFT + 8) if view.phase else px(40)
        self._roll_box = QRect(left, top + px(8), px(280), px(_BOTTOM - 16))
        log_box = QRect(left + px(296), top + px(4), self.width() - left - px(310), self.height() - top - px(12))
        heading = self._heading(view)
        left_out = self._arrange_order(view, cards)
        log = self._log(view, log_box)
        self._words = [*heading, *left_out, *log]
        passages = [(words.rect, words.text) for words in heading]
        passages += [(tile.rect, tile.in_words()) for tile in self.tiles]
        passages += [(row.rect, row.in_words()) for row in self.rows]
        passages += [(words.rect, words.text) for words in left_out]
        if roll := view.last_roll:
            self.dice = free_dice(roll.pools) if roll.free else game_dice(roll.faces)
            passages.append((self._roll_box, _roll_in_words(roll, self.dice)))
        if log:
            passages.append((log_box, "\n".join(words.text.strip() for words in log)))
        self._spoken.say(passages)

    def _cards(self, view: PlayersView) -> list[Card]:
        """The view has no ids, so a token is known by its name. That lets it keep its seat as others come and go."""
        namesakes: Counter[str] = Counter()
        cards = {}
        for unit in view.units:
            namesakes[unit.name] += 1
            id = _id_of(f"{namesakes[unit.name]} {unit.name}")
            cards[id] = _card(id, unit)
        return list(marked(cards).values())

    def _heading(self, view: PlayersView) -> list[Words]:
        px = self._px
        bar = QRect(px(16), 0, self.width() - px(32), px(_TOP - 6))
        heading = [Words(bar, f"Round {view.round}" if view.round else view.game, 26, weight="serif")]
        if view.phase == "lull" or view.active:
            moment = "The Lull" if view.phase == "lull" else f"{view.active} acts"
            heading.append(Words(bar.adjusted(px(_LEFT - 8), 0, 0, 0), moment, 30, "heading", "serif"))
        return heading

    def _arrange_order(self, view: PlayersView, cards: list[Card]) -> list[Words]:
        """Fills `rows`. Returns the line that counts those who do not fit, if there are any."""
        px = self._px
        top = px(_TOP)
        rest = set(range(len(view.units))) - set(view.order)
        listed = [*view.order, *sorted(rest, key=lambda index: (not view.units[index].standing, index))]
        for place, index in enumerate(listed):
            unit = view.units[index]
            remaining = len(listed) - place
            rect = QRect(px(6), top, px(_LEFT - 10), px(_ROW + 14 if unit.conditions else _ROW - 2))
            top = rect.bottom() + px(2)
            if top > self.height() - (px(24) if remaining > 1 else 0):
                return [Words(QRect(px(52), rect.y(), px(200), px(22)), f"and {remaining} more", 15, "quiet")]
            self.rows.append(Row(rect, unit, cards[index], acting=index == view.acting))
        return []

    def _log(self, view: PlayersView, box: QRect) -> list[Words]:
        step = max(1, self._px(22))
        most = box.height() // step or 1
        lines: list[tuple[str, int, Tone]] = []
        for line in view.log[-most:]:
            lines.append((line.text, 15, "plain" if line.rolls else line.tone))
            lines += [(f"\u2003{roll}", 13, "quiet") for roll in line.rolls]
        return [
            Words(QRect(box.x(), box.y() + place * step, box.width(), step), *line)
            for place, line in enumerate(lines[-most:])
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        view, colours = self.view, theme.now
        with paint.smooth(self) as painter:
            painter.fillRect(self.rect(), colours.panel if view else Qt.GlobalColor.black)
            if view is None:
                return
            painter.fillRect(0, 0, self.width(), self._px(_TOP - 6), colours.desk)
            for words in self._words:
                self._write(painter, words)
            for tile in self.tiles:
                paint_tile(painter, tile)
            for row in self.rows:
                self._paint_row(painter, row)
            if view.last_roll:
                self._paint_roll(painter, view.last_roll)

    def _write(self, painter: QPainter, words: Words) -> None:
        colour = theme.now.of_tone(words.tone)
        paint.whole_text(painter, words.rect, words.text, self._size(words.size), colour, weight=words.weight)

    def _paint_row(self, painter: QPainter, row: Row) -> None:
        px = self._px
        colours = theme.now
        rect = row.rect
        if row.acting:
            paint.box(
                painter,
                rect,
                theme.mix(colours.panel, colours.gold_fill, 0.18),
                colours.gold_fill,
                radius=px(6),
                width=2,
            )
        disc = QRect(rect.x() + px(4), rect.y() + px(3), px(36), px(36))
        paint.token(painter, disc, row.card, self.map.portraits, "acting" if row.acting else "")
        line = QRect(rect.x() + px(46), rect.y() + px(1), rect.width() - px(52), px(23))
        figures = colours.font(self._size(20), "serif")
        paint.text(painter, line, row.place, figures, colours.gold if row.acting else colours.text, align=paint.RIGHT)
        name = line.adjusted(0, 0, -figures.width(row.place) - px(4), 0)
        self._write(painter, Words(name, row.name, 17, "plain" if row.unit.standing else "quiet", "bold"))
        line = QRect(line.x(), line.bottom(), line.width(), px(17))
        self._write(painter, Words(line, row.facts, 13, "quiet"))
        self._write(painter, Words(line.translated(0, px(15)), " · ".join(row.unit.conditions), 13, "omen"))

    def _paint_roll(self, painter: QPainter, roll: SeenRoll) -> None:
        px, colours = self._px, theme.now
        paint.box(painter, self._roll_box, colours.raised, colours.line, radius=px(9))
        inner = self._roll_box.adjusted(px(12), px(3), -px(12), -px(4))
        self._write(painter, Words(QRect(inner.x(), inner.y(), inner.width(), px(30)), roll.text, 14))
        middle = QRect(inner.x(), inner.y() + px(31), inner.width(), px(66))
        used = paint_dice(painter, middle.adjusted(0, 0, -px(84), 0), self.dice)
        if roll.total is not None:
            self._write(painter, Words(middle.adjusted(used + px(8), 0, 0, 0), str(roll.total), 46, roll.tone, "serif"))
        for place, names in enumerate(roll.lists):
            height = middle.height() // len(roll.lists)
            line = QRect(middle.x(), middle.y() + place * height, middle.width(), height)
            self._write(painter, Words(line, sentence_case(names), 15, weight="bold"))
        verdict = QRect(inner.x(), inner.bottom() - px(28), inner.width(), px(28))
        self._write(painter, Words(verdict, sentence_case(roll.verdict), 20, roll.tone, "serif"))
