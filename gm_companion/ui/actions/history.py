"""Undoing, redoing and bringing back."""

from gm_companion.ui.core.action import Action
from gm_companion.ui.core.session import Session


def _undo(session: Session) -> None:
    session.host.flush()
    session.campaign.undo()


def _redo(session: Session) -> None:
    session.host.flush()
    session.campaign.redo()


def _bring_back(session: Session) -> None:
    from gm_companion.ui.dialogs.bring_back import show

    show(session)


def _amend(session: Session) -> None:
    from gm_companion.ui.dialogs.amend import show

    show(session)


ACTIONS = (
    Action("undo", "Edit", "Undo", run=_undo, keys="Ctrl+Z"),
    Action("redo", "Edit", "Redo", run=_redo, keys="Ctrl+Shift+Z"),
    Action("amend", "Edit", "Amend the Past…", run=_amend, keys="Ctrl+Shift+L"),
    Action("bring-back", "Edit", "Bring Back Something Deleted…", run=_bring_back),
)
