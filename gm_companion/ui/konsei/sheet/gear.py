"""The sheet's weapons, schools and traits, each with its maneuvers."""

from gm_companion.model.konsei import plans
from gm_companion.model.konsei.costs import cost_of
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import Kit, Maneuver, Unit
from gm_companion.model.log import explain, signed
from gm_companion.ui.konsei.gear import words
from gm_companion.ui.panels.sheet.gear import Cells, GearPage


def _line(fight: Fight, unit: Unit, kit: Kit, maneuver: Maneuver) -> Cells:
    rolled = maneuver.kind in ("technique", "kata") and maneuver.use != "other"
    known = Known(maneuver.name or kit.name, maneuver, kit)
    roll = plans.maneuver_roll(fight, unit, known)
    cost = "" if maneuver.kind == "aptitude" else str(cost_of(fight, unit, known))
    effects = words.effects(maneuver) or " ".join(maneuver.law.split())
    if not fight.profile(unit).qualifies(maneuver):
        effects = f"Needs {maneuver.stage.title()} {maneuver.skill}. {effects}"
    return (
        (known.name, "\n".join(filter(None, (maneuver.law, maneuver.scent)))),
        (maneuver.use.title() if rolled and maneuver.kind == "technique" else maneuver.kind.title(), ""),
        (cost, f"Energy, here and now. Its usual cost is {maneuver.cost}." if cost else ""),
        (signed(roll.modifier), explain(roll.terms)) if rolled else ("", ""),
        (effects, "\n".join(dict.fromkeys(filter(None, (effects, maneuver.law))))),
    )


class KitsPage(GearPage):
    heads = ("Maneuver", "Kind", "Cost", "Roll", "Effect")
    empty = "Nothing carried. Add a weapon or a school from the library, or make a new one."

    def lines(self, fight: Fight, unit: Unit, kit: Kit) -> list[Cells]:
        title = kit.name if kit.kind == "weapon" else f"{kit.name} · {kit.kind}"
        own = ((title, "\n".join(filter(None, (kit.law, kit.scent)))),)
        return [own, *(_line(fight, unit, kit, maneuver) for maneuver in kit.maneuvers)]
