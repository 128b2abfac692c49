"""Whether a campaign file is whole."""

from pathlib import Path

from gm_companion.storage import backups
from gm_companion.storage.faults import faults_in
from gm_companion.storage.opening import Tell, read, to_nobody
from gm_companion.storage.paths import real_path


def faults(path: Path, tell: Tell = to_nobody) -> list[str]:
    """What is wrong with it, and then which backup to use. A file that cannot be read at all raises Trouble."""
    path = real_path(path)
    with backups.offering(path), read(path, tell, private=True) as reader:
        found = faults_in(reader, steps=None)
    if found and (backup := backups.newest_good(path)):
        found.append(backups.offer(backup))
    return found
