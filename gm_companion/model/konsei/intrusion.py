"""The yoma intrusion: a d100 that the GM may roll in the Lull, to bring a long fight to a head."""

from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.tables import INTRUSION, RollOnTable
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.messages import message
from gm_companion.model.records import RollTable
from gm_companion.model.refusal import Refusal

FIRST_ROUND = 3


def _table(fight: Fight) -> RollTable | None:
    return next((table for table in fight.state.of(RollTable).values() if table.role == INTRUSION), None)


def _is_its_time(fight: Fight) -> bool:
    return fight.encounter.phase == "lull" and fight.encounter.round >= FIRST_ROUND


def is_offered(fight: Fight) -> bool:
    return _is_its_time(fight) and _table(fight) is not None


class RollIntrusion(Command[Fight], frozen=True):
    def run(self, fight: Fight) -> Reply:
        table = _table(fight)
        if table is None:
            raise Refusal("This campaign has no Yoma Intrusion table. The Library offers it among its updates.")
        if not _is_its_time(fight):
            fight.refuse(message("early-intrusion", round=FIRST_ROUND))
        return RollOnTable(table.id).run(fight)
