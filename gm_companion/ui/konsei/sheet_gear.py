"""The sheet's weapons, schools and traits, each with its maneuvers."""

from gm_companion.model.konsei import plans
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Kit, Maneuver, Unit
from gm_companion.model.log import explain, signed
from gm_companion.ui.konsei import words
from gm_companion.ui.sheet_gear import Cells, GearPage


def _line(fight: Fight, unit: Unit, kit: Kit, maneuver: Maneuver) -> Cells:
    rolled = maneuver.kind in ("technique", "kata") and maneuver.use != "other"
    own = (("the maneuver", maneuver.modifier),) if maneuver.modifier else ()
    roll = plans.roll_for(fight, unit, maneuver.attribute, maneuver.skill, own)
    effects = words.effects(maneuver) or " ".join(maneuver.law.split())
    if not fight.profile(unit).qualifies(maneuver):
        effects = f"Needs {maneuver.stage.title()} {maneuver.skill}. {effects}"
    return (
        (maneuver.name or kit.name, "\n".join(filter(None, (maneuver.law, maneuver.scent)))),
        (maneuver.use.title() if rolled and maneuver.kind == "technique" else maneuver.kind.title(), ""),
        ("" if maneuver.kind == "aptitude" else str(maneuver.cost), "Energy, before the ground has its say"),
        (signed(roll.modifier), f"{explain(roll.parts)}\nThe tray adds the ground and the moment.")
        if rolled
        else ("", ""),
        (effects, "\n".join(dict.fromkeys(filter(None, (effects, maneuver.law))))),
    )


class KitsPage(GearPage):
    heads = ("Maneuver", "Kind", "Cost", "Roll", "Effect")
    empty = "Nothing carried. Add a weapon or a school from the library, or make a new one."

    def lines(self, fight: Fight, unit: Unit, kit: Kit) -> list[Cells]:
        title = kit.name if kit.kind == "weapon" else f"{kit.name} · {kit.kind}"
        own = ((title, "\n".join(filter(None, (kit.law, kit.scent)))),)
        return [own, *(_line(fight, unit, kit, maneuver) for maneuver in kit.maneuvers)]
