"""What follows from a sheet alone. Each number keeps the parts that make it."""

from msgspec import Struct

from gm_companion.model.konsei.records import LEADERS, STAGES, TROOPS, Attribute, Kit, Maneuver, Sheet, Stage
from gm_companion.model.konsei.rules import Rules
from gm_companion.model.names import Namer
from gm_companion.model.parts import SET, total
from gm_companion.model.records import Condition, Parts


class Known(Struct, frozen=True):
    """A maneuver as one unit has it."""

    name: str  # distinct among that unit's maneuvers
    maneuver: Maneuver
    kit: Kit | None = None


def _derived(override: int | None, least: int, *parts: tuple[str, int]) -> Parts:
    if override is not None:
        return ((SET, override),)
    shortfall = least - total(parts)
    kept = (parts[0], *(part for part in parts[1:] if part[1]))
    return (*kept, (f"never below {least}", shortfall)) if shortfall > 0 else kept


class Profile:
    def __init__(self, sheet: Sheet, rules: Rules) -> None:
        self.sheet = sheet
        self.rules = rules
        self.rank = rank = sheet.rank
        self.is_leader = rank in LEADERS
        self.size = 1 if self.is_leader else sheet.members
        self.is_squad = rank in TROOPS and self.size > 1

        self.wounds_parts = self._wounds()
        self.wounds = total(self.wounds_parts)
        self.energy_parts = self._energy()
        self.energy = total(self.energy_parts) if self.energy_parts else None
        self.defense_parts = self._defense()
        self.defense = total(self.defense_parts)
        has_fate = rank == "lord" or sheet.fate_uses is not None
        self.fate_parts = _derived(sheet.fate_uses, 1, ("Fate", sheet.fate)) if has_fate else ()
        self.fate_uses = total(self.fate_parts)
        speed = rules.stages[self.stage("Speed")].breath
        self.breath_parts = _derived(sheet.breath, 1, ("base", rules.breath), ("Speed", speed))
        self.breath = total(self.breath_parts)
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

    def _wounds(self) -> Parts:
        sheet = self.sheet
        if self.rank == "lord":
            return _derived(sheet.wounds, 1, ("base", self.rules.base_wounds), ("Physique", sheet.physique))
        # One blow fells a Mob, which is what a single Wound would do.
        override = None if self.rank == "mob" else sheet.wounds
        return _derived(override, 1, (self.rank.title(), self.rules.ranks[self.rank].wounds or 1))

    def _energy(self) -> Parts:
        sheet = self.sheet
        if self.rank == "mob" or (not self.is_leader and sheet.energy is None):
            return ()
        burden = self.rules.armour[sheet.armour].energy
        return _derived(
            sheet.energy,
            0,
            ("base", self.rules.base_energy),
            ("Finesse", sheet.finesse),
            (f"{sheet.armour} armour", burden),
            ("Physique bears the armour", min(-burden, max(0, sheet.physique))),
        )

    def _defense(self) -> Parts:
        sheet = self.sheet
        worn = "unarmoured" if sheet.armour == "none" else f"{sheet.armour} armour"
        shield = self.rules.shield if sheet.shield else 0
        return _derived(sheet.defense, 0, (worn, self.rules.armour[sheet.armour].defense), ("shield", shield))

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
