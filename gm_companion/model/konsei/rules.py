"""The game's facts and figures, as loaded from resources."""

from functools import cached_property

from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.vocabulary import BARRED, HARM_DEALT, HARM_TAKEN, IDLE, IMMUNE
from gm_companion.model.konsei.records import (
    Armour,
    Attribute,
    Rank,
    Slot,
    Stage,
    ZoneKind,
)
from gm_companion.model.saved import Saved
from gm_companion.model.views import HouseRule


class StageFacts(Saved, frozen=True):
    bonus: int
    points: int
    breath: int = 0  # what Speed at this stage adds to the breath limit


class RankFacts(Saved, frozen=True):
    alone: int  # the Domination of each member, in tenths
    squad: int | None = None  # and of a squad at full strength
    wounds: int | None = None


class ArmourFacts(Saved, frozen=True):
    defense: int
    energy: int = 0


class Category(Saved, frozen=True):
    name: str
    attributes: tuple[Attribute, ...]
    skills: tuple[str, ...]
    dedicated: bool = False  # each skill uses only the attribute in its own position


class TraitSlot(Saved, frozen=True):
    dan: int
    takes: tuple[Slot, ...]  # any one of these


class WiseOrder(Saved, frozen=True):
    wisdom: int
    cost: int


class Breakthrough(Saved, frozen=True):
    """The Target Number for each thing that can bar a move."""

    advantage: int
    complete_control: int
    blockade: int
    core: int


class ZoneWeapon(Saved, frozen=True):
    attack: int = 0
    cost: int = 0


class Rules(Saved, frozen=True, dict=True):
    modifier_cap: int
    base_energy: int
    base_wounds: int
    base_defense: int
    least_defense: int
    breath: int
    balanced_breath: int
    shield: int
    move_cost: int
    breakthrough_cost: int
    order_cost: int
    wise_order: WiseOrder
    complete_control: int
    breakthrough: Breakthrough
    life_or_death: int
    overload_save: int
    most_cohesion: int
    veteran_cohesion: int  # what Veterans start with beyond others
    starting_skill_points: int
    skill_points_per_promotion: int
    starting_attribute_points: int
    attribute_array: tuple[int, ...]
    target_numbers: dict[str, int]
    stages: dict[Stage, StageFacts]
    ranks: dict[Rank, RankFacts]
    armour: dict[Armour, ArmourFacts]
    categories: tuple[Category, ...]
    usual_attributes: dict[str, Attribute]  # of the skills whose category has two
    skill_aliases: dict[str, str]
    trait_slots: tuple[TraitSlot, ...]
    hearts: tuple[str, ...]
    starting_gold: int
    zone_touches: dict[ZoneKind, tuple[ZoneKind, ...]]
    zone_weapons: dict[ZoneKind, dict[str, ZoneWeapon]]  # by the weapon's family
    blockade_weapons: dict[str, int]  # what each family adds to the attacks of a side that blockades a Narrow Path
    basic_attack: Ability
    evade: Ability | None  # None where the house rules do without it
    common: tuple[Ability, ...]
    formations: tuple[Ability, ...]

    @cached_property
    def skills(self) -> dict[str, tuple[Attribute, ...]]:
        """Each skill with the attributes that it may use."""
        return {
            skill: (category.attributes[index],) if category.dedicated else category.attributes
            for category in self.categories
            for index, skill in enumerate(category.skills)
        }

    def is_dedicated(self, skill: str) -> bool:
        return any(category.dedicated and skill in category.skills for category in self.categories)

    def first_dan_for(self, slot: Slot) -> int:
        return min(each.dan for each in self.trait_slots if slot in each.takes)

    def usual_attribute(self, skill: str) -> Attribute:
        return self.usual_attributes.get(skill) or self.skills[skill][0]


HOUSE_RULES = (
    HouseRule(
        "careful-preparation",
        "Careful Preparation",
        help="The rulebook's variant: with time to prepare, proficiency doubles and a failed double is one step "
        "milder.",
        default=0,
    ),
    HouseRule(
        "higher-attribute",
        "Skills use the higher attribute",
        help="An Exploration or Command skill uses the higher of its two attributes, instead of its usual one.",
        default=0,
    ),
    HouseRule(
        "evasion",
        "Everyone can Evade",
        help="Every Lord and Elite can answer a hit with 2d10 + Finesse, with or without a weapon.",
        default=1,
    ),
    HouseRule(
        "tied-allies-first",
        "Tied allies all go first",
        help="At equal Energy and Finesse every ally acts before any enemy, instead of the sides alternating.",
        default=0,
    ),
    HouseRule(
        "defenseless-penalty",
        "Defenseless penalty",
        help="How much Defense a Defenseless unit loses.",
        default=4,
        most=20,
    ),
    HouseRule(
        "defenseless-until-lull",
        "Defenseless lasts until the Lull",
        help="Instead of ending when that unit's next breath begins.",
        default=0,
    ),
    HouseRule(
        "one-order-per-breath", "One order per breath", help="A squad takes one order in each breath.", default=1
    ),
    HouseRule(
        "commander-only",
        "Squads heed their commander alone",
        help="While a squad's named commander stands, no other Lord or Elite may order it.",
        default=1,
    ),
    HouseRule("cohesion", "Cohesion", help="Squads lose heart, and at 0 the GM is asked whether they flee.", default=1),
    HouseRule(
        "starting-cohesion",
        "Starting Cohesion",
        help="What a squad begins a fight with. Veterans have 1 more.",
        default=3,
        most=5,
        least=1,
    ),
    HouseRule(
        "round-each-share",
        "Round each unit's Domination",
        help="Each unit's share is rounded by itself, instead of the side's sum once.",
        default=0,
    ),
    HouseRule(
        "failed-breakthrough-arrives",
        "A failed Breakthrough still arrives",
        help="The mover gets there, Defenseless. A blockade or the Core throws it back either way.",
        default=1,
    ),
)

SWITCHES = (
    "rooted",
    "disarmed",
    "surrounded",
    "sure-hit",
    "pierce-all",
    "break",
    "incorporeal",
    "free",
    "free-entry",
    "unbarred",
    "individual",
    IMMUNE,
    IDLE,
    BARRED,
)
"""The modifiers that are on or off, and have no size."""
MODIFIERS = {
    "checks": "Every 2d10 roll",
    "attacks": "Attack rolls",
    "parries": "Defence rolls",
    "defense": "Defense",
    "guard": "Defense that Direct ignores",
    "domination": "Domination",
    "front-domination": "Domination in a Front",
    "domination-percent": "Domination, per cent",
    "breath": "Breath limit",
    "initiative": "Initiative",
    "move": "Cost of moving",
    "discount": "Discount on maneuvers",
    "lull-wounds": "Wounds at each Lull",
    "opening": "Next attack on its source",
    "rooted": "Cannot move",
    "disarmed": "Cannot use weapons",
    "surrounded": "Hit automatically from its zone",
    "clear-cost": "Energy to clear it in a breath",
    "mend-cost": "Energy to mend it in a Lull",
    HARM_DEALT: "Wounds dealt",
    HARM_TAKEN: "Wounds taken",
    "pierce": "Pierce",
    "direct": "Direct",
    "pierced": "Armour that is pierced already",
    "full-discount": "Discount, even to 0",
    "order-discount": "Discount on orders",
    "starting-cohesion": "Starting Cohesion",
    "flight": "Energy to fly to or from Outside",
    "sure-hit": "Attacks always hit",
    "pierce-all": "Pierces all armour",
    "break": "Break: its Pierce lasts",
    "incorporeal": "Incorporeal attacks",
    "free": "Maneuvers cost no Energy",
    "free-entry": "Enters the Core freely",
    "unbarred": "Needs no Breakthrough",
    "individual": "Takes no orders",
    IMMUNE: "Immune",
    IDLE: "Cannot act",
    BARRED: "Cannot use maneuvers",
}
SHEET_MODIFIERS = {
    "most-wounds": "Maximum Wounds",
    "most-energy": "Maximum Energy",
    "fate-uses": "Fate uses",
    "starting-gold": "Starting gold",
}
"""What only a trait that is always on can change."""
