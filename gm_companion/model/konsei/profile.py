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
    kit: Kit | None = None


def _derived(override: int | None, least: int, first: Term, *more: Term) -> Terms:
    if override is not None:
        return (Term("set", override),)
    return at_least((first, *nonzero(*more)), least)


class Profile:
    def __init__(self, sheet: Sheet, rules: Rules) -> None:
        self.sheet = sheet
        self.rules = rules
        self.rank = rank = sheet.rank
        self.is_leader = rank in LEADERS
        self.size = 1 if self.is_leader else sheet.members
        self.is_squad = rank in TROOPS and self.size > 1

        self.wounds_terms = self._wounds()
        self.wounds = total(self.wounds_terms)
        self.energy_terms = self._energy()
        self.energy = total(self.energy_terms) if self.energy_terms else None
        self.defense_terms = self._defense()
        self.defense = total(self.defense_terms)
        has_fate = rank == "lord" or sheet.fate_uses is not None
        self.fate_terms = _derived(sheet.fate_uses, 1, Term("attribute", sheet.fate, "Fate")) if has_fate else ()
        self.fate_uses = total(self.fate_terms)
        speed = rules.stages[self.stage("Speed")].breath
        self.breath_terms = _derived(sheet.breath, 1, Term("base", rules.breath), Term("skill", speed, "Speed"))
        self.breath = total(self.breath_terms)
        self.aura = max(0, sheet.presence) if self.is_leader else 0
        wise = sheet.wisdom >= rules.wise_order.wisdom
        self.order_cost = rules.wise_order.cost if wise else rules.order_cost

        self.maneuvers = self._maneuvers()
        known = self.maneuvers.values()
        self.attacks = [each for each in known if _is_active(each.maneuver, "attack")]
        self.defences = [each for each in known if _is_active(each.maneuver, "defence")]
        self.aptitudes = tuple(
            Condition(each.name, each.maneuver.law, each.maneuver.modifiers)
            for each in known
            if each.maneuver.kind == "aptitude" and self.qualifies(each.maneuver)
        )

    def attribute(self, name: Attribute) -> int:
        value: int = getattr(self.sheet, name)
        return value

    def stage(self, skill: str) -> Stage:
        return self.sheet.skills.get(skill, "untrained")

    def best_attribute(self, skill: str) -> Attribute:
        return max(self.rules.skills[skill], key=self.attribute)

    def qualifies(self, maneuver: Maneuver) -> bool:
        return not maneuver.skill or STAGES.index(self.stage(maneuver.skill)) >= STAGES.index(maneuver.stage)

    def _wounds(self) -> Terms:
        sheet = self.sheet
        if self.rank == "lord":
            base = Term("base", self.rules.base_wounds)
            return _derived(sheet.wounds, 1, base, Term("attribute", sheet.physique, "Physique"))
        # One blow fells a Mob, which is what a single Wound would do.
        override = None if self.rank == "mob" else sheet.wounds
        return _derived(override, 1, Term("unit-rank", self.rules.ranks[self.rank].wounds or 1, self.rank.title()))

    def _energy(self) -> Terms:
        sheet = self.sheet
        if self.rank == "mob" or (not self.is_leader and sheet.energy is None):
            return ()
        burden = self.rules.armour[sheet.armour].energy
        return _derived(
            sheet.energy,
            0,
            Term("base", self.rules.base_energy),
            Term("attribute", sheet.finesse, "Finesse"),
            Term("armour", burden, sheet.armour),
            Term("borne-armour", min(-burden, max(0, sheet.physique))),
        )

    def _defense(self) -> Terms:
        sheet = self.sheet
        defense = self.rules.armour[sheet.armour].defense
        worn = Term("unarmoured", defense) if sheet.armour == "none" else Term("armour", defense, sheet.armour)
        shield = self.rules.shield if sheet.shield else 0
        return _derived(sheet.defense, 0, worn, Term("shield", shield))

    def _maneuvers(self) -> dict[str, Known]:
        if self.rank == "mob":
            return {}
        schooled = {kit.skill for kit in self.sheet.gear if kit.kind == "school" and kit.skill}
        own = [
            (maneuver, kit)
            for kit in self.sheet.gear
            for maneuver in kit.maneuvers
            if kit.kind == "school" or maneuver.skill not in schooled or maneuver.stage not in ("licensed", "master")
        ]
        common = (
            self.rules.basic_attack,
            *(self.rules.common if self.energy is not None else ()),
            *(self.rules.formations if self.is_squad else ()),
        )
        namer = Namer(maneuver.name for maneuver in common)
        known = [Known(namer.exact(maneuver.name or kit.name), maneuver, kit) for maneuver, kit in own]
        return {each.name: each for each in (*known, *(Known(maneuver.name, maneuver) for maneuver in common))}


def _is_active(maneuver: Maneuver, use: str) -> bool:
    return maneuver.use == use and maneuver.kind in ("technique", "kata")
