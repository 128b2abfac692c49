"""No word of the other game is put before an Exigency GM."""

import random
import re

from gm_companion import content
from gm_companion.console.verbs.exigency import VERBS
from gm_companion.model.abilities import faults
from gm_companion.model.abilities.words import Words
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.commands.zones import zone_fields
from gm_companion.model.exigency.repertoire import abilities_of
from gm_companion.model.records import Template
from gm_companion.model.refusal import Refusal
from tests.model.abilities.invented import TAGS, Inventor
from tests.model.exigency.konsei_words import KONSEI
from tests.model.exigency.lines import LINES, SETUP, VOCABULARY

STORED_NAMES = ("breath", "zone", "zones")  # of a timer, a reach and a pick
BAD_LINES = ("nonsense", "add X nonsense=1", "set-area Near nonsense=1", "move nowhere", "place Aoi", "rule", "link")


def fill(template, chance):
    return re.sub(r"\{(\w+)\}", lambda word: fill(chance.choice(VOCABULARY[word[1]]), chance), template)


def told(play, lines):
    """Each answer or refusal, with the title that Undo shows after it."""
    for line in lines:
        try:
            yield play.console.run(line).words()
        except Refusal as refusal:
            yield str(refusal)
        yield play.campaign.undo_title() or ""


def played(play):
    chance = random.Random(1)
    play.campaign.file.db.execute("PRAGMA synchronous=OFF")
    templates = [line for line in LINES if line not in ("help", "show")]
    return " ".join(told(play, [*SETUP, *(fill(line, chance) for line in chance.choices(templates, k=600))]))


def listed(play):
    helps = [f"help {verb}" for verb in play.console.verbs]
    bare = [verb for verb in play.console.verbs if verb != "forecast"]
    return " ".join(told(play, [*SETUP, *BAD_LINES, *helps, "show players", *bare]))


def test_the_games_own_words_and_content(new_play):
    play = new_play("exigency", sample=True)
    game, scene = play.campaign.game, play.campaign.scene
    texts = [f"{verb.name} {verb.usage} {verb.help}" for verb in VERBS]
    texts += [f"{phrase.gm} {phrase.players} {phrase.of_enemy}" for phrase in game.phrases.values()]
    texts += [field.label for field in (*unit_fields(scene).values(), *zone_fields(scene).values())]
    texts += [*game.unit_fields(scene), *map(str, (game.house_rules, game.columns, game.modifiers))]
    files = " ".join(
        content.resource(f"exigency/{name}.toml").decode() for name in ("library", "gear", "tables", "sample")
    )
    texts += [text for text in re.findall(r'"([^"\n]*)"', files) if text not in STORED_NAMES]
    assert KONSEI.findall(" ".join(texts)) == []


def test_help_refusals_and_the_log_have_none(new_play):
    assert KONSEI.findall(played(new_play("exigency"))) == []
    assert KONSEI.findall(listed(new_play("exigency"))) == []


def test_an_ability_in_words_has_none(play):
    scene = play.campaign.scene
    inventor, words = Inventor(random.Random(2), scene), Words(scene.game)
    abilities = [each for entry in scene.of(Template).values() if entry.gear for each in abilities_of(entry.gear)]
    abilities += [each for each in (inventor.ability("Odd") for _ in range(2000)) if not faults.of_ability(scene, each)]
    vocabulary = scene.game.mechanics.vocabulary
    labels = (vocabulary.kinds, vocabulary.occasions, vocabulary.reaches, vocabulary.adjustable)
    texts = [*map(words.in_full, abilities), *(label for each in labels for label in each.values())]
    assert [text for text in texts if set(KONSEI.findall(text)) - set(TAGS)] == []
