import io
from datetime import date

import openpyxl
import pytest

from gm_companion.exchange import incoming
from gm_companion.model.refusal import Refusal
from tests.exchange.pasting import read_pasted
from tests.exchange.spreadsheets import ods, saved, xlsx

ROWS = [
    ["Name", "side", "courage", "fighting-spirit", "hidden"],
    ["Aoi", "ally", 2, "novice", "no"],
    ["Oni, the Red", "enemy", -1, "", "yes"],
]
CLEAN = 'Name,side,courage,fighting-spirit,hidden\nAoi,ally,2,novice,no\n"Oni, the Red",enemy,-1,,yes\n'
SEMICOLONS = "Name;side;courage;fighting-spirit;hidden\nAoi;ally;2,0;novice;no\nOni, the Red;enemy;-1;;yes\n"
TABS = SEMICOLONS.replace(";", "\t")


TITLED = [["Name"], [""], *(["", *row] for row in ROWS)]
WAYS = {
    "semicolons.csv": SEMICOLONS,
    "tabs.tsv": TABS,
    "bars.txt": SEMICOLONS.replace(";", "|"),
    "declared.csv": "sep=~\r\n" + SEMICOLONS.replace(";", "~"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf16.txt": TABS.replace("\n", "\r\n").encode("utf-16"),
    "utf16be.csv": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "mac.csv": CLEAN.replace("\n", "\r"),
    "headers.CSV": CLEAN.replace("Name,side,courage,fighting-spirit", " NAME ,Ｓｉｄｅ,Courage,Fighting Spirit"),
    "title.csv": "Name list, night 3\n,,,\n\n" + CLEAN.replace("\n", "\n\n,,,,\n"),
    "margins.csv": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "spaces.csv": CLEAN.replace(",ally,2", ", ally , 2 "),
    "plus.csv": CLEAN.replace("2", "+2").replace("-1", "−1"),
    "decimal.csv": CLEAN.replace("2", "2.0"),
    "wide.csv": CLEAN.replace("2", "＋２").replace("-1", "－１"),
    "short-rows.csv": CLEAN.replace(",no\n", "\n"),
    "header-again.csv": CLEAN.replace('"Oni', CLEAN.split("\n")[0] + '\n"Oni'),
    "total.csv": CLEAN + "Total,,1,,\n",
    "fenced.txt": f"```csv\n{CLEAN}```\n",
    "piped.md": "# Foes\n\nSome words.\n\n| Name | side | courage | fighting-spirit | hidden |\n|:--|---|--:|:-:|-|\n"
    "| **Aoi** | ally | 2 | *novice* | no |\n| [[Demons/Oni\\|Oni, the Red]] | enemy | -1 | — | yes |\n\nMore words.",
    "unpiped.txt": SEMICOLONS.replace(";", " | ").replace("hidden\n", "hidden\r\n--- | --- | --- | --- | ---\r\n"),
    "dashes.csv": CLEAN.replace(",,", ",-,") + "-,—,n/a,N/A,--\n",
    "really-csv.xlsx": CLEAN,
    "clean.xlsx": xlsx(Roster=ROWS),
    "typed.xlsx": xlsx(Roster=[ROWS[0], ["Aoi", "ally", 2.0, "novice", False], [*ROWS[2][:4], True]]),
    "later.xlsx": xlsx(Empty=[], Players=[["Name", "Phone"], ["Sam", "1"]], Roster=TITLED),
    "clean.ods": ods(Roster=ROWS),
    "later.ods": ods(Intro=[["Read me"]], Roster=TITLED),
}


@pytest.mark.parametrize("name", WAYS)
def test_a_roster_as_people_save_it_gives_the_same_units_as_a_clean_one(new_play, sheets, name):
    typed, play = new_play(), new_play()
    typed("add Aoi side=ally courage=2 fighting-spirit=novice", 'add "Oni, the Red" courage=-1 hidden=yes')
    reply = play(saved(WAYS[name], name))
    assert (reply["added"], reply["ignored"]) == (["Aoi", "Oni, the Red"], [])
    assert sheets(play) == sheets(typed)


def test_an_import_is_one_undo_step(play):
    play(saved(CLEAN), "undo")
    assert play("show")["units"] == []
    assert play.campaign.undo_title() is None


def test_an_unknown_column_is_listed_and_only_an_attribute_is_guessed_by_prefix(play, sheets):
    reply = play(saved("Name,cour,Ener,Mood,,Defence,GM notes\nAoi,3,2,Sam,x,13,shy\n"))
    assert reply["ignored"] == ["Ener", "Mood", "column E (no heading)"]
    assert [sheets(play)[0][field] for field in ("courage", "defense", "law")] == ["3", "13", "shy"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ('Title\n\nName,notes,Courage\nAoi,"two\nlines",1\n\nOni,,lots\n', "Row 6, column C (Courage): courage must"),
        ("Name,courage\nAoi,2.5", "Row 2, column B (courage)"),
        ("Name,courage\nAoi,1\n,2", "Row 3, column A (Name): A name cannot be empty"),
        ("Name,Position\nAoi,Enemy", 'Row 2, column B (Position): The zone "Enemy" is ambiguous'),
        ("Name,Rank\nAoi,lord\nOni,lrod", "Row 3, column B (Rank): Unknown rank"),
        ("Name,commander\nAoi,Nobody", "Row 2, column B (commander)"),
        ("Name,copies\nAoi,0", "Row 2, column B (copies)"),
        ("Name,members\nAoi,3", "Row 2, column B (members): A Lord"),
        ('Name,app-data\nAoi,"{""character"":{""fallen"":3}}"', "Row 2, column B (app-data)"),
        ('Name,app-data\nAoi,"{\nOni,', "Row 2, column B (app-data): a double quote"),
        ("Name,armour,Armor\nAoi,light,heavy", "columns B (armour) and C (Armor)"),
        ('Name,side\n"Aoi,ally\nOni,enemy', "Row 2, column A (Name): a double quote"),
        ("Name,notes\nAoi,brave, but rash", "Row 2, column C: the row has more cells"),
        (
            xlsx(A=[[], ["", "Name", "wounds"], ["", "Aoi", "#REF!"]]),
            "Row 3, column C (wounds): the cell holds the err",
        ),
        (xlsx(A=[["Name"], [date(2025, 1, 2)]]), "Row 2, column A (Name): the cell holds a date"),
        (ods(A=[[""], ["", "Name", "dan"], ["", "Aoi", "x"]]), "Row 3, column C (dan)"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "workbook",
)
def test_a_bad_cell_is_named_and_nothing_comes_in(play, data, words):
    assert words in play.refused(saved(data))


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ("", "it is empty"),
        ("\ufeff\n,,\n", "no usable rows"),
        ("Name,side\n,\n", "nobody is listed under the header in row 1"),
        ("Who;Side\nAoi;ally", "no header has a Name column. The first row holds: Who, Side"),
        ("\0\1\2junk", "not text"),
        (xlsx(A=[]), "it is empty"),
        (xlsx(A=ROWS)[:900], "not a readable xlsx or ods"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old xls"),
    ],
    ids=range(8),
)
def test_a_file_with_no_usable_rows_says_so_and_why(play, data, why):
    assert why in play.refused(saved(data))


def test_free_names_stay_as_written_and_only_the_taken_are_numbered(play):
    play("add Oni copies=2")
    reply = play(saved("Name,copies\nGaki,\nGaki,\nGaki 2,\nOni,\nOni 2,\nRat,2\nName,"))
    assert reply["added"] == ["Gaki", "Gaki 3", "Gaki 2", "Oni", "Oni 3", "Rat 1", "Rat 2", "Name"]


def test_a_commander_is_the_row_of_that_name_even_further_down(play, sheets):
    play("add Aoi", saved("Name,rank,commander\nYari,minion,aoi\nAoi,lord,"))
    assert sheets(play)[1]["commander"] == "Aoi 2"


def test_an_absent_party_member_joins_and_keeps_their_sheet(play, sheets):
    play("add Aoi party=yes courage=3", "remove Aoi", saved("Name,party,courage,zone\naoi,yes,1,Ally Rear"))
    assert [sheets(play)[0][field] for field in ("name", "party", "courage", "zone")] == [
        "Aoi",
        "yes",
        "3",
        "Ally Rear",
    ]


def test_a_cell_merged_down_several_rows_speaks_for_each(play):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(A=[["Side", "Name"], ["ally", "Aoi"], ["", "Kenji"], ["", "Oni"]])))
    book.active.merge_cells("A2:A3")
    book.save("merged.xlsx")
    assert [unit["side"] for unit in play("import merged.xlsx", "show")["units"]] == ["ally", "ally", "enemy"]


def test_a_second_roster_in_the_workbook_is_mentioned(play):
    reply = play(saved(xlsx(Gate=ROWS, Bridge=ROWS), "two.xlsx"))
    assert reply["notes"][0].startswith("Only the sheet Gate was read, and not Bridge.")


def test_pasted_cells_are_previewed_before_anything_changes(play):
    reading = read_pasted(play.campaign.scene, "Name\tMood\tCourage\nOni, the Red\tSam\t+2\n")
    assert [column.field for column in reading.spreadsheet.columns] == ["name", "", "courage"]
    assert reading.spreadsheet.rows == [(2, ["Oni, the Red", "Sam", "+2"])]
    assert incoming.rehearse(play.campaign, reading.command)["added"] == ["Oni, the Red"]
    assert play("show")["units"] == []
    incoming.bring_in(play.campaign, reading)
    assert play.unit("Oni, the Red")


def test_a_paste_that_is_not_unicode_is_refused(play):
    with pytest.raises(Refusal, match="Unicode"):
        read_pasted(play.campaign.scene, "Name\n\ud800")
