"""The character sheet's frame: who it is, the limits it breaks, and the game's own pages."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QTabBar, QWidget

from gm_companion.campaign import Update
from gm_companion.model.command import Command
from gm_companion.model.commands.units import AddUnit, SetUnit
from gm_companion.model.names import Namer, brief
from gm_companion.model.records import PARTY, Unit
from gm_companion.model.scene import Scene
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.inputs import Input, LineInput
from gm_companion.ui.panels.sheet.marks import Words, style_sheet
from gm_companion.ui.panels.sheet.page import SheetPage, Subject, say, small
from gm_companion.ui.panels.sheet.portrait import Portrait
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import button, column, row, scrolling, tool_button
from gm_companion.ui.widgets.text import label, tip

_MOST_FLAGS = 40
_MARGIN = 148


def _empty_area() -> QScrollArea:
    """It is put in place before it is filled, since Qt restyles all that a widget holds each time that it is moved."""
    return scrolling(QWidget())


class Identity(SheetPage):
    """The margin beside every page."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.portrait = Portrait(session)
        name = self.input("name", partial(Words, pixels=17, weight="serif"))
        alias = self.input("alias", partial(Words, pixels=12, weight="plain"))
        assert isinstance(alias, LineInput)
        alias.line.setPlaceholderText("Add an alias")
        alias.setToolTip(tip("Alias: the name that the players see instead."))
        self.limits = small(role="error", wrap=True)
        self.limits.setAccessibleName("Broken limits")
        side, hidden, party = self.input("side"), self.named("hidden"), self.named("party")
        side.editor.setMinimumWidth(1)
        hidden.setToolTip(tip("Kept from the players' display."))
        party.setToolTip(tip("A party member lives in the campaign, and keeps its harm between encounters."))
        who = column(self.portrait, name, alias, spacing=1)
        column(who, row(side, hidden, spacing=4), party, self.limits, None, on=self, spacing=4)

    def command(self, subject: Subject, input: Input) -> Command:
        if (input.field.name, input.text()) == ("party", "yes"):
            return SetUnit(subject.unit, {"party": "yes", "side": "ally"}, at=subject.at)
        return super().command(subject, input)

    def draw(self, scene: Scene, unit: Unit) -> None:
        game = self.session.game
        card = self.session.cards().get(unit.id) or game.card(scene, unit)
        self.portrait.show_card(Subject(unit.id, scene.encounter.id), card)
        name, fonts = scene.name(unit), [theme.now.font(pixels, "serif") for pixels in (17, 15, 13, 11)]
        fitting = next((font for font in fonts if font.width(name) < theme.now.px(_MARGIN - 12)), fonts[-1])
        self.inputs["name"].editor.setFont(fitting.font)
        self.inputs["name"].setToolTip(tip(name))
        self.inputs["party"].setEnabled(scene.encounter.id != PARTY)
        flags = game.flags(scene, unit)
        lines = [f"▲ {brief(flag, 160)}" for flag in flags[:_MOST_FLAGS]]
        more = [f"and {len(flags) - _MOST_FLAGS} more"] * (len(flags) > _MOST_FLAGS)
        say(self.limits, "\n".join(lines + more), "A sheet that breaks a limit is kept as it is." * bool(flags))

    def show_unit(self, scene: Scene, unit: Unit) -> None:
        super().show_unit(scene, unit)
        for input in self.inputs.values():
            if isinstance(input, LineInput) and not input.line.hasFocus():
                input.line.setCursorPosition(0)  # a long name shows its beginning


class SheetFrame(Panel):
    kinds: Sequence[tuple[str, type[SheetPage]]]
    """Each page's title and class."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._box = column(on=self)
        self._theme = theme.now
        self._build()

    def _build(self, tab: int = 0) -> None:
        px = theme.now.px
        self.pages: dict[int, SheetPage] = {}
        self._areas: dict[int, QScrollArea] = {}
        margin = _empty_area()
        margin.setFixedWidth(px(_MARGIN))
        margin.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tabs = QTabBar(
            drawBase=False, expanding=False, usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight
        )
        self.tabs.setAccessibleName("Page of the sheet")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # or typing would go on in the field that was left
        for title, _ in self.kinds:
            self.tabs.addTab(title)
        self.tabs.setCurrentIndex(tab)
        self.tabs.currentChanged.connect(self._turn)
        another = tool_button("+ Character", self.new_character, "New Character, in the party")
        self._leaves = column(spacing=0)
        self.body = QWidget()
        self.body.setStyleSheet(style_sheet())
        self.body.setMinimumWidth(px(_MARGIN + 130))
        self._above_all, self._above_page = row(), row()
        both = row(column(margin, another, spacing=0), column(self._above_page, self._leaves), spacing=8)
        both.setStretch(1, 1)
        column(self._above_all, both, on=self.body, spacing=4).setContentsMargins(6, 4, 6, 4)

        hint = label(
            "Select anyone on the map or in the roster to see their sheet, or make a party member.", "dim", wrap=True
        )
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.start = button("New Character", self.new_character, primary=True)
        self.blank = QWidget()
        column(None, hint, row(None, self.start, None), None, on=self.blank, margin=18, spacing=12)
        for each in (self.body, self.blank):
            each.hide()
            self._box.addWidget(each)
        self.identity = Identity(self.session)
        margin.setWidget(self.identity)
        self._fit()

    def _fit(self) -> None:
        """Where the page is too narrow for its tabs, they run across the margin too."""
        px = theme.now.px
        narrow = self.tabs.sizeHint().width() > self.width() - px(_MARGIN) - 20
        place = self._above_all if narrow else self._above_page
        if place.indexOf(self.tabs) < 0:
            place.addWidget(self.tabs, alignment=Qt.AlignmentFlag.AlignLeft)
        self.identity.portrait.setFixedHeight(px(60 if narrow else 96))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    @property
    def page(self) -> SheetPage:
        index = self.tabs.currentIndex()
        if index not in self.pages:
            self.pages[index] = self.kinds[index][1](self.session)
            self._areas[index] = area = _empty_area()
            self._leaves.addWidget(area, 1)
            area.setWidget(self.pages[index])
        return self.pages[index]

    def field(self, name: str) -> Input:
        return (self.identity.inputs | self.page.inputs)[name]

    def new_character(self) -> None:
        self.flush()
        taken = Namer(each.name for each in self.session.scene.characters.values())
        if self.session.run(AddUnit(taken.exact("New character"), {"party": "yes"})):
            self.start_naming()

    def start_naming(self) -> None:
        """Selects the name, to be typed over."""
        self.tabs.setCurrentIndex(0)
        name = self.field("name")
        assert isinstance(name, LineInput)
        self.activateWindow()
        name.setFocus()
        name.line.selectAll()

    def _turn(self) -> None:
        self.flush()
        self.show_selection()

    def refresh(self, update: Update | None) -> None:
        if self._theme is not theme.now:
            self._theme = theme.now
            self.flush()
            for old in (self.body, self.blank):
                old.hide()
                old.deleteLater()
            self._build(self.tabs.currentIndex())
        if touches(update, "unit", "character", "zone", "encounter", "campaign", "template"):
            self.show_selection()

    def show_selection(self) -> None:
        chosen = bool(self.session.selected)
        if chosen:
            scene, unit = self.session.selection()
            self.identity.show_unit(scene, unit)
            self.page.show_unit(scene, unit)
            for index, area in self._areas.items():
                area.setVisible(index == self.tabs.currentIndex())
        else:
            for page in (self.identity, *self.pages.values()):
                page.leave()
        self.body.setVisible(chosen)
        self.blank.setVisible(not chosen)
        self.setFocusProxy(self.identity.inputs["name"] if chosen else self.start)

    def flush(self) -> None:
        for page in (self.identity, *self.pages.values()):
            page.flush()
