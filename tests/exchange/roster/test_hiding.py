"""Whoever a sheet's author could have meant to hide is hidden, the rest are shown, and each guess is noted."""

import json
import random

import pytest

from tests.exchange.spreadsheets import saved

HIDDEN_HEADINGS = [
    *["Hidden", "Secret", "Hide", "Hide?", "Hide from players", "Hidden from party", "GM only", "GM-only", "Not shown"],
    *["Don't show", "Invisible", "Visible to GM only", "Hidden name", "Disguised", "PLに非公開", "隠す", "GMのみ"],
    *["表示しない", "숨기기", "GM 전용", "미공개"],
]
VISIBLE_HEADINGS = [
    *["Visible", "Is visible", "isVisible", "Visible to PCs", "Shown to players", "Visibility", "Known to players"],
    *["Show on map", "Players can see", "Not hidden", "Public", "Name known", "PLに公開", "公開", "플레이어에게 공개"],
]
YES_AND_NO = [("yes", "no"), ("TRUE", "FALSE"), ("1", "0"), ("✅", "❌"), ("✔️", "✖️"), ("○", "×"), ("always", "never")]


def hidden(play):
    return [unit.hidden for unit in play.campaign.scene.units.values()]


def roster(title, cells):
    return saved(f"Name,{title}\n" + "".join(f"Oni {row},{cell}\n" for row, cell in enumerate(cells, 1)))


def test_a_sheet_written_in_any_one_style_comes_in_as_it_was_meant(play):
    chance = random.Random(12)
    for title in (HIDDEN_HEADINGS + VISIBLE_HEADINGS) * 8:
        yes, no = chance.choice(YES_AND_NO)
        if title in HIDDEN_HEADINGS:
            styles = [(yes, no), (yes, ""), (yes, "-"), ("x", ""), ("🔒", ""), ("hidden", "")]
        else:
            styles = [(no, yes), ("", yes), ("-", yes), ("", "visible"), ("later", yes)]
        to_hide, to_show = chance.choice([*styles, ("hidden", "shown")])
        meant = [True, False, *chance.choices([True, False], k=3)]
        chance.shuffle(meant)
        cells = [to_hide if is_hidden else to_show for is_hidden in meant]
        reply = play(roster(title, cells))
        assert hidden(play) == meant, (title, cells)
        assert reply["notes"] or title in ("Hidden", "Secret", "Visible", "公開"), (title, cells)
        play("undo")


def test_no_other_cells_show_a_unit_whose_own_cell_hides_it(play):
    chance = random.Random(13)
    others = ["", "-", "yes", "no", "x", "×", "✅", "❌", "later", "2", "?", "👁", "visible", "hidden", "A monk"]
    for title in (HIDDEN_HEADINGS + VISIBLE_HEADINGS) * 8:
        own = chance.choice(["yes", "✅", "hidden"] if title in HIDDEN_HEADINGS else ["no", "❌", "hidden"])
        cells = [own, *chance.sample(others, 3)]
        play(roster(title, cells))
        assert hidden(play)[0], (title, cells)
        play("undo")


@pytest.mark.parametrize(
    ("title", "cells", "expected"),
    [
        ("Visible", ["", "x"], [True, False]),
        ("Visible", ["", "x", "no"], [True, True, True]),
        ("공개", ["", "X"], [True, True]),
        ("Visible", ["", "👁"], [True, True]),
        ("Visible", ["●", "○"], [True, True]),
        ("Visible", ["●", "⭕"], [True, True]),
        ("Visible", ["●", ""], [False, True]),
        ("Visible", ["", "no"], [False, True]),
        ("Visible", ["", "❌"], [False, True]),
        ("Hidden until", ["revealed", "never", ""], [True, True, False]),
        ("Hide from players", ["until round 2", ""], [True, False]),
        ("Hidden until round", ["2", ""], [True, False]),
        ("Hide (weapon drawn)", ["yes", ""], [True, False]),
        ("Players can't see", ["yes", ""], [True, False]),
        ("Cover name", ["yes", "no"], [True, False]),
        ("Token name", ["A monk", ""], [True, False]),
        ("Players' name", ["A monk", ""], [True, False]),
        ("Display name", ["???", "same"], [True, False]),
    ],
)
def test_a_cell_is_read_beside_the_rest_of_its_column(play, title, cells, expected):
    play(roster(title, cells))
    assert hidden(play) == expected


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("Hide", ["1", "3", "0"]),
        ("Hide", ["Thick fur", "none", ""]),
        ("Hidden weapon", ["Dagger", "yes", "no"]),
        ("Visible wounds", ["A scar", "no", ""]),
        ("Visibility", ["30 m", "10", ""]),
        ("See invisible", ["yes", "no", ""]),
        ("Can see in the dark", ["yes", "no", ""]),
        ("Last seen", ["never", "Kyoto", ""]),
        ("Description shown to players", ["Tall", "", ""]),
        ("Shown to players", ["", "", ""]),
    ],
)
def test_a_column_about_something_else_hides_nobody(play, title, cells):
    reply = play(roster(title, cells))
    assert (hidden(play), reply["ignored"], reply["notes"]) == ([False] * 3, [title], [])


def test_a_column_that_only_repeats_the_names_hides_nobody(play):
    play(saved("Name,Party,Token name\nAoi,yes,Aoi\nOni,no,Oni"))
    assert hidden(play) == [False, False]


def test_token_name_by_itself_is_the_name(play):
    assert play(saved("Token name,Side\nGoro,ally"))["added"] == ["Goro"]
    assert hidden(play) == [False]


@pytest.mark.parametrize("cell", ["unknown", "none", "?", "???", "same", "no", "(none)", "TBD", "不明"])
def test_a_placeholder_is_no_true_name(play, sheets, cell):
    reply = play(saved(f"Name,Real name\nGoro,{cell}\nRen,{cell}\nUnknown,Shuten"))
    assert [(each["name"], each["alias"]) for each in sheets(play)] == [
        ("Goro", ""),
        ("Ren", ""),
        ("Shuten", "Unknown"),
    ]
    assert reply["notes"] == [
        "Column A (Name): it is taken for the name that the players see",
        "Column B (Real name): it is taken for the name that only the GM sees",
        f'Rows 2, 3, column B (Real name): "{cell}" is no name, and is read as a blank',
    ]
    play("undo")
    assert play(saved(f"Name,Real name\nGoro,{cell}"))["added"] == ["Goro"]
    assert hidden(play) == [False]


@pytest.mark.parametrize(("cell", "alias"), [("no", ""), ("None", ""), ("Unknown", "Unknown"), ("???", "???")])
def test_a_cover_is_dropped_only_if_it_says_that_there_is_none(play, sheets, cell, alias):
    play(saved(f"Name,Cover name\nKitsune,{cell}"))
    assert [(each["name"], each["alias"], each["hidden"]) for each in sheets(play)] == [("Kitsune", alias, "no")]


def test_an_exported_alias_comes_back_whatever_it_is(play, sheets):
    play("add Shuten alias=No", "export roster.csv", "undo", "import roster.csv")
    assert [each["alias"] for each in sheets(play)] == ["No"]


@pytest.mark.parametrize(
    ("label", "value", "is_hidden"),
    [("Hide from players", "yes", True), ("Is visible", "no", True), ("Hidden?", "yes", True), ("Hide", "1", False)],
)
def test_a_param_is_told_as_a_column_is(play, label, value, is_hidden):
    data = {"name": "Kitsune", "params": [{"label": label, "value": value}]}
    reply = play(saved(json.dumps({"kind": "character", "data": data}), "fox.json"))
    assert (hidden(play), bool(reply["notes"])) == ([is_hidden], is_hidden)
