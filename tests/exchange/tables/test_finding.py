"""Roll tables as books, spreadsheets and notes hold them."""

import datetime
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_companion.exchange import incoming
from gm_companion.exchange.reading import Choices
from gm_companion.exchange.tables import finding
from gm_companion.model.records import RollTable
from gm_companion.model.refusal import Refusal
from gm_companion.model.tables.ranges import range_text
from gm_companion.model.tables.rows import chances
from tests.exchange.spreadsheets import saved, xlsx


def reading_of(text, name=""):
    source = incoming.parse_text(text, name)
    if source.tables_beside:
        found = finding.only_plain(source.tables_beside(frozenset()))
        return finding.reading_of(found, name) if found.tables else None
    return source.as_tables()


def tables(text):
    reading = reading_of(text, "Pasted")
    return reading.command.tables if reading else ()


def told(table):
    rows = (f"{range_text(row)} {row.title}" + (f" [{row.text}]" if row.text else "") for row in table.rows)
    return f"{table.dice}: {'; '.join(rows)}"


def read(text):
    return " || ".join(map(told, tables(text)))


@pytest.mark.parametrize(
    "text",
    [
        "01–05\tFog\n06–99\tRain, then sun\n00\tSnow\n",
        "01-05 Fog\r\n06-99 Rain, then sun\r\n00 Snow",
        "1 - 5: Fog\n6 to 99: Rain, then sun\n100: Snow",
        "d%  Sky\n---------\n01—05   Fog\n06—99   Rain,\n        then sun\n00      Snow",
        "01-05\nFog\n06-99\nRain, then sun\n00\nSnow",
        "01–05\tFog\n06–99\tRain,\nthen sun\n00\tSnow",
        "- **01–05** Fog\n- **06–99** Rain, then sun\n- **00** Snow",
        "| d100 | Sky |\n|:-:|---|\n| 01–05 | **Fog** |\n| 06–99 | Rain, then sun |\n| 00 | [[Weather\\|Snow]] |",
        'Roll,Sky\n1-5,Fog\n6-99,"Rain, then sun"\n0,Snow',
        "Fog\t01–05\nRain, then sun\t06–99\nSnow\t00",
        "Sky;1D100\nFog;1-5\nRain, then sun;6-99\nSnow;100",
        "From\tTo\tSky\n1\t5\tFog\n6\t99\tRain, then sun\n100\t100\tSnow",
        "\tThe sky\t\n\t\t\n\td100\tResult\n\t'1-5\tFog\n\t6-99\tRain,\n\t\tthen sun\n\t00\tSnow",
        "０１～０５　Fog\n０６〜９９　Rain, then sun\n００　Snow",
        "d100 Sky\n01-05 Fog\n06-99 Rain, then sun\n\nd100 Sky\n00 Snow",
    ],
)
def test_a_table_keeps_its_printed_ranges(text):
    assert read(text) == "d100: 1–5 Fog; 6–99 Rain, then sun; 100 Snow"


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("1-2 A\n3-5 B\n6 C", "d6: 1–2 A; 3–5 B; 6 C"),
        ("1. A\n2. B\n3. C\n4. D\n5. E", "d5: 1 A; 2 B; 3 C; 4 D; 5 E"),
        ("1-10 A\n11-18 B\n19+ C", "d20: 1–10 A; 11–18 B; 19+ C"),
        ("2 or less A\n3-11 B\n12 or more C", "2d6: ≤2 A; 3–11 B; 12+ C"),
        ("6- Miss\n7-9 Cost\n10+ Hit", "2d6: ≤6 Miss; 7–9 Cost; 10+ Hit"),
        ("2-6 A\n7 B\n8-12 C", "2d6: 2–6 A; 7 B; 8–12 C"),
        ("3-9 A\n10-18 B", "3d6: 3–9 A; 10–18 B"),
        ("11-16 A\n21-46 B\n51-66 C", "d66: 11–16 A; 21–46 B; 51–66 C"),
        ("Roll 1d4+1d8\n2-6 A\n7-12 B", "d4+d8: 2–6 A; 7–12 B"),
        ("d12 Sky\n2-6 A\n7-12 B", "d12: 2–6 A; 7–12 B"),
        ("2d6\tSky\n11-36\tA\n41-66\tB", "d66: 11–36 A; 41–66 B"),
        ("1-8 A\n9-0 B", "d10: 1–8 A; 9–10 B"),
        ("00-49 A\n50-99 B", "d100: 1–49 A; 50–99 B; 100 A"),
        ("001-500 A\n501-000 B", "d1000: 1–500 A; 501–1000 B"),
        ("d6-3,Mood\n-2 to 0,A\n1-3,B", "d6-3: −2–0 A; 1–3 B"),
        ("d6\tSky\n1, 2\tA\n3 or 4\tB\n5/6\tC", "d6: 1–2 A; 3–4 B; 5–6 C"),
        ("20 A\n11-19 B\n1-10 C", "d20: 20 A; 11–19 B; 1–10 C"),
        ("天候表（２Ｄ６）\n４以下：嵐\n５～９：雨が\n降る\n１０以上：晴れ", "2d6: ≤4 嵐; 5–9 雨が降る; 10+ 晴れ"),
        ("60%\tA\n39%\tB\n1%\tC", "d100: 1–60 A; 61–99 B; 100 C"),
        ("1～3ゴブリン\n4～6オーク", "d6: 1–3 ゴブリン; 4–6 オーク"),
    ],
)
def test_the_dice_are_those_that_the_header_names_or_the_ranges_fit(text, table):
    assert read(text) == table


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("1-2 A purse of\n50 coins\n3-6 B", "d6: 1–2 A purse of 50 coins; 3–6 B"),
        ("1-2 A\n3-6 A purse of\n50 coins", "d6: 1–2 A; 3–6 A purse of 50 coins"),
        ("1 You meet\n2 wolves\n2 Rain\n3 Fog\n4 Sun", "d4: 1 You meet 2 wolves; 2 Rain; 3 Fog; 4 Sun"),
        ("1-3 You meet\n1d4 wolves and\n1-2 bears\n4-6 B", "d6: 1–3 You meet 1d4 wolves and 1-2 bears; 4–6 B"),
        ("1-3 A\n4-5 You meet\n1 wolf\n6 B", "d6: 1–3 A; 4–5 You meet 1 wolf; 6 B"),
        ("1 - 3 wolves\n2 - Rain\n3 - 2 bears\n4 - Sun", "d4: 1 3 wolves; 2 Rain; 3 2 bears; 4 Sun"),
        ("1 2 wolves\n2 1d6 bears\n3-4 Sun", "d4: 1 2 wolves; 2 1d6 bears; 3–4 Sun"),
        ("1-5 A\n6 Meet 7 dwarves", "d6: 1–5 A; 6 Meet 7 dwarves"),
        ("1-3 A one-\neyed mer\xad\nchant\n4-6 B", "d6: 1–3 A one-eyed merchant; 4–6 B"),
        ("1-3 Fog\n\nNobody sees.\n\n4-6 B\n\nPage footer", "d6: 1–3 Fog [Nobody sees.]; 4–6 B"),
    ],
)
def test_a_number_in_a_rows_words_begins_no_row(text, table):
    assert read(text) == table


@pytest.mark.parametrize(
    "text",
    [
        "d6 Sky d6 Sky\n1 Fog 4 Snow\n2 Meet 5 wolves  5 Hail\n3 Light rain 6 Hot sun",
        "1 Fog            4 Snow\n2 Meet 5 wolves  5 Hail\n3 Light          6 Hot\n  rain             sun",
        "1 Fog  3 Light rain  5 Hail\n2 Meet 5 wolves  4 Snow  6 Hot sun",
        "d6\tSky\td6\tSky\n1\tFog\t4\tSnow\n2\tMeet 5 wolves\t5\tHail\n3\tLight rain\t6\tHot sun",
        "1 Fog  2 Meet 5 wolves\n3 Light rain  4 Snow\n5 Hail  6 Hot sun",
        "1. Fog 2. Meet 5 wolves 3. Light rain 4. Snow 5. Hail 6. Hot sun",
        "1,Fog,,2,Meet 5 wolves\n3,Light rain,,4,Snow\n5,Hail,,6,Hot sun",
    ],
)
def test_columns_side_by_side_are_one_table(text):
    assert read(text) == "d6: 1 Fog; 2 Meet 5 wolves; 3 Light rain; 4 Snow; 5 Hail; 6 Hot sun"


def test_further_columns_go_into_the_text_with_their_headings():
    assert read("d6,Find,Notes\n1-3,Rope,Frayed\n4-6,Lamp,") == "d6: 1–3 Rope [Frayed]; 4–6 Lamp"
    assert read("Notes,Find,d6\nFrayed,Rope,1-3\n,Lamp,4-6") == "d6: 1–3 Rope [Frayed]; 4–6 Lamp"
    assert read("d6,Find,Number,Notes\n1-3,Rope,1-4,Frayed\n4-6,Lamp,7,") == (
        "d6: 1–3 Rope [Number: 1-4 · Notes: Frayed]; 4–6 Lamp [Number: 7]"
    )


def test_a_column_of_ranges_for_each_terrain_makes_a_table_of_each():
    text = "Forest\tHills\tEncounter\n01-30\t01-20\tWolf\n31-00\t—\tBear\n—\t21-00\tGoat"
    assert read(text) == "d100: 1–30 Wolf; 31–100 Bear || d100: 1–20 Wolf; 21–100 Goat"
    assert [table.name for table in tables(text)] == ["Forest", "Hills"]


@pytest.mark.parametrize("weights", [(3, 2, 1), (60, 5, 1)])
def test_weights_become_ranges_with_the_same_chances(weights):
    printed = finding.pasted_tables("Weight,Sky\n{},A\n{},B\n{},C".format(*weights))
    table, _ = finding.pasted_into(RollTable(), printed)
    assert chances(table) == [Fraction(weight, sum(weights)) for weight in weights]


def test_a_long_entry_is_titled_by_its_first_sentence_and_loses_nothing():
    story, unbroken = "They ask for a toll, and they take the horses of anyone who will not pay.", "word " * 200
    first, second = tables(f"1-3 Bandits. {story}\n4-6 {unbroken}")[0].rows
    assert (first.title, first.text, second.text) == ("Bandits", story, unbroken.strip())


@pytest.mark.parametrize(
    "dates",
    [
        ("2027-01-05", "2027-06-10", "2027-11-20"),
        ("2027-05-01", "2027-10-06", "2020-11-01"),
        ("5-Jan", "10-Jun", "20-Nov"),
        ("01-May", "06-Oct", "Nov-20"),
        ("1/5/2027", "6/10/2027", "11/20/2027"),
        ("1月5日", "6月10日", "11月20日"),
    ],
)
def test_ranges_that_a_spreadsheet_made_into_dates_are_read_back(dates):
    reading = reading_of("d20,Sky\n{},A\n{},B\n{},C".format(*dates), "")
    assert told(reading.command.tables[0]) == "d20: 1–5 A; 6–10 B; 11–20 C"
    assert "dates" in str(reading.command.notes[0])


@pytest.mark.parametrize(
    "text",
    [
        "Weather (d6)\n1-3 A\n4-6 B\nWind (d4)\n1-2 C\n3-4 D",
        "# Weather\n\n1-3 A\n4-6 B\n\n# Wind\n\n1-2 C\n3-4 D",
        "d6,Weather,d4,Wind\n1-3,A,1-2,C\n4-6,B,3-4,D",
        "d6,Weather\n1-3,A\n4-6,B\n,\nd4,Wind\n1-2,C\n3-4,D",
        "## Weather\n\n|d6|Result|\n|-|-|\n|1-3|A|\n|4-6|B|\n\nWords.\n\n|`dice: 1d4`|Wind|\n|-|-|\n|1-2|C|\n|3-4|D|",
    ],
)
def test_several_tables_come_in_each_under_its_name(text):
    assert read(text) == "d6: 1–3 A; 4–6 B || d4: 1–2 C; 3–4 D"
    assert [table.name for table in tables(text)] == ["Weather", "Wind"]


@pytest.mark.parametrize(
    "text",
    [
        "Weight,Name\n300,Oni\n50,Aoi",
        "Name,Side\nOni,enemy\nAoi,ally",
        "#,Name,Courage\n1,Oni,3\n2,Aoi,2\n3,Ren,1\n4,Gaki,0",
        "\tName\tCourage\n1\tOni\t3\n2\tAoi\t2",
        "Roll,Name\n17,Oni\n12,Aoi\n5,Ren",
        "Name,d20\nOni,17\nAoi,12\nRen,5",
        "Copies,Name\n1-3,Oni\n2-4,Gaki\n1,Ren",
        "| No. | Monster |\n|-|-|\n| 1 | Oni |\n| 2 | Gaki |",
        "2 goblins\n3 wolves",
        "1\n2\n3",
        "",
    ],
)
def test_a_roster_or_a_list_is_not_taken_for_a_table(text):
    assert not tables(text)


def test_a_range_that_runs_backwards_and_too_many_rows_are_refused():
    with pytest.raises(Refusal, match="15–12 runs backwards"):
        tables("d20,Sky\n1-4,A\n5-6,B\n7-8,C\n9-11,D\n15-12,E\n16-18,F\n19-20,G")
    with pytest.raises(Refusal, match="at most 1,000 rows"):
        tables("\n".join(f"{number} Row" for number in range(1, 1002)))
    with pytest.raises(Refusal, match="at most 20,000 lines"):
        tables("\n".join(f"{number} Row" for number in range(1, 30_000)))


@given(
    st.sampled_from((6, 20, 100)).flatmap(
        lambda sides: st.tuples(st.just(sides), st.sets(st.integers(1, sides - 1), min_size=1, max_size=12))
    ),
    st.sampled_from(("-", "–", " – ", "～")),
    st.sampled_from(("\t", " ", ": ", ",", " | ")),
    st.sampled_from(("Rain", "3 wolves", "1d4 wolves", "Lose 10 coins", "狼")),
)
def test_any_ranges_come_back_as_they_were_printed(cuts, dash, between, words):
    sides, tops = cuts[0], [*sorted(cuts[1]), cuts[0]]
    ranges = list(zip([1, *(top + 1 for top in tops)], tops, strict=False))
    lines = [f"{low}{dash}{high}" if low < high else str(low) for low, high in ranges]
    (table,) = tables("\n".join([f"d{sides}{between}Sky", *(line + between + words for line in lines)]))
    assert [(row.low, row.high, row.title) for row in table.rows] == [(*each, words) for each in ranges]
    assert table.dice == f"d{sides}"


@given(
    st.lists(st.sampled_from([*'0123456789\n\n\n\t,|-–+ x#"', "00", "d6", "d0", "  ", "Jan", "\n|-|-|\n"]), max_size=40)
)
def test_any_text_gives_tables_or_a_refusal(pieces):
    try:
        made = finding.reading_of(finding.in_text("".join(pieces)), "").command.tables
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert all(table.name and table.rows for table in made)


def test_a_typed_import_adds_a_table_beside_its_namesake_and_tells_of_gaps(play, tmp_path):
    (tmp_path / "Road.txt").write_text("1-2 Nothing\n3 Monks\n4 Crows\n6 An oni\n", encoding="utf-8")
    play(f'import "{tmp_path / "Road.txt"}"')
    reply = play(f'import "{tmp_path / "Road.txt"}"')
    assert reply["tables"] == [{"name": "Road 2", "dice": "d6", "rows": 4}]
    assert reply["notes"] == ["Road 2: Gap at 5"]
    assert play('table "Road 2" dice=6')["row"] == "An oni"
    assert not play.campaign.scene.units


def test_each_sheet_of_a_workbook_is_a_table_under_its_name(play, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Forest"
    for row in (("d20", "Encounter"), (datetime.date(2027, 1, 12), "Deer"), ("13-19", "Boar"), (20, "Tengu")):
        book.active.append(row)
    coast = book.create_sheet("Coast")
    for row in (("1-3 Gulls",), ("4-6 Wreck",)):
        coast.append(row)
    book.save(tmp_path / "tables.xlsx")
    assert play(f'import "{tmp_path / "tables.xlsx"}"')["added"] == ["Forest", "Coast"]
    assert [play(line)["row"] for line in ("table Forest dice=12", "table Coast dice=4")] == ["Deer", "Wreck"]


@pytest.mark.parametrize(
    "text",
    [
        "d6,Name,Side,Courage\n1,Oni,enemy,3\n2,Aoi,ally,1",
        "| d4 | Monster | Rank |\n|-|-|-|\n| 1-3 | Oni | elite |\n| 4 | Aoi | lord |",
        "Name,Courage,Range\nOni,3,1\nAoi,1,2",
        "Name,Roll,Courage\nOni,12,3\nAoi,11,1",
        "Level,Name,Courage\n1-2,Oni,3\n3-4,Aoi,1",
        "Wave 1 (d6),,\n#,Name,Courage\n1,Oni,3\n2,Aoi,1",
        "d20,Name,Courage\n5-1,Oni,3\n6-20,Aoi,1",
        'Name,Notes\nOni,"Tactics:\n1 charge\n2 flee\n3 hide"\nAoi,waits',
        'Name,Notes\nOni,"Roll d6:\n1-3 charge\n4-6 flee"\nAoi,waits',
        'Name,Notes\nOni,"| d6 | Act |\n|---|---|\n| 1-3 | run |\n| 4-6 | hide |"\nAoi,waits',
    ],
)
def test_a_roster_comes_in_as_units_though_it_holds_dice_or_ranges(play, text):
    reply = play(saved(text))
    assert (reply["added"], "tables" in reply) == (["Oni", "Aoi"], False)


def test_a_sheet_of_stats_with_a_column_for_a_die_comes_in_as_units(play):
    book = xlsx(Foes=[["d6", "Name", "Courage"], [1, "Oni", 3], [2, "Aoi", 1]])
    reading = incoming.read_bytes(play.campaign.scene, book, ".xlsx")
    assert (reading.kind, reading.count, reading.ignored) == ("roster", 2, ("d6",))


@pytest.mark.parametrize(
    "text",
    [
        "d4,Name\n1-3,Oni\n4,Aoi",
        "Name,d4\nOni,1-3\nAoi,4",
        "From,To,Name\n1,3,Oni\n4,4,Aoi",
        "d4,Name,Qty,Location,Faction,Notes\n1-3,Oni,1d4,Road,Hostile,Loud\n4,Aoi,1,Inn,Friendly,",
        "d4,Who,Tests\n1-3,Monster,Courage\n4,Aoi,Beauty",
    ],
)
def test_a_table_of_names_or_encounters_comes_in_as_a_table(play, text):
    assert [(table["dice"], table["rows"]) for table in play(saved(text))["tables"]] == [("d4", 2)]


@pytest.mark.parametrize("foot", ["42", "7", "3", "\n142\n", "Page 42", "p. 42", "– 42 –", "４２"])
@pytest.mark.parametrize(
    "text", ["1-3 Fog\n4-6 Rain", "d6 Sky\r\n1-3 Fog\r\n4-6 Rain\r", "d6\tSky\n1-3\tFog\n4-6\tRain"]
)
def test_a_page_number_under_a_table_is_left_out_with_a_note(text, foot):
    command = reading_of(f"{text}\n{foot}", "").command
    assert [told(table) for table in command.tables] == ["d6: 1–3 Fog; 4–6 Rain"]
    assert ["page number" in str(note) for note in command.notes] == [True]


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("d6\tSky\n1-2\tFog\n3-5\tRain\n6", "d6: 1–2 Fog; 3–5 Rain; 6 "),
        ("1-3\nNothing\n4-6\n50", "d6: 1–3 Nothing; 4–6 50"),
        ("1-3\nRope\n15\n4-6\nLamp\n50", "d6: 1–3 Rope 15; 4–6 Lamp 50"),
    ],
)
def test_a_last_number_that_belongs_to_the_table_is_no_page_number(text, table):
    assert read(text) == table


@pytest.mark.parametrize(
    "text",
    [
        "d6 Sky\n1-3 Fog\n42\nd6 Sky\n4-6 Rain",
        "d6\tSky\n1-3\tFog\n42\nd6\tSky\n4-6\tRain",
        "d6 Sky\n1-3 Fog\n\n42\n\n4-6 Rain",
        "d6 Sky\n1-3 Fog\n4-6 Rain\n42\n\nd4 Wind\n1-2 A\n3-4 B",
    ],
)
def test_a_page_number_between_rows_or_tables_is_left_out_with_a_note(text):
    command = reading_of(text, "").command
    assert told(command.tables[0]) == "d6: 1–3 Fog; 4–6 Rain"
    assert list(map(str, command.notes)) == ['Sky: "42" is taken for a page number, and left out']


def test_a_range_may_bear_a_footnotes_mark():
    assert read("d20,Sky\n1-10¹,Fog\n11-19*,Rain\n20†,Snow") == "d20: 1–10 Fog; 11–19 Rain; 20 Snow"


@pytest.mark.parametrize(
    "text",
    [
        "d6\tSky\n1,3,5\tRain\n2\tFog\n4\tSun\n6\tSnow",
        'd6,Sky\n2,Fog\n"1, 3, 5",Rain\n4,Sun\n6,Snow',
        "| d6 | Sky |\n|---|---|\n| 1, 3 or 5 | Rain |\n| 2 | Fog |\n| 4 | Sun |\n| 6 | Snow |",
    ],
)
def test_a_row_for_scattered_faces_becomes_a_row_for_each(text):
    assert read(text) == "d6: 1 Rain; 2 Fog; 3 Rain; 4 Sun; 5 Rain; 6 Snow"


SKY = "## Sky\n| d6 | Sky |\n|---|---|\n| 1-3 | Fog |\n| 4-6 | Rain |\n"
ROAD = "## Road (d4)\n1. 2 monks\n2. 1d4 bandits\n3. 3-4 pilgrims\n4. Fox\n"


def notes(text):
    return tuple(map(str, reading_of(text).command.notes))


@pytest.mark.parametrize("parts", [(SKY, ROAD), (ROAD, SKY), (SKY, ROAD, SKY)])
@pytest.mark.parametrize("between", ["", "\n"])
def test_a_note_gives_its_lists_as_well_as_its_tables_in_order(parts, between):
    wanted = {
        SKY: ("Sky", "d6: 1–3 Fog; 4–6 Rain"),
        ROAD: ("Road", "d4: 1 2 monks; 2 1d4 bandits; 3 3-4 pilgrims; 4 Fox"),
    }
    text = between.join(parts)
    assert [(table.name, told(table)) for table in tables(text)] == [wanted[part] for part in parts]
    assert notes(text) == ()


def test_a_list_with_no_dice_beside_a_table_is_left_out_with_a_note():
    text = f"{SKY}\n## To do\n1. Print maps\n2. Buy tea\n"
    assert (len(tables(text)), notes(text)) == (
        1,
        ('Left out, as not plainly a roll table: "To do". To import one, paste it by itself',),
    )


def test_a_heading_names_the_dice_of_the_table_under_it():
    assert read("## Sky (d8)\n| Roll | Sky |\n|---|---|\n| 1-3 | Fog |\n| 4-6 | Rain |").startswith("d8")


@pytest.mark.parametrize("between", [" ", "\t"])
@pytest.mark.parametrize(
    "foot",
    ["Chapter 3 | Weather 42", "CHAPTER 3: WEATHER 42", "42 | Weather", "42 Chapter 3", "Sky • 42", "Page 4 of 12"],
)
@pytest.mark.parametrize("text", ["1-3_Fog\n4-6_Rain\n{}", "1-2_Fog\n{}\n3_Fog\n4-6_Rain"])
def test_the_foot_of_a_page_is_left_out_with_a_note(text, foot, between):
    text = text.replace("_", between).format(foot)
    assert {row.title for row in tables(text)[0].rows} == {"Fog", "Rain"}
    assert [foot in note and "left out" in note for note in notes(text)] == [True]


@pytest.mark.parametrize(
    ("end", "title", "noted"),
    [
        ("Rain\nTravel is slow", "Rain", ["left out"]),
        ("A messenger of Lord\nTakeda", "A messenger of Lord Takeda", ["rest of the last row"]),
        ("Rain on the\nTokaido", "Rain on the Tokaido", []),
        ("Rain\nand wind", "Rain and wind", []),
        ("Rain, see\nChapter 3, page 42", "Rain, see Chapter 3, page 42", []),
        ("Toll of\n1,200 mon", "Toll of 1,200 mon", []),
    ],
)
def test_a_line_under_the_last_row_joins_it_in_silence_only_if_it_goes_on_from_it(end, title, noted):
    text = f"1-3 Fog lies thick on the road\n4-6 {end}"
    assert tables(text)[0].rows[-1].title == title
    assert all(words in note for words, note in zip(noted, notes(text), strict=True))


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("d6 Sky\n1,3,5 Rain\n2 Fog\n4 Sun\n6 Snow", "d6: 1 Rain; 2 Fog; 3 Rain; 4 Sun; 5 Rain; 6 Snow"),
        ("1, 3 rain and\nwind\n2 or 4: fog", "d4: 1 rain and wind; 2 fog; 3 rain and wind; 4 fog"),
        ("1,2 Rain\n3-6 Fog", "d6: 1–2 Rain; 3–6 Fog"),
        ("1,2 Goblins\n2,3 Wolves\n3,5 Bears\n4,6 Rats", "d4: 1 2 Goblins; 2 3 Wolves; 3 5 Bears; 4 6 Rats"),
    ],
)
def test_a_line_may_list_its_faces(text, table):
    assert read(text) == table


def test_listed_faces_that_do_not_fit_are_noted():
    assert '"1,3,5 Rain" is not taken for a row' in notes("1,3,5 Rain\n1-3 Fog\n4-6 Sun")[0]


def test_lines_that_look_like_a_pages_foot_stay_where_the_whole_table_is_written_so():
    (table,) = finding.in_text("d6 Foes\n1 • Wolf\n2 • Bear\n4 • Boar\n").tables
    assert [row.range.low for row in table.rows] == [1, 2, 4]
    assert "30" in read("d3 Foes\n1 Wolf\nHP • 12\n2 Bear\nHP • 30\n3 Boar\nHP • 9\n")


def test_a_heading_names_the_table_below_it_however_plain_it_is():
    (table,) = tables("## Names\n\n| d6 | Name |\n|--|--|\n| 1-3 | Ann |\n| 4-6 | Bo |\n")
    assert table.name == "Names"


@pytest.mark.parametrize(
    "text", ["d6,Result\n", "d20\tWeather", "Omens\n\nRoll;Result\n", "| d6 | Sky |\n|-|-|\n", "d100 Rumours"]
)
def test_a_table_with_only_a_header_is_refused_for_having_no_rows(play, text):
    assert "The roll table has a header" in play.refused(saved(text, "omens.txt"))
    with pytest.raises(Refusal, match="but no rows under it"):
        incoming.read(play.campaign.scene, incoming.parse_text(text), Choices(attended=True))


@pytest.mark.parametrize("text", ["d6,Weather\n1-3,\n4-6,\n", "d6\n1-3\n4-6\n", "d6,Weather\nlow,Fog\nhigh,Rain\n"])
def test_a_table_whose_rows_lack_ranges_or_words_is_refused_for_that(play, text):
    assert 'headed as a roll table, by "d6"' in play.refused(saved(text))
