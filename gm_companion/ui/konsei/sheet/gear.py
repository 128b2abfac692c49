"""All that gives the sheet's unit its maneuvers, each with its Law and what is left of it, and its items."""

from PySide6.QtWidgets import QBoxLayout

from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.repertoire import Known, named
from gm_companion.model.abilities.words import Words
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import maneuver_option
from gm_companion.model.konsei.records import Kit, Unit
from gm_companion.model.log import explain, signed
from gm_companion.model.names import fold
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.input_layout import input_grid
from gm_companion.ui.forms.inputs import LineInput
from gm_companion.ui.konsei.gear import words
from gm_companion.ui.panels.sheet.gear import GearPage, Line
from gm_companion.ui.widgets.text import tip

_BLANK = ("", "")


def _left(fight: Fight, unit: Unit, maneuver: Ability) -> tuple[str, str]:
    """Its uses, and the counter that it spends."""
    figures, why = [], []
    if limit := counters.limit(fight, maneuver):
        left = counters.uses_left(fight, unit, maneuver)
        figures.append(f"{left}/{limit[0]}")
        why.append(f"Uses left: {left} of {limit[0]}.")
    if name := maneuver.cost.counter:
        has = counters.left(fight, unit, name) or 0
        figures.append(f"×{has // maneuver.cost.amount}")
        why.append(f"{name}: {has} left.")
    return " ".join(figures), " ".join(why)


def _line(fight: Fight, unit: Unit, kit: Kit, maneuver: Ability, *, is_held: bool) -> Line:
    """Each cell is its text and its tooltip."""
    told = Words(fight.game)
    option = maneuver_option(fight, unit, Known(named(maneuver, maneuver.name or kit.name), kit))
    name = (option.name, words.lines(maneuver.law, maneuver.scent))
    law = told.in_full(maneuver)
    does = told.does(maneuver) or " ".join(maneuver.law.split())
    if not is_held:
        law = f"Not taken, or replaced by another. {law}"
        return Line((name, _BLANK, _BLANK, _BLANK, (f"Not in use. {does}", law)), maneuver, law)
    cost = roll = _BLANK
    if option.cost is not None:
        now = str(option.cost) if option.finishes else words.energy_text(option.cost, maneuver)
        cost = (now, f"Energy, here and now. Its usual cost is {words.energy_text(maneuver.cost.energy, maneuver)}.")
    if option.roll:
        roll = (signed(option.roll.modifier), explain(option.roll.terms))
    if not fight.profile(unit).qualifies(maneuver):
        does = f"Not yet learned. {does}"
    return Line((name, cost, roll, _left(fight, unit, option.maneuver), (does, law)), maneuver, law)


def _title(fight: Fight, unit: Unit, kit: Kit) -> str:
    if kit.kind == "item":
        return f"{kit.name} ×{counters.left(fight, unit, kit.name)}"
    own = {fold(each.name): each.name for each in kit.counters if fold(each.name) in fight.repertoire(unit).counters}
    title = f"{kit.name} ×{counters.left(fight, unit, kit.name)}" if own.pop(fold(kit.name), "") else kit.name
    amounts = [f"{name}: {counters.left(fight, unit, name)}" for name in own.values()]
    return " · ".join((title, *amounts) if kit.kind == "weapon" else (title, kit.kind, *amounts))


class KitsPage(GearPage[Fight, Unit, Kit]):
    heads = ("Maneuver", "Cost", "Roll", "Left", "Law")
    empty = "Nothing carried. Add a weapon or an item from the library, or make a new one."

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        items = self.input("items", LineInput)
        assert isinstance(items, LineInput)
        items.line.setPlaceholderText("None. Type some, such as: Rope, Rice ball x3")
        items.setToolTip(tip("Whatever is not a weapon, with commas between. Each gets a counter, below."))
        box = self.layout()
        assert isinstance(box, QBoxLayout)
        box.addLayout(input_grid((items,)))

    def lines(self, fight: Fight, unit: Unit, kit: Kit) -> list[Line]:
        held = fight.profile(unit).maneuvers_of(kit)
        about = words.lines(kit.law, kit.scent)
        own = Line(((_title(fight, unit, kit), about),), law=about)
        return [own, *(_line(fight, unit, kit, each, is_held=each in held) for each in kit.abilities)]
