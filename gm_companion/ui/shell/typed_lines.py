"""Typed lines as the window answers them."""

from gm_companion.console.line import begins_with_dice, verb_named
from gm_companion.console.runner import Answer, Console, Job
from gm_companion.model.command import Command
from gm_companion.ui.core.game_ui import lazy
from gm_companion.ui.core.session import Session


class WindowConsole(Console):
    def __init__(self, session: Session) -> None:
        super().__init__(session.table, lazy("printing.pdf:render"), in_window=True)
        self.session = session

    def parse(self, line: str) -> Command | Job:
        """A typed roll is as secret as a clicked one."""
        parsed = super().parse(line)
        if isinstance(parsed, Command) and self._rolls(line):
            return self.session.as_secret_as_set(parsed)
        return parsed

    def _rolls(self, line: str) -> bool:
        if not self.session.rolls_are_secret:
            return False
        if begins_with_dice(line):
            return True
        verb = verb_named(line.split()[0], self.verbs)
        return "secret=" in verb.usage and verb.name != "condition"

    def forecast(self, fights: int, seed: int | None) -> Answer:
        """The panel plays the fights, so that the window is not held up."""
        lazy("panels.forecast.panel:ForecastPanel.ask")(self.session.open_panel("forecast"), fights, seed)
        return Answer({}, lambda: "")
