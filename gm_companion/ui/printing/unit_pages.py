"""One unit as a character sheet, or its copies as a stat card."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from gm_companion.exchange.roster.columns import own_fields
from gm_companion.model.fields import Whole
from gm_companion.model.log import signed
from gm_companion.model.names import brief
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.model.views import Card, Column, Meter
from gm_companion.ui.core.game_ui import GameUi
from gm_companion.ui.core.print_facts import Figure, Item
from gm_companion.ui.printing.facts import Ticks, conditions_of, joined, ticks_of, working
from gm_companion.ui.printing.strips import (
    DIM,
    PT,
    WASH,
    Run,
    Setter,
    Strip,
    Type,
    beside,
    boxes,
    frame,
    gap,
    height,
    kept,
    rule,
    stacked,
    together,
)

_SIDES = {"ally": "#2a3c92", "enemy": "#a02a12"}
_MOST_BOXES = 60
_LONG_NAME = 40
_GUTTER = 6 * PT
_BLANK = "______________"


def _portrait(painter: QPainter, image: QImage, rect: QRectF) -> None:
    side = min(image.width(), image.height())
    painter.drawImage(rect, image, QRectF((image.width() - side) // 2, 0, side, side))
    frame(painter, rect, radius=0)


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def _in_columns(cells: Sequence[Sequence[Strip]], columns: int, width: float) -> list[Strip]:
    """Row by row. `width` is one column's."""
    rows = (cells[start : start + columns] for start in range(0, len(cells), columns))
    return [strip for row in rows for strip in beside(*((width * index, cell) for index, cell in enumerate(row)))]


def _ended(words: str) -> str:
    return words if not words or words.endswith(".") else f"{words}."


def _figure(column: Column, meter: Meter) -> Figure:
    """Of a pool, its maximum. What is left of it is on its track."""
    if meter.most is None:
        return Figure(column.label, _number(meter.value or 0), working(meter.terms))
    label = f"{column.label} uses" if column.style == "diamonds" else f"Max {column.label}"
    return Figure(label, _number(meter.most), working(meter.terms))


class Printed:
    """`size` is that of the body text, in points."""

    def __init__(
        self,
        *,
        setter: Setter,
        scene: Scene,
        unit: Unit,
        picture: Callable[[str], QImage],
        ui: GameUi,
        width: float,
        size: float,
    ) -> None:
        self.text = setter.text
        self.scene = scene
        self.unit = unit
        self.width = width
        self.size = size
        self.character = scene.characters[unit.character]
        self.card = scene.game.card(scene, unit)
        self.facts = ui.print_facts(scene, unit)
        self.image = picture(self.character.portrait)
        self.colour = _SIDES[unit.side]
        self.body = Type(size)
        self.bold = Type(size, "bold")
        self.dim = Type(size, colour=DIM)
        self.small = Type(size - 1.5, colour=DIM)
        self.aside = Type(size, colour=DIM, italic=True)

    def _head(self, name: str, *, size: float, picture: float) -> list[Strip]:
        """`size` is the name's and `picture` the portrait's, in points."""
        width = self.width - (0 if self.image.isNull() else (picture + 8) * PT)
        alias = f"known as {self.character.alias}" if self.character.alias else ""
        tags = joined(self.character.sheet.tags, ", ")
        lines = self.text(width, (name, Type(size if len(name) < _LONG_NAME else self.size + 1, "serif", self.colour)))
        lines += self.text(width, (joined((self.unit.side.title(), *self.facts.traits, tags, alias)), self.dim))
        lines += self.text(width, *self._labelled(self.facts.details))
        if not self.image.isNull():
            rect = QRectF(self.width - picture * PT, 0, picture * PT, picture * PT)
            lines.insert(
                0, Strip(max(0, picture * PT - height(lines)), (partial(_portrait, image=self.image, rect=rect),))
            )
        return kept([*lines, gap(4), rule(self.width, self.colour, 1.4), gap(self.size * 0.7)])

    def _labelled(self, figures: Sequence[Figure]) -> list[Run]:
        """In one running line."""
        return [run for each in figures for run in ((f"{each.label}\xa0", self.dim), (f"{each.value}     ", self.body))]

    def _section(self, title: str, strips: Sequence[Strip]) -> list[Strip]:
        heading = self.text(self.width, (title, Type(self.size + 2.5, "serif", self.colour)))
        return [gap(self.size * 0.8), *kept([*heading, rule(self.width), gap(3)]), *strips] if strips else []

    def _tiles(self, figures: Sequence[Figure], *, notes: bool, fill: str = "") -> list[Strip]:
        space = self.size * 0.4 * PT
        width = (self.width + space) / len(figures) - space
        label = Type(self.size - 1.5, colour=DIM) if notes or len(figures) < 7 else Type(5.5, colour=DIM)
        tiles = []
        labels = [self.text(width - PT, (figure.label, label), centred=True) for figure in figures]
        tallest = max(map(height, labels))
        for figure, heading in zip(figures, labels, strict=True):
            lines = [*heading, Strip(tallest - height(heading), ())]  # so that the numbers stand in a line
            lines += self.text(width - PT, (figure.value, Type(self.size * 1.6, "serif")), centred=True)
            if notes:
                lines += self.text(width - PT, (brief(figure.note, 200), Type(6, colour=DIM)), centred=True)
            tiles.append(stacked(lines, PT / 2, space * 0.7))
        tall = max(tile.height for tile in tiles) + space * 0.4
        back = partial(frame, rect=QRectF(0, 0, width, tall), fill=fill)
        tiles = [Strip(tall + space, (back, *tile.marks)) for tile in tiles]
        return beside(*((index * (width + space), [tile]) for index, tile in enumerate(tiles)))

    def _numbers(self, *, notes: bool) -> list[Strip]:
        attributes = []
        for field in own_fields(self.scene).values():
            if field.group == "attributes":
                show = signed if isinstance(field.form, Whole) and field.form.low < 0 else str
                attributes.append(Figure(field.label, show(field.get(self.scene, self.unit))))
        meters = [
            _figure(column, meter)
            for column, meter in zip(self.scene.game.columns, self.card.meters, strict=True)
            if meter.value is not None
        ]
        figures = (*meters, *self.facts.figures)
        return self._tiles(attributes, notes=notes) + self._tiles(figures, notes=notes, fill=WASH)

    def _boxes(self, left: int, most: int, width: float) -> list[Strip]:
        # Boxes cannot show a pool below zero or above its maximum, so one that is not full is given in figures too.
        figures = f"{_number(left)} of {most} left"
        if most > _MOST_BOXES:
            return self.text(width, (f"{figures}    {_BLANK}", self.body))
        ticks = boxes(most, most - left, 5, width)
        return ticks if left == most else [*self.text(width, (figures, self.bold)), *ticks]

    def _track(self, label: str, meter: Meter, width: float) -> list[Strip]:
        indent = self.size * 4.6 * PT
        ticks = self._boxes(meter.value or 0, meter.most or 0, width - indent)
        return beside((0, self.text(indent, (label, self.dim))), (indent, ticks))

    def _ticks(self, ticks: Ticks, width: float) -> list[Strip]:
        indent = width * 0.55
        label = self.text(indent - PT, (f"{ticks.label}  ", self.body), (ticks.note, self.small))
        return beside((0, label), (indent, self._boxes(ticks.left, ticks.most, width - indent)))

    def _counters(self, unit: Unit, *, columns: int) -> list[Strip]:
        found = ticks_of(self.scene, unit, without=[each.label for each in self.facts.belongings])
        width = self.width / columns
        return _in_columns([self._ticks(each, width - _GUTTER) for each in found], columns, width)

    def _conditions(self) -> list[Strip]:
        """Its other marks on one line, and then each condition with what it does."""
        told = conditions_of(self.scene, self.unit)
        strips = self.text(self.width, (joined(mark for mark in self.card.conditions if mark not in told), self.bold))
        for name, does in told.items():
            strips += self.text(self.width, (f"{name}: ", self.bold), (f"{does}.", self.body))
        return strips

    def _trait_slots(self) -> list[Strip]:
        third = self.width / 3
        cells = [
            self.text(third - _GUTTER, (each.value or _BLANK, self.body), (f"   {each.label}", self.small))
            for each in self.facts.trait_slots
        ]
        return _in_columns(cells, 3, third)

    def _belongings(self) -> str:
        return joined(joined((each.label, each.value), "\xa0") for each in self.facts.belongings)

    def _tracks(self, card: Card, width: float) -> list[Strip]:
        """Boxes for what play uses up. The place in the order changes too often to tick."""
        return [
            strip
            for column, meter in zip(self.scene.game.columns, card.meters, strict=True)
            if (meter.most or meter.value) and meter.most is not None and meter is not card.place
            for strip in self._track(column.label, meter, width)
        ]

    def _told(self, width: float, *runs: Run) -> list[Strip]:
        return self.text(width, *((f"{words} ", type) for words, type in runs if words))

    def _gear_table(self, items: Sequence[Item]) -> list[Strip]:
        name = self.width * 0.21  # the width of the first column
        cell = self.size * 2.7 * PT  # and of each column of numbers
        effect = name + cell * len(self.facts.move_columns) + 3 * PT  # where the last column begins

        def line(title: Run, indent: float, numbers: Sequence[str], type: Type, *runs: Run) -> list[Strip]:
            return beside(
                (indent, self.text(name - indent, title)),
                *((name + cell * i, self.text(cell, (text, type), centred=True)) for i, text in enumerate(numbers)),
                (effect, self._told(self.width - effect, *runs)),
            )

        strips: list[Strip] = []
        for index, item in enumerate(items):
            heads = () if index else self.facts.move_columns
            if index:  # the section has its own rule
                strips += [gap(1.5), *kept([rule(self.width, points=0.25), gap(1)])]
            about = (item.law, self.dim), (item.note, self.dim), (item.scent, self.aside)
            if not item.is_one_move:
                *first, last = line(
                    (item.name, self.bold), 0, heads, self.dim, (_ended(item.caption), self.body), *about
                )
                strips += [*first, *kept([last])] if item.moves else [*first, last]
            elif heads:
                strips += kept(line(("", self.dim), 0, heads, self.dim))
            for move in item.moves:
                runs = [
                    (_ended(move.effect), self.body),
                    (move.working and f"({move.working})", self.dim),
                    (move.law, self.dim),
                ]
                if item.is_one_move:
                    runs += [*about[:2], (move.scent or item.scent, self.aside)]
                    strips += together(line((move.name, self.bold), 0, move.numbers, self.bold, *runs))
                else:
                    runs.append((move.scent, self.aside))
                    strips += together(line((move.name, self.body), 4 * PT, move.numbers, self.bold, *runs))
        return strips

    def _gear_paragraphs(self, items: Sequence[Item]) -> list[Strip]:
        """A card is too narrow for columns."""
        strips: list[Strip] = []
        for item in items:
            strips += [gap(2), *kept([rule(self.width, points=0.25), gap(1.5)])]
            if not item.is_one_move:
                strips += kept(self._told(self.width, (joined((item.name, item.caption)), self.small)))
            for move in item.moves:
                numbers = zip(self.facts.move_columns, move.numbers, strict=True)
                figures = joined((f"{head.lower()}\xa0{number}" for head, number in numbers if number), ", ")
                runs = (move.name, self.bold), (figures and f"({figures})", self.bold), (_ended(move.effect), self.body)
                strips += together(self._told(self.width, *runs, (move.law, self.dim)))
            strips += self._told(self.width, (item.law, self.dim))
        return strips

    def _skills(self) -> list[Strip]:
        half = self.width / 2
        value = self.size * 3 * PT  # the width of a skill's number
        strips = []

        def named(skill: Figure, between: str) -> list[Strip]:
            return self.text(half - value - PT, (skill.label, self.body), (between + skill.note, self.small))

        between = "   " if all(len(named(skill, "   ")) == 1 for skill in self.facts.skills) else "\n"
        for start in range(0, len(self.facts.skills), 2):
            columns = []
            for index, skill in enumerate(self.facts.skills[start : start + 2]):
                columns.append((half * index, self.text(value, (skill.value, self.bold))))
                columns.append((half * index + value, named(skill, between)))
            strips += beside(*columns)
        return strips

    def sheet(self, warning: str) -> list[Strip]:
        """It prints all that its scene holds, under the `warning` if there is one."""
        character, width = self.character, self.width
        return [
            *(self.text(width, (warning, Type(self.size, "bold", _SIDES["enemy"]))) if warning else ()),
            *self._head(character.name, size=26, picture=72),
            *self._numbers(notes=True),
            gap(2),
            *self._tracks(self.card, width),
            *self._conditions(),
            *self._section("Counters", self._counters(self.unit, columns=2)),
            *self._section(self.facts.skills_word, self._skills()),
            *self._section("Traits", self._trait_slots()),
            *self._section("Gear", self._gear_table(self.facts.gear)),
            *self._section("Belongings", self.text(width, (self._belongings(), self.body))),
            *self._section("Description", self.text(width, (character.scent, self.body))),
            *self._section("GM notes", self.text(width, (character.law, self.body))),
        ]

    def stat_card(self, title: str, copies: Sequence[Unit]) -> list[Strip]:
        """`copies` are the units as they are placed, alike but for name, place and harm."""
        scene, width = self.scene, self.width
        strips = self._head(title, size=13, picture=32)
        strips += self._numbers(notes=False)
        for unit in copies:
            card = scene.game.card(scene, replace(unit, zone=0))
            zone = scene.zones.get(unit.zone)
            marks = joined((zone.name if zone else "", "hidden" if unit.hidden else "", *card.conditions))
            name = f"{card.name}   " if len(copies) > 1 else ""
            strips += kept(self.text(width, (name, self.bold), (marks, self.dim)))
            strips += [*self._tracks(card, width), *self._counters(unit, columns=1), gap(2)]
        skills = joined(f"{skill.label}\xa0{skill.value}" for skill in self.facts.skills)
        # What everyone has is worth the room only where there is nothing else.
        gear = [item for item in self.facts.gear if not item.common] or self.facts.gear
        strips += self.text(width, (skills, self.body)) + self._gear_paragraphs(gear)
        strips += self.text(width, (self._belongings(), self.dim))
        for words, type in ((self.character.scent, self.aside), (self.character.law, self.body)):
            if words:
                strips += [gap(3), *self.text(width, (words, type))]
        return strips
