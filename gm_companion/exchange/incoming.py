"""Telling what a file or a paste is, and bringing it in."""

import random
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from gm_companion.campaign import OpenCampaign, Update
from gm_companion.exchange.bundle.reading import is_bundle, read_bundle
from gm_companion.exchange.ccfolia.reading import is_character, read_characters
from gm_companion.exchange.limits import need_few_values, need_shallow, need_size, too_deep
from gm_companion.exchange.reading import Choices, Joins, Reading
from gm_companion.exchange.roster.finding import Candidate
from gm_companion.exchange.roster.importing import ImportRoster
from gm_companion.exchange.roster.reading import read_roster
from gm_companion.exchange.roster_or_table import is_plainly_roster, sort_sheets
from gm_companion.exchange.spreadsheets import delimited, markdown, workbooks
from gm_companion.exchange.spreadsheets.cells import Grid
from gm_companion.exchange.tables import finding
from gm_companion.exchange.tables.finding import Found
from gm_companion.exchange.text import Decoded, decode
from gm_companion.exchange.to_library import ShelveCharacters
from gm_companion.model.command import Command, Reply, execute
from gm_companion.model.messages import message
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".xlsx", ".ods", ".json")

_JSON_START = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')  # `{"` or `[{"`
_CODE_FENCE = re.compile(r"\s*+```\w*")
_OLE_MARK = b"\xd0\xcf\x11\xe0"  # an xls file begins so, as does an xlsx with a password
_GUESS_ALL = Choices()


TablesBeside = Callable[[frozenset[int]], Found]
"""Finds the roll tables in a file of several sheets, passing over the sheets with these indexes."""


class Source(Struct, frozen=True, kw_only=True):
    """A file or a paste, parsed once so that it can be read afresh after each of the GM's choices."""

    document: dict[str, Any] | list[Any] | None = None  # if it is JSON
    candidates: Sequence[Candidate] = ()  # if it is anything else
    as_tables: Callable[[], Reading | None] = lambda: None  # the same cells, if they are laid out as roll tables
    tables_beside: TablesBeside | None = None  # if it is a workbook, or Markdown with tables
    name: str = ""  # for a roll table that has none
    decoded: Decoded | None = None  # how a file's bytes became text, without that text
    digest: int = 0  # of a file's bytes, to tell whether it has been edited


def _unfenced(text: str) -> str:
    """Text copied from a chat may still be in its code fence."""
    text = text.lstrip("\ufeff")
    if fence := _CODE_FENCE.match(text):
        return text[fence.end() :].rstrip().removesuffix("```")
    return text


def _parse_json(text: str) -> Source:
    need_few_values(text)
    try:
        document = msgspec.json.decode(text)
    except RecursionError:
        raise too_deep() from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"It is not valid JSON: {error}.") from None
    need_shallow(document)
    if not (is_character(document) or is_bundle(document)):
        raise Refusal("The JSON is neither a CCFOLIA character nor an encounter or library from GM Companion.")
    return Source(document=document)


def parse_text(text: str, name: str = "") -> Source:
    """Cells, a roll table, a CCFOLIA character or our own JSON, whichever it is. `name` is for a roll table."""
    need_size(len(text), ".json")
    text = _unfenced(text)
    if _JSON_START.match(text):
        return _parse_json(text)
    need_size(len(text), ".txt")  # before it is encoded, which would copy it
    try:
        need_size(len(text.encode()), ".txt")
    except UnicodeError:
        raise Refusal("The text holds a character that is not valid Unicode.") from None
    if grids := markdown.from_markdown(text):
        return _sheets(grids, partial(finding.in_markdown, text, grids), name)
    return Source(
        candidates=[*map(Candidate.of, delimited.from_text(text))],
        as_tables=cache(lambda: finding.tables_in_text(text, name)),
    )


def _sheets(grids: Sequence[Grid], tables_beside: TablesBeside, name: str) -> Source:
    return Source(candidates=[*map(Candidate.of, grids)], tables_beside=cache(tables_beside), name=name)


def parse_bytes(data: bytes, suffix: str, *, name: str = "", encoding: str = "") -> Source:
    """A roster goes by its content, since CSV is often saved under a spreadsheet's extension."""
    need_size(len(data), suffix)
    if workbooks.is_workbook(data) and suffix != ".json":
        sheets = workbooks.from_workbook(data)
        return replace(_sheets(sheets, partial(finding.in_sheets, sheets), name), digest=hash(data))
    if data.startswith(_OLE_MARK):
        raise Refusal("It is an old xls file, or has a password. Save it as xlsx, without one.")
    decoded = decode(data, encoding)
    source = _parse_json(_unfenced(decoded.text)) if suffix == ".json" else parse_text(decoded.text, name)
    return replace(source, decoded=replace(decoded, text=""), digest=hash(data))


def _read_sheets(scene: Scene, source: Source, tables_beside: TablesBeside, choices: Choices) -> Reading:
    """A roster, roll tables or both. Whatever else they hold is noted."""
    kinds = sort_sheets(scene, source.candidates, choices.remembered)
    if kinds.tables and not kinds.has_names:
        return finding.reading_of(tables_beside(frozenset()), source.name)
    # The sheets of tables are emptied and not dropped, so that every sheet keeps its index.
    rosters = [
        sheet if index in kinds.others else Candidate(sheet.grid, ()) for index, sheet in enumerate(source.candidates)
    ]
    reading = read_roster(scene, rosters, choices, are_sheets=True)
    try:
        found = finding.only_plain(tables_beside(kinds.others))
        add_tables = finding.add_tables(Found(found.tables), source.name) if found.tables else None
    except Refusal:  # the roster is none the worse for it
        found = Found([], [message("tables-unreadable")])
        add_tables = None
    assert isinstance(reading.command, ImportRoster)
    notes = (*reading.command.notes, *found.notes)
    command = replace(reading.command, notes=notes, tables=add_tables if choices.with_tables else None)
    return replace(reading, command=command, notes=tuple(map(str, notes)), tables=len(found.tables))


def _read_json(scene: Scene, document: dict[str, Any] | list[Any], choices: Choices) -> Reading:
    if isinstance(document, dict) and not is_character(document):
        return read_bundle(scene, document)
    reading = read_characters(scene, document if isinstance(document, list) else [document])
    if choices.to_library:
        return replace(reading, command=ShelveCharacters(**asdict(reading.command)))
    return reading


def read(scene: Scene, source: Source, choices: Choices = _GUESS_ALL) -> Reading:
    if source.tables_beside:
        return _read_sheets(scene, source, source.tables_beside, choices)
    if source.document is not None:
        return _read_json(scene, source.document, choices)
    if not is_plainly_roster(scene, source.candidates) and (tables := source.as_tables()):
        return tables
    return read_roster(scene, source.candidates, choices, are_sheets=False)


def read_bytes(scene: Scene, data: bytes, suffix: str) -> Reading:
    return read(scene, parse_bytes(data, suffix))


def rehearse(campaign: OpenCampaign, command: Command) -> Reply:
    """The reply or the refusal that running it would give. Nothing changes."""
    return execute(campaign.state, command, random.random).reply


def bring_in(campaign: OpenCampaign, reading: Reading, *, as_new: bool = False, joins: Joins = "enemy") -> Update:
    command = reading.chosen(as_new=as_new, joins=joins)
    if reading.pictures:
        rehearse(campaign, command)  # so that a refused import leaves no picture behind
        for picture in reading.pictures.values():
            campaign.file.store_picture(picture)
    return campaign.run(command)
