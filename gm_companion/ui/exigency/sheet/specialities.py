"""The sheet's specialities, and declaring one of the GM's own."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.model.exigency import rollers, sheets
from gm_companion.model.exigency.checks import PERCENTILE, Roller
from gm_companion.model.exigency.fields import field_name
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, Speciality, Unit
from gm_companion.model.exigency.specialities import DeclareSpeciality, DropSpeciality
from gm_companion.model.log import explain, signed
from gm_companion.model.refusal import Refusal
from gm_companion.model.terms import total
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.sheet.marks import OVERRIDE, Bare, PipRow, Training, derive
from gm_companion.ui.panels.sheet.page import SheetPage, heading, small
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Item, Picker, button, column, restyle, row, tool_button
from gm_companion.ui.widgets.text import Line, label, tip
from gm_companion.ui.widgets.wrapping import Wrapping

_BASE, _DROP, _ATTRIBUTE, _CHECK = 34, 20, 24, 36
"""Column widths."""


def check_words(roller: Roller) -> str:
    ends = (
        f"failure on {roller.fails_to} or less" if roller.fails_to else "",
        f"success on {roller.succeeds_from} or more" if roller.succeeds_from <= PERCENTILE else "",
    )
    criticals = ", ".join(filter(None, ends))
    return f"d{roller.die} {signed(roller.modifier)}: {explain(roller.terms)}" + f"\nCritical {criticals}" * bool(
        criticals
    )


def base_value(fight: Fight, unit: Unit, name: str) -> int:
    return total(sheets.competency_terms(fight.character(unit), fight.specialities()[name]))


def _small(text: str, width: int) -> QWidget:
    made = small(text)
    made.setFixedWidth(theme.now.px(width))
    return made


class SpecialitiesPage(SheetPage[Fight]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.rows: dict[str, PipRow] = {}
        self._listed: list[Speciality] = []
        self._table = QWidget()
        self.name = Line("New speciality", "A speciality of your own, such as Piloting")
        self.name.returnPressed.connect(self._declare)
        self.attribute = Picker("Its attribute")
        self.attribute.offer([(name, name) for name in ATTRIBUTES])
        self.attribute.setFixedWidth(theme.now.px(70))
        self.error = label(role="error", wrap=True)
        declaring = row(self.name, self.attribute, button("Declare", self._declare))
        self._box = column(self._table, None, declaring, self.error, on=self, spacing=3)
        self.error.hide()

    def _declare(self) -> None:
        done = self.session.attempt(DeclareSpeciality(self.name.typed(), self.attribute.value()))
        refused = isinstance(done, Refusal)
        self.error.setText(str(done) if refused else "")
        self.error.setVisible(refused)
        restyle(self.name, refused=refused)
        if not refused:
            self.name.setText("")

    def _train(self, name: str, rank: int) -> None:
        self.set(field_name(name), str(rank))

    def _lay_out(self, fight: Fight) -> None:
        px, subject = theme.now.px, self.subject
        self.leave()  # the fields are about to go
        self.subject, self.inputs, self.rows = subject, {}, {}
        table, half = QWidget(), (len(self._listed) + 1) // 2
        sides = QWidget(table), QWidget(table)
        for side, listed in zip(sides, (self._listed[:half], self._listed[half:]), strict=True):
            heads = _small("Rank", 44), _small("Check", _CHECK), _small(" Base", _BASE + _DROP)
            lines: list[Item] = [row(heading("Speciality"), None, *heads, spacing=0)]
            for each in listed:
                self.rows[each.name] = pips = PipRow(each.name, partial(self._train, each.name), figures=_CHECK)
                base = self.input(f"base-{field_name(each.name)}", partial(Bare, pixels=13, weight="bold"))
                base.setFixedWidth(px(_BASE))
                drop: QWidget = label()
                if each in fight.declared():
                    command = DropSpeciality(each.name)
                    drop = tool_button("×", partial(self.session.run, command), f"Delete {each.name} from the campaign")
                drop.setFixedSize(px(_DROP), px(22))
                lines += [row(_small("/".join(each.attributes), _ATTRIBUTE), pips, base, drop, spacing=0), base.error]
            column(*lines, None, on=side, spacing=px(4))
        column(Wrapping(*sides, spacing=px(10)), on=table)
        for pips in self.rows.values():
            pips.neighbours = list(self.rows.values())
        self._box.replaceWidget(self._table, table)
        self._table.hide()
        self._table.deleteLater()
        self._table = table

    def draw(self, fight: Fight, unit: Unit) -> None:
        listed = [each for each in fight.specialities().values() if not each.save]
        listed.sort(key=lambda each: ATTRIBUTES.index(each.attributes[0]))
        if listed != self._listed:
            self._listed = listed
            self._lay_out(fight)
        character = fight.character(unit)
        for each in listed:
            rank, roller = (
                character.sheet.ranks.get(each.name, 0),
                rollers.roller(fight, rollers.Attempt(unit.id, each.name)),
            )
            figure = signed(roller.modifier)
            why = f"{each.name}, rank {rank}\n{check_words(roller)}"
            self.rows[each.name].show_training(
                Training(rank, figure, marked=False, spoken=f"rank {rank}, {figure}", tip=why)
            )
            base, terms = self.inputs[f"base-{field_name(each.name)}"], sheets.competency_terms(character, each)
            derive(base, total(terms))
            base.setToolTip(tip(f"Base competency: {explain(terms)}", OVERRIDE))
