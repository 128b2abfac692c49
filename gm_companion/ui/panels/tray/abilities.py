"""What a tray's button shows of an ability, in any game."""

from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Ability, Adjust, Formula, Harm, Heal, Summon, Tally, Who
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.ui.widgets.card_marks import CardKind


def card_of(ability: Ability) -> CardKind:
    """The colour of its card. What is none of the others is white, as an aptitude is."""
    if ability.kind == "kata":
        return "kata"
    if ability.kind == "tactic":
        return "tactic"
    if ability.when == "stance":
        return "stance"
    if ability.when in ("defence", "defended"):
        return "defence"
    return "attack" if ability.is_attack else "aptitude"


def badge_of(scene: Scene, unit: Unit, ability: Ability) -> str:
    """Uses left as `1/2`, and what is left of its counter as `×3`."""
    found = []
    if limit := counters.limit(scene, ability):
        found.append(f"{counters.uses_left(scene, unit, ability)}/{limit[0]}")
    if ability.cost.counter:
        found.append(f"×{counters.left(scene, unit, ability.cost.counter) or 0}")
    return " ".join(found)


def limits_in_words(scene: Scene, unit: Unit, ability: Ability) -> str:
    """What the badge stands for."""
    found = []
    if limit := counters.limit(scene, ability):
        most, period = limit
        until = {"rest": "until a Rest", "turn": f"this {scene.game.turn_word}"}.get(period, f"this {period}")
        found.append(f"Uses left {until}: {counters.uses_left(scene, unit, ability)} of {most}.")
    if counter := ability.cost.counter:
        found.append(f"{counter} left: {counters.left(scene, unit, counter) or 0}.")
    return " ".join(found)


def rolls_amounts(ability: Ability) -> bool:
    """Whether dice decide how much one of its effects does."""
    amounts = [effect.amount for effect in ability.effects if isinstance(effect, Harm | Heal | Adjust | Tally)]
    amounts += [effect.copies for effect in ability.effects if isinstance(effect, Summon)]
    return any(isinstance(amount, Formula) and amount.dice for amount in amounts)


def needs_picking(scene: Scene, who: Who) -> bool:
    """False where the tray's one target, or nobody at all, says whom it is for."""
    if who.pick == "zones":
        return bool(scene.zones)
    return who.pick == "several" or (who.pick == "one" and who.side != "enemies")
