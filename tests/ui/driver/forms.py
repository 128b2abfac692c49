"""Filling in the forms of gear, table rows and conditions."""

from PySide6.QtCore import QPoint

from gm_companion.ui.forms.draft_dialog import DraftDialog


def fill(desk, form, **texts):
    for name, text in texts.items():
        desk.type(text, into=desk.scroll_to(form.inputs[name].editor))
        desk.keys("Tab")


def choose(desk, form, **names):
    for name, text in names.items():
        picker = desk.scroll_to(form.inputs[name].picker)
        desk.pick(picker, text)
        assert picker.currentText() == text


def tick(desk, form, name):
    box = desk.scroll_to(form.inputs[name].box)
    desk.click(box, QPoint(8, box.height() // 2))


def add(desk, repeater, name):
    desk.click(desk.scroll_to(repeater.adder))
    desk.click_entries(name)
    return repeater.editors[-1]


def add_change(desk, form, name):
    return add(desk, form.nested["modifiers"], name)


def find(desk, *steps):
    """In the ability editor, by keyboard: each step is words for Ctrl+K, or `=` and the text to type."""
    for step in steps:
        if step.startswith("="):
            desk.type(step[1:])
        else:
            desk.keys("Ctrl+K")
            desk.type(f"{step}\n")


def start(desk, shape, name):
    """Adds an ability of that shape, by keyboard."""
    desk.keys("Ctrl+N")
    desk.type(f"{shape}\n{name}")


def open_gear(desk, gear, save):
    """The editor as the sheet and the library open it, saving to `save`."""
    desk.session.ui.edit_gear(desk.window, desk.session, gear, save)
    return desk.dialog(DraftDialog)


def open_kinds(desk, tab):
    panel = desk.panel("house-rules")
    desk.click_tab(panel.tabs, tab)
    return panel.pages.currentWidget()
