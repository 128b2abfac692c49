"""The tray's pages for percentile checks, against a difficulty or an opponent."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model.command import Command
from gm_companion.model.exigency.checks import PERCENTILE, Contest
from gm_companion.model.exigency.commands import Check, Oppose
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES
from gm_companion.model.exigency.rollers import Attempt
from gm_companion.model.log import signed, signed_terms
from gm_companion.model.refusal import Refusal
from gm_companion.ui.panels.tray.controls import UnitPicker
from gm_companion.ui.panels.tray.panel import Tray, TrayPage
from gm_companion.ui.widgets.choices import Choices, Look, percent
from gm_companion.ui.widgets.controls import Picker, Stepper, column, row, tool_button
from gm_companion.ui.widgets.text import label

_FLAT = "Compare the values without rolling"


def typed(tray: Tray[Fight], command: Command) -> Command:
    return replace(command, dice=tray.entry.dice())


def in_detail(contest: Contest, *, terms: bool = True) -> str:
    """The modifier's terms, the critical ranges and their odds."""
    roller, odds = contest.roller, contest.odds()
    lines = [", ".join(signed_terms(roller.terms))] if terms else []
    if roller.hopeless:
        lines.append(f"{roller.hopeless} is 0, so it fails.")
    elif roller.die == PERCENTILE:
        own = roller.natural_chance("success")
        high = f"on {roller.succeeds_from}+" if own else "never"
        low = {0: "never", 1: "on 1"}.get(roller.fails_to, f"on 1–{roller.fails_to}")
        lines.append(f"Critical {high} ({percent(own)})")
        if odds.critical_success != own:
            lines[-1] += f", or if the defender critically fails ({percent(odds.critical_success)} in all)"
        lines.append(f"Critical failure {low} ({percent(odds.critical_failure)})")
    return "\n".join(lines)


class Attempter(QWidget):
    """Who rolls and on what, with a second speciality if the GM allows one. It may be just a number."""

    def __init__(self, page: TrayPage[Fight], name: str, *, may_be_number: bool = True) -> None:
        super().__init__()
        self.who = UnitPicker(page, name, [("Just a number", 0)] if may_be_number else [])
        self.what = Picker(f"{name}: attribute or speciality")
        self.second, self.number = (
            Picker(f"{name}: second speciality"),
            Stepper(f"{name}: value, worth 10 a point", 0, 999, 2),
        )
        for signal in (self.what.activated, self.second.activated, self.number.valueChanged):
            signal.connect(page.refresh)
        self.setFocusProxy(self.who)
        row(self.who, self.what, self.second, self.number, on=self, spacing=4)

    def attempt(self, fight: Fight, mod: int) -> Attempt:
        unit, known = self.who.chosen(), fight.specialities()
        ranks = fight.character(unit).sheet.ranks if unit else {}
        named = [
            (f"{name} {ranks[name]}" if name in ranks else name, name)
            for name in sorted(known, key=lambda name: name not in ranks)
        ]
        self.what.offer(
            [
                *((f"{name} {fight.character(unit).attribute(name)}" if unit else name, name) for name in ATTRIBUTES),
                *named,
            ]
        )
        what = self.what.value()
        pairs = bool(unit) and what in known and not known[what].save
        self.second.offer(
            [("No second", ""), *((text, name) for text, name in named if name != what and not known[name].save)]
        )
        self.what.setVisible(bool(unit))
        self.second.setVisible(pairs)
        self.number.setVisible(not unit)
        if unit is None:
            return Attempt(mod=mod, value=self.number.value())
        return Attempt(unit.id, what, self.second.value() if pairs else "", mod)


class _ContestPage(TrayPage[Fight]):
    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.choices = Choices(1, keys=tray.choice_keys)
        self.flat = tool_button("Flat", None, _FLAT)
        self.words = label(role="dim", wrap=True)
        self.for_one_roll.append(self.flat)
        self.flat.toggled.connect(self.refresh)
        self.go = row(self.choices, self.words)
        self.go.setStretch(0, 2)
        self.go.setStretch(1, 3)

    def offer(self, command: Check | Oppose, ask: str) -> None:
        self.session.aim(0)
        try:
            contest = command.plan(self.session.scene)
        except Refusal as refusal:
            self.words.setText(str(refusal))
            self.choices.offer(())
            return
        against = contest.against.modifier
        detail = f"{signed(contest.roller.modifier)} v {signed(against) if contest.opposed else against}"
        look = Look(
            "Compare" if command.flat else "Roll",
            detail,
            percent(contest.odds().chance),
            primary=True,
            tip=in_detail(contest),
        )
        self.words.setText(in_detail(contest, terms=False))
        self.choices.offer(
            [(look, partial(self.tray.throw, partial(typed, self.tray, command), "" if command.flat else ask))]
        )


class CheckPage(_ContestPage):
    title = "Check"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.roller, self.named = Attempter(self, "Who rolls"), Choices(3, compact=True)
        self.vs = Stepper("Difficulty", 0, 99_999, 50, prefix="v ")
        self.open = tool_button("Show it", None, "Let the players see the difficulty")
        self.vs.valueChanged.connect(self.refresh)
        self.for_one_roll.append(self.open)
        self.open.toggled.connect(self.refresh)
        self.setFocusProxy(self.roller)
        column(
            self.roller,
            row(self.vs, None, self.flat, self.open),
            self.go,
            self.named,
            on=self,
            spacing=5,
        )

    def follow_selection(self) -> None:
        self.roller.who.follow_selection()

    def refresh(self) -> None:
        fight = self.session.scene
        attempt = self.roller.attempt(fight, self.tray.entry.mod.value())
        check = Check(attempt, self.vs.value(), flat=self.flat.isChecked(), open_vs=self.open.isChecked())
        self.offer(check, "The d100")
        self.named.offer(
            [
                (
                    Look(
                        name, str(vs), percent(replace(check, vs=vs).plan(fight).odds().chance), primary=vs == check.vs
                    ),
                    partial(self.vs.setValue, vs),
                )
                for name, vs in (fight.game.rules.difficulties.items() if self.choices.choices else ())
            ]
        )


class OpposePage(_ContestPage):
    title = "Opposed"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.active, self.passive = Attempter(self, "Who tries", may_be_number=False), Attempter(self, "Who defends")
        self.passive.who.wanted = 0
        self.other_mod = Stepper("The defender's situational modifier", -999, 999)
        self.for_one_roll.append(self.other_mod)
        self.other_mod.valueChanged.connect(self.refresh)
        self.setFocusProxy(self.active)
        options = row(label("Defender's modifier", "dim"), self.other_mod, None, self.flat)
        column(self.active, label("against", "dim"), self.passive, options, self.go, on=self, spacing=5)

    def follow_selection(self) -> None:
        self.active.who.follow_selection(self.passive.who)

    def refresh(self) -> None:
        fight = self.session.scene
        attempt = self.active.attempt(fight, self.tray.entry.mod.value())
        other = self.passive.attempt(fight, self.other_mod.value())
        self.offer(Oppose(attempt, other, flat=self.flat.isChecked()), "Two dice, the defender's second")
