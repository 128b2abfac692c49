"""A figure is the same wherever it is shown, says what it is, and is whole."""

import pytest

from gm_companion.model.abilities.records import Ability, AbilityTest, Cost, Formula, Harm, Who, plain_modifiers
from gm_companion.model.exigency.records import Gear
from gm_companion.ui.exigency import printing
from gm_companion.ui.exigency.sheet.gear import ExigencyGearPage
from gm_companion.ui.konsei.sheet.gear import KitsPage
from tests.model.konsei.gear import CUT, arm, defence, unit_of
from tests.ui.driver.sheet import sheet_of
from tests.ui.gear import give_to
from tests.ui.panels.tray.choosing import looks


def on_the_sheet(desk, name, page, kind):
    desk.select(name)
    shown = sheet_of(desk, page=page).page
    scene = desk.session.scene
    unit = unit_of(desk.play, name)
    assert isinstance(shown, kind)
    gear = scene.characters[unit.character].sheet.gear
    rows = [line.cells for item in gear for line in shown.lines(scene, unit, item)]
    return {cells[0][0]: [text for text, _ in cells[1:]] for cells in rows}


def dice_lines(desk, name):
    return desk.session.game.dice_lines(desk.session.scene, unit_of(desk.play, name))


def test_what_is_always_on_counts_in_the_tray_the_sheet_and_the_dice_lines(desk):
    desk.play("add Aoi side=ally finesse=1", "add Oni")
    keen = Ability(
        "Keen", kind="aptitude", when="always", modifiers=plain_modifiers({"attacks": 2, "parries": 1, "discount": 1})
    )
    arm(desk.play, "Aoi", CUT, defence("Parry", cost=3), keen)
    desk.play("start")
    assert looks(desk)["Cut"].detail == "1 Energy · +2 v 10"
    sheet = on_the_sheet(desk, "Aoi", "Gear", KitsPage)
    assert (sheet["Cut"][:2], sheet["Parry"][:2]) == (["1", "+2"], ["2", "+1"])
    assert "2D10+2 Cut" in dice_lines(desk, "Aoi")


@pytest.fixture
def shootout(open_desk):
    desk = open_desk("exigency")
    desk.play("weapon Rifle damage=1d6 pierce=2 speciality=Ranged", "add Aoi side=ally foc=4 ranged=4 gear=Rifle")
    desk.play("add Thug hp=90 armour=4 vit=0 str=0", "start dice=9,1")
    return desk


def test_a_lasting_bonus_to_damage_counts_on_the_sheet_and_in_the_dice_lines(shootout):
    shootout.play("condition Aoi Steady damage=3 lasts=lifted")
    assert on_the_sheet(shootout, "Aoi", "Gear", ExigencyGearPage)["Rifle"][2] == "1d6+7, pierce 2"
    assert "1D6+7 Damage with Rifle" in dice_lines(shootout, "Aoi")


def test_the_chance_of_a_critical_says_where_it_comes_from(shootout):
    words = shootout.panel("dice").page.words.text()
    assert "Critical on 92+ (9%), or if the defender critically fails (14% in all)" in words


def test_a_weapons_range_takes_in_its_critical_hit(shootout):
    assert looks(shootout)["Rifle"].detail.endswith("3–10 HP")
    assert shootout.play("attack Thug dice=99,50,1,1")["damage"] == 10


def test_an_abilitys_damage_has_its_rank_and_bonuses_wherever_it_is_shown(shootout):
    harm = Harm(Formula(1, 6, attribute="FOC"))
    own = plain_modifiers({"damage": 1})
    burst = Ability("Burst", skill="Ranged", who=Who(reach="far"), test=AbilityTest(), effects=(harm,), modifiers=own)
    give_to(shootout, "Aoi")(Gear("Burst", kind="equipment", abilities=(burst,)))
    shootout.play("condition Aoi Steady damage=3 lasts=lifted")
    printed = printing.facts(shootout.session.scene, unit_of(shootout.play, "Aoi")).gear[-1].moves[0].effect
    assert printed.endswith("takes 1d6+12 damage.") and "+1 " not in printed
    assert on_the_sheet(shootout, "Aoi", "Gear", ExigencyGearPage)["Burst"][2] == "1d6+12 damage"
    assert "1d6+12 damage" in looks(shootout)["Burst"].tip
    assert "1D6+12 Damage with Burst" in dice_lines(shootout, "Aoi")
    shootout.play("use Burst on=Thug dice=80,20,2,1")
    assert shootout.play.unit("Thug")["hp"] == 90 - (2 + 12 - 4)


def test_the_cost_of_two_breaths_is_whole_on_the_sheet(desk):
    desk.play("add Aoi side=ally")
    arm(desk.play, "Aoi", Ability("Bolt", cost=Cost(2, later=3), effects=(Harm(),)))
    assert on_the_sheet(desk, "Aoi", "Gear", KitsPage)["Bolt"][0] == "2+3"
