"""The guided path to a new party member."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLabel, QTabBar, QWidget

from gm_companion.model.abilities.words import Words
from gm_companion.model.abilities.words.grammar import capitalised
from gm_companion.model.konsei import advancement, traits
from gm_companion.model.konsei.creation import MakeCharacter, Making, Question, Topic
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import GOLD, Profile
from gm_companion.model.konsei.records import ATTRIBUTES, STAGES
from gm_companion.model.log import signed
from gm_companion.model.names import Namer, brief, fold, listing
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.konsei.sheet import words
from gm_companion.ui.panels.sheet.labels import heading, small
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Picker, button, column, restyle, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import caption, label, put_cursor_in
from gm_companion.ui.widgets.text_fields import Line

_STEPS: tuple[tuple[str, tuple[Topic, ...]], ...] = (
    ("Who", ("class",)),
    ("Background", ("background",)),
    ("Numbers", ("attributes", "skills")),
    ("Traits", ("traits",)),
    ("Gear", ("gear",)),
)
_UNNAMED = "New character"
_MOST_SPELLS = 8


def _shown(option: str) -> str:
    if option.islower():
        return option.capitalize()
    return brief(option) if option[0] != "-" else f"−{option[1:]}"


class _Asked:
    """The controls of one question. They stay as the answers change, so that the cursor keeps its place."""

    def __init__(self, question: Question, parent: QWidget, answered: Callable[[str, str], None]) -> None:
        self.picker = Picker(question.label)
        self.picker.activated.connect(lambda: answered(question.id, self.picker.value()))
        self.caption = caption(question.label, self.picker)
        self.about = small(pixels=12, role="", wrap=True)
        self.note = small(wrap=True)
        self.widgets = (self.caption, self.picker, self.about, self.note)
        for widget in self.widgets:
            widget.setParent(parent)

    def show(self, question: Question, told: Words, profile: Profile) -> None:
        self.picker.offer([(_shown(option), option) for option in question.options], question.answer)
        kit = question.kit
        rules: list[str] = []
        if kit:
            rules = words.about_spells(told, kit, profile) if question.id == "spells" else words.about(told, kit)
        self.about.setText("\n".join(rules))
        self.note.setText(f"{brief(kit.scent, 200)} {words.note_on(kit)}".strip() if kit else "")
        self.caption.show()
        self.picker.show()
        for text in (self.about, self.note):
            text.setVisible(bool(text.text()))


def _summary(profile: Profile) -> dict[str, str]:
    sheet = profile.sheet
    attributes = [f"{name.title()}\u00a0{signed(profile.attribute(name))}" for name in ATTRIBUTES]
    if left := advancement.attribute_points_left(profile):
        attributes.append(f"{left} to spare")
    best_first = sorted(profile.learned_skills(), key=lambda skill: -STAGES.index(profile.stage(skill)))
    stages = dict.fromkeys(map(profile.stage, best_first))
    slots = traits.slots(sheet, profile.rules).reached
    from_skills = [
        name
        for name, known in profile.maneuvers.items()
        if known.learned and any(known.gear is kit for kit in sheet.gear if kit.kind == "skill")
    ]
    spells = [
        each.name or kit.name
        for kit in sheet.gear
        for each in kit.abilities
        if kit.kind == "spells" and profile.qualifies(each)
    ]
    weapons = [brief(kit.name) for kit in sheet.gear if kit.is_weapon]
    armour = "no armour" if sheet.armour == "none" else f"{sheet.armour} armour"
    gold = profile.repertoire.counters[fold(GOLD)].full
    return {
        "Attributes": ", ".join(attributes),
        "In a fight": f"Wounds\u00a0{profile.wounds}, Defense\u00a0{profile.defense}, Energy\u00a0{profile.energy}",
        "Skills": "\n".join(
            f"{stage.title()}: {', '.join(skill for skill in best_first if profile.stage(skill) == stage)}"
            for stage in stages
        ),
        "Traits": ", ".join(map(brief, (*(trait.name for _, trait in slots if trait), *from_skills))),
        "Gear": capitalised(", ".join([*weapons, armour, f"{gold} gold"])),
        "Spells": listing(spells, _MOST_SPELLS),
    }


class MakingDialog(Dialog):
    """Every question has its usual answer from the start, so Create gives a legal sheet at any step."""

    usual_height = 530

    def __init__(self, parent: QWidget, session: Session[Fight], at: int) -> None:
        super().__init__(parent, "New Character")
        self.session = session
        self._at = at
        self._answers: dict[str, str] = {}
        self._asked: dict[str, _Asked] = {}
        self._laid_out: list[str] = []
        self._warned = False
        self.steps = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.steps.setAccessibleName("Step")
        for number, (title, _) in enumerate(_STEPS, 1):
            self.steps.addTab(f"{number}  {title}")
        self.steps.currentChanged.connect(self._draw)
        self._build_who()
        self._questions = QWidget()
        self._grid = QGridLayout(self._questions)
        self._grid.setContentsMargins(0, 0, 0, 0)
        for picker_column in (1, 3):
            self._grid.setColumnStretch(picker_column, 1)
        self._summary: dict[str, QLabel] = {}
        self._headings: dict[str, QLabel] = {}
        self._so_far = QWidget()
        self._so_far.setFixedWidth(theme.now.px(210))
        self._lines = column(on=self._so_far, spacing=2)
        self.back = button("Back", partial(self._turn, -1))
        self.next = button("Next", partial(self._turn, 1))
        self._draw()
        self._lines.addStretch(1)
        both = row(column(self._who, self._questions, None), self._so_far, spacing=18)
        both.setStretch(0, 1)
        self.present(self.steps, both, go="Create", width=740, extra=(self.back, self.next))
        self._draw()
        put_cursor_in(self.name)

    def _build_who(self) -> None:
        self.name = Line("Name", _UNNAMED)
        self._texts = {key: Line(key.title()) for key in ("player", "title", "way")}
        self._heart = Picker("Heart")
        self._heart.offer([("–", ""), *((heart, heart) for heart in self.session.scene.game.rules.hearts)])
        self._who = QWidget()
        grid = QGridLayout(self._who)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(caption("Name", self.name), 0, 0)
        grid.addWidget(self.name, 0, 1, 1, 3)
        for index, control in enumerate((*self._texts.values(), self._heart)):
            line, place = divmod(index, 2)
            grid.addWidget(caption(control.accessibleName(), control), 1 + line, 2 * place)
            grid.addWidget(control, 1 + line, 2 * place + 1)
            grid.setColumnStretch(2 * place + 1, 1)

    def _turn(self, by: int) -> None:
        self.steps.setCurrentIndex(self.steps.currentIndex() + by)
        if self._laid_out:
            put_cursor_in(self.name if self._who.isVisible() else self._asked[self._laid_out[0]].picker)

    def _answer(self, id: str, answer: str) -> None:
        self._answers[id] = answer
        self._warned = False
        self._draw()

    def _draw(self) -> None:
        fight = self.session.scene
        making = Making(fight, self._answers)
        profile = making.profile
        step = self.steps.currentIndex()
        questions = [question for question in making.questions if question.topic in _STEPS[step][1]]
        self._who.setVisible(step == 0)
        self._lay_out(questions)
        for question in questions:
            self._asked[question.id].show(question, Words(fight.game), profile)
        for title, text in _summary(profile).items():
            if title not in self._summary:
                self._summary[title] = label(wrap=True)
                self._summary[title].setContentsMargins(0, 0, 0, theme.now.px(8))
                self._headings[title] = heading(title)
                self._lines.addWidget(self._headings[title])
                self._lines.addWidget(self._summary[title])
            self._summary[title].setText(text)
            for part in (self._headings[title], self._summary[title]):
                part.setVisible(bool(text))
        is_last = step == len(_STEPS) - 1
        self.back.setEnabled(step > 0)
        self.next.setEnabled(not is_last)
        if self.isVisible():
            (self.go if is_last else self.next).setDefault(True)  # so that Enter walks the path
            restyle(self.go, primary=is_last)
            restyle(self.next, primary=not is_last)

    def _lay_out(self, questions: list[Question]) -> None:
        """One that names a kit has a line to itself, with its rules beneath. The others go two to a line."""
        ids = [question.id for question in questions]
        if ids == self._laid_out:
            return
        for id in self._laid_out:
            for widget in self._asked[id].widgets:
                self._grid.removeWidget(widget)
                if id not in ids:
                    widget.hide()
        self._laid_out = ids
        line = place = 0
        for before, question in zip((None, *questions), questions, strict=False):
            if question.id not in self._asked:
                self._asked[question.id] = _Asked(question, self._questions, self._answer)
            asked = self._asked[question.id]
            is_wide = question.is_of_kits or question.id == "method"
            if place and (is_wide or (before and before.topic != question.topic)):
                line, place = line + 1, 0
            self._grid.addWidget(asked.caption, line, place)
            self._grid.addWidget(asked.picker, line, place + 1, 1, 3 if is_wide else 1)
            if is_wide:
                self._grid.addWidget(asked.about, line + 1, 1, 1, 3)
                self._grid.addWidget(asked.note, line + 2, 1, 1, 3)
                line += 3
            elif place:
                line, place = line + 1, 0
            else:
                place = 2

    def _values(self) -> dict[str, str]:
        typed = {key: line.text() for key, line in self._texts.items()} | {"heart": self._heart.value()}
        return {key: text for key, text in typed.items() if text.strip()}

    def submit(self) -> None:
        fight = self.session.scene
        name = self.name.text().strip() or Namer(each.name for each in fight.characters.values()).exact(_UNNAMED)
        answers = {question.id: question.answer for question in Making(fight, self._answers).questions}
        done = self.session.attempt(MakeCharacter(name, answers, self._values(), at=self._at))
        if isinstance(done, Refusal):
            self.refuse(str(done))
            return
        self.accept()
        scene = self.session.scene_at(self._at)
        self.session.select(max(scene.everyone), at=scene.encounter.id)
        self.session.host.open_panel("sheet")

    def cancel(self) -> None:
        super().reject()

    def reject(self) -> None:
        """Escape is easily pressed once too often, after closing a list."""
        if self._warned or not (self._answers or self._values() or self.name.text()):
            self.cancel()
        else:
            self._warned = True
            self.refuse("This character has not been made yet. Create keeps it, and Cancel drops it.")
