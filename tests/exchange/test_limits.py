"""Input past a limit is refused by name, before it has been multiplied."""

import io
import json
import tracemalloc
import zipfile

import openpyxl
import pytest

from gm_companion.exchange.spreadsheets import workbooks
from gm_companion.model.refusal import Refusal
from tests.exchange.pasting import read_pasted
from tests.exchange.spreadsheets import ods, saved, xlsx

LONG = "x" * 400_000
TOO_MUCH = "at most 20 MB"


@pytest.fixture
def refused_in_little_memory(play):
    def refused(line):
        tracemalloc.start()
        try:
            refusal = play.refused(line)
            assert tracemalloc.get_traced_memory()[1] < 100_000_000
        finally:
            tracemalloc.stop()
        return refusal

    return refused


def archive(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as written:
        for name, xml in members.items():
            written.writestr(f"{name}.xml", f"<root>{xml}</root>")
    return data.getvalue()


def piece(**data):
    return json.dumps({"kind": "character", "data": data})


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (b"Name\n" + b"x" * 10_000_000, "10 MB"),
        ("Name\n" + "Gaki\n" * 5001, "5,000 rows"),
        ("Name,copies\n" + "Gaki,600\n" * 2, "1,000 units"),
        ("Name\tSide\nGaki" + "\tx" * 2500, "2,500 columns"),
        ("| Name |\n|---|\n" + "| Gaki |\n" * 120_000, "1,000,000 characters"),
        ("| Name |\n|---|\n" + f"| {'[*' * 900} |\n" * 30, "50,000 signs of markup"),
        ("Name,Gear\n" + "".join(f"Gaki,{row}{';x' * 900}\n" for row in range(60)), "50,000 pieces of gear"),
        ("Name,Skills\n" + "Gaki," + "x;" * 50_000, "50,000 pieces of gear and skills"),
        ("Name,a,b\n" + 'Oni",x,"\n' * 4000, "as in rows above"),
        (piece(params=[{}] * 1001), "1,000 params"),
        (piece(commands="1\n" * 300_000), "500,000 characters"),
        ("[" + ",".join([piece()] * 1001) + "]", "1,000 characters"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_file_past_a_limit_is_refused_with_that_limit(play, data, limit):
    assert limit in play.refused(saved(data))


def test_copies_in_a_roster_do_not_multiply_a_long_note(refused_in_little_memory):
    assert TOO_MUCH in refused_in_little_memory(saved(f"Name,Notes,Copies\nGaki,{LONG},1000\n"))


@pytest.mark.parametrize("line", [f"add Oni notes={LONG} copies=900", "copy Gaki copies=900"], ids=["add", "copy"])
def test_typed_copies_do_not_multiply_a_long_note(play, refused_in_little_memory, line):
    play(f"add Gaki notes={LONG}")
    assert TOO_MUCH in refused_in_little_memory(line)


def test_a_long_piece_of_gear_is_counted_each_time_that_it_is_listed(play, refused_in_little_memory):
    library = {"kind": "library", "format": "gm-companion", "game": "konsei"}
    play(saved(json.dumps(library | {"entries": [{"name": "Tome", "gear": {"name": "Tome", "law": LONG}}]}), "a.json"))
    assert TOO_MUCH in refused_in_little_memory(saved("Name\tGear\nGaki\t" + ",".join(["Tome"] * 900)))


def test_a_merged_cell_is_counted_for_each_of_its_rows(play):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(A=[["Name", "Notes"], ["Oni", "x" * 30_000], *[["Gaki"]] * 900])))
    book.active.merge_cells("B2:B902")
    book.save("merged.xlsx")
    assert TOO_MUCH in play.refused("import merged.xlsx")


def test_a_thousand_copies_with_an_ordinary_note_come_in(play):
    assert len(play(saved(f"Name,Notes,Copies\nGaki,{'x' * 2000},1000\n"))["added"]) == 1000


def test_json_of_very_many_small_values_is_refused_unparsed(play, refused_in_little_memory):
    text = '[{"a":0}' + ",{}" * 3_000_000 + "]"
    assert "2,000,000 values" in refused_in_little_memory(saved(text, "many.json"))
    with pytest.raises(Refusal, match="2,000,000 values"):
        read_pasted(play.campaign.scene, text)


def test_an_encounter_too_large_to_import_is_not_exported(play):
    play(f"add Gaki notes={LONG} copies=30", f"add Oni notes={LONG} copies=30")
    assert "over 20 MB" in play.refused("export all.json")


def test_a_workbook_past_a_limit_is_refused(play):
    assert "unpacks" in play.refused(saved(archive(padding=" " * 51_000_000), "packed.xlsx"))
    assert "spans" in play.refused(saved(ods(1_000_000, A=[["x"] * 90]), "repeated.ods"))
    book = openpyxl.Workbook()
    book.active["A1"], book.active["CA1000000"] = "Name", "stray"
    book.save("stray.xlsx")
    assert "spans" in play.refused("import stray.xlsx")


def test_cells_that_are_only_formatted_do_not_count(play):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(A=[["Name"], ["Oni"]])))
    book.active["CA1000000"].number_format = "0.00"
    book.save("formatted.xlsx")
    assert play("import formatted.xlsx")["added"] == ["Oni"]


ODS_ROW = "<t:table-row xmlns:t='t' t:number-rows-repeated='{0}'><t:table-cell value='1' t:number-columns-repeated='{0}'>{1}</t:table-cell></t:table-row>"  # noqa: E501


@pytest.mark.parametrize(
    "members",
    [
        {"sheet": "<c r='XFD4000'><v>1</v></c>"},
        {"sheet": '<x:c\nr = "xfd4000"><x:v>1</x:v></x:c>'},
        {"sheet": '<c note="a > b" r="&#88;FD4000"><is><t>1</t></is></c>'},
        {"sheet": '<row r="1000000">' + "<c><v>1</v></c>" * 50 + "</row>"},
        {f"sheet{number}": '<c r="Z40000"><v>1</v></c>' for number in range(2)},
        {"content": ODS_ROW.format(3000, "")},
    ],
    ids=["single quotes", "prefix, spacing and case", "escapes", "no references", "several sheets", "ods"],
)
def test_a_vast_sheet_is_refused_however_it_is_spelled(members):
    with pytest.raises(Refusal, match="spans over"):
        workbooks.from_workbook(archive(**members))


@pytest.mark.parametrize(
    "members",
    [
        {"content": ODS_ROW.format(1000, "a" * 100_000)},
        {"content": ODS_ROW.format(1000, '<text:s text:c="100000"/>')},
        {"sheet": '<row><c t="s"><v>1</v></c></row>' * 200, "strings": f"<si/><si><t>{LONG}</t></si>"},
    ],
    ids=["repeated letters", "repeated spaces", "shared"],
)
def test_text_counts_toward_the_unpacked_size_for_each_cell_that_shows_it(members):
    with pytest.raises(Refusal, match="unpacks to over"):
        workbooks.from_workbook(archive(**members))


@pytest.mark.parametrize(
    "xml", ['<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "<a>" * 300 + "</a>" * 300, "<a><c></a>"], ids=range(3)
)
def test_xml_that_cannot_be_measured_is_not_read(xml):
    with zipfile.ZipFile(data := io.BytesIO(xlsx(A=[["Name"], ["Oni"]])), "a") as book:
        book.writestr("xl/worksheets/sheet2.xml", xml)
    with pytest.raises(Refusal, match="not a readable xlsx or ods"):
        workbooks.from_workbook(data.getvalue())


def test_a_panic_in_the_spreadsheet_reader_is_a_refusal(monkeypatch):
    class Panicking:
        def from_filelike(self, data):
            raise BaseException("index out of bounds")

    monkeypatch.setattr("python_calamine.CalamineWorkbook", Panicking())
    with pytest.raises(Refusal, match="not a readable xlsx or ods"):
        workbooks.from_workbook(archive(content=""))
