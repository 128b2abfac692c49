"""What follows from a sheet alone. Each number keeps the terms that make it."""

from gm_companion.model.abilities.records import Ability, Counter
from gm_companion.model.abilities.repertoire import Known, Repertoire, named
from gm_companion.model.konsei import traits
from gm_companion.model.konsei.records import LEADERS, STAGES, TROOPS, Attribute, Kit, Sheet, Stage, role_of
from gm_companion.model.konsei.rules import Rules
from gm_companion.model.names import Namer
from gm_companion.model.terms import Term, Terms, at_least, nonzero, of_condition, total

GOLD = "Gold"
_OF_A_SCHOOL = ("licensed", "master")
_BROUGHT = ("class", "background", "skill")


def _stage_of(maneuver: Ability) -> Stage:
    return next((stage for stage in STAGES if stage == maneuver.stage), "untrained")


def _derived(first: Term, *more: Term, least: int, override: int | None) -> Terms:
    """A number that the rules work out from these terms, unless the sheet overrides it."""
    if override is not None:
        return (Term("set", override),)
    return at_least((first, *nonzero(*more)), least)


class Profile:
    def __init__(self, sheet: Sheet, rules: Rules) -> None:
        self.sheet = sheet
        self.rules = rules
        self.rank = sheet.rank
        self.is_leader = self.rank in LEADERS
        self.size = 1 if self.is_leader else sheet.members
        self.is_squad = self.rank in TROOPS and self.size > 1
        self.has_energy = self.is_leader or (self.rank != "mob" and sheet.energy is not None)
        self._attributes: dict[Attribute, int] = {
            "courage": sheet.courage,
            "finesse": sheet.finesse,
            "physique": sheet.physique,
            "wisdom": sheet.wisdom,
            "presence": sheet.presence,
            "fate": sheet.fate,
        }

        self._schooled = {kit.skill for kit in sheet.gear if kit.kind == "school" and kit.skill}
        self.repertoire = self._repertoire()
        self.maneuvers = self.repertoire.known
        self.attacks = [each for each in self.maneuvers.values() if role_of(each.ability) == "attack"]
        self.defences = [each for each in self.maneuvers.values() if each.ability.when == "defence"]

        self.wounds_terms = self._wounds()
        self.wounds = total(self.wounds_terms)
        self.by_headcount = self.rank in ("mob", "minion") and self.wounds == 1  # each Wound is one member
        self.energy_terms = self._energy()
        self.energy = total(self.energy_terms) if self.energy_terms else None
        self.defense_terms = self._defense()
        self.defense = total(self.defense_terms)
        self.fate_terms = self._fate_uses()
        self.fate_uses = total(self.fate_terms)
        self.breath_terms = self._breath()
        self.breath = total(self.breath_terms)
        self.aura = max(0, sheet.presence) if self.is_leader else 0
        wise = sheet.wisdom >= rules.wise_order.wisdom
        self.order_cost = rules.wise_order.cost if wise else rules.order_cost

    def attribute(self, name: Attribute) -> int:
        return self._attributes[name]

    def stage(self, skill: str) -> Stage:
        return self.sheet.skills.get(skill, "untrained")

    def best_attribute(self, skill: str) -> Attribute:
        return max(self.rules.skills[skill], key=self.attribute)

    def has_reached(self, stage: Stage, skill: str) -> bool:
        return STAGES.index(self.stage(skill)) >= STAGES.index(stage)

    def learned_skills(self) -> list[str]:
        """Those at Novice or better, in the rulebook's order."""
        return [skill for skill in self.rules.skills if self.stage(skill) != "untrained"]

    def has_stage_for(self, maneuver: Ability) -> bool:
        return not maneuver.skill or self.has_reached(_stage_of(maneuver), maneuver.skill)

    def qualifies(self, maneuver: Ability) -> bool:
        return self.has_stage_for(maneuver) and self.sheet.dan >= maneuver.level

    def _from_traits(self, what: str) -> Terms:
        return nonzero(*(of_condition(trait, trait.amount(what)) for trait in self.repertoire.traits))

    def _wounds(self) -> Terms:
        sheet = self.sheet
        if self.rank == "lord":
            base = Term("base", self.rules.base_wounds)
            return _derived(
                base,
                Term("attribute", sheet.physique, "Physique"),
                *self._from_traits("most-wounds"),
                least=1,
                override=sheet.wounds,
            )
        # One blow fells a Mob, which is what a single Wound would do.
        override = None if self.rank == "mob" else sheet.wounds
        by_rank = Term("unit-rank", self.rules.ranks[self.rank].wounds or 1, self.rank.title())
        from_traits = () if self.rank == "mob" else self._from_traits("most-wounds")
        return _derived(by_rank, *from_traits, least=1, override=override)

    def _energy(self) -> Terms:
        sheet = self.sheet
        if not self.has_energy:
            return ()
        burden = self.rules.armour[sheet.armour].energy
        return _derived(
            Term("base", self.rules.base_energy),
            Term("attribute", sheet.finesse, "Finesse"),
            Term("armour", burden, sheet.armour),
            Term("borne-armour", min(-burden, max(0, sheet.physique))),
            *self._from_traits("most-energy"),
            least=0,
            override=sheet.energy,
        )

    def _defense(self) -> Terms:
        sheet = self.sheet
        defense = self.rules.armour[sheet.armour].defense
        worn = Term("unarmoured", defense) if sheet.armour == "none" else Term("armour", defense, sheet.armour)
        shield = self.rules.shield if sheet.shield else 0
        return _derived(worn, Term("shield", shield), least=0, override=sheet.defense)

    def _fate_uses(self) -> Terms:
        if self.rank != "lord" and self.sheet.fate_uses is None:
            return ()
        terms = _derived(Term("attribute", self.sheet.fate, "Fate"), least=1, override=self.sheet.fate_uses)
        return at_least(terms + self._from_traits("fate-uses"), 0) if self.sheet.fate_uses is None else terms

    def _breath(self) -> Terms:
        speed = Term("skill", self.rules.stages[self.stage("Speed")].breath, "Speed")
        return _derived(Term("base", self.rules.breath), speed, least=1, override=self.sheet.breath)

    def _repertoire(self) -> Repertoire:
        sheet = self.sheet
        counters = [*(counter for kit in sheet.gear for counter in kit.counters), *sheet.counters]
        reached = sorted((each for each in counters if each.level <= sheet.dan), key=lambda each: each.level)
        known = self._maneuvers()
        always_on = [each.ability for each in known if each.learned and each.ability.when == "always"]
        gold = sheet.gold + sum(each.as_condition.amount("starting-gold") for each in always_on)
        belongings = [Counter(GOLD, max(0, gold), capped=False)]
        belongings += [supply for kit in sheet.gear if (supply := kit.supply)]
        own_class = sheet.character_class
        return Repertoire(known, belongings + reached, (*sheet.tags, own_class.name, *own_class.other_names))

    def maneuvers_of(self, kit: Kit) -> list[Ability]:
        """Less the traits that were passed over, and any that a school or the unit's own gear stands in for."""
        gear = self.sheet.gear
        found = list(kit.abilities)
        if kit.kind in _BROUGHT:
            own_names = {each.name for other in gear if other.kind not in _BROUGHT for each in other.abilities}
            passed_over = traits.passed_over(self.sheet, kit)
            found = [each for each in found if each.name not in own_names and each not in passed_over]
        if kit.kind != "school" and self._schooled:
            found = [each for each in found if each.skill not in self._schooled or each.stage not in _OF_A_SCHOOL]
        return found

    def _maneuvers(self) -> list[Known]:
        """Those of its gear, and then those that everybody of its kind has."""
        if self.rank == "mob":
            return []
        common = [self.rules.basic_attack]
        if self.has_energy:
            common += self.rules.common
        own_names = {maneuver.name for kit in self.sheet.gear for maneuver in kit.abilities}
        if self.is_leader and self.rules.evade and self.rules.evade.name not in own_names:
            common.append(self.rules.evade)
        if self.is_squad:
            common += self.rules.formations

        namer = Namer(maneuver.name for maneuver in common)
        known = []
        for kit in self.sheet.gear:
            for maneuver in self.maneuvers_of(kit):
                distinct = named(maneuver, namer.exact(maneuver.name or kit.name))
                known.append(Known(distinct, kit, learned=self.qualifies(maneuver)))
        return known + [Known(maneuver) for maneuver in common]
