"""The Help menu's dialogs."""

from gm_companion.ui.core.action import Action
from gm_companion.ui.core.session import Session


def _manual(session: Session) -> None:
    from gm_companion.ui.dialogs.manual.dialog import open_manual

    open_manual(session)


def _shortcuts(session: Session) -> None:
    from gm_companion.ui.dialogs.shortcuts import ShortcutsDialog
    from gm_companion.ui.widgets.dialog import open_once

    open_once(session.host.window(), ShortcutsDialog, lambda: ShortcutsDialog(session))


def _about(session: Session) -> None:
    from gm_companion.ui.dialogs.about import AboutDialog
    from gm_companion.ui.widgets.dialog import open_once

    open_once(session.host.window(), AboutDialog, lambda: AboutDialog(session))


MANUAL = Action("manual", "Help", "Manual", run=_manual)
SHORTCUTS = Action("shortcuts", "Help", "Keyboard Shortcuts…", run=_shortcuts, keys="Ctrl+/")
ABOUT = Action("about", "Help", "About GM Companion", run=_about, group=9)
