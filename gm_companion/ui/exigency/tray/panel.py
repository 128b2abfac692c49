"""Exigency's dice tray, and its page for harm."""

from functools import partial

from gm_companion.model.dice.percent import percent
from gm_companion.model.exigency import plans, weapons
from gm_companion.model.exigency.commands import Heal, Hit
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, MOST_SIZE, Pool, Unit
from gm_companion.model.names import read_number
from gm_companion.model.records import Prompt
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.exigency.tray.action import ActionPage
from gm_companion.ui.exigency.tray.check import CheckPage, OpposePage
from gm_companion.ui.exigency.tray.rolling import FAILED_SAVE, damage_in_words, with_typed_dice
from gm_companion.ui.panels.tray.controls import UnitPicker
from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.panels.tray.panel import Tray
from gm_companion.ui.widgets.choices import Choice, Look
from gm_companion.ui.widgets.controls import Stepper, column, row, toggle_button
from gm_companion.ui.widgets.text_fields import Line


class HarmPage(TrayPage[Fight]):
    """Damage that has already landed, from anything, and mending it."""

    title = "Harm"
    term = "Damage"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.who = UnitPicker(self, "Who")
        self.amount = Line("Amount", "7 or 2d6+1")
        self.pierce = Stepper("Armour piercing", 0, MOST_SIZE, prefix="Piercing ")
        self.mind = toggle_button("Mind", "Against Psi Defence, Resolve and MP")
        self.save_fails = toggle_button("Save fails", FAILED_SAVE)
        for signal in (self.amount.textChanged, self.pierce.valueChanged, self.mind.toggled, self.save_fails.toggled):
            signal.connect(self.refresh)
        self.for_one_roll += [self.pierce, self.mind, self.save_fails]
        self.amount.typed_over = True
        self.amount.returnPressed.connect(self.roll)  # presses Hit, and so never answers a request for dice
        self.setFocusProxy(self.amount)
        column(
            row(self.who, self.amount),
            row(self.pierce, None, self.mind, self.save_fails),
            self.choices,
            on=self,
            spacing=5,
        )

    def follow_selection(self) -> None:
        self.who.follow_selection()

    def _hit(self) -> Hit:
        strike = weapons.read_strike(self.amount.text(), "The amount", self.pierce.value())
        return Hit(
            self.who.value(),
            strike,
            mind=self.mind.isChecked(),
            mod=self.tray.entry.mod.value(),
            save_fails=self.save_fails.isChecked(),
        )

    def _hit_with_dice(self) -> Hit:
        return with_typed_dice(self.tray, self._hit())

    def _pool(self) -> Pool:
        return "MP" if self.mind.isChecked() else "HP"

    def _heal(self) -> Heal:
        return Heal(self.who.value(), read_number(self.amount.typed(), "The amount"), self._pool())

    def refresh(self) -> None:
        fight = self.session.scene
        unit = self.who.chosen()
        self.session.aim(unit.id if unit else 0)
        if not unit:
            self.choices.offer(())
            return
        hit = partial(self.tray.throw, self._hit_with_dice, "Any damage dice, then the save", then=self.amount.clear)
        heal = partial(self.tray.throw, self._heal, then=self.amount.clear)
        self.choices.offer(
            [
                (Look(id="hit", title="Hit", detail=self._hit_in_words(fight), primary=True), hit),
                (Look(id="heal", title="Heal", detail=self._pool()), heal),
                *self._mending(fight, fight.units[unit.id]),
            ]
        )

    def _hit_in_words(self, fight: Fight) -> str:
        try:
            odds = self._hit().plan(fight).odds()
        except Refusal:
            return "Type the damage above"
        return f"{damage_in_words(odds.least, odds.most, self._pool())} · saves {percent(odds.resisted)}"

    def _mending(self, fight: Fight, unit: Unit) -> list[Choice]:
        choices: list[Choice] = []
        for name in filter(fight.character(unit).injured, ATTRIBUTES):
            look = Look(id=("mend", name), title=f"Mend {name}", detail="One point of injury")
            choices.append((look, partial(self.session.run, Heal(unit.id, 1, attribute=name))))
        return choices


class ExigencyTray(Tray[Fight]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session, (ActionPage, CheckPage, OpposePage, HarmPage), "Dice: 92 41")

    def odds_of_offer(self, prompt: Prompt) -> str:
        chance = plans.chance_of_offer(self.session.scene, prompt.play) if prompt.play else None
        return "" if chance is None else percent(chance)
