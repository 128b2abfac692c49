"""The pages of any gear's editor: its abilities, its counters, and whatever its game adds."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QTabWidget, QWidget

from gm_companion.model.abilities.records import Ability
from gm_companion.ui.forms.abilities.ability_list import AbilitiesEditor
from gm_companion.ui.forms.abilities.branch import Setting
from gm_companion.ui.forms.abilities.counters import NEW_COUNTER, CountersEditor
from gm_companion.ui.forms.abilities.keys import NEW_KEYS, find_in, find_on_keys, on_keys
from gm_companion.ui.forms.editors import RecordForm, scrolling_form
from gm_companion.ui.widgets.controls import column
from gm_companion.ui.widgets.text import label, literal

Page = tuple[str, QWidget]
_ABOUT_COUNTERS = (
    "Slots, ammunition, charges: whoever has this gear has these, and any of their {abilities} can spend them."
)


def _padded(content: QWidget) -> QWidget:
    page = QWidget()
    column(content, on=page).setContentsMargins(0, 6, 0, 0)
    return page


class GearTabs(QTabWidget):
    def __init__(self, form: RecordForm[Any], *, before: Sequence[Page] = (), after: Sequence[Page] = ()) -> None:
        """It nests `abilities` and `counters` in the gear's `form`."""
        super().__init__()
        self._form = form
        self.abilities = AbilitiesEditor(form.session)
        self.counters = CountersEditor(form.session)
        self.abilities.form.setting = Setting(gear=self)
        form.nest("abilities", self.abilities)
        form.nest("counters", self.counters)
        counting = QWidget()
        about = label(_ABOUT_COUNTERS.format(abilities=self.abilities.plural.lower()), "dim", wrap=True)
        column(self.counters, about, on=counting)
        self.tabBar().setAccessibleName("Pages")
        self.pages: dict[str, QWidget] = {}
        for title, content in (*before, (self.abilities.plural, self.abilities), ("Counters", counting), *after):
            self.pages[title] = _padded(content if content is self.abilities else scrolling_form(content))
            self.addTab(self.pages[title], literal(title))
        on_keys(form, NEW_KEYS, self._offer_shapes)
        find_on_keys(form, otherwise=self._find_in_abilities)
        self.counters.changed.connect(self.abilities.form.follow)

    def _offer_shapes(self) -> None:
        self.setCurrentWidget(self.pages[self.abilities.plural])
        self.abilities.offer_shapes()

    def _find_in_abilities(self) -> None:
        if self.abilities.all:
            self.setCurrentWidget(self.pages[self.abilities.plural])
            find_in(self.abilities.form, self.tabBar())
        else:
            self._offer_shapes()

    def show_ability(self, ability: Ability) -> None:
        self.setCurrentWidget(self.pages[self.abilities.plural])
        self.abilities.turn_to(ability)

    def show_page(self, title: str, *, shown: bool) -> None:
        """One that comes back is put last."""
        place = self.indexOf(self.pages[title])
        if shown and place < 0:
            self.addTab(self.pages[title], literal(title))
        elif place >= 0 and not shown:
            self.removeTab(place)

    def counter_names(self) -> Sequence[str]:
        """Gear that is used up is a counter of its own name."""
        supplies = [self._form.inputs["name"].text()] if self._form.record.supply else []
        return [*supplies, *(counter.name for counter in self.counters.draft())]

    def make_counter(self, name: str) -> None:
        self.counters.add(replace(NEW_COUNTER, name=name))
