"""The character sheet's frame: the margin, the tabs, and the game's own pages."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QTabBar, QWidget

from gm_companion.campaign import Update
from gm_companion.model.commands.units import AddUnit
from gm_companion.model.names import Namer
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.input import Input
from gm_companion.ui.forms.inputs import LineInput
from gm_companion.ui.panels.sheet.bare import style_sheet
from gm_companion.ui.panels.sheet.counters import UnitCounters
from gm_companion.ui.panels.sheet.identity import MARGIN_WIDTH, Identity
from gm_companion.ui.panels.sheet.page import SheetPage
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import button, column, row, scrolling, tool_button
from gm_companion.ui.widgets.text import label

AnyPage = SheetPage[Any, Any]
"""The frame holds the shared pages beside a game's own. It hands each the scene and unit of the open game."""


def _empty_area() -> QScrollArea:
    """It is put in place before it is filled, since Qt restyles all that a widget holds each time that it is moved."""
    return scrolling(QWidget())


class SheetFrame(Panel):
    kinds: Sequence[tuple[str, type[AnyPage]]]
    """Each page's title and class."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._box = column(on=self)
        self._theme = theme.now
        self._build()

    def _build(self, tab: int = 0) -> None:
        px = theme.now.px
        self.pages: dict[int, AnyPage] = {}  # by tab; each is made when first shown
        self._areas: dict[int, QScrollArea] = {}
        margin = _empty_area()
        margin.setFixedWidth(px(MARGIN_WIDTH))
        margin.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tabs = QTabBar(
            drawBase=False, expanding=False, usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight
        )
        self.tabs.setAccessibleName("Page of the sheet")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # or typing would go on in the field that was left
        for title, _ in self.kinds:
            self.tabs.addTab(title)
        self.tabs.setCurrentIndex(tab)
        self.tabs.currentChanged.connect(self._turn_page)
        self.another = tool_button("+ Character", self.new_character, "New Character, in the party")
        self._page_areas = column(spacing=0)
        self.body = QWidget()
        self.body.setStyleSheet(style_sheet())
        self.body.setMinimumWidth(px(MARGIN_WIDTH + 130))
        self._above_all = row()  # the tabs are in one of these two
        self._above_page = row()
        self.counters = UnitCounters(self.session)
        beside_margin = column(self._above_page, self._page_areas, self.counters, spacing=3)
        beside_margin.setStretch(1, 1)
        both = row(column(margin, self.counters.add, self.another, spacing=0), beside_margin, spacing=8)
        both.setStretch(1, 1)
        column(self._above_all, both, on=self.body, spacing=4).setContentsMargins(6, 4, 6, 4)
        self._build_blank()
        for each in (self.body, self.blank):
            each.hide()
            self._box.addWidget(each)
        self.identity = Identity(self.session)
        margin.setWidget(self.identity)
        self._fit()

    def _build_blank(self) -> None:
        """What is shown while nobody is selected."""
        hint = label(
            "Select anyone on the map or in the roster to see their sheet, or make a party member.", "dim", wrap=True
        )
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.start = button("New Character", self.new_character, primary=True)
        self.blank = QWidget()
        column(None, hint, row(None, self.start, None), None, on=self.blank, margin=18, spacing=12)

    def _fit(self) -> None:
        """Where the page is too narrow for its tabs, they run across the margin too."""
        px = theme.now.px
        narrow = self.tabs.sizeHint().width() > self.width() - px(MARGIN_WIDTH) - 20
        place = self._above_all if narrow else self._above_page
        if place.indexOf(self.tabs) < 0:
            place.addWidget(self.tabs, alignment=Qt.AlignmentFlag.AlignLeft)
        self.identity.portrait.setFixedHeight(px(60 if narrow else 96))
        self.counters.fit_within(self.height() // 5)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    @property
    def page(self) -> AnyPage:
        index = self.tabs.currentIndex()
        if index not in self.pages:
            _, kind = self.kinds[index]
            self.pages[index] = kind(self.session)
            self._areas[index] = area = _empty_area()
            self._page_areas.addWidget(area, 1)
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

    def _turn_page(self) -> None:
        self.flush()
        self.show_selection()

    def refresh(self, update: Update | None) -> None:
        if self._theme is not theme.now:
            self._theme = theme.now
            self.flush()
            for page in self.pages.values():
                page.hand_over()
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
            self.counters.show_unit(scene, unit)
            for index, area in self._areas.items():
                area.setVisible(index == self.tabs.currentIndex())
        else:
            for page in (self.identity, *self.pages.values()):
                page.leave()
            self.counters.leave()
        self.body.setVisible(chosen)
        self.blank.setVisible(not chosen)
        self.setFocusProxy(self.identity.inputs["name"] if chosen else self.start)

    def flush(self) -> None:
        for page in (self.identity, *self.pages.values()):
            page.flush()
        self.counters.flush()
