"""What runs inside a worker process: it plays the fights that it is sent, and sends back how they went."""

import os
import signal
import time
import traceback
from collections import deque
from threading import Thread
from typing import TYPE_CHECKING

from msgspec import Struct

from gm_companion.forecast.setup import Setup
from gm_companion.forecast.tally import dice_of, play
from gm_companion.model.game import Playout

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

TICK = 0.05  # seconds between a worker's reports, and between the parent's looks at whether to stop
_PLAYOUTS_KEPT = 6  # since one grows quicker with use, and tuning comes back to a few


class Batch(Struct, frozen=True):
    """Answered with a `Tally`."""

    setup: Setup
    seed: int
    numbers: range


class Example(Struct, frozen=True):
    """Answered with a `Telling`."""

    setup: Setup
    seed: int
    number: int


def _die_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(0)


def _playout_of(setup: Setup, kept: deque[tuple[Setup, Playout]]) -> Playout:
    for known, playout in kept:
        if known == setup:
            return playout
    playout = setup.playout()
    kept.appendleft((setup, playout))
    return playout


def work(pipe: "Connection") -> None:
    """Answers each job, after any number of floats that say how far along a long fight is."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    Thread(target=_die_with_parent, daemon=True).start()
    kept: deque[tuple[Setup, Playout]] = deque(maxlen=_PLAYOUTS_KEPT)
    next_report = 0.0

    def report(progress: float) -> None:
        nonlocal next_report
        if time.monotonic() > next_report:
            next_report = time.monotonic() + TICK
            pipe.send(progress)

    try:
        while True:
            job: Batch | Example = pipe.recv()
            playout = _playout_of(job.setup, kept)
            next_report = time.monotonic() + TICK
            if isinstance(job, Batch):
                pipe.send(play(playout, job.seed, job.numbers, report))
            else:
                pipe.send(playout.tell(dice_of(job.seed, job.number)))
    except (EOFError, ConnectionError):
        return
    except Exception:
        pipe.send(RuntimeError(f"A forecast failed.\n{traceback.format_exc()}"))
