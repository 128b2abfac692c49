"""The editor of what a row of Heavenly Mandate or Karmic Retribution does."""

from collections.abc import Collection

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities.records import Condition, Effect
from gm_companion.model.fields import Whole, one_of
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.condition_form import NEW, ConditionForm
from gm_companion.ui.forms.editors import RecordForm, Repeater
from gm_companion.ui.forms.input_layout import with_errors_beneath
from gm_companion.ui.widgets.controls import column, row
from gm_companion.ui.widgets.scaling import fix_width
from gm_companion.ui.widgets.text import label

# Each effect's title, and what a new one holds. Only the fields that are set here are shown for it.
_BLANKS = {
    "wounds": ("Deal Wounds", Effect(who="target", amount=1)),
    "heal": ("Heal Wounds", Effect(who="roller", amount=1)),
    "condition": ("Give a condition", Effect(who="target", condition=NEW)),
    "break weapon": ("Break the weapon", Effect(who="roller", condition=Condition("Broken", "", {"disarmed": 1}))),
    "cohesion": ("Change Cohesion", Effect(who="own squads here", amount=1)),
    "energy": ("Change Energy", Effect(who="roller", amount=1)),
    "enemy domination": ("Change enemy Domination here", Effect(amount=-1)),
    "own domination": ("Change own Domination here", Effect(amount=1)),
    "fell minions": ("Fell enemy Minions here", Effect(amount=1)),
    "flee": ("Put to flight", Effect(who="enemy mobs here")),
    "shift": ("Move to a touching zone", Effect(who="roller")),
}
_NEVER_NEGATIVE = ("wounds", "heal", "fell minions")


def _blank(do: str) -> tuple[str, Effect]:
    title, effect = _BLANKS.get(do, (do, Effect(who="target", amount=1)))
    return title, replace(effect, do=do)


class EffectForm(RecordForm[Effect]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.title = label(role="heading")
        amount = self.input("amount", "Amount", Whole(), "A loss is negative.", captioned=False)
        who = self.input("who", "To whom", one_of(*session.game.effect_targets), "To whom", captioned=False)
        fix_width(amount, 90)
        fix_width(who, 170)
        heading = with_errors_beneath(row(self.title, None, amount, who), (amount, who))
        column(heading, self.nest("condition", ConditionForm(session)), on=self)

    def needless(self) -> Collection[str]:
        _, blank = _blank(self.record.do)
        values = {"amount": blank.amount, "who": blank.who, "condition": blank.condition}
        return [name for name, value in values.items() if not value]

    def _display(self, value: Effect) -> None:
        title, _ = _blank(value.do)
        self.title.setText(title)
        amount = self.inputs["amount"]
        amount.field = replace(amount.field, form=Whole(1) if value.do in _NEVER_NEGATIVE else Whole())
        super()._display(replace(value, condition=value.condition or NEW))  # the condition's form cannot show None
        self.record = value
        self.setFocusProxy(self.inputs["who" if "amount" in self.needless() else "amount"])


def effects_editor(session: Session) -> Repeater[Effect]:
    def offers() -> list[tuple[str, Effect]]:
        known = conditions.known(session.scene).items()
        ready = [(f"Give {name}", Effect("condition", "target", condition=each)) for name, each in known]
        return [*map(_blank, session.game.effects), *ready]

    return Repeater(session, "Applying it will", "effect", EffectForm, offers)
