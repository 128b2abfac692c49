"""Exigency's attacks and abilities, when one is changed for another."""

from collections.abc import Mapping

from msgspec.structs import replace

from gm_companion.amending.dials import Dials
from gm_companion.amending.uses import Means, P, Usage, Uses, converted
from gm_companion.model.abilities.records import Who
from gm_companion.model.command import Command
from gm_companion.model.exigency import weapons
from gm_companion.model.exigency.commands import Attack, Use, doer
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES
from gm_companion.model.exigency.rollers import Contestant


class ExigencyUses(Uses[Fight]):
    label = "With"
    own_fields = frozenset(("unit", "weapon", "ability", "target", "targets", "areas"))

    def read(self, scene: Fight, command: Command) -> Usage | None:
        if isinstance(command, Attack):
            means = Means(command.wielded(scene).name, is_weapon=True)
            return Usage(command.attacker(scene).id, means, (command.target,), is_anyones=True)
        if isinstance(command, Use):
            means = Means(command.known(scene).name)
            return Usage(doer(scene, command.unit).id, means, command.targets, command.areas, is_anyones=True)
        return None

    def means_of(self, scene: Fight, unit: int) -> Mapping[Means, tuple[str, Who]]:
        found = {Means(name, is_weapon=True): (name, Who()) for name in weapons.at_hand(scene, scene.units[unit])}
        for name, known in scene.repertoire(scene.units[unit]).known.items():
            if known.ability.when == "used":
                found[Means(name)] = (name, known.ability.who)
        return found

    def written(self, scene: Fight, was: Command, usage: Usage) -> Command:
        name = usage.means.name
        is_unnamed = getattr(was, "unit", 0) == 0 and usage.unit == scene.encounter.active
        unit = 0 if is_unnamed else usage.unit
        if not usage.means.is_weapon:
            return converted(was, Use, unit=unit, ability=name, targets=usage.targets, areas=usage.zones)
        can_double = "double" in weapons.at_hand(scene, scene.units[usage.unit])[name].strikes()
        double = isinstance(was, Attack) and was.double and can_double
        return converted(was, Attack, unit=unit, weapon=name, target=usage.targets[0], double=double)

    def with_what_is_rolled(self, scene: Fight, part: P, dials: Dials) -> P:
        if not (isinstance(part, Contestant) and part.what):
            return part
        return replace(part, what=dials.pick_name("Rolls", (*ATTRIBUTES, *scene.specialities()), part.what))
