"""Abilities on their way out of one campaign and into another."""

import json
from pathlib import Path

import msgspec
import pytest

from gm_companion.content import GAMES
from gm_companion.exchange.bundle.exporting import library_json
from gm_companion.exchange.limits import JSON_DEPTH
from gm_companion.model.abilities.records import Counter
from gm_companion.model.commands.library import SaveTemplate
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.records import Template
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.sight import players_copy
from tests.storage.test_every_field import Put

WHISTLE = {
    "name": "Whistle",
    "abilities": [{"name": "Call", "cost": {"counter": "Bones"}, "effects": [{"do": "summon", "entry": "Hound"}]}],
}


def entry_of(play, **fields):
    return msgspec.convert(fields, play.campaign.game.template_type)


def entries(play):
    return {each.name: each for each in play.campaign.state.of(Template).values()}


def library(*entries):
    document = {"kind": "library", "format": "gm-companion", "version": 2, "game": "konsei", "entries": entries}
    Path("in.json").write_text(json.dumps(document))
    return "import in.json"


@pytest.fixture
def kennel(new_play):
    """Aoi's whistle spends the party's Bones and summons a Hound, which summons a Flea."""
    play = new_play()
    scratch = {"name": "Fur", "abilities": [{"name": "Scratch", "effects": [{"do": "summon", "entry": "Flea"}]}]}
    for entry in (
        {"name": "Flea", "character": {}},
        {"name": "Hound", "character": {"sheet": {"courage": 4, "tags": ["beast"], "gear": [scratch]}}},
        {"name": "Whistle", "gear": WHISTLE},
    ):
        play.campaign.run(SaveTemplate(entry_of(play, **entry)))
    counters = (Counter("Bones", 3), Counter("Rice", 9))
    play.campaign.run(Put(msgspec.structs.replace(play.campaign.state.campaign, counters=counters)))
    play("add Aoi side=ally gear=Whistle")
    return play


def carry(kennel, other, how):
    if how == "entry":
        chosen = [entries(kennel)["Whistle"].id]
        Path("out.json").write_bytes(library_json(kennel.campaign.scene, kennel.campaign.file.picture, chosen))
        other("import out.json", "add Aoi side=ally gear=Whistle")
    else:
        kennel(f"export {how} force=yes")
        other(f"import {how}")


@pytest.mark.parametrize("how", ["entry", "out.json", "out.csv"])
def test_an_export_carries_the_creatures_and_the_partys_counters_that_it_needs(kennel, new_play, how):
    other = new_play()
    before = entries(other).keys()
    carry(kennel, other, how)
    assert entries(other).keys() - before - {"Whistle"} == {"Hound", "Flea"}
    assert other.campaign.state.campaign.counters == (Counter("Bones", 3),)
    other("start", "use Call")
    assert other.names() == ["Aoi", "Hound"]


@pytest.mark.parametrize("how", ["entry", "out.json", "out.csv"])
def test_a_summons_keeps_its_own_creature_beside_a_namesake_and_a_second_import_doubles_nothing(kennel, new_play, how):
    other = new_play()
    other("add Hound", "save-unit Hound", "remove Hound")
    carry(kennel, other, how)
    once = entries(other)
    other("start", "use Call")
    assert other.campaign.scene.characters[max(other.campaign.scene.characters)].sheet.courage == 4
    carry(kennel, other, how)
    assert entries(other) == once


@pytest.mark.parametrize("game", GAMES)
def test_the_whole_library_comes_back_in_and_adds_nothing(new_play, game):
    play = new_play(game)
    play("export out.json what=library")
    assert json.loads(Path("out.json").read_text())["version"] == 2
    assert play("import out.json")["added"] == []


@pytest.mark.parametrize("kind", ["class", "background", "school"])
def test_a_class_background_or_school_is_kept_once(play, kind):
    entry = {"name": "Pirate", "gear": {"kind": kind, "law": "Sails."}}
    other = {"name": "pirate", "gear": {"kind": kind, "law": "Rows."}}
    play(library(entry, entry, other))
    once = entries(play)
    assert [name for name in once if name.lower().startswith("pirate")] == ["Pirate"]
    play(library(entry))
    assert "keeps its own" in play(library(other))["notes"][0]
    play.campaign.run(SaveTemplate(entry_of(play, **entry)))
    with pytest.raises(Refusal, match=f"another {kind} called Pirate"):
        play.campaign.run(SaveTemplate(entry_of(play, **other)))
    assert entries(play) == once


IMPOSSIBLE = {"name": "Oar", "abilities": [{"name": "Swat", "test": {"attribute": "charm"}, "who": {}}]}


def test_an_impossible_ability_is_refused_by_name_at_every_way_in(play):
    said = '"Oar", "Swat": Konsei Reiyotan has no attribute called "charm".'
    assert said in play.refused(library({"name": "Oar", "gear": IMPOSSIBLE}))
    assert f'"Jiro", {said}' in play.refused(library({"name": "Jiro", "character": {"sheet": {"gear": [IMPOSSIBLE]}}}))
    for data in ({"gear": [IMPOSSIBLE]}, {"sheet": {"gear": [IMPOSSIBLE]}}):
        cell = json.dumps(data).replace('"', '""')
        Path("in.csv").write_text(f'name,app-data\nJiro,"{cell}"\n')
        assert said in play.refused("import in.csv")
    play("add Aoi")
    entry = entry_of(play, name="Oar", gear=IMPOSSIBLE)
    for command in (SaveTemplate(entry), SetSheet(max(play.campaign.scene.units), gear=(entry.gear,))):
        with pytest.raises(Refusal, match="charm"):
            play.campaign.run(command)


@pytest.mark.parametrize("depth", [JSON_DEPTH, 400, 100_000])
def test_deep_nesting_is_refused_with_the_limit(play, depth):
    nested = '{"abilities":[' * depth + "]}" * depth
    Path("in.json").write_text(f'{{"format":"gm-companion","kind":"library","entries":[{{"gear":{nested}}}]}}')
    assert f"at most {JSON_DEPTH} deep" in play.refused("import in.json")


def test_a_huge_list_is_refused_with_the_limit(play):
    assert "1000" in play.refused(library({"name": "Oar", "gear": {"abilities": [{}] * 1001}}))


def giving(condition):
    return {"name": "Pass on", "when": "hit", "effects": [{"do": "condition", "condition": condition}]}


@pytest.mark.parametrize("game", GAMES)
def test_what_is_exported_for_the_players_has_no_secret_condition_however_deeply_it_is_carried(new_play, game):
    play = new_play(game)
    outer = {
        "name": "Outer",
        "abilities": [giving({"name": "Inner", "abilities": [giving({"name": "Zzyzx", "secret": True})]})],
    }
    stance = {"name": "Guard", "when": "always", "abilities": [giving(outer)]}
    play("add Aoi party=yes", "display on")
    scene = play.campaign.scene
    (unit,) = scene.units.values()
    gear = entry_of(play, gear={"name": "Oar", "abilities": [stance, giving(outer)]}).gear
    play.campaign.run(SetSheet(unit.id, gear=(gear,)))
    bearing = msgspec.convert({"conditions": [outer], "stance": outer}, type(unit))
    play.campaign.run(Put(msgspec.structs.replace(unit, conditions=bearing.conditions, stance=bearing.stance)))
    for name in ("out.json", "out.csv", "out.md"):
        play(f"export {name} players=yes")
    play("export pieces.json what=ccfolia")
    printed = players_copy(play.campaign.scene)  # which is all that the players' sheets are drawn from
    told = [Path(name).read_text("utf-8") for name in ("out.json", "out.csv", "out.md", "pieces.json")]
    assert "Outer" in told[0]
    assert not any("Zzyzx" in text for text in (*told, repr(printed.characters), repr(printed.units)))
