"""A Konsei fight played to its end by the rules, with nobody at the table."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from gm_companion.model.commands.fight import Start
from gm_companion.model.dice.source import Chance, Dice
from gm_companion.model.game import Ending
from gm_companion.model.konsei import count
from gm_companion.model.konsei.autoplay.tactics import Tactics
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import Unit
from gm_companion.model.log import Log
from gm_companion.model.records import Side
from gm_companion.model.state import State

MOST_ROUNDS = 100
PATIENCE = 10
"""A stalemate is this many rounds in which neither side is brought lower than it has been."""
LITTLE_PATIENCE = 3
"""Or this many, if in them nobody could move or land a blow, and no condition is running out."""


class _Rehearsal(Fight):
    """Keeps no log. No sheet is edited in it, so the profiles are worked out beforehand."""

    def __init__(self, state: State, chance: Chance, profiles: Mapping[int, Profile]) -> None:
        super().__init__(state, dice=Dice(chance), log=Log(kept=False))
        self._profiles = profiles

    def profile(self, unit: Unit) -> Profile:
        return self._profiles[unit.id]


class Playout:
    def __init__(self, state: State) -> None:
        opening = Fight(state, log=Log(kept=False))
        if opening.encounter.phase == "setup":
            opening.edit(opening.encounter, held=())
            Start().run(opening)
        # Spare faces are the table's own dice.
        held = tuple(replace(attempt, spare=(), asks=True) for attempt in opening.encounter.held)
        opening.edit(opening.encounter, held=held)
        self._state = state.after(opening.changes())
        self._tactics = Tactics(opening)
        self._profiles = {unit.id: opening.profile(unit) for unit in opening.units.values()}
        fighters = [unit for unit in opening.units.values() if opening.profile(unit).rank != "mob"]
        self._allies = [unit for unit in fighters if unit.side == "ally"]
        self._enemies = [unit for unit in fighters if unit.side == "enemy"]

    def play(self, chance: Chance, report: Callable[[float], object]) -> Ending:
        fight = _Rehearsal(self._state, chance, self._profiles)
        self._tactics.begin(fight)
        self._tactics.settle()
        last_round = self._fight_on(fight, report)
        winner: Side | None = None
        if not any(map(fight.standing, self._allies)):
            winner = "enemy"  # even if the last of both sides fell together
        elif not any(map(fight.standing, self._enemies)):
            winner = "ally"
        fallen = [unit.id for unit in fight.units.values() if not fight.standing(unit)]
        return Ending(winner, last_round, fallen, self._tactics.acted)

    def _fight_on(self, fight: Fight, report: Callable[[float], object]) -> int:
        """Returns the round in which it ended."""
        tactics, first, breaths, quiet, hope = self._tactics, fight.encounter.round, 0, 0, False
        whole = lowest = self._strengths(fight)
        played = first
        standing = fight.standing
        while any(map(standing, self._allies)) and any(map(standing, self._enemies)):
            played = fight.encounter.round
            if fight.encounter.phase == "count":
                tactics.breathe()
                if not (breaths := breaths + 1) % 64:
                    report(1 - min(now / most for now, most in zip(self._strengths(fight), whole, strict=True)))
                continue
            count.advance(fight)
            lower = list(map(min, lowest, self._strengths(fight)))
            quiet, hope = (0, False) if lower != lowest else (quiet + 1, hope or tactics.hopeful or _timers(fight))
            lowest, tactics.hopeful = lower, False
            if quiet >= (PATIENCE if hope else LITTLE_PATIENCE) or played + 1 - first >= MOST_ROUNDS:
                break
        return played

    def _strengths(self, fight: Fight) -> list[int]:
        """The Wounds that each side has left, Mobs included."""
        left = {"ally": 0, "enemy": 0}
        for unit in fight.units.values():
            if members := fight.members(unit):
                left[unit.side] += fight.wounds(unit) + (members - 1) * fight.profile(unit).wounds
        return list(left.values())


def _timers(fight: Fight) -> bool:
    standing = filter(fight.standing, fight.units.values())
    return any(effect.ends == "rounds" for unit in standing for effect in fight.effects(unit))
