"""Waves, forms, events, clocks and objectives, in both games."""

import pytest

from gm_companion.model import conditions
from gm_companion.model.events import words
from gm_companion.model.refusal import Refusal
from tests.model.events.table import Table


def test_a_unit_that_waits_is_out_of_the_order_the_totals_harms_way_and_the_players_view(table):
    table("start")
    zones, seen = table("show")[f"{table.play.campaign.game.zone_word}s"], table("show players")
    table("add Wolf arrives=3")
    assert table.play.unit("Wolf")["waiting"] and "Wolf" not in table.in_order()
    assert table("show")[f"{table.play.campaign.game.zone_word}s"] == zones
    assert table("show players") == seen
    with pytest.raises(Refusal, match="Wolf is waiting in the wings"):
        table("wound Wolf 1" if table.is_konsei else "hit Wolf damage=3")


def test_a_unit_that_is_due_enters_as_its_round_begins_and_acts_in_it(table):
    table("add Wolf arrives=2", "start")
    table.to_round(2)
    assert not table.play.unit("Wolf")["waiting"] and "Wolf" in str(table("show players"))
    acted = set()
    while table("show")["round"] == 2:
        acted.add(table("show")["active"])
        table("next")
    assert "Wolf" in acted


def test_one_on_call_waits_for_it_and_a_hidden_one_arrives_hidden(table):
    table("add Wolf arrives=call", "add Spy arrives=call hidden=yes", "start")
    table.to_round(3)
    assert [table.play.unit(name)["waiting"] for name in ("Wolf", "Spy")] == [True, True]
    table("arrive Wolf,Spy")
    assert {"Wolf", "Spy"} <= set(table.in_order())
    assert ["Wolf" in str(table("show players")), "Spy" in str(table("show players"))] == [True, False]
    table("undo")
    assert table.play.unit("Wolf")["waiting"]


def test_a_wave_that_an_event_brings_in_a_round_enters_by_itself(table):
    table(
        "add Wolf", "add Bear", "event Howl round=2 arrive=Wolf", "event Roar round=2 arrive=Bear remind=Loud", "start"
    )
    assert table.play.unit("Wolf")["waiting"]
    table.to_round(2)
    assert {"Wolf", "Bear"} <= set(table.in_order())
    assert (table.stages(), table("show")["questions"]) == (["done", "due"], ["Roar: When round 2 begins: Loud"])


def test_an_event_waits_for_one_word_and_can_be_put_off_or_dropped(table):
    table("add Wolf", "clock Moon steps=1 each-round=yes", "event Howl clock=Moon arrive=Wolf remind=Howling", "start")
    assert table.play.unit("Wolf")["waiting"] and table.asked() == []
    table.to_round(2)
    assert table("show")["questions"] == ["Howl: When Moon is full: Wolf arrives. Howling"]
    table("postpone Howl")
    assert table.asked() == []
    table.to_round(3)
    table("dismiss")
    assert (table.stages(), table.play.unit("Wolf")["waiting"]) == (["dropped"], True)
    table("undo", "apply")
    assert (table.stages(), table.play.unit("Wolf")["waiting"]) == (["done"], False)


def test_harm_sets_off_an_event_at_its_mark_and_not_before(table):
    table("event Rage down=Boss to=3 remind=Roars", "start")
    table.hurt("Boss", 2)
    assert table.asked() == []
    table.hurt("Boss", 1)
    assert table.asked() == ["Rage"]


@pytest.mark.parametrize("cue", ["falling=Boss", "down=Boss to=2"])
def test_a_boss_that_changes_form_has_not_fallen_and_shakes_no_squad(table, cue):
    if table.is_konsei:
        table("add Spears rank=minion members=6")
    table(f"add Dragon {table.health}=9 form-of=Boss", f"event Rebirth {cue} form=Boss", "start")
    before = table.play.unit("Spears") if table.is_konsei else None
    id = next(id for id, unit in table.play.campaign.scene.units.items() if unit.side == "enemy")
    table.hurt("Boss", 6)
    table("apply")
    scene = table.play.campaign.scene
    assert (scene.name(scene.units[id]), scene.standing(scene.units[id]), table.left("Dragon")) == ("Dragon", True, 9)
    assert not any("falls" in line for line in table.play.log())
    assert not table.is_konsei or table.play.unit("Spears") == before
    assert "Dragon" in str(table("show players")["units"]) and "Boss" not in str(table("show players")["units"])


def test_a_boss_whose_change_is_dropped_falls_after_all(new_play):
    table = Table(new_play())
    table(
        "add Spears rank=minion members=6", "add Dragon form-of=Boss", "event Rebirth falling=Boss form=Boss", "start"
    )
    cohesion = table.play.unit("Spears")["cohesion"]
    table.hurt("Boss", 6)
    table("dismiss")
    assert table.play.unit("Spears")["cohesion"] == cohesion - 1


def test_three_forms_come_one_at_a_time_and_a_copy_begins_with_the_first(table):
    table(*(f"add {name} {table.health}=6 form-of=Boss" for name in ("Serpent", "Dragon")))
    table("event First falling=Boss form=Boss", "event Second falling=Boss form=Boss", "start")
    for name, event in (("Boss", "First"), ("Serpent", "Second")):
        table.hurt(name, 6)
        assert table.asked() == [event]
        table("apply")
    assert "Dragon" in table.in_order()
    table("copy-encounter Encounter")
    assert [each["name"] for each in table("show")["units"] if not each["waiting"]] == ["Aoi", "Boss"]
    assert table.stages() == ["coming", "coming"]


def test_a_zone_that_changes_hands_sets_off_its_event_and_one_held_from_the_start_does_not(table):
    table(f'event Lost taken="{table.far}" remind=Retreat', "start")
    assert table.asked() == []
    table(f'place Boss "{table.home}"', f'place Aoi "{table.far}"')
    assert table.asked() == ["Lost"]


def test_a_clock_that_fills_starts_a_hazard(table):
    hazard = next(iter(conditions.known(table.play.campaign.scene, terrain=True)))
    table("clock Alarm steps=3 each-round=yes", f'event Fire clock=Alarm hazard="{hazard}" in="{table.far}"', "start")
    table.to_round(3)
    assert table.asked() == [] and table("tick Alarm") == {"filled": 3, "steps": 3}
    table("apply")
    zones = {zone.name: zone for zone in table.play.campaign.scene.zones.values()}
    assert [each.name for each in zones[table.far].conditions] == [hazard]


def test_a_zone_must_be_held_for_rounds_on_end(table):
    table(f'objective hold "{table.home}" rounds=2', "start")
    table.to_round(2)
    table(f'place Aoi "{table.far}"')
    table.to_round(3)
    table(f'place Aoi "{table.home}"')
    table.to_round(4)
    assert not table("show")["objective"]["met"]
    table.to_round(5)
    assert table("show")["objective"]["met"]


def test_the_other_objectives_are_met_at_their_moments(table):
    table("objective survive rounds=1", "start")
    for objective, deed in (
        ("survive rounds=1", lambda: table.to_round(2)),
        (f'reach "{table.far}"', lambda: table(f'place Aoi "{table.far}"')),
        ("fell Boss", lambda: table("condition Boss Dead")),
    ):
        table(f"objective {objective}")
        assert not table("show")["objective"]["met"]
        deed()
        assert table("show")["objective"]["met"]


def test_an_event_outlives_what_it_waited_on(table):
    table("add Wolf", "add Dragon form-of=Boss", "event Howl falling=Boss arrive=Wolf form=Boss", "objective fell Boss")
    table("remove Boss")
    shown = table("show")
    assert (shown["events"][0]["text"], shown["objective"]) == ("On your call: Wolf arrives.", None)
    table("start", "happen Howl", "arrive Dragon")
    assert {"Wolf", "Dragon"} <= set(table.in_order())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("event Empty round=2", "Nothing would happen"),
        ("event Both round=2 falling=Boss remind=x", "one cue"),
        ("event Change falling=Boss form=Boss", "no further form"),
        ("add Wolf arrives=soon", "a round, call or start"),
        ("add Fox form-of=Aoi", "only one form"),
        ("arrive Boss", "here already"),
        ("objective fell Aoi", "not an enemy"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(table, line, words):
    with pytest.raises(Refusal, match=words):
        table(line)


def test_letting_a_boss_fall_drops_all_its_changes_of_form(table):
    table(*(f"add {name} {table.health}=6 form-of=Boss" for name in ("Serpent", "Dragon")))
    table("event First falling=Boss form=Boss", "event Second falling=Boss form=Boss", "start")
    table.hurt("Boss", 6)
    table("dismiss")
    assert table.stages() == ["dropped", "dropped"]


def test_the_gm_is_told_when_an_event_loses_its_cue(table):
    table("clock Alarm", "event Guards clock=Alarm remind=Shouts", "remove-clock Alarm")
    assert "The event Guards has lost what it waited on" in table.play.log()[-1]


def test_a_boss_who_waits_on_his_next_form_keeps_his_zone_and_tells_the_players_nothing(new_play):
    hanging, hurt = Table(new_play()), Table(new_play())
    for table, amount in ((hanging, 6), (hurt, 5)):
        table("give-form Boss name=Dragon", f'event Lost taken="{table.far}" remind=Retreat')
        table("set Aoi rank=elite domination=1", "set Boss domination=5", f'place Aoi "{table.far}"', "start")
        table.hurt("Boss", amount)
    assert hanging.asked() == ["Dragon"]
    scene = hanging.play.campaign.scene
    assert any("About to fall" in scene.game.card(scene, unit).conditions for unit in scene.units.values())
    for part in ("units", "zones"):
        assert hanging("show players")[part] == hurt("show players")[part]
    hanging.hurt("Boss", 3)
    assert sum("Boss takes" in line for line in hanging.play.log()) == 1
    hanging("dismiss")
    assert hanging.asked() == ["Lost"] and sum("Boss falls" in line for line in hanging.play.log()) == 1


def test_a_boss_who_is_healed_while_he_hangs_on_does_not_fall(new_play):
    table = Table(new_play())
    table("event Rage falling=Boss remind=Roars", "start", "wound Boss 6", "heal Boss 2", "apply")
    assert table.left("Boss") == 3


def test_healing_saves_one_who_hangs_on_though_it_has_only_one_wound(new_play):
    table = Table(new_play())
    table("set Boss wounds=1", "event Rage falling=Boss remind=Roars", "start", "wound Boss 1", "heal Boss 1", "apply")
    assert table.left("Boss") == 1


def test_a_change_of_form_on_anothers_fall_does_not_wait_for_the_bosss_own(table):
    table(f"add Priest {table.health}=3", "give-form Boss name=Wrath", "add Dragon form-of=Boss")
    table("event Rite falling=Priest form=Boss", "start")
    table.hurt("Priest", 3)
    assert table.asked() == ["Rite"]
    table("apply")
    assert "Wrath" in table.in_order() and table.left("Priest") == 0


def test_a_boss_does_not_hang_on_unasked_behind_a_change_that_waits_on_another(table):
    table(f"add Priest {table.health}=3", "add Dragon form-of=Boss")
    table("event Rite falling=Priest form=Boss", "event Rebirth falling=Boss form=Boss", "start")
    table.hurt("Boss", 6)
    assert table.asked() == ["Rebirth"]
    table.hurt("Priest", 3)
    table("skip-event Rite")
    assert table.asked() == ["Rebirth"]


def test_a_copy_of_a_fight_that_was_won_has_everyone_where_they_began(table):
    where = table.play.campaign.game.zone_word
    table(f'objective reach "{table.far}"', "start", f'place Aoi "{table.far}"', "finish")
    assert table("show")["objective"]["met"]
    table(f'place Boss "{table.home}"', "copy-encounter Encounter", "start")
    assert [table.play.unit(name)[where] for name in ("Aoi", "Boss")] == [table.home, table.home]
    assert not table("show")["objective"]["met"]


def test_an_events_wave_is_said_to_arrive_in_its_round(table):
    table("add Wolf", "add Bear", "event Howl round=3 arrive=Wolf", "event Roar falling=Boss arrive=Bear")
    scene = table.play.campaign.scene
    assert [words.arrival(scene, unit) for unit in scene.wings.values()] == ["in round 3", "with an event"]
