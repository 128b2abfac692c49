"""How an Exigency unit spends its turn when a forecast plays it."""

from collections.abc import Hashable, Sequence

from gm_companion.model import turns
from gm_companion.model.abilities import effects, targets
from gm_companion.model.abilities.records import Play
from gm_companion.model.autoplay import tactics as shared
from gm_companion.model.autoplay.aiming import Aimed
from gm_companion.model.autoplay.circumstances import make_room
from gm_companion.model.exigency import harm, order, plans, playing
from gm_companion.model.exigency.autoplay.gauge import ExigencyGauge
from gm_companion.model.exigency.checks import Contest
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import GROUPS, OUT, Unit
from gm_companion.model.records import Prompt

_ACTIONS = 2  # in a turn


class Tactics(shared.Tactics[Fight, Unit]):
    def __init__(self, opening: Fight) -> None:
        super().__init__(opening, ExigencyGauge())
        self._contests: dict[Hashable, Contest] = {}

    def begin(self, scene: Fight) -> None:
        super().begin(scene)
        make_room(self._contests)

    def go_on(self) -> None:
        fight = self.fight
        id, round = fight.encounter.active, fight.encounter.round
        actions = 0 if any(plans.objections_to_acting(fight, fight.units[id])) else _ACTIONS
        while actions:
            actions = self._act(fight.units[id], actions)
            self.settle()
            encounter = fight.encounter
            if (encounter.active, encounter.round) != (id, round):
                return  # it is out
            if self.winner():
                return
        order.advance(fight)
        self.settle()

    def _act(self, unit: Unit, actions: int) -> int:
        """Returns the actions that it then has left. Anything but a move ends its turn."""
        fight = self.fight
        look = self.knowledge.seen.look(fight, unit)
        menu = self.menu(unit, look, unit)
        foes = self.likeliest_foes(unit, menu.reach)
        step, worth = self.step_of(unit, look, menu.reach, foes)
        uses = self.uses(unit, look, menu, actions, foes, may_move=bool(step))
        uses.sort(key=lambda each: each.worth, reverse=True)
        if not (step and (not uses or worth > uses[0].worth)) and self._use(unit, uses):
            return 0
        if not step or any(plans.objections_to_acting(fight, unit)):
            return 0
        self.note_move(unit)
        effects.move(fight, unit, fight.zones[step])
        return actions - 1

    def _use(self, unit: Unit, uses: Sequence[Aimed]) -> bool:
        """The first to which the rules have no objection."""
        fight = self.fight
        for aimed in uses:
            play = targets.aimed(fight, aimed.offering.play, aimed.aim)
            if not any(plans.objections_to_use(fight, play)):
                self.note_use(unit, aimed)
                playing.perform(fight, play, planned=self._planned(play, aimed))
                fight.landed.clear()
                return True
        return False

    def _planned(self, play: Play, aimed: Aimed) -> Contest | None:
        """An attack on one holds for as long as the circumstances do, unless paying for it could change them."""
        if aimed.case is None or not play.ability.is_attack or play.ability.cost.counter:
            return None
        key = (aimed.case, aimed.offering.place, play.user, play.targets)
        if key not in self._contests:
            self._contests[key] = plans.contest_with(self.fight, play, play.targets[0], plans.AS_USUAL)
        return self._contests[key]

    def prices(self, unit: Unit, payer: Unit) -> dict[int, tuple[int, float]]:
        kind = self.knowledge.seen.kind(self.fight, unit)
        plays = {place: kind.play(place, unit) for place in range(len(kind.plays))}
        return {
            place: (_ACTIONS if "double" in play.kinds else 1, 1)
            for place, play in plays.items()
            if self.gauge.is_open(self.fight, unit, play)
        }

    def answer(self, prompt: Prompt) -> None:
        """An injury goes to the attribute that can best spare a point."""
        character = self.fight.character(self.fight.units[prompt.unit])
        sound = character.sound("HP" if prompt.what == "HP" else "MP")
        if sound:
            harm.injure(self.fight, prompt, sound.index(max(sound, key=character.attribute)))

    def is_at_rest(self) -> bool:
        """Whoever is at 0 once nothing more can save them is out."""
        fight = self.fight
        is_settled = True
        for unit in fight.units.values():
            character = fight.characters[unit.character]
            if character.fallen:
                continue
            if character.lost and any(fight.left(unit, pool) <= 0 for pool in GROUPS if pool in character.lost):
                harm.set_lot(fight, unit, OUT, on=True)
                is_settled = False
        if not is_settled:
            turns.settle_rules(fight)
        return is_settled
