"""Names beyond ASCII: every box finds them without their accents, and a typed import reads them."""

from gm_companion.ui.shell.palette.view import Palette
from gm_companion.ui.widgets.controls import Picker


def test_the_command_bar_completes_and_runs_a_name(desk):
    desk.play("add Ōtomo", "add Ōtomo")
    desk.type("wound otomo 2", into=desk.window.command_bar.line)
    desk.keys("Tab")
    desk.type("1\n")
    assert [unit["wounds"] for unit in desk.play("show")["units"]] == [3, 2]


def test_the_palette_finds_a_unit(desk):
    desk.play("add Ōtomo")
    desk.keys("Ctrl+K")
    desk.type("otomo")
    assert desk.window.findChild(Palette).found[0].text == "Ōtomo"


def test_the_library_finds_an_entry(desk):
    desk.play("add Ōtomo", "save-unit Ōtomo")
    panel = desk.panel("library")
    desk.type("otomo", into=panel.search)
    assert [panel.list.listed(key).title for key in panel.list.ids] == ["Ōtomo"]


def test_typing_in_a_drop_down_list_finds_a_name(open_desk):
    desk = open_desk("exigency")
    desk.play("add Thug", "add Ōtomo", "add Aoi side=ally", "start")
    desk.settle()
    picker = next(each for each in desk.window.findChildren(Picker) if each.accessibleName() == "Attacker")
    desk.pick(picker, "Thug")
    desk.type("ot")
    assert picker.currentText().startswith("Ōtomo")


def test_a_typed_import_says_when_it_has_guessed_the_encoding(desk, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_bytes("Name\n鬼\n".encode("euc-jp"))
    desk.type(f'import "{roster}" encoding=euc-jp\n', into=desk.window.command_bar.line)
    assert desk.play.unit("鬼") and not desk.notice
    desk.type(f'import "{roster}"\n')
    assert "encoding=" in desk.notice
