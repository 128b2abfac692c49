"""Preparing, opening and showing encounters."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.model.aftermath import loot
from gm_companion.model.command import Command
from gm_companion.model.commands import party
from gm_companion.model.commands.zones import lay_map
from gm_companion.model.dice.throwing import roller_name
from gm_companion.model.events import wings
from gm_companion.model.names import Namer, fold, possessive, read_name, read_text
from gm_companion.model.records import PARTY, Character, Encounter, Record, Template, Unit, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import copy_names


def encounters_by_name(scene: Scene) -> dict[str, int]:
    return {encounter.name: id for id, encounter in scene.of(Encounter).items() if id != PARTY}


def need_encounter(scene: Scene) -> None:
    if scene.encounter.id == PARTY:
        raise Refusal("No encounter is open.")


def _open(scene: Scene, encounter: int) -> None:
    left = scene.campaign.open
    if left != encounter and left in scene.of(Encounter):
        scene.enter(left)
        scene.game.leave(scene)
        if awaited := scene.encounter.awaited:
            call = awaited.calls[0]
            what = f"{possessive(roller_name(scene, call))} {call.what}"
            scene.say("left-waiting", what=what, detail=scene.encounter.name)
    scene.enter(encounter)
    scene.edit(scene.campaign, open=encounter)


def add_encounter(
    scene: Scene, name: str, notes: str = "", contents: Sequence[Record] = (), like: Encounter | None = None
) -> None:
    """Opens a new encounter that holds copies of `contents`, under new ids. It unfolds `like` that one."""
    name = Namer(encounters_by_name(scene)).exact(read_name(name))
    id = scene.add(scene.game.encounter_type(name=name, notes=notes)).id
    ids = {record.id: scene.new_id() for record in contents}
    for record in contents:
        scene.put(replace(record.renumbered(ids), home=id))
    _open(scene, id)
    if like:
        scene.edit(
            scene.encounter,
            events=tuple(event.renumbered(ids).as_prepared() for event in like.events),
            clocks=tuple(clock.as_prepared() for clock in like.clocks),
            objective=like.objective and like.objective.renumbered(ids).as_prepared(),
        )
    scene.say("add-encounter", what=name)
    scene.step.set_title(f"add {name}")


def as_prepared(scene: Scene, encounter: int) -> list[Record]:
    """An encounter's own records with the marks of fighting taken off, and each unit where it began."""
    zones = scene.of(Zone, encounter)
    units = wings.as_prepared(scene.of(Unit, encounter))
    return [
        *(zone.fresh() for zone in zones.values()),
        *(character.as_new() for character in scene.of(Character, encounter).values()),
        *(replace(unit.fresh(), met=False).at_its_post(zones) for unit in units),
    ]


class NewEncounter(Command, frozen=True):
    name: str
    battlefield: int = 0
    with_party: bool = True

    def run(self, scene: Scene) -> None:
        zones = scene.get(Template, self.battlefield).zones if self.battlefield else scene.game.base_zones()
        add_encounter(scene, self.name)
        lay_map(scene, zones)
        if self.with_party:
            for member in party.absent(scene):
                party.bring(scene, member)


class CopyEncounter(Command, frozen=True):
    encounter: int

    def run(self, scene: Scene) -> None:
        scene.enter(self.encounter)
        need_encounter(scene)
        original = scene.encounter
        add_encounter(scene, original.name, original.notes, as_prepared(scene, self.encounter), original)
        scene.edit(scene.encounter, counted=original.counted, rewards=loot.as_prepared(original.rewards))
        copy_names(scene, original)


class OpenEncounter(Command, frozen=True):
    """The one that was open is paused where it stands, and the log says what becomes of a roll that waits."""

    encounter: int = PARTY

    def run(self, scene: Scene) -> None:
        _open(scene, self.encounter)
        if scene.encounter.phase != "setup":  # a fight that resumes goes back on the display
            scene.edit(scene.campaign, shown=self.encounter)
        scene.step.set_title("close the encounter" if self.encounter == PARTY else f"open {scene.encounter.name}")


class SetEncounter(Command, frozen=True):
    encounter: int
    name: str | None = None
    notes: str | None = None

    def run(self, scene: Scene) -> None:
        encounter = scene.get(Encounter, self.encounter)
        if encounter.id == PARTY:
            raise Refusal("No encounter is open.")
        if self.name is not None:
            name = read_name(self.name)
            if any(fold(other) == fold(name) and id != encounter.id for other, id in encounters_by_name(scene).items()):
                raise Refusal(f"There is already an encounter called {name}.", field="name")
            scene.edit(encounter, name=name)
        if self.notes is not None:
            scene.edit(encounter, notes=read_text(self.notes, "notes"))
        scene.step.set_title(f"edit {encounter.name}")


class RemoveEncounter(Command, frozen=True):
    encounter: int

    def run(self, scene: Scene) -> None:
        scene.enter(self.encounter)
        need_encounter(scene)
        encounter = scene.encounter
        campaign = scene.campaign
        for kind in (Unit, Character, Zone):
            for record in scene.of(kind, encounter.id).values():
                scene.drop(record)
        scene.drop(encounter)
        _open(scene, PARTY if campaign.open == encounter.id else campaign.open)
        if campaign.shown == encounter.id:
            scene.edit(scene.campaign, shown=0)
        scene.say("remove-encounter", what=encounter.name)
        scene.step.set_title(f"delete {encounter.name}")


class Display(Command, frozen=True):
    """Puts the open encounter on the players' display, or takes whatever is there off it."""

    shown: bool = True

    def run(self, scene: Scene) -> None:
        if self.shown:
            need_encounter(scene)
        scene.edit(scene.campaign, shown=scene.encounter.id if self.shown else 0)
        scene.step.set_title(f"show {scene.encounter.name} to the players" if self.shown else "clear the display")
