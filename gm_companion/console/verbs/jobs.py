"""The typed lines that are about the campaign or a file, and are no move in the game."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import msgspec

from gm_companion.campaign import OpenCampaign
from gm_companion.console.answers import Answer, answer_to, described
from gm_companion.console.line import Args
from gm_companion.console.replies import describe_encounter, describe_view
from gm_companion.console.verb import Verb
from gm_companion.console.verbs import amending, verbs_of
from gm_companion.model.command import Command
from gm_companion.model.commands.fight import Show
from gm_companion.model.game import Game
from gm_companion.model.scene import Scene, SceneT

if TYPE_CHECKING:
    from gm_companion.storage.lost_and_found import LostAndFound

_USUAL_FIGHTS = 2000
_MOST_FIGHTS = 1_000_000


class Runner(Protocol):
    """What a job needs of the console that runs it."""

    campaign: OpenCampaign
    pdf: Callable[[OpenCampaign, str], bytes]

    def forecast(self, fights: int, seed: int | None) -> Answer: ...

    def parse(self, line: str, scene: Scene | None = None) -> "Command | Job": ...


Job = Callable[[Runner], Answer]
"""What such a line is parsed into, as a move is into a command."""


def _undo(runner: Runner) -> Answer:
    return answer_to(runner.campaign.undo(), runner.campaign)


def _redo(runner: Runner) -> Answer:
    return answer_to(runner.campaign.redo(), runner.campaign)


def _show_encounter(runner: Runner) -> Answer:
    shown = runner.campaign.run(Show()).reply
    return Answer(shown, lambda: describe_encounter(shown, runner.campaign.game))


def _show_players(runner: Runner) -> Answer:
    view = runner.campaign.players_view()
    return Answer(msgspec.to_builtins(view), lambda: describe_view(view, runner.campaign.game))


def _show(args: Args) -> Job:
    return args.pick("view", {"players": _show_players}) if args.words else _show_encounter


def _help(args: Args) -> Job:
    verbs = every_verb(args.scene.game)
    if args.words:
        by_short = {verb.short: verb for verb in verbs.values() if verb.short and args.text.lower() == verb.short}
        verb = args.pick("verb", {**verbs, **by_short})
        lines = [_explained(verb)]
        if verb.fields:
            field_names = dict.fromkeys(map(args.scene.game.word, verb.fields(args.scene)))
            lines.append("    Keys: " + ", ".join(field_names))
    else:
        lines = [_explained(verb) for verb in verbs.values()]
    answer = Answer({"help": lines}, lambda: "\n".join(lines))
    return lambda runner: answer


def _explained(verb: Verb[object, Scene]) -> str:
    return f"{verb.synopsis.strip()}\n    {verb.help}"


def _import(args: Args) -> Job:
    path = Path(args.word("path", last=True))
    encoding = args.string("encoding")

    def job(runner: Runner) -> Answer:
        from gm_companion.exchange.files import import_file

        return answer_to(import_file(runner.campaign, path, encoding=encoding), runner.campaign)

    return job


def _export(args: Args) -> Job:
    path = Path(args.word("path", last=True))
    force = args.flag("force")
    players = args.flag("players")
    what = args.string("what")

    def job(runner: Runner) -> Answer:
        from gm_companion.exchange.files import export_file

        return described(export_file(runner.campaign, path, what=what, players=players, force=force, pdf=runner.pdf))

    return job


def _forecast(args: Args) -> Job:
    fights = args.number("fights", _USUAL_FIGHTS, low=1, high=_MOST_FIGHTS)
    seed = args.maybe_number("seed")
    return lambda runner: runner.forecast(fights, seed)


def _lost_and_found(campaign: OpenCampaign) -> "LostAndFound":
    from gm_companion.storage.lost_and_found import LostAndFound

    return LostAndFound(campaign.file, campaign.state)


def _lost(args: Args) -> Job:
    query = args.text
    return lambda runner: described(_lost_and_found(runner.campaign).listed(query))


def _bring_back(args: Args) -> Job:
    query = args.text
    number = args.maybe_number("number", low=1)

    def job(runner: Runner) -> Answer:
        reply = runner.campaign.run(_lost_and_found(runner.campaign).command_for(query, number)).reply
        return Answer(reply, lambda: f"“{reply['brought_back']}” is back {reply['where']}.")

    return job


_FORECAST: Verb[Job, Scene] = Verb("forecast", "[fights=N] [seed=N]", "Play the encounter out many times", _forecast)
_VERBS: tuple[Verb[Job, Scene], ...] = (
    Verb("undo", "", "Take back the last step", lambda args: _undo),
    Verb("redo", "", "Do it again, with the same dice", lambda args: _redo),
    *amending.VERBS,
    Verb("lost", "[WORDS]", "List what was deleted, written over or undone", _lost, raw=True),
    Verb("bring-back", "[WORDS] [number=N]", "Bring one of those back", _bring_back, raw=True),
    Verb("show", "[players]", "The open encounter, or all that the players see", _show),
    Verb("import", "PATH [encoding=NAME]", "Bring in a roster, an encounter, library entries or tables", _import),
    Verb("export", "PATH [what=] [players=yes]", "Write a file, of the kind that its extension names", _export),
    _FORECAST,
    Verb("help", "[VERB]", "List the lines, or explain one", _help),
)


def every_verb(game: Game[SceneT]) -> Mapping[str, Verb[Command | Job, Scene]]:
    """The game's moves and then the jobs, by name."""
    jobs = {verb.name: verb for verb in _VERBS if game.playout or verb is not _FORECAST}
    return {**verbs_of(game), **jobs}
