"""Waves, forms, events, clocks and the objective in files."""

import json
from pathlib import Path

import pytest

from gm_companion.model.abilities.records import Summon
from gm_companion.model.commands.events import SaveEvent
from gm_companion.model.events.records import Event


@pytest.fixture
def staged(new_play, game):
    play = new_play(game)
    zone = next(iter(play.campaign.scene.zones.values())).name
    play("add Aoi party=yes", "add Oni", "add Wolf arrives=3 hidden=yes", "add Bear", "give-form Oni name=Wrath")
    play("clock Alarm steps=4 shown=yes", "event Roar clock=Alarm arrive=Bear", "event Cry falling=Aoi remind=Help")
    play(f'event Drums taken="{zone}" remind=Loud', "objective fell Oni")
    return play


def cast(play):
    scene = play.campaign.scene
    names = {0: ""} | {id: scene.name(unit) for id, unit in scene.everyone.items()}
    return [(names[id], each.arrives, each.lurks, names[each.form_of]) for id, each in scene.everyone.items()]


def plot(play):
    shown = play("show")
    return shown["events"], shown["clocks"], shown["objective"]


def test_an_encounter_unfolds_alike_in_another_campaign(staged, new_play, game):
    staged("export e.json")
    other = new_play(game)
    other("new-encounter Other", "import e.json")
    assert (cast(other), plot(other)) == (cast(staged), plot(staged))


def test_imported_events_keep_to_their_own_units_and_clocks(staged):
    reply = staged("export e.json", "import e.json")
    events, clocks, objective = plot(staged)
    assert events[5]["text"] == "When Alarm 2 is full: Bear 2 arrives."
    assert [each["name"] for each in clocks] == ["Alarm", "Alarm 2"]
    assert objective["text"] == "Fell Oni" and "keeps its own objective" in str(reply["notes"])


def test_an_event_about_one_who_stays_behind_waits_for_the_gms_call(staged):
    from gm_companion.exchange.bundle.exporting import encounter_json

    Path("e.json").write_bytes(encounter_json(staged.campaign.scene, lambda digest: b"", party=False))
    staged("new-encounter Other", "import e.json")
    assert plot(staged)[0][2]["text"] == "On your call: Help"


def test_the_creature_that_an_event_summons_travels_with_it(staged, new_play, game):
    staged("save-unit Bear as=Grizzly")
    staged.campaign.run(SaveEvent(Event(name="Den", effects=(Summon(entry="Grizzly"),))))
    staged("export e.json")
    other = new_play(game)
    other("import e.json", "start", "happen Den")
    assert "Grizzly" in other.names()


DAMAGE = {
    "concerns a unit": lambda file: file["events"][1].update(arrivals=[9999]),
    "concerns a zone": lambda file: file["events"][1].update(zone=file["units"][0]["id"]),
    "clock that is missing": lambda file: file.update(clocks=[]),
    "id of its own": lambda file: file["events"][1].update(id=1),
    "has no name": lambda file: file["events"][1].update(name=" "),
    "more than full": lambda file: file["clocks"][0].update(filled=5),
    "objective's unit": lambda file: file["objective"].update(unit=file["units"][-1]["id"]),
    "must be hidden": lambda file: file["units"][2].update(hidden=False),
    "is a form": lambda file: file["units"][-1].update(form_of=9999),
    "more than one form": lambda file: file["units"][-1].update(form_of=file["units"][0]["id"]),
}


def test_a_file_whose_plot_does_not_hang_together_is_refused(staged):
    staged("export e.json")
    for cause, damage in DAMAGE.items():
        file = json.loads(Path("e.json").read_bytes())
        damage(file)
        Path("bad.json").write_text(json.dumps(file), encoding="utf-8")
        assert cause in staged.refused("import bad.json")


def test_an_event_that_could_never_be_played_is_refused(staged):
    staged("save-unit Bear as=Grizzly")
    staged.campaign.run(SaveEvent(Event(name="Den", effects=(Summon(entry="Grizzly"),))))
    staged("export e.json")
    file = json.loads(Path("e.json").read_bytes())
    del file["events"][-1]["effects"][0]["entry"]
    Path("bad.json").write_text(json.dumps(file), encoding="utf-8")
    assert staged.refused("import bad.json").startswith("In ")


@pytest.mark.parametrize("export", ["r.csv", "c.json what=ccfolia"])
def test_a_roster_says_who_arrives_when_and_whose_form_is_whose(staged, new_play, game, export):
    staged(f"export {export}")
    other = new_play(game)
    other(f"import {export.split()[0]}")
    assert cast(other) == cast(staged)


def test_a_gms_own_roster_may_have_a_column_of_arrivals(new_play, game):
    Path("r.csv").write_text("Name,Arrival\nOni,\nWolf,Round 3\nBear,on call\nCub,2\n", encoding="utf-8")
    play = new_play(game)
    play("import r.csv")
    assert [each[1] for each in cast(play)] == [0, 3, -1, 2]


def test_a_rosters_form_goes_to_its_boss_or_else_waits_on_call(new_play, game):
    play = new_play(game)
    Path("r.csv").write_text("Name,Form of\nWrath,Oni\nOni,\nStray,Nobody\n")
    (note,) = play("import r.csv")["notes"]
    assert cast(play) == [("Wrath", -1, False, "Oni"), ("Oni", 0, False, ""), ("Stray", -1, False, "")]
    assert "Stray" in note and "Nobody" in note and "Stray" not in str(play("show players"))


def test_a_column_that_is_only_called_form_sends_nobody_to_the_wings(new_play, game):
    play = new_play(game)
    Path("r.csv").write_text("Name,Form\nOni,Giant\nKappa,Turtle\n")
    play("import r.csv")
    assert not play.campaign.scene.wings
