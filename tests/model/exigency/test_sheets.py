import pytest

from gm_companion.console.words import quote
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.exigency.fields import explained
from gm_companion.model.exigency.records import Gear
from gm_companion.model.exigency.weapons import read_strike, strike_text
from gm_companion.model.log import explain
from tests.model.exigency.looking import flags, numbers, plan, unit_of


def test_a_blank_sheet_is_average(play):
    play("add Ann")
    found = numbers(play, "Ann")
    assert [found[name] for name in ("vit", "str", "agi", "foc", "wil", "int")] == [2] * 6
    assert [found[name] for name in ("hp", "mp", "armour", "psi-reduction", "base-resolve")] == [6, 6, 0, 0, 1]
    assert play.unit("Ann").items() >= {"name": "Ann", "side": "enemy", "hp": 6, "mp": 6, "conditions": []}.items()


@pytest.mark.parametrize(("strength", "rank", "competency"), [(6, 5, 8), (5, 1, 4), (1, 0, 1), (0, 2, 2)])
def test_base_competency_is_rank_plus_half_the_attribute_rounded_up(play, strength, rank, competency):
    play(f"add Ann str={strength} melee={rank}")
    assert numbers(play, "Ann")["base-melee"] == competency


def test_each_speciality_has_its_attribute(play):
    play("add Ann vit=2 str=4 agi=6 foc=8 wil=10 int=12")
    halves = {"melee": 2, "evasion": 3, "stealth": 3, "ranged": 4, "sense": 4, "analysis": 6, "tech": 6, "medic": 6}
    halves |= dict.fromkeys(("social", "psi-defence", "telempathy", "telekinesis"), 5)
    assert {name: numbers(play, "Ann")[f"base-{name}"] for name in halves} == halves


@pytest.mark.parametrize("fields", ["vit=5 agi=7 wil=9", "str=5 foc=7 int=9"])
def test_each_save_uses_the_better_of_two_attributes(play, fields):
    play(f"add Ann {fields} resistance=1")
    assert [numbers(play, "Ann")[f"base-{save}"] for save in ("resistance", "reactions", "resolve")] == [4, 4, 5]


def test_hp_and_mp_are_twice_one_attribute_plus_the_best_of_the_three(play):
    play("add Ann vit=3 agi=5 int=4 wil=3")
    assert (play.unit("Ann")["hp"], play.unit("Ann")["mp"]) == (11, 12)
    assert (
        explain(explained(play.campaign.scene, unit_of(play, "Ann"))["hp"]) == "6 twice VIT, +5 best of the body, AGI"
    )


def test_every_derived_number_can_be_overridden_and_given_back(play):
    play("add Ann hp=20 mp=9 base-melee=7 base-resolve=4")
    assert [numbers(play, "Ann")[name] for name in ("hp", "mp", "base-melee", "base-resolve")] == [20, 9, 7, 4]
    assert play("check Ann melee vs=0 dice=50")["total"] == 120
    play("set Ann hp=auto mp=auto base-melee=auto base-resolve=auto")
    assert [numbers(play, "Ann")[name] for name in ("hp", "mp", "base-melee", "base-resolve")] == [6, 6, 1, 1]


def test_what_is_left_may_go_below_zero_but_not_above_the_maximum(play):
    play("add Ann hp-left=-12 hp=10 mp-left=0")
    assert (play.unit("Ann")["hp"], play.unit("Ann")["mp"], play.unit("Ann")["conditions"]) == (-12, 0, [])
    assert "maximum, 10" in play.refused("set Ann hp-left=11")


@pytest.mark.parametrize(("typed", "value"), [("light", 2), ("medium", 4), ("HEAVY", 7), ("3", 3)])
def test_armour_is_a_number_or_a_kind(play, typed, value):
    play(f"add Ann armour={typed}")
    assert play.unit("Ann")["armour"] == value


def test_a_rank_above_its_attribute_or_above_five_is_flagged_and_not_refused(play):
    play("add Ann str=2 melee=3 foc=9 ranged=6 agi=3 evasion=3 vit=4 resistance=4")
    assert flags(play, "Ann") == [
        "Melee 3 is above its attribute, STR 2.",
        "Ranged 6 is above the highest rank, 5.",
    ]


def test_a_speciality_of_the_gms_own_is_declared_first_saved_and_undone(play):
    assert "Unknown key" in play.refused("add Ann zero-g=2")
    play("speciality Zero G agility", "undo")
    assert "Unknown key" in play.refused("add Ann zero-g=2")
    play("redo", "start", "finish", "new-encounter Other")
    play.reopen()
    play("add Ann agi=4 zero-g=3")
    assert play("check Ann zero g vs=0 dice=50")["total"] == 100
    play('speciality "zero g" int')
    assert numbers(play, "Ann")["base-zero-g"] == 4


@pytest.mark.parametrize("name", ["Melee", "hp", "Strength", "copies", "side", "base-tech", '"="'])
def test_a_speciality_cannot_take_a_name_that_is_in_use(play, name):
    assert "already means something" in play.refused(f"speciality {name} int")


def test_a_speciality_may_have_any_other_name(play):
    name = '<b>Oni</b> & "Co"'
    play(f"speciality {quote(name)} int", "add Ann <b>oni</b>-&-co=2", f"check Ann {quote(name)} vs=0 dice=50")
    assert f"+30 {name} 3" in play.log()[-1]


def test_deleting_a_speciality_that_someone_has_takes_an_override(play):
    play("speciality Piloting agi", "add Ann piloting=2", "save-unit Ann", "new-encounter Other")
    assert "Ann" in play.refused("speciality Piloting off")
    assert "Unknown speciality" in play.refused("speciality Melee off")
    play("speciality Piloting off force=yes", "open Encounter", "summon Ann")
    assert flags(play, "Ann") == []
    assert flags(play, "Ann 2") == ["Piloting is not a speciality in this campaign."]


@pytest.mark.parametrize("text", ["7", "0", "1d6", "2d6+1", "1d8-1+STR", "1d6+FOC"])
def test_damage_reads_back_as_it_is_written(text):
    assert strike_text(read_strike(text, "damage")) == text


def test_a_weapon_can_be_typed_into_the_library(play):
    play("weapon Flechette damage=2d4 pierce=1 double=2d4+foc+1 double-pierce=2 speciality=ranged effect=prone")
    play("add Ann side=ally foc=5 ranged=1 gear=Flechette", "add Bob")
    found = plan(play, "attack Bob by=Ann double=yes")
    blow = found.blow
    assert (blow.pierce, explain(blow.terms)) == (2, "1 bonus, +5 FOC, +1 Ranged rank")
    assert [effect.condition.name for effect in found.play.ability.effects[1:]] == ["Prone"]


def test_a_weapon_that_is_rolled_on_an_attribute_has_its_dice_line_and_breaks_no_limit(play):
    play("add Ann str=5")
    play.campaign.run(SetSheet(unit_of(play, "Ann").id, (Gear("Crate", speciality="STR", opposed_by="AGI"),)))
    assert "1D100+50 Attack with Crate" in play.campaign.game.dice_lines(play.campaign.scene, unit_of(play, "Ann"))
    assert flags(play, "Ann") == []
