"""The `import` and `export` lines: a path in, a file of the kind that its extension names out."""

import os
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from gm_companion.campaign import OpenCampaign, Update
from gm_companion.exchange import ccfolia, incoming
from gm_companion.exchange.bundle import contents
from gm_companion.exchange.reading import JSON_BYTES, Reading
from gm_companion.exchange.recap import posts
from gm_companion.exchange.roster import exporting
from gm_companion.exchange.spreadsheets import cells
from gm_companion.model.command import Reply
from gm_companion.model.names import brief, listing, match
from gm_companion.model.records import Night
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.handouts import need_players_side
from gm_companion.storage import disk, schema
from gm_companion.storage.errors import Trouble

Pdf = Callable[[OpenCampaign, str], bytes]

KINDS = {
    ".csv": ("roster",),
    ".tsv": ("roster",),
    ".json": ("encounter", "library", "ccfolia"),
    ".md": ("recap", "all"),
    ".pdf": ("sheets", "gm-sheets", "cards"),
}
"""What `what=` may be for each extension. The first is the default."""


@contextmanager
def _disk(path: Path, doing: str) -> Iterator[Path]:
    """Gives the file itself, past any `~` and links."""
    try:
        yield Path(os.path.realpath(path.expanduser()))
    except disk.Held as error:
        raise Trouble(
            f"{brief(str(path), 300)} cannot be {doing}: another program, such as Excel, has it open. "
            "Close it there and try again."
        ) from error
    except (OSError, ValueError, RuntimeError) as error:
        raise Trouble(f"{brief(str(path), 300)} cannot be {doing}: {getattr(error, 'strerror', error)}.") from error


def read_data(path: Path) -> bytes:
    with _disk(path, "read") as real:
        status = real.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(f"{path} is not a file.")
        incoming.need_size(status.st_size, path.suffix.lower())
        with disk.patiently(lambda: real.open("rb")) as file:
            return file.read(min(status.st_size, JSON_BYTES) + 1)


def parse_file(path: Path, encoding: str = "") -> incoming.Source:
    suffix = path.suffix.lower()
    if suffix not in incoming.SUFFIXES:
        raise Refusal(f"{brief(path.name)} cannot be imported. These kinds can: {listing(incoming.SUFFIXES)}.")
    return incoming.parse_bytes(read_data(path), suffix, name=path.stem, encoding=encoding)


def read_file(campaign: OpenCampaign, path: Path) -> Reading:
    return incoming.read(campaign.scene, parse_file(path))


def import_file(campaign: OpenCampaign, path: Path, *, encoding: str = "") -> Update:
    source = parse_file(path, encoding)
    guess = source.decoded.note if source.decoded else ""
    try:
        update = incoming.bring_in(campaign, incoming.read(campaign.scene, source))
    except Refusal as refusal:
        if guess:  # a wrong guess may be why a heading or a cell means nothing
            raise Refusal(f"{refusal}\n{guess}.", field=refusal.field) from None
        raise
    if guess:
        return replace(update, reply=update.reply | {"notes": [guess, *update.reply.get("notes", ())]})
    return update


def _need_replaceable(path: Path, real: Path, force: bool) -> int | None:
    """The permissions of the file that is there, if one is."""
    try:
        status = real.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise Refusal(f"{path} is not a file, and is left as it is.")
    if status.st_size:  # opening a campaign's empty lock file would free the lock
        with disk.patiently(lambda: real.open("rb")) as file:
            head = file.read(72)
        if head.startswith(b"SQLite format 3\0") and int.from_bytes(head[68:]) == schema.APPLICATION_ID:
            raise Refusal(f"{path} is a campaign, and an export never replaces one.")
    if not status.st_mode & 0o222:  # Windows would deny it in the same words as for a file that is open
        raise Refusal(f"{path} is read-only, and is left as it is. Choose another name.")
    if not force:
        raise Refusal(f"{path} already exists. Choose another name, or replace it with force=yes.", field="force")
    return stat.S_IMODE(status.st_mode)


def write_file(path: Path, data: bytes, *, force: bool) -> None:
    """The file appears whole or not at all."""
    with _disk(path, "written") as real:
        mode = _need_replaceable(path, real, force=force)
        draft = real.with_name(f".export-{secrets.token_hex(6)}")
        try:
            with draft.open("xb") as file:
                if mode is not None:
                    with suppress(OSError):  # some file systems have no permissions
                        draft.chmod(mode)
                file.write(data)
                file.flush()
                disk.flush_descriptor(file.fileno())
            _need_replaceable(path, real, force=force)  # one may have appeared meanwhile
            disk.patiently(lambda: draft.replace(real))
            disk.flush_folder(real.parent)
        finally:
            disk.discard(draft)


def _recap(campaign: OpenCampaign, what: str, players: bool) -> bytes:
    nights: dict[str, int | None] = {night.name: id for id, night in campaign.state.of(Night).items()}
    current = campaign.state.campaign.night or None
    night = match(what, {"recap": current, "all": None} | nights, "value for what", "what") if what else current
    return posts.recap(campaign, night, players=players).encode()


def _content(campaign: OpenCampaign, suffix: str, what: str, players: bool, pdf: Pdf) -> bytes:
    if suffix == ".md":
        return _recap(campaign, what, players=players)
    kind = match(what or KINDS[suffix][0], {kind: kind for kind in KINDS[suffix]}, "value for what", "what")
    if kind == "roster":
        rows = exporting.players_rows(campaign.players_view()) if players else exporting.roster_rows(campaign.scene)
        return cells.write(rows, "\t" if suffix == ".tsv" else ",")
    if players and kind == "encounter":
        return msgspec.json.format(msgspec.json.encode(campaign.players_view())) + b"\n"
    if players and kind != "sheets":
        raise Refusal(f"what={kind} holds what only the GM may see. For the players, export .md, .csv or .json.")
    if players:
        need_players_side(campaign.scene)
    match kind:
        case "encounter":
            return contents.encounter_json(campaign.scene, campaign.file.picture)
        case "library":
            return contents.library_json(campaign.scene, campaign.file.picture)
        case "ccfolia":
            return ccfolia.characters_json(campaign.scene)
    return pdf(campaign, kind)


def export_file(campaign: OpenCampaign, path: Path, *, what: str, players: bool, force: bool, pdf: Pdf) -> Reply:
    with _disk(path, "written") as real:
        _need_replaceable(path, real, force=force)
    suffix = path.suffix.lower()
    if suffix not in KINDS:
        raise Refusal(f"{brief(path.name)} cannot be exported. These kinds can: {listing(KINDS)}.")
    data = _content(campaign, suffix, what, players=players, pdf=pdf)
    write_file(path, data, force=force)
    return {"path": str(path), "bytes": len(data)}
