"""The sheet's class and background, and the trait slots that its Dan has opened."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QHeaderView, QMenu, QTreeWidgetItem

from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.words import Words
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.konsei import advancement, outfits, traits
from gm_companion.model.konsei.entering import EnterKit
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import Kit, KitKind, Unit
from gm_companion.model.konsei.traits import Trait
from gm_companion.model.names import brief
from gm_companion.model.records import Gear
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.input_layout import band
from gm_companion.ui.konsei.gear.words import skills_of
from gm_companion.ui.konsei.sheet import words
from gm_companion.ui.panels.sheet.gear import show_ability
from gm_companion.ui.panels.sheet.labels import heading, say, small
from gm_companion.ui.panels.sheet.page import SheetPage
from gm_companion.ui.panels.sheet.subject import Subject
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, flat_list, popup, restyle, tool_button
from gm_companion.ui.widgets.text import label, literal, tip

_Line = tuple[str, str, Trait | None]
"""A slot's Dan and name, and what fills it. A trait for which no slot is left has no Dan."""
_NEW: tuple[tuple[str, Kit], ...] = (
    ("Class…", Kit(kind="class")),
    ("Background…", Kit(kind="background")),
    ("School…", Kit(kind="school")),
    ("General Trait…", Kit(kind="traits", slot="general")),
)
_MOST_ROWS = 16  # in sight at once; Dan 10 has 14 slots
_NO_CLASS = "Choose a class. One without, such as a yoma, is bound by no limits unless it is in the party."


def _lines(profile: Profile) -> list[_Line]:
    slots = traits.slots(profile.sheet, profile.rules)
    found: list[_Line] = [(str(slot.dan), traits.slot_name(slot), trait) for slot, trait in slots.reached]
    return found + [("", traits.SLOT_NAMES[trait.slot], trait) for trait in slots.overfull]


def _item(line: _Line, told: Words) -> QTreeWidgetItem:
    dan, slot, trait = line
    if trait is None:
        text = "○ Open"
    elif dan:
        text = f"● {brief(trait.name)}"
    else:
        text = f"✕ {brief(trait.name)}: no slot left"
    item = QTreeWidgetItem([dan or "–", slot[0].upper() + slot[1:], text])
    if trait is None:
        item.setForeground(2, theme.now.dim)
        return item
    if not dan:
        item.setForeground(2, theme.now.enemy)
    item.setToolTip(2, tip(*(f"{each.name}: {told.in_full(each)}" for each in trait.maneuvers)))
    return item


def _enter(session: Session[Fight], subject: Subject, was: str, gear: Gear) -> Refusal | None:
    assert isinstance(gear, Kit)
    done = session.attempt(EnterKit(subject.unit, gear, was, at=subject.at))
    return done if isinstance(done, Refusal) else None


class TraitsPage(SheetPage[Fight, Unit]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self._lines: list[_Line] = []
        self.edit = {
            kind: tool_button("Edit…", partial(self._edit, kind), f"Edit the {kind}, for everybody")
            for kind in outfits.ONE_EACH
        }
        self.about = {kind: small(pixels=12, wrap=True) for kind in outfits.ONE_EACH}
        origins = band(*(each for kind in self.edit for each in (self.named(kind), self.edit[kind])))
        self.count = label(role="dim")
        self.add = tool_button("Add ▾", lambda: self._pop_up(self._traits_menu()), "Add a trait")
        self.remove = tool_button("Remove", self._remove, "Remove the trait")
        self.new = tool_button("New ▾", lambda: self._pop_up(self._new_menu()), "Enter a new one from your rulebook")
        self.slots = flat_list("Trait slots", 0, 0)
        self.slots.setHeaderLabels(["Dan", "Slot", "Trait"])
        self.slots.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.slots.header().setStretchLastSection(True)
        self.slots.currentItemChanged.connect(self._enable)
        self.slots.itemActivated.connect(self._open_chosen)
        tools = band(heading("Trait slots"), self.count, self.add, self.remove, self.new, spacing=8)
        column(origins, tools, self.slots, *self.about.values(), None, on=self)

    def draw(self, fight: Fight, unit: Unit) -> None:
        profile = fight.profile(unit)
        for kit in (profile.sheet.character_class, profile.sheet.background):
            self.edit[kit.kind].setEnabled(bool(kit.name))
            about = self.about[kit.kind]
            if kit.name:
                say(about, f"{brief(kit.name)}: {skills_of(kit)} {words.note_on(kit)}", kit.scent)
            else:
                say(about, _NO_CLASS if kit.kind == "class" else "")
            about.setVisible(bool(about.text()))
        slots = traits.slots(profile.sheet, profile.rules)
        counts = [f"{len(slots.reached) - len(slots.open)} of {len(slots.reached)} filled"]
        if slots.overfull:
            counts.append(f"{len(slots.overfull)} too many")
        self.count.setText(", ".join(counts))
        restyle(self.count, role="error" if slots.overfull and advancement.is_person(fight, unit) else "dim")
        lines = _lines(profile)
        if lines != self._lines:
            chosen = self.slots.currentIndex().row()
            self._lines = lines
            self.slots.clear()
            self.slots.addTopLevelItems([_item(line, Words(fight.game)) for line in lines])
            if current := self.slots.topLevelItem(min(max(0, chosen), len(lines) - 1)):
                self.slots.setCurrentItem(current)
            rows = min(len(lines), _MOST_ROWS) * self.slots.sizeHintForRow(0)
            self.slots.setFixedHeight(rows + self.slots.header().sizeHint().height() + theme.now.px(6))
        self._enable()

    def _chosen(self) -> Trait | None:
        index = self.slots.currentIndex().row()
        return self._lines[index][2] if 0 <= index < len(self._lines) else None

    def _enable(self) -> None:
        trait = self._chosen()
        self.remove.setEnabled(trait is not None and not trait.is_innate)

    def _profile(self) -> Profile:
        assert self.subject
        fight = self.session.scene_of((self.subject.unit,), self.subject.at)
        return fight.profile(fight.unit(self.subject.unit))

    def _open_chosen(self) -> None:
        if trait := self._chosen():
            self._open_editor(trait.kit, was=trait.kit.name, at=next(iter(trait.maneuvers), None))
        else:
            self._pop_up(self._traits_menu())

    def _edit(self, kind: KitKind) -> None:
        for kit in self._profile().sheet.gear:
            if kit.kind == kind:
                self._open_editor(kit, was=kit.name)

    def _open_editor(self, kit: Kit, was: str = "", at: Ability | None = None) -> None:
        if self.subject:
            save = partial(_enter, self.session, self.subject, was)
            editor = self.session.ui.edit_gear_once(self, self.session, kit, save, holder=self.subject.unit)
            if at:
                show_ability(editor, at)

    def _pop_up(self, menu: QMenu) -> None:
        popup(menu, self.add.mapToGlobal(self.add.rect().bottomLeft()))

    def _new_menu(self) -> QMenu:
        menu = QMenu(self)
        for text, blank in _NEW:
            menu.addAction(text, partial(self._open_editor, blank))
        return menu

    def _on_offer(self) -> Iterator[tuple[Trait, Callable[[], None]]]:
        """Those of its class and background that it has passed over, and then the library's."""
        profile = self._profile()
        sheet = profile.sheet
        for kit in sheet.gear:
            for each in traits.passed_over(sheet, kit):
                if each.level <= sheet.dan:
                    trait = traits.as_trait(kit, each, profile.rules)
                    yield trait, partial(self._change, trait, held=True)
        carried = {kit.name for kit in sheet.gear}
        for kit in outfits.catalogue(self.session.scene).with_slots():
            if kit.name not in carried and (slot := traits.slot_of(kit)):
                trait = Trait(kit.name, slot, kit, kit.abilities)
                yield trait, partial(self._change, trait, held=True)

    def _traits_menu(self) -> QMenu:
        """A submenu for each kind of slot, since a well-stocked library has many."""
        menu = QMenu(self)
        told = Words(self.session.game)
        submenus: dict[str, QMenu] = {}
        for trait, take in self._on_offer():
            title = "school" if trait.kit.kind == "school" else traits.SLOT_NAMES[trait.slot]
            if title not in submenus:
                submenus[title] = menu.addMenu(title[0].upper() + title[1:])
                submenus[title].setToolTipsVisible(True)
            action = submenus[title].addAction(literal(brief(trait.name)), take)
            action.setToolTip(tip(*(f"{each.name}: {told.law(each)}" for each in trait.maneuvers)))
        if not submenus:
            menu.addAction("Nothing is left to add").setEnabled(False)
        return menu

    def _remove(self) -> None:
        if trait := self._chosen():
            self._change(trait, held=False)

    def _change(self, trait: Trait, *, held: bool) -> None:
        if not self.subject:
            return
        sheet = self._profile().sheet
        if traits.slot_of(trait.kit):
            others = tuple(kit for kit in sheet.gear if kit.name != trait.kit.name)
            sheet = replace(sheet, gear=(*others, trait.kit) if held else others)
        else:
            sheet = traits.picking(sheet, trait.name, held=held)
        self.session.run(SetSheet(self.subject.unit, sheet=sheet, at=self.subject.at))
