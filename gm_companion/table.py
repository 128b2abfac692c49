"""The one write path: run a command, commit it, and only then tell the listeners."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, Self

from msgspec import Struct

from gm_companion import content
from gm_companion.model import integrity
from gm_companion.model.command import Command, Reply, execute, look
from gm_companion.model.dice.source import Chance
from gm_companion.model.players import PlayersView, players_view
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import Change, State
from gm_companion.storage import campaign_file
from gm_companion.storage.campaign_file import CampaignFile, Logged
from gm_companion.storage.errors import Damaged

PLAYERS_LOG = 200
"""How many of the latest public entries the players' display is given."""


class Update(Struct, frozen=True):
    kind: Literal["do", "undo", "redo", "query"]
    title: str
    changes: list[Change]
    logged: list[Logged]
    reply: Reply


class Table:
    def __init__(self, path: Path, chance: Chance = random.random) -> None:
        self.file = CampaignFile(path)
        self.game = self.file.game
        self.chance = chance
        self.listeners: list[Callable[[Update], object]] = []
        self.state = State(self.game, self.file.load)
        self._scene: Any = None
        try:
            self._check_open_encounter()
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, game: str = "konsei", *, sample: bool = False, chance: Chance = random.random) -> Self:
        name = path.stem.encode(errors="replace").decode()
        campaign_file.create(path, content.new_campaign(game, name, sample=sample).records())
        return cls(path, chance)

    def _check_open_encounter(self) -> None:
        fault = next(integrity.campaign_faults(self.state), None) or next(
            integrity.encounter_faults(self.state, self.scene.encounter), None
        )
        if fault:
            raise Damaged(f"{self.file.path} is damaged: {fault}.")

    def close(self) -> None:
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def scene(self) -> Any:
        """The open encounter as the game's own kind of scene, for reading only."""
        if self._scene is None:
            self._scene = look(self.state)
        return self._scene

    def run(self, command: Command) -> Update:
        outcome = execute(self.state, command, self.chance)
        if command.query:
            return Update("query", "", [], [], outcome.reply)
        logged = self.file.commit(outcome, self.state.campaign.night)
        return self._announce(Update("do", outcome.title, outcome.changes, logged, outcome.reply))

    def undo_title(self) -> str | None:
        return self.file.title(self.file.step)

    def redo_title(self) -> str | None:
        return self.file.title(self.file.step + 1)

    def undo(self) -> Update:
        return self._travel("undo", self.undo_title())

    def redo(self) -> Update:
        return self._travel("redo", self.redo_title())

    def _travel(self, kind: Literal["undo", "redo"], title: str | None) -> Update:
        if title is None:
            raise Refusal(f"There is nothing to {kind}.")
        return self._announce(Update(kind, title, self.file.travel(forward=kind == "redo"), [], {kind: title}))

    def _announce(self, update: Update) -> Update:
        self.state, self._scene = self.state.after(update.changes, stored=True), None
        for listener in self.listeners:
            listener(update)
        return update

    def players_view(self) -> PlayersView:
        return players_view(self.state, [logged.entry for logged in self.file.log(PLAYERS_LOG, public=True)])
