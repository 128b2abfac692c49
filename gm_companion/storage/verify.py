"""Whether a campaign file is whole."""

from contextlib import closing
from pathlib import Path

from gm_companion.model import integrity
from gm_companion.model.records import Encounter, Template
from gm_companion.model.state import State
from gm_companion.storage.campaign_file import CampaignFile
from gm_companion.storage.database import plain_errors


def faults(path: Path) -> list[str]:
    """What is wrong with it. A file that cannot be read at all raises Trouble."""
    with closing(CampaignFile(path, write=False)) as file, plain_errors(path):
        found = [fault for (fault,) in file.db.execute("PRAGMA integrity_check") if fault != "ok"]
        state = State(file.game, file.load)
        for shelf, home in file.db.execute("SELECT DISTINCT shelf, home FROM records").fetchall():
            file.load(shelf, home)
        file.log()
        found += integrity.campaign_faults(state)
        for encounter in state.of(Encounter).values():
            found += integrity.encounter_faults(state, encounter)
        for template in state.of(Template).values():
            found += integrity.template_faults(template)
        return found
