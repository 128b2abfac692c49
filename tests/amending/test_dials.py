"""What can be changed about a step, and keeping ids in step."""

from typing import get_args, get_type_hints

import pytest
from msgspec import Struct
from msgspec.structs import replace

from gm_companion import content
from gm_companion.amending import amendments, comparison
from gm_companion.amending.draft import FreshDice
from gm_companion.amending.history import History
from gm_companion.amending.id_fields import ID_FIELDS
from gm_companion.amending.retelling import Rewrite, verdict_on
from gm_companion.amending.step_rolls import grouped
from gm_companion.amending.turning import turned
from gm_companion.model.commands.awaited import GiveDice
from gm_companion.model.dice.calls import CalledOut
from gm_companion.model.names import possessive
from gm_companion.model.refusal import Refusal
from gm_companion.model.saved import Saved
from tests.test_whose_dice import haunting, new  # noqa: F401


def turn(play, *, confirm=True, **values):
    """Amends the latest step, and gives its rolls by label. A picked value is given by its name."""
    history, dice = History(play.campaign), FreshDice(play.campaign.chance)
    number = max(history.steps)
    commands, settings, typed = history.commands_of(number), {}, {}
    for label in list(values):
        if dial := next((dial for dial in turned(commands, settings).dials if dial.label == label), None):
            settings[label] = dict(dial.options)[values.pop(label)] if dial.options else values.pop(label)
    commands, _, problem = turned(commands, settings)
    if problem:
        raise Refusal(problem)

    def fields():
        verdict, scene = verdict_on(history, number, Rewrite(commands, typed), dice)
        rolls = verdict.rolls
        found = {
            ": ".join(filter(None, (heading, roll.label(scene).partition(" (")[0]))): roll
            for heading, group in grouped(rolls, scene)
            for roll in group
        }
        assert len(found) == len(rolls)
        return found

    for label, text in values.items():
        typed[fields()[label].key] = text
    shown = fields()
    if confirm:
        amendments.confirm(play.campaign, amendments.change(history, number, commands, dice, typed))
    return shown


CASES = [
    ("konsei", "attack Oni dice=9,8 force=yes", {"Target": "Gaki", "Maneuver": "Thrust", "Modifier": "2"},
     "attack Gaki with=Thrust mod=2 dice=9,8 force=yes"),
    ("konsei", "attack Oni dice=9,8 force=yes", {"Aoi's attack": "1 2"}, "attack Oni dice=1,2 force=yes"),
    ("konsei", "attack Oni dice=9,8 force=yes", {"Aoi's attack": "12"}, "attack Oni total=12 force=yes"),
    ("konsei", "check Aoi courage tn=11 total=9", {"Aoi's check": "=12"}, "check Aoi courage tn=11 total=12"),
    ("konsei", "check Aoi courage tn=11", {"Aoi's check": "14d"}, "check Aoi courage tn=11 total=14 double=yes"),
    ("konsei", "group courage tn=11 on=Aoi,Oni dice=1,2,3,4", {"Oni's check": "9 8"},
     "group courage tn=11 on=Aoi,Oni dice=1,2,9,8"),
    ("konsei", "roll 2d6+1 dice=1,2", {"Roll": "5 6"}, "roll 2d6+1 dice=5,6"),
    ("konsei", "check Aoi courage tn=11", {"Aoi's check": "4 5", "Target Number": "9"},
     "check Aoi courage tn=9 dice=4,5"),
    ("konsei", "wound Oni 1", {"Target": "Aoi", "Amount": "2"}, "wound Aoi 2"),
    ("konsei", "wound Oni,Aoi 1", {"Target 2": "Kenji"}, "wound Oni,Kenji 1"),
    ("konsei", 'place Oni "Ally Rear"', {"Zone": "Core"}, "place Oni Core"),
    ("exigency", "hit Wren damage=4 critical-failure=yes", {"Target": "Dock tough", "Damage": "2"},
     "hit Dock damage=2 critical-failure=yes"),
    ("exigency", "attack Dock dice=1,99 force=yes", {"Action": "Double", "Other side's modifier": "5"},
     "attack Dock double=yes other-mod=5 dice=1,99 force=yes"),
    ("exigency", "check Wren str vs=40 dice=5", {"Modifier": "10", "Difficulty": "20"},
     "check Wren str vs=20 mod=10 dice=5"),
    ("exigency", "check Wren str vs=40 dice=5", {"Rolls": "Social"}, "check Wren social vs=40 dice=5"),
    ("konsei", "check Aoi courage tn=11 dice=4,5", {"Rolls": "Scouting"}, "check Aoi scouting tn=11 dice=4,5"),
    ("konsei", "group courage tn=11 on=Aoi,Oni dice=1,2,3,4", {"Rolls": "Wisdom"},
     "group wisdom tn=11 on=Aoi,Oni dice=1,2,3,4"),
    ("konsei", "oppose Aoi courage Oni courage dice=1,2,3,4", {"Opponent rolls": "Physique"},
     "oppose Aoi courage Oni physique dice=1,2,3,4"),
    ("konsei", "condition Oni Bleeding", {"Condition": "Defenseless"}, "condition Oni Defenseless"),
    ("exigency", "hit Wren damage=4 dice=2", {"Piercing": "3", "Harms the mind": "Yes"},
     "hit Wren damage=4 pierce=3 mind=yes dice=2"),
]  # fmt: skip


@pytest.mark.parametrize(("game", "wrong", "values", "right"), CASES)
def test_a_step_with_its_dials_turned_is_the_step_as_it_should_have_been(new_play, game, wrong, values, right):
    plays = [new_play(game, sample=True) for _ in range(2)]
    for play, line in zip(plays, (wrong, right), strict=True):
        play("start", "act Aoi" if game == "konsei" else "act Wren", line)
    turn(plays[0], **values)
    assert (plays[0].log(), plays[0].records()) == (plays[1].log(), plays[1].records())


@pytest.mark.parametrize(
    ("label", "value"), [("Modifier", "x"), ("Aoi's check", "4 11"), ("Aoi's check", "40"), ("Aoi's check", "13d")]
)
def test_a_bad_value_is_refused_under_its_label(new_play, label, value):
    play = new_play(sample=True)
    play("start", "check Aoi courage tn=11")
    with pytest.raises(Refusal) as refusal:
        turn(play, **{label: value})
    assert str(refusal.value).startswith(label)


@pytest.mark.parametrize("change", [{"Target": "Salvage boss"}, {"Unit": "Sable Okonkwo"}, {"Action": "Double"}])
@pytest.mark.parametrize("dice", ["", "dice=5,90"])
def test_the_dice_fields_are_the_rolls_of_the_step_as_changed(new_play, change, dice):
    play = new_play("exigency", sample=True)
    play("start", "act Wren")
    attack = play.console.parse(f"attack Dock force=yes {dice}")
    play.campaign.run(replace(attack, unit=play.campaign.scene.encounter.active))  # as the tray names it
    before = [roll.text for roll in turn(play, confirm=False).values()]
    attacker, target = change.get("Unit", "Wren"), change.get("Target", "Dock tough")
    shown = turn(play, confirm=False, **change)
    assert list(shown)[:2] == [f"{attacker}'s attack", f"{possessive(target)} defence"]
    assert [(roll.text, roll.is_fresh) for roll in shown.values()][:2] == [(text, False) for text in before[:2]]
    shown = turn(play, **change, **{f"{attacker}'s attack": "94", f"{possessive(target)} defence": "6"})
    log = "\n".join(play.log())
    assert all(f"[{face}]" in log for roll in shown.values() for face in roll.text.split())
    assert [roll.text for roll in shown.values()][:2] == ["94", "6"] and len(shown) > 2


def test_a_roll_that_is_new_is_marked_and_can_be_typed_over(new_play):
    play = new_play("exigency", sample=True)
    play("start", "act Wren", "attack Dock force=yes dice=5,94")
    hit = {"Wren's attack": "94", "Dock tough's defence": "6"}
    assert [roll.is_fresh for roll in turn(play, confirm=False, **hit).values()][:3] == [False, False, True]
    save = turn(play, **hit, **{"Dock tough's save": "3"})["Dock tough's save"]
    assert (save.text, save.is_fresh) == ("3", False)


def test_a_save_that_was_given_early_has_one_field_which_takes_a_total(haunting):  # noqa: F811
    haunting("use Dread hold=yes", "dice 9 8 for=Kenji", "dice total=15 for=Suzu", "dice 7 5", "accept hold=yes")
    assert [roll.text for roll in turn(haunting, confirm=False).values()] == ["7 5", "9 8", "15"]
    turn(haunting, **{"Kenji's save": "4", "Suzu's save": "9 9"})
    entries = [each.entry for each in haunting.campaign.file.log() if each.entry.event == "save"]
    assert [entry.throws[0].total for entry in entries[-3:]] == [12, 4, 18]


def test_an_impossible_total_for_a_save_that_was_given_early_is_refused_and_keeps_its_field(haunting):  # noqa: F811
    haunting("use Dread hold=yes", "dice 9 8 for=Kenji", "dice total=15 for=Suzu", "dice 7 5", "accept hold=yes")
    assert len(turn(haunting, confirm=False, **{"Suzu's save": "1"})) == 3
    with pytest.raises(Refusal, match=r"Suzu's save.*cannot total 1"):
        turn(haunting, **{"Suzu's save": "1"})


@pytest.mark.parametrize(
    ("typed", "totals"), [({"Kenji's save": "6 5"}, [3, 11, 12]), ({"Aoi's save": "8"}, [8, 7, 12])]
)
def test_one_of_a_maneuvers_typed_rolls_is_changed_alone(haunting, typed, totals):  # noqa: F811
    haunting("use Dread dice=1,2,3,4,5,7")
    turn(haunting, **typed)
    entries = [each.entry for each in haunting.campaign.file.log() if each.entry.event == "save"]
    assert [entry.throws[0].total for entry in entries[-3:]] == totals


def test_a_defence_that_is_no_longer_made_has_no_field(new_play):
    play = new_play(sample=True)
    play("start", "act Oni", "attack Aoi dice=7,6 hold=yes force=yes", "defend Parry force=yes")
    while play("show")["held"]:
        play("accept")
    assert turn(play, confirm=False, **{"Aoi's defence": "9 8"})["Aoi's defence"].text == "9 8"
    assert "Aoi's defence" not in turn(play, confirm=False, **{"Oni's attack": "1 2"})


def test_an_emptied_field_is_rolled_afresh_and_the_others_stay(new_play):
    play = new_play(sample=True)
    play("start", "group courage tn=11 on=Aoi,Oni dice=1,2,3,4")
    aoi, oni = turn(play, **{"Aoi's check": ""}).values()
    assert (aoi.is_fresh, oni.is_fresh, oni.text) == (True, False, "3 4")


@pytest.mark.parametrize(("answers", "text"), [([15], "15"), ([10, ()], "10"), ([10, (2, 4)], "2 4")])
def test_a_field_shows_the_total_that_was_called_or_the_faces_given_for_fate(new_play, answers, text):
    play = new_play(sample=True)
    play("start")
    play.campaign.run(replace(play.console.parse("check Aoi courage tn=11"), asks=True, asks_all=True))
    for each in answers:
        play.campaign.run(GiveDice(dice=each) if isinstance(each, tuple) else GiveDice(called=CalledOut(each)))
    assert [roll.text for roll in turn(play, confirm=False).values()] == [text]
    turn(play, **{"Aoi's check": "17"})
    assert "= 17" in play.log()[-1]


def test_a_step_that_waited_for_dice_has_the_title_of_what_was_done(new_play):
    waited, direct = (new_play("exigency", sample=True) for _ in range(2))
    for line in ("start", "hit Wren,Dock damage=4"):
        direct(line)
        waited.campaign.run(replace(waited.console.parse(line), asks=True, asks_all=True))
        while waited.campaign.scene.encounter.awaited:
            waited.campaign.run(GiveDice())
        assert waited.campaign.undo_title() == direct.campaign.undo_title()


def test_a_change_to_the_order_is_among_the_differences(new_play):
    play = new_play("exigency")
    play("add Aoi side=ally", "add Oni", "add Gaki", "start dice=9,5,1")
    history, dice = History(play.campaign), FreshDice(pytest.fail)
    number = max(history.steps)
    commands = history.commands_of(number)
    rolls = verdict_on(history, number, Rewrite(commands), dice)[0].rolls
    retelling = amendments.change(history, number, commands, dice, {rolls[2].key: "7"})
    assert "Order: Aoi, Oni, Gaki → Aoi, Gaki, Oni" in map(str, comparison.in_the_end(play.campaign, retelling))


def test_a_choice_that_was_let_pass_can_be_made_after_all(new_play):
    play = new_play(sample=True)
    play("start", "act Oni", "attack Aoi dice=7,6 hold=yes force=yes")
    while play("show")["held"]:
        play("accept")
    turn(play, **{"Aoi's answer": "Defend with Parry"})
    assert "Parry" in str(play.log())


NOT_IDS = {"amount", "call", "choice", "copies", "derived", "dice", "mod", "modifiers", "other_mod", "pips", "prompt"}
NOT_IDS |= {"clock", "event"}  # numbered within their encounter: see `premises.on_same_event`
NOT_IDS |= {"steps", "rank", "rounds", "tn", "total", "value", "values", "vs"}


def holds_numbers(annotation):
    return annotation is int or any(map(holds_numbers, get_args(annotation)))


def structs_in(annotation):
    own = [annotation] if isinstance(annotation, type) and issubclass(annotation, Struct) else []
    return [*own, *(each for member in get_args(annotation) for each in structs_in(member))]


@pytest.mark.parametrize("game", content.GAMES)
def test_each_number_in_a_command_is_known_to_be_an_id_or_not(game):
    """A new field that holds an id goes in `ID_FIELDS`, and any other in `NOT_IDS` here."""
    kinds = [kind for kind in content.command_types(game).values() if ".model." in kind.__module__]
    names = set()
    for kind in kinds:
        for name, annotation in get_type_hints(kind).items():
            kinds += [each for each in structs_in(annotation) if each not in kinds and not issubclass(each, Saved)]
            if holds_numbers(annotation):
                names.add(name)
    assert sorted(names - ID_FIELDS - NOT_IDS) == []
