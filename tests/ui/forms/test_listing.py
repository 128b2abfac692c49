"""The list of two-line rows, as the Encounters panel uses it."""

import pytest

from tests.ui.lists import pick, rows


def test_typing_in_a_list_finds_a_row_and_stray_words_act_on_none(sample):
    panel = sample.panel("encounters")
    pick(sample, panel.list, "The toll bridge")
    sample.type("a note for later\n")
    assert sample.session.scene.encounter.name == "The shrine gate"
    assert "a note for later" in sample.notice
    sample.type("the iron\n")
    assert sample.session.scene.encounter.name == "The Iron General"


@pytest.mark.parametrize("on_mac", [True, False])
def test_backspace_deletes_a_row_only_on_a_mac_and_never_while_typing(sample, monkeypatch, on_mac):
    monkeypatch.setattr("gm_companion.ui.widgets.keyboard.on_mac", lambda: on_mac)
    listing = sample.panel("encounters").list
    pick(sample, listing, "The toll bridge")
    sample.type("x")
    sample.keys("Backspace", "Backspace")
    assert "The toll bridge" in rows(listing)
    pick(sample, listing, "The toll bridge")
    sample.keys("Backspace")
    assert ("The toll bridge" not in rows(listing)) == on_mac


def test_a_list_signals_the_rows_that_changed_and_no_others(sample):
    party, changed = sample.panel("encounters").party.list, []
    party.model().dataChanged.connect(lambda first, last: changed.append((first.row(), last.row())))
    sample.play("wound Kenji 1")
    assert changed == [(1, 1)]
