"""What is wrong with an ability: a word that its game lacks, or a combination that could never be played.

The engine passes over such things in silence, so they are refused wherever an ability comes in.
"""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import records
from gm_companion.model.abilities.possibilities import (
    Carrier,
    can_avoid,
    can_end,
    carrier_of,
    has_other,
    possible_modifiers,
    possible_outcomes,
    possible_tests,
)
from gm_companion.model.abilities.records import (
    Ability,
    Amount,
    Clause,
    Condition,
    Cost,
    Counter,
    Effect,
    Modifier,
    Scope,
    When,
    Who,
)
from gm_companion.model.names import brief, fold, match
from gm_companion.model.records import Gear
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

Path = tuple[str | int, ...]

DEEPEST = 3
"""How many conditions may lie one within another, each given by a trigger of the one before."""

NAMING_FACTS = ("skill", "attribute", "kind", "tag", "rank", "is", "bears", "stands-in", "has")
_WHY_NO_SUCH_TEST: dict[When, str] = {
    "always": "What is always on is never rolled for.",
    "stance": "A stance can be taken with a check or by chance, and with no other roll.",
    "defence": "A defence rolls a check against the attack, or a chance. For a blow in return, add a counter.",
    "struck": "A hit cannot wait for this roll. Only a chance will do, or else make it a defence.",
}


class Fault(Struct, frozen=True):
    path: Path  # of field names and places in lists, from whatever was looked at down to the value at fault
    text: str
    is_slight: bool = False  # it can be played all the same, so an import may let it in


def of_ability(scene: Scene, ability: Ability) -> list[Fault]:
    return list(_Inspector(scene).ability(ability, ""))


def of_condition(scene: Scene, condition: Condition, *, terrain: bool = False) -> list[Fault]:
    """With `terrain`, as a hazard."""
    return list(_Inspector(scene).condition(condition, "hazard" if terrain else "condition"))


def of_effects(scene: Scene, effects: Iterable[Effect]) -> list[Fault]:
    """Those of a table's row, which are applied with no test to whoever the roll concerned."""
    row = Ability(who=records.TARGET, effects=tuple(effects))
    return list(_Inspector(scene).effects(row, ""))


def of_counters(counters: Iterable[Counter]) -> list[Fault]:
    found = []
    seen = set()
    for index, counter in enumerate(counters):
        if not counter.name:
            found.append(Fault((index, "name"), "A counter needs a name."))
        elif (fold(counter.name), counter.level) in seen:
            found.append(Fault((index, "name"), f"There is already a counter called {brief(counter.name)}."))
        seen.add((fold(counter.name), counter.level))
    return found


def of_gear(scene: Scene, gear: Gear) -> list[Fault]:
    found = list(_under(("counters",), of_counters(gear.counters)))
    for index, ability in enumerate(gear.abilities):
        found += _under(("abilities", index), of_ability(scene, ability))
    return found


def _under(path: Path, faults: Iterable[Fault]) -> Iterator[Fault]:
    return (replace(fault, path=(*path, *fault.path)) for fault in faults)


def _at(name: str, text: str, *, is_slight: bool = False) -> Fault:
    return Fault(tuple(name.split(".")), text, is_slight)


class _Inspector:
    """Each method yields faults whose paths begin at the value that it is given."""

    def __init__(self, scene: Scene, depth: int = 0) -> None:
        self._scene = scene
        self._game = scene.game
        self._vocabulary = scene.game.mechanics.vocabulary
        self._depth = depth  # how many conditions lie around what it looks at

    def _skills(self) -> Collection[str]:
        return self._game.mechanics.skills(self._scene)

    def _word(self, name: str, word: str, known: Collection[str], noun: str) -> Iterator[Fault]:
        """An empty word stands for the usual one."""
        if word and word not in known:
            yield _at(name, f'{self._game.title} has no {noun} called "{brief(word)}".')

    # Abilities

    def ability(self, ability: Ability, carrier: Carrier) -> Iterator[Fault]:
        vocabulary = self._vocabulary
        yield from self._word("kind", ability.kind, vocabulary.kinds, f"kind of {vocabulary.ability}")
        for fault in self._word("skill", ability.skill, self._skills(), "skill"):
            yield replace(fault, is_slight=True)
        yield from self._word("stage", ability.stage, vocabulary.stages, "stage")
        if ability.level and not vocabulary.level:
            yield _at("level", f"{self._game.title} has no levels.")
        yield from self._moment(ability, carrier)
        yield from self._cost(ability)
        yield from self._aim(ability)
        yield from self._test(ability)
        yield from self._scope(ability.only)
        if ability.when == "always":
            yield from self._always_on(ability)
        else:
            yield from _under(("effects",), self.effects(ability, carrier))
        yield from self._own_modifiers(ability)
        if ability.lasts:
            yield from self._carried(ability.abilities, carrier_of(ability))
        elif ability.abilities:
            yield _at("abilities", "Only a stance, a condition or what is always on lasts long enough for triggers.")

    def _moment(self, ability: Ability, carrier: Carrier) -> Iterator[Fault]:
        if ability.when in self._vocabulary.lacks:
            yield _at("when", f'{self._game.title} has no moment called "{ability.when}".')
        elif carrier and not ability.is_trigger:
            yield _at("when", f"What a {carrier} carries must be a trigger.")
        elif ability.when == "ends" and not can_end(carrier):
            yield _at("when", "Only a trigger within a stance or a unit's condition can go off as that ends.")
        if ability.watch:
            if not ability.is_trigger or ability.when == "ends" or carrier == "hazard":
                yield _at("watch", "This cannot be set off by what befalls others.")
            yield from _under(("watch",), self._reached(ability.watch, from_user=True))
        if ability.optional and (not ability.is_trigger or ability.when == "struck"):
            yield _at("optional", "Only a trigger that can wait for an answer is offered.")
        if ability.is_trigger and not (ability.effects or ability.test or ability.law):
            yield _at("law", "It would do nothing. Add an effect, or say what the GM is to be reminded of.")

    def _cost(self, ability: Ability) -> Iterator[Fault]:
        cost, energy = ability.cost, self._vocabulary.energy
        if (cost.energy or cost.later) and not energy:
            yield _at("cost.energy" if cost.energy else "cost.later", f"{self._game.title} has no Energy.")
        elif cost.energy and ability.when == "struck":
            yield _at("cost.energy", f"A hit cannot wait for {energy} to be paid. Make it a defence.")
        elif cost.later and ability.when != "used":
            yield _at("cost.later", f"Only what is simply used can be finished in a later {self._game.turn_word}.")

    def _always_on(self, ability: Ability) -> Iterator[Fault]:
        if ability.cost != Cost():
            yield _at("cost", "What is always on costs nothing.")
        if ability.who.pick != "self":
            yield _at("who", "What is always on is aimed at nobody. To reach others, make a change an aura.")
        if ability.only:
            yield _at("only", "What is always on cannot be limited as a whole. Limit each of its changes.")
        if ability.effects:
            yield _at("effects", "What is always on has no moment for an effect. Put the effect in a trigger.")

    def _aim(self, ability: Ability) -> Iterator[Fault]:
        who = ability.who
        if who.pick == "second":
            yield _at("who.pick", "Only an effect can befall a second unit.")
        elif who.pick == "target" and not has_other(ability):
            yield _at("who.pick", "There is no other unit in this moment.")
        elif who.pick == "self" and ability.test and ability.test.kind in ("attack", "opposed"):
            yield _at("who.pick", "This roll needs a target other than its user.")
        yield from _under(("who",), self._who(who))

    def _test(self, ability: Ability) -> Iterator[Fault]:
        test = ability.test
        if test is None:
            return
        attributes = self._vocabulary.attributes
        if test.kind not in possible_tests(ability.when):
            yield _at("test.kind", _WHY_NO_SUCH_TEST[ability.when])
        yield from self._word("test.attribute", test.attribute, attributes, "attribute")
        yield from self._word("test.against", test.against, [*attributes, *self._skills()], "attribute or skill")
        if test.kind in ("opposed", "save") and not test.against:
            yield _at("test.against", "Choose what the target rolls.")
        if test.kind == "chance" and not 1 <= test.number <= 100:
            yield _at("test.number", "A chance is from 1 to 100.")
        if test.rolls > 1 and test.kind != "attack":
            yield _at("test.rolls", "Only an attack is rolled several times.")

    def _own_modifiers(self, ability: Ability) -> Iterator[Fault]:
        possible = possible_modifiers(self._game, ability.when, carrier_of(ability))
        for index, modifier in enumerate(ability.modifiers):
            if modifier.what in self._game.modifiers and modifier.what not in possible:
                advice = "means nothing for one use. To make it last, give a condition"
                yield Fault(("modifiers", index), f'"{self._game.modifiers[modifier.what]}" {advice}.')
        yield from self._modifiers(ability.modifiers, carrier_of(ability))

    def _carried(self, abilities: Iterable[Ability], carrier: Carrier) -> Iterator[Fault]:
        for index, ability in enumerate(abilities):
            if ability.abilities:  # it is no trigger, or cannot carry these; either way there is no more to look at
                yield Fault(("abilities", index, "abilities"), "A trigger cannot carry triggers of its own.")
            else:
                yield from _under(("abilities", index), self.ability(ability, carrier))

    # Whom, and if

    def _who(self, who: Who) -> Iterator[Fault]:
        if who.pick not in ("self", "target"):
            yield from self._reached(who)
        elif who.only:
            yield _at("only", "There is only one unit here, and so nobody to leave out.")

    def _reached(self, who: Who, *, from_user: bool = False) -> Iterator[Fault]:
        if who.reach != "melee":  # which is the unit's own zone, in a game that makes nothing more of it
            yield from self._word("reach", who.reach, self._vocabulary.reaches, "reach")
        if from_user and who.around == "target":
            yield _at("around", "There is no target here to measure from.")
        yield from self._scope(who.only)
        for index, clause in enumerate(who.only):
            if clause.fact not in (*records.UNIT_FACTS, "round"):
                yield Fault(("only", index), "This is about a roll, and cannot tell one unit from another.")

    def _scope(self, scope: Scope) -> Iterator[Fault]:
        for index, clause in enumerate(scope):
            yield from _under(("only", index), self._clause(clause))

    def _clause(self, clause: Clause) -> Iterator[Fault]:
        vocabulary = self._vocabulary
        if clause.fact in NAMING_FACTS and not any(clause.names):
            yield _at("names", "Name at least one.")
        if clause.fact == "holds-zone" and not vocabulary.holds_zones:
            yield Fault((), f"Nobody holds ground in {self._game.title}.")
        words: dict[str, Iterable[str]] = {
            "skill": self._skills(),
            "attribute": vocabulary.attributes,
            "kind": (*vocabulary.kinds, *vocabulary.occasions),
            "rank": vocabulary.ranks,
        }
        if clause.fact in words:
            known = {fold(word) for word in words[clause.fact]}
            for name in clause.names:
                if fold(name) not in known:
                    yield from self._word("names", name, (), clause.fact)

    # What lasts

    def condition(self, condition: Condition, carrier: Carrier) -> Iterator[Fault]:
        if self._depth >= DEEPEST:
            yield Fault((), f"Conditions can lie at most {DEEPEST} deep within one another.")
            return
        if not condition.name:
            yield _at("name", f"A {carrier} needs a name.", is_slight=True)
        yield from self._modifiers(condition.modifiers, carrier)
        yield from _Inspector(self._scene, self._depth + 1)._carried(condition.abilities, carrier)

    def _modifiers(self, modifiers: Iterable[Modifier], carrier: Carrier) -> Iterator[Fault]:
        for index, modifier in enumerate(modifiers):
            yield from _under(("modifiers", index), self._modifier(modifier, carrier))

    def _modifier(self, modifier: Modifier, carrier: Carrier) -> Iterator[Fault]:
        if modifier.what in self._vocabulary.sheet_modifiers:
            yield from self._sheet_modifier(modifier, carrier)
        elif modifier.what not in self._game.modifiers:
            yield _at("what", f'{self._game.title} has no modifier called "{brief(modifier.what)}".')
        yield from self._word("attribute", modifier.attribute, self._vocabulary.attributes, "attribute")
        if modifier.once and (modifier.aura or not can_end(carrier)):
            yield _at("once", "Only a stance or a unit's condition can be used up, and never its aura.")
        elif modifier.once and modifier.what not in self._vocabulary.spent_by_use:
            yield _at("once", "No roll or blow uses this up. Give the condition a timer instead.")
        if modifier.aura:
            if carrier in ("", "hazard"):
                yield _at("aura", "Only a stance, a unit's condition or what is always on can have an aura.")
            elif modifier.aura.pick != "all":
                yield _at("aura.pick", "An aura is for all who are in its reach.")
            yield from _under(("aura",), self._reached(modifier.aura, from_user=True))
        yield from self._scope(modifier.only)

    def _sheet_modifier(self, modifier: Modifier, carrier: Carrier) -> Iterator[Fault]:
        label = self._vocabulary.sheet_modifiers[modifier.what]
        if carrier != "trait":
            yield _at("what", f"Only what is always on can change {label}.")
        for name in ("only", "aura", "attribute"):
            if getattr(modifier, name):
                yield _at(name, f"{label} is changed by a plain number, whatever the occasion.")

    # Effects

    def effects(self, ability: Ability, carrier: Carrier) -> Iterator[Fault]:
        for index, effect in enumerate(ability.effects):
            yield from _under((index,), self._effect(effect, ability, carrier))

    def _effect(self, effect: Effect, ability: Ability, carrier: Carrier) -> Iterator[Fault]:
        if effect.on not in possible_outcomes(ability):
            yield _at("on", "Its roll cannot come out that way." if ability.test else "With no roll, it cannot fail.")
        if effect.who:
            if effect.who.pick == "zones":
                yield _at("who.pick", f"Only the {self._vocabulary.ability} itself can be aimed at a place.")
            yield from _under(("who",), self._who(effect.who))
        yield from self._scope(effect.only)
        yield from self._values(effect)
        yield from self._place_in(ability, effect, carrier)

    def _place_in(self, ability: Ability, effect: Effect, carrier: Carrier) -> Iterator[Fault]:
        """What makes sense only in some abilities."""
        match effect:
            case records.Avoid() if not can_avoid(ability):
                yield Fault((), "There is no hit to avoid, except in a defence or as a hit is about to land.")
            case records.Avoid(instead=True) if not (ability.when == "struck" and ability.watch):
                yield _at("instead", "It can only take a hit that is about to land on another.")
            case records.Harm(critical=int()) if not (ability.is_attack and effect.on == "success"):
                yield _at("critical", "Only the hit of an attack can be critical.")
            case records.Harm(shared=True) if _is_for_one_roll_of_many(ability, effect):
                why = 'Each target is rolled for apart, and would take it all. Have it follow "either way".'
                yield _at("shared", why, is_slight=True)
            case records.Lift(name="") if not can_end(carrier):
                yield _at("name", "Name the condition, the stance or the tag that it ends.")
            case records.Move() if _goes_nowhere(ability, effect):
                yield _at("to", "It is there already. Choose another place, or another to move.", is_slight=True)
            case records.FollowUp(by_it=False) if _befallen(ability, effect).pick == "self":
                yield Fault((), "Its user cannot attack itself. Aim it at another.")

    def _values(self, effect: Effect) -> Iterator[Fault]:
        vocabulary = self._vocabulary
        yield from self._amount("amount", getattr(effect, "amount", 0))
        match effect:
            case records.Harm() | records.Heal():
                yield from self._of_a_pool(effect)
            case records.Give():
                yield from _under(("condition",), self.condition(effect.condition, "condition"))
            case records.Hazard():
                yield from _under(("condition",), self.condition(effect.condition, "hazard"))
            case records.Adjust() if effect.what not in vocabulary.adjustable:
                yield _at("what", f'{self._game.title} has no running number called "{brief(effect.what)}".')
            case records.Swing() if not vocabulary.holds_zones:
                yield Fault((), f"Nobody holds ground in {self._game.title}.")
            case records.Move(to="named", zone=""):
                yield _at("zone", f"Name the {self._game.zone_word}.")
            case records.Summon():
                yield from self._summon(effect)
            case records.Tally(counter=""):
                yield _at("counter", "Name the counter.")
            case records.Remind(text=""):
                yield _at("text", "Say what the GM is to be reminded of.")

    def _of_a_pool(self, effect: records.Harm | records.Heal) -> Iterator[Fault]:
        yield from self._word("pool", effect.pool, self._vocabulary.pools, "pool")
        if isinstance(effect.amount, int) and effect.amount < 0:
            yield _at("amount", "This cannot be less than 0.")

    def _amount(self, name: str, amount: Amount) -> Iterator[Fault]:
        if isinstance(amount, records.Formula):
            yield from self._word(name, amount.attribute, self._vocabulary.attributes, "attribute")

    def _summon(self, effect: records.Summon) -> Iterator[Fault]:
        """Its library entry is looked for only when it is played, since gear can travel ahead of its creature."""
        from gm_companion.model.commands.unit_fields import unit_fields  # the commands import this module

        if not (effect.name or effect.entry):
            yield _at("name", "Name what is summoned, or choose it from the library.")
        if isinstance(effect.copies, int) and effect.copies < 1:
            yield _at("copies", "At least one must come.")
        yield from self._amount("copies", effect.copies)
        for index, (name, text) in enumerate(effect.values.items()):
            try:
                field = match(name, unit_fields(self._scene), "field")
                field.form.read(text, field.label, self._scene)
            except Refusal as refusal:
                yield Fault(("values", index), str(refusal))


def _is_for_one_roll_of_many(ability: Ability, effect: Effect) -> bool:
    """Whether it befalls each of several targets by itself, as that one's roll settles."""
    rolls_for_each = ability.test is not None and ability.test.is_for_each_target
    is_on_targets = _befallen(ability, effect) is ability.who and ability.who.pick in ("several", "zones", "all")
    return rolls_for_each and is_on_targets and effect.on not in ("all", "always")


def _goes_nowhere(ability: Ability, move: records.Move) -> bool:
    mover = _befallen(ability, move)
    if move.to == "user":
        return mover.pick == "self"
    return move.to == "target" and mover is ability.who and mover.pick in ("self", "target", "one")


def _befallen(ability: Ability, effect: Effect) -> Who:
    return effect.who if effect.who and effect.who.pick != "target" else ability.who
