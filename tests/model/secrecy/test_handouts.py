"""What the pieces of a virtual table give away."""

import pytest

from gm_companion.model.secrecy.handouts import pieces


@pytest.mark.parametrize(
    ("keys", "name", "memo", "secret", "unlisted"),
    [
        ("side=ally", "Kitsune", "Tall.", False, False),
        ("side=ally alias=Pilgrim", "Pilgrim", "", True, False),
        ("side=ally hidden=yes", "Kitsune", "", True, True),
        ("side=enemy", "Kitsune", "", True, False),
    ],
)
def test_only_an_undisguised_ally_in_sight_has_an_open_piece(play, keys, name, memo, secret, unlisted):
    play(f'add Kitsune {keys} description="Tall. %% a fox %%"')
    _, [piece] = pieces(play.campaign.scene, play.campaign.scene.units)
    assert (piece.name, piece.memo, piece.secret, piece.unlisted) == (name, memo, secret, unlisted)
