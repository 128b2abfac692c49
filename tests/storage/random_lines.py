"""Typed lines of each game, drawn at random."""

import re

from tests.model.exigency import lines as exigency
from tests.model.konsei import lines as konsei

MACHINES = {"konsei": konsei, "exigency": exigency}


def drawn(template, words, rng):
    return re.sub(r"\{(\w+)\}", lambda word: drawn(rng.choice(words[word[1]]), words, rng), template)
