"""The Secret button. Wherever it stands it is one switch, which is kept with the campaign's settings."""

from PySide6.QtWidgets import QToolButton

from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.controls import toggle_button


def secret_switch(session: Session) -> QToolButton:
    made = toggle_button("Secret", "Keep every roll from the players, until this is turned off")
    made.setObjectName("secret")
    made.setChecked(session.rolls_are_secret)
    made.toggled.connect(session.set_rolls_secret)
    session.secrecy_switched.connect(made.setChecked)
    return made
