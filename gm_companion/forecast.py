"""Plays the open encounter many times in worker processes, on a copy and with dice of its own."""

import os
import random
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from math import sqrt
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion import content
from gm_companion.model.command import Reply, look
from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.dice.source import round_half_up
from gm_companion.model.game import Ending, Playout
from gm_companion.model.records import PARTY, Campaign, Record, Side
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import Change, State

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

MOST_WORKERS = 8
_Z = 1.96  # 95%
_TICK = 0.05  # s between looks at whether to stop, and between a worker's reports
_VERDICTS = (
    (0.95, "An easy fight"),
    (0.70, "A fair fight"),
    (0.40, "It could go either way"),
    (0.10, "A deadly fight"),
    (0.00, "A massacre"),
)


class Fighter(Struct, frozen=True):
    id: int
    name: str
    side: Side
    standing: bool
    in_party: bool


class Setup(Struct, frozen=True):
    """All that a worker needs, and no more, so that two are equal when only a note or the like has changed."""

    game: str
    shelves: dict[str, bytes]
    fighters: list[Fighter]

    def playout(self) -> Playout:
        game = content.game(self.game)
        kinds: Any = game.record_types
        records = [
            record
            for shelf, packed in self.shelves.items()
            for record in msgspec.msgpack.decode(packed, type=list[kinds[shelf]])
        ]
        assert game.playout
        return game.playout(State(game).after(Change(None, record) for record in records))


def set_up(state: State, *, afresh: bool = False) -> Setup:
    """The open encounter as it stands or, `afresh`, before its first round and with everyone unhurt."""
    if state.game.playout is None:
        raise Refusal(f"{state.game.title} has no forecast.")
    scene = look(state)
    need_encounter(scene)
    encounter, units, zones = scene.encounter, list(scene.units.values()), list(scene.zones.values())
    for side, who in (("ally", "an ally"), ("enemy", "an enemy")):
        if not any(unit.side == side for unit in units):
            raise Refusal(f"A forecast needs two sides. Add {who} to this encounter.")
    characters = [scene.characters[unit.character] for unit in units]
    if afresh:
        characters = [
            each.rested() if each.home == PARTY else replace(each.as_new(), conditions=each.conditions)
            for each in characters
        ]
        if encounter.phase != "setup":
            encounter = encounter.fresh()
            units, zones = [unit.fresh() for unit in units], [zone.fresh() for zone in zones]
    shelves: list[Sequence[Record]] = [
        [Campaign(state.campaign.id, next_id=2**53, open=encounter.id, rules=state.campaign.rules)],
        [replace(encounter, name="", notes="", prompts=())],
        units,
        [replace(each, scent="", law="") for each in characters],
        [replace(zone, x=0, y=0, scent="", law="") for zone in zones],
    ]
    fighters = [
        Fighter(unit.id, each.name, unit.side, standing=not each.fallen, in_party=each.home == PARTY)
        for unit, each in zip(units, characters, strict=True)
    ]
    return Setup(state.game.id, {each[0].shelf: msgspec.msgpack.encode(each) for each in shelves if each}, fighters)


class Tally(Struct):
    """Only sums, so it does not matter who played which fight."""

    fights: int = 0
    wins: int = 0
    undecided: int = 0
    rounds: dict[int, int] = field(default_factory=dict)  # decided fights, by the round in which they ended
    falls: dict[int, int] = field(default_factory=dict)
    acted: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, endings: Sequence[Ending]) -> "Tally":
        winners = Counter(ending.winner for ending in endings)
        rounds = Counter(ending.round for ending in endings if ending.winner)
        falls = Counter(id for ending in endings for id in ending.fallen)
        acted = {id for ending in endings for id in ending.acted}
        return cls(
            fights=len(endings), wins=winners["ally"], undecided=winners[None], rounds=rounds, falls=falls, acted=acted
        )

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            fights=self.fights + other.fights,
            wins=self.wins + other.wins,
            undecided=self.undecided + other.undecided,
            rounds=Counter(self.rounds) + Counter(other.rounds),
            falls=Counter(self.falls) + Counter(other.falls),
            acted=self.acted | other.acted,
        )


class Forecast(Struct, frozen=True):
    """The answer so far. Its chances need at least one fight."""

    setup: Setup
    seed: int
    tally: Tally
    progress: float

    @property
    def allies_win(self) -> float:
        return self.tally.wins / self.tally.fights

    @property
    def undecided(self) -> float:
        return self.tally.undecided / self.tally.fights

    @property
    def margin(self) -> float:
        """The longer arm of Wilson's interval, which does not claim certainty when every fight went one way."""
        fights, share = self.tally.fights, self.allies_win
        shift, spread = _Z**2 * abs(0.5 - share), _Z * sqrt(fights * share * (1 - share) + _Z**2 / 4)
        return (shift + spread) / (fights + _Z**2)

    def falls(self, fighter: Fighter) -> float:
        return self.tally.falls.get(fighter.id, 0) / self.tally.fights

    @property
    def never_acted(self) -> list[str]:
        return [each.name for each in self.setup.fighters if each.standing and each.id not in self.tally.acted]

    @property
    def verdict(self) -> str:
        if self.margin > 0.25:
            return "Too few fights to say"
        if self.undecided >= 0.5:
            return "A stalemate"
        # To the whole per cent, so that the verdict agrees with the figure beside it.
        chance = round_half_up(Fraction(100 * self.tally.wins, self.tally.fights - self.tally.undecided)) / 100
        allies = [each for each in self.setup.fighters if each.side == "ally" and each.standing]
        heroes = [each for each in allies if each.in_party] or allies
        if chance >= _VERDICTS[0][0] and any(self.falls(hero) >= 0.5 for hero in heroes):
            return "A win, at a price"
        return next(words for least, words in _VERDICTS if chance >= least)


def play(playout: Playout, seed: int, numbers: range, report: Callable[[float], object] = bool) -> Tally:
    """Each fight has dice of its own, fixed by the seed and its number."""
    return Tally.of([playout.play(random.Random(f"{seed}/{number}").random, report) for number in numbers])


def _die_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(0)


def _work(pipe: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    Thread(target=_die_with_parent, daemon=True).start()
    known, due = None, 0.0

    def report(progress: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + _TICK
            pipe.send(progress)

    try:
        while True:
            setup, seed, numbers = pipe.recv()
            if setup != known:
                known, playout = setup, setup.playout()
            due = time.monotonic() + _TICK
            pipe.send(play(playout, seed, numbers, report))
    except (EOFError, ConnectionError):
        return
    except Exception:
        pipe.send(RuntimeError(f"A forecast failed.\n{traceback.format_exc()}"))


def _lower_priority(process: Any) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(process.sentinel), 0x4000)  # below normal
    else:
        os.setpriority(os.PRIO_PROCESS, process.pid, min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Workers:
    """Started when first needed, and asleep between forecasts."""

    def __init__(self, most: int = 0, *, polite: bool = False) -> None:
        """`polite` ones run at low priority, so that they take only what the window leaves."""
        self.most = most or min(MOST_WORKERS, _cores())
        self.polite = polite
        self.processes: dict[Any, Any] = {}  # by pipe
        self._lock = Lock()

    def _hire(self) -> None:
        from multiprocessing import get_context

        context = get_context("spawn")
        ours, theirs = context.Pipe()
        with closing(theirs):
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            process.start()
        self.processes[ours] = process
        if self.polite:
            _lower_priority(process)

    def _dismiss(self, pipes: Sequence[Any]) -> None:
        for pipe in pipes:
            self.processes[pipe].kill()
        for pipe in pipes:
            self.processes.pop(pipe).join()
            pipe.close()

    def close(self) -> None:
        with self._lock:
            self._dismiss(list(self.processes))

    def forecast(self, setup: Setup, fights: int, seed: int, stop: Event | None = None) -> Iterator[Forecast]:
        """Better and better answers, until the last or until `stop` is set."""
        from multiprocessing.connection import wait

        size, tally, stop = max(1, 200 // len(setup.fighters)), Tally(), stop or Event()
        batches = [range(first, min(fights, first + size)) for first in reversed(range(0, fights, size))]
        busy: dict[Any, float] = {}  # how far each is through its present fight
        with self._lock:
            try:
                self._dismiss([pipe for pipe, process in self.processes.items() if not process.is_alive()])
                while len(self.processes) < min(self.most, len(batches)) and not stop.is_set():
                    self._hire()
                while tally.fights < fights and not stop.is_set():
                    for pipe in [pipe for pipe in self.processes if pipe not in busy][: len(batches)]:
                        busy[pipe] = 0
                        pipe.send((setup, seed, batches.pop()))
                    for pipe in wait(busy, _TICK):
                        tally += _hear(pipe, busy)
                        yield Forecast(setup, seed, tally, (tally.fights + sum(busy.values())) / fights)
                # One that is nearly done is worth keeping for the next forecast.
                for pipe in list(busy):
                    if pipe.poll(_TICK):
                        _hear(pipe, busy)
            except (EOFError, OSError) as error:
                raise Refusal(f"The forecast lost a worker process ({error or 'it was ended'}). Try again.") from error
            finally:
                self._dismiss(list(busy))


def _hear(pipe: Any, busy: dict[Any, float]) -> Tally:
    message = pipe.recv()
    if isinstance(message, Exception):
        raise message
    if isinstance(message, Tally):
        del busy[pipe]
        return message
    busy[pipe] = message
    return Tally()


def new_seed() -> int:
    return random.SystemRandom().randrange(1, 100_000)  # `random` itself is the table's dice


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
