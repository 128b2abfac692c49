"""The game's fixed numbers and lists, as loaded from resources."""

from gm_companion.model.abilities.vocabulary import BARRED, HARM_TAKEN, IDLE, IMMUNE
from gm_companion.model.exigency.records import Attribute, Gear, Speciality
from gm_companion.model.saved import Saved
from gm_companion.model.views import HouseRule


class Rules(Saved, frozen=True):
    multiplier: int  # what a point of an attribute or a competency adds to a d100
    critical_success: int  # the lowest face that is one, at rank 0
    critical_failure: int  # the highest face that is one, at rank 0
    critical_bonus: int
    highest_rank: int
    least_damage: int
    injury_step: int  # each full step of this size below 0 brings an injury
    attributes: dict[Attribute, str]
    difficulties: dict[str, int]
    armour: dict[str, int]
    specialities: tuple[Speciality, ...]
    unarmed: Gear


HOUSE_RULES = (
    HouseRule(
        "competency-alone",
        "Base competency alone",
        help="A check in a speciality uses the base competency even where the attribute is higher.",
        default=0,
    ),
    HouseRule(
        "meet-difficulty",
        "Meeting the difficulty succeeds",
        help="A percentile total equal to the difficulty is enough, instead of having to exceed it.",
        default=0,
    ),
    HouseRule(
        "attacker-wins-ties",
        "The attacker wins a tie",
        help="Equal totals in an opposed check go to the one who began it, instead of the defender.",
        default=0,
    ),
    HouseRule(
        "save-before-armour",
        "The save comes before armour",
        help="A save must exceed the whole damage, instead of what armour or Psi Defence lets through.",
        default=0,
    ),
    HouseRule(
        "natural-one-fails",
        "A natural 1 fails a save critically",
        help="A 1 on the die of a save against damage is a critical failure, so the damage is at its maximum.",
        default=0,
    ),
)

MODIFIERS = {
    "checks": "Every d100 check",
    "attacks": "Attack checks",
    "evasion": "Evasion checks",
    "damage": "Damage dealt",
    "armour": "Armour",
    "psi-reduction": "Psi Defence reduction",
    "resistance": "Resistance",
    "reactions": "Reactions",
    "resolve": "Resolve",
    "critical-range": "Wider critical range",
    "critical-bonus": "Extra critical bonus",
    "pierce": "Piercing",
    HARM_TAKEN: "Damage taken",
    IMMUNE: "Immune",
    IDLE: "Cannot act",
    BARRED: "Cannot use abilities",
}
"""What a condition or an ability can change, each with its label."""
SWITCHES = (IMMUNE, IDLE, BARRED)
SHEET_MODIFIERS = {"most-hp": "Maximum HP", "most-mp": "Maximum MP"}
"""What only an ability that is always on can change."""
