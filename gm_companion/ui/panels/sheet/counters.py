"""Counters and limited uses, side by side: under a sheet, and wherever the party's are shown."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Counter
from gm_companion.model.abilities.words import Words
from gm_companion.model.commands.counters import SetCounter, SetUses, is_editable, limited_abilities, own
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.sheet.counter_chip import HEIGHT, CounterChip, Reading, style_sheet
from gm_companion.ui.panels.sheet.subject import Subject
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, scrolling, tool_button

PARTY_ITSELF = Subject(unit=0, at=0)
_GAP = 4
_MOST_CHIPS = 120  # each is several widgets. Any more are still reached by a typed line


def edit_counter(over: QWidget, session: Session, whose: Subject, counter: Counter | None = None) -> None:
    """Opens the dialog, for a new one unless a counter is given."""
    from gm_companion.ui.dialogs.counter import CounterDialog

    CounterDialog(over, session, counter, whose=whose.unit, at=whose.at)


def _in_lines(widths: Mapping[CounterChip, int], room: int) -> list[list[CounterChip]]:
    lines: list[list[CounterChip]] = []
    taken = room
    for widget, width in widths.items():
        if taken + width > room:
            lines.append([])
            taken = 0
        lines[-1].append(widget)
        taken += width + _GAP
    return lines


class _Chips(QWidget):
    """Each as wide as its name, in as many lines as they take. Past `most_lines` they scroll."""

    fills_one_line = False  # several lines are always filled, but a sheet is too wide for a single counter to fill

    def __init__(self, session: Session, most_lines: int) -> None:
        super().__init__()
        self.session = session
        self.most_lines = most_lines
        self.chips: list[CounterChip] = []
        self._made: list[CounterChip] = []  # those, and then hidden ones that are kept because they are slow to make
        self._theme = theme.now
        self._body = QWidget()
        self._area = scrolling(self._body)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._box = column(self._area, on=self, spacing=2)
        self.setStyleSheet(style_sheet())

    def show_readings(self, readings: Sequence[Reading]) -> None:
        readings = readings[:_MOST_CHIPS]
        if self._theme is not theme.now:
            self._restyle()
        for chip in self.chips[len(readings) :]:
            chip.leave()
            chip.hide()
        for chip, reading in zip(self._made, readings, strict=False):
            chip.show_reading(reading)
        for reading in readings[len(self._made) :]:
            self._made.append(CounterChip(self.session, reading, self._body))
            self._box.insertWidget(1, self._made[-1].number.error)
        self.chips = self._made[: len(readings)]
        for chip in self.chips:
            chip.show()
        self._area.setVisible(bool(readings))
        self._arrange()

    def _restyle(self) -> None:
        """A chip's sizes are fixed as it is made, so they are all made anew."""
        self._theme = theme.now
        self.setStyleSheet(style_sheet())
        for chip in self._made:
            chip.leave()
            for widget in (chip, chip.number.error):
                widget.hide()
                widget.deleteLater()
        self._made, self.chips = [], []

    def _arrange(self) -> None:
        widths = {chip: chip.natural_width() for chip in self.chips}
        room = self.width() - self._box.contentsMargins().left() - self._box.contentsMargins().right()
        lines = _in_lines(widths, room)
        if len(lines) > self.most_lines:
            room -= self._area.verticalScrollBar().sizeHint().width()
            lines = _in_lines(widths, room)
        height = theme.now.px(HEIGHT)
        for number, line in enumerate(lines):
            spare = room + _GAP - sum(widths[each] + _GAP for each in line)
            fills = len(lines) > 1 or self.fills_one_line
            left = 0
            for each in line:
                width = min(room, widths[each] + (spare // len(line) if fills else 0))
                each.setGeometry(left, number * (height + _GAP), width, height)
                left += width + _GAP
        self._body.setFixedHeight(max(0, len(lines) * (height + _GAP) - _GAP))
        self._area.setFixedHeight(max(0, min(self.most_lines, len(lines)) * (height + _GAP) - _GAP))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def fit_within(self, height: int) -> None:
        """It takes one line at least."""
        self.most_lines = max(1, height // (theme.now.px(HEIGHT) + _GAP))
        self._arrange()

    def flush(self) -> None:
        for chip in self.chips:
            chip.flush()

    def _counters(self, scene: Scene, unit: Unit | None, prefix: str = "") -> Iterator[Reading]:
        """The unit's own, or the party's."""
        whose = Subject(unit.id, scene.encounter.id) if unit else PARTY_ITSELF
        holder = scene.characters[unit.character] if unit else scene.campaign
        words = Words(scene.game)
        for counter in own(scene, unit).values():
            edit = partial(edit_counter, self, self.session, whose, counter)
            yield Reading(
                identity=(whose, counter.name),
                name=prefix + counter.name,
                value=counters.value(holder, counter),
                most=counter.full if counter.capped else None,
                explanation=prefix + (words.counter(counter) if counter.capped or counter.refill else counter.name),
                command=partial(SetCounter, whose.unit, counter.name, at=whose.at),
                edit=edit if is_editable(scene, unit, counter) else None,
            )


class UnitCounters(_Chips):
    def __init__(self, session: Session) -> None:
        """Its owner places `add`, so that a sheet with no counters gives them no room."""
        super().__init__(session, most_lines=2)
        self.add = tool_button("+ Counter", self._new, "New counter: slots, ammunition, anything that is counted")
        self._subject: Subject | None = None

    def show_unit(self, scene: Scene, unit: Unit) -> None:
        self._subject = Subject(unit.id, scene.encounter.id)
        of_party = self._counters(scene, None, "Party's ") if unit.side == "ally" else ()
        self.show_readings([*self._counters(scene, unit), *self._uses(scene, unit), *of_party])

    def leave(self) -> None:
        self._subject = None
        self.show_readings(())

    def _uses(self, scene: Scene, unit: Unit) -> Iterator[Reading]:
        """Those that come back within a round are shown only while some are spent."""
        for name, ability in limited_abilities(scene, unit).items():
            limit, left = counters.limit(scene, ability), counters.uses_left(scene, unit, ability)
            assert limit is not None
            assert left is not None
            most, period = limit
            if left < most or period in ("fight", "rest"):
                yield Reading(
                    identity=(self._subject, "uses", name),
                    name=f"Uses of {name}" if counters.find(scene, unit, name) else name,
                    value=left,
                    most=most,
                    explanation=f"Uses of {name}: {most} {Words(scene.game).period(period)}",
                    command=partial(SetUses, unit.id, name, at=scene.encounter.id),
                )

    def _new(self) -> None:
        if self._subject:
            edit_counter(self, self.session, self._subject)


class PartyCounters(_Chips):
    fills_one_line = True

    def __init__(self, session: Session, *, quiet: bool = False) -> None:
        """A `quiet` one offers no new counter, and is hidden while the party has none."""
        super().__init__(session, most_lines=3)
        self._quiet = quiet
        self._box.setContentsMargins(4, 2, 4, 4)
        new = partial(edit_counter, self, session, PARTY_ITSELF)
        self.add = tool_button("+ Party counter", new, "New counter of the party's, such as gold")
        self._box.addWidget(self.add, alignment=Qt.AlignmentFlag.AlignLeft)
        if quiet:
            self.add.hide()
            self.hide()

    def refresh(self) -> None:
        self.show_readings(list(self._counters(self.session.scene, None)))
        self.setHidden(self._quiet and not self.chips)
