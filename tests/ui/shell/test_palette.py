import pytest

from gm_companion.ui.shell.palette.view import Palette


def search(desk, words):
    desk.keys("Ctrl+K")
    desk.type(words)
    return desk.window.findChild(Palette)


def find(desk, words):
    first = search(desk, words).found[0]
    desk.keys("Return")
    return first.text, first.kind


def test_the_palette_finds_an_action_a_unit_an_encounter_and_a_rule(sample):
    find(sample, "papr theme")
    assert sample.session.settings.text("theme") == "paper"
    assert find(sample, "ｙａｒｉ sq") == ("Yari squad", "Unit")
    assert sample.session.selected == sample.id_of("Yari squad")
    find(sample, "place in core")
    assert sample.play.unit("Yari squad")["zone"] == "Core"
    find(sample, "toll")
    assert sample.play("show")["encounter"] == "The toll bridge"
    assert find(sample, "breakthrough")[1] == "Rule"
    assert sample.window.docks["rules"].in_sight


def test_it_finds_a_note_and_a_unit_of_a_closed_encounter_and_leaves_the_fight_open(sample):
    sample.play("new-encounter Cellar", 'add "Mad Abbot"', 'open "The shrine gate"', "start", "note Rats in the well")
    assert find(sample, "rats")[0] == "Rats in the well"
    assert sample.window.docks["journal"].in_sight
    assert sample.panel("journal").notes.editor.text() == "Rats in the well"
    assert find(sample, "mad abb") == ("Mad Abbot", "Unit · Cellar")
    assert sample.panel("sheet").field("name").text() == "Mad Abbot"
    assert (sample.play("show")["encounter"], sample.play("show")["round"]) == ("The shrine gate", 1)


@pytest.mark.parametrize("words", ["light", "ight", "finsh the fight", "emove", "quot", "pas for evryone", "!"])
def test_a_loose_match_offers_nothing_that_acts(sample, words):
    sample.play("start")
    step = sample.session.campaign.file.step
    assert not [found.text for found in search(sample, words).found if found.acts]
    sample.keys("Return")
    assert sample.session.campaign.file.step == step


def test_it_says_when_nothing_is_found(sample):
    palette = search(sample, "zzyzx")
    sample.keys("Return")
    assert (palette.found, palette.nothing.isVisible()) == ([], True)


def test_escape_closes_the_palette_and_gives_the_focus_back(sample):
    sample.keys("Ctrl+L", "Ctrl+K", "Escape")
    assert sample.window.findChild(Palette) is None
    assert sample.window.command_bar.line.hasFocus()


def test_the_palette_finds_the_update_of_the_library(desk):
    assert search(desk, "update the library").found[0].text.startswith("Update the Library")


def test_the_palette_makes_way_for_an_action_taken_by_its_shortcut(desk):
    search(desk, "x")
    desk.keys("Ctrl+F5")
    desk.settle()
    assert not any(each.isVisible() for each in desk.window.findChildren(Palette))
