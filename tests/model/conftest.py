"""A Konsei fight that several folders' tests start from."""

import pytest


@pytest.fixture
def mid_breath(play):
    """Aoi is in the middle of a breath. Oni and then Kenji would follow."""
    play("add Aoi party=yes finesse=3", "add Oni finesse=2", "add Kenji party=yes finesse=1", "start", "spend 4")
    return play
