"""Work that is under way off the window's thread, and how far it has got."""

from collections.abc import Callable, Iterable
from contextlib import closing
from threading import Event, Thread
from typing import Generic, TypeVar

from PySide6.QtWidgets import QProgressBar

from gm_companion.forecast import Forecast, Setup, Workers

T = TypeVar("T")

POLL = 60  # ms between looks at a job
_PROGRESS_STEPS = 1000


class Job(Thread, Generic[T]):
    """It touches no widget. The panel looks at it on a timer."""

    def __init__(self, answers: Callable[[Event], Iterable[T]]) -> None:
        """`answers` gives better and better ones, until the last or until the event is set."""
        super().__init__(name="forecast", daemon=True)
        self._answers = answers
        self.latest: T | None = None
        self.error: Exception | None = None
        self.stop = Event()
        self.start()

    def run(self) -> None:
        try:
            for answer in self._answers(self.stop):
                self.latest = answer
        except Exception as error:
            self.error = error


class Run(Job[Forecast]):
    def __init__(self, workers: Workers, setup: Setup, fights: int, seed: int) -> None:
        self.setup = setup
        self.fights = fights
        self.seed = seed
        super().__init__(lambda stop: workers.forecast(setup, fights, seed, stop))


def with_own_workers(answers: Callable[[Workers, Event], Iterable[T]]) -> Job[T]:
    """They end when it does."""

    def closing_them(stop: Event) -> Iterable[T]:
        with closing(Workers(polite=True)) as workers:
            yield from answers(workers, stop)

    return Job(closing_them)


def dismiss(workers: Workers) -> None:
    """Ends the worker processes, without holding up the window while a run winds down."""
    Thread(target=workers.close, name="forecast", daemon=True).start()


class Progress(QProgressBar):
    def __init__(self, name: str) -> None:
        super().__init__(maximum=_PROGRESS_STEPS, textVisible=False)
        self.setAccessibleName(name)
        self.setFixedHeight(4)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the figures would jump as each run begins and ends
        self.setSizePolicy(policy)
        self.hide()

    def show_share(self, share: float) -> None:
        self.setValue(round(share * _PROGRESS_STEPS))
