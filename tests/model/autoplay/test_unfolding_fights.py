"""Waves, forms, events, clocks and objectives in a forecast, in both games."""

import pytest

from gm_companion.model.abilities.records import Ability, Condition, Cost, Give, Harm, Hazard, Remind, Summon, Who
from gm_companion.model.commands.events import SaveEvent
from gm_companion.model.commands.unit_conditions import GiveCondition
from gm_companion.model.events.records import Cue, Event
from tests.model.autoplay.fights import dice, done_by, endings, id_of, logs, playout, teach, wins

FAR = Who(reach="far")


class Table:
    """A Hero who can hardly miss or be hurt, against a Boss who falls to one blow."""

    def __init__(self, play):
        self.play = play
        is_konsei = play.campaign.game.id == "konsei"
        self.frail = "rank=elite wounds=1 defense=5" if is_konsei else "hp=1 agi=0"
        self.tough = "rank=elite wounds=900" if is_konsei else "hp=9000"
        self.at = "zone" if is_konsei else "area"
        self.back, self.far = ('"Ally Rear"', '"Enemy Rear"') if is_konsei else ('"Near side"', '"Far side"')
        play("add Hero party=yes " + ("courage=6 wounds=900" if is_konsei else "str=9 hp=9000"))
        play(f"add Boss {self.frail}")

    def __call__(self, *lines):
        return self.play(*lines)

    def event(self, name, cue, *effects, zone=0):
        self.play.campaign.run(SaveEvent(Event(name=name, cue=cue, zone=zone, effects=effects)))

    def ends(self, fights=5):
        return {(each.winner, each.round, each.by_objective) for each in endings(self.play, fights, omens=False)}

    def log(self):
        return logs(self.play, omens=False)[0]


@pytest.fixture(params=["konsei", "exigency"])
def table(request, new_play):
    return Table(new_play(request.param))


def round_of(log, entry):
    return [each.amount for each in log[: log.index(entry)] if each.event == "round"][-1]


@pytest.mark.parametrize(
    "lines",
    [
        ["set Wave arrives=14"],
        ["event Horn round=14 arrive=Wave"],
        ["clock Alarm steps=13 each-round=yes", "event Horn clock=Alarm arrive=Wave"],
    ],
)
def test_a_wave_is_waited_for_and_is_not_touched_before_it_arrives(table, lines):
    table(f"add Wave {table.frail}", *lines)
    assert all(winner == "ally" and number >= 14 for winner, number, _ in table.ends())
    log = table.log()
    first = next(each for each in log if "Wave" in [who.name for who in (each.actor, each.target) if who])
    assert (first.event, round_of(log, first)) == ("arrive-in", 14)


def test_one_who_waits_for_the_call_is_named_and_not_waited_for(table):
    table(f"add Reserve {table.tough} arrives=call", "add Second arrives=call", "event Horn falling=Boss arrive=Second")
    assert [(each.name, each.never_arrives) for each in playout(table.play).left_out()] == [("Reserve", True)]
    for ending in endings(table.play, 3):
        assert ending.winner == "ally" and set(ending.fallen) == {
            id_of(table.play, "Boss"),
            id_of(table.play, "Second"),
        }


def test_a_boss_has_to_be_felled_in_each_of_its_forms(table):
    table("give-form Boss name=Wraith", "objective fell Boss")
    events = [each.event for each in table.log()]
    assert events.count("new-form") == events.count("fall") + events.count("out") == 1
    assert events.index("new-form") < events.index("objective-met-unseen")


def test_those_whom_an_event_brings_in_count(table):
    table("remove Boss", "remove Hero", "add Ann party=yes", "add Bob")
    before = wins(table.play, 40)
    table("add Cid", "add Dee", "event Ambush round=1 arrive=Cid,Dee")
    assert wins(table.play, 40) < before - 0.15


def test_surviving_wins(table):
    table(f"set Boss {table.tough}", "objective survive rounds=12")
    assert table.ends(2) == {("ally", 12, True)}


def test_the_party_makes_for_the_zone_that_it_must_reach(table):
    table(f"set Boss {table.tough}", f"objective reach {table.far}")
    assert all(winner == "ally" and number < 4 and by_it for winner, number, by_it in table.ends())


def test_the_party_goes_for_the_leader(table):
    table(f"add Guard {table.tough}", f"place Boss {table.far}", "condition Boss Asleep idle=1", "objective fell Boss")
    assert all(winner == "ally" and number < 4 and by_it for winner, number, by_it in table.ends())


def test_a_zone_is_held_for_its_rounds_unless_the_enemy_can_contest_it(table):
    table(f"set Boss {table.tough}", f"place Boss {table.far}", f"objective hold {table.back} rounds=3")
    assert done_by("Boss", table.log(), "move", "breakthrough")[-1].what == table.back.strip('"')
    table("condition Boss Asleep idle=1")
    assert table.ends() == {("ally", 3, True)}


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_one_who_is_left_out_changes_no_fight(new_play, game):
    play = new_play(game, sample=True)

    def results():
        return [(each.winner, each.round, len(each.fallen)) for each in endings(play, 12)]

    before = results()
    play("add Reserve arrives=call " + ("rank=lord wounds=40" if game == "konsei" else "hp=200 armour=8"))
    assert results() == before


def test_one_who_waits_on_another_who_never_comes_is_named_too(table):
    table("add Reserve arrives=call", "add Second arrives=call", "event Horn falling=Reserve arrive=Second")
    assert [each.name for each in playout(table.play).left_out() if each.never_arrives] == ["Reserve", "Second"]


@pytest.mark.parametrize("objective", ["fell Boss", "survive rounds=5"])
def test_an_objective_keeps_nobody_standing_in_a_fire(table, objective):
    table(f"set Boss {table.tough}", "condition Boss Asleep idle=1", f"objective {objective}")
    teach(table.play, "Hero", Ability("Bolt", cost=Cost(int(table.at == "zone")), who=FAR, effects=(Harm(100),)))
    fire = Condition("Fire", abilities=(Ability(when="turn-start", effects=(Harm(400, sure=True),)),))
    zone = table.play.campaign.scene.units[id_of(table.play, "Hero")].zone
    table.event("Fire", Cue("round", round=1), Hazard(fire), zone=zone)
    assert done_by("Hero", table.log(), "move", "breakthrough")


def test_events_that_never_come_and_abilities_that_end_in_text_are_named(table):
    table("clock Alarm steps=4")
    table.event("Cave-in", Cue(), Summon("Ghoul"))
    table.event("Guards", Cue("clock", clock=table.play.campaign.scene.encounter.clocks[0].id), Summon("Guard"))
    petrify = Ability("Petrify", who=FAR, effects=(Give(Condition("Stone", law="It is out of the fight.")),))
    regrow = Ability("Regrow", when="always", abilities=(Ability(when="round", effects=(Remind("It heals."),)),))
    teach(table.play, "Boss", petrify, regrow)
    found = [(each.name, set(each.abilities)) for each in playout(table.play).left_out()]
    assert found == [("Boss", {"Petrify", "Regrow"}), ("Cave-in", set()), ("Guards", set())]


def test_a_fight_that_is_won_is_over_before_a_poison_can_undo_it(table):
    table("condition Boss Asleep idle=1")
    teach(table.play, "Hero", Ability("Bolt", cost=Cost(int(table.at == "zone")), who=FAR, effects=(Harm(100),)))
    teach(table.play, "Hero", Ability("Poison", when="turn-end", effects=(Harm(9000, sure=True),)))
    assert table.ends() == {("ally", 1, False)}


def test_a_round_does_not_raise_a_boss_that_has_fallen(table):
    table("add Wraith form-of=Boss", "event Change round=4 form=Boss", f"add Late {table.frail} arrives=6")
    assert "new-form" not in [each.event for each in table.log()]


def test_a_wave_of_mobs_is_not_waited_for(new_play):
    table = Table(new_play("konsei"))
    before = table.ends()
    table("add Crowd rank=mob arrives=20")
    assert table.ends() == before


def test_a_condition_that_is_only_text_is_named(table):
    curse = Condition("Cursed", "It cannot cross running water.")
    table.play.campaign.run(GiveCondition(id_of(table.play, "Boss"), curse))
    assert [(each.name, each.abilities) for each in playout(table.play).left_out()] == [("Boss", ("Cursed",))]


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_a_second_way_to_win_does_not_lower_the_odds(new_play, game):
    """The same dice give the same fight until the tactics part, so few fights will do."""
    play = new_play(game, sample=True)
    without = wins(play, 10)
    holds = [f'hold "{zone.name}" rounds=3' for zone in play.campaign.scene.zones.values()]
    for objective in (*holds, "survive rounds=8"):
        play(f"objective {objective}")
        assert wins(play, 10) > without - 0.15, objective


def test_one_who_shoots_does_not_walk_into_an_area_that_is_yet_to_be_cleared(new_play):
    table = Table(new_play("exigency"))
    table(f"set Boss {table.tough}", f"place Boss {table.far}", "add Guard hp=300", f"place Guard {table.back}")
    table(f"place Hero {table.far}", "condition Boss,Guard Asleep idle=1", f"objective hold {table.back} rounds=2")
    teach(table.play, "Hero", Ability("Bolt", who=FAR, effects=(Harm(100, sure=True),)))
    log = table.log()
    assert log.index(done_by("Guard", log, "out")[0]) < log.index(done_by("Hero", log, "move")[0])
    assert table.ends(1).pop()[::2] == ("ally", True)


@pytest.mark.parametrize(("hurt", "is_used"), [(2, False), (12, True)])
def test_a_charge_is_kept_for_a_hurt_that_needs_it(new_play, hurt, is_used):
    play = new_play("exigency")
    play(
        "add Doc party=yes hp=20 int=6 medic=7",
        "equip Doc Medkit",
        'add Boss area="Far side"',
        f"set Doc hp-left={20 - hurt}",
    )
    play("condition Boss Asleep idle=1", "objective survive rounds=1")
    assert any(each.what == "Medkit" for each in logs(play)[0]) == is_used


@pytest.mark.parametrize("lines", [[], ["objective survive rounds=2"], ["condition Hero,Boss Asleep idle=1"]])
@pytest.mark.parametrize("when", ["round", "turn-start", "turn-end"])
def test_a_told_fight_stops_in_the_round_in_which_it_is_said_to_end(table, when, lines):
    table(f"set Boss {table.tough}", *lines)
    if "Asleep" not in str(lines):
        teach(
            table.play,
            "Hero",
            Ability("Poison", when=when, effects=(Harm(300 if table.at == "zone" else 3000, sure=True),)),
        )
    ready = playout(table.play, omens=False)
    for number in range(3):
        told = ready.tell(dice(number))
        assert told.ending.round == [each.amount for each in told.entries if each.event == "round"][-1]
        assert told.ending == ready.play(dice(number), bool)
        if told.ending.by_objective:
            assert told.ending.round == 2


@pytest.mark.parametrize(("boss", "reason"), [("rank=veteran energy=8", "no leader"), ("rank=elite", "better uses")])
def test_a_squad_that_never_acts_has_its_reason(new_play, boss, reason):
    play = new_play("konsei")
    play(f"add Oni {boss}", "add Gaki rank=minion members=3 arrives=2")
    scene = play.campaign.scene
    oni, gaki = (scene.game.why_idle(scene, unit) for unit in scene.everyone.values())
    assert oni == "" and reason in gaki
