"""Roll tables on any dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.commands.tables import RollOnTable
from gm_companion.model.records import RollTable, Row
from gm_companion.model.refusal import Refusal
from gm_companion.model.tables import rows as table_rows
from gm_companion.model.tables.dice import read_table_dice
from gm_companion.model.tables.ranges import NO_HIGH, NO_LOW, range_text

SIX = range(1, 7)
EVERY_ROLL = {
    "d20": list(range(1, 21)),
    "2d6": [sum(faces) for faces in product(SIX, SIX)],
    "3d6-4": [sum(faces) - 4 for faces in product(SIX, SIX, SIX)],
    "d66": [10 * tens + ones for tens, ones in product(SIX, SIX)],
}
DICE = st.sampled_from(sorted(EVERY_ROLL))


def table(dice, *ranges):
    rows = tuple(Row(low, high, f"Row {number}") for number, (low, high) in enumerate(ranges, 1))
    return RollTable(name="Weather", dice=dice, rows=rows)


def kept(play, dice, *ranges):
    return play.campaign.run(SaveRecord(table(dice, *ranges))).reply["id"]


@given(DICE, st.lists(st.tuples(st.integers(-3, 70), st.integers(-3, 70)), max_size=6))
def test_a_rows_chance_is_how_often_it_is_the_one_rolled(dice, ranges):
    made, rolls = table(dice, *ranges), EVERY_ROLL[dice]
    rolled = Counter(table_rows.row_for(made, total) for total in rolls)
    assert table_rows.chances(made) == [Fraction(rolled[row], len(rolls)) for row in made.rows]


@given(DICE, st.integers(1, 11))
def test_spread_rows_cover_the_dice_and_each_can_come_up(dice, count):
    made = RollTable(dice=dice, rows=table_rows.spread(RollTable(dice=dice, rows=(Row(),) * count)))
    assert not table_rows.table_flaws(made)
    assert all(table_rows.chances(made))


def test_gaps_are_of_what_the_dice_can_give():
    assert table_rows.table_flaws(table("d66", (11, 16), (21, 66))) == []
    flaws = table_rows.table_flaws(table("2d6", (NO_LOW, 6), (6, 9), (12, NO_HIGH), (13, 14)))
    assert list(map(str, flaws)) == [
        "Overlap at 6",
        "Gap at 10-11",
        "13–14 never comes up on 2d6",
    ]
    assert table_rows.next_row(table("d66", (11, 16), (31, 66))) == (1, Row(21, 26))


@pytest.mark.parametrize(
    ("typed", "dice", "shown"),
    [
        *[("91-00", "d100", "91–100"), ("00", "d100", "100"), ("0", "d10", "10"), ("11 20", "d100", "11–20")],
        *[("19+", "d20", "19+"), ("2 or less", "2d6", "≤2"), ("１～３", "d6", "1–3"), ("-1-2", "3d6-4", "−1–2")],
    ],
)
def test_a_range_is_typed_as_it_is_printed_and_reads_back_as_it_is_shown(typed, dice, shown):
    read = table_rows.read_range(typed, dice)
    assert range_text(read) == shown
    assert table_rows.read_range(shown, dice) == read


@pytest.mark.parametrize("typed", ["", "13", "1-4", "9-5", "many"])
def test_a_typed_range_must_lie_on_the_dice(typed):
    with pytest.raises(Refusal, match="within 2 to 12"):
        table_rows.read_range(typed, "2d6")


def test_a_tables_dice_are_written_as_books_write_them():
    typed = ("1D20", "20", "d%", "２ｄ６", "D66", "1d8+1d12", "11d6")
    assert list(map(read_table_dice, typed)) == ["d20", "d20", "d100", "2d6", "d66", "d8+d12", "11d6"]


@pytest.mark.parametrize("dice", ["", "weather", "d6>=4", "x3 d6", "2d6 wolves", "d1", "1000d10000", "d6/0"])
def test_what_gives_no_list_of_results_is_no_tables_dice(dice):
    with pytest.raises(Refusal):
        read_table_dice(dice)


@pytest.mark.parametrize(
    ("dice", "given", "total"),
    [
        ("2d6", (3, 4), 7),
        ("2d6", (7,), 7),
        ("d66", (3, 5), 35),
        ("d66", (35,), 35),
        ("d6+2", (5,), 7),
        ("d10", (0,), 10),
    ],
)
def test_real_dice_are_given_as_faces_or_as_the_number_that_they_make(play, dice, given, total):
    id = kept(play, dice, (1, 6), (7, 66))
    assert play.campaign.run(RollOnTable(id, dice=given)).reply == {"total": total, "row": "Row 2", "text": ""}


@pytest.mark.parametrize(
    ("dice", "given"), [("2d6", (1,)), ("2d6", (7, 1)), ("d66", (17,)), ("d20", (21,)), ("d20", (1, 5))]
)
def test_what_the_dice_cannot_give_is_refused(play, dice, given):
    with pytest.raises(Refusal):
        play.campaign.run(RollOnTable(kept(play, dice, (1, 66)), dice=given))


def test_the_app_rolls_the_tables_own_dice_and_tells_the_players_nothing(play):
    id = kept(play, "d66", (11, 66))
    play("display on")
    before = play.campaign.players_view()
    totals = {play.campaign.run(RollOnTable(id)).reply["total"] for _ in range(40)}
    assert len(totals) > 15 and totals <= set(EVERY_ROLL["d66"])
    assert play.campaign.players_view() == before


def test_a_table_that_the_rules_roll_on_keeps_its_dice(play):
    omens = next(each for each in play.campaign.state.of(RollTable).values() if each.role)
    with pytest.raises(Refusal, match="The rules roll d100"):
        play.campaign.run(SaveRecord(replace(omens, dice="d20")))
    with pytest.raises(Refusal, match="a table for d6"):
        table_rows.with_pasted(omens, table("d6", (1, 6)), dice_named=True)


def test_a_paste_takes_the_place_of_the_rows_that_it_covers_and_no_others():
    def after(old, new, *, named=False):
        made = table_rows.with_pasted(old, new, dice_named=named)
        return made.dice, [range_text(row) for row in made.rows]

    whole = table("d100", (1, 10), (11, 20), (21, 100))
    assert after(whole, table("d20", (1, 5), (6, 20))) == ("d100", ["1–5", "6–20", "21–100"])
    assert after(whole, table("d20", (1, 5), (6, 20)), named=True) == ("d20", ["1–5", "6–20"])
    assert after(table("d10", (1, 10)), table("d20", (11, 20))) == ("d20", ["1–10", "11–20"])
