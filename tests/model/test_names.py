"""Numbering namesakes, and folding text for a search."""

import re
from pathlib import Path

import pytest

import gm_companion
from gm_companion.model.names import Namer, fold_for_search


@pytest.mark.parametrize(
    ("taken", "name", "given"),
    [
        (["Gaki", "Gaki 2"], "Gaki 2", "Gaki 3"),
        (["Gaki 1"], "Gaki 1", "Gaki 2"),
        (["Gaki 1", "Gaki 7"], "Gaki 7", "Gaki 8"),
        (["Gaki 4", "Gaki 5"], "Gaki 4", "Gaki 6"),
        (["Patrol 12", "Patrol 88"], "Patrol 88", "Patrol 88 2"),
    ],
)
def test_a_copy_among_its_kin_takes_the_next_number(taken, name, given):
    assert Namer(taken).next(name) == given


def test_only_the_marks_that_make_no_other_letter_are_folded():
    assert fold_for_search("Ōtomo Việt İz Søren Oni’s ΆΡΗΣ") == "otomo viet iz soren oni's αρησ"
    assert fold_for_search("がぱ ﾊﾞ 한글 йё") == "がぱ バ 한글 йё"


def test_a_name_that_ends_in_s_has_one_possessive_everywhere(play):
    play("add Retainers side=ally finesse=3", "add Aoi side=ally", "start")
    assert play("check Retainers courage tn=5 dice=3,4", "undo")["undo"] == "Retainers' Courage check"
    assert "Retainers' own side" in play.refused("attack Aoi dice=3,4")
    assert "Retainers' breath" in str(play.log())
    assert play("set Aoi name=Boss", "check Boss courage tn=5 dice=3,4", "undo")["undo"] == "Boss's Courage check"


def test_no_possessive_is_spelt_out_after_a_name_in_the_source():
    sources = Path(gm_companion.__file__).parent.rglob("*.py")
    spelt_out = re.compile(r"""\bf"[^"]*\}'s\b""")
    assert [path.name for path in sources if spelt_out.search(path.read_text(encoding="utf-8"))] == []
