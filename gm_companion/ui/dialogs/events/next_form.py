"""Gives a unit its next form, and opens that form's sheet."""

from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.commands.forms import GiveForm
from gm_companion.model.commands.library import templates_by_name
from gm_companion.model.fields import Flag, Label, setting
from gm_companion.model.names import fold
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.events.likely import Likely
from gm_companion.ui.forms.ask import Ask
from gm_companion.ui.forms.editors import choice

_COPY = "A copy of it"


def ask_next_form(session: Session, unit: int = 0) -> None:
    """With no unit, the likeliest is chosen to begin with."""
    need_encounter(session.scene)
    stage = session.backstage()
    at = stage.encounter.id
    bosses = {stage.name(each): id for id, each in stage.units.items() if not (each.form_of or stage.in_party(each))}
    if unit and stage.in_party(stage.unit(unit)):
        raise Refusal("A party member has only one form.")
    if not bosses:
        raise Refusal("Add the unit that is to change its form first.")
    boss = stage.unit(unit or Likely.of(session).boss or next(iter(bosses.values())))
    creatures = dict(sorted(templates_by_name(stage, "character").items(), key=lambda entry: fold(entry[0])))
    asked = [
        (setting("name", "New name, if any", Label(optional=True)), ""),
        (setting("unit", "The next form of", choice(bosses)), stage.name(stage.unit(boss.form_of or boss.id))),
        (setting("template", "Its sheet starts as", choice({_COPY: 0, **creatures})), _COPY),
        (setting("as_it_falls", "Taken as it is about to fall", Flag()), "yes"),
    ]
    dialog = Ask(session.host.window(), session, "Next Form", asked, lambda values: GiveForm(**values, at=at), "Add")
    dialog.accepted.connect(lambda: _open_newest(session, at))


def _open_newest(session: Session, at: int) -> None:
    session.select(max(session.scene_at(at).wings), at)
    session.host.focus_panel("sheet")
