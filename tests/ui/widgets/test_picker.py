"""A drop-down list of names."""


def test_an_open_list_is_wide_enough_for_a_copys_number(open_desk):
    desk = open_desk("exigency", text_size=150)
    desk.play("add Imre side=ally", 'add "Security Contractor" copies=3', "start", "act Imre force=yes")
    picker = desk.panel("dice").page.target
    desk.pick(picker, "Security Contractor 3")
    assert picker.shown_text().startswith("Secur") and picker.shown_text().endswith("… 3")
    desk.click(picker)
    assert picker.view().viewport().width() > picker.fontMetrics().horizontalAdvance("Security Contractor 3")
