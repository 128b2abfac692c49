"""What the GM can change about a step: its targets, maneuver, amount and modifiers. For dice, see `step_rolls.py`.

They are found by the names of its commands' fields, which both games share.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.amending.held_rolls import held_rolls_of
from gm_companion.amending.id_fields import CHOSEN_UNITS, ZONES
from gm_companion.model.abilities.records import Formula
from gm_companion.model.abilities.words import Words
from gm_companion.model.command import Command, look
from gm_companion.model.commands.corrections import Correct
from gm_companion.model.commands.rolled_amounts import read_number_or_dice
from gm_companion.model.commands.several import UnitCommand
from gm_companion.model.names import read_number
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.storage.replay import Given

_MOST_IN_A_LIST = 6  # of targets. A larger step is changed by a typed line
_WITHIN = ("check", "contestant", "deed", "how")  # the fields that hold more of the command
_NUMBERS = {
    "mod": "Modifier",
    "other_mod": "Other side's modifier",
    "tn": "Target Number",
    "vs": "Difficulty",
}
_NOT_READ = ("check", "mod")  # a group check has a modifier of its own

Path = tuple[str | int, ...]


class Dial(Struct, frozen=True):
    """With `options` it is picked from them, and otherwise it is typed."""

    label: str
    value: Any
    turn: Callable[[Given, Any], Given]
    options: Sequence[tuple[str, Any]] = ()
    command: int = 0  # its place among the step's


def _with(within: Any, path: Path, value: object) -> Any:
    if not path:
        return value
    first, rest = path[0], path[1:]
    if isinstance(first, int):
        return (*within[:first], _with(within[first], rest, value), *within[first + 1 :])
    return replace(within, **{first: _with(getattr(within, first), rest, value)})


def _setting(path: Path, read: Callable[[Any], object] = lambda value: value) -> Callable[[Given, Any], Given]:
    return lambda given, value: given._replace(command=_with(given.command, path, read(value)))


def _picks(label: str, path: Path, value: object, names: Mapping[int, str]) -> Iterator[Dial]:
    options = [(name, id) for id, name in names.items()]
    if isinstance(value, int) and value in names:
        yield Dial(label, value, _setting(path), options)
    elif isinstance(value, tuple) and len(value) <= _MOST_IN_A_LIST:
        for place, each in enumerate(value):
            yield from _picks(f"{label} {place + 1}" if len(value) > 1 else label, (*path, place), each, names)


def _maneuver(scene: Scene, command: Any, field: str) -> Iterator[Dial]:
    """The others of the same sort that its unit has. A command without a name for one means the usual attack."""
    given = (getattr(command, name, 0) for name in ("squad", "unit"))
    unit = scene.units.get(next(filter(None, given), 0) or scene.game.waiting_target(scene) or scene.encounter.active)
    if unit is None:
        return
    chosen = getattr(command, field)
    if field == "weapon":
        names = scene.weapons(unit)
    else:
        known = scene.repertoire(unit).known
        like = known[chosen].ability if chosen in known else None
        sort = (like.when, like.is_attack) if like else ("used", True)
        names = [name for name, each in known.items() if (each.ability.when, each.ability.is_attack) == sort]
    options = [(name or "The usual attack", name) for name in dict.fromkeys((chosen, *names))]
    yield Dial(field.title(), chosen, _setting((field,)), options)


def _read_strike(scene: Scene, strike: Any, text: str) -> object:
    amount = read_number_or_dice(text, scene, "Damage")
    formula = Formula(bonus=amount) if isinstance(amount, int) else amount
    return replace(strike, dice=formula.dice, sides=formula.sides, bonus=formula.bonus)


def _number(scene: Scene, part: Any, name: str, path: Path) -> Iterator[Dial]:
    value = getattr(part, name)
    if name in _NUMBERS and value is not None and path != _NOT_READ:
        yield Dial(_NUMBERS[name], str(value), _setting(path, partial(read_number, field=_NUMBERS[name])))
    elif name == "amount" and isinstance(part, UnitCommand):  # harm and healing, which may be dice
        read = partial(read_number_or_dice, scene=scene, field="Amount")
        yield Dial("Amount", Words(scene.game).amount(value), _setting(path, read))
    elif name == "amount":
        yield Dial("Amount", str(value), _setting(path, partial(read_number, field="Amount", low=1)))
    elif name == "strike":
        damage = Words(scene.game).amount(Formula(value.dice, value.sides, value.bonus))
        yield Dial("Damage", damage, _setting(path, partial(_read_strike, scene, value)))
    elif name == "text" and isinstance(part, Correct):
        yield Dial("Amount", value, _setting(path))


def _of_fields(scene: Scene, part: Any, within: Path = ()) -> Iterator[Dial]:
    units = {id: scene.name(unit) for id, unit in scene.units.items()}
    for name in part.__struct_fields__:
        value, path = getattr(part, name), (*within, name)
        if name in _WITHIN:
            yield from _of_fields(scene, value, path)
        elif name == "other" and isinstance(value, Struct):
            yield from (replace(each, label=f"Opponent: {each.label}") for each in _of_fields(scene, value, path))
        elif name == "unit" and isinstance(part, UnitCommand):
            yield from _picks("Target", path, value, units)
        elif name in CHOSEN_UNITS:
            yield from _picks(CHOSEN_UNITS[name], path, value, units)
        elif name in ZONES:
            zones = {id: zone.name for id, zone in scene.zones.items()}
            yield from _picks(scene.game.zone_word.title(), path, value, zones)
        elif name in ("maneuver", "ability", "weapon"):
            yield from _maneuver(scene, part, name)
        elif path == ("double",):
            yield Dial("Action", value, _setting(path), (("Single", False), ("Double", True)))
        else:
            yield from _number(scene, part, name, path)


def _answered(given: Given, command: Command) -> Given:
    was = given.command
    return given._replace(command=replace(command, at=was.at, asks=was.asks, secret=was.secret))


def _of_choice(given: Given) -> Iterator[Dial]:
    held = held_rolls_of(given.state.game.id)
    if held.is_answer(given.command) and (options := held.instead_of(given)):
        yield Dial("Answer", given.command, _answered, options)


def dials_of(commands: Sequence[Given]) -> list[Dial]:
    found = []
    for place, given in enumerate(commands):
        scene = look(given.state, given.command.at)
        fields = sorted(_of_fields(scene, given.command), key=lambda dial: not dial.options)
        if place:  # so that a defence's modifier is not taken for the attack's
            fields = [replace(dial, label=f"Answer: {dial.label}") for dial in fields]
        found += [replace(dial, command=place) for dial in (*fields, *_of_choice(given))]
    return found


def turned(commands: Sequence[Given], dials: Sequence[Dial], values: Sequence[object]) -> list[Given]:
    """The step's commands with each dial at its value."""
    changed = list(commands)
    for dial, value in zip(dials, values, strict=True):
        if value != dial.value:
            try:
                changed[dial.command] = dial.turn(changed[dial.command], value)
            except Refusal as refusal:
                words = str(refusal)
                raise Refusal(words if words.startswith(dial.label) else f"{dial.label}: {words}") from None
    return changed
