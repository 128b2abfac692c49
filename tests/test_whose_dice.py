"""Who rolls at the table, and giving their dice by typed lines."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from gm_companion.exchange.recap.calls import calls_post
from gm_companion.forecast.setup import set_up
from gm_companion.model.abilities.records import Ability, AbilityTest, Condition, Harm
from gm_companion.model.command import execute
from gm_companion.model.commands.awaited import GiveDice
from gm_companion.model.commands.fight import Finish
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.commands.unit_conditions import GiveCondition
from gm_companion.model.dice.answers import from_total
from gm_companion.model.dice.calls import Call, CalledOut
from gm_companion.model.records import RollTable, Row, Template
from gm_companion.model.refusal import Refusal
from gm_companion.storage.replay import replay
from tests.model.exigency import lines as exigency
from tests.model.konsei import lines as konsei
from tests.model.konsei.arts import DREAD, FLURRY
from tests.model.konsei.gear import arm, unit_of
from tests.play import Play


@pytest.fixture
def new(tmp_path):
    made = []

    def make(game, *lines):
        made.append(Play.create(tmp_path / f"{len(made)}.gmc", game, random.Random(3).random))
        made[-1].campaign.file.db.execute("PRAGMA synchronous=OFF")
        for line in lines:
            if callable(line):
                line(made[-1])
            else:
                made[-1](line)
        return made[-1]

    yield make
    for play in made:
        play.campaign.close()


@pytest.fixture
def raid(new):
    """Wren (with a Pipe of 2d6) is acting, and then the Thug. She and Moss roll their own dice."""
    return new(
        "exigency",
        "own-dice on",
        "weapon Pipe damage=2d6",
        "add Wren party=yes str=3 melee=2 gear=Pipe",
        "add Moss party=yes",
        "add Thug gear=Pipe hp=90",
        "start dice=9,1,5",
    )


@pytest.fixture
def duel(new):
    """Aoi (+2, with Fate) is acting against Defense 14."""
    lines = ("add Aoi party=yes courage=2 finesse=2 fate=1", "add Oni rank=elite wounds=4 defense=14")
    return new("konsei", "own-dice on", *lines, "start")


def asked(reply):
    return [(call["unit"], call["what"], call["dice"]) for call in reply.get("calls", ())]


def typed(play):
    """Whether the dice of each entry's throws were real ones, by its event."""
    entries = [each.entry for each in play.campaign.file.log()]
    return {entry.event: [throw.typed for throw in entry.throws] for entry in entries if entry.throws}


def own_dice(play):
    return [unit["name"] for unit in play("show")["units"] if unit["own_dice"]]


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_one_switch_sets_the_party_and_a_newcomer_follows_it(new, game):
    play = new(game, "add Aoi party=yes", "add Oni", "own-dice on", "add Kenji party=yes")
    play("add Ren party=yes own-dice=no", "rest")
    assert own_dice(play) == ["Aoi", "Kenji"]
    play("set Oni own-dice=yes", "own-dice off")
    assert own_dice(play) == ["Oni"]


@pytest.mark.parametrize("game", ["konsei", "exigency"])
@pytest.mark.parametrize("name", ["party.csv", "fight.json"])
def test_no_copy_or_export_says_who_rolls(new, game, name, tmp_path):
    play = new(game, "own-dice on", "add Aoi party=yes", "add Oni", "d100 by=Aoi hold=yes")
    play("save-unit Aoi", "copy Aoi", f'export "{tmp_path / name}"')
    assert own_dice(play) == ["Aoi"]
    written = (tmp_path / name).read_text(encoding="utf-8").lower()
    assert not any(words in written for words in ("own dice", "own-dice", "rolls_at_table", "awaited"))
    assert not any(
        each.character.rolls_at_table for each in play.campaign.state.of(Template).values() if each.character
    )


def test_an_exigency_attack_asks_each_owner_in_turn_and_the_log_knows_whose_dice_were_real(raid):
    assert asked(raid("attack Thug hold=yes")) == [("Wren", "Pipe", "d100")]
    assert asked(raid("dice 90")) == [("Wren", "Pipe damage", "2d6")]
    assert raid("dice total=9")["hit"]
    assert [typed(raid)[event] for event in ("attack", "damage", "save")] == [[True, False], [True], [False]]
    assert not any("typed" in line for line in raid.log())


def test_a_players_evasion_and_save_wait_across_a_restart(raid):
    raid("next")
    assert asked(raid("attack Wren dice=80 hold=yes")) == [("Wren", "Evasion", "d100")]
    raid.reopen()
    assert "Wren is to roll d100+20 for Evasion." in raid.console.run("show").words()
    assert asked(raid("dice 10")) == [("Wren", "Resistance save", "d10")]
    assert raid("dice 1")["resisted"] is False


def test_the_damage_may_be_given_with_the_attack(raid):
    raid("attack Thug hold=yes")
    assert "takes 2 faces" in raid.refused("dice 90 3")
    assert not asked(raid("dice 90 3 4"))
    assert any("[3][4]" in line for line in raid.log())


def test_faces_that_were_not_typed_ahead_belong_to_their_owner(raid):
    assert asked(raid("attack Thug dice=90,10,6 hold=yes")) == [("Wren", "the rest of Pipe damage", "d6")]
    raid("dice 2")
    assert any("[6][2]" in line for line in raid.log())


def test_reactions_are_asked_as_a_group_in_any_order(raid):
    raid("finish")
    assert [name for name, *_ in asked(raid("start hold=yes"))] == ["Wren", "Moss"]
    assert asked(raid("dice 0 for=Moss")) == [("Wren", "Reactions", "d10")]
    raid("dice rest")
    assert typed(raid)["reactions"] == [False, True, False]


def test_a_latecomer_is_asked_whatever_is_added_meanwhile(raid):
    raid("remove Moss")
    assert asked(raid("join hold=yes")) == [("Moss", "Reactions", "d10")]
    raid("note Moss is at the door")
    assert "Moss has yet to roll" in raid.refused("next")
    raid("dice 7")
    assert (typed(raid)["reactions"], "Moss" in raid.names()) == ([True], True)


def test_a_roll_lapses_with_the_turn_and_is_never_made_by_the_next_to_act(raid):
    raid("attack Moss force=yes hold=yes", "out Wren")
    assert (raid.active, raid("show")["calls"], raid.log()[-1]) == ("Thug", [], "The waiting roll is cancelled")


def test_a_script_waits_only_with_hold(raid):
    assert not asked(raid("attack Thug")) and not asked(raid("check Wren str vs=50"))
    assert "Too few dice" in raid.refused("attack Thug dice=50")
    assert "Nobody's dice" in raid.refused("dice 5")


@pytest.mark.parametrize(("total", "face"), [(92, 42), (53, 3), (23, 3), (148, 98), (168, 98)])
def test_a_called_total_on_a_d100_gives_its_face_with_or_without_the_criticals_own_modifier(total, face):
    criticals = ((1, 3, 20), (94, 100, 70))
    call = Call(unit=1, purpose="check", what="Melee", count=1, sides=100, modifier=50, criticals=criticals)
    assert from_total(call, CalledOut(total)).faces == (face,)


def test_a_total_that_two_faces_could_make_asks_for_the_face():
    call = Call(unit=1, purpose="check", what="STR", count=1, sides=100, modifier=50, criticals=((96, 100, 52),))
    with pytest.raises(Refusal, match="97 or 99"):
        from_total(call, CalledOut(149))


def test_a_called_total_can_be_a_critical_failure(raid):
    (call,) = raid("check Wren melee vs=50 hold=yes")["calls"]
    assert raid(f"dice total={call['modifier'] + 1}")["critical"] == "failure"


@pytest.mark.parametrize(("answer", "faces"), [("dice 6 5", (6, 5)), ("dice roll", None)])
def test_a_total_that_fate_could_turn_asks_for_its_faces_and_may_stand_without(duel, answer, faces):
    duel("attack Oni hold=yes")
    assert duel("dice total=13")["calls"][0]["called"] == 13
    assert "make 19, not the 13" in duel.refused("dice 9 8")
    assert duel(answer)["faces"] == faces


def test_a_total_that_the_dice_cannot_give_needs_the_override(duel):
    duel("attack Oni hold=yes")
    assert "cannot total 25" in duel.refused("dice total=25")
    assert duel("dice total=25 force=yes")["total"] == 25


def test_life_or_death_is_owed_once_the_fight_has_ended(duel):
    duel("wound Aoi 9")
    assert duel("finish hold=yes")["phase"] == "setup"
    assert [(name, dice) for name, _, dice in asked(duel("apply hold=yes"))] == [("Aoi", "2d10")]
    duel("dice 9 8")
    assert duel.log()[-1].endswith("survives")


def test_a_tables_d100_is_asked_of_the_player_for_whom_it_is_rolled(duel):
    assert asked(duel("table Heavenly by=Aoi hold=yes")) == [("Aoi", "Heavenly Mandate", "d100")]
    assert duel("dice 42")["total"] == 42
    duel("roll 2d6 dice=1,2")
    assert [typed(duel)[event] for event in ("table", "roll")] == [[True], [True]]


@pytest.mark.parametrize(("dice", "answer", "total"), [("2d6", "total=9", 9), ("d20", "17", 17), ("d66", "3 5", 35)])
def test_so_are_a_tables_other_dice(duel, dice, answer, total):
    duel.campaign.run(SaveRecord(RollTable(name="Luck", dice=dice, rows=(Row(1, 66, "Anything"),))))
    assert asked(duel("table Luck by=Aoi hold=yes"))
    assert duel(f"dice {answer}")["total"] == total


def test_an_offer_takes_a_called_total(duel):
    duel("wound Aoi 9", "set Aoi own-dice=no")
    duel.console.in_window = True
    duel("finish", "apply total=17")
    assert "= 17 against 11" in duel.log()[-1]


def test_a_forecast_plays_the_fight_as_it_stood_before_the_roll(duel):
    before = set_up(duel.campaign.state)
    duel("attack Oni hold=yes")
    assert set_up(duel.campaign.state) == before


def test_a_post_asks_for_the_dice_in_the_players_own_terms(raid):
    raid('set Thug alias="A shadow"', "condition Wren Cursed evasion=-17 secret=yes", "next")
    raid("attack Wren dice=80 hold=yes")
    assert calls_post(raid.campaign.state, "bbcode") == "[b]Wren: roll d100+20 for Evasion against A shadow.[/b]"
    raid("dice 10")
    post = calls_post(raid.campaign.state, "markdown")
    assert "A shadow attacks Wren" in post and "Resistance save" in post
    assert "Thug" not in post and "Cursed" not in post


def test_a_post_names_no_hidden_unit_and_asks_for_no_enemys_dice(raid):
    raid("hide Thug", "next", "attack Wren dice=80 hold=yes")
    assert calls_post(raid.campaign.state, "bbcode") == "[b]Wren: roll d100+20 for Evasion.[/b]"
    raid("dice withdraw", "reveal Thug", "set Thug own-dice=yes", "attack Wren hold=yes")
    assert "Thug: roll" not in calls_post(raid.campaign.state, "bbcode")
    raid("dice 50 for=Wren")
    with pytest.raises(Refusal, match="nothing to post"):
        calls_post(raid.campaign.state, "bbcode")


@pytest.fixture
def haunting(new):
    """The Oni is acting, and its Dread calls for a save of 13 from each of three players. Aoi has Fate."""
    party = ("add Aoi party=yes courage=0 fate=1", "add Kenji party=yes fate-uses=0", "add Suzu party=yes fate-uses=0")
    return new(
        "konsei", "own-dice on", *party, "add Oni rank=elite", lambda play: arm(play, "Oni", DREAD), "start", "act Oni"
    )


def who(reply):
    return [name for name, *_ in asked(reply)]


def test_withdrawing_is_a_step_of_its_own_and_undo_brings_back_the_answers(haunting):
    haunting("group wisdom tn=11 hold=yes", "dice 9 8 for=Kenji", "dice withdraw", "undo")
    shown = haunting("show")
    assert (who(shown), [each["dice"] for each in shown["given"]]) == (["Aoi", "Suzu"], ["9 8"])
    assert haunting("dice 9 7", "dice 1 2")["results"][1]["total"] == 17


def test_an_answer_is_listed_and_can_be_corrected_while_others_are_awaited(haunting):
    haunting("group wisdom tn=11 hold=yes")
    assert "none to correct" in haunting.refused("dice 1 2 again=yes")
    haunting("dice 9 8 for=Kenji", "dice roll for=Suzu")
    haunting.reopen()
    assert "Kenji has rolled 9 8 for Wisdom." in haunting.console.run("show").words()
    assert "has been made" in haunting.refused("dice roll again=yes")
    assert who(haunting("dice total=5 for=Kenji again=yes", "dice 3 4 again=yes")) == ["Aoi"]
    assert [each["total"] for each in haunting("dice 9 7")["results"]] == [16, 5, 7]


def test_saves_against_one_hit_are_asked_together_and_posted_together(raid):
    assert who(raid("hit Wren,Moss,Thug damage=2d6 hold=yes")) == ["Wren", "Moss"]
    post = calls_post(raid.campaign.state, "bbcode")
    assert "Wren: roll d10" in post and "Moss: roll d10" in post
    assert who(raid("dice 2 for=Moss")) == ["Wren"]
    raid("dice 9")
    saves = [each.entry for each in raid.campaign.file.log() if each.entry.event == "save"]
    assert [(entry.actor.name, entry.throws[0].faces) for entry in saves[:2]] == [("Wren", (9,)), ("Moss", (2,))]


def test_a_grenades_saves_are_asked_together(raid):
    reply = raid("set Thug gear=Frag", "next", 'use Frag by=Thug area="Near side" force=yes dice=90 hold=yes')
    while reply["calls"][0]["what"] != "Resistance save":
        reply = raid("dice 5")
    assert asked(reply) == [("Wren", "Resistance save", "d10"), ("Moss", "Resistance save", "d10")]


def test_a_roll_that_hangs_on_another_is_not_asked_early(raid):
    assert asked(raid("attack Moss force=yes hold=yes")) == [("Wren", "Pipe", "d100"), ("Moss", "Evasion", "d100")]
    assert asked(raid("dice 50 for=Moss")) == [("Wren", "Pipe", "d100")]


def test_a_save_that_is_given_early_outlasts_anothers_choice_of_fate(haunting):
    first = haunting.campaign.file.step + 1
    assert who(haunting("use Dread hold=yes")) == ["Aoi", "Kenji", "Suzu"]
    assert haunting("dice 9 8 for=Kenji", "dice total=15 for=Suzu", "dice 7 5")["waiting_for"] == "fate"
    haunting.reopen()
    assert not haunting("accept hold=yes")["held"]
    entries = [each.entry for each in haunting.campaign.file.log() if each.entry.throws]
    assert [entry.throws[0].total for entry in entries[-3:]] == [12, 17, 15]
    assert (
        list(replay(haunting.campaign.file, first))[-1].outcome.entries[-1]
        == list(haunting.campaign.file.log())[-1].entry
    )


def test_an_impossible_total_that_is_given_early_is_refused_at_once(haunting):
    haunting("use Dread hold=yes")
    assert "cannot total 40" in haunting.refused("dice total=40 for=Suzu")
    assert who(haunting("dice total=40 for=Suzu force=yes")) == ["Aoi", "Kenji"]


@pytest.mark.parametrize(("secret", "rollers"), [("no", ["Aoi"]), ("yes", [])])
def test_a_defence_against_a_hidden_attacker_is_the_players_unless_the_gm_made_it_secret(haunting, secret, rollers):
    haunting("hide Oni", f"attack Aoi dice=7,6 hold=yes secret={secret}")
    assert who(haunting("defend Evade hold=yes")) == rollers
    if rollers:
        assert calls_post(haunting.campaign.state, "bbcode").count("Oni") == 0


def test_the_saves_that_a_hidden_unit_forces_are_the_players(haunting):
    assert who(haunting("hide Oni", "use Dread hold=yes")) == ["Aoi", "Kenji", "Suzu"]
    assert who(haunting("dice 7 5", "accept hold=yes")) == ["Kenji", "Suzu"]
    post = calls_post(haunting.campaign.state, "bbcode")
    assert "Oni" not in post and "Dread" not in post


def test_an_attackers_next_roll_outlasts_the_defenders_choice_of_fate(haunting):
    arm(haunting, "Oni", FLURRY, name="Club")
    haunting("set Oni own-dice=yes", "attack Aoi with=Flurry hold=yes", "dice 7 6")
    assert who(haunting("defend Evade hold=yes")) == ["Aoi", "Oni"]
    assert haunting("dice 9 8 for=Oni", "dice 7 5")["waiting_for"] == "answer-fate"
    assert haunting("accept hold=yes")["faces"] == (9, 8)


@pytest.mark.parametrize(("secret", "rollers"), [(False, ["Aoi"]), (True, [])])
def test_a_save_that_a_secret_condition_forces_is_not_asked_for(haunting, secret, rollers):
    pang = Ability(when="turn-end", test=AbilityTest("save", number=13, against="courage"), effects=(Harm(),))
    haunting.campaign.run(
        GiveCondition(unit_of(haunting, "Aoi").id, Condition("Curse", abilities=(pang,), secret=secret))
    )
    assert who(haunting("act Aoi", "next hold=yes")) == rollers


def test_a_secret_save_never_takes_the_dice_that_were_given_early_for_an_open_one(haunting):
    pang = Ability(when="round", test=AbilityTest("save", number=13, against="courage"), effects=(Harm(),))
    for name, what, secret in (("Kenji", "Curse", True), ("Aoi", "Smoke", False), ("Kenji", "Smoke", False)):
        condition = Condition(what, abilities=(pang,), secret=secret)
        haunting.campaign.run(GiveCondition(unit_of(haunting, name).id, condition))
    reply = haunting("pass all", "next hold=yes")
    rollers = []
    while who(reply):
        rollers.append(who(reply)[-1])
        reply = haunting(f"dice 9 8 for={rollers[-1]}")
    assert sorted(rollers) == ["Aoi", "Kenji"]


def test_a_number_too_high_for_a_face_is_the_total(raid):
    (call,) = raid("check Wren melee vs=50 hold=yes")["calls"]
    assert "no face 900" in raid.refused("dice 900")
    assert raid(f"dice {call['modifier'] + 85}")["total"] == call["modifier"] + 85 > 100


@pytest.mark.parametrize(
    ("game", "line"),
    [("konsei", "check Aoi wisdom tn=11"), ("konsei", "group wisdom tn=11"), ("exigency", "check Aoi str vs=50")],
)
def test_a_post_says_what_a_check_is_for(new, game, line):
    play = new(game, "own-dice on", "add Aoi party=yes", f'{line} for="the rope bridge" hold=yes')
    assert "the rope bridge" in calls_post(play.campaign.state, "bbcode")


def test_an_attack_that_lapses_with_its_defence_is_cancelled_once(haunting):
    haunting("attack Aoi dice=7,6 hold=yes", "defend Evade hold=yes", "wound Oni 9")
    assert haunting.log().count("The waiting roll is cancelled") == 1


_FIGHTING = {
    "konsei": (
        konsei.SETUP,
        [
            *["attack {unit} force=yes", "next", "accept", "defend Evade force=yes"] * 3,
            *("attack {unit} with=Flurry force=yes", "group wisdom tn=11", "oppose Aoi courage {unit} wisdom"),
            *("apply", "fate 1+", "table Karmic by={unit}", "act {unit} force=yes", "finish", "start"),
        ],
    ),
    "exigency": (
        exigency.SETUP,
        [
            *["attack {unit} force=yes", "attack {unit} double=yes by=Aoi force=yes", "next"] * 2,
            *("use Medkit by=Aoi on={unit} force=yes", 'use Frag by=Aoi area="Near side" force=yes'),
            *("use Hold by=Aoi on={unit} force=yes", "hit {unit} damage=2d6", "oppose Aoi str {unit} agi"),
            *("check {unit} resolve vs=7", "apply VIT", "finish", "start", "remove Kenji", "join"),
        ],
    ),
}


def _records(play):
    """Less whose dice they were."""
    scene = play.campaign.scene
    records = msgspec.json.encode([scene.encounter, *scene.units.values(), *scene.characters.values()]).decode()
    return records.replace(',"typed":true', "").replace(',"rolls_at_table":true', "")


def _rolling(rolls):
    """A chance that gives just these faces, and fails if it is asked for more."""
    return iter([(face - 0.5) / each.sides for each in rolls for face in each.faces]).__next__


def _give_one_by_one(play, rolls, order):
    """Answers each call with the faces that the app rolled for it. Returns how many there were."""
    given, is_asked_ahead = 0, False
    while awaited := play.campaign.scene.encounter.awaited:
        made = {(each.unit, each.purpose) for each in rolls}
        places = [place for place, call in enumerate(awaited.calls) if (call.unit, call.purpose) in made]
        is_asked_ahead |= len(places) < len(awaited.calls)
        place = order.choice(places)
        call = awaited.calls[place]
        rolled = next(each for each in rolls if (each.unit, each.purpose) == (call.unit, call.purpose))
        rolls.remove(rolled)
        play.campaign.run(GiveDice(place, dice=rolled.faces))
        given += 1
    assert not is_asked_ahead or play("show")["held"]  # such a roll comes after the choice that now waits
    return given


@pytest.mark.parametrize("game", _FIGHTING)
@pytest.mark.parametrize("seed", range(6))
def test_a_fight_whose_dice_are_asked_for_ends_as_one_that_the_app_rolled_with_the_same_faces(new, game, seed):
    setup, lines = _FIGHTING[game]
    by_app, by_hand = new(game, *setup, "own-dice off"), new(game, *setup, "own-dice off")
    names = by_app.names()
    for name in names:
        by_app(f'set "{name}" own-dice=no hidden=no')
        by_hand(f'set "{name}" own-dice=yes hidden=no')
    by_app.console.in_window = True
    chosen = random.Random(seed)
    logged = len(by_app.log())
    given = 0
    for _ in range(60):
        try:
            command = by_app.console.parse(chosen.choice(lines).format(unit=f'"{chosen.choice(names)}"'))
            # Which life-or-death checks are left owed, and which are rolled together, depends on whose dice they are.
            command = Finish() if isinstance(command, Finish) else replace(command, asks=True)
            rolls = list(execute(by_app.campaign.state, command, chosen.random).rolls)
        except Refusal:
            continue
        by_app.campaign.chance = _rolling(rolls)
        by_hand.campaign.chance = _rolling(each for each in rolls if not (each.unit and command.asks))
        by_app.campaign.run(command)
        by_hand.campaign.run(command)
        given += _give_one_by_one(by_hand, rolls, chosen)
        assert _records(by_hand) == _records(by_app)
    assert given > 5
    assert by_hand.log()[logged:] == by_app.log()[logged:]
