"""The buttons for all that can be done to several selected units. They are in sight only while several are."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.controls import action_button, row, tool_button


class SelectionTools(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        ids = (session.ui.harming, "ready-condition", "group-check", "place-unit", "hide-unit", "remove-unit")
        nobody = tool_button("✕", partial(session.select, 0), "Select nobody")
        row(*(action_button(session.actions[id]) for id in ids), nobody, on=self, spacing=0)
