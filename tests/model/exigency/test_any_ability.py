"""Whatever the editor would accept, playing it ends, leaves a whole campaign, and can be undone."""

import random

import pytest
from msgspec.structs import replace

from gm_companion.model.abilities import faults
from gm_companion.model.abilities.records import Counter
from gm_companion.model.commands.fight import Finish, Next, Start
from gm_companion.model.exigency import options, plans
from tests.model.abilities.invented import Inventor
from tests.model.abilities.random_fights import any_answer, assert_whole, seeds, told_and_undone
from tests.model.exigency.looking import teach

CAST = ("add Ann party=yes", "add Dee side=ally vit=1 str=0 agi=0", "add Bob armour=2", "add Cid hidden=yes hp=20")


def playable(inventor, fight, name):
    """One with a test, as often as not, since few of those are without a fault."""
    needs_test = inventor.rarely(0.5)
    while True:
        ability = inventor.ability(name)
        ability = replace(ability, cost=replace(ability.cost, energy=0, later=0), level=0, stage="")
        if (ability.test or not needs_test) and not faults.of_ability(fight, ability):
            return ability


def something_to_do(fight, chance):
    """Only what the tray would offer with nothing in its way."""
    encounter = fight.encounter
    if encounter.prompts and chance.random() < 0.7:
        at = chance.randrange(len(encounter.prompts))
        if play := encounter.prompts[at].play:
            assert 0 <= (plans.chance_of_offer(fight, play) or 0) <= 1
        return any_answer(fight, chance, at)
    if encounter.phase == "setup" and chance.random() < 0.5:
        return Start()
    units = list(fight.units.values())
    found = options.options_of(fight, chance.choice(units), target=chance.choice(units))
    for each in found:
        assert 0 <= (options.chance_of(fight, each) or 0) <= 1
        assert all(damage is None or damage[0] <= damage[1] for _, _, damage in options.prospects(fight, each, 2))
    commands = [each.command for each in found if each.command and not each.obstacle]
    if encounter.phase == "setup":
        return chance.choice([*commands, Start()])
    return chance.choice([*commands, Next(), Next()]) if encounter.active and chance.random() < 0.98 else Finish()


@pytest.mark.parametrize("seed", seeds(3))
def test_a_fight_of_invented_abilities(play, seed):
    chance = random.Random(seed)
    play(*CAST)
    campaign = play.campaign
    inventor = Inventor(chance, campaign.scene)
    for name in play.names():
        abilities = [playable(inventor, campaign.scene, f"{name} {at}") for at in range(6)]
        effects = playable(inventor, campaign.scene, "Spare").effects
        side_effects = tuple(each for each in effects if not faults.of_effects(campaign.scene, (each,)))
        teach(play, name, *abilities, kind="weapon", effects=side_effects, counters=(Counter("Ammo", 2, "round"),))

    with told_and_undone(play):
        for _ in range(50):
            campaign.run(something_to_do(campaign.scene, chance))
            assert_whole(campaign)
