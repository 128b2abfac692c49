"""A card that is kept from one step to the next is the one that would be worked out afresh."""

import random
from contextlib import suppress

import pytest

from gm_companion.model.abilities.records import Ability, Clause, Modifier, Who
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.cards import Cards
from tests.model.konsei.gear import arm

NAMES = ("Aoi", "Ken", "Oni", "Imp")
ZONES = ("Ally Rear", "Ally Front", "Enemy Front", "Enemy Rear")


def trait(name, *only, aura=None):
    return Ability(name, when="always", modifiers=(Modifier("defense", 1, only, aura),))


def random_line(chance):
    name, zone = chance.choice(NAMES), chance.choice(ZONES)
    return chance.choice(
        [
            *[f'set {name} zone="{zone}"'] * 3,
            f"wound {name} 9",
            f"heal {name} 9",
            f"set {name} hidden={chance.choice(['yes', 'no'])}",
            f'set-zone "{zone}" kind={chance.choice(["front", "rear"])}',
            f"counter party Gold {chance.choice([0, 5])}",
            "pass all",
            "next",
            "undo",
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_auras_and_scopes_never_leave_a_card_out_of_date(play, seed):
    play("add Aoi side=ally", "add Ken side=ally", "add Oni rank=elite", "add Imp rank=elite", "add-counter party Gold")
    arm(play, "Aoi", trait("Banner", aura=Who("all", "allies", "melee")), trait("Late", Clause("round", number=2)))
    arm(play, "Ken", trait("Rich", Clause("has", ("Gold",), 3)), trait("Home", Clause("holds-zone")))
    arm(play, "Oni", trait("Gloom", Clause("holds-zone"), aura=Who("all", "any", "near")))
    play("start")
    chance, cards = random.Random(seed), Cards()
    for _ in range(80):
        with suppress(Refusal):
            play(random_line(chance))
        assert cards.of(play.campaign.scene) == Cards().of(play.campaign.scene)
