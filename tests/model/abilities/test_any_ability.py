"""Whatever ability the app takes, playing it ends, leaves a whole campaign, and can be undone."""

import random

import pytest
from msgspec.structs import replace

from gm_companion.model.abilities.records import Counter
from gm_companion.model.commands.fight import Finish, Next, Start
from gm_companion.model.commands.unit_conditions import GiveCondition
from gm_companion.model.konsei import commands, options
from gm_companion.model.konsei.resolution import Throwing
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.entries import tell_players
from tests.model.abilities.invented import Inventor
from tests.model.abilities.playing import teach
from tests.model.abilities.random_fights import any_answer, assert_whole, seeds, told_and_undone

CAST = (
    "add Aoi party=yes wounds=6",
    "add Yari side=ally rank=minion members=4",
    "add Kenji side=ally wounds=5",
    "add Oni rank=elite wounds=8",
    "add Crowd rank=mob members=3",
    "add Tengu rank=elite wounds=5 hidden=yes",
)


MAY_BE_REFUSED = (commands.UseFate, commands.Defend, commands.Cancel)


def something_to_do(fight, chance):
    encounter = fight.encounter
    if encounter.held:
        answers = [each.command for each in options.answers_to(fight, encounter.held[0])]
        return chance.choice(
            [*answers, commands.Accept(), commands.Accept(), commands.Cancel(), commands.UseFate("1+")]
        )
    if encounter.prompts and chance.random() < 0.7:
        at = chance.randrange(len(encounter.prompts))
        return any_answer(fight, chance, at)
    if encounter.phase == "setup":
        return Start()
    units = list(fight.units.values())
    payer = fight.units.get(encounter.active)
    unit = chance.choice(
        [payer, payer, *options.squads_to_order(fight, payer)] if payer else [*filter(fight.standing, units)] or units
    )
    found = options.options_of(fight, unit, payer=payer, target=chance.choice(units), patient=chance.choice(units))
    open_ones = [each.command for each in found if each.command and not each.obstacle and fight.standing(unit)]
    command = chance.choice([*open_ones, *open_ones, Next(), commands.Pass() if payer else Next()])
    if isinstance(command, commands.Rolling):
        return replace(command, how=Throwing(hold=chance.choice(("never", "choice"))))
    return Finish() if chance.random() < 0.02 else command


@pytest.mark.parametrize("seed", seeds(6))
def test_a_fight_of_invented_abilities(play, seed):
    chance = random.Random(seed)
    play(*CAST)
    campaign = play.campaign
    inventor = Inventor(chance, campaign.scene)
    for name in play.names():
        teach(
            play,
            name,
            *(inventor.sound_ability(f"{name} {at}") for at in range(6)),
            counters=(Counter("Ammo", 2, "round"),),
        )
    for unit in list(campaign.scene.units):
        campaign.run(GiveCondition(unit, replace(inventor.sound_condition(), name="Veiled", secret=True, ends="fight")))

    with told_and_undone(play):
        campaign.game.playout(campaign.state).play(chance.random, lambda done: None)
        for _ in range(60):
            command = replace(something_to_do(campaign.scene, chance), asks=chance.random() < 0.5)
            try:
                campaign.run(command)
            except Refusal:
                assert isinstance(command, MAY_BE_REFUSED)
            assert_whole(campaign)
        told = [str(tell_players(each.entry, campaign.game.phrases)) for each in campaign.file.log(public=True)]
        assert "Veiled" not in str((told, play("show players")))
