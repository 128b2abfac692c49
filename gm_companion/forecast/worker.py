"""What runs inside a worker process: it plays the fights that it is sent, and sends back their tally."""

import os
import signal
import time
import traceback
from threading import Thread
from typing import TYPE_CHECKING

from gm_companion.forecast.tally import play

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

TICK = 0.05  # seconds between a worker's reports, and between the parent's looks at whether to stop


def _die_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(0)


def work(pipe: "Connection") -> None:
    """Answers each batch with a `Tally`, after any number of floats that say how far along a long fight is."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    Thread(target=_die_with_parent, daemon=True).start()
    last_setup = None
    next_report = 0.0

    def report(progress: float) -> None:
        nonlocal next_report
        if time.monotonic() > next_report:
            next_report = time.monotonic() + TICK
            pipe.send(progress)

    try:
        while True:
            setup, seed, numbers = pipe.recv()
            if setup != last_setup:
                last_setup = setup
                playout = setup.playout()
            next_report = time.monotonic() + TICK
            pipe.send(play(playout, seed, numbers, report))
    except (EOFError, ConnectionError):
        return
    except Exception:
        pipe.send(RuntimeError(f"A forecast failed.\n{traceback.format_exc()}"))
