"""One house rule: its switch or number, its help, and the way back to its default."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QWidget

from gm_companion.model.commands.house_rules import SetRules
from gm_companion.model.views import HouseRule
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Stepper, restyle, tool_button
from gm_companion.ui.widgets.switch import Switch
from gm_companion.ui.widgets.text import caption, label, tip

_CONTROL_WIDTH = 48


class RuleView(QWidget):
    def __init__(self, session: Session, rule: HouseRule) -> None:
        super().__init__()
        self.session = session
        self.rule = rule
        self.control: Switch | Stepper
        if rule.is_switch:
            self.control = Switch(rule.label)
            self.control.clicked.connect(self.set)
        else:
            self.control = Stepper(rule.label, rule.least, rule.most)
            self.control.setKeyboardTracking(False)  # or 12 would be saved as 1, and then as 12
            self.control.valueChanged.connect(self.set)
        default = rule.in_words(rule.default)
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
        self.grid.addWidget(label(rule.help, "dim", wrap=True), 1, 1, 1, 2)  # under the title and the button
        self.grid.setColumnStretch(1, 1)
        self.grid.setRowStretch(2, 1)

    @property
    def value(self) -> int:
        return self.session.scene.campaign.rules.get(self.rule.id, self.rule.default)

    def set(self, value: int) -> None:
        if self.changed.hasFocus():  # it is about to be hidden
            self.control.setFocus()
        if value == self.value:
            return
        saved = self.session.run(SetRules({self.rule.id: int(value)}))  # a switch gives a bool
        if not saved:
            self.refresh()

    def flush(self) -> None:
        if isinstance(self.control, Stepper) and self.control.hasFocus():
            self.control.interpretText()

    def refresh(self) -> None:
        self.grid.setColumnMinimumWidth(0, theme.now.px(_CONTROL_WIDTH))
        self.grid.setRowMinimumHeight(0, theme.now.px(26))
        if isinstance(self.control, Switch):
            self.control.setChecked(bool(self.value))
        else:
            self.control.setFixedWidth(theme.now.px(_CONTROL_WIDTH))
            with QSignalBlocker(self.control):
                self.control.setValue(self.value)
        differs = self.value != self.rule.default
        self.changed.setVisible(differs)
        restyle(self.title, role="heading" if differs else "")
