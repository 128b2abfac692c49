"""Campaigns to measure on, made from a seed by the app's own commands."""

import random
import tempfile
from pathlib import Path

from gm_companion.console.runner import Console
from gm_companion.console.words import quote
from gm_companion.model.commands.library import templates_by_name
from gm_companion.model.refusal import Refusal
from gm_companion.new_campaign import create_campaign
from tests.play import Play

SCALES = {"usual": 1, "large": 10}
# At a scale of 1:
UNITS = 30
ENCOUNTERS = 50
ENTRIES = 500
STEPS = 20_000
NOTES = 200
STEPS_A_NIGHT = 500
SYLLABLES = ("ka", "ze", "no", "mi", "ya", "to", "ru", "shi", "go", "ne", "鬼", "山", "검")


def in_small_fight_and_crowd(game, measure):
    """Gives `measure` a new campaign for each, and the number of foes that it is to add."""
    for foes in (5, 299):
        with tempfile.TemporaryDirectory() as folder:
            play = Play.create(Path(folder, "fight.gmc"), game, random.Random(1).random)
            with play.campaign:
                measure(play, foes)


def word(chance):
    return "".join(chance.choices(SYLLABLES, k=chance.randint(2, 4))).title()


def fill(run, chance, count, zones):
    """Sturdy units with weapons, a third of them in squads, so that a long run of attacks never ends the fight."""
    for number in range(count):
        side = "ally" if number % 2 == 0 else "enemy"
        rank = "veteran members=5" if number % 3 == 2 else "lord"
        numbers = " ".join(f"{name}={chance.randint(0, 3)}" for name in ("courage", "finesse", "presence", "fate"))
        zone = quote(chance.choice(zones))
        outfit = "wounds=900 gear=Katana swordsmanship=trained"
        run(f"add {word(chance)} side={side} rank={rank} {numbers} {outfit} zone={zone}")


def turn(campaign, chance):
    """One line of ordinary play."""
    scene = campaign.scene
    if scene.encounter.phase == "lull":
        return "next"
    name = quote(scene.name(chance.choice(list(scene.units.values()))))
    attack = f"attack {name} force=yes" if scene.encounter.spent < 4 else "next"
    return chance.choice((attack, attack, attack, "next", f"heal {name} 2", f"check {name} speed tn=11", "roll 2d10+3"))


def build(path, scale, seed):
    chance = random.Random(seed)
    with create_campaign(path, sample=True, chance=chance.random, backups=False) as campaign:
        campaign.file.db.executescript("PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY")
        run = Console(campaign, None).run
        zones = ["Ally Rear", "Ally Front", "Enemy Front", "Enemy Rear"]
        creatures = list(templates_by_name(campaign.scene, "character"))
        for number in range(ENCOUNTERS * scale):
            run(f'new-encounter "{word(chance)} {number}"')
            for creature in chance.sample(creatures[:20], 4):
                added = run(f"summon {quote(creature)} copies=3").reply["added"]
            for _ in range(ENTRIES // ENCOUNTERS):
                run(f'save-unit {quote(added[0])} as="{word(chance)} {word(chance)}"')
        run("new-encounter History party=no")
        fill(run, chance, UNITS, zones)
        run("start")
        while campaign.file.step < STEPS * scale:
            if campaign.file.step % STEPS_A_NIGHT == 0:
                run(f"night {word(chance)}")
            if campaign.file.step % (STEPS // NOTES) == 1:
                run("note " + " ".join(word(chance) for _ in range(60)))
            try:
                run(turn(campaign, chance))
                if campaign.scene.encounter.prompts:
                    run("dismiss")
            except Refusal:
                continue
        run('new-encounter "The fight" party=no')
        run("add-zone Core kind=core")
        fill(run, chance, UNITS * scale, zones)
        run("start")
