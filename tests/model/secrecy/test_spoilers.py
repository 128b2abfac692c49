"""What a note's `||` bars hide, whatever other bars and backticks stand round them."""

import random

import pytest

from gm_companion.model.secrecy.markdown import for_players

STRAYS = ["||", "a||b", "||c", "d||", "`a || b`", "`a||b`", "it`s", "`", "|", "word", "\n", "\n- ", "||other||", "|||"]
INSIDES = ["fox", "the fox", "it`s the fox", "fox`s", "`fox`", "the `fox", "fox` x", "a | fox", "a\nfox", '"fox"']


def strays(chance):
    return " ".join(chance.choices(STRAYS, k=chance.randrange(4)))


def test_no_stray_bars_or_backticks_give_a_spoiler_away():
    chance = random.Random(1)
    for _ in range(3000):
        spoiler = chance.choice(["||{}||", "|| {} ||", "||{} ||", "|| {}||", "(||{}||).", "is:||{}||", "は||{}||だ"])
        note = f"One {strays(chance)} x {spoiler.format(chance.choice(INSIDES))} y {strays(chance)} two"
        assert "fox" not in for_players(note), note


def table(chance, rows):
    edge = chance.choice(["|", "> |"])
    header, *body = rows
    lines = [edge + "|".join(row) + "|" for row in (header, ["---"] * len(header), *body)]
    return "\n".join(lines)


def cells(chance):
    width, cell = chance.randrange(2, 8), chance.choice(["Edo", " Edo "])
    rows = [[cell, *chance.choices([cell, ""], k=width - 1)] for _ in range(4)]
    return [["", *[cell] * (width - 1)], *rows]


def test_a_table_with_empty_cells_is_shown_whole():
    chance = random.Random(2)
    for _ in range(300):
        note = table(chance, cells(chance))
        assert for_players(note) == note


def test_no_empty_cell_gives_away_a_spoiler_in_a_table():
    chance = random.Random(3)
    for _ in range(500):
        rows = cells(chance)
        row = chance.choice(rows)
        spoiler = chance.choice(["||{}||", " ||{}|| ", " is || {} || "])
        row[chance.randrange(len(row))] = spoiler.format(chance.choice(INSIDES))
        assert "fox" not in for_players(note := table(chance, rows)), note


@pytest.mark.parametrize(
    "note",
    [
        "Use `a || b` or `c || d`, and `||x||`.",
        "```\nif a || b || c\n\n||x||\n```",
        "| Code | Means |\n|---|---|\n| `a || b` | or |\n| `c || d` | or |",
        "Map|| handout\n\nRoad|| river",
    ],
)
def test_bars_in_code_or_that_open_nothing_hide_nothing(note):
    assert for_players(note) == note


@pytest.mark.parametrize(
    "note",
    [
        "It`s ||the fox||, isn`t it",
        "`a ||the` fox|| b",
        "|| the `fox || and x`",
        "a || b is:||the `fox|| and x`",
        "a || b ||it`s the fox|| c || d",
    ],
)
def test_backticks_that_were_not_meant_as_code_do_not_undo_a_spoiler(note):
    assert "fox" not in for_players(note)


@pytest.mark.parametrize(
    ("note", "public"),
    [
        ("住職は||SECRET", "住職は"),
        ("Truth:||SECRET\nMORE\n\nAfter", "Truth:\n\nAfter"),
        ("He is || SECRET", "He is"),
        ("住職は||鬼\n\n村は||罠||だ", "住職は\n\n村はだ"),
    ],
)
def test_a_spoiler_that_is_never_closed_runs_to_the_end_of_its_paragraph(note, public):
    assert for_players(note) == public


def test_a_spoiler_over_several_paragraphs_is_hidden_however_its_bars_are_spaced():
    chance = random.Random(4)
    openers, closers = ["||\n", "住職は||", "is || ", "is ||", "is:||"], ["\n||", "||らしい。", " || so", "|| so", "||"]
    for _ in range(500):
        before = chance.choice(["", "a || b\n\n", "は||x||だ\n\n", "||x||\n\n"])
        inside = "\n\n".join(["fox"] * chance.randrange(2, 5))
        note = f"One\n\n{before}{chance.choice(openers)}{inside}{chance.choice(closers)}\n\nTwo"
        public = for_players(note)
        assert "fox" not in public, note
        assert public.startswith("One"), note
        assert public.endswith("Two"), note


HEADER = "| Item | Owner | Age |\n|---|---|---|\n"


def test_short_rows_with_an_empty_cell_are_shown_whole():
    note = HEADER + "| Fan ||\n| Mask | Ken | old |\n| Bell ||"
    assert for_players(note) == note


@pytest.mark.parametrize("header", [HEADER, "Item | Owner | Age\n---|---|---\n"])
@pytest.mark.parametrize("row", ["| Fan ||", "| Fan | ||fox|| | |", "| Fan | || fox || | x |"])
def test_bars_that_pair_within_a_row_or_are_empty_cells_leave_other_rows_alone(header, row):
    public = for_players(f"{header}{row}\n| Mask | Ken | old |\n{row}\n| Bell | Sen | new |")
    assert "fox" not in public
    assert "| Mask | Ken | old |" in public
    assert "| Bell | Sen | new |" in public


@pytest.mark.parametrize(
    "note",
    [
        "| Who | Truth |\n|---|---|\n| Abbot | ||a fox |\n| Goro | the fox|| |",
        "Who | Truth\n--- | ---\nAbbot | pious\nIn fact ||he is a fox\nand the fox killed Goro||",
        "||Loot\n\n| Item | Where |\n|---|---|\n| Sword | the fox | ||",
        HEADER + "| Fan | ||fox | |\n| Mask | fox | old |",
        HEADER + "| a | b | c || fox |",
        HEADER + "| Abbot ||a fox |\n| Goro | the fox||",
    ],
)
def test_bars_with_no_pair_in_their_row_are_read_with_the_rest(note):
    assert "fox" not in for_players(note)


def test_a_spoiler_is_hidden_whichever_rows_and_paragraphs_it_crosses():
    chance = random.Random(5)
    for _ in range(1500):
        width = chance.randrange(2, 5)
        rows = [[f"<{row} {column}>" for column in range(chance.randrange(2, width + 1))] for row in range(4)]
        edge = chance.choice(["|", ""])
        lines = [f"{edge} {' | '.join(row)} {edge}".strip() for row in (["Head"] * width, ["---"] * width, *rows)]
        gaps = chance.choices(["\n", "\n\n"], k=2)
        words = ("<before>" + gaps[0] + "\n".join(lines) + gaps[1] + "<after>").replace(">", "<").split("<")
        first, last = sorted(chance.choices(range(1, len(words), 2), k=2))
        for place in range(1, len(words), 2):
            words[place] = "fox" if first <= place <= last else "Edo"
        words[first] = "||" + words[first]
        words[last] += "||"
        note = "".join(words)
        assert "fox" not in for_players(note), note


def test_bars_on_lines_of_their_own_hide_a_whole_table():
    assert for_players(f"One\n\n||\n{HEADER}| Fan | fox | old |\n||\n\nTwo") == "One\n\nTwo"
