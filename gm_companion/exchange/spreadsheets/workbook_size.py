"""How large a workbook will be once it is read, from its XML.

The reader holds every cell up to the last filled one, copies repeated and shared text for each cell that shows it, and
ends the process if memory runs out. So a workbook is measured first.
"""

from collections import Counter
from functools import cache
from string import digits
from xml.parsers import expat

from gm_companion.exchange.limits import MEGABYTE, UNPACKED_BYTES, WORKBOOK_CELLS
from gm_companion.model.refusal import Refusal

_IS_WHOLE = True  # expat takes no keywords
_DEEPEST = 200
_SHEET_DEPTH = 3  # in ods: the document, its body, the spreadsheet
_LONGEST_COLUMN_LETTERS = 8
_LONGEST_INDEX = 20

Attributes = dict[str, str]


def need_few_bytes(size: int) -> None:
    if size > UNPACKED_BYTES:
        raise Refusal(f"The spreadsheet unpacks to over {UNPACKED_BYTES // MEGABYTE} MB. Save the roster by itself.")


def need_few_cells(count: int) -> None:
    if count > WORKBOOK_CELLS:
        raise Refusal(
            f"The spreadsheet spans over {WORKBOOK_CELLS:,} cells."
            " Delete whatever lies far below or beside the roster, or save it by itself."
        )


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _count(attributes: Attributes, wanted: str) -> int:
    """The largest, since one attribute may be given under two prefixes."""
    return max([1, *(int(value) for name, value in attributes.items() if _local(name) == wanted)])


@cache
def _column_number(letters: str) -> int:
    """A is 1 and AA is 27."""
    number = 0
    for letter in letters:
        number = number * 26 + int(letter, 36) - 9  # in base 36, A is 10
    return number


def _refuse_entity(*declaration: object) -> None:
    raise ValueError("it declares an XML entity")


class Measure:
    """Takes the XML files of one xlsx or ods file in any order, and refuses as soon as they are past a limit."""

    def __init__(self) -> None:
        self._cells = 0  # in the sheets before this one
        self._repeated = 0  # bytes of text in ods cells, with their repeats
        self._shared: list[list[int]] = []  # for each XML file, the length of each shared text in it
        self._uses: Counter[str] = Counter()  # how many xlsx cells show each shared text
        self._row = self._column = self._height = self._width = 0
        self._rows_alike = 1
        self._copies = 0  # of the ods cell that is being read
        self._depth = 0
        self._in_shared_text = False
        self._shows_shared_text = False
        self._value = ""

    def take(self, xml: bytes) -> None:
        """Raises ExpatError or ValueError if it is not sound XML."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = _refuse_entity
        self._shared.append([])
        parser.Parse(xml, _IS_WHOLE)
        self._end_sheet()

    def finish(self) -> None:
        """Shared text is counted last, since the cells that show it may come before it or after."""
        uses = [(int(index), count) for index, count in self._uses.items() if index.isdecimal()]
        for lengths in filter(None, self._shared):
            need_few_bytes(sum(lengths[index] * count for index, count in uses if index < len(lengths)))

    def _end_sheet(self) -> None:
        self._cells += self._height * self._width
        self._row = self._column = self._height = self._width = 0

    def _fill(self) -> None:
        """The current cell holds something, so the sheet reaches at least this far."""
        if self._row > self._height or self._column > self._width:
            self._height = max(self._height, self._row)
            self._width = max(self._width, self._column)
            need_few_cells(self._cells + self._height * self._width)

    def _repeat(self, length: int) -> None:
        self._repeated += self._copies * length
        need_few_bytes(self._repeated)

    def _start(self, name: str, attributes: Attributes) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise ValueError("its XML is nested too deeply")
        match _local(name):  # first the elements of xlsx, and from "table-row" on those of ods
            case "c":
                self._start_xlsx_cell(attributes)
            case "v" | "is" | "f":  # a cell's value, its own text or its formula
                self._value = ""
                self._fill()
            case "row":
                self._row = int(attributes.get("r", self._row + 1))
                self._column = 0
            case "si":  # a shared text
                self._in_shared_text = True
                self._shared[-1].append(0)
            case "table-row":
                self._rows_alike = _count(attributes, "number-rows-repeated")
                self._row += self._rows_alike
                self._column = 0
            case "table-cell" | "covered-table-cell":
                self._start_ods_cell(attributes)
            case "s" if self._copies:  # a run of spaces
                self._repeat(_count(attributes, "c"))
            case _ if self._copies:  # at most a line break
                self._repeat(1)

    def _start_xlsx_cell(self, attributes: Attributes) -> None:
        """A cell that does not say where it is follows the one before."""
        self._shows_shared_text = attributes.get("t") == "s"
        if place := attributes.get("r"):
            letters = place.rstrip(digits)
            self._column = _column_number(letters[:_LONGEST_COLUMN_LETTERS])
            self._row = int(place[len(letters) :])
        else:
            self._column += 1

    def _start_ods_cell(self, attributes: Attributes) -> None:
        columns = _count(attributes, "number-columns-repeated")
        self._column += columns
        if any("value" in name or "formula" in name for name in attributes):
            self._fill()
            self._copies = columns * self._rows_alike
            self._repeat(sum(map(len, attributes.values())))

    def _text(self, text: str) -> None:
        if self._shows_shared_text:
            self._value = (self._value + text).strip()[-_LONGEST_INDEX:]
        elif self._in_shared_text:
            self._shared[-1][-1] += len(text.encode())
        elif self._copies:
            self._repeat(len(text.encode()))

    def _end(self, name: str) -> None:
        self._depth -= 1
        match _local(name):
            case "v" if self._shows_shared_text:
                # The reader takes an index that is no number for the first text.
                self._uses[self._value if self._value.isdecimal() else "0"] += 1
            case "c":
                self._shows_shared_text = False
            case "si":
                self._in_shared_text = False
            case "table-cell" | "covered-table-cell":
                self._copies = 0
            case "table" if self._depth <= _SHEET_DEPTH:  # one further down lies in a cell
                self._end_sheet()
