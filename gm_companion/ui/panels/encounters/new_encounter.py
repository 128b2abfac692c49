"""The New Encounter dialog."""

from gm_companion.model.commands.encounters import NewEncounter, encounters_by_name
from gm_companion.model.commands.library import templates_by_name
from gm_companion.model.fields import Choice, Flag, record_field
from gm_companion.model.names import Namer
from gm_companion.ui.core.panel import Panel
from gm_companion.ui.forms.ask import NAME, Ask

_PLAIN_MAP = "The usual map"
_BATTLEFIELD = record_field(
    "battlefield", "Battlefield", Choice(lambda scene: {_PLAIN_MAP: 0} | templates_by_name(scene, "zones"))
)
_WITH_PARTY = record_field("party", "With the party", Flag())


def open_dialog(parent: Panel, battlefield: str) -> None:
    session = parent.session
    name = Namer(encounters_by_name(session.scene)).exact(battlefield or "Encounter")
    Ask(
        parent=parent,
        session=session,
        title="New Encounter",
        asked=[(NAME, name), (_BATTLEFIELD, battlefield or _PLAIN_MAP), (_WITH_PARTY, "yes")],
        build=lambda values: NewEncounter(values["name"], values["battlefield"], with_party=values["party"]),
        go="Create",
    )
