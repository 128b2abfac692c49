"""Each ability of characters.toml, played."""

import pytest

from gm_companion import content
from gm_companion.model.abilities import counters, faults
from gm_companion.model.abilities.records import Ability, Condition, Heal
from gm_companion.model.konsei.costs import order_cost
from tests.model.konsei.gear import CUT, arm, attack, defence, unit_of

SWORD = (attack("Cut", skill="Swordsmanship"), defence("Parry", skill="Swordsmanship"))


def fight(play, fields, *lines, foe=""):
    """Aoi (Energy 13, +2) acts first, across the Fronts from an Oni (Energy 10, Defense 14, 9 Wounds)."""
    play(f"add Aoi side=ally courage=2 finesse=3 wounds=5 {fields}", f"add Oni rank=elite wounds=9 defense=14 {foe}")
    arm(play, "Aoi", *SWORD)
    arm(play, "Oni", CUT, attack("Throw", reach="far"), name="Club")
    play(*lines, "start")


def energy(play, name="Aoi"):
    return play.unit(name)["energy"]


def modifier(play, line):
    return play(f"{line} dice=1,2")["total"] - 3


def questions(play):
    return play.campaign.scene.encounter.prompts


def test_every_entry_can_be_played_and_says_whose_it_is(play):
    for entry in content.toml("konsei/characters.toml")["entries"]:
        assert entry["source"] in ("Published", "Published in part", "Ours")
    for kit in play.campaign.game.stock_kits():
        assert not list(faults.of_gear(play.campaign.scene, kit)), kit.name


def test_sword_guard_reserves_a_sword_defence_for_1_less_even_down_to_0(play):
    fight(play, "swordsmanship=licensed")
    play("reserve Parry")
    assert (energy(play), play.unit("Aoi")["reserved"]) == (13, ("Parry",))
    play("reserve Evade")
    assert energy(play) == 11


def test_sword_guard_does_not_cheapen_an_improvised_defence(play):
    fight(play, "swordsmanship=licensed")
    play("act Oni", "attack Aoi with=Cut dice=6,7 hold=yes", "defend Parry dice=9,8")
    assert energy(play) == 11


def test_offense_defense_unity_counters_for_no_further_energy(play):
    fight(play, "swordsmanship=master dan=2")
    play("reserve Parry", "act Oni", "attack Aoi with=Cut dice=6,7,9,8")
    assert play.unit("Aoi")["wounds"] == 5
    play("apply Cut dice=6,7")
    assert (play.unit("Oni")["wounds"], energy(play)) == (8, 13)


def test_a_saints_melee_attacks_always_hit(play):
    fight(play, "swordsmanship=saint dan=10")
    arm(play, "Aoi", attack("Punch"), attack("Shot", reach="far"), name="Others")
    assert play("attack Oni with=Punch dice=1,2")["wounds"] == 1
    assert play("attack Oni with=Shot dice=1,2")["wounds"] == 0


def test_immovable_formation_adds_4_to_domination_and_roots_the_samurai(play):
    fight(play, "class=Samurai")
    before = play.zone("Ally Front")["allies"]
    play("use Immovable Formation")
    assert (play.zone("Ally Front")["allies"] - before, energy(play)) == (4, 10)
    assert "Immovable Formation" in play.refused('move "Ally Rear"')


def test_attitude_of_sen_lifts_the_first_attack_and_costs_defense_when_it_is_left(play):
    fight(play, "swordsmanship=licensed breath=12", "equip Aoi Katori")
    play("use Attitude of Sen")
    assert energy(play) == 11
    assert [modifier(play, "attack Oni with=Cut") for _ in range(2)] == [7, 4]
    play("use Checking Stance")
    assert play.unit("Aoi")["defense"] == 8
    play("next", "act Aoi")
    assert play.unit("Aoi")["defense"] == 10


@pytest.mark.parametrize(("dice", "wounds"), [("6,7,6,7,6,7", 5), ("6,7,1,2,6,7", 2)])
def test_heaven_earth_man_rolls_three_attacks_and_deals_2_more_if_all_hit(play, dice, wounds):
    fight(play, "swordsmanship=master dan=2 breath=9", "equip Aoi Katori")
    assert play(f"attack Oni with=Heaven-Earth-Man dice={dice}")["wounds"] == wounds
    assert (play.unit("Oni")["wounds"], energy(play)) == (9 - wounds, 9)
    assert "one use" in play.refused("attack Oni with=Heaven-Earth-Man")


def test_muto_disarms_and_gives_one_attack_with_that_weapon(play):
    fight(play, "swordsmanship=licensed", "equip Aoi Yagyu", foe="courage=3")
    play("use Muto on=Oni dice=4,5,4,6")  # 9 + Finesse 3 + 2, against 10 + Courage 3
    play("apply Cut dice=6,7")
    assert (play.unit("Oni")["wounds"], energy(play)) == (8, 10)
    play("act Oni")
    assert "Club" in play.refused("attack Aoi with=Cut")


def test_muto_does_nothing_on_a_tie(play):
    fight(play, "swordsmanship=licensed", "equip Aoi Yagyu", foe="courage=3")
    play("use Muto on=Oni dice=4,5,5,6")
    assert not questions(play) and not play.unit("Oni")["conditions"]


def test_family_name_helps_two_skills_and_heartens_own_squads(play):
    squads = ("add Spears side=ally rank=minion members=5", "add Gaki rank=minion members=3")
    fight(play, 'background="Fallen Noble" negotiation=novice intimidation=novice deceit=novice', *squads)
    skills = ("negotiation", "intimidation", "deceit")
    assert [modifier(play, f"check Aoi {skill} tn=11") for skill in skills] == [2, 2, 0]
    assert [play.unit(name)["cohesion"] for name in ("Spears", "Gaki")] == [4, 3]


def test_summon_retainers_brings_three_veterans_from_dan_5_at_no_cost(play):
    fight(play, 'background="Fallen Noble" dan=4')
    assert "Dan 5" in play.refused("use Summon Retainers")
    play("set Aoi dan=5", "use Summon Retainers")
    shown = play.unit("Retainers")
    assert [shown[key] for key in ("side", "rank", "members", "wounds")] == ["ally", "veteran", 3, 2]
    assert energy(play) == 13


def test_child_of_the_earth_helps_physique_checks_and_the_squads_in_its_zone(play):
    squads = [f'add {name} side=ally rank=minion members=5 zone="Ally {name}"' for name in ("Front", "Rear")]
    fight(play, 'background="Child of the Earth"', *squads)
    assert [modifier(play, f"save Aoi {attribute} tn=11") for attribute in ("physique", "wisdom")] == [1, 0]
    play("set Front cohesion=1", "set Rear cohesion=1", "pass all")
    assert [play.unit(name)["cohesion"] for name in ("Front", "Rear")] == [2, 1]


def test_capital_gives_3_more_starting_gold(play):
    play("add Aoi gold=5", "set Aoi background=Capital")
    assert counters.left(play.campaign.scene, unit_of(play, "Aoi"), "Gold") == 8


def test_a_legendary_wanderer_has_two_elite_allies_in_each_fight(play):
    fight(play, 'background="Legendary Wanderer"')
    for _ in range(2):
        comrades = [unit for unit in play("show")["units"] if unit["name"].startswith("Old comrade")]
        assert [(unit["side"], unit["rank"]) for unit in comrades] == [("ally", "elite")] * 2
        play("finish", "start")


@pytest.mark.parametrize(("kind", "away"), [("outside", "Hills"), ("plain", "Ally Front")])
def test_a_deathless_wanderer_goes_outside_and_returns_next_round_with_3(play, kind, away):
    fight(play, 'background="Deathless Wanderer"', f"add-zone Hills kind={kind}")
    play("wound Aoi 5")
    assert (play.unit("Aoi")["zone"], play.unit("Aoi")["wounds"]) == (away, 3)
    play("act Oni", "attack Aoi with=Throw dice=9,8", "pass all", "next")
    shown = play.unit("Aoi")
    assert (shown["zone"], shown["wounds"], shown["conditions"], play.active) == ("Ally Front", 3, [], "Aoi")


def test_a_hero_gives_all_allied_attacks_1(play):
    fight(play, "background=Hero", "add Kenji side=ally")
    play('place Aoi "Ally Rear"', "act Kenji")
    assert modifier(play, "attack Oni") == 1
    play("act Oni")
    assert modifier(play, "attack Kenji with=Cut") == 0


def test_tengu_wings_fly_between_outside_and_any_zone_for_1_and_enter_the_core_freely(play):
    fight(play, "class=Tengushi", "add-zone Outside kind=outside", "add-zone Core kind=core")
    play("move Outside", 'move "Enemy Front"')
    assert (play.unit("Aoi")["zone"], energy(play)) == ("Enemy Front", 11)
    play("move Core")
    assert (play.unit("Aoi")["zone"], energy(play)) == ("Core", 9)


@pytest.mark.parametrize(("maneuver", "d100", "left"), [("Throw", ",5,10", 5), ("Throw", ",5,1", 4), ("Cut", "", 4)])
def test_tengu_wings_avoid_a_ranged_hit_on_01_to_50(play, maneuver, d100, left):
    fight(play, "class=Tengushi")
    play("act Oni", f"attack Aoi with={maneuver} dice=9,8{d100}")
    assert play.unit("Aoi")["wounds"] == left


def test_an_automaton_ignores_fear_and_poison_and_cannot_be_healed(play):
    fight(play, "class=Autonomous")
    gives = [Condition(tag.title(), tags=(tag,)) for tag in ("fear", "poison", "mud")]
    arm(play, "Oni", attack("Breath", gives=gives), name="Maw")
    arm(play, "Aoi", Ability("Bandage", effects=(Heal(),)), name="Box")
    play("act Oni", "attack Aoi with=Breath dice=9,8", "act Aoi", "use Bandage")
    assert (play.unit("Aoi")["conditions"], play.unit("Aoi")["wounds"]) == (["Mud"], 4)


def test_a_puppeteer_runs_a_puppet_in_another_zone(play):
    fight(play, "class=Puppeteer", "add-zone Core kind=core")
    play('use Raise the Puppet zone="Ally Rear"')
    puppet = play.unit("Puppet")
    assert (puppet["zone"], puppet["energy"], puppet["cohesion"]) == ("Ally Rear", 6, None)
    assert "orders" in play.refused('order Puppet move "Ally Front"')
    play("act Puppet", 'move "Ally Front"', "move Core")
    assert (play.unit("Puppet")["zone"], energy(play, "Puppet")) == ("Core", 2)


def test_a_scholar_gives_energy_to_an_ally(play):
    fight(play, "class=Scholar", "add Kenji side=ally")
    play("use Timely Counsel on=Kenji")
    assert (energy(play), energy(play, "Kenji")) == (11, 12)


def test_an_onmyoji_seals_an_enemy(play):
    fight(play, "class=Onmyoji wisdom=2")
    play("use Binding Seal on=Oni dice=4,5,4,5", "act Oni")
    assert play.unit("Oni")["defense"] == 12 and "Sealed" in play.refused('move "Enemy Rear"')


@pytest.mark.parametrize(("foe", "wounds"), [("tags=yoma", 2), ("", 1)])
def test_an_esoteric_monks_mantra_hurts_yoma_more(play, foe, wounds):
    fight(play, "class=Esoteric", foe=foe)
    assert play("attack Oni with=Wrathful dice=9,8")["wounds"] == wounds


def test_a_pure_land_monk_rallies_squads(play):
    fight(play, "class=Pure", "add Spears side=ally rank=minion members=5")
    play("use Calling the Name")
    assert play.unit("Spears")["cohesion"] == 4


@pytest.mark.parametrize(
    ("fields", "line", "bonus"),
    [
        ("class=Shugenja", "save Aoi wisdom tn=11", 1),
        ("background=Mountain", "check Aoi scouting tn=11", 2),
        ('gear="Iron Nerve"', "save Aoi courage tn=11", 2),
        ('gear="Sure Footed"', 'move "Enemy Front"', 2),
        ("background=Street", 'move "Enemy Front"', 1),
        ('gear="Keen Eye"', "check Aoi perception tn=11", 1),
        ('gear="Seasoned Hand"', "check Aoi riding tn=11", 1),
        ('gear="Seasoned Hand"', "save Aoi courage tn=11", 0),
        ('gear="Close Fighter" zone=Core', "attack Gaki", 1),
        ('gear="Unseen Approach" zone=Flank', "attack Yoko", 2),
    ],
)
def test_our_own_traits_help_the_rolls_that_they_name(play, fields, line, bonus):
    play("add-zone Core kind=core", "add-zone Flank kind=flank", "add Gaki zone=Core", "add Yoko zone=Flank")
    play("add Oni rank=elite", "add Aoi side=ally finesse=3", "start")
    play(f"set Aoi {fields}")
    with_it = modifier(play, line)
    play("undo", "set Aoi class=none background=none gear=none")
    assert with_it - modifier(play, line) == bonus


def test_our_own_traits_change_the_numbers_that_they_name(play):
    play('add Aoi side=ally gear="Tough, Lucky, Drillmaster, Quick Start, Chosen Ground" background=Old')
    play("add Oni finesse=1", "start")
    shown = play.unit("Aoi")
    assert (shown["wounds"], shown["fate"], shown["defense"], play.active) == (4, 2, 11, "Aoi")
    assert (order_cost(play.campaign.scene, unit_of(play, "Aoi")), play.zone("Ally Front")["allies"]) == (1, 3)


@pytest.mark.parametrize(("foe", "wounds"), [("tags=yoma", 0), ("", 1)])
def test_a_temple_foundling_is_harder_for_yoma_to_hit(play, foe, wounds):
    fight(play, "background=Temple", foe=foe)
    assert play("act Oni", "attack Aoi with=Cut dice=4,6")["wounds"] == wounds
