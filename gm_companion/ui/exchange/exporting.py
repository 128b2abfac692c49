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
_NOT_IN_FILE_NAMES = re.compile(r'[/\\:*?"<>|\x00-\x1f]')
_LONGEST_NAME_IN_FILE_NAME = 50


def _write(session: Session, chosen: Path, suffix: str, data: bytes) -> None:
    from gm_companion.exchange.files import write_file

    # The dialog confirmed overwriting only the name as typed, and not that name with a suffix added.
    path = chosen if chosen.suffix.lower() == suffix else chosen.with_name(chosen.name + suffix)
    try:
        write_file(path, data, force=path == chosen)
    except Trouble as trouble:  # the campaign is not at fault, so this is shown as a refusal
        raise Refusal(str(trouble)) from None
    except Refusal as refusal:
        if refusal.field == "force":
            raise Refusal(f"{path} already exists. Choose it by its whole name to replace it.") from None
        raise
    session.say(f"Saved as {path}")


def _file_stem(name: str, what: str) -> str:
    allowed = _NOT_IN_FILE_NAMES.sub(" ", f"{name[:_LONGEST_NAME_IN_FILE_NAME]} {what}")
    return " ".join(allowed.split()).strip(". ") or "Export"


def _save(session: Session, data: bytes, suffix: str, *, name: str, what: str = "") -> None:
    choose_file(
        session.host.window(),
        "Export",
        f"{_KINDS[suffix]} (*{suffix})",
        lambda path: session.guarded(partial(_write, session, path, suffix, data)),
        save_as=_file_stem(name, what) + suffix,
        replace=True,
    )


def _roster(session: Session) -> None:
    from gm_companion.exchange.roster import exporting
    from gm_companion.exchange.spreadsheets import cells

    scene = session.scene
    if not scene.everyone:
        raise Refusal("The roster is empty. Add a unit first.")
    _save(session, cells.write(exporting.roster_rows(scene)), ".csv", name=scene.encounter.name, what="roster")


def _encounter(session: Session, *, party: bool) -> None:
    from gm_companion.exchange.bundle.exporting import encounter_json

    campaign = session.campaign
    data = encounter_json(campaign.scene, campaign.file.picture, party=party)
    _save(session, data, ".json", name=campaign.scene.encounter.name)


def export_library(session: Session, chosen: Collection[int] | None) -> None:
    from gm_companion.exchange.bundle.exporting import library_json

    campaign = session.campaign
    names = [entry.name for id, entry in campaign.state.of(Template).items() if chosen is None or id in chosen]
    if not names:
        raise Refusal("The library is empty." if chosen is None else "Choose some entries in the Library panel first.")
    data = library_json(campaign.scene, campaign.file.picture, chosen)
    if len(names) == 1:
        _save(session, data, ".json", name=names[0])
    else:
        _save(session, data, ".json", name=campaign.state.campaign.name, what="library")


def _recap(session: Session, night: int | None, name: str, *, players: bool) -> None:
    from gm_companion.exchange.recap.posts import recap

    text = recap(session.campaign, night, players=players)
    _save(session, text.encode(), ".md", name=name, what="recap" if players else "GM recap")


def _pdf(session: Session, what: str) -> None:
    from gm_companion.ui.printing.pdf import render

    scene = session.scene
    if what == "sheets":
        need_players_side(scene)
    name = scene.encounter.name if what == "cards" else scene.campaign.name
    _save(session, render(session.campaign, what, session.ui), ".pdf", name=name, what=_PDF_NAMES[what])


def entries(session: Session, chosen: Collection[int], night: int | None) -> Entries:
    """`chosen` are the library entries that the GM has picked, and `night` the one whose recap is offered."""
    state = session.campaign.state
    nights = state.of(Night)
    if night is None or not nights:
        night = None
        name = state.campaign.name
        recap = "Recap"
    else:
        name = nights[night].name if night in nights else "Preparation"
        recap = f"Recap of {brief(name, 30)}"
    yield "Roster as CSV…", partial(_roster, session)
    scene = session.scene
    if scene.encounter.id != PARTY and any(map(scene.in_party, scene.everyone.values())):
        yield "Encounter with the Party as JSON…", partial(_encounter, session, party=True)
        yield "Encounter without the Party as JSON…", partial(_encounter, session, party=False)
    else:
        yield "Encounter as JSON…", partial(_encounter, session, party=True)
    yield "Library as JSON…", partial(export_library, session, None)
    yield "Chosen Library Entries as JSON…", partial(export_library, session, chosen)
    yield f"{recap} for the GM…", partial(_recap, session, night, name, players=False)
    yield f"{recap} for the Players…", partial(_recap, session, night, name, players=True)
    yield "Character Sheets for the Players as PDF…", partial(_pdf, session, "sheets")
    yield "Character Sheets for the GM as PDF…", partial(_pdf, session, "gm-sheets")
    yield "Stat Cards for the GM as PDF…", partial(_pdf, session, "cards")
