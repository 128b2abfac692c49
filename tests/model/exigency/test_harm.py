import pytest

from gm_companion.model.terms import total
from tests.model.exigency.looking import numbers, plan


def choices(play):
    scene = play.campaign.scene
    return [play.campaign.game.question(scene, prompt).choices for prompt in scene.encounter.prompts]


@pytest.mark.parametrize(
    ("options", "damage", "resisted"),
    [
        ("damage=12 dice=5", 8, False),  # a save of 8 only equals what the armour lets by
        ("damage=12 dice=6", 5, True),
        ("damage=12 pierce=3 dice=6", 11, False),
        ("damage=12 pierce=9 dice=6", 12, False),
        ("damage=12 dice=0", 5, True),
        ("damage=12 mod=2 dice=4", 5, True),
        ("damage=6 dice=9", 1, True),
        ("damage=3 dice=1", 1, True),
        ("damage=2d6+1 dice=6,5,1", 8, False),
    ],
)
def test_armour_less_piercing_comes_off_then_the_save_and_1_always_lands(play, options, damage, resisted):
    play("add Ann vit=4 resistance=1 armour=4 hp=30")
    reply = play(f"hit Ann {options}")
    assert (reply["damage"], reply["resisted"], play.unit("Ann")["hp"]) == (damage, resisted, 30 - damage)


def test_a_hit_on_the_mind_meets_psi_defence_and_resolve_and_takes_mp(play):
    play("add Ann armour=7 psi-reduction=2 psi-defence=3 wil=6 mp=20")
    assert play("hit Ann damage=10 mind=yes dice=6")["damage"] == 5
    assert (play.unit("Ann")["hp"], play.unit("Ann")["mp"]) == (6, 15)


def test_a_save_cancels_the_side_effect(play):
    play("add Ann", "hit Ann damage=4 effect=Prone dice=4")
    assert play.unit("Ann")["conditions"] == []
    play("hit Ann damage=4 effect=Prone dice=3")
    assert play.unit("Ann")["conditions"] == ["Prone"]


def test_a_resistance_marked_as_critically_failed_maximises_the_damage(play):
    play("add Ann armour=2 resistance=9 hp=30")
    assert play("hit Ann damage=2d4+1 critical-failure=yes") == {"damage": 7, "resisted": False, "injuries": 0}


@pytest.mark.parametrize("damage", ["", "damage=lots", "damage=-3", "damage=21d6", "damage=1d6+str", "damage=1d0"])
def test_bad_damage_is_refused(play, damage):
    play("add Ann")
    assert play.refused(f"hit Ann {damage}").startswith(("damage", "Nobody's STR"))


@pytest.mark.parametrize(
    ("left", "damage", "injuries"),
    [(20, 20, 0), (20, 21, 1), (5, 14, 0), (5, 15, 1), (-10, 9, 0), (-10, 10, 1), (-9, 11, 2), (0, 30, 4)],
)
def test_each_full_10_below_0_and_a_hit_larger_than_the_maximum_injure(play, left, damage, injuries):
    play(f"add Ann hp=20 hp-left={left}")
    assert play(f"hit Ann damage={damage} dice=1")["injuries"] == injuries
    assert [prompt.number for prompt in play.campaign.scene.encounter.prompts] == ([injuries] if injuries else [])


def test_an_injury_takes_a_point_from_the_attribute_that_the_gm_chooses(play):
    play("add Ann str=5", "hit Ann damage=10 dice=1", "hit Ann damage=7 mind=yes dice=1")
    assert choices(play) == [("VIT", "STR", "AGI"), ("FOC", "WIL", "INT")]
    play("apply str question=1", "dismiss")
    assert (play.unit("Ann")["str"], numbers(play, "Ann")["hp"], choices(play)) == (4, 9, [])
    assert play("check Ann str vs=0 dice=50")["total"] == 90


def test_two_like_injuries_are_both_owed_even_across_the_start_and_end_of_a_fight(play):
    play("add Ann vit=1 hp=3", "hit Ann damage=4 dice=1", "start", "hit Ann damage=4 dice=1", "finish", "apply vit")
    assert choices(play) == [("STR", "AGI")]


@pytest.mark.parametrize(("mind", "names"), [("no", ("vit", "str", "agi")), ("yes", ("foc", "wil", "int"))])
def test_all_three_attributes_at_0_put_a_character_out_of_the_fight(play, mind, names):
    play("add Ann " + " ".join(f"{name}=1" for name in names))
    assert play(f"hit Ann damage=1000000 mind={mind}")["injuries"] == 3
    for name in names:
        assert play.unit("Ann")["conditions"] == []
        play(f"apply {name}")
    assert (play.unit("Ann")["conditions"], play.log()[-1]) == (["Out of the fight"], "Ann is out of the fight")
    assert "Heal one" in play.refused("out Ann off")
    play(f"heal Ann 5 attribute={names[0]}")
    assert (play.unit("Ann")["conditions"], play.unit("Ann")[names[0]]) == ([], 1)


def test_the_gm_may_put_anyone_out_and_bring_them_back(play):
    play("add Dock tough", "hit Dock damage=9 dice=1", "out Dock tough")
    assert (play.unit("Dock tough")["conditions"], choices(play)) == (["Out of the fight"], [])
    play("out Dock tough off")
    assert play.unit("Dock tough")["conditions"] == []
    assert "is not out" in play.refused("out Dock off")


def test_healing_stops_at_the_maximum(play):
    play("add Ann hp-left=-3 mp-left=1")
    assert (play("heal Ann 4"), play("heal Ann 40 mind=yes")) == ({"healed": 4}, {"healed": 5})
    assert (play.unit("Ann")["hp"], play.unit("Ann")["mp"]) == (1, 6)


def test_a_rest_restores_hp_and_mp_but_not_injuries_or_the_dead(play):
    play("add Ann party=yes hp-left=-3 mp-left=0 injured-agi=1", "add Bob party=yes", "out Ann", "condition Bob Dead")
    play("new-encounter Next")
    assert play.unit("Ann")["hp"] == -3
    play("rest")
    assert play.unit("Ann").items() >= {"hp": 6, "mp": 6, "agi": 1, "conditions": []}.items()
    assert play.unit("Bob")["conditions"] == ["Dead"]
    assert "is dead" in play.refused("heal Bob 1")


@pytest.fixture
def duel(play):
    play("add Ann side=ally str=5 foc=4 melee=2 gear=Hammer,Knife,Shock,Coil,Mind", "add Bob armour=7 hp=40")
    play("start dice=9,1")
    return play


@pytest.mark.parametrize(
    ("options", "damage"),
    [
        ("dice=50,50,6,1", 2),  # 6 + 2 rank, through 7 armour less 1
        ("double=yes dice=50,50,3,1", 6),  # 3 + 5 STR + 2, through 7 less 3
        ("double=yes dice=50,50,3,6", 5),
        ("with=knife dice=50,50,2,1", 1),
        ("with=knife double=yes dice=50,50,6,1", 5),  # 6 + 4 FOC + 2, through 7
        ("double=yes dice=94,50,1", 14),  # a critical hit: 8 + 5 + 2, through 7 less 6
        ("double=yes dice=20,5,1", 14),  # upgraded by Bob's critical failure
        ("double=yes critical-failure=yes dice=50,50", 11),
        ("with=unarmed double=yes dice=50,50,3,1", 3),
    ],
)
def test_an_attack_runs_from_the_checks_to_the_damage(duel, options, damage):
    assert duel(f"attack Bob {options}").items() >= {"hit": True, "damage": damage}.items()
    assert duel.unit("Bob")["hp"] == 40 - damage


@pytest.mark.parametrize("options", ["dice=20,50", "dice=3,6", "other-mod=200 dice=99,50", "mod=-31 dice=50,50"])
def test_a_tie_or_less_is_a_miss_even_on_a_critical(duel, options):
    assert duel(f"attack Bob {options}").items() >= {"hit": False, "damage": 0}.items()
    assert duel.unit("Bob")["hp"] == 40


def test_an_attack_with_its_injury_and_side_effect_is_one_undo_step(duel):
    duel("set Bob hp=2 armour=0")
    before = duel.records()
    assert duel("attack Bob with=shock dice=50,50,4,1")["injuries"] == 1
    assert (duel.unit("Bob")["conditions"], len(choices(duel))) == (["Stunned"], 1)
    duel("undo")
    assert duel.records() == before
    duel("redo", "next")
    assert duel.unit("Bob")["conditions"] == ["Stunned"]
    duel("next")
    assert duel.unit("Bob")["conditions"] == []


def test_a_weapon_widens_the_critical_range_and_raises_the_bonus(duel):
    roller = plan(duel, "attack Bob with=coil").contest.roller
    assert (roller.what, roller.succeeds_from, total(roller.critical_terms)) == ("Ranged", 93, 70)


def test_a_psionic_attack_is_opposed_by_psi_defence_and_takes_mp(duel):
    assert plan(duel, "attack Bob with=mind").contest.against.what == "Psi Defence"
    duel("attack Bob with=mind dice=60,50,4,1")
    assert (duel.unit("Bob")["hp"], duel.unit("Bob")["mp"]) == (40, 2)


def test_conditions_and_hazards_bear_on_an_attack(duel):
    duel("set-area Far hazards=Cover", "condition Ann Aiming damage=2", "condition Bob Cracked armour")
    found = plan(duel, "attack Bob")
    assert (found.contest.roller.modifier, found.contest.against.modifier) == (70, 40)
    assert duel("attack Bob dice=50,50,6,1")["damage"] == 6


def test_an_ally_or_the_fallen_is_attacked_only_with_an_override(duel):
    duel("add Cat side=ally", "out Bob")
    assert "own side" in duel.refused("attack Cat")
    assert "out of the fight" in duel.refused("attack Bob")
    assert "both sides" in duel.refused("attack Ann force=yes")
    assert "Too few dice" in duel.refused("attack Cat force=yes dice=50")
    assert duel("attack Cat force=yes dice=60,50")["hit"]
    duel("finish")
    assert "has not started" in duel.refused("attack Cat")
