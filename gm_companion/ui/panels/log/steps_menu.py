"""A menu of the open fight's steps, by which an old entry is reached without scrolling."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QMenu

from gm_companion.amending.history import History
from gm_companion.model.names import brief
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.text import literal


def list_steps(menu: QMenu, session: Session, go_to: Callable[[int], object]) -> None:
    """The latest first, with each earlier round in a menu of its own. `go_to` is given a step's first entry."""
    history = History(session.campaign)
    steps = [step for step in reversed(history.steps.values()) if step.log_end > step.log_start]
    for place, (round, of_round) in enumerate(groupby(steps, lambda step: history.moments[step.id].round or 1)):
        within = menu.addMenu(f"Round {round}") if place else menu
        for step in of_round:
            within.addAction(literal(brief(history.in_words(step.id), 90)), partial(go_to, step.log_start + 1))
    if not steps:
        menu.addAction("No fight is under way").setEnabled(False)
