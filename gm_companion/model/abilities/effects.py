"""Applying an ability's effects, once its test has said which."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import islice

from msgspec.structs import replace

from gm_companion.model import conditions, limits
from gm_companion.model.abilities import amounts, counters, records, scopes, stances, targets
from gm_companion.model.abilities.befalling import Landing, applies_to, befallen, blow_on, is_a_repeat, is_immune
from gm_companion.model.abilities.mechanics import Choice
from gm_companion.model.abilities.places import on_place, places_of, zones_called
from gm_companion.model.abilities.records import ANCHORED, Condition, Effect, Modifier, Outcome, Play, Who
from gm_companion.model.abilities.vocabulary import IDLE
from gm_companion.model.names import fold
from gm_companion.model.records import Prompt, Unit, Zone
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.sight import aimed_at, set_hidden

UNTESTED: tuple[Outcome, ...] = ("success", "all", "always")
LOSES_TURN = Condition("Lost Round", modifiers=(Modifier(IDLE),), ends="rounds", rounds=1)

_MOST_ATTACKS_OFFERED = 12
_ON_A_PLACE = (records.Swing, records.Hazard, records.Summon)
_EVEN_THE_FALLEN = (records.Heal, records.Lift, records.Tally)


def outcomes_of(*, succeeds: bool, double: bool) -> tuple[Outcome, ...]:
    """Those that one roll brings about. `double` makes it a critical or a fumble."""
    if succeeds:
        return ("success", "critical") if double else ("success",)
    return ("failure", "fumble") if double else ("failure",)


def land(landing: Landing, outcomes: Collection[Outcome]) -> int:
    """Applies the effects for these outcomes, in their order. Returns the harm that the targets took."""
    return sum([apply(landing, effect) for effect in landing.play.ability.effects if effect.on in outcomes])


def apply(landing: Landing, effect: Effect) -> int:
    """An effect that leaves the GM more than one way to go waits as a question."""
    if isinstance(effect, records.Remind):
        _remind(landing, effect)
    elif isinstance(effect, _ON_A_PLACE):
        for zone in places_of(landing, effect):
            on_place(landing, effect, zone)
    elif _needs_pick(effect.who):
        _choose(landing, effect)
    else:
        return _on_units(landing, effect, befallen(landing, effect))
    return 0


# Whom it befalls


def _needs_pick(who: Who | None) -> bool:
    return who is not None and who.pick in ("one", "several", "second")


def _on_units(landing: Landing, effect: Effect, units: Sequence[Unit]) -> int:
    scene = landing.scene
    taken_by_targets = 0
    if isinstance(effect, records.Harm) and effect.shared:
        effect = replace(effect, amount=amounts.roll(scene, effect.amount, landing.play))
    for id in [unit.id for unit in units]:
        unit = scene.units[id]
        is_there = targets.is_in_play(scene, landing.play, unit) or isinstance(effect, _EVEN_THE_FALLEN)
        is_there = is_there or (landing.even_fallen and id in landing.targets)
        is_there = is_there or (isinstance(effect, records.Give) and scene.game.mechanics.is_about_to_fall(scene, unit))
        if not (is_there and applies_to(landing, effect, unit)) or is_a_repeat(landing, effect, unit):
            continue
        blow = blow_on(landing, effect, unit)
        is_sure = isinstance(effect, records.Harm) and effect.sure
        if not is_sure and is_immune(scene, unit, blow, landing.play.ability.name):
            continue
        if not isinstance(effect, records.Harm):
            _befall(landing, effect, unit)
            continue
        taken = scene.game.mechanics.harm(scene, unit, effect, blow)
        if id in landing.targets:
            taken_by_targets += taken
        if effect.shared and isinstance(effect.amount, int):
            if taken >= effect.amount:
                break
            effect = replace(effect, amount=effect.amount - taken)
    return taken_by_targets


def _befall(landing: Landing, effect: Effect, unit: Unit) -> None:
    scene, play = landing.scene, landing.play
    mechanics = scene.game.mechanics
    match effect:
        case records.Heal():
            mechanics.heal(scene, unit, effect, max(0, amounts.roll(scene, effect.amount, play, unit)))
        case records.Give():
            _give(landing, effect, unit)
        case records.Lift():
            _lift(scene, unit, effect.name or play.carrier)
        case records.Adjust():
            mechanics.adjust(scene, unit, effect.what, amounts.roll(scene, effect.amount, play, unit))
        case records.Tally():
            counters.shift(scene, unit, effect.counter, amounts.roll(scene, effect.amount, play, unit))
        case records.LoseTurn():
            conditions.afflict(scene, unit, replace(LOSES_TURN, waits=mechanics.has_acted(scene, unit)))
        case records.Flee():
            mechanics.flee(scene, unit)
        case records.Conceal():
            _conceal(scene, unit, hidden=effect.hidden)
        case records.Move() | records.FollowUp():
            _choose(landing, effect, unit)


def _give(landing: Landing, effect: records.Give, unit: Unit) -> None:
    scene, user = landing.scene, landing.user
    condition = replace(effect.condition, giver=landing.play.user)
    anchor = user.id if user and effect.anchor == "user" else 0
    if effect.on_weapon:
        weapons = scene.weapons(unit)
        weapon = landing.play.gear if landing.play.gear in weapons else next(iter(weapons), "")
        name = f"{condition.name}: {weapon}"[: limits.NAME_LENGTH] if weapon else condition.name
        condition = replace(condition, name=name, subject=weapon)
    if user and anchor and condition.ends not in ANCHORED:  # it is aimed at the user, and would tell of a hidden one
        condition = aimed_at(condition, user)
    conditions.afflict(scene, unit, condition, anchor)


def _conceal(scene: Scene, unit: Unit, *, hidden: bool) -> None:
    if unit.hidden != hidden:
        set_hidden(scene, unit, hidden=hidden)
        scene.say("hide" if hidden else "reveal", scene.units[unit.id])


def _lift(scene: Scene, unit: Unit, name: str) -> None:
    def is_meant(condition: Condition) -> bool:
        return fold(name) in map(fold, scopes.names_of((condition,)))

    for condition in filter(is_meant, conditions.borne(scene, unit)):
        conditions.end(scene, unit, condition)
    if unit.stance and is_meant(unit.stance):
        stances.leave(scene, unit)


def _remind(landing: Landing, effect: records.Remind) -> None:
    target = landing.scene.units.get(landing.target)
    if applies_to(landing, effect, target):
        remind(landing.scene, replace(landing.play, targets=tuple(landing.targets)), effect.text)


def remind(scene: Scene, play: Play, text: str) -> None:
    if scene.log.kept:
        told = replace(play, ability=records.Ability(play.ability.name, law=text))
        scene.ask(Prompt("reminder", play.user, target=next(iter(play.targets), 0), play=told))


# Effects on a place


# Effects that leave the GM a choice


def choices(landing: Landing, effect: Effect, unit: Unit | None = None) -> list[Choice]:
    """The ways in which the effect could go: whom it befalls or, once `unit` is known, where to or with what."""
    scene = landing.scene
    if unit is None:
        return _picks(landing, effect)
    if isinstance(effect, records.FollowUp) and effect.by_it:
        return _attacks_by(landing, unit)
    if isinstance(effect, records.FollowUp):
        return scene.game.mechanics.follow_ups(scene, landing.play, effect, unit)
    if isinstance(effect, records.Move):
        zones = [zone for zone in destinations(landing, effect, unit) if zone.id != unit.zone]
        return [Choice(zone.name, partial(move, scene, unit, zone), mover=unit.id, zone=zone.id) for zone in zones]
    return []


def _attacks_by(landing: Landing, unit: Unit) -> list[Choice]:
    scene = landing.scene
    play = replace(landing.play, user=unit.id, side=unit.side)
    found = (
        replace(attack, label=f"{scene.name(enemy)}: {attack.label}", unit=enemy.id)
        for enemy in scene.units.values()
        if enemy.side != unit.side and scene.standing(enemy)
        for attack in scene.game.mechanics.follow_ups(scene, play, records.FollowUp(free=True), enemy)
    )
    return list(islice(found, _MOST_ATTACKS_OFFERED))


def _picks(landing: Landing, effect: Effect) -> list[Choice]:
    scene, who = landing.scene, effect.who
    assert who
    units = targets.in_reach(scene, landing.play, who, landing.target)
    if who.pick == "second":
        others = [unit for unit in units if unit.id not in landing.targets]
        units = others or [scene.units[id] for id in landing.targets[:1] if id in scene.units]
    if who.pick == "several" and 1 < len(units) <= who.count:
        return [Choice("All of them", partial(_on_units, landing, effect, units))]
    return [Choice(scene.name(unit), partial(_pick_one, landing, effect, unit), unit.id) for unit in units]


def _pick_one(landing: Landing, effect: Effect, unit: Unit) -> None:
    """Where several may be picked, the GM is asked again among the rest."""
    _on_units(landing, effect, (unit,))
    who = effect.who
    if who and who.pick == "several" and who.count > 1:
        others = records.Clause("is", (landing.scene.name(unit),), negated=True)
        _choose(landing, replace(effect, who=replace(who, count=who.count - 1, only=(*who.only, others))))


def destinations(landing: Landing, effect: records.Move, unit: Unit) -> list[Zone]:
    scene = landing.scene
    if not unit.zone:
        return []
    match effect.to:
        case "touching":
            return [scene.zones[id] for id in scene.zones[unit.zone].links]
        case "any":
            return list(scene.zones.values())
        case "named":
            return zones_called(scene, effect.zone)
        case "home":
            return [scene.zones[scene.game.starting_zone(scene, unit.side)]]
    leader = scene.units.get(landing.play.user if effect.to == "user" else landing.target)
    return [scene.zones[leader.zone]] if leader else []


def move(scene: Scene, unit: Unit, zone: Zone) -> None:
    scene.say("move", scene.move(unit, zone.id), what=zone.name)


def _choose(landing: Landing, effect: Effect, unit: Unit | None = None) -> None:
    """With one way to go it goes that way, unless that is an attack, which its user may not want to make."""
    scene = landing.scene
    found = choices(landing, effect, unit)
    if not found:
        return
    if not isinstance(effect, records.FollowUp) and len(found) == 1:
        found[0].take()
    else:
        ability = replace(landing.play.ability, effects=(effect,))
        play = replace(landing.play, ability=ability, targets=tuple(landing.targets))
        scene.ask_again(Prompt("choice" if unit else "pick", play.user, target=unit.id if unit else 0, play=play))


def first_choice(landing: Landing, effect: Effect) -> list[Choice] | None:
    """The question that applying this effect would put at once, if it would put one."""
    if isinstance(effect, (records.Remind, *_ON_A_PLACE)):
        return None
    if _needs_pick(effect.who):
        return choices(landing, effect)
    if isinstance(effect, records.Move) and (effect.who is None or effect.who.pick in ("self", "target")):
        units = befallen(landing, effect)
        if len(units) == 1 and landing.scene.standing(units[0]):
            return choices(landing, effect, units[0])
    return None
