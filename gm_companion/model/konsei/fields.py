"""The fields of Konsei's units and zones, as typed lines, forms and rosters set them."""

from collections.abc import Iterator, Mapping
from typing import get_args

from gm_companion.model import limits
from gm_companion.model.abilities.records import Condition
from gm_companion.model.commands.zones import set_links
from gm_companion.model.fields import (
    Choice,
    Field,
    Flag,
    Whole,
    edit_sheet,
    one_of,
    record_field,
    sheet_field,
)
from gm_companion.model.konsei import belongings, character_fields, count, outfits, wounds
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import (
    ATTRIBUTES,
    LEADERS,
    STAGES,
    Armour,
    Rank,
    Sheet,
    Stage,
    Unit,
    Zone,
    ZoneKind,
)
from gm_companion.model.konsei.rules import Rules
from gm_companion.model.names import slug
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

UnitField = Field[Fight, Unit]  # called as such, or mypy would not check the lambdas
ZoneField = Field[Fight, Zone]


def _sheet(fight: Fight, unit: Unit) -> Sheet:
    return fight.characters[unit.character].sheet


def _set_rank(fight: Fight, unit: Unit, rank: Rank) -> None:
    edit_sheet(fight, unit, rank=rank, members=1 if rank in LEADERS else _sheet(fight, unit).members)


def _set_members(fight: Fight, unit: Unit, members: int) -> None:
    if members > 1 and _sheet(fight, unit).rank in LEADERS:
        raise Refusal(
            "A Lord or an Elite stands alone. For a squad, give rank=minion or rank=veteran.", field="members"
        )
    edit_sheet(fight, unit, members=members)


def _set_skill(fight: Fight, unit: Unit, skill: str, stage: Stage) -> None:
    fight.edit(fight.characters[unit.character], sheet=outfits.with_skill(fight, _sheet(fight, unit), skill, stage))


def _skill_field(skill: str) -> UnitField:
    return UnitField(
        name=slug(skill),
        label=skill,
        form=one_of(*STAGES),
        get=lambda fight, unit: fight.profile(unit).stage(skill),
        put=lambda fight, unit, stage: _set_skill(fight, unit, skill, stage),
        group="skills",
    )


def _at_most(value: int, most: int, *, field: str, maximum: str) -> None:
    """`maximum` is the field that holds `most`."""
    if value > most:
        raise Refusal(f"{field} cannot be more than the maximum, {most}. Raise {maximum} first.", field=field)


def _set_wounds_left(fight: Fight, unit: Unit, left: int) -> None:
    most = fight.profile(unit).wounds
    _at_most(left, most, field="wounds-left", maximum="wounds")
    members = fight.members(unit)
    if left:
        wounds.set_left(fight, unit, wounds=left, members=max(1, members))
    else:  # one member falls, and the next is unhurt
        wounds.set_left(fight, unit, wounds=most, members=members - 1)


def _set_members_left(fight: Fight, unit: Unit, left: int) -> None:
    _at_most(left, fight.profile(unit).size, field="members-left", maximum="members")
    wounds.set_left(fight, unit, wounds=fight.wounds(unit) or fight.profile(unit).wounds, members=left)


def _set_energy_left(fight: Fight, unit: Unit, left: int) -> None:
    if fight.profile(unit).energy is None:
        raise Refusal(f"{fight.name(unit)} has no Energy. Give it some with energy=10.", field="energy-left")
    count.set_energy(fight, unit, left)


def _set_cohesion(fight: Fight, unit: Unit, cohesion: int) -> None:
    if fight.cohesion(unit) is None:
        raise Refusal("Only a squad has Cohesion, and only while that house rule is on.", field="cohesion")
    wounds.set_cohesion(fight, unit, cohesion)


def _leaders(fight: Fight) -> dict[str, int]:
    everyone = {**fight.units, **fight.wings}
    leaders = (unit for unit in everyone.values() if _sheet(fight, unit).rank in LEADERS and not unit.form_of)
    return {"none": 0} | {fight.name(unit): unit.id for unit in leaders}


def _stances(fight: Fight) -> dict[str, Condition | None]:
    known = [each for unit in fight.units.values() for each in fight.profile(unit).maneuvers.values()]
    return {"none": None} | {each.name: each.ability.as_condition for each in known if each.ability.when == "stance"}


def _rank_fields() -> Iterator[UnitField]:
    ranks = one_of(*get_args(Rank))
    yield UnitField(
        name="rank",
        label="Rank",
        form=ranks,
        get=lambda fight, unit: _sheet(fight, unit).rank,
        put=_set_rank,
        group="rank",
    )
    yield UnitField(
        name="members",
        label="Members",
        form=Whole(1),
        get=lambda fight, unit: _sheet(fight, unit).members,
        put=_set_members,
        group="rank",
    )
    yield from character_fields.origin_fields()
    yield sheet_field("dan", "Dan", Whole(1), "rank")


def _number_fields() -> Iterator[UnitField]:
    for attribute in ATTRIBUTES:
        yield sheet_field(attribute, attribute.title(), Whole(), "attributes")
    yield sheet_field("armour", "Armour", one_of(*get_args(Armour)), "armour")
    yield sheet_field("shield", "Shield", Flag(), "armour")
    yield sheet_field("initiative", "Initiative", Whole(), "armour")
    for name, label, least in (
        ("wounds", "Wounds", 1),
        ("defense", "Defense", 0),
        ("energy", "Energy", 0),
        ("fate-uses", "Fate uses", 0),
        ("breath", "Breath limit", 1),
        ("domination", "Domination", 0),
    ):
        yield sheet_field(name, label, Whole(least, optional=True), "derived")


def _fields_of_what_is_left(rules: Rules) -> Iterator[UnitField]:
    yield UnitField(
        name="members-left", label="Members left", form=Whole(0), get=Fight.members, put=_set_members_left, group="left"
    )
    yield UnitField(
        name="wounds-left", label="Wounds left", form=Whole(0), get=Fight.wounds, put=_set_wounds_left, group="left"
    )
    yield UnitField(
        name="energy-left",
        label="Energy left",
        form=Whole(0),
        get=lambda fight, unit: None if fight.profile(unit).energy is None else fight.energy(unit),
        put=_set_energy_left,
        group="left",
    )
    yield UnitField(
        name="fate-left",
        label="Fate left",
        form=Whole(0),
        get=Fight.fate,
        put=lambda fight, unit, left: fight.edit(unit, fate_spent=fight.profile(unit).fate_uses - left),
        group="left",
    )
    yield UnitField(
        name="cohesion",
        label="Cohesion",
        form=Whole(0, rules.most_cohesion),
        get=Fight.cohesion,
        put=_set_cohesion,
        group="left",
    )
    yield record_field("stance", "Stance", Choice(_stances), "left")


def unit_fields(rules: Rules) -> Mapping[str, UnitField]:
    """By name, and then by each other name that one goes by."""
    in_order: list[UnitField] = [
        *_rank_fields(),
        *character_fields.class_fields(rules),
        *character_fields.person_fields(),
        *_number_fields(),
        *map(_skill_field, rules.skills),
        *belongings.fields(),
        record_field("commander", "Commander", Choice(_leaders), "squad"),
        *_fields_of_what_is_left(rules),
    ]
    fields = {field.name: field for field in in_order}
    aliases = {slug(alias): slug(skill) for alias, skill in rules.skill_aliases.items()}
    aliases |= {"armor": "armour", "defence": "defense"}
    return fields | {alias: fields[name] for alias, name in aliases.items()}


def _set_kind(fight: Fight, zone: Zone, kind: ZoneKind) -> None:
    """A special zone with no links yet gets its usual ones."""
    fight.edit(zone, kind=kind)
    if not zone.links:
        touches = fight.game.rules.zone_touches.get(kind, ())
        set_links(fight, zone, [other.id for other in fight.zones.values() if other.kind in touches])


class _Cap(Whole, frozen=True):
    """Left empty it is no limit at all, where other optional numbers are derived."""

    def show(self, value: int | None, scene: Scene) -> str:
        return "none" if value is None else str(value)


_ZONE_FIELDS: tuple[ZoneField, ...] = (
    ZoneField(
        name="kind", label="Kind", form=one_of(*get_args(ZoneKind)), get=lambda fight, zone: zone.kind, put=_set_kind
    ),
    record_field("narrow", "Narrow Path cap", _Cap(1, 99, optional=True)),
    record_field("ally-bonus", "Allies' Domination bonus", Whole()),
    record_field("enemy-bonus", "Enemies' Domination bonus", Whole()),
    record_field("ally-swing", "Allies' bonus for this fight", Whole(-limits.NUMBER, limits.NUMBER)),
    record_field("enemy-swing", "Enemies' bonus for this fight", Whole(-limits.NUMBER, limits.NUMBER)),
)
ZONE_FIELDS = {field.name: field for field in _ZONE_FIELDS}
