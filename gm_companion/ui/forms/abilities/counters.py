"""Counters: their editor, and the parts by which an ability names one."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model import limits
from gm_companion.model.abilities import faults
from gm_companion.model.abilities.records import Counter
from gm_companion.model.fields import Flag, Label, Whole
from gm_companion.model.names import Namer, fold
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.part import Lens, Part, never, value_at
from gm_companion.ui.forms.abilities.parts_form import PartsForm
from gm_companion.ui.forms.abilities.rows import Offer, Rows
from gm_companion.ui.widgets.controls import button, column
from gm_companion.ui.widgets.text import put_cursor_in, tip

NEW_COUNTER = Counter("New counter", full=3, refill="rest")


class CounterForm(PartsForm[Counter]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        turn, level = session.game.turn_word, self.vocabulary.level
        refills = {
            None: "Never",
            "turn": f"Each {turn}",
            "round": "Each round",
            "fight": "Each fight",
            "rest": "On a Rest",
        }
        uncapped = Lens(
            lambda counter: not counter.capped, lambda counter, so: replace(counter, capped=not so), blank=False
        )
        parts = [
            Part("name", "Name", Label(), width=130, grows=True),
            Part("full", "Full at", Whole(0, limits.NUMBER), "What it starts at, and is refilled to.", width=60),
            Part("refill", "Refilled", options=lambda counter: refills),
            Part(
                "level",
                f"From {level}",
                Whole(0),
                "Of two counters with one name, the highest that has been reached counts.",
                applies=lambda counter: level,
                width=60,
            ),
            Part("capped", "Can rise past full", Flag(), "As money can.", lens=uncapped),
        ]
        self.lay_out([parts])


class CountersEditor(Rows[Counter]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Counters", "counter")

    def make(self, value: Counter) -> CounterForm:
        return CounterForm(self.session)

    def offers(self) -> Iterator[Offer[Counter]]:
        name = Namer(counter.name for counter in self.draft()).exact(NEW_COUNTER.name)
        yield ("A new one",), replace(NEW_COUNTER, name=name)

    def faults(self, value: tuple[Counter, ...]) -> list[faults.Fault]:
        return faults.of_counters(value)


def counter_name_part(form: PartsForm[Any], path: str, title: str) -> Part:
    return Part(path, title, Label(optional=True), width=130, completes=lambda: _known_counters(form))


def _known_counters(form: PartsForm[Any]) -> list[str]:
    gear = form.setting.gear
    return [*form.suggestions.counters, *(gear.counter_names() if gear else ())]


def counter_maker_part(form: PartsForm[Any], path: str) -> Part:
    """A button that is there while the gear does not bring the counter which is named at `path`."""

    def is_unknown(record: object) -> bool:
        name, gear = value_at(record, path), form.setting.gear
        if not (name and gear):
            return False
        return fold(name) not in map(fold, (*form.suggestions.common_counters, *gear.counter_names()))

    def make_counter() -> None:
        assert form.setting.gear
        form.setting.gear.make_counter(value_at(form.draft(), path))
        put_cursor_in(form.inputs[path])

    def make() -> QWidget:
        maker = button("Make this counter", make_counter)
        maker.setToolTip(tip("This gear brings no such counter. Make one, unless its user has it from other gear."))
        cell = QWidget()
        column(maker, on=cell)
        return cell

    return Part("counter-maker", widget=make, usual=is_unknown, offered=never)
