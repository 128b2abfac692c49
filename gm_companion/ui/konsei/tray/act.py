"""The tray in a fight: the acting unit's maneuvers, each with its cost and odds."""

from collections.abc import Hashable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_companion.model.abilities.records import Harm
from gm_companion.model.abilities.recurring import mean_of
from gm_companion.model.abilities.words import Words
from gm_companion.model.commands.fight import Next, Start
from gm_companion.model.konsei import count, intrusion, lull
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import Option, meets_only_immunity, options_of, squads_to_order, whole_odds
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal
from gm_companion.ui.konsei.gear.words import lines, wounds_text
from gm_companion.ui.konsei.tray.offering import choice_of
from gm_companion.ui.panels.tray.controls import TargetPicker
from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.panels.tray.panel import Tray
from gm_companion.ui.widgets.choices import Choice, Look
from gm_companion.ui.widgets.controls import Picker, column, row
from gm_companion.ui.widgets.text import label

_MOST_DUE = 12
_MOST_LULL_BUTTONS = 24
_LONGEST_NAME = 40


def _due_line(fight: Fight, item: lull.Due) -> str:
    name = brief(fight.name(fight.units[item.unit]), _LONGEST_NAME)
    if not item.wounds:
        return f"• {name} is rid of {item.cause}"
    verb = "takes" if item.wounds > 0 else "regains"
    amount = f"{Words(fight.game).amount(item.formula)} Wounds" if item.formula else wounds_text(abs(item.wounds))
    line = f"• {name} {verb} {amount}: {item.cause}"
    return f"{line} (the last)" if lull.would_fell(fight, item) else line


def _due_text(fight: Fight, due: list[lull.Due]) -> str:
    if not due:
        return "The Lull. Nothing is due."
    listed = [_due_line(fight, item) for item in due[:_MOST_DUE]]
    if len(due) > _MOST_DUE:
        listed.append(f"and {len(due) - _MOST_DUE} more")
    return lines("Due as the Lull ends:", *listed)


def _worth_showing(options: Sequence[Option]) -> list[Option]:
    """Without what waits for a higher Dan, which would only crowd the tray for many evenings."""
    return [option for option in options if all(objection.id != "needs-dan" for objection in option.objections)]


def _worth(fight: Fight, attack: Option) -> float:
    """The Wounds that it can be expected to deal to foes, less those to friends, for each point of Energy."""
    odds = whole_odds(fight, attack)
    if odds is None or attack.attempt is None:
        return 0
    side = fight.units[attack.attempt.roll.unit].side
    harms = [each for each in attack.maneuver.effects if isinstance(each, Harm) and each.on == "success"]
    of_a_hit = sum(mean_of(each.amount) for each in harms if each.who is None)
    worth = 0.0
    for each in odds.each:
        wounds = float(each.at_least_one * of_a_hit if each.wounds is None else each.wounds)
        worth += -wounds if fight.units[each.target].side == side else wounds
    return worth / max(1, attack.cost or 0)


def _first_to_take(fight: Fight, options: Sequence[Option], choices: Sequence[Choice]) -> int | None:
    """The place of the gold choice: a maneuver that has been begun, or else the best attack that can be made."""
    usable = [place for place, (look, _) in enumerate(choices) if not look.reason]
    begun = [place for place in usable if options[place].finishes and options[place].known]
    attacks = [place for place in usable if options[place].kind == "attack"]
    attacks = [place for place in attacks if not meets_only_immunity(fight, options[place])]
    return begun[0] if begun else max(attacks, key=lambda place: _worth(fight, options[place]), default=None)


class ActPage(TrayPage[Fight]):
    """Clicking one of the leader's squads gives it the order; clicking an enemy makes it the target."""

    title = "Act"
    term = "Attack"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.doer = Picker("Who acts")
        self.target = TargetPicker(self)
        self.arrow = label("→", "dim")
        self.words = label(wrap=True)
        self._acting = 0  # whose breath the page last showed
        self._doer = 0  # that unit, or the squad that it is to order
        self._first_attack: Hashable = None  # its button's id
        self.doer.activated.connect(self._picked)
        self.setFocusProxy(self.target)
        column(row(self.doer, self.arrow, self.target), self.words, self.choices, on=self, spacing=5)

    def _picked(self) -> None:
        self._doer = self.doer.value()
        self.refresh()

    def follow_selection(self) -> None:
        fight = self.session.scene
        unit = fight.units.get(self.session.selected)
        acting = fight.units.get(fight.encounter.active)
        if not (unit and acting):
            return
        if acting.id != self._acting:  # a breath that the page has yet to show
            self._acting = self._doer = self.target.attacker = acting.id
        if unit.side != acting.side:
            self.target.aim_at(unit.id)
        elif unit.id != self.session.target:  # a friend whom the GM picked as the target stays the target
            self._doer = unit.id

    def roll(self) -> None:
        if self.session.scene.encounter.phase == "setup" or any(look.primary for look, _ in self.choices.choices):
            super().roll()
        elif not self.choices.choose_again(self._first_attack):  # which says what is in its way
            raise Refusal("There is no attack to make here. Press one of the choices.")

    def next_target(self) -> None:
        self.target.select_next()

    def refresh(self) -> None:
        fight = self.session.scene
        counting = fight.encounter.phase == "count"
        for widget in (self.doer, self.arrow, self.target):
            widget.setVisible(counting)
        self.words.setVisible(not counting)
        if counting:
            self._offer_breath(fight)
            return
        self.session.aim(0)
        if fight.encounter.phase == "lull":
            self._offer_lull(fight)
        else:
            self._offer_start(fight)

    def _offer_start(self, fight: Fight) -> None:
        """And what the selected unit can use outside a fight."""
        selected = fight.units.get(self.session.selected)
        choices: list[Choice] = []
        if selected and fight.standing(selected):
            options = options_of(fight, selected, mod=self.tray.entry.mod.value())
            choices = [choice_of(self.tray, selected, option, payer=selected) for option in _worth_showing(options)]
        if selected and choices:
            self.words.setText(
                f"Outside a fight, {brief(fight.name(selected), _LONGEST_NAME)} pays no Energy for these."
            )
        elif fight.encounter.id == PARTY:
            self.words.setText("No encounter is open. Checks work all the same, and so does a selected unit's healing.")
        else:
            self.words.setText("Once the fight starts: click a target, then a maneuver. Drag a token to move it.")
        if fight.encounter.id != PARTY:
            order = count.order(fight)
            detail = f"{fight.name(fight.units[order[0]])} goes first" if order else ""
            # A stray Enter must not start it again.
            start = Look(id="start", title="Start the fight", detail=detail, primary=not fight.encounter.fought)
            choices.insert(0, (start, partial(self.session.run, Start())))
        self.choices.offer_usable_first(choices, ("setup", self.session.selected))

    def _offer_lull(self, fight: Fight) -> None:
        due = lull.due(fight)
        self.words.setText(_due_text(fight, due))
        detail = "Applies what is due" if due else "Energy returns"
        begin = Look(id="next-round", title=f"Begin round {fight.encounter.round + 1}", detail=detail, primary=True)
        choices: list[Choice] = [(begin, partial(self.session.run, Next()))]
        if intrusion.is_offered(fight):
            choices.append((Look(id="intrusion", title="Yoma intrusion", detail="d100 · optional"), self._intrude))
        selected = fight.units.get(self.session.selected)
        for unit in filter(fight.standing, fight.units.values()):
            options = options_of(fight, unit, patient=selected, mod=self.tray.entry.mod.value())
            choices += [choice_of(self.tray, unit, option, payer=unit) for option in _worth_showing(options)]
            if len(choices) >= _MOST_LULL_BUTTONS:
                break
        self.choices.offer_usable_first(choices[:_MOST_LULL_BUTTONS], ("lull", fight.encounter.round))

    def _intrude(self) -> None:
        self.tray.throw(intrusion.RollIntrusion)

    def _offer_breath(self, fight: Fight) -> None:
        leader = fight.units[fight.encounter.active]
        if leader.id != self._acting:
            self._acting = self._doer = leader.id
        orders = [(f"Order {fight.name(squad)}", squad.id) for squad in squads_to_order(fight, leader)]
        self.doer.offer([(fight.name(leader), leader.id), *orders], self._doer)
        self._doer = self.doer.value()
        unit = fight.units[self._doer]
        self.target.offer_targets(unit)

        options = options_of(
            fight,
            unit,
            payer=leader,
            target=fight.units.get(self.session.target),
            patient=fight.units.get(self.session.selected),
            mod=self.tray.entry.mod.value(),
        )
        options = _worth_showing(options)
        attacks = [option for option in options if option.kind == "attack" and option.command]
        others = [option for option in options if option.kind != "attack"]
        choices = [choice_of(self.tray, unit, option, payer=leader) for option in (*attacks, *others)]
        self._first_attack = choices[0][0].id if attacks else None
        if (first := _first_to_take(fight, (*attacks, *others), choices)) is not None:
            look, run = choices[first]
            choices[first] = (replace(look, primary=True), run)
        breath = leader.id, unit.id, fight.encounter.round, fight.encounter.began
        # With other moves the buttons are seated afresh, or the new ones would come last, out of sight.
        moves = frozenset(option.name for option in others if option.kind == "move")
        self.choices.offer_usable_first(choices, (breath, moves))
