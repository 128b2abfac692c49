"""Making, opening and copying campaign files."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QFormLayout

from gm_companion import content
from gm_companion.campaign import OpenCampaign
from gm_companion.model.refusal import Refusal
from gm_companion.new_campaign import create_campaign
from gm_companion.storage.errors import Trouble
from gm_companion.storage.schema import SUFFIX
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.choosing_files import choose_file, usual_folder
from gm_companion.ui.widgets.controls import Picker, button, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.file_chooser import FileChooser
from gm_companion.ui.widgets.text import caption
from gm_companion.ui.widgets.text_fields import Line

CAMPAIGNS = f"Campaigns (*{SUFFIX});;All files (*)"
_NOT_IN_FILE_NAMES = '/\\:*?"<>|\0'  # on Windows, to which a campaign may be taken


def choose_and_open(session: Session) -> None:
    choose_file(session.host.window(), "Open a Campaign", CAMPAIGNS, session.host.open)


def save_copy(session: Session, *, switch: bool = False) -> None:
    """With `switch`, play carries on in the copy."""
    file = session.campaign.file

    def save(path: Path) -> None:
        session.host.flush()
        file.save_copy(path)
        if switch:
            session.host.carry_on_in(OpenCampaign(path, backups=False))
        else:
            session.say(f"A copy is saved as {path}. Play goes on in {file.path.name}.")

    def chosen(path: Path) -> None:
        session.guarded(lambda: save(path))

    choose_file(session.host.window(), "Save a Copy", CAMPAIGNS, chosen, save_as=f"{file.path.stem} copy{SUFFIX}")


class NewCampaignDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.host.window(), "New Campaign")
        self.session = session
        self.name = Line("Name", "The name of its file")
        self.folder = Line("Folder")
        self.folder.setText(str(usual_folder()))
        self.game = Picker("Game")
        self.game.offer([(content.game(id).title, id) for id in content.GAMES])
        self.sample = QCheckBox("Start from the sample party and encounters")
        form = QFormLayout()
        form.addRow(caption("Name", self.name), self.name)
        form.addRow(caption("Game", self.game), self.game)
        form.addRow(caption("Folder", self.folder), row(self.folder, button("Choose…", self._choose_folder)))
        form.addRow("", self.sample)
        self.present(form, go="Create", width=480)

    def _choose_folder(self) -> None:
        chooser = FileChooser(self, "Folder for the Campaign", self.folder.text())
        chooser.setFileMode(QFileDialog.FileMode.Directory)
        chooser.setOption(QFileDialog.Option.ShowDirsOnly)
        chooser.fileSelected.connect(lambda name: self.folder.setText(str(Path(name))))
        chooser.open()

    def submit(self) -> None:
        name = self.name.typed().strip()
        folder = Path(self.folder.typed()).expanduser()
        try:
            if not name or any(letter in name for letter in _NOT_IN_FILE_NAMES):
                raise Refusal('Give it a name that a file can have: without / \\ : * ? " < > or |.')
            campaign = create_campaign(
                folder / f"{name.removesuffix(SUFFIX)}{SUFFIX}",
                self.game.value(),
                sample=self.sample.isChecked(),
                backups=False,
            )
        except (Refusal, Trouble) as reason:
            self.refuse(str(reason))
            return
        self.session.settings.set("folder", str(folder))
        self.accept()
        self.session.host.switch_to(campaign)
