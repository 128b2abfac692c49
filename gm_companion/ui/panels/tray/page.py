"""One way of using the tray."""

from typing import TYPE_CHECKING, Generic

from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import SceneT
from gm_companion.ui.widgets.choices import ChoiceButtons
from gm_companion.ui.widgets.controls import Stepper

if TYPE_CHECKING:
    from gm_companion.ui.panels.tray.panel import Tray


class TrayPage(QWidget, Generic[SceneT]):
    """One way of using the tray. Its `choices` are what the shortcuts press."""

    title = ""
    term = ""  # what F1 looks up in the Rules while this page is on show

    def __init__(self, tray: "Tray[SceneT]") -> None:
        super().__init__()
        self.tray = tray
        self.session = tray.session
        self.choices = ChoiceButtons(keys=tray.choice_keys)
        self.for_one_roll: list[QAbstractButton | Stepper | QLineEdit] = []  # reset after any roll and any turn

    def refresh(self) -> None:
        raise NotImplementedError

    def roll(self) -> None:
        """Takes the gold choice, and never another."""
        if self.choices.choose_primary():
            return
        encounter = self.session.scene.encounter
        if encounter.fought and encounter.phase == "setup":
            raise Refusal("This fight is over. Press Start the fight to play it again.")
        raise Refusal("There is nothing for Enter to roll here. Press one of the choices.")

    def follow_selection(self) -> None:
        """The GM has just picked a unit."""

    def forget(self) -> None:
        """For a page that took over the tray, and has now given it back."""

    def next_target(self) -> None:
        raise Refusal("There is no target to choose here.")
