"""The steps of the open fight, told apart from the notes and preparation that were done in between."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_companion.amending.preparation import is_move
from gm_companion.campaign import OpenCampaign
from gm_companion.model.records import CAMPAIGN, PARTY, Encounter
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import Change
from gm_companion.storage import replay
from gm_companion.storage.replay import Given, PastStep
from gm_companion.storage.rows import Step


class Moment(NamedTuple):
    round: int
    acting: str | None  # None for nobody, or for one who has since been removed


class History:
    """It holds for the campaign as it stood when this was made."""

    def __init__(self, campaign: OpenCampaign) -> None:
        self.campaign = campaign
        self.revision = campaign.file.revision
        self.fight = campaign.state.campaign.open
        self._past: list[PastStep] = []  # the whole story since the fight began
        self.steps: dict[int, Step] = {}  # those of the fight, oldest first
        self.moments: dict[int, Moment] = {}  # at which each step began
        if campaign.scene.encounter.phase != "setup":
            with campaign.file.reading():
                found = list(self._back_to_the_start())[::-1]
            self._past = [past for past, _ in found]
            self.steps = {past.step.id: past.step for past, is_of_fight in found if is_of_fight}

    def _back_to_the_start(self) -> Iterator[tuple[PastStep, bool]]:
        scene = self.campaign.scene
        cast = {unit.character for unit in scene.everyone.values()}
        names = {id: scene.name(unit) for id, unit in scene.everyone.items()}
        moment = Moment(scene.encounter.round, names.get(scene.encounter.active))
        was_open = True
        for past in replay.backwards(self.campaign.file):
            is_first = False
            for touch in past.touches:
                before = touch.before or {}
                if touch.id == CAMPAIGN:
                    was_open = before.get("open", PARTY) == self.fight
                elif touch.id == self.fight:
                    is_first = before.get("phase", "setup") == "setup"
                    moment = Moment(before.get("round", 0), names.get(before.get("active", 0)))
                elif touch.shelf == "unit" and before.get("home") == self.fight:
                    cast.add(before["character"])
            self.moments[past.step.id] = moment
            yield past, is_move(past, self.fight, cast, was_open=was_open)
            if is_first:
                return

    def in_words(self, number: int) -> str:
        """Such as `attack on Oni (round 2, Aoi acting)`, since a fight has many steps of one title."""
        title, moment = self.steps[number].title, self.moments[number]
        if not moment.round:
            return title
        return (
            f"{title} (round {moment.round}, {moment.acting} acting)"
            if moment.acting
            else f"{title} (round {moment.round})"
        )

    def step_of(self, entry: int) -> Step:
        """The one that made that log entry."""
        for step in self.steps.values():
            if step.log_start < entry <= step.log_end:
                return step
        raise Refusal("That entry is not of the fight that is under way, so it cannot be amended.")

    def need(self, number: int) -> Step:
        if not self.steps:
            raise Refusal("No fight is under way, so there is nothing to amend.")
        if number not in self.steps:
            raise Refusal(f"Step {number} is not one of the open fight's. `history` lists them.", field="step")
        return self.steps[number]

    def need_no_waiting_roll(self) -> None:
        state = self.campaign.state
        for encounter in state.of(Encounter).values():
            if encounter.awaited or (encounter.id == self.fight and state.game.waiting(self.campaign.scene)):
                where = "" if encounter.id == self.fight else f" in {encounter.name or 'the party'}"
                raise Refusal(f"A roll is waiting{where}. Settle it or take it back, and then amend the past.")

    def since(self, number: int) -> tuple[list[Change], list[PastStep]]:
        """What takes the campaign back to before that step, and the story from there.

        If dice were being waited for just then, it goes back further, to before the wait began.
        """
        file = self.campaign.file
        replay.need_commands(self.need(number))
        at = next(at for at, past in enumerate(self._past) if past.step.id == number)
        while True:
            back = replay.rewound(file, self._past[at:])
            waits = any(isinstance(change.after, Encounter) and change.after.awaited for change in back)
            if not (waits and at):
                return back, self._past[at:]
            at -= 1

    def commands_of(self, number: int) -> list[Given]:
        """Those of one step, each with the campaign as it found it."""
        file = self.campaign.file
        back, past = self.since(number)
        lives = replay.relive(file, self.campaign.state.after(back), past)
        return replay.commands_of(file, next(lived for lived in lives if lived.step.id == number))
