"""The end of a fight in Exigency: HP, MP and injuries, and loot."""

from collections.abc import Iterator
from types import MappingProxyType

from gm_companion.model import records
from gm_companion.model.aftermath.loot import library_gear
from gm_companion.model.aftermath.rules import AftermathRules, Debt, Remedy
from gm_companion.model.exigency import harm
from gm_companion.model.exigency.commands import Heal
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, DEAD, GROUPS, Gear, Unit


class ExigencyAftermath(AftermathRules[Fight, Unit]):
    figures = MappingProxyType({"dealt": "Dealt", "taken": "Taken", "criticals": "Crits", "fumbles": "Crit fails"})
    reply_keys = MappingProxyType({"fumbles": "critical_failures"})

    def state_of(self, scene: Fight, unit: Unit) -> str:
        return harm.state_of(scene.character(unit))

    def is_dead(self, scene: Fight, unit: Unit) -> bool:
        return scene.character(unit).lot == DEAD

    def is_loot(self, scene: Fight, gear: records.Gear) -> bool:
        """A weapon that takes no ammunition and that the library does not know is taken for part of its bearer."""
        assert isinstance(gear, Gear)
        if gear.is_weapon:
            return bool(gear.ammunition) or gear.name in library_gear(scene)
        return gear.kind in ("equipment", "stimulant")

    def hurts(self, scene: Fight, unit: Unit) -> Iterator[Debt]:
        character = scene.character(unit)
        for pool in GROUPS:
            if lost := character.lost.get(pool):
                text = f"{pool}: {scene.left(unit, pool)} of {scene.most(unit, pool)} left, until a Rest"
                heal = Remedy("Heal", Heal(unit.id, lost, pool))
                yield Debt(kind="harm", who=character.name, text=text, remedies=(heal,))
        for name in filter(character.injured, ATTRIBUTES):
            left, most = character.attribute(name), character.sheet.attribute(name)
            text = f"{name} is injured: {left} of {most}, even after a Rest"
            mend = Remedy("Mend 1", Heal(unit.id, 1, attribute=name))
            yield Debt(kind="injury", who=character.name, text=text, remedies=(mend,))
