"""Two campaigns that differ only in secrets give the players the same of everything, but for the true outcome."""

import random
import re

import pytest

from gm_companion import content
from gm_companion.console.matching import units_by_name
from gm_companion.model.abilities.records import Condition, Give, plain_modifiers
from gm_companion.model.abilities.vocabulary import IDLE
from gm_companion.model.commands.house_rules import RenameCampaign
from gm_companion.model.commands.journal import WriteNote
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.commands.zones import SetZone
from gm_companion.model.exigency.records import Gear, Strike
from gm_companion.model.konsei.records import Kit
from gm_companion.model.records import ConditionKind
from tests.model.konsei.gear import attack, defence
from tests.model.secrecy.worlds import World, play_alike
from tests.storage.formats.make import picture

BOSS = "<Oni~Shuten>"
VEILED = "Veiled"
"""In the name or text of every secret."""
HANDS = 6
"""The modifiers are dealt into this many hands. Over as many runs, each hand lies on each kind of bearer."""
NOTE = "The abbot welcomes them.\n\nThey sleep."
NOTE_WITH_SECRETS = """The abbot welcomes them. %%Veiled: he lies%%

<!-- Veiled -->

> [!secret]
> Veiled: a trap.

They sleep."""

CAST = {
    "konsei": [
        "<~add Veiled-friend hidden=yes side=ally finesse=1 energy=20>",  # who comes first in every tie
        "add Aoi party=yes courage=2 finesse=1 fate=3 wounds=99 energy=20",
        "add Kenji party=yes finesse=1 wounds=99 energy=20",
        f"add {BOSS} alias=Monk finesse=1 energy=20 defense=<14~15> wounds=<250~300> wisdom=<0~2> dan=<1~4>",
        "add Gaki finesse=1 energy=20 wounds=99",
        "add Yari side=ally rank=veteran members=30",
        "condition Aoi Blessed checks=7",  # which brings her near the cap
    ],
    "exigency": [
        "add Aoi party=yes str=4 melee=2 hp=900 armour=1",
        "add Kenji party=yes hp=900 mp=900",
        f"add {BOSS} alias=Monk hp=<5000~7000> mp=<5000~6000> str=<3~5> armour=1",
        "add Gaki hp=900",
        "condition Aoi Blessed checks=10 critical-bonus=5 armour=-3",  # which takes her armour to its floor
    ],
}
WORDS = {
    "unit": ["Aoi", "Kenji", BOSS, "Gaki"],
    "ally": ["Aoi", "Kenji"],
    "foe": [BOSS, "Gaki"],
    "d": [str(face) for face in range(1, 11)],
    "high": ["7,9", "9,10", "8,10", "9,9"],
    "d100": ["2", "6", "30", "55", "80", "90", "93", "99"],
    "n": ["1", "2", "3"],
    "zone": ['"Ally Rear"', '"Ally Front"', '"Enemy Front"', '"Enemy Rear"'],
}
SHARED_PLAY = [
    *["next"] * 3,
    "roll 2d6+{n} dice=3,4",
    "roll 2d6 dice=<1,2~6,5> secret=yes",
    "condition {unit} Marked rounds={n}",
    "add Gaki",
    "hide Kenji|reveal Kenji",
    "heal {unit} {n}",
]
PLAY = {
    "konsei": [
        *["pass", "pass all|next"] * 2,
        "check Aoi courage tn=<9~11> dice={d},{d}",
        "check Kenji courage tn=9 open=yes dice={d},{d}",
        "check Aoi courage tn=11 total=2{n}",
        "check {foe} wisdom tn=5 mod=<0~1> dice={high}",
        "check Aoi courage tn=11 dice=4,5 hold=yes|restart|fate 1+",
        "check {ally} courage tn=5 dice=<4,5~9,8> hold=yes secret=yes|restart|accept",
        "group courage tn=5 dice=4,5,4,5,4,5,4,5",
        "oppose Aoi courage {foe} wisdom dice={high},1,2",
        "oppose {foe} wisdom Kenji courage dice=1,2,{high}",
        "act Aoi|attack {foe} with=Cut dice={high} force=yes",
        "act Kenji|attack Aoi with=Cut dice={high} force=yes",
        "act Kenji|attack {foe} dice=1,{d} force=yes",
        "act {foe}|attack {ally} with=Cut dice={high} force=yes",
        "act {foe}|attack Aoi dice={high} hold=yes force=yes|defend Parry dice={d},{d} force=yes|accept|accept",
        "act {foe}|attack Kenji dice={high} hold=yes force=yes|defend Parry dice=<1,2~1,3> secret=yes force=yes|accept",
        "act {ally}|spend 9 force=yes|apply dice=<9,8~7,10> secret=yes",
        "act {ally}|attack {foe} dice=<1,2~1,3> secret=yes force=yes|attack {foe} dice=1,2 secret=yes force=yes"
        "|attack {foe} dice=1,2 secret=yes force=yes|apply dice=<9,8~7,10>",
        "act Aoi|order Yari attack {foe} dice={high} force=yes",
        *["act {unit}|move {zone} dice={high} force=yes"] * 2,
        "act {unit}|reserve Parry force=yes",
    ],
    "exigency": [
        "check Aoi melee vs=<50~60> dice={d100}",
        "check Aoi melee vs=90 open=yes dice=93",
        "check Kenji str vs=50 dice=99",
        "check Kenji str vs=50 dice=2",
        "check Aoi str vs=20 flat=yes",
        "check {foe} str vs=10 dice=55",
        "check {ally} resistance vs=5 dice={d}",
        "check {ally} resolve vs=5 dice={d}",
        "check {ally} reactions vs=5 dice={d}",
        "check {ally} str vs=10 dice=<50~70> secret=yes",
        "oppose Aoi melee {foe} str dice={d100},{d100}",
        "oppose {foe} str Kenji evasion dice={d100},{d100}",
        *["attack {foe} by={ally} with=Knife dice=8{n},30,{n},{d}"] * 2,
        "attack {foe} by=Aoi with=Knife dice=99,30,{n},{d}",
        *["attack {ally} by={foe} with=Knife dice=8{n},30,{n},{d}"] * 2,
        "attack {ally} by={foe} with=Knife dice=30,{d100},{n},{d}",
        "attack Kenji by={foe} with=Knife dice=<80~85>,20,3,1 secret=yes",
        "hit {ally} damage={n} dice={d}",
        "hit Aoi damage=1 dice=1",
        "hit {ally} damage=1d6 mind=yes dice={n},{d}",
        "move Middle",
    ],
}
SHARED_SECRETS = [
    "add Gaki hidden=yes",
    "note Veiled: {unit} lies",
    "set {unit} notes=Veiled",
    "set-encounter notes=Veiled",
    "roll {n}d6 Veiled secret=yes",
    "condition {unit} Veiled-for-now secret=yes rounds=1",
    "condition {unit} Veiled-till secret=yes until={unit}",
    "condition Aoi Veiled-edit secret=yes|condition Aoi Veiled-edit rounds=3",
    "condition Gaki Dead secret=yes",
    "new-encounter Veiled-trap|add Veiled-guard|remove Aoi|open Encounter",
]
SECRETS = {
    "konsei": [
        "add Veiled-lurker hidden=yes finesse=1 energy=20 presence=3 zone={zone}|check Veiled-lurker fate tn=9",
        "check {unit} courage tn=99 dice=1,1 secret=yes|restart|omen dice=1,5|dismiss",
        "d100 Heavenly",
    ],
    "exigency": [
        "add Veiled-spy hidden=yes side=ally",
        "add Veiled-lurker hidden=yes|hit Veiled-lurker damage=1|check Veiled-lurker str vs=9",
        "oppose Aoi sense {foe} stealth secret=yes",
    ],
}


def filled(template, chance):
    """A word is drawn once for an action, but dice afresh each time."""
    drawn = {word: chance.choice(choices) for word, choices in WORDS.items()}
    return re.sub(
        r"\{(\w+)\}", lambda found: chance.choice(WORDS[found[1]]) if found[1][0] == "d" else drawn[found[1]], template
    )


def gear(game, side_effects):
    if game == "konsei":
        return Kit("Sword", abilities=(attack("Cut", gives=side_effects), defence("Parry")))
    return Gear("Knife", single=Strike(1, 6, 1, pierce=1), effects=tuple(map(Give, side_effects)))


def make_world(new_play, game, *, secretive):
    world = World(new_play(game), secretive=secretive)
    campaign = world.play.campaign
    campaign.run(RenameCampaign("Two worlds"))
    world.set_up(*CAST[game])
    side_effects = (Condition(f"{VEILED} venom", secret=True),) if secretive else ()
    for unit in list(campaign.scene.units):
        campaign.run(SetSheet(unit, gear=(gear(game, side_effects),)))
    campaign.run(WriteNote(NOTE_WITH_SECRETS if secretive else NOTE, shared=True))
    if secretive:
        campaign.run(SetSheet(units_by_name(campaign.scene)["Shuten"], portrait=campaign.file.store_picture(picture())))
    return world


def lay_secret_conditions(play, run, sign):
    """On every unit, every character and all the ground, each with a different hand of the game's modifiers."""
    game = play.campaign.game

    def hand(offset):
        # A unit that cannot act is seen not to, so the two worlds would never again be alike.
        keys = [key for key in game.modifiers if key != IDLE][(run + offset) % HANDS :: HANDS]
        return {key: 1 if key in game.switches else sign * (20 if "critical" in key else 3) for key in keys}

    for name in units_by_name(play.campaign.scene):
        for title, offset, lasts in (("curse", 0, "fight"), ("birthmark", 2, "lifted")):
            modifiers = " ".join(f"{key}={amount}" for key, amount in hand(offset).items())
            play(f'condition "{name}" "{VEILED} {title}" secret=yes lasts={lasts} {modifiers}')
    play.campaign.run(
        SaveRecord(
            ConditionKind(
                condition=Condition("Veiled gas", modifiers=plain_modifiers(hand(4)), secret=True), terrain=True
            )
        )
    )
    for zone in list(play.campaign.scene.zones):
        play.campaign.run(SetZone(zone, {"hazards": "Veiled gas"}))


@pytest.mark.parametrize("sign", [1, -1], ids=["boons", "banes"])
@pytest.mark.parametrize("run", range(HANDS))
@pytest.mark.parametrize("game", content.GAMES)
def test_secrets_change_nothing_that_the_players_are_given_but_the_true_outcome(new_play, game, run, sign):
    chance = random.Random(f"{game} {run} {sign}")
    plain, secretive = make_world(new_play, game, secretive=False), make_world(new_play, game, secretive=True)
    lay_secret_conditions(secretive.play, run, sign)
    assert play_alike(plain, secretive, "start", run)

    actions = [*SHARED_PLAY, *PLAY[game]]
    secrets = [*SHARED_SECRETS, *SECRETS[game]]
    script = [(each, False) for each in actions] + [(each, True) for each in secrets]
    chance.shuffle(script)
    alike = 0
    for number, (template, is_secret) in enumerate(script):
        action = filled(template, chance)
        if is_secret:
            before = secretive.display()
            secretive.act(action, number)
            assert secretive.display() == before, action
        else:
            alike += play_alike(plain, secretive, action, number)
    assert alike > len(actions) // 3, "Too few outcomes were alike for the rest to have been compared."

    given = secretive.handed_out()
    assert given == plain.handed_out()
    assert VEILED not in str(given) and "Shuten" not in str(given) and VEILED in secretive.everything_stored()
    if run < 2:
        assert secretive.sheets() == plain.sheets()
    play_alike(plain, secretive, "finish", run)
