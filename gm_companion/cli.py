"""Arguments in, then the window or the typed commands."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from gm_companion import __version__

if TYPE_CHECKING:
    from gm_companion.campaign import OpenCampaign

_COMMANDS = ("new", "do", "verify")
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
"""JSON allows these raw, but a script that splits the answers into lines may break at them."""


class _NobodyReads(Exception):
    pass


def _parser() -> argparse.ArgumentParser:
    from gm_companion.content import GAMES

    parser = argparse.ArgumentParser(
        prog="gm-companion",
        usage="%(prog)s [FILE] | {new,do,verify} ...",
        description="With no command, opens the window on FILE or on the last campaign.",
    )
    parser.add_argument("--version", action="version", version=f"GM Companion {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, prog="gm-companion")
    new = commands.add_parser("new", help="make a campaign; never overwrites")
    do = commands.add_parser("do", help="run typed lines; the line `help` lists them")
    verify = commands.add_parser("verify", help="check that a campaign is whole")
    for command in (new, do, verify):
        command.add_argument("file", type=Path, metavar="FILE")
    new.add_argument("--game", choices=GAMES, default="konsei")
    new.add_argument("--sample", action="store_true", help="with a party and encounters ready to play")
    do.add_argument("--json", action="store_true", help="answer each line with one JSON object")
    do.add_argument("lines", nargs="*", default=[], metavar="LINE", help="from standard input if none is given")
    return parser


def _pdf(campaign: "OpenCampaign", what: str) -> bytes:
    from gm_companion.ui.shell.app import pdf

    return pdf(campaign, what)


def _do(campaign: "OpenCampaign", lines: Iterable[str], *, as_json: bool) -> int:
    from gm_companion.console.runner import Console
    from gm_companion.model.refusal import Refusal
    from gm_companion.storage.errors import Trouble

    console = Console(campaign, _pdf)
    status = 0
    _tell_news(campaign)
    for line in filter(str.strip, lines):
        try:
            answer = console.run(line)
        except Exception as error:
            from gm_companion.bugs import report

            status = 1
            _complain(str(error) if isinstance(error, Refusal | Trouble) else report(error), as_json=as_json)
        else:
            _say(_json({"ok": True} | answer.reply) if as_json else answer.words(), sys.stdout)
        _tell_news(campaign)
    return status


def _tell_news(campaign: "OpenCampaign") -> None:
    for news in campaign.take_news():
        _say(news.text, sys.stderr)


def _json(reply: dict[str, object]) -> str:
    import msgspec

    return msgspec.json.encode(reply).decode().translate(_LINE_BREAKS)


def _complain(message: str, *, as_json: bool) -> None:
    if as_json:
        _say(_json({"ok": False, "error": _printable(message)}), sys.stdout)
    else:
        _say(message, sys.stderr)


def _say(text: str, stream: TextIO) -> None:
    """Raises _NobodyReads once the other end of a pipe is closed, as `| head` closes it."""
    try:
        print(_printable(text), file=stream, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
            raise
        # Python flushes the stream again on its way out, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise _NobodyReads from error


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _run(args: argparse.Namespace) -> int:
    from gm_companion.campaign import OpenCampaign

    if args.command == "new":
        from gm_companion.new_campaign import create_campaign

        with create_campaign(args.file, args.game, sample=args.sample) as campaign:
            _say(f"Made {args.file}, for {campaign.game.title}.", sys.stdout)
        return 0
    if args.command == "verify":
        from gm_companion.storage.verify import faults

        found = faults(args.file, lambda news: _say(news.text, sys.stderr))
        verdict = f"{args.file} is damaged:" if found else f"{args.file} is whole."
        _say("\n  ".join([verdict, *found]), sys.stdout)
        return 1 if found else 0
    with OpenCampaign(args.file) as campaign:
        status = _do(campaign, args.lines or sys.stdin or (), as_json=args.json)  # a windowed program has no input
        campaign.backups.finish_if_small()
    if campaign.backups.failure:
        _say(str(campaign.backups.failure), sys.stderr)
    return status


def _run_or_complain(args: argparse.Namespace) -> int:
    from gm_companion.storage.errors import Trouble

    try:
        return _run(args)
    except Trouble as trouble:
        if getattr(args, "json", False):
            _complain(str(trouble), as_json=True)
        _complain(str(trouble), as_json=False)
        return 1


def _use_utf8() -> None:
    """Pipes and files on Windows would otherwise be in the local code page, which lacks most names."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def main(argv: Sequence[str] | None = None) -> int:
    _use_utf8()
    words = list(sys.argv[1:] if argv is None else argv)
    is_one_file = len(words) == 1 and words[0] not in _COMMANDS and not words[0].startswith("-")
    if not words or is_one_file:
        from gm_companion.ui.shell.app import run

        return run(Path(words[0]) if words else None)

    parser = _parser()
    args, rest = parser.parse_known_args(words)
    # argparse gives up on a list of lines once --json stands between it and the file.
    if rest and (args.command != "do" or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    args.lines = [*getattr(args, "lines", ()), *rest]
    try:
        return _run_or_complain(args)
    except _NobodyReads:
        return 1
