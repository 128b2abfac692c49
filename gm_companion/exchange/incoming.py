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
from gm_companion.exchange import ccfolia
from gm_companion.exchange.bundle import contents
from gm_companion.exchange.reading import JSON_BYTES, ROSTER_BYTES, Choices, Joins, Reading, need_few_values
from gm_companion.exchange.roster.finding import Candidate
from gm_companion.exchange.roster.importing import ImportRoster
from gm_companion.exchange.roster.values import read_roster
from gm_companion.exchange.roster_or_table import is_plainly_roster, sort_sheets
from gm_companion.exchange.shelving import ShelveCharacters
from gm_companion.exchange.spreadsheets import delimited, workbooks
from gm_companion.exchange.spreadsheets.cells import Grid
from gm_companion.exchange.tables import finding
from gm_companion.exchange.tables.finding import Found
from gm_companion.exchange.text import Decoded, decode
from gm_companion.model.command import Command, Reply, execute
from gm_companion.model.messages import message
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".xlsx", ".ods", ".json")

_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
_GUESS_ALL = Choices()


class Source(Struct, frozen=True, kw_only=True):
    """A file or a paste, parsed once so that it can be read afresh after each of the GM's choices."""

    document: dict[str, Any] | list[Any] | None = None  # if it is JSON
    candidates: Sequence[Candidate] = ()  # if it is anything else
    as_tables: Callable[[], Reading | None] = lambda: None  # the same cells, if they are laid out as roll tables
    tables_beside: Callable[[frozenset[int]], Found] | None = None  # if they are sheets: the tables, but for in those
    name: str = ""  # for a roll table that has none
    decoded: Decoded | None = None  # how a file's bytes became text, without that text
    digest: int = 0  # of a file's bytes, to tell whether it has been edited


def need_size(size: int, suffix: str) -> None:
    most = JSON_BYTES if suffix == ".json" else ROSTER_BYTES
    if size > most:
        raise Refusal(f"It is too large: the limit is {most // 10**6} MB.")


def _unfenced(text: str) -> str:
    """Text copied from a chat may still be in its code fence."""
    text = text.lstrip("\ufeff")
    fence = re.match(r"\s*+```\w*", text)
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def _parse_json(text: str) -> Source:
    need_few_values(text)
    try:
        document = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(f"It is not valid JSON: {error}.") from None
    if not (ccfolia.is_character(document) or contents.is_bundle(document)):
        raise Refusal("The JSON is neither a CCFOLIA character nor an encounter or library from GM Companion.")
    return Source(document=document)


def parse_text(text: str, name: str = "") -> Source:
    """Cells, a roll table, a CCFOLIA character or our own JSON, whichever it is. `name` is for a roll table."""
    need_size(len(text), ".json")
    text = _unfenced(text)
    if _JSON.match(text):
        return _parse_json(text)
    need_size(len(text), "")
    try:
        need_size(len(text.encode()), "")
    except UnicodeError:
        raise Refusal("The text holds a character that is not valid Unicode.") from None
    if grids := delimited.from_markdown(text):
        return _sheets(grids, partial(finding.in_markdown, text, grids), name)
    return Source(
        candidates=[*map(Candidate.of, delimited.from_text(text))],
        as_tables=cache(lambda: finding.tables_in_text(text, name)),
    )


def _sheets(grids: Sequence[Grid], tables_beside: Callable[[frozenset[int]], Found], name: str) -> Source:
    return Source(candidates=[*map(Candidate.of, grids)], tables_beside=cache(tables_beside), name=name)


def parse_bytes(data: bytes, suffix: str, *, name: str = "", encoding: str = "") -> Source:
    """A roster goes by its content, since CSV is often saved under a spreadsheet's extension."""
    need_size(len(data), suffix)
    if workbooks.is_workbook(data) and suffix != ".json":
        sheets = workbooks.from_workbook(data)
        return replace(_sheets(sheets, partial(finding.in_sheets, sheets), name), digest=hash(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("It is an old xls file, or has a password. Save it as xlsx, without one.")
    decoded = decode(data, encoding)
    source = _parse_json(_unfenced(decoded.text)) if suffix == ".json" else parse_text(decoded.text, name)
    return replace(source, decoded=replace(decoded, text=""), digest=hash(data))


def _read_sheets(scene: Scene, source: Source, choices: Choices) -> Reading:
    """A roster, roll tables or both. Whatever else they hold is noted."""
    assert source.tables_beside
    kinds = sort_sheets(scene, source.candidates, choices.remembered)
    if kinds.tables and not kinds.has_names:
        return finding.reading_of(source.tables_beside(frozenset()), source.name)
    rosters = [
        each if index in kinds.others else Candidate(each.grid, ()) for index, each in enumerate(source.candidates)
    ]
    reading = read_roster(scene, rosters, choices, are_sheets=True)
    try:
        found = finding.only_plain(source.tables_beside(kinds.others))
        tables = finding.reading_of(Found(found.tables), source.name).command if found.tables else None
    except Refusal:  # the roster is none the worse for it
        found, tables = Found([], [message("tables-unreadable")]), None
    assert isinstance(reading.command, ImportRoster)
    notes = (*reading.command.notes, *found.notes)
    command = replace(reading.command, notes=notes, tables=tables if choices.with_tables else None)
    return replace(reading, command=command, notes=tuple(map(str, notes)), tables=len(found.tables))


def read(scene: Scene, source: Source, choices: Choices = _GUESS_ALL) -> Reading:
    document = source.document
    if source.tables_beside:
        return _read_sheets(scene, source, choices)
    if document is None:
        if not is_plainly_roster(scene, source.candidates) and (tables := source.as_tables()):
            return tables
        return read_roster(scene, source.candidates, choices, are_sheets=False)
    if isinstance(document, dict) and not ccfolia.is_character(document):
        return contents.read_bundle(scene, document)
    reading = ccfolia.read_characters(scene, document if isinstance(document, list) else [document])
    return replace(reading, command=ShelveCharacters(**asdict(reading.command))) if choices.to_library else reading


def read_pasted(scene: Scene, text: str) -> Reading:
    return read(scene, parse_text(text))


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
