"""A whole forecast, as the reply to a typed line."""

from contextlib import closing

from gm_companion.forecast.pool import Workers
from gm_companion.forecast.setup import set_up
from gm_companion.forecast.tally import new_seed
from gm_companion.model.command import Reply
from gm_companion.model.state import State


def forecast_reply(state: State, fights: int, seed: int | None) -> Reply:
    setup = set_up(state)
    with closing(Workers()) as workers:
        for answer in workers.forecast(setup, fights, new_seed() if seed is None else seed):
            last = answer
    return {
        "verdict": last.verdict,
        "fights": last.tally.fights,
        "allies_win": round(last.allies_win, 6),
        "margin": round(last.margin, 4),
        "undecided": round(last.undecided, 6),
        "rounds": [{"round": number, "fights": count} for number, count in sorted(last.tally.rounds.items())],
        "falls": [
            {"name": each.name, "side": each.side, "chance": round(last.falls(each), 4)} for each in setup.fighters
        ],
        "never_acted": last.never_acted,
        "seed": last.seed,
    }
