"""What only a real X server can show: other countries' keyboards, and a drag from another program."""

import pytest

from tests.journeys.ending import quit_app, saved

# Keys go by their X key codes, so that it is the layout and not xdotool that decides what they type.
LEFT_ALT, RIGHT_ALT = 64, 108
CODES = {"3": 12, "4": 13, "7": 16, "=": 21, "`": 49, ";": 47}  # by what each is on a US keyboard
CODES |= {"q": 24, "e": 26, "o": 32, "a": 38, "s": 39, "l": 46, "x": 53, "c": 54}


def plain(keys):
    return [CODES[key] for key in keys]


def held(modifier, keys):
    return [f"{modifier}+{code}" for code in plain(keys)]


KEYBOARDS = [
    (["gb"], held(RIGHT_ALT, "34;") + plain("e"), "³€é"),
    (["de"], held(RIGHT_ALT, "q7") + plain("=a`o"), "@{áô"),
    (["pl"], held(RIGHT_ALT, "saoxc"), "śąóźć"),
    (["gb", "mac", "lv3:alt_switch"], held(LEFT_ALT, "3"), "#"),
    (["de", "mac"], held(RIGHT_ALT, "l7") + plain("=e"), "@|é"),
    (["us,ru", "", "grp:switch"], held(RIGHT_ALT, "sax"), "ыфч"),  # the right Alt is Mode_switch
]


@pytest.fixture
def fight(gm):
    """The sample, begun, so that every shortcut has something to act on."""
    gm.start_app()
    gm.click("Turn bar", "Start the fight")
    gm.see("Turn bar", "Aoi's breath*")
    return gm


def type_on_every_keyboard(gm, *field):
    gm.fill(*field, text="z")
    typed = "z"
    for layout, keys, text in KEYBOARDS:
        gm.use_keyboard(*layout)
        gm.keys(*keys)
        typed += text
        gm.see_text(*field, like=typed)
    gm.use_keyboard("us")
    return typed


def test_altgr_and_dead_keys_type_their_characters_and_fire_no_shortcut(fight, user_folders):
    gm = fight
    type_on_every_keyboard(gm, "text: Command*")
    gm.keys("ctrl+e")
    name = type_on_every_keyboard(gm, "Sheet", "text: Name")
    gm.keys("Return")
    gm.click("Sheet", "page tab: Notes")
    type_on_every_keyboard(gm, "Sheet", "text: Scent*")
    gm.see("Turn bar", "Aoi's breath*")
    gm.see("Dice", "The last roll shows here.")
    quit_app(gm)
    with saved(next(user_folders.rglob("*.gmc"))) as play:
        assert play.unit(name)["zone"] == "Enemy Front"


@pytest.mark.parametrize("place", [("Map", "Ally Rear. *"), ("text: Command*",)], ids=["window", "text field"])
def test_a_file_that_is_shift_dragged_in_is_copied(gm, tmp_path, place):
    roster = tmp_path / "scouts.csv"
    roster.write_text("Name,Side\nScout,enemy\n")
    gm.start_app()
    with gm.shift_drag_file(roster, *place) as done:
        assert done == "CopyAction"
        gm.see("dialog: *", "*Scout*")
