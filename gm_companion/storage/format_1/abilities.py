"""Format 1's maneuvers, conditions and row effects, rewritten as abilities. Version 1 bundles hold the same.

It works on JSON, and leaves out each value that is at its default, as a saved record does.
"""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]

_SELF = {"pick": "self"}
_SQUADS = ("squad",)
# Whether they are the roller's enemies, how far from it, and their ranks.
_GROUPS: dict[str, tuple[bool, str, tuple[str, ...]]] = {
    "own squads here": (False, "zone", _SQUADS),
    "own squads near": (False, "near", _SQUADS),
    "own leaders": (False, "far", ("lord", "elite")),
    "enemies here": (True, "zone", ()),
    "enemy squads here": (True, "zone", _SQUADS),
    "enemy mobs here": (True, "zone", ("mob",)),
}


def _given(**values: Any) -> Fields:
    """Those that are not empty, for fields whose default is."""
    return {name: value for name, value in values.items() if value}


def _unless(default: Any, **values: Any) -> Fields:
    return {name: value for name, value in values.items() if value != default}


def _each(body: Fields, name: str, convert: Callable[[Fields], Fields]) -> Fields:
    return body | {name: [convert(item) for item in body[name]]} if body.get(name) else body


def _one(body: Fields, name: str, convert: Callable[[Fields], Fields]) -> Fields:
    return body | {name: convert(body[name])} if body.get(name) else body


def _modifiers(amounts: dict[str, int]) -> list[Fields]:
    return [{"what": what, **_unless(1, amount=amount)} for what, amount in amounts.items()]


def _condition(old: Fields) -> Fields:
    new = {name: value for name, value in old.items() if name != "modifiers"}
    return new | _given(modifiers=_modifiers(old.get("modifiers", {})))


def _give(condition: Fields, *, follows_user: bool) -> Fields:
    return {"do": "condition", **_given(condition=_condition(condition), anchor="user" if follows_user else "")}


def _inflicted(old: Fields) -> list[Fields]:
    """What lasted a breath ended at the user's next, but an attack's Defenseless at its bearer's."""
    is_attack = _role(old) == "attack"
    return [
        _give(each, follows_user=each.get("ends") == "breath" and not (is_attack and each.get("name") == "Defenseless"))
        for each in old.get("conditions", ())
    ]


def _role(old: Fields) -> str:
    kind: str = old.get("kind", "technique")
    return old.get("use", "attack") if kind in ("technique", "kata") else kind


def _test(old: Fields, kind: str) -> Fields:
    attribute = old.get("attribute", "courage")
    return _unless("attack", kind=kind) | _unless("courage", attribute=attribute) | _given(modifier=old.get("modifier"))


def _attack(old: Fields) -> Fields:
    wounds, critical = old.get("wounds", 1), old.get("critical_wounds")
    harm = (
        []
        if wounds == critical == 0
        else [{"do": "harm", **_unless(1, amount=wounds), **_unless(None, critical=critical)}]
    )
    return {
        "who": _unless("melee", reach=old.get("reach", "melee")),
        "test": _test(old, "attack"),
        **_given(
            effects=harm + _inflicted(old),
            modifiers=_modifiers(_given(pierce=old.get("pierce"), direct=old.get("direct"))),
        ),
    }


def _unrolled(old: Fields) -> Fields:
    """It could be used on anyone in reach, and was on its user unless the GM said so."""
    heals = old.get("heals", 0)
    effects = _inflicted(old) + ([{"do": "heal", **_unless(1, amount=heals)}] if heals else [])
    new = _given(effects=effects)
    if _role(old) == "stance":
        return new | {"when": "stance"} | _given(modifiers=_modifiers(old.get("modifiers", {})))
    return new | {"who": {"side": "allies" if heals else "any", **_unless("melee", reach=old.get("reach", "melee"))}}


def maneuver(old: Fields) -> Fields:
    role = _role(old)
    new = _given(name=old.get("name"), skill=old.get("skill"), scent=old.get("scent"), law=old.get("law"))
    new |= _unless("untrained", stage=old.get("stage", "untrained"))
    if old.get("kind") in ("kata", "upkeep", "aptitude"):
        new["kind"] = old["kind"]
    if role == "aptitude":
        return new | {"when": "always"} | _given(modifiers=_modifiers(old.get("modifiers", {})))
    new |= _given(cost=_given(energy=old.get("cost", 2)))
    if role == "defence":
        return new | {"when": "defence", "test": _test(old, "check")}
    return new | (_attack(old) if role == "attack" else _unrolled(old))


def _gear(old: Fields) -> Fields:
    new = {name: value for name, value in old.items() if name != "maneuvers"}
    return _each(new, "effects", _condition) | _given(abilities=[maneuver(each) for each in old.get("maneuvers", ())])


def _bearer(old: Fields) -> Fields:
    return _one(_each(old, "conditions", _condition), "stance", _condition)


def _character(old: Fields) -> Fields:
    return _one(_bearer(old), "sheet", lambda sheet: _each(sheet, "gear", _gear))


def _template(old: Fields) -> Fields:
    return _each(_one(_one(old, "character", _character), "gear", _gear), "zones", _bearer)


def _group(*, enemies: bool, reach: str, ranks: tuple[str, ...], role: str, pick: str = "all") -> Fields:
    """For the enemy in a Heavenly Mandate, "here" is where the blow landed."""
    only = [{"fact": "rank", "names": list(ranks)}] if ranks else []
    around = "target" if enemies and role == "mandate" else ""
    return {"pick": pick, "reach": reach, **_given(side="" if enemies else "allies", around=around, only=only)}


def _who(who: str, role: str) -> Fields:
    if who in _GROUPS:
        enemies, reach, ranks = _GROUPS[who]
        return {"who": _group(enemies=enemies, reach=reach, ranks=ranks, role=role)}
    if who == "second enemy":
        return {"who": _group(enemies=True, reach="zone", ranks=(), role=role, pick="second")}
    return {"who": _SELF} if who == "roller" else {}


def _row_effect(old: Fields, role: str) -> Fields:
    do, amount, condition = old.get("do", ""), old.get("amount", 0), old.get("condition")
    who = _who(old.get("who", ""), role)
    if do == "own domination":
        return {"do": "domination", "who": _SELF, **_unless(1, amount=amount)}
    if do == "enemy domination":
        here = {} if role == "mandate" else {"who": _SELF}
        return {"do": "domination", "side": "enemies", **here, **_unless(1, amount=amount)}
    if do == "fell minions":
        minions = _group(enemies=True, reach="zone", ranks=("minion",), role=role)
        return {"do": "harm", "who": minions, "shared": True, **_unless(1, amount=max(0, amount))}
    if do in ("wounds", "heal"):
        return {"do": "harm" if do == "wounds" else "heal", **who, **_unless(1, amount=max(0, amount))}
    if do in ("cohesion", "energy"):
        return {"do": "adjust", "what": do, **who, **_unless(1, amount=amount)}
    if do in ("condition", "break weapon") and condition is not None:
        give = _give(condition, follows_user="opening" in condition.get("modifiers", {}))
        return give | who | _given(on_weapon=do == "break weapon")
    if do in ("flee", "shift"):
        return {"do": "flee" if do == "flee" else "move", **who}
    return {"do": "remind", **_given(text=do)}  # it did nothing, but its word is kept


def _table(old: Fields) -> Fields:
    role = old.get("role", "")
    return _each(old, "rows", lambda row: _each(row, "effects", lambda effect: _row_effect(effect, role)))


def _attempt(old: Fields) -> Fields:
    new = {name: value for name, value in old.items() if name not in ("maneuver", "weapon")}
    if old.get("kind") != "attack":
        return new
    ability = maneuver(old.get("maneuver", {})) | _given(name=old.get("what"))
    user = old.get("roll", {}).get("unit")
    play = {"ability": ability, **_given(user=user, targets=[old.get("target", 0)], gear=old.get("weapon"))}
    return new | {"playing": {"play": play}}


_BY_SHELF: dict[str, Callable[[Fields], Fields]] = {
    "character": _character,
    "unit": _bearer,
    "zone": _bearer,
    "template": _template,
    "table": _table,
    "condition": lambda kind: _one(kind, "condition", _condition),
    "encounter": lambda encounter: _each(encounter, "held", _attempt),
}


def with_abilities(shelf: str, body: Fields) -> Fields:
    """The body itself, if it holds nothing that has changed."""
    new = _BY_SHELF[shelf](body) if shelf in _BY_SHELF else body
    return body if new == body else new
