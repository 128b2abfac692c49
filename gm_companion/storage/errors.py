"""Trouble outside the rules: the disk, or the file itself."""

from pathlib import Path

from msgspec import Struct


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


class BadRow(Exception):
    """Raised by code that does not know the file's name. `database.plain_errors` turns it into Damaged."""


class News(Struct, frozen=True):
    """Something that befell the file and has been dealt with, but of which the GM must hear."""

    text: str
    kept: Path | None = None  # a backup of play that the file no longer holds
