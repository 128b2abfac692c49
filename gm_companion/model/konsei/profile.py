"""What follows from a sheet alone. Each number keeps the terms that make it."""

from msgspec import Struct

from gm_companion.model.konsei.records import LEADERS, STAGES, TROOPS, Attribute, Kit, Maneuver, Sheet, Stage
from gm_companion.model.konsei.rules import Rules
from gm_companion.model.names import Namer
from gm_companion.model.records import Condition
from gm_companion.model.terms import Term, Terms, at_least, nonzero, total


class Known(Struct, frozen=True):
    """A maneuver as one unit has it."""

    name: str  # distinct among that unit's maneuvers
    maneuver: Maneuver
    kit: Kit | None = None  # None for one that everybody has

    def as_condition(self) -> Condition:
        """What a stance or an aptitude does while it is on."""
        return Condition(self.name, self.maneuver.law, self.maneuver.modifiers)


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
        self._attributes: dict[Attribute, int] = {
            "courage": sheet.courage,
            "finesse": sheet.finesse,
            "physique": sheet.physique,
            "wisdom": sheet.wisdom,
            "presence": sheet.presence,
            "fate": sheet.fate,
        }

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

        self.maneuvers = self._maneuvers()
        known = self.maneuvers.values()
        self.attacks = [each for each in known if each.maneuver.role == "attack"]
        self.defences = [each for each in known if each.maneuver.role == "defence"]
        self.aptitudes = tuple(
            each.as_condition() for each in known if each.maneuver.kind == "aptitude" and self.qualifies(each.maneuver)
        )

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

    def qualifies(self, maneuver: Maneuver) -> bool:
        return not maneuver.skill or self.has_reached(maneuver.stage, maneuver.skill)

    def _wounds(self) -> Terms:
        sheet = self.sheet
        if self.rank == "lord":
            base = Term("base", self.rules.base_wounds)
            return _derived(base, Term("attribute", sheet.physique, "Physique"), least=1, override=sheet.wounds)
        # One blow fells a Mob, which is what a single Wound would do.
        override = None if self.rank == "mob" else sheet.wounds
        by_rank = Term("unit-rank", self.rules.ranks[self.rank].wounds or 1, self.rank.title())
        return _derived(by_rank, least=1, override=override)

    def _energy(self) -> Terms:
        sheet = self.sheet
        if self.rank == "mob" or (not self.is_leader and sheet.energy is None):
            return ()
        burden = self.rules.armour[sheet.armour].energy
        return _derived(
            Term("base", self.rules.base_energy),
            Term("attribute", sheet.finesse, "Finesse"),
            Term("armour", burden, sheet.armour),
            Term("borne-armour", min(-burden, max(0, sheet.physique))),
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
        return _derived(Term("attribute", self.sheet.fate, "Fate"), least=1, override=self.sheet.fate_uses)

    def _breath(self) -> Terms:
        speed = Term("skill", self.rules.stages[self.stage("Speed")].breath, "Speed")
        return _derived(Term("base", self.rules.breath), speed, least=1, override=self.sheet.breath)

    def _maneuvers(self) -> dict[str, Known]:
        """Those of its gear, and then those that everybody of its kind has."""
        if self.rank == "mob":
            return {}
        common = [self.rules.basic_attack]
        if self.energy is not None:
            common += self.rules.common
        if self.is_squad:
            common += self.rules.formations

        schooled = {kit.skill for kit in self.sheet.gear if kit.kind == "school" and kit.skill}
        namer = Namer(maneuver.name for maneuver in common)
        known = []
        for kit in self.sheet.gear:
            for maneuver in kit.maneuvers:
                school_has_its_own = maneuver.skill in schooled and maneuver.stage in ("licensed", "master")
                if kit.kind == "school" or not school_has_its_own:
                    known.append(Known(namer.exact(maneuver.name or kit.name), maneuver, kit))
        known += [Known(maneuver.name, maneuver) for maneuver in common]
        return {each.name: each for each in known}
