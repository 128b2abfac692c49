"""Changing who used what on whom. An attack may become another ability, and so another command."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from gm_companion.amending.dials import Dials
from gm_companion.model.abilities.records import Who
from gm_companion.model.command import Command
from gm_companion.model.scene import Scene

S = TypeVar("S", bound=Scene)
P = TypeVar("P")
C = TypeVar("C", bound=Command)


class Means(Struct, frozen=True):
    """What a unit can use. An ability may share its name with a weapon."""

    name: str
    is_weapon: bool = False


class Usage(Struct, frozen=True):
    unit: int
    means: Means
    targets: tuple[int, ...] = ()
    zones: tuple[int, ...] = ()
    is_anyones: bool = False  # the command could name another unit


class Uses(Generic[S]):
    """A game's commands for using a weapon or an ability."""

    label = ""
    own_fields: frozenset[str] = frozenset()  # those that a `Usage` stands for

    def read(self, scene: S, command: Command) -> Usage | None:
        """None for a command of another kind."""
        raise NotImplementedError

    def means_of(self, scene: S, unit: int) -> Mapping[Means, tuple[str, Who]]:
        """Each with its name in the list and whom it reaches, the usual attack first."""
        raise NotImplementedError

    def written(self, scene: S, was: Command, usage: Usage) -> Command:
        raise NotImplementedError

    def with_what_is_rolled(self, scene: S, part: P, dials: Dials) -> P:
        """For a part of a command that names the skill or attribute of a check. Any other is left as it is."""
        raise NotImplementedError


def uses_of(game: str) -> Uses[Any]:
    if game == "konsei":
        from gm_companion.amending.konsei import KonseiUses

        return KonseiUses()
    from gm_companion.amending.exigency import ExigencyUses

    return ExigencyUses()


def converted(was: Command, kind: type[C], **given: Any) -> C:
    """With the modifiers, dice and whatever else the two kinds share."""
    shared = {each.name: getattr(was, each.name) for each in fields(kind) if each.name in was.__struct_fields__}
    return kind(**(shared | given))


def _aimed_anew(scene: Scene, usage: Usage, who: Who) -> Usage:
    """At whoever or wherever it was aimed before, as far as that suits `who`."""
    user = scene.units[usage.unit]
    standing = [unit for unit in scene.units.values() if scene.standing(unit)]
    suited = [unit for unit in standing if who.side == "any" or (unit.side == user.side) == (who.side == "allies")]
    in_the_zones = [unit.id for unit in suited if unit.zone in usage.zones]
    targets = usage.targets or tuple(in_the_zones or [unit.id for unit in suited] or [user.id])[:1]
    if who.pick == "zones":
        zones = usage.zones or tuple(filter(None, [scene.units[targets[0]].zone]))
        return replace(usage, targets=(), zones=zones[: who.count])
    most = {"one": 1, "several": who.count}.get(who.pick, 0)
    return replace(usage, targets=targets[:most], zones=())


def turned_use(scene: S, uses: Uses[S], command: Command, was: Usage, dials: Dials) -> Command:
    units = {id: scene.name(unit) for id, unit in scene.units.items()}
    unit = dials.pick_one("Unit", units, was.unit) if was.is_anyones else was.unit
    known = uses.means_of(scene, unit)
    options = [(name, means) for means, (name, _) in known.items()]
    means = dials.pick(uses.label, options, was.means if was.means in known else options[0][1])
    who = known[means][1]
    start = replace(was, unit=unit, means=means)
    is_the_same = (unit, means) == (was.unit, was.means)
    if not is_the_same or who.pick == "zones":  # where a unit may have stood for its zone
        start = _aimed_anew(scene, start, who)
    zones = {id: zone.name for id, zone in scene.zones.items()}
    most = who.count if who.pick in ("several", "zones") else 1
    usage = replace(
        start,
        targets=dials.pick_some("Target", units, start.targets, most),
        zones=dials.pick_some(scene.game.zone_word.title(), zones, start.zones, most),
    )
    return command if is_the_same and usage == start else uses.written(scene, command, usage)
