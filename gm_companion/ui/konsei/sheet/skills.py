"""The sheet's 36 skills."""

from functools import partial

from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from gm_companion.model.konsei import advancement
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import skill_roll
from gm_companion.model.konsei.records import STAGES, Unit
from gm_companion.model.log import explain, signed
from gm_companion.model.names import slug
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.sheet.labels import heading, say, small
from gm_companion.ui.panels.sheet.page import SheetPage
from gm_companion.ui.panels.sheet.pips import PipRow, Training
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, restyle, row
from gm_companion.ui.widgets.text import label, tip
from gm_companion.ui.widgets.wrapping import Wrapping


def points(left: int, noun: str) -> str:
    """Such as `2 skill points left` or `1 point too many`."""
    counted = f"1 {noun}" if abs(left) == 1 else f"{abs(left)} {noun}s"
    return f"{counted} too many" if left < 0 else f"{counted} left"


def show_points(words: QLabel, left: int | None, noun: str) -> None:
    """None is for a creature, whom the limits do not bind."""
    words.setText("" if left is None else points(left, noun))
    if not left:
        restyle(words, role="dim")
    else:
        restyle(words, role="error" if left < 0 else "")


def _training(fight: Fight, unit: Unit, skill: str) -> Training:
    profile = fight.profile(unit)
    stage = profile.stage(skill)
    roll = skill_roll(fight, unit, skill)
    is_class_skill = skill in profile.sheet.character_class.class_skills
    spoken = f"{stage.title()}, {signed(roll.modifier)}"
    if is_class_skill:
        spoken += ", a class skill"
    why = f"{skill}: {spoken}\n{explain(roll.terms)}"
    if roll.saint:
        why += "\nA Saint succeeds on any roll."
    figure = "✓" if roll.saint else signed(roll.modifier)
    return Training(STAGES.index(stage), figure, marked=is_class_skill, spoken=spoken, tip=why)


class SkillsPage(SheetPage[Fight, Unit]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.rows: dict[str, PipRow] = {}
        self.points = label()
        self.cap = label(role="dim")
        self.legend = label("◆ class skill", "dim")
        blocks = []
        for category in session.scene.game.rules.categories:
            rows = {skill: PipRow(skill, partial(self._train, skill)) for skill in category.skills}
            uses = small("one each" if category.dedicated else "/".join(category.attributes).title())
            title = row(heading(category.name), uses, None)
            title.setContentsMargins(theme.now.px(9), 0, 0, 0)
            block = QWidget(self)
            column(title, *rows.values(), on=block, spacing=0)
            blocks.append(block)
            self.rows |= rows
        for each in self.rows.values():
            each.neighbours = list(self.rows.values())
        for words in (self.points, self.legend):
            words.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        status = Wrapping(self.points, self.cap, self.legend, spacing=12)
        status.setContentsMargins(theme.now.px(9), 0, theme.now.px(4), 0)
        column(status, Wrapping(*blocks, spacing=4), None, on=self, spacing=4)

    def _train(self, skill: str, level: int) -> None:
        if level < len(STAGES):
            self.set(slug(skill), STAGES[level])

    def draw(self, fight: Fight, unit: Unit) -> None:
        profile = fight.profile(unit)
        person = advancement.is_person(fight, unit)
        rules = fight.game.rules
        for skill, each in self.rows.items():
            each.show_training(_training(fight, unit, skill))
        show_points(self.points, advancement.skill_points_left(profile) if person else None, "skill point")
        self.points.setVisible(person)
        self.points.setToolTip(
            tip(
                f"{rules.starting_skill_points} to start, and {rules.skill_points_per_promotion} at each even Dan.",
                f"A pip costs a point: {', '.join(STAGES[1:]).title()}.",
            )
        )
        high = advancement.at_least(profile, "licensed")
        cap = advancement.licensed_cap(profile)
        text = f"Licensed or above: {len(high)} of {cap}" if person else "No limits bind one with no class or party."
        say(self.cap, text, "The Licensed cap rises by 1 at each even Dan.", ", ".join(high))
        restyle(self.cap, role="error" if person and len(high) > cap else "dim")
        self.legend.setVisible(bool(profile.sheet.character_class.class_skills))
