"""What a printed sheet or card says of a Konsei unit."""

from gm_companion.model.abilities.words import Words
from gm_companion.model.konsei import count, domination
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import skill_roll
from gm_companion.model.konsei.options import MANEUVERS, Option, options_of
from gm_companion.model.konsei.records import Kit, Unit, Zone
from gm_companion.model.log import signed
from gm_companion.model.terms import total
from gm_companion.ui.core.print_facts import Facts, Figure, Item, Move
from gm_companion.ui.printing.facts import joined, working


def _move(fight: Fight, option: Option) -> Move:
    maneuver = option.maneuver
    words = Words(fight.game)
    effects = [
        "" if option.learned else f"Not yet learned: {words.needs(maneuver)}",
        words.sort_of(maneuver),
        words.does(maneuver),
    ]
    cost = "" if option.cost is None else str(option.cost)
    roll = signed(option.roll.modifier) if option.roll else ""
    return Move(name=option.name, numbers=(cost, roll), effect=joined(effects), law=maneuver.law, scent=maneuver.scent)


def _gear(fight: Fight, unit: Unit) -> tuple[Item, ...]:
    options = options_of(fight, unit, MANEUVERS)

    def moves_of(kit: Kit | None) -> tuple[Move, ...]:
        return tuple(_move(fight, option) for option in options if option.known and option.known.gear is kit)

    gear = [
        Item(name=kit.name, caption="Effect", moves=moves_of(kit), law=kit.law, scent=kit.scent)
        for kit in fight.profile(unit).sheet.gear
    ]
    if common := moves_of(None):
        gear.append(Item(name="Common", caption="Effect", moves=common, common=True))
    return tuple(gear)


def _figures(fight: Fight, unit: Unit) -> tuple[Figure, ...]:
    figures = []
    if fight.profile(unit).energy is not None:
        limit = count.breath_limit(fight, unit)
        figures.append(Figure("Breath limit", str(limit), working(count.breath_terms(fight, unit))))
    share = domination.share(fight, unit, Zone())
    to_two_places = f"{share.own + total(share.extras):.2f}"
    figures.append(Figure("Domination", to_two_places.rstrip("0").rstrip(".")))
    return tuple(figures)


def _skill(fight: Fight, unit: Unit, skill: str) -> Figure:
    profile = fight.profile(unit)
    note = f"{profile.stage(skill).title()}, {fight.attribute_for(unit, skill).title()}"
    return Figure(skill, signed(skill_roll(fight, unit, skill).modifier), note)


def facts(fight: Fight, unit: Unit) -> Facts:
    profile = fight.profile(unit)
    sheet = profile.sheet
    rank = profile.rank.title()
    return Facts(
        traits=(
            sheet.character_class.name,
            f"{rank} squad of {profile.size}" if profile.is_squad else rank,
            f"Dan {sheet.dan}" if profile.rank == "lord" else "",
            "" if sheet.armour == "none" else f"{sheet.armour} armour",
            "shield" if sheet.shield else "",
            "enters the Core freely" if sheet.character_class.free_entry else "",
        ),
        figures=_figures(fight, unit),
        skills_word="Skills",
        skills=tuple(_skill(fight, unit, skill) for skill in profile.learned_skills()),
        move_columns=("Cost", "Roll"),
        gear=_gear(fight, unit),
    )
