"""Reading and writing the files of an import or an export. A file's extension tells its kind."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from gm_companion.campaign import OpenCampaign, Update
from gm_companion.exchange import incoming, outgoing
from gm_companion.exchange.limits import JSON_BYTES, need_size
from gm_companion.model.command import Reply
from gm_companion.model.names import brief, listing
from gm_companion.model.refusal import Refusal
from gm_companion.storage import disk, schema
from gm_companion.storage.errors import Trouble

_SQLITE_MARK = b"SQLite format 3\0"
_APPLICATION_ID_AT = slice(68, 72)  # in an SQLite file's header
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def _real_path(path: Path, doing: str) -> Iterator[Path]:
    """Gives the file itself, past any `~` and links, and puts what goes wrong with it into words."""
    try:
        yield Path(os.path.realpath(path.expanduser()))
    except disk.Held as error:
        raise Trouble(
            f"{brief(str(path), 300)} cannot be {doing}: another program, such as Excel, has it open. "
            "Close it there and try again."
        ) from error
    except (OSError, ValueError, RuntimeError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Trouble(f"{brief(str(path), 300)} cannot be {doing}: {reason}.") from error


def read_data(path: Path) -> bytes:
    with _real_path(path, "read") as real:
        status = real.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(f"{path} is not a file.")
        need_size(status.st_size, path.suffix.lower())
        with disk.patiently(lambda: real.open("rb")) as file:
            return file.read(min(status.st_size, JSON_BYTES) + 1)


def parse_file(path: Path, encoding: str = "") -> incoming.Source:
    suffix = path.suffix.lower()
    if suffix not in incoming.SUFFIXES:
        raise Refusal(f"{brief(path.name)} cannot be imported. These kinds can: {listing(incoming.SUFFIXES)}.")
    return incoming.parse_bytes(read_data(path), suffix, name=path.stem, encoding=encoding)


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


def _is_campaign(path: Path) -> bool:
    with disk.patiently(lambda: path.open("rb")) as file:
        head = file.read(_APPLICATION_ID_AT.stop)
    return head.startswith(_SQLITE_MARK) and int.from_bytes(head[_APPLICATION_ID_AT]) == schema.APPLICATION_ID


def _need_replaceable(path: Path, real: Path, *, force: bool) -> int | None:
    """Returns the permissions of the file that is there, if one is."""
    try:
        status = real.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise Refusal(f"{path} is not a file, and is left as it is.")
    # An empty file is not opened: it may be a campaign's lock file, and closing that would free the lock.
    if status.st_size and _is_campaign(real):
        raise Refusal(f"{path} is a campaign, and an export never replaces one.")
    if not status.st_mode & _WRITABLE:  # Windows would deny it in the same words as for a file that is open
        raise Refusal(f"{path} is read-only, and is left as it is. Choose another name.")
    if not force:
        raise Refusal(f"{path} already exists. Choose another name, or replace it with force=yes.", field="force")
    return stat.S_IMODE(status.st_mode)


def write_file(path: Path, data: bytes, *, force: bool) -> None:
    """The file appears whole or not at all."""
    with _real_path(path, "written") as real:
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


def export_file(
    campaign: OpenCampaign, path: Path, *, what: str, players: bool, force: bool, pdf: outgoing.Pdf
) -> Reply:
    with _real_path(path, "written") as real:
        _need_replaceable(path, real, force=force)
    suffix = path.suffix.lower()
    if suffix not in outgoing.KINDS:
        raise Refusal(f"{brief(path.name)} cannot be exported. These kinds can: {listing(outgoing.KINDS)}.")
    data = outgoing.contents(campaign, suffix, what, players=players, pdf=pdf)
    write_file(path, data, force=force)
    return {"path": str(path), "bytes": len(data)}
