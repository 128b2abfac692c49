"""What a unit can do, each thing with its cost, odds and obstacle.

The tray, the drag, the sheet, print, the dice lines and autoplay all ask here, and work out no rule themselves.
Where autoplay cannot afford to build an option, it asks the function of objections.py that the option would.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import counters, targets
from gm_companion.model.abilities.records import Ability, Play
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.targets import NO_AIM, Aim
from gm_companion.model.command import Command
from gm_companion.model.konsei import answers, checks, maneuver_plans, objections, plans
from gm_companion.model.konsei.ability_odds import AbilityOdds, ability_odds, chance_of
from gm_companion.model.konsei.commands import Attack, Clear, Defend, LeaveStance, Move, Reserve, Rolling, Use
from gm_companion.model.konsei.costs import (
    clearing_costs,
    flight_cost,
    is_begun,
    reserving_cost,
    trigger_cost,
    use_cost,
)
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import maneuver_roll
from gm_companion.model.konsei.records import Attempt, Role, Roll, Unit, Zone, role_of
from gm_companion.model.messages import Message, in_sentences
from gm_companion.model.refusal import Refusal
from gm_companion.model.terms import situation

Kind = Literal[Role, "move", "clear", "leave", "answer", "roll"]
"""A "defence" is reserved in the unit's own breath. An "answer" is a defence that is rolled against a hit."""

MANEUVERS: tuple[Kind, ...] = get_args(Role)
USED: tuple[Kind, ...] = ("attack", "other", "stance", "upkeep")
ON_ORDERS: tuple[Kind, ...] = ("attack", "other", "stance", "move", "defence", "counter")
IN_A_BREATH: tuple[Kind, ...] = (*ON_ORDERS, "leave", "clear")
IN_THE_LULL: tuple[Kind, ...] = ("upkeep", "clear")
BETWEEN_FIGHTS: tuple[Kind, ...] = ("other", "upkeep")


class Option(Struct, frozen=True, kw_only=True):
    """One thing that a unit can do, as matters stand."""

    kind: Kind
    name: str  # of the maneuver, the zone to move to, or the condition to clear
    command: Command | None = None  # None for an aptitude, and for an attack that has no target
    cost: int | None = None  # in Energy; None where nothing is ever paid
    roll: Roll | None = None  # with the modifier and its terms
    attempt: Attempt | None = None  # the plan of a check, a move or an attack on a target
    objections: tuple[Message, ...] = ()  # the GM may override these
    refusal: str = ""  # but not this, and there are no numbers then
    known: Known | None = None
    targets: tuple[int, ...] = ()
    zones: tuple[int, ...] = ()  # that it is aimed at
    uses_left: int | None = None  # None where there is no limit
    learned: bool = True  # False while the unit lacks the stage of skill that the maneuver needs
    held: bool = False  # the stance that the unit is in, or a defence that it has reserved
    begins: bool = False  # this would be the first of its two breaths
    finishes: bool = False  # it has been begun. For `leave`, what would be left is such a one
    flies: bool = False  # for a move

    @property
    def obstacle(self) -> str:
        """Why not, in words. Empty if nothing is in the way."""
        return self.refusal or in_sentences(self.objections)

    @property
    def odds(self) -> checks.Odds | None:
        """Of its first roll, if it makes one. They are worked out only when read, which a forecast never does."""
        if self.attempt is None or not self.attempt.is_rolled:
            return None
        if self.kind == "answer" and self.attempt.answer is None:
            chance = chance_of(self.maneuver)
            return None if chance is None else checks.Odds(chance, with_fate=chance)
        if self.kind == "answer":
            return checks.odds(plans.need(self.attempt, answer=True))
        return plans.odds(self.attempt)

    @property
    def maneuver(self) -> Ability:
        """For the kinds in `MANEUVERS`, and for an answer."""
        assert self.known
        return self.known.ability


def meets_only_immunity(fight: Fight, option: Option) -> bool:
    """Whether it is an attack, and each of its targets is immune to the whole of it."""
    playing = option.attempt.playing if option.attempt and option.kind == "attack" else None
    if playing is None or not option.targets or not playing.play.ability.effects:
        return False
    return all(answers.shrugs_off_all(fight, playing.play, fight.units[id]) for id in option.targets)


def whole_odds(fight: Fight, option: Option) -> AbilityOdds | None:
    """Of all of a maneuver's rolls, against all of its targets. None where nothing is left to the dice."""
    return ability_odds(fight, option.attempt) if option.attempt and option.kind in USED else None


def odds_of_trigger(fight: Fight, play: Play) -> Fraction | None:
    """That a trigger which is on offer goes its user's way. None if it takes no roll, or has yet to be aimed."""
    if play.ability.who.pick in targets.PICKED or any(id not in fight.units for id in (play.user, *play.targets)):
        return None
    unit = fight.units[play.user]
    aimed = targets.aimed(fight, play, NO_AIM)
    first = maneuver_plans.first_attempt(fight, aimed, payer=unit, cost=trigger_cost(fight, unit, aimed))
    odds = ability_odds(fight, first)
    return odds.at_least_one if odds else None


def begun_maneuver(fight: Fight, unit: Unit) -> Known | None:
    """The one of two breaths that it has begun, and holds as a stance."""
    known = fight.profile(unit).maneuvers.get(unit.stance.name) if unit.stance else None
    return known if known and is_begun(unit, known.played_by(unit)) else None


def options_of(
    fight: Fight,
    unit: Unit,
    kinds: tuple[Kind, ...] | None = None,
    *,
    payer: Unit | None = None,
    target: Unit | None = None,
    patient: Unit | None = None,
    picked: Aim = NO_AIM,
    mod: int = 0,
) -> list[Option]:
    """The unit's maneuvers in its sheet's order, then its moves, then the conditions that it could clear.

    With no `kinds` they are those that belong to this moment: the Lull, its own breath, an order from `payer`, or
    the time between fights.
    Each is aimed at those of the `picked` units or zones that suit it, or else at `target` or `patient`, whichever is
    on the right side. `mod` is the GM's own modifier.
    """
    payer = payer or unit
    if kinds is None:
        kinds = _kinds_of_the_moment(fight, unit, payer)
    found = [
        maneuver_option(fight, unit, known, payer=payer, target=target, patient=patient, picked=picked, mod=mod)
        for known in fight.profile(unit).maneuvers.values()
        if role_of(known.ability) in kinds
    ]
    if "leave" in kinds and unit.stance:
        is_unfinished = begun_maneuver(fight, unit) is not None
        found.append(Option(kind="leave", name=unit.stance.name, command=LeaveStance(unit.id), finishes=is_unfinished))
    if "move" in kinds and unit.zone:
        flights = [id for id, zone in fight.zones.items() if id != unit.zone and flight_cost(fight, unit, zone)]
        links = dict.fromkeys((*fight.zones[unit.zone].links, *flights))
        found += [move_option(fight, unit, fight.zones[link], payer=payer, mod=mod) for link in links]
    if "clear" in kinds:
        found += [_clearing(fight, unit, name, cost) for name, cost in clearing_costs(fight, unit).items()]
    return found


def _kinds_of_the_moment(fight: Fight, unit: Unit, payer: Unit) -> tuple[Kind, ...]:
    if fight.encounter.phase == "lull":
        return IN_THE_LULL
    if fight.encounter.phase == "setup":
        return BETWEEN_FIGHTS
    return IN_A_BREATH if payer.id == unit.id else ON_ORDERS


def _objections(fight: Fight, unit: Unit, payer: Unit, cost: int, own: Iterable[Message]) -> tuple[Message, ...]:
    """In the order in which the command would meet them: to the order if it is one, to the act, and to its cost."""
    to_order = objections.to_order(fight, payer, unit) if payer.id != unit.id else ()
    return tuple(dict.fromkeys((*to_order, *own, *objections.to_paying(fight, payer, cost))))


def _squad(unit: Unit, payer: Unit) -> int:
    """How a command names the one who acts: 0 for the acting unit itself."""
    return 0 if unit.id == payer.id else unit.id


def maneuver_option(
    fight: Fight,
    unit: Unit,
    known: Known,
    *,
    payer: Unit | None = None,
    target: Unit | None = None,
    patient: Unit | None = None,
    picked: Aim = NO_AIM,
    mod: int = 0,
) -> Option:
    """One maneuver as `options_of` lists it. It may be one that the unit carries but that its school has replaced."""
    payer = payer or unit
    role = role_of(known.ability)
    option = _bare(fight, unit, known)
    if role in ("aptitude", "trigger"):
        return option
    if role in ("defence", "counter"):
        return _reserving(fight, unit, option, payer=payer)
    aim = targets.likeliest_aim(fight, unit, known.ability.who, picked, (target, patient))
    if role == "attack" and target and not aim.units and known.ability.who.pick in targets.PICKED and not aim.zones:
        aim = Aim((target.id,))  # a friend, on whom the GM may yet force it
    return _using(fight, unit, option, aim, payer=payer, mod=mod)


def option_aimed(fight: Fight, unit: Unit, known: Known, aim: Aim, *, payer: Unit, mod: int = 0) -> Option:
    """A maneuver that is used, on just these units or zones, whether they suit it or not."""
    return _using(fight, unit, _bare(fight, unit, known), aim, payer=payer, mod=mod)


def _bare(fight: Fight, unit: Unit, known: Known) -> Option:
    return Option(
        kind=role_of(known.ability),
        name=known.name,
        known=known,
        learned=fight.profile(unit).qualifies(known.ability),
        uses_left=counters.uses_left(fight, unit, known.ability),
    )


def _reserving(fight: Fight, unit: Unit, option: Option, *, payer: Unit) -> Option:
    known = option.known
    assert known
    cost = reserving_cost(fight, unit, known)
    return replace(
        option,
        command=Reserve(known.name, _squad(unit, payer)),
        cost=cost,
        roll=_own_roll(fight, unit, known, 0),
        objections=_objections(fight, unit, payer, cost, objections.to_reserving(fight, unit, known)),
        held=known.name in unit.reserved,
    )


def _own_roll(fight: Fight, unit: Unit, known: Known, mod: int) -> Roll | None:
    """What its user would roll against anyone."""
    test = known.ability.test
    if test is None or test.kind in ("save", "chance"):
        return None
    return maneuver_roll(fight, unit, known.played_by(unit), this_once=situation(mod))


def _using(fight: Fight, unit: Unit, option: Option, aim: Aim, *, payer: Unit, mod: int) -> Option:
    known = option.known
    assert known
    who = known.ability.who
    play = known.played_by(unit)
    begins = maneuver_plans.begins(fight, unit, play)
    option = replace(option, held=unit.is_in_stance(known.name), begins=begins, finishes=is_begun(unit, play))
    needs_aim = who.pick in targets.PICKED and (who.side == "enemies" or who.not_self)
    if who.pick == "zones":
        needs_aim = bool(fight.zones)
    if needs_aim and aim == NO_AIM and not begins:
        cost = use_cost(fight, unit, payer, play)
        against = _objections(fight, unit, payer, cost, objections.to_use(fight, unit, known, play))
        return replace(option, cost=cost, roll=_own_roll(fight, unit, known, mod), objections=against)
    command: Command = Use(known.name, unit=unit.id, targets=aim.units, zones=aim.zones, mod=mod)
    if option.kind == "attack":
        first, *others = aim.units or (0,)
        command = Attack(first, known.name, _squad(unit, payer), tuple(others), aim.zones, mod=mod)
    try:
        play = maneuver_plans.aimed(fight, unit, known, aim)
    except Refusal as refusal:
        return replace(option, command=command, refusal=str(refusal))
    cost = use_cost(fight, unit, payer, play)
    attempt = maneuver_plans.first_attempt(fight, play, payer=payer, cost=cost, mod=mod)
    return replace(
        option,
        command=command,
        cost=cost,
        roll=attempt.roll if attempt.kind != "use" else None,
        attempt=attempt,
        objections=_objections(fight, unit, payer, cost, objections.to_use(fight, unit, known, play)),
        targets=play.targets,
        zones=play.zones,
    )


def move_option(fight: Fight, unit: Unit, zone: Zone, *, payer: Unit, mod: int = 0) -> Option:
    """One move as `options_of` lists it, but to any zone, touching or not."""
    command = Move(zone.id, squad=_squad(unit, payer), mod=mod)
    try:
        plans.need_elsewhere(fight, unit, zone)
    except Refusal as refusal:
        return Option(kind="move", name=zone.name, command=command, refusal=str(refusal))
    attempt = plans.aim_move(fight, unit, zone, payer=payer, mod=mod)
    return Option(
        kind="move",
        name=zone.name,
        command=command,
        cost=attempt.cost,
        roll=attempt.roll,
        attempt=attempt,
        objections=_objections(fight, unit, payer, attempt.cost, objections.to_move(fight, unit, zone)),
        flies=bool(flight_cost(fight, unit, zone)),
    )


def _clearing(fight: Fight, unit: Unit, name: str, cost: int) -> Option:
    against = _objections(fight, unit, unit, cost, objections.to_clearing(fight, unit))
    return Option(kind="clear", name=name, command=Clear(unit.id, name), cost=cost, objections=against)


def answers_to(fight: Fight, hit: Attempt) -> list[Option]:
    """How the target of a waiting hit could defend: reserved defences first, and then the likeliest."""
    return [
        Option(
            kind="answer",
            name=defence.known.name,
            command=Defend(defence.known.name),
            cost=defence.cost,
            roll=defence.roll,
            attempt=replace(hit, answer=defence.roll),
            objections=defence.objections,
            known=defence.known,
            held=defence.reserved,
        )
        for defence in answers.defences(fight, hit)
    ]


def roll_option(fight: Fight, command: Rolling) -> Option:
    """A roll that the GM has put together and that no unit lists, such as a check or an opposed check.

    `fight` must be a forcing scene, which notes the rules' objections instead of refusing.
    """
    fight.step.forget_overridden()
    try:
        attempt = command.plan(fight)
    except Refusal as refusal:
        return Option(kind="roll", name="", command=command, refusal=str(refusal))
    return Option(
        kind="roll",
        name=attempt.what,
        command=command,
        roll=attempt.roll,
        attempt=attempt,
        objections=fight.step.overridden,
    )


def payer_for(fight: Fight, unit: Unit) -> Unit | None:
    """The acting unit, if `unit` is that one or troops of its side. None if `unit` has no way to act in this breath."""
    leader = fight.units.get(fight.encounter.active)
    if leader is None or not fight.standing(unit):
        return None
    if unit.id == leader.id:
        return leader
    return None if any(objections.to_leading(fight, leader, unit)) else leader


def may_order(fight: Fight, leader: Unit, squad: Unit) -> bool:
    """Whether the acting unit may give this one an order now, if it can pay for it."""
    return fight.standing(squad) and not any(objections.to_order(fight, leader, squad))


def squads_to_order(fight: Fight, leader: Unit) -> list[Unit]:
    """Those that the acting unit may give an order now."""
    return [unit for unit in fight.units.values() if may_order(fight, leader, unit)]
