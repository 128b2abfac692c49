"""Importing, exporting, and the clipboard."""

from gm_companion.ui.core.action import Action
from gm_companion.ui.core.game_ui import lazy

_copy_roll = lazy("exchange.clipboard:copy_last_roll")

ACTIONS = (
    Action("import", "File", "Import…", lazy("exchange.importing.preview:choose_and_import"), "Ctrl+I", 3),
    Action(
        "import-tables",
        "File",
        "Import Roll Tables…",
        lazy("exchange.importing.roll_tables:choose_and_import"),
        group=3,
    ),
    Action("export", "File", "Export", group=3, entries=lazy("exchange.exporting:entries")),
    # A text field with the focus claims Ctrl+V before this sees it, unless it is for a picture.
    Action("paste", "Edit", "Paste to Import…", lazy("exchange.clipboard:paste"), "Ctrl+V", 2),
    Action("copy-bbcode", "Edit", "Copy Last Roll as BBCode", lambda w: _copy_roll(w.session, "BBCode"), group=2),
    Action("copy-markdown", "Edit", "Copy Last Roll as Markdown", lambda w: _copy_roll(w.session, "Markdown"), group=2),
    Action("copy-ccfolia", "Unit", "Copy for CCFOLIA", lazy("exchange.clipboard:copy_character"), group=4),
)
