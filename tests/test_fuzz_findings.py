"""What fuzz.py and extreme inputs found. The slow ones are sized to take minutes if the fault returns."""

import json
import random
import unicodedata

import pytest
from msgspec.structs import replace

from gm_companion import content
from gm_companion.console.completion import complete
from gm_companion.console.words import tokens
from gm_companion.exchange.incoming import read_bytes, read_pasted
from gm_companion.model import limits
from gm_companion.model.command import execute, look
from gm_companion.model.exigency.records import Speciality
from gm_companion.model.names import fold_text
from gm_companion.model.records import PARTY, Condition, Encounter
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import Change
from tests import fuzz


def edited(state, record, **fields):
    return state.after([Change(record, replace(record, **fields))])


def declaring(count):
    declares = [{"name": f"Craft {number}", "attributes": ["AGI"]} for number in range(count)]
    state = fuzz.sample("exigency")
    reading = read_pasted(look(state), "name|app-data\nAda|" + json.dumps({"declares": declares}))
    return look(state.after(execute(state, reading.command, random.random).changes))


@pytest.mark.parametrize("game", content.GAMES)
def test_the_harness_plays_and_imports(game):
    state = fuzz.sample(game)
    state = fuzz.run(state, read_bytes(look(state), b"name\nAda", ".csv").command, random.random)
    scene = look(fuzz.play(state, ["nonsense", "start"], random.Random(0).random))
    assert scene.encounter.round == 1
    assert "Ada" in map(scene.name, scene.units.values())


def test_a_long_run_of_spaces_is_read_once():
    assert [word.text for word in tokens("note" + " " * 490_000 + "a")] == ["note", "a"]


def test_a_line_past_the_limit_has_no_completions():
    line = "wound" + " " * limits.TEXT_LENGTH
    scene, verbs = look(fuzz.sample("konsei")), fuzz.VERBS["konsei"]
    assert complete(line[:6], scene, verbs)
    assert complete(line, scene, verbs) == []


@pytest.mark.parametrize("accents", ["\u0301\u0316", "\u0301ﾞ"])
def test_a_long_run_of_accents_is_folded_in_pieces(accents):
    assert len(fold_text(accents * 240_000)) == 480_000


def test_long_prose_folds_as_if_it_were_whole():
    prose = unicodedata.normalize("NFD", "Café ｶﾞｷ 도깨비。") * 500
    assert fold_text(prose) == "café ガキ 도깨비。" * 500


def test_an_import_declares_specialities_up_to_the_limit():
    assert len(declaring(limits.LIST_LENGTH - 1).declared()) == limits.LIST_LENGTH  # the sample has one
    with pytest.raises(Refusal, match="at most 1,000 specialities"):
        declaring(20_000)


def test_a_ccfolia_status_that_is_repeated_counts_once():
    status = [{"label": "HP", "value": value} for value in range(1_000)]
    text = json.dumps({"kind": "character", "data": {"name": "Ada", "status": status}})
    (piece,) = read_pasted(look(fuzz.sample("exigency")), text).command.pieces
    assert [(field.field, field.text) for field in piece.fields] == [("hp-left", "999")]


def test_a_campaign_may_declare_a_save_of_its_own():
    state = fuzz.sample("exigency")
    scene = look(edited(state, state.of(Encounter)[PARTY], specialities=(Speciality("Nerve", ("WIL",), save=True),)))
    assert any("Nerve" in line for line in scene.game.dice_lines(scene, next(iter(scene.units.values()))))


@pytest.mark.parametrize("game", content.GAMES)
def test_a_condition_with_no_name_can_be_lifted(game):
    state = fuzz.play(fuzz.sample(game), ["add Ada"], random.random)
    ada = list(look(state).units.values())[-1]
    state = fuzz.play(edited(state, ada, conditions=(Condition(""),)), ['condition Ada "" off'], random.random)
    assert look(state).units[ada.id].conditions == ()


@pytest.mark.parametrize("game", content.GAMES)
def test_forecast_is_offered_only_where_the_game_has_one(new_play, game):
    play = new_play(game)
    helped = any(line.startswith("forecast") for line in play("help")["help"])
    assert ("forecast" in play.console.verbs) == helped == (play.campaign.game.playout is not None)
