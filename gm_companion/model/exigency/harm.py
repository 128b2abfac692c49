"""HP and MP, injuries, and being put out of the fight."""

from msgspec.structs import replace

from gm_companion.model.abilities import triggers
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.aftermath import deeds
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import DEAD, GROUPS, OUT, Attribute, Character, Lot, Pool, Unit
from gm_companion.model.names import possessive
from gm_companion.model.records import Prompt
from gm_companion.model.refusal import Refusal
from gm_companion.model.views import Question
from gm_companion.model.wording import Remark, Remarks


def set_lost(fight: Fight, unit: Unit, pool: Pool, amount: int) -> None:
    lost = fight.character(unit).lost | {pool: amount}
    fight.edit(fight.character(unit), lost={name: value for name, value in lost.items() if value > 0})


def set_injuries(fight: Fight, unit: Unit, attribute: Attribute, amount: int) -> None:
    injuries = fight.character(unit).injuries | {attribute: amount}
    fight.edit(fight.character(unit), injuries={name: value for name, value in injuries.items() if value > 0})


def take(fight: Fight, unit: Unit, pool: Pool, amount: int, working: Remarks, blow: Occasion) -> int:
    """Returns how many injuries it brings. `blow` is the occasion as the unit sees it."""
    most = fight.most(unit, pool)
    before = fight.left(unit, pool)
    after = before - amount
    set_lost(fight, unit, pool, most - after)
    fight.say("harm", unit, what=pool, amount=amount, remarks=(*working, Remark("pool", (before, after), pool)))
    deeds.note_harm(fight, unit, amount, by=deeds.dealer_of(fight, unit, blow))
    if blow.other not in (0, unit.id) and "felled" in fight.watchers.triggers:
        fight.edit(unit, harmed_by=blow.other)
    if pool == "HP" and before > 0 >= after:
        triggers.about_to_fall(fight, unit, blow)
        after = fight.left(unit, pool)  # healing that comes at once spares it the injuries
    step = fight.game.rules.injury_step
    injuries = max(0, max(0, -after) // step - max(0, -before) // step)  # one for each full step below 0
    if amount > most:
        injuries += 1
    injuries = min(injuries, _points(fight.character(unit), pool))
    if injuries:
        fight.say("injury-due", unit, amount=injuries)
        _owe(fight, unit, pool, injuries)
    return injuries


def heal(fight: Fight, unit: Unit, pool: Pool, amount: int) -> int:
    lost = fight.character(unit).lost.get(pool, 0)
    amount = min(amount, lost)
    if amount:
        set_lost(fight, unit, pool, lost - amount)
        fight.say("heal", unit, what=pool, amount=amount)
    return amount


def mend(fight: Fight, unit: Unit, attribute: Attribute, amount: int) -> int:
    injured = fight.character(unit).injured(attribute)
    amount = min(amount, injured)
    if amount:
        set_injuries(fight, unit, attribute, injured - amount)
        fight.say("heal", unit, what=attribute, amount=amount)
    return amount


def impair(fight: Fight, unit: Unit, attribute: Attribute, amount: int) -> None:
    """Injures an attribute, as far as it has points to lose."""
    character = fight.character(unit)
    was = character.attribute(attribute)
    for now in reversed(range(max(0, was - amount), was)):
        set_injuries(fight, unit, attribute, character.sheet.attribute(attribute) - now)
        fight.say("injury", unit, what=attribute, remarks=(Remark("change", (now + 1, now)),))


def _points(character: Character, pool: Pool) -> int:
    """How many more injuries the body or the mind can take."""
    return sum(map(character.attribute, GROUPS[pool]))


def _pool(prompt: Prompt) -> Pool:
    return "HP" if prompt.what == "HP" else "MP"


def _owe(fight: Fight, unit: Unit, pool: Pool, injuries: int) -> None:
    """One prompt counts all that a unit owes in body or in mind."""
    prompts = fight.encounter.prompts
    owed = [prompt for prompt in prompts if (prompt.kind, prompt.unit, prompt.what) == ("injury", unit.id, pool)]
    others = [prompt for prompt in prompts if prompt not in owed]
    injuries += sum(prompt.number for prompt in owed)
    fight.edit(fight.encounter, prompts=(*others, Prompt("injury", unit.id, number=injuries, what=pool)))


def question(fight: Fight, prompt: Prompt) -> Question:
    character = fight.character(fight.units[prompt.unit])
    sound = character.sound(_pool(prompt))
    values = ", ".join(f"{name} {character.attribute(name)}" for name in sound)
    owed = f"{prompt.number} injuries are owed. " if prompt.number > 1 else ""
    return Question(
        "Injury", f"{owed}Which of {possessive(character.name)} attributes loses a point?\nNow {values}.", sound
    )


def injure(fight: Fight, prompt: Prompt, choice: int) -> None:
    unit = fight.units[prompt.unit]
    character = fight.character(unit)
    attribute = character.sound(_pool(prompt))[choice]
    impair(fight, unit, attribute, 1)
    if prompt.number > 1:
        _owe(fight, unit, _pool(prompt), prompt.number - 1)


def state_of(character: Character) -> Lot:
    if character.lot:
        return character.lot
    return OUT if character.fallen else ""


def set_lot(fight: Fight, unit: Unit, lot: Lot, *, on: bool) -> None:
    character = fight.character(unit)
    if not on and state_of(character) != lot:
        raise Refusal(f"{character.name} is not {lot.lower()}.")
    if not on and lot == OUT and character.broken():
        raise Refusal(f"{character.name} has a body or mind wholly at 0. Heal one of those attributes first.")
    fight.edit(character, lot=lot if on else "")


def flee(fight: Fight, unit: Unit) -> None:
    """It is out of the fight, but nobody has felled it."""
    fight.edit(fight.character(unit), lot=OUT, fallen=True)
    fight.say("flees", unit)
    deeds.note_flight(fight, unit)


def update_standing(fight: Fight, unit: Unit) -> None:
    character = fight.character(unit)
    fallen = bool(character.lot) or character.broken()
    if fallen == character.fallen:
        return
    fight.edit(character, fallen=fallen)
    fight.say("out" if fallen else "back", unit)
    if fallen:
        deeds.note_fall(fight, unit)
        fight.notice("fallen", unit, Occasion(other=unit.harmed_by))
        if feller := fight.units.get(unit.harmed_by):
            fight.notice("felled", feller, Occasion(other=unit.id))
            fight.edit(unit, harmed_by=0)


def settle(fight: Fight) -> None:
    """Many commands can change an attribute, so who stands is worked out here, after each of them."""
    for unit in fight.units.values():
        update_standing(fight, unit)
    if fight.encounter.prompts:
        owed = [prompt if prompt.play else _still_owed(fight, prompt) for prompt in fight.encounter.prompts]
        fight.edit(fight.encounter, prompts=tuple(prompt for prompt in owed if prompt))


def _still_owed(fight: Fight, prompt: Prompt) -> Prompt | None:
    """A fallen party member's injuries still matter. Those of anyone else who has fallen do not."""
    unit = fight.units[prompt.unit]
    character = fight.character(unit)
    owed = min(prompt.number, _points(character, _pool(prompt)))
    if not owed or character.lot == DEAD or (character.fallen and not fight.in_party(unit)):
        return None
    return replace(prompt, number=owed)
