"""Konsei's numbers, as autoplay weighs them."""

from collections.abc import Hashable

from gm_companion.model.abilities import obstacles, passives
from gm_companion.model.abilities.records import Avoid, Harm, Play
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.vocabulary import IDLE
from gm_companion.model.autoplay.gauge import Chances, Gauge
from gm_companion.model.konsei import ability_odds, checks, count, domination, maneuver_plans, objections, wounds
from gm_companion.model.konsei.costs import cost_of
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.foreseen_harm import foreseen_wounds
from gm_companion.model.konsei.modifiers import maneuver_roll
from gm_companion.model.konsei.options import USED, options_of
from gm_companion.model.konsei.records import Unit, Zone

_ORDERS_A_ROUND = 2
_USUAL_MARGIN = 3  # by which a hit beats the Defense
_SHARE_ANSWERED = 0.5  # of the hits on one who has a defence
_SHARE_LESSENED = 0.3  # of a hit, by a defence that does not stop it
# In Wounds a round. Ground is worth little to one who is fighting already.
_A_POINT_OF_DOMINATION = 0.01
_BEING_ROOTED = 0.015
_A_POINT_OF_FATE = 0.1  # of a round
_OPEN_GROUND = Zone()


def chance_of_stopping(fight: Fight, unit: Unit, defence: Known) -> float:
    """A usual hit."""
    ability, test = defence.ability, defence.ability.test
    if test and test.kind != "chance":
        roll = maneuver_roll(fight, unit, defence.played_by(unit))
        return checks.ways(fight.profile(unit).defense + _USUAL_MARGIN - roll.modifier) / checks.ALL_WAYS
    share = 1 if any(isinstance(effect, Avoid) for effect in ability.effects) else _SHARE_LESSENED
    return share * float(ability_odds.chance_of(ability) or 0) if test else share


def may_use(fight: Fight, unit: Unit, known: Known) -> bool:
    play = known.played_by(unit)
    return not (
        any(objections.hindrances(fight, unit, known)) or any(obstacles.objections_to_playing(fight, unit, play))
    )


class KonseiGauge(Gauge[Fight, Unit]):
    turns_a_round = 2
    steps_a_round = 5
    rest_of_turn = 0.25

    def plays(self, scene: Fight, unit: Unit) -> list[Play]:
        with scene.seating(backstage=True):
            return [each.known.played_by(unit) for each in options_of(scene, unit, USED) if each.known and each.learned]

    def is_open(self, scene: Fight, unit: Unit, play: Play) -> bool:
        return may_use(scene, unit, scene.profile(unit).maneuvers[play.ability.name])

    def chances(self, scene: Fight, play: Play) -> Chances:
        attempt = maneuver_plans.first_roll(scene, play)
        plain, critical, _, fumble = map(float, ability_odds.chances_of_roll(attempt))
        return Chances(plain + critical, critical, fumble)

    def harm(self, scene: Fight, play: Play, effect: Harm, target: Unit, *, critical: bool) -> float:
        return foreseen_wounds(scene, play, effect, target, critical=critical and play.ability.is_attack)

    def pool(self, scene: Fight, unit: Unit, name: str = "") -> tuple[int, int]:
        profile = scene.profile(unit)
        left = scene.wounds(unit) if profile.size == 1 else wounds.left_in_all(scene, unit)
        return left, profile.wounds * profile.size

    def health(self, scene: Fight, unit: Unit) -> Hashable:
        character = scene.characters[unit.character]
        if character.fallen:
            return character.lot, unit.id in scene.encounter.falling, None
        return character.wounds_taken, character.members_lost

    def most_at_once(self, scene: Fight, unit: Unit, pool: str) -> int:
        return scene.members(unit) if scene.profile(unit).by_headcount else scene.wounds(unit)

    def most_healed(self, scene: Fight, unit: Unit, pool: str) -> int:
        if wounds.state_of(scene, unit) in ("Dead", "Fled") and unit.id not in scene.encounter.falling:
            return 0
        profile = scene.profile(unit)
        return profile.size - scene.members(unit) if profile.by_headcount else profile.wounds - scene.wounds(unit)

    def pace(self, scene: Fight, unit: Unit, play: Play) -> float:
        if passives.bonuses(scene, unit, IDLE):
            return 0
        energy = scene.profile(unit).energy
        if energy is None:
            return _ORDERS_A_ROUND
        cost = cost_of(scene, unit, play)
        if max(cost, play.ability.cost.later) > count.most_room(scene, unit):
            return 0
        return energy / max(1, cost + play.ability.cost.later)

    def share_stopped(self, scene: Fight, unit: Unit) -> float:
        usable = (each for each in scene.profile(unit).defences if may_use(scene, unit, each))
        return _SHARE_ANSWERED * max((chance_of_stopping(scene, unit, each) for each in usable), default=0)

    def drift(self, scene: Fight, unit: Unit) -> float:
        share = domination.share(scene, unit, _OPEN_GROUND)
        held = share.own + sum(term.value for term in share.extras)
        is_rooted = bool(passives.bonuses(scene, unit, "rooted"))
        footing = _A_POINT_OF_DOMINATION * held - (_BEING_ROOTED if is_rooted else 0)
        return footing - passives.bonus(scene, unit, "lull-wounds")

    def adjustment(self, scene: Fight, unit: Unit, what: str, amount: float) -> float:
        profile = scene.profile(unit)
        if what == "energy" and profile.energy:
            has = profile.energy if scene.encounter.phase == "lull" else scene.energy(unit)
            return max(amount, -has) / profile.energy
        if what == "fate" and profile.fate_uses:
            return max(amount, -scene.fate(unit)) * _A_POINT_OF_FATE
        cohesion = scene.cohesion(unit) if what == "cohesion" else None
        if cohesion is None:
            return 0
        shift = max(-cohesion, min(amount, scene.game.rules.most_cohesion - cohesion))
        return 2 * (1 / (1 + cohesion) - 1 / (1 + cohesion + shift))  # each point matters more, the fewer are left

    def fights(self, scene: Fight, unit: Unit) -> bool:
        return scene.characters[unit.character].sheet.rank != "mob"

    def marks(self, scene: Fight, unit: Unit) -> Hashable:
        zone = scene.zones.get(unit.zone)
        if zone is None or not zone.narrow:
            return None
        edges = scene.game.rules.blockade_weapons
        if not any(kit.family in edges for kit in scene.characters[unit.character].sheet.gear):
            return None
        return domination.blockades(scene, zone, unit.side)

    def are_marks_settled(self, scene: Fight, unit: Unit) -> bool:
        return domination.is_settled(scene) or self.marks(scene, unit) is None
