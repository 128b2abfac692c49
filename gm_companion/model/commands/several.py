"""Doing one thing to several units, in one step."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from gm_companion.model.command import Command, Reply
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene, SceneT


class UnitCommand(Command[SceneT], frozen=True):
    """One that is done to a `unit`, and that `ForEach` can do to several."""

    unit: int

    def title(self, whom: str) -> str:
        """What Undo calls it. `whom` is a name, or such as `3 units`."""
        raise NotImplementedError

    def rolled_once(self, scene: SceneT, whom: str, /) -> Self:  # type: ignore[misc]  # as for `run`
        """The same with its amount's dice rolled, so that all get the same number."""
        return self

    def run_on_all(self, scene: SceneT, units: Sequence[Unit], /) -> list[Reply]:  # type: ignore[misc]
        replies = []
        for unit in units:
            try:
                replies.append(replace(self, unit=unit.id).run(scene) or {})
            except Refusal as refusal:
                words = f"{scene.name(unit)}: {refusal} Nothing was done to any of them."
                raise type(refusal)(words, field=refusal.field) from None
        return replies


class ForEach(Command, frozen=True):
    """The `unit` of its `deed` is not read. If any of the `units` refuses it, it is done to none."""

    deed: UnitCommand
    units: tuple[int, ...]
    rolls_each: bool = False  # an amount's dice are rolled for each unit, and not once for all

    @property
    def is_backstage(self) -> bool:
        return self.deed.is_backstage

    def run(self, scene: Scene) -> Reply:
        units = [scene.unit(id) for id in dict.fromkeys(self.units)]
        if not units:
            raise Refusal("Select a unit first.")
        names = [scene.name(unit) for unit in units]  # before any is removed
        whom = whom_in_words(scene, units)
        command = replace(self.deed, secret=self.secret)
        if not self.rolls_each:
            command = command.rolled_once(scene, f"all {whom}")
        replies = command.run_on_all(scene, units)
        scene.step.set_title(command.title(whom))
        return {"results": [{"name": name} | reply for name, reply in zip(names, replies, strict=True)]}


def whom_in_words(scene: Scene, units: Sequence[Unit]) -> str:
    return scene.name(units[0]) if len(units) == 1 else f"{len(units)} units"


def for_each(command: UnitCommand, units: Sequence[int], *, rolls_each: bool = False) -> Command:
    """For one unit it is just the command, with that command's own reply."""
    distinct = tuple(dict.fromkeys(units))
    if len(distinct) == 1:
        return replace(command, unit=distinct[0])
    return ForEach(replace(command, unit=0), distinct, rolls_each=rolls_each, secret=command.secret, at=command.at)
