"""The sample campaign, which opens when there is no other."""

from pathlib import Path

from gm_companion.campaign import OpenCampaign
from gm_companion.folders import data_folder
from gm_companion.storage.errors import Trouble
from gm_companion.storage.paths import same_file
from gm_companion.storage.schema import SUFFIX


def open_sample(but: Path | None = None) -> OpenCampaign:
    """The first of Sample, Sample 2 and so on that opens, or else a new one. `but` has already failed to open."""
    data_folder().mkdir(parents=True, exist_ok=True)
    for number in range(1, 100):
        name = "Sample" if number == 1 else f"Sample {number}"
        path = data_folder() / f"{name}{SUFFIX}"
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
