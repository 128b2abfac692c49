"""What the GM can change about a step: its targets, maneuver, amount and modifiers. For dice, see `step_rolls.py`.

Most are found by the names of its commands' fields, which both games share.
"""

from collections.abc import Container, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.amending.dials import MOST_IN_A_LIST, Dial, Dials, Settings
from gm_companion.amending.held_rolls import held_rolls_of
from gm_companion.amending.id_fields import CHOSEN_UNITS, ZONES
from gm_companion.amending.uses import turned_use, uses_of
from gm_companion.model import conditions
from gm_companion.model.abilities.records import Formula
from gm_companion.model.abilities.words import Words
from gm_companion.model.command import Command, look
from gm_companion.model.commands.corrections import Correct
from gm_companion.model.commands.fight import Answer, prompt_at
from gm_companion.model.commands.rolled_amounts import read_number_or_dice
from gm_companion.model.commands.several import UnitCommand
from gm_companion.model.commands.unit_conditions import GiveCondition, SetCondition
from gm_companion.model.names import read_number
from gm_companion.model.scene import Scene
from gm_companion.storage.replay import Given

P = TypeVar("P", bound=Struct)

_SWITCHES = {"careful": "Careful", "mind": "Harms the mind", "save_fails": "Save fails"}
_DISMISSED = -1
_WITHIN = ("check", "contestant", "deed", "how")  # the fields that hold more of the command
_NUMBERS = {
    "mod": "Modifier",
    "other_mod": "Other side's modifier",
    "tn": "Target Number",
    "vs": "Difficulty",
}


class Turned(NamedTuple):
    commands: list[Given]
    dials: list[Dial]
    problem: str  # why one of the settings cannot be used


def _like_ability(scene: Scene, part: Any, field: str, dials: Dials) -> str:
    """Another of the same sort that its unit has, as for a reservation."""
    chosen: str = getattr(part, field)
    unit = scene.units.get(getattr(part, "squad", 0) or getattr(part, "unit", 0) or scene.encounter.active)
    known = scene.repertoire(unit).known if unit else {}
    if chosen not in known:
        return chosen
    names = [name for name, each in known.items() if each.ability.when == known[chosen].ability.when]
    return dials.pick_name(field.title(), names, chosen)


def _read_strike(scene: Scene, strike: Any, text: str) -> Any:
    amount = read_number_or_dice(text, scene, "Damage")
    formula = Formula(bonus=amount) if isinstance(amount, int) else amount
    return replace(strike, dice=formula.dice, sides=formula.sides, bonus=formula.bonus)


def _number(scene: Scene, part: Any, name: str, dials: Dials) -> object:
    value = getattr(part, name)
    if name in _NUMBERS and value is not None:
        return dials.typed(_NUMBERS[name], str(value), partial(read_number, field=_NUMBERS[name]), value)
    if name == "amount" and isinstance(part, UnitCommand):  # harm and healing, which may be dice
        read = partial(read_number_or_dice, scene=scene, field="Amount")
        return dials.typed("Amount", Words(scene.game).amount(value), read, value)
    if name == "amount":
        return dials.typed("Amount", str(value), partial(read_number, field="Amount", low=1), value)
    if name == "strike":
        damage = Words(scene.game).amount(Formula(value.dice, value.sides, value.bonus))
        strike = dials.typed("Damage", damage, partial(_read_strike, scene, value), value)
        read_pierce = partial(read_number, field="Piercing", low=0, high=999)
        return replace(strike, pierce=dials.typed("Piercing", str(value.pierce), read_pierce, value.pierce))
    if name == "text" and isinstance(part, Correct):
        return dials.typed("Amount", value, str, value)
    return value


def _ids(label: str, names: dict[int, str], value: object, dials: Dials) -> object:
    if isinstance(value, tuple):
        return dials.pick_some(label, names, value, MOST_IN_A_LIST if len(value) > 1 else 1)
    return dials.pick_one(label, names, value) if isinstance(value, int) else value


def _field(scene: Scene, part: Any, name: str, dials: Dials) -> object:
    value = getattr(part, name)
    if name in _WITHIN:
        return _fields(scene, value, dials, leave=("mod",) if name == "check" else ())  # a group has its own modifier
    if name == "other" and isinstance(value, Struct):
        dials.prefix = "Opponent"
        value = _fields(scene, value, dials)
        dials.prefix = ""
        return value
    if name in CHOSEN_UNITS:
        label = "Target" if name == "unit" and isinstance(part, UnitCommand) else CHOSEN_UNITS[name]
        among = scene.everyone if isinstance(part, Command) and part.is_backstage else scene.units
        return _ids(label, {id: scene.name(unit) for id, unit in among.items()}, value, dials)
    if name in ZONES:
        return _ids(scene.game.zone_word.title(), {id: zone.name for id, zone in scene.zones.items()}, value, dials)
    if name in ("maneuver", "ability"):
        return _like_ability(scene, part, name, dials)
    if name == "double" and isinstance(part, Command):
        return dials.pick("Action", (("Single", False), ("Double", True)), value)
    if name in _SWITCHES:
        return dials.pick(_SWITCHES[name], (("No", False), ("Yes", True)), value)
    return _number(scene, part, name, dials)


def _with_its_subject(scene: Scene, part: P, dials: Dials) -> P:
    """With the condition that it gives, the answer that it makes, or what it rolls."""
    if isinstance(part, SetCondition) and part.on:
        return replace(part, name=dials.pick_name("Condition", conditions.known(scene), part.name))
    if isinstance(part, GiveCondition):
        ready = conditions.known(scene)
        name = dials.pick_name("Condition", ready, part.condition.name)
        if name != part.condition.name:
            return replace(part, condition=replace(ready[name], secret=part.condition.secret))
    if isinstance(part, Answer) and not (part.targets or part.zones):
        question = scene.game.question(scene, prompt_at(scene, part.prompt))
        options = [*((label, place) for place, label in enumerate(question.choices)), ("Dismiss it", _DISMISSED)]
        if question.choices:
            choice = dials.pick(question.title, options, _DISMISSED if part.choice is None else part.choice)
            return replace(part, choice=None if choice == _DISMISSED else choice)
    return uses_of(scene.game.id).with_what_is_rolled(scene, part, dials)


def _fields(scene: Scene, part: P, dials: Dials, leave: Container[str] = ()) -> P:
    values = {name: _field(scene, part, name, dials) for name in part.__struct_fields__ if name not in leave}
    return _with_its_subject(scene, replace(part, **values), dials)


def _answer(scene: Scene, given: Given, dials: Dials) -> Command:
    held, was = held_rolls_of(scene.game.id), given.command
    options = held.ways(scene, was)
    if len(options) < 2:
        return was
    command = dials.pick(held.choice_in_words(scene), options, was)
    dials.prefix = dials.shown[-1].label  # so that a defence's modifier is not taken for the attack's
    command = _fields(scene, command, dials, leave=("maneuver",))
    dials.prefix = ""
    return replace(command, at=was.at, asks=was.asks, secret=was.secret)


def _command(given: Given, dials: Dials) -> Command:
    command: Command = given.command
    scene, uses = look(given.state, command.at), uses_of(given.state.game.id)
    if held_rolls_of(scene.game.id).is_answer(command):
        return _answer(scene, given, dials)
    if usage := uses.read(scene, command):
        return _fields(scene, turned_use(scene, uses, command, usage, dials), dials, leave=uses.own_fields)
    return _fields(scene, command, dials)


def turned(commands: Sequence[Given], settings: Settings) -> Turned:
    """The step's commands as these settings have them, and the dials that it then has."""
    dials = Dials(settings)
    changed = []
    for place, given in enumerate(commands):
        dials.command = place
        changed.append(given._replace(command=_command(given, dials)))
    return Turned(changed, dials.shown, dials.problem)
