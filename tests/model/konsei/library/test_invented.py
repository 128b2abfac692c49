"""Abilities that the stock lacks can be written as data, and are then played."""

import tomllib
from pathlib import Path

import msgspec
import pytest

from gm_companion.model.abilities import faults
from gm_companion.model.abilities.records import Ability
from tests.model.konsei.gear import arm
from tests.model.konsei.library.arena import POST, next_round, of, questions

WRITTEN = tomllib.loads(Path(__file__).with_name("invented.toml").read_text(encoding="utf-8"))
INVENTED = {name: msgspec.convert(fields | {"name": name}, Ability) for name, fields in WRITTEN.items()}


@pytest.fixture
def knowing(play):
    """Aoi (+0, Defense 10, 3 Wounds) acts first, and then a Post across the Fronts."""

    def start(name, *lines):
        play("add Aoi side=ally", f"add Post {POST}", "set Post energy=8", *lines)
        arm(play, "Aoi", INVENTED[name], kind="traits")
        play("start")
        return play

    return start


def test_the_editor_would_take_each_of_them(play):
    found = {name: list(faults.of_ability(play.campaign.scene, each)) for name, each in INVENTED.items()}
    assert {name: each for name, each in found.items() if each} == {}


def test_a_bodyguard_takes_one_hit_a_round(knowing):
    play = knowing("Bodyguard", "add Heir side=ally energy=1")
    play("act Post", "attack Heir dice=5,6", "attack Heir dice=5,6")
    assert of(play, "wounds", "Aoi", "Heir") == [2, 2]


def test_a_taunt_hinders_attacks_on_all_but_the_taunter(knowing):
    play = knowing("Taunt", "add Heir side=ally energy=1", "set Post breath=6")
    play("use Taunt on=Post dice=5,6,1,2", "act Post")
    assert [play(f"attack {name} dice=3,4")["total"] for name in ("Aoi", "Aoi", "Heir")] == [7, 7, 4]


def test_a_riposte_stance_answers_a_miss_for_nothing(knowing):
    play = knowing("Riposte stance")
    play("use Riposte", "act Post", "attack Aoi dice=1,2", "apply dice=6,7")
    assert (play.unit("Post")["wounds"], play.unit("Aoi")["energy"]) == (19, 8)


def test_an_execution_needs_a_target_at_half_its_wounds(knowing):
    play = knowing("Execute")
    play.refused("attack Post with=Execute dice=6,7")
    assert play("wound Post 10", "attack Post with=Execute dice=6,7")["wounds"] == 3


def test_a_charge_ends_in_its_targets_zone_even_on_a_miss(knowing):
    play = knowing("Charge")
    play("attack Post with=Charge dice=1,2")
    assert play.unit("Aoi")["zone"] == "Enemy Front"


def test_momentum_helps_the_attack_that_follows_a_move(knowing):
    play = knowing("Momentum", "place Aoi ally-rear", "set Aoi breath=6")
    play("move ally-front")
    assert [play("attack Post dice=3,4")["total"] for _ in range(2)] == [9, 7]


def test_a_rally_gives_cohesion_by_presence_and_a_critical_brings_one_back(knowing):
    play = knowing("Rally", "set Aoi presence=2 agitation=novice", "summon Yari-squad side=ally")
    play("wound Yari 1", "use Rally dice=5,5")
    assert (play.unit("Yari squad")["cohesion"], play.unit("Yari squad")["members"]) == (5, 5)


def test_an_ambush_deals_more_and_reveals_its_user(knowing):
    play = knowing("Ambush", "hide Aoi")
    assert [play("attack Post dice=6,7")["wounds"] for _ in range(2)] == [2, 1]
    assert not play.unit("Aoi")["hidden"]


def test_a_first_draw_is_quicker_than_whoever_has_yet_to_act(knowing):
    play = knowing("First draw")
    assert play("attack Post dice=3,4")["total"] == 9
    assert play("act Post", "spend 1", "act Aoi", "attack Post dice=3,4")["total"] == 7
    next_round(play)
    assert play("attack Post dice=3,4")["total"] == 9


def test_a_parting_blow_catches_whoever_leaves(knowing):
    play = knowing("Parting blow", "place Post ally-front")
    play("act Post", "move enemy-front", "apply dice=6,7")
    assert play.unit("Post")["wounds"] == 19


def test_back_to_back_needs_a_friend_who_stands(knowing):
    play = knowing("Back to back", "summon Ashigaru side=ally")
    assert play.unit("Aoi")["defense"] == 12
    play("wound Ashigaru 1")
    assert play.unit("Aoi")["defense"] == 10


def test_a_war_fan_has_a_friend_attack_for_nothing(knowing):
    play = knowing("War fan", "add Heir side=ally energy=1 courage=2")
    play("use War fan on=Heir", "apply dice=4,6")
    assert of(play, "energy", "Aoi", "Heir") + of(play, "wounds", "Post") == [7, 1, 19]


def test_a_banner_adds_its_bearers_presence_to_friends_attacks(knowing):
    play = knowing("Banner", "set Aoi presence=2", "summon Ashigaru side=ally")
    assert play("use Banner", "order Ashigaru attack Post dice=3,4")["total"] == 9


@pytest.mark.parametrize(("save", "conditions"), [("4,6", ["Venom"]), ("5,6", [])])
def test_a_poisoned_blade_calls_for_a_save(knowing, save, conditions):
    play = knowing("Poison blade")
    play(f"attack Post dice=6,7,{save}")
    assert play.unit("Post")["conditions"] == conditions


def test_a_sanctuary_shelters_a_zone_from_yoma(knowing):
    play = knowing("Sanctuary", "summon Oni energy=4")
    play("use Sanctuary zone=ally-front")
    assert [play(f"act {name}", "attack Aoi dice=6,7")["wounds"] for name in ("Oni", "Post")] == [0, 1]


def test_a_drain_heals_its_user_and_takes_energy(knowing):
    play = knowing("Drain")
    play("wound Aoi 2", "attack Post with=Drain dice=6,7")
    assert of(play, "wounds", "Aoi", "Post") + of(play, "energy", "Post") == [2, 19, 6]


def test_a_berserker_is_stronger_at_its_last_wound(knowing):
    play = knowing("Berserk")
    assert play("attack Post dice=4,6")["wounds"] == 0
    assert play("wound Aoi 2", "attack Post dice=4,6")["wounds"] == 2


def test_a_spear_hedge_attacks_whoever_comes_in(knowing):
    play = knowing("Spear hedge")
    play("act Post", "move ally-front dice=8,9")
    assert questions(play) == ["Spear hedge"]
    play("apply dice=6,7")
    assert play.unit("Post")["wounds"] == 19


def test_a_cleave_goes_on_to_another_enemy(knowing):
    play = knowing("Cleave", "summon Ashigaru")
    play("attack Ashigaru dice=6,7", "apply Post", "apply dice=6,7")
    assert (play.unit("Post")["wounds"], play.unit("Aoi")["energy"]) == (19, 8)


def test_a_second_wind_keeps_a_lords_squads_from_losing_heart(knowing):
    play = knowing("Second wind", "summon Yari-squad side=ally")
    play("wound Aoi 3", "apply")
    assert (play.unit("Aoi")["wounds"], play.unit("Yari squad")["cohesion"]) == (2, 3)


def test_a_death_burst_harms_less_on_a_save(knowing):
    play = knowing("Death burst", "place Post ally-front", "add Heir side=ally energy=1")
    play("wound Aoi 2", "act Post", "attack Aoi dice=5,6,5,6,4,6")
    assert of(play, "wounds", "Post", "Heir") == [19, 1]


def test_thorns_on_both_sides_do_not_go_on_for_ever(knowing):
    play = knowing("Thorns")
    arm(play, "Post", INVENTED["Thorns"], kind="traits")
    play("attack Post dice=6,7")
    assert of(play, "wounds", "Aoi", "Post") == [2, 19]


def test_dread_hinders_the_minions_nearby(knowing):
    play = knowing("Dread", "summon Gaki")
    assert play("act Post", "order Gaki attack Aoi dice=3,4")["total"] == 5
    assert play("attack Aoi dice=3,4")["total"] == 7


def test_lent_energy_may_pass_its_receivers_maximum(knowing):
    play = knowing("Lend breath", "add Heir side=ally energy=6")
    play("use Lend on=Heir")
    assert of(play, "energy", "Aoi", "Heir") == [7, 9]


def test_a_blood_price_buys_energy_with_a_wound(knowing):
    play = knowing("Blood price")
    play("use Blood")
    assert (play.unit("Aoi")["wounds"], play.unit("Aoi")["energy"]) == (2, 13)


@pytest.mark.parametrize(("second", "wounds", "defense"), [("6,7", 2, 8), ("5,7", 1, 12)])
def test_a_flurry_that_lands_whole_leaves_its_target_defenseless(knowing, second, wounds, defense):
    play = knowing("Flurry")
    assert play(f"attack Post with=Flurry dice=6,7,{second}")["wounds"] == wounds
    assert play.unit("Post")["defense"] == defense


def test_a_substitution_avoids_a_hit_and_goes_home(knowing):
    play = knowing("Substitution", "place Aoi enemy-front")
    play("act Post", "attack Aoi dice=8,9 hold=yes", "defend Substitution")
    assert [play.unit("Aoi")[key] for key in ("wounds", "energy", "zone")] == [3, 7, "Ally Front"]


def test_an_avenger_is_roused_by_a_friends_fall(knowing):
    play = knowing("Avenger", "summon Ashigaru side=ally")
    assert play("wound Ashigaru 1", "attack Post dice=3,4")["total"] == 9


def test_a_seal_bars_kata_and_nothing_else(knowing):
    play = knowing("Seal", "equip Post Talisman Shuriken")
    play("use Seal on=Post", "act Post")
    assert "Sealed" in play.refused("attack Aoi with=Talisman dice=5,6")
    assert play("attack Aoi dice=5,6")["wounds"] == 1


def test_a_rout_sends_off_the_troops_that_fail_to_save(knowing):
    play = knowing("Rout", "summon Rabble", "summon Gaki")
    play("use Rout dice=5,7,6,7")
    assert of(play, "members", "Rabble", "Gaki") == [0, 3]


def test_a_creature_may_split_when_it_is_wounded(knowing):
    play = knowing("Split")
    play("wound Aoi 1", "wound Aoi 1")
    assert play.names() == ["Aoi", "Post", "Spawn", "Spawn 2"]
