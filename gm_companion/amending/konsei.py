"""Konsei's waiting rolls when a fight is played again, and its maneuvers when one is changed for another."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from gm_companion.amending.dials import Dials
from gm_companion.amending.held_rolls import HeldRolls
from gm_companion.amending.renumbering import renumbered
from gm_companion.amending.uses import Means, P, Usage, Uses, converted
from gm_companion.model.abilities.records import Who
from gm_companion.model.command import Command, look
from gm_companion.model.dice.calls import Rolled
from gm_companion.model.konsei import answers, fate, plans, resolution
from gm_companion.model.konsei.calls import shot_of
from gm_companion.model.konsei.commands import Accept, Attack, Cancel, Check, Defend, Oppose, Use, UseFate
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.plans import Basis
from gm_companion.model.konsei.records import Attempt, role_of
from gm_companion.model.names import possessive
from gm_companion.model.scene import Scene
from gm_companion.storage.replay import Given


def _fight_of(answer: Given) -> Fight:
    return cast(Fight, look(answer.state, answer.command.at))


def _which_roll(attempt: Attempt) -> object:
    """A maneuver's rolls are told apart by how many are still to come."""
    return attempt.kind, attempt.roll.unit, len(attempt.playing.left) if attempt.playing else 0


def _chooser(fight: Fight, attempt: Attempt, *, is_the_other_side: bool) -> str:
    other = attempt.answer.unit if attempt.answer else attempt.target
    unit = fight.units.get(other if is_the_other_side else attempt.roll.unit)
    return fight.name(unit) if unit else "The GM"


def _nudge_in_words(nudge: str) -> str:
    """Not by the faces that it gives, since the GM may be changing those too."""
    return (
        f"Fate turns the {'first' if nudge.startswith('1') else 'second'} die {'up' if nudge.endswith('+') else 'down'}"
    )


class KonseiRolls(HeldRolls):
    def is_answer(self, command: Command) -> bool:
        return isinstance(command, Accept | Cancel | Defend | UseFate)

    def cancels(self, command: Command) -> bool:
        return isinstance(command, Cancel)

    def set_aside(self, given: Given) -> tuple[Rolled, ...]:
        held = _fight_of(given).encounter.held if self.is_answer(given.command) else ()
        return held[0].ahead if held else ()

    def is_called_for(self, answer: Given, now: Scene, ids: Mapping[int, int]) -> bool:
        was = renumbered(resolution.waiting(_fight_of(answer)), ids)
        waits = resolution.waiting(cast(Fight, now))
        if _which_roll(was) != _which_roll(waits):
            return False
        same_target = was.target == waits.target
        match answer.command:
            case Cancel():
                return True
            case Defend():  # which may be given while the attacker could still use Fate
                return same_target and waits.stage in (was.stage, "defence")
            case UseFate(answer=False) if was.stage != "answer-fate":  # the roller's own, whatever the target
                return waits.stage == was.stage
        return waits.stage == was.stage and (same_target or was.stage == "fate")

    def in_words(self, answer: Given) -> str:
        fight = _fight_of(answer)
        attempt = resolution.waiting(fight)
        match answer.command:
            case Defend(maneuver=maneuver):
                return f"{possessive(_chooser(fight, attempt, is_the_other_side=True))} {maneuver}"
            case UseFate(answer=on_answer):
                is_theirs = on_answer or attempt.stage == "answer-fate"
                return f"{possessive(_chooser(fight, attempt, is_the_other_side=is_theirs))} Fate Intervention"
            case Cancel():
                return "Cancelling the roll"
        return ""

    def choice_in_words(self, now: Scene) -> str:
        fight = cast(Fight, now)
        attempt = resolution.waiting(fight)
        name = _chooser(fight, attempt, is_the_other_side=attempt.stage != "fate")
        choice = f"{possessive(name)} {'answer' if attempt.stage == 'defence' else 'Fate'}"
        shot = shot_of(attempt)
        return f"{choice}, attack {shot.earlier + 1}" if shot.of > 1 else choice

    def ways(self, now: Scene, taken: Command) -> list[tuple[str, Command]]:
        fight = cast(Fight, now)
        attempt = resolution.waiting(fight)
        ways: dict[str, Command] = {"Take the hit" if attempt.stage == "defence" else "Let the roll stand": Accept()}
        if attempt.stage != "defence":
            nudges = fate.nudges(fight, attempt, answer=attempt.stage == "answer-fate")
            ways |= {_nudge_in_words(each.name): UseFate(each.name) for each in nudges}
        for defence in answers.defences(fight, attempt, usable_only=True):
            ways[f"Defend with {defence.known.name}"] = Defend(defence.known.name)
        match taken:
            case Defend(maneuver=maneuver):
                own = f"Defend with {plans.known_maneuver(fight, fight.units[attempt.target], maneuver).name}"
            case UseFate(nudge=nudge):
                own = _nudge_in_words(nudge)
            case Cancel():
                own = "Cancel the roll"
            case _:
                own = next(iter(ways))
        return list((ways | {own: taken}).items())

    def unasked(self, now: Scene) -> tuple[Command, str]:
        fight = cast(Fight, now)
        attempt = resolution.waiting(fight)
        name = _chooser(fight, attempt, is_the_other_side=attempt.stage != "fate")
        if attempt.stage != "defence":
            return Accept(), f"{name} could now use Fate, and does not."
        usable = answers.defences(fight, attempt, usable_only=True)
        if usable and usable[0].reserved:  # it is paid for, so the rules use it unasked
            return Defend(usable[0].known.name), f"{name} now defends with the reserved {usable[0].known.name}."
        return Accept(), f"{name} could now defend, and does not."


_BASIC_ATTACK = Means("")


class KonseiUses(Uses[Fight]):
    label = "Maneuver"
    own_fields = frozenset(("unit", "squad", "maneuver", "target", "others", "targets", "zones"))

    def read(self, scene: Fight, command: Command) -> Usage | None:
        if isinstance(command, Attack):
            named, targets = command.squad, tuple(filter(None, (command.target, *command.others)))
        elif isinstance(command, Use):
            named, targets = command.unit, command.targets
        else:
            return None
        unit = scene.units[named or scene.encounter.active]
        means = Means(plans.known_maneuver(scene, unit, command.maneuver).name) if command.maneuver else _BASIC_ATTACK
        return Usage(unit.id, means, targets, command.zones, is_anyones=unit.id != scene.encounter.active)

    def means_of(self, scene: Fight, unit: int) -> Mapping[Means, tuple[str, Who]]:
        basic = scene.game.rules.basic_attack
        found = {_BASIC_ATTACK: (basic.name, basic.who)}
        for name, known in scene.repertoire(scene.units[unit]).known.items():
            if known.ability.when in ("used", "stance"):
                found[Means(name)] = (name, known.ability.who)
        return found

    def written(self, scene: Fight, was: Command, usage: Usage) -> Command:
        name = usage.means.name
        known = scene.repertoire(scene.units[usage.unit]).known.get(name)
        ordered = 0 if usage.unit == scene.encounter.active else usage.unit
        if known and role_of(known.ability) != "attack":
            return converted(was, Use, maneuver=name, unit=ordered, targets=usage.targets, zones=usage.zones)
        target, *others = usage.targets or (0,)
        return converted(
            was, Attack, maneuver=name, squad=ordered, target=target, others=tuple(others), zones=usage.zones
        )

    def with_what_is_rolled(self, scene: Fight, part: P, dials: Dials) -> P:
        if isinstance(part, Check | Oppose):
            part = replace(part, basis=_basis(scene, "Rolls", part.basis, dials))
        if isinstance(part, Oppose):
            part = replace(part, other_basis=_basis(scene, "Opponent rolls", part.other_basis, dials))
        return part


def _basis(fight: Fight, label: str, basis: Basis, dials: Dials) -> Basis:
    if not basis.name:  # it is a bare modifier
        return basis
    options = {each.name: each for each in plans.bases(fight)} | {basis.name: basis}
    return dials.pick(label, list(options.items()), basis)
