"""What a GM means by a cell: `11 (2d8+2)` is 11, and Hostile is an enemy."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, reduce

from msgspec import Struct, field

from gm_companion.exchange.roster.columns import COPIES, SKILLS, VISIBLE, maximums, stock_gear
from gm_companion.exchange.roster.headings import heading, other_words, vocabulary, without_asides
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
_AMONG_WORDS = re.compile(r"[^\d+\-]*?([+-]?\d{1,9})\D*")
# Dice, thousands, a share, a sign in words, or what a spreadsheet made of 1/2: the figure alone would be wrong.
_NOT_THAT_NUMBER = re.compile(rf"\d\s*[dk]\b|\bd\s*\d|%|[千万천만月日월일]|\bminus\b|\b(?:{MONTHS})\b|[.,]\d|\w-\d|\d-")
_ERROR_OR_FORMULA = re.compile(r"#[a-z]|err:|=")  # #DIV/0!, Err:502, =B2
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, ]\d{3})+(?![\d.,])")
_DICE_WITH_AVERAGE = re.compile(r"\d*d\d+(?:\s*[+-]\s*\d+)?\s*\((\d{1,9})\)")
_OUT_OF = re.compile(r"(-?\d{1,9})\s*(?:/|of)\s*(\d{1,9})[^\d/]*")
_BETWEEN_ITEMS = ",，、;；\n"
_LISTED = re.compile(rf"(?:[^{_BETWEEN_ITEMS}(（]++|[(（][^)）]*+[)）]?)++")
"""One item of a list. What stands in brackets may hold commas."""
_SKILL = re.compile(r"(.+?)[\s:=(]++([^\s:=()]++)\)?|(\D++)(\d++)")


class Meaning(Struct, frozen=True):
    values: dict[str, str] = field(default_factory=dict)  # by key, as each would be typed
    note: Message | None = None  # if it does not come in as written
    read_as: str = ""  # for the preview to show beside what was written
    fits: bool = True
    for_notes: str = ""  # what no key can take, and the GM would not want to lose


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


def _as_one(notes: Sequence[Message]) -> Message | None:
    """The last few of a cell's notes."""
    return reduce(lambda first, second: message("both", first=first, second=second), notes[-3:]) if notes else None


class CellReader:
    """A cell that it can make nothing of is passed on as it is, for the key's own form to refuse."""

    def __init__(self, scene: Scene, coming_zones: Collection[str] = ()) -> None:
        self.scene = scene
        self.fields = unit_fields(scene)
        self._coming_zones = {*coming_zones, *(fold(zone.name) for zone in scene.game.base_zones())}
        self._maximums = maximums(self.fields)
        self._read: dict[tuple[str, str], Meaning] = {}

    def form(self, key: str) -> Form:
        if key == COPIES:
            return Whole(1, limits.UNITS)
        if key == VISIBLE:
            return Flag()
        return self.fields[key].form if key in self.fields else Form()

    def label(self, key: str) -> str:
        return self.fields[key].label if key in self.fields else key.title()

    def is_choice(self, key: str) -> bool:
        """One among fixed options. A commander or a stance may be one that only another row brings."""
        if key == VISIBLE:
            return True
        return isinstance(self.form(key), Choice | Flag) and self.fields[key].group not in ("squad", "left")

    def read(self, key: str, text: str) -> Meaning:
        if (key, text) not in self._read:
            self._read[key, text] = self._meaning(key, text)
        return self._read[key, text]

    def flag(self, text: str) -> bool | None:
        """The yes or no that it comes nearest to, or None if it is neither."""
        meaning = self.read("hidden", text)
        return read_flag(meaning.values["hidden"], "hidden") if meaning.fits else None

    def _meaning(self, key: str, text: str) -> Meaning:
        if key == "gear":
            return self._gear(text)
        if key == "zone":
            return self._zone(text)
        if key == SKILLS:
            return self._skills(text)
        if isinstance(self.form(key), Whole):
            return self._number(key, text)
        if self.is_choice(key):
            return self._choice(key, text) or Meaning({key: text}, fits=False)
        return Meaning({key: text})

    def _takes(self, key: str, text: str) -> bool:
        try:
            self.form(key).read(text, key, self.scene)
        except Refusal:
            return False
        return True

    def _choice(self, key: str, text: str) -> Meaning | None:
        if self._takes(key, text):
            return Meaning({key: text})
        game, table = self.scene.game.id, "flag" if isinstance(self.form(key), Flag) else key
        if same := other_words(game, table).get(heading(text)):
            return Meaning({key: same}, read_as=same)
        bare = without_asides(brief(text, _LONGEST_WITH_A_NUMBER)).rstrip(".。*")
        near = other_words(game, table).get(heading(bare)) or other_words(game, table, nearest=True).get(heading(bare))
        if not near and bare[:1].isalpha() and self._takes(key, bare):
            near = bare
        return Meaning({key: near}, message("read-as", text=quoted(text), value=near), near) if near else None

    def _number(self, key: str, text: str) -> Meaning:
        if meaning := self._choice(key, text):
            return meaning
        if len(text) > _LONGEST_WITH_A_NUMBER:
            return Meaning({key: text}, fits=False)
        if heading(text) == "none":
            return Meaning()
        if pool := self._pool(key, text):
            return pool
        number = number_in(text)
        if number is None:
            return Meaning({key: text}, fits=False)
        if number == text.strip():  # out of range
            return Meaning({key: text})
        return Meaning({key: number}, message("read-as", text=quoted(text), value=number), number)

    def _pool(self, key: str, text: str) -> Meaning | None:
        """`7/12`, in the column of a maximum or of what is left of it."""
        pair = _OUT_OF.fullmatch(without_asides(fold_text(RAISED_FIGURES.sub("*", text))))
        left = next((left for left, maximum in self._maximums.items() if key in (left, maximum)), None)
        if not (pair and left):
            return None
        values = {self._maximums[left]: pair[2]}
        read_as: str | Message = pair[2]
        if pair[1] != pair[2]:
            values[left], read_as = pair[1], message("left-of", left=pair[1], most=pair[2])
        return Meaning(values, message("read-as", text=quoted(text), value=read_as), str(read_as))

    def _zone(self, text: str) -> Meaning:
        scene = self.scene
        if scene.encounter.id != PARTY and fold(brief(text.strip(), limits.NAME_LENGTH)) not in self._coming_zones:
            try:
                match(text, zones_by_name(scene), "zone")
            except Ambiguous:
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
        if self._is_gear(text) or len(items := _items(text)) > limits.LIST_LENGTH:
            return Meaning({"gear": text})
        known, lacking, notes = [], [], []
        for item in items:
            if self._is_gear(item):
                known.append(item)
            elif (bare := without_asides(item)) and self._is_gear(bare):
                known.append(bare)
                notes.append(message("read-as-gear", text=quoted(item), gear=brief(bare)))
            else:
                lacking.append(item)
        if lacking:
            notes.append(message("no-such-gear", items=listed([quoted(item) for item in lacking], 5)))
        values = {"gear": ", ".join(known)} if known else {}
        return Meaning(values, _as_one(notes), for_notes=", ".join(lacking))

    @cached_property
    def _skill_fields(self) -> Mapping[str, str]:
        groups = vocabulary(self.scene.game.id).skills.groups
        return {heading(name): field.name for name, field in self.fields.items() if field.group in groups}

    def _skills(self, text: str) -> Meaning:
        """`Ranged 2, Sense 2`, or `Archery (master)`."""
        least = vocabulary(self.scene.game.id).skills.least
        values, lacking, notes = {}, [], []
        for item in _items(text):
            parts = _SKILL.fullmatch(fold_text(brief(item, _LONGEST_WITH_A_NUMBER)))
            name, level = (parts[1] or parts[3], parts[2] or parts[4]) if parts else ("", "")
            if key := self._skill_fields.get(heading(item)):
                values[key] = least
                notes.append(message("read-as-skill", text=quoted(item), skill=self.fields[key].label, level=least))
            elif (key := self._skill_fields.get(heading(name))) and self._takes(key, level):
                values[key] = level
            else:
                lacking.append(item)
        if lacking:
            notes.append(message("no-such-skill", items=listed([quoted(item) for item in lacking], 5)))
        return Meaning(values, _as_one(notes), fits=bool(values), for_notes=", ".join(lacking))
