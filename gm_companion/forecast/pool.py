"""The worker processes, as the program that starts them sees them."""

import os
import sys
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from threading import Event, Lock
from typing import TYPE_CHECKING

from gm_companion.forecast.setup import Setup
from gm_companion.forecast.tally import Forecast, Tally
from gm_companion.forecast.worker import TICK, Batch, Example, work
from gm_companion.model.game import Telling
from gm_companion.model.refusal import Refusal

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

MOST_WORKERS = 8
_UNITS_IN_A_BATCH = 200  # over all of its fights, so that batches take about as long whatever the encounter
_LEAST_BATCHES_EACH = 4  # so that no worker waits long for the others at the end of a short run
_BELOW_NORMAL_PRIORITY = 0x4000  # on Windows
_NICER_BY = 10  # elsewhere
_NICEST = 19


def _lower_priority(process: "BaseProcess") -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(process.sentinel), _BELOW_NORMAL_PRIORITY)
    else:
        assert process.pid
        niceness = min(_NICEST, os.getpriority(os.PRIO_PROCESS, 0) + _NICER_BY)
        os.setpriority(os.PRIO_PROCESS, process.pid, niceness)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Workers:
    """Started when first needed, and asleep between forecasts."""

    def __init__(self, most: int = 0, *, polite: bool = False) -> None:
        """`polite` ones run at low priority, so that they take only what the window leaves."""
        self.most = most or min(MOST_WORKERS, _cores())
        self.polite = polite
        self.processes: dict[Connection, BaseProcess] = {}
        self._lock = Lock()

    def _start_one(self) -> None:
        from multiprocessing import get_context

        context = get_context("spawn")
        ours, theirs = context.Pipe()
        with closing(theirs):
            process = context.Process(target=work, args=(theirs,), daemon=True)
            process.start()
        self.processes[ours] = process
        if self.polite:
            _lower_priority(process)

    def _end(self, pipes: Sequence["Connection"]) -> None:
        for pipe in pipes:
            self.processes[pipe].kill()
        for pipe in pipes:
            self.processes.pop(pipe).join()
            pipe.close()

    def close(self) -> None:
        with self._lock:
            self._end(list(self.processes))

    def forecast(
        self, setup: Setup, fights: int, seed: int, stop: Event | None = None, *, first: int = 0
    ) -> Iterator[Forecast]:
        """Better and better answers, until the last or until `stop` is set. The fights are numbered from `first`."""
        numbers = range(first, first + fights)
        size = max(1, min(_UNITS_IN_A_BATCH // len(setup.fighters), fights // (self.most * _LEAST_BATCHES_EACH)))
        batches = [Batch(setup, seed, numbers[start : start + size]) for start in range(0, fights, size)]
        tally = Tally()
        with closing(self._answers(batches, stop or Event())) as answers:
            for answer, under_way in answers:
                if isinstance(answer, Tally):
                    tally += answer
                yield Forecast(setup, seed, tally, progress=(tally.fights + under_way) / fights)

    def tell(self, forecast: Forecast, number: int, stop: Event | None = None) -> Iterator[Telling]:
        """That fight of the forecast, unless `stop` is set first."""
        answers = self._answers([Example(forecast.setup, forecast.seed, number)], stop or Event())
        yield from [answer for answer, _ in answers if isinstance(answer, Telling)]

    def _answers(self, jobs: Sequence[Batch | Example], stop: Event) -> Generator[tuple[object, float], None, None]:
        """Each message from a worker, with how many fights' worth of work is under way."""
        from multiprocessing.connection import wait

        waiting = deque(jobs)
        busy: dict[Connection, float] = {}  # how far each is through its present fight
        with self._lock:
            try:
                self._end([pipe for pipe, process in self.processes.items() if not process.is_alive()])
                while len(self.processes) < min(self.most, len(waiting)) and not stop.is_set():
                    self._start_one()
                while (waiting or busy) and not stop.is_set():
                    idle = [pipe for pipe in self.processes if pipe not in busy]
                    for pipe in idle[: len(waiting)]:
                        busy[pipe] = 0
                        pipe.send(waiting.popleft())
                    ready = wait(busy, TICK)
                    for pipe in [pipe for pipe in busy if pipe in ready]:
                        message = _receive(pipe, busy)
                        yield message, sum(busy.values())
                # One that is nearly done is worth keeping for the next forecast.
                for pipe in list(busy):
                    if pipe.poll(TICK):
                        _receive(pipe, busy)
            except (EOFError, OSError) as error:
                raise Refusal(f"The forecast lost a worker process ({error or 'it was ended'}). Try again.") from error
            finally:
                self._end(list(busy))


def _receive(pipe: "Connection", busy: dict["Connection", float]) -> object:
    """Reads one message from a worker, and notes it in `busy`."""
    message = pipe.recv()
    if isinstance(message, Exception):
        raise message
    if isinstance(message, float | int):
        busy[pipe] = message
    else:
        del busy[pipe]
    return message
