"""The tray's pages for percentile checks, against a difficulty or an opponent."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model import group_checks
from gm_companion.model.dice.percent import percent
from gm_companion.model.exigency.commands import Check, Oppose
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.group import GroupCheck
from gm_companion.model.exigency.records import ATTRIBUTES, AVERAGE, MOST_SIZE, Character, Unit
from gm_companion.model.exigency.rollers import Contestant, tags_with_bonuses
from gm_companion.model.log import signed
from gm_companion.model.refusal import Refusal
from gm_companion.ui.exigency.tray.rolling import criticals_in_words, terms_in_words
from gm_companion.ui.panels.tray.controls import UnitPicker, modifier_stepper
from gm_companion.ui.panels.tray.group import CROWDS, EachOnesOdds, GroupPicker, ReasonLine, group_of
from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.panels.tray.panel import Tray
from gm_companion.ui.panels.tray.skill_buttons import NumberToReach, SkillButtons, own_and_others
from gm_companion.ui.widgets.choices import Choice, ChoiceButtons, Look
from gm_companion.ui.widgets.controls import Picker, Stepper, column, row, toggle_button
from gm_companion.ui.widgets.text import label

_FLAT = "Compare the values without rolling"
_USUAL_DIFFICULTY = 50
_MOST_DIFFICULTY = 99_999


def _attribute_entries(character: Character | None) -> list[tuple[str, str]]:
    if character is None:
        return [(name, name) for name in ATTRIBUTES]
    return [(f"{name} {character.attribute(name)}", name) for name in ATTRIBUTES]


def _speciality_entries(fight: Fight, character: Character | None) -> list[tuple[str, str]]:
    """Those with a rank come first, and show it."""
    ranks = character.sheet.ranks if character else {}
    names = fight.specialities()
    ranked = [(f"{name} {ranks[name]}", name) for name in names if name in ranks]
    return ranked + [(name, name) for name in names if name not in ranks]


class ContestantPicker(QWidget):
    """Who rolls and on what, with a second speciality if the GM allows one. It may be just a number."""

    def __init__(
        self, page: TrayPage[Fight], name: str, *, may_be_number: bool = True, may_be_group: bool = False
    ) -> None:
        super().__init__()
        others = [("Just a number", 0)] if may_be_number else []
        self.who = GroupPicker(page, name, [*CROWDS, *others]) if may_be_group else UnitPicker(page, name, others)
        self.what = Picker(f"{name}: attribute or speciality")
        self.second = Picker(f"{name}: second speciality")
        self.purpose = Picker(f"{name}: what it is for")
        self.number = Stepper(f"{name}: value, worth 10 a point", 0, MOST_SIZE, value=AVERAGE)
        self.rollers: list[Unit] = []  # as of the last `contestant`
        for signal in (self.what.activated, self.second.activated, self.purpose.activated, self.number.valueChanged):
            signal.connect(page.refresh)
        self.setFocusProxy(self.who)
        column(row(self.who, self.what, self.second, self.number, spacing=4), self.purpose, on=self, spacing=4)

    def contestant(self, fight: Fight, mod: int) -> Contestant:
        """Brings the lists up to date, and returns what they come to."""
        unit = self.who.chosen()
        character = fight.characters[unit.character] if unit else None
        specialities = _speciality_entries(fight, character)
        self.what.offer(_attribute_entries(character) + specialities)
        what = self.what.value()
        pairable = {name for name, speciality in fight.specialities().items() if not speciality.save}
        seconds = [(text, name) for text, name in specialities if name in pairable and name != what]
        self.second.offer([("No second", ""), *seconds])
        group = group_of(self.who)
        who = group or ((unit.id,) if unit else ())
        self.rollers = [fight.units[each.id] for each in group_checks.present(fight, who)]
        tags = list(dict.fromkeys(tag for each in self.rollers for tag in tags_with_bonuses(fight, each)))
        is_number = not (unit or group)
        self.purpose.offer([("For nothing in particular", ""), *((f"For {tag}", tag) for tag in tags)])
        self.purpose.setVisible(bool(tags))
        self.what.setVisible(not is_number)
        self.second.setVisible(not is_number and what in pairable)
        self.number.setVisible(is_number)
        if is_number:
            return Contestant(mod=mod, value=self.number.value())
        second = self.second.value() if what in pairable else ""
        purpose = self.purpose.value()
        return Contestant(
            unit=unit.id if unit else 0, what=what, second=second, mod=mod, tags=(purpose,) if purpose else ()
        )


class _ContestPage(TrayPage[Fight]):
    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.choices = ChoiceButtons(1, keys=tray.choice_keys)
        self.flat = toggle_button("Flat", _FLAT)
        self.words = label(role="dim", wrap=True)
        self.reason = ReasonLine(self)
        self.for_one_roll.append(self.flat)
        self.flat.toggled.connect(self.refresh)
        self.roll_row = row(self.choices, self.words)
        self.roll_row.setStretch(0, 2)
        self.roll_row.setStretch(1, 3)

    def offer(self, command: Check | Oppose) -> None:
        """Shows its button, or why it is refused."""
        self.session.aim(0)
        try:
            contest = command.plan(self.session.scene)
        except Refusal as refusal:
            self.words.setText(str(refusal))
            self.choices.offer(())
            return
        against = contest.against.modifier
        detail = f"{signed(contest.roller.modifier)} v {signed(against) if contest.opposed else against}"
        criticals = criticals_in_words(contest)
        look = Look(
            id="compare" if command.flat else "roll",
            title="Compare" if command.flat else "Roll",
            detail=detail,
            figure=percent(contest.odds().chance),
            primary=True,
            tip="\n".join([terms_in_words(contest), *criticals]),
        )
        self.words.setText("\n".join(criticals))
        self.choices.offer([(look, partial(self.tray.throw, lambda: command))])


class CheckPage(_ContestPage):
    title = "Check"
    term = "Skill check"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.roller = ContestantPicker(self, "Who rolls", may_be_group=True)
        self.each = EachOnesOdds()
        self.named = ChoiceButtons(3, compact=True)  # the named difficulties
        self.vs = NumberToReach(self, "Difficulty", _MOST_DIFFICULTY, value=_USUAL_DIFFICULTY, prefix="v ")
        self.open = toggle_button("Show it", "Let the players see the difficulty")
        self.vs.valueChanged.connect(self.refresh)
        self.for_one_roll.append(self.open)
        self.open.toggled.connect(self.refresh)
        self.attributes = SkillButtons(self, self.roller.what, across=len(ATTRIBUTES))
        self.skills = SkillButtons(self, self.roller.what)
        self.other_skills = SkillButtons(self, self.roller.what)
        self.setFocusProxy(self.vs)
        column(
            self.roller,
            row(self.vs, self.reason, self.flat, self.open, spacing=4),
            self.roll_row,
            self.each,
            self.attributes,
            self.skills,
            self.named,
            self.other_skills,
            on=self,
            spacing=5,
        )

    def follow_selection(self) -> None:
        self.roller.who.follow_selection()

    def refresh(self) -> None:
        fight = self.session.scene
        contestant = self.roller.contestant(fight, self.tray.entry.mod.value())
        self._show_skills(fight)
        check = Check(
            contestant,
            self.vs.value(),
            flat=self.flat.isChecked(),
            open_vs=self.open.isChecked(),
            reason=self.reason.text(),
        )
        if who := group_of(self.roller.who):
            self._offer_group(fight, GroupCheck(check, who))
            return
        self.each.show_odds(self.session, (), lambda unit: "")
        self.offer(check)
        is_refused = not self.choices.choices
        self.named.offer([] if is_refused else self._difficulties(fight, check))

    def _show_skills(self, fight: Fight) -> None:
        ranks = [fight.characters[unit.character].sheet.ranks for unit in self.roller.rollers]
        options = self.roller.what.options if ranks else ()
        specialities = [each for each in options if each[1] not in ATTRIBUTES]
        own, others = own_and_others(specialities, lambda name: sum(name in each for each in ranks))
        self.attributes.show_skills([each for each in options if each[1] in ATTRIBUTES])
        self.skills.show_skills(own)
        self.other_skills.show_skills(others)

    def _offer_group(self, fight: Fight, command: GroupCheck) -> None:
        self.session.aim(0)
        units = group_checks.present(fight, command.who)
        self.each.show_odds(
            self.session, units, lambda unit: percent(command.made_by(unit.id).plan(fight).odds().chance)
        )
        flat = command.check.flat
        look = Look(
            id="group-check",
            title="Compare all" if flat else "Roll for all",
            detail=f"{len(units)} v {command.check.vs}",
            primary=True,
        )
        self.words.setText("")
        self.choices.offer([(look, partial(self.tray.throw, lambda: command))])
        self.named.offer(self._difficulties(fight, command.check, with_odds=False))

    def _difficulties(self, fight: Fight, check: Check, *, with_odds: bool = True) -> list[Choice]:
        choices: list[Choice] = []
        for name, vs in fight.game.rules.difficulties.items():
            chance = percent(replace(check, vs=vs).plan(fight).odds().chance) if with_odds else ""
            look = Look(id=name, title=name, detail=str(vs), figure=chance, chosen=vs == check.vs)
            choices.append((look, partial(self.vs.setValue, vs)))
        return choices


class OpposePage(_ContestPage):
    title = "Opposed"
    term = "Opposed check"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.active = ContestantPicker(self, "Who tries", may_be_number=False)
        self.passive = ContestantPicker(self, "Who defends")
        self.passive.who.wanted = 0  # just a number
        self.other_mod = modifier_stepper("The defender's situational modifier")
        self.for_one_roll.append(self.other_mod)
        self.other_mod.valueChanged.connect(self.refresh)
        self.setFocusProxy(self.active)
        options = row(label("Defender's modifier", "dim"), self.other_mod, None, self.flat)
        column(
            self.active, label("against", "dim"), self.passive, options, self.roll_row, self.reason, on=self, spacing=5
        )

    def follow_selection(self) -> None:
        self.active.who.follow_selection(self.passive.who)

    def refresh(self) -> None:
        fight = self.session.scene
        contestant = self.active.contestant(fight, self.tray.entry.mod.value())
        other = self.passive.contestant(fight, self.other_mod.value())
        self.offer(Oppose(contestant, other, flat=self.flat.isChecked(), reason=self.reason.text()))
