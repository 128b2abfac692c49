"""What the stock creatures can do, played."""

import pytest

from tests.model.konsei.gear import arm, attack
from tests.model.konsei.library.arena import POST, next_round, of, questions


@pytest.fixture
def facing(play):
    """The creature acts first, across the Fronts from a Post."""

    def start(creature, *lines):
        play(f"summon {creature}", f"add Post side=ally {POST}", *lines, "start")
        return play

    return start


@pytest.mark.parametrize("name", ['"Power Strike"', "Smash"])
def test_the_power_strike_costs_3_and_deals_3_on_a_critical_hit(facing, name):
    play = facing("Oni")
    reply = play(f"attack Post with={name} dice=4,5")
    assert (reply["total"], reply["wounds"], play.unit("Oni")["energy"]) == (12, 1, 7)
    assert play("next", f"attack Post with={name} dice=5,5")["wounds"] == 3


def test_the_sweep_is_rolled_against_each_of_two(facing):
    play = facing("Oni", "summon Yari-squad side=ally", "summon Rabble side=ally")
    play.refused("attack Post, Yari squad, Rabble with=Sweep dice=5,6,5,6")
    assert play("attack Post, Yari squad with=Sweep dice=4,6,5,6")["wounds"] == 1
    assert (play.unit("Post")["wounds"], play.unit("Yari squad")["members"], play.unit("Oni")["energy"]) == (20, 4, 6)


def test_a_roar_takes_1_cohesion_from_enemy_squads_in_touching_zones_at_each_lull(facing):
    squads = ("Near side=ally", "Far side=ally zone=ally-rear", "Own")
    play = facing("Oni", *(f"add {squad} rank=minion members=4" for squad in squads))
    play("pass all")
    assert of(play, "cohesion", "Near", "Far", "Own") == [2, 3, 3]
    play("next", "pass all")
    assert play.unit("Near")["cohesion"] == 1


def test_a_fallen_oni_does_not_roar(facing):
    play = facing("Oni", "summon Yari-squad side=ally")
    play("wound Oni 4", "pass all")
    assert play.unit("Yari squad")["cohesion"] == 3


def test_a_whirlwind_strikes_every_enemy_in_a_zone_once_a_round(facing):
    play = facing("Tengu", "summon Yari-squad side=ally", "summon Rabble side=ally", "summon Gaki zone=ally-front")
    play("attack Post with=Whirlwind dice=5,6,5,6")
    assert of(play, "members", "Yari squad", "Rabble", "Gaki") == [4, 7, 3]
    assert (play.unit("Post")["wounds"], play.unit("Tengu")["energy"]) == (19, 7)
    play("next")
    play.refused("attack Post with=Whirlwind dice=5,6,5,6")


def test_a_charm_ignores_armour_and_shakes_until_the_tengus_next_breath(facing):
    play = facing("Tengu")
    assert play("attack Post with=Charm dice=4,5")["wounds"] == 0
    assert play("check Post Courage tn=11 dice=4,5")["total"] == 7
    play("next")
    assert play.unit("Post")["conditions"] == []


@pytest.mark.parametrize(("name", "modifier"), [("Cold", 2), ("Basic", 0)])
@pytest.mark.parametrize(("exorcism", "number"), [("untrained", 10), ("licensed", 12)])
def test_an_onryos_attacks_are_against_10_and_exorcism(facing, name, modifier, exorcism, number):
    play = facing("Onryo breath=6", f"set Post defense=17 exorcism={exorcism}")
    pips = number - modifier
    assert play(f"attack Post with={name} dice=2,{pips - 3}")["wounds"] == 0
    assert play(f"attack Post with={name} dice=2,{pips - 2}")["wounds"] == 1


def test_the_yakshas_club_deals_2_and_a_critical_hit_throws(facing):
    play = facing("Yaksha King")
    reply = play("attack Post with=Club dice=3,5")
    assert (reply["total"], reply["wounds"], play.unit("Yaksha King")["energy"]) == (12, 2, 8)
    assert questions(play) == []
    assert play("next", "attack Post with=Club dice=4,4")["wounds"] == 2
    play("apply Ally Rear")
    assert play.unit("Post")["zone"] == "Ally Rear"


def test_the_yakshas_illusion_costs_its_loser_a_round(facing):
    play = facing("Yaksha King", "set Post energy=7 courage=1")
    assert play("use Illusion on=Post dice=6,7,4,7")["totals"] == [12, 12]
    assert play.unit("Post")["conditions"] == []
    play("next", "use Illusion on=Post dice=6,8,4,7", "next")
    assert (play.active, play.unit("Yaksha King")["energy"]) == ("Yaksha King", 5)
    assert play("pass", "show")["phase"] == "lull"
    assert play("next", "pass", "show")["active"] == "Post"


def test_the_yakshas_guard_costs_2_and_rolls_physique(facing):
    play = facing("Yaksha King", "set Post energy=10")
    reply = play("reserve Guard", "next", "attack Yaksha King dice=7,8,5,7")
    assert (reply["defence_total"], reply["defended"], play.unit("Yaksha King")["energy"]) == (15, True, 9)


@pytest.mark.parametrize(("rank", "wounds"), [("minion", 0), ("veteran", 1)])
def test_the_yaksha_ignores_the_techniques_of_minions(facing, rank, wounds):
    play = facing("Yaksha King", f"summon Yari-squad side=ally rank={rank}", "set Post energy=12")
    assert play("order Yari attack Yaksha King with=Spear dice=8,9")["wounds"] == wounds


def test_the_dragon_dominates_at_9_and_its_presence(facing):
    assert facing("Red Dragon").zone("Enemy Front")["enemies"] == 9 + 2


def test_the_dragons_claw_deals_2_or_3(facing):
    play = facing("Red Dragon")
    reply = play("attack Post with=Claw dice=1,3")
    assert (reply["total"], reply["wounds"], play.unit("Red Dragon")["energy"]) == (12, 2, 11)
    assert play("attack Post with=Claw dice=3,3")["wounds"] == 3


def test_the_dragons_bite_rolls_physique_and_a_critical_hit_binds(facing):
    play = facing("Red Dragon")
    reply = play("attack Post with=Bite dice=3,4")
    assert (reply["total"], reply["wounds"], play.unit("Post")["conditions"]) == (12, 2, [])
    assert play("attack Post with=Bite dice=4,4")["wounds"] == 3
    play("set Post energy=9", "act Post")
    assert "Bound" in play.refused("move ally-rear")


@pytest.mark.parametrize(("dice", "wounds"), [("7,7", 2), ("7,8", 1)])
def test_the_dragons_scales_cost_2_and_take_off_2_wounds_but_leave_1(facing, dice, wounds):
    play = facing("Red Dragon", "set Post energy=9")
    arm(play, "Post", attack("Hew", wounds=1, critical=4))
    play("reserve Scales", "act Post")
    assert play(f"attack Red Dragon with=Hew dice={dice}")["wounds"] == wounds
    assert of(play, "energy", "Red Dragon") + of(play, "reserved", "Red Dragon") == [12, ()]


def test_the_dragons_breath_takes_five_zones_once_a_fight_and_breaks_armour(facing):
    play = facing("Red Dragon", "set Post defense=16", f"add Far side=ally zone=ally-rear {POST}", "summon Orc")
    zones = "ally-front,ally-rear,enemy-front,enemy-rear"
    assert play(f"attack with=Breath zone={zones} dice=1,2,1,3")["wounds"] == 10
    assert of(play, "defense", "Post", "Far") == [11, 10]
    assert (play.unit("Red Dragon")["energy"], play.unit("Orc")["members"]) == (8, 1)
    next_round(play)
    assert "fight" in play.refused("attack Post with=Breath dice=5,6")
    play("finish", "start", "add-zone Hill kind=flank", "add-zone Wood kind=flank")
    assert play.unit("Post")["defense"] == 11
    play.refused(f"attack with=Breath zone={zones},Hill,Wood dice=5,6,5,6")
    assert play(f"attack with=Breath zone={zones},Hill dice=5,6,5,6")["wounds"] == 10


def test_the_dragons_scales_turn_fire(facing):
    play = facing("Red Dragon", "summon Haruaki")
    play("reserve Scales", "act Haruaki")
    assert play("attack Red Dragon with=Fireball dice=7,8")["wounds"] == 0


def test_cold_deals_the_dragon_2_more(facing):
    play = facing("Red Dragon", "summon Haruaki")
    assert play("act Haruaki", "attack Red Dragon with=Frost dice=7,8")["wounds"] == 3


def test_an_orc_parries_at_1_on_its_commanders_energy(facing):
    play = facing("Bandit chief", "summon Orc", "set Post energy=9")
    play("order Orc reserve Parry")
    assert play.unit("Bandit chief")["energy"] == 9
    reply = play("act Post", "attack Orc dice=5,7,4,5")
    assert (reply["defence_total"], reply["defended"], play.unit("Orc")["members"]) == (12, True, 1)
