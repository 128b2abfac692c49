"""Exigency's gear in words."""

from gm_companion.model.exigency.records import Strike, Weapon
from gm_companion.model.exigency.weapons import strike_text
from gm_companion.model.log import signed


def _damage(strike: Strike | None) -> str:
    if strike is None:
        return ""
    return f"{strike_text(strike)}, piercing {strike.pierce}" if strike.pierce else strike_text(strike)


def gear_facts(weapon: Weapon) -> tuple[str, list[tuple[str, str]]]:
    bonuses = {
        "Accuracy": weapon.accuracy,
        "Critical range": weapon.critical_range,
        "Critical bonus": weapon.critical_bonus,
    }
    attack = f"{weapon.speciality} against {weapon.opposed_by}"
    if weapon.mind:
        attack += ", on the mind"
    facts = [
        ("Attack", attack),
        ("Single action", _damage(weapon.single)),
        ("Double action", _damage(weapon.double)),
        *((name, signed(bonus)) for name, bonus in bonuses.items() if bonus),
        ("Side effects", ", ".join(effect.name for effect in weapon.effects)),
    ]
    return f"{weapon.speciality} · {_damage(weapon.single)}", [(name, words) for name, words in facts if words]
