"""Preparing and playing an encounter that unfolds, with the mouse and the keyboard alone."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QDialog, QScrollArea

from gm_companion import content
from gm_companion.ui.dialogs.add_unit import AddUnitDialog
from gm_companion.ui.dialogs.events.frame import PlanDialog
from gm_companion.ui.forms.ask import Ask
from gm_companion.ui.widgets.marks import mark_of
from tests.ui.driver import audit
from tests.ui.driver.crawler import Crawler
from tests.ui.driver.forms import choose, fill, tick

_CASTS = {
    "konsei": ("add Aoi side=ally party=yes", "add Oni rank=elite wounds=4", "add Wolf copies=2"),
    "exigency": (
        "add-area Hall",
        "add-area Vault",
        "add Aoi side=ally party=yes",
        "add Oni hp=40",
        "add Wolf copies=2",
    ),
}


def cast(desk):
    desk.play(*_CASTS[desk.session.game.id])
    return desk


@pytest.fixture
def gate(desk):
    return cast(desk)


@pytest.fixture(params=content.GAMES)
def either(open_desk, request):
    return cast(open_desk(request.param))


def waiting(desk):
    scene = desk.session.scene
    return {scene.name(unit): unit.arrives for unit in scene.wings.values()}


def selected(desk):
    scene, units = desk.session.whole_selection()
    return [scene.name(unit) for unit in units]


def coming(desk):
    return desk.panel("count").coming.list


def titles(listed):
    return [item.title for item in listed.items.values()]


def click_item(desk, listed, title):
    desk.click_row(listed, titles(listed).index(title))


def button_point(listed, title, text):
    key = listed.ids[titles(listed).index(title)]
    return next(rect.center() for rect, deed in listed.buttons(key) if deed.text == text)


def new_event(desk, shape):
    desk.from_menu("new-event", shape)
    return desk.dialog(PlanDialog)


def is_closed(desk):
    desk.settle()
    return not any(dialog.isVisible() for dialog in desk.window.findChildren(QDialog))


def test_an_encounter_with_nothing_in_store_adds_nothing_to_the_count(gate):
    assert gate.panel("count").coming is None
    gate.play("clock Alarm")
    assert coming(gate).isVisible()
    gate.keys("Ctrl+Z")
    assert not coming(gate).isVisible()


def test_selected_units_go_to_the_wings_in_one_step_and_show_as_one_wave(either):
    either.select("Wolf 1")
    either.keys("Shift+Down")
    either.from_menu("wings", "Until Round 3")
    assert waiting(either) == {"Wolf 1": 3, "Wolf 2": 3}
    assert titles(coming(either)) == ["Wolf ×2"]
    assert [row.card.name for row in either.panel("count").list.rows.rows if "Wolf" in row.card.name] == []
    assert [row.waiting for row in either.panel("roster").list.rows.rows][-2:] == ["Arrives in round 3"] * 2
    either.keys("Ctrl+Z")
    assert waiting(either) == {}


def test_any_round_can_be_named_and_a_bad_one_is_refused_beside_its_field(gate):
    gate.select("Oni")
    gate.from_menu("wings", "Until Another")
    gate.type("0\n")
    assert gate.dialog(Ask).inputs["round"].error.isVisible()
    gate.keys("Ctrl+A")
    gate.type("20\n")
    assert waiting(gate) == {"Oni": 20}


def test_a_unit_is_added_straight_to_the_wings(either):
    either.keys("Ctrl+U")
    dialog = either.dialog(AddUnitDialog)
    either.type("Crow")
    choose(either, dialog, arrives="In round 2")
    either.press(dialog, "Add")
    assert waiting(either) == {"Crow": 2}


def test_the_sheet_sends_its_unit_to_the_wings_and_back(either):
    either.select("Oni")
    sheet = either.panel("sheet")
    either.press(sheet, "Wings and forms")
    either.click_entries("Wait in the Wings", "Until I Call")
    assert list(waiting(either)) == ["Oni"]
    either.press(sheet, "Wings and forms: On your call")
    either.click_entries("Wait in the Wings", "Not at All")
    assert waiting(either) == {}


def test_a_unit_that_waits_is_placed_on_the_map_at_no_cost(gate):
    gate.play("set Oni arrives=3", "start")
    board, oni = gate.board, next(iter(gate.session.scene.wings.values()))
    token = next(slot.center() for card, slot in board.tokens(oni.zone) if card.id == oni.id)
    assert "not here yet" in board.words[oni.zone]
    gate.drag(board, token, gate.zone("Enemy Rear"))
    assert gate.session.scene.wings[oni.id].zone == gate.id_of("Enemy Rear")
    assert gate.session.target != oni.id


def test_a_unit_that_waits_is_corrected_in_the_roster(either):
    either.play("set Oni arrives=3")
    roster = either.panel("roster").list
    either.click_row(roster, [row.card.name for row in roster.rows.rows].index("Oni"), 1)
    either.type("2\n")
    assert roster.rows.rows[-1].card.meters[0].value == 2


def test_the_menu_of_a_wave_is_for_its_own_units_whoever_was_selected(gate):
    gate.play("set Oni arrives=3")
    gate.select("Aoi")
    listed = gate.panel("events").list
    gate.right_click(listed.viewport(), gate.row_point(listed, 0))
    gate.click_entries("Bring In Now")
    assert waiting(gate) == {}


def test_one_click_brings_in_a_wave_and_says_so(either):
    either.play("set Wolf 1,Wolf 2 arrives=4", "start")
    listed = coming(either)
    either.click(listed.viewport(), button_point(listed, "Wolf ×2", "Bring In Now"))
    assert waiting(either) == {}
    assert either.notice.startswith("Wolf ×2 arrive in ")


def test_a_double_click_brings_in_one_wave_and_not_the_one_that_takes_its_place(gate):
    gate.play("set Wolf 1 arrives=3", "set Wolf 2 arrives=4", "set Oni arrives=5", "start")
    listed = coming(gate)
    gate.double_click(listed.viewport(), button_point(listed, "Wolf 2", "Bring In Now"))
    assert set(waiting(gate)) == {"Wolf 1", "Oni"}


def test_the_keyboard_brings_in_just_one_of_a_wave(gate):
    gate.play("set Wolf 1,Wolf 2 arrives=4", "start")
    gate.keys("Ctrl+1", "Tab", "Tab", "Down")
    assert selected(gate) == ["Wolf 1", "Wolf 2"]
    gate.keys("Right", "Right", "Ctrl+Shift+B")
    assert list(waiting(gate)) == ["Wolf 1"]


def test_a_next_form_comes_with_its_event_in_one_step_and_its_sheet_opens(either):
    either.select("Oni")
    either.from_menu("give-form")
    either.keys("Return")
    (event,) = either.session.scene.encounter.events
    assert (event.cue.when, event.changes_form) == ("falling", either.id_of("Oni"))
    assert selected(either) == ["Oni II"]
    assert either.window.docks["sheet"].in_sight
    either.from_menu("undo")
    assert (waiting(either), either.session.scene.encounter.events) == ({}, ())


def test_a_party_member_is_refused_a_next_form(gate):
    gate.select("Aoi")
    gate.from_menu("give-form")
    assert gate.notice == "A party member has only one form."


def test_a_boss_that_is_about_to_fall_changes_form_at_one_key(gate):
    gate.play("give-form Oni name=Akuma", 'event Akuma remind="The mask splits."', "start", "wound Oni 4")
    gate.keys("F9")
    assert gate.notice == "Oni becomes Akuma. The mask splits."
    assert gate.play.unit("Akuma")["wounds"] == 4


@pytest.mark.parametrize(("keys", "stage"), [("F9", "done"), ("Ctrl+Shift+F9", "put-off"), ("Shift+F9", "dropped")])
def test_a_due_event_takes_one_key(either, keys, stage):
    either.panel("free-dice")
    either.play("event Gong round=1 remind=Bong", "start")
    assert either.window.docks["dice"].in_sight
    either.keys(keys)
    assert either.session.scene.encounter.events[0].stage == stage


@pytest.mark.parametrize(
    ("text", "stage"), [("Let it happen · F9", "done"), ("Put off", "put-off"), ("Drop", "dropped")]
)
def test_or_one_click(gate, text, stage):
    gate.play("event Gong round=1 remind=Bong", "start")
    gate.press(gate.panel("dice").prompts, text)
    assert gate.session.scene.encounter.events[0].stage == stage


def test_a_wave_gathers_new_units_and_old_and_reads_back_as_a_sentence(either):
    dialog = new_event(either, "A Wave")
    choose(either, dialog.form, **{"cue.when": "A unit is down to"})
    fill(either, dialog.form, **{"cue.left": "2"})
    either.press(dialog, "Add a unit that arrives")
    either.click_entries("Send to the wings", "Wolf ×2")
    either.press(dialog, "Add a unit that arrives")
    either.click_entries("A new unit")
    either.type("Crow\n")
    assert dialog.form.reading.words.text().startswith("When Oni is down to 2 ")
    assert dialog.form.reading.words.text().endswith("Wolf 1, Wolf 2, Crow arrive.")
    either.press(dialog, "Save")
    assert set(waiting(either)) == {"Wolf 1", "Wolf 2", "Crow"}
    assert titles(coming(either)) == ["Wave"]


def test_a_hazard_can_be_saved_as_it_starts_and_is_laid_when_played(either):
    either.press(new_event(either, "A Hazard"), "Save")
    either.play("start")
    panel = either.panel("events")
    either.press(panel, "Play Now")
    scene = either.session.scene
    assert [hazard.name for hazard in scene.zones[scene.encounter.events[0].zone].conditions]


def test_an_event_shows_only_the_fields_of_its_cue(gate):
    form = new_event(gate, "A Reminder").form

    def shown():
        return {name for name, input in form.inputs.items() if name.startswith("cue.") and input.isVisible()}

    assert shown() == {"cue.when", "cue.round"}
    choose(gate, form, **{"cue.when": "A zone changes hands"})
    assert shown() == {"cue.when", "cue.zone", "cue.side"}


def test_an_event_is_refused_beside_the_field_at_fault(gate):
    gate.play("event Gong round=2 remind=Bong")
    dialog = new_event(gate, "A Reminder")
    gate.press(dialog, "Save")
    assert dialog.form.inputs["note"].error.text().startswith("Nothing would happen")
    fill(gate, dialog.form, note="Ring", name="gong")
    assert "already has an event" in dialog.form.inputs["name"].error.text()
    fill(gate, dialog.form, name="Bell")
    gate.press(dialog, "Save")
    assert is_closed(gate)


def test_an_editor_outlives_its_unit_and_saves_to_its_own_encounter(gate):
    gate.play("event Rage down=Oni to=2 arrive=Wolf 1 remind=Roar")
    at = gate.session.scene.encounter.id
    gate.press(gate.panel("events"), "Edit…")
    dialog = gate.dialog(PlanDialog)
    gate.play("remove Oni,Wolf 1", "new-encounter Elsewhere")
    assert dialog.form.inputs["cue.when"].error.text() == "Choose the unit that it waits on."
    choose(gate, dialog.form, **{"cue.unit": "Wolf 2"})
    gate.press(dialog, "Save")
    assert gate.session.scene.encounter.events == ()
    (event,) = gate.session.scene_at(at).encounter.events
    assert (event.cue.when, event.arrivals) == ("down", ())


def test_the_list_drops_restores_and_deletes(gate):
    gate.play("event Gong round=2 remind=Bong", "clock Alarm")
    panel = gate.panel("events")
    click_item(gate, panel.list, "Gong")
    gate.press(panel, "Drop")
    assert (titles(coming(gate)), titles(panel.list)) == (["Alarm"], ["Alarm", "Gong"])
    gate.press(panel, "Restore")
    assert titles(coming(gate)) == ["Alarm", "Gong"]
    click_item(gate, panel.list, "Gong")
    gate.keys("Delete")
    assert titles(panel.list) == ["Alarm"]


def test_a_clock_is_filled_by_a_click_or_a_key(either):
    either.from_menu("new-clock")
    either.type("Alarm")
    either.keys("Tab")
    either.type("4\n")
    listed = coming(either)
    either.double_click(listed.viewport(), button_point(listed, "Alarm", "Fill a Step"))
    either.click(listed.viewport(), QPoint(20, 18))
    assert either.session.scene.encounter.clocks[0].filled == 3
    click_item(either, listed, "Alarm")
    either.keys("-", "-", "Space")
    assert listed.item.cue == "2 of 4"


def test_a_clock_cannot_be_filled_past_its_steps(gate):
    gate.from_menu("new-clock")
    dialog = gate.dialog(PlanDialog)
    fill(gate, dialog.form, filled="7")
    gate.press(dialog, "Save")
    assert dialog.form.inputs["filled"].error.text() == "It has only 6 steps to fill."


def test_editing_a_clock_keeps_what_play_has_filled_meanwhile(gate):
    gate.play("clock Alarm")
    gate.press(gate.panel("events"), "Edit…")
    dialog = gate.dialog(PlanDialog)
    gate.play("tick Alarm 2")
    tick(gate, dialog.form, "shown")
    gate.press(dialog, "Save")
    (clock,) = gate.session.scene.encounter.clocks
    assert (clock.filled, clock.shown) == (2, True)


def test_the_objective_is_set_and_its_meeting_is_told(gate):
    gate.from_menu("objective")
    dialog = gate.dialog(PlanDialog)
    choose(gate, dialog.form, goal="Fell a leader")
    gate.press(dialog, "Save")
    assert titles(coming(gate)) == ["Fell Oni"]
    gate.play("start", "wound Oni 4")
    assert gate.notice == "The objective is met: Fell Oni."


def test_the_players_see_only_the_clocks_and_objective_that_are_shown(either):
    either.play("clock Alarm filled=2 shown=yes", "clock Doom", "objective survive rounds=3 shown=yes", "start")
    screen = either.panel("preview").players
    assert [tile.in_words() for tile in screen.tiles] == ["Survive 3 rounds: Objective · 0 of 3", "Alarm: 2 of 6"]


@pytest.mark.parametrize("clocks", [1, 3, 4, 11, 20])
def test_any_number_of_clocks_leaves_the_players_their_map(gate, clocks):
    gate.play("objective survive rounds=3 shown=yes", *(f"clock C{n} shown=yes" for n in range(clocks)), "start")
    screen = gate.panel("preview").players
    rects = [screen.map.geometry(), *(tile.rect for tile in screen.tiles)]
    assert all(screen.rect().contains(rect) and rect.height() > 0 for rect in rects)
    assert not any(one.intersects(other) for place, one in enumerate(rects) for other in rects[:place])


@pytest.mark.parametrize("text_size", [100, 150])
def test_much_in_store_leaves_the_order_most_of_the_count_and_all_in_reach(open_desk, text_size):
    desk = open_desk(sample=True, text_size=text_size, height=700)
    desk.play("add Wolf copies=9", "add Crow arrives=3", "give-form Oni", "clock Alarm", "objective survive rounds=3")
    desk.play(*(f"event E{round} round={round} remind=Gong" for round in range(1, 9)), "start")
    count = desk.panel("count")
    assert count.list.height() >= count.height() * 0.65
    crawler = Crawler(desk)
    for id in ("count", "events", "dice"):
        desk.panel(id)
        crawler.audit(desk.window.docks[id], id)
    for shape in ("A Wave", "A Hazard"):
        dialog = new_event(desk, shape)
        assert not [*audit.names(dialog), *audit.labels(dialog)]
        desk.discard(dialog)
    assert not crawler.faults, "\n".join(crawler.report())


def test_a_wave_takes_a_library_creature_and_its_new_units_are_no_lords(gate):
    gate.play("save-unit Oni as=Ogre")
    dialog = new_event(gate, "A Wave")
    gate.press(dialog, "Add a unit that arrives")
    gate.click_entries("From the library", "Ogre")
    gate.press(dialog, "Add a unit that arrives")
    gate.click_entries("A new unit")
    gate.type("Crow\n")
    gate.press(dialog, "Save")
    scene = gate.session.scene
    arrivals = [scene.characters[scene.wings[id].character] for id in scene.encounter.events[0].arrivals]
    assert [(each.name, each.sheet.rank) for each in arrivals] == [("Ogre", "elite"), ("Crow", "elite")]


def test_a_hazard_starts_as_a_harm_and_is_swapped_for_another_in_two_clicks(either):
    dialog = new_event(either, "A Hazard")
    zone = either.session.scene.zones[dialog.form.likely.zone].name
    assert dialog.form.reading.words.text().startswith(f"When round 2 begins: {zone} gains the hazard ")
    assert "Cover" not in dialog.form.reading.words.text()
    either.press(dialog, "Another Hazard…")
    either.click_entries("Cover")
    either.press(dialog, "Save")
    assert [each.condition.name for each in either.session.scene.encounter.events[0].effects] == ["Cover"]


def test_one_who_waits_does_not_take_the_mark_of_one_who_is_there(gate):
    gate.play("add Onibi", "set Onibi arrives=2")
    cards = gate.session.cards() | gate.session.waiting_cards()
    assert [mark_of(card) for card in cards.values() if card.name.startswith("Oni")] == ["On", "Ob"]


def test_news_does_not_cover_what_is_coming(gate):
    gate.play("set Wolf 1 arrives=3", "set Wolf 2 arrives=4", "start")
    listed = coming(gate)
    gate.click(listed.viewport(), button_point(listed, "Wolf 1", "Bring In Now"))
    notice = gate.window.notice
    assert notice.isVisible()
    assert not any(notice.geometry().intersects(gate.window.docks[id].geometry()) for id in ("count", "dice"))


def test_the_players_count_is_beside_the_gms_where_they_differ(open_desk):
    desk = open_desk("exigency")
    desk.play('add Aoi party=yes area="Near side"', 'add Spy hidden=yes area="Near side"')
    desk.play('objective hold "Near side" rounds=3 shown=yes', "start")
    assert [item.cue for item in coming(desk).items.values()] == ["Objective · 0 of 3"]
    desk.play("next", "next")
    assert [item.cue for item in coming(desk).items.values()] == ["0 of 3 · players see 1"]


def test_an_editor_grows_with_its_sentence_and_hides_no_control(gate):
    gate.from_menu("new-clock")
    dialog = gate.dialog(PlanDialog)
    gate.type("The alarm that wakes the whole of the lower barracks")
    gate.click(dialog.form.inputs["each_round"].editor)
    gate.settle()
    assert dialog.findChild(QScrollArea).verticalScrollBar().maximum() == 0
