"""Trouble outside the rules: the disk, or the file itself."""


class Trouble(Exception):
    """Its text names the cause and says what to do."""


class Damaged(Trouble):
    """The file is a campaign, but not a whole one."""
