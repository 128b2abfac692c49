"""The tray asks for a player's dice by name, and they go to that roll or to none."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QGuiApplication

from tests.model.konsei.arts import FLURRY, STARE
from tests.model.konsei.gear import arm
from tests.ui.casts import DUEL
from tests.ui.driver.hands import part_in_view
from tests.ui.panels.tray.choosing import roll


@pytest.fixture
def duel(desk):
    """Aoi (+3, with Fate) rolls her own dice, and is acting."""
    desk.play(*DUEL, "set Aoi party=yes", "start")
    desk.press(desk.panel("dice").entry, "Own dice")
    return desk


@pytest.fixture
def raid(open_desk):
    """Wren is acting, and then the Thug. She and Moss roll their own dice."""
    desk = open_desk("exigency")
    desk.play("own-dice on", "weapon Pipe damage=2d6", "add Wren party=yes str=3 melee=2 gear=Pipe")
    desk.play("add Moss party=yes", "add Thug gear=Pipe hp=90", "add Guard hp=90", "start dice=9,1,5,2")
    desk.settle()
    return desk


def page(desk):
    return desk.window.docks["dice"].panel.page


def is_awaited(desk):
    return bool(desk.play("show")["calls"])


class Counting:
    """Counts the clicks, the keys and each turn of the wheel, but not digits and the spaces between them."""

    def __init__(self, desk, monkeypatch):
        self.inputs = 0
        click, keys, type_text = desk.click, desk.keys, desk.type

        def counted(act, count):
            def run(*args, **more):
                before = self.inputs
                act(*args, **more)
                self.inputs = before + count(*args)

            return run

        monkeypatch.setattr(desk, "click", counted(click, lambda *_: 1))
        monkeypatch.setattr(desk, "wheel", counted(desk.wheel, lambda *_: 1))
        monkeypatch.setattr(desk, "keys", counted(keys, lambda *pressed: len(pressed)))
        monkeypatch.setattr(desk, "type", counted(type_text, lambda text: len(text.strip("0123456789 "))))


def test_a_konsei_attack_with_real_dice_takes_three_inputs(duel, monkeypatch):
    count = Counting(duel, monkeypatch)
    duel.click_token("Oni")
    duel.choose("Basic attack")
    duel.type("9 4\n")
    assert (count.inputs, duel.play.unit("Oni")["wounds"]) == (3, 3)
    assert "[9][4] +3 Courage = 16 against 14: a hit · typed" in duel.panel("log").view.toPlainText()


def test_an_exigency_attack_with_real_dice_takes_three_inputs(raid, monkeypatch):
    count = Counting(raid, monkeypatch)
    raid.click_token("Guard")
    raid.choose("Pipe")
    raid.type("90 6 5\n")
    assert (count.inputs, is_awaited(raid)) == (3, False)
    assert any(line.startswith("Guard loses") for line in raid.play.log())


@pytest.mark.parametrize(("game", "faces"), [("konsei", "9 4"), ("exigency", "7")])
@pytest.mark.parametrize("has_own_dice", [False, True])
def test_a_check_on_any_skill_that_a_hero_has_takes_three_inputs(open_desk, monkeypatch, game, faces, has_own_dice):
    desk = open_desk(game, sample=True, height=700)  # what a title bar and a task bar leave of a laptop's screen
    desk.play("own-dice on" if has_own_dice else "own-dice off")
    scene = desk.session.scene
    heroes = [scene.name(unit) for unit in scene.units.values() if scene.in_party(unit)]
    count = Counting(desk, monkeypatch)
    for hero in heroes:
        count.inputs = 0
        desk.click_token(hero)
        desk.keys("Alt+C")
        desk.type(f"5 {faces}" if has_own_dice else "5")
        last = [each for each in page(desk).skills.buttons if each.isVisible()][-1]
        skill = last.look.title.rsplit(" ", 1)[0]
        desk.click(desk.scroll_to(last))
        assert (count.inputs, is_awaited(desk)) == (3, False), hero
        if desk.play("show")["held"]:
            desk.play("accept")
        line = next(each for each in reversed(desk.play.log()) if " tries " in each)
        assert line.startswith(f"{hero} tries {skill}") and "against 5" in line
        assert not has_own_dice or f"[{faces.split()[0]}]" in line


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_the_attributes_and_own_skills_of_a_party_are_in_sight(open_desk, game):
    desk = open_desk(game, sample=True, height=748)  # less a title bar
    desk.keys("Alt+G")
    skills = page(desk).skills
    assert len(skills.choices) > 6
    assert part_in_view(skills) == skills.rect()


def test_the_tray_comes_forward_and_says_who_rolls_what_against_what(raid):
    raid.play("next")
    raid.window.docks["dice"].close()
    raid.play("attack Wren dice=60 hold=yes")
    raid.settle()
    shown = page(raid)
    assert (shown.question.text(), shown.field.hasFocus()) == ("Wren rolls Evasion: d100 +20", True)
    assert shown.stakes.text().startswith("Against Thug's Pipe, needs ")
    assert "waiting for Wren's dice" in raid.window.turn_bar.view.status.aside
    raid.keys("F5")
    assert "Wren has yet to roll" in raid.notice
    raid.type("10\n")
    assert "Thug attacks Wren" in shown.story.text() and "Resistance save" in shown.question.text()


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("9 4", "Faces [9][4] +3 = 16"),
        ("0 0", "Faces [10][10] +3 = 23, a double"),
        ("16", "A total of 16, so 13 on the dice"),
        ("15", "A total of 15, so 12 on the dice, no double (15d is one)"),
        ("15d", "A total of 15, so [6][6], a double"),
        ("11 4", "A d10 has no face 11."),
    ],
)
def test_it_shows_how_it_reads_what_is_typed(duel, typed, reading):
    duel.choose("Basic attack")
    duel.type(typed)
    assert page(duel).reading.text() == reading


def test_one_number_is_the_face_of_one_die_and_a_total_has_its_sign(raid):
    raid.choose("Pipe")
    raid.type("70")
    assert page(raid).reading.text() == "Face [70] +40 = 110"
    raid.keys("Escape")
    raid.type("=70")
    assert page(raid).reading.text() == "A total of 70, so [30]"


def test_bad_dice_stay_in_the_field_and_the_roll_waits_on(duel):
    duel.choose("Basic attack")
    duel.type("11 4\n")
    assert (page(duel).field.text(), is_awaited(duel), "no face 11" in duel.notice) == ("11 4", True, True)


def test_enter_has_the_app_roll_and_escape_withdraws(raid):
    before = raid.play.records()
    raid.choose("Pipe")
    raid.keys("Escape")
    assert raid.play.records() == before
    raid.choose("Pipe")
    while is_awaited(raid):
        raid.keys("Return")
    assert "typed" not in raid.panel("log").view.toPlainText().split("attacks")[1]
    assert raid.panel("dice").entry.faces.hasFocus()


def test_the_call_is_there_after_a_restart(duel, open_desk):
    duel.click_token("Oni")
    duel.choose("Basic attack")
    duel.window.close()
    again = open_desk(path=duel.play.path)
    again.type("9 4\n")
    assert again.play.unit("Oni")["wounds"] == 3


def test_a_group_gives_its_dice_in_any_order_and_half_typed_digits_stay_with_their_owner(raid):
    raid.play("finish", "set Guard own-dice=yes")
    raid.keys("F5")
    shown = page(raid)
    assert [look.title for look, _ in shown.group.choices] == ["Wren", "Moss", "Guard"]
    raid.type("3")
    raid.click(raid.choice("Moss", shown.group))
    assert shown.field.text() == ""
    raid.type("8\n")
    assert (shown.question.text().startswith("Wren"), shown.field.text()) == (True, "3")
    raid.keys("Return")
    raid.keys("Return")
    assert [raid.play.unit(name)["initiative"] for name in ("Wren", "Moss")] == [4, 9]


def test_escape_never_drops_dice_that_are_in_and_undo_takes_back_a_withdrawal(raid):
    raid.play("finish")
    raid.keys("F5")
    raid.type("3\n")
    raid.keys("Escape")
    assert is_awaited(raid)
    raid.choose("Withdraw")
    raid.keys("Ctrl+Z")
    assert [look.detail for look, _ in page(raid).group.choices] == ["✓ 3", "d10 +1"]


def test_an_answer_can_be_retyped_while_others_are_awaited(raid):
    raid.play("finish")
    raid.keys("F5")
    raid.type("3\n8")
    raid.keys("Down")
    assert page(raid).reading.text().startswith("Given: 3.")
    raid.type("6\n")
    assert (page(raid).question.text().startswith("Moss"), page(raid).field.text()) == (True, "8")
    raid.keys("Return")
    assert [raid.play.unit(name)["initiative"] for name in ("Wren", "Moss")] == [7, 9]


def test_digits_reach_the_call_after_a_click_on_a_token(raid):
    raid.choose("Pipe")
    raid.click_token("Moss")
    raid.type("135")
    assert page(raid).reading.text().startswith("A total of 135, so [95]")


def test_the_app_can_roll_for_the_rest_of_a_group(raid):
    raid.play("finish")
    raid.keys("F5")
    raid.keys("Down")
    assert page(raid).question.text().startswith("Moss")
    raid.choose("Roll the rest")
    assert raid.play("show")["phase"] == "count"


def test_half_typed_digits_go_when_their_call_is_answered_elsewhere(raid):
    raid.choose("Pipe")
    raid.type("4")
    raid.play("dice 90")
    raid.settle()
    assert (page(raid).question.text().startswith("Wren rolls Pipe damage"), page(raid).field.text()) == (True, "")


def test_dice_never_stay_for_a_second_roll_that_is_asked_in_the_same_words(duel):
    arm(duel.play, "Aoi", FLURRY)
    duel.click_token("Oni")
    duel.choose("Flurry")
    asked = page(duel).question.text()
    duel.type("1 3\n")
    assert (page(duel).question.text(), page(duel).field.text()) == (asked, "")


def test_dice_that_are_typed_ahead_are_not_asked_for(duel):
    duel.click_token("Oni")
    roll(duel, "9 4", "Basic attack")
    assert (is_awaited(duel), duel.play.unit("Oni")["wounds"]) == (False, 3)


def test_dice_that_were_typed_and_not_used_end_with_the_turn(duel):
    duel.type("9 4", into=duel.panel("dice").entry.faces)
    duel.play("act Oni")
    duel.settle()
    assert duel.panel("dice").entry.faces.text() == ""


def test_an_opposed_maneuver_takes_just_its_users_dice(duel):
    arm(duel.play, "Aoi", STARE)
    duel.click_token("Oni")
    roll(duel, "9 8", STARE.name)
    assert (duel.notice, duel.panel("dice").result.throw.faces) == ("", (9, 8))


def test_the_gm_can_be_asked_for_every_die_of_one_roll(raid):
    raid.play("own-dice off")
    raid.click_token("Thug")
    raid.keys("Shift+F8")
    raid.choose("Pipe")
    raid.keys("Return")
    assert page(raid).question.text().startswith("Thug rolls Evasion")
    raid.choose("Withdraw")
    raid.choose("Pipe")
    assert not is_awaited(raid)


def test_what_is_asked_can_be_copied_as_a_post(raid):
    raid.play("next", "attack Wren dice=60 hold=yes")
    raid.settle()
    raid.choose("Copy as a post")
    raid.click_entries("As BBCode")
    assert QGuiApplication.clipboard().text() == "[b]Wren: roll d100+20 for Evasion against Thug.[/b]"


def test_the_roster_marks_who_rolls_and_leaves_the_conditions_column_alone(duel):
    view = duel.panel("roster").list
    conditions = QRect(view.columnViewportPosition(view.conditions_column), 0, view.width(), view.height())
    marked = view.viewport().grab().toImage()
    duel.press(duel.panel("dice").entry, "Own dice")
    plain = view.viewport().grab().toImage()
    assert marked != plain and marked.copy(conditions) == plain.copy(conditions)


def test_the_sheet_and_the_unit_menu_set_who_rolls(duel):
    duel.select("Oni")
    duel.from_menu("own-dice")
    assert duel.play.unit("Oni")["own_dice"]
    duel.click(duel.panel("sheet").field("own-dice").box)
    assert not duel.play.unit("Oni")["own_dice"]


def test_fate_on_an_opposed_check_shows_the_other_sides_roll(duel):
    duel.play("oppose Aoi courage Oni courage dice=5,3,7,4 hold=yes")
    duel.settle()
    assert page(duel).other_side.text().startswith("Oni has 14: [7][4]")


def test_the_selection_moves_on_with_the_aim_when_a_roll_fells_the_target(duel):
    duel.play("wound Oni 3")
    duel.click_token("Oni")
    roll(duel, "9 4", "Basic attack")
    assert duel.session.selected == duel.session.target == duel.id_of("Gaki")


def test_each_injury_starts_again_from_the_first_attribute(raid):
    raid.play("set Thug hp=4", "hit Thug damage=20 dice=1")
    raid.settle()
    prompts = raid.panel("dice").prompts
    raid.click(raid.choice("AGI", prompts.choices))
    raid.keys("F9")
    assert (raid.play.unit("Thug")["agi"], raid.play.unit("Thug")["vit"]) == (1, 1)


def test_a_table_that_is_rolled_for_a_player_shows_its_row_once_the_dice_are_in(duel):
    duel.select("Aoi")
    tables = duel.panel("tables")
    duel.press(tables, "Roll")
    duel.type("42\n")
    assert tables.rolled == 42


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_no_two_choices_share_an_id(open_desk, game):
    desk = open_desk(game)
    desk.play("add Aoi side=ally", "add Oni", "start")
    desk.settle()
    ids = [look.id for look, _ in desk.panel("dice").page.choices.choices]
    assert len(set(ids)) == len(ids) > 1


def test_each_of_a_group_keeps_its_place_as_the_others_answer(desk):
    names = ["Aoi", "Ren", "Kenji of the Long Road Home by the Sea", "Suzu"]
    desk.play("own-dice on", *(f'add "{name}" party=yes' for name in names))
    desk.keys("Alt+G", "Return")

    def places():
        desk.settle()
        return [(each.look.title, each.mapTo(desk.window, each.rect().center())) for each in page(desk).group.buttons]

    before = places()
    for name in (names[2], names[0], names[3]):
        desk.click(desk.choice(name, page(desk).group))
        assert places() == before
        desk.type("9 8\n")
        assert places() == before


def test_the_top_of_the_tray_never_shows_anothers_roll_as_the_cause_of_a_save(raid):
    raid.play("hit Wren,Moss damage=2d6 each=yes hold=yes")
    raid.settle()
    result = raid.panel("dice").result
    assert "Wren" in result.accessibleName()
    raid.keys("Down")
    assert page(raid).question.text().startswith("Moss") and "Wren" not in result.accessibleName()


@pytest.mark.parametrize("before", ["", "9 8\n", "9 8\n9 8\n"])
def test_a_total_that_the_dice_cannot_make_is_refused_from_any_of_a_group(desk, before):
    desk.play("own-dice on", *(f"add {name} party=yes courage=2" for name in ("Aoi", "Ren", "Suzu")))
    desk.keys("Alt+G", "Return")
    desk.type(f"{before}3\n")
    assert "cannot total 3" in desk.notice and len(desk.play("show")["calls"]) == 3 - before.count("\n")


def test_such_a_total_is_refused_at_once_when_it_is_typed_ahead_of_a_group(desk):
    desk.play("own-dice on", *(f"add {name} party=yes courage=2" for name in ("Aoi", "Ren")))
    desk.keys("Alt+G")
    desk.type("11 3\n")
    assert "cannot total 3" in desk.notice and not is_awaited(desk)


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_what_a_check_is_for_is_in_sight(open_desk, game):
    desk = open_desk(game, sample=True, height=700)
    desk.keys("Alt+G")
    assert part_in_view(page(desk).reason) == page(desk).reason.rect()
