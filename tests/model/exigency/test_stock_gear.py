"""Each piece of gear and each ready condition in the library, played."""

import re
from pathlib import Path

import pytest

from gm_companion import content
from gm_companion.model.terms import total
from tests.model.exigency.looking import left, numbers, order, plan, questions


@pytest.fixture
def armed(play):
    """Ann has the gear named, and acts. Dee stands with her, and Bob and Cid one area off. Checks are +20, saves +1."""

    def arm(gear):
        play(f'add Ann party=yes hp=30 mp=30 gear="{gear}"', "add Dee side=ally hp=30 mp=30")
        play("add Bob hp=30 area=Middle", "add Cid hp=30 area=Middle", "start dice=9,3,7,5")
        return play

    return arm


def hp(play, *names):
    return [play.unit(name)["hp"] for name in names]


def borne(play, name):
    return play.unit(name)["conditions"]


def roller(play, what):
    return plan(play, f"check Ann {what} vs=0").roller


def next_round(play):
    now = play("show")["round"]
    while play("next")["round"] == now:
        pass


def test_every_piece_is_named_in_this_file():
    played = Path(__file__).read_text(encoding="utf-8")
    names = [entry["name"] for entry in content.toml("exigency/gear.toml")["entries"]]
    assert [name for name in names if not re.search(f'["(,]{re.escape(name)}[",]', played)] == []


@pytest.mark.parametrize(
    ("gear", "what", "bonus"),
    [
        ("Intrusion deck", "tech", 20),
        ("Analyst's deck", "analysis", 20),
        ("Motion tracker", "sense", 20),
        ("Lock spoofer", "tech tags=locks", 30),
        ("Chameleon weave", "stealth", 20),
        ("Silver tongue", "social", 10),
    ],
)
def test_a_bonus_to_one_kind_of_check(armed, gear, what, bonus):
    play = armed(gear)
    assert (roller(play, what).modifier, roller(play, "medic").modifier) == (20 + bonus, 20)


def test_a_consumable_runs_out_stays_spent_and_more_from_the_library_adds_to_it(armed):
    play = armed("Stim tab")
    play("use Stim", "use Stim on=Dee")
    assert (roller(play, "str").succeeds_from, borne(play, "Dee")) == (93, ["Stimmed"])
    assert "Needs 1 Stim tab" in play.refused("use Stim")
    play("finish", "rest")
    assert left(play, "Ann", "Stim tab") == 0
    play("equip Ann Stim", "use Stim by=Ann", "equip Ann Stim")
    assert left(play, "Ann", "Stim tab") == 3


def test_a_consumable_that_was_thrown_away_comes_back_whole(armed):
    play = armed("Stim tab")
    play("use Stim", "set Ann gear=none", "equip Ann Stim")
    assert left(play, "Ann", "Stim tab") == 2


def test_redline_widens_criticals_for_three_rounds_and_then_crashes(armed):
    play = armed("Redline")
    play("use Redline")
    states = []
    for _ in range(6):
        states.append((roller(play, "str").succeeds_from, roller(play, "str").modifier))
        next_round(play)
    assert states == [(86, 20)] * 3 + [(96, 10)] * 2 + [(96, 20)]


def test_ironblood(armed):
    play = armed("Ironblood")
    play("use Ironblood")
    assert (numbers(play, "Ann")["base-resistance"], play("attack Bob dice=60,50,3,1")["damage"]) == (3, 5)


def test_quicksilver(armed):
    play = armed("Quicksilver")
    play("use Quicksilver on=Dee")
    assert order(play) == ["Ann", "Dee", "Bob", "Cid"]
    assert plan(play, "attack Dee by=Bob").contest.against.modifier == 40


def test_knitter_heals_at_each_turn_for_as_long_as_it_lasts(armed):
    play = armed("Knitter")
    play("set Dee hp-left=10", "use Knitter on=Dee")
    for _ in range(4):
        next_round(play)
    assert hp(play, "Dee") == [16]


def test_clearhead(armed):
    play = armed("Clearhead")
    play("set Ann mp-left=1", "condition Ann Rattled", "condition Ann Poisoned", "use Clearhead dice=4")
    assert (play.unit("Ann")["mp"], borne(play, "Ann")) == (5, [])


def test_a_medkit_works_outside_a_fight_and_stops_bleeding_even_on_a_failure(play):
    play('add Ann party=yes int=4 gear="Medkit"', "add Dee party=yes hp=30 hp-left=9", "condition Dee Bleeding")
    assert "by=UNIT" in play.refused("use Medkit on=Dee")
    play("use Medkit by=Ann on=Dee dice=10")
    assert (hp(play, "Dee"), borne(play, "Dee")) == ([9], [])
    play("use Medkit by=Ann on=Dee dice=11,5")
    assert (hp(play, "Dee"), left(play, "Ann", "Medkit")) == ([9 + 5 + 4], 1)
    assert play("options Ann")["options"][-1].items() >= {"name": "Medkit", "chance": "9/10"}.items()


def test_a_surgical_rig_mends_injuries_once_between_rests(armed):
    play = armed("Surgical rig")
    play("finish", "set Dee injured-str=2", "use Surgical by=Ann on=Dee dice=90")
    assert play.unit("Dee")["str"] == 1
    assert "one use" in play.refused("use Surgical by=Ann on=Dee")
    play("rest", "use Surgical by=Ann on=Dee dice=90")
    assert play.unit("Dee")["str"] == 2


def test_a_trauma_injector_is_offered_at_0_hp(armed):
    play = armed("Trauma injector")
    play("hit Ann damage=30 dice=1", "apply dice=3,4")
    assert (hp(play, "Ann"), left(play, "Ann", "Trauma injector")) == ([7], 0)


def test_a_targeting_visor_helps_one_shot(armed):
    play = armed("Targeting visor,Slug pistol")
    play("use Lock on")
    assert [play("attack Bob dice=10,90")["total"] for _ in range(2)] == [50, 30]


def test_a_pocket_drone_fights_for_its_owner_until_the_fight_is_over(armed):
    play = armed("Pocket drone")
    play("use Pocket")
    assert play.unit("Pocket drone")["side"] == "ally" and play.unit("Pocket drone")["initiative"]
    play("finish")
    assert "Pocket drone" not in play.names()


def test_a_frag_grenade_hurts_all_in_an_area_and_less_on_a_poor_throw(armed):
    play = armed("Frag grenade")
    assert "area" in play.refused("use Frag")
    play("place Dee Middle", "equip Cid Ablative")
    assert play("use Frag area=Middle dice=31,3,3,1,4,4,1,5,5,1")["damage"] == 6 + 8 + 7
    assert hp(play, "Ann", "Dee", "Bob", "Cid") == [30, 24, 22, 23]
    assert play("use Frag on=Bob dice=30,6,1,6,1,6,1")["damage"] == 6 + 6 + 3


def test_a_flash_grenade_blinds_those_who_fail_to_react_for_their_next_turn(armed):
    play = armed("Flash grenade")
    play("use Flash area=Middle dice=8,9", "next")
    assert (borne(play, "Cid"), plan(play, "attack Ann").contest.roller.modifier) == ([], -20)
    play("next")
    assert borne(play, "Bob") == []


def test_a_smoke_grenade_fills_even_an_empty_area(armed):
    play = armed("Smoke grenade")
    play("use Smoke area=Far", "move Far")
    assert roller(play, "sense").modifier == 10


def test_an_incendiary_grenade_leaves_a_fire_that_burns_whoever_stays(armed):
    play = armed("Incendiary grenade")
    play("use Incendiary area=Middle dice=60,6,1,1,9")
    assert (borne(play, "Bob"), borne(play, "Cid"), hp(play, "Cid")) == (["Burning"], [], [29])
    next_round(play)
    assert hp(play, "Cid") < [29]


def test_a_pulse_grenade_stalls_only_machines(armed):
    play = armed("Pulse grenade")
    play("set Bob tags=machine armour=7", "use Pulse area=Middle dice=4,4,1")
    assert (hp(play, "Bob", "Cid"), play("next")["active"]) == ([22, 30], "Cid")


def test_a_flamer_spends_fuel_and_sets_its_target_burning_at_each_turn(armed):
    play = armed("Flamer")
    play("attack Bob dice=60,50,5,1", *["attack Cid dice=10,90"] * 2)
    assert "Needs 1 Fuel" in play.refused("attack Cid")
    play("use Change tank")
    assert (left(play, "Ann", "Fuel"), borne(play, "Bob")) == (3, ["Burning"])
    for _ in range(5):
        next_round(play)
    assert sum("Burning," in line and line.startswith("Bob loses") for line in play.log()) == 3


@pytest.mark.parametrize(("gear", "condition"), [("Ripsaw", "Bleeding"), ("Dart thrower", "Poisoned")])
def test_bleeding_and_poison_pass_armour_each_turn_but_mean_nothing_to_a_machine(armed, gear, condition):
    play = armed(gear)
    play('equip Cid "Machine body"', "attack Bob dice=60,50,4,1", "attack Cid dice=60,50,4,1", "set Bob armour=9")
    assert (borne(play, "Bob"), borne(play, "Cid")) == ([condition], [])
    next_round(play)
    next_round(play)
    assert hp(play, "Bob", "Cid") == [24, 26]


def test_an_autocarbine_fires_bursts_and_reloads(armed):
    play = armed("Autocarbine")
    assert play("use Burst on=Bob dice=71,50,70,50,71,50,4,1,5,1")["damage"] == 9
    play("attack Bob")
    assert left(play, "Ann", "Rounds") == 5
    play("use Reload")
    assert left(play, "Ann", "Rounds") == 9


def test_ablative_plates(armed):
    play = armed("Ablative plates")
    assert [play(f"hit Ann damage=9 {tags} dice=1")["damage"] for tags in ("", "tags=blast")] == [8, 6]


def test_a_sealed_suit_keeps_out_vacuum_and_some_fire(armed):
    play = armed("Sealed suit")
    play("set-area Near hazards=Vacuum", "set Dee armour=9")
    next_round(play)
    assert hp(play, "Ann") == [30] and hp(play, "Dee") < [30]
    assert play("hit Ann damage=9 tags=fire dice=1")["damage"] == 7


def test_a_deflector_turns_one_shot_in_a_fight(armed):
    play = armed("Deflector")
    play("equip Bob Slug")
    lines = ("with=unarmed", "with=slug", "with=slug")
    assert [play(f"attack Ann by=Bob {line} dice=90,10")["hit"] for line in lines] == [True, False, True]


def test_a_psi_baffle_guards_the_mind_and_smothers_its_powers(armed):
    play = armed("Psi baffle,Kinetic ward")
    assert numbers(play, "Ann")["psi-reduction"] == 2
    assert "Psi baffle" in play.refused("use Kinetic")


def test_hard_to_kill(play):
    play('add Ann gear="Hard to kill"')
    assert (play.unit("Ann")["hp"], numbers(play, "Ann")["base-resistance"]) == (10, 1)
    play("set Ann hp-left=5")
    assert numbers(play, "Ann")["base-resistance"] == 3


def test_deadeye(armed):
    play = armed("Deadeye")
    assert [roller(play, what).succeeds_from for what in ("ranged", "melee")] == [93, 96]
    assert total(roller(play, "ranged").critical_terms) == 50


def test_an_old_hand_steadies_the_allies_who_stand_with_her(armed):
    play = armed("Old hand")
    assert [numbers(play, name)["base-resolve"] for name in ("Dee", "Bob")] == [2, 1]
    play("move Middle")
    assert [numbers(play, name)["base-resolve"] for name in ("Dee", "Bob")] == [1, 1]


def test_a_counterpuncher_answers_a_missed_blow_once_a_round(armed):
    play = armed("Counterpuncher,Knife")
    play("attack Ann by=Bob dice=10,90", "apply")
    assert [choice.split()[0] for choice in questions(play)[0].choices] == ["Knife", "Unarmed"]
    play("apply Knife dice=60,50,5,1", "attack Ann by=Cid dice=10,90")
    assert (hp(play, "Bob"), questions(play)) == ([25], [])


def test_a_bad_temper_adds_to_the_next_blow(armed):
    play = armed("Bad temper")
    play("hit Ann damage=1")
    assert [play("attack Bob dice=60,50,3,1")["damage"] for _ in range(2)] == [5, 3]


def test_second_wind(armed):
    play = armed("Second wind")
    play("set Ann hp-left=1", "use Second dice=4")
    assert (hp(play, "Ann"), play("options")["options"][-1]["uses_left"]) == ([7], 0)


@pytest.mark.parametrize(
    ("gear", "rest", "price", "conditions"),
    [
        ("Kinetic shove", "on=Bob dice=60,50,5,1", 1, {"Bob": ["Prone"]}),
        ("Kinetic shove", "on=Bob dice=10,50", 1, {}),
        ("Kinetic ward", "on=Dee", 2, {"Dee": ["Warded"]}),
        ("Hold still", "on=Bob dice=60,50", 3, {"Bob": ["Paralysed"]}),
        ("Wave of dread", "on=Bob,Cid dice=9,8", 2, {"Cid": ["Rattled"]}),
    ],
)
def test_a_psionic_ability_costs_mp(armed, gear, rest, price, conditions):
    play = armed(gear)
    play(f"use {gear} {rest}")
    assert play.unit("Ann")["mp"] == 30 - price
    assert {name: borne(play, name) for name in play.names() if borne(play, name)} == conditions


def test_soothe_is_for_another(armed):
    play = armed("Soothe")
    assert "not for Ann" in play.refused("use Soothe on=Ann")
    play("set Dee mp-left=1", "use Soothe on=Dee dice=60,3")
    assert (play.unit("Dee")["mp"], play.unit("Ann")["mp"]) == (6, 28)


def test_surface_thoughts_reminds_the_gm(armed):
    play = armed("Surface thoughts")
    play("use Surface on=Bob dice=60,50")
    assert "thinking" in questions(play)[0].text


def test_the_sample_party_carries_each_kind_of_gear(new_play):
    scene = new_play("exigency", sample=True).campaign.scene
    kinds = {gear.kind for unit in scene.units.values() for gear in scene.character(unit).sheet.gear}
    assert kinds == {"weapon", "equipment", "aspect", "psionic", "stimulant"}


@pytest.mark.parametrize("machine", ["Sentry drone", "Loader frame", "Security automaton"])
def test_a_pulse_grenade_harms_the_librarys_machines(armed, machine):
    play = armed("Pulse grenade")
    play(f'summon "{machine}" area=Middle')
    (before,) = hp(play, machine)
    play("use Pulse area=Middle dice=4,4,1")
    assert hp(play, machine) < [before]
