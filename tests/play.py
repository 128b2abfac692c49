"""Plays a campaign by typed lines, as a script would."""

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.console.runner import Console
from gm_companion.model.log import tell
from gm_companion.model.refusal import Refusal
from gm_companion.new_campaign import create_campaign


def pdf_of(campaign, what):
    from gm_companion.ui.printing.pdf import render
    from gm_companion.ui.shell.games import ui_of

    return render(campaign, what, ui_of(campaign.game))


class Play:
    def __init__(self, campaign):
        self.campaign = campaign
        self.path = campaign.file.path
        self.console = Console(campaign, pdf_of)

    @classmethod
    def create(cls, path, game, chance, *, sample=False, backups=False):
        return cls(create_campaign(path, game, sample=sample, chance=chance, backups=backups))

    def __call__(self, *lines):
        """Runs each line, and returns the last reply."""
        return [self.console.run(line).reply for line in lines][-1]

    def refused(self, line):
        """The refusal's text, once it is seen to have changed nothing."""
        before = self.records(), self.campaign.file.step
        with pytest.raises(Refusal) as refusal:
            self(line)
        assert (self.records(), self.campaign.file.step) == before
        return str(refusal.value)

    def unit(self, name):
        return next(unit for unit in self("show")["units"] if unit["name"] == name)

    def names(self):
        return [unit["name"] for unit in self("show")["units"]]

    def zone(self, name):
        return next(zone for zone in self("show")["zones"] if zone["name"] == name)

    @property
    def active(self):
        return self("show")["active"]

    def log(self):
        return [str(tell(logged.entry, self.campaign.game.phrases)) for logged in self.campaign.file.log()]

    def records(self):
        """Every record, as read back from the file."""
        file = self.campaign.file
        shelves = file.db.execute("SELECT DISTINCT shelf, home FROM records").fetchall()
        return {record.id: record for shelf in shelves for record in file.load(*shelf)}

    def reopen(self):
        self.campaign.close()
        self.__init__(OpenCampaign(self.path, self.campaign.chance))
