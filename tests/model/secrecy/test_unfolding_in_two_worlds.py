"""What waits in the wings, and what has yet to happen, changes nothing that the players are given."""

import random

import pytest

from gm_companion import content
from gm_companion.console.matching import units_by_name
from gm_companion.model.commands.house_rules import RenameCampaign
from gm_companion.model.commands.units import SetSheet
from tests.model.secrecy.worlds import World
from tests.storage.formats.make import picture

BOSS = "<Oni~Veiled-oni>"
SECRETS = [
    "add Gaki arrives=99",
    "add Gaki copies=2 arrives=call",
    "add Veiled-wolf arrives=call side=ally|condition Veiled-wolf Marked|copy Veiled-wolf|remove Veiled-wolf",
    "add Veiled-bear arrives=99|set Veiled-bear alias=Gaki|reveal Veiled-bear",
    "add Veiled-pack arrives=call|event Veiled-howl round=99 arrive=Veiled-pack",
    "event Veiled-drums round=1 remind=Veiled|postpone Veiled-drums",
    "event Veiled-bell remind=Veiled|happen Veiled-bell",
    "event Veiled-gong falling=Aoi remind=Veiled|skip-event Veiled-gong",
    "clock Veiled-doom each-round=yes|tick Veiled-doom",
    "give-form Gaki name=Veiled-form",
]
PLAY = [
    *["next"] * 8,
    *["add Gaki"] * 2,
    "add Gaki copies=2 arrives=2",
    "tick Alarm",
    "event <Fire~Veiled-fire> hazard={hazard} in={zone}|happen <Fire~Veiled-fire>",
    "add <Imp~Veiled-imp> alias=Cat arrives=call|arrive <Imp~Veiled-imp>",
    f"transform {BOSS}",
]
WORDS = {
    "konsei": {"hazard": "Fire", "zone": '"Enemy Front"'},
    "exigency": {"hazard": "Dark", "zone": "Middle"},
}


def worlds(new_play, game):
    made = World(new_play(game), secretive=False), World(new_play(game), secretive=True)
    for world in made:
        world.play.campaign.run(RenameCampaign("Two worlds"))
        world.set_up("add Aoi party=yes", f"add {BOSS} alias=Monk", "add Gaki")
    return made


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", content.GAMES)
def test_what_has_yet_to_happen_changes_nothing_that_the_players_are_given(new_play, game, seed):
    plain, secretive = both = worlds(new_play, game)
    for world in both:
        world.set_up(f"add <Wrath~Veiled-wrath> alias=Giant form-of={BOSS}", "clock Alarm shown=yes each-round=yes")
        world.set_up(f"objective fell {BOSS} shown=yes", "display on")
    script = [f"<~{line}>" for line in SECRETS] + [line.format(**WORDS[game]) for line in PLAY]
    random.Random(seed).shuffle(script)
    script.insert(seed * 3, "start")
    for number, action in enumerate(script):
        for world in both:
            world.act(action, number)
        assert secretive.display() == plain.display(), action
    given = secretive.handed_out()
    assert given == plain.handed_out()
    assert "Veiled" not in str(given) and "Veiled-doom" in secretive.everything_stored()
    assert "Fell Giant" in given["show players"] and "Alarm: " in given["show players"]


@pytest.mark.parametrize("game", content.GAMES)
def test_a_forms_name_and_portrait_are_shown_only_once_it_is_taken(new_play, game):
    play = new_play(game)
    play("add Oni", "add Wrath form-of=Oni", "objective fell Oni", "clock Alarm", "start")
    portrait = play.campaign.file.store_picture(picture())
    play.campaign.run(SetSheet(units_by_name(play.campaign.scene)["Wrath"], portrait=portrait))
    view = play("show players")
    assert "Wrath" not in str(view) and portrait not in str(view)
    assert not view["clocks"] and view["objective"] is None
    (seen,) = play("transform Oni", "show players")["units"]
    assert (seen["name"], seen["portrait"]) == ("Wrath", portrait)


@pytest.mark.parametrize("out_of_sight", ["hidden=yes", "arrives=3"])
def test_an_objective_does_not_name_a_leader_who_is_out_of_sight(play, out_of_sight):
    play(f"add Oni {out_of_sight}", "objective fell Oni shown=yes", "display on")
    assert play("show players")["objective"]["text"] == "Fell their leader"


def test_the_rounds_that_a_zone_has_been_held_do_not_betray_a_hidden_unit_in_it(new_play):
    play = new_play("exigency")
    play("add Aoi party=yes area=Middle", "add Spy hidden=yes area=Middle", "objective hold Middle rounds=3 shown=yes")
    play("start", "next", "next", "next")
    assert play("show")["objective"]["rounds"] == 0
    assert play("show players")["objective"]["progress"] == "1 of 3"
