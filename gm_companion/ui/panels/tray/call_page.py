"""The page that takes over the tray while a player's dice are waited for."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QMenu

from gm_companion.exchange.recap.calls import lead_up
from gm_companion.model.commands.awaited import GiveDice, WithdrawRoll, awaited_in
from gm_companion.model.dice.calls import Answered, Awaited, Call
from gm_companion.model.dice.faces import read_typed
from gm_companion.model.log import Entry, tell
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.ui.exchange.clipboard import FORMS, copy_calls
from gm_companion.ui.panels.tray import call_words
from gm_companion.ui.panels.tray.controls import DiceLine
from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.panels.tray.seats import Seat, seats_of
from gm_companion.ui.panels.tray.stray_digits import StrayDigits
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.choices import Choice, ChoiceButtons, Look
from gm_companion.ui.widgets.controls import column, popup, restyle
from gm_companion.ui.widgets.text import label, tip

if TYPE_CHECKING:
    from gm_companion.ui.panels.tray.panel import Tray

_MOST_LISTED = 24  # a larger group is listed so many at a time
_MOST_LINES = 4
_LONGEST_LINE = 160
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def _rolls_of(awaited: Awaited, call: Call) -> int:
    return sum(rolled.unit == call.unit for rolled in awaited.rolls)


def _names(entry: Entry) -> set[int]:
    return {who.id for who in (entry.actor, entry.target) if who}


def _roll_that_led_to(call: Call, story: Sequence[Entry], rollers: set[int]) -> Entry | None:
    """The last one, passing over those that were made by or against some other of the `rollers` alone."""
    rolls = (entry for entry in reversed(story) if len(entry.throws) in (1, 2))
    return next((entry for entry in rolls if call.unit in _names(entry) or not rollers & _names(entry)), None)


def _make_room(line: QLabel, texts: Iterable[str], width: int) -> None:
    """For the tallest of them, so that what is under it stays where it is."""
    line.ensurePolished()  # its font comes from the style sheet
    height = line.minimumHeight()
    for text in texts:
        line.setText(text)
        height = max(height, line.heightForWidth(width) if text else 0)
    line.setMinimumHeight(height)


class CallPage(TrayPage):
    """What is half typed is kept with the call that it was typed for, and goes when that call does."""

    term = "Own dice"

    def __init__(self, tray: "Tray") -> None:
        super().__init__(tray)
        self.question = label(role="heading", wrap=True)
        self.stakes = label(role="dim", wrap=True)
        self.field = DiceLine("The player's dice")
        self.reading = label(wrap=True)
        self.group = ChoiceButtons(3, compact=True)
        self.story = label(role="dim", wrap=True)
        self._awaited: Awaited | None = None
        self._call: Call | None = None  # the one that the field is for
        self._correcting: int | None = None  # the place of an answer, while the field is for that instead
        self._drafts: dict[Call, str] = {}
        self._seats: list[Seat] = []
        self._story: list[Entry] = []
        self._width = 0  # for which room has been made for the words
        StrayDigits(self.field, tray.take_focus)
        self.field.textChanged.connect(self._show_reading)
        self.field.returnPressed.connect(self.roll)
        self.setFocusProxy(self.field)
        parts = (self.question, self.stakes, self.field, self.reading, self.choices, self.group, self.story)
        column(*parts, on=self, spacing=4)

    def forget(self) -> None:
        """Nothing is awaited any more."""
        self._awaited = self._call = self._correcting = None
        self._drafts = {}
        self._seats = []
        self._width = 0

    def refresh(self) -> None:
        awaited = awaited_in(self.session.scene)
        if awaited != self._awaited:
            self._follow(awaited)
        self._story = lead_up(self.session.campaign.state)
        self._show_story()
        self._show_call()

    def _follow(self, awaited: Awaited) -> None:
        if self._awaited is None or awaited.command != self._awaited.command:
            self.forget()
        before, self._awaited = self._awaited, awaited
        self._keep_draft()
        # One who has rolled meanwhile may be asked again in just the same words, which is another roll.
        self._drafts = {
            call: text
            for call, text in self._drafts.items()
            if text and call in awaited.calls and before and _rolls_of(before, call) == _rolls_of(awaited, call)
        }
        self._seats = seats_of(awaited, list(self.session.scene.units), self._seats)
        first_open = next(seat.call for seat in self._seats if seat.answer is None)
        self._turn_to(self._call if self._call and self._call in awaited.calls else first_open)

    def _keep_draft(self) -> None:
        if self._call and self._correcting is None:
            self._drafts[self._call] = self.field.typed()

    def _turn_to(self, call: Call) -> None:
        self._call, self._correcting = call, None
        self.field.setText(self._drafts.get(call, ""))

    def _choose(self, call: Call) -> None:
        self._keep_draft()
        self._turn_to(call)
        self._show_call()
        self.tray.take_focus()

    def _correct(self, place: int) -> None:
        self._keep_draft()
        self._correcting = place
        self.field.setText("")
        self._show_call()
        self.tray.take_focus()

    def _stop_correcting(self) -> None:
        assert self._call
        self._choose(self._call)

    @property
    def _answer(self) -> Answered | None:
        """The one that is being corrected."""
        assert self._awaited
        return None if self._correcting is None else self._awaited.answered[self._correcting]

    @property
    def _place(self) -> int:
        assert self._awaited and self._call
        return self._awaited.calls.index(self._call)

    @property
    def _seat(self) -> int:
        """The place in the list of the roll that the field is for."""
        if self._correcting is not None:
            return [seat.answer for seat in self._seats].index(self._correcting)
        return next(place for place, seat in enumerate(self._seats) if seat.call == self._call and seat.answer is None)

    def _show_cause(self, call: Call) -> None:
        """At the top of the tray."""
        if last := _roll_that_led_to(call, self._story, {seat.call.unit for seat in self._seats}):
            self.tray.result.show_roll(tell(last, self.session.game.phrases, rolls=False).text, last.throws[0])
        else:
            self.tray.result.show_roll("Nothing is done until the dice are in.", None)

    def _show_story(self) -> None:
        told = [tell(entry, self.session.game.phrases) for entry in self._story[-_MOST_LINES:]]
        lines = [brief(words, _LONGEST_LINE) for line in told for words in (line.text, *line.rolls[:2])]
        self.story.setText("\n".join(("So far:", *lines)) if lines else "")
        self.story.setToolTip(tip(*map(str, told)))
        self.story.setVisible(bool(lines))

    def _show_call(self) -> None:
        assert self._awaited and self._call
        scene, call = self.session.scene, self._answer.call if self._answer else self._call
        first = self._seat - self._seat % _MOST_LISTED
        listed = self._seats[first : first + _MOST_LISTED]
        if self._width != self.tray.page_width:
            self._width = self.tray.page_width
            self.question.setMinimumHeight(0)
            self.stakes.setMinimumHeight(0)
        _make_room(self.question, (call_words.heading(scene, seat.call) for seat in listed), self._width)
        _make_room(self.stakes, (call_words.stakes(seat.call) for seat in listed), self._width)
        self._show_cause(call)
        self.question.setText(call_words.heading(scene, call))
        self.stakes.setText(call_words.stakes(call))
        self.stakes.setVisible(bool(self.stakes.minimumHeight()))
        self.field.setPlaceholderText(call_words.placeholder(call))
        self.field.setAccessibleDescription(self.question.text())
        self.field.setFont(theme.now.font(16).font)
        self.reading.setMinimumHeight(2 * self.reading.fontMetrics().lineSpacing())  # so that no button moves
        members = [
            self._member(each.call) if each.answer is None else self._one_who_rolled(each.answer) for each in listed
        ]
        self.group.offer(members if len(self._seats) > 1 else ())
        self.group.setVisible(len(self._seats) > 1)
        self._show_reading()

    def _member(self, call: Call) -> Choice:
        name = call_words.short_name(self.session.scene, call)
        is_in_hand = call == self._call and self._correcting is None
        look = Look(id=call, title=name, detail=call_words.dice_words(call), tip=call.what, chosen=is_in_hand)
        return look, partial(self._choose, call)

    def _one_who_rolled(self, place: int) -> Choice:
        assert self._awaited
        answer = self._awaited.answered[place]
        look = Look(
            id=place,
            title=call_words.short_name(self.session.scene, answer.call),
            detail=call_words.given(answer),
            tip=f"{answer.call.what}. Press to correct it.",
            chosen=place == self._correcting,
        )
        return look, partial(self._correct, place)

    def _giving(self) -> GiveDice:
        dice, called = read_typed(self.field.text())
        if self._correcting is not None:
            return GiveDice(self._correcting, again=True, dice=dice, called=called)
        return GiveDice(self._place, dice=dice, called=called)

    def _show_reading(self) -> None:
        if self._call is None or self.session.scene.encounter.awaited != self._awaited:
            return
        has_dice = bool(self.field.text().strip())
        words = call_words.if_left_as_given(self._answer) if self._answer else call_words.if_left_empty(self._call)
        role = "dim"
        if has_dice:
            try:
                giving = self._giving()
                words, role = call_words.reading(giving, giving.answers(self.session.scene)), ""
            except Refusal as refusal:
                words, role = brief(str(refusal), _LONGEST_LINE), "error"
        self.reading.setText(words)
        restyle(self.reading, role=role)
        self.choices.offer(self._answers(self._call, has_dice=has_dice))

    def _answers(self, call: Call, *, has_dice: bool) -> list[Choice]:
        assert self._awaited
        title = "Roll it" if call.called is None else "Let it stand"
        if self._answer:
            title = "Leave it"
        way_out = "Undo brings it back" if self._awaited.answered else "Esc"
        first = Look(id="give", title="Take these" if has_dice else title, detail="Enter", primary=True)
        choices: list[Choice] = [
            (first, self.roll),
            (Look(id="withdraw", title="Withdraw", detail=way_out), self._withdraw),
            (Look(id="post", title="Copy as a post", detail="For the players"), self._offer_forms),
        ]
        if (count := len(self._awaited.calls)) > 1:
            rest = Look(id="rest", title="Roll the rest", detail=f"All {count}, in the app")
            choices.append((rest, partial(self.session.run, GiveDice(all=True))))
        return choices

    def roll(self) -> None:
        self.field.typed()  # so that an input method commits what it is composing
        if self._answer and not self.field.text().strip():
            self._stop_correcting()
        elif giving := self.session.guarded(self._giving):
            self.session.run(giving, then=self._after_giving)
        self.field.selectAll()

    def _after_giving(self) -> None:
        if self._correcting is not None:  # the same dice were typed again, which changed nothing
            self._stop_correcting()

    def _withdraw(self) -> None:
        self.session.run(WithdrawRoll())

    def _offer_forms(self) -> None:
        menu = QMenu(self)
        for form in FORMS:
            menu.addAction(f"As {form}", partial(self.session.guarded, partial(copy_calls, self.session, form)))
        popup(menu, self.choices.mapToGlobal(self.choices.rect().bottomLeft()))

    def next_target(self) -> None:
        self._step(1)

    def _step(self, by: int) -> None:
        seat = self._seats[(self._seat + by) % len(self._seats)]
        if seat.answer is None:
            self._choose(seat.call)
        else:
            self._correct(seat.answer)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (
            self._awaited
            and self._awaited == self.session.scene.encounter.awaited
            and self._width != self.tray.page_width
        ):
            self._show_call()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape first takes back what is being typed, as it does in any field. It never drops dice that are in."""
        if event.key() in _STEPS:
            self._step(_STEPS[event.key()])
        elif event.key() != Qt.Key.Key_Escape or event.isAutoRepeat():
            super().keyPressEvent(event)
        elif self.field.text():
            self.field.setText("")
        elif self._correcting is not None:
            self._stop_correcting()
        elif self._awaited and not self._awaited.answered:
            self._withdraw()
