"""How this campaign plays: its name, its house rules, and the GM's own conditions and hazards."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QTabBar, QWidget

from gm_companion.campaign import Update
from gm_companion.model import fields
from gm_companion.model.commands.house_rules import RenameCampaign, SetRules
from gm_companion.model.fields import Label
from gm_companion.model.records import Campaign, ConditionKind
from gm_companion.model.refusal import Refusal
from gm_companion.model.views import HouseRule
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.forms.editors import scrolling_form
from gm_companion.ui.forms.inputs import LineInput, input_grid
from gm_companion.ui.panels.house_rules.condition_kinds import ConditionKinds
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Stepper, column, restyle, row, tool_button
from gm_companion.ui.widgets.switch import Switch
from gm_companion.ui.widgets.tab_order import reveal
from gm_companion.ui.widgets.text import caption, label, tip

_TABS = ("Rules", "Conditions", "Hazards")
_ROOM_FOR_TWO_RULES = 560  # at 100% text


class RuleView(QWidget):
    def __init__(self, session: Session, rule: HouseRule) -> None:
        super().__init__()
        self.session, self.rule = session, rule
        self.control: Switch | Stepper
        if rule.most == 1:
            self.control = Switch(rule.label)
            self.control.clicked.connect(self.set)
        else:
            self.control = Stepper(rule.label, rule.least, rule.most)
            self.control.setKeyboardTracking(False)  # or 12 would be saved as 1, and then as 12
            self.control.valueChanged.connect(self.set)
        default = str(rule.default) if rule.most > 1 else ("off", "on")[rule.default]
        self.control.setAccessibleDescription(rule.help)
        self.setToolTip(tip(rule.help, f"The default is {default}."))
        self.setProperty("term", rule.label)
        self.changed = tool_button("changed ↺", partial(self.set, rule.default), f"Back to the default, {default}")
        self.changed.setAccessibleName(f"Put {rule.label} back to {default}")
        self.title = caption(rule.label, self.control)
        self.title.setWordWrap(True)
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setVerticalSpacing(0)
        self.grid.addWidget(self.control, 0, 0)
        self.grid.addWidget(self.title, 0, 1)
        self.grid.addWidget(self.changed, 0, 2)
        self.grid.addWidget(label(rule.help, "dim", wrap=True), 1, 1, 1, 2)
        self.grid.setColumnStretch(1, 1)
        self.grid.setRowStretch(2, 1)

    @property
    def value(self) -> int:
        value: int = self.session.scene.campaign.rules.get(self.rule.id, self.rule.default)
        return value

    def set(self, value: int) -> None:
        if self.changed.hasFocus():  # which is about to be hidden
            self.control.setFocus()
        if value != self.value and not self.session.run(SetRules({self.rule.id: int(value)})):
            self.refresh()

    def refresh(self) -> None:
        self.grid.setColumnMinimumWidth(0, theme.now.px(48))
        self.grid.setRowMinimumHeight(0, theme.now.px(26))
        if isinstance(self.control, Switch):
            self.control.setChecked(bool(self.value))
        else:
            self.control.setFixedWidth(theme.now.px(48))
            self.control.blockSignals(True)
            self.control.setValue(self.value)
            self.control.blockSignals(False)
        differs = self.value != self.rule.default
        self.changed.setVisible(differs)
        restyle(self.title, role="heading" if differs else "")


class HouseRulesPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._campaign: Campaign = session.scene.campaign
        self._kinds: Mapping[int, ConditionKind] = session.campaign.state.of(ConditionKind)
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName("House Rules pages")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for title in _TABS:
            self.tabs.addTab(title)
        self.name = LineInput(fields.record_field("name", "Campaign name", Label()))
        self.rules = {rule.id: RuleView(session, rule) for rule in session.game.house_rules}
        rules, self._grid, self._across = QWidget(), QGridLayout(), 0
        self._grid.setSpacing(8)
        column(input_grid([self.name]), self._grid, on=rules, spacing=8)
        self._arrange_rules()
        self.pages = QStackedWidget()
        self.pages.addWidget(scrolling_form(rules))
        self.lists: dict[bool, ConditionKinds] = {}  # by whether it is of hazards; each is built when first shown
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
                self._grid.addWidget(view, *divmod(index, across))
            self._grid.setColumnStretch(0, 1)
            self._grid.setColumnStretch(1, across - 1)

    def _turn_to(self, tab: int) -> None:
        terrain = tab == 2
        if tab and terrain not in self.lists:
            self.lists[terrain] = made = ConditionKinds(self.session, terrain=terrain)
            self.pages.addWidget(made)
            made.show_kinds(self._kinds)
        self.pages.setCurrentIndex(self.pages.indexOf(self.lists[terrain]) if tab else 0)

    def refresh(self, update: Update | None) -> None:
        """Whatever changed comes into view, which is how undo shows its work."""
        scene = self.session.scene
        self._arrange_rules()
        before, self._campaign = self._campaign, scene.campaign
        if update is None or before.name != scene.campaign.name:
            self.name.show_value(scene.campaign.name, scene, afresh=before.name != scene.campaign.name)
        if before.name != scene.campaign.name and update and update.kind != "do":
            self.tabs.setCurrentIndex(0)
            reveal(self.name)
        for key, view in self.rules.items():
            changed = before.rules.get(key) != scene.campaign.rules.get(key)
            if update is None or changed:
                view.refresh()
            if changed:
                self.tabs.setCurrentIndex(0)
                reveal(view)
        if touches(update, "condition"):
            old, self._kinds = self._kinds, self.session.campaign.state.of(ConditionKind)
            kind = next(
                (kind for id, kind in {**old, **self._kinds}.items() if old.get(id) != self._kinds.get(id)), None
            )
            if kind:
                self.tabs.setCurrentIndex(1 + kind.terrain)
            for page in self.lists.values():
                page.show_kinds(self._kinds, kind.id if kind else 0)

    def _rename(self) -> None:
        if self.name.text().strip() == self.name.shown:
            self.name.show_value(self.name.shown, self.session.scene, afresh=True)
        elif isinstance(done := self.session.attempt(RenameCampaign(self.name.text())), Refusal):
            self.name.refuse(str(done))

    def flush(self) -> None:
        self.name.finish()
        for view in self.rules.values():
            if isinstance(view.control, Stepper) and view.control.hasFocus():
                view.control.interpretText()
        for page in self.lists.values():
            page.flush()
