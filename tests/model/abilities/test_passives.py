import pytest

from gm_companion.model.abilities.records import Ability, Clause, Condition, Give, Harm, Modifier, Who
from gm_companion.model.commands.unit_conditions import GiveCondition
from tests.model.abilities.playing import other, tag, teach, trait, use, wounds
from tests.model.konsei.gear import PARRY, attack, modifiers, unit_of

ALLIES = Who("all", "allies", "far")


def bonus(play, line="attack Oni"):
    """What is added to Aoi's own +2."""
    total = play(f"{line} dice=1,2")["total"]
    play("undo")
    return total - 5


@pytest.mark.parametrize(
    ("clause", "setting"),
    [
        (other("rank", "veteran"), "set Oni rank=veteran"),
        (other("bears", "Prone"), "condition Oni Prone"),
        (other("hurt"), "wound Oni 2"),
        (other("accompanied", negated=True), "remove Tengu"),
        (other("same-zone"), 'place Oni "Ally Front"'),
        (other("acted"), "set Oni energy-left=0"),
        (Clause("left", number=1), "wound Aoi 2"),
        (Clause("stands-in", ("rear",)), 'set-zone "Ally Front" kind=rear'),
        (Clause("holds-zone", negated=True), 'place Tengu "Ally Front"'),
    ],
)
def test_a_modifier_counts_only_while_its_scope_holds(melee, clause, setting):
    teach(melee, "Aoi", trait(Modifier("attacks", 3, (clause,))), attack("Shot", reach="far"))
    assert bonus(melee, "attack Oni with=Shot") == 0
    melee(setting)
    assert bonus(melee, "attack Oni with=Shot") == 3


def test_a_scope_tells_one_target_from_another(melee):
    tag(melee, "Oni", "Yoma")
    teach(melee, "Aoi", trait(Modifier("attacks", 2, (other("is", "yoma"),))))
    assert (bonus(melee), bonus(melee, "attack Tengu")) == (2, 0)


def test_a_bonus_against_a_disguised_unit_is_kept_from_the_players(melee):
    tag(melee, "Oni", "yoma")
    teach(melee, "Aoi", trait(Modifier("attacks", 2, (other("is", "yoma"),)), name="Bane"))
    melee("set Oni alias=Monk", "attack Oni dice=1,2")
    assert "+2 Bane" in melee.log()[-1] and "Bane" not in str(melee("show players"))


def test_a_check_takes_the_modifiers_of_its_skill_its_attribute_and_its_kind(melee):
    scopes = [Clause("skill", ("Deceit",)), Clause("attribute", ("physique",)), Clause("kind", ("save",))]
    teach(melee, "Kenji", trait(*(Modifier("checks", 2**at, (each,)) for at, each in enumerate(scopes))))
    totals = [melee(f"check Kenji {what} tn=9 dice=1,2")["total"] for what in ("Deceit", "Hardiness", "Physique")]
    assert totals == [3 - 2 + 1, 3 - 2 + 2, 3 + 2 + 4]


def test_an_aura_reaches_allies_while_its_source_stands_and_two_of_one_name_do_not_add_up(melee):
    hero = trait(Modifier("attacks", 1, aura=ALLIES), name="Hero")
    teach(melee, "Kenji", hero)
    teach(melee, "Oni", hero)
    assert bonus(melee) == 1
    melee("add Suzu side=ally")
    teach(melee, "Suzu", trait(Modifier("attacks", 2, aura=ALLIES), name="Hero"))
    assert bonus(melee) == 2
    melee("wound Suzu 9", "wound Kenji 9")
    assert bonus(melee) == 0


def test_a_hidden_units_aura_is_kept_from_the_players(melee):
    teach(melee, "Tengu", trait(Modifier("attacks", -1, aura=Who("all", reach="near")), name="Dread"))
    assert melee("hide Tengu", "attack Oni dice=1,2")["total"] == 4
    assert "Dread" not in str(melee("show players"))


def test_a_modifier_that_is_good_once_is_used_up_by_the_first_roll_that_counts_it(melee):
    teach(melee, "Aoi", Ability("Ready", when="stance", modifiers=(Modifier("attacks", 3, once=True),)))
    melee("use Ready", "check Aoi Courage tn=9")
    assert [melee("attack Oni dice=1,2")["total"] for _ in range(2)] == [8, 5]
    assert melee.unit("Aoi")["stance"] == "Ready"


@pytest.mark.parametrize(
    ("modifier", "taken"),
    [
        (Modifier("harm-taken", 1, (Clause("tag", ("fire",)),)), 3),
        (Modifier("harm-taken", 1, (Clause("tag", ("cold",)),)), 2),
        (Modifier("harm-taken", -5), 1),
        (Modifier("immune", only=(Clause("tag", ("fire",)),)), 0),
        (Modifier("immune", only=(other("rank", "minion"),)), 2),
    ],
)
def test_weakness_reduction_and_immunity(melee, modifier, taken):
    teach(melee, "Oni", trait(modifier))
    teach(melee, "Aoi", attack("Flame", effects=(Harm(2, tags=("fire",)),)))
    assert melee("attack Oni with=Flame dice=9,8")["wounds"] == taken


def test_immunity_keeps_off_a_condition_by_its_tag_and_a_hazards_harm(melee):
    venom = Condition("Venom", modifiers=modifiers(lull_wounds=1), tags=("poison",))
    teach(melee, "Oni", trait(Modifier("immune", only=(Clause("tag", ("poison", "Fire")),))))
    teach(melee, "Aoi", Ability("Spit", who=Who("all"), effects=(Give(venom),)))
    use(melee, "Spit")
    melee('set-zone "Enemy Front" hazards=Fire', "pass all", "next")
    assert wounds(melee, "Oni", "Tengu") == [4, 2]


def test_a_trait_can_raise_a_maximum(melee):
    teach(melee, "Kenji", trait(*modifiers(most_wounds=1, most_energy=2)))
    assert [melee.unit("Kenji")[key] for key in ("wounds", "energy")] == [4, 12]


def test_a_taunt_hinders_attacks_on_anyone_but_its_source(melee):
    taunted = Condition("Taunted", modifiers=(Modifier("attacks", -3, (other("source", negated=True),)),))
    teach(melee, "Oni", Ability("Taunt", who=Who(), effects=(Give(taunted),)))
    melee("act Oni", "use Taunt on=Aoi", "act Aoi")
    assert (bonus(melee), bonus(melee, "attack Tengu")) == (0, -3)


def test_an_auras_amount_can_be_its_sources_attribute(melee):
    melee("set Kenji presence=2")
    teach(melee, "Kenji", trait(Modifier("attacks", 0, aura=ALLIES, attribute="presence")))
    assert bonus(melee) == 2


def test_an_aura_goes_with_the_stance_that_had_it(melee):
    teach(melee, "Aoi", Ability("Lead", when="stance", modifiers=(Modifier("defense", 2, aura=ALLIES),)))
    melee("use Lead")
    assert melee.unit("Kenji")["defense"] == 12
    melee("leave")
    assert melee.unit("Kenji")["defense"] == 10


def test_dice_lines_leave_out_the_auras_of_others(melee):
    teach(melee, "Kenji", trait(Modifier("attacks", 1, aura=ALLIES)))
    scene = melee.campaign.scene
    lines = {name: scene.game.dice_lines(scene, unit_of(melee, name)) for name in ("Aoi", "Kenji")}
    assert "2D10+2 Basic attack" in lines["Aoi"] and "2D10+1 Basic attack" in lines["Kenji"]
    assert bonus(melee) == 1


def test_a_squad_that_joins_the_fight_gets_its_starting_cohesion_once(melee):
    teach(melee, "Kenji", trait(Modifier("starting-cohesion", aura=ALLIES)))
    melee("add Yari side=ally rank=minion members=4", "next", "next")
    assert melee.unit("Yari")["cohesion"] == 4


def test_a_trait_that_comes_after_a_squad_has_joined_adds_nothing_to_its_starting_cohesion(melee):
    melee("add Yari side=ally rank=minion members=4")
    teach(melee, "Kenji", trait(Modifier("starting-cohesion", aura=ALLIES)))
    assert melee.unit("Yari")["cohesion"] == 3


def test_an_opposed_check_is_no_save(melee):
    teach(melee, "Kenji", trait(Modifier("checks", 2, (Clause("kind", ("save",)),))))
    assert melee("oppose Oni Courage Kenji Courage dice=1,2,1,2")["totals"] == [3, 3]


@pytest.mark.parametrize(("own", "dealt", "waits"), [("immune", 2, False), ("checks", 1, False), ("checks", 2, True)])
def test_a_hit_waits_only_for_a_defence_that_could_matter(melee, own, dealt, waits):
    teach(melee, "Oni", trait(Modifier(own)), Ability("Ward", when="defence", modifiers=(Modifier("harm-taken", -1),)))
    teach(melee, "Aoi", attack("It", wounds=dealt))
    assert use(melee, "It", "Oni", dice=(9, 8), hold="choice")["held"] == waits


@pytest.mark.parametrize(
    ("immunity", "effects"),
    [
        (Modifier("immune"), (Harm(2, sure=True),)),
        (Modifier("immune", only=(Clause("tag", ("holy",), negated=True),)), (Harm(2, tags=("holy",)),)),
        (Modifier("immune", once=True), (Harm(1), Harm(2))),
    ],
)
def test_a_hit_that_gets_past_an_immunity_waits_for_a_defence(melee, immunity, effects):
    teach(melee, "Oni", PARRY)
    melee.campaign.run(GiveCondition(unit_of(melee, "Oni").id, Condition("Charm", modifiers=(immunity,))))
    teach(melee, "Aoi", attack("It", effects=effects))
    assert use(melee, "It", "Oni", dice=(6, 5), hold="choice")["held"]


def test_harm_that_recurs_is_the_deed_of_whoever_gave_it(melee):
    venom = Condition("Venom", modifiers=modifiers(lull_wounds=2))
    teach(melee, "Aoi", Ability("Spit", who=Who(), effects=(Give(venom),)))
    melee("use Spit on=Oni", "pass all", "next")
    assert melee.campaign.scene.encounter.deeds[unit_of(melee, "Aoi").id].dealt == 2
