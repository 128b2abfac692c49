"""The sample campaign, which opens when there is no other."""

from pathlib import Path

from gm_companion.campaign import OpenCampaign
from gm_companion.folders import data_folder
from gm_companion.storage.errors import Trouble
from gm_companion.storage.paths import same_file
from gm_companion.storage.schema import SUFFIX


def open_sample(but: Path | None = None) -> OpenCampaign:
    """The sample. One that is open elsewhere or damaged is passed over, and so is the lost campaign `but`."""
    data_folder().mkdir(parents=True, exist_ok=True)
    for number in range(1, 100):
        path = data_folder() / f"Sample{f' {number}' if number > 1 else ''}{SUFFIX}"
        if but and same_file(path, but):
            continue
        if not path.exists():
            break
        try:
            return OpenCampaign(path, backups=False)
        except Trouble:
            continue
    from gm_companion.new_campaign import create_campaign

    return create_campaign(path, sample=True, backups=False)
