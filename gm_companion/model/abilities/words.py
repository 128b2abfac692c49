"""An ability in words. Its Law line is written from its data, so the two cannot disagree."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from gm_companion.model.abilities import records
from gm_companion.model.abilities.records import (
    Ability,
    Amount,
    Clause,
    Condition,
    Counter,
    Effect,
    Modifier,
    Outcome,
    Scope,
    When,
    Who,
)
from gm_companion.model.log import signed

if TYPE_CHECKING:
    from gm_companion.model.game import Game

MOMENTS: Mapping[When, str] = {
    "hit": "when {who} hits",
    "missed": "when {who} misses",
    "felled": "when {who} fells another",
    "struck": "when a hit is about to land on {who}",
    "defended": "when {who} stops a hit",
    "unscathed": "when an attack misses {who}",
    "wounded": "when {who} is wounded",
    "falling": "when {who} is about to fall",
    "fallen": "when {who} falls",
    "entered": "when {who} enters a {zone}",
    "turn-start": "as {whose} {turn} begins",
    "turn-end": "as {whose} {turn} ends",
    "lull": "in each Lull",
    "round": "as each round begins",
    "fight": "as a fight begins",
    "ends": "when it ends",
}


def _joined(words: Iterable[str], last: str = "and") -> str:
    *first, final = [word for word in words if word] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}." if text else ""


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


class Words:
    """For one game."""

    def __init__(self, game: "Game[Any]") -> None:
        self._game = game
        self._vocabulary = game.mechanics.vocabulary

    def law(self, ability: Ability) -> str:
        """All that the data says, in sentences. The ability's own `law` text is not part of it."""
        return " ".join(filter(None, (_sentence(self.heading(ability)), self.does(ability))))

    def heading(self, ability: Ability) -> str:
        """Such as `Kata, 4 Energy, once a round`."""
        return ", ".join(filter(None, (self.sort_of(ability), self.cost(ability), self.needs(ability))))

    def sort_of(self, ability: Ability) -> str:
        """Such as `Kata` or `Stance`. One of the usual kind is called for what it does."""
        usual, label = next(iter(self._vocabulary.kinds.items()))
        is_usual = ability.kind in ("", usual)
        kind = label if is_usual else self._vocabulary.kinds.get(ability.kind, ability.kind)
        if ability.when in ("stance", "defence"):
            return ability.when.title() if is_usual else f"{kind} ({ability.when})"
        if ability.when == "always":
            return "Always on" if is_usual else kind
        return "Attack" if is_usual and ability.is_attack and not ability.is_trigger else kind

    def cost(self, ability: Ability) -> str:
        cost = ability.cost
        words = []
        if cost.energy or cost.later:
            amount = f"{cost.energy} + {cost.later}" if cost.later else str(cost.energy)
            words.append(f"{amount} {self._vocabulary.energy}")
        if cost.counter:
            words.append(f"{cost.amount} {cost.counter}")
        limit = self._game.mechanics.usual_uses(ability) if cost.uses is None else (cost.uses, cost.per)
        if limit and limit[0]:
            words.append(f"{_times(limit[0])} {self.period(limit[1])}")
        return ", ".join(words)

    def period(self, period: str) -> str:
        return "between Rests" if period == "rest" else f"a {self._game.turn_word if period == 'turn' else period}"

    def needs(self, ability: Ability) -> str:
        stage = self._vocabulary.stages.get(ability.stage, "") if ability.skill else ""
        level = f"{self._vocabulary.level} {ability.level}" if ability.level > 1 else ""
        needed = _joined((f"{stage} {ability.skill}" if stage and ability.stage != "untrained" else "", level))
        return f"needs {needed}" if needed else ""

    def does(self, ability: Ability) -> str:
        """What it does, without its kind and its cost."""
        opening = ", ".join(filter(None, (self.moment(ability), self.scope(ability.only))))
        action = self._test(ability) or self._aim(ability)
        modifiers = "; ".join(map(self.modifier, ability.modifiers))
        sentences = [action, modifiers, *self._outcomes(ability)]
        sentences = [each for each in sentences if each]
        if opening and sentences:
            sentences[0] = f"{opening}: {sentences[0]}"
        elif opening:
            sentences = [opening]
        return " ".join([*map(_sentence, sentences), *map(self.carried, ability.abilities)])

    def carried(self, trigger: Ability) -> str:
        """A trigger that comes with a stance, a trait or a condition."""
        cost = self.cost(trigger)
        return f"{self.does(trigger).removesuffix('.')} ({cost})." if cost else self.does(trigger)

    def moment(self, ability: Ability) -> str:
        who = self.who(ability.watch, single=True) if ability.watch else "it"
        whose = f"{who}'s" if ability.watch else "its"
        game = self._game
        return MOMENTS.get(ability.when, "").format(who=who, whose=whose, zone=game.zone_word, turn=game.turn_word)

    def _aim(self, ability: Ability) -> str:
        return "" if ability.who.pick in ("self", "target") else f"on {self.who(ability.who)}"

    def _rolled(self, ability: Ability) -> str:
        test = ability.test
        assert test
        named = " + ".join(filter(None, (self._label(test.attribute), ability.skill)))
        return " ".join(filter(None, (named, signed(test.modifier) if test.modifier else "")))

    def _label(self, name: str) -> str:
        return self._vocabulary.attributes.get(name, name)

    def _test(self, ability: Ability) -> str:
        test = ability.test
        if test is None:
            return ""
        rolled, whom = self._rolled(ability), self.who(ability.who)
        using = f" ({rolled})" if rolled else ""
        if test.kind == "attack":
            return f"{f'{test.rolls} attacks' if test.rolls > 1 else 'an attack'} on {whom}{using}"
        if test.kind == "opposed":
            return f"{rolled or 'a check'} opposed by the {self._label(test.against)} of {whom}"
        if test.kind == "save":
            return f"a {self._label(test.against)} save against {test.number} for {whom}"
        if test.kind == "chance":
            made = f"a chance of {test.number} in 100"
        elif ability.when == "defence":
            made = f"stops a hit if its roll{using} reaches the attack's"
        else:
            made = f"a check against {test.number}{using}"
        return ", ".join(filter(None, (made, self._aim(ability))))

    def outcome(self, ability: Ability, outcome: Outcome) -> str:
        """How this ability's test comes out that way."""
        kind = ability.test.kind if ability.test else ""
        if outcome == "always" or not kind:
            return "in any case" if kind else ""
        by_kind = {
            "attack": ("on a hit", "on a miss", "on a critical hit", "on a fumble", "if all hit"),
            "opposed": ("on a win", "on a loss", "on a critical win", "on a fumble", "if all are won"),
            "save": ("if it fails", "if it saves", "if it fumbles", "on a critical save", "if all fail"),
        }
        usual = ("on a success", "on a failure", "on a critical success", "on a fumble", "on a success")
        return by_kind.get(kind, usual)[("success", "failure", "critical", "fumble", "all").index(outcome)]

    def _outcomes(self, ability: Ability) -> list[str]:
        by_outcome: dict[str, list[str]] = {}
        for effect in ability.effects:
            by_outcome.setdefault(self.outcome(ability, effect.on), []).append(self.effect(effect))
        return [", ".join(filter(None, (lead, "; ".join(words)))) for lead, words in by_outcome.items()]

    def who(self, who: Who, *, single: bool = False) -> str:
        """With `single`, any one of them."""
        if who.pick in ("self", "target"):
            return "itself" if who.pick == "self" else "the other"
        one, many = {"enemies": ("enemy", "enemies"), "allies": ("ally", "allies"), "any": ("unit", "units")}[who.side]
        if who.not_self and who.side != "enemies":
            one, many = f"other {one}", f"other {many}"
        zone = self._game.zone_word
        noun = {
            "one": f"one {one}",
            "second": f"a second {one}",
            "several": f"up to {who.count} {many}",
            "zones": f"all {many} in one {zone}" if who.count == 1 else f"all {many} in up to {who.count} {zone}s",
            "all": f"all {many}",
        }[who.pick]
        if single:
            noun = f"any {one}"
        narrowing = _joined(self._about(clause) for clause in who.only)
        return " ".join(filter(None, (noun, self._reach(who), f"that {narrowing}" if narrowing else "")))

    def _reach(self, who: Who) -> str:
        zone = self._game.zone_word
        whose = "the target's" if who.around == "target" else "its"
        return {
            "zone": f"in {whose} {zone}",
            "melee": "in melee reach",
            "near": f"in {whose} {zone} or one that touches it",
            "two": f"within two {zone}s",
            "far": "anywhere",
        }[who.reach]

    def scope(self, scope: Scope) -> str:
        return _joined(map(self.clause, scope))

    def clause(self, clause: Clause) -> str:
        if clause.fact in records.UNIT_FACTS:
            return f"if {'it' if clause.of == 'self' else 'the other'} {self._about(clause)}"
        if clause.fact == "round":
            return f"before round {clause.number}" if clause.negated else f"from round {clause.number}"
        vocabulary = self._vocabulary
        labels = {**vocabulary.attributes, **vocabulary.kinds, **vocabulary.occasions}
        names = _joined((name if clause.fact == "tag" else labels.get(name, name) for name in clause.names), "or")
        words = "on a critical" if clause.fact == "critical" else f"for {names}"
        return f"except {words}" if clause.negated else words

    def _about(self, clause: Clause) -> str:
        """What is said of a unit, such as `is yoma`."""
        names = _joined((self._vocabulary.ranks.get(name, name) for name in clause.names), "or")
        pool = next(iter(self._vocabulary.pools.values()))
        zone = self._game.zone_word
        so, not_so = {
            "bears": (f"bears {names}", f"does not bear {names}"),
            "stands-in": (f"stands in {names}", f"does not stand in {names}"),
            "holds-zone": (f"is in a {zone} that its side holds", f"is in a {zone} that its side does not hold"),
            "hurt": (f"is down to half its {pool}", f"has over half its {pool}"),
            "left": (f"has {clause.number} {pool} or fewer", f"has over {clause.number} {pool}"),
            "has": (f"has {clause.number} {names} or more", f"has fewer than {clause.number} {names}"),
        }.get(clause.fact, (f"is {names}", f"is not {names}"))
        return not_so if clause.negated else so

    def modifier(self, modifier: Modifier) -> str:
        game = self._game
        label = game.modifiers.get(modifier.what) or self._vocabulary.sheet_modifiers.get(modifier.what, modifier.what)
        words = [label if modifier.what in game.switches else f"{label} {signed(modifier.amount)}"]
        if template := self._vocabulary.modifier_words.get(modifier.what):
            words = [template.format(amount=modifier.amount, signed=signed(modifier.amount))]
        if modifier.aura:
            words.append(f"for {self.who(modifier.aura)}")
        words += [self.scope(modifier.only), "(once)" if modifier.once else ""]
        return " ".join(filter(None, words))

    def amount(self, amount: Amount, *, with_sign: bool = False) -> str:
        if isinstance(amount, int):
            return signed(amount) if with_sign else str(amount)
        dice = f"{amount.dice}d{amount.sides}" if amount.dice else ""
        text = "+".join(filter(None, (dice, str(amount.bonus or ""), self._label(amount.attribute)))) or "0"
        return ("+" if with_sign else "") + text.replace("+-", "−")

    def _of_pool(self, amount: Amount, pool: str) -> str:
        pools = self._vocabulary.pools
        label = pools.get(pool) or next(iter(pools.values()))
        return f"{self.amount(amount)} {label.removesuffix('s') if amount == 1 else label}"

    def duration(self, condition: Condition, anchor: str = "bearer") -> str:
        turn = self._game.turn_word
        whose = "the user's" if anchor == "user" else "its"
        rounds = max(1, condition.rounds)
        lasts = {
            "fight": "for the fight",
            "rounds": "for 1 round" if rounds == 1 else f"for {rounds} rounds",
            "breath": f"until {whose} next {turn}",
            "turn-end": f"until {whose} {turn} ends",
            "next-turn-end": f"until {whose} next {turn} ends",
            "lifted": "until lifted",
        }[condition.ends]
        return f"{lasts}, from next round" if condition.waits else lasts

    def condition(self, condition: Condition) -> str:
        """What it does while it lasts."""
        carried = [self.carried(each).removesuffix(".") for each in condition.abilities]
        return "; ".join([*(self.modifier(each) for each in condition.modifiers if each.amount), *carried])

    def _named_condition(self, condition: Condition, anchor: str = "bearer") -> str:
        does = self.condition(condition)
        return " ".join(filter(None, (condition.name, f"({does})" if does else "", self.duration(condition, anchor))))

    def effect(self, effect: Effect) -> str:
        whom = ""
        if effect.who and effect.who.pick == "self":
            whom = "for the user"
        elif effect.who and effect.who.pick != "target":
            whom = f"for {self.who(effect.who)}"
        return " ".join(filter(None, (self._on_unit(effect) or self._on_others(effect), whom, self.scope(effect.only))))

    def _on_unit(self, effect: Effect) -> str:
        match effect:
            case records.Harm():
                return self._harm(effect)
            case records.Heal():
                return f"heals {self._of_pool(effect.amount, effect.pool)}"
            case records.Give():
                return self._named_condition(effect.condition, effect.anchor) + (
                    " on the weapon" if effect.on_weapon else ""
                )
            case records.Lift():
                return f"ends {effect.name}" if effect.name else "it ends"
            case records.Adjust():
                return f"{self._vocabulary.adjustable.get(effect.what, effect.what)} {self.amount(effect.amount, with_sign=True)}"
            case records.Tally():
                return f"{effect.counter} {self.amount(effect.amount, with_sign=True)}"
            case records.LoseTurn():
                return "a round is lost"
            case records.Flee():
                return "flight from the fight"
        return ""

    def _harm(self, effect: records.Harm) -> str:
        words = self._of_pool(effect.amount, effect.pool)
        asides = [*effect.tags]
        if effect.critical is not None:
            asides.append(f"{effect.critical} on a critical hit")
        if effect.shared:
            asides.append("in all")
        if effect.sure:
            asides.append("which nothing lessens")
        return f"{words} ({', '.join(asides)})" if asides else words

    def _on_others(self, effect: Effect) -> str:
        zone = self._game.zone_word
        match effect:
            case records.Swing():
                return f"{'own' if effect.side == 'allies' else 'enemy'} Domination there {signed(effect.amount)}"
            case records.Move():
                to = {
                    "touching": f"a touching {zone}",
                    "any": f"any {zone}",
                    "user": f"the user's {zone}",
                    "target": f"the target's {zone}",
                    "home": f"its side's starting {zone}",
                    "named": self._vocabulary.zone_kinds.get(effect.zone, effect.zone),
                }
                return f"a move to {to[effect.to]}"
            case records.Summon():
                return self._summon(effect)
            case records.Hazard():
                return f"{self._named_condition(effect.condition)} in the {zone}"
            case records.FollowUp():
                weapon = " with its own weapon" if effect.borrowed else ""
                return f"one {'free ' if effect.free else ''}attack on it{weapon}"
            case records.Avoid():
                return "the user takes the hit instead" if effect.instead else "the hit is avoided"
            case records.Remind():
                return f"the GM is reminded: {effect.text.rstrip('.')}"
        return ""

    def _summon(self, effect: records.Summon) -> str:
        copies = "" if effect.copies == 1 else f"{self.amount(effect.copies)} × "
        values = ", ".join(f"{name} {value}" for name, value in effect.values.items())
        words = [f"summons {copies}{effect.name or effect.entry}", f"({values})" if values else ""]
        words.append("for the enemy" if effect.side == "enemies" else "")
        words.append(f"in {self._vocabulary.zone_kinds.get(effect.zone, effect.zone)}" if effect.zone else "")
        return " ".join(filter(None, words))

    def counter(self, counter: Counter) -> str:
        """Such as `Sorcery slots: 2, refilled on a Rest`."""
        refills = {None: "", "rest": "refilled on a Rest", "turn": f"refilled each {self._game.turn_word}"}
        refill = refills.get(counter.refill, f"refilled each {counter.refill}")
        level = f"from {self._vocabulary.level} {counter.level}" if counter.level > 1 else ""
        return ", ".join(filter(None, (f"{counter.name}: {counter.full}", refill, level)))
