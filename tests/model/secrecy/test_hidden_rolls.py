"""A hidden unit's rolls change nothing that the players see, and their own rolls against it are theirs."""

import pytest

from gm_companion.model.konsei.commands import Check, GroupCheck
from gm_companion.model.konsei.plans import Basis
from gm_companion.model.konsei.resolution import Throwing
from tests.model.konsei.arts import DREAD, FLURRY
from tests.model.konsei.gear import PARRY, arm

PASSES, ONE_SHORT = (9, 6), (4, 6)
COURAGE = Check(tn=11, basis=Basis(attribute="courage"))


def told(play):
    return [(line["text"], *line["rolls"]) for line in play("show players")["log"] if line["rolls"]]


@pytest.mark.parametrize("kenji", [PASSES, ONE_SHORT])
@pytest.mark.parametrize("meanwhile", ["show", "reveal Spy"])
def test_a_hidden_members_wait_for_fate_holds_up_nothing_that_the_players_see(new_play, kenji, meanwhile):
    plain, secretive = new_play("konsei"), new_play("konsei")
    secretive("add Spy side=ally hidden=yes")
    for play, spy in ((plain, ()), (secretive, ONE_SHORT)):
        play("add Aoi party=yes", "add Kenji party=yes", "display on")
        play.campaign.run(GroupCheck(COURAGE, how=Throwing(hold="choice"), dice=(*spy, *PASSES, *kenji)))
    assert secretive("show")["held"] and secretive("show players") == plain("show players")
    secretive(meanwhile, "accept")
    for play in (plain, secretive) if kenji == ONE_SHORT else ():
        play("accept")
    for part in ("log", "last_roll"):
        assert secretive("show players")[part] == plain("show players")[part]
    assert " of 3 (passed: Aoi" in secretive.log()[-1]


@pytest.fixture
def ambush(play):
    """The hidden Oni is acting, and Aoi rolls her own dice."""
    play("add Aoi party=yes own-dice=yes fate-uses=0 wounds=20", "add Oni rank=elite finesse=2 hidden=yes", "start")
    arm(play, "Aoi", PARRY)
    arm(play, "Oni", FLURRY, DREAD)
    return play


def test_each_roll_of_a_hidden_unit_is_marked_secret_whether_or_not_it_waited(ambush):
    ambush("attack Aoi with=Flurry dice=1,4,9,6,1,4 hold=yes", "accept", "accept")
    assert not ambush("show")["held"]
    assert ["(secret" in line for line in ambush.log() if line.startswith("Oni attacks")] == [True] * 3


@pytest.mark.parametrize("meanwhile", ["show", "reveal Oni"])
def test_players_are_given_their_own_defence_but_not_who_attacked(ambush, meanwhile):
    ambush("attack Aoi dice=9,8 hold=yes", meanwhile, "defend Parry dice=2,3")
    ((words, roll),) = told(ambush)
    assert words == "Aoi answers an attack with Parry" and roll.startswith("[2][3]") and "against" not in roll
    assert ambush("show players")["last_roll"]["faces"] == (2, 3)


def test_players_are_given_their_own_save_against_a_hidden_unit(ambush):
    ambush("use Dread on=Aoi dice=9,8")
    assert [words for words, _ in told(ambush)] == ["Aoi makes a save"]


@pytest.mark.parametrize(("before", "how"), [("show", "secret=yes"), ("set Aoi own-dice=no", "")])
def test_a_defence_that_they_did_not_roll_stays_from_them(ambush, before, how):
    ambush(before, f"attack Aoi dice=9,8 hold=yes {how}", "defend Parry dice=2,3")
    assert told(ambush) == []


def test_a_hidden_attack_that_waited_makes_no_secret_of_the_rolls_of_others(ambush):
    ambush("attack Aoi dice=9,8 hold=yes", "defend Parry dice=10,10,4,5")
    assert told(ambush)[-1][0].startswith("Heavenly Mandate")


@pytest.mark.parametrize("line", ["attack Wren by={} dice={},95", "oppose {} stealth Wren evasion dice={},95"])
def test_their_side_of_an_exigency_contest_is_the_same_whoever_was_hidden(new_play, line):
    views = []
    for foe, face in (("Thug str=5 gear=Knife", 20), ("Sniper agi=1", 30)):
        play = new_play("exigency")
        play("add Wren party=yes own-dice=yes", f"add {foe} hidden=yes", "start dice=5,5")
        play(line.format(foe.split()[0], face))
        views.append(play("show players"))
    assert views[0] == views[1] and views[0]["last_roll"]["faces"] == (95,)
    assert [len(line) for line in told(play)] == [2]


@pytest.fixture
def sniper(new_play):
    play = new_play("exigency")
    play("add Wren party=yes own-dice=yes", "add Sniper hidden=yes", "start dice=1,9")
    return play


@pytest.mark.parametrize("lines", [("attack Wren mod=-200",), ("attack Wren mod=-200 hold=yes", "dice roll")])
def test_a_defence_that_the_app_rolled_for_a_player_tells_them_of_nobody(sniper, lines):
    before = told(sniper)
    sniper(*lines)
    assert "Sniper attacks Wren" in "".join(sniper.log()) and told(sniper) == before


def test_revealing_a_unit_while_dice_are_awaited_does_not_publish_what_it_did_unseen(sniper):
    sniper("attack Wren mod=-200 hold=yes", "reveal Sniper", "dice 50")
    assert "[50]" in str(told(sniper)) and "Sniper attacks" not in str(told(sniper))
