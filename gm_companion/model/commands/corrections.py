"""What it means when the GM types over one of a unit's values in the window."""

import re
from typing import ClassVar

from gm_companion.model.command import Command
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.commands.units import SetUnit
from gm_companion.model.fields import Field, Whole
from gm_companion.model.names import brief, fold, read_number
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_SIGNS = re.compile(r"[+-]+")


def takes_changes(field: Field) -> bool:
    """Whether a sign means a change: in a pool, and in any number that cannot be negative."""
    return isinstance(field.form, Whole) and (field.group == "left" or field.form.low >= 0)


def change_in(text: str, label: str, now: int) -> int | None:
    """`-6`, or a run of signs that each count for 1. None if the text is the number itself."""
    figures = fold(brief(text.strip()))
    if figures.startswith("−") and now < 0:  # the true minus sign of a negative number, left in place by an edit
        return None
    figures = figures.replace("−", "-").replace("ー", "-")  # the second is a Japanese keyboard's minus
    if _SIGNS.fullmatch(figures):
        return figures.count("+") - figures.count("-")
    return read_number(figures.replace(" ", ""), label) if figures.startswith(("+", "-")) else None


class Correct(Command, frozen=True):
    """As `SetUnit`, but `-6` takes 6 off a pool, as far as it will go. `=-6` sets it to minus 6."""

    backstage: ClassVar[bool] = True
    unit: int
    field: str
    text: str
    derived: int | None = 0  # what the rules make of an override that is not set; None if that is no whole number

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        field = unit_fields(scene)[self.field]
        number = self._number(scene, unit, field) if takes_changes(field) else None
        if number is None:
            values = {self.field: self.text}
        else:
            corrections = scene.game.corrections(scene, unit, self.field, number)
            values = {name: str(value) for name, value in corrections.items()}
        SetUnit(self.unit, values).run(scene)

    def _number(self, scene: Scene, unit: Unit, field: Field) -> int | None:
        assert isinstance(field.form, Whole)
        now = field.get(scene, unit)
        if now is None:
            now = self.derived
        change = change_in(self.text, field.label, now or 0)
        most = scene.game.most(scene, unit, self.field)
        if change is None:
            typed = field.form.read(self.text.strip().removeprefix("="), field.label, scene)
            if typed is not None and most is not None and typed > most:
                raise Refusal(f"{field.label} cannot be more than the maximum, {most}.", field=field.name)
            return typed
        if now is None:
            raise Refusal(
                f"{field.label} is not a whole number now, so type the new one without a sign.", field=field.name
            )
        highest = field.form.high if most is None else most
        number: int = max(field.form.low, min(now + change, highest))
        if number == now:
            raise Refusal(
                f"{field.label} is {now} already, and {self.text.strip()} would not change it.", field=field.name
            )
        return number
