"""A whole forecast, as the reply to a typed line."""

from contextlib import closing
from typing import Literal

from gm_companion.forecast import words
from gm_companion.forecast.pool import Workers
from gm_companion.forecast.setup import set_up
from gm_companion.forecast.tally import Forecast, new_seed
from gm_companion.model import limits
from gm_companion.model.command import Reply
from gm_companion.model.log import tell
from gm_companion.model.state import State

Shown = Literal["typical", "defeat"]


def falls_of(forecast: Forecast) -> list[Reply]:
    fighters = forecast.setup.fighters
    return [{"name": each.name, "side": each.side, "chance": round(forecast.falls(each), 4)} for each in fighters]


def _example(state: State, workers: Workers, forecast: Forecast, shown: Shown) -> Reply:
    number = forecast.typical(defeat=shown == "defeat")
    if number is None:
        return {"result": words.nothing_to_tell(forecast), "log": []}
    (telling,) = workers.tell(forecast, number)
    log = [str(tell(entry, state.game.phrases)) for entry in telling.entries]
    return {"result": words.result(forecast, telling.ending), "log": log}


def forecast_reply(state: State, fights: int, seed: int | None, shown: Shown | None = None) -> Reply:
    setup = set_up(state)
    with closing(Workers()) as workers:
        for answer in workers.forecast(setup, fights, new_seed() if seed is None else seed):
            last = answer
        example = _example(state, workers, last, shown) if shown else {}
    tally = last.tally
    return {
        "verdict": last.verdict,
        "fights": tally.fights,
        "allies_win": round(last.allies_win, 6),
        "margin": round(last.margin, 4),
        "undecided": round(last.undecided, 6),
        "wins": {"objective": tally.by_objective, "rout": tally.wins - tally.by_objective},
        "rounds": [{"round": number, "fights": count} for number, count in sorted(tally.rounds.items())],
        "yardsticks": [{"fight": each.name, "least": each.least, "most": each.most} for each in state.game.yardsticks],
        "falls": falls_of(last),
        "never_acted": last.never_acted,
        "left_out": [
            {"name": each.name, "abilities": list(each.abilities), "never_arrives": each.never_arrives}
            for each in tally.left_out
        ],
        "notes": words.findings(last, limits.UNITS),
        "seed": last.seed,
        **example,
    }
