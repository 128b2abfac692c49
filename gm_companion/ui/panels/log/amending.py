"""The entries of the log's menu that amend the past."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from gm_companion.amending.history import History
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.amend import Way, show

_ENTRIES: dict[str, Way] = {"Change…": "change", "Strike Out…": "strike", "Undo to Here…": "undo"}


def offer_amending(menu: QMenu, session: Session, entry: int) -> None:
    """Puts them at its top. For an entry that is not the open fight's, choosing one says why not."""
    top = menu.actions()[0]
    for text, way in _ENTRIES.items():
        action = QAction(text, menu)
        action.triggered.connect(partial(_amend, session, entry, way))
        menu.insertAction(top, action)
    menu.insertSeparator(top)


def _amend(session: Session, entry: int, way: Way) -> None:
    session.guarded(lambda: show(session, History(session.campaign).step_of(entry).id, way))
