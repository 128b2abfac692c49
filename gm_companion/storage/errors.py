"""Trouble outside the rules: the disk, or the file itself."""

from pathlib import Path


class Trouble(Exception):
    """Its text names the cause and says what to do."""

    backup: Path | None = None
    """The newest good backup, where the text offers one."""


class Damaged(Trouble):
    """The file is a campaign, but not a whole one."""


class NoCampaign(Trouble):
    """Nothing is there, or nothing that can be recognised as a campaign."""


class Unsaved(Trouble):
    """The open file can no longer be written. Play can go on in a copy."""


def damaged(path: Path, fault: str) -> Damaged:
    return Damaged(f"{path} is damaged: {fault}.")
