"""The Help menu."""

from gm_companion.ui.action import Action
from gm_companion.ui.game_parts import lazy

ACTIONS = (
    Action("typed-commands", "Help", "Typed Commands", lambda window: window.command_bar.run("help")),
    Action("about", "Help", "About GM Companion", lazy("dialogs.about:AboutDialog"), group=9),
)
