"""How a journey ends: the app is quit, and what it saved is read."""

from contextlib import contextmanager

from gm_companion.campaign import OpenCampaign
from gm_companion.cli import main
from tests.play import Play


def quit_app(gm):
    gm.keys("ctrl+q")
    assert gm.wait_for_exit() == 0


@contextmanager
def saved(path):
    """The campaign, once it is seen to be whole."""
    assert main(["verify", str(path)]) == 0
    campaign = OpenCampaign(path, backups=False)
    try:
        yield Play(campaign)
    finally:
        campaign.close()
