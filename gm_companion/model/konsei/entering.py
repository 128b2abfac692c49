"""Entering a class, a background, a school or a trait from the rulebook, while making a character who has it."""

from typing import ClassVar

from gm_companion.model.abilities import counters
from gm_companion.model.abilities.renaming import as_edited
from gm_companion.model.command import Command
from gm_companion.model.commands.library import SaveTemplate, entry_for_gear
from gm_companion.model.konsei import outfits
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Kit, Template
from gm_companion.model.names import fold
from gm_companion.model.refusal import Refusal


class EnterKit(Command[Fight], frozen=True):
    """Keeps a kit in the library, and gives it to the unit. `was` is its name so far, if it is not new."""

    backstage: ClassVar[bool] = True
    unit: int
    kit: Kit
    was: str = ""

    def run(self, fight: Fight) -> None:
        unit = fight.unit(self.unit)
        over = outfits.entry_named(fight, self.kit.kind, self.was)
        for other in fight.of(Template).values():
            if other is not over and fold(other.name) == fold(self.kit.name):
                raise Refusal(f"The library already has {other.name}. Give this another name.", field="name")
        SaveTemplate(entry_for_gear(fight, self.kit, over=over)).run(fight)
        character = fight.characters[unit.character]
        saved = as_edited(over.gear, self.kit) if over and over.gear else self.kit
        gear = [saved if kit.name in (self.was, saved.name) else kit for kit in character.sheet.gear]
        character, edited = counters.follow_edits(character, gear if saved in gear else [*gear, saved])
        fight.put(outfits.outfitted(fight, character, {kit.name: kit for kit in edited}.values()))
