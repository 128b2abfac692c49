"""Exigency's dice tray, and its page for harm."""

from collections.abc import Callable
from functools import partial

from gm_companion.model import group_checks
from gm_companion.model.command import Command
from gm_companion.model.commands.rolled_amounts import read_number_or_dice
from gm_companion.model.commands.several import UnitCommand, for_each
from gm_companion.model.dice.percent import percent
from gm_companion.model.exigency import plans, weapons
from gm_companion.model.exigency.commands import Heal, Hit
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, MOST_SIZE, Pool, Unit
from gm_companion.model.records import Prompt
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.exigency.tray.action import ActionPage
from gm_companion.ui.exigency.tray.check import CheckPage, OpposePage
from gm_companion.ui.exigency.tray.rolling import FAILED_SAVE, damage_in_words
from gm_companion.ui.panels.tray.group import CROWDS, EachOnesOdds, GroupPicker, group_of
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
        self.who = GroupPicker(self, "Who", CROWDS)
        self.amount = Line("Amount", "7 or 2d6+1")
        self.pierce = Stepper("Armour piercing", 0, MOST_SIZE, prefix="Piercing ")
        self.mind = toggle_button("Mind", "Against Psi Defence, Resolve and MP")
        self.save_fails = toggle_button("Save fails", FAILED_SAVE)
        self.rolls_each = toggle_button("Roll for each", "Roll the amount's dice for each unit, and not once for all")
        self.each = EachOnesOdds()
        self.rolls_each.toggled.connect(self.refresh)
        for signal in (self.amount.textChanged, self.pierce.valueChanged, self.mind.toggled, self.save_fails.toggled):
            signal.connect(self.refresh)
        self.for_one_roll += [self.pierce, self.mind, self.save_fails]
        self.amount.typed_over = True
        self.amount.returnPressed.connect(tray.roll)
        self.setFocusProxy(self.amount)
        column(
            row(self.who, self.amount),
            row(self.pierce, None, self.mind, self.save_fails),
            self.choices,
            row(self.rolls_each, None),
            self.each,
            on=self,
            spacing=5,
        )

    def follow_selection(self) -> None:
        self.who.follow_selection()

    def _whom(self) -> list[int]:
        group = group_of(self.who)
        return [unit.id for unit in group_checks.members(self.session.scene, group)] if group else [self.who.value()]

    def _for_each(self, build: Callable[[], UnitCommand]) -> Command:
        return for_each(build(), self._whom(), rolls_each=self.rolls_each.isChecked())

    def _hit(self, unit: int = 0) -> Hit:
        strike = weapons.read_strike(self.amount.text(), "The amount", self.pierce.value())
        return Hit(
            unit,
            strike,
            mind=self.mind.isChecked(),
            mod=self.tray.entry.mod.value(),
            save_fails=self.save_fails.isChecked(),
        )

    def _pool(self) -> Pool:
        return "MP" if self.mind.isChecked() else "HP"

    def _heal(self) -> Heal:
        return Heal(0, read_number_or_dice(self.amount.typed(), self.session.scene, "The amount"), self._pool())

    def refresh(self) -> None:
        fight = self.session.scene
        unit = self.who.chosen()
        self.session.aim(unit.id if unit else 0)
        group = group_of(self.who)
        several = group_checks.present(fight, group) if group else []
        self.rolls_each.setVisible(bool(several))
        self.each.show_odds(self.session, several, lambda each: self._range_of_hit(fight, each.id))
        if not (unit or several):
            self.choices.offer(())
            return
        hit = partial(self.tray.throw, partial(self._for_each, self._hit), then=self.amount.clear)
        heal = partial(self.tray.throw, partial(self._for_each, self._heal), then=self.amount.clear)
        if unit is None:
            how = "Dice for each" if self.rolls_each.isChecked() else "Dice once for all"
            whom = "1 unit" if len(several) == 1 else f"{len(several)} units"
            hit_all = Look(id="hit", title=f"Hit {whom}", detail=how, primary=True)
            self.choices.offer([(hit_all, hit), (Look(id="heal", title=f"Heal {whom}", detail=self._pool()), heal)])
            return
        self.choices.offer(
            [
                (Look(id="hit", title="Hit", detail=self._hit_in_words(fight, unit.id), primary=True), hit),
                (Look(id="heal", title="Heal", detail=self._pool()), heal),
                *self._mending(fight, fight.units[unit.id]),
            ]
        )

    def _range_of_hit(self, fight: Fight, unit: int) -> str:
        try:
            odds = self._hit(unit).plan(fight).odds()
        except Refusal:
            return ""
        return damage_in_words(odds.least, odds.most, self._pool())

    def _hit_in_words(self, fight: Fight, unit: int) -> str:
        try:
            odds = self._hit(unit).plan(fight).odds()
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
        super().__init__(session, (ActionPage, CheckPage, OpposePage, HarmPage))

    def odds_of_offer(self, prompt: Prompt) -> str:
        chance = plans.chance_of_offer(self.session.scene, prompt.play) if prompt.play else None
        return "" if chance is None else percent(chance)
