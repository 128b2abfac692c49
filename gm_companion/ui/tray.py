"""What every game's dice tray has: the last roll, real dice, pages of choices, and questions for the GM."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar, QWidget

from gm_companion.model.command import Command
from gm_companion.model.log import Entry, Throw, tell
from gm_companion.model.refusal import Refusal
from gm_companion.table import Update
from gm_companion.ui import theme
from gm_companion.ui.action import Action
from gm_companion.ui.panel import Panel, touches_fight
from gm_companion.ui.session import Session
from gm_companion.ui.tray_parts import DiceEntry, Prompts
from gm_companion.ui.widgets.choices import Choices
from gm_companion.ui.widgets.controls import column, scrolling
from gm_companion.ui.widgets.dice import RollView
from gm_companion.ui.widgets.text import label

_LOOK_BACK = 16


class Page(QWidget):
    """One way of using the tray. Its `choices` are what the shortcuts press."""

    title = ""

    def __init__(self, tray: "Tray") -> None:
        super().__init__()
        self.tray = tray
        self.session = tray.session
        self.choices = Choices(keyed=True)

    def refresh(self) -> None:
        raise NotImplementedError

    def roll(self) -> None:
        self.choices.choose_primary()

    def follow_selection(self) -> None:
        """The GM has just picked a unit."""

    def next_target(self) -> None:
        raise Refusal("There is no target to choose here.")


class Tray(Panel):
    def __init__(self, session: Session, pages: Sequence[type[Page]], example: str) -> None:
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
        self._pages: dict[type[Page], Page] = {}
        self._staged: Callable[[], None] | None = None
        self._last: tuple[str, Throw | None, str] = ("", None, "")
        self._moment: tuple[int, bool, int] | None = None
        for kind in pages:
            self.tabs.addTab(kind.title)
        body = QWidget()
        body.setMinimumWidth(1)  # so it is squeezed, and never scrolls sideways
        self._body = column(self.prompts, self.tabs, None, on=body, spacing=5)
        column(self.result, scrolling(body), self.asking, self.entry, on=self, margin=8, spacing=4)
        self.asking.hide()
        self.tabs.currentChanged.connect(self._show_page)
        self.entry.mod.valueChanged.connect(self._show_page)
        self.entry.faces.returnPressed.connect(self.roll)
        self.setFocusProxy(self.entry.faces)

    def waiting_page(self) -> type[Page] | None:
        """A page that takes over the tray, as while a roll is held."""
        return None

    def waiting_roll(self) -> tuple[str, Throw] | None:
        return None

    @property
    def page(self) -> Page:
        kind = self.waiting_page() or self._kinds[self.tabs.currentIndex()]
        if kind not in self._pages:
            self._pages[kind] = made = kind(self)
            self._body.insertWidget(2, made)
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

    def refresh(self, update: Update | None) -> None:
        session, encounter = self.session, self.session.scene.encounter
        self._stage(None)
        self.entry.mod.setFixedWidth(theme.now.px(54))
        fresh = update is not None and update.kind == "do"
        logged = update.logged if update and fresh else session.table.file.log(_LOOK_BACK)
        if (last := self._last_roll([each.entry for each in logged], fresh=fresh)) or not fresh:
            self._last = last or ("", None, "")
        self.result.show_roll(*(self.waiting_roll() or self._last))
        moment = (encounter.id, encounter.phase == "setup", encounter.active)
        if moment != self._moment:
            self._moment = moment
            self.entry.mod.setValue(0)  # it was for the last unit's situation
            self.tabs.blockSignals(True)
            self.tabs.setCurrentIndex(int(not session.scene.zones and encounter.phase == "setup"))
            self.tabs.blockSignals(False)
        self.prompts.refresh()
        if touches_fight(update):
            self._show_page()

    def _last_roll(self, entries: list[Entry], *, fresh: bool) -> tuple[str, Throw, str] | None:
        """The latest roll and, where the entries are one `fresh` action's, what came of it."""
        phrases = self.session.game.phrases
        rolls = [each for each in entries if each.throws and not phrases[each.event].minor]
        effects = [each for each in entries if phrases[each.event].effect and phrases[each.event].tone == "bad"]
        rolls = rolls or [each for each in entries if each.throws and fresh and effects]
        if not rolls:
            return None
        entry = rolls[-1]
        sequel = " · ".join(tell(each, phrases, rolls=False).text for each in effects[:3]) if fresh else ""
        return tell(entry, phrases, rolls=False).text, entry.throws[0], sequel

    def show_selection(self) -> None:
        self._stage(None)
        for page in self._pages.values():
            page.follow_selection()
        self._show_page()

    def throw(self, build: Callable[[], Command], ask: str = "", then: Callable[[], object] | None = None) -> None:
        """Runs a command that is built from the entry row. Where the GM rolls real dice, `ask` requests them first."""

        def done() -> None:
            self.entry.reset()
            if then:
                then()

        if ask and self.entry.real.isChecked() and not self.entry.faces.typed().strip():
            self.ask(build, ask, then)
        elif command := self.session.guarded(build):
            self.session.run(command, then=done)

    def ask(
        self,
        build: Callable[[], Command],
        what: str,
        then: Callable[[], object] | None = None,
        otherwise: str = "the app rolls",
    ) -> None:
        self._stage(partial(self.throw, build, "", then))
        self.asking.setText(f"{what[:120]}: type the dice and press Enter. With none, {otherwise}.")
        self.entry.take_focus()

    def _stage(self, throw: Callable[[], None] | None) -> None:
        self._staged = throw
        self.asking.setVisible(throw is not None)

    def roll(self) -> None:
        if self._staged:
            self._staged()
        else:
            self.session.guarded(self.page.roll)

    def choose(self, number: int) -> None:
        self.page.choices.choose(number)

    def next_target(self) -> None:
        if not self.waiting_page():
            self.tabs.setCurrentIndex(0)
        self.page.next_target()

    def show_tab(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        self.page.setFocus()


def tab_action(index: int, text: str, keys: str) -> Action:
    return Action(
        f"tray-{index}", "Fight", f"Tray: {text}", lambda window: tray_of(window.session).show_tab(index), keys, 4
    )


def tray_of(session: Session) -> Tray:
    tray = session.open_panel("dice")
    assert isinstance(tray, Tray)
    return tray
