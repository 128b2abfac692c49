"""Cutting text to fit."""

from gm_companion.ui.widgets import paint, theme


def cuts_of(words):
    theme.apply("ink", 100)
    font = theme.now.font()
    return {paint.elided(words, font.metrics, width) for width in range(60, font.width(words) - 2)}


def test_a_name_that_is_cut_keeps_its_number():
    for name in ("Security Contractor 3", "Ashigaru · Spearman 3"):
        assert all(cut.endswith("… 3") for cut in cuts_of(name))


def test_a_row_of_facts_that_is_cut_gives_no_fact_the_number_of_another():
    cuts = cuts_of("Wounds 4 · Energy 12 · Fate 1")
    assert cuts and all(cut.endswith("…") for cut in cuts)
