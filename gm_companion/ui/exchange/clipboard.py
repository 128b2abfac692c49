"""Pasting in, and copying out for a forum, a chat or CCFOLIA."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QGuiApplication

from gm_companion.exchange.recap import posts
from gm_companion.model.log import Entry
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.exchange import drops

FORMS: dict[str, posts.Markup] = {"BBCode": "bbcode", "Markdown": "markdown"}


def paste(session: Session) -> None:
    mime = QGuiApplication.clipboard().mimeData()
    if mime is None or not drops.accepts(mime):
        raise Refusal(
            "There is nothing to paste. Copy a roster's cells, a roll table, a picture or a CCFOLIA character."
        )
    drops.take(session, mime, "the clipboard")


def copy_character(session: Session) -> None:
    from gm_companion.exchange.ccfolia.exporting import character_text

    scene, unit = session.selection()
    QGuiApplication.clipboard().setText(character_text(scene, unit.id))
    session.say(f"{scene.name(unit)} is copied. Paste it onto the table in CCFOLIA.")


def _withheld(session: Session, entries: Sequence[Entry], form: str) -> None:
    offer = ("Copy for the GM", partial(copy_log, session, entries, form, players=False))
    session.noticed.emit(
        Notice("The players may see none of that, so nothing is copied.", refusal=True, offers=(offer,))
    )


def copy_log(session: Session, entries: Sequence[Entry], form: str, *, players: bool) -> None:
    if not entries:
        session.noticed.emit(Notice("There is nothing in the log to copy.", refusal=True))
    elif text := posts.post(session.campaign.state, entries, FORMS[form], players=players):
        QGuiApplication.clipboard().setText(text)
        version = "as the players may see it" if players else "secrets included"
        session.say(f"Copied as {form}, {version}.")
    else:
        _withheld(session, entries, form)


def copy_calls(session: Session, form: str) -> None:
    from gm_companion.exchange.recap.calls import calls_post

    QGuiApplication.clipboard().setText(calls_post(session.campaign.state, FORMS[form]))
    session.say(f"The dice that are waited for are copied as {form}, as the players may see them.")


def copy_last_roll(session: Session, form: str) -> None:
    """For the players, since it is meant to be posted."""
    entries = posts.last_roll(session.campaign)
    if any(entry.public and entry.throws for entry in entries):
        copy_log(session, entries, form, players=True)
    else:
        _withheld(session, entries, form)
