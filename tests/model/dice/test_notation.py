from random import Random

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from gm_companion.model.dice.notation import NotationError, parse
from gm_companion.model.dice.odds import distribution
from gm_companion.model.dice.source import Dice
from gm_companion.model.log import working_in_words
from gm_companion.model.refusal import Refusal


def roll(text, *faces):
    return parse(text).roll(Dice(Random(1).random, faces))


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("2d10+3", (4, 5), 12, "[4, 5] + 3"),
        ("2d10+3>=11 climb", (4, 5), 12, "[4, 5] + 3"),
        ("1+d4*3", (2,), 7, "1 + [2] * 3"),
        ("(1+d4)*3", (2,), 9, "(1 + [2]) * 3"),
        ("10-d4-d6", (2, 5), 3, "10 - [2] - [5]"),
        ("24/d4/2", (3,), 4, "24 / [3] / 2"),
        ("d8--2*-3", (7,), 1, "[7] - -2 * -3"),
        ("-(d8+1)", (7,), -8, "-([7] + 1)"),
        ("4d6kh3", (2, 6, 2, 5), 13, "[2, 6, (2), 5]"),
        ("2d20kl", (17, 4), 4, "[(17), 4]"),
        ("3d6dh", (1, 6, 3), 4, "[1, (6), 3]"),
        ("3d6dl2", (1, 6, 3), 6, "[(1), 6, (3)]"),
        ("2d6kl9", (1, 6), 7, "[1, 6]"),
        ("2d6dl9", (1, 6), 0, "[(1), (6)]"),
        ("d%", (100,), 100, "[100]"),
        ("d20+1>d12+2", (9, 3), 10, "[9] + 1 (against [3] + 2)"),
    ],
)
def test_a_roll_gives_its_total_faces_and_working(text, faces, total, working):
    rolled = roll(text, *faces)
    assert (rolled.total, rolled.faces) == (total, faces)
    assert working_in_words(parse(text).working(rolled.faces)) == working


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("9/2", 5),
        ("7/3", 2),
        ("8/3", 3),
        ("-9/2", -4),
        ("9/-2", -4),
        ("0-9/2", -5),
        ("1/2+1/2", 2),
        ("9007199254740993/1", 9007199254740993),
    ],
)
def test_each_division_is_exact_and_rounds_a_half_up_at_once(text, total):
    assert roll(text).total == total


def test_dividing_by_zero_is_refused():
    with pytest.raises(Refusal, match="divides by zero"):
        roll("6/(d4-1)", 1)


@pytest.mark.parametrize(
    ("signs", "passing"),
    [
        (">= ≥ ≧ ＞＝", [3, 4]),
        ("<= ≤ ≦", [2, 3]),
        (">", [4]),
        ("<", [2]),
        ("= ==", [3]),
        ("!= <> ≠", [2, 4]),
    ],
)
def test_a_comparison_judges_the_total(signs, passing):
    for sign in signs.split():
        assert [face for face in (2, 3, 4) if roll(f"d6+1 {sign} 2*2", face).success] == passing


def test_no_comparison_means_no_verdict():
    assert roll("d6").success is None


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("2D10+3>=11 climb the wall", "2d10+3>=11", "climb the wall"),
        ("  4 D 6 KH 3 + 02 ", "4d6kh3+2", ""),
        ("２Ｄ１０＋３＞＝１１　Ａ班の攻撃", "2d10+3>=11", "Ａ班の攻撃"),
        ("２ｄ６ー１ ダメージ", "2d6-1", "ダメージ"),
        ("d6×2÷3−1≠0 회피 판정", "1d6*2/3-1!=0", "회피 판정"),
        ("d% Luck", "1d100", "Luck"),
        ("2d20kh dodge", "2d20kh1", "dodge"),
        ("2d6 damage", "2d6", "damage"),
        ("2d6+1 damage", "2d6+1", "damage"),
        ("2d6 khan attacks", "2d6", "khan attacks"),
        ("1d6 3 goblins", "1d6", "3 goblins"),
        ("1d6 (fire)", "1d6", "(fire)"),
        ('1d6 <b>Oni</b> & "Co"', "1d6", '<b>Oni</b> & "Co"'),
        ('1d6 <d8 <b>Oni</b> & "Co"', "1d6<1d8", '<b>Oni</b> & "Co"'),
    ],
)
def test_the_text_is_canonical_and_the_label_is_as_typed(typed, text, label):
    assert (parse(typed).text, parse(typed).label) == (text, label)


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("▸", "number or dice"),
        ("▸damage", "number or dice"),
        ("2d6 +▸", "number or dice"),
        ("2d6>=▸", "number or dice"),
        ("2d6 >= ▸hard", "number or dice"),
        ("２ｄ６ ＋ ▸＊３", "number or dice"),
        ("2d6▸xx", "space before the label"),
        ("2d6▸(3)", "operator"),
        ("2d6 ▸3", "operator"),
        ("2d6 ▸1d4 fire", "operator"),
        ("4d6kh3 ▸dl1", "operator"),
        ("2d▸+1", "number of sides"),
        ("d6*1▸.5", "whole numbers"),
        ("2*▸(d6+1", "never closed"),
        ("(d6▸y+1)", "operator or )"),
        ("d6 ▸)", "has no ("),
        ("1<d6 ▸<5", "one comparison"),
        ("▸0d6", "at least one die"),
        ("2d▸0", "sides"),
        ("▸1001d6", "1,000 dice"),
        ("600d6>▸401d6", "1,000 dice"),
        ("d▸10001", "10,000 sides"),
    ],
)
def test_an_error_names_the_cause_and_points_at_the_place(marked, cause):
    with pytest.raises(NotationError) as caught:
        parse(marked.replace("▸", ""))
    position = marked.index("▸")
    assert caught.value.position == position
    assert cause in str(caught.value)
    assert str(caught.value).endswith(f"(character {position + 1}): {marked}")


def test_the_limits_themselves_are_allowed():
    assert len(roll("1000d10000").faces) == 1000
    assert parse("d6 " + "x" * 497).label == "x" * 497


@pytest.mark.parametrize("length", [501, 1_000_000])
def test_a_text_over_500_characters_is_refused_in_a_short_line(length):
    with pytest.raises(NotationError, match="500 characters") as caught:
        parse("d6 ".ljust(length, "x"))
    assert caught.value.position == 500
    assert len(str(caught.value)) < 120


@pytest.mark.parametrize(
    ("text", "total"),
    [("(" * 249 + "d1" + ")" * 249, 1), ("-" * 497 + "d1", -1), ("+".join(["d1"] * 167), 167)],
    ids=["parentheses", "signs", "terms"],
)
def test_the_longest_expressions_roll_and_read_back(text, total):
    assert roll(text).total == roll(parse(text).text).total == total
    assert distribution(parse(text)).ways == ((total, 1),)


def test_a_total_fits_in_64_bits():
    assert roll(str(2**63 - 1)).total == 2**63 - 1
    assert roll(str(-(2**63))).total == -(2**63)
    for text in (f"{2**63 - 1}+d1", f"-{2**63}-d1", "9" * 500):
        with pytest.raises(Refusal, match="too large"):
            roll(text)


OPERANDS = ["2d6", "d%", "3D4kh", "4d3dl2", "0", "7", "9" * 10, "(d4-2)", "-d8", "１ｄ６"]
JOINTS = [*"+-*/×<=≥( )d.\n", "kl", "!=", " 공격"]
NEARLY_NOTATION = st.lists(st.tuples(st.sampled_from(JOINTS), st.sampled_from(OPERANDS)), max_size=4).map(
    lambda pairs: "d6" + "".join(joint + operand for joint, operand in pairs)
)


@seed(6)
@settings(max_examples=400, deadline=None, database=None)
@given(st.text() | NEARLY_NOTATION | st.tuples(NEARLY_NOTATION, st.text(max_size=4)).map("".join))
def test_any_text_gives_a_result_or_a_refusal_in_one_line(text):
    try:
        expression, rolled = parse(text), roll(text)
        assert roll(expression.text) == rolled
        assert expression.working(rolled.faces)
        assert rolled.total in dict(distribution(expression).ways)
    except Refusal as refusal:
        assert len(str(refusal).splitlines()) == 1
        assert 0 <= getattr(refusal, "position", 0) <= len(text)
