"""The File and Edit menus. There is no Save: each action is on disk before it is shown."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.game_ui import lazy

if TYPE_CHECKING:
    from gm_companion.ui.shell.window import Window


def _recent(window: "Window") -> Entries:
    for path in map(Path, window.session.settings.texts("recent")):
        if path != window.session.table.file.path:
            yield f"{path.stem}  ({path.parent})", partial(window.open, path)


def _search(window: "Window") -> None:
    lazy("panels.journal.panel:JournalPanel.start_search")(window.open_panel("journal"))


ACTIONS = (
    Action("new", "File", "New Campaign…", lazy("dialogs.campaigns:NewCampaignDialog"), "Ctrl+N"),
    Action("open", "File", "Open…", lazy("dialogs.campaigns:choose_and_open"), "Ctrl+O"),
    Action("recent", "File", "Open Recent", entries=_recent),
    Action("save-copy", "File", "Save a Copy…", lazy("dialogs.campaigns:save_copy"), "Ctrl+Shift+S", 1),
    Action("restore", "File", "Restore a Backup…", lazy("dialogs.restore:RestoreDialog"), group=1),
    Action("quit", "File", "Quit", lambda window: window.close(), "Ctrl+Q", 9),
    Action("undo", "Edit", "Undo", lambda window: window.travel(window.session.table.undo), "Ctrl+Z"),
    Action("redo", "Edit", "Redo", lambda window: window.travel(window.session.table.redo), "Ctrl+Shift+Z"),
    Action("bring-back", "Edit", "Bring Back Something Deleted…", lazy("dialogs.bring_back:show")),
    Action("command", "Edit", "Type a Command", lambda window: window.command_bar.take_focus(), "Ctrl+L", 1),
    Action("search", "Edit", "Search Notes, Units and Log", _search, "Ctrl+F", 1),
    Action(
        "take-offer",
        "Edit",
        "Do It Anyway, or Take the Notice's Offer",
        lambda window: window.notice.take_offer(),
        "Ctrl+Return",
        1,
    ),
)
