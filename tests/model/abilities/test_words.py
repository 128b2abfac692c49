"""How a Law line reads."""

import msgspec
import pytest

from gm_companion import content
from gm_companion.model.abilities.records import Ability, Counter
from gm_companion.model.abilities.words import Words

KONSEI, EXIGENCY = (Words(content.game(id)) for id in ("konsei", "exigency"))
HARM = {"do": "harm"}


def ability(**fields):
    return msgspec.convert(fields, Ability)


def always(what, amount=1, *only, **more):
    return ability(when="always", modifiers=[{"what": what, "amount": amount, "only": only, **more}])


def clause(fact, *names, **more):
    return {"fact": fact, "names": names, **more}


@pytest.mark.parametrize(
    ("trait", "line"),
    [
        (always("immune", 1, clause("tag", "fire")), "Immune to fire."),
        (always("immune", 1, clause("tag", "ranged")), "Immune to ranged hits."),
        (
            always("immune", 1, clause("kind", "technique"), clause("rank", "minion", "mob", of="other")),
            "Immune to techniques from Minions and Mobs.",
        ),
        (always("harm-taken", 2, clause("tag", "cold")), "Takes 2 more Wounds from cold."),
        (always("harm-taken", -1), "Takes 1 fewer Wound (at least 1)."),
        (always("harm-dealt", 1, clause("is", "yoma", of="other")), "Deals 1 more Wound to yoma."),
        (always("checks", 1, clause("attribute", "physique"), clause("kind", "save")), "+1 to Physique saves."),
        (always("attacks", 2, clause("hurt")), "+2 to attacks while it is down to half its Wounds."),
        (always("attacks", 0, attribute="presence"), "+Presence to attacks."),
        (always("attacks", 3, once=True), "+3 to its next attack."),
        (always("attacks", 1, aura={"pick": "all", "side": "allies", "reach": "far"}), "+1 to attacks for all allies."),
        (always("discount", 1, clause("kind", "kata")), "Kata cost 1 less (at least 1)."),
        (always("barred", 1, clause("kind", "spell")), "Cannot use spells."),
        (always("lull-wounds", -1), "Heals 1 Wound in each Lull."),
    ],
)
def test_a_modifier_takes_its_scope_into_the_phrase(trait, line):
    assert KONSEI.does(trait) == line


def test_a_kata_states_its_usual_limit_and_adds_up_its_wounds():
    kata = ability(
        kind="kata",
        skill="Swordsmanship",
        stage="master",
        cost={"energy": 4},
        who={},
        test={"rolls": 3},
        effects=[HARM, {**HARM, "on": "all", "amount": 2}],
    )
    assert KONSEI.law(kata) == (
        "Kata, 4 Energy, once a round, needs Master Swordsmanship. "
        "Attacks one enemy in melee reach 3 times with Swordsmanship. "
        "On a hit, the target takes 1 Wound. If all hit, the target takes 2 more Wounds."
    )
    assert KONSEI.brief(kata) == "3 × 1 Wound"
    assert KONSEI.beside_cost(kata).startswith("Kata, once a round. Attacks")


def test_a_kata_that_lifts_the_usual_limit_says_so():
    assert KONSEI.heading(ability(kind="kata", cost={"energy": 1, "uses": 0})) == "Kata, 1 Energy, any number of times"


def test_the_user_is_named_once_another_unit_is():
    drain = ability(who={}, effects=[HARM, {"do": "heal", "who": {"pick": "self"}}])
    assert KONSEI.does(drain) == "One enemy in melee reach takes 1 Wound; the user heals 1 Wound."
    thorns = ability(when="wounded", who={"pick": "target"}, effects=[HARM])
    assert KONSEI.does(thorns) == "When it is wounded, the attacker takes 1 Wound."


def test_a_trigger_that_watches_says_whose_moment_it_is():
    watch = {"pick": "all", "side": "allies", "reach": "zone", "not_self": True}
    shield = ability(when="struck", watch=watch, effects=[{"do": "avoid", "instead": True}])
    assert KONSEI.does(shield) == "When another ally in its zone is about to be hit, the bearer takes the hit instead."


def test_the_triggers_of_a_condition_follow_under_its_name():
    burning = {"name": "Burning", "ends": "rounds", "rounds": 3}
    burning["abilities"] = [{"when": "turn-start", "effects": [{**HARM, "amount": {"dice": 1, "sides": 4}}]}]
    flare = ability(
        who={"pick": "zones", "side": "any", "reach": "near"},
        test={"kind": "save", "against": "Reactions", "number": 9},
        effects=[{"do": "condition", "condition": burning}, {**HARM, "on": "critical", "pool": "MP"}],
    )
    assert EXIGENCY.does(flare) == (
        "Forces a Reactions save against 9 on each unit in one area up to 1 away. "
        "On a failed save, the target gains Burning for 3 rounds. "
        "If the save is a critical failure, the target takes 1 damage to MP. "
        "Burning: At the start of its turn, it takes 1d4 damage."
    )


def test_a_name_of_the_gms_own_is_kept_as_written():
    odd = ability(effects=[{"do": "counter", "counter": "{ki} %s", "amount": -1}])
    assert KONSEI.does(odd) == "It loses 1 of its {ki} %s."


def test_a_counter_says_when_it_is_refilled():
    assert KONSEI.counter(Counter("Slots", 2, "rest", level=3)) == "Slots: 2, refilled on a Rest, from Dan 3"
    assert EXIGENCY.counter(Counter("Credits", 50, capped=False)) == "Credits: 50 to start with"


@pytest.mark.parametrize("game", [content.game(id) for id in content.GAMES], ids=content.GAMES)
def test_each_of_a_games_modifiers_has_a_phrase_of_its_own(game):
    vocabulary = game.mechanics.vocabulary
    labels = {**game.modifiers, **vocabulary.sheet_modifiers}
    of_the_engine = {"harm-dealt", "harm-taken", "immune", "idle", "barred"}
    assert set(labels) - of_the_engine == set(vocabulary.phrasebook.modifiers)
