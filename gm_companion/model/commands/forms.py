"""Giving a unit a later form in one step."""

from typing import ClassVar

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.commands.events import SaveEvent
from gm_companion.model.commands.units import Recruiter
from gm_companion.model.events import wings
from gm_companion.model.events.records import ON_CALL, Cue, Event
from gm_companion.model.names import Namer, read_name
from gm_companion.model.records import Character, Template, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


def _with_numeral(name: str, earlier_forms: int) -> str:
    """Oni II, since Oni 2 would be a second oni."""
    numeral = _NUMERALS[min(earlier_forms, len(_NUMERALS) - 1)]
    return f"{name[: limits.NAME_LENGTH - len(numeral) - 1]} {numeral}" if name else ""


class GiveForm(Command, frozen=True):
    """It starts as a library creature or else as a copy of the form before it."""

    backstage: ClassVar[bool] = True
    unit: int
    template: int = 0
    name: str = ""
    as_it_falls: bool = True  # with the event that has it take that form when it is about to fall

    def _character(self, scene: Scene, boss: Unit) -> Character:
        if self.template:
            template = scene.get(Template, self.template)
            if template.character is None:
                raise Refusal(f"{template.name} is not a creature.", field="template")
            return replace(template.character, name=template.name)
        forms = wings.forms_of(scene, boss.id)
        first = scene.characters[boss.character]
        latest = scene.characters[forms[-1].character] if forms else first
        name, alias = (_with_numeral(each, len(forms)) for each in (first.name, first.alias))
        return replace(latest.as_new(), name=name, alias=alias)

    def run(self, scene: Scene) -> Reply:
        need_encounter(scene)
        boss = scene.unit(self.unit)
        boss = scene.unit(boss.form_of or boss.id)
        recruiter = Recruiter(scene)
        character = self._character(scene, boss)
        name = recruiter.names.next(read_name(self.name) if self.name.strip() else character.name)
        waiting = scene.game.unit_type(side=boss.side, zone=boss.zone, arrives=ON_CALL, waits=True, hidden=True)
        form = recruiter.add(replace(character, name=name), waiting, {})
        wings.set_form_of(scene, form, boss.id)
        recruiter.announce([scene.unit(form.id)])
        if self.as_it_falls:
            title = Namer(event.name for event in scene.encounter.events).next(name)
            SaveEvent(Event(name=title, cue=Cue("falling", unit=boss.id), changes_form=boss.id)).run(scene)
        scene.step.set_title(f"give {scene.name(boss)} a next form")
        return {"added": [name]}
