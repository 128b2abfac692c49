"""Abilities that nobody would write, made at random from every part of the schema."""

from typing import get_args

from gm_companion.model.abilities import faults
from gm_companion.model.abilities import records as r

TAGS = ("fire", "yoma", "melee", "ranged", "Woe", "Ammo", "rear", "lord", "squad", "kata", "save", "counter")


class Inventor:
    def __init__(self, chance, scene):
        self.chance = chance
        self.scene = scene
        self.game = scene.game
        self.words = scene.game.mechanics.vocabulary
        self.skills = scene.game.mechanics.skills(scene)[:3]

    def one_of(self, choices):
        return self.chance.choice(list(choices) or [""])

    def rarely(self, chance=0.2):
        return self.chance.random() < chance

    def some(self, make, most=2):
        return tuple(make() for _ in range(self.chance.randint(0, most)))

    def scope(self):
        if not self.rarely():
            return ()
        names = tuple(self.chance.sample(TAGS, 3))
        of = self.one_of(("self", "other"))
        return (r.Clause(self.one_of(get_args(r.Fact)), names, self.chance.randint(0, 3), of, self.rarely(0.5)),)

    def who(self):
        return r.Who(
            self.one_of(get_args(r.Pick)),
            self.one_of(("enemies", "enemies", "allies", "any")),
            self.one_of(self.words.reaches),
            self.chance.randint(1, 3),
            self.one_of(("user", "target")),
            self.rarely(),
            self.scope(),
        )

    def amount(self):
        return r.Formula(1, 4, -1, self.one_of(self.words.attributes)) if self.rarely() else self.chance.randint(-1, 3)

    def modifier(self):
        aura = self.who() if self.rarely() else None
        return r.Modifier(
            self.one_of(self.game.modifiers), self.chance.randint(-2, 3), self.scope(), aura, self.rarely()
        )

    def condition(self, depth):
        return r.Condition(
            self.one_of(("Woe", "Weal")),
            modifiers=self.some(self.modifier),
            ends=self.one_of(get_args(r.Ends)),
            rounds=self.chance.randint(0, 2),
            waits=self.rarely(0.1),
            abilities=self.some(lambda: self.ability("", depth + 1), 1) if depth < 2 else (),
            secret=self.rarely(0.1),
        )

    def effect(self, depth):
        common = {
            "on": self.one_of(("success", "success", *get_args(r.Outcome))),
            "who": self.who() if self.rarely(0.3) else None,
            "only": self.scope(),
        }
        pool = self.one_of(self.words.pools)
        makers = (
            lambda: r.Harm(self.amount(), pool=pool, shared=self.rarely(), sure=self.rarely(), **common),
            lambda: r.Harm(**common),
            lambda: r.Heal(self.amount(), pool, **common),
            lambda: r.Give(self.condition(depth), self.one_of(("bearer", "user")), self.rarely(), **common),
            lambda: r.Lift(self.one_of(("", "Woe")), **common),
            lambda: r.Adjust(self.one_of(self.words.adjustable), self.amount(), **common),
            lambda: r.Swing(**common),
            lambda: r.Move(self.one_of(("touching", "any", "user", "target", "home", "named")), "rear", **common),
            lambda: r.Summon("Imp", copies=self.amount(), **common),
            lambda: r.Tally("Ammo", self.amount(), **common),
            lambda: r.LoseTurn(**common),
            lambda: r.Hazard(self.condition(depth), **common),
            lambda: r.FollowUp(self.rarely(), self.rarely(), self.rarely(), **common),
            lambda: r.Avoid(self.rarely(), **common),
            lambda: r.Flee(**common),
            lambda: r.Conceal(self.rarely(0.5), **common),
            lambda: r.Remind("Mind.", **common),
        )
        return self.one_of(makers)()

    def test(self):
        attribute, against = self.one_of(self.words.attributes), self.one_of(self.words.attributes)
        kind = self.one_of(("attack", "attack", "check", "opposed", "save", "chance"))
        return r.AbilityTest(kind, attribute, 2, self.one_of((5, 11, 50)), against, self.one_of((1, 1, 2)))

    def cost(self):
        if self.rarely(0.5):
            return r.Cost()
        counter = "Ammo" if self.rarely() else ""
        return r.Cost(
            self.chance.randint(0, 2), int(self.rarely(0.1)), self.one_of((None, 0, 1)), self.one_of(r.PERIODS), counter
        )

    def ability(self, name, depth=0):
        whens = get_args(r.Trigger) if depth or self.rarely(0.4) else ("used", "used", *r.NOT_TRIGGERS)
        return r.Ability(
            name,
            kind=self.one_of(self.words.kinds) if self.rarely() else "",
            when=self.one_of(whens),
            watch=self.who() if self.rarely() else None,
            only=self.scope(),
            cost=self.cost(),
            who=self.who(),
            test=self.test() if self.rarely(0.5) else None,
            effects=self.some(lambda: self.effect(depth), 3),
            modifiers=self.some(self.modifier, 1),
            abilities=self.some(lambda: self.ability("", depth + 1), 1) if depth < 1 else (),
            skill=self.one_of(self.skills) if self.rarely() else "",
        )

    def sound_ability(self, name):
        """One that the app would take."""
        return next(each for each in iter(lambda: self.ability(name), None) if not faults.of_ability(self.scene, each))

    def sound_condition(self):
        """Likewise, with a trigger."""
        made = iter(lambda: self.condition(1), None)
        return next(each for each in made if each.abilities and not faults.of_condition(self.scene, each))
