"""Random abilities. Each choice has a path, so that one choice can be made differently and all the rest stay."""

import zlib
from typing import get_args

from gm_companion.model.abilities import records as r

FACTS, ENDS = get_args(r.Fact), get_args(r.Ends)


class Drawer:
    """Unless `wild`, it sets only what the engine reads, so two of its abilities that differ also play differently."""

    def __init__(self, game, seed, *, changed=None, wild=False):
        self.game, self.words = game, game.mechanics.vocabulary
        self.seed, self.changed, self.wild = seed, changed, wild
        self.paths = []

    def pick(self, path, *options):
        self.paths.append(path)
        place = zlib.adler32(path.encode()) * (2 * self.seed + 1) + self.seed
        place = zlib.crc32(str(place).encode())
        if path == self.changed and len(options) > 1:
            place += 1 + place // 7 % (len(options) - 1)
        return options[place % len(options)]

    def flag(self, path):
        return self.pick(path, 0, 0, 1) == 1

    def some(self, path, draw, *counts):
        return tuple(draw(f"{path}/{place}") for place in range(self.pick(f"{path}#", *counts)))

    def name(self, path, *names):
        return self.pick(path, *names, *(("", "{odd} %s", "<b>") if self.wild else ()))

    def names(self, path, *names):
        first = self.name(path, *names)
        more = [name for name in names if name > first][:1] if self.flag(f"{path}+") else []
        return () if self.wild and not first else (first, *more)

    def where(self, matters, path, default, *options):
        """A field that the engine reads only sometimes."""
        return self.pick(path, default, *options) if matters or self.wild else default

    def clause(self, path, facts, whose):
        words = self.words
        names = {
            "skill": ("Stealth", "Archery"),
            "attribute": tuple(words.attributes),
            "kind": (*list(words.kinds)[1:], "save"),
            "tag": ("cold", "ranged", "water"),
            "rank": tuple(words.ranks) or ("boss",),
            "is": ("undead", "yoma"),
            "bears": ("Hexed", "Wings"),
            "stands-in": ("Bridge", *words.zone_kinds),
            "has": ("Arrows", "Tokens"),
        }
        fact = self.pick(f"{path}.fact", *facts)
        return r.Clause(
            fact,
            self.names(f"{path}.names", *names[fact]) if fact in names else (),
            self.pick(f"{path}.number", 1, 2, 5) if fact in ("left", "has", "round") else 0,
            self.pick(f"{path}.of", *whose) if fact in r.UNIT_FACTS else "self",
            self.flag(f"{path}.negated"),
        )

    def scope(self, path, facts=FACTS, whose=("self", "other")):
        return self.some(path, lambda path: self.clause(path, facts, whose), 0, 0, 0, 1, 2)

    def who(self, path, picks, *, has_target=True):
        pick = self.pick(f"{path}.pick", *(get_args(r.Pick) if self.wild else picks))
        if pick in ("self", "target") and not self.wild:
            return r.Who(pick)
        side = self.pick(f"{path}.side", "enemies", "allies", "any")
        reach = self.pick(f"{path}.reach", *self.words.reaches)
        count = self.pick(f"{path}.count", 2, 3) if pick == "several" else 1
        return r.Who(
            pick,
            side,
            reach,
            self.where(pick == "zones", f"{path}.zones", count, 4),
            self.where(has_target and reach != "far", f"{path}.around", "user", "target"),
            (self.wild or side != "enemies") and self.flag(f"{path}.not_self"),
            self.scope(f"{path}.only", get_args(r.Fact) if self.wild else r.UNIT_FACTS, ("self",)),
        )

    def modifier(self, path):
        what = self.name(f"{path}.what", *self.game.modifiers, *self.words.sheet_modifiers)
        has_size = what not in self.game.switches
        amounts = (1, 2, -1, -3) if has_size else (1,)
        return r.Modifier(
            what,
            self.pick(f"{path}.amount", *amounts, *((0,) if self.wild else ())),
            self.scope(f"{path}.only"),
            self.who(f"{path}.aura", ("all",), has_target=False) if self.flag(f"{path}.aura?") else None,
            self.flag(f"{path}.once"),
            attribute=self.where(has_size, f"{path}.attribute", "", "", "", *list(self.words.attributes)[:2]),
        )

    def condition(self, path, depth, ends=ENDS):
        ends = self.pick(f"{path}.ends", *ends)
        return r.Condition(
            self.name(f"{path}.name", "Bound", "Dazed"),
            modifiers=self.some(f"{path}.modifiers", self.modifier, 0, 1, 2),
            ends=ends,
            rounds=self.pick(f"{path}.rounds", 1, 2, 3) if ends == "rounds" else 0,
            waits=self.flag(f"{path}.waits"),
            tags=self.names(f"{path}.tags", "fear", "poison") if self.flag(f"{path}.tags?") else (),
            abilities=self.triggers(f"{path}.abilities", depth),
            secret=self.flag(f"{path}.secret"),
        )

    def amount(self, path, *numbers):
        if not self.flag(f"{path}.formula?"):
            return self.pick(path, *numbers)
        attribute = self.pick(f"{path}.attribute", "", *self.words.attributes)
        sides, bonus = self.pick(f"{path}.sides", 4, 6), self.pick(f"{path}.bonus", 0, 1, -1)
        return r.Formula(self.pick(f"{path}.dice", 1, 2), sides, bonus, attribute)

    def fields_of(self, sort, path, depth, *, has_target):
        words = self.words

        def pool():
            return self.pick(f"{path}.pool", *words.pools)

        def side():
            return self.pick(f"{path}.side", "allies", "enemies")

        def zone(*more):
            return self.name(f"{path}.zone", "Gate", "Well", *more, *words.zone_kinds)

        def follow_up():
            if self.flag(f"{path}.by_it"):
                return {"by_it": True}
            return {"free": self.flag(f"{path}.free"), "borrowed": self.flag(f"{path}.borrowed")}

        def move():
            to = self.pick(
                f"{path}.to", "touching", "any", "home", "named", *(("user", "target") if has_target else ())
            )
            return {"to": to, "zone": zone() if to == "named" else ""}

        return {
            r.Harm: lambda: {
                "amount": self.amount(f"{path}.amount", 1, 2),
                "critical": self.pick(f"{path}.critical", None, 0, 3),
                "pool": pool(),
                "tags": self.names(f"{path}.tags", "acid", "fire") if self.flag(f"{path}.tags?") else (),
                "shared": self.flag(f"{path}.shared"),
                "sure": self.flag(f"{path}.sure"),
            },
            r.Heal: lambda: {"amount": self.amount(f"{path}.amount", 1, 2), "pool": pool()},
            r.Give: lambda: {
                "condition": self.condition(f"{path}.condition", depth),
                "anchor": self.where(has_target, f"{path}.anchor", "bearer", "user"),
                "on_weapon": self.flag(f"{path}.on_weapon"),
            },
            r.Lift: lambda: {"name": self.name(f"{path}.name", "", "Hexed", "venom")},
            r.Adjust: lambda: {
                "what": self.name(f"{path}.what", *(words.adjustable or ("luck",))),
                "amount": self.amount(f"{path}.amount", 1, 2, -1),
            },
            r.Swing: lambda: {"amount": self.pick(f"{path}.amount", 1, 2, -1), "side": side()},
            r.Move: move,
            r.Summon: lambda: {
                "name": self.name(f"{path}.name", "", "Guard"),
                "entry": self.name(f"{path}.entry", "Wolf", "Crow"),
                "values": self.pick(f"{path}.values", {}, {"side": "ally"}, {"side": "enemy"}),
                "copies": self.amount(f"{path}.copies", 1, 3),
                "side": side(),
                "zone": zone(""),
            },
            r.Tally: lambda: {
                "counter": self.name(f"{path}.counter", "Arrows", "Tokens"),
                "amount": self.amount(f"{path}.amount", 1, 2, -1),
            },
            r.Hazard: lambda: {"condition": self.condition(f"{path}.condition", depth, ("fight", "rounds", "lifted"))},
            r.FollowUp: follow_up,
            r.Conceal: lambda: {"hidden": self.flag(f"{path}.hidden")},
            r.Avoid: lambda: {"instead": self.flag(f"{path}.instead")},
            r.Remind: lambda: {"text": self.name(f"{path}.text", "It rains.", "A bell tolls.")},
        }.get(sort, dict)()

    def effect(self, path, depth, *, is_tested, has_target):
        sorts = [each for each in get_args(r.Effect) if each is not r.Swing or self.words.holds_zones]
        sort = self.pick(f"{path}.do", *sorts)
        who = None
        is_on_units = sort not in (r.Swing, r.Summon, r.Hazard, r.Avoid, r.Remind)
        if (is_on_units or self.wild) and self.flag(f"{path}.who?"):
            picks = ("one", "several", "all", *(("self", "second") if has_target else ()))
            who = self.who(f"{path}.who", picks, has_target=has_target)
        on = self.where(is_tested, f"{path}.on", *get_args(r.Outcome))
        is_on_another = has_target and who != r.SELF
        only = self.scope(f"{path}.only", whose=("self", "other") if is_on_another else ("self",))
        return sort(on=on, who=who, only=only, **self.fields_of(sort, path, depth, has_target=is_on_another))

    def test(self, path, when):
        kinds = ("check", "chance") if when == "defence" else ("attack", "check", "opposed", "save", "chance")
        kind = self.pick(f"{path}.kind", *kinds)
        is_users = kind in ("attack", "check", "opposed")
        has_number = kind in ("save", "chance") or (kind == "check" and when != "defence")
        return r.AbilityTest(
            kind,
            self.where(is_users, f"{path}.attribute", "", *self.words.attributes),
            self.where(is_users, f"{path}.modifier", 0, 2, -1),
            self.where(has_number, f"{path}.number", 0, 11, 50),
            self.where(kind in ("opposed", "save"), f"{path}.against", "", *self.words.attributes, "Stealth"),
            self.where(kind == "attack", f"{path}.rolls", 1, 2, 3),
        )

    def cost(self, path):
        has_energy = bool(self.words.energy)
        uses = self.pick(f"{path}.uses", None, 3, 4, *((0,) if self.wild else ()))
        counter = self.name(f"{path}.counter", "", "Arrows", "Tokens")
        return r.Cost(
            self.where(has_energy, f"{path}.energy", 0, 1, 3),
            self.where(has_energy, f"{path}.later", 0, 0, 2),
            uses,
            self.where(uses, f"{path}.per", "round", "turn", "fight", "rest"),
            counter,
            self.where(counter, f"{path}.amount", 1, 2),
        )

    def triggers(self, path, depth):
        return self.some(path, lambda path: self.ability(path, depth + 1), 0, 0, 1) if depth < 2 else ()

    def ability(self, path="", depth=0):
        words = self.words
        whens = (*get_args(r.Trigger), *(() if depth else r.NOT_TRIGGERS * 5))
        when = self.pick(f"{path}.when", *(each for each in whens if each not in words.lacks))
        is_trigger, is_played = when not in r.NOT_TRIGGERS, when != "always" or self.wild
        picks = ("self", "one", "several", "zones", "all", *(("target",) if is_trigger else ()))
        who = self.who(f"{path}.who", picks, has_target=is_trigger) if is_played else r.SELF
        test = self.test(f"{path}.test", when) if is_played and self.pick(f"{path}.test?", 0, 1) else None
        skill = self.name(f"{path}.skill", "", "Stealth", "Archery")

        def effect(path):
            return self.effect(path, depth, is_tested=test is not None, has_target=who.pick != "self")

        effects = self.some(f"{path}.effects", effect, 1, 1, 2, 3, *((0,) if self.wild else ())) if is_played else ()
        on_ground = all(isinstance(each, r.Hazard | r.Swing | r.Summon) for each in effects)
        if who.pick == "zones" and on_ground and not (self.wild or (test and test.is_for_each_target)):
            who = r.Who("zones", reach=who.reach, count=who.count, around=who.around)  # no unit there is affected
        watches = (is_trigger or self.wild) and self.flag(f"{path}.watch?")
        return r.Ability(
            name="Trial",
            kind=self.name(f"{path}.kind", "", *list(words.kinds)[1:]),
            when=when,
            watch=self.who(f"{path}.watch", ("all",), has_target=False) if watches else None,
            only=self.scope(f"{path}.only") if is_played else (),
            optional=(self.wild or is_trigger) and self.flag(f"{path}.optional"),
            cost=self.cost(f"{path}.cost") if is_played else r.Cost(),
            who=who,
            test=test,
            effects=effects,
            modifiers=self.some(f"{path}.modifiers", self.modifier, 0, 0, 1, 2),
            abilities=self.triggers(f"{path}.abilities", depth) if when in ("stance", "always") else (),
            skill=skill,
            stage=self.where(skill and not depth, f"{path}.stage", "", *list(words.stages)[1:]),
            level=self.where(words.level and not depth, f"{path}.level", 0, 3, 5),
            tags=self.names(f"{path}.tags", "holy", "sonic") if self.flag(f"{path}.tags?") else (),
        )
