"""The units or zones that the GM is picking for an ability. It is the window's own memory, and is not saved."""

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import targets
from gm_companion.model.abilities.records import Play
from gm_companion.model.abilities.targets import NO_AIM, Aim
from gm_companion.model.scene import Scene


class Picking(Struct, frozen=True, kw_only=True):
    """What is out of reach can be picked too, since the GM may override the rule that objects."""

    name: str  # the ability's
    of_zones: bool
    most: int
    candidates: tuple[int, ...]  # the units or zones that the rules allow
    zones_in_reach: frozenset[int]
    picked: tuple[int, ...] = ()

    @classmethod
    def begin(cls, scene: Scene, play: Play, start: Aim = NO_AIM) -> "Picking":
        """Of `start`, what the rules allow is picked already."""
        who = play.ability.who
        zones = targets.zones_in_reach(scene, play)
        if who.pick == "zones":
            candidates = tuple(zones)
            wanted = start.zones or tuple(scene.units[id].zone for id in start.units if id in scene.units)
        else:
            reached = targets.in_reach(scene, play, who, fallen_too=targets.heals(play.ability))
            candidates = tuple(unit.id for unit in reached)
            wanted = start.units
        most = who.count if who.pick in ("several", "zones") else 1
        return cls(
            name=play.ability.name,
            of_zones=who.pick == "zones",
            most=most,
            candidates=candidates,
            zones_in_reach=frozenset(zones),
            picked=tuple(id for id in dict.fromkeys(wanted) if id in candidates)[:most],
        )

    @property
    def aim(self) -> Aim:
        return Aim(zones=self.picked) if self.of_zones else Aim(units=self.picked)

    def toggled(self, id: int) -> "Picking":
        """Where only one is wanted, a pick takes the place of the last."""
        if self.most == 1:
            return replace(self, picked=(id,))
        if id in self.picked:
            return replace(self, picked=tuple(each for each in self.picked if each != id))
        return replace(self, picked=(*self.picked, id))

    def number_of(self, id: int) -> int:
        """Its place among the picks. 0 if it is not one."""
        return self.picked.index(id) + 1 if id in self.picked else 0
