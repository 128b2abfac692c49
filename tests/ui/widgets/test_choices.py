"""A choice that is pressed again is found by what it does."""

from functools import partial
from typing import get_args

import pytest

from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.card_marks import CardKind
from gm_companion.ui.widgets.choices import GOLD_TINT, ChoiceButtons, Look
from tests.ui.shell.test_window import luminance


def test_a_choice_is_found_whatever_its_words_or_place_and_no_namesake_stands_in_for_it(qtbot):
    choices = ChoiceButtons()
    qtbot.addWidget(choices)
    taken = []

    def offer(**titles):
        choices.offer([(Look(id=id, title=title), partial(taken.append, id)) for id, title in titles.items()])

    offer(single="Knife", double="Knife")
    assert choices.choose_again("double")
    offer(double="Knife ×2", single="Knife")
    assert choices.choose_again("double")
    offer(double="Knife")
    assert not choices.choose_again("single")
    assert taken == ["double", "double"]


@pytest.mark.parametrize("name", theme.NAMES)
def test_card_colours_and_words_stand_out_on_every_face_of_a_button(name):
    colours = theme.Theme(name)
    plain = (colours.panel, colours.raised, colours.hover)
    faces = (*plain, *(theme.mix(face, colours.gold_fill, GOLD_TINT) for face in plain))
    for role in ("text", "dim", "gold", *(f"card_{kind}" for kind in get_args(CardKind))):
        for face in faces:
            dark, light = sorted(map(luminance, (getattr(colours, role), face)))
            assert light / dark >= 4.5, (role, face.name())


def test_a_withdrawn_choice_leaves_a_gap_until_the_subject_changes(qtbot):
    choices = ChoiceButtons()
    qtbot.addWidget(choices)

    def offer(ids, subject):
        choices.offer_usable_first([(Look(id=id, title=id), print) for id in ids], subject)
        return [look.title for look, _ in choices.choices]

    assert offer("abc", 1) == ["a", "b", "c"]
    assert offer("ac", 1) == ["a", "", "c"]
    assert offer("cda", 1) == ["a", "d", "c"]
    assert offer("cba", 1) == ["a", "b", "c"]
    assert offer("ca", 2) == ["c", "a"]
