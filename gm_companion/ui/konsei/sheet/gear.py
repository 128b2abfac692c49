"""The sheet's weapons, schools and traits, each with its maneuvers."""

from gm_companion.model.abilities.repertoire import Known, named
from gm_companion.model.abilities.words import Words
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import Option, maneuver_option
from gm_companion.model.konsei.records import Kit, Unit
from gm_companion.model.log import explain, signed
from gm_companion.ui.konsei.gear import words
from gm_companion.ui.panels.sheet.gear import Cells, GearPage


def _line(told: Words, option: Option) -> Cells:
    """Each cell is its text and its tooltip."""
    maneuver = option.maneuver
    cost = ("", "")
    if option.cost is not None:
        cost = (str(option.cost), f"Energy, here and now. Its usual cost is {maneuver.cost.energy}.")
    roll = ("", "")
    if option.roll:
        roll = (signed(option.roll.modifier), explain(option.roll.terms))
    effects = told.does(maneuver) or " ".join(maneuver.law.split())
    if not option.learned:
        effects = f"N{told.needs(maneuver)[1:]}. {effects}"
    in_full = effects if effects == maneuver.law else words.lines(effects, maneuver.law)
    name = (option.name, words.lines(maneuver.law, maneuver.scent))
    return name, (told.sort_of(maneuver), ""), cost, roll, (effects, in_full)


class KitsPage(GearPage[Fight, Unit, Kit]):
    heads = ("Maneuver", "Kind", "Cost", "Roll", "Effect")
    empty = "Nothing carried. Add a weapon or a school from the library, or make a new one."

    def lines(self, fight: Fight, unit: Unit, kit: Kit) -> list[Cells]:
        title = kit.name if kit.kind == "weapon" else f"{kit.name} · {kit.kind}"
        found: list[Cells] = [((title, words.lines(kit.law, kit.scent)),)]
        # The kit's own list and not the unit's, so that a maneuver which a school has replaced is still shown.
        for maneuver in kit.abilities:
            found.append(
                _line(
                    Words(fight.game),
                    maneuver_option(fight, unit, Known(named(maneuver, maneuver.name or kit.name), kit)),
                )
            )
        return found
