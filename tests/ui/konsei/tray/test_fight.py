import pytest

from gm_companion.model.abilities.records import Ability, Cost, Heal, Who
from tests.model.konsei.gear import arm
from tests.ui.casts import DUEL
from tests.ui.panels.tray.choosing import looks, roll


@pytest.fixture
def duel(desk):
    desk.play(*DUEL)
    desk.press(desk.window.turn_bar, "Start the fight")
    return desk


def test_an_attack_is_a_click_on_the_target_and_one_on_the_maneuver(duel):
    duel.click_token("Oni")
    assert (looks(duel)["Basic attack"].detail, looks(duel)["Basic attack"].figure) == ("2 Energy · +3 v 14", "55%")
    roll(duel, "9 4", "Basic attack")
    assert (duel.play.unit("Oni")["wounds"], duel.play.unit("Aoi")["energy"]) == (3, 9)
    assert "[9][4] +3 Courage = 16 against 14: a hit" in duel.panel("log").view.toPlainText()
    assert duel.window.turn_bar.view.status.turn.spent == 2


def test_a_roll_that_fate_could_change_waits_and_survives_a_restart(duel, open_desk):
    duel.click_token("Oni")
    roll(duel, "6 4", "Basic attack")
    assert duel.play.unit("Oni")["wounds"] == 4
    duel.window.close()
    again = open_desk(path=duel.play.path)
    offered = {title: look.detail for title, look in looks(again).items()}
    assert (offered["◆ 7 and 4"], offered["◇ 5 and 4"]) == ("A hit", "A miss")
    again.choose("◆ 7 and 4")
    assert (again.play.unit("Oni")["wounds"], again.play.unit("Aoi")["fate"]) == (3, 0)
    assert again.session.actions["undo"].text() == "Undo attack on Oni"
    again.keys("Ctrl+Z")
    assert (again.play.unit("Oni")["wounds"], again.play.unit("Aoi")["fate"], again.play("show")["held"]) == (
        4,
        1,
        False,
    )


@pytest.mark.parametrize(("called", "wounds"), [("12", 4), ("total 15", 3), ("15d", 2), ("１５ double", 2)])
def test_a_total_that_a_player_calls_out_is_enough(duel, called, wounds):
    duel.click_token("Oni")
    roll(duel, called, "Basic attack")
    assert duel.play.unit("Oni")["wounds"] == wounds


@pytest.mark.parametrize(("faces", "held"), [("6 4", True), ("", False)])
def test_a_called_total_that_is_one_short_asks_for_the_faces(duel, faces, held):
    duel.click_token("Oni")
    roll(duel, "13", "Basic attack")
    assert "Fate could turn it" in duel.panel("dice").page.question.text()
    duel.type(faces)
    duel.keys("Return")
    assert (duel.play("show")["held"], "= 13 against 14" in duel.play.log()[-1]) == (held, not held)


def test_life_or_death_asks_for_real_dice(duel):
    duel.play("wound Oni 4")
    duel.play("set Oni own-dice=yes")
    duel.press(duel.window.turn_bar, "Finish")
    duel.type("9 4")
    duel.keys("Return")
    assert duel.play.log()[-1].endswith("[9][4] +0 Physique = 13 against 11: survives")


def test_a_situational_modifier_ends_with_the_breath(duel):
    duel.click(duel.panel("dice").entry.mod)
    duel.type("3")
    assert looks(duel)["Basic attack"].detail == "2 Energy · +6 v 11"
    duel.play("pass")
    assert duel.panel("dice").entry.mod.value() == 0


def test_bad_dice_are_refused_in_place_and_stay_in_the_field(duel):
    roll(duel, "11 4", "Basic attack")
    assert "no face 11" in duel.notice
    assert (duel.panel("dice").entry.faces.text(), duel.play.unit("Aoi")["energy"]) == ("11 4", 11)


def test_a_greyed_maneuver_gives_its_reason_and_can_be_overridden(duel):
    duel.play('place Oni "Enemy Rear"')
    duel.click_token("Oni")
    assert "reach" in looks(duel)["Basic attack"].reason
    roll(duel, "9 4", "Basic attack")
    duel.press(duel.window.notice, "Do it anyway")
    assert duel.play.unit("Oni")["wounds"] == 3
    assert "overrides" in duel.play.log()[-1]


def test_clicking_a_squad_gives_it_the_order(duel):
    duel.click_token("Yari")
    duel.click_token("Gaki")
    roll(duel, "6 6", "Basic attack")
    assert (duel.play.unit("Gaki")["members"], duel.play.unit("Aoi")["energy"]) == (1, 9)
    assert duel.panel("dice").page.doer.currentText() == "Aoi"


def test_a_hit_offers_the_reserved_defence(duel):
    duel.play("set Aoi gear=Katana swordsmanship=novice")
    duel.choose("Reserve Parry")
    duel.play("act Oni")
    duel.click_token("Aoi")
    roll(duel, "5 4", "Basic attack")
    assert looks(duel)["Parry"].detail.startswith("Reserved")
    duel.type("9 7", into=duel.panel("dice").entry.faces)
    duel.keys("Return")
    assert (duel.play.unit("Aoi")["wounds"], duel.play.unit("Aoi")["reserved"]) == (3, ())
    assert duel.panel("dice").result.throw.verdict == "the hit is stopped"


def test_a_mandate_offers_its_row_and_takes_the_tables_own_d100(duel):
    duel.click_token("Oni")
    roll(duel, "10 10", "Basic attack")
    tray = duel.panel("dice")
    duel.press(tray.prompts, "Own d100")
    duel.type("0 5")
    duel.keys("Return")
    assert tray.prompts.title.text() == "Heavenly Strike"
    duel.press(tray.prompts, "Apply")
    assert duel.play.unit("Oni")["wounds"] == 0
    assert not tray.prompts.isVisible()


def test_one_action_passes_for_all_with_scraps(duel):
    duel.play("set Aoi energy-left=1 gear=none", "set Oni energy-left=1", "remove Gaki")
    duel.press(duel.window.turn_bar, "Pass scraps")
    assert duel.window.turn_bar.view.status.turn.headline == "The Lull"


def test_a_skill_check_with_no_encounter_open_fills_in_the_modifier(desk):
    desk.play("add Aoi party=yes finesse=1 wisdom=2 perception=trained", "close")
    page = desk.panel("dice").page
    desk.pick(page.roller.what, "Perception +3, trained")
    desk.click(desk.choice("Hard", page.named))
    assert (looks(desk)["Roll"].figure, looks(desk)["Roll"].detail) == ("64%", "+3 v 13 · 72% with Fate")
    roll(desk, "9 4", "Roll")
    assert "= 16 against 13: success" in desk.play.log()[-1]


def test_a_group_and_an_opposed_check_from_the_tray(duel):
    duel.keys("Alt+C")
    page = duel.panel("dice").page
    duel.pick(page.roller.who, "All enemies")
    roll(duel, "9 4 2 3", "Roll for all")
    assert [line.split(": ")[-1] for line in duel.play.log()[-3:-1]] == ["success", "failure"]
    duel.keys("Alt+O")
    duel.click_token("Aoi")
    duel.click_token("Oni")
    roll(duel, "7 7 3 3", "Roll both")
    assert "clash" in duel.play.log()[-1]


def test_dice_that_cannot_be_used_are_refused_and_never_replaced_by_the_apps(duel):
    duel.click_token("Oni")
    roll(duel, "13", "Basic attack")
    duel.type("9 8")
    duel.keys("Return")
    assert "make 20, not the 13" in duel.notice
    duel.play("dice withdraw", "wound Oni 4")
    duel.type("12 3", into=duel.panel("dice").entry.faces)
    duel.press(duel.window.turn_bar, "Finish")
    assert ("no face 12" in duel.notice, duel.play("show")["phase"]) == (True, "count")


def test_a_life_or_death_question_outlasts_the_next_start(duel):
    duel.play("wound Oni 4", "finish dice=2,3", "start")
    assert duel.panel("dice").prompts.title.text() == "Life or death"


def test_a_condition_that_costs_too_much_to_clear_is_greyed_with_the_reason(duel):
    duel.play("condition Aoi Snared clear-cost=3", "spend 3")
    assert looks(duel)["Clear Snared"].reason == duel.play.refused("clear Aoi Snared")


def test_healing_the_dead_is_greyed_with_the_reason(duel):
    arm(duel.play, "Aoi", Ability("Mend", kind="technique", cost=Cost(2), who=Who(side="allies"), effects=(Heal(1),)))
    duel.play("wound Yari 5")
    duel.select("Yari")
    assert looks(duel)["Mend"].reason == duel.play.refused("use Mend on=Yari") == "Yari is dead."
