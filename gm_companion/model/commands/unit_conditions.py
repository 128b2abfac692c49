"""Giving, editing and lifting a unit's conditions."""

from typing import ClassVar

from msgspec import field
from msgspec.structs import replace

from gm_companion.model import conditions, limits
from gm_companion.model.abilities.records import Condition, Ends
from gm_companion.model.command import look
from gm_companion.model.commands.several import UnitCommand
from gm_companion.model.commands.stated_conditions import Repeats, Statement, meant
from gm_companion.model.names import brief, fold, match, read_name
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.entries import given_event
from gm_companion.model.secrecy.sight import need_open_state
from gm_companion.model.state import State


def names_a_state(state: State, at: int, unit: int, name: str) -> bool:
    """Whether the rules take this name, such as Dead, for a state of the unit and not for a condition."""
    scratch = look(state, at, backstage=True)  # what is done to it is never saved
    return state.game.set_state(scratch, scratch.unit(unit), " ".join(brief(name).split()), on=True)


def rules_condition(scene: Scene, name: str) -> Condition | None:
    """The one that the rules themselves know by this name, such as Defenseless."""
    return next((each for each in scene.game.conditions if fold(each.name) == fold(name)), None)


def _log_condition(scene: Scene, unit: Unit, name: str, *, on: bool) -> None:
    gains = given_event(name, conditions.borne(scene, scene.unit(unit.id)))
    scene.say(gains if on else "condition-off", unit, what=name)
    scene.step.set_title(_title(name, scene.name(unit), on=on))


def _title(name: str, whom: str, *, on: bool) -> str:
    return f"{brief(name, limits.NAME_LENGTH)} {'on' if on else 'off'} {whom}"


def _renewed(scene: Scene, condition: Condition) -> Condition:
    """Giving a ready condition again, with nothing else stated, starts its rounds afresh."""
    ready = conditions.known(scene).get(condition.name)
    if ready is None or ready.ends != condition.ends:
        return condition
    return conditions.begun(scene, replace(condition, rounds=ready.rounds))


class GiveCondition(UnitCommand, frozen=True):
    """Exactly this condition. Nothing is taken from a ready one of the same name."""

    backstage: ClassVar[bool] = True
    condition: Condition

    def title(self, whom: str) -> str:
        return _title(self.condition.name, whom, on=True)

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        name = read_name(self.condition.name)
        if own := rules_condition(scene, name):
            name = own.name  # the rules look for it in their own capitals
        anchor = scene.unit(self.condition.anchor).id if self.condition.anchor else 0
        conditions.give(scene, unit, replace(self.condition, name=name), anchor)
        _log_condition(scene, unit, name, on=True)


class LiftCondition(UnitCommand, frozen=True):
    """The one of exactly this name, even if a state has that name too."""

    backstage: ClassVar[bool] = True
    name: str

    def title(self, whom: str) -> str:
        return _title(self.name, whom, on=False)

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        if all(each.name != self.name for each in conditions.borne(scene, unit)):
            raise Refusal(f"{scene.name(unit)} does not bear {self.name}.")
        conditions.lift(scene, unit, self.name)
        _log_condition(scene, unit, self.name, on=False)


class SetCondition(UnitCommand, frozen=True):
    """Starts from the one that the unit bears, or a ready one, or a plain one, and changes only what it states."""

    backstage: ClassVar[bool] = True
    name: str
    on: bool = True
    ends: Ends | None = None
    rounds: int = 0
    anchor: int = 0
    modifiers: dict[str, int] = field(default_factory=dict)
    public: bool = False  # with neither this nor `secret`, it stays as secret as it was
    exact: bool = False  # the name is no prefix
    tags: tuple[str, ...] | None = None
    repeats: Repeats | None = None

    def title(self, whom: str) -> str:
        return _title(self.name, whom, on=self.on)

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        name = read_name(self.name) if self.on else self.name  # an imported one may have any name, or none
        if not scene.game.set_state(scene, unit, name, on=self.on):
            name = self._give(scene, unit, name) if self.on else self._lift(scene, unit, name)
        else:
            need_open_state(scene, unit, name)
        _log_condition(scene, unit, name, on=self.on)

    def _give(self, scene: Scene, unit: Unit, name: str) -> str:
        stated = Statement(**{each: getattr(self, each) for each in Statement.__struct_fields__})
        old = meant(scene, name, conditions.at_hand(scene, unit), exact=self.exact)
        new = stated.over(scene, old, secret=self.secret)
        if stated.stated_end or old not in conditions.borne(scene, unit):
            conditions.give(scene, unit, new, new.anchor)
        elif self.secret or stated != Statement():
            conditions.amend(scene, unit, old, new)
        else:
            conditions.amend(scene, unit, old, _renewed(scene, new))
        return new.name

    def _lift(self, scene: Scene, unit: Unit, name: str) -> str:
        borne = {condition.name: condition.name for condition in conditions.borne(scene, unit)}
        name = match(name, borne, f"condition of {scene.name(unit)}")
        conditions.lift(scene, unit, name)
        return name
