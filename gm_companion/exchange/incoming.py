"""Telling what a file or a paste is, and bringing it in."""

import random
import re

import msgspec

from gm_companion.exchange import bundles, ccfolia, cells
from gm_companion.exchange.reading import JSON_BYTES, ROSTER_BYTES, Joins, Reading
from gm_companion.exchange.roster_reading import read_roster
from gm_companion.exchange.text import decode
from gm_companion.model.command import Command, Reply, execute
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.table import Table, Update

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".json")

_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')


def need_size(size: int, suffix: str) -> None:
    most = JSON_BYTES if suffix == ".json" else ROSTER_BYTES
    if size > most:
        raise Refusal(f"It is too large: the limit is {most // 10**6} MB.")


def _unfenced(text: str) -> str:
    """Text copied from a chat may still be in its code fence."""
    text = text.lstrip("\ufeff")
    fence = re.match(r"\s*+```\w*", text)
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def _read_json(scene: Scene, text: str) -> Reading:
    try:
        document = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"It is not valid JSON: {error}.") from None
    if ccfolia.is_character(document):
        return ccfolia.read_characters(scene, document if isinstance(document, list) else [document])
    if bundles.is_bundle(document):
        return bundles.read_bundle(scene, document)
    raise Refusal("The JSON is neither a CCFOLIA character nor an encounter or library from GM Companion.")


def read_pasted(scene: Scene, text: str) -> Reading:
    """Cells, a CCFOLIA character or our own JSON, whichever it is."""
    need_size(len(text), ".json")
    text = _unfenced(text)
    try:
        size = len(text.encode())
    except UnicodeError:
        raise Refusal("The text holds a character that is not valid Unicode.") from None
    if _JSON.match(text):
        return _read_json(scene, text)
    need_size(size, "")
    return read_roster(scene, cells.from_text(text))


def read_bytes(scene: Scene, data: bytes, suffix: str) -> Reading:
    """A roster goes by its content, since CSV is often saved under a spreadsheet's extension."""
    need_size(len(data), suffix)
    if suffix == ".json":
        return _read_json(scene, _unfenced(decode(data)))
    if data.startswith(b"PK\3\4"):
        return read_roster(scene, cells.from_workbook(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("It is an old xls file, or has a password. Save it as xlsx, without one.")
    return read_pasted(scene, decode(data))


def rehearse(table: Table, command: Command) -> Reply:
    """The reply or the refusal that running it would give. Nothing changes."""
    return execute(table.state, command, random.random).reply


def bring_in(table: Table, reading: Reading, *, as_new: bool = False, joins: Joins = "enemy") -> Update:
    command = reading.chosen(as_new=as_new, joins=joins)
    if reading.pictures:
        rehearse(table, command)  # so that a refused import leaves no picture behind
        for picture in reading.pictures.values():
            table.file.store_picture(picture)
    return table.run(command)
