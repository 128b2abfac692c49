"""Plays the open encounter many times in worker processes, on a copy and with dice of its own."""

from gm_companion.forecast.pool import Workers
from gm_companion.forecast.reply import forecast_reply
from gm_companion.forecast.setup import Setup, set_up
from gm_companion.forecast.tally import Forecast, Tally, new_seed, play

__all__ = ["Forecast", "Setup", "Tally", "Workers", "forecast_reply", "new_seed", "play", "set_up"]
