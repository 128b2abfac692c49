import pytest
from msgspec.structs import replace

from gm_companion.model.command import Command
from gm_companion.model.commands.awaited import GiveDice, WithdrawRoll
from gm_companion.model.commands.fight import Finish, Next
from gm_companion.model.dice.calls import CalledOut
from gm_companion.model.konsei.commands import Attack, Check, Defend, GroupCheck
from gm_companion.model.konsei.plans import Basis
from gm_companion.model.konsei.resolution import Throwing
from gm_companion.model.refusal import Refusal
from gm_companion.storage.replay import replay
from tests.model.konsei.gear import unit_of

ASKING = Throwing(hold="choice")


class _AtTable(Command, frozen=True):
    def run(self, scene):
        for character in list(scene.characters.values()):
            scene.edit(character, rolls_at_table=character.name != "Oni")


@pytest.fixture
def table(play):
    """Aoi (+2) is acting. She and Kenji roll their own dice, and have no Fate."""
    play("add Aoi party=yes courage=2 finesse=2 fate-uses=0", "add Kenji party=yes fate-uses=0")
    play("add Oni rank=elite wounds=4 defense=14", "start")
    play.campaign.run(_AtTable())
    return play


def run(play, command):
    return play.campaign.run(replace(command, asks=True)).reply


def attack(play, name="Oni", **more):
    return run(play, Attack(unit_of(play, name).id, how=ASKING, **more))


def test_a_players_roll_waits_by_name_with_its_modifier_and_nothing_is_done_meanwhile(table):
    assert attack(table)["calls"] == [{"unit": "Aoi", "what": "Basic attack", "dice": "2d10", "modifier": 2}]
    assert table.unit("Aoi")["energy"] == 12
    with pytest.raises(Refusal, match="Aoi has yet to roll"):
        run(table, Next())


@pytest.mark.parametrize("answer", [GiveDice(dice=(9, 8)), GiveDice(called=CalledOut(19))])
def test_it_takes_faces_or_a_total_across_a_restart_as_one_undo_step(table, answer):
    before = table.records()
    attack(table)
    table.reopen()
    assert [run(table, answer)[key] for key in ("total",)] == [19] and table.unit("Oni")["wounds"] == 3
    table("undo")
    assert table.records() == before


@pytest.mark.parametrize(
    "answer",
    [
        GiveDice(dice=(9,)),
        GiveDice(dice=(11, 1)),
        GiveDice(called=CalledOut(23)),
        GiveDice(called=CalledOut(15, double=True)),
    ],
)
def test_an_answer_that_the_dice_cannot_give_is_refused_and_the_roll_waits_on(table, answer):
    attack(table)
    with pytest.raises(Refusal):
        run(table, answer)
    assert table.campaign.scene.encounter.awaited


def test_the_app_can_roll_it_instead(table):
    attack(table)
    assert 4 <= run(table, GiveDice())["total"] <= 22


def test_it_can_be_withdrawn(table):
    before = table.records()
    attack(table)
    run(table, WithdrawRoll())
    assert table.records() == before


def test_a_mandates_d100_is_asked_for_in_its_turn(table):
    attack(table)
    assert run(table, GiveDice(dice=(10, 10)))["calls"][0]["what"] == "Heavenly Mandate"
    assert run(table, GiveDice(dice=(7,)))["row"] == "Heavenly Strike"


def test_a_defence_is_asked_for_and_the_attack_is_not_rolled_again(table):
    table("act Oni")
    attack(table, "Aoi", dice=(7, 6))
    assert run(table, Defend("Evade", how=ASKING))["calls"][0]["what"] == "Evade"
    reply = run(table, GiveDice(dice=(6, 5)))
    assert (reply["total"], reply["defended"]) == (13, True)


def test_a_group_is_asked_all_at_once_and_may_answer_in_any_order(table):
    calls = run(table, GroupCheck(Check(11, basis=Basis("wisdom")), how=ASKING))["calls"]
    assert [call["unit"] for call in calls] == ["Aoi", "Kenji"]
    assert len(run(table, GiveDice(1, dice=(1, 2)))["calls"]) == 1
    assert [each["total"] for each in run(table, GiveDice(dice=(9, 8)))["results"]] == [17, 3]


def test_a_secret_roll_and_a_script_ask_nobody(table):
    assert not attack(table, secret=True)["held"]
    assert not table("attack Oni")["held"]


def test_the_history_holds_the_command_itself_with_the_dice_that_were_given(table):
    first = table.campaign.file.step + 1
    attack(table)
    run(table, GiveDice(called=CalledOut(19)))
    (again,) = replay(table.campaign.file, first)
    assert (type(again.command), again.outcome.reply["total"]) == (Attack, 19)


@pytest.mark.parametrize(
    ("answer", "meanwhile", "who"),
    [("question=2", "remove Suzu", "Kenji"), ("", 'table "Heavenly Mandate" on=Oni dice=7', "Aoi")],
)
def test_the_dice_answer_the_same_question_though_the_list_has_changed(play, answer, meanwhile, who):
    play("add Aoi party=yes", "add Kenji party=yes", "add Suzu party=yes", "add Oni", "start", "wound Aoi,Kenji,Suzu 9")
    play.campaign.run(Finish(hold=True))
    assert play(f"set {who} own-dice=yes", f"apply {answer} hold=yes")["calls"][0]["unit"] == who
    play(meanwhile, "dice 9 8")
    assert play.log()[-1].startswith(who) and "[9][8]" in "".join(play.log()[-2:])


@pytest.mark.parametrize("has_chosen", [False, True])
def test_a_players_defence_is_waited_for_while_other_encounters_are_prepared(table, has_chosen):
    table("act Oni")
    attack(table, "Aoi", dice=(7, 6))
    if has_chosen:
        run(table, Defend("Evade", how=ASKING))
    table("new-encounter Next", "add Gaki")
    assert sum("waits on in Encounter" in line for line in table.log()) == 1
    table.reopen()
    table("open Encounter", "dice 9 8" if has_chosen else "defend Evade dice=9,8")
    assert "[7][6]" in table.log()[-2] and "[9][8]" in table.log()[-1]


def test_healing_one_of_the_dying_leaves_the_others_the_dice_that_they_have_given(table):
    table("add Suzu party=yes fate-uses=0", "own-dice on", "wound Aoi,Kenji,Suzu 9", "finish hold=yes")
    first, second, third = (call["unit"] for call in table("apply hold=yes")["calls"])
    table(f"dice 9 8 for={second}", f"heal {first} 1", f"dice 9 7 for={third}")
    checks = [each.entry for each in table.campaign.file.log() if each.entry.event == "survival"]
    assert [(entry.actor.name, entry.throws[0].faces) for entry in checks] == [(second, (9, 8)), (third, (9, 7))]
