"""The tray's pages for checks, saves and opposed checks, in a fight or out of one."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model.commands.rolls import RollD100
from gm_companion.model.konsei import plans
from gm_companion.model.konsei.commands import Check, GroupCheck, Oppose, Prepare
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.plans import Ability
from gm_companion.model.konsei.records import ATTRIBUTES, Unit
from gm_companion.model.log import signed
from gm_companion.ui.konsei.tray.rolling import preview, throw
from gm_companion.ui.panels.tray.controls import UnitPicker
from gm_companion.ui.panels.tray.panel import Tray, TrayPage
from gm_companion.ui.widgets.choices import Choice, Choices, Look
from gm_companion.ui.widgets.controls import Picker, Stepper, column, row, tool_button
from gm_companion.ui.widgets.text import label


def _skill_words(fight: Fight, unit: Unit, skill: str) -> str:
    stage = fight.profile(unit).stage(skill)
    words = f"{skill} {signed(plans.roll_for(fight, unit, None, skill).modifier)}"
    return words if stage == "untrained" else f"{words}, {stage}"


class Roller(QWidget):
    """Who rolls, and on what. The list shows each modifier, with the skills that the unit has first."""

    def __init__(self, page: TrayPage[Fight], name: str, others: list[tuple[str, int | str]]) -> None:
        super().__init__()
        self.who, self.what = UnitPicker(page, name, others), Picker(f"{name}: attribute or skill")
        self.attribute = Picker(f"{name}: attribute for the skill")
        self.attribute.offer([("Usual", ""), *((f"on {each.title()}", each) for each in ATTRIBUTES)])
        for picker in (self.what, self.attribute):
            picker.activated.connect(page.refresh)
        self.setFocusProxy(self.who)
        self.row = row(self.who, self.what, self.attribute, on=self, spacing=4)
        for index, stretch in enumerate((4, 6, 3)):
            self.row.setStretch(index, stretch)

    def refresh(self, fight: Fight) -> Unit | None:
        unit: Unit | None = self.who.chosen()
        rules = fight.game.rules
        options = [(name.title(), Ability(name)) for name in ATTRIBUTES]
        skills = [(skill, Ability(None, skill)) for skill in sorted(rules.skills)]
        if unit:
            profile = fight.profile(unit)
            options = [
                (f"{name} {signed(plans.roll_for(fight, unit, own, '').modifier)}", what)
                for (name, what), own in zip(options, ATTRIBUTES, strict=True)
            ]
            skills.sort(key=lambda option: profile.stage(option[0]) == "untrained")
            skills = [(_skill_words(fight, unit, skill), what) for skill, what in skills]
        self.what.offer(options + skills)
        self.what.setVisible(self.who.value() != 0)
        self.attribute.setVisible(self.who.value() != 0 and bool(self.what.value().skill))
        return unit

    def ability(self) -> Ability:
        ability: Ability = self.what.value()
        return replace(ability, attribute=self.attribute.value() or None) if ability.skill else ability


class CheckPage(TrayPage[Fight]):
    title = "Check"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.roller = Roller(
            self, "Who rolls", [("All allies", "ally"), ("All enemies", "enemy"), ("Just a modifier", 0)]
        )
        self.named = Choices(4, compact=True)
        self.tn = Stepper("Target Number", 0, 999, 11, prefix="TN ")
        self.careful = tool_button("Careful", None, "Careful Preparation")
        self.open = tool_button("Show TN", None, "Let the players see the Target Number")
        self.tn.valueChanged.connect(self.refresh)
        self.for_one_roll += [self.careful, self.open]
        self.careful.toggled.connect(self.refresh)
        self.setFocusProxy(self.roller)
        column(self.roller, self.named, row(self.tn, None, self.careful, self.open), self.choices, on=self, spacing=5)

    def follow_selection(self) -> None:
        self.roller.who.follow_selection()

    def _check(self, unit: Unit | None, tn: int) -> Check:
        ability = self.roller.ability() if self.roller.who.value() else Ability()
        careful = self.careful.isChecked() and not self.careful.isHidden()
        return Check(
            tn,
            unit.id if unit else 0,
            ability,
            careful=careful,
            open_tn=self.open.isChecked(),
            mod=self.tray.entry.mod.value(),
        )

    def refresh(self) -> None:
        fight, tn = self.session.planning(), self.tn.value()
        self.session.aim(0)
        self.careful.setVisible(bool(fight.rule("careful-preparation")))
        unit, who = self.roller.refresh(fight), self.roller.who.value()
        group = [each for each in fight.units.values() if each.side == who and fight.standing(each)]
        self.named.offer(
            [
                (
                    Look(
                        name,
                        str(number),
                        "" if group else preview(fight, self._check(unit, number)).odds,
                        primary=number == tn,
                    ),
                    partial(self.tn.setValue, number),
                )
                for name, number in fight.game.rules.target_numbers.items()
            ]
        )
        if isinstance(who, str):
            odds = "\n".join(f"{fight.name(each)}: {preview(fight, self._check(each, tn)).odds}" for each in group[:30])
            look = Look("Roll for all", f"{len(group)} × 2d10 v {tn}", primary=True, tip=odds)
        else:
            seen = preview(fight, self._check(unit, tn))
            detail = f"{signed(seen.attempt.roll.modifier)} v {tn}" if seen.attempt else ""
            look = Look(
                title="Roll",
                detail=" · ".join(filter(None, (detail, seen.with_fate))),
                figure=seen.odds,
                reason=seen.objection,
                primary=True,
                tip=seen.working,
            )
        choices: list[Choice] = [(look, partial(self._roll, unit, who))]
        choices.append((Look("d100", "Tens and ones"), self._d100))
        if unit and (failed := fight.characters[unit.character].unprepared):
            choices.append((Look("Prepared anew", ", ".join(failed)), partial(self.session.run, Prepare(unit.id))))
        self.choices.offer(choices)

    def _roll(self, unit: Unit | None, who: int | str) -> None:
        check = self._check(unit, self.tn.value())
        throw(self.tray, GroupCheck(check, who) if isinstance(who, str) else check, "The check")

    def _d100(self) -> None:
        entry = self.tray.entry
        self.tray.throw(lambda: RollD100(dice=entry.dice()), "d100")


class OpposePage(TrayPage[Fight]):
    title = "Opposed"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.active = Roller(self, "Who tries", [])
        self.passive = Roller(self, "Who resists", [("Just a number", 0)])
        self.passive.who.wanted = 0
        self.number = Stepper("The opponent's modifier")
        self.number.valueChanged.connect(self.refresh)
        self.passive.row.addWidget(self.number)
        self.setFocusProxy(self.active)
        column(self.active, label("against, with ties going to", "dim"), self.passive, self.choices, on=self, spacing=5)

    def follow_selection(self) -> None:
        self.active.who.follow_selection(self.passive.who)

    def refresh(self) -> None:
        fight = self.session.planning()
        self.session.aim(0)
        if not fight.units:
            self.choices.offer([(Look("Roll", reason="Add a unit first."), lambda: None)])
            return
        unit, other = self.active.refresh(fight), self.passive.refresh(fight)
        assert unit
        command = Oppose(
            unit.id,
            self.active.ability(),
            other.id if other else 0,
            self.passive.ability(),
            self.number.value(),
            mod=self.tray.entry.mod.value(),
        )
        seen = preview(fight, command)
        attempt = seen.attempt
        detail = (
            f"{signed(attempt.roll.modifier)} v {signed(attempt.answer.modifier)}" if attempt and attempt.answer else ""
        )
        look = Look(
            title="Roll both",
            detail=" · ".join(filter(None, (detail, seen.with_fate))),
            figure=seen.odds,
            reason=seen.objection,
            primary=True,
            tip=seen.working,
        )
        self.choices.offer([(look, partial(throw, self.tray, command, "Four faces, the active side's first"))])
