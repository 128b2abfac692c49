"""Runs typed lines on an open campaign, for the terminal and the command bar alike."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gm_companion.campaign import OpenCampaign, Update
from gm_companion.console.answers import Answer, answer_to
from gm_companion.console.completion import complete
from gm_companion.console.readings import parse, verb_and_rest
from gm_companion.console.verbs.jobs import Job, every_verb
from gm_companion.model.command import Command
from gm_companion.model.scene import Scene

if TYPE_CHECKING:
    from gm_companion.forecast.reply import Shown


class Console:
    def __init__(
        self, campaign: OpenCampaign, pdf: Callable[[OpenCampaign, str], bytes], *, in_window: bool = False
    ) -> None:
        """`pdf` draws sheets or cards. It is handed in because it needs Qt."""
        self.campaign: OpenCampaign = campaign
        self.pdf = pdf
        self.in_window = in_window
        self.verbs = every_verb(campaign.game)

    def forecast(self, fights: int, seed: int | None, shown: "Shown | None") -> Answer:
        from gm_companion.console.forecasts import forecast_answer

        return forecast_answer(self.campaign.state, fights, seed, shown)

    def tune(self, target: float, seed: int | None) -> Answer:
        from gm_companion.console.forecasts import tuning_answer

        return tuning_answer(self.campaign.state, target, seed)

    def parse(self, line: str, scene: Scene | None = None) -> Command | Job:
        """Against the open encounter as it stands, unless another `scene` is given."""
        return parse(line, scene or self.campaign.scene, self.verbs, in_window=self.in_window)

    def run(self, line: str) -> Answer:
        parsed = self.parse(line)
        if isinstance(parsed, Command):
            return self.answer(self.campaign.run(parsed))
        return parsed(self)

    def answer(self, update: Update) -> Answer:
        return answer_to(update, self.campaign)

    def rolls(self, line: str) -> bool:
        """Whether this line rolls dice that can be kept secret."""
        verb, _ = verb_and_rest(line, self.verbs)
        return verb.rolls

    def complete(self, line: str) -> list[str]:
        return complete(line, self.campaign.scene, self.verbs)
