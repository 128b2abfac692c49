"""Exigency's gear in words."""

from gm_companion import content
from gm_companion.model.abilities.words import Words
from gm_companion.model.exigency.records import KINDS, Gear, Strike
from gm_companion.model.exigency.repertoire import abilities_of
from gm_companion.model.exigency.weapons import strike_text
from gm_companion.model.log import signed


def _damage(strike: Strike | None) -> str:
    if strike is None:
        return ""
    return f"{strike_text(strike)}, piercing {strike.pierce}" if strike.pierce else strike_text(strike)


def _weapon_facts(words: Words, weapon: Gear) -> list[tuple[str, str]]:
    bonuses = {
        "Accuracy": weapon.accuracy,
        "Critical range": weapon.critical_range,
        "Critical bonus": weapon.critical_bonus,
    }
    attack = f"{weapon.speciality} against {weapon.opposed_by}"
    if weapon.mind:
        attack += ", on the mind"
    return [
        ("Attack", attack),
        ("Single action", _damage(weapon.single)),
        ("Double action", _damage(weapon.double)),
        *((name, signed(bonus)) for name, bonus in bonuses.items() if bonus),
        ("Side effects", words.effects(weapon.effects)),
        ("Each attack spends", weapon.ammunition),
    ]


def gear_facts(gear: Gear) -> tuple[str, list[tuple[str, str]]]:
    words = Words(content.game("exigency"))
    abilities = abilities_of(gear)
    facts = [
        *(_weapon_facts(words, gear) if gear.is_weapon else ()),
        ("Quantity", str(gear.quantity or "")),
        ("Tags", ", ".join(gear.tags)),
        *((ability.name, words.in_full(ability)) for ability in abilities),
        *(("Counter", words.counter(counter)) for counter in gear.counters),
    ]
    if gear.is_weapon:
        line = f"{gear.speciality} · {_damage(gear.single)}"
    else:
        line = " · ".join([KINDS[gear.kind], *map(words.brief, abilities[:1])])
    return line, [(name, text) for name, text in facts if text]
