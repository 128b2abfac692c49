"""All that a file holds comes in, or is named in a note."""

import json

import pytest

from gm_companion.exchange import incoming
from gm_companion.exchange.reading import Choices
from gm_companion.model.records import RollTable
from gm_companion.storage.replay import replay
from tests.exchange.spreadsheets import saved, xlsx

ROSTER = "| Name | Courage |\n|---|---|\n| Oni | 2 |\n"
SKY = "## Sky\n| d6 | Sky |\n|---|---|\n| 1-3 | Fog |\n| 4-6 | Rain |\n"
SKY_LIST = "## Sky (d6)\n1-3 Fog\n4-6 Rain\n"
PRICES = "| Item | Price |\n|---|---|\n| Rice | cheap |\n"
SKY_CELLS = [["d6", "Sky"], ["1-3", "Fog"], ["4-6", "Rain"]]


def has_sky(play):
    return "Sky" in [table.name for table in play.campaign.state.of(RollTable).values()]


@pytest.mark.parametrize(
    "sections", [(ROSTER, SKY), (SKY, ROSTER), (ROSTER, SKY_LIST), (SKY.replace("| Sky", "| Name"), ROSTER)]
)
def test_a_roster_and_a_roll_table_come_in_together_as_one_step(play, sheets, sections):
    reply = play(saved("\n".join(sections), "night.md"))
    assert (reply["added"], reply["tables"]) == (["Oni"], [{"name": "Sky", "dice": "d6", "rows": 2}])
    assert reply["notes"] == []
    play("undo")
    assert not sheets(play) and not has_sky(play)


def test_a_workbook_gives_its_roster_and_its_tables_and_names_its_other_sheets(play):
    book = xlsx(Sky=SKY_CELLS, Foes=[["Name", "Courage"], ["Oni", 2]], Loot=[["Item", "Price"], ["Rice", "cheap"]])
    reply = play(saved(book, "night.xlsx"))
    assert reply["added"] == ["Oni"] and has_sky(play)
    assert "and not Loot. To read another" in reply["notes"][0]


@pytest.mark.parametrize(("choices", "comes"), [({"with_tables": False}, False), ({"to_library": True}, True)])
def test_the_gm_says_whether_the_tables_come_along(play, choices, comes):
    reading = incoming.read(play.campaign.scene, incoming.parse_text(f"{ROSTER}\n{SKY}"), Choices(**choices))
    incoming.bring_in(play.campaign, reading)
    assert (reading.tables, has_sky(play)) == (1, comes)


def test_a_table_that_cannot_be_read_does_not_keep_the_roster_out(play):
    reply = play(saved(f"{ROSTER}\n{SKY}| 7 | Snow |\n| 9-8 | Hail |", "night.md"))
    assert reply["added"] == ["Oni"] and "roll tables are left out" in reply["notes"][0]


@pytest.mark.parametrize(
    ("text", "added", "named"),
    [
        (f"{ROSTER}\nThey flee at dawn.\n", "Oni", 'line 5, "They flee at dawn."'),
        (f"**Mind:** they flee\n\n{ROSTER}", "Oni", "they flee"),
        (f"{ROSTER}\n## To do\n1. Print maps\n2. Buy tea\n", "Oni", "To do"),
        (f"{SKY}\nRoll twice in winter.\n\nOr not.", "Sky", 'lines 7, 9, from "Roll twice in winter."'),
        (f"{SKY}\n{PRICES}", "Sky", "Table at line 7"),
        ("Name,Courage\nOni,2\n\nd6,Sky\n1-3,Fog\n4-6,Rain", "Oni", 'rows 4 to 6, from "d6, Sky"'),
        ("Name,Courage\nOni,2\n,\nAllies,\nName,Side\nAoi,ally", "Oni", 'rows 4 to 6, from "Allies"'),
        ("d6,Sky\n1-3,Fog\n4-6,Rain\n\nName,Courage\nOni,2", "Oni", 'rows 1 to 3, from "d6, Sky"'),
        ("Sky,\nRoll twice in winter,\nd6,Result\n1-3,Fog\n4-6,Rain", "Sky", "Roll twice in winter"),
        ("Roll twice in winter.\n\nd6 Sky\n1-3 Fog\n4-6 Rain", "Sky", "Roll twice in winter"),
    ],
)
def test_what_is_left_out_is_named(play, text, added, named):
    reply = play(saved(text, "night.txt"))
    assert reply["added"] == [added]
    assert [named in note and "left out" in note.lower() for note in reply["notes"]] == [True]


def test_a_sheet_that_is_no_table_is_named_beside_the_tables(play):
    reply = play(saved(xlsx(Loot=[["Item", "Price"], ["Rice", "cheap"]], Sky=SKY_CELLS), "night.xlsx"))
    assert reply["added"] == ["Sky"] and '"Loot"' in reply["notes"][0]


def test_a_blank_row_or_a_repeated_header_does_not_end_a_roster(play):
    assert play(saved("Name,Courage\nOni,2\n\nNue,1\n\nName,Courage\nGaki,0"))["added"] == ["Oni", "Nue", "Gaki"]


def test_an_empty_column_yields_its_field_to_a_filled_one(new_play, sheets):
    (play := new_play("exigency"))(saved("Name,HP,Hit Points\nRaider,-,9"))
    assert sheets(play)[0]["hp"] == "9"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Name,HP,Health\nRaider,9,12", "Column C (Health) is ignored: column B is taken for HP"),
        ("Name,Ranged,Skills\nRaider,3,Ranged 2", "Ranged is given as both 3 and 2, and 3 is taken"),
        ("Name,Current HP,HP\nRaider,5,7/12", "is given as both 5 and 7, and 5 is taken"),
    ],
)
def test_of_two_values_for_one_field_the_one_that_loses_is_named(new_play, text, note):
    assert note in new_play("exigency")(saved(text))["notes"][0]


def test_a_pieces_memo_and_description_are_both_kept(play, sheets):
    data = {"name": "Monk", "memo": "Old", "params": [{"label": "Appearance", "value": "Bald"}]}
    play(saved(json.dumps({"kind": "character", "data": data}), "monk.json"))
    assert sheets(play)[0]["scent"] == "Old\nBald"


def test_an_import_of_both_can_be_played_again_from_its_step(play):
    play(saved(f"{ROSTER}\n{SKY}\nThey flee.", "night.md"))
    ((_, command, _, outcome),) = replay(play.campaign.file, play.campaign.file.step)
    assert [table.name for table in command.tables.tables] == outcome.title.split()[-1:] == ["Sky"]
