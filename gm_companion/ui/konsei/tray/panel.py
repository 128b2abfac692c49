"""Konsei's dice tray, and the page that takes it over while a roll waits."""

from functools import partial

from msgspec.structs import replace

from gm_companion.campaign import Update
from gm_companion.model.konsei import resolution, results
from gm_companion.model.konsei.checks import Nudge
from gm_companion.model.konsei.commands import Accept, Cancel, RerollOmen, UseFate
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.omens import is_omen
from gm_companion.model.konsei.options import answers_to
from gm_companion.model.konsei.records import Attempt
from gm_companion.model.log import Throw, signed
from gm_companion.model.refusal import Refusal
from gm_companion.model.wording import in_words
from gm_companion.ui.core.session import Session
from gm_companion.ui.konsei.tray.act import ActPage
from gm_companion.ui.konsei.tray.check import CheckPage, OpposePage
from gm_companion.ui.konsei.tray.rolling import take
from gm_companion.ui.konsei.tray.words import chance
from gm_companion.ui.panels.tray.panel import Tray, TrayPage
from gm_companion.ui.widgets.choices import Choice, Look
from gm_companion.ui.widgets.controls import column, play_button
from gm_companion.ui.widgets.text import label, tip

_MOST_DIAMONDS = 8


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _fate_question(fight: Fight, attempt: Attempt, *, answer: bool) -> str:
    unit = fight.units.get(attempt.roll_of(answer=answer).unit)
    if unit is None or not fight.fate(unit):
        return "The roll waits."
    return f"{fight.name(unit)} may call on Fate  {'◆' * min(fight.fate(unit), _MOST_DIAMONDS)}"


def _nudge_look(attempt: Attempt, nudge: Nudge, *, answer: bool) -> Look:
    verdict = _capital(in_words(results.verdict(attempt, nudge.outcome, answer=answer)))
    faces = f"{nudge.faces[0]} and {nudge.faces[1]}"
    total = str(sum(nudge.faces) + attempt.roll_of(answer=answer).modifier)
    id = ("fate", nudge.name)
    if nudge.gain > 0:
        return Look(id=id, title=f"◆ {faces}", detail=verdict, figure=total)
    why_not = "worse" if nudge.gain < 0 else "no better"
    return Look(id=id, title=f"◇ {faces}", detail=verdict, figure=total, reason=f"{verdict}: {why_not}")


class WaitingPage(TrayPage[Fight]):
    term = "Fate Intervention"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.question = label(role="heading", wrap=True)
        column(self.question, self.choices, on=self)

    def refresh(self) -> None:
        fight = self.session.scene
        attempt = resolution.waiting(fight)
        # The Act page has not aimed at it if the attack was typed, or the app has restarted.
        if attempt.kind == "attack" and self.session.target != attempt.target:
            self.session.aims.choose(attempt.roll.unit, attempt.target)
            self.session.aim(attempt.target)
        if attempt.stage == "defence":
            name = fight.name(fight.units[attempt.target])
            self.question.setText(f"{name} is hit. A defence must reach {attempt.roll.total}.")
            decline = Look(id="accept", title="Take the hit", detail="No defence")
            choices = self._defences(fight, attempt)
        else:
            answer = attempt.stage == "answer-fate"
            self.question.setText(_fate_question(fight, attempt, answer=answer))
            verdict = results.throw_of(fight, attempt, answer=answer).verdict
            decline = Look(id="accept", title="Let it stand", detail=_capital(verdict))
            choices = self._nudges(fight, attempt, answer=answer)
        if not any(look.primary for look, _ in choices):
            decline = replace(decline, primary=True)
        if resolution.can_cancel(attempt):
            cancel = Look(id="cancel", title="Cancel the roll", detail="Nothing is spent")
            choices.append((cancel, partial(self.session.run, Cancel())))
        # Declining always comes first, so that a hand which knows its place never spends Fate by mistake.
        self.choices.offer([(decline, partial(self.tray.go_on, Accept())), *choices])

    def roll(self) -> None:
        """Dice typed while a hit waits are for the first defence that nothing stands in the way of."""
        if not self.tray.entry.has_dice():
            super().roll()
            return
        fight = self.session.scene
        attempt = resolution.waiting(fight)
        if attempt.stage == "defence":
            for number, defence in enumerate(answers_to(fight, attempt), start=2):  # button 1 declines
                if not defence.objections:
                    self.choices.choose(number)
                    return
        raise Refusal("This roll has its dice. To give others, cancel it and roll again.")

    def _nudges(self, fight: Fight, attempt: Attempt, *, answer: bool) -> list[Choice]:
        # Two nudges that give the same pair of faces are one choice.
        distinct = {tuple(sorted(nudge.faces)): nudge for nudge in resolution.nudges(fight, attempt, answer=answer)}
        return [
            (_nudge_look(attempt, nudge, answer=answer), partial(self.tray.go_on, UseFate(nudge.name)))
            for nudge in distinct.values()
        ]

    def _defences(self, fight: Fight, attempt: Attempt) -> list[Choice]:
        choices: list[Choice] = []
        for defence in answers_to(fight, attempt):
            assert defence.roll
            cost = "Reserved" if defence.held else f"{defence.cost} Energy"
            look = Look(
                id=(defence.kind, defence.name),
                title=defence.name,
                detail=f"{cost} · {signed(defence.roll.modifier)}",
                figure=chance(defence),
                reason=defence.obstacle,
                primary=defence.held and not choices,
                tip=defence.maneuver.law,
            )
            choices.append((look, partial(take, self.tray, defence)))
        return choices


class KonseiTray(Tray[Fight]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session, (ActPage, CheckPage, OpposePage), "Dice 5 4, or 14")
        self.entry.faces.setToolTip(
            tip(
                "Type the two faces of real dice, such as 5 4.",
                "Or type the total that a player calls out, modifier included, with d after it for a double: 14d.",
                "Left empty, the app rolls.",
            )
        )
        self.own_d100 = play_button("Own d100", self._read_own_d100)
        self.prompts.buttons.addWidget(self.own_d100)

    def _read_own_d100(self) -> None:
        if self.entry.has_dice():
            self.throw(lambda: RerollOmen(dice=self.entry.dice()))
        else:
            self.ask(lambda: RerollOmen(dice=self.entry.dice()), "The d100")

    def refresh(self, update: Update | None) -> None:
        prompts = self.session.scene.encounter.prompts
        self.own_d100.setVisible(bool(prompts) and is_omen(prompts[-1]))
        super().refresh(update)

    def waiting_page(self) -> type[TrayPage[Fight]] | None:
        return WaitingPage if self.session.scene.encounter.held else None

    def waiting_roll(self) -> tuple[str, Throw] | None:
        fight = self.session.scene
        if not fight.encounter.held:
            return None
        attempt = fight.encounter.held[0]
        answering = attempt.stage == "answer-fate"
        throw = results.throw_of(fight, attempt, answer=answering)
        unit = fight.units.get(attempt.target if answering else attempt.roll.unit)
        if unit is None:
            return "A check", throw
        what = attempt.defence if answering else attempt.what
        heading = f"{fight.name(unit)}: {what or 'check'}"
        if attempt.kind == "attack" and not answering:
            heading += f" on {fight.name(fight.units[attempt.target])}"
        return heading, throw
