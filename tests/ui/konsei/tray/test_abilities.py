"""Whole abilities in the tray: picks, odds, uses, offers and breaths."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from gm_companion.model.abilities.records import (
    Ability,
    AbilityTest,
    Avoid,
    Clause,
    Cost,
    FollowUp,
    Formula,
    Harm,
    Heal,
    Modifier,
    Summon,
    Who,
)
from gm_companion.model.abilities.words import Words
from tests.model.konsei.arts import BOLT, DREAD, FLIT, FLURRY, GALE, HEX, HIDE, MEND, RIPOSTE, SWEEP
from tests.model.konsei.gear import CUT, PARRY, aptitude, arm, attack, stance
from tests.ui.driver.hands import part_in_view
from tests.ui.driver.painted import cut_short, shown_whole
from tests.ui.panels.tray.choosing import looks, roll

FOES = ("Oni", "Imp", "Kappa", "Tengu")


def camp(desk, *maneuvers):
    """Nobody has Fate, so that no roll waits for it."""
    desk.play("add Aoi side=ally rank=elite energy=14 breath=14 wounds=9", "add Ken side=ally rank=elite wounds=9")
    desk.play(*(f"add {name} rank=elite wounds=9 defense=10" for name in FOES), 'set Tengu zone="Enemy Rear"')
    arm(desk.play, "Aoi", *maneuvers)
    arm(desk.play, "Oni", CUT)
    return desk.panel("dice")


def fight(desk, *maneuvers):
    tray = camp(desk, *maneuvers)
    desk.play("start", "act Aoi")
    return tray


def hurt(desk):
    return [name for name in FOES if desk.play.unit(name)["wounds"] < 9]


def picked(desk):
    scene = desk.session.scene
    return [
        scene.zones[id].name if id in scene.zones else scene.name(scene.units[id]) for id in desk.session.picking.picked
    ]


def test_several_targets_are_picked_on_the_map_and_in_either_list(desk):
    tray = fight(desk, SWEEP)
    desk.choose("Sweep")
    assert picked(desk) == ["Oni"]
    desk.click_token("Imp")
    desk.select("Oni")
    count = desk.panel("count").list
    desk.click_row(count, [row.card.name for row in count.rows.rows].index("Kappa"))
    assert picked(desk) == ["Imp", "Kappa"]
    assert "at least one 87%, all 41%" in tray.page.odds.text()
    assert "Kappa: 64% to hit" in tray.page.odds.text()
    roll(desk, "9 7 9 6", "Sweep")
    assert hurt(desk) == ["Imp", "Kappa"]
    assert desk.session.picking is None


def test_those_who_are_selected_are_picked_already(desk):
    fight(desk, SWEEP)
    desk.click_token("Imp")
    for name in ("Aoi", "Kappa"):
        desk.click(desk.board, desk.token(name), Qt.KeyboardModifier.ControlModifier)
    desk.choose("Sweep")
    assert picked(desk) == ["Imp", "Kappa"]
    desk.click_token("Imp")
    assert (picked(desk), len(desk.session.selected_units)) == (["Kappa"], 3)


def test_they_are_picked_by_keys_alone(desk):
    fight(desk, SWEEP)
    desk.keys("Alt+1", "F7", "Alt+3", "F7")
    assert picked(desk) == ["Imp", "Kappa"]
    desk.type("9 7 9 6\n")
    assert hurt(desk) == ["Imp", "Kappa"]


def test_on_the_map_space_picks_and_enter_plays(desk):
    fight(desk, GALE)
    desk.keys("Alt+1")
    desk.type("9 7 " * 4)
    desk.keys("Ctrl+2")
    while "Tengu (" not in desk.board.accessibleName().split(" in ")[0][:20]:
        desk.keys("Right")
    desk.keys("Space")
    assert picked(desk) == ["Enemy Front", "Enemy Rear"]
    assert desk.board.accessibleName().startswith("Map: Picked. Tengu")
    desk.keys("Return")
    assert "cannot reach Enemy Rear" in desk.notice
    desk.press(desk.window.notice, "Do it anyway")
    assert hurt(desk) == list(FOES)


def test_escape_gives_up_from_anywhere_and_nothing_is_spent(desk):
    fight(desk, GALE)
    step = desk.session.campaign.file.step
    desk.choose("Gale")
    desk.click(desk.board, desk.zone("Ally Front"))
    assert picked(desk) == ["Enemy Front", "Ally Front"]
    desk.keys("Escape")
    assert desk.session.picking is None and "Basic attack" in looks(desk)
    assert desk.session.campaign.file.step == step


def test_picks_end_when_the_fight_changes(desk):
    fight(desk, SWEEP)
    desk.choose("Sweep")
    desk.play("remove Oni")
    assert desk.session.picking is None and "Give up" not in looks(desk)


def test_a_player_is_asked_for_each_roll_that_was_not_typed_ahead(desk):
    tray = fight(desk, SWEEP)
    desk.play("set Aoi own-dice=yes")
    desk.choose("Sweep")
    desk.click_token("Imp")
    desk.type("9 7\n", into=tray.entry.faces)
    assert (tray.page.stakes.text().startswith("On Imp"), hurt(desk)) == (True, [])
    desk.type("9 6\n")
    assert hurt(desk) == ["Oni", "Imp"]


def test_a_kata_shows_its_uses_and_whole_odds_and_then_all_of_its_rolls(desk):
    tray = fight(desk, FLURRY)
    look = looks(desk)["Flurry"]
    assert (look.card, look.badge, look.figure, look.detail) == ("kata", "1/1", "95%", "3 Energy · all 3: 26%")
    roll(desk, "9 7 1 2 9 6", "Flurry")
    assert looks(desk)["Flurry"].badge == "0/1"
    assert [(name, throw.total) for name, throw in tray.result.several] == [("Oni", 16), ("Oni", 3), ("Oni", 15)]
    assert shown_whole(tray.result).startswith("Aoi: Flurry, 3 rolls")


def test_what_can_be_used_comes_first_but_nothing_moves_within_a_breath(desk):
    fight(desk, attack("Costly", cost=20), FLURRY, CUT)
    assert next(iter(looks(desk))) == "Flurry" and list(looks(desk))[-1] == "Costly"
    before = list(looks(desk))
    roll(desk, "1 2 1 2 1 2", "Flurry")
    assert QApplication.widgetAt(QCursor.pos()).look.title == "Flurry"
    desk.point_at(desk.board)
    desk.keys("F8")
    assert list(looks(desk)) == before
    desk.play("undo")
    assert list(looks(desk)) == before


def test_a_shortcut_that_is_pressed_twice_is_for_the_same_maneuver(desk):
    fight(desk, FLURRY, CUT)
    desk.point_at(desk.board)
    desk.keys("F8")
    desk.type("1 2 1 2 1 2")
    desk.keys("Alt+1", "Alt+1")
    assert "Flurry" in desk.notice and desk.play.unit("Aoi")["energy"] == 11


def twenty():
    return [attack(f"Maneuver {number}", kind="kata") for number in range(1, 21)]


def test_twenty_maneuvers_fit_a_small_screen_with_the_moves(desk):
    tray = fight(desk, *twenty())
    desk.settle()
    buttons = tray.page.choices.buttons[: len(looks(desk))]
    assert len(buttons) > 24
    assert [each.look.title for each in buttons if part_in_view(each) != each.rect() or cut_short(each)] == []


def test_the_last_of_twenty_is_within_reach_in_large_text(open_desk):
    desk = open_desk(text_size=150)
    fight(desk, *twenty())
    for title in reversed(looks(desk)):
        desk.scroll_to(desk.choice(title))
        desk.point_at(desk.choice(title))
    desk.scroll_to(desk.choice("Maneuver 20"))
    roll(desk, "9 7", "Maneuver 20")
    assert hurt(desk) == ["Oni"]


def test_a_spell_of_two_breaths_is_begun_and_then_finished(desk):
    fight(desk, CUT, BOLT)
    desk.choose("Begin Bolt")
    assert "Bolt begun" in desk.session.cards()[desk.id_of("Aoi")].conditions
    assert looks(desk)["Finish Bolt"].reason and "Give up Bolt" in looks(desk)
    desk.play("next", "act Aoi")
    desk.click_token("Tengu")
    desk.type("9 7\n", into=desk.panel("dice").entry.faces)
    assert hurt(desk) == ["Tengu"]


def test_a_stance_is_left_by_its_button(desk):
    fight(desk, stance("Guard", guard=2))
    desk.choose("Guard")
    desk.choose("Leave Guard")
    assert desk.play.unit("Aoi")["stance"] is None


def parried(desk, *triggers):
    tray = fight(desk, CUT, PARRY, *triggers)
    desk.choose("Reserve Parry")
    desk.play("act Oni", "attack Aoi with=Cut dice=7,6,9,10")
    return tray


def test_a_counter_is_offered_with_its_law_and_odds_and_takes_real_dice(desk):
    tray = parried(desk, RIPOSTE)
    assert "A quick return." in tray.prompts.text.text() and "1 Wound" in tray.prompts.text.text()
    assert tray.prompts.go.text() == "Use it · 64%"
    desk.type("9 7", into=tray.entry.faces)
    desk.keys("F9")
    assert hurt(desk) == ["Oni"] and not tray.prompts.isVisible()


def test_an_offer_brings_the_tray_forward(desk):
    fight(desk, PARRY, RIPOSTE)
    desk.choose("Reserve Riposte")
    desk.panel("free-dice")
    desk.play("reserve Parry", "act Oni", "attack Aoi with=Cut dice=7,6,9,10")
    desk.settle()
    assert desk.window.docks["dice"].in_sight


def test_each_of_several_that_wait_can_be_answered_and_offers_come_first(desk):
    reminder = Ability("Boast", when="defended", law="She boasts.")
    opening = Ability("Opening", when="defended", who=Who("target"), effects=(FollowUp(free=True),))
    tray = parried(desk, RIPOSTE, opening, reminder)
    prompts = tray.prompts
    assert prompts.title.text() == "Riposte"
    desk.click(prompts.others)
    assert QApplication.widgetAt(QCursor.pos()) is prompts.others
    desk.keys("Ctrl+F9")
    assert (prompts.title.text(), prompts.others.text()) == ("Boast", "3 of 3 ›")
    desk.keys("Ctrl+F9", "Ctrl+F9")
    desk.type("9 7", into=tray.entry.faces)
    desk.click(desk.choice("Basic attack", among=prompts.choices))
    assert desk.play.log()[-2].startswith("Aoi attacks Oni with Basic attack")
    assert [text.split(":")[0] for text in desk.play("show")["questions"]] == ["Riposte", "Boast"]


def test_an_offer_for_several_is_picked_on_the_map(desk):
    tray = parried(desk, replace(RIPOSTE, who=Who("several", count=2)))
    desk.click(tray.prompts.go)
    desk.click_token("Kappa")
    desk.click_token("Imp")
    roll(desk, "9 7 9 6", "Riposte")
    assert hurt(desk) == ["Imp", "Kappa"]


def hit_on_aoi(desk, *defences):
    fight(desk, *defences)
    desk.play("act Oni")
    desk.click_token("Aoi")
    roll(desk, "9 7", "Cut")


def test_a_defence_with_no_roll_is_among_the_answers_to_a_hit(desk):
    fight(desk, HIDE)
    arm(desk.play, "Oni", attack("Maul", effects=(Harm(2),)))  # a ward is not asked about one Wound, the least
    desk.play("act Oni")
    desk.click_token("Aoi")
    roll(desk, "9 7", "Maul")
    assert looks(desk)["Thick Hide"].detail == "2 Energy · no roll"
    desk.choose("Thick Hide")
    assert (desk.play.unit("Aoi")["wounds"], desk.play.unit("Aoi")["energy"]) == (8, 12)


@pytest.mark.parametrize(("typed", "wounds"), [("40", 9), ("41", 8), ("4 0", 9), ("7", 9), ("100", 8)])
def test_a_d100_defence_shows_its_chance_and_takes_a_real_d100(desk, typed, wounds):
    hit_on_aoi(desk, FLIT)
    assert looks(desk)["Flit"].figure == "40%"
    roll(desk, typed, "Flit")
    assert desk.play.unit("Aoi")["wounds"] == wounds


def test_a_held_save_says_whose_it_is_and_which(desk):
    tray = fight(desk, DREAD, HEX)
    desk.play("set Imp rank=lord")
    assert (looks(desk)["Hex"].figure, looks(desk)["Hex"].detail) == ("35%", "1 Energy · d100")
    roll(desk, "1 2 7 5 1 2 1 2", "Dread")
    assert tray.result.words == "Imp: save against Dread, roll 2 of 4"
    assert "Drop the rest" in looks(desk)
    desk.choose("Let it stand")
    assert [name for name, _ in tray.result.several] == list(FOES)


def test_between_fights_the_selected_unit_heals_whoever_is_picked(desk):
    tray = camp(desk, MEND)
    desk.play("wound Ken 5")
    desk.select("Aoi")
    desk.choose("Mend")
    desk.click_token("Ken")
    desk.type("3\n", into=tray.entry.faces)
    assert desk.play.unit("Ken")["wounds"] == 7
    desk.select("Aoi")
    assert looks(desk)["Mend"].badge == "1/2"


def test_a_flier_is_offered_its_flights(desk):
    camp(desk, aptitude("Wings", flight=1))
    desk.play("add-zone Sky kind=outside", "start", "act Aoi")
    assert looks(desk)["Fly to Sky"].detail == "1 Energy · no roll"
    desk.drag(desk.board, desk.token("Aoi"), desk.zone("Sky"), drop=False)
    assert "1 Energy · flying" in desk.board.drag.lines
    desk.let_go()


def test_a_counters_amount_is_on_the_button(desk):
    fight(desk, replace(CUT, cost=Cost(2, counter="Arrows")))
    assert looks(desk)["Cut"].badge == "×0" and "Arrows" in looks(desk)["Cut"].reason


def test_a_skill_is_rolled_on_the_attribute_that_the_task_calls_for(desk):
    desk.play("add Aoi side=ally wisdom=4 swordsmanship=trained")
    desk.select("Aoi")
    tray = desk.panel("dice")
    desk.click_tab(tray.tabs, "Check")
    roller = tray.page.roller
    desk.pick(roller.what, "Swordsmanship")
    assert roller.attribute.currentText() == "on Courage"
    usual = int(looks(desk)["Roll"].detail.split()[0])
    desk.pick(roller.attribute, "on Wisdom")
    assert int(looks(desk)["Roll"].detail.split()[0]) == usual + 4
    desk.pick(roller.what, "Archery")
    assert roller.basis().attribute is None


@pytest.mark.parametrize("text_size", [100, 150])
def test_long_offers_leave_the_rest_of_the_tray_within_reach(open_desk, text_size):
    desk = open_desk(text_size=text_size)
    wordy = [replace(RIPOSTE, name=f"Riposte {number}", who=Who(), law="A quick return. " * 60) for number in range(4)]
    parried(desk, *wordy)
    desk.click_token("Ken")
    roll(desk, "9 7", "Cut")
    assert desk.play.unit("Ken")["wounds"] == 8


def test_a_roll_that_a_typed_line_sets_off_waits_for_a_choice_as_a_clicked_one_does(desk):
    fight(desk, replace(RIPOSTE, when="wounded", cost=Cost(), who=Who("all", reach="far")))
    desk.play("set Aoi rank=lord")
    desk.keys("Ctrl+L")
    desk.type("wound Aoi 1 dice=5,4\n")
    assert "may call on Fate" in desk.panel("dice").page.question.text()


def test_the_lull_offers_an_intrusion_from_round_three(desk):
    tray = fight(desk, CUT)
    desk.play("pass all")
    assert "Yoma intrusion" not in looks(desk)
    desk.play("next", "pass all", "next", "pass all")
    roll(desk, "6 0", "Yoma intrusion")
    assert "Mist" in tray.prompts.title.text()


def test_what_needs_a_higher_dan_is_left_out_until_then(desk):
    fight(desk, attack("Great Cut", level=3))
    assert "Great Cut" not in looks(desk)
    desk.play("set Aoi dan=3")
    assert "Great Cut" in looks(desk)


def test_the_gold_choice_is_the_best_attack(desk):
    fight(desk, attack("Flail", modifier=-5), attack("Sure cut", modifier=3))
    assert [title for title, look in looks(desk).items() if look.primary] == ["Sure cut"]


def test_the_gold_choice_counts_dice_at_their_mean(desk):
    fight(desk, CUT, attack("Great blow", wounds=Formula(1, 6)))
    assert [title for title, look in looks(desk).items() if look.primary] == ["Great blow"]


def test_the_gold_choice_does_not_count_an_allys_wounds_in_its_favour(desk):
    camp(desk, CUT, attack("Wild swing", who=Who("all", "any", "melee", not_self=True)))
    desk.play("remove Imp", "remove Kappa", "start", "act Aoi")
    assert [title for title, look in looks(desk).items() if look.primary] == ["Cut"]


def test_a_summons_leaves_the_tray_with_its_summoner(desk):
    tray = fight(desk, CUT, Ability("Call", cost=Cost(1), effects=(Summon("Dog", values={"rank": "veteran"}),)))
    target = desk.session.target
    desk.choose("Call")
    assert (tray.page.doer.currentText(), desk.session.target) == ("Aoi", target)


def test_a_waiting_hit_says_who_would_take_it_instead(desk):
    shield = Ability("Shield", when="struck", watch=Who("all", "allies", "zone"), effects=(Avoid(instead=True),))
    tray = camp(desk, PARRY)
    arm(desk.play, "Ken", shield)
    desk.play("start", "act Oni")
    desk.select("Aoi")
    roll(desk, "9 8", CUT.name)
    assert "Ken takes it instead" in tray.page.other_side.text()


def test_an_opposed_maneuver_shows_the_total_that_it_was_against(desk):
    stare = Ability("Stare", cost=Cost(1), who=Who(), test=AbilityTest("opposed", against="courage"))
    tray = fight(desk, stare)
    roll(desk, "9 7 3 4", "Stare")
    assert tray.result.throw.against == 7


def test_dice_typed_before_a_hit_is_taken_go_to_the_roll_that_follows(desk):
    wings = Ability("Wings", when="struck", test=AbilityTest("chance", number=50), effects=(Avoid(),))
    tray = camp(desk, PARRY, wings)
    desk.play("start", "act Oni")
    desk.select("Aoi")
    roll(desk, "9 8", "Cut")
    roll(desk, "0 7", "Take the hit")
    assert (tray.result.throw.total, tray.result.throw.typed) == (7, True)
    assert tray.result.sequel == "Aoi avoids the hit"
    assert not tray.entry.has_dice()


def test_the_last_result_tells_of_a_maneuver_that_neither_rolls_nor_harms(desk):
    tray = fight(desk, Ability("Rally", cost=Cost(1), effects=(Heal(2),)))
    desk.play("set Aoi wounds-left=3")
    desk.choose("Rally")
    assert tray.result.words.startswith("Aoi regains 2 Wounds")


def test_a_maneuver_whose_scope_fails_says_what_it_needs(desk):
    fight(desk, Ability("Ambush", cost=Cost(1), only=(Clause("hidden"),), effects=(Heal(),)))
    assert desk.choice("Ambush").look.reason == "Only if it is hidden: Ambush cannot be used just now."


def test_after_a_move_the_usable_choices_come_first_again(desk):
    tray = fight(desk, CUT)
    desk.play('move "Ally Rear"')
    greyed = [bool(look.reason) for look, _ in tray.page.choices.choices]
    assert any(greyed) and greyed == sorted(greyed)


def test_a_rows_card_says_what_applying_it_would_do(desk):
    tray = fight(desk, CUT)
    roll(desk, "10 10 0 1", "Cut")
    effects = tray.prompts.question.effects
    assert effects and f"If applied: {Words(desk.session.game).effects(effects)}" in tray.prompts.text.text()


def test_an_attack_to_which_its_target_is_immune_says_so_and_is_not_the_gold_choice(desk):
    camp(desk, CUT)
    arm(desk.play, "Oni", Ability("Mist", when="always", modifiers=(Modifier("immune"),)), name="Body")
    desk.play("start", "act Aoi")
    desk.select("Oni")
    assert (looks(desk)["Cut"].figure, looks(desk)["Cut"].primary) == ("immune", False)


@pytest.mark.parametrize(("negated", "is_immune"), [(False, True), (True, False)])
def test_immune_is_said_by_the_tags_of_the_attacks_own_harm(desk, negated, is_immune):
    camp(desk, attack("Brand", effects=(Harm(2, tags=("fire",)),)))
    immunity = Modifier("immune", only=(Clause("tag", ("fire",), negated=negated),))
    arm(desk.play, "Oni", Ability("Mist", when="always", modifiers=(immunity,)), name="Body")
    desk.play("start", "act Aoi")
    desk.select("Oni")
    assert (looks(desk)["Brand"].figure == "immune") == is_immune
