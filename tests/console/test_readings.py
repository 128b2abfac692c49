"""Whatever the names, a line without quotes does what it does with them, or is refused."""

import random
import re

import pytest

from gm_companion.console.words import in_quotes
from gm_companion.model.refusal import Refusal

# Few words, so that names often begin, end in and contain one another. Some are also words of a line.
WORDS = ["Gaki", "Gakidō", "Oni", "Gate", "1", "2", "10", "off", "move", "Courage", "Melee", "Bound", "鬼", "２"]
SHAPES = {
    "konsei": [
        "wound UNIT N",
        "heal UNIT N",
        "remove UNIT",
        "place UNIT ZONE",
        "link ZONE ZONE",
        "equip UNIT Katana",
        "condition UNIT Bound",
        "condition UNIT Bound off",
        "condition UNIT Bleeding until= UNIT",
        "clear UNIT Bound",
        "check UNIT Courage tn=9",
        "oppose UNIT Courage UNIT Wisdom",
        "order UNIT move ZONE",
        "order UNIT attack UNIT",
        "open ENCOUNTER",
    ],
    "exigency": [
        "heal UNIT N",
        "out UNIT",
        "out UNIT off",
        "hit UNIT damage=3",
        "attack UNIT by= UNIT",
        "place UNIT ZONE",
        "check UNIT Melee vs=50",
        "oppose UNIT Melee UNIT Evasion",
        "odds UNIT Melee UNIT Melee",
    ],
}


def populate(play, chance):
    """Adds things with tangled names, and returns the names that they were given."""

    def names(count):
        return {in_quotes(" ".join(chance.choices(WORDS, k=chance.randint(1, 3)))): None for _ in range(count)}

    play(*(f"new-encounter {name}" for name in names(4)))
    play(*(f"add-{play.campaign.game.word('zone')} {name}" for name in names(10)))
    play(*(f"add {name} copies={chance.choice([1, 1, 2])}" for name in names(20)))
    shown = play("show")
    return {
        "UNIT": [unit["name"] for unit in shown["units"]],
        "ZONE": [zone.name for zone in play.campaign.scene.zones.values()],
        "ENCOUNTER": [shown["encounter"]],
    }


def both_forms(shape, names, chance):
    bare, quoted = [], []
    for word in shape.split():
        if word in names:
            bare.append(chance.choice(names[word]))
            quoted.append(in_quotes(bare[-1]))
        else:
            bare.append(chance.choice(["1", "2", "10"]) if word == "N" else word)
            quoted.append(bare[-1])
    return (" ".join(words).replace("= ", "=") for words in (bare, quoted))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", SHAPES)
def test_a_line_does_what_its_quoted_form_does_or_is_refused(new_play, game, seed):
    play, chance = new_play(game), random.Random(seed)
    names, read = populate(play, chance), 0
    for _ in range(300):
        bare, quoted = both_forms(chance.choice(SHAPES[game]), names, chance)
        meant = play.console.parse(quoted)
        try:
            assert play.console.parse(bare) == meant, f"{bare} is not {quoted}"
            read += 1
        except Refusal as refusal:
            ways = [way for way in re.findall("`(.*?)`", str(refusal)) if not re.search(" [A-Z ]{4,}$", way)]
            assert '"' in str(refusal), f"{bare}: the refusal does not show the way"
            for way in ways:  # but for those that end in a placeholder, as `wound "Gaki 2" AMOUNT` does
                play.console.parse(way)
    assert read > 270
