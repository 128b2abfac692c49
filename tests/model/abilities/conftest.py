import pytest


@pytest.fixture
def melee(play):
    """Aoi (Energy 12, +2, 3 Wounds) is acting beside Kenji. Across the Fronts are an Oni and a Tengu, each of 4 Wounds.

    Nobody has Fate, and every Defense is 10.
    """
    play(
        "add Aoi side=ally courage=2 finesse=2 fate-uses=0",
        "add Kenji side=ally fate-uses=0",
        "add Oni rank=elite wounds=4 energy=9",
        "add Tengu rank=elite wounds=4 energy=8",
        "start",
    )
    return play
