"""Konsei's part of a printed sheet or card."""

from msgspec.structs import replace

from gm_companion.exchange.roster.columns import stock_gear
from gm_companion.model.konsei import count, domination
from gm_companion.model.konsei.costs import cost_of
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.plans import maneuver_roll, roll_for
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import Kit, Maneuver, Unit, Zone
from gm_companion.model.log import signed
from gm_companion.model.terms import total
from gm_companion.ui.core.print_facts import Facts, Figure, Item, Move
from gm_companion.ui.konsei.gear.words import effects as maneuver_effects
from gm_companion.ui.konsei.gear.words import modifier_text
from gm_companion.ui.printing.facts import condition_text, joined, working


def _told_by_its_law(fight: Fight, used: Maneuver) -> bool:
    """The app's own texts state every number. The GM's may not, and an edit may have left a text behind."""
    kits = [kit for kit in stock_gear(fight.game.id).values() if isinstance(kit, Kit)]
    rules = fight.game.rules
    common = (rules.basic_attack, *rules.common, *rules.formations)
    return bool(used.law) and (used in common or any(used in kit.maneuvers for kit in kits))


def _effects(fight: Fight, used: Maneuver) -> list[str]:
    if _told_by_its_law(fight, used):
        # Only the usual Wound goes without saying there.
        return [maneuver_effects(Maneuver(kind=used.kind, use=used.use))] if used.wounds == 1 else []
    return [
        maneuver_effects(replace(used, conditions=())),
        *(condition_text(each, modifier_text) for each in used.conditions),
    ]


def _move(fight: Fight, unit: Unit, known: Known) -> Move:
    used, profile = known.maneuver, fight.profile(unit)
    attack, defence = known in profile.attacks, known in profile.defences
    roll = signed(maneuver_roll(fight, unit, known).modifier) if attack or defence else ""
    effects = (
        "" if profile.qualifies(used) else f"Not yet learned: needs {used.stage.title()} {used.skill}",
        "" if used.kind == "technique" else used.kind.title(),
        "Defence" if defence else "",
        *_effects(fight, used),
    )
    cost = "" if used.kind == "aptitude" else str(cost_of(fight, unit, known))
    return Move(known.name, (cost, roll), joined(effects), used.law, used.scent)


def facts(fight: Fight, unit: Unit) -> Facts:
    profile = fight.profile(unit)
    sheet, known = profile.sheet, profile.maneuvers.values()
    gear = [
        Item(kit.name, "Effect", tuple(_move(fight, unit, k) for k in known if k.kit is kit), kit.law, kit.scent)
        for kit in sheet.gear
    ]
    if common := tuple(_move(fight, unit, each) for each in known if each.kit is None):
        gear.append(Item("Common", "Effect", common, common=True))
    share = domination.share(fight, unit, Zone())
    figures = [Figure("Domination", f"{share.ways / share.scale + total(share.extras):.2f}".rstrip("0").rstrip("."))]
    if profile.energy is not None:
        breath = Figure("Breath limit", str(count.breath_limit(fight, unit)), working(count.breath_terms(fight, unit)))
        figures.insert(0, breath)
    return Facts(
        traits=(
            sheet.character_class.name,
            profile.rank.title() + (f" squad of {profile.size}" if profile.is_squad else ""),
            f"Dan {sheet.dan}" if profile.rank == "lord" else "",
            "" if sheet.armour == "none" else f"{sheet.armour} armour",
            "shield" if sheet.shield else "",
            "enters the Core freely" if sheet.character_class.free_entry else "",
        ),
        figures=tuple(figures),
        skills_word="Skills",
        skills=tuple(
            Figure(
                skill,
                signed(roll_for(fight, unit, None, skill).modifier),
                f"{profile.stage(skill).title()}, {profile.best_attribute(skill).title()}",
            )
            for skill in fight.game.rules.skills
            if profile.stage(skill) != "untrained"
        ),
        move_columns=("Cost", "Roll"),
        gear=tuple(gear),
    )
