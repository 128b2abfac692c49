"""The Help menu."""

from gm_companion.ui.core.action import Action
from gm_companion.ui.core.game_ui import lazy

ACTIONS = (
    Action("manual", "Help", "Manual", lazy("dialogs.manual.dialog:open_manual")),
    Action("explain", "Help", "Look Up the Rule", lazy("panels.rules.clues:explain"), "F1"),
    Action("palette", "Help", "Find Anything…", lazy("shell.palette.view:Palette"), "Ctrl+K"),
    Action("shortcuts", "Help", "Keyboard Shortcuts…", lazy("dialogs.shortcuts:ShortcutsDialog"), "Ctrl+/"),
    Action("typed-commands", "Help", "Typed Commands", lambda window: window.command_bar.run("help")),
    Action("about", "Help", "About GM Companion", lazy("dialogs.about:AboutDialog"), group=9),
)
