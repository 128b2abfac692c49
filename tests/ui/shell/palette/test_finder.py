"""What the palette finds."""

from gm_companion.ui.shell.palette.view import Palette


def test_the_palette_finds_a_unit_without_its_accents(desk):
    desk.play("add Ōtomo")
    desk.keys("Ctrl+K")
    desk.type("otomo")
    assert desk.window.findChild(Palette).found[0].text == "Ōtomo"
