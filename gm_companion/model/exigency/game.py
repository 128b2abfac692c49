"""Exigency behind the shared protocol."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from types import MappingProxyType
from typing import Any

from gm_companion.model.autoplay.assumptions import ASSUMED
from gm_companion.model.commands.field_labels import with_field_labels
from gm_companion.model.commands.zones import STEP
from gm_companion.model.exigency import cards, fields, harm, order, sheets, tuning
from gm_companion.model.exigency.aftermath import ExigencyAftermath
from gm_companion.model.exigency.declarations import declarations, declare
from gm_companion.model.exigency.dice_lines import dice_lines
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.mechanics import ExigencyMechanics
from gm_companion.model.exigency.phrases import PHRASES
from gm_companion.model.exigency.records import (
    ATTRIBUTES,
    DEAD,
    GROUPS,
    OUT,
    Character,
    Encounter,
    Lot,
    Sheet,
    Template,
    Unit,
)
from gm_companion.model.exigency.rules import HOUSE_RULES, MODIFIERS, SWITCHES, Rules
from gm_companion.model.fields import Field
from gm_companion.model.game import Game, Playout
from gm_companion.model.names import fold
from gm_companion.model.records import Prompt, Zone
from gm_companion.model.state import State
from gm_companion.model.tuning import Stat
from gm_companion.model.views import Card, Question

_LOTS: dict[str, Lot] = {"out": OUT, fold(OUT): OUT, fold(DEAD): DEAD}
"""By each name that the GM may give as a condition."""
_PERCENTILE_MODIFIERS = ("checks", "attacks", "evasion", "critical-bonus")


class Exigency(Game[Fight, Unit, Zone]):
    id = "exigency"
    title = "Exigency"
    credit = "Exigency is from exigency.wikidot.com, under CC BY-SA 3.0."
    scene_type = Fight
    character_type = Character
    unit_type = Unit
    zone_type = Zone
    encounter_type = Encounter
    template_type = Template
    rules: Rules
    library_files = ("library.toml", "gear.toml")

    turn_word = "turn"
    zone_word = "area"
    own_words = MappingProxyType({"zone": zone_word, "scent": "description", "law": "notes"})
    place_word = "Reactions"
    facts_share_words = True
    house_rules = HOUSE_RULES
    columns = cards.COLUMNS
    modifiers = MODIFIERS
    switches = SWITCHES
    mechanics = ExigencyMechanics()
    aftermath = ExigencyAftermath()
    counts_as_out = "A unit counts as out at 0 HP or MP."
    playout_assumes = (
        "A unit counts as out at 0 HP or MP, and stays out. By the rules it would fight on, and take injuries.",
        "A turn is one attack or ability. A unit that first moves to a touching area cannot take a double action, and "
        "one that moves twice does nothing else. Melee reaches its own area, and other weapons any area.",
        *ASSUMED,
    )
    usual_penalty = -20
    tallies = tuple(name for name in MODIFIERS if name not in (*_PERCENTILE_MODIFIERS, *SWITCHES))

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.specialities = {speciality.name: speciality for speciality in rules.specialities}
        self._unit_fields = lru_cache(maxsize=4)(partial(fields.unit_fields, rules))
        self.phrases = with_field_labels(
            PHRASES, house_rules=self.house_rules, unit_fields=self._unit_fields(()).values()
        )

    def playout(self, state: State) -> Playout:
        from gm_companion.model.exigency.autoplay import playout  # which launch has no need of

        return playout.Playout(state)

    def unit_fields(self, scene: Fight) -> Mapping[str, Field[Fight, Unit]]:
        return self._unit_fields(scene.declared())

    def most(self, scene: Fight, unit: Unit, field: str) -> int | None:
        sheet = scene.character(unit).sheet
        pools = {f"{pool.lower()}-left": scene.most(unit, pool) for pool in GROUPS}
        injuries = {f"injured-{name.lower()}": sheet.attribute(name) for name in ATTRIBUTES}
        return (pools | injuries).get(field)

    def stats_to_tune(self, scene: Fight, unit: Unit) -> Iterable[Stat]:
        return tuning.stats_to_tune(scene, unit)

    def base_zones(self) -> Sequence[Zone]:
        return (
            Zone(1, name="Near side", links=(2,), side="ally"),
            Zone(2, name="Middle ground", links=(1, 3), x=STEP),
            Zone(3, name="Far side", links=(2,), x=2 * STEP, side="enemy"),
        )

    def start(self, scene: Fight) -> None:
        order.start(scene)

    def advance(self, scene: Fight) -> None:
        order.advance(scene)

    def begin(self, scene: Fight, unit: Unit) -> None:
        order.begin(scene, unit)

    def settle(self, scene: Fight) -> None:
        harm.settle(scene)
        order.settle(scene)

    def set_state(self, scene: Fight, unit: Unit, name: str, *, on: bool) -> bool:
        lot = _LOTS.get(fold(name))
        if lot:
            harm.set_lot(scene, unit, lot, on=on)
        return bool(lot)

    def order(self, scene: Fight) -> list[int]:
        return order.order(scene)

    def upcoming(self, scene: Fight) -> int:
        return order.upcoming(scene)

    def card(self, scene: Fight, unit: Unit) -> Card:
        return cards.card(scene, unit)

    def facts_in_numbers(self, scene: Fight, unit: Unit) -> dict[str, str]:
        return cards.facts_in_numbers(scene, unit)

    def facts_in_words(self, scene: Fight, unit: Unit) -> dict[str, str]:
        return cards.facts_in_words(scene, unit)

    def show_unit(self, scene: Fight, unit: Unit) -> dict[str, Any]:
        return cards.show_unit(scene, unit)

    def dice_lines(self, scene: Fight, unit: Unit) -> list[str]:
        return dice_lines(scene, unit)

    def declarations(self, scene: Fight, sheets: Iterable[Sheet]) -> list[dict[str, Any]]:
        return declarations(scene, sheets)

    def declare(self, scene: Fight, declarations: Sequence[dict[str, Any]]) -> None:
        declare(scene, declarations)

    def flags(self, scene: Fight, unit: Unit) -> list[str]:
        return sheets.flags(scene.character(unit).sheet, scene.specialities(), self.rules.highest_rank)

    def own_question(self, scene: Fight, prompt: Prompt) -> Question:
        return harm.question(scene, prompt)

    def answer(self, scene: Fight, prompt: Prompt, choice: int, *, hold: bool) -> None:
        harm.injure(scene, prompt, choice)
