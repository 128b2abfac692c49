"""What every game's dice tray has: the last roll, real dice, pages of choices, and questions for the GM."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QEvent, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QTabBar, QWidget

from gm_companion.campaign import Update
from gm_companion.model.abilities.records import Play
from gm_companion.model.abilities.targets import NO_AIM, Aim
from gm_companion.model.command import Command
from gm_companion.model.dice.calls import Awaited
from gm_companion.model.log import Throw
from gm_companion.model.records import Prompt
from gm_companion.model.scene import SceneT
from gm_companion.ui.core.panel import Panel, touches_fight
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.tray.controls import DiceEntry
from gm_companion.ui.panels.tray.last_result import LastResult
from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.panels.tray.picking_page import ChoiceFor, PickingPage
from gm_companion.ui.panels.tray.prompts import Prompts
from gm_companion.ui.widgets.choices import ChoiceButton
from gm_companion.ui.widgets.controls import Button, Stepper, column, is_enter, scrolling
from gm_companion.ui.widgets.dice import RollView
from gm_companion.ui.widgets.keyboard import as_shown
from gm_companion.ui.widgets.text import put_cursor_in

_FIGHT_TAB = 0
_SCENE_TAB = 1


class _Turn(Struct, frozen=True, kw_only=True):
    """When this changes, the tray starts afresh."""

    encounter: int
    in_setup: bool
    active: int


class Tray(Panel[SceneT]):
    def __init__(self, session: Session[SceneT], pages: Sequence[type[TrayPage[SceneT]]]) -> None:
        """The first page is for fights and the second for scenes."""
        super().__init__(session)
        self.result = RollView("The last roll shows here.")
        self.entry = DiceEntry(session)
        self.prompts = Prompts(self)
        self.tabs = QTabBar(drawBase=False, expanding=True, usesScrollButtons=False)
        self.tabs.setAccessibleName("Kind of roll")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._kinds = pages
        self._pages: dict[type[TrayPage], TrayPage] = {}
        self._shown: TrayPage | None = None
        self._last_result = LastResult()
        self._selected = session.selected_units
        self._turn: _Turn | None = None
        self._awaited: Awaited | None = None  # as the tray last showed it
        self.choice_for_picks: ChoiceFor | None = None
        for kind in pages:
            self.tabs.addTab(kind.title)
        body = QWidget()
        body.setMinimumWidth(1)  # so it is squeezed, and never scrolls sideways
        self._body = column(self.tabs, None, on=body, spacing=5)
        self._scroller = scrolling(body)
        self._box = column(self.result, self._scroller, self.entry, on=self, margin=8, spacing=4)
        self._box.setStretch(1, 1)
        self.tabs.currentChanged.connect(self._show_page)
        self.entry.mod.valueChanged.connect(self._show_page)
        self.entry.faces.returnPressed.connect(self.roll)
        self.entry.faces.textChanged.connect(self._show_what_enter_takes)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._show_what_enter_takes)
        self.setFocusProxy(self.entry.faces)
        # Wherever the cursor is, since the picks are made in other panels, which may float.
        self._give_up = QShortcut(QKeySequence(Qt.Key.Key_Escape), self)
        self._give_up.setContext(Qt.ShortcutContext.ApplicationShortcut)
        self._give_up.setEnabled(False)
        self._give_up.activated.connect(session.stop_picking)
        session.picks_changed.connect(self._show_picks)
        session.picks_confirmed.connect(self.roll)

    def pick(self, play: Play, choice_for: ChoiceFor, start: Aim = NO_AIM) -> None:
        """Has the GM pick the play's units or zones, here, on the map or in a list."""
        self.choice_for_picks = choice_for
        self.session.begin_picking(play, start)
        self.entry.take_focus()  # so that Enter plays it

    def _show_picks(self) -> None:
        self._show_page()

    def odds_of_offer(self, prompt: Prompt) -> str:
        """Such as `64%`, for a trigger on offer that takes a roll."""
        return ""

    def add_to_card(self) -> None:
        """Shows any buttons of the game's own for the prompt that is on show."""

    def _page_in_charge(self) -> type[TrayPage] | None:
        """One that shows whichever tab is chosen."""
        if self.session.scene.encounter.awaited:
            from gm_companion.ui.panels.tray.call_page import CallPage

            return CallPage
        return PickingPage if self.session.picking else self.waiting_page()

    def waiting_page(self) -> type[TrayPage] | None:
        """A page that takes over the tray, as while a roll is held."""
        return None

    def waiting_roll(self) -> tuple[str, Throw] | None:
        """The roll that is held, with its words. It shows in place of the last result."""
        return None

    def term(self) -> str:
        return self.page.term

    @property
    def page(self) -> TrayPage:
        """The one on show. Each is built when it is first needed."""
        kind = self._page_in_charge() or self._kinds[self.tabs.currentIndex()]
        if kind not in self._pages:
            self._pages[kind] = made = kind(self)
            self._body.insertWidget(1, made)
            made.follow_selection()
        return self._pages[kind]

    @property
    def page_width(self) -> int:
        """The least that a page will have, which is when it has a scroll bar."""
        return self._box.contentsRect().width() - self._scroller.verticalScrollBar().sizeHint().width()

    def _show_page(self) -> None:
        page = self.page
        self.tabs.setVisible(self._page_in_charge() is None)
        self._give_up.setEnabled(self.session.picking is not None)
        for other in self._pages.values():
            if other is not page:
                self.take_keyboard_from(other)
                other.hide()
        page.refresh()
        page.show()
        self._shown = page
        self._show_what_enter_takes()

    def take_keyboard_from(self, page: TrayPage) -> None:
        """If one of its buttons has it, and is about to go or to change. Enter would take whichever came next."""
        if (button := self._button_with_keyboard()) and page.isAncestorOf(button):
            self.entry.faces.setFocus()

    def _button_with_keyboard(self) -> ChoiceButton | Button | None:
        focus = QApplication.focusWidget()
        return focus if isinstance(focus, ChoiceButton | Button) and self.isAncestorOf(focus) else None

    def _are_dice_for_prompt(self) -> bool:
        return self.prompts.wants_their_dice and self._is_between_rolls() and bool(self.entry.faces.text().strip())

    def _show_what_enter_takes(self) -> None:
        """One button is gold: the one that `roll` would press."""
        if self._shown is None:
            return
        button = self._button_with_keyboard()
        is_for_prompt = button is None and self._are_dice_for_prompt()
        self._shown.choices.give_enter(has_enter=button is None and not is_for_prompt)
        self.prompts.show_gold(has_enter=is_for_prompt)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter rolls from a list or a number too. A line of text has its own signal for that."""
        if not is_enter(event) or isinstance(QApplication.focusWidget(), QLineEdit):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.roll()

    def refresh(self, update: Update | None) -> None:
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        target = self.session.target
        self.entry.refresh()
        self._show_result(update)
        self._follow_turn()
        self.prompts.refresh()
        self.add_to_card()
        self._place_prompts()
        if self._selected != self.session.selected_units:
            self._follow_selection()
        if touches_fight(update) or self.page.isHidden():
            self._show_page()
        self._follow_calls(had_focus=had_focus)
        self._select_next_target(update, target)
        self._show_what_enter_takes()

    def _follow_calls(self, *, had_focus: bool) -> None:
        """The keyboard goes to each new call for dice, and back to the entry row after the last."""
        awaited = self.session.scene.encounter.awaited
        if awaited == self._awaited:
            return
        self._awaited = awaited
        self.entry.clear()  # whatever was half typed there was for another roll
        self.entry.setVisible(awaited is None)
        self.setFocusProxy(self.page if awaited else self.entry.faces)
        if awaited is None:
            for page in self._pages.values():
                page.forget()
        if awaited or had_focus:
            self.take_focus()

    def take_focus(self) -> None:
        """To wherever real dice are typed now."""
        self.activateWindow()
        put_cursor_in(self)

    def _select_next_target(self, update: Update | None, target: int) -> None:
        """The selection moves on with the aim when a roll fells the `target`.

        Not when the GM's own word does, since they may press the same keys again, and would then hit the next one.
        """
        session = self.session
        unit = session.scene.units.get(target)
        was_rolled = update is not None and any(each.entry.throws for each in update.logged)
        has_fallen = unit is not None and not session.scene.standing(unit)
        if was_rolled and has_fallen and session.selected_units == (target,) and session.target not in (0, target):
            session.select(session.target)

    def _follow_turn(self) -> None:
        scene = self.session.scene
        turn = _Turn(
            encounter=scene.encounter.id, in_setup=scene.encounter.phase == "setup", active=scene.encounter.active
        )
        if turn == self._turn:
            return
        self._turn = turn
        self.entry.clear()
        self._reset_switches()  # they were for the last unit's situation
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(_SCENE_TAB if turn.in_setup and not scene.zones else _FIGHT_TAB)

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
        lines = [control for control in controls if isinstance(control, QLineEdit) and control.text()]
        for line in lines:
            line.setText("")
        return bool(numbers or switches or lines)

    def _place_prompts(self) -> None:
        """The prompt's card belongs under the page. It makes way while dice are waited for."""
        card = self.prompts
        is_under_page = self._box.indexOf(card) > self._box.indexOf(self.result)
        if not is_under_page:
            self._box.removeWidget(card)
        if card.question is None or self.session.scene.encounter.awaited:
            card.hide()
            return
        self._place_clear_of_pointer(is_under_page=is_under_page)
        card.show()

    def _place_clear_of_pointer(self, *, is_under_page: bool) -> None:
        """A card that appeared under the pointer would take a click that was meant for the page.

        So it then lies over the last result instead, and stays there until the pointer has left the tray.
        """
        card = self.prompts
        margin = self._box.contentsMargins().left()
        width = self.width() - 2 * margin
        card.fit(width)
        height = card.heightForWidth(width)
        under_page = QRect(0, self.entry.y() - height - margin, self.width(), height + margin)
        over_result = QRect(margin, margin, width, height)
        pointer = self.mapFromGlobal(QCursor.pos())
        is_pointed_at_already = is_under_page and card.isVisible() and card.geometry().contains(pointer)
        if under_page.contains(pointer) and not is_pointed_at_already:
            self._box.removeWidget(card)
            card.setGeometry(over_result)
            card.raise_()
        elif is_under_page:
            return
        elif card.isVisible() and self.rect().contains(pointer):
            card.setGeometry(over_result)
        else:
            self._box.insertWidget(self._box.indexOf(self.entry), card)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.prompts.fit(self._box.contentsRect().width())

    def leaveEvent(self, event: QEvent) -> None:
        if not QApplication.activePopupWidget():
            self._place_prompts()

    def put_away(self) -> bool:
        self.session.stop_picking()
        self.session.aim(0)  # a target that the GM cannot see chosen is not marked
        return True

    def choice_keys(self, number: int) -> str:
        action = self.session.actions.get(f"choice-{number}")
        return as_shown(action.shortcut()) if action else ""

    def _show_result(self, update: Update | None) -> None:
        last = self._last_result.after(update, self.session.campaign)
        if self.session.scene.encounter.awaited:
            return  # its page shows the story so far
        if waiting := self.waiting_roll():
            self.result.show_roll(*waiting)
        else:
            self.result.show_roll(last.words, last.throw, last.sequel, last.several)

    def show_selection(self) -> None:
        self._follow_selection()
        self._show_page()

    def _follow_selection(self) -> None:
        self._selected = self.session.selected_units
        for page in self._pages.values():
            page.follow_selection()

    def throw(self, build: Callable[[], Command], then: Callable[[], object] | None = None) -> None:
        """Runs the command that `build` makes, with the dice in the entry row. `then` follows unless it is refused."""
        if command := self.session.guarded(lambda: self.entry.given_to(build())):
            self.session.run(self.session.as_secret_as_set(command), then=partial(self._after_throw, then))

    def _after_throw(self, then: Callable[[], object] | None) -> None:
        self.entry.clear()
        if self._reset_switches():
            self._show_page()
        if then:
            then()
        if self.prompts.wants_their_dice:
            self.take_focus()

    def go_on(self, command: Command) -> None:
        """Settles a waiting roll. Dice in the entry row are for whatever is rolled as a result."""
        if given := self.session.guarded(partial(self.entry.given_to, command)):
            self.session.run(self.session.as_secret_as_set(given), then=self.entry.clear)

    def roll(self) -> None:
        """Enter, or the Roll shortcut. Typed dice go to a player's prompt, or else to the page."""
        self.entry.faces.typed()  # so that an input method commits what it is composing
        if button := self._button_with_keyboard():
            button.click()
        elif self._are_dice_for_prompt():
            self.prompts.apply()
        else:
            self.session.guarded(self.page.roll)

    def _is_between_rolls(self) -> bool:
        """Whether the page on show has no roll of its own that typed dice could be for."""
        return self.session.scene.encounter.phase == "setup" and type(self._shown) is self._kinds[_FIGHT_TAB]

    def choose(self, number: int) -> None:
        self.page.choices.choose(number)

    def next_target(self) -> None:
        if not self._page_in_charge():
            self.tabs.setCurrentIndex(_FIGHT_TAB)
        self.page.next_target()

    def show_tab(self, index: int) -> None:
        self.session.stop_picking()
        self.tabs.setCurrentIndex(index)
        put_cursor_in(self.page)


def tray_of(session: Session) -> Tray:
    return session.open_panel_as("dice", Tray)
