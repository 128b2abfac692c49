"""One forecast under way, off the window's thread."""

from threading import Event, Thread

from gm_companion.forecast import Forecast, Setup, Workers


class Run(Thread):
    """It touches no widget. The panel looks at it on a timer."""

    def __init__(self, workers: Workers, setup: Setup, fights: int, seed: int) -> None:
        super().__init__(name="forecast", daemon=True)
        self.workers = workers
        self.setup = setup
        self.fights = fights
        self.seed = seed
        self.latest: Forecast | None = None
        self.error: Exception | None = None
        self.stop = Event()
        self.start()

    def run(self) -> None:
        try:
            for forecast in self.workers.forecast(self.setup, self.fights, self.seed, self.stop):
                self.latest = forecast
        except Exception as error:
            self.error = error


def dismiss(workers: Workers) -> None:
    """Ends the worker processes, without holding up the window while a run winds down."""
    Thread(target=workers.close, name="forecast", daemon=True).start()
