"""A drop-down list of names."""

from gm_companion.ui.widgets.controls import Picker


def test_a_narrow_picker_keeps_a_copys_number_closed_and_open(qtbot):
    picker = Picker("Target")
    qtbot.addWidget(picker)
    picker.offer([(f"Security Contractor {number}", number) for number in (1, 2, 3)], 3)
    picker.setFixedWidth(picker.fontMetrics().horizontalAdvance("Security Contractor"))
    picker.show()
    assert picker.shown_text().startswith("Secur") and picker.shown_text().endswith("… 3")
    picker.showPopup()
    assert picker.view().viewport().width() > picker.fontMetrics().horizontalAdvance("Security Contractor 3")
    picker.hidePopup()
