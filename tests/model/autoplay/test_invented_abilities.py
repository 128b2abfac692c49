"""An ability that no tactic was written for is used where it helps, and its side wins more often for it."""

from functools import partial

import pytest

from gm_companion.model.abilities import records as r
from gm_companion.model.abilities.records import SELF, TARGET, Ability, Condition, Cost, Modifier, Who
from tests.model.autoplay.fights import dice, done_by, endings, id_of, logs, playout, teach, wins

FIGHTS = 40
FOE, FOES = Who(reach="far"), Who("all", reach="far")
FRIEND = Who(side="allies", reach="far")
ONCE = Cost(1, uses=1, per="fight")
Trick = partial(Ability, "Trick")


def cast(new_play, game):
    """Ann and Bob have the worse of it."""
    play = new_play(game)
    if game == "konsei":
        play("rule evasion=no", "add Ann side=ally energy=6 wounds=4", "add Bob side=ally energy=6 wounds=3")
        play("add Foe copies=2 rank=elite energy=6 wounds=4 courage=1")
    else:
        here = 'area="Middle ground"'
        play(f"add Ann side=ally hp=12 {here}", f"add Bob side=ally hp=8 {here}", f"add Foe copies=2 hp=10 {here}")
    return play


def tricks(game):
    """By what is to be seen in the log."""
    is_konsei = game == "konsei"
    blow, edge = (1, 8) if is_konsei else (4, 80)
    cheap, once = (Cost(1), ONCE) if is_konsei else (Cost(), Cost(uses=1, per="fight"))
    ward = Modifier("defense" if is_konsei else "evasion", edge)
    keen = Condition(
        "Keen", modifiers=(Modifier("attacks", edge), Modifier("harm-dealt" if is_konsei else "damage", 2 * blow))
    )
    blind = Condition("Blind", modifiers=(Modifier("attacks", -edge),))
    burning = Condition("Burning", abilities=(Ability(when="turn-start", effects=(r.Harm(2 * blow, sure=True),)),))
    sting = (r.Harm(2 * blow, sure=True),)
    found = {
        "harm": Trick(who=FOE, cost=once, effects=(r.Harm(4 * blow),)),
        "several": Trick(who=Who("several", reach="far", count=2), cost=once, effects=sting),
        "zones": Trick(who=Who("zones", reach="far"), cost=once, effects=sting),
        "chance": Trick(who=FOES, cost=cheap, test=r.AbilityTest("chance", number=60), effects=sting),
        "save": Trick(
            who=FOES,
            cost=cheap,
            test=r.AbilityTest("save", number=14, against="physique" if is_konsei else "Resolve"),
            effects=sting,
        ),
        "heal": Trick(who=Who("all", "allies", "far"), cost=cheap, effects=(r.Heal(3 * blow),)),
        "boon": Trick(who=Who("all", "allies", "far"), cost=cheap, effects=(r.Give(keen),)),
        "bane": Trick(who=FOES, cost=cheap, effects=(r.Give(blind),)),
        "recurring": Trick(who=FOES, cost=once, effects=(r.Give(burning),)),
        "aura": Trick(
            cost=cheap,
            effects=(
                r.Give(Condition("Ward", modifiers=(Modifier(ward.what, edge, aura=Who("all", "allies", "far")),))),
            ),
        ),
        "lose-turn": Trick(
            when="used" if is_konsei else "round",
            who=FOES,
            cost=Cost(cheap.energy, uses=3, per="fight"),
            effects=(r.LoseTurn(),),
        ),
        "flee": Trick(who=FOE, cost=once, effects=(r.Flee(),)),
        "summon": Trick(cost=once, effects=(r.Summon("Helper", copies=3),)),
        "pick": Trick(cost=once, effects=(r.Harm(4 * blow, sure=True, who=FOE),)),
        "hit": Trick(when="hit", who=TARGET, optional=True, effects=sting),
        "missed": Trick(when="missed", who=TARGET, optional=True, effects=sting),
        "wounded": Trick(when="wounded", who=TARGET, cost=Cost(uses=2), effects=sting),
        "unscathed": Trick(when="unscathed", who=FOE, effects=sting),
        "follow-up": Trick(when="turn-start", who=FOE, effects=(r.FollowUp(free=True), r.FollowUp(free=True))),
        "falling": Trick(when="falling", cost=Cost(uses=3, per="fight"), effects=(r.Heal(4 * blow),)),
        "fallen": Trick(when="fallen", who=FOES, optional=True, effects=(r.Harm(3 * blow, sure=True),)),
        "watch": Trick(when="wounded", watch=FRIEND, who=TARGET, optional=True, effects=(r.Heal(blow),)),
        "round": Trick(when="round", who=FOE, effects=sting),
        "fight": Trick(when="fight", optional=True, effects=(r.Give(keen),)),
    }
    if is_konsei:
        found |= {
            "stance": Trick(when="stance", cost=cheap, modifiers=keen.modifiers),
            "kata": Trick(kind="kata", who=FOE, cost=cheap, test=r.AbilityTest(modifier=4), effects=(r.Harm(2),)),
            "two breaths": Trick(kind="spell", who=FOES, cost=Cost(1, later=2), effects=sting),
            "upkeep": Trick(kind="upkeep", who=Who("all", "allies", "far"), cost=cheap, effects=(r.Heal(3),)),
            "energy": Trick(cost=Cost(uses=1), effects=(r.Adjust("energy", 8),)),
            "drain": Trick(who=FOES, cost=Cost(1, uses=1), effects=(r.Adjust("energy", -6),)),
            "defence": Trick(when="defence", cost=cheap, effects=(r.Avoid(),)),
            "hazard": Trick(who=Who("zones", reach="far"), cost=once, effects=(r.Hazard(burning),)),
        }
    return found


@pytest.fixture(scope="module")
def usual_odds():
    return {}


@pytest.mark.parametrize(("game", "kind"), [(game, kind) for game in ("konsei", "exigency") for kind in tricks(game)])
def test_a_useful_ability_is_used_and_raises_the_odds(new_play, usual_odds, game, kind):
    play = cast(new_play, game)
    if game not in usual_odds:
        usual_odds[game] = wins(play, 4 * FIGHTS)
    teach(play, "Bob" if kind == "fallen" else "Ann", tricks(game)[kind])
    assert wins(play, FIGHTS) > usual_odds[game] + 0.15
    ready = playout(play)
    assert any(each.what == "Trick" for number in range(5) for each in ready.tell(dice(number)).entries)


def uses_of_trick(play, fights=3):
    used = ("use", "use-on", "attack", "begin")
    return [
        [each for each in done_by("Ann", log, *used) if each.what == "Trick"] for log in logs(play, fights, omens=False)
    ]


@pytest.fixture(params=["konsei", "exigency"])
def game(request):
    return request.param


def test_a_boon_that_lasts_is_taken_once(new_play, game):
    play = cast(new_play, game)
    teach(play, "Ann", tricks(game)["boon"])
    assert [len(each) for each in uses_of_trick(play)] == [1, 1, 1]


def test_a_stance_is_not_renewed_nor_swapped_to_and_fro(new_play):
    play = cast(new_play, "konsei")
    other = Ability("Other", when="stance", cost=Cost(1), modifiers=(Modifier("attacks", 3),))
    teach(play, "Ann", tricks("konsei")["stance"], other)
    for log in logs(play, 3, omens=False):
        assert [each.what for each in done_by("Ann", log, "use") if each.what in ("Trick", "Other")] == ["Trick"]


def test_nobody_guards_for_ever(new_play, game):
    play = cast(new_play, game)
    safe = Condition("Safe", modifiers=(Modifier("immune"),), ends="breath")
    teach(play, "Ann", Trick(cost=Cost(5 if game == "konsei" else 0), effects=(r.Give(safe),)))
    assert all(done_by("Ann", log, "attack", "double-attack") for log in logs(play, 3))


def test_the_unhurt_are_not_healed(new_play, game):
    play = cast(new_play, game)
    teach(play, "Ann", Trick(who=FRIEND, effects=(r.Heal(9),)))
    told = logs(play, 3)
    after_each_use = [log[at + 1].event for log in told for at, each in enumerate(log) if each.what == "Trick"]
    assert set(after_each_use) == {"heal"}


def test_a_grenade_is_thrown_at_enemies_alone_and_never_among_friends(new_play):
    play = cast(new_play, "exigency")
    teach(play, "Ann", Trick(who=Who("zones", "any", "far"), effects=(r.Harm(20),)))
    play("set Bob hp=99", "condition Bob Rooted idle=1")
    assert uses_of_trick(play) == [[], [], []]
    play('add Sniper area="Far side"', "condition Sniper Asleep idle=1")
    assert [len(each) for each in uses_of_trick(play)] == [1, 1, 1]


def test_what_only_hurts_its_own_side_is_neither_used_nor_taken_up(new_play, game):
    play = cast(new_play, game)
    before = endings(play, 10)
    clumsy = Condition("Clumsy", modifiers=(Modifier("attacks", -5),))
    teach(
        play,
        "Ann",
        Ability("Run", effects=(r.Flee(),)),
        Ability("Trip", who=FRIEND, effects=(r.Give(clumsy),)),
        Ability("Tend", who=FOE, effects=(r.Heal(3),)),
        Ability("Wince", when="wounded", optional=True, effects=(r.Harm(1, who=SELF),)),
    )
    assert endings(play, 10) == before


def test_an_empty_weapon_is_reloaded_and_a_loaded_one_is_not(new_play, game):
    play = cast(new_play, game)
    energy = 1 if game == "konsei" else 0
    shot = Ability("Shot", who=FOE, cost=Cost(energy, counter="Shells"), effects=(r.Harm(2 if energy else 9),))
    load = Trick(cost=Cost(energy), effects=(r.Tally("Shells", 1),))
    teach(play, "Ann", shot, load, counters=(r.Counter("Shells", 1),))
    play("set Ann wounds=20" if energy else "set Ann hp=60")
    (log,) = logs(play, omens=False)
    assert [each.what for each in done_by("Ann", log, "use", "use-on")][:3] == ["Shot", "Trick", "Shot"]


def test_an_ill_is_lifted(new_play, game):
    play = cast(new_play, game)
    play("condition Ann Numb attacks=-90", "condition Bob Numb attacks=-90")
    teach(play, "Ann", Trick(who=Who("all", "allies", "far"), effects=(r.Lift("Numb"),)))
    assert [len(each) for each in uses_of_trick(play)] == [1, 1, 1]


def test_a_leap_is_taken_to_get_at_the_enemy(new_play):
    play = cast(new_play, "konsei")
    play('place Ann "Ally Rear"')
    for name in ('"Foe 1"', '"Foe 2"'):
        play(f'place {name} "Enemy Rear"', f"condition {name} Bound rooted=1")
    teach(play, "Ann", Trick(cost=Cost(1), effects=(r.Move("any"),)))
    (log,) = logs(play, omens=False)
    assert done_by("Ann", log, "move")[0].what == "Enemy Rear"


def test_one_who_strikes_better_unseen_hides(new_play, game):
    play = cast(new_play, game)
    unseen = Modifier("harm-dealt" if game == "konsei" else "damage", 9, (r.Clause("hidden"),))
    teach(play, "Ann", Trick(effects=(r.Conceal(),)), Ability("Ambush", when="always", modifiers=(unseen,)))
    assert [len(each) for each in uses_of_trick(play)] == [1, 1, 1]


def test_only_text_and_reminders_are_left_out(new_play, game):
    play = cast(new_play, game)
    assert playout(play).left_out() == []
    teach(play, "Ann", Ability("Lore", law="Knows things."), Ability("Nag", effects=(r.Remind("Now."),)))
    teach(play, "Ann", tricks(game)["harm"])
    assert [(each.unit, each.abilities) for each in playout(play).left_out()] == [(id_of(play, "Ann"), ("Lore", "Nag"))]
