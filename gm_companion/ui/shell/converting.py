"""Opening a campaign for the window, with a sign of life while a large one of an older format is converted."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from gm_companion.campaign import OpenCampaign
from gm_companion.storage import database

_UNNOTICED = 0.3  # seconds


def open_campaign(path: Path, parent: QWidget | None = None) -> OpenCampaign:
    if not database.is_of_older_format(path):
        return OpenCampaign(path, backups=False)
    from concurrent.futures import ThreadPoolExecutor, wait

    from gm_companion.ui.shell.converting_sign import ConvertingSign

    with ThreadPoolExecutor(1, "conversion") as thread:
        opening = thread.submit(OpenCampaign, path, backups=False)
        if wait([opening], _UNNOTICED).not_done:
            ConvertingSign(path.name, parent).show_until(opening.done)
        return opening.result()
