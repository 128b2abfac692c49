"""Laying, editing and clearing one hazard of a zone, by the GM's word."""

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities.records import ANCHORED, Condition
from gm_companion.model.command import Command
from gm_companion.model.commands.stated_conditions import Statement, meant
from gm_companion.model.names import fold, match, read_name
from gm_companion.model.records import Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


def at_hand(scene: Scene, zone: Zone) -> dict[str, Condition]:
    """What each name means in this zone: the hazard that is there, or else the ready one."""
    by_fold = {fold(each.name): each for each in (*conditions.known(scene, terrain=True).values(), *zone.conditions)}
    return {hazard.name: hazard for hazard in by_fold.values()}


def timed(scene: Scene, hazard: Condition) -> Condition:
    """With its timer begun. A zone has no turn of its own, so with no unit named it follows whoever is acting."""
    if hazard.ends not in ANCHORED:
        return conditions.begun(scene, hazard)
    anchor = hazard.anchor if hazard.anchor in scene.units else scene.encounter.active
    if not anchor:
        raise Refusal(f"Say whose {scene.game.turn_word} ends {hazard.name}: nobody is acting.", field="until")
    return replace(hazard, anchor=anchor)


def _lay(scene: Scene, zone: Zone, hazard: Condition, replacing: str) -> None:
    """It takes the place in the list of the one that it replaces, and of any namesake."""
    gone = {fold(replacing), fold(hazard.name)}
    laid = [hazard if fold(each.name) in gone else each for each in zone.conditions]
    scene.edit(zone, conditions=tuple({each.name: each for each in (*laid, hazard)}.values()))
    scene.say("lay-secret-hazard" if hazard.secret else "lay-hazard", what=hazard.name, detail=zone.name)
    scene.step.set_title(f"{hazard.name} in {zone.name}")


class LayHazard(Command, frozen=True):
    """Exactly this hazard, in place of the one called `replacing`. A timer that is as it was runs on."""

    zone: int
    hazard: Condition
    replacing: str = ""

    def run(self, scene: Scene) -> None:
        zone = scene.zone(self.zone)
        hazard = replace(self.hazard, name=read_name(self.hazard.name))
        old = next((each for each in zone.conditions if each.name == self.replacing), None)
        runs_on = old is not None and (old.ends, old.rounds, old.anchor) == (hazard.ends, hazard.rounds, hazard.anchor)
        _lay(scene, zone, hazard if runs_on else timed(scene, hazard), self.replacing)


class SetHazard(Command, frozen=True):
    """Starts from the one in the zone, or a ready one, or a plain one, and changes only what it states."""

    zone: int
    name: str
    stated: Statement = Statement()
    exact: bool = False  # the name is no prefix

    def run(self, scene: Scene) -> None:
        zone = scene.zone(self.zone)
        old = meant(scene, read_name(self.name), at_hand(scene, zone), exact=self.exact)
        new = self.stated.over(scene, old, secret=self.secret)
        runs_on = old in zone.conditions and not self.stated.stated_end
        _lay(scene, zone, new if runs_on else timed(scene, new), old.name)


class ClearHazard(Command, frozen=True):
    zone: int
    name: str

    def run(self, scene: Scene) -> None:
        zone = scene.zone(self.zone)
        name = match(self.name, {each.name: each.name for each in zone.conditions}, f"hazard of {zone.name}")
        scene.edit(zone, conditions=tuple(each for each in zone.conditions if each.name != name))
        scene.say("clear-hazard", what=name, detail=zone.name)
        scene.step.set_title(f"clear {name} from {zone.name}")
