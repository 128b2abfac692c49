"""Asking for a file, starting in the folder that the GM last used."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from gm_companion.ui.core.settings import Settings
from gm_companion.ui.widgets.file_chooser import FileChooser


def usual_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    for folder in (Settings().text("folder"), documents):
        if folder and Path(folder).is_dir():
            return Path(folder)
    return Path.home()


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
