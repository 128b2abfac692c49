"""Spreadsheets that were made for a GM's own use, and not for this app."""

import json

import pytest

from gm_companion import content
from gm_companion.exchange import incoming
from gm_companion.exchange.reading import NO_HEADER, Choices
from gm_companion.exchange.roster.cell_values import CellReader, number_in
from gm_companion.exchange.roster.columns import NOT_FIELDS
from gm_companion.exchange.roster.vocabulary import game_vocabulary
from gm_companion.model.records import Template
from gm_companion.model.refusal import Refusal
from tests.exchange.spreadsheets import saved, xlsx


@pytest.fixture
def exigency(new_play):
    return new_play("exigency")


def values(sheet, *fields):
    return [sheet[field] for field in fields]


def imported(play, text, **choices):
    reading = incoming.read(play.campaign.scene, incoming.parse_text(text), Choices(attended=True, **choices))
    return incoming.bring_in(play.campaign, reading).reply


def test_a_sheet_as_a_gm_types_it_comes_in_whole(exigency, sheets):
    reply = exigency(
        saved(
            "Docks - night 2,,,,,,,,,\n,,,,,,,,,\n"
            "NPC,Qty,Faction,Agility,Hit Points,Armor,Skills,Weapon,Location,Notes\n"
            'Lookout,x2,Hostile,5,8 hp,Light,"Ranged 2, Sense 1",Flare gun (1d6; burns),Pier,Sleepy\n'
            'Foreman,1,Friendly,2,7/14,3 (coat),"Melee: 3; Juggling 2",Hammer (rusty),Pier,\n'
            "Clerk,-,Neutral,n/a,,—,Tech,none,,\n"
        )
    )
    assert (reply["added"], reply["ignored"]) == (["Lookout 1", "Lookout 2", "Foreman", "Clerk"], [])
    lookout, _, foreman, clerk = sheets(exigency)
    assert values(lookout, "side", "agi", "hp", "armour", "ranged", "sense") == ["enemy", "5", "8", "2", "2", "1"]
    assert values(lookout, "gear", "law") == ["", "Sleepy\nWeapon: Flare gun (1d6; burns)"]
    assert values(foreman, "side", "hp", "hp-left", "armour", "melee") == ["ally", "14", "7", "3", "3"]
    assert values(foreman, "gear", "law") == ["Hammer", "Skills: Juggling 2"]
    assert values(clerk, "side", "armour", "tech", "gear") == ["enemy", "0", "1", ""]
    for note in (
        'Row 4, column B (Qty): "x2" is read as 2',
        'Row 6, column C (Faction): "Neutral" is read as enemy',
        'Rows 4, 5, column I (Location): the map has no "Pier", so whoever is there starts with their side',
    ):
        assert note in reply["notes"]


@pytest.mark.parametrize(
    "header",
    [
        "Monster,Hit Points",
        "Character Name,Max HP",
        "Crew Member Name,HP (max)",
        "**Creature**,MaxHP",
        "canonical_name,hit_points",
        "Name:,Health",
        "名前,最大HP",
        "キャラクター名,体力",
        "이름,체력",
        "이름 (Name),체력 (HP)",
    ],
)
def test_usual_headings_are_known(exigency, sheets, header):
    assert exigency(saved(f"{header}\nRaider,9\n"))["ignored"] == []
    assert values(sheets(exigency)[0], "name", "hp") == ["Raider", "9"]


@pytest.mark.parametrize("text", ["名前,陣営,勇,非表示\n葵,味方,2,○", "이름,진영,용,숨김\n葵,아군,2,예"])
def test_choices_are_known_in_japanese_and_korean(play, sheets, text):
    assert play(saved(text))["notes"] == []
    assert values(sheets(play)[0], "side", "courage", "hidden") == ["ally", "2", "yes"]


@pytest.mark.parametrize("header", ["Monster,Name", "Monster,Character Name"])
def test_the_surest_heading_is_the_name(play, header):
    reply = play(saved(f"{header}\nother,Aoi\n"))
    assert (reply["added"], reply["ignored"]) == (["Aoi"], [header.split(",")[0]])


@pytest.mark.parametrize("text", ["King,Person\nBear,Monster\nDeer,Beast", "Bear,Monster\nDeer,Monster"])
def test_a_row_that_merely_holds_a_heading_is_no_header(play, text):
    assert "no header has a Name" in play.refused(saved(text))


def test_every_word_that_imports_know_stands_for_a_field_or_a_choice(new_play, game):
    reader = CellReader(new_play(game).campaign.scene)
    for path in ("headings.toml", f"{game}/headings.toml"):
        words = content.toml(path)
        assert {*words["headings"], *words["likely-headings"]} <= {*reader.fields, *NOT_FIELDS}
        for field, choices in (*words["values"].items(), *words.get("nearest-values", {}).items()):
            assert set(choices) <= set(reader.form("hidden" if field == "flag" else field).choices(reader.scene))
    assert set(game_vocabulary(game).skills.groups) <= {field.group for field in reader.fields.values()}


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[(text, "11") for text in ("11 (2d8+2)", "2d8+2 (11)", "x11", "11x", "×１１", "AC 11", "11 ft.", "11体")],
        ("−2 (cursed)", "-2"),
        ("+3 to hit", "3"),
        *[(text, "1200") for text in ("1,200", "1\xa0200 hp")],
        *[(text, None) for text in ("#DIV/0!", "Err:502", "=B2")],
        *[(text, None) for text in ("2d8", "d6", "1d4 rats", "2-3", "1.5", "1.200", "1,20", "10k", "50%", "(3)")],
        *[(text, None) for text in ("2-Jan", "Jan 2", "1月2日", "1/4", "3 or 4", "minus 2", "lots", "?", "1万")],
    ],
)
def test_a_number_among_words_is_read_only_if_it_is_the_only_one_and_whole(text, number):
    assert number_in(text) == number


@pytest.mark.parametrize("heading", ["HP", "Hit Points"])
def test_an_unreadable_cell_in_a_column_of_numbers_refuses_a_typed_import(exigency, heading):
    assert f"Row 2, column B ({heading})" in exigency.refused(saved(f"Name,{heading}\nWolf,2d8\n"))


def test_a_column_in_which_nothing_fits_is_ignored(play):
    reply = play(saved("Name,Speed,Count,Party\nWolf,40 ft.,2d4,in the reeds\nBat,-,a swarm,\n"))
    assert (reply["added"], reply["ignored"]) == (["Wolf", "Bat"], ["Speed", "Count", "Party"])
    assert reply["notes"][0].startswith('Column B (Speed) is ignored: "40 ft."')


def test_a_cell_that_fits_no_choice_of_a_guessed_column_is_left_out_with_a_note(play):
    reply = play(saved("Name,Faction\nAoi,Friendly\nOni,Crane Clan\n"))
    assert reply["notes"] == ['Row 3, column B (Faction): "Crane Clan" is no choice for Side, and is left out']


def test_a_roll_that_the_fight_will_make_is_ignored_before_it_starts(exigency):
    assert exigency(saved("Name,Initiative\nRaider,14\n"))["ignored"] == ["Initiative"]


def test_a_list_of_skills_yields_to_a_skills_own_column(play, sheets):
    play(saved('Name,Archery,Skills\nAoi,saint,"Archery novice, Fighting Spirit (master), Riding"\n'))
    assert values(sheets(play)[0], "archery", "fighting-spirit", "riding") == ["saint", "master", "novice"]


def test_several_columns_of_gear_or_notes_are_gathered(exigency, sheets):
    exigency(saved("Name,Weapon,Equipment,Notes,Tactics\nRaider,Knife,Hammer,Loud,Flees early\n"))
    assert values(sheets(exigency)[0], "gear", "law") == ["Knife, Hammer", "Loud\nTactics: Flees early"]


def test_many_noted_cells_make_few_notes(exigency):
    notes = exigency(saved("Name,HP\n" + "".join(f"Rat,{n} hp\n" for n in range(1, 101))))["notes"]
    assert notes[8:] == ["Column B (HP) has such notes on 92 more of its cells"]


@pytest.mark.parametrize("text", ["n/a", "—", "-", "なし"])
def test_text_that_looks_like_a_blank_survives_an_export(play, new_play, sheets, text):
    play(f'add "{text}" notes="{text}"', "export out.csv")
    (other := new_play())("import out.csv")
    assert values(sheets(other)[0], "name", "law") == [text, text]


@pytest.mark.parametrize("last", ['"far"', "far", '"far, far\naway" '])
def test_a_stray_quote_swallows_no_rows(exigency, last):
    reply = exigency(saved(f'Name,HP,Notes\nRaider,9,"loud\nDrone,4,quiet\nSniper,5,{last}\n'))
    assert reply["added"] == ["Raider", "Drone", "Sniper"]
    assert reply["notes"][0].startswith("Row 2, column C (Notes): a double quote is opened")


def test_two_stray_quotes_that_enclose_rows_are_told_of(exigency):
    reply = exigency(saved('Name,Notes,HP\nRaider,"loud,9\nDrone,quiet,4\nSniper,stands 6\'2",5\n'))
    assert "Row 2, column B (Notes): its double quotes enclose several lines" in reply["notes"][0]


def test_a_markdown_table_in_a_cell_is_only_that_cells_text(play, sheets):
    play(saved('Name,Notes\nOni,"| Name | b |\n|---|---|\n| Gaki | 2 |"\n'))
    assert [sheet["name"] for sheet in sheets(play)] == ["Oni"]


def test_a_markdown_table_goes_on_after_a_break_until_another_begins(play):
    reply = play(saved("| Name |\n|-|\n| Oni |\n\n**Bosses**\n| Tengu |\n\nthis | that\n\n| Name |\n|-|\n| Aoi |\n"))
    assert reply["added"] == ["Oni", "Tengu"]
    assert "and not Table at line 10" in reply["notes"][0]


def test_a_total_is_known_by_any_column_that_it_adds_up(exigency):
    assert exigency(saved('Name,HP,XP\nThug,9,"1,000"\nRat,2,50\nTotals,20,"1,050"'))["added"] == ["Thug", "Rat"]
    assert exigency(saved("Name,HP\nOni,9\nTotal,20"))["added"] == ["Oni", "Total"]


def test_a_number_in_a_name_is_kept_by_its_copies(play):
    added = play(saved("Name,Copies\nPatrol 88,2\nMark 4,\nMark 4,\n"))["added"]
    assert added == ["Patrol 88 1", "Patrol 88 2", "Mark 4", "Mark 4 2"]


@pytest.mark.parametrize("status", [{"value": 14, "max": 0}, {"value": "14"}, {"value": "14 (tough)", "max": ""}])
def test_a_ccfolia_pool_with_no_maximum_keeps_its_value(exigency, sheets, status):
    piece = {"kind": "character", "data": {"name": "Courier", "status": [{"label": "HP", **status}]}}
    assert exigency(saved(json.dumps(piece), "piece.json"))["ignored"] == []
    assert values(sheets(exigency)[0], "hp", "hp-left") == ["14", "14"]


def test_what_is_left_raises_a_maximum_only_if_the_row_gives_none(exigency, sheets):
    assert "more than the maximum" in exigency.refused(saved("Name,HP,Current HP\nRaider,9,40\n"))
    exigency(saved("Name,Current HP\nRaider,40\n"))
    assert values(sheets(exigency)[0], "hp", "hp-left") == ["40", "40"]


def test_the_gms_choices_set_columns_skip_rows_and_mend_cells(play, sheets):
    text = "Who,Guts,CR,Side\nAoi,lots,1/4,ally\nOni,1,2,ally\n"
    columns = {0: "name", 1: "courage", 2: "law", 3: ""}
    assert imported(play, text, columns=columns, rows={3: False}, mended={(2, 1): "3"})["ignored"] == ["Side"]
    assert [values(each, "name", "courage", "law", "side") for each in sheets(play)] == [
        ["Aoi", "3", "CR: 1/4", "enemy"]
    ]


@pytest.mark.parametrize(
    ("text", "choices"),
    [("# my list\nAoi,4\nOni,5\n", {"rows": {1: False}}), ("Who;Guts\nAoi;4\nOni;5", {}), ("Aoi\nOni", {})],
)
def test_with_a_gm_to_see_it_the_name_is_guessed_from_the_cells(play, text, choices):
    assert imported(play, text, **choices)["added"] == ["Aoi", "Oni"]


def test_the_gm_may_say_that_there_is_no_header(play):
    assert imported(play, "Monster\nOni", header=NO_HEADER)["added"] == ["Monster", "Oni"]


def test_a_remembered_heading_that_this_campaign_has_no_field_for_is_ignored(exigency):
    assert imported(exigency, "Name,Piloting\nAda,2", remembered={"piloting": "pilot"})["ignored"] == ["Piloting"]


def test_a_sheet_headed_name_is_read_before_one_that_is_only_likely(play):
    assert play(saved(xlsx(Loot=[["Monster"], ["gold"]], Foes=[["Name"], ["Oni"]]), "a.xlsx"))["added"] == ["Oni"]


def entries(play, *names):
    return [entry for entry in play.campaign.state.of(Template).values() if entry.name in names]


def test_rows_go_to_the_library_as_one_step_and_only_once(play, sheets):
    text = "Name,Side,Courage,Copies,Wounds left,Gear\nFerryman,ally,2,5,1,Katana\n"
    assert imported(play, text, to_library=True)["added"] == ["Ferryman"]
    assert sheets(play) == []
    assert imported(play, text, to_library=True)["skipped"] == ["Ferryman"]
    play("summon Ferryman")
    (sheet,) = sheets(play)
    assert values(sheet, "side", "courage", "gear") == ["ally", "2", "Katana"] and sheet["wounds-left"] != "1"
    play("undo", "undo", "undo")
    assert entries(play, "Ferryman") == []


def test_the_library_takes_more_rows_than_an_encounter(play):
    text = "Name\n" + "".join(f"Beast no{number}\n" for number in range(1200))
    assert len(imported(play, text, to_library=True)["added"]) == 1200


def test_a_ccfolia_character_goes_to_the_library(play):
    piece = {"kind": "character", "data": {"name": "Ferryman", "params": [{"label": "勇", "value": "2"}]}}
    imported(play, json.dumps(piece), to_library=True)
    assert [entry.character.sheet.courage for entry in entries(play, "Ferryman")] == [2]


@pytest.mark.parametrize("heading", ["Description (secret)", "Description (GM only)", "Looks [true]", "外見（非公開）"])
def test_a_description_that_is_headed_for_the_gm_goes_in_the_gm_notes(play, sheets, heading):
    play(saved(f"Name,Description (short),{heading}\nMonk,Old,An oni"))
    assert values(sheets(play)[0], "scent", "law") == ["Description (short): Old", f"{heading}: An oni"]


@pytest.mark.parametrize("header", ["HP (current),HP (max)", "HP (left),HP", "Hit Points [current],Hit Points (max)"])
def test_a_word_in_brackets_tells_what_is_left_from_the_maximum(exigency, sheets, header):
    assert exigency(saved(f"Name,{header}\nRaider,3,10"))["ignored"] == []
    assert values(sheets(exigency)[0], "hp-left", "hp") == ["3", "10"]


def test_a_footnotes_mark_is_no_digit(exigency, sheets):
    reply = exigency(saved("Name,HP\nRaider,12¹\nDrone,4/9²"))
    assert [values(sheet, "hp-left", "hp") for sheet in sheets(exigency)] == [["12", "12"], ["4", "9"]]
    assert 'Row 2, column B (HP): "12¹" is read as 12' in reply["notes"]
    assert "whole number" in exigency.refused("set Raider hp=10²")


def fields_of(play, text, **choices):
    reading = incoming.read(play.campaign.scene, incoming.parse_text(text), Choices(**choices))
    return [column.field for column in reading.spreadsheet.columns]


@pytest.mark.parametrize(
    ("title", "cells", "field"),
    [
        ("Type", "Lord|Elite|Elite|boss", "rank"),
        ("Class", "Minion|Elite", "rank"),
        ("Job", "Ninja|Ronin", "class"),
        ("Where", "Enemy Rear|river|Ally Front|hut", "zone"),
        ("Mood", "Hostile|Friendly", "side"),
        ("Type", "Lord|undead|beast", ""),
        ("Grade", "E|L", ""),
        ("Build", "light|heavy", ""),
        ("Cooking", "novice|master", ""),
        ("Flies", "yes|no", ""),
        ("#", "1|3|1|2 (if alarm)", "copies"),
        *[("#", cells, "") for cells in ("1|2|3", "7|2|4", "1|1|2|2", "1|2|3|1|2", "3|1|3|A")],
        ("Cou", "+3|1", "courage"),
        ("Phys.", "2|0", "physique"),
        ("Pre", "dawn|dusk", ""),
        ("Co", "1|2", ""),
        ("AKA", "The Fox|Red", "alias"),
    ],
)
def test_a_column_is_told_from_its_cells_where_they_are_plain(play, title, cells, field):
    rows = "".join(f"Oni,{cell}\n" for cell in cells.split("|"))
    assert fields_of(play, f"Name,{title}\n{rows}", attended=True) == ["name", field]


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Name,From,To\nOni,Enemy Rear,Ally Front", {}),
        ("Name,Dex,Wis\nOni,12,14", {}),
        ("Name,Type,Loot\nOni,Lord,rice", {"columns": {1: ""}}),
        ("Name,Type,Loot\nOni,Lord,rice", {"remembered": {"type": ""}}),
        ("Name,Where,Loot\nOni,Enemy Rear,rice", {"to_library": True}),
    ],
)
def test_cells_tell_nothing_against_a_rival_or_the_gm(play, text, choices):
    assert fields_of(play, text, **choices) == ["name", "", ""]


RANKS = "Name,Type\nOni,Lord\nKappa,Elite\nNue,boss"


@pytest.mark.parametrize("choices", [{}, {"columns": {1: "rank"}}, {"remembered": {"type": "rank"}}])
def test_a_bad_choice_is_bad_in_the_preview_however_its_column_was_settled(play, choices):
    with pytest.raises(Refusal, match=r"Row 4, column B .*boss"):
        imported(play, RANKS, **choices)


def test_a_remembered_column_is_as_strict_as_a_chosen_one(play):
    with pytest.raises(Refusal, match=r"Row 3, column B .*boss"):
        imported(play, "Name,Kind\nOni,Lord\nNue,boss", remembered={"kind": "rank"})


def test_a_typed_import_tells_of_a_column_that_it_took_by_its_cells(play):
    assert play(saved(RANKS))["notes"] == [
        "Column B (Type) is taken for Rank, going by its cells",
        'Row 4, column B (Type): "boss" is no choice for Rank, and is left out',
    ]


@pytest.mark.parametrize("title", ["Visible", "Shown?", "Revealed"])
def test_visible_is_the_opposite_of_hidden(new_play, game, sheets, title):
    play = new_play(game)
    play(saved(f"Name,{title}\nSniper,no\nGuard,yes\nDrone,☐\nCook,"))
    assert [sheet["hidden"] for sheet in sheets(play)] == ["yes", "no", "yes", "yes"]
    imported(play, f"Name,{title}\nSpy,no\nMole,later")
    assert sheets(play)[-1]["hidden"] == "yes"


@pytest.mark.parametrize("divider", ["--- wave 2 ---,", ",== Later ==", "*** Boss ***,-", "——— wave 2,"])
def test_a_divider_is_left_out_with_a_note(play, divider):
    reply = imported(play, f"Name,Courage\nOni,1\n{divider}\n-- Nue --,2")
    assert (reply["added"], reply["notes"]) == (["Oni", "-- Nue --"], ["Row 3 is a divider, and is left out"])


def test_a_divider_comes_in_if_the_gm_ticks_it(play):
    assert imported(play, "Name,Courage\nOni,1\n-- Nue --,", rows={3: True})["added"] == ["Oni", "-- Nue --"]


def test_mending_a_cell_leaves_its_column_what_it_was_taken_for(play):
    assert fields_of(play, "Name,#\nOni,1\nKappa,3\nNue,1", mended={(4, 1): "4"}) == ["name", "copies"]


@pytest.mark.parametrize(
    ("title", "field"),
    [
        ("AKA (GM only)", "law"),
        ("別名（秘密）", "law"),
        ("Description (Keeper only)", "law"),
        ("Description (players don't know)", "law"),
        ("Description (optional)", "scent"),
        ("説明 / Description", "scent"),
        ("Alias:", "alias"),
        ("Alias (public)", "alias"),
        ("Alias (Keeper only)", "law"),
        ("Alias (Game Master only)", "law"),
        ("別名（GM専用）", "law"),
    ],
)
def test_a_column_goes_where_players_see_it_only_if_its_heading_says_nothing_else(play, title, field):
    assert fields_of(play, f"Name,{title}\nOld monk,The Demon King") == ["name", field]


def test_where_visible_holds_only_ticks_a_blank_is_hidden(play, sheets):
    reply = play(saved("Name,Visible\nGuard,✓\nAssassin,\nSpy,-"))
    assert [sheet["hidden"] for sheet in sheets(play)] == ["no", "yes", "yes"]
    assert reply["notes"] == [
        "Rows 3, 4, column B (Visible): a blank is read as hidden, since the column marks who is visible"
    ]


def test_a_typed_import_takes_no_side_from_a_heading_that_says_something_else(play):
    assert play(saved("Name,Used to be\nSpy,ally\nOni,ally"))["ignored"] == ["Used to be"]


def test_one_filled_cell_does_not_tell_what_a_column_is(play):
    assert fields_of(play, "Name,Serves\nSpy,Lord\nOni,\nNue,", attended=True) == ["name", ""]


def test_a_column_headed_secret_hides_units_if_it_holds_only_yes_and_no(play):
    assert fields_of(play, "Name,Secret?\nSpy,yes\nOni,no\nNue,") == ["name", "hidden"]
    assert fields_of(play, "Name,Secret\nSpy,yes\nOni,Is the abbot") == ["name", "law"]
