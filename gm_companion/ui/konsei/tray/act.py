"""The tray in a fight: the acting unit's maneuvers, each with its cost and odds."""

from collections.abc import Hashable
from functools import partial

from gm_companion.model.abilities.words import Words
from gm_companion.model.commands.fight import Next, Start
from gm_companion.model.konsei import count, lull
from gm_companion.model.konsei.commands import Move
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import Option, options_of, squads_to_order
from gm_companion.model.konsei.records import Unit
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal
from gm_companion.ui.konsei.gear.words import lines, wounds_text
from gm_companion.ui.konsei.tray import words
from gm_companion.ui.konsei.tray.rolling import take
from gm_companion.ui.panels.tray.controls import TargetPicker
from gm_companion.ui.panels.tray.panel import Tray, TrayPage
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
    line = f"• {name} {verb} {wounds_text(abs(item.wounds))}: {item.cause}"
    return f"{line} (the last)" if lull.would_fell(fight, item) else line


def _due_text(fight: Fight, due: list[lull.Due]) -> str:
    if not due:
        return "The Lull. Nothing is due."
    listed = [_due_line(fight, item) for item in due[:_MOST_DUE]]
    if len(due) > _MOST_DUE:
        listed.append(f"and {len(due) - _MOST_DUE} more")
    return lines("Due as the Lull ends:", *listed)


def _id_of(option: Option, unit: Unit) -> Hashable:
    """An attack or a move stays the same choice when another unit is picked to make it.

    The rest name their unit, since the Lull offers those of all units at once.
    """
    if isinstance(option.command, Move):
        return option.kind, option.command.zone
    if option.kind == "attack":
        return option.kind, option.name
    return option.kind, option.name, unit.id


def _unrolled_look(fight: Fight, unit: Unit, option: Option) -> Look:
    """For a defence to reserve, a stance, a Kata or upkeep."""
    title = option.name
    detail = f"{option.cost} Energy"
    if option.kind == "defence":
        title = f"Reserve {option.name}"
        if option.held:
            detail += " · one is ready"
    elif option.targets and option.targets != (unit.id,):
        detail += f" · {fight.name(unit)} → {fight.name(fight.units[option.targets[0]])}"
    elif option.kind == "upkeep":
        detail += f" · {fight.name(unit)}"
    else:
        detail += f" · {Words(fight.game).sort_of(option.maneuver).lower()}"
    about = lines(option.maneuver.law, option.maneuver.scent)
    return Look(id=_id_of(option, unit), title=title, detail=detail, reason=option.obstacle, tip=about)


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
        encounter = self.session.scene.encounter
        if encounter.fought and encounter.phase == "setup":  # a stray Enter must not start it again
            raise Refusal("This fight is over. Press Start the fight to play it again.")
        super().roll()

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
        if fight.encounter.id == PARTY:
            self.words.setText("No encounter is open. Checks work all the same.")
            self.choices.offer(())
            return
        order = count.order(fight)
        detail = f"{fight.name(fight.units[order[0]])} goes first" if order else ""
        self.words.setText("Once the fight starts: click a target, then a maneuver. Drag a token to move it.")
        start = Look(id="start", title="Start the fight", detail=detail, primary=True)
        self.choices.offer([(start, partial(self.session.run, Start()))])

    def _offer_lull(self, fight: Fight) -> None:
        due = lull.due(fight)
        self.words.setText(_due_text(fight, due))
        detail = "Applies what is due" if due else "Energy returns"
        begin = Look(id="next-round", title=f"Begin round {fight.encounter.round + 1}", detail=detail, primary=True)
        choices: list[Choice] = [(begin, partial(self.session.run, Next()))]
        selected = fight.units.get(self.session.selected)
        for unit in filter(fight.standing, fight.units.values()):
            choices += [self._choice(fight, unit, option) for option in options_of(fight, unit, patient=selected)]
            if len(choices) >= _MOST_LULL_BUTTONS:
                break
        self.choices.offer(choices[:_MOST_LULL_BUTTONS])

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
        attacks = [option for option in options if option.kind == "attack" and option.command]
        first_open = next((attack for attack in attacks if not attack.obstacle), None)
        choices = [self._attack(fight, unit, attack, primary=attack is first_open) for attack in attacks]
        choices += [self._choice(fight, unit, option) for option in options if option.kind != "attack"]
        self.choices.offer(choices)

    def _attack(self, fight: Fight, unit: Unit, attack: Option, *, primary: bool) -> Choice:
        maneuver = attack.maneuver
        look = Look(
            id=_id_of(attack, unit),
            title=attack.name,
            detail=words.cost_and_roll(attack),
            figure=words.chance(attack),
            reason=attack.obstacle,
            primary=primary,
            tip=lines(words.working(fight, attack), Words(fight.game).does(maneuver), maneuver.law, maneuver.scent),
        )
        return look, partial(take, self.tray, attack)

    def _choice(self, fight: Fight, unit: Unit, option: Option) -> Choice:
        """The button for anything but an attack."""
        assert option.command
        id = _id_of(option, unit)
        if option.kind == "move":
            look = Look(
                id=id,
                title=f"To {option.name}",
                detail=words.cost_and_roll(option),
                figure=words.chance(option),
                reason=option.obstacle,
                tip=f"Move: {words.cost_and_barrier(option)}\n{words.working(fight, option)}",
            )
            return look, partial(take, self.tray, option)
        if option.kind == "stance" and option.held:  # it keeps its place, or the buttons after it would move up
            look = Look(id=id, title=option.name, reason="In this stance", tip=option.maneuver.law)
            return look, partial(self.session.say, f"{fight.name(unit)} is in this stance already.")
        if option.kind == "leave":
            look = Look(id=id, title=f"Leave {option.name}", detail="Free")
        elif option.kind == "clear":
            detail = f"{option.cost} Energy · {fight.name(unit)}"
            look = Look(id=id, title=f"Clear {option.name}", detail=detail, reason=option.obstacle)
        else:
            look = _unrolled_look(fight, unit, option)
        return look, partial(self.session.run, option.command)
