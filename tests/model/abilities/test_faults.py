"""What is refused in an ability, and where."""

import random

import pytest
from msgspec import convert

from gm_companion.model.abilities import faults
from gm_companion.model.abilities.records import Ability, Counter
from gm_companion.model.command import look
from gm_companion.model.records import Gear
from gm_companion.storage.format_1.abilities import with_abilities
from tests.play import Play

HARM = [{"do": "harm"}]
ATTACK = {"who": {}, "test": {}, "effects": HARM}
AURA = {"pick": "all", "side": "allies"}


def gives(**condition):
    return {"effects": [{"do": "condition", "condition": {"name": "C", **condition}}]}


IMPOSSIBLE = {
    "kind": {"kind": "hex"},
    "when": {"when": "ends", "effects": HARM},
    "watch": {"watch": AURA},
    "optional": {"when": "struck", "optional": True, "effects": HARM},
    "law": {"when": "lull"},
    "cost": {"when": "always", "cost": {"uses": 1}},
    "cost.energy": {"when": "struck", "cost": {"energy": 1}, "effects": HARM},
    "cost.later": {"when": "stance", "cost": {"later": 2}},
    "only": {"when": "always", "only": [{"fact": "hurt"}]},
    "only.0.names": {"only": [{"fact": "rank", "names": ["duke"]}]},
    "who.pick": {"when": "lull", "who": {"pick": "target"}, "effects": HARM},
    "who.only.0": {"who": {"only": [{"fact": "critical"}]}},
    "test.kind": ATTACK | {"when": "defence"},
    "test.number": {"test": {"kind": "chance", "number": 101}},
    "test.against": {"who": {}, "test": {"kind": "save"}},
    "test.rolls": {"test": {"kind": "check", "rolls": 2}},
    "effects": {"when": "always", "effects": HARM},
    "effects.0": {"effects": [{"do": "avoid"}]},
    "effects.0.on": {"test": {"kind": "chance", "number": 5}, "effects": [{"do": "harm", "on": "critical"}]},
    "effects.0.instead": {"when": "struck", "effects": [{"do": "avoid", "instead": True}]},
    "effects.0.critical": {"effects": [{"do": "harm", "critical": 3}]},
    "effects.0.name": {"effects": [{"do": "lift"}]},
    "effects.0.amount": {"effects": [{"do": "heal", "amount": {"attribute": "STR"}}]},
    "effects.0.values.0": {"effects": [{"do": "summon", "name": "S", "values": {"wounds": "lots"}}]},
    "effects.0.condition.abilities.0.when": gives(abilities=[{"effects": HARM}]),
    "effects.0.condition.modifiers.0.what": gives(modifiers=[{"what": "most-wounds"}]),
    "modifiers.0": ATTACK | {"modifiers": [{"what": "defense"}]},
    "modifiers.0.aura": ATTACK | {"modifiers": [{"what": "attacks", "aura": AURA}]},
    "modifiers.0.once": {"when": "always", "modifiers": [{"what": "attacks", "once": True}]},
    "modifiers.0.only": {"when": "always", "modifiers": [{"what": "most-wounds", "only": [{"fact": "hurt"}]}]},
    "abilities": {"abilities": [{"when": "lull", "effects": HARM}]},
    "abilities.0.when": {"when": "always", "abilities": [{"when": "ends", "effects": HARM}]},
}


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    plays = {
        game: Play.create(folder / f"{game}.gmc", game, random.Random(1).random) for game in ("konsei", "exigency")
    }
    yield {game: look(play.campaign.state) for game, play in plays.items()}
    for play in plays.values():
        play.campaign.close()


def places(scene, fields):
    return [".".join(map(str, fault.path)) for fault in faults.of_ability(scene, convert(fields, Ability))]


@pytest.mark.parametrize("place", IMPOSSIBLE)
def test_an_impossible_combination_is_found_at_its_field(scenes, place):
    assert places(scenes["konsei"], IMPOSSIBLE[place]) == [place]


def test_one_games_words_are_refused_in_the_other(scenes):
    konseis = {"when": "lull", "cost": {"energy": 1}, "level": 3, "effects": [{"do": "domination"}]}
    assert places(scenes["konsei"], konseis) == []
    assert places(scenes["exigency"], konseis) == ["level", "when", "cost.energy", "effects.0"]


def test_conditions_nest_only_so_deep(scenes):
    def nested(depth):
        return gives(abilities=[{"when": "wounded", **nested(depth - 1)}]) if depth else {"effects": HARM}

    assert places(scenes["konsei"], nested(faults.DEEPEST)) == []
    assert len(places(scenes["konsei"], nested(faults.DEEPEST + 5))) == 1


def test_counters_of_one_name_must_differ_in_level(scenes):
    counters = (Counter("Slots"), Counter("Slots", level=3), Counter("slots"))
    found = faults.of_gear(scenes["konsei"], Gear(counters=counters))
    assert [fault.path for fault in found] == [("counters", 2, "name")]


@pytest.mark.parametrize("kind", ["technique", "kata", "stance", "aptitude", "upkeep"])
@pytest.mark.parametrize("use", ["attack", "defence", "other"])
def test_a_maneuver_of_the_first_format_has_no_fault(scenes, kind, use):
    old = {
        "name": "Old",
        "kind": kind,
        "use": use,
        "stage": "master",
        "critical_wounds": 3,
        "pierce": 1,
        "direct": 1,
        "heals": 1,
        "modifiers": {"defense": 0},
        "conditions": [{"name": "Dazed", "ends": "breath", "modifiers": {"opening": 2}}],
    }
    entry = with_abilities("template", {"gear": {"maneuvers": [old]}})
    assert places(scenes["konsei"], entry["gear"]["abilities"][0]) == []
