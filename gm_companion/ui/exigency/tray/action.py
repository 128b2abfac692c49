"""The tray's page for a unit's attacks and abilities."""

from functools import partial

from msgspec.structs import replace

from gm_companion.model.abilities.records import TARGET, Ability, Harm
from gm_companion.model.abilities.targets import NO_AIM, Aim
from gm_companion.model.abilities.words import Words
from gm_companion.model.commands.fight import Start
from gm_companion.model.dice.percent import percent
from gm_companion.model.exigency import options
from gm_companion.model.exigency.damage import is_price, pool_of
from gm_companion.model.exigency.dealt import as_dealt, side_effects
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.options import Option
from gm_companion.model.exigency.plans import Situation
from gm_companion.model.log import signed
from gm_companion.model.records import PARTY
from gm_companion.ui.exigency.tray.moves import moves
from gm_companion.ui.exigency.tray.rolling import (
    FAILED_SAVE,
    criticals_in_words,
    damage_in_words,
    terms_in_words,
)
from gm_companion.ui.panels.tray.abilities import badge_of, card_of, limits_in_words, needs_picking
from gm_companion.ui.panels.tray.controls import TargetPicker, modifier_stepper
from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.panels.tray.panel import Tray
from gm_companion.ui.widgets.choices import Choice, Look
from gm_companion.ui.widgets.controls import Picker, column, row, toggle_button
from gm_companion.ui.widgets.text import label

_MOST_TARGETS_TOLD = 24


def _check_in_words(option: Option) -> str:
    """Such as `+50 v +20`."""
    test = option.ability.test
    contest = option.plan.contest if option.plan else None
    if test is None or test.kind == "chance":
        return ""
    if test.kind == "save":
        return f"Save v {contest.against.modifier if contest else test.number}"
    if option.roller is None:
        return ""
    if test.kind == "check":
        return f"{signed(option.roller.modifier)} v {test.number}"
    return " v ".join(signed(side.modifier) for side in (option.roller, contest and contest.against) if side)


def _price(words: Words, ability: Ability) -> str:
    """Such as `2 MP`."""
    prices = [each for each in ability.effects if isinstance(each, Harm) and is_price(each)]
    return ", ".join(f"{words.amount(each.amount)} {pool_of(each.pool)}" for each in prices)


def _first_effect(words: Words, ability: Ability) -> str:
    """A button has no room for more. Its tooltip has the whole line."""
    effects = [replace(each, on="success") for each in ability.effects if not is_price(each)]
    return words.brief(Ability(who=TARGET, effects=tuple(effects[:1])))


class ActionPage(TrayPage[Fight]):
    title = "Action"
    term = "Attack"

    def __init__(self, tray: Tray[Fight]) -> None:
        super().__init__(tray)
        self.attacker = Picker("Attacker")
        self.target = TargetPicker(self)
        self.other_mod = modifier_stepper("The target's situational modifier")
        self.save_fails = toggle_button("Save fails", FAILED_SAVE)
        self.words = label(role="dim", wrap=True)
        self._acting = 0  # whose turn it was at the last refresh
        self._selected = 0  # who is to act next, having been selected outside a fight
        self.for_one_roll += [self.other_mod, self.save_fails]
        self.attacker.activated.connect(self.refresh)
        self.other_mod.valueChanged.connect(self.refresh)
        self.save_fails.toggled.connect(self.refresh)
        self.setFocusProxy(self.target)
        fighters = row(self.attacker, label("→", "dim"), self.target)
        switches = row(label("Target's modifier", "dim"), self.other_mod, None, self.save_fails)
        column(fighters, switches, self.choices, self.words, on=self, spacing=5)

    def follow_selection(self) -> None:
        """A foe becomes the target. Outside a fight nobody has the turn, so anyone else becomes the one who acts."""
        fight = self.session.scene
        if fight.encounter.active != self._acting:  # a turn that the page has yet to show
            self.target.attacker = fight.encounter.active
        selected = fight.units.get(self.session.selected)
        attacker = fight.units.get(self.target.attacker)
        if selected and attacker and selected.side != attacker.side:
            self.target.aim_at(selected.id)
        elif selected and fight.encounter.phase == "setup":
            self._selected = selected.id

    def next_target(self) -> None:
        self.target.select_next()

    def refresh(self) -> None:
        fight = self.session.scene
        self._offer_attackers(fight)
        choices: list[Choice] = []
        if fight.encounter.phase == "setup" and fight.encounter.id != PARTY:
            start = partial(self.tray.throw, Start)
            is_new = not fight.encounter.fought  # a stray Enter must not start it again
            look = Look(id="start", title="Start the fight", detail="Everyone rolls Reactions", primary=is_new)
            choices.append((look, start))
        found = self._options(fight)
        # Enter never spends an item or a power that the GM has not chosen.
        attacks = [option for option in found if option.mode and option.plan]
        first = min(attacks, key=lambda option: bool(option.obstacle), default=None)
        primary = None if choices else first
        for option in found:
            look, run = self._offered(fight, option)
            choices.append((replace(look, primary=option is primary), run))
        if acting := fight.units.get(self.attacker.value()):
            choices += moves(self, acting)
        contest = first.plan.contest if first and first.plan else None
        self.words.setText(" · ".join(criticals_in_words(contest)) if contest else "")
        self.words.setVisible(fight.encounter.phase != "setup")
        self.choices.offer_usable_first(
            choices, subject=(self.attacker.value(), fight.encounter.round, fight.encounter.active)
        )

    def _offer_attackers(self, fight: Fight) -> None:
        """A new turn chooses whoever acts. Until then the GM's choice stands."""
        acting = fight.encounter.active
        standing = [(fight.name(unit), id) for id, unit in fight.units.items() if fight.standing(unit)]
        self.attacker.offer(standing, acting if acting != self._acting else self._selected or None)
        self._acting, self._selected = acting, 0

    def _situation(self) -> Situation:
        return Situation(self.tray.entry.mod.value(), self.other_mod.value(), self.save_fails.isChecked())

    def _options(self, fight: Fight) -> list[Option]:
        """Offers the unit's targets, and gives what it can do with the one that is chosen."""
        unit = fight.units.get(self.attacker.value())
        if unit is None:
            return []
        self.target.offer_targets(unit)
        target = fight.units.get(self.session.target)
        found = options.options_of(fight, unit, target=target, situation=self._situation())
        return [each for each in found if each.command or needs_picking(fight, each.ability.who)]

    def _offered(self, fight: Fight, option: Option) -> Choice:
        """One that needs targets or an area picked leads to that, unless no pick could make it possible."""
        if not needs_picking(fight, option.ability.who):
            return self._choice(fight, option)
        start = option.aim
        if option.obstacle:  # it may be the aim, which is about to be chosen afresh
            start = NO_AIM
            option = options.unaimed(fight, option, self._situation())
        if start == NO_AIM and option.ability.who.side != "enemies" and option.ability.who.pick != "zones":
            start = Aim(units=(option.play.user,))
        look = replace(self._look(fight, option), title=f"{option.name}…")
        return look, partial(self.tray.pick, option.play, partial(self._choice_for_picks, option), start)

    def _choice_for_picks(self, option: Option, aim: Aim) -> Choice:
        fight = self.session.scene
        option = options.aimed(fight, option, aim, self._situation())
        look, run = self._choice(fight, option)
        each = []
        for target, chance, damage in options.prospects(fight, option, _MOST_TARGETS_TOLD):
            harm = damage_in_words(*damage, option.damage.pool) if damage and option.damage else ""
            each.append(
                " ".join(filter(None, (f"{fight.name(target)}:", "" if chance is None else percent(chance), harm)))
            )
        return replace(look, each=tuple(each)), run

    def _choice(self, fight: Fight, option: Option) -> Choice:
        command = option.command
        assert command  # it has been aimed
        return self._look(fight, option), partial(self.tray.throw, lambda: command)

    def _look(self, fight: Fight, option: Option) -> Look:
        unit, ability = fight.units[option.play.user], as_dealt(fight, option.play)
        words = Words(fight.game)
        damage = options.damage_range(fight, option)
        harm = damage_in_words(*damage, option.damage.pool) if damage and option.damage else ""
        price = _price(words, ability)
        does = harm or ("" if option.mode else _first_effect(words, ability))
        check = _check_in_words(option) if harm or option.mode else ""
        detail = (does, f"costs {price}") if price else (check, does)  # damage is in HP and MP too
        chance = options.chance_of(fight, option)
        contest = option.plan.contest if option.plan else None
        tip = [
            "Double action" if option.mode == "double" else "",
            words.effects(side_effects(fight, option.play)) if option.mode else words.in_full(ability),
            *((terms_in_words(contest), *criticals_in_words(contest)) if contest else ()),
            limits_in_words(fight, unit, ability),
            option.gear.law,
        ]
        return Look(
            id=("attack", option.name, option.mode) if option.mode else ("use", option.name),
            title=f"{option.name}, double" if option.mode == "double" else option.name,
            detail=" · ".join(filter(None, detail)),
            brief=f"costs {price}" if price else does,
            figure="" if chance is None else percent(chance),
            reason=option.obstacle,
            tip="\n".join(filter(None, tip)),
            card=card_of(ability),
            badge=badge_of(fight, unit, ability),
        )
