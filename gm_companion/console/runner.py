"""Typed lines against a table, for the terminal and the command bar alike."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from gm_companion.campaign import OpenCampaign, Update
from gm_companion.console.completion import complete
from gm_companion.console.line import Args, Verb
from gm_companion.console.readings import parse
from gm_companion.console.replies import describe, describe_encounter, describe_held, describe_view
from gm_companion.console.verbs import verbs_of
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.fight import Show
from gm_companion.model.game import Game
from gm_companion.model.log import tell

if TYPE_CHECKING:
    from gm_companion.storage.lost_and_found import LostAndFound


class Answer(Struct, frozen=True):
    reply: Reply
    words: Callable[[], str]
    """The reply for a person, made only if one is reading."""


Job = Callable[["Console"], Answer]
"""A line that is about the table or a file, and not a move in the game."""


def described(reply: Reply) -> Answer:
    return Answer(reply, lambda: describe(reply))


def _show_encounter(console: "Console") -> Answer:
    shown = console.campaign.run(Show()).reply
    return Answer(shown, lambda: describe_encounter(shown, console.campaign.game))


def _show_players(console: "Console") -> Answer:
    view = console.campaign.players_view()
    return Answer(msgspec.to_builtins(view), lambda: describe_view(view, console.campaign.game))


def _show(args: Args) -> Job:
    return args.pick("view", {"players": _show_players}) if args.words else _show_encounter


def _help(args: Args) -> Job:
    verbs = _verbs(args.scene.game)
    short = {verb.short: verb for verb in verbs.values() if verb.short and args.text.lower() == verb.short}
    chosen = [args.pick("verb", verbs | short)] if args.words else list(verbs.values())
    lines = [f"{verb.name} {verb.usage}".strip() + f"\n    {verb.help}" for verb in chosen]
    if len(chosen) == 1 and chosen[0].fields:
        lines.append("    Keys: " + ", ".join(dict.fromkeys(map(args.scene.game.word, chosen[0].fields(args.scene)))))
    return lambda console: Answer({"help": lines}, lambda: "\n".join(lines))


def _import(args: Args) -> Job:
    path, encoding = Path(args.word("path", last=True)), args.string("encoding")

    def job(console: Console) -> Answer:
        from gm_companion.exchange.files import import_file

        return console.answer(import_file(console.campaign, path, encoding=encoding))

    return job


def _export(args: Args) -> Job:
    path, force, players = Path(args.word("path", last=True)), args.flag("force"), args.flag("players")
    what = args.string("what")

    def job(console: Console) -> Answer:
        from gm_companion.exchange.files import export_file

        return described(export_file(console.campaign, path, what=what, players=players, force=force, pdf=console.pdf))

    return job


def _forecast(args: Args) -> Job:
    fights, seed = args.number("fights", 2000, 1, 1_000_000), args.maybe_number("seed")

    return lambda console: console.forecast(fights, seed)


def _lost_and_found(campaign: OpenCampaign) -> "LostAndFound":
    from gm_companion.storage.lost_and_found import LostAndFound

    return LostAndFound(campaign.file, campaign.state)


def _lost(args: Args) -> Job:
    query = args.text
    return lambda console: described(_lost_and_found(console.campaign).listed(query))


def _bring_back(args: Args) -> Job:
    query, number = args.text, args.maybe_number("number", 1)

    def job(console: Console) -> Answer:
        reply = console.campaign.run(_lost_and_found(console.campaign).command_for(query, number)).reply
        return Answer(reply, lambda: f"“{reply['brought_back']}” is back {reply['where']}.")

    return job


_VERBS: tuple[Verb[Command | Job], ...] = (
    Verb(
        "undo",
        "",
        "Take back the last step",
        lambda args: lambda console: console.answer(console.campaign.undo()),
    ),
    Verb(
        "redo",
        "",
        "Do it again, with the same dice",
        lambda args: lambda console: console.answer(console.campaign.redo()),
    ),
    Verb("lost", "[WORDS]", "List what was deleted, written over or undone", _lost, raw=True),
    Verb("bring-back", "[WORDS] [number=N]", "Bring one of those back", _bring_back, raw=True),
    Verb("show", "[players]", "The open encounter, or all that the players see", _show),
    Verb("import", "PATH [encoding=NAME]", "Bring in a roster, an encounter, library entries or tables", _import),
    Verb("export", "PATH [what=] [players=yes]", "Write a file, of the kind that its extension names", _export),
    Verb("forecast", "[fights=N] [seed=N]", "Play the encounter out many times", _forecast),
    Verb("help", "[VERB]", "List the lines, or explain one", _help),
)


def _verbs(game: Game[Any]) -> dict[str, Verb[Command | Job]]:
    return {**verbs_of(game), **{verb.name: verb for verb in _VERBS if game.playout or verb.name != "forecast"}}


class Console:
    def __init__(
        self, campaign: OpenCampaign, pdf: Callable[[OpenCampaign, str], bytes], *, in_window: bool = False
    ) -> None:
        """`pdf` draws sheets or cards. It is handed in because it needs Qt."""
        self.campaign: OpenCampaign = campaign
        self.pdf = pdf
        self.in_window = in_window
        self.verbs = _verbs(campaign.game)

    def forecast(self, fights: int, seed: int | None) -> Answer:
        from gm_companion.forecast import forecast_reply

        return described(forecast_reply(self.campaign.state, fights, seed))

    def parse(self, line: str) -> Command | Job:
        return parse(line, self.campaign.scene, self.verbs, in_window=self.in_window)

    def run(self, line: str) -> Answer:
        parsed = self.parse(line)
        return self.answer(self.campaign.run(parsed)) if isinstance(parsed, Command) else parsed(self)

    def complete(self, line: str) -> list[str]:
        return complete(line, self.campaign.scene, self.verbs)

    def answer(self, update: Update) -> Answer:
        def words() -> str:
            if update.kind in ("undo", "redo"):
                return f"{update.kind.title()}: {update.title}"
            told = [str(tell(logged.entry, self.campaign.game.phrases)) for logged in update.logged]
            if update.reply.get("held"):
                told.append(describe_held(update.reply))
            elif update.kind == "query":
                told.append(describe(update.reply))
            elif update.reply.get("ignored"):
                told.append(describe({"ignored": update.reply["ignored"]}))
            elif self.campaign.game.waiting(self.campaign.scene):
                told.append("A roll is waiting.")
            so_far = "\n".join(told)
            told += [note for note in update.reply.get("notes", ()) if note not in so_far]
            return "\n".join(told) or f"Done: {update.title}"

        return Answer(update.reply, words)
