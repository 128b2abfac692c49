"""What can be changed about a step, and keeping ids in step."""

from typing import get_args, get_type_hints

import pytest
from msgspec import Struct

from gm_companion import content
from gm_companion.amending import amendments
from gm_companion.amending.dials import dials_of, turned
from gm_companion.amending.draft import FreshDice
from gm_companion.amending.history import History
from gm_companion.amending.renumbering import ID_FIELDS
from gm_companion.model.refusal import Refusal
from gm_companion.model.saved import Saved


def turn(play, **values):
    """Amends the latest step. A picked value is given by its name."""
    history = History(play.campaign)
    number = max(history.steps)
    commands = history.commands_of(number)
    dials = dials_of(commands)
    assert values.keys() <= {dial.label for dial in dials}
    given = [values.get(dial.label, dial.value) for dial in dials]
    given = [dict(dial.options).get(value, value) for dial, value in zip(dials, given, strict=True)]
    retelling = amendments.change(history, number, turned(commands, dials, given), FreshDice(play.campaign.chance))
    amendments.confirm(play.campaign, retelling)


CASES = [
    ("konsei", "attack Oni dice=9,8 force=yes", {"Target": "Gaki", "Maneuver": "Thrust", "Modifier": "2"},
     "attack Gaki with=Thrust mod=2 dice=9,8 force=yes"),
    ("konsei", "attack Oni dice=9,8 force=yes", {"Dice typed": "1 2"}, "attack Oni dice=1,2 force=yes"),
    ("konsei", "check Aoi courage tn=11", {"Aoi's check (2d10)": "4 5", "Target Number": "9"},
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
]  # fmt: skip


@pytest.mark.parametrize(("game", "wrong", "values", "right"), CASES)
def test_a_step_with_its_dials_turned_is_the_step_as_it_should_have_been(new_play, game, wrong, values, right):
    plays = [new_play(game, sample=True) for _ in range(2)]
    for play, line in zip(plays, (wrong, right), strict=True):
        play("start", "act Aoi" if game == "konsei" else "act Wren", line)
    turn(plays[0], **values)
    assert (plays[0].log(), plays[0].records()) == (plays[1].log(), plays[1].records())


@pytest.mark.parametrize(
    ("label", "value"), [("Modifier", "x"), ("Aoi's check (2d10)", "4 11"), ("Aoi's check (2d10)", "4")]
)
def test_a_bad_value_is_refused_under_its_label(new_play, label, value):
    play = new_play(sample=True)
    play("start", "check Aoi courage tn=11")
    with pytest.raises(Refusal) as refusal:
        turn(play, **{label: value})
    assert str(refusal.value).startswith(label)


def test_a_choice_that_was_let_pass_can_be_made_after_all(new_play):
    play = new_play(sample=True)
    play("start", "act Oni", "attack Aoi dice=7,6 hold=yes force=yes")
    while play("show")["held"]:
        play("accept")
    turn(play, Answer="Defend with Parry")
    assert "Parry" in str(play.log())


NOT_IDS = {"amount", "call", "choice", "copies", "derived", "dice", "mod", "modifiers", "other_mod", "pips", "prompt"}
NOT_IDS |= {"rank", "rounds", "tn", "total", "value", "values", "vs"}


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
