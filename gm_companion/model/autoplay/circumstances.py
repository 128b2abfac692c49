"""All that can change a plan or its odds in the course of a fight. What autoplay works out is kept under it.

Anything missed here would make a fight depend on those played before it. The tests hold each fight against a fresh one.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from msgspec.msgpack import Encoder
from msgspec.structs import replace

from gm_companion.model.abilities import passives, scopes, walking
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Ability, Clause, Condition, Fact, Play
from gm_companion.model.autoplay.gauge import Gauge
from gm_companion.model.records import Sheet, Unit
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene

encode = Encoder().encode

_CHANGING: tuple[Fact, ...] = ("round", "hurt", "left", "has", "holds-zone", "acted", "accompanied", "hidden", "is")
"""The facts that a unit's sheet, zone and influences do not settle."""
MOST_KEPT = 50_000


def make_room(*caches: dict[Any, Any]) -> None:
    for cache in caches:
        if len(cache) > MOST_KEPT:
            cache.clear()


def _clauses(abilities: Iterable[Ability], conditions: Iterable[Condition]) -> Iterator[Clause]:
    """Those that bear on a plan, each as its bearer would hold it against another unit."""
    for ability in abilities:
        yield from ability.only
        yield from (replace(clause, of="other") for clause in ability.who.only)
        yield from (clause for each in (*ability.effects, *ability.modifiers) for clause in each.only)
    yield from (clause for condition in conditions for modifier in condition.modifiers for clause in modifier.only)


def _changing(clauses: Iterable[Clause]) -> tuple[tuple[Clause], ...]:
    return tuple((clause,) for clause in dict.fromkeys(clauses) if clause.fact in _CHANGING)


def gist(condition: Condition) -> bytes:
    """The same for two that differ only in their timers and in who gave them."""
    return encode((condition.name, condition.modifiers, condition.abilities, condition.tags, condition.subject))


class Kind:
    """What all units of one side with one sheet have in common."""

    def __init__(self, sheet: Sheet, side: Side, plays: Sequence[Play], scopes: tuple[tuple[Clause], ...]) -> None:
        self.sheet = sheet
        self.side = side
        self.plays = plays
        self.scopes = scopes

    def play(self, index: int, unit: Unit, targets: tuple[int, ...] = ()) -> Play:
        return replace(self.plays[index], user=unit.id, targets=targets)


class Look:
    """How a unit stands, but for its health and what it has spent. Units that stand alike share one."""

    __slots__ = ("concerns", "kind", "scopes")

    def __init__(self, kind: Kind, scopes: tuple[tuple[Clause], ...], concerns: frozenset[int]) -> None:
        self.concerns = concerns  # the other units that its conditions are aimed at, or were given by
        self.kind = kind
        self.scopes = scopes


class Circumstances:
    def __init__(self, gauge: Gauge[Any, Any]) -> None:
        self._gauge = gauge
        self._kinds: dict[tuple[bytes, Side], Kind] = {}
        self._kinds_by_identity: dict[tuple[int, Side], tuple[Kind, Sheet]] = {}  # the sheet is held to keep its id
        self._looks: dict[Hashable, Look] = {}
        self._latest: dict[int, tuple[Hashable, Look]] = {}  # by unit

    def make_room(self) -> None:
        make_room(self._looks)
        if len(self._kinds_by_identity) > 2 * len(self._kinds) + 500:  # each summoned unit has a sheet of its own
            self._kinds_by_identity.clear()

    def kind(self, scene: Scene, unit: Unit) -> Kind:
        if look := scene.derived.get(unit.id):
            kind: Kind = look.kind
            return kind
        sheet = scene.characters[unit.character].sheet
        found = self._kinds_by_identity.get((id(sheet), unit.side))
        if found is None:
            key = (encode(sheet), unit.side)
            if key not in self._kinds:
                plays = self._gauge.plays(scene, unit)
                abilities = [each.ability for each in scene.repertoire(unit).known.values()]
                abilities += [play.ability for play in plays]  # a weapon's own attacks are not in every repertoire
                asked = _changing(_clauses(walking.all_abilities(abilities), ()))
                self._kinds[key] = Kind(sheet, unit.side, plays, asked)
            found = self._kinds_by_identity[id(sheet), unit.side] = (self._kinds[key], sheet)
        return found[0]

    def look(self, scene: Scene, unit: Unit) -> Look:
        """`unit` must be as the scene has it now."""
        look: Look | None = scene.derived.get(unit.id)
        if look is None:
            look = self._look(scene, unit)
            if self._gauge.are_marks_settled(scene, unit):
                scene.derived[unit.id] = look
        return look

    def _look(self, scene: Scene, unit: Unit) -> Look:
        character = scene.characters[unit.character]
        borne = unit.conditions + character.conditions
        if unit.zone:
            borne += scene.zones[unit.zone].conditions
        if scene.watchers.auras:
            borne += passives.auras_felt(scene, unit)
        # Records that have not changed are the same objects, so this comparison is quick.
        marks = (character.fallen, self._gauge.marks(scene, unit))
        state = (character.sheet, unit.side, unit.zone, unit.stance, borne, marks)
        latest = self._latest.get(unit.id)
        if latest is not None and latest[0] == state:
            return latest[1]
        kind = self.kind(scene, unit)
        if unit.stance:
            borne += (unit.stance,)
        own = len(unit.conditions) + len(character.conditions)  # which tells a condition from a hazard that is like it
        concerned = [_concerned(unit, condition) for condition in borne]
        gists = [(gist(condition), condition.waits) for condition in borne]
        key = (kind, unit.zone, marks, own, bool(unit.stance), *gists, *concerned)
        look = self._looks.get(key)
        if look is None:
            carried = [ability for condition in borne for ability in condition.abilities]
            asked = tuple(dict.fromkeys(kind.scopes + _changing(_clauses(carried, borne))))
            look = self._looks[key] = Look(kind, asked, frozenset(id for ids in concerned for id in ids if id > 0))
        self._latest[unit.id] = (state, look)
        return look

    def between(self, scene: Scene, unit: Unit, look: Look, other: Unit) -> Hashable:
        """For what `unit`, whose `look` this is, does to `other`."""
        theirs = scene.derived.get(other.id) or self.look(scene, other)
        is_itself = unit.id == other.id
        if not (look.scopes or theirs.scopes or look.concerns or theirs.concerns):
            return look, theirs, is_itself
        return look, theirs, is_itself, _truths(scene, look, unit, other), _truths(scene, theirs, other, unit)


def _concerned(bearer: Unit, condition: Condition) -> tuple[int, ...]:
    """Its anchor and its giver, with -1 for its bearer."""
    has_scope = condition.abilities or any(each.only for each in condition.modifiers)  # which may ask who gave it
    return tuple([-1 if id == bearer.id else id for id in (condition.anchor, condition.giver if has_scope else 0)])


def _truths(scene: Scene, look: Look, unit: Unit, other: Unit) -> tuple[int, ...]:
    concern = other.id if other.id in look.concerns else 0
    if not look.scopes:
        return (concern,)
    occasion = Occasion(other=other.id)
    return concern, *[scopes.holds(scene, scope, unit, occasion) for scope in look.scopes]
