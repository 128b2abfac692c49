import pytest

from gm_companion.storage.faults import faults_in
from tests.model.events.table import Table


@pytest.fixture(params=["konsei", "exigency"])
def table(request, new_play):
    table = Table(new_play(request.param))
    yield table
    campaign = table.play.campaign
    assert not list(faults_in(campaign.file))
