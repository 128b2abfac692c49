"""`history`, `amend` and `strike`, rule by rule."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from gm_companion.amending import amendments
from gm_companion.amending.draft import FreshDice
from gm_companion.amending.history import History
from gm_companion.exchange.recap.posts import last_roll, recap
from gm_companion.model.commands.awaited import GiveDice, WithdrawRoll
from gm_companion.model.dice.calls import CalledOut
from gm_companion.model.records import Note, Template
from gm_companion.model.refusal import Refusal
from gm_companion.search import Search
from gm_companion.storage.faults import faults_in
from gm_companion.storage.replay import replay
from gm_companion.storage.verify import faults
from tests.model.konsei.gear import CUT, PARRY, arm
from tests.storage.mishaps import forge, opened

FORMATS = Path(__file__).parents[1] / "storage" / "formats"


@pytest.fixture
def fight(play):
    play("add Aoi party=yes fate=2 wounds=5 initiative=9", "add Kenji party=yes wounds=5 initiative=5")
    play('add Oni zone="Ally Front" wounds=5', 'add Gaki zone="Ally Front" wounds=5')
    for name in ("Aoi", "Kenji", "Oni"):
        arm(play, name, CUT, PARRY)
    play("start")
    assert play.active == "Aoi"
    return play


def step(play, *lines):
    """Plays them, and gives the number of the step that they began."""
    number = play.campaign.file.step + 1
    play(*lines)
    return number


def titles(play):
    return [each["title"] for each in play("history")["steps"]]


def wounds(play, *names):
    return [play.unit(name)["wounds"] for name in names]


def everything(play):
    return play.records(), play.campaign.file.log(), play("history"), play("show players")


def in_the_window(play, line):
    return play.campaign.run(replace(play.console.parse(line), asks=True))


def test_history_lists_the_fights_steps_and_is_no_step_itself(fight):
    fight("wound Oni 1", "note Later", "set-encounter notes=Ambush", "save-unit Oni as=Brute", "roll 1d6")
    before = fight.campaign.file.step
    assert titles(fight) == ["start the fight", "wound Oni", "roll 1d6"]
    assert fight.campaign.file.step == before
    fight("undo")
    assert titles(fight) == ["start the fight", "wound Oni"]


def test_history_is_of_the_open_fight_alone(fight):
    fight("wound Oni 1", "new-encounter Bridge", "add Tengu")
    assert titles(fight) == []
    assert "No fight is under way" in fight.refused("strike 1")
    fight("start", "wound Tengu 1", "roll 1d6", "open Encounter")
    assert titles(fight) == ["start the fight", "wound Oni"]
    fight("finish", "start")
    assert titles(fight) == ["start the fight"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("strike 1", "not one of the open fight's"),
        ("strike 999", "not one of the open fight's"),
        ("strike x", "whole number"),
        ("amend {n}", "line is missing"),
        ('amend {n} "undo"', "Only a move"),
        ('amend {n} "strike {n}"', "Only a move"),
        ('amend {n} "odds Aoi courage tn=9"', "only asks"),
        ('amend {n} "wound Nobody 1"', "Nobody"),
        ('amend {n} "note Aside"', "no move in the fight"),
        ('amend {n} "accept"', "No roll is waiting"),
        ('amend {n} "spend 99" force=yes', "inside the quotes"),
    ],
)
def test_what_cannot_be_amended_is_refused_with_the_cause(fight, line, why):
    assert why in fight.refused(line.format(n=step(fight, "wound Oni 1")))


def test_an_amendment_is_one_undo_step_across_a_restart(fight):
    wrong = step(fight, "wound Oni 2")
    fight("attack Gaki dice=9,8", "note Kept", "roll 2d6")
    unamended = everything(fight)
    assert fight(f'amend {wrong} "wound Gaki 1"')["dropped"] == []
    amended = everything(fight)
    assert wounds(fight, "Oni", "Gaki") == [5, 3]
    for line, expected in (("undo", unamended), ("redo", amended), ("undo", unamended)):
        fight.reopen()
        fight(line)
        assert everything(fight) == expected
        assert faults_in(fight.campaign.file, steps=None) == []


def test_steps_keep_their_numbers_and_can_be_amended_again(fight):
    first, second, third = (step(fight, f"wound Oni {amount}") for amount in (1, 1, 1))
    fight(f"strike {second}", "heal Oni 1", f'amend {third} "wound Gaki 2"', f'amend {first} "wound Oni 3"')
    assert [each["step"] for each in fight("history")["steps"]][1:] == [first, third, third + 2]
    assert wounds(fight, "Oni", "Gaki") == [3, 3]
    again = [entry for *_, outcome in replay(fight.campaign.file, 1) for entry in outcome.entries]
    assert again == [each.entry for each in fight.campaign.file.log()]


def test_only_the_corrected_story_is_told_or_found(fight):
    fight("night Friday")
    wrong = step(fight, "roll 1d6 blunder")
    fight("night Saturday", "roll 1d8 sequel")
    last = step(fight, "roll 1d4 slip")
    fight(f'amend {wrong} "roll 1d10 remedy"', f"strike {last}")
    campaign = fight.campaign
    friday, saturday = (id for id, record in sorted(fight.records().items()) if record.shelf == "night")
    told = [str(fight.log()), str(fight("show players")), recap(campaign, None, players=True)]
    assert all("remedy" in text and "blunder" not in text and "slip" not in text for text in told)
    assert [len(campaign.file.log(words=[word])) for word in ("blunder", "slip", "remedy", "sequel")] == [0, 0, 1, 1]
    assert [len(campaign.file.log(night=night)) for night in (friday, saturday)] == [1, 1]
    assert Search(campaign).night_of(campaign.file.log(words=["remedy"])[0].id) == friday
    assert "sequel" in last_roll(campaign)[0].what


def test_the_log_is_read_the_same_in_pages_of_any_size(fight):
    numbers = [step(fight, f"roll 1d6 n{index} secret={'yes' if index % 3 else 'no'}") for index in range(9)]
    fight(f"strike {numbers[6]}", "roll 1d4", f"strike {numbers[2]}", f"strike {numbers[8]}", "roll 1d4")
    file = fight.campaign.file
    every = file.log()
    for before in range(file.log_end + 2):
        for most in (1, 3, -1):
            for public in (False, True):
                fit = [each for each in every if each.id < before and each.entry.public >= public]
                assert file.log(most, before=before, public=public) == (fit if most < 0 else fit[-most:])


def test_secrecy_is_worked_out_afresh(fight):
    hiding = step(fight, "hide Gaki")
    fight("wound Gaki 1")
    assert "Gaki" not in recap(fight.campaign, None, players=True)
    fight(f'amend {hiding} "hide Oni"')
    assert "Gaki" in recap(fight.campaign, None, players=True)


def test_a_later_step_keeps_its_dice_and_comes_out_differently(fight):
    blunder = step(fight, "set Gaki defense=30")
    assert not fight("attack Gaki dice=9,8")["wounds"]
    fight(f"strike {blunder}")
    assert wounds(fight, "Gaki") == [4]


@pytest.mark.parametrize("dice", ["", "dice=9,8"])
def test_the_amended_step_keeps_its_dice_unless_the_line_gives_others(fight, dice):
    number = step(fight, f"check Aoi courage tn=11 {dice}")

    def throw():
        return last_roll(fight.campaign)[0].throws[0]

    before = throw()
    fight(f'amend {number} "check Aoi courage tn=11 mod=2"')
    assert (throw().faces, throw().total, throw().typed) == (before.faces, before.total + 2, bool(dice))
    fight(f'amend {number} "check Aoi courage tn=11 dice=2,3"')
    assert throw().faces == (2, 3)


@pytest.mark.parametrize(("game", "by"), [("konsei", ""), ("exigency", ""), ("exigency", "by=Kenji")])
def test_one_units_action_never_becomes_anothers(new_play, game, by):
    play = new_play(game)
    play("add Aoi side=ally", "add Kenji side=ally", "add Oni", "start", "act Aoi")
    turn = step(play, "act Kenji")
    attack = step(play, f"attack Oni force=yes {by}")
    play("hide Oni")
    assert f"Step {attack} (attack on Oni) could no longer happen. It was Kenji's" in play.refused(f"strike {turn}")
    assert play(f"strike {turn} force=yes")["dropped"] == ["attack on Oni"]
    assert (play.active, titles(play)) == ("Aoi", ["start the fight", "have Aoi act", "hide Oni"])


def test_what_needs_no_turn_happens_whoever_acts(new_play):
    play = new_play("exigency")
    play("add Aoi side=ally", "add Kenji side=ally", "add Oni hp=99", "start", "act Aoi")
    turn = step(play, "act Kenji")
    play("attack Oni by=Aoi", "check Kenji str vs=10", "hit Kenji damage=1", "condition Kenji Marked")
    log = play.log()[-4:]
    assert (play(f"strike {turn}")["dropped"], play.log()[-4:]) == ([], log)


def test_a_latecomer_keeps_its_roll_for_the_order_under_a_new_id(new_play):
    play = new_play("exigency")
    play("add Aoi side=ally", "start")
    first = step(play, "add Imp")
    play("add Kappa")
    rolls = [line for line in play.log() if "Kappa" in line and "[" in line]
    play.campaign.chance = lambda: 0.999
    play(f'amend {first} "add Imp copies=3"')
    assert rolls and rolls == [line for line in play.log() if "Kappa" in line and "[" in line]


def test_a_roll_that_was_cancelled_stays_cancelled(fight):
    blunder = step(fight, "set Oni defense=1")
    fight("attack Oni dice=2,4 hold=yes", "cancel")
    attack, *_ = History(fight.campaign).commands_of(blunder + 1)
    fight.campaign.run(replace(attack.command, how=replace(attack.command.how, hold="choice")))
    fight("cancel", "roll 1d6", f"strike {blunder}")
    assert "attacks" not in str(fight.log())


def test_striking_out_the_start_leaves_the_encounter_as_prepared(fight):
    start = fight("history")["steps"][0]["step"]
    fight("attack Oni dice=9,8", "next", "hide Gaki")
    assert fight(f"strike {start} force=yes")["dropped"] == ["attack on Oni", "end Aoi's breath"]
    assert (fight("show")["phase"], wounds(fight, "Oni"), fight.unit("Gaki")["hidden"]) == ("setup", [5], True)


@pytest.mark.parametrize("opening_backup", [True])
def test_a_copy_rebuilt_from_a_backup_has_the_amendment(fight, tmp_path):
    fight.campaign.backups.wait()
    wrong = step(fight, "wound Oni 1")
    fight("roll 1d6", f"strike {wrong}")
    log = fight.log()
    with fight.path.open("r+b") as file:
        file.write(bytes(8192))
    fight.campaign.file.save_copy(tmp_path / "copy.gmc")
    with opened(tmp_path / "copy.gmc") as copy:
        assert copy.log() == log


def test_notes_and_preparation_keep_their_ids_and_their_entries(fight):
    summons = step(fight, "add Tengu copies=2")
    fight("note The abbot lies", 'save-unit "Tengu 1" as=Crow', "favourite Luck 1d6", "night Friday")
    fight("copy-encounter Encounter", "add Kappa", "open Encounter", "wound Oni 1")
    here = fight.campaign.state.campaign.open
    elsewhere = {id: each for id, each in fight.records().items() if here not in (id, each.home) and id != 1}
    log = [line for line in fight.log() if "Tengu" not in line]
    for line in (f"strike {summons}", f'amend {summons} "add Tengu copies=5"'):
        fight(line)
        assert elsewhere.items() <= fight.records().items()
        assert [each for each in fight.log() if each in log] == log
        fight("undo")
    assert {Note, Template} <= {base for each in elsewhere.values() for base in type(each).__mro__}


def test_later_steps_mean_the_same_units_when_more_or_fewer_are_added(fight):
    first = step(fight, "add Imp copies=2 wounds=5")
    fight("add Kappa wounds=5", 'wound "Imp 2" 1', "wound Kappa 2", "note Kept")
    fight(f'amend {first} "add Imp copies=3 wounds=5"')
    assert fight.names()[4:] == ["Imp 1", "Imp 2", "Imp 3", "Kappa"]
    assert wounds(fight, "Imp 1", "Imp 2", "Imp 3", "Kappa") == [5, 4, 5, 3]
    assert "Kappa" not in str(fight("lost"))
    assert fight(f'amend {first} "add Yoko copies=2 wounds=5" force=yes')["dropped"] == ["wound Imp 2"]
    assert wounds(fight, "Yoko 1", "Yoko 2", "Kappa") == [5, 5, 3]
    fight(f"strike {first}", "add Tengu")
    assert (fight.names()[4:], wounds(fight, "Kappa")) == (["Kappa", "Tengu"], [3])


def test_a_maneuver_on_a_unit_that_is_never_added_can_no_longer_happen(new_play):
    play = new_play(sample=True)
    play("start", "act Enkai")
    adding = step(play, "add Imp")
    play('use "Calling the Name" on=Imp force=yes')
    assert "Imp would not be there" in play.refused(f"strike {adding}")


def test_a_namesake_keeps_its_wounds_though_it_takes_the_struck_ones_name(fight):
    first = step(fight, "add Imp wounds=5")
    fight("add Imp wounds=5", 'wound "Imp 2" 2', "wound Imp 1")
    assert fight(f"strike {first} force=yes")["dropped"] == ["wound Imp"]
    assert wounds(fight, "Imp") == [3]


def test_a_party_member_is_played_again_in_every_encounter(fight):
    first = step(fight, "wound Aoi 2")
    fight("new-encounter Bridge", "add Kappa", "start", "wound Aoi 1", "wound Kappa 1", "set Kenji courage=3")
    fight("open Encounter", f"strike {first}", "open Bridge")
    assert wounds(fight, "Aoi", "Kappa") == [4, 2]
    assert fight("odds Kenji courage tn=23")["chance"] == "1/100"


def test_an_encounter_prepared_for_a_member_who_never_joined_is_made_without_them(fight):
    joining = step(fight, "add Suzu party=yes")
    fight("new-encounter Bridge", "add Kappa", "open Encounter", f"strike {joining}", "open Bridge")
    assert fight.names() == ["Aoi", "Kenji", "Kappa"]


def test_what_a_struck_step_added_can_be_brought_back(fight):
    summons = step(fight, "add Tengu")
    fight("set Tengu law=Cunning", f"strike {summons} force=yes", "bring-back Tengu")
    assert "Cunning" in str(fight.records())


def test_an_undone_note_outlives_an_amendment(fight):
    wrong = step(fight, "wound Oni 1")
    fight("note The abbot lies", "undo", f"strike {wrong}")
    assert "abbot" in str(fight("lost"))


def test_an_answer_that_is_no_longer_called_for_falls_away(fight):
    attack = step(fight, "attack Oni dice=9,8 hold=yes", "defend Parry dice=10,8")
    fight("wound Gaki 1")
    reply = fight(f'amend {attack} "attack Oni dice=1,2 hold=yes"')
    assert (reply["dropped"], "Oni's Parry" in reply["notes"][0]) == ([], True)
    assert "Parry" not in str(fight.log()[-4:])
    assert (fight("show")["held"], wounds(fight, "Oni", "Gaki")) == (False, [5, 4])


def test_an_answer_that_is_still_called_for_keeps_its_dice(fight):
    attack = step(fight, "attack Oni dice=9,8 hold=yes", "defend Parry dice=10,8")
    assert fight(f'amend {attack} "attack Oni dice=7,8 hold=yes"')["notes"] == []
    assert [entry.throws[0].faces for entry in last_roll(fight.campaign) if entry.throws] == [(7, 8), (10, 8)]


def test_one_units_defence_never_becomes_anothers(fight):
    attack = step(fight, "attack Oni dice=9,8 hold=yes", "defend Parry dice=10,8")
    fight("roll 1d6", f'amend {attack} "attack Kenji dice=9,8 hold=yes force=yes"')
    assert wounds(fight, "Oni", "Kenji") == [5, 4]


def test_a_choice_that_newly_arises_blocks_no_later_step(fight):
    attack = step(fight, "attack Oni dice=1,2 hold=yes", "accept")
    fight("next")
    reply = fight(f'amend {attack} "attack Oni dice=9,8 hold=yes"')
    assert (reply["dropped"], reply["notes"]) == ([], ["Oni could now defend, and does not."])
    assert (fight("show")["held"], wounds(fight, "Oni")) == (False, [4])


def test_a_choice_that_arises_in_the_last_step_waits_for_the_gm(fight):
    attack = step(fight, "attack Oni dice=1,2 hold=yes", "accept")
    fight(f'amend {attack} "attack Oni dice=9,8 hold=yes"', "defend Parry dice=10,8")
    assert wounds(fight, "Oni") == [5]


def test_an_answer_that_came_after_a_note_still_finds_its_roll(fight):
    first = step(fight, "wound Gaki 1")
    fight("attack Oni dice=9,8 hold=yes", "note Meanwhile", "defend Parry dice=10,8", "roll 1d6")
    assert fight(f"strike {first}")["notes"] == []
    assert wounds(fight, "Oni", "Gaki") == [5, 5]


def test_in_a_group_fate_stays_with_whoever_used_it(fight):
    fight("set Kenji fate=2")
    boost = step(fight, "set Aoi courage=-1")
    fight("group courage tn=11 dice=6,5,6,4 hold=yes", "accept", "fate 1+", "roll 1d6", f"strike {boost}")
    assert [fight.unit(name)["fate"] for name in ("Aoi", "Kenji")] == [2, 1]


def test_an_answer_by_number_still_answers_the_same_question(new_play):
    play = new_play("exigency")
    play("add Aoi side=ally hp=5", "add Kenji side=ally hp=5", "add Oni", "start")
    first = step(play, "hit Aoi damage=9 critical-failure=yes")
    play("hit Kenji damage=9 critical-failure=yes")
    assert ["Aoi" in each for each in play("show")["questions"]] == [True, False]
    play("apply AGI question=2", "apply STR question=1")
    reply = play(f"strike {first}")
    assert (reply["dropped"], "no longer asked" in reply["notes"][0]) == ([], True)
    injuries = [line for line in play.log() if "AGI" in line or "STR" in line]
    assert injuries and all("Kenji" in line and "STR" not in line for line in injuries)


def test_nothing_is_amended_while_a_roll_waits(fight):
    wrong = step(fight, "wound Oni 1")
    fight("attack Oni dice=9,8 hold=yes")
    assert "A roll is waiting" in fight.refused(f"strike {wrong}")
    fight("cancel")
    fight.campaign.run(replace(fight.console.parse("check Aoi courage tn=11"), asks=True, asks_all=True))
    assert "A roll is waiting" in fight.refused(f"strike {wrong}")


def test_dice_that_were_waited_for_are_kept_and_new_ones_are_not_waited_for(fight):
    wrong = step(fight, "wound Oni 1")
    check = replace(fight.console.parse("check Aoi courage tn=11"), asks=True, asks_all=True)
    for command in (check, WithdrawRoll(), check):
        fight.campaign.run(command)
    meanwhile = step(fight, "wound Gaki 1")
    fight.campaign.run(GiveDice(dice=(7, 6)))
    log = fight.log()
    for number in (meanwhile, wrong):
        fight(f"strike {number}")
    assert fight.log() == [line for line in log if "Wound" not in line]
    assert fight.campaign.scene.encounter.awaited is None


def test_undo_to_here_leaves_the_notes_in_between(fight):
    here = step(fight, "wound Oni 1")
    fight("wound Oni 1", "note Kept", "set Oni law=Cunning", "next", "roll 1d6")
    amendments.confirm(fight.campaign, amendments.undo_to(History(fight.campaign), here, FreshDice(pytest.fail)))
    assert (titles(fight), wounds(fight, "Oni"), fight.active) == (["start the fight", "wound Oni"], [4], "Aoi")
    assert "Kept" in str(fight.records()) and "Cunning" in str(fight.records())


def test_what_was_worked_out_is_not_saved_once_play_has_gone_on(fight):
    wrong = step(fight, "wound Oni 1")
    retelling = amendments.strike(History(fight.campaign), wrong, FreshDice(pytest.fail))
    fight("wound Oni 1")
    with pytest.raises(Refusal, match="has changed"):
        amendments.confirm(fight.campaign, retelling)


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_a_step_from_format_1_says_that_it_cannot_be_amended(game, tmp_path):
    with opened(shutil.copy(FORMATS / f"{game}-history-1.gmc", tmp_path / "old.gmc")) as play:
        while play("show")["held"]:
            play("accept")
        old = play("history")["steps"][0]["step"]
        new = step(play, "roll 1d6")
        for line in (f"strike {old}", f'amend {old} "roll 1d6"'):
            assert "earlier version" in play.refused(line)
        play(f"strike {new}")
        assert faults_in(play.campaign.file, steps=None) == []


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE log SET body = id WHERE seam = id",
        "UPDATE log SET last_public = 0 WHERE seam = id",
        "UPDATE log SET seam = 0 WHERE id = (SELECT max(id) FROM log)",
        "UPDATE steps SET amends = ''",
        "UPDATE steps SET amends = '[1,[]]' WHERE amends != ''",
        "UPDATE steps SET amends = json_set(amends, '$[0]', 999) WHERE amends != ''",
    ],
)
def test_verifying_finds_an_amendment_that_does_not_fit(fight, damage):
    wrong = step(fight, "wound Oni 1")
    fight("roll 1d6", f"strike {wrong}")
    fight.campaign.close()
    assert faults(fight.path) == []
    forge(fight.path, damage)
    assert faults(fight.path)


def undo_to(play, number):
    amendments.confirm(play.campaign, amendments.undo_to(History(play.campaign), number, FreshDice(pytest.fail)))


def test_undo_to_here_leaves_an_encounter_that_was_made_while_a_roll_waited(fight):
    here = step(fight, "wound Oni 1")
    fight("check Aoi courage tn=11 dice=6,4 hold=yes", "new-encounter Bridge", "add Kappa", "open Encounter")
    undo_to(fight, here)
    fight("open Bridge")
    assert "Kappa" in fight.names()


def test_undo_to_here_stays_in_the_fight_though_opening_it_passed_the_turn(fight):
    here = step(fight, "wound Oni 1")
    fight("wound Oni 1", "new-encounter Bridge", "wound Aoi 5", "open Encounter")
    undo_to(fight, here)
    assert (fight("show")["encounter"], wounds(fight, "Oni")) == ("Encounter", [4])


def test_undo_to_here_leaves_a_class_that_was_edited_in_the_library(fight):
    here = step(fight, "create Zed class=Shinobi")
    fight("save-class Shinobi core-entry=yes novice=medicine", "roll 1d6")
    before = fight.records()
    undo_to(fight, here)
    assert fight.records() == before


def test_in_a_group_typed_dice_stay_with_whoever_rolled_them(fight):
    wrong = step(fight, "wound Gaki 1")
    fight("group courage tn=11 side=party dice=1,2,9,8", f'amend {wrong} "wound Aoi 5"')
    assert fight.log()[-2].startswith("Kenji") and "[9][8]" in fight.log()[-2]


def test_one_who_now_joins_a_group_takes_nobodys_typed_dice(fight):
    wrong = step(fight, "wound Aoi 5")
    fight("group courage tn=11 side=party dice=9,8", f"strike {wrong}")
    assert fight.log()[-2].startswith("Kenji") and "[9][8]" in fight.log()[-2]


def test_a_total_that_came_with_a_later_step_keeps_its_pips(fight):
    boost = step(fight, "set Kenji courage=3")
    fight.campaign.run(replace(fight.console.parse("check Kenji courage tn=11"), called=CalledOut(12)))
    fight(f"strike {boost}")
    assert last_roll(fight.campaign)[0].throws[0].total == 9


@pytest.mark.parametrize("dice", ["", "dice=9,8"])
def test_a_roll_that_was_made_for_the_wrong_unit_keeps_its_dice(fight, dice):
    number = step(fight, f"check Aoi courage tn=11 {dice}")
    before = last_roll(fight.campaign)[0].throws[0]
    fight(f'amend {number} "check Kenji courage tn=11"')
    after = last_roll(fight.campaign)[0].throws[0]
    assert (after.faces, after.typed) == (before.faces, before.typed)


def test_another_target_leaves_an_exigency_attack_its_dice(new_play):
    play = new_play("exigency")
    play("add Aoi side=ally", "add Oni hp=50", "add Gaki hp=50", "start", "act Aoi")
    number = step(play, "attack Oni")
    log = play.log()[-4:]
    play(f'amend {number} "attack Gaki"')
    assert play.log()[-4:] == [line.replace("Oni", "Gaki") for line in log]


def test_a_group_check_of_which_one_roll_was_cancelled_is_played_again(fight):
    hiding = step(fight, "hide Gaki")
    fight("group courage tn=11 on=Aoi,Oni dice=6,4,9,8 hold=yes", "cancel", "accept", "roll 1d6")
    assert fight(f'amend {hiding} "hide Oni"')["dropped"] == []
    assert "Oni" not in recap(fight.campaign, None, players=True)


def test_a_total_that_was_typed_in_a_line_is_never_rolled_again(fight):
    boost = step(fight, "set Kenji courage=3")
    check = step(fight, "check Kenji courage tn=11 total=17")
    for line, total in ((f'amend {check} "check Kenji courage tn=11 mod=2"', 19), (f"strike {boost}", 14)):
        fight(line)
        assert last_roll(fight.campaign)[0].throws[0].total == total
        fight("undo")
