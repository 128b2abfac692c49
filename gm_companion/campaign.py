"""The one write path: run a command, commit it, and only then tell the listeners."""

import random
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from msgspec import Struct

from gm_companion import awaited_dice, content
from gm_companion.model import integrity
from gm_companion.model.command import Command, Reply, execute, look
from gm_companion.model.dice.source import Chance
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.players import PlayersView, players_view
from gm_companion.model.state import Change, State
from gm_companion.storage.backup_schedule import BackupSchedule
from gm_companion.storage.campaign_file import CampaignFile, Logged
from gm_companion.storage.errors import News, Trouble, Unsaved
from gm_companion.storage.faults import faults_after, portrait_of
from gm_companion.storage.guard import Guard
from gm_companion.storage.rows import Step, as_json
from gm_companion.storage.stored_commands import command_of, move_of, read_moves
from gm_companion.storage.story import Retold

PLAYERS_LOG = 100
"""How many of the latest public entries the players' display is given."""


class Update(Struct, frozen=True, kw_only=True):
    """What the listeners are told, once it is on disk."""

    kind: Literal["do", "undo", "redo", "amend", "query"]
    title: str
    changes: list[Change]
    logged: list[Logged]
    reply: Reply


class OpenCampaign:
    def __init__(self, path: Path, chance: Chance = random.random, *, backups: bool = True) -> None:
        """Without `backups` none is made until `self.backups.start()`, which the window calls once it has painted."""
        self.file = CampaignFile(path)
        self.game = self.file.game
        self.chance = chance
        self.listeners: list[Callable[[Update], object]] = []
        self.backups = BackupSchedule(self.file)
        self._guard = Guard(self.file)
        self._scene: Scene | None = None
        try:
            self._guard.need_none(integrity.campaign_faults(self.state))
            self._scene = look(self.state)
            if self.file.typing_left() and not self.file.read_only:
                self._finish_typing()
            if backups:
                self.backups.start()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        try:
            self.backups.close()
        finally:
            self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def state(self) -> State:
        return self._guard.state

    @property
    def scene(self) -> Scene:
        """The open encounter as the game's own kind of scene, for reading only."""
        if self._scene is None:
            self._scene = look(self.state)
        return self._scene

    def run(self, command: Command) -> Update:
        done, outcome = awaited_dice.play(self.state, command, self.chance)
        if command.query:
            return Update(kind="query", title="", changes=[], logged=[], reply=outcome.reply)
        for fault in faults_after(self.state, outcome.changes):
            raise RuntimeError(f'"{outcome.title}" was not saved, since it would damage the campaign: {fault}')
        for change in outcome.changes:
            digest = portrait_of(change.after)
            if digest and digest != portrait_of(change.before) and not self.file.has_picture(digest):
                raise Refusal("That portrait is not among this campaign's pictures.", field="portrait")
        logged = self.file.commit(done, outcome, self.state.campaign.night)
        update = Update(kind="do", title=outcome.title, changes=outcome.changes, logged=logged, reply=outcome.reply)
        return self._announce(update)

    def amend(self, title: str, first: Step, retold: Sequence[Retold], changes: list[Change]) -> Update:
        """Saves a corrected story, which `amending/` has worked out, as one step."""
        for fault in faults_after(self.state, changes):
            raise RuntimeError(f'"{title}" was not saved, since it would damage the campaign: {fault}')
        self.file.amend(title, first, retold, changes)
        return self._announce(Update(kind="amend", title=title, changes=changes, logged=[], reply={}))

    def keep_typing(self, command: Command) -> None:
        """Keeps the command that would save a half-typed field, to be run if the app stops before the field is left.

        Running it at each pause would show the players half of a name, and fill the log with fragments.
        """
        self.file.keep_typing(as_json([move_of(command, execute(self.state, command, self.chance))]))

    def _finish_typing(self) -> None:
        try:
            (move,) = read_moves(self.file.typing_left())
            done = self.run(command_of(move, self.state, content.command_types(self.game.id)))
        except Unsaved as trouble:
            self.file.news.append(News(f"What you were typing when the app stopped is not saved. {trouble}"))
        except Exception:  # whatever is wrong with a few half-typed words, the campaign must open
            self.file.drop_typing()
            self.file.news.append(News("What you were typing when the app stopped could not be saved."))
        else:
            self.file.news.append(News(f"What you were typing when the app stopped is saved ({done.title})."))

    def take_news(self) -> list[News]:
        """What has befallen the file since this was last asked, for the GM to be told."""
        news = list(self.file.news)
        self.file.news.clear()
        return news

    def undo_title(self) -> str | None:
        return self._title(self.file.step)

    def redo_title(self) -> str | None:
        return self._title(self.file.step + 1)

    def _title(self, step: int) -> str | None:
        with suppress(Trouble):  # a menu needs only a label, and Undo itself will say what is wrong
            return self.file.title(step)
        return "(unreadable)"

    def undo(self) -> Update:
        return self._travel("undo", self.file.title(self.file.step))

    def redo(self) -> Update:
        return self._travel("redo", self.file.title(self.file.step + 1))

    def _travel(self, kind: Literal["undo", "redo"], title: str | None) -> Update:
        if title is None:
            raise Refusal(f"There is nothing to {kind}.")
        changes = self.file.travel(
            forward=kind == "redo", verify=lambda changes: self._guard.need_none(faults_after(self.state, changes))
        )
        return self._announce(Update(kind=kind, title=title, changes=changes, logged=[], reply={kind: title}))

    def _announce(self, update: Update) -> Update:
        self._guard.advance(update.changes)
        self._scene = None
        for listener in tuple(self.listeners):
            try:
                listener(update)
            except Exception as error:
                # The step is on disk, so it must not seem to have failed, and the other panels must hear of it.
                sys.excepthook(type(error), error, error.__traceback__)
        self.backups.changed()
        return update

    def players_view(self) -> PlayersView:
        return players_view(self.state, [logged.entry for logged in self.file.log(PLAYERS_LOG, public=True)])
