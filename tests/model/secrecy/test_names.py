"""A name that the players have seen never changes hands, and a hidden unit never changes their order."""

import json

import pytest

from gm_companion import content
from gm_companion.model.commands.encounters import CopyEncounter
from gm_companion.model.secrecy.known_names import known_names


def names(play):
    """The players' name for each unit in sight, by the GM's."""
    scene = play.campaign.scene
    return {scene.name(scene.units[id]): name for id, name in known_names(scene).items()}


@pytest.mark.parametrize("game", content.GAMES)
@pytest.mark.parametrize(
    ("lines", "known"),
    [
        (
            ["add Gaki copies=3", "hide Gaki 2", "start", "reveal Gaki 2", "add Gaki"],
            {"Gaki 1": "Gaki 1", "Gaki 2": "Gaki 3", "Gaki 3": "Gaki 2", "Gaki 4": "Gaki 4"},
        ),
        (["add Gaki copies=2", "hide Gaki 1", "start", "reveal Gaki 1"], {"Gaki 1": "Gaki 2", "Gaki 2": "Gaki"}),
        (["add Gaki hidden=yes", "add Gaki", "display on", 'reveal "Gaki"'], {"Gaki": "Gaki 2", "Gaki 2": "Gaki"}),
        (
            ["add Gaki copies=2", "set Gaki 1 alias=Child", "start", "set Gaki 1 alias="],
            {"Gaki 1": "Gaki 2", "Gaki 2": "Gaki"},
        ),
        (["add Oni", "add Oni hidden=yes", "start", 'remove "Oni"', "reveal Oni 2"], {"Oni 2": "Oni 2"}),
        (["add Oni", "add Tengu", "start", "remove Oni", "set Tengu alias=Oni"], {"Tengu": "Oni 2"}),
        (["add Oni", "start", "set Oni name=Shuten", "set Shuten name=Oni"], {"Oni": "Oni"}),
        (["add Aoi party=yes", "add Oni", "start", "remove Aoi", "join"], {"Aoi": "Aoi", "Oni": "Oni"}),
        (["add Aoi party=yes", "start", "set Aoi party=no"], {"Aoi": "Aoi"}),
        (["add Miller", "display on", "remove Miller", "add Miller"], {"Miller": "Miller"}),
        (['add "Mark 1"', 'add "Patrol 88"', "start"], {"Mark 1": "Mark 1", "Patrol 88": "Patrol 88"}),
    ],
)
def test_a_name_that_they_have_seen_stays_with_its_unit(new_play, game, lines, known):
    play = new_play(game)
    play(*lines)
    play.reopen()
    assert names(play) == known


def test_no_two_units_share_a_name_in_their_log(play):
    play("add Gaki copies=3", "hide Gaki 2", "start", "wound Gaki 3 1", "reveal Gaki 2", "wound Gaki 2 1")
    play("wound Gaki 3 1")
    told = [line["text"] for line in play("show players")["log"][2:]]
    assert told == ["Gaki 2 is wounded", "Gaki 3 is wounded", "Gaki 2 is wounded"]


def shown_order(play):
    seen = play("show players")
    return [seen["units"][index]["name"] for index in seen["order"]]


@pytest.mark.parametrize("side", ["ally", "enemy"])
@pytest.mark.parametrize("place", range(5))
def test_a_hidden_unit_takes_no_part_in_the_alternation_of_a_tie(play, side, place):
    cast = ["add Aoi side=ally", "add Kenji side=ally", "add Oni", "add Gaki"]
    cast.insert(place, f"add Tengu hidden=yes side={side}")
    play(*cast, "start")
    promised, acted = shown_order(play), []
    while play.active:
        acted.append(play.active)
        play("pass")
    assert "Tengu" in acted
    assert promised == [name for name in acted if name != "Tengu"] == ["Aoi", "Oni", "Kenji", "Gaki"]


def test_secret_initiative_does_not_change_who_is_shown_to_win_the_next_tie(play):
    play("add Aoi side=ally", "add Kenji side=ally", "add Oni", "condition Aoi Haste secret=yes initiative=5", "start")
    assert shown_order(play) == ["Aoi", "Oni", "Kenji"]


@pytest.mark.parametrize(
    ("lines", "innocent"),
    [
        (["add Monk copies=2", "add Kitsune alias=Monk"], ["add Monk copies=2", "add Monk"]),
        (["add Kitsune alias=Monk", "add Monk copies=2"], ["add Monk", "add Monk copies=2"]),
        (["add Monk", "add Kitsune", "set Kitsune alias=Monk", "add Monk"], ["add Monk"] * 3),
        (["add Kitsune alias=Monk copies=2", "add Monk"], ["add Monk"] * 3),
    ],
)
def test_a_disguise_among_namesakes_is_numbered_like_them(play, lines, innocent):
    play(*lines)
    disguised = list(names(play).values())
    play("new-encounter Other", *innocent)
    assert disguised == list(names(play))


@pytest.mark.parametrize(
    "lines",
    [
        ["add Gaki copies=3", 'set "Gaki 1" name=Boss', "start"],
        ["add Gaki copies=5", 'remove "Gaki 1"', 'remove "Gaki 3"', "start"],
        [*(f'add "Goblin {number}"' for number in sorted(range(1, 12), key=str)), "start"],
        ["display on", 'add "Guard 1"', 'add "Guard 2"', 'add "Guard 4"'],
        ["add Kazeno", "add Kazeno", "start"],
        ["add Oni", "add Tengu", "start", "remove Oni", "set Tengu name=Oni"],
        ["add Gaki copies=3", "start", "remove Gaki 3", "remove Gaki 2", "add Oni", 'set Oni name="Gaki 3"'],
        ["add Gaki copies=3", "hide Gaki 2", "reveal Gaki 2", "start"],
        ['add "Patrol 88"', 'add "Patrol 87" hidden=yes', "start"],
        ['add "Patrol 87" hidden=yes', 'add "Patrol 88"', "start"],
        ['add "Patrol 87"', 'add "Patrol 88"', 'hide "Patrol 87"', "start"],
    ],
)
def test_where_no_secret_unit_holds_a_count_the_names_are_the_gms(play, lines):
    play(*lines)
    assert list(names(play).values()) == list(names(play))


def test_a_copy_of_an_encounter_keeps_its_numbers_closed_up(play):
    play("add Gaki copies=3", "hide Gaki 2", "remove Gaki 2")
    play.campaign.run(CopyEncounter(play.campaign.scene.encounter.id))
    assert names(play) == {"Gaki 1": "Gaki 1", "Gaki 3": "Gaki 2"}


@pytest.mark.parametrize(
    ("lines", "known"),
    [
        (
            ['remove "Gaki 3"', "start"],
            {"Gaki 1": "Gaki 1", "Gaki 2": "Gaki 2", "Gaki 4": "Gaki 4", "Gaki 5": "Gaki 5"},
        ),
        (["remove Gaki 2", "remove Gaki 3", "hide Gaki 1", "start"], {"Gaki 4": "Gaki 3", "Gaki 5": "Gaki 4"}),
    ],
)
def test_a_fight_from_format_1_keeps_the_names_that_it_showed(play, lines, known):
    play("add Gaki copies=5", *lines)
    scene = play.campaign.scene.copy()
    scene.edit(scene.encounter, introduced=())  # which format 1 did not store
    assert {scene.name(scene.units[id]): name for id, name in known_names(scene).items()} == known


def test_numbers_that_the_gm_typed_in_a_run_leave_no_gap_either(play):
    play('add "Goblin 1"', 'add "Goblin 2" hidden=yes', 'add "Goblin 3"', "start")
    assert names(play) == {"Goblin 1": "Goblin 1", "Goblin 3": "Goblin 2"}


@pytest.mark.parametrize(
    "disguise",
    [
        ['set "{0}" name=Kitsune alias="{0}"'],
        ['set "{0}" alias="{0}"', 'set "{0}" name=Kitsune'],
        ['set "{0}" name=Kitsune', 'set Kitsune alias="{0}"'],
    ],
)
@pytest.mark.parametrize("start", ["display off", "display on", "start"])
@pytest.mark.parametrize("name", ["Monk", "Oni", "Gaki 1", "Gaki 2", "Gaki 3"])
def test_a_unit_that_is_disguised_as_what_it_was_keeps_its_name(play, disguise, start, name):
    play("add Monk", "add Oni", "add Oni", "add Gaki copies=3", start)
    before = list(names(play).values())
    play(*(line.format(name) for line in disguise))
    assert list(names(play).values()) == before


HOLLOW_RUN = ("add Gaki copies=3", 'hide "Gaki 2"', 'set "Gaki 2" name=Boss')


def test_an_encounter_that_is_brought_back_keeps_the_players_names(play):
    play("new-encounter A", *HOLLOW_RUN, "start", "remove-encounter A", "bring-back number=1", "start")
    assert names(play) == {"Gaki 1": "Gaki 1", "Gaki 3": "Gaki 2"}


def test_a_unit_that_is_brought_back_to_its_fight_has_the_name_that_they_knew(play):
    play("add Gaki copies=3", 'hide "Gaki 2"', "start", 'reveal "Gaki 2"', 'remove "Gaki 2"', 'remove "Gaki 3"')
    play('bring-back "Gaki 2"', 'bring-back "Gaki 3"')
    assert names(play) == {"Gaki 1": "Gaki 1", "Gaki 2": "Gaki 3", "Gaki 3": "Gaki 2"}


@pytest.mark.parametrize(
    "lines",
    [
        HOLLOW_RUN,
        (*HOLLOW_RUN, "remove Boss"),
        ("add Gaki copies=5", 'hide "Gaki 2"', "start", 'reveal "Gaki 2"'),
        ("add Monk copies=2", "add Kitsune alias=Monk"),
        ("add Monk", "add Monk", 'set "Monk" name=Kitsune alias=Monk'),
    ],
)
def test_the_players_names_travel_in_json(play, new_play, tmp_path, lines):
    play(*lines, f'export "{tmp_path / "e.json"}"')
    fresh = new_play()
    fresh(f'import "{tmp_path / "e.json"}"', "start")
    assert names(fresh) == names(play)


def test_a_name_or_alias_that_was_edited_in_the_json_outranks_known_as(play, new_play, tmp_path):
    path = tmp_path / "e.json"
    play(*HOLLOW_RUN, "add Kitsune", "add Oni", f'export "{path}"')
    bundle = json.loads(path.read_text(encoding="utf-8"))
    edits = {"Kitsune": {"alias": "Monk"}, "Oni": {"name": "Bandit"}}
    for character in bundle["characters"]:
        character.update(edits.get(character["name"], {}))
    path.write_text(json.dumps(bundle), encoding="utf-8")
    fresh = new_play()
    fresh(f'import "{path}"', "start")
    assert names(fresh) == {"Gaki 1": "Gaki 1", "Gaki 3": "Gaki 2", "Kitsune": "Monk", "Bandit": "Bandit"}


def test_a_double_in_an_encounter_that_is_not_on_display_gives_a_party_member_no_number(play):
    play("add Aoi party=yes", "add Kitsune alias=Aoi", "check Aoi courage tn=11 dice=3,4")
    assert [line["text"] for line in play("show players")["log"]] == ["Aoi tries Courage"]
