"""How abilities work in Exigency: its words for them, and what HP and MP make of their effects."""

from collections.abc import Sequence

from gm_companion.model.abilities import amounts, counters, triggers
from gm_companion.model.abilities.mechanics import Choice, Mechanics
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import FollowUp, Harm, Heal, Play
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.vocabulary import Vocabulary
from gm_companion.model.exigency import harm
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, OUT, Unit
from gm_companion.model.messages import Message
from gm_companion.model.records import Zone

VOCABULARY = Vocabulary(
    ability="ability",
    kinds={"action": "Action", "psionic": "Psionic"},
    occasions={"attack": "Attack", "check": "Check", "save": "Save"},
    attributes={name: name for name in ATTRIBUTES},
    stages={},
    ranks={},
    reaches={"zone": "its own area", "near": "touching areas", "two": "two areas", "far": "any area"},
    pools={"HP": "HP", "MP": "MP"},
    adjustable={},
    zone_kinds={},
    sheet_modifiers={},
    modifier_words={},
    lacks=("lull", "defence", "defended"),
)


class ExigencyMechanics(Mechanics[Fight, Unit, Zone]):
    vocabulary = VOCABULARY

    def skills(self, scene: Fight) -> Sequence[str]:
        return list(scene.specialities())

    def attribute(self, scene: Fight, unit: Unit, name: str) -> int:
        return next((scene.character(unit).attribute(each) for each in ATTRIBUTES if each == name), 0)

    def health(self, scene: Fight, unit: Unit) -> tuple[int, int]:
        return scene.left(unit, "HP"), scene.most(unit, "HP")

    def has_acted(self, scene: Fight, unit: Unit) -> bool:
        return unit.done == scene.encounter.round

    def harm(self, scene: Fight, unit: Unit, effect: Harm, blow: Occasion) -> int:
        amount = amounts.adjusted_harm(scene, unit, amounts.roll(scene, effect.amount, blow.play), blow)
        harm.take(scene, unit, "MP" if effect.pool == "MP" else "HP", amount, ())
        return amount

    def heal(self, scene: Fight, unit: Unit, effect: Heal, amount: int) -> None:
        harm.heal(scene, unit, "MP" if effect.pool == "MP" else "HP", amount)

    def adjust(self, scene: Fight, unit: Unit, what: str, amount: int) -> None:
        return

    def flee(self, scene: Fight, unit: Unit) -> None:
        harm.set_lot(scene, unit, OUT, on=True)

    def follow_ups(self, scene: Fight, play: Play, effect: FollowUp, target: Unit) -> list[Choice]:
        return []

    def objections_to_trigger(self, scene: Fight, unit: Unit, known: Known, play: Play) -> Sequence[Message]:
        return ()

    def play_trigger(self, scene: Fight, known: Known, play: Play) -> None:
        counters.spend(scene, scene.units[play.user], play.ability)
        triggers.play_untested(scene, play)
