"""Format 1's maneuvers, conditions and row effects, rewritten as abilities. Files exported with it hold the same.

It writes JSON, so that it need not follow later changes to the records. Like a saved record, that JSON leaves out each
value that is at its default. Gear and conditions that are in the new shape already are left as they are, and so is
whatever is of the wrong type, for the reader of the record to refuse.
"""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from gm_companion.storage.format_1.shapes import Amounts, Condition, Effect, Kit, Maneuver
from gm_companion.storage.patches import Fields

_SELF = {"pick": "self"}
_RENAMED = {"wounds": "harm", "shift": "move"}
_SQUADS = ("squad",)
# Their side, how far they are from the roller, and their ranks.
_GROUPS: dict[str, tuple[str, str, tuple[str, ...]]] = {
    "own squads here": ("allies", "zone", _SQUADS),
    "own squads near": ("allies", "near", _SQUADS),
    "own leaders": ("allies", "far", ("lord", "elite")),
    "enemies here": ("enemies", "zone", ()),
    "enemy squads here": ("enemies", "zone", _SQUADS),
    "enemy mobs here": ("enemies", "zone", ("mob",)),
}


def _given(**values: Any) -> Fields:
    """Those that are not empty, for fields whose default is."""
    return {name: value for name, value in values.items() if value}


def _unless(default: Any, **values: Any) -> Fields:
    return {name: value for name, value in values.items() if value != default}


def _each(body: Fields, name: str, convert: Callable[[Fields], Fields]) -> Fields:
    items = body.get(name)
    if not isinstance(items, list):
        return body
    return body | {name: [convert(item) if isinstance(item, dict) else item for item in items]}


def _one(body: Fields, name: str, convert: Callable[[Fields], Fields]) -> Fields:
    return body | {name: convert(body[name])} if isinstance(body.get(name), dict) else body


# Conditions


def _modifiers(amounts: Amounts) -> list[Fields]:
    return [{"what": what, **_unless(1, amount=amount)} for what, amount in amounts.items()]


def _condition(old: Fields) -> Fields:
    if not isinstance(old.get("modifiers"), dict):
        return old
    amounts = msgspec.convert({"modifiers": old["modifiers"]}, Condition, strict=False).modifiers
    return {name: value for name, value in old.items() if name != "modifiers"} | _given(modifiers=_modifiers(amounts))


def _give(condition: Condition, *, follows_user: bool) -> Fields:
    given = {"do": "condition", **_given(condition=_condition(msgspec.to_builtins(condition)))}
    return given | {"anchor": "user"} if follows_user else given


# Maneuvers


def _inflicted(old: Maneuver) -> list[Fields]:
    """What lasted a breath ended at the user's next, but an attack's Defenseless at its bearer's."""
    is_attack = old.role == "attack"
    return [
        _give(each, follows_user=each.ends == "breath" and not (is_attack and each.name == "Defenseless"))
        for each in old.conditions
    ]


def _test(old: Maneuver, kind: str) -> Fields:
    return _unless("attack", kind=kind) | _unless("courage", attribute=old.attribute) | _given(modifier=old.modifier)


def _attack(old: Maneuver) -> Fields:
    effects = _inflicted(old)
    if old.wounds or old.critical_wounds != 0:
        effects.insert(
            0, {"do": "harm", **_unless(1, amount=old.wounds), **_unless(None, critical=old.critical_wounds)}
        )
    modifiers = _modifiers(_given(pierce=old.pierce, direct=old.direct))
    return {
        "who": _unless("melee", reach=old.reach),
        "test": _test(old, "attack"),
        **_given(effects=effects, modifiers=modifiers),
    }


def _unrolled(old: Maneuver) -> Fields:
    """It could be used on anyone in reach, and was on its user unless the GM said so."""
    effects = _inflicted(old)
    if old.heals:  # first, since a condition is now given only to someone who stands
        effects.insert(0, {"do": "heal", **_unless(1, amount=old.heals)})
    new = _given(effects=effects)
    if effects or old.kind != "stance":
        new["who"] = {"side": "any", **_unless("melee", reach=old.reach)}
    if old.kind == "stance":
        new |= {"when": "stance", **_given(modifiers=_modifiers(old.modifiers))}
    return new


def _ability(old: Maneuver) -> Fields:
    new = _given(name=old.name, skill=old.skill, scent=old.scent, law=old.law) | _unless("untrained", stage=old.stage)
    if old.kind in ("kata", "upkeep", "aptitude"):
        new["kind"] = old.kind
    if old.role == "aptitude":
        return new | {"when": "always"} | _given(modifiers=_modifiers(old.modifiers))
    new |= _given(cost=_given(energy=old.cost))
    if old.role == "defence":
        return new | {"when": "defence", "test": _test(old, "check")}
    return new | (_attack(old) if old.role == "attack" else _unrolled(old))


def _side_effect(old: Fields) -> Fields:
    """Of an Exigency weapon. What lasted a turn ended at its wielder's next."""
    if "do" in old:
        return old
    condition = msgspec.convert(old, Condition, strict=False)
    return _give(condition, follows_user=condition.ends == "breath")


def _gear(old: Fields) -> Fields:
    new = _each(old, "effects", _side_effect)
    if "maneuvers" not in old or "abilities" in old:
        return new
    maneuvers = msgspec.convert({"maneuvers": old["maneuvers"]}, Kit, strict=False).maneuvers
    new = {name: value for name, value in new.items() if name != "maneuvers"}
    named = _given(name=old.get("name"))  # a maneuver without a name went by its kit's
    return new | _given(abilities=[named | _ability(each) for each in maneuvers])


# The rows of the d100 tables


def _group(side: str, reach: str, ranks: tuple[str, ...], *, role: str) -> Fields:
    """For the enemy in a Heavenly Mandate, "here" is where the blow landed."""
    group = {"pick": "all", "reach": reach, **_unless("enemies", side=side)}
    if side == "enemies" and role == "mandate":
        group["around"] = "target"
    return group | {"only": [{"fact": "rank", "names": list(ranks)}]} if ranks else group


def _who(who: str, role: str) -> Fields:
    if who in _GROUPS:
        return {"who": _group(*_GROUPS[who], role=role)}
    if who == "second enemy":
        return {"who": _group("enemies", "zone", (), role=role) | {"pick": "second"}}
    return {"who": _SELF} if who == "roller" else {}


def _row_effect(fields: Fields, role: str) -> Fields:
    old = msgspec.convert(fields, Effect)
    who = _who(old.who, role)
    amount = _unless(1, amount=old.amount)
    never_below_0 = _unless(1, amount=max(0, old.amount))
    match old.do:
        case "own domination":
            return {"do": "domination", "who": _SELF, **amount}
        case "enemy domination":
            here = {} if role == "mandate" else {"who": _SELF}
            return {"do": "domination", "side": "enemies", **here, **amount}
        case "fell minions":
            minions = _group("enemies", "zone", ("minion",), role=role)
            return {"do": "harm", "who": minions, "shared": True, **never_below_0}
        case "wounds" | "heal":
            return {"do": _RENAMED.get(old.do, old.do), **who, **never_below_0}
        case "cohesion" | "energy":
            return {"do": "adjust", "what": old.do, **who, **amount}
        case "condition" if old.condition is not None:
            return _give(old.condition, follows_user="opening" in old.condition.modifiers) | who
        case "break weapon" if old.condition is not None:
            return _give(old.condition, follows_user=False) | who | {"on_weapon": True}
        case "flee" | "shift":
            return {"do": _RENAMED.get(old.do, old.do), **who}
    return {"do": "remind", **_given(text=old.do)}  # it did nothing, but its word is kept


def _table(old: Fields) -> Fields:
    role = old.get("role", "")
    return _each(old, "rows", lambda row: _each(row, "effects", lambda effect: _row_effect(effect, role)))


# Records


def _bearer(old: Fields) -> Fields:
    return _one(_each(old, "conditions", _condition), "stance", _condition)


def _sheet(old: Fields) -> Fields:
    """A Konsei class was a field of the sheet, and is now among its gear."""
    new = _each(old, "gear", _gear)
    own_class, gear = new.get("character_class"), new.get("gear", [])
    if not isinstance(own_class, dict) or not isinstance(gear, list):
        return new
    new = {name: value for name, value in new.items() if name != "character_class"}
    if not own_class:
        return new
    return new | {"gear": [*gear, own_class | {"name": own_class.get("name") or "Own class", "kind": "class"}]}


def _character(old: Fields) -> Fields:
    return _one(_bearer(old), "sheet", _sheet)


def _template(old: Fields) -> Fields:
    return _each(_one(_one(old, "character", _character), "gear", _gear), "zones", _bearer)


def _attempt(old: Fields, records: Mapping[int, Fields]) -> Fields:
    new = {name: value for name, value in old.items() if name not in ("maneuver", "weapon")}
    if old.get("kind") != "attack":
        return new
    ability = _ability(msgspec.convert(old.get("maneuver", {}), Maneuver)) | _given(name=old.get("what"))
    user = old.get("roll", {}).get("unit", 0)
    play = {
        "ability": ability,
        **_given(user=user, targets=[old.get("target", 0)], gear=old.get("weapon")),
        **_unless("ally", side=records.get(user, {}).get("side", "enemy")),
    }
    return new | {"playing": {"play": play}}


_BY_SHELF: dict[str, Callable[[Fields], Fields]] = {
    "character": _character,
    "unit": _bearer,
    "zone": _bearer,
    "template": _template,
    "table": _table,
    "condition": lambda kind: _one(kind, "condition", _condition),
}


def with_abilities(shelf: str, body: Fields, records: Mapping[int, Fields] | None = None) -> Fields:
    """The body itself, if it holds nothing that has changed. A held attack takes its side from the other `records`."""
    if shelf == "encounter":
        new = _each(body, "held", lambda attempt: _attempt(attempt, records or {}))
    else:
        new = _BY_SHELF[shelf](body) if shelf in _BY_SHELF else body
    return body if new == body else new


def app_data_with_abilities(data: Fields) -> Fields:
    """A roster's last column holds gear, conditions and a zone, and parts of a character and of its sheet."""
    sheet = data.get("sheet")
    if isinstance(sheet, dict) and "character_class" in sheet:  # it goes beside the gear, which is not under `sheet`
        rest = {name: value for name, value in sheet.items() if name != "character_class"}
        data = data | {"sheet": rest, "character_class": sheet["character_class"]}
    return _one(_bearer(_sheet(data)), "zone", _bearer)
