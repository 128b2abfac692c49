"""What GMs type in other dice rollers does what was meant, or is refused with the way to write it."""

import random
from collections import Counter
from contextlib import suppress
from itertools import product

import pytest

from gm_companion.model.dice.notation import NotationError, parse
from gm_companion.model.dice.odds import distribution
from gm_companion.model.dice.source import Dice


@pytest.mark.parametrize(
    ("text", "spellings"),
    [
        ("1d6*10", "1d6 x 10|1d6x10|1d6 x10|1d6 X 10|1d6×10 gp|1d6 ✕ 10|1d6 gold x 10|１ｄ６ｘ１０"),
        ("10*2d6", "10x2d6|10 x 2d6|10×2d6"),
        ("2d6>=7", "2d6=>7|2d6≧7"),
        ("1d8+2d6", "1d8 cut + 2d6 fire|1d8[cut]+2d6[fire]|1d8 [cut] + 2d6|1d8 (cut) + 2d6 (fire)|1d8 cut+2d6"),
        ("(1d8+2)*2", "(1d8 cut + 2 str) * 2|(1d8+2)[cut]x2|(1d8+2) cut x 2"),
        ("1d20+5>=15", "1d20 attack +5 >= 15|1d20+5 attack >= 15|1d20+5 Gaki 2 >= 15|1d20+5>=15 [sword +1]"),
        ("4d6dl1", "4d6 drop lowest|4d6 drop the lowest|4d6, drop lowest|4d6 (drop lowest)|4d6 drop 1"),
        ("4d6kh3", "4d6 keep 3|4d6 keep highest 3|4d6 keep best three|4d6 keep the 3 highest stats"),
        ("4d6dh1+2", "4d6 drop highest + 2|4d6+2 drop highest"),
        ("1d8+4d6kl2", "1d8 cut + 4d6 keep lowest 2"),
        ("2d20kh1+5", "1d20+5 adv|d20 adv +5|d20+5 with advantage|2d20+5 ADV|1d20+5 (adv) stealth|d20+5 adv, stealth"),
        ("2d20kl1+1d4>=15", "1d20+1d4>=15 dis|1d20+1d4 disadvantage >= 15"),
        ("d66", "d66|1D66|d66n|d66 damage"),
        ("d66a", "D66A|D66S"),
        ("x3 2d6", "x3 2d6|rep3 2d6|repeat3 2D6|×3 2d6|x 3 2d6 attack|Ｘ３　２Ｄ６"),
    ],
)
def test_other_spellings_give_the_roll_that_was_meant(text, spellings):
    for typed in spellings.split("|"):
        assert parse(typed).with_repeats == text, typed
        assert parse(typed)._replace(label="") == parse(text), typed


@pytest.mark.parametrize(
    ("advice", "spellings"),
    [
        ("2d6*3, and to roll three times write x3 2d6", "2d6 x3|3x 2d6|4d6 drop lowest x6"),
        ("write *10", "1d10x10"),
        ("x3 2d6", "3#2d6|2d6 3 times|2d6 twice|2d6 3回"),
        ("1d8 cut + 2d6 fire", "1d8 cut 2d6 fire|1d8 cut, 2d6 fire|1d8 and 2d6"),
        ("before the label", "1d20+5 longsword +1|1d20>=15 attack +1|1d20 dex-1|1d6 rooms 1-3|2d6 攻撃+2|d20 DC = 9"),
        ("straight after the dice", "1d20 attack (+5)"),
        ("in signs", "8d6 half|8d6 half damage|2d6 doubled|2d6 times 3|1d8 cut plus 3|2d6 2倍"),
        ("in signs", "2d6 plus one|2d6 fire minus two|2d6 divided by two|1d8 cut & 3"),
        ("after this sign", "1d8 cut +|1d20 attack + str"),
        ("4d6kh3", "4d6k3|4d6d1|4d6 k3|4d6pl1|4d6 best 3|4d6 stats drop lowest|4d6 drop 1s|2d20 take higher"),
        ("4d6kh3", "3d6 drop 2 coins|4d6 drop lowest and highest|1d6 drop lowest|2d6+2d8+1 drop lowest"),
        ("2d20kh1", "2d10+3 adv|1d100 adv|1d20 stealth adv|1d20 adv dis|2d20kh1 adv|d20<=9 adv|d20 adv<9|d20 有利"),
        ("do not explode", "3d6!|3d6 !|3d6!!|3d6!>5|3d6!p|3d6e6|1d6x|1d6x>5|3d6 explode|3d6 exploding 6s"),
        ("not rerolled", "2d6r1|2d6ro<3|2d6 ro<2|2d6rr1|2d6 reroll 1s"),
        ("minimum", "2d6mi2|1d4-2 min 1|1d4-2 (minimum 1)"),
        ("x5 d10>=8", "5d10cs>7|5d10 cs>7|5d10>=8 successes|5d10 t8|2B6>=4"),
        ("half goes up", "1d6/2 round down"),
        ("secret=yes", "S2d6|sx3 2d6|2d6 secret|2d6 secret = yes"),
        ("whole numbers", "1d6 x 1,000|1d6 x 1.5"),
        ("operator", "1d6 x 1 000 gp|2d6 ^2 area|2d6 % 3|2d6 1/2 damage|2d6 [1d4]|2d6/2U"),
        ("4d6kh3", "4d6-L|4d6 minus the lowest|4d6 lowest dropped|4d6 top 3|4d6 drop-lowest|2d20H|best of 2d20"),
        ("2d20kh1", "adv d20|d20 +adv|d20 disad|d20 advantaged|d20 advantage table"),
        ("in signs", "1d6 times ten|1d6 x level|1d8 ½|2d6 2x damage|2d6 fire, doubled|2d6 半分|2d6 fire — 1|2d6 — 1"),
        ("x3 2d6", "3x2d6|3 x 2d6|6 4d6kh3|3 times 2d6"),
        ("dice=3,4", "2d6 dice 3,4|2d6 dice = 3,4|2d6 dice:3,4"),
        ("4d3-8", "4dF"),
        ("d66a", "d66kh"),
        ("(2d4+1)*10", "2d4+1 x 10|2d4 - 1x10 gp"),
        ("before the comparison", "d20>=15 adv +1"),
        ("1 to 100 times", "x0 d6|x101 d6"),
        ("1,000 dice", "x100 11d6"),
        ("only one repeat", "x3 x2 2d6"),
    ],
)
def test_what_cannot_be_rolled_as_meant_is_refused_with_the_way_to_write_it(advice, spellings):
    for typed in spellings.split("|"):
        with pytest.raises(NotationError) as refusal:
            parse(typed)
        assert advice in str(refusal.value), typed


@pytest.mark.parametrize(
    "label",
    [
        "xp",
        "x-ray",
        "half-orc",
        "double strike",
        "keep watch",
        "drop the rope",
        "advance",
        "disarm",
        "Banzai!",
        "vs 15",
        "DC 15",
        "secret door",
        "Gaki 2",
        "# attack",
        "smile :)",
        "モンスター2",
    ],
)
def test_words_that_only_look_like_notation_stay_a_label(label):
    assert (parse(f"2d6 {label}").text, parse(f"2d6 {label}").label) == ("2d6", label)


def test_labels_are_gathered_and_nothing_in_brackets_is_calculated():
    expression = parse("1d8 cut + 2d6[fire] + 1 [sword +1, adv]")
    assert (expression.text, expression.label) == ("1d8+2d6+1", "cut, fire, sword +1, adv")


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d66", (5, 3), 53),
        ("d66a", (5, 3), 35),
        ("d66d", (3, 5), 53),
        ("d666+1", (1, 6, 2), 163),
        ("d066", (40,), 40),
        ("2d66", (40, 7), 47),
    ],
)
def test_a_d66_reads_its_dice_as_digits(text, faces, total):
    assert parse(parse(text).text).roll(Dice(None, faces)).total == total


@pytest.mark.parametrize(("text", "dice"), [("d66", 2), ("d66a+d6", 3), ("d66d", 2), ("d666", 3)])
def test_the_odds_of_a_d66_match_a_count_of_every_roll(text, dice):
    totals = Counter(parse(text).roll(Dice(None, faces)).total for faces in product(range(1, 7), repeat=dice))
    assert distribution(parse(text)).ways == tuple(sorted(totals.items()))


def test_labels_between_terms_leave_the_roll_as_it_is_or_are_refused():
    chance, read = random.Random(4), 0
    terms = ["1d8", "2d6", "d20", "4d6kh3", "d%", "d66", "3", "10", "(1d4+1)"]
    signs = ["+", "-", "*", "/", "×", " x ", " + ", " - ", " +", "＋"]
    labels = ["", "", " cut", " cold iron", "[fire]", " [+1 sword]", " (str)", " Gaki 2", " 攻撃", " half-orc", " xp"]
    for _ in range(3000):
        plain = labelled = ""
        for sign in ["", *chance.choices(signs, k=chance.randint(1, 3))]:
            term = chance.choice(terms)
            plain += sign.replace("x", "*") + term
            labelled += sign + term + chance.choice(labels)
        with suppress(NotationError):
            assert parse(labelled).text == parse(plain).text, labelled
            read += 1
    assert read > 1200
