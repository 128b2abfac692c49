"""The page that takes over the tray while the GM picks whom an ability is for."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_companion.model.abilities.targets import Aim
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.picking import Picking
from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.widgets.choices import Choice, Look
from gm_companion.ui.widgets.controls import column
from gm_companion.ui.widgets.text import label

if TYPE_CHECKING:
    from gm_companion.ui.panels.tray.panel import Tray

ChoiceFor = Callable[[Aim], Choice]
"""Gives the button that plays the ability on these picks."""

_MOST_LISTED = 24  # the rest are picked on the map or in a list
_MOST_LINES = 6
_LONGEST_NAME = 40


class PickingPage(TrayPage):
    def __init__(self, tray: "Tray") -> None:
        super().__init__(tray)
        self.question = label(role="heading", wrap=True)
        self.odds = label(role="dim", wrap=True)
        # The words come last, since they grow with the picks and must not move a button.
        column(self.question, self.choices, self.odds, on=self, spacing=5)

    def _noun(self, picking: Picking) -> str:
        return self.session.game.zone_word if picking.of_zones else "target"

    def _name(self, picking: Picking, id: int) -> str:
        scene = self.session.scene
        return scene.zones[id].name if picking.of_zones else scene.name(scene.units[id])

    def refresh(self) -> None:
        picking = self.session.picking
        assert picking
        noun = self._noun(picking)
        wanted = f"one {noun}" if picking.most == 1 else f"up to {picking.most} {noun}s"
        self.question.setText(f"{brief(picking.name, _LONGEST_NAME)}: pick {wanted}")
        look, run = self._main_choice(picking)
        give_up = Look(id="give-up", title="Give up", detail="Esc", brief="Esc")
        listed = dict.fromkeys((*picking.candidates[:_MOST_LISTED], *picking.picked))
        self.choices.offer(
            [
                (replace(look, primary=True), run),
                (give_up, self.session.stop_picking),
                *(self._toggle(picking, id) for id in listed),
            ],
            dense=len(picking.candidates) > 8,
        )
        lines = [look.reason] if look.reason else list(look.each[:_MOST_LINES])
        if not look.reason and len(look.each) > _MOST_LINES:
            lines.append(f"and {len(look.each) - _MOST_LINES} more")
        self.odds.setText("\n".join(lines))

    def _main_choice(self, picking: Picking) -> Choice:
        if picking.picked:
            assert self.tray.choice_for_picks
            return self.tray.choice_for_picks(picking.aim)
        where = "Click one on the map" if picking.candidates else "None is in reach"
        look = Look(id="unpicked", title=picking.name, reason=f"{where}.")
        return look, partial(self.session.say, f"Pick one {self._noun(picking)} for {picking.name} first.")

    def _toggle(self, picking: Picking, id: int) -> Choice:
        number = picking.number_of(id)
        state = "Picked" if number else "Not picked"
        look = Look(
            id=("pick", id),
            title=self._name(picking, id),
            detail=state,
            brief=state,
            figure=f"✓{number}" if number else "",
            chosen=bool(number),
        )
        return look, partial(self.session.pick, id)

    def next_target(self) -> None:
        """Picks the next one that the rules allow."""
        picking = self.session.picking
        assert picking
        candidates = picking.candidates
        last = picking.picked[-1] if picking.picked else None
        start = candidates.index(last) + 1 if last in candidates else 0
        following = [id for id in (*candidates[start:], *candidates[:start]) if id not in picking.picked]
        if not following:
            raise Refusal(f"There is no other {self._noun(picking)} in reach.")
        self.session.pick(following[0])
