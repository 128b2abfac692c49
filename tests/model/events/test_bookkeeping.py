"""Preparing, copying, finishing and recovering, with units in the wings."""

import pytest

from gm_companion.amending.history import History
from gm_companion.console.matching import units_by_name
from gm_companion.model.abilities.records import Condition, Modifier, Who
from gm_companion.model.commands.corrections import Correct
from gm_companion.model.commands.unit_conditions import GiveCondition
from tests.model.events.table import Table


def waiting(table):
    return [unit["name"] for unit in table("show")["units"] if unit["waiting"]]


def bring_back(table, name, kind):
    number = next(each["number"] for each in table("lost")["lost"] if (each["name"], each["kind"]) == (name, kind))
    table(f"bring-back number={number}")


@pytest.fixture
def konsei(play):
    return Table(play)


def test_whatever_is_prepared_on_a_unit_that_waits_is_there_when_it_arrives(table):
    weapon = "Katana" if table.is_konsei else "Knife"
    table("add Wolf arrives=2", "start", f"equip Wolf {weapon}", "condition Wolf Marked rounds=1", "save-unit Wolf")
    table("add-counter Wolf Teeth full=5 refill=rest", "counter Wolf Teeth -3", "refill Wolf", "counter Wolf Teeth -1")
    table.play.campaign.run(Correct(units_by_name(table.play.campaign.scene)["Wolf"], table.health, "9"))
    table.to_round(2)
    wolf = table.play.unit("Wolf")
    assert (wolf["conditions"], wolf["counters"]["Teeth"], wolf[table.health]) == (["Marked"], 4, 9)
    assert table("summon Wolf")["added"] == ["Wolf 2"] and not waiting(table)


def test_a_party_member_who_waits_is_not_absent_and_keeps_its_name_to_itself(table):
    table("set Aoi arrives=2", "add Wolf arrives=2")
    assert "Nobody" in table.play.refused("join")
    table("close")
    assert "already has someone called Wolf" in table.play.refused("set Aoi name=Wolf")
    table("remove Aoi", "open Encounter")
    assert waiting(table) == ["Wolf"]


def test_neither_a_form_nor_its_owner_can_join_the_party(table):
    table("add Wrath form-of=Boss")
    for name in ("Boss", "Wrath"):
        assert "only one form" in table.play.refused(f"set {name} party=yes")


def test_a_unit_that_has_arrived_can_be_sent_back_for_the_same_round(table):
    table("add Wolf arrives=2", "start", "arrive Wolf", "set Wolf arrives=2")
    assert waiting(table) == ["Wolf"]


@pytest.mark.parametrize(("typed", "round"), [("Round 3", 3), ("R3", 3), ("in round 3", 3), ("on call", -1)])
def test_an_arrival_is_read_as_a_gm_writes_it(konsei, typed, round):
    konsei(f'add Wolf arrives="{typed}"')
    assert [unit.arrives for unit in konsei.play.campaign.scene.wings.values()] == [round]


def test_a_squad_keeps_a_commander_who_has_yet_to_arrive(konsei):
    konsei("add Yari rank=minion members=4 commander=Boss", "set Boss arrives=2", "start")
    scene = konsei.play.campaign.scene
    ids = units_by_name(scene)
    assert scene.units[ids["Yari"]].commander == ids["Boss"]


def test_the_aura_of_one_who_waits_reaches_nobody_even_in_a_correction(konsei):
    konsei("add Wolf arrives=2")
    campaign = konsei.play.campaign
    aura = Modifier("defense", 5, aura=Who(pick="all", side="allies", reach="far"))
    campaign.run(GiveCondition(units_by_name(campaign.scene)["Wolf"], Condition("Howl", modifiers=(aura,))))
    scene = campaign.scene.copy()
    boss = scene.units[units_by_name(scene)["Boss"]]
    card = scene.game.card(scene, boss)
    scene.set_backstage(backstage=True)
    assert scene.game.card(scene, boss) == card
    konsei("arrive Wolf")
    assert campaign.game.card(campaign.scene, boss) != card


def test_those_who_wait_and_the_events_follow_a_change_of_map(konsei):
    konsei("add-zone Core", "add Wolf arrives=2 zone=Core", 'objective hold "Enemy Rear" rounds=2')
    konsei('event Drums taken="Enemy Rear" remind=Loud', "save-map as=Field", "use-map Field")
    shown = konsei("show")
    assert konsei.play.unit("Wolf")["zone"] == "Core" and "Enemy Rear" in shown["objective"]["text"]
    assert "Enemy Rear changes hands" in shown["events"][0]["text"]
    konsei("remove-zone Core")
    assert konsei.play.unit("Wolf")["zone"] != "Core"


def test_a_copy_of_a_boss_has_its_own_forms_and_a_copy_of_a_wave_joins_the_wave(table):
    table("add Wolf", "give-form Boss name=Wrath", "event Howl round=1 arrive=Wolf", "copy Wolf", "copy Boss", "start")
    assert waiting(table) == ["Wrath", "Wrath 2"]
    table.hurt("Boss 2", 6)
    table("transform Boss 2")
    assert waiting(table) == ["Wrath", "Boss 2"] and table.stages() == ["coming", "done", "done"]


def test_a_change_of_form_by_hand_answers_the_event_that_asked_for_it(table):
    table("give-form Boss name=Second", "add Third form-of=Boss", "condition Second Burning", "start")
    table.hurt("Boss", 6)
    table("transform Boss")
    assert table.stages() == ["done"] and "Second" in table.in_order()
    assert table.play.unit("Second")["conditions"] == ["Burning"]


def test_a_copy_of_an_encounter_has_the_first_form_in_whatever_order_the_others_were_taken(table):
    table("add Early", "add Late form-of=Boss", "start", "transform Boss", "set Early form-of=Late", "transform Late")
    table("copy-encounter Encounter")
    assert sorted(waiting(table)) == ["Early", "Late"]


def test_the_forms_that_a_boss_has_left_are_removed_with_it_and_the_rest_wait_on(table):
    table("add Second form-of=Boss", "add Third form-of=Boss", "start", "transform Boss", "remove Second")
    assert waiting(table) == ["Third"]


def test_a_met_objective_is_the_verdict_though_enemies_stand(table):
    table("objective survive rounds=1 shown=yes", "start")
    table.to_round(2)
    aftermath = table("finish")["aftermath"]
    assert (aftermath["result"], aftermath["winner"]) == ("Objective met", "ally")
    assert aftermath["objective"] == "Survive 1 round: done."
    assert table("show players")["objective"]["is_met"]


def test_nobody_who_never_arrived_and_no_past_form_is_fallen_or_looted(konsei):
    konsei("set Boss gold=1", "add Wrath form-of=Boss gold=20", "add Wolf arrives=9 gold=300", "start")
    konsei("condition Wolf Dead", "event Rage falling=Boss form=Boss", "wound Boss 6", "apply", "wound Wrath 99")
    aftermath = konsei("finish")["aftermath"]
    assert aftermath["result"] == "Victory" and [each["name"] for each in aftermath["fallen"]] == ["Wrath"]
    assert [each["left"] for each in aftermath["rewards"]] == [20]


def test_finishing_lets_a_fall_that_waits_on_an_event_go_ahead(konsei):
    konsei("give-form Boss name=Wrath", "objective fell Boss", "start", "wound Boss 6")
    aftermath = konsei("finish")["aftermath"]
    assert aftermath["result"] == "Objective met" and [each["name"] for each in aftermath["fallen"]] == ["Boss"]
    assert konsei.stages() == ["dropped"] and "Wrath" not in konsei.asked()


def test_a_deleted_encounter_comes_back_as_it_was_to_unfold(table):
    table("add Wolf arrives=2", "give-form Boss name=Wrath", "clock Alarm", "objective fell Boss")
    prepared = table("show")
    table("start", "arrive Wolf", "tick Alarm", "happen Wrath", "remove-encounter Encounter")
    bring_back(table, "Encounter", "encounter")
    assert table("show") == prepared


def test_a_deleted_event_comes_back_without_what_has_gone_since(table):
    table("add Wolf", "add Cub", "event Howl round=2 arrive=Wolf,Cub remind=Loud", "remove-event Howl", "remove Cub")
    bring_back(table, "Howl", "event")
    assert [each["text"] for each in table("show")["events"]] == ["When round 2 begins: Wolf arrives. Loud"]
    assert "Howl" not in str(table("lost"))


def test_a_unit_that_was_added_called_in_and_undone_comes_back_whole(table):
    table("start", "add Wolf arrives=3", "arrive Wolf", "undo", "undo", "note Something else")
    bring_back(table, "Wolf", "unit")
    assert not table.play.unit("Wolf")["hidden"]


def test_a_form_that_outlives_its_encounter_comes_back_to_the_party_as_a_unit(table):
    table("add Wrath form-of=Boss", "remove Wrath", "remove-encounter Encounter")
    bring_back(table, "Wrath", "unit")
    assert "Wrath" in table.play.names() and not waiting(table)


def test_writing_an_event_is_preparation_and_playing_it_is_a_move(table):
    table("start", "event Drums remind=Loud", "clock Alarm", "objective survive rounds=9", "tick Alarm", "happen Drums")
    titles = [step.title for step in History(table.play.campaign).steps.values()]
    assert titles == ["start the fight", "set Alarm to 1 of 6", "apply Drums"]


def test_an_arrival_and_a_change_of_form_survive_an_amendment(table):
    table("add Wolf arrives=2", "give-form Boss name=Wrath", "start", "add Cub arrives=call")
    mistake = table.play.campaign.file.step
    table("add Bear", "event Roar arrive=Bear", "happen Roar")
    table.hurt("Boss", 6)
    table("happen Wrath")
    table.to_round(2)
    table(f'amend {mistake} "add Cub copies=2 arrives=call"')
    assert waiting(table) == ["Boss", "Cub 1", "Cub 2"] and table.stages() == ["done", "done"]


def test_striking_out_an_event_does_not_pass_its_moves_to_the_next(table):
    table("add Wolf", "add Bear", "start", "event Howl arrive=Wolf")
    mistake = table.play.campaign.file.step
    table("event Roar arrive=Bear", "happen Howl", f"strike {mistake} force=yes")
    assert waiting(table) == ["Bear"] and table.stages() == ["coming"]


def test_an_edit_of_a_clock_does_not_bring_back_a_step_that_was_struck_out(table):
    table("clock Alarm", "start", "tick Alarm")
    mistake = table.play.campaign.file.step
    table("clock Alarm shown=yes", f"strike {mistake}")
    assert table("show")["clocks"] == [{"name": "Alarm", "filled": 0, "steps": 6, "shown": True}]
