"""The GM's hand on counters and limited uses. In each command a `unit` of 0 is the party."""

from collections.abc import Callable, Mapping
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities import counters
from gm_companion.model.abilities.counters import Holder
from gm_companion.model.abilities.records import Ability, Counter, Counters
from gm_companion.model.abilities.renaming import with_counter_renamed
from gm_companion.model.abilities.triggers import triggers_of
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.corrections import change_in
from gm_companion.model.commands.several import UnitCommand
from gm_companion.model.names import fold, possessive, read_name, read_number
from gm_companion.model.records import Campaign, Character, ConditionKind, Encounter, Record, RollTable, Template, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

R = TypeVar("R", bound=Record)


def _unit(scene: Scene, id: int) -> Unit | None:
    return scene.unit(id) if id else None


def _holder(scene: Scene, unit: Unit | None) -> Holder:
    return scene.characters[unit.character] if unit else scene.campaign


def _owner(scene: Scene, unit: Unit | None) -> str:
    return scene.name(unit) if unit else "the party"


def own(scene: Scene, unit: Unit | None) -> Mapping[str, Counter]:
    """By their folded names. A unit's do not include the party's."""
    return scene.repertoire(unit).counters if unit else counters.of_party(scene)


def values(scene: Scene, unit: Unit | None) -> dict[str, int]:
    holder = _holder(scene, unit)
    return {counter.name: counters.value(holder, counter) for counter in own(scene, unit).values()}


def _named(scene: Scene, unit: Unit | None, name: str) -> Counter:
    counter = own(scene, unit).get(fold(name))
    if counter is None:
        raise Refusal(f"There is no counter {name} for {_owner(scene, unit)}.")
    return counter


def _written(holder: Holder) -> Counters:
    if isinstance(holder, Campaign):
        return holder.counters
    return (*holder.sheet.counters, *(counter for item in holder.sheet.gear for counter in item.counters))


def is_editable(scene: Scene, unit: Unit | None, counter: Counter) -> bool:
    """False for one that the rules work out from the sheet, such as Gold. Only its value can be set."""
    return counter in _written(_holder(scene, unit))


def _editable(scene: Scene, unit: Unit | None, name: str) -> Counter:
    counter = _named(scene, unit, name)
    if not is_editable(scene, unit, counter):
        raise Refusal(f"{counter.name} comes from the rest of the sheet, so only its value can be changed here.")
    return counter


def _rewrite(scene: Scene, unit: Unit | None, change: Callable[[Counters], Counters]) -> None:
    """Wherever its counters are written: on the sheet, and in each piece of gear."""
    holder = _holder(scene, unit)
    if isinstance(holder, Campaign):
        scene.edit(holder, counters=change(holder.counters))
    else:
        gear = tuple(replace(item, counters=change(item.counters)) for item in holder.sheet.gear)
        scene.edit(holder, sheet=replace(holder.sheet, gear=gear, counters=change(holder.sheet.counters)))


def _need_within(what: str, number: int, most: int | None, *, field: str) -> None:
    if most is not None and number > most:
        raise Refusal(f"{what} cannot be more than {most:,}.", field=field)


def _after_typing(text: str, what: str, now: int, most: int | None) -> int:
    """What is given back stops at the most. Spending more than there is is refused, since the price must be met."""
    change = change_in(text, what, now)
    if change is None:
        number = read_number(text.strip().removeprefix("="), what, low=0)
        _need_within(what, number, most, field=what)
        return number
    if now + change < 0:
        raise Refusal(f"{what} stands at {now:,}, so {-change:,} cannot be spent.", field=what)
    number = min(now + change, limits.NUMBER if most is None else most)
    if change and number == now:
        raise Refusal(f"{what} is full already, at {now:,}.", field=what)
    return number


def _log_value(scene: Scene, unit: Unit | None, counter: Counter) -> Reply:
    number = counters.value(_holder(scene, unit), counter)
    scene.say("counter" if unit else "party-counter", unit, what=counter.name, amount=number)
    return {"counter": counter.name, "value": number}


class SetCounter(Command, frozen=True):
    """`text` is the new value, or with a sign a change: `12`, `+5`, `-1`."""

    backstage: ClassVar[bool] = True
    unit: int
    name: str
    text: str

    def run(self, scene: Scene) -> Reply:
        unit = _unit(scene, self.unit)
        counter = _named(scene, unit, self.name)
        holder = _holder(scene, unit)
        most = counter.full if counter.capped else None
        number = _after_typing(self.text, counter.name, counters.value(holder, counter), most)
        counters.set_value(scene, holder, counter, number)
        scene.step.set_title(f"set {possessive(_owner(scene, unit))} {counter.name} to {number:,}")
        return _log_value(scene, unit, counter)


def _need_sense(scene: Scene, unit: Unit | None, counter: Counter, old: Counter | None) -> None:
    keeps_its_name = old is not None and fold(old.name) == fold(counter.name)
    taken = {*own(scene, unit), *(fold(each.name) for each in _written(_holder(scene, unit)))}
    if fold(counter.name) in taken and not keeps_its_name:
        raise Refusal(f"There is already a counter {counter.name} for {_owner(scene, unit)}.", field="name")
    if counter.refill and not counter.full:
        raise Refusal("Say how many it is refilled to.", field="full")
    if counter.capped and not counter.full:
        raise Refusal("Capped at 0 it could hold nothing. Say how many it holds when full.", field="full")


def _rename_in(scene: Scene, record: R, old: str, new: str) -> None:
    renamed = with_counter_renamed(record, old, new)
    if renamed != record:
        scene.put(renamed)


def _rename_for_unit(scene: Scene, unit: Unit, old: str, new: str) -> None:
    _rename_in(scene, scene.characters[unit.character], old, new)
    _rename_in(scene, unit, old, new)


def _is_the_partys_in(entry: Template, names: set[str]) -> bool:
    """Whether a counter that it names would be the party's, and not one of its own or an enemy's."""
    if entry.character:
        return entry.side == "ally" and not names & {fold(each.name) for each in _written(entry.character)}
    own_counters = filter(None, (entry.gear.supply, *entry.gear.counters)) if entry.gear else ()
    return not names & {fold(each.name) for each in own_counters}


def _rename_for_party(scene: Scene, old: str, new: str) -> None:
    """An ally with a counter of its own by either name means that one, and is left alone."""
    here, names = scene.encounter.id, {fold(old), fold(new)}
    for encounter in scene.of(Encounter):
        scene.enter(encounter)
        for unit in list(scene.everyone.values()):
            if unit.side == "ally" and not own(scene, unit).keys() & names:
                _rename_for_unit(scene, unit, old, new)
        for zone in list(scene.zones.values()):
            _rename_in(scene, zone, old, new)
        _rename_in(scene, scene.encounter, old, new)  # for its events
    scene.enter(here)
    shared: list[Record] = [scene.campaign, *scene.of(RollTable).values(), *scene.of(ConditionKind).values()]
    shared += (entry for entry in scene.of(Template).values() if _is_the_partys_in(entry, names))
    for record in shared:
        _rename_in(scene, record, old, new)


class SaveCounter(Command, frozen=True):
    """Makes a counter, or changes the one called `replacing` where it is written, which may be in a piece of gear.

    With no `value` a new one is full, and one that is changed stays full or keeps its value.
    """

    backstage: ClassVar[bool] = True
    unit: int
    counter: Counter
    replacing: str = ""
    value: int | None = None

    def run(self, scene: Scene) -> Reply:
        unit = _unit(scene, self.unit)
        return _log_value(scene, unit, self.save(scene, unit))

    def save(self, scene: Scene, unit: Unit | None) -> Counter:
        """With no word of it in the log."""
        old = _editable(scene, unit, self.replacing) if self.replacing else None
        new = replace(self.counter, name=read_name(self.counter.name), level=old.level if old else 0)
        _need_sense(scene, unit, new, old)
        if self.value is not None:
            _need_within(new.name, self.value, new.full if new.capped else None, field="value")
        number = self._change(scene, unit, old, new) if old else self._add(scene, unit, new)
        counters.set_value(scene, _holder(scene, unit), new, number if self.value is None else self.value)
        scene.step.set_title(f"{'edit' if old else 'add'} {possessive(_owner(scene, unit))} {new.name}")
        return new

    def _add(self, scene: Scene, unit: Unit | None, new: Counter) -> int:
        holder = _holder(scene, unit)
        if len(own(scene, unit)) >= limits.COUNTERS:
            raise Refusal(f"There can be at most {limits.COUNTERS} counters for {_owner(scene, unit)}.")
        if isinstance(holder, Character):
            scene.edit(holder, sheet=replace(holder.sheet, counters=(*holder.sheet.counters, new)))
        else:
            scene.edit(holder, counters=(*holder.counters, new))
        return new.full

    def _change(self, scene: Scene, unit: Unit | None, old: Counter, new: Counter) -> int:
        """Returns the value that it carries over."""
        number = counters.value(_holder(scene, unit), old)
        counters.set_value(scene, _holder(scene, unit), old, old.full)  # which leaves nothing under the old name
        if new.name != old.name:
            if unit:
                _rename_for_unit(scene, unit, old.name, new.name)
            else:
                _rename_for_party(scene, old.name, new.name)
        renamed = replace(old, name=new.name)
        _rewrite(scene, unit, lambda written: tuple(new if each == renamed else each for each in written))
        return new.full if old.capped and new.capped and number == old.full else number


class RemoveCounter(Command, frozen=True):
    """Its value is kept out of sight, so that Bring Back returns it as it stood."""

    backstage: ClassVar[bool] = True
    unit: int
    name: str

    def run(self, scene: Scene) -> None:
        unit = _unit(scene, self.unit)
        name = _editable(scene, unit, self.name).name
        _rewrite(scene, unit, lambda written: tuple(each for each in written if fold(each.name) != fold(name)))
        scene.say("remove-counter" if unit else "remove-party-counter", unit, what=name)
        scene.step.set_title(f"remove {possessive(_owner(scene, unit))} {name}")


def limited_abilities(scene: Scene, unit: Unit) -> dict[str, Ability]:
    """Those with limited uses, by name: its own, and those that its stance, traits and conditions carry."""
    learned = [known.ability for known in scene.repertoire(unit).known.values() if known.learned]
    carried = [known.ability for known in triggers_of(scene, unit)]
    return {ability.name: ability for ability in (*learned, *carried) if counters.limit(scene, ability)}


def uses(scene: Scene, unit: Unit) -> dict[str, int]:
    """How many are left of each."""
    return {name: counters.uses_left(scene, unit, each) or 0 for name, each in limited_abilities(scene, unit).items()}


class SetUses(Command, frozen=True):
    """`text` is how many uses are left, or a change, as for a counter. With none, all are given back."""

    backstage: ClassVar[bool] = True
    unit: int
    ability: str
    text: str = ""

    def run(self, scene: Scene) -> Reply:
        unit = scene.unit(self.unit)
        ability = limited_abilities(scene, unit).get(self.ability)
        limit = counters.limit(scene, ability) if ability else None
        if ability is None or limit is None:
            raise Refusal(f"{scene.name(unit)} has no {self.ability} with limited uses.")
        most, _ = limit
        left = _after_typing(self.text, ability.name, uses(scene, unit)[ability.name], most) if self.text else most
        counters.set_uses_left(scene, unit, ability, left)
        scene.say("uses-left", unit, what=ability.name, amount=left)
        scene.step.set_title(f"set {possessive(scene.name(unit))} uses of {ability.name} to {left}")
        return {"left": left}


class Refill(UnitCommand, frozen=True):
    """What a Rest does for counters and uses, for anyone and at any time."""

    backstage: ClassVar[bool] = True

    def title(self, whom: str) -> str:
        return f"refill {whom}"

    def run(self, scene: Scene) -> None:
        unit = _unit(scene, self.unit)
        if unit:
            counters.refill(scene, unit, "rest")
        else:
            counters.refill_party(scene, "rest")
        scene.say("refill" if unit else "refill-party", unit)
        scene.step.set_title(f"refill {possessive(_owner(scene, unit))} counters")
