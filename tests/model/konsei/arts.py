"""Maneuvers of the tests' own that take several rolls, targets or breaths."""

from gm_companion.model.abilities.records import (
    TARGET,
    Ability,
    AbilityTest,
    Avoid,
    Cost,
    Formula,
    Harm,
    Heal,
    Who,
)
from tests.model.konsei.gear import attack, modifiers

FLURRY = attack("Flurry", cost=3, kind="kata", test=AbilityTest(rolls=3), effects=(Harm(1), Harm(2, on="all")))
SWEEP = attack("Sweep", who=Who("several", count=2))
GALE = attack("Gale", who=Who("zones", reach="near", count=2))
DREAD = Ability(
    "Dread",
    cost=Cost(2),
    who=Who("all", reach="far"),
    test=AbilityTest("save", number=13, against="courage"),
    effects=(Harm(2), Harm(1, on="failure")),
)
STARE = Ability(
    "Stare", cost=Cost(2), who=Who(), test=AbilityTest("opposed", against="courage"), effects=(Harm(1, on="critical"),)
)
HEX = Ability("Hex", cost=Cost(1), who=Who(), test=AbilityTest("chance", number=35), effects=(Harm(1),))
BOLT = Ability(
    "Bolt", kind="spell", cost=Cost(2, later=3), who=Who(reach="far"), test=AbilityTest(), effects=(Harm(2),)
)
MEND = Ability(
    "Mend",
    kind="spell",
    cost=Cost(2, uses=2, per="rest"),
    who=Who(side="allies", reach="far"),
    effects=(Heal(Formula(dice=1, sides=4)),),
)
RIPOSTE = Ability(
    "Riposte", when="defended", cost=Cost(1), who=TARGET, test=AbilityTest(), effects=(Harm(1),), law="A quick return."
)
HIDE = Ability("Thick Hide", when="defence", cost=Cost(1), modifiers=modifiers(harm_taken=-2))
FLIT = Ability("Flit", when="defence", cost=Cost(1), test=AbilityTest("chance", number=40), effects=(Avoid(),))
