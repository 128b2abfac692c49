"""Konsei's dice tray, and the page that takes it over while a roll waits."""

from functools import partial

from gm_companion.campaign import Update
from gm_companion.model.konsei import resolution, results
from gm_companion.model.konsei.commands import Accept, Cancel, Defend, RerollOmen, UseFate
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Attempt
from gm_companion.model.log import Throw, signed
from gm_companion.model.refusal import Refusal
from gm_companion.model.wording import in_words
from gm_companion.ui.core.session import Session
from gm_companion.ui.konsei.tray.act import ActPage
from gm_companion.ui.konsei.tray.check import CheckPage, OpposePage
from gm_companion.ui.konsei.tray.rolling import throw
from gm_companion.ui.panels.tray.panel import Tray, TrayPage
from gm_companion.ui.widgets.choices import Choice, Look, percent
from gm_companion.ui.widgets.controls import column, play_button
from gm_companion.ui.widgets.text import label, tip


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


class WaitingPage(TrayPage[Fight]):
    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.question = label(role="heading", wrap=True)
        column(self.question, self.choices, on=self)

    def refresh(self) -> None:
        fight = self.session.scene
        attempt, run = resolution.waiting(fight), self.session.run
        answering = attempt.stage == "answer-fate"
        if attempt.stage == "defence":
            name = fight.name(fight.units[attempt.target])
            self.question.setText(f"{name} is hit. A defence must reach {attempt.roll.pips + attempt.roll.modifier}.")
            choices, stands = self._defences(fight, attempt), Look("Take the hit", "No defence")
        else:
            roll = attempt.answer if answering and attempt.answer else attempt.roll
            unit = fight.units.get(roll.unit)
            left = fight.fate(unit) if unit else 0
            self.question.setText(
                f"{fight.name(unit)} may call on Fate  {'◆' * min(left, 8)}" if unit and left else "The roll waits."
            )
            verdict = results.throw_of(fight, attempt, answer=answering).verdict
            choices, stands = self._nudges(fight, attempt, answer=answering), Look("Let it stand", _capital(verdict))
        if not any(look.primary for look, _ in choices):
            stands = Look(stands.title, stands.detail, primary=True)
        cancel = (
            []
            if attempt.kind == "survival"
            else [(Look("Cancel the roll", "Nothing is spent"), partial(run, Cancel()))]
        )
        # Declining always comes first, so that a hand which knows its place never spends Fate by mistake.
        self.choices.offer([(stands, partial(self.tray.go_on, Accept())), *choices, *cancel])

    def roll(self) -> None:
        """Dice typed while a hit waits are for the defence."""
        defending = resolution.waiting(self.session.scene).stage == "defence"
        usable = [number for number, (look, _) in enumerate(self.choices.choices[1:-1], 2) if not look.reason]
        if defending and usable and self.tray.entry.faces.typed().strip():
            self.choices.choose(usable[0])
        elif self.tray.entry.faces.typed().strip():
            raise Refusal("This roll has its dice. To give others, cancel it and roll again.")
        else:
            super().roll()

    def _nudges(self, fight: Fight, attempt: Attempt, answer: bool) -> list[Choice]:
        modifier = (attempt.answer if answer and attempt.answer else attempt.roll).modifier
        # Two nudges that give the same pair of faces are one choice.
        distinct = {tuple(sorted(nudge.faces)): nudge for nudge in resolution.nudges(fight, attempt, answer=answer)}
        return [
            (
                Look(
                    f"{'◆' if nudge.gain > 0 else '◇'} {nudge.faces[0]} and {nudge.faces[1]}",
                    verdict := _capital(in_words(results.verdict(attempt, nudge.outcome, answer=answer))),
                    str(sum(nudge.faces) + modifier),
                    "" if nudge.gain > 0 else f"{verdict}: {'worse' if nudge.gain else 'no better'}",
                ),
                partial(self.tray.go_on, UseFate(nudge.name)),
            )
            for nudge in distinct.values()
        ]

    def _defences(self, fight: Fight, attempt: Attempt) -> list[Choice]:
        choices: list[Choice] = []
        for defence in resolution.defences(fight, attempt):
            name, reserved = defence.known.name, defence.known.name in fight.units[attempt.target].reserved
            detail = f"{'Reserved' if reserved else f'{defence.cost} Energy'} · {signed(defence.roll.modifier)}"
            look = Look(
                title=name,
                detail=detail,
                figure=percent(defence.odds.chance),
                reason=defence.obstacle,
                primary=reserved and not choices,
                tip=defence.known.maneuver.law,
            )
            choices.append((look, partial(throw, self.tray, Defend(name), name, defence.obstacle)))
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
        if self.entry.faces.typed().strip():
            self.throw(lambda: RerollOmen(dice=self.entry.dice()))
        else:
            self.ask(lambda: RerollOmen(dice=self.entry.dice()), "The d100")

    def refresh(self, update: Update | None) -> None:
        prompts = self.session.scene.encounter.prompts
        self.own_d100.setVisible(bool(prompts) and prompts[-1].kind in ("mandate", "karma"))
        super().refresh(update)

    def waiting_page(self) -> type[TrayPage[Fight]] | None:
        return WaitingPage if self.session.scene.encounter.held else None

    def waiting_roll(self) -> tuple[str, Throw] | None:
        fight = self.session.scene
        if not fight.encounter.held:
            return None
        attempt = fight.encounter.held[0]
        answering = attempt.stage == "answer-fate"
        unit = fight.units.get(attempt.target if answering else attempt.roll.unit)
        words = (attempt.defence if answering else attempt.what) or "check"
        if attempt.kind == "attack" and not answering:
            words += f" on {fight.name(fight.units[attempt.target])}"
        return f"{fight.name(unit)}: {words}" if unit else "A check", results.throw_of(fight, attempt, answer=answering)

    def term(self) -> str:
        return (
            "Fate Intervention"
            if self.waiting_page()
            else ("Attack", "Check", "Opposed check")[self.tabs.currentIndex()]
        )
