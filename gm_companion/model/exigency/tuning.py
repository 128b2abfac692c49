"""The numbers by which a fight is tuned."""

from collections.abc import Iterator

from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Unit
from gm_companion.model.tuning import Stat, health_stat


def stats_to_tune(fight: Fight, unit: Unit) -> Iterator[Stat]:
    character = fight.character(unit)
    yield health_stat("hp", "HP", most=fight.most(unit, "HP"), lost=character.lost.get("HP", 0))
    yield Stat(
        field="armour",
        label="Armour",
        kind="defence",
        value=character.sheet.armour,
        least=0,
        steps_down=3,
        steps_up=3,
        worth=0.2,
    )
