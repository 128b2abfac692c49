"""The tray's card for what the rules leave to the GM."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QBoxLayout, QFrame

from gm_companion.model.abilities.targets import NO_AIM, Aim
from gm_companion.model.abilities.words import Words
from gm_companion.model.commands.events import PutOff
from gm_companion.model.commands.fight import Answer
from gm_companion.model.names import brief
from gm_companion.model.records import Prompt
from gm_companion.model.refusal import Refusal
from gm_companion.model.views import Question
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.choices import Choice, ChoiceButtons, Look
from gm_companion.ui.widgets.controls import Button, Picker, column, play_button, restyle, row
from gm_companion.ui.widgets.keyboard import as_shown
from gm_companion.ui.widgets.text import label, literal, tip

if TYPE_CHECKING:
    from gm_companion.ui.panels.tray.panel import Tray

# In characters, so that a GM's own long row of a roll table cannot push the buttons out of the tray.
_LONGEST_TITLE = 40
_LONGEST_TEXT = 400
_LONGEST_WITH_BUTTONS = 200
_LONGEST_BUTTON = 24
_MOST_BUTTONS = 6  # more choices than this go in a list
_MARGIN = 7
_URGENCY = {"offer": 0, "pick": 1, "choice": 1, "event": 2}


def _by_urgency(prompts: tuple[Prompt, ...]) -> list[int]:
    """Their indexes, the latest first. But offers lead, and then choices, since these may lapse with the turn.

    An event comes before the rest, which it may make needless.
    """
    return sorted(range(len(prompts)), key=lambda index: (_URGENCY.get(prompts[index].kind, len(_URGENCY)), -index))


class Prompts(QFrame):
    """It shows one prompt at a time, which waits without holding up play."""

    def __init__(self, tray: "Tray") -> None:
        super().__init__(tray)
        self.tray = tray
        self.question: Question | None = None
        self.index = -1  # of the one on show, among the encounter's
        self._waiting: tuple[Prompt, ...] = ()
        self._shown: Prompt | None = None  # what was chosen in its list is not kept for the next
        self.setObjectName("prompt")
        self.title = label(role="heading", wrap=True)
        self.others = play_button("", self.show_another)
        self.text = label(wrap=True)
        self.choices = ChoiceButtons(one_line=True)
        self.choice = Picker("Choice")
        self.go = play_button("Apply", self.apply)
        self._later = play_button("Put off", self.put_off)
        self._later.setToolTip(tip("It asks again as the next round begins."))
        self._dismiss = play_button("Dismiss", self.dismiss)
        self.buttons = row(self._later, self._dismiss)
        # In the last row, which stays under the pointer however tall the next card is.
        self._last_row = row(self.buttons, self.others)
        self._last_row.setStretch(0, 1)
        self._foot = row(self.go, self._last_row)
        column(self.title, self.text, self.choices, self.choice, self._foot, on=self, margin=_MARGIN, spacing=3)
        self.setMinimumWidth(1)  # so that it never makes the tray scroll sideways
        self.hide()

    @property
    def prompt(self) -> Prompt | None:
        return self._waiting[self.index] if self._waiting else None

    def fit(self, width: int) -> None:
        """Apply has a line to itself where one line has no room for all the buttons."""
        shown = [button for button in self.findChildren(Button) if not button.isHidden()]
        needed = sum(button.sizeHint().width() + self._foot.spacing() for button in shown) + 2 * _MARGIN
        direction = QBoxLayout.Direction
        self._foot.setDirection(direction.LeftToRight if needed <= width else direction.TopToBottom)

    def show_gold(self, *, has_enter: bool) -> None:
        """On the button that Enter takes, if that is one of the card's."""
        self.choices.give_enter(has_enter=has_enter)
        for button in self.findChildren(Button):
            restyle(button, primary=button.hasFocus() or (has_enter and button is self.go))

    def show_another(self) -> None:
        if len(self._waiting) > 1:
            order = _by_urgency(self._waiting)
            self.index = order[(order.index(self.index) + 1) % len(order)]
            self.tray.refresh(None)

    def refresh(self) -> None:
        """Fills it in. The tray shows it, once it has found it a place."""
        scene = self.tray.session.scene
        if scene.encounter.prompts != self._waiting:
            self._waiting = scene.encounter.prompts
            self.index = next(iter(_by_urgency(self._waiting)), -1)
        prompt = self.prompt
        self.question = scene.game.question(scene, prompt) if prompt else None
        if prompt is None:
            self._shown = None
        if prompt and self.question:
            self._show_choices(prompt, self.question)
            self._show_words(prompt, self.question)

    def _show_words(self, prompt: Prompt, question: Question) -> None:
        self.title.setText(question.title[:_LONGEST_TITLE])
        count = len(self._waiting)
        self.others.setText(f"{_by_urgency(self._waiting).index(self.index) + 1} of {count} ›")
        self.others.setAccessibleName(f"Show the next of the {count} that wait")
        self.others.setVisible(count > 1)
        law = self._law(prompt, question)
        room = (_LONGEST_WITH_BUTTONS if self.choices.choices else _LONGEST_TEXT) * 100 // theme.now.size
        text = brief(question.text, max(room // 2, room - len(law)))  # a long text leaves room for what will happen
        self.text.setText(f"{text}\n{brief(law, room - len(text))}".strip() if law else text)
        self.text.setToolTip(tip(f"{question.text}\n{law}".strip()))

    def _law(self, prompt: Prompt, question: Question) -> str:
        words = Words(self.tray.session.game)
        if question.effects:
            return f"If applied: {words.effects(question.effects)}"
        return words.does(prompt.play.ability) if prompt.play and prompt.kind == "offer" else ""

    def _show_choices(self, prompt: Prompt, question: Question) -> None:
        names = () if self._needs_picks(prompt) else question.choices
        has_buttons = 1 < len(names) <= _MOST_BUTTONS
        buttons = [
            (Look(id=index, title=name), partial(self._take, index))
            for index, name in enumerate(names if has_buttons else ())
        ]
        self.choices.offer(buttons)
        self.choices.setVisible(has_buttons)
        self.choice.offer([(name, index) for index, name in enumerate(names)], None if prompt == self._shown else 0)
        self._shown = prompt
        self.choice.setVisible(len(names) > _MOST_BUTTONS)
        self.go.setVisible(bool(question.choices) and not has_buttons)
        self._later.setVisible(bool(question.event))
        self._dismiss.setText("Drop" if question.event else "Dismiss")
        self.go.setText(literal(self._go_text(prompt, names)))

    def _go_text(self, prompt: Prompt, names: tuple[str, ...]) -> str:
        if self._needs_picks(prompt):
            return "Pick and use it"
        if self.question and self.question.event:
            keys = as_shown(self.tray.session.actions["apply-prompt"].shortcut())
            return " · ".join(filter(None, (names[0], keys)))
        if len(names) != 1:
            return "Apply"
        odds = self.tray.odds_of_offer(prompt) if prompt.kind == "offer" else ""
        return " · ".join(filter(None, (names[0][:_LONGEST_BUTTON], odds)))

    def _needs_picks(self, prompt: Prompt) -> bool:
        """An offer for more than one unit or zone, whose choices are too many to list."""
        if prompt.kind != "offer" or prompt.play is None or not (self.question and len(self.question.choices) > 1):
            return False
        who = prompt.play.ability.who
        return who.pick in ("several", "zones") and who.count > 1

    @property
    def wants_their_dice(self) -> bool:
        """Whether applying it is a player's roll."""
        return self.question is not None and self.question.theirs

    def _answer(self, choice: int, aim: Aim = NO_AIM) -> Answer:
        return Answer(self.index, choice, hold=True, targets=aim.units, zones=aim.zones)

    def apply(self) -> None:
        """Takes the first of its buttons, or the choice in its list."""
        prompt = self.prompt
        if prompt and prompt.play and self._needs_picks(prompt):
            self.tray.pick(prompt.play, partial(self._on_picks, self.index, prompt.play.ability.name))
        else:
            self._take(0 if self.choice.isHidden() else self.choice.value())

    def _on_picks(self, index: int, name: str, aim: Aim) -> Choice:
        def take() -> None:
            self.index = index  # the GM may have looked at another meanwhile
            self.refresh()
            self.tray.throw(partial(self._answer, 0, aim))

        return Look(id="offer", title=name, detail="Use it on the picks"), take

    def _take(self, choice: int) -> None:
        self.tray.throw(partial(self._answer, choice))

    def put_off(self) -> None:
        if not (self.question and self.question.event):
            raise Refusal("No event is on show in the tray.")
        self.tray.session.run(PutOff(self.question.event))

    def dismiss(self) -> None:
        self.tray.session.run(Answer(self.index, None))
