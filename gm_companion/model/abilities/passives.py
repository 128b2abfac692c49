"""All that bears on a unit, and what it adds to each of the game's numbers."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from gm_companion.model.abilities import scopes, targets
from gm_companion.model.abilities.occasions import NO_OCCASION, Occasion
from gm_companion.model.abilities.records import Condition, Modifier, Who
from gm_companion.model.names import fold
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.sight import aimed_at
from gm_companion.model.terms import Term, Terms, of_condition, total


def influences(scene: Scene, unit: Unit, about: Collection[str] | None = None) -> tuple[Condition, ...]:
    """Its conditions, traits and stance, the hazards of its zone, and the auras that reach it.

    `about` names the modifiers that are wanted, so that no other aura need be looked for.
    """
    found = scene.lasting(unit)
    if unit.zone:
        found += scene.zones[unit.zone].conditions
    return found + auras_felt(scene, unit, about) if scene.watchers.auras else found


def auras_felt(scene: Scene, unit: Unit, about: Collection[str] | None = None) -> tuple[Condition, ...]:
    found: tuple[Condition, ...] = ()
    auras = scene.watchers.auras
    for what in auras:
        if about is None or what in about:
            found += _felt_of(scene, unit, what)
    return found


def _felt_of(scene: Scene, unit: Unit, what: str) -> tuple[Condition, ...]:
    key = (what, unit.id, unit.zone, unit.side, scene.shares_auras)
    found: tuple[Condition, ...] | None = scene.derived.get(key)
    if found is None:
        auras = scene.watchers.auras[what]
        found = tuple([felt for aura, sources in auras.items() for felt in _felt(scene, unit, aura, sources)])
        if unit is scene.units.get(unit.id):  # and not an earlier version, or one that is only supposed
            scene.derived[key] = found
    return found


@contextmanager
def apart(scene: Scene) -> Iterator[None]:
    """For numbers that outlast the moment, as on paper: meanwhile no unit feels another's aura."""
    before = scene.shares_auras
    scene.shares_auras = False
    try:
        yield
    finally:
        scene.shares_auras = before


def _felt(scene: Scene, unit: Unit, aura: tuple[Who, Condition], sources: list[int]) -> tuple[Condition, ...]:
    """One aura, from those of its sources that reach the unit."""
    who, condition = aura
    found: tuple[Condition, ...] = ()
    for id in sources if scene.shares_auras else (unit.id,):
        source = unit if id == unit.id else scene.units.get(id)
        if source is None or not scene.standing(source):
            continue
        if id != unit.id and (source.waits or unit.waits):  # which only a backstage scene can come to
            continue
        if not targets.is_reached(scene, who, unit, user=source, side=source.side, centre=source.zone):
            continue
        if any(aura in each.auras and not each.waits for each in scene.lasting(source)):
            found += (_felt_from(scene, source, condition, is_own=source.id == unit.id),)
            if found[-1] is condition:  # no other source could add to that, since it has the one name
                break
    return found


def _felt_from(scene: Scene, source: Unit, aura: Condition, *, is_own: bool) -> Condition:
    """An attribute in an aura's amount is its source's."""
    (modifier,) = aura.modifiers
    if modifier.attribute:
        aura = replace(aura, modifiers=(replace(modifier, amount=_amount(scene, source, modifier), attribute=""),))
    return aura if is_own else aimed_at(aura, source)


def _bearing_on(scene: Scene, unit: Unit, what: str, occasion: Occasion) -> tuple[Condition, ...]:
    if what not in scene.watchers.modifiers:
        return occasion.this_once
    return influences(scene, unit, (what,)) + occasion.this_once


def bonuses(scene: Scene, unit: Unit, what: str, occasion: Occasion = NO_OCCASION) -> Terms:
    """What is added to one of its numbers. For a switch, any term at all means that it is on."""
    return bonuses_from(scene, unit, _bearing_on(scene, unit, what, occasion), what, occasion)


def bonus(scene: Scene, unit: Unit, what: str, occasion: Occasion = NO_OCCASION) -> int:
    conditions = _bearing_on(scene, unit, what, occasion)
    return total(bonuses_from(scene, unit, conditions, what, occasion)) if conditions else 0


def bonuses_from(
    scene: Scene, unit: Unit, conditions: tuple[Condition, ...], what: str, occasion: Occasion = NO_OCCASION
) -> Terms:
    """As `bonuses`, for whoever has gathered the unit's influences already, or wants only some of them."""
    if not conditions:
        return ()
    shares = []
    for condition in conditions:
        if what in condition.own_modifiers and not condition.waits:
            shares.append(_share(scene, unit, condition, condition.own_modifiers[what], occasion))
    return _terms(shares) if shares else ()


_Share = tuple[Condition, int, int]
"""What one condition adds in truth, and what the players take it to add."""


def _amount(scene: Scene, bearer: Unit, modifier: Modifier) -> int:
    return modifier.amount + scene.game.mechanics.attribute(scene, bearer, modifier.attribute)


def _share(
    scene: Scene, unit: Unit, condition: Condition, modifiers: tuple[Modifier, ...], occasion: Occasion
) -> _Share:
    true = known = 0
    source = condition.source
    for modifier in modifiers:
        amount = _amount(scene, unit, modifier) if modifier.attribute else modifier.amount
        scope = modifier.only
        if not scope or scopes.holds(scene, scope, unit, occasion, source=source):
            true += amount
        if not scope or (scene.log.kept and scopes.holds(scene, scope, unit, occasion, source=source, as_known=True)):
            known += amount
    if not scene.log.kept:  # a forecast has no players
        return condition, true, true
    return condition, true, 0 if condition.secret else known


def _terms(shares: list[_Share]) -> Terms:
    """Different names add up. Of those with one name, the strongest counts."""
    by_name: dict[str, _Share] = {}
    for condition, true, known in shares:
        name = fold(condition.name)
        if earlier := by_name.get(name):
            by_name[name] = (earlier[0], max(earlier[1], true, key=abs), max(earlier[2], known, key=abs))
        else:
            by_name[name] = (condition, true, known)
    terms = []
    for condition, true, known in by_name.values():
        if known:
            terms.append(Term("condition", known, condition.name))
        if true != known:
            terms.append(replace(of_condition(condition, true - known), secret=True))
    return tuple(terms)


def switching_on(scene: Scene, unit: Unit, what: str, occasion: Occasion = NO_OCCASION) -> list[Condition]:
    """The influences that turn this switch on."""
    return [
        condition
        for condition in _bearing_on(scene, unit, what, occasion)
        if what in condition.own_modifiers and total(bonuses_from(scene, unit, (condition,), what, occasion))
    ]


def use_up(scene: Scene, unit: Unit, whats: Collection[str], occasion: Occasion) -> None:
    """Takes away the modifiers that were good for one roll, and that this one has counted."""

    def is_used(modifier: Modifier, source: int) -> bool:
        counted = modifier.once and modifier.aura is None and modifier.what in whats
        return counted and scopes.holds(scene, modifier.only, unit, occasion, source=source)

    def less(condition: Condition) -> Condition:
        kept = tuple(each for each in condition.modifiers if not is_used(each, condition.source))
        return condition if condition.waits or kept == condition.modifiers else replace(condition, modifiers=kept)

    unit = scene.units[unit.id]
    if not (unit.stance or unit.conditions or scene.characters[unit.character].conditions):
        return
    if unit.stance and (stance := less(unit.stance)) is not unit.stance:
        scene.edit(unit, stance=stance)
    for bearer in (unit, scene.characters[unit.character]):
        after = [(less(condition), condition) for condition in bearer.conditions]
        if any(now is not before for now, before in after):
            # One that has nothing more to give is over.
            kept = tuple(now for now, before in after if now is before or now.modifiers or now.abilities)
            scene.edit(bearer, conditions=kept)
