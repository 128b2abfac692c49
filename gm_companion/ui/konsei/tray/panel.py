"""Konsei's dice tray, and the page that takes it over while a roll waits."""

from functools import partial

from msgspec.structs import replace

from gm_companion.model.abilities import triggers
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.dice.percent import percent
from gm_companion.model.konsei import fate, resolution, results
from gm_companion.model.konsei.ability_odds import place_of
from gm_companion.model.konsei.checks import Nudge
from gm_companion.model.konsei.commands import Accept, Cancel, RerollOmen, UseFate
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.omens import is_omen
from gm_companion.model.konsei.options import Option, answers_to, odds_of_trigger
from gm_companion.model.konsei.records import Attempt, Unit
from gm_companion.model.log import Throw, dice_and_terms
from gm_companion.model.records import Prompt
from gm_companion.model.refusal import Refusal
from gm_companion.model.wording import in_words
from gm_companion.ui.core.session import Session
from gm_companion.ui.konsei.tray.act import ActPage
from gm_companion.ui.konsei.tray.check import CheckPage, OpposePage
from gm_companion.ui.konsei.tray.looks import look_of
from gm_companion.ui.konsei.tray.rolling import rolls_dice, take
from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.panels.tray.panel import Tray
from gm_companion.ui.widgets.choices import Choice, Look
from gm_companion.ui.widgets.controls import column, play_button
from gm_companion.ui.widgets.text import label

_MOST_DIAMONDS = 8


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _fate_question(fight: Fight, attempt: Attempt, *, answer: bool) -> str:
    unit = fight.units.get(attempt.roll_of(answer=answer).unit)
    if unit is None or not fight.fate(unit):
        return "The roll waits."
    return f"{fight.name(unit)} may call on Fate  {'◆' * min(fight.fate(unit), _MOST_DIAMONDS)}"


def _heading(fight: Fight, attempt: Attempt, roller: Unit) -> str:
    """Whose roll it is that waits, and which."""
    name = fight.name(roller)
    other = fight.units.get(attempt.target)
    if attempt.stage == "answer-fate" and attempt.kind == "oppose" and attempt.playing:
        heading = f"{name} resists {attempt.what}"
    elif attempt.stage == "answer-fate":
        heading = f"{name}: {attempt.defence or 'check'}"
    elif attempt.kind == "save":
        heading = f"{name}: save against {attempt.what}"
    elif attempt.playing and other:
        heading = f"{name}: {attempt.what} on {fight.name(other)}"
    else:
        heading = f"{name}: {attempt.what or 'check'}"
    place, rolls = place_of(attempt)
    return f"{heading}, roll {place} of {rolls}" if rolls > 1 else heading


def _other_side(fight: Fight, attempt: Attempt) -> str:
    """In an opposed check, the roll that Fate would have to get past."""
    if attempt.kind != "oppose" or attempt.answer is None:
        return ""
    answer = attempt.stage != "answer-fate"
    throw = replace(results.throw_of(fight, attempt, answer=answer), opposing=False)
    unit = fight.units.get(attempt.roll_of(answer=answer).unit)
    return f"{fight.name(unit) if unit else 'The opponent'} has {throw.total}: {dice_and_terms(throw, throw)}"


def _stand_in(fight: Fight, attempt: Attempt) -> str:
    """Who would take a waiting hit in its target's place."""
    if attempt.kind != "attack" or attempt.playing is None or attempt.stage != "defence":
        return ""
    blow = Occasion(other=attempt.roll.unit, play=attempt.playing.play, critical=attempt.roll.double)
    play = triggers.stand_in(fight, fight.units[attempt.target], blow)
    if play is None:
        return ""
    verb = "may take" if play.ability.test else "takes"
    return f"If it is not stopped, {fight.name(fight.units[play.user])} {verb} it instead: {play.ability.name}."


def _cancel_look(attempt: Attempt) -> Look:
    if attempt.playing and attempt.playing.is_paid:
        return Look(id="cancel", title="Drop the rest", detail="Earlier rolls stand")
    return Look(id="cancel", title="Cancel the roll", detail="Nothing is spent")


def _nudge_look(attempt: Attempt, nudge: Nudge, *, answer: bool) -> Look:
    verdict = _capital(in_words(results.verdict(attempt, nudge.outcome, answer=answer)))
    faces = f"{nudge.faces[0]} and {nudge.faces[1]}"
    total = str(sum(nudge.faces) + attempt.roll_of(answer=answer).modifier)
    id = ("fate", nudge.name)
    if nudge.gain > 0:
        return Look(id=id, title=f"◆ {faces}", detail=verdict, figure=total)
    why_not = "worse" if nudge.gain < 0 else "no better"
    return Look(id=id, title=f"◇ {faces}", detail=verdict, figure=total, reason=f"{verdict}: {why_not}")


def _takes_dice(defence: Option) -> bool:
    return rolls_dice(defence) and not defence.objections


class WaitingPage(TrayPage[Fight]):
    term = "Fate Intervention"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.question = label(role="heading", wrap=True)
        self.other_side = label(role="dim", wrap=True)
        column(self.question, self.other_side, self.choices, on=self)
        self._attempt: Attempt | None = None
        tray.entry.faces.textChanged.connect(self._follow_dice)

    def _follow_dice(self) -> None:
        if self.isVisible() and self.session.scene.encounter.held:
            self.refresh()

    def refresh(self) -> None:
        fight = self.session.scene
        attempt = resolution.waiting(fight)
        if attempt != self._attempt:
            self._attempt = attempt
            self.tray.take_keyboard_from(self)
        # The Act page has not aimed at it if the attack was typed, or the app has restarted.
        if attempt.kind == "attack" and self.session.target != attempt.target:
            self.session.aims.choose(attempt.roll.unit, attempt.target)
            self.session.aim(attempt.target)
        self.other_side.setText(_other_side(fight, attempt) or _stand_in(fight, attempt))
        self.other_side.setVisible(bool(self.other_side.text()))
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
            choices.append((_cancel_look(attempt), partial(self.session.run, Cancel())))
        # Declining always comes first, so that a hand which knows its place never spends Fate by mistake.
        self.choices.offer([(decline, partial(self.tray.go_on, Accept())), *choices])

    def roll(self) -> None:
        fight = self.session.scene
        attempt = resolution.waiting(fight)
        defences = answers_to(fight, attempt) if attempt.stage == "defence" else ()
        if self.tray.entry.has_dice() and not any(map(_takes_dice, defences)):
            raise Refusal("This roll has its dice. To give others, cancel it and roll again.")
        super().roll()

    def _nudges(self, fight: Fight, attempt: Attempt, *, answer: bool) -> list[Choice]:
        # Two nudges that give the same pair of faces are one choice.
        distinct = {tuple(sorted(nudge.faces)): nudge for nudge in fate.nudges(fight, attempt, answer=answer)}
        return [
            (_nudge_look(attempt, nudge, answer=answer), partial(self.tray.go_on, UseFate(nudge.name)))
            for nudge in distinct.values()
        ]

    def _defences(self, fight: Fight, attempt: Attempt) -> list[Choice]:
        """Those that can be used come first. Typed dice are for the first that takes any."""
        target = fight.units[attempt.target]
        defences = sorted(answers_to(fight, attempt), key=lambda defence: bool(defence.objections))
        if self.tray.entry.faces.text().strip():
            primary = next(filter(_takes_dice, defences), None)
        else:
            primary = next((defence for defence in defences[:1] if defence.held), None)
        return [
            (replace(look_of(fight, target, defence), primary=defence is primary), partial(take, self.tray, defence))
            for defence in defences
        ]


class KonseiTray(Tray[Fight]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session, (ActPage, CheckPage, OpposePage))
        self.own_d100 = play_button("Own d100", self._read_own_d100)
        self.prompts.buttons.addWidget(self.own_d100)

    def _read_own_d100(self) -> None:
        self.throw(partial(RerollOmen, self.prompts.index, asks_all=True))

    def add_to_card(self) -> None:
        prompt = self.prompts.prompt
        self.own_d100.setVisible(prompt is not None and is_omen(prompt))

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
        return _heading(fight, attempt, unit), throw

    def odds_of_offer(self, prompt: Prompt) -> str:
        chance = odds_of_trigger(self.session.scene, prompt.play) if prompt.play else None
        return "" if chance is None else percent(chance)
