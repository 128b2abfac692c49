"""Heavenly Mandate and Karmic Retribution: the d100, and the row's effect when the GM applies it."""

from gm_companion.model.abilities import offers
from gm_companion.model.abilities.mechanics import Choice
from gm_companion.model.abilities.records import Ability, Play
from gm_companion.model.command import Reply
from gm_companion.model.dice.d100 import throw_d100_for
from gm_companion.model.konsei.checks import OUTCOME_NAMES, Outcome
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.records import Prompt, RollTable, Row
from gm_companion.model.secrecy import steps
from gm_companion.model.tables.rows import row_for
from gm_companion.model.views import Question

OUTCOMES: tuple[Outcome, ...] = ("mandate", "karma")


def is_omen(prompt: Prompt) -> bool:
    return prompt.kind in OUTCOMES


def outcome_of(prompt: Prompt) -> Outcome:
    return "mandate" if prompt.kind == "mandate" else "karma"


def _row(fight: Fight, role: str, number: int) -> Row:
    table = next((table for table in fight.of(RollTable).values() if table.role == role), RollTable())
    return row_for(table, number)


def roll(fight: Fight, result: Outcome, unit: int, *, target: int, weapon: str) -> Reply:
    """Shows the row. Nothing more happens until the GM applies it."""
    throw = throw_d100_for(fight, unit, OUTCOME_NAMES[result])
    row = _row(fight, result, throw.total)
    fight.say(result, fight.units.get(unit), fight.units.get(target), what=row.title, throws=(throw,), detail=row.text)
    if unit:
        prompt = Prompt(kind=result, unit=unit, target=target, number=throw.total, what=weapon)
        fight.ask(steps.about_last_entry(fight, prompt) if fight.log.kept else prompt)
    return {"d100": throw.total, "row": row.title}


def ways_to_apply(fight: Fight, prompt: Prompt) -> tuple[Play, list[Choice]]:
    """The row is played as an ability of the one who rolled, on the target of that roll."""
    row = _row(fight, prompt.kind, prompt.number)
    roller = fight.units[prompt.unit]
    targets = (prompt.target,) if prompt.target in fight.units else ()
    ability = Ability(row.title, effects=row.effects)
    play = Play(ability, user=roller.id, side=roller.side, targets=targets, gear=prompt.what)
    return play, offers.applying(fight, play)


def question(fight: Fight, prompt: Prompt) -> Question:
    row = _row(fight, prompt.kind, prompt.number)
    roller = fight.name(fight.units[prompt.unit])
    text = f"{OUTCOME_NAMES[outcome_of(prompt)]} {prompt.number} for {roller}. {row.text}"
    _, choices = ways_to_apply(fight, prompt)
    meanings = tuple(choice.meaning for choice in choices)
    labels = tuple(choice.label for choice in choices)
    return Question(row.title, text, labels, meanings=meanings, effects=row.effects)


def apply(fight: Fight, prompt: Prompt, choice: int) -> None:
    _, choices = ways_to_apply(fight, prompt)
    choices[choice].take()
