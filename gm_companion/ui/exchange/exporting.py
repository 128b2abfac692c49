"""The Export menu. Each file is made before its name is asked for, so a refusal comes first."""

import re
from collections.abc import Collection
from functools import partial
from pathlib import Path

from gm_companion.model.names import brief
from gm_companion.model.records import PARTY, Night, Template
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.handouts import need_players_side
from gm_companion.storage.errors import Trouble
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.choosing_files import choose_file

_KINDS = {".csv": "CSV", ".json": "JSON", ".md": "Markdown", ".pdf": "PDF"}
_PDF_NAMES = {"sheets": "sheets", "gm-sheets": "GM sheets", "cards": "GM cards"}


def _write(session: Session, chosen: Path, suffix: str, data: bytes) -> None:
    from gm_companion.exchange.files import write_file

    # The dialog has asked before replacing the name that was chosen, and no other.
    path = chosen if chosen.suffix.lower() == suffix else chosen.with_name(chosen.name + suffix)
    try:
        write_file(path, data, force=path == chosen)
    except Trouble as trouble:  # it is none of the campaign's
        raise Refusal(str(trouble)) from None
    except Refusal as refusal:
        if refusal.field == "force":
            raise Refusal(f"{path} already exists. Choose it by its whole name to replace it.") from None
        raise
    session.say(f"Saved as {path}")


def _save(session: Session, name: str, what: str, suffix: str, data: bytes) -> None:
    stem = " ".join(re.sub(r'[/\\:*?"<>|\x00-\x1f]', " ", f"{name[:50]} {what}").split()).strip(". ") or "Export"
    choose_file(
        session.host.window(),
        "Export",
        f"{_KINDS[suffix]} (*{suffix})",
        lambda path: session.guarded(partial(_write, session, path, suffix, data)),
        save_as=stem + suffix,
        replace=True,
    )


def _roster(session: Session) -> None:
    from gm_companion.exchange.roster import exporting
    from gm_companion.exchange.spreadsheets import cells

    scene = session.scene
    if not scene.units:
        raise Refusal("The roster is empty. Add a unit first.")
    _save(session, scene.encounter.name, "roster", ".csv", cells.write(exporting.roster_rows(scene)))


def _encounter(session: Session, party: bool) -> None:
    from gm_companion.exchange.bundle.contents import encounter_json

    campaign = session.campaign
    data = encounter_json(campaign.scene, campaign.file.picture, party=party)
    _save(session, campaign.scene.encounter.name, "", ".json", data)


def _library(session: Session, chosen: Collection[int] | None) -> None:
    from gm_companion.exchange.bundle.contents import library_json

    campaign = session.campaign
    names = [entry.name for id, entry in campaign.state.of(Template).items() if chosen is None or id in chosen]
    if not names:
        raise Refusal("The library is empty." if chosen is None else "Choose some entries in the Library panel first.")
    name, what = (names[0], "") if len(names) == 1 else (campaign.state.campaign.name, "library")
    _save(session, name, what, ".json", library_json(campaign.scene, campaign.file.picture, chosen))


def _recap(session: Session, night: int | None, name: str, players: bool) -> None:
    from gm_companion.exchange.recap.posts import recap

    text = recap(session.campaign, night, players=players)
    _save(session, name, "recap" if players else "GM recap", ".md", text.encode())


def _pdf(session: Session, what: str) -> None:
    from gm_companion.ui.printing.pdf import render

    scene = session.scene
    if what == "sheets":
        need_players_side(scene)
    name = (scene.encounter if what == "cards" else scene.campaign).name
    _save(session, name, _PDF_NAMES[what], ".pdf", render(session.campaign, what, session.ui))


def entries(session: Session, chosen: Collection[int], night: int | None) -> Entries:
    """`chosen` are the library entries that the GM has picked, and `night` the one whose recap is offered."""
    state = session.campaign.state
    nights = state.of(Night)
    if not nights:
        night = None
    name = state.campaign.name if night is None else nights[night].name if night in nights else "Preparation"
    of = "" if night is None else f" of {brief(name, 30)}"
    yield "Roster as CSV…", partial(_roster, session)
    scene = session.scene
    if scene.encounter.id != PARTY and any(map(scene.in_party, scene.units.values())):
        yield "Encounter with the Party as JSON…", partial(_encounter, session, True)
        yield "Encounter without the Party as JSON…", partial(_encounter, session, False)
    else:
        yield "Encounter as JSON…", partial(_encounter, session, True)
    yield "Library as JSON…", partial(_library, session, None)
    yield "Chosen Library Entries as JSON…", partial(_library, session, chosen)
    yield f"Recap{of} for the GM…", partial(_recap, session, night, name, False)
    yield f"Recap{of} for the Players…", partial(_recap, session, night, name, True)
    yield "Character Sheets for the Players as PDF…", partial(_pdf, session, "sheets")
    yield "Character Sheets for the GM as PDF…", partial(_pdf, session, "gm-sheets")
    yield "Stat Cards for the GM as PDF…", partial(_pdf, session, "cards")
