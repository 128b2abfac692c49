"""Library entries in words: a row for the list, and a page for the preview."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from gm_companion.model.command import look
from gm_companion.model.commands.library import blank_gear, kind_of
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.fields import Field
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY, Character, Gear, Template, Unit, Zone
from gm_companion.model.views import Card
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.widgets import theme

Facts = list[tuple[str, str]]
"""A paragraph of the preview: each fact's name and value."""
_GROUPS_TOLD_ELSEWHERE = ("who", "left", "notes", "derived", "gear")
_TRIAL = -1  # the id of the trial unit and of its character
_LONGEST_RUN = 4000  # characters


class EntryKind(StrEnum):
    """Each value is what the Library's filter calls it. Gear has the kinds of its own game."""

    CREATURE = "Creatures"
    SQUAD = "Squads"
    READY_CHARACTER = "Ready characters"
    BATTLEFIELD = "Battlefields"


class KindWords(NamedTuple):
    one: str
    many: str


_GEAR_KINDS = {
    "class": KindWords("Class", "Classes"),
    "traits": KindWords("Trait", "Traits"),
    "spells": KindWords("Spell", "Spells"),
    "equipment": KindWords("Equipment", "Equipment"),
    "psionic": KindWords("Psionic Ability", "Psionic abilities"),
}
"""Those whose plural is not their id with an s."""


def gear_kind_words(kind: str) -> KindWords:
    return _GEAR_KINDS.get(kind) or KindWords(kind.title(), f"{kind.title()}s")


class EntryPage(NamedTuple):
    description: str
    paragraphs: list[Facts]
    notes: str  # the GM's


class _Run(NamedTuple):
    """A stretch of the preview in one style."""

    text: str
    font: theme.Font
    colour: QColor


def source_of(entry: Template) -> str:
    return entry.source or "Yours"


class Describer:
    """A creature's numbers are its game's own, read off a trial unit that is never saved."""

    def __init__(self, session: Session) -> None:
        self.game = session.game
        self.scene = look(session.campaign.state, PARTY)
        self._party = self.scene.characters
        self.fields = unit_fields(self.scene)
        self._unit = self.game.unit_type(id=_TRIAL, home=PARTY, character=_TRIAL)
        self._gear_facts = session.ui.gear_facts

    def _trial(self, character: Character) -> Unit:
        self.scene.characters = {**self._party, _TRIAL: character}
        return self._unit

    def usual(self, name: str) -> str:
        """What a blank sheet has in that field."""
        return self.fields[name].text(self.scene, self._trial(self.game.character_type()))

    def kinds(self) -> list[str]:
        squads = (EntryKind.SQUAD,) if "members" in self.fields else ()
        gear = (gear_kind_words(kind).many for kind in blank_gear(self.game))
        return list(map(str, (EntryKind.CREATURE, *squads, EntryKind.READY_CHARACTER, *gear, EntryKind.BATTLEFIELD)))

    def kind(self, entry: Template) -> str:
        if entry.gear:
            return gear_kind_words(kind_of(entry.gear)).many
        if not entry.character:
            return EntryKind.BATTLEFIELD
        members = self.fields.get("members")
        if members and members.get(self.scene, self._trial(entry.character)) > 1:
            return EntryKind.SQUAD
        return EntryKind.READY_CHARACTER if entry.side == "ally" else EntryKind.CREATURE

    def _card(self, entry: Template, character: Character) -> Card:
        return replace(self.game.card(self.scene, self._trial(character)), name=entry.name, side=entry.side)

    def _numbers(self, card: Card) -> Facts:
        """Those that the Roster has columns for."""
        numbers = zip(self.game.columns, card.meters, strict=True)
        return [(column.label, str(meter.value)) for column, meter in numbers if meter.value]

    def _gear_line(self, gear: Gear) -> str:
        line, _ = self._gear_facts(gear)
        return line

    def listed(self, entry: Template) -> Listed:
        if entry.character:
            card = self._card(entry, entry.character)
            detail = " · ".join(f"{name} {value}" for name, value in self._numbers(card))
            return Listed(entry.name, detail, source_of(entry), card=card, tip=card.caption)
        if entry.gear:
            return Listed(entry.name, self._gear_line(entry.gear), source_of(entry))
        count = len(entry.zones)
        noun = f"{self.game.zone_word}s" if count > 1 else self.game.zone_word
        names = ", ".join(zone.name for zone in entry.zones)
        return Listed(entry.name, f"{count} {noun} · {names}", source_of(entry))

    def _sheet(self, character: Character) -> Facts:
        """Whatever sets it apart from a blank sheet."""
        in_columns = {column.field for column in self.game.columns}
        fields = [
            field
            for name, field in self.fields.items()
            if name == field.name  # and not another name for it
            and field.group not in _GROUPS_TOLD_ELSEWHERE
            and name not in in_columns
        ]
        blank = self._texts(fields, self.game.character_type())
        own = self._texts(fields, character)
        return [(field.label, text) for field, usual, text in zip(fields, blank, own, strict=True) if text != usual]

    def _texts(self, fields: Iterable[Field], character: Character) -> list[str]:
        return [field.text(self.scene, self._trial(character)) for field in fields]

    def _about_zone(self, zone: Zone) -> str:
        """Its kind and hazards in brackets, then its description and the GM's notes."""
        hazards = [hazard.name for hazard in zone.conditions]
        marks = ", ".join(filter(None, (self.game.zone_caption(zone), *hazards)))
        bracketed = f"({marks})" if marks else ""
        return " ".join(filter(None, (bracketed, zone.scent, zone.law)))

    def page(self, entry: Template) -> EntryPage:
        if character := entry.character:
            paragraphs = [self._numbers(self._card(entry, character)), self._sheet(character)]
            for gear in character.sheet.gear:
                line, facts = self._gear_facts(gear)
                paragraphs += [[(gear.name, line)], *([fact] for fact in facts if gear.abilities)]
            return EntryPage(character.scent, paragraphs, character.law)
        if entry.gear:
            _, facts = self._gear_facts(entry.gear)
            return EntryPage(entry.gear.scent, [[fact] for fact in facts], entry.gear.law)
        return EntryPage("", [[(zone.name, self._about_zone(zone))] for zone in entry.zones], "")


class EntryPreview(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.setAccessibleName("The chosen entry")

    def show_hint(self) -> None:
        """Not as a placeholder, of which Qt shows only the first line."""
        self.clear()
        hint = "Choose an entry to read it. Drag it onto the map to use it."
        _add_paragraph(QTextCursor(self.document()), [_Run(hint, theme.now.font(), theme.now.dim)])

    def show_entry(self, entry: Template, describer: Describer) -> None:
        self.show_page(entry.name, describer.page(entry))

    def show_page(self, title: str, page: EntryPage) -> None:
        colours = theme.now
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        _add_paragraph(cursor, [_Run(title, colours.font(15, "serif"), colours.text)])
        _add_paragraph(cursor, [_Run(page.description, colours.font(12), colours.dim)])
        for facts in page.paragraphs:
            _add_paragraph(cursor, _runs_of(facts))
        _add_paragraph(cursor, [_Run(page.notes, colours.font(12), colours.text)])
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)


def _runs_of(facts: Facts) -> Iterator[_Run]:
    colours = theme.now
    plain, bold = colours.font(12), colours.font(12, "bold")
    for index, (name, value) in enumerate(facts):
        if index > 0:
            yield _Run(" · ", plain, colours.dim)
        yield _Run(f"{name} ", plain, colours.gold)
        yield _Run(value, bold if value.isdigit() else plain, colours.text)


def _add_paragraph(cursor: QTextCursor, runs: Iterable[_Run]) -> None:
    """An empty one is left out."""
    runs = [run for run in runs if run.text]
    if runs and not cursor.atStart():
        gap = QTextBlockFormat()
        gap.setTopMargin(theme.now.px(4))
        cursor.insertBlock(gap)
    for run in runs:
        style = QTextCharFormat()
        style.setFont(run.font.font)
        style.setForeground(run.colour)
        cursor.insertText(brief(run.text, _LONGEST_RUN), style)
