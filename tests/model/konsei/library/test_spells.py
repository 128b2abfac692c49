"""The four lists of spells, played."""

import pytest

from tests.model.konsei.library.arena import POST, left, next_round, of

LISTS = ("Sorcery", "Exorcism", "Barrier", "Prophecy")


@pytest.fixture
def caster(play):
    """Ren casts at +4 from the Ally Front, and acts first."""

    def start(skill, *lines, dan=1):
        play(f"add Ren party=yes wisdom=2 dan={dan} {skill}=licensed", f"equip Ren {skill} spells", f"add Post {POST}")
        play(*lines, "start")
        return play

    return start


def cast_over_two_breaths(play, spell, rest):
    return play(f"use {spell}", "next", f"use {spell} {rest}")


@pytest.mark.parametrize("skill", LISTS)
def test_each_list_has_its_own_slots_by_dan(caster, skill):
    play = caster(skill)
    for dan, slots in {1: [2, None, None], 2: [2, None, None], 3: [3, 2, None], 5: [4, 3, 2], 10: [4, 3, 2]}.items():
        play(f"set Ren dan={dan}")
        assert [left(play, "Ren", f"{skill} tier {tier}") for tier in (1, 3, 5)] == slots


def test_a_list_opens_at_licensed_and_a_tier_at_its_dan(caster):
    play = caster("Sorcery")
    assert "Dan 5" in play.refused("use Great Shikigami")
    play("set Ren sorcery=trained")
    assert "Licensed" in play.refused("attack Post with=Fireball dice=5,6")


def test_slots_are_spent_hit_or_miss_and_return_only_on_a_rest(caster):
    play = caster("Sorcery", "equip Ren Exorcism spells", "set Ren exorcism=licensed")
    play("attack Post with=Fireball dice=1,2", "attack Post with=Frost dice=5,6", "finish", "start")
    assert "Sorcery tier 1" in play.refused("attack Post with=Fireball dice=5,6")
    assert left(play, "Ren", "Exorcism tier 1") == 2
    play("finish", "rest")
    assert left(play, "Ren", "Sorcery tier 1") == 2


def test_a_fireball_is_against_defense_and_sets_the_zone_on_fire(caster):
    play = caster("Sorcery")
    assert play("attack Post with=Fireball dice=3,4")["wounds"] == 0
    next_round(play)
    reply = play("attack Post with=Fireball dice=3,5")
    assert (reply["total"], reply["wounds"], play.unit("Ren")["energy"]) == (12, 1, 8)
    next_round(play)
    assert of(play, "wounds", "Post", "Ren") == [18, 3]


def test_a_talisman_bullet_reaches_two_zones_and_deals_yoma_2(caster):
    play = caster("Exorcism", "summon Oni zone=enemy-rear energy=2", "place Ren ally-rear")
    play.refused("attack Oni with=Talisman dice=5,6")
    assert play("attack Post with=Talisman dice=5,6")["wounds"] == 1
    assert play("place Ren ally-front", "attack Oni with=Talisman dice=5,6")["wounds"] == 2
    assert play.unit("Ren")["energy"] == 6


def test_a_lesser_shikigami_comes_on_10_with_energy_3_defense_7_and_attack_plus_1(caster):
    play = caster("Sorcery")
    play("use Lesser Shikigami dice=2,3")
    assert play.names() == ["Ren", "Post"]
    play("use Lesser Shikigami dice=2,4")
    shikigami = play.unit("Lesser Shikigami")
    assert [shikigami[key] for key in ("side", "zone", "energy", "defense")] == ["ally", "Ally Front", 3, 7]
    assert (play.unit("Ren")["energy"], left(play, "Ren", "Sorcery tier 1")) == (6, 0)
    assert play("pass", "show")["active"] == "Lesser Shikigami"
    assert play("attack Post dice=5,6")["total"] == 12


def test_a_shikigami_takes_no_orders_has_no_cohesion_and_leaves_after_the_fight(caster):
    play = caster("Sorcery")
    play("use Lesser Shikigami dice=5,6")
    assert "order" in play.refused("order Lesser attack Post dice=5,6")
    assert play.unit("Lesser Shikigami")["cohesion"] is None
    play("finish")
    assert play.names() == ["Ren", "Post"]


def test_a_great_shikigami_takes_3_and_3_and_has_energy_8_defense_9_and_attack_plus_3(caster):
    play = caster("Sorcery", dan=5)
    play("use Great Shikigami")
    assert (play.unit("Ren")["stance"], play.unit("Ren")["energy"]) == ("Great Shikigami", 7)
    play("set Ren breath=9")
    assert "later" in play.refused("use Great Shikigami dice=3,5")
    play("next", "use Great Shikigami dice=3,5")
    assert (play.unit("Ren")["stance"], play.unit("Ren")["energy"], left(play, "Ren", "Sorcery tier 5")) == (None, 4, 1)
    assert (play.unit("Great Shikigami")["energy"], play.unit("Great Shikigami")["defense"]) == (8, 9)
    assert play("next", "attack Post dice=4,5")["total"] == 12


@pytest.mark.parametrize(("dice", "bonus"), [("3,4", 0), ("3,5", 2)])
def test_the_four_gods_guard_on_12_gives_attack_plus_2_for_the_fight(caster, dice, bonus):
    play = caster("Barrier", dan=5)
    cast_over_two_breaths(play, "Four Gods", f"dice={dice}")
    next_round(play)
    assert play("attack Post dice=3,4")["total"] == 7 + bonus
    assert play("finish", "start", "attack Post dice=3,4")["total"] == 7


def test_the_four_gods_guard_gives_five_units_1_more_breath(caster):
    play = caster("Barrier", "add Pal side=ally copies=5 energy=6", dan=5)
    five = 'on="Pal 1, Pal 2, Pal 3, Pal 4, Pal 5'
    play("use Four Gods", "next")
    play.refused(f'use Four Gods {five}, Ren" dice=3,5')
    play(f'use Four Gods {five}" dice=3,5')
    assert of(play, "conditions", "Ren", "Pal 1", "Pal 5") == [[], ["Four Gods' Guard"], ["Four Gods' Guard"]]
    play("next", "spend 6")
    assert play.unit("Pal 1")["energy"] == 0


# Ours


def test_a_thunder_seal_takes_2_and_2_and_strikes_a_zone_through_armour(caster):
    play = caster("Sorcery", "summon Gaki", dan=3)
    play("use Thunder seal", "next", "attack Post with=Thunder dice=2,4,2,4")
    assert (play.unit("Post")["wounds"], play.unit("Gaki")["members"], play.unit("Ren")["energy"]) == (19, 2, 6)


@pytest.mark.parametrize(("dice", "conditions"), [("2,3", []), ("2,4", ["Bound"])])
def test_a_shadow_stitch_binds_several_on_10(caster, dice, conditions):
    play = caster("Sorcery", "summon Gaki", dan=3)
    cast_over_two_breaths(play, "Shadow stitch", f"on=Post,Gaki dice={dice}")
    assert of(play, "conditions", "Post", "Gaki") == [conditions] * 2


@pytest.mark.parametrize(("dice", "kept"), [("1,2", ["Poisoned", "Hellfire", "Bound"]), ("1,3", ["Bound"])])
def test_a_cleansing_chant_lifts_poison_and_fire_on_8(caster, dice, kept):
    play = caster("Exorcism")
    play("condition Ren Poisoned", "condition Ren Hellfire", "condition Ren Bound", f"use Cleansing dice={dice}")
    assert play.unit("Ren")["conditions"] == kept


def test_a_goho_doji_joins_the_count(caster):
    play = caster("Exorcism")
    assert play("use Goho Doji dice=2,4", "pass", "show")["active"] == "Goho Doji"


def test_the_healing_buddhas_hand_raises_the_fallen(caster):
    play = caster("Exorcism", "add Aoi side=ally energy=1", dan=3)
    play("wound Aoi 3")
    cast_over_two_breaths(play, "Healing", "on=Aoi dice=2,4")
    assert play.unit("Aoi")["wounds"] == 2


def test_fudos_rope_binds_a_yoma_and_takes_its_energy(caster):
    play = caster("Exorcism", "summon Oni energy=5", dan=3)
    cast_over_two_breaths(play, "Fudo", "on=Oni dice=2,4")
    assert (play.unit("Oni")["conditions"], play.unit("Oni")["energy"]) == (["Bound"], 1)


def test_the_mantra_of_light_harms_only_yoma(caster):
    play = caster("Exorcism", "summon Oni energy=2", "summon Onibi", dan=5)
    cast_over_two_breaths(play, "Mantra", "dice=3,5")
    assert of(play, "wounds", "Oni", "Post") + of(play, "members", "Onibi") == [2, 20, 2]


def test_diamond_armour_lasts_two_rounds(caster):
    play = caster("Barrier")
    play("use Diamond dice=1,3")
    for defense in (13, 10):
        next_round(play)
        assert play.unit("Ren")["defense"] == defense


def test_a_straw_rope_hampers_only_yoma(caster):
    play = caster("Barrier", "summon Oni energy=9", "set Post energy=8")
    play("use Straw rope zone=enemy-front dice=1,3")
    assert play("act Oni", "attack Ren dice=1,2")["total"] == 4
    assert play("act Post", "attack Ren dice=1,2")["total"] == 3


def test_a_wall_of_wind_turns_only_ranged_attacks(caster):
    play = caster("Barrier", "set Post energy=6 archery=novice gear=Yumi", dan=3)
    cast_over_two_breaths(play, "Wall", "zone=ally-front dice=2,4")
    assert play("act Post", "attack Ren with=Loose dice=6,7")["wounds"] == 0
    assert play("attack Ren dice=4,6")["wounds"] == 1


def test_claiming_the_ground_adds_3_domination(caster):
    play = caster("Barrier", dan=3)
    cast_over_two_breaths(play, "Claim", "dice=2,4")
    assert play.zone("Ally Front")["allies"] == 5


@pytest.mark.parametrize(("spell", "unit", "first"), [("Lucky direction", "Ren", 10), ("Ill omen", "Post", 4)])
def test_an_omen_counts_on_one_roll(caster, spell, unit, first):
    play = caster("Prophecy")
    play(f"use {spell} on={unit} dice=1,3")
    assert [play(f"check {unit} Courage tn=11 dice=3,4")["total"] for _ in range(2)] == [first, 7]


def test_foreseen_blows_add_2_defense(caster):
    play = caster("Prophecy", dan=3)
    cast_over_two_breaths(play, "Foreseen", "dice=2,4")
    assert play.unit("Ren")["defense"] == 12


def test_moving_the_star_gives_each_lord_1_fate(caster):
    play = caster("Prophecy", "add Aoi side=ally energy=1 zone=ally-rear", dan=5)
    cast_over_two_breaths(play, "Move the star", "dice=3,5")
    assert of(play, "fate", "Ren", "Aoi", "Post") == [2, 2, 0]
