"""A copy counts on from its original, whoever has gone since."""

import pytest


@pytest.mark.parametrize(
    ("lines", "original", "copy"),
    [
        (["add Gaki copies=2", 'remove "Gaki 1"'], "Gaki 2", "Gaki 3"),
        (["add Gaki copies=3", 'set "Gaki 1" name=Boss', 'remove "Gaki 2"'], "Gaki 3", "Gaki 4"),
        (["add Gaki copies=3", 'remove "Gaki 2"', 'remove "Gaki 1"', "start", "finish"], "Gaki 3", "Gaki 4"),
        (['add "Patrol 87"', 'add "Patrol 88"', 'remove "Patrol 87"'], "Patrol 88", "Patrol 88 2"),
    ],
)
def test_a_number_stays_a_count_after_the_namesakes_before_it_have_gone(play, lines, original, copy):
    play(*lines)
    assert play(f'copy "{original}"')["added"] == [copy]
