"""Typed lines as the window answers them."""

from gm_companion.console import Answer, Console
from gm_companion.ui.game_parts import lazy
from gm_companion.ui.session import Session


class WindowConsole(Console):
    def __init__(self, session: Session) -> None:
        super().__init__(session.table, lazy("pdf:render"), in_window=True)
        self.session = session

    def forecast(self, fights: int, seed: int | None) -> Answer:
        """The panel plays the fights, so that the window is not held up."""
        lazy(f"{self.session.game.key}.forecast:ForecastPanel.ask")(self.session.open_panel("forecast"), fights, seed)
        return Answer({}, lambda: "")
