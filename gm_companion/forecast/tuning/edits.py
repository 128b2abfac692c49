"""The small edits that could be made to an encounter's enemy side."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion.forecast.tally import Tally
from gm_companion.model.command import Command, execute, look
from gm_companion.model.commands.events import SaveEvent
from gm_companion.model.commands.retuning import Retune
from gm_companion.model.commands.several import for_each
from gm_companion.model.commands.units import CopyUnit, RemoveUnit, SetUnit
from gm_companion.model.events import wings
from gm_companion.model.events.records import ON_CALL, Event
from gm_companion.model.names import split_number
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.state import State
from gm_companion.model.tuning import EditKind, Stat

_MOST_GROUPS = 10  # the weightiest are edited
_MOST_SHIFT = 2  # rounds
_MOST_COPIES = 6
_SELDOM = 0.15  # falls for each win
# First guesses, which the fights then correct. Strength is a share of the whole side's.
_LOG_ODDS_OF_STRENGTH = 4.0
_WORTH_OF_A_UNIT = 1.8  # more than its health, since it deals blows as well as taking them
_WORTH_OF_A_ROUND = 0.35


class Edit(Struct, frozen=True, kw_only=True, eq=False):
    """One setting of one lever, such as a Wound less for the Oni."""

    kind: EditKind
    group: int  # the like units that it is about
    lever: str  # which of that group's numbers it changes
    steps: int  # above 0 it should help the party
    size: float  # how much it would disturb the GM's design. The smallest edit is 1
    guess: float  # at what it adds to the party's log-odds
    words: str
    command: Command
    removes_group: bool = False
    if_felled: int = 0  # it matters only if the party has to fell this unit
    if_acting: int = 0  # or only if this one gets to act

    def clashes_with(self, other: "Edit") -> bool:
        return self.group == other.group and (self.lever == other.lever or self.removes_group or other.removes_group)


Edits = tuple[Edit, ...]
"""At most one for each lever, in order of group and lever."""


def in_order(edits: Edits) -> list[Edit]:
    """Copies are made last, so that they are of the edited unit."""
    return sorted(edits, key=lambda edit: edit.lever == "count")


def as_one(edits: Edits) -> Retune:
    return Retune(tuple(edit.command for edit in in_order(edits)))


def _no_dice() -> float:
    raise Refusal("An edit that rolls dice would not give the encounter that was measured.")


def edited(state: State, edits: Edits) -> State:
    return state.after(execute(state, as_one(edits), _no_dice).changes)


class _Group(Struct, frozen=True, kw_only=True):
    """Enemies who are copies of each other. They are edited alike, so that they stay so."""

    units: Sequence[Unit]
    name: str
    share: float  # of the side's strength
    is_leader: bool

    @property
    def id(self) -> int:
        return self.units[0].id

    @property
    def whom(self) -> str:
        return self.name if len(self.units) == 1 else f"Each {self.name}"

    def setting(self, field: str, value: int) -> Command:
        return for_each(SetUnit(0, {field: str(value)}), [unit.id for unit in self.units])


def _takes_part(scene: Scene, unit: Unit) -> bool:
    """Whether it will be in the fight without the GM's call."""
    if unit.form_of or not unit.waits or unit.arrives != ON_CALL:
        return True
    return any(unit.id in event.arrivals and event.cue.when != "call" for event in scene.encounter.events)


def _toughness(scene: Scene, unit: Unit) -> int:
    """The health of one member, by which a leader is told from a large squad."""
    return sum(stat.value for stat in scene.game.stats_to_tune(scene, unit) if stat.kind == "health")


def _groups(scene: Scene, *, afresh: bool) -> list[_Group]:
    alike: dict[tuple[object, ...], list[Unit]] = {}
    changing = {event.changes_form for event in scene.encounter.events if event.stage == "due"}
    for unit in scene.units.values():
        is_gone = unit.summoned if afresh else unit.is_past or unit.id in changing or not scene.standing(unit)
        if unit.side == "enemy" and not scene.in_party(unit) and not is_gone and _takes_part(scene, unit):
            character = scene.characters[unit.character]
            sheet = msgspec.json.encode(character.sheet, order="deterministic")
            key = (split_number(character.name)[0], sheet, unit.arrives, unit.waits, unit.form_of)
            alike.setdefault(key, []).append(unit)
    health = {units[0].id: scene.game.mechanics.health(scene, units[0])[1] for units in alike.values()}
    total = sum(health[units[0].id] * len(units) for units in alike.values())
    stems = [stem for stem, *_ in alike]
    leader = max((units[0] for units in alike.values()), key=lambda unit: _toughness(scene, unit), default=None)
    groups = []
    for (stem, *_), units in alike.items():
        is_named_by_stem = len(units) > 1 and stems.count(stem) == 1
        groups.append(
            _Group(
                units=units,
                name=str(stem) if is_named_by_stem else " or ".join(map(scene.name, units)),
                share=health[units[0].id] * len(units) / total,
                is_leader=units[0] is leader,
            )
        )
    return sorted(groups, key=lambda group: -group.share)[:_MOST_GROUPS]


def _guess(strength: float) -> float:
    """For an edit that takes away this share of the side's strength."""
    return _LOG_ODDS_OF_STRENGTH * strength


def _mark(scene: Scene, unit: Unit) -> int:
    """The most health at which an event that waits for it to be hurt goes off. A form heeds only its own change."""
    owner = unit.form_of or unit.id
    events = [each for each in scene.encounter.events if not each.is_over and each.cue.is_about_harm]
    events = [each for each in events if each.cue.unit == owner]
    changes = [each for each in events if each.changes_form == owner]
    if unit.form_of:
        events = [own for form, own in zip(wings.forms_of(scene, owner), changes[1:], strict=False) if form == unit]
    else:
        events = [each for each in events if each not in changes[1:]]
    return max((each.cue.left for each in events if each.cue.when == "down"), default=0)


def _least(scene: Scene, unit: Unit, stat: Stat) -> int:
    """An event that waits for the unit to be hurt must not go off at once."""
    if stat.kind == "health":
        return stat.least + _mark(scene, unit)
    if stat.kind == "numbers":
        left, most = scene.game.mechanics.health(scene, unit)
        left = left or most  # the fallen are edited only from set-up, where they are whole
        return max(stat.least, stat.value - (left - _mark(scene, unit) - 1) // (most // stat.value))
    return stat.least


def _of_stats(scene: Scene, group: _Group) -> Iterator[Edit]:
    for stats in zip(*(scene.game.stats_to_tune(scene, unit) for unit in group.units), strict=True):
        stat = stats[0]
        least = max(_least(scene, unit, own) for unit, own in zip(group.units, stats, strict=True))
        for steps in filter(None, range(-stat.steps_up, stat.steps_down + 1)):
            value = stat.value - steps * stat.step
            if steps < 0 or value >= least:
                yield Edit(
                    kind=stat.kind,
                    group=group.id,
                    lever=stat.field,
                    steps=steps,
                    size=1 + (abs(steps) - 1) * min(0.6, 3 * stat.worth),
                    guess=_guess(steps * stat.worth * group.share),
                    words=f"{group.whom}: {stat.label} {stat.value} → {value}",
                    command=group.setting(stat.field, value),
                    if_felled=0 if stat.kind == "numbers" else group.units[0].form_of or group.id,
                )


def _is_needed(scene: Scene, unit: Unit) -> bool:
    """Whether the encounter's story hangs on it."""
    return bool(unit.form_of or wings.forms_of(scene, unit.id)) or wings.is_named_by_the_plot(scene, unit)


def _of_count(scene: Scene, group: _Group, *, is_alone: bool) -> Iterator[Edit]:
    """There is never a second leader, unless there is nobody else to copy, and never none."""
    units = group.units
    spare = [unit for unit in reversed(units) if not _is_needed(scene, unit)]
    one = _guess(_WORTH_OF_A_UNIT * group.share / len(units))
    for count in range(1, min(len(spare), len(units) - group.is_leader) + 1):
        is_all = count == len(units)
        going = spare[:count][::-1]
        yield Edit(
            kind="numbers",
            group=group.id,
            lever="count",
            steps=count,
            size=0.5 + count + is_all,
            guess=one * count,
            words=f"Without {', '.join(map(scene.name, going))}",
            command=for_each(RemoveUnit(0), [unit.id for unit in going]),
            removes_group=is_all,
        )
    is_unique = group.is_leader and len(units) == 1 and not is_alone
    if spare and not is_unique:
        for count in range(1, min(_MOST_COPIES, len(units) + 1) + 1):
            yield Edit(
                kind="numbers",
                group=group.id,
                lever="count",
                steps=-count,
                size=0.5 + count,
                guess=-one * count,
                words=f"{count} more like {scene.name(spare[0])}",
                command=CopyUnit(spare[0].id, count),
                if_acting=spare[0].id,
            )


def _shifts(scene: Scene, now: int) -> list[int]:
    """By how many rounds something that is due in round `now` can be moved, and still be to come."""
    return [by for by in range(-_MOST_SHIFT, _MOST_SHIFT + 1) if by and now + by > scene.encounter.round]


def _shift(group: int, by: int, share: float, words: str, command: Command, *, size: float = 0) -> Edit:
    return Edit(
        kind="timing",
        group=group,
        lever="round",
        steps=by,
        size=size + abs(by),
        guess=_guess(by * _WORTH_OF_A_ROUND * share),
        words=words,
        command=command,
    )


def _of_wave(scene: Scene, round: int, groups: Sequence[_Group]) -> Iterator[Edit]:
    """Those who arrive together are moved together."""
    units = [unit for unit in scene.units.values() if unit.waits and unit.side == "enemy" and unit.arrives == round]
    share = sum(group.share for group in groups if group.units[0] in units)
    for by in _shifts(scene, round):
        command = for_each(SetUnit(0, {"arrives": str(round + by)}), [unit.id for unit in units])
        yield _shift(-round, by, share, f"The wave of round {round} comes in round {round + by}", command)


def _of_latecomer(scene: Scene, group: _Group) -> Iterator[Edit]:
    """Before the fight, those who are there from the start can be made a wave."""
    if scene.encounter.phase == "setup" and not group.is_leader and not group.units[0].arrives:
        for by in range(1, _MOST_SHIFT + 1):
            words = f"{group.whom} arrives in round {1 + by}"
            yield _shift(group.id, by, group.share, words, group.setting("arrives", 1 + by), size=0.5)


def _of_event(scene: Scene, event: Event, groups: Sequence[_Group]) -> Iterator[Edit]:
    share = sum(group.share for group in groups if group.id in event.arrivals)
    if share and event.cue.when == "round" and event.stage == "coming":
        for by in _shifts(scene, event.cue.round):
            cue = replace(event.cue, round=event.cue.round + by)
            words = f"{event.name}: round {event.cue.round} → {cue.round}"
            yield replace(
                _shift(0, by, share, words, SaveEvent(replace(event, cue=cue))), lever=f"round of event {event.id}"
            )


def _can_be_made(state: State, edit: Edit) -> bool:
    try:
        edited(state, (edit,))
    except Refusal:
        return False
    return True


def matters(edit: Edit, unedited: Tally) -> bool:
    """Wounds for one whom the party wins without felling would be padding, and so would more who never act."""
    if edit.if_felled:
        return unedited.falls.get(edit.if_felled, 0) >= _SELDOM * unedited.wins
    return not edit.if_acting or edit.if_acting in unedited.acted


def possible_edits(state: State, *, afresh: bool = False) -> list[Edit]:
    scene = look(state, backstage=True)
    groups = _groups(scene, afresh=afresh)
    found: list[Edit] = []
    for group in groups:
        found += _of_stats(scene, group)
        found += _of_count(scene, group, is_alone=len(groups) == 1)
        found += _of_latecomer(scene, group)
    for round in sorted({group.units[0].arrives for group in groups if group.units[0].waits} - {ON_CALL}):
        found += _of_wave(scene, round, groups)
    for event in scene.encounter.events:
        found += _of_event(scene, event, groups)
    return [edit for edit in found if edit.guess and _can_be_made(state, edit)]
