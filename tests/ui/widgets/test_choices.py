"""A choice that is pressed again is found by what it does."""

from functools import partial

from gm_companion.ui.widgets.choices import ChoiceButtons, Look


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
