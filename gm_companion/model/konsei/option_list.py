"""A unit's options as a reply, for whoever plays by typed lines."""

from typing import ClassVar

from gm_companion.model.abilities import counters
from gm_companion.model.abilities.targets import NO_AIM, Aim
from gm_companion.model.abilities.words import Words
from gm_companion.model.command import Command, Reply
from gm_companion.model.dice.percent import as_ratio
from gm_companion.model.konsei import count
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import Option, options_of, payer_for, whole_odds
from gm_companion.model.konsei.records import Unit
from gm_companion.model.refusal import Refusal


def _odds(fight: Fight, option: Option) -> Reply:
    odds = whole_odds(fight, option)
    if odds is None:
        chance = as_ratio(option.odds.chance) if option.odds else None
        return {"rolls": 1 if chance else 0, "chance": chance, "chance_of_all": chance, "wounds": None, "each": {}}
    return {
        "rolls": odds.rolls,
        "chance": as_ratio(odds.at_least_one),
        "chance_of_all": as_ratio(odds.every_one),
        "wounds": None if odds.wounds is None else as_ratio(odds.wounds),
        "each": {fight.name(fight.units[each.target]): as_ratio(each.at_least_one) for each in odds.each},
    }


def _listed(fight: Fight, unit: Unit, option: Option) -> Reply:
    maneuver = option.maneuver if option.known else None
    counter = maneuver.cost.counter if maneuver else ""
    return {
        "name": option.name,
        "kind": option.kind,
        "cost": 0 if fight.encounter.phase == "setup" else option.cost or 0,
        "uses_left": option.uses_left,
        "counter": {counter: counters.left(fight, unit, counter) or 0} if counter else {},
        "on": [fight.name(fight.units[id]) for id in option.targets],
        **_odds(fight, option),
        "obstacle": option.obstacle,
        "law": f"{Words(fight.game).law(maneuver)} {maneuver.law}".strip() if maneuver else "",
    }


def _likeliest_foe(fight: Fight, unit: Unit) -> Unit | None:
    foes = [other for other in fight.units.values() if other.side != unit.side and fight.standing(other)]
    return min(foes, key=lambda foe: not fight.game.in_reach(fight, unit, foe), default=None)


class ListOptions(Command[Fight], frozen=True):
    """What the tray would offer this unit now. With no `unit`, the acting one."""

    query: ClassVar[bool] = True
    unit: int = 0
    targets: tuple[int, ...] = ()
    zones: tuple[int, ...] = ()
    mod: int = 0

    def run(self, fight: Fight) -> Reply:
        if not self.unit and fight.encounter.phase != "count":
            raise Refusal("Nobody is acting. Name the unit: options UNIT.")
        unit = fight.unit(self.unit) if self.unit else count.acting(fight)
        picked = Aim(self.targets, self.zones)
        options = options_of(
            fight,
            unit,
            payer=payer_for(fight, unit),
            target=_likeliest_foe(fight, unit) if picked == NO_AIM else next(map(fight.unit, self.targets), None),
            picked=picked,
            mod=self.mod,
        )
        return {"unit": fight.name(unit), "maneuvers": [_listed(fight, unit, option) for option in options]}
