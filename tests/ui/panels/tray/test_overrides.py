"""Do it anyway overrides nothing that its notice did not name."""

from tests.ui.panels.tray.choosing import roll


def test_an_objection_to_the_typed_total_is_named_before_it_is_overridden(desk):
    desk.play("add Aoi side=ally initiative=9", 'add Oni zone="Enemy Rear"', "start", "spend 4")
    desk.click_token("Oni")
    notice = desk.window.notice
    roll(desk, "99", "Basic attack")
    assert "Out of reach" in notice.words.text() and "Overload" in notice.words.text()
    desk.press(notice, "Do it anyway")
    assert "cannot total 99" in notice.words.text() and "Out of reach" in notice.words.text()
    assert desk.play.unit("Oni")["wounds"] == 3
    desk.press(notice, "Do it anyway")
    assert sum("overrides" in line for line in desk.play.log()) == 3
