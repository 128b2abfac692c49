"""The dialog that edits one zone."""

from gm_companion.ui.dialogs.zone import ZoneDialog


def test_a_hazard_can_be_laid_in_secret_and_revealed_later(desk):
    desk.play("add Oni", "start")
    desk.double_click(desk.board, desk.zone("Ally Rear"))
    fields = desk.dialog(ZoneDialog).inputs

    def tick_fire():
        desk.click(fields["secret-hazards"].button)
        desk.click_entries("Fire")
        desk.click_entries("Done")
        return next(zone["conditions"] for zone in desk.play("show players")["zones"] if zone["name"] == "Ally Rear")

    assert tick_fire() == ()
    assert fields["hazards"].text() == "Fire"
    assert tick_fire() == ("Fire",)
