"""The unit fields that every game has."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities import counters
from gm_companion.model.commands import party
from gm_companion.model.commands.zones import zones_by_name
from gm_companion.model.events import wings
from gm_companion.model.events.records import ON_CALL
from gm_companion.model.fields import (
    NOTHING,
    Choice,
    Field,
    Flag,
    Form,
    Label,
    Several,
    Tags,
    character_field,
    one_of,
    record_field,
    sheet_field,
)
from gm_companion.model.names import brief, fold, match, read_number, spelt_as
from gm_companion.model.namesakes import remember_counts
from gm_companion.model.records import PARTY, Gear, Template, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import before_changing_alias, before_losing_name, pass_on_names

OWN_DICE = "own-dice"
"""The field for who rolls at the table. That is a fact about this table, so no copy or export has it."""


def _rename(scene: Scene, unit: Unit, name: str) -> None:
    party.need_free_name(scene, unit, name)
    if name != scene.name(unit):
        remember_counts(scene, scene.name(unit))
        before_losing_name(scene, unit)
    scene.edit(scene.characters[unit.character], name=name)


def _set_alias(scene: Scene, unit: Unit, alias: str) -> None:
    character = scene.characters[unit.character]
    before_changing_alias(scene, unit)
    scene.edit(character, alias=alias)


def _set_side(scene: Scene, unit: Unit, side: Side) -> None:
    scene.edit(unit, side=side)
    if unit.id >= scene.state.campaign.next_id:  # just added, so it starts with its side
        scene.edit(unit, zone=scene.game.starting_zone(scene, scene.units[unit.id].side))


def _set_party(scene: Scene, unit: Unit, *, member: bool) -> None:
    if member and not scene.in_party(unit):
        party.enlist(scene, unit)
    elif not member and scene.in_party(unit) and scene.encounter.id != PARTY:
        copy = scene.add(scene.characters[unit.character], scene.encounter.id)
        pass_on_names(scene, unit.character, copy.id)
        scene.edit(unit, character=copy.id)


def _set_gear(scene: Scene, unit: Unit, gear: tuple[Gear, ...]) -> None:
    # Gear that the unit already has may have been edited since it left the library.
    character = scene.characters[unit.character]
    own = {item.name: item for item in character.sheet.gear}
    named = [own.get(item.name, item) for item in gear]
    kept = [item for item in character.sheet.gear if item.has_own_field and item not in named]
    scene.put(scene.game.outfitted(scene, character, (*kept, *named)))
    counters.restock(scene, unit, [item for item in named if item.name not in own])


def _listed_gear(scene: Scene, unit: Unit) -> tuple[Gear, ...]:
    return tuple(item for item in scene.characters[unit.character].sheet.gear if not item.has_own_field)


def gear_by_name(scene: Scene) -> dict[str, Gear]:
    """What any unit here carries, and what the library holds."""
    carried = [item for character in scene.characters.values() for item in character.sheet.gear]
    stocked = [template.gear for template in scene.state.of(Template).values() if template.gear]
    return {item.name: item for item in (*carried, *stocked)}


def entries_by_ability(scene: Scene, typed: str, gear: Mapping[str, object]) -> dict[str, int]:
    """The library's entry that alone has the ability which `typed` spells in full, unless that names some `gear`."""
    with suppress(Refusal):
        match(typed, gear, "gear")
        return {}
    holders: dict[str, set[int]] = {}
    for id, entry in scene.of(Template).items():
        for ability in entry.gear.abilities if entry.gear else ():
            holders.setdefault(ability.name, set()).add(id)
    return {name: min(holders[name]) for name in spelt_as(typed, holders) if len(holders[name]) == 1}


class _GearNames(Several[Scene], frozen=True):
    """An ability's name stands for the gear that has it, so two of them may name one piece."""

    def read(self, text: str, name: str, scene: Scene) -> tuple[Gear, ...]:
        return tuple({gear.name: gear for gear in super().read(text, name, scene)}.values())

    def _one(self, typed: str, options: Mapping[str, Gear], name: str, scene: Scene) -> Gear:
        entries = entries_by_ability(scene, typed, options)
        by_ability = {ability: options[scene.get(Template, id).name] for ability, id in entries.items()}
        return match(typed, by_ability or options, name, name)


_ROUND_WORDS = re.compile(r"^(?:(?:in|on|at|from|your|the) )*(?:(?:round|r) ?(?=\d))?|(?<=\d) ?(?:ラウンド|라운드)$")
"""What may stand around a round's number, or before `call` and `start`."""


class _Arrival(Form, frozen=True):
    """A round, `call`, or `start` for a unit that does not wait."""

    def read(self, text: str, name: str, scene: Scene) -> int:
        word = _ROUND_WORDS.sub("", fold(brief(text.strip())))
        if word in (*NOTHING, "start", "no", "0"):
            return 0
        if word == "call":
            return ON_CALL
        if not word[:1].isdigit():
            raise Refusal(f'{name} must be a round, call or start, not "{brief(text)}".', field=name)
        return read_number(word, name, 1, limits.ROUNDS)

    def show(self, value: int, scene: Scene) -> str:
        return {0: "", ON_CALL: "call"}.get(value, str(value))

    def choices(self, scene: Scene) -> Sequence[str]:
        return ("start", "call")


def _first_forms(scene: Scene) -> dict[str, int]:
    return {"none": 0} | {scene.name(unit): id for id, unit in scene.everyone.items() if not unit.form_of}


def put_in_zone(scene: Scene, unit: Unit, zone: int) -> Unit:
    """By the GM's word. Outside a fight, or in the wings, that is where it is to begin."""
    if scene.encounter.phase == "setup":
        return scene.edit(unit, zone=zone, post=0)
    return scene.edit(unit, zone=zone, post=zone) if unit.waits else scene.edit(unit, zone=zone)


_ZONE: Field[Scene, Unit] = replace(record_field("zone", "Position", Choice(zones_by_name), "who"), put=put_in_zone)
_GEAR: Field[Scene, Unit] = Field(
    name="gear",
    label="Gear",
    form=_GearNames(gear_by_name),
    get=_listed_gear,
    put=_set_gear,
    group="gear",
)
_SCENT: Field[Scene, Unit] = character_field("scent", "Description", Form(), "notes")
_LAW: Field[Scene, Unit] = character_field("law", "GM notes", Form(), "notes")

# A game's own fields stand between these two.
_FIRST: tuple[Field[Scene, Unit], ...] = (
    Field(name="name", label="Name", form=Label(), get=lambda scene, unit: scene.name(unit), put=_rename, group="who"),
    replace(character_field("alias", "Alias", Label(optional=True), "who"), put=_set_alias),
    Field(
        name="side",
        label="Side",
        form=one_of("ally", "enemy"),
        get=lambda scene, unit: unit.side,
        put=_set_side,
        group="who",
    ),
    Field(
        name="hidden",
        label="Hidden",
        form=Flag(),
        get=lambda scene, unit: wings.is_hidden(unit),
        put=lambda scene, unit, hidden: wings.hide(scene, unit, hidden=hidden),
        group="who",
    ),
    _ZONE,
)
_LAST: tuple[Field[Scene, Unit], ...] = (
    _GEAR,
    sheet_field("tags", "Tags", Tags(), "who"),
    _SCENT,
    _LAW,
    Field(
        name="party",
        label="Party member",
        form=Flag(),
        get=lambda scene, unit: scene.in_party(unit),
        put=lambda scene, unit, member: _set_party(scene, unit, member=member),
        group="who",
    ),
    Field(
        name="arrives",
        label="Arrives",
        form=_Arrival(),
        get=lambda scene, unit: unit.arrives if unit.waits and not unit.form_of else 0,
        put=lambda scene, unit, arrives: (
            None if unit.form_of and not arrives else wings.set_arrival(scene, unit, arrives)
        ),
        group="who",
    ),
    Field(
        name="form-of",
        label="Form of",
        form=Choice(_first_forms),
        get=lambda scene, unit: unit.form_of,
        put=wings.set_form_of,
        group="who",
    ),
    Field(
        name=OWN_DICE,
        label="Own dice",
        form=Flag(),
        get=lambda scene, unit: scene.characters[unit.character].rolls_at_table,
        put=lambda scene, unit, own: scene.edit(scene.characters[unit.character], rolls_at_table=own),
        group="who",
    ),
)
SHARED_UNIT_FIELDS = (*_FIRST, *_LAST)
_ALIASES = {"weapon": _GEAR, "description": _SCENT, "notes": _LAW, "area": _ZONE}


def unit_fields(scene: Scene) -> Mapping[str, Field]:
    """Every unit field by name. A field may stand under a second name too."""
    first = {field.name: field for field in _FIRST}
    last = {field.name: field for field in _LAST}
    return {**first, **scene.game.unit_fields(scene), **last, **_ALIASES}
