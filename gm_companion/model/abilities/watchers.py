"""Which modifiers, auras and triggers there are in an encounter. What nobody has need not be looked for."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gm_companion.model.abilities.records import Ability, Condition, Who

if TYPE_CHECKING:
    from gm_companion.model.scene import Scene


class Watchers:
    """It may list more than is so, since only what is gained makes a scene work it out again."""

    def __init__(self, scene: "Scene") -> None:
        self._scene = scene
        self.triggers: set[str] = set()  # those that anyone has
        self.modifiers: set[str] = set()  # likewise
        self.scoped: set[str] = set()  # those of them that someone has only on some occasions
        self.with_auras: list[int] = []
        self.auras: dict[str, dict[tuple[Who, Condition], list[int]]] = {}  # who has each, by what it changes
        self.watching: list[int] = []  # units with a trigger for what befalls others
        for zone in scene.zones.values():
            self.triggers.update(ability.when for ability in _abilities(zone.conditions))
            self._note_modifiers(zone.conditions)
        for unit in scene.units.values():
            lasting = scene.lasting(unit)
            triggers = scene.repertoire(unit).triggers
            if not (lasting or triggers):
                continue
            abilities = [*(known.ability for known in triggers), *_abilities(lasting)]
            self.triggers.update(ability.when for ability in abilities)
            self._note_modifiers(lasting)
            if any(ability.watch for ability in abilities):
                self.watching.append(unit.id)
            if any(condition.auras for condition in lasting):
                self.with_auras.append(unit.id)
                for who, felt in (aura for condition in lasting for aura in condition.auras):
                    self.auras.setdefault(felt.modifiers[0].what, {}).setdefault((who, felt), []).append(unit.id)

    def _note_modifiers(self, conditions: Iterable[Condition]) -> None:
        for modifier in [modifier for condition in conditions for modifier in condition.modifiers]:
            self.modifiers.add(modifier.what)
            if modifier.only or (modifier.aura and modifier.aura.only):
                self.scoped.add(modifier.what)

    def covers(self, conditions: Iterable[Condition]) -> bool:
        """Whether it would be the same if someone gained these."""
        for each in conditions:
            if each.auras or each.own_modifiers.keys() - self.modifiers:
                return False
            if any(modifier.only and modifier.what not in self.scoped for modifier in each.modifiers):
                return False
            if any(ability.watch or ability.when not in self.triggers for ability in each.abilities):
                return False
        return True


def _abilities(conditions: Iterable[Condition]) -> list[Ability]:
    return [ability for condition in conditions for ability in condition.abilities]
