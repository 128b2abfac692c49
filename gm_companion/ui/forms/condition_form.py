"""The editor of a condition and its modifiers, wherever one is defined."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model import conditions
from gm_companion.model.abilities.records import Condition
from gm_companion.model.abilities.words import Words
from gm_companion.model.fields import Flag, Form, Label, Whole
from gm_companion.model.game import Game
from gm_companion.model.saved import Saved
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.editors import Editor, RecordForm, Repeater, across, choice, record_form_field
from gm_companion.ui.forms.input_layout import with_errors_beneath
from gm_companion.ui.forms.inputs import LineInput
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.widgets.controls import Picker, column, row
from gm_companion.ui.widgets.scaling import fix_width
from gm_companion.ui.widgets.text import caption
from gm_companion.ui.widgets.text_fields import Line

NEW = Condition("New condition")
_NEEDLESS_IF_IT_ENDS = {
    "fight": ("rounds", "anchor"),
    "rounds": ("anchor",),
    "breath": ("rounds",),
    "lifted": ("rounds", "anchor", "waits"),
}


class Modifier(Saved, frozen=True):
    id: str  # of what it changes, among the game's `modifiers`
    amount: int


class ModifierForm(RecordForm[Modifier]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        amount = self.input("amount", "Amount", Whole(), "Added to it: a penalty is negative.", captioned=False)
        fix_width(self.inputs["amount"].editor, 56)
        self.title = caption("", self.inputs["amount"])
        self.title.setProperty("role", "")
        self.title.setWordWrap(True)
        line = row(amount, self.title, spacing=8)
        line.setStretch(1, 1)
        column(with_errors_beneath(line, [amount]), on=self)

    def needless(self) -> Collection[str]:
        is_switched_on = self.record.id in self.session.game.switches and self.record.amount > 0
        return ("amount",) if is_switched_on else ()

    def _display(self, value: Modifier) -> None:
        super()._display(value)
        self.title.setText(self.session.game.modifiers.get(value.id, value.id))

    def name_controls(self, place: str) -> None:
        super().name_controls(place)
        self.inputs["amount"].editor.setAccessibleName(self.placed(self.title.text()))


class Modifiers(Editor[dict[str, int]]):
    def __init__(self, session: Session, title: str = "Changes", usual: int = 1) -> None:
        """`usual` is the amount that a new one starts with."""
        super().__init__(session)
        self.usual = usual
        self.rows = Repeater(session, title, "modifier", ModifierForm, self._unused, boxed=False)
        self.rows.edited.connect(self.edited)
        column(self.rows, on=self)

    def name_controls(self, place: str) -> None:
        self.rows.name_controls(place)

    def _unused(self) -> list[tuple[str, Modifier]]:
        used = {form.record.id for form in self.rows.editors if isinstance(form, ModifierForm)}
        names = self.session.game.modifiers
        return [(name, Modifier(id, self._first_amount(id))) for id, name in names.items() if id not in used]

    def _first_amount(self, id: str) -> int:
        game = self.session.game
        return 1 if id in game.switches or id in game.tallies else self.usual

    def _display(self, value: dict[str, int]) -> None:
        self.rows.show_value(tuple(Modifier(id, amount) for id, amount in value.items()))

    def read(self) -> dict[str, int]:
        return {each.id: each.amount for each in self.rows.read()}


class ConditionForm(RecordForm[Condition]):
    def __init__(self, session: Session, *, terrain: bool = False, anchored: bool = False) -> None:
        """An `anchored` one is about to be given, so it asks whose turn ends it. Its owner reads `anchor`."""
        super().__init__(session)
        turn = session.game.turn_word
        if terrain:
            ends = {"until removed": "fight", "for some rounds": "rounds"}
            help = ""
        else:
            ends = {
                "until the fight ends": "fight",
                "for some rounds": "rounds",
                f"until the next {turn}": "breath",
                "until lifted": "lifted",
            }
            help = f"The next {turn} is that of whoever inflicts it, or of the unit that you name when you give it."
        # A condition that is not timed stores 0 rounds. The input offers 1, for when the GM makes it timed.
        rounds = record_form_field("rounds", "Rounds", Whole(1))
        rounds = replace(rounds, get=lambda scene, condition: max(1, condition.rounds))
        first_row = [
            self.input("name", "Name", Label()),
            self.input("ends", "Lasts", choice(ends), help),
            self.cell(rounds, "The round in which it begins counts as the first."),
        ]
        if anchored:
            self.anchor = Picker(f"Whose {turn}")
            self.cells["anchor"] = cell = QWidget()
            column(caption(f"Whose {turn}", self.anchor), self.anchor, None, on=cell, spacing=1)
            first_row.append(cell)
        column(
            across(*first_row, shares=(4, 5, 1, 4)),
            self.nest("modifiers", Modifiers(session, usual=session.game.usual_penalty)),
            row(
                self.input("secret", "Secret", Flag(), "The players are not shown it."),
                self.input("waits", "Begins next round", Flag(), "It changes nothing in the round it is given."),
                None,
                spacing=14,
            ),
            self.input("law", "Description", Form(), "For you to read: the words themselves change nothing."),
            on=self,
        )

    @property
    def name(self) -> Line:
        input = self.inputs["name"]
        assert isinstance(input, LineInput)
        return input.line

    def needless(self) -> Collection[str]:
        return _NEEDLESS_IF_IT_ENDS[self.chosen("ends")]

    def read(self) -> Condition:
        made = super().read()
        if made.ends == self.record.ends:
            return made
        rounds = max(1, made.rounds) if made.ends == "rounds" else 0
        return replace(made, rounds=rounds, waits=made.waits and made.ends != "lifted")


def conditions_editor(session: Session, title: str) -> Repeater[Condition]:
    """Each starts blank, or as a copy of one that the campaign knows."""

    def offers() -> Iterator[tuple[str, Condition]]:
        yield "A new one", NEW
        yield from conditions.known(session.scene).items()

    return Repeater(session, title, "condition", ConditionForm, offers)


def listed_condition(game: Game[Scene], condition: Condition) -> Listed:
    changes = Words(game).condition(condition)
    tag = "secret" if condition.secret else ""
    return Listed(condition.name, changes or condition.law[:100], tag, tip=condition.law)
