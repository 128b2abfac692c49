"""The driver must fail wherever a person would, and the tests must not go round it."""

import ast
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton, QScrollArea, QWidget

from tests.ui.driver.hands import Hands, OutOfReach

_DRIVER = ("hands.py", "desk.py", "conftest.py", "test_hands.py")
_SHORT_CUTS = {
    *("setFocus", "activateWindow", "setText", "setPlainText", "insertPlainText", "setValue", "setChecked"),
    *("setCurrentIndex", "setCurrentRow", "setCurrentItem", "setCurrentText", "selectAll", "selectFile", "setFloating"),
    *("trigger", "toggle", "animateClick", "accept", "reject", "submit", "popup", "sendEvent", "postEvent"),
    *("mouseClick", "mouseDClick", "mousePress", "keyClick", "keyClicks", "open_panel", "focus_panel", "restyle"),
}


@pytest.fixture
def form(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    window.setGeometry(100, 100, 300, 200)
    window.first, window.second = QLineEdit(window), QLineEdit(window)
    window.second.move(0, 100)
    window.show()
    return window


def test_typing_goes_where_the_click_went(form):
    Hands().type("abc", into=form.second)
    assert (form.first.text(), form.second.text()) == ("", "abc")


def test_a_field_that_takes_no_click_fails(form):
    form.second.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    with pytest.raises(AssertionError, match="has the focus, not"):
        Hands().type("abc", into=form.second)


@pytest.mark.parametrize("trouble", ["hidden", "clipped", "covers it", "Dialog", "off the screen"])
def test_a_place_that_a_person_cannot_click_fails(form, trouble):
    if trouble == "hidden":
        form.second.hide()
    elif trouble == "clipped":
        form.second.move(0, 195)
    elif trouble == "covers it":
        cover = QPushButton(form)
        cover.setGeometry(form.second.geometry())
        cover.show()
    elif trouble == "Dialog":
        cover = QDialog(form)
        cover.setGeometry(form.geometry())
        cover.show()
    else:
        form.move(100, 700)
    with pytest.raises(OutOfReach, match=trouble):
        Hands().click(form.second)


def test_what_is_scrolled_out_of_view_takes_a_click_once_the_wheel_has_brought_it(qtbot):
    area, page = QScrollArea(), QWidget()
    qtbot.addWidget(area)
    page.resize(200, 2000)
    field = QLineEdit(page)
    field.move(0, 1500)
    area.setWidget(page)
    area.show()
    hands = Hands()
    with pytest.raises(OutOfReach, match="out of view"):
        hands.click(field)
    hands.type("found", into=hands.scroll_to(field))
    assert field.text() == "found"


def goes_round_the_window(call):
    name, owner = call.func.attr, ast.unparse(call.func.value)
    if owner.endswith(("clipboard()", "mime")):
        return False
    is_a_widgets_own = (name == "click" and not call.args) or (name[0].islower() and name.endswith("Event"))
    return name in _SHORT_CUTS or is_a_widgets_own or (name == "select" and owner.endswith("session"))


def test_no_window_test_sets_focus_or_text_or_calls_a_control():
    found = [
        f"{path.name}:{node.lineno}: {ast.unparse(node.func)}"
        for path in Path(__file__).parent.rglob("*.py")
        if path.name not in _DRIVER
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and goes_round_the_window(node)
    ]
    assert not found, "\n".join(found)
