"""The typed lines that are about the campaign or a file, and are no move in the game."""

import re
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
from gm_companion.model import limits
from gm_companion.model.command import Command
from gm_companion.model.commands.fight import Show
from gm_companion.model.game import Game
from gm_companion.model.names import brief, fold
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene, SceneT

if TYPE_CHECKING:
    from gm_companion.forecast.reply import Shown
    from gm_companion.storage.lost_and_found import LostAndFound

_USUAL_FIGHTS = 2000
_MOST_FIGHTS = 1_000_000
_SHOWN: Mapping[str, "Shown | None"] = {"typical": "typical", "defeat": "defeat"}
_CHANCE = re.compile(r"([0-9]*\.?[0-9]+)(%?)")


class Runner(Protocol):
    """What a job needs of the console that runs it."""

    campaign: OpenCampaign
    pdf: Callable[[OpenCampaign, str], bytes]

    def forecast(self, fights: int, seed: int | None, shown: "Shown | None") -> Answer: ...

    def tune(self, target: float, seed: int | None) -> Answer: ...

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
    shown = args.option("show", _SHOWN, None)
    return lambda runner: runner.forecast(fights, seed, shown)


def _read_target(text: str) -> float:
    least, most = limits.TUNING_TARGETS
    if found := _CHANCE.fullmatch(fold(brief(text))):
        percent = round(float(found[1]) * (1 if found[2] else 100), 6)
        if least <= percent <= most:
            return percent / 100
    raise Refusal(
        f'win must be a chance from {least / 100} to {most / 100}, such as 0.75 or 75%, not "{brief(text)}".',
        field="win",
    )


def _tune(args: Args) -> Job:
    args.need("win")
    target = _read_target(args.string("win"))
    seed = args.maybe_number("seed")
    return lambda runner: runner.tune(target, seed)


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


_VERBS: tuple[Verb[Job, Scene], ...] = (
    Verb("undo", "", "Take back the last step", lambda args: _undo),
    Verb("redo", "", "Do it again, with the same dice", lambda args: _redo),
    *amending.VERBS,
    Verb("lost", "[WORDS]", "List what was deleted, written over or undone", _lost, raw=True),
    Verb("bring-back", "[WORDS] [number=N]", "Bring one of those back", _bring_back, raw=True),
    Verb("show", "[players]", "The open encounter, or all that the players see", _show),
    Verb("import", "PATH [encoding=NAME]", "Bring in a roster, an encounter, library entries or tables", _import),
    Verb("export", "PATH [what=] [players=yes]", "Write a file, of the kind that its extension names", _export),
    Verb("forecast", "[fights=N] [seed=N] [show=typical|defeat]", "Play the encounter out many times", _forecast),
    Verb("tune", "win=0.75 [seed=N]", "Propose small edits to the enemies, so that the party wins that often", _tune),
    Verb("help", "[VERB]", "List the lines, or explain one", _help),
)


def every_verb(game: Game[SceneT]) -> Mapping[str, Verb[Command | Job, Scene]]:
    """The game's moves and then the jobs, by name."""
    jobs = {verb.name: verb for verb in _VERBS}
    return {**verbs_of(game), **jobs}
