"""Exigency's dice tray, and its pages for attacks and for harm."""

from collections.abc import Iterator
from functools import partial

from gm_companion.model.command import Command
from gm_companion.model.commands.fight import Start
from gm_companion.model.exigency import weapons
from gm_companion.model.exigency.commands import Attack, Heal, Hit
from gm_companion.model.exigency.damage import Blow
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, Unit
from gm_companion.model.log import signed
from gm_companion.model.messages import in_sentences
from gm_companion.model.names import read_number
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.exigency.tray.check import CheckPage, OpposePage, in_detail, typed
from gm_companion.ui.panels.tray.controls import TargetPicker, UnitPicker
from gm_companion.ui.panels.tray.panel import Tray, TrayPage
from gm_companion.ui.widgets.choices import Choice, Look, percent
from gm_companion.ui.widgets.controls import Picker, Stepper, column, row, tool_button
from gm_companion.ui.widgets.text import Line, label

_FAILED_SAVE = "The target's save is a critical failure, so the damage is at its maximum"


def _damage(blow: Blow, *, may_be_critical: bool = False) -> str:
    """All that the target could lose. A critical hit pierces twice as deep, so it can pass the dice's own most."""
    usual = blow.odds()
    most = blow.odds(critical=True).most if may_be_critical else usual.most
    return f"{usual.least}–{most} {blow.pool}" if most > usual.least else f"{most} {blow.pool}"


class AttackPage(TrayPage[Fight]):
    title = "Attack"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.attacker, self.target = Picker("Attacker"), TargetPicker(self)
        self.other_mod = Stepper("The target's situational modifier", -999, 999)
        self.save_fails = tool_button("Save fails", None, _FAILED_SAVE)
        self.words = label(role="dim", wrap=True)
        self._acting = 0
        self.for_one_roll += [self.other_mod, self.save_fails]
        self.attacker.activated.connect(self.refresh)
        self.other_mod.valueChanged.connect(self.refresh)
        self.save_fails.toggled.connect(self.refresh)
        self.setFocusProxy(self.target)
        options = row(label("Target's modifier", "dim"), self.other_mod, None, self.save_fails)
        column(
            row(self.attacker, label("→", "dim"), self.target), options, self.choices, self.words, on=self, spacing=5
        )

    def follow_selection(self) -> None:
        units, acting = self.session.scene.units, self.session.scene.encounter.active
        if acting != self._acting:  # a turn that the page has yet to show
            self.target.attacker = acting
        unit, attacker = units.get(self.session.selected), units.get(self.target.attacker)
        if unit and attacker and unit.side != attacker.side:
            self.target.aim_at(unit.id)

    def next_target(self) -> None:
        self.target.select_next()

    def refresh(self) -> None:
        fight = self.session.planning()
        acting, moved_on = fight.encounter.active, fight.encounter.active != self._acting
        self._acting = acting
        standing = [(fight.name(unit), id) for id, unit in fight.units.items() if fight.standing(unit)]
        self.attacker.offer(standing, acting if moved_on else None)
        self.words.setText("")
        choices: list[Choice] = []
        if fight.encounter.phase == "setup" and fight.encounter.id != PARTY:
            begin = partial(self.tray.throw, partial(typed, self.tray, Start()), self.session.ui.starting)
            choices.append((Look("Start the fight", "Everyone rolls Reactions", primary=True), begin))
        if unit := fight.units.get(self.attacker.value()):
            self.target.offer_targets(unit)
            choices += self._attacks(fight, unit, first=not choices) if self.session.target else ()
        self.words.setVisible(fight.encounter.phase != "setup")
        self.choices.offer(choices)

    def _attacks(self, fight: Fight, unit: Unit, *, first: bool) -> Iterator[Choice]:
        for name, weapon in weapons.at_hand(fight, unit).items():
            for double in (False, True) if weapon.double else (False,):
                mod, failed = self.tray.entry.mod.value(), self.save_fails.isChecked()
                command = Attack(
                    target=self.session.target,
                    unit=unit.id,
                    weapon=name,
                    double=double,
                    mod=mod,
                    other_mod=self.other_mod.value(),
                    save_fails=failed,
                )
                fight.step.forget_overridden()
                try:
                    plan = command.plan(fight)
                except Refusal as refusal:
                    yield Look(name, reason=str(refusal)), partial(self.session.run, command)
                    continue
                contest, reason = plan.contest, in_sentences(fight.step.overridden)
                sides = f"{signed(contest.roller.modifier)} v {signed(contest.against.modifier)}"
                odds = contest.odds()
                harm = _damage(plan.blow, may_be_critical=bool(odds.critical_win))
                detail = f"{'Double' if double else sides} · {harm}"
                about = "\n".join(filter(None, ("Double action" * double, in_detail(contest), weapon.law)))
                if not self.words.text():
                    self.words.setText(in_detail(contest, terms=False).replace("\n", " · "))
                title = f"{name} ×2" if double and reason else name  # the reason takes the place of the detail
                ask = f"{name}{' ×2' if double else ''}, two d100, the attacker's first"
                look_ = Look(
                    title=title, detail=detail, figure=percent(odds.chance), reason=reason, primary=first, tip=about
                )
                yield look_, partial(self._throw, command, "" if reason else ask)
                first = False

    def _throw(self, command: Attack, ask: str) -> None:
        self.tray.throw(partial(typed, self.tray, command), ask)


class HarmPage(TrayPage[Fight]):
    """Damage that has already landed, from anything, and mending it."""

    title = "Harm"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.who, self.amount = UnitPicker(self, "Who"), Line("Amount", "7 or 2d6+1")
        self.pierce = Stepper("Armour piercing", 0, 999, prefix="Piercing ")
        self.mind = tool_button("Mind", None, "Against Psi Defence, Resolve and MP")
        self.save_fails = tool_button("Save fails", None, _FAILED_SAVE)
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

    def _heal(self) -> Command:
        return Heal(
            self.who.value(), read_number(self.amount.typed(), "The amount"), "MP" if self.mind.isChecked() else "HP"
        )

    def refresh(self) -> None:
        fight = self.session.scene
        unit = self.who.chosen()
        self.session.aim(unit.id if unit else 0)
        if not unit:
            self.choices.offer(())
            return
        try:
            blow = self._hit().plan(fight)
            hit = Look("Hit", f"{_damage(blow)} · saves {percent(blow.odds().resisted)}", primary=True)
        except Refusal:
            hit = Look("Hit", "Type the damage above", primary=True)
        throw = self.tray.throw
        choices: list[Choice] = [
            (
                hit,
                partial(
                    throw, lambda: typed(self.tray, self._hit()), "Any damage dice, then the save", self.amount.clear
                ),
            ),
            (Look("Heal", "MP" if self.mind.isChecked() else "HP"), partial(throw, self._heal, "", self.amount.clear)),
        ]
        character = fight.character(unit)
        for name in ATTRIBUTES:
            if character.attribute(name) < character.sheet.attribute(name):
                mend = Heal(unit.id, 1, attribute=name)
                choices.append((Look(f"Mend {name}", "One point of injury"), partial(self.session.run, mend)))
        self.choices.offer(choices)


class ExigencyTray(Tray[Fight]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session, (AttackPage, CheckPage, OpposePage, HarmPage), "Dice: 92 41")

    def term(self) -> str:
        return ("Attack", "Skill check", "Opposed check", "Damage")[self.tabs.currentIndex()]
