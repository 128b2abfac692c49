"""Makes a counter, or renames, changes or deletes one."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model import limits
from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Counter, Period
from gm_companion.model.command import Command
from gm_companion.model.commands.counters import RemoveCounter, SaveCounter
from gm_companion.model.fields import Choice, Flag, Label, Whole, setting
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.input import show_refusal
from gm_companion.ui.forms.input_layout import input_grid
from gm_companion.ui.forms.inputs import LineInput, input_for
from gm_companion.ui.widgets.controls import button
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import label

_HINT = "An ability can cost it, by its name. With nothing in Full it has no limit, like gold."


def _refills(scene: Scene) -> dict[str, Period | None]:
    each_turn = f"Each {scene.game.turn_word}"
    return {"Never": None, each_turn: "turn", "Each round": "round", "Each fight": "fight", "On a Rest": "rest"}


_FIELDS = (
    setting("name", "Name", Label()),
    setting("full", "Full", Whole(0, limits.NUMBER, optional=True)),
    setting("value", "Now", Whole(0, limits.NUMBER, optional=True)),
    setting("refill", "Refilled", Choice(_refills)),
    setting("overfills", "May go past full", Flag()),
)


class CounterDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, counter: Counter | None, *, whose: int, at: int) -> None:
        """`whose` is a unit of the encounter `at`, or 0 for the party."""
        scene = session.scene_of((whose,), at)
        unit = scene.unit(whose) if whose else None
        owner = brief(scene.name(unit)) if unit else "the Party"
        super().__init__(over, f"Counter of {owner}" if counter else f"New Counter for {owner}")
        self.session = session
        self.whose = whose
        self.at = at
        self.counter = counter
        shown = counter or Counter()
        values = {
            "name": shown.name,
            "full": shown.full or None,
            "value": counters.left(scene, unit, shown.name) if counter else None,
            "refill": shown.refill,
            "overfills": bool(shown.full) and not shown.capped,
        }
        self.inputs = {field.name: input_for(field) for field in _FIELDS}
        hints = {"name": "Arrows, Gold, Spell slots…", "full": "no limit", "value": "full"}
        for name, input in self.inputs.items():
            input.show_value(input.field.form.show(values[name], scene), scene, afresh=True)
            if isinstance(input, LineInput):
                input.line.setPlaceholderText(hints[name])
        extra = (button("Delete", self._delete),) if counter else ()
        hint = label(_HINT, "dim", wrap=True)
        self.present(input_grid(self.inputs.values()), hint, go="Save" if counter else "Add", width=380, extra=extra)

    def _command(self) -> Command:
        typed = {}
        for name, input in self.inputs.items():
            try:
                typed[name] = input.field.form.read(input.text(), input.field.label, self.session.scene)
            except Refusal as refusal:
                raise Refusal(str(refusal), field=name) from None
        full = typed["full"] or 0
        counter = Counter(typed["name"], full, typed["refill"], capped=bool(full) and not typed["overfills"])
        # Play may have spent some since the dialog opened, so a value that was left alone is not set.
        is_left_alone = self.inputs["value"].text() == self.inputs["value"].shown
        value = None if is_left_alone else typed["value"]
        if not is_left_alone and value is None:
            value = full
        return SaveCounter(self.whose, counter, self.counter.name if self.counter else "", value)

    def submit(self) -> None:
        self.inputs["name"].finish()
        try:
            self._run(self._command())
        except Refusal as refusal:
            show_refusal(self.inputs, refusal, self.inputs["name"])

    def _delete(self) -> None:
        assert self.counter
        self._run(RemoveCounter(self.whose, self.counter.name))

    def _run(self, command: Command) -> None:
        done = self.session.attempt(replace(command, at=self.at))
        if isinstance(done, Refusal):
            show_refusal(self.inputs, done, self.inputs["name"])
        else:
            self.accept()
