"""Numbering namesakes, and folding text for a search."""

import pytest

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
