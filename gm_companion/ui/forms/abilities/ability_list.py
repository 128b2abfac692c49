"""The abilities of a piece of gear: a list of them, the form of one, and that one read back as a sentence."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from gm_companion.model import limits
from gm_companion.model.abilities import faults
from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.shapes import Shape
from gm_companion.model.abilities.words import Words
from gm_companion.model.names import Namer, brief
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.ability_form import AbilityForm
from gm_companion.ui.forms.abilities.find_menu import Entry, FindMenu
from gm_companion.ui.forms.abilities.keys import FIND_KEYS, NEW_KEYS
from gm_companion.ui.forms.abilities.reading import Reading
from gm_companion.ui.forms.abilities.starting import starting_points
from gm_companion.ui.forms.editors import Editor, scrolling_form
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.widgets.controls import button, column, row, tool_button
from gm_companion.ui.widgets.flow import Flow
from gm_companion.ui.widgets.scaling import fix_width
from gm_companion.ui.widgets.text import label, tip


class AbilitiesEditor(Editor[tuple[Ability, ...]]):
    begun = Signal(object)  # with the shape of its first ability, just before that is added

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.noun = noun = session.game.mechanics.vocabulary.ability
        self.plural = starting_points(session.game.id).abilities
        self.prepare: Callable[[Ability], Ability] = lambda ability: ability  # what its gear makes of a new one
        self.as_played: Callable[[Ability], Ability] = lambda ability: ability  # with what its gear adds to it
        self.all: list[Ability] = []
        self.current = -1
        self._given: tuple[Ability, ...] | None = None  # as the dialog opened
        self._rows: dict[int, tuple[Ability, Listed]] = {}  # each as it was last put into words
        self._words = Words(session.game)
        self.list = Listing(session, self.plural, self._listed, "None yet.")
        self.form = AbilityForm(session)
        self.form.name_controls(f"this {noun}")
        self.reading = Reading()
        self._keys = label(f"{FIND_KEYS} finds any field, choice or effect.", "dim", wrap=True)
        self.adder = tool_button("+ Add", self.offer_shapes, f"Add {noun}")
        self.adder.setToolTip(tip(f"Add {noun} ({NEW_KEYS})"))
        self.copier = tool_button("Copy", self._copy, f"Copy {noun}")
        self.remover = tool_button("Remove", self._remove, f"Remove {noun}")
        self._lay_out()
        self.list.picked.connect(self._choose)
        self.list.deleted.connect(self._remove)
        self.list.used.connect(self.form.take_focus)
        self.form.changed.connect(self._follow)
        self.form.edited.connect(self.edited)

    def _lay_out(self) -> None:
        self._shapes = QWidget()
        self._scrolled = scrolling_form(self.form)
        left = QWidget()
        column(self.list, self._keys, row(self.adder, self.copier, self.remover, None, spacing=0), on=left, spacing=2)
        fix_width(left, 196)
        right = column(self._shapes, self._scrolled, self.reading)
        right.setStretch(0, 1)
        right.setStretch(1, 1)
        row(left, right, on=self, spacing=10).setStretch(1, 1)

    def _build_shapes(self) -> None:
        if self._shapes.layout():
            return
        buttons = Flow()
        for place, shape in enumerate(starting_points(self.session.game.id).shapes):
            made = button(shape.title, partial(self._add_shape, shape))
            made.setToolTip(tip(shape.hint))
            buttons.add(made, place, width=126)
        keys = f"Any shape can be changed into any other. {NEW_KEYS} adds one, or a copy from the library."
        column(label("Start from a shape", "heading"), buttons, label(keys, "dim", wrap=True), None, on=self._shapes)

    def _display(self, value: tuple[Ability, ...]) -> None:
        """After an undo it turns to the first that has changed."""
        if self._given is None:
            self._given = value
        changed = (place for place, (old, new) in enumerate(zip_longest(self.all, value)) if old != new)
        place = next(changed, max(self.current, 0))
        self.all = list(value)
        self._open(place)

    def draft(self) -> tuple[Ability, ...]:
        return tuple(self.form.draft() if place == self.current else each for place, each in enumerate(self.all))

    def _is_refused(self, ability: Ability) -> bool:
        """A fault that it came with does not stop the rest of its gear from being edited."""
        return ability not in (self._given or ()) and bool(faults.of_ability(self.session.scene, ability))

    def read(self) -> tuple[Ability, ...]:
        self._need_readable()
        for index in (self.current, *range(len(self.all))) if self.all else ():
            if self._is_refused(self.all[index]):
                fault = faults.of_ability(self.session.scene, self.all[index])[0]
                raise Refusal(f"{brief(self.all[index].name)}: {fault.text}".removeprefix(": "))
        return tuple(self.all)

    def show_refusal(self) -> None:
        """Turns to the one that cannot be saved."""
        if not self.all:
            return
        if not (any(self.form.unreadable()) or self._is_refused(self.all[self.current])):
            refused = [index for index, each in enumerate(self.all) if self._is_refused(each)]
            if not refused:
                return
            self._open(refused[0])
        self.form.insist()

    def _need_readable(self) -> None:
        if self.all:
            self.all[self.current] = self.form.draft()
            if reason := next(self.form.unreadable(), ""):
                self.form.insist()
                raise Refusal(reason)

    def _can_leave(self) -> bool:
        try:
            self._need_readable()
        except Refusal:  # the form shows it
            QTimer.singleShot(0, self, self.form.go_to_refusal)  # once a click has done moving the focus
            return False
        return True

    def _list(self) -> None:
        self.list.show_ids(range(len(self.all)))
        self.list.choose(self.current)

    def _listed(self, index: int) -> Listed:
        if index not in self._rows or self._rows[index][0] is not self.all[index]:
            self._rows[index] = self.all[index], self._row(self.all[index])
        return self._rows[index][1]

    def _row(self, ability: Ability) -> Listed:
        is_at_fault = bool(faults.of_ability(self.session.scene, ability))
        tag = "to mend" if is_at_fault else ""
        heading = self._words.heading(self.as_played(ability))
        return Listed(ability.name or f"This {self.noun}", heading, tag, tip=self._words.does(ability))

    def _open(self, index: int) -> None:
        self.current = min(index, len(self.all) - 1)
        if self.all:
            self.form.show_value(self.all[self.current])
            self._scrolled.verticalScrollBar().setValue(0)
            self._read_back()
        else:
            self.reading.say("")
            self._build_shapes()
        self._shapes.setHidden(bool(self.all))
        self._scrolled.setHidden(not self.all)
        self._keys.setHidden(not self.all)
        for tool in (self.copier, self.remover):
            tool.setEnabled(bool(self.all))
        self._list()

    def _read_back(self) -> None:
        ability = self.all[self.current]
        law = self._words.in_full(self.as_played(ability))
        self.reading.say(f"{ability.name}. {law}" if ability.name else law)

    def reword(self) -> None:
        """After a change to what `as_played` adds."""
        self._rows = {}
        if self.all:
            self._read_back()
            self._list()

    def _follow(self) -> None:
        if self.all:
            self.all[self.current] = self.form.draft()
            self._read_back()
            self._list()

    def turn_to(self, ability: Ability) -> None:
        """One of those that it was given. Since then the GM may have renamed it, or moved it by adding another."""
        given = self._given or ()
        places = [place for place, each in enumerate(self.all) if each == ability]
        places += [place for place, each in enumerate(self.all) if each.name == ability.name]
        if ability in given and len(given) == len(self.all):
            places.append(given.index(ability))
        if places and places[0] != self.current and self._can_leave():
            self._open(places[0])
            self.form.take_focus()

    def _choose(self) -> None:
        if self._can_leave():
            self._open(self.list.current() or 0)
        else:
            QTimer.singleShot(0, self, self._list)  # back to the one at fault, once the list has done moving

    def offer_shapes(self) -> None:
        shapes = starting_points(self.session.game.id).shapes
        entries = [Entry((shape.title,), partial(self._add_shape, shape)) for shape in shapes]
        for gear in self.form.suggestions.library_gear:
            entries += [
                Entry(("Copy from the library", gear.name, ability.name or gear.name), partial(self._append, ability))
                for ability in gear.abilities
            ]
        FindMenu(self, self.session, entries).open_under(self.adder)

    def _add_shape(self, shape: Shape) -> None:
        if not self.all:
            self.begun.emit(shape)
        self._append(self.prepare(replace(shape.ability, name=shape.ability.name or shape.title)))

    def _append(self, ability: Ability) -> None:
        self._insert(ability, len(self.all))

    def _insert(self, ability: Ability, index: int) -> None:
        if not self._can_leave() or len(self.all) >= limits.LIST_LENGTH:
            return
        name = ability.name and Namer(each.name for each in self.all).exact(ability.name)
        self.all.insert(index, replace(ability, name=name))
        self._open(index)
        self.form.take_focus()
        self.edited.emit()

    def _copy(self) -> None:
        self._insert(replace(self.form.draft(), other_names=()), self.current + 1)

    def _remove(self) -> None:
        self.list.setFocus()
        del self.all[self.current]
        self._open(self.current)
        self.edited.emit()
