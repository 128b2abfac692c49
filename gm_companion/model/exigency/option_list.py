"""A unit's options, for a script."""

from typing import ClassVar

from gm_companion.model.abilities import counters
from gm_companion.model.command import Command, Reply
from gm_companion.model.dice.percent import as_ratio
from gm_companion.model.exigency.commands import doer
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.options import Option, chance_of, damage_range, options_of


def _listed(fight: Fight, option: Option) -> Reply:
    chance = chance_of(fight, option)
    return {
        "name": option.name,
        "action": option.mode,
        "chance": None if chance is None else as_ratio(chance),
        "damage": damage_range(fight, option),
        "uses_left": counters.uses_left(fight, fight.units[option.play.user], option.ability),
        "obstacle": option.obstacle,
    }


class ListOptions(Command[Fight], frozen=True):
    """Of the acting unit, or of the `unit` given."""

    query: ClassVar[bool] = True
    unit: int = 0
    target: int = 0

    def run(self, fight: Fight) -> Reply:
        target = fight.unit(self.target) if self.target else None
        return {"options": [_listed(fight, each) for each in options_of(fight, doer(fight, self.unit), target=target)]}
