"""How this campaign plays: its name, its house rules, and the GM's own conditions and hazards."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QTabBar, QWidget

from gm_companion.campaign import Update
from gm_companion.model.commands.house_rules import RenameCampaign
from gm_companion.model.fields import Label, record_field
from gm_companion.model.records import Campaign, ConditionKind
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.forms.editors import scrolling_form
from gm_companion.ui.forms.input_layout import input_grid
from gm_companion.ui.forms.inputs import LineInput
from gm_companion.ui.panels.house_rules.condition_kinds import ConditionKinds
from gm_companion.ui.panels.house_rules.rule_view import RuleView
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row
from gm_companion.ui.widgets.tab_order import reveal

_RULES_TAB, _CONDITIONS_TAB, _HAZARDS_TAB = range(3)
_ROOM_FOR_TWO_RULES = 560  # pixels, at 100% text


def _first_changed(old: Mapping[int, ConditionKind], new: Mapping[int, ConditionKind]) -> ConditionKind | None:
    """One that was added, edited or deleted."""
    for id, kind in {**old, **new}.items():
        if old.get(id) != new.get(id):
            return kind
    return None


class HouseRulesPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._campaign: Campaign = session.scene.campaign
        self._kinds: Mapping[int, ConditionKind] = session.campaign.state.of(ConditionKind)
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName("House Rules pages")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.tabs.insertTab(_RULES_TAB, "Rules")
        self.tabs.insertTab(_CONDITIONS_TAB, "Conditions")
        self.tabs.insertTab(_HAZARDS_TAB, "Hazards")
        self.name = LineInput(record_field("name", "Campaign name", Label()))
        self.rules = {rule.id: RuleView(session, rule) for rule in session.game.house_rules}
        self._across = 0  # how many rules stand side by side
        self._grid = QGridLayout()
        self._grid.setSpacing(8)
        rules = QWidget()
        column(input_grid([self.name]), self._grid, on=rules, spacing=8)
        self._arrange_rules()
        self.pages = QStackedWidget()
        self._rules_page = scrolling_form(rules)
        self.pages.addWidget(self._rules_page)
        self._kind_pages: dict[int, ConditionKinds] = {}  # by tab; each is built when first shown
        column(row(self.tabs, None), self.pages, on=self, margin=6)
        self.setFocusProxy(self.tabs)
        self.tabs.currentChanged.connect(self._turn_to)
        self.name.edited.connect(self._rename)
        name = Destination(
            place="campaign name",
            title="Campaign name",
            read=lambda: session.campaign.state.campaign.name,
            command_for=RenameCampaign,
        )
        self.name.save_as_typed(session, lambda: name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange_rules()

    def _arrange_rules(self) -> None:
        across = 2 if self.width() >= theme.now.px(_ROOM_FOR_TWO_RULES) else 1
        if across != self._across:
            self._across = across
            for view in self.rules.values():
                self._grid.removeWidget(view)
            for index, view in enumerate(self.rules.values()):
                self._grid.addWidget(view, index // across, index % across)
            self._grid.setColumnStretch(0, 1)
            self._grid.setColumnStretch(1, 1 if across == 2 else 0)

    def _turn_to(self, tab: int) -> None:
        if tab == _RULES_TAB:
            self.pages.setCurrentWidget(self._rules_page)
            return
        if tab not in self._kind_pages:
            page = ConditionKinds(self.session, terrain=tab == _HAZARDS_TAB)
            self._kind_pages[tab] = page
            self.pages.addWidget(page)
            page.show_kinds(self._kinds)
        self.pages.setCurrentWidget(self._kind_pages[tab])

    def refresh(self, update: Update | None) -> None:
        """Whatever changed comes into view, so that the GM sees what undo did."""
        self._arrange_rules()
        before = self._campaign
        self._campaign = self.session.scene.campaign
        self._follow_name(before, update)
        self._follow_rules(before, update)
        if touches(update, "condition"):
            self._follow_kinds()

    def _follow_name(self, before: Campaign, update: Update | None) -> None:
        renamed = before.name != self._campaign.name
        if update is None or renamed:
            self.name.show_value(self._campaign.name, self.session.scene, afresh=renamed)
        if renamed and update and update.kind != "do":
            self._bring_into_view(self.name)

    def _follow_rules(self, before: Campaign, update: Update | None) -> None:
        for id, view in self.rules.items():
            changed = before.rules.get(id) != self._campaign.rules.get(id)
            if update is None or changed:
                view.refresh()
            if changed:
                self._bring_into_view(view)

    def _bring_into_view(self, widget: QWidget) -> None:
        self.tabs.setCurrentIndex(_RULES_TAB)
        reveal(widget)

    def _follow_kinds(self) -> None:
        before = self._kinds
        self._kinds = self.session.campaign.state.of(ConditionKind)
        changed = _first_changed(before, self._kinds)
        if changed:
            self.tabs.setCurrentIndex(_HAZARDS_TAB if changed.terrain else _CONDITIONS_TAB)
        for page in self._kind_pages.values():
            page.show_kinds(self._kinds, changed.id if changed else 0)

    def _rename(self) -> None:
        if self.name.text().strip() == self.name.shown:
            self.name.show_value(self.name.shown, self.session.scene, afresh=True)
            return
        done = self.session.attempt(RenameCampaign(self.name.text()))
        if isinstance(done, Refusal):
            self.name.refuse(str(done))

    def flush(self) -> None:
        self.name.finish()
        for view in self.rules.values():
            view.flush()
        for page in self._kind_pages.values():
            page.flush()
