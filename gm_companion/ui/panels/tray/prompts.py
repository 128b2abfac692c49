"""The tray's card for what the rules leave to the GM."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from gm_companion.model.commands.fight import Answer
from gm_companion.model.views import Question
from gm_companion.ui.widgets.controls import Picker, column, play_button, row
from gm_companion.ui.widgets.text import label, literal

if TYPE_CHECKING:
    from gm_companion.ui.panels.tray.panel import Tray

# In characters, so that a GM's own long row of a roll table cannot push the buttons out of the tray.
_LONGEST_TITLE = 40
_LONGEST_TEXT = 400
_LONGEST_BUTTON = 24


class Prompts(QFrame):
    """It shows the latest prompt, which waits without holding up play."""

    def __init__(self, tray: "Tray") -> None:
        super().__init__(tray)
        self.tray = tray
        self.question: Question | None = None
        self.setObjectName("prompt")
        self.title = label(role="heading", wrap=True)
        self.text = label(wrap=True)
        self.choice = Picker("Choice")
        self.go = play_button("Apply", self.apply, primary=True)
        self.buttons = row(self.go, play_button("Dismiss", self.dismiss))
        column(self.title, self.text, self.choice, self.buttons, on=self, margin=7, spacing=3)
        self.hide()

    def refresh(self) -> None:
        """Fills it in. The tray shows it, once it has found it a place."""
        scene = self.tray.session.scene
        if not scene.encounter.prompts:
            self.question = None
            return
        *earlier, latest = scene.encounter.prompts
        self.question = question = scene.game.question(scene, latest)
        title = question.title[:_LONGEST_TITLE]
        self.title.setText(f"{title}  (+{len(earlier)} more)" if earlier else title)
        self.text.setText(question.text[:_LONGEST_TEXT])
        self.choice.offer([(name, index) for index, name in enumerate(question.choices)])
        self.choice.setVisible(len(question.choices) > 1)
        self.go.setVisible(bool(question.choices))
        self.go.setText(literal(question.choices[0][:_LONGEST_BUTTON]) if len(question.choices) == 1 else "Apply")

    @property
    def wants_their_dice(self) -> bool:
        """Whether applying it is a player's roll."""
        return self.question is not None and self.question.theirs

    def _answer(self) -> Answer:
        return Answer(choice=self.choice.value() or 0, hold=True, dice=self.tray.entry.dice())

    def apply(self) -> None:
        """For a player's roll the first press asks for their dice, and a second one has the app roll."""
        tray = self.tray
        roll = self.question.roll if self.question else ""
        if not self.wants_their_dice:
            tray.throw(self._answer, roll)
        elif tray.requests.is_for_prompt:
            tray.roll()
        elif tray.entry.has_dice():
            tray.throw(self._answer)
        else:
            tray.ask(self._answer, roll, for_prompt=True)

    def dismiss(self) -> None:
        self.tray.session.run(Answer(choice=None))
