"""The figures and grids of the Rules panel's chapter on abilities. Each example is worded as a real one would be."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from gm_companion.model import limits
from gm_companion.model.abilities import faults, possibilities, records, walking
from gm_companion.model.abilities.records import Ability, AbilityTest, Clause, Condition, Effect, Modifier, Who
from gm_companion.model.abilities.triggers import LONGEST_CHAIN
from gm_companion.model.abilities.words import Words
from gm_companion.model.abilities.words.grammar import capitalised
from gm_companion.model.game import Game
from gm_companion.model.records import RollTable, Template
from gm_companion.model.scene import Scene

Rows = list[tuple[object, ...]]

_MOMENT_NOTES = {
    "hit": "Its attack has landed.",
    "missed": "Its attack has missed, or was stopped.",
    "felled": "It has brought another down.",
    "struck": "The hit cannot wait, so this is never offered. It can avoid the hit, or take it for another.",
    "defended": "Its own defence has stopped the hit.",
    "unscathed": "The attack's own roll fell short.",
    "wounded": "Whatever the harm came from.",
    "falling": "If this heals it, it does not fall.",
    "fallen": "It goes off although its bearer is down.",
    "entered": "By a move of its own, or by an effect.",
    "leaving": "Likewise. An attack that it sets off catches the mover wherever it goes.",
    "turn-start": "Only for a unit that takes one.",
    "turn-end": "Likewise.",
    "lull": "As the Lull begins, before any upkeep.",
    "round": "The first round too.",
    "fight": "Once, before anyone acts.",
    "ends": "For a trigger within a stance or a condition.",
}


def modifier_labels(game: Game[Any]) -> dict[str, str]:
    return {**game.modifiers, **game.mechanics.vocabulary.sheet_modifiers}


def figures(game: Game[Any]) -> dict[str, object]:
    ability = game.mechanics.vocabulary.phrasebook.ability
    return {
        "ability": ability.one,
        "abilities": ability.many,
        "turn": game.turn_word,
        "zone": game.zone_word,
        "longest_chain": LONGEST_CHAIN,
        "deepest": faults.DEEPEST,
        "most_rolls": records.MOST_ROLLS,
        "most_dice": records.MOST_DICE,
        "most_sides": records.MOST_SIDES,
        "most_units": f"{limits.UNITS:,}",
    }


def listed(game: Game[Any], abilities: Iterable[Ability]) -> Rows:
    words = Words(game)
    noun = game.mechanics.vocabulary.ability.capitalize()
    return [(noun, "What it does"), *((each.name, words.in_full(each)) for each in abilities)]


def effect_examples(game: Game[Any]) -> Iterator[tuple[str, Effect]]:
    vocabulary = game.mechanics.vocabulary
    lasting = Condition("Dazed", modifiers=(Modifier("attacks", -2),), ends="rounds", rounds=2)
    yield "Harm", records.Harm(2, tags=("fire",))
    yield "Heal", records.Heal(records.Formula(1, 4))
    yield "Give a condition", records.Give(lasting)
    yield "End a condition", records.Lift("poison")
    for what, label in list(vocabulary.adjustable.items())[:2]:
        yield f"Raise or lower {label}", records.Adjust(what, -1)
    if vocabulary.holds_zones:
        yield "Domination", records.Swing(2)
    yield "Move", records.Move()
    yield "Summon", records.Summon("Guard", copies=2, who=records.SELF)
    yield "Add to a counter", records.Tally("Arrows", 3)
    yield "Lose a round", records.LoseTurn()
    yield "Lay a hazard", records.Hazard(Condition("Smoke", modifiers=lasting.modifiers, ends="rounds", rounds=3))
    yield "Follow with an attack", records.FollowUp(free=True)
    yield "Avoid the hit", records.Avoid()
    yield "Hide or reveal", records.Conceal()
    yield "Put to flight", records.Flee()
    yield "Remind the GM", records.Remind("The bell rings.")


def clause_examples(game: Game[Any]) -> Iterator[tuple[str, Clause]]:
    vocabulary = game.mechanics.vocabulary
    yield "The skill rolled", Clause("skill", ("Stealth",))
    yield "The attribute rolled", Clause("attribute", (next(iter(vocabulary.attributes)),))
    yield "The kind of roll", Clause("kind", ("save",))
    yield "A tag of the roll", Clause("tag", ("ranged",))
    yield "A critical", Clause("critical")
    if vocabulary.ranks:
        yield "Rank", Clause("rank", (next(iter(vocabulary.ranks)),), of="other")
    yield "A unit's name or tag", Clause("is", ("undead",), of="other")
    yield "A condition or stance", Clause("bears", ("Dazed",), negated=True)
    yield "Where it stands", Clause("stands-in", ("Smoke",))
    if vocabulary.holds_zones:
        yield "Who holds the ground", Clause("holds-zone")
    yield "Being hurt", Clause("hurt")
    yield "Health left", Clause("left", number=2)
    yield "A counter", Clause("has", ("Arrows",), 3)
    yield "Being hidden", Clause("hidden")
    yield "Having acted", Clause("acted", of="other", negated=True)
    yield "Company", Clause("accompanied")
    yield "Standing together", Clause("same-zone", of="other")
    yield "Who gave a condition", Clause("source", of="other")
    yield "The round", Clause("round", number=3)


def _picks(words: Words) -> Rows:
    picks = (
        ("One", Who("one", reach="zone")),
        ("Several", Who("several", "allies", "near", 3)),
        ("A place", Who("zones", "any", "two")),
        ("All in reach", Who("all", reach="zone")),
        ("A whole side", Who("all", "allies", "far", not_self=True)),
        ("A second", Who("second", reach="zone", around="target")),
    )
    return [("Pick", "For example"), *((name, words.who(who)) for name, who in picks)]


def _outcomes(words: Words) -> Rows:
    rows: Rows = [("Test", "Its outcomes")]
    for kind in ("attack", "check", "opposed", "save", "chance"):
        ability = Ability(test=AbilityTest(kind))
        said = [words.outcome(ability, outcome) for outcome in possibilities.possible_outcomes(ability)]
        rows.append((kind.capitalize(), "; ".join(said)))
    return rows


def _reminders_in(ability: Ability) -> Iterator[str]:
    for each in walking.all_abilities((ability,)):
        yield from (effect.text for effect in each.effects if isinstance(effect, records.Remind))
        if each.is_trigger and not (each.effects or each.test):
            yield each.law


def reminders(scene: Scene) -> Rows:
    """Of the library's entries, of which several may have one ability, and of the tables' rows."""
    found: dict[tuple[object, ...], None] = {}
    for entry in scene.state.of(Template).values():
        for item in entry.character.sheet.gear if entry.character else filter(None, (entry.gear,)):
            for ability in item.abilities:
                found |= dict.fromkeys(
                    (ability.name or item.name or entry.name, text) for text in _reminders_in(ability)
                )
    for table in scene.state.of(RollTable).values():
        for row in table.rows:
            found |= dict.fromkeys(
                (f"{table.name}: {row.title}", text) for text in _reminders_in(Ability(effects=row.effects))
            )
    return [("In this campaign", "You are reminded"), *sorted(found, key=str)]


def grids(scene: Scene) -> dict[str, Rows]:
    """By name, each with its heads as the first row."""
    game = scene.game
    words = Words(game)
    moments = [when for when in get_args(records.Trigger) if when not in game.mechanics.vocabulary.lacks]
    timers = [words.duration(Condition(ends=ends, rounds=3)) for ends in get_args(records.Ends)]
    return {
        "moments": [
            ("Moment", "Note"),
            *((capitalised(words.moment(Ability(when=when))), _MOMENT_NOTES[when]) for when in moments),
        ],
        "effects": [
            ("Effect", "For example"),
            *((name, words.effects((each,), user="the user")) for name, each in effect_examples(game)),
        ],
        "clauses": [
            ("It asks about", "For example"),
            *((name, words.clause(each)) for name, each in clause_examples(game)),
        ],
        "picks": _picks(words),
        "test_outcomes": _outcomes(words),
        "timers": [("A condition lasts",), *((each,) for each in timers)],
    }
