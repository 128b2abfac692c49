"""The shared system of abilities, as Exigency plays it."""

from fractions import Fraction

import pytest

from gm_companion.model.abilities import records as r
from gm_companion.model.abilities.records import SELF, TARGET, Ability, AbilityTest, Clause, Condition, Modifier, Who
from gm_companion.model.secrecy.entries import tell_players
from tests.model.exigency.looking import flags, left, order, plan, questions, teach

ANYWHERE = Who(reach="far")
MARKED = r.Give(Condition("Marked"))


@pytest.fixture
def fight(play):
    """Ann acts, then Bob, then Cid. Every check is +20, and every save +1."""
    play("add Ann side=ally hp=30 mp=30", "add Bob hp=30", "add Cid hp=30", "start dice=9,5,1")
    return play


def always(*modifiers):
    return Ability("Trait", when="always", modifiers=modifiers)


def hp(play, *names):
    return [play.unit(name)["hp"] for name in names]


def borne(play, name):
    return play.unit(name)["conditions"]


def total(play, line):
    return play(f"check {line} vs=0 dice=50")["total"] - 50


def seen(play):
    entries = [logged.entry for logged in play.campaign.file.log()]
    return [str(tell_players(entry, play.campaign.game.phrases)) for entry in entries if entry.public]


def test_a_long_attack_that_is_ticked_as_melee_rolls_melee(fight):
    teach(fight, "Ann", Ability("Pike", who=ANYWHERE, test=AbilityTest(), tags=("melee",), effects=(r.Harm(3),)))
    assert plan(fight, "use Pike on=Bob").contest.roller.what == "Melee"


# Scopes


@pytest.mark.parametrize(
    ("clause", "helped", "not_helped"),
    [
        (Clause("skill", ("Tech",)), "Ann medic and=tech", "Ann medic"),
        (Clause("attribute", ("INT",)), "Ann medic", "Ann melee"),
        (Clause("attribute", ("INT",)), "Ann int", "Ann str"),
        (Clause("tag", ("locks",)), "Ann tech tags=doors,Locks", "Ann tech"),
        (Clause("kind", ("check",)), "Ann str", "Bob str"),
    ],
)
def test_a_bonus_counts_for_the_checks_in_its_scope(fight, clause, helped, not_helped):
    teach(fight, "Ann", always(Modifier("checks", 15, (clause,))))
    assert (total(fight, helped), total(fight, not_helped)) == (35, 20)


def test_the_harm_that_holds_for_the_target_is_the_one_shown_and_gets_the_rank(fight):
    on_machines = r.Harm(20, only=(Clause("is", ("machine",), of="other"),))
    fight("set Ann ranged=2")
    teach(fight, "Ann", Ability("Arc", who=ANYWHERE, test=AbilityTest(), effects=(on_machines, r.Harm(3))))
    shown = next(each for each in fight("options on=Bob")["options"] if each["name"] == "Arc")
    assert (shown["damage"][1], fight("use Arc on=Bob dice=80,10,1")["damage"]) == (5, 5)


def test_the_defender_knows_an_attack_by_its_tags_and_not_by_its_speciality(fight):
    with_melee = Modifier("checks", 5, (Clause("skill", ("Melee",)),))
    when_attacking = Modifier("checks", 7, (Clause("kind", ("attack",)),))
    teach(fight, "Bob", always(with_melee, when_attacking, Modifier("evasion", 30, (Clause("tag", ("melee",)),))))
    fight("equip Ann Slug")
    assert plan(fight, "attack Bob with=unarmed").contest.against.modifier == 50
    assert plan(fight, "attack Bob with=slug").contest.against.modifier == 20
    assert plan(fight, "attack Ann by=Bob").contest.roller.modifier == 32


def test_a_scope_can_name_the_opponent_of_a_check_and_a_double_action(fight):
    against_bob = Modifier("checks", 10, (Clause("is", ("Bob",), of="other"),))
    teach(fight, "Ann", always(against_bob, Modifier("damage", 4, (Clause("kind", ("double",)),))))
    assert fight("oppose Ann str Bob str dice=50,50")["totals"] == [80, 70]
    assert fight("oppose Cid str Ann str dice=50,50")["totals"] == [70, 70]
    assert fight("attack Cid dice=60,50,1,1")["damage"] == 1
    assert fight("attack Cid double=yes dice=60,50,1,1")["damage"] == 1 + 2 + 4


@pytest.mark.parametrize(
    ("what", "line"),
    [
        ("checks", "check Ann str vs=0"),
        ("checks", "check Ann str vs=0 flat=yes"),
        ("attacks", "attack Bob dice=10,90"),
        ("evasion", "attack Ann by=Bob dice=10,90"),
        ("critical-range", "oppose Bob str Ann str"),
        ("damage", "attack Bob dice=90,10"),
        ("pierce", "attack Bob dice=90,10"),
        ("armour", "hit Ann damage=1"),
        ("harm-taken", "hit Ann damage=1"),
        ("resistance", "hit Ann damage=1"),
        ("resolve", "check Ann resolve vs=1"),
    ],
)
def test_a_modifier_for_one_roll_is_used_up_by_the_first_that_counts_it(fight, what, line):
    teach(
        fight, "Ann", Ability("Prime", effects=(r.Give(Condition("Primed", modifiers=(Modifier(what, once=True),))),))
    )
    fight("use Prime", "check Ann reactions vs=1")
    assert borne(fight, "Ann") == ["Primed"]
    fight(line)
    assert borne(fight, "Ann") == []


def test_a_secret_scoped_bonus_counts_and_is_left_out_of_what_the_players_see(fight):
    luck = Condition("Luck", modifiers=(Modifier("checks", 15, (Clause("skill", ("Tech",)),)),), secret=True)
    teach(fight, "Ann", Ability("Bless", effects=(r.Give(luck),)))
    fight("use Bless")
    assert total(fight, "Ann tech") == 35
    assert seen(fight)[-1].endswith("[50] +20 INT 2 = 70: success")
    assert "Luck" not in " ".join(seen(fight))


def test_the_players_learn_neither_the_name_nor_the_numbers_of_an_enemys_ability(fight):
    test = AbilityTest("save", against="Resolve", number=13)
    teach(fight, "Bob", Ability("Hex", who=ANYWHERE, test=test, effects=(r.Harm(pool="MP"),)))
    fight("use Hex by=Bob on=Ann dice=4,1")
    assert "Hex" not in " ".join(seen(fight)) and "13" not in " ".join(seen(fight))
    assert "Bob does something to Ann" in seen(fight)


def test_a_hidden_unit_in_the_blast_and_a_secret_weakness_change_nothing_that_the_players_read(new_play):
    told = []
    for has_secrets in (False, True):
        play = new_play("exigency")
        play("add Ann side=ally gear=Frag,Flash", "add Dee side=ally hp=30 area=Far")
        play(*(["add Cid hidden=yes"] if has_secrets else []), "start", "act Ann")
        if has_secrets:
            play("condition Dee Frail harm-taken=1 armour=1 resistance=-1 secret=yes")
        play("use Frag area=Far dice=60,6,6,1,6,6,1", "use Flash area=Far dice=1,1")
        told.append(seen(play)[-8:])
    assert told[0] == told[1] and told[0][0] == "Ann uses Frag grenade"


# Tests


def test_several_attacks_take_all_their_checks_first_and_sum_their_damage(fight):
    effects = (r.Harm(r.Formula(1)), r.Give(Condition("Riddled"), on="all"), r.Give(Condition("Shot at"), on="always"))
    teach(fight, "Ann", Ability("Volley", who=ANYWHERE, test=AbilityTest(rolls=2), effects=effects))
    fight("set Ann ranged=1")
    assert "Too few dice" in fight.refused("use Volley on=Bob dice=60,50")
    assert fight("use Volley on=Bob dice=10,50,60,50,4,1").items() >= {"hit": True, "damage": 5}.items()
    assert fight("use Volley on=Cid dice=60,50,60,50,4,1,5,1")["damage"] == 11
    assert (borne(fight, "Bob"), borne(fight, "Cid")) == (["Shot at"], ["Riddled", "Shot at"])
    once, twice = (Fraction(each["chance"]) for each in fight("options on=Bob")["options"][::2])
    assert fight("options on=Bob")["options"][2]["name"] == "Volley"
    assert once < twice < 1


@pytest.mark.parametrize(
    ("test", "succeeding", "failing", "chance"),
    [
        (AbilityTest("check", "INT", 5, 75), "51", "50", "1/2"),
        (AbilityTest("opposed", "STR", against="AGI"), "51,50", "50,50", None),
        (AbilityTest("save", against="Resolve", number=8), "7", "8", "7/10"),
        (AbilityTest("save", against="AGI", number=60), "40", "41", "2/5"),
        (AbilityTest("chance", number=30), "30", "31", "3/10"),
    ],
)
def test_each_kind_of_test_decides_which_effects_land(fight, test, succeeding, failing, chance):
    effects = (r.Give(Condition("Won")), r.Give(Condition("Lost"), on="failure"))
    teach(fight, "Ann", Ability("Try", who=ANYWHERE, test=test, effects=effects))
    assert fight(f"use Try on=Bob dice={succeeding}")["success"]
    assert not fight(f"use Try on=Cid dice={failing}")["success"]
    assert (borne(fight, "Bob"), borne(fight, "Cid")) == (["Won"], ["Lost"])
    assert chance in (None, fight("options on=Bob")["options"][-1]["chance"])


def test_criticals_of_a_check_have_effects_of_their_own(fight):
    effects = (r.Give(Condition("Best"), on="critical"), r.Give(Condition("Worst"), on="fumble"))
    teach(fight, "Ann", Ability("Try", test=AbilityTest("check", number=50), effects=effects))
    assert [(fight(f"use Try dice={face}"), borne(fight, "Ann"))[1] for face in (60, 10, 99, 1)] == [
        [],
        [],
        ["Best"],
        ["Best", "Worst"],
    ]


def test_reach_and_the_count_of_targets_are_objections_but_a_weapons_range_is_left_to_the_gm(fight):
    teach(fight, "Ann", Ability("Touch", who=Who(), effects=(MARKED,)), always(Modifier("armour")))
    assert "Out of reach" in fight.refused("use Touch on=Bob")
    assert "needs a target" in fight.refused("use Touch")
    assert "not aimed at an area" in fight.refused("use Touch area=Far")
    assert "works by itself" in fight.refused("use Trait")
    fight("use Touch on=Bob force=yes", "attack Bob")
    assert borne(fight, "Bob") == ["Marked"]


# Harm


def test_harm_meets_weakness_then_armour_then_the_save_unless_it_is_sure(fight):
    fire = (Clause("tag", ("fire",)),)
    teach(fight, "Bob", always(Modifier("harm-taken", 3, fire), Modifier("armour", 4)))
    scorch = Ability("Scorch", who=ANYWHERE, effects=(r.Harm(8, tags=("fire",)),), modifiers=(Modifier("pierce"),))
    teach(fight, "Ann", scorch, Ability("Wither", who=ANYWHERE, effects=(r.Harm(8, sure=True),)))
    assert fight("use Scorch on=Bob dice=1")["damage"] == 8 + 3 - (4 - 1)
    assert "3 more for Trait" in fight.log()[-1]
    assert fight("use Scorch on=Bob dice=10")["damage"] == 8 - 1
    assert fight("use Wither on=Bob").items() >= {"damage": 8, "resisted": None}.items()
    assert [fight(f"hit Bob damage=8 {tags} dice=1")["damage"] for tags in ("", "tags=fire")] == [4, 7]


def test_a_save_spares_only_the_one_who_makes_it_wherever_the_harm_is_listed(fight):
    effects = (MARKED, r.Harm(5), r.Give(Condition("Proud"), who=SELF))
    teach(fight, "Ann", Ability("Blast", who=Who("zones", reach="far"), effects=effects))
    fight("use Blast area=Far dice=10,1")
    assert [borne(fight, name) for name in ("Ann", "Bob", "Cid")] == [["Proud"], [], ["Marked"]]
    assert hp(fight, "Bob", "Cid") == [26, 25]


def test_immunity_stops_a_weapon_and_its_side_effect_and_the_tray_says_so(fight):
    teach(fight, "Bob", always(Modifier("immune", only=(Clause("kind", ("psionic",)),))))
    fight("equip Ann Mind")
    assert fight("options on=Bob")["options"][0]["damage"] == (0, 0)
    assert fight("attack Bob dice=90,10").items() >= {"hit": True, "damage": 0}.items()
    assert borne(fight, "Bob") == []


def test_one_who_is_out_can_still_be_hit_but_is_left_out_of_an_area(fight):
    teach(fight, "Ann", Ability("Blast", who=Who("zones", reach="far"), effects=(r.Harm(5),)))
    fight("out Bob", "hit Bob damage=3 dice=1", "use Blast area=Far dice=1")
    assert hp(fight, "Bob", "Cid") == [27, 25]


def test_a_price_in_mp_is_paid_in_any_case_and_is_no_wound(fight):
    price = r.Harm(2, pool="MP", sure=True, on="always", who=SELF)
    power = Ability("Power", test=AbilityTest("chance", number=50), effects=(price,))
    teach(fight, "Ann", power, Ability("Flinch", when="wounded", effects=(MARKED,)))
    fight("set Ann psi-reduction=9", "use Power dice=1", "use Power dice=99")
    assert (fight.unit("Ann")["mp"], borne(fight, "Ann")) == (26, [])


def test_a_bonus_to_damage_does_not_feed_its_bearers_own_burning(fight):
    fight("condition Bob Burning", "condition Bob Strong damage=9")
    fight("next")
    assert 26 <= fight.unit("Bob")["hp"] < 30


# Triggers


@pytest.mark.parametrize(
    ("when", "bearer", "quiet", "line"),
    [
        ("hit", "Ann", "attack Bob dice=10,90", "attack Bob dice=90,10"),
        ("missed", "Ann", "attack Bob dice=90,10", "attack Bob dice=10,90"),
        ("struck", "Bob", "attack Bob dice=10,90", "attack Bob dice=90,10"),
        ("unscathed", "Bob", "attack Bob dice=90,10", "attack Bob dice=10,90"),
        ("wounded", "Bob", "hit Cid damage=1", "hit Bob damage=1"),
        ("falling", "Bob", "hit Bob damage=29 dice=1", "hit Bob damage=1"),
        ("fallen", "Bob", "out Cid", "out Bob"),
        ("felled", "Ann", "attack Bob dice=90,10", "out Bob"),
        ("entered", "Ann", "place Ann Far", "move Middle"),
        ("leaving", "Ann", "place Ann Far", "move Middle"),
        ("turn-start", "Cid", "next", "next"),
        ("turn-end", "Bob", "next", "next"),
        ("round", "Bob", "act Cid", "next"),
        ("fight", "Bob", "finish", "start"),
    ],
)
def test_each_trigger_goes_off_at_its_moment(fight, when, bearer, quiet, line):
    count = Ability("Note", when=when, effects=(r.Tally("Times", who=SELF),))
    teach(fight, bearer, count, counters=(r.Counter("Times", capped=False),))
    fight(quiet)
    assert left(fight, bearer, "Times") == 0
    fight(line)
    assert left(fight, bearer, "Times") == 1


def test_healing_at_0_hp_comes_before_the_injuries_are_counted(fight):
    teach(fight, "Bob", Ability("Cling", when="falling", effects=(r.Heal(5),)))
    assert [fight(f"hit {name} damage=30 dice=1")["injuries"] for name in ("Bob", "Cid")] == [0, 0]
    fight("set Bob hp-left=1", "set Cid hp-left=1")
    assert [fight(f"hit {name} damage=12 dice=1")["injuries"] for name in ("Bob", "Cid")] == [0, 1]


def test_an_offer_and_an_owed_injury_wait_side_by_side(fight):
    teach(fight, "Bob", Ability("Snarl", when="wounded", optional=True, effects=(MARKED,)))
    fight("hit Bob damage=31 dice=1", "hit Bob damage=31 dice=1")
    assert sorted(question.title for question in questions(fight)) == ["Injury", "Snarl", "Snarl"]
    fight("next")
    assert [question.title for question in questions(fight)] == ["Injury"]


def test_one_who_flees_is_out_but_was_not_felled(fight):
    teach(fight, "Ann", Ability("Boo", who=ANYWHERE, effects=(r.Harm(9), r.Flee())))
    teach(fight, "Ann", Ability("Gloat", when="felled", effects=(MARKED,)))
    fight("use Boo on=Bob dice=1")
    assert (borne(fight, "Bob"), borne(fight, "Ann")) == (["Out of the fight"], [])


def test_a_trigger_whose_speciality_is_gone_is_flagged_and_holds_up_no_turn(fight):
    fight("speciality Piloting agi")
    teach(
        fight, "Bob", Ability("Fly", when="turn-start", skill="Piloting", test=AbilityTest("check"), effects=(MARKED,))
    )
    fight("speciality Piloting off")
    assert (fight("next")["active"], borne(fight, "Bob")) == ("Bob", [])
    assert "needs Piloting" in flags(fight, "Bob")[0]


def test_two_who_answer_each_blow_with_a_blow_come_to_an_end(fight):
    for name in ("Ann", "Bob"):
        teach(fight, name, Ability("Thorns", when="wounded", who=TARGET, effects=(r.Harm(1, sure=True),)))
    fight("attack Bob dice=90,10,1,1")
    assert hp(fight, "Ann", "Bob") == [29, 28]


# Turns


def test_a_timer_can_end_as_a_turn_ends(fight):
    for name, ends in (("Now", "turn-end"), ("Later", "next-turn-end")):
        teach(fight, "Ann", Ability(name, effects=(r.Give(Condition(name, ends=ends)),)))
        fight(f"use {name}")
    assert [(fight("next"), borne(fight, "Ann"))[1] for _ in range(4)] == [["Later"], ["Later"], ["Later"], []]


def test_one_who_cannot_act_is_passed_over_while_its_harm_recurs(fight):
    fight("condition Bob Paralysed", "condition Bob Bleeding")
    assert "cannot act" in fight.refused("attack Ann by=Bob")
    assert fight.campaign.game.upcoming(fight.campaign.scene) == list(fight.campaign.scene.units)[2]
    assert (fight("next")["active"], hp(fight, "Bob"), borne(fight, "Bob")) == ("Cid", [29], ["Bleeding"])


def test_when_nobody_can_act_the_turn_still_comes_to_rest(fight):
    for name in fight.names():
        fight(f"condition {name} Frozen idle=1")
    assert fight("next") == {"round": 2, "phase": "count", "active": "Bob"}


def test_a_lost_turn_is_this_rounds_or_else_the_next(fight):
    teach(
        fight,
        "Ann",
        Ability("Daze", who=Who("all", "any", "far", only=(Clause("is", ("Ann", "Bob")),)), effects=(r.LoseTurn(),)),
    )
    fight("use Daze")
    assert [fight("next")["active"] for _ in range(4)] == ["Cid", "Bob", "Cid", "Ann"]


def test_an_attribute_or_a_place_in_the_order_can_be_adjusted(fight):
    effects = (r.Adjust("initiative", -9), r.Adjust("STR", -5))
    teach(fight, "Ann", Ability("Sap", who=ANYWHERE, effects=effects))
    fight("use Sap on=Bob")
    assert (order(fight), fight.unit("Bob")["str"]) == (["Ann", "Cid", "Bob"], 0)


def test_abilities_of_one_name_stay_apart_and_the_one_that_is_used_keeps_it(fight):
    teach(fight, "Ann", always(Modifier("armour")))
    teach(fight, "Ann", Ability("Trait", effects=(MARKED,)))
    fight("use Trait")
    assert (borne(fight, "Ann"), fight.unit("Ann")["armour"]) == (["Marked"], 1)


def test_one_who_is_barred_from_abilities_still_suffers_its_conditions(fight):
    fight("condition Bob Acid harm=3 exact=yes", "condition Bob Jammed barred=1", "next")
    assert hp(fight, "Bob") == [27]


def test_the_damage_that_is_shown_counts_every_harm_of_a_hit(fight):
    teach(fight, "Ann", Ability("Arc", who=ANYWHERE, test=AbilityTest(), effects=(r.Harm(3), r.Harm(9))))
    shown = next(each for each in fight("options on=Bob")["options"] if each["name"] == "Arc")
    assert shown["damage"][1] == fight("use Arc on=Bob dice=80,10,1,1")["damage"] == 12
