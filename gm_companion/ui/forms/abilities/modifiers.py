"""What an ability or a condition changes."""

from collections.abc import Iterator

from gm_companion.model.abilities.possibilities import can_end, possible_modifiers
from gm_companion.model.abilities.records import Clause, Modifier
from gm_companion.model.abilities.vocabulary import BARRED, IMMUNE
from gm_companion.model.fields import Flag
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.inputs import Signed
from gm_companion.ui.forms.abilities.part import Part, never
from gm_companion.ui.forms.abilities.parts_form import PartsForm
from gm_companion.ui.forms.abilities.rows import Offer, Rows
from gm_companion.ui.forms.abilities.scopes import scope_part
from gm_companion.ui.forms.abilities.who import group_parts

_FIRST_SCOPES = {IMMUNE: (Clause("tag"),), BARRED: (Clause("kind"),)}
"""For the switches that are seldom meant of everything."""


def _label(session: Session, what: str) -> str:
    game = session.game
    return game.modifiers.get(what) or game.mechanics.vocabulary.sheet_modifiers.get(what, what)


class ModifierForm(PartsForm[Modifier]):
    title = "change"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        what = Part("what", "What changes", options=self._changeable, width=230, captioned=False)
        aura, narrowing = group_parts(
            session,
            "aura",
            title="Aura for",
            nobody="No aura",
            offer="Aura: for others around it",
            offered=lambda modifier: self.setting.carrier not in ("", "hazard"),
        )
        amount = Part(
            "amount",
            "Amount",
            Signed(),
            "Added to it: a penalty is negative.",
            applies=lambda modifier: modifier.what not in session.game.switches,
            width=56,
            captioned=False,
        )
        attribute = Part(
            "attribute",
            "Plus",
            options=lambda modifier: {"": "Nothing", **self.vocabulary.attributes},
            applies=amount.applies,
            usual=never,
            offer="Plus an attribute",
            start=next(iter(self.vocabulary.attributes)),
        )
        once = Part(
            "once",
            "Once",
            Flag(),
            "The first roll that counts it uses it up.",
            usual=never,
            offered=lambda modifier: can_end(self.setting.carrier),
            offer="Once: for the first roll only",
            start=True,
        )
        self.lay_out(
            [
                [what, amount, attribute, *aura, once, self.more()],
                narrowing,
                [scope_part(session, own="Its bearer", other="The other unit")],
            ]
        )

    def _changeable(self, modifier: Modifier) -> dict[str, str]:
        possible = possible_modifiers(self.session.game, self.setting.ability.when, self.setting.carrier)
        return {what: _label(self.session, what) for what in (*possible, modifier.what)}

    def take_focus(self) -> None:
        scope = self.nested.get("only")
        if self.record.what in _FIRST_SCOPES and isinstance(scope, Rows) and scope.editors:
            scope.editors[0].take_focus()
        else:
            super().take_focus()


class Modifiers(Rows[Modifier]):
    def __init__(self, session: Session, heading: str = "Changes") -> None:
        super().__init__(session, heading, "change")

    def make(self, value: Modifier) -> ModifierForm:
        return ModifierForm(self.session)

    def _first_amount(self, what: str) -> int:
        game = self.session.game
        if what in game.switches or what in game.tallies or what not in game.modifiers:
            return 1
        is_affliction = self.setting.carrier in ("condition", "hazard")
        return game.usual_penalty if is_affliction else -game.usual_penalty

    def offers(self) -> Iterator[Offer[Modifier]]:
        setting = self.setting
        for what in possible_modifiers(self.session.game, setting.ability.when, setting.carrier):
            yield (_label(self.session, what),), Modifier(what, self._first_amount(what), _FIRST_SCOPES.get(what, ()))
