"""The tray in a fight: the acting unit's maneuvers, each with its cost and odds."""

from collections.abc import Iterator
from functools import partial

from gm_companion.model.commands.fight import Next, Start
from gm_companion.model.konsei import count, lull, maneuvers, plans
from gm_companion.model.konsei.commands import Attack, Clear, Move, Reserve, Use
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import TROOPS, Unit
from gm_companion.model.log import signed
from gm_companion.model.messages import in_sentences
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal
from gm_companion.ui.konsei.gear.words import effects
from gm_companion.ui.konsei.tray.rolling import Preview, preview, throw
from gm_companion.ui.panels.tray.controls import TargetPicker
from gm_companion.ui.panels.tray.panel import Tray, TrayPage
from gm_companion.ui.widgets.choices import Choice, Look
from gm_companion.ui.widgets.controls import Picker, column, row
from gm_companion.ui.widgets.text import label

_MOST_LISTED = 12


def _cost_and_roll(seen: Preview) -> str:
    if (attempt := seen.attempt) is None:
        return ""
    return f"{attempt.cost} Energy · " + (
        "no roll" if attempt.tn is None else f"{signed(attempt.roll.modifier)} v {attempt.tn}"
    )


def move_words(seen: Preview) -> str:
    attempt = seen.attempt
    if attempt is None:
        return ""
    name = "Entering the Core" if attempt.barrier == "core" else "Breakthrough"
    return f"{attempt.cost} Energy" + (f" · {name} v {attempt.tn}" if attempt.barrier else "")


class ActPage(TrayPage[Fight]):
    """Clicking one of the leader's squads gives it the order; clicking an enemy makes it the target."""

    title = "Act"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.doer, self.target = Picker("Who acts"), TargetPicker(self)
        self.arrow, self.words = label("→", "dim"), label(wrap=True)
        self._acting = self._doer = 0
        self.doer.activated.connect(self._picked)
        self.setFocusProxy(self.target)
        column(row(self.doer, self.arrow, self.target), self.words, self.choices, on=self, spacing=5)

    def _picked(self) -> None:
        self._doer = self.doer.value()
        self.refresh()

    def follow_selection(self) -> None:
        fight = self.session.scene
        unit, acting = fight.units.get(self.session.selected), fight.units.get(fight.encounter.active)
        if not (unit and acting):
            return
        if acting.id != self._acting:  # a breath that the page has yet to show
            self._acting = self._doer = self.target.attacker = acting.id
        if unit.side != acting.side:
            self.target.aim_at(unit.id)
        elif unit.id != self.session.target:  # which is of the same side only if it was picked as the target
            self._doer = unit.id

    def roll(self) -> None:
        if self.session.scene.encounter.fought and self.session.scene.encounter.phase == "setup":
            raise Refusal("This fight is over. Press Start the fight to play it again.")  # and not a stray Enter
        super().roll()

    def next_target(self) -> None:
        self.target.select_next()

    def refresh(self) -> None:
        fight = self.session.planning()
        counting = fight.encounter.phase == "count"
        for widget in (self.doer, self.arrow, self.target):
            widget.setVisible(counting)
        self.words.setVisible(not counting)
        if counting:
            self._offer_breath(fight)
        else:
            self.session.aim(0)
            self._offer_lull(fight) if fight.encounter.phase == "lull" else self._offer_start(fight)

    def _offer_start(self, fight: Fight) -> None:
        if fight.encounter.id == PARTY:
            self.words.setText("No encounter is open. Checks work all the same.")
            self.choices.offer(())
            return
        first = next((fight.name(fight.units[id]) for id in count.order(fight)), "")
        self.words.setText("Once the fight starts: click a target, then a maneuver. Drag a token to move it.")
        self.choices.offer(
            [
                (
                    Look("Start the fight", f"{first} goes first" if first else "", primary=True),
                    partial(self.session.run, Start()),
                )
            ]
        )

    def _offer_lull(self, fight: Fight) -> None:
        lines = []
        for item in lull.due(fight):
            harm = f"takes {item.wounds}" if item.wounds > 0 else f"regains {-item.wounds}"
            what = (
                f"{harm} Wound{'s' * (abs(item.wounds) != 1)}: {item.cause}"
                if item.wounds
                else f"is rid of {item.cause}"
            )
            unit = fight.units[item.unit]
            last = " (the last)" * (item.wounds >= fight.wounds(unit) and fight.members(unit) == 1)
            lines.append(f"• {brief(fight.name(unit), 40)} {what}{last}")
        more = [f"and {len(lines) - _MOST_LISTED} more"] if len(lines) > _MOST_LISTED else []
        self.words.setText(
            "\n".join(["Due as the Lull ends:", *lines[:_MOST_LISTED], *more]) if lines else "The Lull. Nothing is due."
        )
        go = Look(
            f"Begin round {fight.encounter.round + 1}",
            "Applies what is due" if lines else "Energy returns",
            primary=True,
        )
        choices: list[Choice] = [(go, partial(self.session.run, Next()))]
        for unit in filter(fight.standing, fight.units.values()):
            upkeep = [known for known in fight.profile(unit).maneuvers.values() if known.maneuver.kind == "upkeep"]
            choices += [self._unrolled(fight, unit, unit, known) for known in upkeep]
            choices += self._clearing(fight, unit)
        self.choices.offer(choices[: 2 * _MOST_LISTED])

    def _offer_breath(self, fight: Fight) -> None:
        leader = fight.units[fight.encounter.active]
        if leader.id != self._acting:
            self._acting = self._doer = leader.id
        squads = [
            unit
            for unit in fight.units.values()
            if unit.side == leader.side and unit.id != leader.id and fight.profile(unit).rank in TROOPS
            if fight.standing(unit) and not any(plans.order_obstacles(fight, leader, unit))
        ]
        self.doer.offer(
            [(fight.name(leader), leader.id), *((f"Order {fight.name(unit)}", unit.id) for unit in squads)], self._doer
        )
        self._doer = self.doer.value()
        unit = fight.units[self._doer]
        self.target.offer_targets(unit)
        self.choices.offer([*self._attacks(fight, unit, leader), *self._rest(fight, unit, leader)])

    def _attacks(self, fight: Fight, unit: Unit, leader: Unit) -> Iterator[Choice]:
        found = False
        for known in fight.profile(unit).attacks if self.session.target else ():
            command = Attack(
                self.session.target, known.name, 0 if unit is leader else unit.id, mod=self.tray.entry.mod.value()
            )
            seen = preview(fight, command)
            about = "\n".join(
                filter(None, (seen.working, effects(known.maneuver), known.maneuver.law, known.maneuver.scent))
            )
            look = Look(
                title=known.name,
                detail=_cost_and_roll(seen),
                figure=seen.odds,
                reason=seen.objection,
                primary=not (found or seen.objection),
                tip=about,
            )
            found = found or look.primary
            yield look, partial(throw, self.tray, command, known.name if seen.odds else "", seen.objection)

    def _rest(self, fight: Fight, unit: Unit, leader: Unit) -> Iterator[Choice]:
        profile = fight.profile(unit)
        for known in profile.maneuvers.values():
            idle = known.maneuver.kind in ("aptitude", "upkeep")
            if unit.stance and unit.stance.name == known.name:  # it keeps its place, or those after it would move up
                held = partial(self.session.say, f"{fight.name(unit)} is in this stance already.")
                yield Look(known.name, reason="In this stance", tip=known.maneuver.law), held
            elif not (idle or known in profile.attacks or (known in profile.defences and unit is not leader)):
                yield self._unrolled(fight, unit, leader, known)
        for link in fight.zones[unit.zone].links if unit.zone else ():
            command = Move(link, 0 if unit is leader else unit.id, mod=self.tray.entry.mod.value())
            seen, name = preview(fight, command), fight.zones[link].name
            look = Look(
                f"To {name}",
                _cost_and_roll(seen),
                seen.odds,
                seen.objection,
                tip=f"Move: {move_words(seen)}\n{seen.working}",
            )
            yield look, partial(throw, self.tray, command, f"Into {name}" if seen.odds else "", seen.objection)
        yield from self._clearing(fight, unit) if unit is leader else ()

    def _unrolled(self, fight: Fight, unit: Unit, payer: Unit, known: Known) -> Choice:
        # What heals is aimed at the selected unit on the user's side.
        patient = fight.units.get(self.session.selected) if known.maneuver.heals else None
        patient = patient if patient and patient.side == unit.side else unit
        fight.step.forget_overridden()
        try:
            cost, reason = maneuvers.allow(fight, unit, payer, known, patient), in_sentences(fight.step.overridden)
        except Refusal as refusal:
            cost, reason = known.maneuver.cost, str(refusal)
        about = "\n".join(filter(None, (known.maneuver.law, known.maneuver.scent)))
        if known in fight.profile(unit).defences:
            held = " · one is ready" if known.name in unit.reserved else ""
            return Look(f"Reserve {known.name}", f"{cost} Energy{held}", "", reason, tip=about), partial(
                self.session.run, Reserve(known.name)
            )
        whose = f"{fight.name(unit)} → {fight.name(patient)}" if patient is not unit else fight.name(unit)
        kind = known.maneuver.kind
        detail = f"{cost} Energy · {whose if kind == 'upkeep' or patient is not unit else kind}"
        return Look(known.name, detail, "", reason, tip=about), partial(
            self.session.run, Use(known.name, unit.id, patient.id)
        )

    def _clearing(self, fight: Fight, unit: Unit) -> list[Choice]:
        return [
            (
                Look(f"Clear {name}", f"{cost} Energy · {fight.name(unit)}"),
                partial(self.session.run, Clear(unit.id, name)),
            )
            for name, cost in maneuvers.clearable(fight, unit).items()
        ]
