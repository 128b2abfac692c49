"""The log and the journal as Markdown or BBCode."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal

from gm_companion.campaign import OpenCampaign
from gm_companion.model.log import Entry, Line, tell
from gm_companion.model.records import Night, Note
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.entries import given_to_players, tell_players
from gm_companion.model.secrecy.handouts import players_text
from gm_companion.model.state import State
from gm_companion.storage import story

Markup = Literal["markdown", "bbcode"]

_ACTIONS_SEARCHED = 200
_INLINE = re.compile(
    r"[\\`*\[<>~|$#]"
    r"|%(?=%)|(?<=%)%"  # `%%` opens a comment in Obsidian
    r"|&(?=#?\w+;)"  # an entity, such as `&amp;`
    r"|(?<![^\W_])_|_(?![^\W_])"  # an underscore, unless it is inside a word
)
_OPENS_A_BLOCK = re.compile(r"^(?:(?=[-+=:])|\d+(?=[.)](?:\s|$)))")
"""Ends where the backslash goes: before the dash of `- a`, or the stop of `1. a`."""


def escape_markdown(text: str) -> str:
    """One line, to read as typed wherever it stands."""
    return _OPENS_A_BLOCK.sub(r"\g<0>\\", _INLINE.sub(r"\\\g<0>", text.strip()))


def escape_bbcode(text: str) -> str:
    # Forums share no escape, but none sees a tag whose bracket is followed by a zero-width space.
    return re.sub(r"\[(?!\d+\])", "[\u200b", text)


def _markdown(told: Iterable[tuple[Entry, Line]]) -> str:
    written = []
    fight_just_ended = False
    for entry, line in told:
        text = escape_markdown(" ".join(line.text.splitlines()))
        if fight_just_ended and line.tone != "heading":
            written.append("\n### After the fight\n")
        # The end of a fight closes its section, and heads nothing.
        fight_just_ended = entry.event == "finish"
        if fight_just_ended:
            written.append(f"- **{text}**")
        elif line.tone == "heading":
            written.append(f"\n### {text}\n")
        else:
            written.append(f"- {text}")
        written += [f"  - {escape_markdown(roll)}" for roll in line.rolls]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(written)).strip()


def _bbcode(lines: Iterable[Line]) -> str:
    written = []
    for line in lines:
        text = escape_bbcode(line.text)
        written.append(f"[b]{text}[/b]" if line.tone == "heading" else text)
        written += [f"[i]{escape_bbcode(roll)}[/i]" for roll in line.rolls]
    return "\n".join(written)


def post(state: State, entries: Sequence[Entry], markup: Markup = "markdown", *, players: bool) -> str:
    """Log entries with their arithmetic. Empty if the players may see none of them."""
    if players:
        told = [(entry, tell_players(entry, state.game.phrases)) for entry in given_to_players(state, entries)]
    else:
        told = [(entry, tell(entry, state.game.phrases)) for entry in entries]
    return _markdown(told) if markup == "markdown" else _bbcode(line for _, line in told)


def last_roll(campaign: OpenCampaign) -> list[Entry]:
    """All that the latest action with dice logged, so that an attack comes with its damage."""
    file = campaign.file
    with file.reading():
        for step in islice(story.latest_first(file), _ACTIONS_SEARCHED):
            entries = story.entries_of(file, step)
            if any(entry.throws for entry in entries):
                return entries
    raise Refusal("Nothing has been rolled lately. To copy an older roll, right-click it in the log.")


def _notes(state: State, night: int | None, *, players: bool) -> list[str]:
    from gm_companion.exchange.recap.notes import set_in_recap

    notes = [note for note in state.of(Note).values() if night in (None, note.night)]
    texts = [players_text(note) if players else note.text for note in notes]
    return [set_in_recap(text) for text in texts if text.strip()]


def recap(campaign: OpenCampaign, night: int | None, *, players: bool) -> str:
    """Of one game night, or of everything."""
    state = campaign.state
    title = state.campaign.name
    if night:
        held = state.of(Night)[night]
        title += f": {held.name}"
        if held.date:
            title += f" ({held.date})"
    notes = _notes(state, night, players=players)
    log = post(state, [logged.entry for logged in campaign.file.log(night=night, public=players)], players=players)
    sections = [f"# {escape_markdown(title)}"]
    if notes:
        sections += ["## Notes", *notes]
    sections += ["## What happened", log or "Nothing is in the log."]
    return "\n\n".join(sections) + "\n"
