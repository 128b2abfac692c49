"""Shows what each backup holds, and restores one to a new file."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem

from gm_companion.model.names import brief, listing
from gm_companion.storage import backups
from gm_companion.storage.backups import Backup
from gm_companion.storage.errors import Trouble
from gm_companion.storage.schema import SUFFIX
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.campaigns import CAMPAIGNS
from gm_companion.ui.forms.choosing_files import choose_file
from gm_companion.ui.widgets.controls import Picker, flat_list
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import label


def _contents(backup: Backup) -> backups.Contents | None:
    with suppress(Trouble):
        return backups.contents(backup)
    return None


def _campaign_of(backup: Backup) -> str:
    return f"{backup.source.name}  ({backup.source.parent})"


def _when_made(backup: Backup) -> str:
    when = f"{backup.when:%a %Y-%m-%d %H:%M}"
    if backup.before_migration:
        when += " (before an upgrade)"
    if backup.replaced:
        when += " (lost to another version)"
    return when


def _last_action(backup: Backup) -> str:
    held = _contents(backup)
    if held is None:
        return "unreadable"
    return brief(held.last_action or "–")


class RestoreDialog(Dialog):
    usual_height = 440

    def __init__(self, session: Session, campaign: Path | None = None, suggested: Path | None = None) -> None:
        super().__init__(session.host.window(), "Restore a Backup")
        self.session = session
        self.suggested = suggested
        own = backups.backups_of(campaign or session.campaign.file.path)
        others = [series for series in backups.all_backups() if series[0] not in own]
        every = [own, *others] if own else others
        self.campaigns = Picker("Campaign")
        self.campaigns.offer([(_campaign_of(series[0]), series) for series in every])
        self.list = flat_list("Backups")
        self.list.setColumnCount(2)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setStretchLastSection(True)
        self.list.setHeaderLabels(["Made", "Last action"])
        self.holds = label(wrap=True)
        self.campaigns.activated.connect(self._list)
        self.list.currentItemChanged.connect(self._describe)
        self._list()
        how = label("A backup is restored to a new file, which then opens. No campaign is changed.", "dim", wrap=True)
        self.present(self.campaigns, self.list, self.holds, how, go="Restore to a new file…", width=580)
        self.go.setEnabled(bool(self.campaigns.options))
        self.list.setFocus()

    def _list(self) -> None:
        self.list.clear()
        self.holds.setText("There are no backups yet. One is made on opening, and every half hour of play.")
        for index, backup in enumerate(self.campaigns.value() or ()):
            item = QTreeWidgetItem(self.list, [_when_made(backup), _last_action(backup)])
            if index == 0 or backup.path == self.suggested:
                self.list.setCurrentItem(item)

    @property
    def chosen(self) -> Backup:
        backup: Backup = self.campaigns.value()[self.list.currentIndex().row()]
        return backup

    def _describe(self, item: QTreeWidgetItem | None) -> None:
        held = _contents(self.chosen) if item else None
        if held is None:
            self.holds.setText("This backup cannot be read.")
            return
        party = listing(held.party, 8) or "nobody"
        encounters = listing(held.encounters, 6) or "none"
        self.holds.setText(f"{brief(held.name)}, for {held.game}\nParty: {party}\nEncounters: {encounters}")

    def submit(self) -> None:
        name = f"{self.chosen.source.stem} {self.chosen.when:%Y-%m-%d %H%M}{SUFFIX}"
        choose_file(self, "Restore To", CAMPAIGNS, self._restore, save_as=name)

    def _restore(self, path: Path) -> None:
        try:
            backups.restore(self.chosen, path)
        except Trouble as trouble:
            self.refuse(str(trouble))
        else:
            self.accept()
            self.session.host.open(path)
