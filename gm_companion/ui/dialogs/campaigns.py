"""Making, opening and copying campaign files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QCheckBox, QFileDialog, QFormLayout, QWidget

from gm_companion import content
from gm_companion.campaign import Table
from gm_companion.model.refusal import Refusal
from gm_companion.new_campaign import create_campaign
from gm_companion.storage.errors import Trouble
from gm_companion.storage.schema import SUFFIX
from gm_companion.ui.core.settings import Settings
from gm_companion.ui.shell.window import Window
from gm_companion.ui.widgets.controls import Picker, button, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.file_chooser import FileChooser
from gm_companion.ui.widgets.text import Line, caption

CAMPAIGNS = f"Campaigns (*{SUFFIX});;All files (*)"


def usual_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return next(
        (path for path in map(Path, filter(None, (Settings().text("folder"), documents))) if path.is_dir()), Path.home()
    )


def choose_file(
    parent: QWidget, title: str, kinds: str, then: Callable[[Path], object], *, save_as: str = "", replace: bool = False
) -> QFileDialog:
    """Asks for a file to open or, with `save_as`, for one to write. With `replace` it asks before an existing one."""
    dialog = FileChooser(parent, title, str(usual_folder()), kinds)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replace)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def chosen(name: str) -> None:
        Settings().set("folder", str(Path(name).parent))
        then(Path(name))

    dialog.fileSelected.connect(chosen)
    dialog.open()
    return dialog


def choose_and_open(window: Window) -> None:
    choose_file(window, "Open a Campaign", CAMPAIGNS, window.open)


def save_copy(window: Window, *, switch: bool = False) -> None:
    """With `switch`, play carries on in the copy."""
    file = window.session.table.file

    def save(path: Path) -> None:
        window.flush()
        file.save_copy(path)
        if switch:
            window.carry_on_in(Table(path, backups=False))
        else:
            window.session.say(f"A copy is saved as {path}. Play goes on in {file.path.name}.")

    name = f"{file.path.stem} copy{SUFFIX}"
    choose_file(window, "Save a Copy", CAMPAIGNS, lambda path: window.session.guarded(lambda: save(path)), save_as=name)


class NewCampaignDialog(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "New Campaign")
        self.main = window
        self.name, self.folder = Line("Name", "The name of its file"), Line("Folder")
        self.folder.setText(str(usual_folder()))
        self.game = Picker("Game")
        self.game.offer([(content.game(key).title, key) for key in content.GAMES])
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
        name, folder = self.name.typed().strip(), Path(self.folder.typed()).expanduser()
        try:
            if not name or any(letter in name for letter in '/\\:*?"<>|\0'):
                raise Refusal('Give it a name that a file can have: without / \\ : * ? " < > or |.')
            table = create_campaign(
                folder / f"{name.removesuffix(SUFFIX)}{SUFFIX}",
                self.game.value(),
                sample=self.sample.isChecked(),
                backups=False,
            )
        except (Refusal, Trouble) as reason:
            self.refuse(str(reason))
            return
        self.main.session.settings.set("folder", str(folder))
        self.accept()
        self.main.switch_to(table)
