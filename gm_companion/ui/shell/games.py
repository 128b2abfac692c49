"""Each game's part of the window, imported when a campaign of that game is opened."""

from typing import Any

from gm_companion.model.game import Game
from gm_companion.ui.core.game_ui import GameUi


def ui_of(game: Game[Any]) -> GameUi:
    match game.id:
        case "konsei":
            from gm_companion.ui.konsei.game_ui import KonseiUi

            return KonseiUi()
        case "exigency":
            from gm_companion.ui.exigency.game_ui import ExigencyUi

            return ExigencyUi()
    raise LookupError(f"{game.title} has no window.")
