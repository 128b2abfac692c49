"""Exigency's dice tray, and its pages for attacks and for harm."""

from functools import partial

from gm_companion.model.commands.fight import Start
from gm_companion.model.exigency import weapons
from gm_companion.model.exigency.commands import Heal, Hit
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.options import Option, options_of
from gm_companion.model.exigency.records import ATTRIBUTES, MOST_SIZE, Pool, Unit
from gm_companion.model.log import signed
from gm_companion.model.names import read_number
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.exigency.tray.check import CheckPage, OpposePage
from gm_companion.ui.exigency.tray.rolling import criticals_in_words, terms_in_words, with_typed_dice
from gm_companion.ui.panels.tray.controls import TargetPicker, UnitPicker, modifier_stepper
from gm_companion.ui.panels.tray.panel import Tray, TrayPage
from gm_companion.ui.widgets.choices import Choice, Look, percent
from gm_companion.ui.widgets.controls import Picker, Stepper, column, row, toggle_button
from gm_companion.ui.widgets.text import label
from gm_companion.ui.widgets.text_fields import Line

_FAILED_SAVE = "The target's save is a critical failure, so the damage is at its maximum"


def _damage(least: int, most: int, pool: Pool) -> str:
    return f"{least}–{most} {pool}" if most > least else f"{most} {pool}"


class AttackPage(TrayPage[Fight]):
    title = "Attack"
    term = "Attack"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.attacker = Picker("Attacker")
        self.target = TargetPicker(self)
        self.other_mod = modifier_stepper("The target's situational modifier")
        self.save_fails = toggle_button("Save fails", _FAILED_SAVE)
        self.words = label(role="dim", wrap=True)
        self._acting = 0  # whose turn it was at the last refresh
        self.for_one_roll += [self.other_mod, self.save_fails]
        self.attacker.activated.connect(self.refresh)
        self.other_mod.valueChanged.connect(self.refresh)
        self.save_fails.toggled.connect(self.refresh)
        self.setFocusProxy(self.target)
        fighters = row(self.attacker, label("→", "dim"), self.target)
        switches = row(label("Target's modifier", "dim"), self.other_mod, None, self.save_fails)
        column(fighters, switches, self.choices, self.words, on=self, spacing=5)

    def follow_selection(self) -> None:
        fight = self.session.scene
        if fight.encounter.active != self._acting:  # a turn that the page has yet to show
            self.target.attacker = fight.encounter.active
        selected = fight.units.get(self.session.selected)
        attacker = fight.units.get(self.target.attacker)
        if selected and attacker and selected.side != attacker.side:
            self.target.aim_at(selected.id)

    def next_target(self) -> None:
        self.target.select_next()

    def refresh(self) -> None:
        fight = self.session.scene
        self._offer_attackers(fight)
        choices: list[Choice] = []
        if fight.encounter.phase == "setup" and fight.encounter.id != PARTY:
            start = partial(self.tray.throw, partial(with_typed_dice, self.tray, Start()), self.session.ui.starting)
            look = Look(id="start", title="Start the fight", detail="Everyone rolls Reactions", primary=True)
            choices.append((look, start))
        options = self._options(fight)
        first = next((option for option in options if option.plan), None)
        has_primary = bool(choices)
        choices += [self._choice(option, primary=option is first and not has_primary) for option in options]
        self.words.setText(" · ".join(criticals_in_words(first.plan.contest)) if first and first.plan else "")
        self.words.setVisible(fight.encounter.phase != "setup")
        self.choices.offer(choices)

    def _offer_attackers(self, fight: Fight) -> None:
        """A new turn chooses whoever acts. Until then the GM's choice stands."""
        acting = fight.encounter.active
        standing = [(fight.name(unit), id) for id, unit in fight.units.items() if fight.standing(unit)]
        self.attacker.offer(standing, acting if acting != self._acting else None)
        self._acting = acting

    def _options(self, fight: Fight) -> list[Option]:
        """Offers the attacker's targets, and gives its options against the one that is chosen."""
        unit = fight.units.get(self.attacker.value())
        if unit is None:
            return []
        self.target.offer_targets(unit)
        if not self.session.target:
            return []
        return options_of(
            fight,
            unit,
            target=fight.units[self.session.target],
            mod=self.tray.entry.mod.value(),
            other_mod=self.other_mod.value(),
            save_fails=self.save_fails.isChecked(),
        )

    def _choice(self, option: Option, *, primary: bool) -> Choice:
        assert option.command  # it has a target
        name = option.weapon.name
        id = ("attack", name, option.mode)
        obstacle = option.obstacle
        odds = option.odds
        damage_range = option.damage_range
        if not (option.plan and odds and damage_range):
            return Look(id=id, title=name, reason=obstacle), partial(self.session.run, option.command)
        contest = option.plan.contest
        tip = [terms_in_words(contest), *criticals_in_words(contest), option.weapon.law]
        if option.mode == "double":
            full_name = f"{name} ×2"
            check = "Double"
            tip.insert(0, "Double action")
        else:
            full_name = name
            check = f"{signed(contest.roller.modifier)} v {signed(contest.against.modifier)}"
        look = Look(
            id=id,
            title=full_name if obstacle else name,  # an obstacle hides the detail, which tells the two modes apart
            detail=f"{check} · {_damage(*damage_range, option.weapon.pool)}",
            figure=percent(odds.chance),
            reason=obstacle,
            primary=primary,
            tip="\n".join(filter(None, tip)),
        )
        ask = "" if obstacle else f"{full_name}, two d100, the attacker's first"
        return look, partial(self.tray.throw, partial(with_typed_dice, self.tray, option.command), ask)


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
        self.save_fails = toggle_button("Save fails", _FAILED_SAVE)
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
        return f"{_damage(odds.least, odds.most, self._pool())} · saves {percent(odds.resisted)}"

    def _mending(self, fight: Fight, unit: Unit) -> list[Choice]:
        choices: list[Choice] = []
        for name in filter(fight.character(unit).injured, ATTRIBUTES):
            look = Look(id=("mend", name), title=f"Mend {name}", detail="One point of injury")
            choices.append((look, partial(self.session.run, Heal(unit.id, 1, attribute=name))))
        return choices


class ExigencyTray(Tray[Fight]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session, (AttackPage, CheckPage, OpposePage, HarmPage), "Dice: 92 41")
