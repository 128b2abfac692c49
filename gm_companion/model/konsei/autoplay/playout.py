"""A Konsei fight played to its end."""

from collections.abc import Mapping

from msgspec.structs import replace

from gm_companion.model import records
from gm_companion.model.abilities.repertoire import Repertoire
from gm_companion.model.autoplay import playout as shared
from gm_companion.model.dice.source import Dice
from gm_companion.model.konsei.autoplay.tactics import Tactics
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import Unit
from gm_companion.model.log import Log
from gm_companion.model.state import State


class _ForecastFight(Fight):
    """No sheet of those who were there at first is edited in it, so their profiles are worked out beforehand."""

    profiles: Mapping[int, Profile] = {}  # by character

    def profile(self, unit: Unit) -> Profile:
        return self.profiles.get(unit.character) or super().profile(unit)

    def repertoire(self, unit: records.Unit) -> Repertoire:
        profile = self.profiles.get(unit.character)
        return profile.repertoire if profile else super().repertoire(unit)


class Playout(shared.Playout[Fight]):
    def prepare(self, opening: Fight) -> None:
        # Spare faces came from the GM's real dice, and a forecast rolls its own.
        held = () if opening.encounter.phase == "setup" else opening.encounter.held
        opening.edit(opening.encounter, held=tuple(replace(attempt, spare=(), asks=True) for attempt in held))
        with opening.seating(backstage=True):
            self._profiles = {unit.character: opening.profile(unit) for unit in opening.units.values()}

    def scene(self, state: State, log: Log, dice: Dice | None = None) -> Fight:
        fight = _ForecastFight(state, dice=dice, log=log)
        fight.profiles = self._profiles
        return fight

    def tactics(self, opening: Fight) -> Tactics:
        return Tactics(opening)
