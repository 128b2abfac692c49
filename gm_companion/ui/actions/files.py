"""The File menu's campaigns. There is no Save: each action is on disk before it is shown."""

from functools import partial
from pathlib import Path

from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.session import Session


def _new(session: Session) -> None:
    from gm_companion.ui.dialogs.campaigns import NewCampaignDialog
    from gm_companion.ui.widgets.dialog import open_once

    open_once(session.host.window(), NewCampaignDialog, lambda: NewCampaignDialog(session))


def _open(session: Session) -> None:
    from gm_companion.ui.dialogs.campaigns import choose_and_open

    choose_and_open(session)


def _recent(session: Session) -> Entries:
    for path in map(Path, session.settings.texts("recent")):
        if path != session.campaign.file.path:
            yield f"{path.stem}  ({path.parent})", partial(session.host.open, path)


def _save_copy(session: Session) -> None:
    from gm_companion.ui.dialogs.campaigns import save_copy

    save_copy(session)


def _restore(session: Session) -> None:
    from gm_companion.ui.dialogs.restore import RestoreDialog
    from gm_companion.ui.widgets.dialog import open_once

    open_once(session.host.window(), RestoreDialog, lambda: RestoreDialog(session))


ACTIONS = (
    Action("new", "File", "New Campaign…", run=_new, keys="Ctrl+N"),
    Action("open", "File", "Open…", run=_open, keys="Ctrl+O"),
    Action("recent", "File", "Open Recent", entries=_recent),
    Action("save-copy", "File", "Save a Copy…", run=_save_copy, keys="Ctrl+Shift+S", group=1),
    Action("restore", "File", "Restore a Backup…", run=_restore, group=1),
    Action("quit", "File", "Quit", run=lambda session: session.host.window().close(), keys="Ctrl+Q", group=9),
)
