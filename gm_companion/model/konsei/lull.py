"""The Lull between rounds: what lapses as it begins, and what falls due as it ends."""

from collections.abc import Iterator

from msgspec import Struct

from gm_companion.model import conditions, turns
from gm_companion.model.abilities import amounts, passives, recurring, scopes, triggers
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Formula, Heal
from gm_companion.model.abilities.vocabulary import HEALING, IMMUNE
from gm_companion.model.konsei import armour, wounds
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit


class Due(Struct, frozen=True):
    """Something that will happen to a unit as the Lull ends."""

    unit: int
    cause: str
    wounds: int = 0  # below 0 it heals; at 0, `cause` is a condition that runs out
    formula: Formula | None = None  # what is yet to be worked out. `wounds` then gives only its sign


def takes_breaths(fight: Fight, unit: Unit | None) -> bool:
    return unit is not None and fight.standing(unit) and bool(fight.profile(unit).energy)


def begin(fight: Fight) -> None:
    fight.edit(
        fight.encounter,
        phase="lull",
        active=0,
        seen_active=0,
        seen_round=fight.encounter.round,
        spent=0,
        ordered=(),
        has_begun=False,
        began=None,
        seen_began=None,
        known_began=None,
    )
    fight.say("lull")
    for unit in [unit for unit in fight.units.values() if unit.reserved]:
        fight.edit(unit, reserved=())
    conditions.round_closes(fight, lambda id: takes_breaths(fight, fight.units.get(id)))
    if fight.rule("defenseless-until-lull"):
        conditions.expire(fight, armour.is_defenseless)
    turns.tell_everyone(fight, "lull")


def _lingering(fight: Fight, unit: Unit) -> list[Due]:
    """The Wounds that it takes or regains. Of several causes with one name, the strongest counts."""
    influences = passives.influences(fight, unit)
    by_name: dict[str, int] = {}
    for term in passives.bonuses_from(fight, unit, influences, "lull-wounds"):
        by_name[term.name] = by_name.get(term.name, 0) + term.value
    found = []
    for name, amount in by_name.items():
        tags = scopes.names_of(each for each in influences if each.name == name)
        if felt := _as_felt(fight, unit, amount, tuple(tags)):
            found.append(Due(unit.id, name, felt))
    return found


def _as_felt(fight: Fight, unit: Unit, amount: int, tags: tuple[str, ...]) -> int:
    """After its immunities and weaknesses. Below 0 it heals."""
    blow = Occasion(tags=tags if amount > 0 else (HEALING,))
    if amount < 0 and fight.profile(unit).by_headcount:  # its lost members are dead, not wounded
        return 0
    if passives.bonuses(fight, unit, IMMUNE, blow):
        return 0
    return amounts.adjusted_harm(fight, unit, amount, blow) or amount


def _recurring(fight: Fight, unit: Unit) -> Iterator[Due]:
    """What its triggers will do to it."""
    for known in triggers.triggers_of(fight, unit):
        effect = recurring.due_as_lull_ends(known.ability)
        if (
            effect
            and not triggers.is_offered(fight, known.ability)
            and triggers.is_open(fight, unit, known, known.played_by(unit))
        ):
            size, formula = (effect.amount, None) if isinstance(effect.amount, int) else (1, effect.amount)
            if isinstance(effect, Heal):
                felt = _as_felt(fight, unit, -size, ())
            elif effect.sure:
                felt = size
            else:
                felt = _as_felt(fight, unit, size, (*scopes.tags_of(known.played_by(unit)), *effect.tags))
            if felt:
                yield Due(unit.id, known.name, felt, formula)


def due(fight: Fight) -> list[Due]:
    found = []
    for unit in fight.units.values():
        if fight.standing(unit):
            found += _lingering(fight, unit)
            found += _recurring(fight, unit)
            found += [Due(unit.id, each.name) for each in unit.conditions if conditions.runs_out(each)]
    return found


def would_fell(fight: Fight, item: Due) -> bool:
    """Whether this harm alone takes the last Wound of the unit's last member."""
    unit = fight.units[item.unit]
    return item.formula is None and item.wounds >= fight.wounds(unit) and fight.members(unit) == 1


def end(fight: Fight) -> None:
    fight.edit(fight.encounter, prompts=tuple(each for each in fight.encounter.prompts if each.kind != "overload"))
    standing = filter(fight.standing, fight.units.values())
    for item in [item for unit in standing for item in _lingering(fight, unit)]:
        unit = fight.units[item.unit]
        if item.wounds > 0:
            wounds.wound(fight, unit, item.wounds, item.cause)
        elif item.wounds < 0 and fight.standing(unit):
            wounds.heal(fight, unit, -item.wounds)
    triggers.close_lull(fight)
    turns.begin_round(fight)
    for unit in list(fight.units.values()):
        if unit.energy_spent or unit.energy_owed:
            fight.edit(unit, energy_spent=unit.energy_owed, energy_owed=0)
    fight.edit(fight.encounter, phase="count")
    turns.tell_everyone(fight, "round")
