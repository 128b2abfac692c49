"""The GM's own specialities."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.command import Command
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.exigency.fields import base_field_name, field_name
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Attribute, Character, Encounter, Speciality
from gm_companion.model.messages import listed, message
from gm_companion.model.names import fold, match, read_name
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal

_OPTIONS = ("", "copies", "dice", "force", "secret")
"""A speciality gives its name to a unit field, and these are read from the same lines as those."""
_MOST_HOLDERS_NAMED = 5


def _store(fight: Fight, specialities: list[Speciality]) -> None:
    fight.edit(fight.get(Encounter, PARTY), specialities=tuple(specialities))


def _tell(fight: Fight, speciality: Speciality) -> None:
    fight.say("declare", what=speciality.name, detail=speciality.attributes[0])


def add_specialities(fight: Fight, new: Sequence[Speciality]) -> None:
    """All at once, since the unit fields are built afresh for each change to the specialities."""
    if len(fight.declared()) + len(new) > limits.LIST_LENGTH:
        raise Refusal(f"A campaign holds at most {limits.LIST_LENGTH:,} specialities of its own.", field="name")
    taken = {*unit_fields(fight), *_OPTIONS}
    for each in new:
        fields = {field_name(each.name), base_field_name(each.name)}
        if fields & taken:
            name = field_name(each.name) or each.name
            raise Refusal(f'"{name}" already means something here. Choose another name.', field="name")
        taken |= fields
        _tell(fight, each)
    _store(fight, [*fight.declared(), *new])


class DeclareSpeciality(Command[Fight], frozen=True):
    """Adds one to the campaign, or moves one of the GM's own to another attribute."""

    name: str
    attribute: Attribute

    def run(self, fight: Fight) -> None:
        name = read_name(self.name)
        declared = fight.declared()
        old = next((each for each in declared if fold(each.name) == fold(name)), None)
        new = Speciality(old.name if old else name, (self.attribute,))
        if old:
            _store(fight, [new if each is old else each for each in declared])
            _tell(fight, new)
        else:
            add_specialities(fight, [new])
        fight.step.set_title(f"declare {new.name}")


class DropSpeciality(Command[Fight], frozen=True):
    name: str

    def run(self, fight: Fight) -> None:
        name = match(self.name, {each.name: each.name for each in fight.declared()}, "speciality of your own")
        everyone = [each for home in fight.of(Encounter) for each in fight.of(Character, home).values()]
        holders = [each for each in everyone if each.sheet.lists(name)]
        if holders:
            names = listed([each.name for each in holders], _MOST_HOLDERS_NAMED)
            fight.refuse(message("speciality-held", speciality=name, holders=names))
        for holder in holders:
            ranks = {each: rank for each, rank in holder.sheet.ranks.items() if each != name}
            competencies = {each: base for each, base in holder.sheet.competencies.items() if each != name}
            fight.edit(holder, sheet=replace(holder.sheet, ranks=ranks, competencies=competencies))
        _store(fight, [each for each in fight.declared() if each.name != name])
        fight.say("undeclare", what=name)
        fight.step.set_title(f"delete {name}")
