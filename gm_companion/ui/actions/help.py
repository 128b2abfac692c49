"""The Help menu."""

from gm_companion.ui.action import Action
from gm_companion.ui.game_parts import lazy

ACTIONS = (
    Action("manual", "Help", "Manual", lazy("dialogs.manual:open_manual")),
    Action("explain", "Help", "Look Up the Rule", lazy("panels.rules_clues:explain"), "F1"),
    Action("palette", "Help", "Find Anything…", lazy("palette:Palette"), "Ctrl+K"),
    Action("shortcuts", "Help", "Keyboard Shortcuts…", lazy("dialogs.shortcuts:ShortcutsDialog"), "Ctrl+/"),
    Action("typed-commands", "Help", "Typed Commands", lambda window: window.command_bar.run("help")),
    Action("about", "Help", "About GM Companion", lazy("dialogs.about:AboutDialog"), group=9),
)
