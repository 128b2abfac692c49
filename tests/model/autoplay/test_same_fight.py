"""A fight depends on its dice alone: not on whether it is logged, nor on the fights that were played before it."""

import os
import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from gm_companion.model.abilities.records import Counter
from gm_companion.model.commands.events import SaveEvent
from gm_companion.model.commands.library import templates_by_name
from gm_companion.model.events.records import Cue, Event
from gm_companion.model.log import tell
from gm_companion.model.records import PARTY, Encounter
from gm_companion.model.refusal import Refusal
from tests.model.abilities.invented import Inventor
from tests.model.autoplay.fights import dice, id_of, playout, teach
from tests.model.exigency.test_any_ability import playable

GAMES = ("konsei", "exigency")
SEEDS = range(int(os.environ.get("GM_COMPANION_FORECAST_SEEDS", "3")))


def assert_told_as_played(play, fights=3, before=6):
    """The silent fights share what the earlier ones have worked out, and each told one begins afresh."""
    ready = playout(play)
    for number in range(before):
        ready.play(dice(1000 + number), bool)
    for number in range(fights):
        silent, aloud = dice(number), dice(number)
        ending, telling = ready.play(silent, bool), ready.tell(aloud)
        assert telling.ending == ending
        assert silent() == aloud()  # so they have thrown as many dice
        assert all(str(tell(entry, play.campaign.game.phrases)) for entry in telling.entries)


@pytest.mark.parametrize("game", GAMES)
def test_the_sample_encounters(new_play, game):
    play = new_play(game, sample=True)
    for encounter in play.campaign.state.of(Encounter).values():
        if encounter.id not in (PARTY, play.campaign.state.campaign.open):
            play(f'open "{encounter.name}"')
        if encounter.id != PARTY:
            assert_told_as_played(play, len(SEEDS))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_any_cast_from_the_library(new_play, game, seed):
    play, chance = new_play(game), random.Random(seed)
    creatures = sorted(templates_by_name(play.campaign.scene, "character"))
    gear = play.campaign.state.of(play.campaign.game.template_type).values()
    gear = sorted(each.name for each in gear if each.gear and each.gear.kind not in ("class", "background", "skill"))
    for at, side in enumerate(("ally", "enemy") * 3):
        late = " arrives=2" if at == 5 else ""
        play(f'summon "{chance.choice(creatures)}" name=Unit{"abcdef"[at]} side={side}{late}')
        play(*(f'equip Unit{"abcdef"[at]} "{name}"' for name in chance.sample(gear, 3)))
    play("give-form Unitb")
    assert_told_as_played(play)


@pytest.mark.parametrize("seed", sorted({*SEEDS, 75}))  # 75 has reminders in a long run of offers
@pytest.mark.parametrize("game", GAMES)
def test_any_invented_abilities(new_play, game, seed):
    play, chance = new_play(game), random.Random(seed)
    play("add Ann party=yes", "add Bob side=ally", "add Cid", "add Dee hidden=yes")
    if game == "konsei":
        play("add Yari rank=minion members=4")
    scene = play.campaign.scene
    inventor = Inventor(chance, scene)
    for name in play.names():
        names = [f"{name} {at}" for at in range(5)]
        invent = inventor.sound_ability if game == "konsei" else lambda each: playable(inventor, scene, each)
        teach(play, name, *map(invent, names), counters=(Counter("Ammo", 2, "round"),))
    assert_told_as_played(play, fights=2, before=4)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_any_invented_events_and_objective(new_play, game, seed):
    play, chance = new_play(game), random.Random(seed)
    play("add Ann party=yes", "add Bob side=ally", "add Cid", "add Dee arrives=2", "add Eve side=ally arrives=3")
    play("give-form Cid name=Wraith", "clock Alarm steps=1 each-round=yes")
    scene = play.campaign.scene
    inventor, zones, boss = Inventor(chance, scene), list(scene.zones), id_of(play, "Cid")
    place = f'"{scene.zones[chance.choice(zones)].name}"'
    play("objective " + chance.choice((f"hold {place} rounds=3", f"reach {place} everyone=yes", "fell Dee")))
    cues = (
        Cue("round", round=2),
        Cue("down", unit=boss, left=2),
        Cue("falling", unit=id_of(play, "Ann")),
        Cue("zone", zone=chance.choice(zones)),
        Cue("clock", clock=scene.encounter.clocks[0].id),
    )
    for at in range(20):
        effects = tuple(replace(inventor.effect(0), on="success") for _ in range(2))
        event = Event(name=f"Event {at}", cue=chance.choice(cues), effects=effects, zone=chance.choice((0, *zones)))
        with suppress(Refusal):  # many are unsound
            play.campaign.run(SaveEvent(event))
    assert len(play.campaign.scene.encounter.events) > 1
    assert_told_as_played(play, fights=2, before=4)
