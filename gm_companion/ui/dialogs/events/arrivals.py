"""Who arrives with an event: a chip for each kind of unit, and a menu of the others."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from gm_companion.model.abilities.faults import Fault
from gm_companion.model.commands.library import templates_by_name
from gm_companion.model.commands.units import AddUnit
from gm_companion.model.events.words import crowds
from gm_companion.model.names import brief, fold
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.add_unit import AddUnitDialog, new_units
from gm_companion.ui.forms.abilities.branch import Branch
from gm_companion.ui.forms.abilities.find_menu import Entry, FindMenu
from gm_companion.ui.widgets.controls import button, column, row, tool_button
from gm_companion.ui.widgets.flow import Flow
from gm_companion.ui.widgets.text import label

Ids = tuple[int, ...]


class Arrivals(Branch[Ids]):
    def __init__(self, session: Session, stage: Callable[[], Scene]) -> None:
        super().__init__(session)
        self._stage = stage
        self._chosen: Ids = ()
        self._shown: dict[str, Ids] = {}
        self._chips = Flow()
        self.adder = tool_button("+ Unit", self._offer, "Add a unit that arrives")
        self.error = label(role="error", wrap=True)
        self._body = column(
            row(label("Who arrives", "heading"), self.adder, None), self._chips, self.error, on=self, spacing=4
        )
        self.error.hide()

    def entries(self) -> list[Entry]:
        """Those who wait come first, since choosing any other takes it out of the fight."""
        stage = self._stage()
        free = [unit for unit in stage.units.values() if not (unit.form_of or unit.id in self._chosen)]
        entries = [Entry(("A new unit…",), self._add_new)]
        creatures = templates_by_name(stage, "character")
        for name in sorted(creatures, key=fold):
            entries.append(Entry(("From the library", name), partial(self._add_from_library, creatures[name])))
        for path, waits in (((), True), (("Send to the wings",), False)):
            for name, ids in crowds(stage, [unit.id for unit in free if unit.waits == waits]).items():
                entries.append(Entry((*path, name), partial(self._add, ids)))
                for id in ids if len(ids) > 1 else ():
                    entries.append(
                        Entry((*path, f"One of {name}", stage.name(stage.units[id])), partial(self._add, (id,)))
                    )
        return entries

    def fields(self) -> list[Entry]:
        return []

    def _offer(self) -> None:
        FindMenu(self, self.session, self.entries()).open_under(self.adder)

    def _need_its_encounter(self) -> None:
        if self._stage().encounter.id != self.session.scene.encounter.id:
            raise Refusal(f"Open {self._stage().encounter.name} again to add a unit to it.")

    def _add_new(self) -> None:
        self._need_its_encounter()
        dialog = AddUnitDialog(self.session, over=self, arrives="call", presets=self.session.ui.rank_and_file)
        dialog.added.connect(self._add)

    def _add_from_library(self, template: int) -> None:
        self._need_its_encounter()
        done = self.session.attempt(AddUnit(values={"arrives": "call"}, template=template))
        if isinstance(done, Refusal):
            raise done
        self._add(new_units(done))

    def _add(self, ids: Ids) -> None:
        self._chosen = tuple(dict.fromkeys((*self._chosen, *ids)))
        self.edited.emit()

    def _leave_out(self, ids: Ids) -> None:
        self.adder.setFocus()
        self._chosen = tuple(id for id in self._chosen if id not in ids)
        self.edited.emit()

    def load(self, value: Ids) -> None:
        self.record = self._chosen = value

    def draft(self) -> Ids:
        present = self._stage().units
        return tuple(id for id in self._chosen if id in present)

    def unreadable(self) -> Iterator[str]:
        return iter(())

    def refresh(self, value: Ids) -> None:
        shown = crowds(self._stage(), value)
        if shown == self._shown:
            return
        self._shown = shown
        old, self._chips = self._chips, Flow()
        for place, (name, ids) in enumerate(shown.items()):
            chip = button(f"{brief(name, 30)}  ✕", partial(self._leave_out, ids))
            chip.setAccessibleName(f"Leave out {name}")
            self._chips.add(chip, place)
        self._body.replaceWidget(old, self._chips)
        old.hide()
        old.deleteLater()

    def take_focus(self) -> None:
        self.adder.setFocus()

    def show_faults(self, faults: Sequence[Fault], *, insist: bool) -> None:
        self.error.setText(" ".join(fault.text for fault in faults))
        self.error.setVisible(bool(faults))
