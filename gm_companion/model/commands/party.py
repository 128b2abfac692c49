"""The party: characters who live in the campaign and appear in many encounters."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities import counters
from gm_companion.model.command import Command
from gm_companion.model.messages import message
from gm_companion.model.names import fold
from gm_companion.model.records import PARTY, Character, Encounter, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


def appearances(scene: Scene, character: int) -> Iterator[Unit]:
    """A party member's unit in each encounter, with the scene looking at that encounter meanwhile."""
    here = scene.encounter.id
    for encounter in scene.of(Encounter):
        for unit in scene.of(Unit, encounter).values():
            if unit.character == character:
                scene.enter(encounter)
                yield unit
    scene.enter(here)


def _need_free(scene: Scene, character: int, name: str) -> None:
    if any(unit.character != character and fold(scene.name(unit)) == fold(name) for unit in scene.everyone.values()):
        raise Refusal(f'"{scene.encounter.name}" already has someone called {name}.', field="name")


def need_free_name(scene: Scene, unit: Unit, name: str) -> None:
    _need_free(scene, unit.character, name)
    if scene.in_party(unit):
        for _ in appearances(scene, unit.character):
            _need_free(scene, unit.character, name)


def need_room(scene: Scene, more: int) -> None:
    if scene.headcount + more > limits.UNITS:
        raise Refusal(f"An encounter holds at most {limits.UNITS:,} units.", field="copies")


def enlist(scene: Scene, unit: Unit) -> None:
    """Makes its character a party member."""
    character = scene.characters[unit.character]
    if unit.form_of or any(each.form_of == unit.id for each in scene.wings.values()):
        raise Refusal("A party member has only one form.", field="party")
    party = scene.of(Character, PARTY).values()
    if any(fold(member.name) == fold(character.name) for member in party):
        raise Refusal(f"The party already has someone called {character.name}.", field="party")
    if len(party) >= limits.UNITS:
        raise Refusal(f"The party holds at most {limits.UNITS:,} characters.", field="party")
    scene.rehome(character, PARTY)
    if scene.campaign.party_rolls_at_table:
        scene.edit(character, rolls_at_table=True)
    scene.add(scene.game.unit_type(character=character.id, side="ally"), PARTY)


def absent(scene: Scene) -> list[Character]:
    """Party members who are not in this encounter."""
    present = {unit.character for unit in scene.everyone.values()}
    return [member for member in scene.of(Character, PARTY).values() if member.id not in present]


def bring(scene: Scene, member: Character, zone: int = 0) -> Unit:
    need_room(scene, 1)
    _need_free(scene, member.id, member.name)
    zone = scene.zone(zone).id if zone else scene.game.starting_zone(scene, "ally")
    return scene.add(scene.game.unit_type(character=member.id, side="ally", zone=zone), scene.encounter.id)


def refresh_between_fights(scene: Scene) -> None:
    """As these members' fight starts or ends, gives back what they used outside it, such as Fate."""
    present = {unit.character for unit in scene.units.values()}
    for unit in scene.of(Unit, PARTY).values():
        if unit.character in present:
            scene.put(replace(unit.fresh(), conditions=unit.conditions))


class Join(Command, frozen=True):
    """Brings one party member, or all who are absent, into the encounter."""

    character: int = 0
    zone: int = 0

    def run(self, scene: Scene) -> None:
        joining = [member for member in absent(scene) if self.character in (0, member.id)]
        if not joining:
            raise Refusal("Nobody in the party is left to bring in.")
        for member in joining:
            scene.say("add", bring(scene, member, self.zone))
        scene.step.set_title(f"bring in {joining[0].name if len(joining) == 1 else 'the party'}")


def _asking_about_the_fallen(scene: Scene) -> Iterator[Encounter]:
    """Those whose fight is over, but in which a question still waits about a fallen party member."""
    fallen = {member.id for member in scene.of(Character, PARTY).values() if member.fallen}
    for encounter in scene.of(Encounter).values():
        if encounter.prompts and encounter.phase == "setup":
            units = scene.of(Unit, encounter.id)
            if any(units[prompt.unit].character in fallen for prompt in encounter.prompts if not prompt.play):
                yield encounter


class Rest(Command, frozen=True):
    backstage: ClassVar[bool] = True

    def run(self, scene: Scene) -> None:
        members = scene.of(Character, PARTY).values()
        if not members:
            raise Refusal("The party has no members yet. Add one with party=yes.")
        scene.enter(scene.campaign.open)
        if scene.encounter.phase != "setup":
            scene.refuse(message("rest-in-fight"))
        for encounter in _asking_about_the_fallen(scene):
            scene.refuse(message("question-waits", encounter=encounter.name))
        for member in members:
            scene.put(member.rested())
        resting = [unit for unit in scene.units.values() if scene.in_party(unit)]
        for unit in (*resting, *scene.of(Unit, PARTY).values()):
            if unit.home == PARTY or scene.encounter.phase == "setup":
                scene.put(unit.fresh())
        for unit in scene.of(Unit, PARTY).values():
            counters.refill(scene, unit, "rest")
        counters.refill_party(scene, "rest")
        scene.say("rest")
        scene.step.set_title("rest")


class SetPartyDice(Command, frozen=True):
    """For every party member, and for whoever joins the party later."""

    at_table: bool

    def run(self, scene: Scene) -> None:
        scene.edit(scene.campaign, party_rolls_at_table=self.at_table)
        for member in scene.of(Character, PARTY).values():
            scene.edit(member, rolls_at_table=self.at_table)
        scene.step.set_title("have the party roll its own dice" if self.at_table else "have the app roll for the party")
