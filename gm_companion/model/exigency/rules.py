"""The game's tables of facts, as loaded from resources."""

from gm_companion.model.exigency.records import Attribute, Speciality, Weapon
from gm_companion.model.records import Saved
from gm_companion.model.views import HouseRule


class Rules(Saved, frozen=True):
    multiplier: int
    critical_success: int
    critical_failure: int
    critical_bonus: int
    highest_rank: int
    least_damage: int
    injury_step: int
    attributes: dict[Attribute, str]
    difficulties: dict[str, int]
    armour: dict[str, int]
    specialities: tuple[Speciality, ...]
    unarmed: Weapon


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
}
