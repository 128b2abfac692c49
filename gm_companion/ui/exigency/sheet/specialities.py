"""The sheet's specialities, and declaring one of the GM's own."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.model.exigency import rollers, sheets
from gm_companion.model.exigency.checks import Roller
from gm_companion.model.exigency.fields import base_field_name, field_name
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, Speciality, Unit
from gm_companion.model.exigency.specialities import DeclareSpeciality, DropSpeciality
from gm_companion.model.log import explain, signed
from gm_companion.model.refusal import Refusal
from gm_companion.model.terms import total
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.sheet.bare import OVERRIDE, Bare, derive
from gm_companion.ui.panels.sheet.labels import heading, small
from gm_companion.ui.panels.sheet.page import SheetPage
from gm_companion.ui.panels.sheet.pips import PipRow, Training
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Item, Picker, button, column, restyle, row, tool_button
from gm_companion.ui.widgets.text import label, tip
from gm_companion.ui.widgets.text_fields import Line
from gm_companion.ui.widgets.wrapping import Wrapping

_ATTRIBUTE_WIDTH = 24
_RANK_WIDTH = 44
_CHECK_WIDTH = 36
_BASE_WIDTH = 34
_DELETE_WIDTH = 20


def check_words(roller: Roller) -> str:
    """Its die, modifier and terms, and on a second line its critical ranges."""
    words = f"d{roller.die} {signed(roller.modifier)}: {explain(roller.terms)}"
    criticals = []
    if roller.fails_to:
        criticals.append(f"failure on {roller.fails_to} or less")
    if roller.can_succeed_critically:
        criticals.append(f"success on {roller.succeeds_from} or more")
    if criticals:
        words += f"\nCritical {', '.join(criticals)}"
    return words


def base_value(fight: Fight, unit: Unit, name: str) -> int:
    return total(sheets.competency_terms(fight.character(unit), fight.specialities()[name]))


def _column_text(text: str, width: int) -> QWidget:
    made = small(text)
    made.setFixedWidth(theme.now.px(width))
    return made


class SpecialitiesPage(SheetPage[Fight, Unit]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.rows: dict[str, PipRow] = {}
        self._listed: list[Speciality] = []
        self._list = QWidget()
        self.name = Line("New speciality", "A speciality of your own, such as Piloting")
        self.name.returnPressed.connect(self._declare)
        self.attribute = Picker("Its attribute")
        self.attribute.offer([(name, name) for name in ATTRIBUTES])
        self.attribute.setFixedWidth(theme.now.px(70))
        self.error = label(role="error", wrap=True)
        declaring = row(self.name, self.attribute, button("Declare", self._declare))
        self._box = column(self._list, None, declaring, self.error, on=self, spacing=3)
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
        """Builds the list afresh, in two halves that stand side by side where there is room."""
        subject = self.subject
        self.leave()  # the inputs are about to go
        self.subject = subject
        self.inputs = {}
        self.rows = {}
        new_list = QWidget()
        middle = (len(self._listed) + 1) // 2
        halves = [self._half(fight, listed, new_list) for listed in (self._listed[:middle], self._listed[middle:])]
        column(Wrapping(*halves, spacing=theme.now.px(10)), on=new_list)
        for pips in self.rows.values():
            pips.neighbours = list(self.rows.values())
        self._box.replaceWidget(self._list, new_list)
        self._list.hide()
        self._list.deleteLater()
        self._list = new_list

    def _half(self, fight: Fight, listed: list[Speciality], parent: QWidget) -> QWidget:
        half = QWidget(parent)
        heads = (
            _column_text("Rank", _RANK_WIDTH),
            _column_text("Check", _CHECK_WIDTH),
            _column_text(" Base", _BASE_WIDTH + _DELETE_WIDTH),
        )
        lines: list[Item] = [row(heading("Speciality"), None, *heads, spacing=0)]
        for speciality in listed:
            lines += self._lines_for(fight, speciality)
        column(*lines, None, on=half, spacing=theme.now.px(4))
        return half

    def _lines_for(self, fight: Fight, speciality: Speciality) -> list[Item]:
        """Its row, and the line beneath for an error in its base."""
        px = theme.now.px
        name = speciality.name
        self.rows[name] = PipRow(name, partial(self._train, name), figures=_CHECK_WIDTH)
        base = self.input(base_field_name(name), partial(Bare, pixels=13, weight="bold"))
        base.setFixedWidth(px(_BASE_WIDTH))
        delete: QWidget = label()  # an empty one keeps the columns in line
        if speciality in fight.declared():
            delete = tool_button(
                "×", partial(self.session.run, DropSpeciality(name)), f"Delete {name} from the campaign"
            )
        delete.setFixedSize(px(_DELETE_WIDTH), px(22))
        attributes = _column_text("/".join(speciality.attributes), _ATTRIBUTE_WIDTH)
        return [row(attributes, self.rows[name], base, delete, spacing=0), base.error]

    def draw(self, fight: Fight, unit: Unit) -> None:
        listed = [each for each in fight.specialities().values() if not each.save]
        listed.sort(key=lambda each: ATTRIBUTES.index(each.attributes[0]))
        if listed != self._listed:
            self._listed = listed
            self._lay_out(fight)
        for speciality in listed:
            self._draw_row(fight, unit, speciality)

    def _draw_row(self, fight: Fight, unit: Unit, speciality: Speciality) -> None:
        name = speciality.name
        character = fight.character(unit)
        rank = character.sheet.ranks.get(name, 0)
        roller = rollers.roller(fight, rollers.Contestant(unit.id, name))
        figure = signed(roller.modifier)
        why = f"{name}, rank {rank}\n{check_words(roller)}"
        self.rows[name].show_training(Training(rank, figure, marked=False, spoken=f"rank {rank}, {figure}", tip=why))
        base = self.inputs[base_field_name(name)]
        terms = sheets.competency_terms(character, speciality)
        derive(base, total(terms))
        base.setToolTip(tip(f"Base competency: {explain(terms)}", OVERRIDE))
