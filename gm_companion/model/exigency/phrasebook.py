"""How Exigency's terms read in an ability's line."""

from gm_companion.model.abilities.phrasebook import Noun, Phrasebook
from gm_companion.model.exigency.records import ATTRIBUTES

PHRASEBOOK = Phrasebook(
    kinds={
        "psionic": Noun("psionic ability", "psionic abilities", short="psionic"),
        "single": Noun("single action", short="single-action"),
        "double": Noun("double action", short="double-action"),
        "opposing": Noun("opposing check", short="opposing"),
    },
    modifiers={
        "checks": "{signed} to {kinds:check}",
        "attacks": "{signed} to {things:attack}",
        "evasion": "Evasion {signed}{against:attack}",
        "damage": "damage {signed}{with:attack}",
        "armour": "armour {signed}{against:attack}",
        "psi-reduction": "Psi Defence reduction {signed}{against:attack}",
        "resistance": "Resistance {signed}{against:attack}",
        "reactions": "Reactions {signed}",
        "resolve": "Resolve {signed}{against:attack}",
        "critical-range": "critical range {signed}{on:check}",
        "critical-bonus": "critical bonus {signed}{on:check}",
        "pierce": "piercing {amount}{with:attack}",
        "most-hp": "maximum HP {signed}",
        "most-mp": "maximum MP {signed}",
    },
    adjustments={
        "initiative": ("adds {amount} to its {label}", "takes {amount} off its {label}"),
        **dict.fromkeys(ATTRIBUTES, ("regains {amount} {label}", "loses {amount} {label} to injury")),
    },
    moments={"wounded": "when {who} takes damage"},
    harm="damage",
)
