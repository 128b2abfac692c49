"""The tray's pages for checks, saves and opposed checks, in a fight or out of one."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model import group_checks
from gm_companion.model.commands.rolls import RollD100
from gm_companion.model.dice.percent import percent
from gm_companion.model.group_checks import Group
from gm_companion.model.konsei.commands import Check, GroupCheck, Oppose, Prepare
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import attribute_roll, skill_roll
from gm_companion.model.konsei.options import Option, roll_option
from gm_companion.model.konsei.plans import Basis, bases
from gm_companion.model.konsei.records import ATTRIBUTES, Unit
from gm_companion.model.log import signed
from gm_companion.ui.konsei.tray import words
from gm_companion.ui.konsei.tray.rolling import throw
from gm_companion.ui.panels.tray.controls import UnitPicker
from gm_companion.ui.panels.tray.group import CROWDS, EachOnesOdds, GroupPicker, ReasonLine, group_of
from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.panels.tray.panel import Tray
from gm_companion.ui.panels.tray.skill_buttons import NumberToReach, SkillButtons, own_and_others
from gm_companion.ui.widgets.choices import Choice, ChoiceButtons, Look
from gm_companion.ui.widgets.controls import Picker, Stepper, column, row, toggle_button
from gm_companion.ui.widgets.text import label

_JUST_A_MODIFIER = 0  # in place of a unit's id


def _with_stage(fight: Fight, unit: Unit | None, words: str, basis: Basis) -> str:
    stage = fight.profile(unit).stage(basis.skill) if unit and basis.skill else "untrained"
    return words if stage == "untrained" else f"{words}, {stage}"


def _bases(fight: Fight, unit: Unit | None) -> list[tuple[str, Basis]]:
    """What can be rolled on, each with its label."""
    skills = sorted(fight.game.rules.skills)
    if unit is None:
        return [(basis.name, basis) for basis in bases(fight)]
    found = []
    for name in ATTRIBUTES:
        modifier = attribute_roll(fight, unit, name).modifier
        found.append((f"{name.title()} {signed(modifier)}", Basis(attribute=name)))
    profile = fight.profile(unit)
    skills.sort(key=lambda skill: profile.stage(skill) == "untrained")
    return found + [
        (f"{skill} {signed(skill_roll(fight, unit, skill).modifier)}", Basis(skill=skill)) for skill in skills
    ]


def _roll_look(fight: Fight, option: Option, *, id: str, title: str) -> Look:
    """The main button: the modifier against the Target Number, or against the other side's modifier."""
    numbers = ""
    if attempt := option.attempt:
        against = signed(attempt.answer.modifier) if attempt.answer else attempt.tn
        numbers = f"{signed(attempt.roll.modifier)} v {against}"
    return Look(
        id=id,
        title=title,
        detail=" · ".join(filter(None, (numbers, words.chance_with_fate(fight, option)))),
        figure=words.chance(option),
        reason=option.obstacle,
        primary=True,
        tip=words.working(fight, option),
    )


class Roller(QWidget):
    """Who rolls, and on what. The list shows each modifier, with the skills that the unit has first."""

    def __init__(
        self, page: TrayPage[Fight], name: str, others: list[tuple[str, int | str]], kind: type[UnitPicker] = UnitPicker
    ) -> None:
        super().__init__()
        self.who = kind(page, name, others)
        self.what = Picker(f"{name}: attribute or skill")
        self.attribute = Picker(f"{name}: attribute for the skill")
        self.bases: list[tuple[str, Basis]] = []
        self._skill = ""  # that the attribute was picked for
        for picker in (self.what, self.attribute):
            picker.activated.connect(page.refresh)
        self.setFocusProxy(self.who)
        self.row = row(self.who, self.what, self.attribute, on=self, spacing=4)
        for index, stretch in enumerate((4, 5, 4)):
            self.row.setStretch(index, stretch)

    def refresh(self, fight: Fight) -> Unit | None:
        chosen = self.who.chosen()
        unit = fight.units[chosen.id] if chosen else None
        self.bases = _bases(fight, unit)
        self.what.offer([(_with_stage(fight, unit, text, basis), basis) for text, basis in self.bases])
        self._offer_attributes(fight, unit, self.what.value().skill)
        self.what.setVisible(self.who.value() != _JUST_A_MODIFIER)
        self.attribute.setVisible(self.who.value() != _JUST_A_MODIFIER and bool(self.what.value().skill))
        return unit

    def _offer_attributes(self, fight: Fight, unit: Unit | None, skill: str) -> None:
        """The task decides which a skill is rolled on. Another skill starts again from its usual one."""
        usual = fight.attribute_for(unit, skill) if unit and skill else None
        first = (f"on {usual.title()}" if usual else "Usual", "")
        others = [(f"on {each.title()}", each) for each in ATTRIBUTES if each != usual]
        self.attribute.offer([first, *others], None if skill == self._skill else "")
        self._skill = skill

    def basis(self) -> Basis:
        basis: Basis = self.what.value()
        return replace(basis, attribute=self.attribute.value() or None) if basis.skill else basis


class CheckPage(TrayPage[Fight]):
    title = "Check"
    term = "Check"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.roller = Roller(self, "Who rolls", [*CROWDS, ("Just a modifier", _JUST_A_MODIFIER)], GroupPicker)
        self.named = ChoiceButtons(4, compact=True)
        self.tn = NumberToReach(self, "Target Number", 999, value=11, prefix="TN ")
        self.careful = toggle_button("Careful", "Careful Preparation")
        self.open = toggle_button("Show TN", "Let the players see the Target Number")
        self.tn.valueChanged.connect(self.refresh)
        self.for_one_roll += [self.careful, self.open]
        self.careful.toggled.connect(self.refresh)
        self.skills = SkillButtons(self, self.roller.what)
        self.other_skills = SkillButtons(self, self.roller.what)
        self.setFocusProxy(self.tn)
        self.reason = ReasonLine(self)
        self.each = EachOnesOdds()
        switches = row(self.tn, self.reason, self.open, spacing=4)
        first = (self.roller, switches, row(None, self.careful), self.choices, self.each, self.skills)
        column(*first, self.named, self.other_skills, on=self, spacing=5)

    def follow_selection(self) -> None:
        self.roller.who.follow_selection()

    def _check(self, unit: Unit | None, tn: int) -> Check:
        basis = self.roller.basis() if self.roller.who.value() != _JUST_A_MODIFIER else Basis()
        careful = self.careful.isChecked() and not self.careful.isHidden()
        return Check(
            tn=tn,
            unit=unit.id if unit else 0,
            basis=basis,
            careful=careful,
            open_tn=self.open.isChecked(),
            reason=self.reason.text(),
            mod=self.tray.entry.mod.value(),
        )

    def _chance(self, fight: Fight, unit: Unit | None, tn: int) -> str:
        return words.chance(roll_option(fight, self._check(unit, tn)))

    def _chance_and_fate(self, fight: Fight, unit: Unit, tn: int) -> str:
        """Such as `64% ◆72%`, where the second is with Fate."""
        option = roll_option(fight, self._check(unit, tn))
        can_nudge = option.odds and fight.fate(unit) and option.odds.with_fate != option.odds.chance
        with_fate = f" ◆{percent(option.odds.with_fate)}" if option.odds and can_nudge else ""
        return words.chance(option) + with_fate

    def _show_skills(self, fight: Fight, rollers: list[Unit]) -> None:
        profiles = [fight.profile(unit) for unit in rollers]

        def holders(basis: Basis) -> int:
            return sum(profile.stage(basis.skill) != "untrained" for profile in profiles)

        bases = self.roller.bases if rollers else []
        attributes = [each for each in bases if not each[1].skill]
        own, others = own_and_others([each for each in bases if each[1].skill], holders)
        self.skills.show_skills(attributes + own)
        self.other_skills.show_skills(others)

    def refresh(self) -> None:
        fight = self.session.planning()
        tn = self.tn.value()
        self.session.aim(0)
        self.careful.setVisible(bool(fight.rule("careful-preparation")))
        unit = self.roller.refresh(fight)
        who = group_of(self.roller.who)
        group = group_checks.present(fight, who) if who else []
        self._show_skills(fight, [unit] if unit else [fight.units[each.id] for each in group])
        self.each.show_odds(self.session, group, lambda each: self._chance_and_fate(fight, fight.units[each.id], tn))

        named: list[Choice] = []
        for name, number in fight.game.rules.target_numbers.items():
            chance = "" if who else self._chance(fight, unit, number)
            look = Look(id=name, title=name, detail=str(number), figure=chance, chosen=number == tn)
            named.append((look, partial(self.tn.setValue, number)))
        self.named.offer(named)

        if who:
            look = Look(id="group-check", title="Roll for all", detail=f"{len(group)} × 2d10 v {tn}", primary=True)
        else:
            look = _roll_look(fight, roll_option(fight, self._check(unit, tn)), id="check", title="Roll")
        d100 = Look(id="d100", title="d100", detail="Tens and ones")
        choices: list[Choice] = [(look, partial(self._roll, unit, who)), (d100, self._d100)]
        if unit and (failed := fight.characters[unit.character].unprepared):
            prepare = Look(id="prepare", title="Prepared anew", detail=", ".join(failed))
            choices.append((prepare, partial(self.session.run, Prepare(unit.id))))
        self.choices.offer(choices)

    def _roll(self, unit: Unit | None, who: Group | None) -> None:
        check = self._check(unit, self.tn.value())
        throw(self.tray, GroupCheck(check, who) if who else check)

    def _d100(self) -> None:
        unit = self.roller.who.chosen()
        self.tray.throw(partial(RollD100, unit.id if unit else 0))


class OpposePage(TrayPage[Fight]):
    title = "Opposed"
    term = "Opposed check"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.active = Roller(self, "Who tries", [])
        self.passive = Roller(self, "Who resists", [("Just a number", 0)])
        self.passive.who.wanted = 0
        self.number = Stepper("The opponent's modifier")
        self.number.valueChanged.connect(self.refresh)
        self.passive.row.addWidget(self.number)
        self.setFocusProxy(self.active)
        self.reason = ReasonLine(self)
        against = label("against, with ties going to", "dim")
        column(self.active, against, self.passive, self.choices, self.reason, on=self, spacing=5)

    def follow_selection(self) -> None:
        self.active.who.follow_selection(self.passive.who)

    def refresh(self) -> None:
        fight = self.session.planning()
        self.session.aim(0)
        if not fight.units:
            self.choices.offer([(Look(id="nobody", title="Roll", reason="Add a unit first."), lambda: None)])
            return
        unit = self.active.refresh(fight)
        other = self.passive.refresh(fight)
        assert unit
        command = Oppose(
            unit=unit.id,
            basis=self.active.basis(),
            other=other.id if other else 0,
            other_basis=self.passive.basis(),
            other_mod=self.number.value(),
            reason=self.reason.text(),
            mod=self.tray.entry.mod.value(),
        )
        look = _roll_look(fight, roll_option(fight, command), id="oppose", title="Roll both")
        self.choices.offer([(look, partial(throw, self.tray, command))])
