"""What the GM can do to a library entry that takes more than running one command."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model.commands.library import SaveTemplate, entry_for_gear
from gm_companion.model.commands.party import Join
from gm_companion.model.commands.units import AddUnit
from gm_companion.model.records import PARTY, Character, Gear, Template
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.panel import Panel
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.forms.ask import NAME, Ask


def add_to_party(session: Session, entry: int) -> None:
    """While an encounter is open, it offers to bring the new member in."""
    update = session.run(AddUnit(values={"party": "yes"}, template=entry, at=PARTY))
    if not update:
        return
    newest = max(session.campaign.state.of(Character, PARTY))
    bring_in = ("Bring in", partial(session.run, Join(newest)))
    offers = (bring_in,) if session.scene.encounter.id != PARTY else ()
    session.noticed.emit(Notice(f"{update.reply['added'][0]} has joined the party.", offers=offers))


def ask_new_name(parent: QWidget, session: Session, entry: Template) -> None:
    Ask(
        parent=parent,
        session=session,
        title="Rename Entry",
        asked=[(NAME, entry.name)],
        build=lambda values: SaveTemplate(replace(session.scene.get(Template, entry.id), name=values["name"])),
    )


def edit_gear(parent: Panel, gear: Gear, over: Template | None) -> None:
    """Opens the game's editor. What it makes is saved `over` that entry, or else as a new one."""
    session = parent.session

    def save(edited: Gear) -> Refusal | None:
        # If the entry was deleted while the editor was open, the draft is not lost with it.
        present = session.campaign.state.of(Template).get(over.id) if over else None
        done = session.attempt(SaveTemplate(entry_for_gear(session.scene, edited, over=present)))
        return done if isinstance(done, Refusal) else None

    session.ui.edit_gear_once(parent, session, gear, save, holder=over.id if over else 0)
