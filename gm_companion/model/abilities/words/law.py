"""What an ability does, in whole sentences.

Its user is `it` until someone else has been named, and `the user` from then on wherever `it` could be taken for them.
"""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from gm_companion.model.abilities import records
from gm_companion.model.abilities.records import Ability, Condition, Effect
from gm_companion.model.abilities.words import conditions, effects, heading, modifiers, moments, rolls, targets
from gm_companion.model.abilities.words.effects import Voice
from gm_companion.model.abilities.words.grammar import aside, capitalised, sentence, spaced
from gm_companion.model.abilities.words.lexicon import Lexicon
from gm_companion.model.abilities.words.moments import Carrier

_AIMED = ("one", "several", "zones", "all", "second")


def _has_many_targets(ability: Ability) -> bool:
    who = ability.who
    return who.pick in ("zones", "all") or (who.pick == "several" and who.count > 1)


def _names_others(effect: Effect) -> bool:
    return effect.who is not None and effect.who.pick not in ("self", "target")


def _voice(lexicon: Lexicon, ability: Ability, carrier: Carrier) -> Voice:
    who = ability.who
    user = "the bearer" if carrier.name or ability.is_trigger else "the user"
    if who.pick == "self":
        subjects = {effect.who if _names_others(effect) else None for effect in ability.effects}
        is_alone = len(subjects) <= 1 and not (ability.watch or any(each.of == "other" for each in ability.only))
        name = "it" if is_alone else user
        return Voice(user=name, target=name, carrier=carrier.name)
    zones = ""
    if who.pick == "zones":
        zones = f"that {lexicon.zone}" if who.count == 1 else f"each of those {lexicon.zone}s"
    target = moments.other_in(ability) if who.pick == "target" else "the target"
    return Voice(user=user, target=target, zones=zones, carrier=carrier.name)


def _voice_for(ability: Ability, outcome: records.Outcome, voice: Voice, *, harms: bool) -> Voice:
    """An outcome of one roll befalls that roll's target, and any other them all. `harms` is if a success does."""
    test = ability.test
    is_of_one_roll = test is not None and test.is_for_each_target and outcome not in ("all", "always")
    if _has_many_targets(ability) and not is_of_one_roll:
        voice = replace(voice, target=effects.EACH_TARGET)
    return replace(voice, has_harmed=harms and test is not None and outcome in ("critical", "all"))


def _changes_come_first(ability: Ability) -> bool:
    """With no roll to bear on, the modifiers of one use can only bear on its harm, and so follow it."""
    return ability.test is not None or ability.lasts or ability.when == "defence"


def _can_introduce_target(ability: Ability) -> bool:
    """Whether its first effect can say whom it is aimed at, as in `One ally in its zone heals 1 Wound`."""
    is_rolled_at_them = ability.test is not None and (ability.test.is_for_each_target or ability.when == "defence")
    if is_rolled_at_them or not ability.effects or (ability.modifiers and _changes_come_first(ability)):
        return False
    first = ability.effects[0]
    if any(effects.is_on_target(each) and each.on != first.on for each in ability.effects):
        return False
    return isinstance(first, effects.ON_A_UNIT) and effects.is_on_target(first) and not first.only


def _is_only_for_ground(ability: Ability) -> bool:
    """Aimed at zones, and at none of the units in them."""
    on_ground = records.Hazard | records.Swing | records.Summon
    is_rolled_at_units = ability.test is not None and ability.test.is_for_each_target
    effects_are = all(isinstance(effect, on_ground) and effect.who is None for effect in ability.effects)
    return ability.who.pick == "zones" and bool(ability.effects) and effects_are and not is_rolled_at_units


def _outcomes(lexicon: Lexicon, ability: Ability, voice: Voice, introduction: str) -> Iterator[str]:
    harms = any(isinstance(each, records.Harm) and each.on == "success" and not each.who for each in ability.effects)
    for lead, grouped in groupby(ability.effects, lambda effect: rolls.outcome(lexicon, ability, effect.on)):
        group = list(grouped)
        spoken = replace(_voice_for(ability, group[0].on, voice, harms=harms), introduction=introduction)
        introduction = ""
        if not lead and ability.when == "stance":
            lead = "as the stance is taken"
        yield spaced(lead, effects.told(lexicon, group, spoken), by=", ")


def _statements(lexicon: Lexicon, ability: Ability, carrier: Carrier) -> list[str]:
    """In their order. Those whose subject is the user have it only in a trigger, after its moment."""
    who, test = ability.who, ability.test
    subject = "it" if ability.is_trigger else ""
    if ability.watch and ability.is_trigger:
        subject = "the bearer"
    whom = targets.picked(lexicon, who, user="it", target=moments.other_in(ability))
    found, introduction = [], ""
    if _is_only_for_ground(ability):
        whom = targets.picked_zones(lexicon, who, user="it", target=moments.other_in(ability))
    if who.pick in _AIMED and _can_introduce_target(ability):
        introduction = whom
    elif who.pick in _AIMED and not (test and test.is_for_each_target):
        found.append(f"targets {whom}")
    if test:
        found.append(rolls.test_of(lexicon, ability, "itself" if whom == "it" else whom))
    found = [spaced(subject, ", and ".join(found))] if found else []
    changes = "; ".join(modifiers.phrases(lexicon, ability.modifiers, this_use=not ability.lasts))
    if changes and ability.when == "defence":
        changes = f"against that hit: {changes}" if test else f"against one hit: {changes}"
    outcomes = list(_outcomes(lexicon, ability, _voice(lexicon, ability, carrier), introduction))
    if ability.is_trigger and not (test or ability.effects):
        outcomes = [effects.reminder(ability.law if carrier.name else "")]
    rest = (changes, *outcomes) if _changes_come_first(ability) else (*outcomes, changes)
    return [*found, *filter(None, rest)]


def _sentences(lexicon: Lexicon, ability: Ability, carrier: Carrier, terms: str = "") -> list[str]:
    """`terms` are what a carried trigger has in place of a heading."""
    other = "the target" if ability.who.pick in _AIMED and not ability.is_trigger else moments.other_in(ability)
    opening = moments.opening(lexicon, ability, carrier, other)
    statements = _statements(lexicon, ability, carrier)
    if ability.is_trigger:
        opening = spaced(opening, aside("optional" if ability.optional else "", terms))
        statements[0] = f"{opening}, {statements[0]}"
    elif opening:
        statements.insert(0, f"only {opening}")
    return [sentence(each) for each in statements]


def carried(lexicon: Lexicon, trigger: Ability, carrier: Carrier) -> list[str]:
    """A trigger that comes with a stance, a trait or a condition."""
    terms = spaced(
        heading.own_kind(lexicon, trigger),
        *heading.labels(lexicon, trigger),
        heading.cost(lexicon, trigger),
        by=", ",
    )
    return _sentences(lexicon, trigger, carrier, terms)


def _glosses(lexicon: Lexicon, abilities: records.Abilities) -> Iterator[str]:
    """The triggers of each condition that these give, under its name. In the sentence they would be too deep."""
    for ability in abilities:
        yield from _glosses(lexicon, ability.abilities)
        yield from glosses_of(lexicon, ability.effects)


def glosses_of(lexicon: Lexicon, given: records.Effects) -> Iterator[str]:
    for effect in given:
        if isinstance(effect, records.Give | records.Hazard) and effect.condition.abilities:
            name, is_hazard = conditions.name_of(effect.condition), isinstance(effect, records.Hazard)
            label = f"{name}, for each unit in its {lexicon.zone}" if is_hazard else name
            yield f"{capitalised(label)}: {' '.join(triggers_of(lexicon, effect.condition, is_hazard=is_hazard))}"


def triggers_of(lexicon: Lexicon, condition: Condition, *, is_hazard: bool = False) -> list[str]:
    carrier = Carrier(condition.name or "the condition", is_hazard)
    told = [each for trigger in condition.abilities for each in carried(lexicon, trigger, carrier)]
    return [*told, *_glosses(lexicon, condition.abilities)]


def does(lexicon: Lexicon, ability: Ability) -> str:
    carrier = Carrier("the stance" if ability.when == "stance" else "this trait")
    sentences = _sentences(lexicon, ability, Carrier())
    sentences += [each for trigger in ability.abilities for each in carried(lexicon, trigger, carrier)]
    return " ".join((*sentences, *_glosses(lexicon, (ability,))))
