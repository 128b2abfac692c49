"""What a unit can attack with, and where it can move.

The tray, the drag, the sheet, print and the dice lines all ask here, and work out no rule themselves.
"""

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.exigency import rollers, weapons
from gm_companion.model.exigency.checks import Odds, Roller
from gm_companion.model.exigency.commands import Attack, AttackPlan, Move
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Mode, Strike, Unit, Weapon
from gm_companion.model.messages import in_sentences
from gm_companion.model.records import Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.terms import Terms, total


class Option(Struct, frozen=True, kw_only=True):
    """One weapon in one mode, as the unit would use it now. Making one changes nothing."""

    weapon: Weapon
    mode: Mode
    damage_terms: Terms  # all that is added to the dice
    roller: Roller | None = None  # the attack check, with or without a target. None if it is refused
    command: Attack | None = None  # what takes it, once there is a target
    plan: AttackPlan | None = None  # likewise, unless it is refused
    refusal: str = ""  # what no override gets past

    @property
    def strike(self) -> Strike:
        """As it is written on the weapon, such as 1d8+STR."""
        return self.weapon.strikes()[self.mode]

    @property
    def damage(self) -> Strike:
        """The same with this unit's numbers added up, such as 1d8+7."""
        return replace(self.strike, bonus=total(self.damage_terms), attribute=None)

    @property
    def obstacle(self) -> str:
        """Why it cannot be taken, or not without an override. Empty if nothing is in the way."""
        return in_sentences(self.plan.objections) if self.plan else self.refusal

    @property
    def odds(self) -> Odds | None:
        return self.plan.contest.odds() if self.plan else None

    @property
    def damage_range(self) -> tuple[int, int] | None:
        """The least and the most that a hit would take from the target."""
        if self.plan is None:
            return None
        usual = self.plan.blow.odds()
        if not self.plan.contest.odds().critical_win:
            return usual.least, usual.most
        # A critical hit pierces twice as deep, so it can take more than the highest faces otherwise do.
        return usual.least, replace(self.plan.blow, critical=True).odds().most


class MoveOption(Struct, frozen=True, kw_only=True):
    name: str  # of the area
    command: Move


def move_option(fight: Fight, unit: Unit, area: Zone) -> MoveOption | None:
    """None unless it is the unit's turn."""
    if unit.id != fight.encounter.active:
        return None
    return MoveOption(name=area.name, command=Move(area.id))


def options_of(
    fight: Fight,
    unit: Unit,
    weapon: Weapon | None = None,
    *,
    target: Unit | None = None,
    mod: int = 0,
    other_mod: int = 0,
    save_fails: bool = False,
) -> list[Option]:
    """Each mode of each weapon at hand, or of the one given. The keywords are those of `Attack`."""
    options = []
    for each in [weapon] if weapon else weapons.at_hand(fight, unit).values():
        for mode, strike in each.strikes().items():
            option = Option(weapon=each, mode=mode, damage_terms=weapons.damage_terms(fight, unit, each, strike))
            if target is None:
                options.append(_with_roller(fight, unit, option, mod))
                continue
            attack = Attack(
                target=target.id,
                unit=unit.id,
                weapon=each.name,
                double=mode == "double",
                mod=mod,
                other_mod=other_mod,
                save_fails=save_fails,
            )
            options.append(_with_plan(fight, option, attack))
    return options


def _with_roller(fight: Fight, unit: Unit, option: Option, mod: int) -> Option:
    try:
        return replace(option, roller=rollers.attacker(fight, unit, option.weapon, mod))
    except Refusal as refusal:
        return replace(option, refusal=str(refusal))


def _with_plan(fight: Fight, option: Option, attack: Attack) -> Option:
    try:
        plan = attack.plan(fight)
    except Refusal as refusal:
        return replace(option, command=attack, refusal=str(refusal))
    return replace(option, command=attack, plan=plan, roller=plan.contest.roller)
