import pytest


@pytest.fixture
def duel(play):
    """Aoi (Energy 12, +2, 3 Wounds) is acting, across the Fronts from an Oni (Energy 10, Defense 14, 4 Wounds)."""
    play("add Aoi side=ally courage=2 finesse=2", "add Oni rank=elite wounds=4 defense=14", "start")
    return play
