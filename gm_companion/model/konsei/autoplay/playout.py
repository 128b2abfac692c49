"""A Konsei fight played to its end by the rules, with no GM and no players."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from gm_companion.model import records
from gm_companion.model.abilities import passives
from gm_companion.model.abilities.repertoire import Repertoire
from gm_companion.model.commands.fight import Start
from gm_companion.model.dice.source import Chance, Dice
from gm_companion.model.game import Ending
from gm_companion.model.konsei import count, wounds
from gm_companion.model.konsei.autoplay.tactics import Tactics
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import Unit
from gm_companion.model.log import Log
from gm_companion.model.saved import Side
from gm_companion.model.state import State

MOST_ROUNDS = 100
PATIENCE = 10
"""A stalemate is this many rounds in which neither side is brought lower than it has been."""
LITTLE_PATIENCE = 3
"""Or this many, if in them nobody could move or land a blow, and no condition is running out."""
_BREATHS_BETWEEN_REPORTS = 64


class _SilentFight(Fight):
    """Keeps no log. No sheet is edited in it, so the profiles are worked out beforehand."""

    def __init__(self, state: State, chance: Chance, profiles: Mapping[int, Profile]) -> None:
        super().__init__(state, dice=Dice(chance), log=Log(kept=False))
        self._profiles = profiles

    def profile(self, unit: Unit) -> Profile:
        return self._profiles[unit.id]

    def repertoire(self, unit: records.Unit) -> Repertoire:
        return self._profiles[unit.id].repertoire


def _strengths(fight: Fight) -> list[int]:
    """The Wounds that each side has left, Mobs included."""
    left = {"ally": 0, "enemy": 0}
    for unit in fight.units.values():
        left[unit.side] += wounds.left_in_all(fight, unit)
    return list(left.values())


def _has_timers(fight: Fight) -> bool:
    standing = filter(fight.standing, fight.units.values())
    return any(effect.ends == "rounds" for unit in standing for effect in passives.influences(fight, unit))


class _Progress:
    """How far a fight has got, and whether it is still getting anywhere."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._at_first = self._lowest = _strengths(fight)
        self._quiet_rounds = 0  # since a side was last brought lower than it had been
        self._hope = False  # whether anything in those rounds could have led to that

    def share_done(self) -> float:
        """How much of its strength the worse-hit side has lost."""
        return 1 - min(now / whole for now, whole in zip(_strengths(self._fight), self._at_first, strict=True))

    def end_round(self, *, hopeful: bool) -> None:
        lowest = list(map(min, self._lowest, _strengths(self._fight)))
        if lowest == self._lowest:
            self._quiet_rounds += 1
            self._hope = self._hope or hopeful or _has_timers(self._fight)
        else:
            self._lowest = lowest
            self._quiet_rounds = 0
            self._hope = False

    def is_stalemate(self) -> bool:
        return self._quiet_rounds >= (PATIENCE if self._hope else LITTLE_PATIENCE)


class Playout:
    def __init__(self, state: State) -> None:
        opening = Fight(state, log=Log(kept=False))
        if opening.encounter.phase == "setup":
            opening.edit(opening.encounter, held=())
            if not opening.watchers.triggers:  # or else it may roll dice, and so differs from fight to fight
                Start().run(opening)
        # Spare faces came from the GM's real dice, and a forecast rolls its own.
        held = tuple(replace(attempt, spare=(), asks=True) for attempt in opening.encounter.held)
        opening.edit(opening.encounter, held=held)
        self._state = state.after(opening.changes())
        self._tactics = Tactics(opening)
        self._profiles = {unit.id: opening.profile(unit) for unit in opening.units.values()}
        fighters = [unit for unit in opening.units.values() if opening.profile(unit).rank != "mob"]
        self._allies = [unit for unit in fighters if unit.side == "ally"]
        self._enemies = [unit for unit in fighters if unit.side == "enemy"]

    def play(self, chance: Chance, report: Callable[[float], object]) -> Ending:
        fight = _SilentFight(self._state, chance, self._profiles)
        if fight.encounter.phase == "setup":
            Start().run(fight)
        self._tactics.begin(fight)
        self._tactics.settle()
        last_round = self._fight_on(fight, report)
        winner: Side | None = None
        if not any(map(fight.standing, self._allies)):
            winner = "enemy"  # even if the last of both sides fell together
        elif not any(map(fight.standing, self._enemies)):
            winner = "ally"
        fallen = [unit.id for unit in fight.units.values() if not fight.standing(unit)]
        return Ending(winner=winner, round=last_round, fallen=fallen, acted=self._tactics.acted)

    def _fight_on(self, fight: Fight, report: Callable[[float], object]) -> int:
        """Returns the round in which it ended."""
        tactics = self._tactics
        standing = fight.standing
        progress = _Progress(fight)
        first_round = last_round = fight.encounter.round
        breaths = 0
        while any(map(standing, self._allies)) and any(map(standing, self._enemies)):
            last_round = fight.encounter.round
            if fight.encounter.phase == "count":
                tactics.breathe()
                breaths += 1
                if breaths % _BREATHS_BETWEEN_REPORTS == 0:
                    report(progress.share_done())
            else:
                count.advance(fight)
                progress.end_round(hopeful=tactics.hopeful)
                tactics.hopeful = False
                if progress.is_stalemate() or last_round - first_round + 1 >= MOST_ROUNDS:
                    break
        return last_round
