"""The answers to `forecast` and `tune`."""

from collections import deque
from contextlib import closing

from gm_companion.console.answers import Answer
from gm_companion.console.replies import describe
from gm_companion.console.words import in_quotes, quote
from gm_companion.forecast import Workers, forecast_reply, new_seed
from gm_companion.forecast.reply import Shown, falls_of
from gm_companion.forecast.tuning.tuner import Proposal, Tuner, Tuning
from gm_companion.forecast.words import in_percent, risks
from gm_companion.model.command import Command, Reply, look
from gm_companion.model.commands.events import SaveEvent
from gm_companion.model.commands.several import ForEach
from gm_companion.model.commands.units import CopyUnit, RemoveUnit, SetUnit
from gm_companion.model.scene import Scene
from gm_companion.model.state import State

_IN_SENTENCES = ("wins", "yardsticks", "never_acted", "left_out", "notes", "result", "log")


def _forecast_in_words(reply: Reply) -> str:
    figures = describe({key: value for key, value in reply.items() if key not in _IN_SENTENCES})
    example = ["", *reply["log"], reply["result"]] if "log" in reply else []
    return "\n".join((figures, *reply["notes"], *example))


def forecast_answer(state: State, fights: int, seed: int | None, shown: Shown | None) -> Answer:
    reply = forecast_reply(state, fights, seed, shown)
    return Answer(reply, lambda: _forecast_in_words(reply))


def line_for(edit: Command, scene: Scene) -> str:
    """Names are always in quotes, so that Gaki is never read as Gaki 2."""
    deed = edit.deed if isinstance(edit, ForEach) else edit
    if isinstance(deed, SaveEvent):
        return f"event {in_quotes(deed.event.name)} round={deed.event.cue.round}"
    assert isinstance(deed, SetUnit | RemoveUnit | CopyUnit)
    units = edit.units if isinstance(edit, ForEach) else (deed.unit,)
    whom = ", ".join(in_quotes(scene.name(scene.everyone[id])) for id in units)
    if isinstance(deed, SetUnit):
        return " ".join(("set", whom, *(f"{key}={quote(value)}" for key, value in deed.values.items())))
    if isinstance(deed, CopyUnit):
        return f"copy {whom} copies={deed.copies}"
    return f"remove {whom}"


def _proposal(proposal: Proposal, scene: Scene) -> Reply:
    forecast = proposal.forecast
    return {
        "title": proposal.title,
        "edits": list(proposal.edits),
        "lines": [line_for(edit, scene) for edit in proposal.command.edits],
        "allies_win": round(forecast.allies_win, 4),
        "margin": round(forecast.margin, 4),
        "fights": forecast.tally.fights,
        "falls": [each for each in falls_of(forecast) if each["side"] == "ally"],
    }


def _tuning_in_words(tuning: Tuning, scene: Scene) -> str:
    lines = [tuning.verdict]
    for proposal in (each for each in tuning.proposals if each.edits):
        falls = ", ".join(f"{name} {in_percent(chance)}" for name, chance in risks(proposal.forecast))
        lines += ["", f"{proposal.title}: the party wins {in_percent(proposal.forecast.allies_win)}."]
        lines += [f"{'; '.join(proposal.edits)}.", f"Chance to fall: {falls}."]
        lines += [f"    {line_for(edit, scene)}" for edit in proposal.command.edits]
    return "\n".join(lines)


def tuning_answer(state: State, target: float, seed: int | None) -> Answer:
    tuner = Tuner(state, target, new_seed() if seed is None else seed)
    with closing(Workers()) as workers:
        (tuning,) = deque(tuner.run(workers), maxlen=1)
    scene = look(state)
    reply = {
        "verdict": tuning.verdict,
        "reached": tuning.is_reached,
        "proposals": [_proposal(each, scene) for each in tuning.proposals],
        "fights": tuning.fights,
        "seed": tuner.seed,
    }
    return Answer(reply, lambda: _tuning_in_words(tuning, scene))
