"""Who is in the players' sight, and the scene as they know it."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from gm_companion.model.abilities import walking
from gm_companion.model.abilities.records import Condition
from gm_companion.model.records import Character, Unit, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import before_change

S = TypeVar("S", bound=Scene)


def is_followed(unit: Unit) -> bool:
    """Whether the players know of its turns. One that they do not must leave the order of the others as it is."""
    return not unit.hidden


def following(scene: Scene, unit: Unit) -> dict[str, int]:
    """The encounter's fields that have the display follow this unit's turn, if it may."""
    return {"seen_active": unit.id, "seen_round": scene.encounter.round} if is_followed(unit) else {}


def set_hidden(scene: Scene, unit: Unit, *, hidden: bool) -> None:
    if hidden == unit.hidden:
        return
    before_change(scene, unit)
    unit = scene.edit(unit, hidden=hidden, met=False)
    if unit.id == scene.encounter.active:
        scene.edit(scene.encounter, **following(scene, unit))


def brought_back(unit: Unit) -> Unit:
    """For a sheet that is recovered without its unit, which may have been a secret."""
    return replace(unit, hidden=True)


def need_open_state(scene: Scene, unit: Unit, state: str) -> None:
    """For a state such as Dead or Fled."""
    if scene.step.secret:
        raise Refusal(
            f"{state} cannot be secret, since the players see who takes turns. To take {scene.name(unit)} out of"
            " their sight, hide it first.",
            field="secret",
        )


def is_disguised(scene: Scene, unit: Unit) -> bool:
    """Whether the players may be wrong about what it is."""
    return unit.side != "ally" and bool(scene.characters[unit.character].alias)


def aimed_at(condition: Condition, unit: Unit) -> Condition:
    """A condition that is aimed at a hidden unit would tell of it."""
    return replace(condition, secret=True) if unit.hidden else condition


def public_conditions(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return tuple([condition for condition in conditions if not condition.secret])


def _holds_secrets(scene: Scene, zone: Zone) -> bool:
    """Whether the players could be wrong about who or what is in this zone, or an aura that reaches into it."""
    for source in filter(None, map(scene.units.get, scene.watchers.with_auras)):
        if any(each.auras and (each.secret or source.hidden) for each in scene.lasting(source)):
            return True
    here = [unit for unit in scene.units.values() if unit.zone == zone.id]
    bearers: list[Unit | Character | Zone] = [zone, *here, *(scene.characters[unit.character] for unit in here)]
    return any(unit.hidden for unit in here) or any(each.secret for bearer in bearers for each in bearer.conditions)


def without_secret_conditions(scene: S) -> S:
    """A working copy in which no number counts a secret condition or hazard."""
    copy = scene.copy()
    bearers: list[Unit | Character | Zone] = [*copy.units.values(), *copy.characters.values(), *copy.zones.values()]
    for bearer in bearers:
        if bearer.conditions:
            copy.edit(bearer, conditions=public_conditions(bearer.conditions))
    for unit in list(copy.units.values()):
        known = unit.as_known()
        if known is not unit:
            copy.put(known)
    return copy


def as_known(scene: S) -> S:
    """A working copy of what the players believe, in which the rules work out every number that they are shown."""
    copy = without_secret_conditions(scene)
    for unit in [unit for unit in copy.units.values() if unit.hidden]:
        copy.drop(unit)
    copy.put(copy.encounter.as_known())
    return copy


def is_unforeseen(scene: S, zone: Zone, ruling: Callable[[S], object]) -> bool:
    """Whether a `ruling` on this zone is not what the players would expect.

    A roll that it calls for is then secret, since the roll alone would tell them that something is there.
    """
    return _holds_secrets(scene, zone) and ruling(as_known(scene)) != ruling(scene)


def players_copy(scene: S) -> S:
    """A working copy whose sheets may be handed out: no GM notes, and no secret condition, borne or inflicted."""
    copy = without_secret_conditions(scene)
    for character in list(copy.characters.values()):
        gear = tuple(item.inflicting(public_conditions) for item in character.sheet.gear)
        gear = tuple(replace(item, law="") if item.law_is_gm_notes else item for item in gear)
        copy.edit(character, law="", sheet=replace(character.sheet, gear=gear))
    bearers: list[Unit | Character | Zone] = [*copy.units.values(), *copy.characters.values(), *copy.zones.values()]
    for bearer in bearers:
        copy.edit(bearer, conditions=tuple(map(_inflicting_no_secrets, bearer.conditions)))
    for unit in [unit for unit in copy.units.values() if unit.stance]:
        copy.edit(unit, stance=unit.stance and _inflicting_no_secrets(unit.stance))
    return copy


def _inflicting_no_secrets(condition: Condition) -> Condition:
    return replace(condition, abilities=walking.inflicting(condition.abilities, public_conditions))
