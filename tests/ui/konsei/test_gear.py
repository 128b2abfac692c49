"""Konsei's editor of weapons, schools and their maneuvers."""

from gm_companion.model.abilities.records import Ability, Cost, Heal, Who
from gm_companion.model.konsei.records import Kit
from tests.model.konsei.gear import attack
from tests.ui.driver.forms import add, add_change, choose, fill, open_gear
from tests.ui.gear import give_to

ODD_NAME = '<b>Oni</b> & "Co"'


def test_a_weapon_made_in_the_dialog_is_used_in_a_fight(desk):
    desk.play("add Aoi side=ally courage=3 finesse=1", "add Oni rank=elite wounds=5 defense=14")
    before = desk.session.campaign.file.step
    dialog = open_gear(desk, None, give_to(desk, "Aoi"))
    fill(desk, dialog.form, name=ODD_NAME)
    form = dialog.form.maneuvers.form
    fill(desk, form, name="Cleave", cost="3", modifier="+1", wounds="2", pierce="2")
    condition = add(desk, form.gives, "A new one")
    fill(desk, condition, name="Split")
    fill(desk, add_change(desk, condition, "Defense"), amount="-3")
    desk.press(dialog, "Save")
    assert desk.session.campaign.file.step == before + 1

    desk.keys("F5")
    desk.click_token("Oni")
    desk.play("set Aoi fate-left=0")
    desk.type("5 3", into=desk.panel("dice").entry.faces)  # 12, which hits only with the modifier and the Pierce
    desk.choose("Cleave")
    oni = desk.play.unit("Oni")
    assert (oni["wounds"], oni["defense"], desk.play.unit("Aoi")["energy"]) == (3, 11, 8)


def test_a_maneuver_shows_only_the_fields_of_its_kind_and_hidden_ones_stop_working(desk):
    saved = []
    dialog = open_gear(
        desk,
        Kit(
            "Herbs",
            abilities=(Ability("Salve", kind="technique", cost=Cost(2), who=Who(side="allies"), effects=(Heal(2),)),),
        ),
        saved.append,
    )
    form = dialog.form.maneuvers.form

    def shown():
        return {name for name, cell in form.cells.items() if cell.isVisible()} - {"name", "kind", "scent", "law"}

    assert shown() == {"use", "cost", "skill", "reach", "heals", "conditions"}
    choose(desk, form, use="Defence", skill="Swordsmanship")
    assert shown() == {"use", "cost", "attribute", "skill", "stage", "modifier"}
    choose(desk, form, kind="Aptitude", skill="None")
    assert shown() == {"skill", "modifiers"}
    choose(desk, form, kind="Stance")
    fill(desk, add_change(desk, form, "Domination"), amount="2")
    assert not dialog.form.cells["skill"].isVisible()
    choose(desk, dialog.form, kind="School")
    choose(desk, dialog.form, skill="Swordsmanship")
    desk.press(dialog, "Save")
    stance = attack("Salve", "stance", "other", modifiers={"domination": 2})
    assert saved == [Kit("Herbs", kind="school", skill="Swordsmanship", abilities=(stance,))]


def test_maneuvers_are_added_copied_and_removed_and_a_bad_one_cannot_be_left(desk):
    saved = []
    dialog = open_gear(desk, None, saved.append)
    maneuvers = dialog.form.maneuvers
    fill(desk, maneuvers.form, wounds="3")
    desk.press(dialog, "Copy maneuver")
    desk.press(dialog, "Add maneuver")
    fill(desk, maneuvers.form, cost="many")
    desk.click_row(maneuvers.list, 1)
    cost = maneuvers.form.inputs["cost"]
    assert (maneuvers.list.current(), cost.text()) == (2, "many")
    assert "whole number" in cost.error.text()
    fill(desk, maneuvers.form, cost="4")
    desk.click_row(maneuvers.list, 2)
    desk.keys("Up", "Up", "Delete")
    desk.press(dialog, "Save")
    assert saved[0].maneuvers == (attack("Strike 2", wounds=3), attack("New maneuver", cost=4))
