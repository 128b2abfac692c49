"""A fight played to its end by the rules, with no GM and no players."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, NamedTuple

from gm_companion.model.abilities import passives
from gm_companion.model.autoplay.gauge import S
from gm_companion.model.autoplay.omissions import omissions
from gm_companion.model.autoplay.tactics import Tactics
from gm_companion.model.autoplay.waves import comes_with_time, is_wave_due
from gm_companion.model.commands.fight import Start
from gm_companion.model.dice.source import Chance, Dice
from gm_companion.model.game import Ending, Omission, Telling
from gm_companion.model.log import Log
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene
from gm_companion.model.state import State

MOST_ROUNDS = 100
PATIENCE = 10
"""A stalemate is this many rounds in which neither side is brought lower than it has been."""
LITTLE_PATIENCE = 3
"""Or this many, if in them nobody could move or land a blow, and no condition is running out."""
_MOST_TURNS_EACH = 50  # in one round, which an ability that gives Energy could keep from ever ending
_TURNS_BETWEEN_REPORTS = 64


def _is_waiting(scene: Scene) -> bool:
    """Whether time alone will change the fight."""
    objective = scene.encounter.objective
    if objective and (objective.goal == "survive" or objective.lasted):
        return True
    waves = (unit.arrives > 0 for unit in scene.wings.values())
    return any(waves) or any(comes_with_time(scene, event) for event in scene.encounter.events)


def _has_timers(scene: Scene) -> bool:
    standing = filter(scene.standing, scene.units.values())
    return any(effect.ends == "rounds" for unit in standing for effect in passives.influences(scene, unit))


class _Progress:
    """How far a fight has got, and whether it is still getting anywhere."""

    def __init__(self, tactics: Tactics[Any, Any]) -> None:
        self._tactics = tactics
        self._at_first = self._lowest = self._strengths()
        self._quiet_rounds = 0  # since a side was last brought lower than it had been
        self._hope = False  # whether anything in those rounds could have led to that

    def _strengths(self) -> list[int]:
        """What each side has left in all its pools, with those who are yet to come but not the summoned."""
        scene, gauge = self._tactics.fight, self._tactics.gauge
        left = {"ally": 0, "enemy": 0}
        for unit in (*scene.units.values(), *scene.wings.values()):
            if scene.standing(unit) and not (unit.summoned or unit.is_past):
                for pool in scene.game.mechanics.vocabulary.pools:
                    left[unit.side] += gauge.pool(scene, unit, pool)[0]
        return list(left.values())

    def share_done(self) -> float:
        """How much of its strength the worse-hit side has lost."""
        shares = (now / whole for now, whole in zip(self._strengths(), self._at_first, strict=True) if whole > 0)
        return max(0, 1 - min(shares, default=1))

    def end_round(self) -> None:
        tactics = self._tactics
        lowest = list(map(min, self._lowest, self._strengths()))
        if lowest == self._lowest and not _is_waiting(tactics.fight):
            self._quiet_rounds += 1
            self._hope = self._hope or tactics.hopeful or _has_timers(tactics.fight)
        else:
            self._lowest = lowest
            self._quiet_rounds = 0
            self._hope = False
        tactics.hopeful = False

    def is_stalemate(self) -> bool:
        return self._quiet_rounds >= (PATIENCE if self._hope else LITTLE_PATIENCE)


class _Close(NamedTuple):
    """A point at which a fight may turn out to have ended."""

    winner: Side | None
    round: int
    entries: int  # in its log by then
    fallen: list[int]


class _Referee:
    """Finds where a fight ended. The rules go straight on to the next turn, which may be in the next round."""

    def __init__(self, tactics: Tactics[Any, Any]) -> None:
        self._tactics = tactics
        self._decided: _Close | None = None
        self._entries_by_round: dict[int, int] = {}

    def _now(self, winner: Side | None) -> _Close:
        scene = self._tactics.fight
        fallen = [unit.id for unit in scene.units.values() if not scene.standing(unit)]
        return _Close(winner, scene.encounter.round, len(scene.log.entries), fallen)

    def between_turns(self) -> None:
        scene, winner = self._tactics.fight, self._tactics.winner()
        self._entries_by_round[scene.encounter.round] = len(scene.log.entries)
        if winner is None:
            self._decided = None
        elif self._decided is None or self._decided.winner != winner:
            self._decided = self._now(winner)

    def play_on(self) -> None:
        """What looked like the end was not, as when a fall brings in a wave."""
        self._decided = None

    def close(self, winner: Side | None, last_round: int) -> _Close:
        """A stalemate is cut off as `last_round` ends."""
        if self._decided and self._decided.winner == winner:
            return self._decided
        now = self._now(winner)
        if winner is None and now.round != last_round:
            return now._replace(round=last_round, entries=self._entries_by_round[last_round])
        return now


class Playout(ABC, Generic[S]):
    """The open encounter, ready to be played any number of times. A game brings its tactics."""

    def __init__(self, state: State) -> None:
        opening: S = state.game.scene_type(state, log=Log(kept=False))
        opening.edit(opening.encounter, awaited=None)
        self.prepare(opening)
        self._state = state.after(opening.changes())
        self._tactics = self.tactics(self.scene(self._state, Log(kept=False)))

    def prepare(self, opening: S) -> None:
        """Does once what every fight would begin with. There are no dice."""

    def scene(self, state: State, log: Log, dice: Dice | None = None) -> S:
        scene: S = state.game.scene_type(state, dice=dice, log=log)
        return scene

    @abstractmethod
    def tactics(self, opening: S) -> Tactics[S, Any]: ...

    def left_out(self) -> list[Omission]:
        return omissions(self.scene(self._state, Log(kept=False)))

    def play(self, chance: Chance, report: Callable[[float], object]) -> Ending:
        return _fight(self._tactics, self.scene(self._state, Log(kept=False), Dice(chance)), report)

    def tell(self, chance: Chance) -> Telling:
        """With tactics of its own, since the plans that a silent fight keeps lack what only a log needs."""
        scene = self.scene(self._state, Log(), Dice(chance))
        ending = _fight(self.tactics(self.scene(self._state, Log(kept=False))), scene, lambda share: None)
        return Telling(ending, scene.log.entries)


def _fight(tactics: Tactics[Any, Any], scene: Scene, report: Callable[[float], object]) -> Ending:
    tactics.begin(scene)
    if scene.encounter.phase == "setup":
        Start().run(scene)
    referee = _Referee(tactics)
    scene.between_turns = referee.between_turns
    tactics.begin_round()
    tactics.settle()
    progress = _Progress(tactics)
    first_round = last_round = scene.encounter.round
    most_turns = _MOST_TURNS_EACH * scene.headcount
    turns = turns_before_round = 0
    while (winner := tactics.winner()) is None:
        referee.play_on()
        if scene.encounter.round != last_round:
            progress.end_round()
            if progress.is_stalemate() or last_round - first_round + 1 >= MOST_ROUNDS:
                break
            last_round = scene.encounter.round
            turns_before_round = turns
            tactics.begin_round()
        elif turns - turns_before_round > most_turns:
            break
        if scene.log.kept:
            with scene.step.secrecy(secret=False, blind=False):  # one secret roll must not make all the rest so
                tactics.go_on()
        else:
            tactics.go_on()
        turns += 1
        if turns % _TURNS_BETWEEN_REPORTS == 0:
            report(progress.share_done())
    scene.between_turns = None  # or the two would keep each other until the collector came
    close = referee.close(winner, last_round)
    del scene.log.entries[close.entries :]
    by_objective = winner == "ally" and bool(tactics.fighters("enemy") or is_wave_due(scene, "enemy", tactics.gauge))
    return Ending(winner=winner, round=close.round, fallen=close.fallen, acted=tactics.acted, by_objective=by_objective)
