"""Sets what wins the fight."""

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities.words.grammar import with_article
from gm_companion.model.command import Command
from gm_companion.model.commands.events import SetObjective
from gm_companion.model.events import words
from gm_companion.model.events.records import Goal, Objective
from gm_companion.model.fields import Flag, Whole
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.events.frame import PlanForm, open_editor
from gm_companion.ui.forms.abilities.part import Lens, Part

_USUAL_ROUNDS = 3


class ObjectiveForm(PlanForm[Objective]):
    def __init__(self, session: Session) -> None:
        zone = session.game.zone_word
        super().__init__(session, {zone: "zone"})
        goals = {
            "hold": f"Hold {with_article(zone)}",
            "fell": "Fell a leader",
            "reach": f"Reach {with_article(zone)}",
            "survive": "Survive",
        }
        self.lay_out(
            [
                [
                    Part("goal", "To win", options=lambda _: goals, lens=Lens(lambda it: it.goal, self.with_goal)),
                    Part(
                        "zone",
                        zone.title(),
                        options=lambda it: self.zones(it.zone),
                        applies=lambda it: it.goal in ("hold", "reach"),
                    ),
                    Part(
                        "unit",
                        "Leader",
                        options=lambda it: self.units(lambda unit: unit.side == "enemy" and not unit.form_of, it.unit),
                        applies=lambda it: it.goal == "fell",
                    ),
                    Part(
                        "rounds",
                        "Rounds",
                        Whole(1, limits.ROUNDS),
                        width=56,
                        applies=lambda it: it.goal in ("hold", "survive"),
                    ),
                ],
                [Part("everyone", "All who stand must reach it", Flag(), applies=lambda it: it.goal == "reach")],
                [Part("shown", "Shown to the players", Flag())],
            ]
        )

    def with_goal(self, objective: Objective, goal: Goal) -> Objective:
        """With the likeliest answer to whatever that goal asks."""
        return replace(
            objective,
            goal=goal,
            zone=(objective.zone or self.likely.zone) if goal in ("hold", "reach") else 0,
            unit=self.likely.boss if goal == "fell" else 0,
            rounds=objective.rounds if objective.rounds > 1 else _USUAL_ROUNDS,
        )

    def command(self, value: Objective) -> Command:
        return SetObjective(value)

    def in_words(self, value: Objective) -> str:
        return f"{words.objective(self.stage, value)}. {'The players see it.' if value.shown else 'Only you see it.'}"


def edit_objective(session: Session) -> None:
    form, old = ObjectiveForm(session), session.scene.encounter.objective
    objective = old or form.with_goal(Objective(), "hold" if session.scene.zones else "survive")
    open_editor(form, objective, title="Objective", remove=SetObjective(None) if old else None, width=460)
