"""The players' arithmetic is worked out afresh from the public terms."""

import json

import msgspec
import pytest

from gm_companion.model import wording
from gm_companion.model.terms import Source
from tests.model.konsei.gear import arm, stance


def last_rolls(play):
    return next(line["rolls"] for line in reversed(play("show players")["log"]) if line["rolls"])


@pytest.fixture
def exigency(new_play):
    play = new_play("exigency")
    play("add Aoi side=ally hp=90", "add Thug hp=90 gear=Knife")
    return play


@pytest.mark.parametrize(
    ("conditions", "theirs", "true"),
    [
        (["Possessed secret=yes checks=9"], "+2 Courage = 9", "+2 Courage +9 Possessed −1 held to +10 = 17"),
        (
            ["Blessed checks=9", "Cursed secret=yes checks=-3"],
            "+2 Courage +9 Blessed −1 held to +10 = 17",
            "+2 Courage +9 Blessed −3 Cursed = 15",
        ),
        (["Courage secret=yes checks=5"], "+2 Courage = 9", "+2 Courage +5 Courage = 14"),
    ],
    ids=["only the secret reaches the cap", "only the secret stays under it", "a secret with a public term's name"],
)
def test_the_cap_is_applied_to_the_public_terms_alone(play, conditions, theirs, true):
    play("add Aoi side=ally courage=2", *(f"condition Aoi {each}" for each in conditions), "start")
    play("check Aoi courage tn=11 dice=3,4")
    assert last_rolls(play) == (f"[3][4] {theirs}: success",)
    assert f"[3][4] {true} against 11: success" in play.log()[-1]


def test_a_total_that_a_player_calls_out_has_no_secret_in_it(play):
    play("add Aoi side=ally courage=2", "condition Aoi Cursed secret=yes checks=-4", "start")
    assert play("check Aoi courage tn=11 total=12")["total"] == 8
    assert last_rolls(play) == ("(10 on the dice, as called) +2 Courage = 12: failure",)


def test_a_waiting_roll_keeps_its_secret_term_when_the_condition_is_lifted(play):
    play("add Aoi side=ally", "condition Aoi Cursed secret=yes checks=-4", "start")
    play("check Aoi courage tn=11 dice=3,4 hold=yes", "condition Aoi Cursed off", "accept")
    assert last_rolls(play) == ("[3][4] +0 Courage = 7: failure",)


@pytest.mark.parametrize(("secret", "verdict"), [("no", "a hit (automatic)"), ("yes", "a hit")])
def test_a_hit_is_called_automatic_only_for_a_reason_that_they_know(play, secret, verdict):
    play("add Aoi side=ally finesse=1", 'add Oni zone="Ally Front"', f"condition Oni Held surrounded=1 secret={secret}")
    play("start", "attack Oni dice=1,2")
    assert play("show players")["last_roll"]["verdict"] == verdict


def test_a_breakthrough_that_only_a_secret_condition_forces_is_told_as_a_plain_move(play):
    play("add Aoi side=ally finesse=1", "add Kenji side=ally", "add Oni", "place Kenji Enemy Front", "start")
    play("condition Oni Dread secret=yes domination=9", "move Enemy Front dice=9,8")
    assert play("show players")["log"][-1]["text"] == "Aoi moves to Enemy Front"
    assert play("show players")["last_roll"] is None and "Breakthrough" in play.log()[-2]


def test_reactions_and_a_critical_are_shown_without_their_secret_terms(exigency):
    exigency("condition Aoi Drug reactions=5 critical-bonus=20 secret=yes", "start dice=4,7")
    seen = exigency("show players")
    assert [unit["place"] for unit in seen["units"]] == [5, 8]
    assert (exigency.unit("Aoi")["initiative"], seen["active"]) == (10, "Aoi")
    assert exigency("check Aoi str vs=50 dice=99")["total"] == 189
    assert last_rolls(exigency) == ("[99] (critical success) +20 STR 2 +50 critical = 169: critical success",)


def test_reactions_that_the_gm_types_are_shown_as_typed(exigency):
    exigency("condition Aoi Drug reactions=5 secret=yes", "start dice=4,7", "set Aoi initiative=12")
    assert exigency("show players")["units"][0]["place"] == 12


def test_a_secret_critical_range_shows_only_in_the_outcome(exigency):
    exigency("condition Aoi Drug critical-range=20 secret=yes", "start", "check Aoi str vs=50 dice=80")
    assert last_rolls(exigency) == ("[80] +20 STR 2 = 100: critical success",)


def test_a_save_is_shown_against_the_damage_that_they_would_expect(exigency):
    exigency("condition Aoi Ward armour=3 resistance=1 secret=yes", "start", "hit Aoi damage=9 dice=1")
    assert last_rolls(exigency) == ("[1] +1 Resistance = 2 against 9: not resisted",)


def test_the_log_stores_no_words_but_names(play):
    play("add Aoi side=ally courage=9 fate=2", "add Oni", "link Ally Rear Enemy Rear", "rule cohesion=no", "start")
    arm(play, "Aoi", stance("Guard"))
    play("condition Aoi Blessed checks=5", "act Aoi", "attack Oni dice=10,9,1,5 fate=2+", "use Guard force=yes")
    entries = [logged.entry for logged in play.campaign.file.log() if logged.entry.event != "overridden"]
    told, stored = "\n".join(play.log()), json.dumps(msgspec.to_builtins(entries))
    for words in ("held to", "Fate moved", "Heavenly Mandate", "2 Energy", "are linked", "House rule"):
        assert words in told and words not in stored


def test_every_source_and_remark_has_its_words():
    assert set(wording._LABELS) == set(Source.__args__)
    assert set(wording._REMARKS) == set(wording.RemarkId.__args__)


@pytest.mark.parametrize(("side", "told"), [("ally", "[2] +1 Resistance = 3 against 4"), ("enemy", "[2]")])
def test_the_damage_that_a_save_is_against_is_told_only_of_their_own_side(new_play, side, told):
    """Of an enemy it would give the armour away."""
    play = new_play("exigency")
    play(f"add Imre side={side} armour=3 hp=20", "start", "hit Imre damage=7 dice=2")
    assert play("show players")["log"][-2]["rolls"] == (f"{told}: not resisted",)


def test_the_target_of_a_life_or_death_check_is_told_since_the_rules_fix_it(play):
    play("add Aoi party=yes", "start", "wound Aoi 3", "finish dice=6,7")
    assert play("show players")["log"][-1]["rolls"] == ("[6][7] +0 Physique = 13 against 11: survives",)
