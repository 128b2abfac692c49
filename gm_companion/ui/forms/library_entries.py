"""Library entries in words: a row for the list, and a page for the preview."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from gm_companion.model.command import look
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY, Character, Template, Unit
from gm_companion.model.views import Card
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.listing import Listed
from gm_companion.ui.widgets import theme

Facts = list[tuple[str, str]]
_TOLD_ELSEWHERE = ("who", "left", "notes", "derived", "gear")
_TRIAL = -1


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

    def usual(self, key: str) -> str:
        """What a blank sheet has for that key."""
        return self.fields[key].text(self.scene, self._trial(self.game.character_type()))

    def kinds(self) -> list[str]:
        squads = ["Squads"] if "members" in self.fields else []
        return ["Creatures", *squads, "Ready characters", "Gear", "Battlefields"]

    def kind(self, entry: Template) -> str:
        if not entry.character:
            return "Gear" if entry.gear else "Battlefields"
        if (members := self.fields.get("members")) and members.get(self.scene, self._trial(entry.character)) > 1:
            return "Squads"
        return "Ready characters" if entry.side == "ally" else "Creatures"

    def _card(self, entry: Template, character: Character) -> tuple[Card, Facts]:
        card = replace(self.game.card(self.scene, self._trial(character)), name=entry.name, side=entry.side)
        numbers = zip(self.game.columns, card.meters, strict=True)
        return card, [(head.label, str(shown.value)) for head, shown in numbers if shown.value]

    def listed(self, entry: Template) -> Listed:
        if entry.character:
            card, numbers = self._card(entry, entry.character)
            detail = " · ".join(f"{name} {value}" for name, value in numbers)
            return Listed(entry.name, detail, source_of(entry), card=card, tip=card.caption)
        if entry.gear:
            return Listed(entry.name, self._gear_facts(entry.gear)[0], source_of(entry))
        count, names = len(entry.zones), ", ".join(zone.name for zone in entry.zones)
        noun = f"{self.game.zone_word}s" if count > 1 else self.game.zone_word
        return Listed(entry.name, f"{count} {noun} · {names}", source_of(entry))

    def _sheet(self, character: Character) -> Facts:
        """Whatever sets it apart from a blank sheet."""
        fields = [
            field for name, field in self.fields.items() if name == field.name and field.group not in _TOLD_ELSEWHERE
        ]
        fields = [field for field in fields if all(field.name != head.field for head in self.game.columns)]
        blank, own = (
            [field.text(self.scene, self._trial(each)) for field in fields]
            for each in (self.game.character_type(), character)
        )
        return [(field.label, text) for field, usual, text in zip(fields, blank, own, strict=True) if text != usual]

    def page(self, entry: Template) -> tuple[str, list[Facts], str]:
        """Its description, its paragraphs of facts, and the GM's notes."""
        if character := entry.character:
            gear = [(item.name, self._gear_facts(item)[0]) for item in character.sheet.gear]
            facts = [self._card(entry, character)[1], self._sheet(character), *([each] for each in gear)]
            return character.scent, facts, character.law
        if entry.gear:
            return entry.gear.scent, [[each] for each in self._gear_facts(entry.gear)[1]], entry.gear.law
        facts = []
        for zone in entry.zones:
            marks = ", ".join(filter(None, (self.game.zone_caption(zone), *(each.name for each in zone.conditions))))
            facts.append([(zone.name, " ".join(filter(None, (marks and f"({marks})", zone.scent, zone.law))))])
        return "", facts, ""


class EntryPreview(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.setAccessibleName("The chosen entry")

    def show_hint(self) -> None:
        """Not as a placeholder, of which Qt shows only the first line."""
        self.clear()
        hint = "Choose an entry to read it. Drag it onto the map to use it."
        self._write(QTextCursor(self.document()), [(hint, theme.now.font(), theme.now.dim)])

    def show_entry(self, entry: Template, describer: Describer) -> None:
        colours, (scent, paragraphs, law) = theme.now, describer.page(entry)
        plain, bold = colours.font(12), colours.font(12, "bold")
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        self._write(cursor, [(entry.name, colours.font(15, "serif"), colours.text)])
        self._write(cursor, [(scent, plain, colours.dim)])
        for facts in paragraphs:
            pieces = []
            for index, (name, value) in enumerate(facts):
                pieces += [(" · " if index else "", plain, colours.dim), (f"{name} ", plain, colours.gold)]
                pieces.append((value, bold if value.isdigit() else plain, colours.text))
            self._write(cursor, pieces)
        self._write(cursor, [(law, plain, colours.text)])
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _write(self, cursor: QTextCursor, pieces: Iterable[tuple[str, theme.Font, QColor]]) -> None:
        pieces = [piece for piece in pieces if piece[0]]
        if pieces and not cursor.atStart():
            gap = QTextBlockFormat()
            gap.setTopMargin(theme.now.px(4))
            cursor.insertBlock(gap)
        for text, font, colour in pieces:
            style = QTextCharFormat()
            style.setFont(font.font)
            style.setForeground(colour)
            cursor.insertText(brief(text, 4000), style)
