"""Folding takes linear time, even on a run of accents that would take minutes to normalise whole."""

import unicodedata

import pytest

from gm_companion.model.names import fold_text


@pytest.mark.parametrize("accents", ["\u0301\u0316", "\u0301ﾞ"])
def test_a_long_run_of_accents_is_folded_in_pieces(accents):
    assert len(fold_text(accents * 240_000)) == 480_000


def test_long_prose_folds_as_if_it_were_whole():
    prose = unicodedata.normalize("NFD", "Café ｶﾞｷ 도깨비。") * 500
    assert fold_text(prose) == "café ガキ 도깨비。" * 500
