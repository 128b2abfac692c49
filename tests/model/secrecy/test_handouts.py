"""What prints and the pieces of a virtual tabletop give away."""

import pytest

from gm_companion.model.secrecy.handouts import pieces, print_title


@pytest.mark.parametrize(
    ("values", "name", "memo", "secret", "unlisted"),
    [
        ("side=ally", "Kitsune", "Tall.", False, False),
        ("side=ally alias=Pilgrim", "Pilgrim", "", True, False),
        ("side=ally hidden=yes", "Kitsune", "", True, True),
        ("side=enemy", "Kitsune", "", True, False),
    ],
)
def test_only_an_undisguised_ally_in_sight_has_an_open_piece(play, values, name, memo, secret, unlisted):
    play(f'add Kitsune {values} description="Tall. %% a fox %%"')
    _, [piece] = pieces(play.campaign.scene, play.campaign.scene.units)
    assert (piece.name, piece.memo, piece.secret, piece.unlisted) == (name, memo, secret, unlisted)


def test_a_players_copy_does_not_bear_the_encounters_name(play):
    play("new-encounter Ambush")
    scene = play.campaign.scene
    assert print_title(scene, for_gm=True) == "Ambush"
    assert print_title(scene, for_gm=False) == scene.campaign.name
