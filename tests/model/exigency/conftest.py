import pytest


@pytest.fixture
def play(new_play):
    return new_play("exigency")
