"""Typed lines as the window answers them."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_companion.campaign import OpenCampaign
from gm_companion.console.answers import Answer
from gm_companion.console.runner import Console
from gm_companion.console.verbs.jobs import Job
from gm_companion.model.command import Command
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels import forecast

if TYPE_CHECKING:
    from gm_companion.forecast.reply import Shown


class WindowConsole(Console):
    def __init__(self, session: Session) -> None:
        super().__init__(session.campaign, self._render, in_window=True)
        self.session = session

    def _render(self, campaign: OpenCampaign, what: str) -> bytes:
        from gm_companion.ui.printing.pdf import render

        return render(campaign, what, self.session.ui)

    def parse(self, line: str, scene: Scene | None = None) -> Command | Job:
        """A typed roll is as secret as a clicked one, and a roll that a line sets off waits for a choice likewise."""
        parsed = super().parse(line, scene)
        if not isinstance(parsed, Command):
            return parsed
        command = replace(parsed, asks=True)
        return self.session.as_secret_as_set(command) if self.rolls(line) else command

    def forecast(self, fights: int, seed: int | None, shown: "Shown | None") -> Answer:
        """The panel plays the fights, so that the window is not held up."""
        forecast.ask(self.session, fights, seed, shown)
        return Answer({}, lambda: "")

    def tune(self, target: float, seed: int | None) -> Answer:
        forecast.ask_to_tune(self.session, target, seed)
        return Answer({}, lambda: "")
