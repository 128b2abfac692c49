"""Makes or changes a clock."""

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities.faults import Fault
from gm_companion.model.abilities.words.grammar import counted
from gm_companion.model.command import Command
from gm_companion.model.commands.events import RemoveClock, SaveClock
from gm_companion.model.events import clocks
from gm_companion.model.events.records import Clock
from gm_companion.model.fields import Flag, Label, Whole
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.events.frame import PlanForm, open_editor
from gm_companion.ui.forms.abilities.part import Part


class ClockForm(PlanForm[Clock]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, {})
        self.lay_out(
            [
                [
                    Part("name", "Name", Label(optional=True), width=170, grows=True, placeholder="Alarm, Ritual…"),
                    Part("steps", "Steps", Whole(1, limits.CLOCK_STEPS), width=56),
                    Part("filled", "Filled", Whole(0, limits.CLOCK_STEPS), width=56),
                ],
                [Part("each_round", "Gains a step as each round ends", Flag())],
                [Part("shown", "Shown to the players", Flag())],
            ]
        )

    def faults(self, value: Clock) -> list[Fault]:
        if value.filled > value.steps and value.filled != self.record.filled:
            return [Fault(("filled",), f"It has only {counted(value.steps, 'step')} to fill.")]
        return super().faults(value)

    def command(self, value: Clock) -> Command:
        """Play may have filled some since the form opened, so a number that was left alone is not set."""
        now = clocks.find(self.stage, value.id)
        is_left_alone = value.filled == self.record.filled
        return SaveClock(replace(value, filled=now.filled) if now and is_left_alone else value)

    def in_words(self, value: Clock) -> str:
        how = "one as each round ends" if value.each_round else "which you fill"
        seen = "The players see it." if value.shown else "Only you see it."
        return f"{value.name or 'It'} has {counted(value.steps, 'step')}, {how}. {seen}"


def edit_clock(session: Session, id: int = 0) -> None:
    """With no id, a new one."""
    clock = clocks.need(session.scene, id) if id else Clock()
    title = "Clock" if id else "New Clock"
    open_editor(ClockForm(session), clock, title=title, remove=RemoveClock(id) if id else None, width=420)
