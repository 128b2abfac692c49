"""What a GM means by a cell: `11 (2d8+2)` is 11, and Hostile is an enemy."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from msgspec import Struct, field

from gm_companion.exchange.roster.columns import COPIES, FORM_OF, SKILLS, VISIBLE, maximums, stock_gear
from gm_companion.exchange.roster.vocabulary import folded, game_vocabulary, other_words, without_asides
from gm_companion.exchange.spreadsheets.cells import MONTHS
from gm_companion.model import limits
from gm_companion.model.commands.unit_fields import gear_by_name, unit_fields
from gm_companion.model.commands.zones import zones_by_name
from gm_companion.model.fields import Choice, Flag, Form, Several, Whole
from gm_companion.model.messages import Message, listed, message
from gm_companion.model.names import RAISED_FIGURES, Ambiguous, brief, fold, fold_text, match, read_flag
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_LONGEST_WITH_A_NUMBER = 200
_MOST_NOTES_ON_A_CELL = 3
_ITEMS_NAMED = 5

_AMONG_WORDS = re.compile(r"[^\d+\-]*?([+-]?\d{1,9})\D*")
_NOT_THAT_NUMBER = re.compile(
    r"\d\s*[dk]\b|\bd\s*\d"  # dice, or 5k
    r"|%|[千万천만]|\bminus\b"  # a share, thousands, or a sign in words
    rf"|[月日월일]|\b(?:{MONTHS})\b"  # the date that a spreadsheet made of 1/2
    r"|[.,]\d|\w-\d|\d-"  # a fraction, a code or a range
)
"""Where the figure alone would be wrong."""
_ERROR_OR_FORMULA = re.compile(r"#[a-z]|err:|=")  # #DIV/0!, Err:502, =B2
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, ]\d{3})+(?![\d.,])")  # 1,200 or 1 200
_DICE_WITH_AVERAGE = re.compile(r"\d*d\d+(?:\s*[+-]\s*\d+)?\s*\((\d{1,9})\)")  # 2d8+2 (11)
_OUT_OF = re.compile(r"(-?\d{1,9})\s*(?:/|of)\s*(\d{1,9})[^\d/]*")  # 7/12 or 7 of 12
_BETWEEN_ITEMS = ",，、;；\n"
_LISTED = re.compile(rf"(?:[^{_BETWEEN_ITEMS}(（]++|[(（][^)）]*+[)）]?)++")
"""One item of a list. What stands in brackets may hold commas."""
_SKILL_THEN_LEVEL = re.compile(r"(.+?)[\s:=(]++([^\s:=()]++)\)?")  # `Ranged 2` or `Archery (master)`
_SKILL_JOINED_TO_LEVEL = re.compile(r"(\D++)(\d++)")  # `Ranged2`


class Meaning(Struct, frozen=True):
    values: dict[str, str] = field(default_factory=dict)  # by field, as each would be typed
    note: Message | None = None  # if it does not come in as written
    read_as: str = ""  # for the preview to show beside what was written
    fits: bool = True
    for_notes: str = ""  # what no field can take, and the GM would not want to lose


def number_in(text: str) -> str | None:
    """The one whole number that stands among words."""
    text = fold_text(RAISED_FIGURES.sub("*", text).strip()).replace("−", "-").replace("–", "-")
    if average := _DICE_WITH_AVERAGE.fullmatch(text):
        return average[1]
    if _ERROR_OR_FORMULA.match(text):
        return None
    bare = _THOUSANDS.sub(lambda figures: re.sub(r"\D", "", figures[0]), without_asides(text))
    found = _AMONG_WORDS.fullmatch(bare)
    return str(int(found[1])) if found and not _NOT_THAT_NUMBER.search(bare) else None


def _items(text: str) -> list[str]:
    return [item.strip() for item in _LISTED.findall(text) if item.strip()]


def count_listed(text: str) -> int:
    """How many items a list could hold, without cutting it up."""
    return 1 + sum(map(text.count, _BETWEEN_ITEMS))


def quoted(text: str) -> Message:
    return message("quoted", text=brief(" ".join(text.split())))


def as_one_note(notes: Sequence[Message]) -> Message | None:
    """The last few of a cell's notes."""
    if not notes:
        return None
    joined, *later = notes[-_MOST_NOTES_ON_A_CELL:]
    for note in later:
        joined = message("both", first=joined, second=note)
    return joined


def _read_as(text: str, value: str | Message) -> Message:
    return message("read-as", text=quoted(text), value=value)


def _skill_and_level(item: str) -> tuple[str, str]:
    text = fold_text(brief(item, _LONGEST_WITH_A_NUMBER))
    found = _SKILL_THEN_LEVEL.fullmatch(text) or _SKILL_JOINED_TO_LEVEL.fullmatch(text)
    return (found[1], found[2]) if found else ("", "")


class CellReader:
    """Reads a cell for the field of a given `name`.

    A cell that it can make nothing of is passed on as it is, for the field's own form to refuse.
    """

    def __init__(self, scene: Scene, coming_zones: Collection[str] = ()) -> None:
        self.scene = scene
        self.fields = unit_fields(scene)
        self._coming_zones = {*coming_zones, *(fold(zone.name) for zone in scene.game.base_zones())}
        self._maximums = maximums(self.fields)
        self._read: dict[tuple[str, str], Meaning] = {}

    def form(self, name: str) -> Form:
        if name == COPIES:
            return Whole(1, limits.UNITS)
        if name == VISIBLE:
            return Flag()
        return self.fields[name].form if name in self.fields else Form()

    def label(self, name: str) -> str:
        return self.fields[name].label if name in self.fields else name.title()

    def is_choice(self, name: str) -> bool:
        """One among fixed options. A commander, a boss or a stance may be one that only another row brings."""
        if name == VISIBLE:
            return True
        if name == FORM_OF:
            return False
        return isinstance(self.form(name), Choice | Flag) and self.fields[name].group not in ("squad", "left")

    def read(self, name: str, text: str) -> Meaning:
        if (name, text) not in self._read:
            self._read[name, text] = self._meaning(name, text)
        return self._read[name, text]

    def flag(self, text: str) -> bool | None:
        """The yes or no that it comes nearest to, or None if it is neither."""
        meaning = self.read("hidden", text)
        return read_flag(meaning.values["hidden"], "hidden") if meaning.fits else None

    def _meaning(self, name: str, text: str) -> Meaning:
        if name == "gear":
            return self._gear(text)
        if name == "zone":
            return self._zone(text)
        if name == SKILLS:
            return self._skills(text)
        if isinstance(self.form(name), Whole):
            return self._number(name, text)
        if self.is_choice(name):
            return self._choice(name, text) or Meaning({name: text}, fits=False)
        return Meaning({name: text})

    def _takes(self, name: str, text: str) -> bool:
        try:
            self.form(name).read(text, name, self.scene)
        except Refusal:
            return False
        return True

    def _choice(self, name: str, text: str) -> Meaning | None:
        if self._takes(name, text):
            return Meaning({name: text})
        game = self.scene.game.id
        words_for = "flag" if isinstance(self.form(name), Flag) else name
        synonyms = other_words(game, words_for)
        if same := synonyms.get(folded(text)):
            return Meaning({name: same}, read_as=same)
        bare = without_asides(brief(text, _LONGEST_WITH_A_NUMBER)).rstrip(".。*")
        near = synonyms.get(folded(bare)) or other_words(game, words_for, nearest=True).get(folded(bare))
        if not near and bare[:1].isalpha() and self._takes(name, bare):
            near = bare
        if not near:
            return None
        return Meaning({name: near}, note=_read_as(text, near), read_as=near)

    def _number(self, name: str, text: str) -> Meaning:
        if meaning := self._choice(name, text):
            return meaning
        if len(text) > _LONGEST_WITH_A_NUMBER:
            return Meaning({name: text}, fits=False)
        if folded(text) == "none":
            return Meaning()
        if pool := self._pool(name, text):
            return pool
        number = number_in(text)
        if number is None:
            return Meaning({name: text}, fits=False)
        if number == text.strip():  # out of range
            return Meaning({name: text})
        return Meaning({name: number}, note=_read_as(text, number), read_as=number)

    def _pool(self, name: str, text: str) -> Meaning | None:
        """`7/12`, in the column of a maximum or of what is left of it."""
        pair = _OUT_OF.fullmatch(without_asides(fold_text(RAISED_FIGURES.sub("*", text))))
        left_field = next((left for left, maximum in self._maximums.items() if name in (left, maximum)), None)
        if not (pair and left_field):
            return None
        left, most = pair.groups()
        values = {self._maximums[left_field]: most}
        read_as: str | Message = most
        if left != most:
            values[left_field] = left
            read_as = message("left-of", left=left, most=most)
        return Meaning(values, note=_read_as(text, read_as), read_as=str(read_as))

    def _zone(self, text: str) -> Meaning:
        scene = self.scene
        if scene.encounter.id != PARTY and fold(brief(text.strip(), limits.NAME_LENGTH)) not in self._coming_zones:
            try:
                match(text, zones_by_name(scene), "zone")
            except Ambiguous:  # the import asks which is meant
                pass
            except Refusal:
                return Meaning(note=message("no-such-zone", zone=quoted(text)))
        return Meaning({"zone": text})

    @cached_property
    def _gear_names(self) -> Mapping[str, str]:
        return {name: name for name in (*stock_gear(self.scene.game.id), *self._library_gear)}

    @cached_property
    def _library_gear(self) -> Collection[str]:
        return gear_by_name(self.scene).keys()

    def _is_gear(self, text: str) -> bool:
        if text in self._library_gear:  # which spares loading the stock
            return True
        try:
            Several(lambda scene: self._gear_names).read(text, "gear", self.scene)
        except Refusal as refusal:
            return isinstance(refusal, Ambiguous)  # the GM has to say which
        return True

    def _gear(self, text: str) -> Meaning:
        if self._is_gear(text):
            return Meaning({"gear": text})
        items = _items(text)
        if len(items) > limits.LIST_LENGTH:  # the import refuses it
            return Meaning({"gear": text})
        known = []
        lacking = []
        notes = []
        for item in items:
            bare = without_asides(item)
            if self._is_gear(item):
                known.append(item)
            elif bare and self._is_gear(bare):
                known.append(bare)
                notes.append(message("read-as-gear", text=quoted(item), gear=brief(bare)))
            else:
                lacking.append(item)
        if lacking:
            notes.append(message("no-such-gear", items=listed([quoted(item) for item in lacking], _ITEMS_NAMED)))
        values = {"gear": ", ".join(known)} if known else {}
        return Meaning(values, note=as_one_note(notes), for_notes=", ".join(lacking))

    @cached_property
    def _skill_fields(self) -> Mapping[str, str]:
        groups = game_vocabulary(self.scene.game.id).skills.groups
        return {folded(name): field.name for name, field in self.fields.items() if field.group in groups}

    def _skills(self, text: str) -> Meaning:
        """`Ranged 2, Sense 2`, or `Archery (master)`."""
        least = game_vocabulary(self.scene.game.id).skills.least
        values = {}
        lacking = []
        notes = []
        for item in _items(text):
            skill, level = _skill_and_level(item)
            without_level = self._skill_fields.get(folded(item))
            with_level = self._skill_fields.get(folded(skill))
            if without_level:
                values[without_level] = least
                notes.append(message("read-as-skill", text=quoted(item), skill=self.label(without_level), level=least))
            elif with_level and self._takes(with_level, level):
                values[with_level] = level
            else:
                lacking.append(item)
        if lacking:
            notes.append(message("no-such-skill", items=listed([quoted(item) for item in lacking], _ITEMS_NAMED)))
        return Meaning(values, note=as_one_note(notes), fits=bool(values), for_notes=", ".join(lacking))
