"""Working the Conditions dialog."""

from gm_companion.model import conditions
from gm_companion.ui.dialogs.condition import ConditionDialog


def open_for(desk, name):
    desk.select(name)
    desk.from_menu("condition")
    return desk.dialog(ConditionDialog)


def click_ready(desk, dialog, name):
    desk.click_row(dialog.ready, dialog.ready.ids.index(name))


def borne(desk, name):
    scene = desk.session.scene
    return list(conditions.borne(scene, scene.units[desk.id_of(name)]))
