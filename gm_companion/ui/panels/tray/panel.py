"""What every game's dice tray has: the last roll, real dice, pages of choices, and questions for the GM."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from msgspec import Struct
from PySide6.QtCore import QEvent, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QAbstractButton, QApplication, QTabBar, QWidget

from gm_companion.campaign import Update
from gm_companion.model.command import Command
from gm_companion.model.log import Throw
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import SceneT
from gm_companion.ui.core.panel import Panel, touches_fight
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.tray.controls import DiceEntry, Prompts
from gm_companion.ui.panels.tray.last_result import LastResult
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.choices import Choices, Pressed
from gm_companion.ui.widgets.controls import Stepper, column, scrolling
from gm_companion.ui.widgets.dice import RollView
from gm_companion.ui.widgets.keyboard import as_shown
from gm_companion.ui.widgets.text import label


class TrayPage(QWidget, Generic[SceneT]):
    """One way of using the tray. Its `choices` are what the shortcuts press."""

    title = ""

    def __init__(self, tray: "Tray[SceneT]") -> None:
        super().__init__()
        self.tray = tray
        self.session = tray.session
        self.choices = Choices(keys=tray.choice_keys)
        self.for_one_roll: list[QAbstractButton | Stepper] = []  # turned off, or to 0, after any roll and any turn

    def refresh(self) -> None:
        raise NotImplementedError

    def roll(self) -> None:
        self.choices.choose_primary()

    def follow_selection(self) -> None:
        """The GM has just picked a unit."""

    def next_target(self) -> None:
        raise Refusal("There is no target to choose here.")


class _Request(Struct, frozen=True, kw_only=True):
    """The tray is waiting for the GM's real dice."""

    what: str
    answer: Callable[[], None]
    page: TrayPage  # it waits there while another page is on show
    for_choice: bool
    situation: tuple[object, ...]


class Tray(Panel[SceneT]):
    def __init__(self, session: Session[SceneT], pages: Sequence[type[TrayPage[SceneT]]], example: str) -> None:
        """The first page is for fights and the second for scenes. `example` shows how real dice are typed."""
        super().__init__(session)
        self.result = RollView("The last roll shows here.")
        self.entry = DiceEntry(session, example)
        self.asking = label(role="heading", wrap=True)
        self.prompts = Prompts(self)
        self.tabs = QTabBar(drawBase=False, expanding=True, usesScrollButtons=False)
        self.tabs.setAccessibleName("Kind of roll")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._kinds = pages
        self._pages: dict[type[TrayPage], TrayPage] = {}
        self._request: _Request | None = None
        self._lapsed_on: TrayPage | None = None
        self._answering = False
        self._last_result = LastResult()
        self._selected = session.selected
        self._moment: tuple[int, bool, int] | None = None
        for kind in pages:
            self.tabs.addTab(kind.title)
        body = QWidget()
        body.setMinimumWidth(1)  # so it is squeezed, and never scrolls sideways
        self._body = column(self.tabs, None, on=body, spacing=5)
        self._box = column(self.result, scrolling(body), self.asking, self.entry, on=self, margin=8, spacing=4)
        self._box.setStretch(1, 1)
        self.asking.hide()
        self.tabs.currentChanged.connect(self._show_page)
        self.entry.mod.valueChanged.connect(self._show_page)
        self.entry.faces.returnPressed.connect(self.roll)
        self.setFocusProxy(self.entry.faces)

    def waiting_page(self) -> type[TrayPage] | None:
        """A page that takes over the tray, as while a roll is held."""
        return None

    def waiting_roll(self) -> tuple[str, Throw] | None:
        return None

    @property
    def page(self) -> TrayPage:
        kind = self.waiting_page() or self._kinds[self.tabs.currentIndex()]
        if kind not in self._pages:
            self._pages[kind] = made = kind(self)
            self._body.insertWidget(1, made)
            made.follow_selection()
        return self._pages[kind]

    def _show_page(self) -> None:
        page = self.page
        self.tabs.setVisible(self.waiting_page() is None)
        for other in self._pages.values():
            if other is not page:
                other.hide()
        page.refresh()
        page.show()
        self._show_request()

    def _show_request(self) -> None:
        self.asking.setVisible(self.is_asking)
        if self._is_crowded() != self.result.isHidden():
            self._place_prompts()

    def _is_crowded(self) -> bool:
        return self.prompts.question is not None and self.is_asking

    def refresh(self, update: Update | None) -> None:
        session, encounter = self.session, self.session.scene.encounter
        if any(page.choices.pressing for page in self._pages.values()):
            self._end_request()  # a choice has been carried out, be it the one that asked or another in its place
        self._lapse_if_outdated()
        self.entry.mod.setFixedWidth(theme.now.px(54))
        self._show_result(update)
        moment = (encounter.id, encounter.phase == "setup", encounter.active)
        if moment != self._moment:
            self._moment = moment
            self._end_request()
            self._reset_switches()  # they were for the last unit's situation
            self.tabs.blockSignals(True)
            self.tabs.setCurrentIndex(int(not session.scene.zones and encounter.phase == "setup"))
            self.tabs.blockSignals(False)
        self.prompts.refresh()
        self._place_prompts()
        if self._selected != session.selected:
            self._follow_selection()
        if touches_fight(update):
            self._show_page()

    def _reset_switches(self) -> bool:
        """Puts back all that holds for one roll. True if any was set, and the page is to be shown again."""
        controls = [self.entry.mod, *(control for page in self._pages.values() for control in page.for_one_roll)]
        numbers = [control for control in controls if isinstance(control, Stepper) and control.value()]
        switches = [control for control in controls if isinstance(control, QAbstractButton) and control.isChecked()]
        for number in numbers:
            with QSignalBlocker(number):
                number.setValue(0)
        for switch in switches:
            with QSignalBlocker(switch):
                switch.setChecked(False)
        return bool(numbers or switches)

    def _place_prompts(self) -> None:
        """The card belongs under the page. If it would then appear under the pointer, it covers the last roll.

        With a request for dice as well there is no room for the last roll, which the next is about to replace.
        """
        card, margin = self.prompts, self._box.contentsMargins().left()
        in_its_place = self._box.indexOf(card) > self._box.indexOf(self.result)
        self.result.setHidden(self._is_crowded())
        if not in_its_place:
            self._box.removeWidget(card)
        if card.question is None:
            card.hide()
            return
        if self._is_crowded():
            if not in_its_place:
                self._box.insertWidget(0, card)
            card.show()
            return
        width = self.width() - 2 * margin
        height = card.heightForWidth(width)
        wanted = QRect(0, self.entry.y() - height - margin, self.width(), height + margin)
        pointer = self.mapFromGlobal(QCursor.pos())
        if wanted.contains(pointer) and not (in_its_place and card.isVisible() and card.geometry().contains(pointer)):
            self._box.removeWidget(card)
            card.setGeometry(margin, margin, width, height)
            card.raise_()
        elif not in_its_place and not (card.isVisible() and self.rect().contains(pointer)):
            self._box.insertWidget(2, card)
        elif not in_its_place:
            card.setGeometry(margin, margin, width, height)
        card.show()

    def leaveEvent(self, event: QEvent) -> None:
        if not QApplication.activePopupWidget():
            self._place_prompts()

    def put_away(self) -> bool:
        self.session.aim(0)  # a target that the GM cannot see chosen is not marked
        return True

    def choice_keys(self, number: int) -> str:
        action = self.session.actions.get(f"choice-{number}")
        return as_shown(action.shortcut()) if action else ""

    @property
    def is_asking(self) -> bool:
        return self._request is not None and self._request.page is self.page

    def is_asking_for(self, what: str) -> bool:
        return self._request is not None and self.is_asking and self._request.what == what

    def _show_result(self, update: Update | None) -> None:
        last = self._last_result.after(update, self.session.campaign)
        if waiting := self.waiting_roll():
            self.result.show_roll(*waiting)
        else:
            self.result.show_roll(last.words, last.throw, last.sequel)

    def show_selection(self) -> None:
        self._lapse_if_outdated()
        self._follow_selection()
        self._show_page()

    def _follow_selection(self) -> None:
        self._selected = self.session.selected
        for page in self._pages.values():
            page.follow_selection()

    def throw(self, build: Callable[[], Command], ask: str = "", then: Callable[[], object] | None = None) -> None:
        """Runs a command that is built from the entry row. Where the GM rolls real dice, `ask` requests them first."""

        ends_request = bool(self._answering or self.page.choices.pressing or self.entry.faces.typed().strip())

        def done() -> None:
            if ends_request:
                self._end_request()
            self.entry.faces.setText("")
            if self._reset_switches():
                self._show_page()
            if then:
                then()
            if self.prompts.wants_their_dice:
                self.entry.take_focus()

        if ask and self.entry.real.isChecked() and not (self._answering or self.entry.faces.typed().strip()):
            self.ask(build, ask, then)
            if pressed := self.page.choices.pressing:
                self._begin_request(ask, partial(self._press_again, pressed), for_choice=True)
        elif command := self.session.guarded(build):
            self.session.run(self.session.as_secret_as_set(command), then=done)

    def _press_again(self, pressed: Pressed) -> None:
        """So that the dice go to what the page shows now, whatever was changed on it while they were asked for."""
        if not self.page.choices.choose_again(pressed):
            self._end_request()
            self.session.say(f"Nothing was rolled, since {pressed.title} is no longer a choice here.")

    def go_on(self, command: Command) -> None:
        """Settles a waiting roll. That takes no dice from the entry row, but may lead to more being rolled."""
        self._end_request()
        self.session.run(self.session.as_secret_as_set(command))

    def ask(
        self,
        build: Callable[[], Command],
        what: str,
        then: Callable[[], object] | None = None,
        otherwise: str = "the app rolls",
    ) -> None:
        self._begin_request(what, partial(self.throw, build, "", then), for_choice=False)
        self.asking.setText(f"{what[:120]}: type the dice and press Enter. With none, {otherwise}.")
        self.entry.take_focus()

    def _situation(self, *, for_choice: bool) -> tuple[object, ...]:
        """All that a request depends on. A choice is pressed again as things then stand, so it depends on less."""
        scene = self.session.scene
        if for_choice:
            return (self.session.game.waiting(scene),)
        return (
            scene.encounter,
            {**scene.units, **scene.characters, **scene.zones},
            scene.campaign.rules,
            self.session.selected,
        )

    def _begin_request(self, what: str, answer: Callable[[], None], *, for_choice: bool) -> None:
        situation = self._situation(for_choice=for_choice)
        self._request = _Request(what=what, answer=answer, page=self.page, for_choice=for_choice, situation=situation)
        self._lapsed_on = None
        self._show_request()

    def _end_request(self) -> None:
        self._request = self._lapsed_on = None
        self._show_request()

    def _lapse_if_outdated(self) -> None:
        """The GM may not see a request go, so the next Enter must not give its dice to the gold choice."""
        request = self._request
        if request and self._situation(for_choice=request.for_choice) != request.situation:
            self._end_request()
            self._lapsed_on = request.page

    def roll(self) -> None:
        if self._request and self.is_asking:
            self._answering = True
            try:
                self._request.answer()
            finally:
                self._answering = False
        elif self.prompts.wants_their_dice and self._is_between_rolls() and self.entry.faces.typed().strip():
            self.prompts.apply()
        elif self._lapsed_on is self.page:
            self._lapsed_on = None
            self.session.say("Nothing was rolled, since things have changed. Press the choice that the dice are for.")
        else:
            self.session.guarded(self.page.roll)

    def _is_between_rolls(self) -> bool:
        """Whether the page on show has no roll of its own that typed dice could be for."""
        return self.session.scene.encounter.phase == "setup" and type(self.page) is self._kinds[0]

    def choose(self, number: int) -> None:
        self.page.choices.choose(number)

    def next_target(self) -> None:
        if not self.waiting_page():
            self.tabs.setCurrentIndex(0)
        self.page.next_target()

    def show_tab(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        self.page.setFocus()


def tray_of(session: Session) -> Tray:
    return session.open_panel_as("dice", Tray)
