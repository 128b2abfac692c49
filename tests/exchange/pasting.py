"""Reading text as a paste, with everything guessed."""

from gm_companion.exchange import incoming


def read_pasted(scene, text):
    return incoming.read(scene, incoming.parse_text(text))
