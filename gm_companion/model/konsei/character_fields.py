"""The fields that make a unit a person: its class and background, the traits that it picked, and who plays it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from gm_companion.model.fields import Choice, Field, Flag, Form, Label, Several, edit_sheet, one_of, sheet_field
from gm_companion.model.konsei import outfits, traits
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Kit, KitKind, Unit
from gm_companion.model.konsei.rules import Rules
from gm_companion.model.names import match, spelt_as

UnitField = Field[Fight, Unit]  # called as such, or mypy would not check the lambdas
PERSON = ("player", "title", "way", "heart")
_UNNAMED_CLASS = "Own class"


def _carried(fight: Fight, kind: KitKind) -> dict[str, Kit]:
    """By anyone here. One may have come with a character, or have outlived its entry in the library."""
    return {kit.name: kit for each in fight.characters.values() for kit in each.sheet.gear if kit.kind == kind}


def _names(kind: KitKind, fight: Fight) -> dict[str, str]:
    kits = outfits.catalogue(fight).of(kind)
    other_names = {other: name for name, kit in kits.items() for other in kit.other_names if other not in kits}
    return {"none": ""} | {name: name for name in kits} | other_names


class _KitName(Choice[Fight], frozen=True):
    """The name of a class or of a background. Its other names can be typed, but are not listed."""

    kind: KitKind

    def read(self, text: str, name: str, scene: Fight) -> Any:
        if not spelt_as(text, self.options(scene)) and (carried := spelt_as(text, _carried(scene, self.kind))):
            return carried[0]
        return super().read(text, name, scene)

    def show(self, value: Any, scene: Fight) -> str:
        return str(value or "none")

    def choices(self, scene: Fight) -> Sequence[str]:
        return ["none", *(outfits.catalogue(scene).of(self.kind) | _carried(scene, self.kind))]


def _own(fight: Fight, unit: Unit, kind: KitKind) -> Kit:
    return next((kit for kit in fight.profile(unit).sheet.gear if kit.kind == kind), Kit(kind=kind))


def _give(fight: Fight, unit: Unit, kit: Kit) -> None:
    """In place of its own of that kind. A nameless one just takes that away."""
    character = fight.characters[unit.character]
    others = [each for each in character.sheet.gear if each.kind != kit.kind and each.name != kit.name]
    fight.put(outfits.outfitted(fight, character, (*others, kit) if kit.name else others))


def _choose(kind: KitKind, fight: Fight, unit: Unit, name: str) -> None:
    own = _own(fight, unit, kind)
    kit = outfits.catalogue(fight).of(kind).get(name)
    if not name:
        kit = Kit(kind=kind)
    elif kit is None:
        kit = own if own.name == name else match(name, _carried(fight, kind), kind, kind)
    elif own.name == name and own.abilities:  # they may have been edited for this character
        kit = replace(kit, abilities=own.abilities, counters=own.counters)
    _give(fight, unit, kit)


def _kit_field(kind: KitKind) -> UnitField:
    return UnitField(
        name=kind,
        label=kind.title(),
        form=_KitName(partial(_names, kind), kind),
        get=lambda fight, unit: _own(fight, unit, kind).name,
        put=partial(_choose, kind),
        group="rank",
    )


def origin_fields() -> Iterator[UnitField]:
    yield _kit_field("class")
    yield _kit_field("background")


def _class_field(name: str, label: str, form: Form[Fight], stored_as: str) -> UnitField:
    """A field of the unit's own copy of its class."""

    def put(fight: Fight, unit: Unit, value: object) -> None:
        own = _own(fight, unit, "class")
        if value != getattr(own, stored_as):
            changed: Kit = replace(own, **{stored_as: value})
            _give(fight, unit, replace(changed, name=own.name or _UNNAMED_CLASS))

    return UnitField(
        name=name,
        label=label,
        form=form,
        get=lambda fight, unit: getattr(_own(fight, unit, "class"), stored_as),
        put=put,
        group="class",
    )


def skill_list(rules: Rules) -> Several[Fight]:
    options = {skill: skill for skill in rules.skills} | rules.skill_aliases
    return _SkillList(lambda fight: options)


class _SkillList(Several[Fight], frozen=True):
    def choices(self, scene: Fight) -> Sequence[str]:
        return list(scene.game.rules.skills)


def _trait_field(name: str, label: str, stored_as: str) -> UnitField:
    """A list with commas between. Which names it may hold depends on the unit's own class and background."""

    def put(fight: Fight, unit: Unit, text: str) -> None:
        offered = {each.name: each.name for kit in fight.profile(unit).sheet.gear for each in traits.offered(kit)}
        names = Several[Fight](lambda scene: offered).read(text, name, fight)
        edit_sheet(fight, unit, **{stored_as: tuple(dict.fromkeys(names))})

    return UnitField(
        name=name,
        label=label,
        form=Form(),
        get=lambda fight, unit: ", ".join(getattr(fight.profile(unit).sheet, stored_as)),
        put=put,
        group="class",
    )


def class_fields(rules: Rules) -> Iterator[UnitField]:
    skills = skill_list(rules)
    yield _class_field("core-entry", "Enters the Core freely", Flag(), "free_entry")
    yield _class_field("class-trained", "Starts Trained in", skills, "trained")
    yield _class_field("class-novice", "Starts Novice in", skills, "novice")
    yield _class_field("class-master", "May also Master", skills, "may_master")
    yield _trait_field("traits-taken", "Traits taken", "taken")
    yield _trait_field("traits-declined", "Traits declined", "declined")
    yield sheet_field("method", "Made with", one_of("points", "array"), "class")


class _Heart(Label, frozen=True):
    """The rules of the Hearts were not available, so any name will do."""

    def choices(self, scene: Fight) -> Sequence[str]:
        return ("", *scene.game.rules.hearts)


def person_fields() -> Iterator[UnitField]:
    for name in PERSON:
        form = _Heart(optional=True) if name == "heart" else Label(optional=True)
        yield sheet_field(name, name.title(), form, "person")
