"""Two campaigns that differ only in secrets, played side by side.

In a line, `<plain~secretive>` is what each of the two types in that place, and `|` separates the lines of one action.
"""

import json
import random
import re
from contextlib import suppress

import msgspec

from gm_companion.exchange.ccfolia.exporting import characters_json
from gm_companion.exchange.recap import posts
from gm_companion.model.refusal import Refusal

_EITHER = re.compile(r"<([^<>~]*)~([^<>~]*)>")
_TRUE_FACTS = ("zone", "area", "wounds", "energy", "fate", "members", "stance", "hp", "mp", "vit", "str", "agi")


class World:
    def __init__(self, play, *, secretive):
        self.play, self.secretive = play, secretive
        self.folder = play.path.with_suffix("")
        self.folder.mkdir()
        self._skip_flushing()

    def _skip_flushing(self):
        self.play.campaign.file.db.execute("PRAGMA synchronous=OFF")

    def own(self, text):
        return _EITHER.sub(r"\2" if self.secretive else r"\1", text)

    def set_up(self, *lines):
        self.play(*filter(None, map(self.own, lines)))

    def act(self, action, seed):
        """The app's own dice fall alike in both worlds. A line that is refused is passed over."""
        for line in filter(None, self.own(action).split("|")):
            self.play.campaign.chance = random.Random(seed).random
            if line == "restart":
                self.play.reopen()
                self._skip_flushing()
                continue
            with suppress(Refusal):
                self.play(line)
        self._let_the_hidden_pass()

    def _let_the_hidden_pass(self):
        while (unit := (scene := self.play.campaign.scene).units.get(scene.encounter.active)) and unit.hidden:
            self.play("pass" if scene.game.id == "konsei" else "next")

    @property
    def place(self):
        """In its history."""
        return self.play.campaign.file.step, self.play.campaign.file.log_end

    def go_back(self, place):
        while self.place[0] > place[0]:
            self.play("undo")

    def entries_since(self, place):
        count = self.place[1] - place[1]
        return [logged.entry for logged in self.play.campaign.file.log(count)] if count else []

    def true_outcome(self, since):
        """What really happened to those who are not hidden. It is read from the GM's side alone."""
        scene = self.play.campaign.scene
        in_sight = [unit for unit in scene.units.values() if not unit.hidden]
        shown = [unit for unit in self.play("show")["units"] if not unit["hidden"]]
        facts = []
        for unit, row in zip(in_sight, shown, strict=True):
            character = scene.characters[unit.character]
            state = {key: row.get(key) for key in _TRUE_FACTS}
            if character.alias:  # its maxima differ on purpose, so take what it has lost
                state |= {"wounds": getattr(character, "wounds_taken", 0), "hp": getattr(character, "lost", 0)}
                state |= dict.fromkeys(("mp", "vit", "str", "agi"))
            borne = [each.name for each in character.conditions + unit.conditions if not each.secret]
            turn = unit.id == scene.encounter.active, getattr(unit, "done", 0)
            facts.append((state, character.fallen, borne, turn))
        happened = [
            (entry.event, entry.amount, [throw.outcome for throw in entry.throws])
            for entry in self.entries_since(since)
            if entry.event in ("wound", "harm", "heal", "order", "move", "afflict") or entry.throws
            if entry.event != "reactions"
        ]
        return facts, happened, scene.encounter.round, scene.encounter.phase

    def display(self):
        return self.play("show players")

    def sums_since(self, place):
        """Each roll that the players were told of, as its line, its arithmetic and its verdict."""
        count = sum(entry.public for entry in self.entries_since(place))
        lines = self.display()["log"][-count:] if count else []
        return [(line["text"], *roll.partition(": ")[::2]) for line in lines for roll in line["rolls"]]

    def _exported(self, name, options=""):
        path = self.folder / name
        self.play(f'export "{path}" players=yes force=yes {options}')
        return path

    def handed_out(self):
        """All else that the players can be given."""
        campaign = self.play.campaign
        entries = [logged.entry for logged in campaign.file.log()]
        pieces = json.loads(characters_json(campaign.scene))
        return {
            "show players": self.play.console.run("show players").words(),
            "recap": self._exported("recap.md", "what=all").read_text(encoding="utf-8"),
            "roster": self._exported("roster.csv").read_bytes(),
            "encounter": json.loads(self._exported("encounter.json").read_bytes()),
            "Markdown post": posts.post(campaign.state, entries, "markdown", players=True),
            "BBCode post": posts.post(campaign.state, entries, "bbcode", players=True),
            "open pieces": [piece for piece in pieces if not piece["data"]["secret"]],
            "names on pieces": [piece["data"]["name"] for piece in pieces if not piece["data"]["hideStatus"]],
        }

    def sheets(self):
        """The text of the player's copies."""
        from pypdf import PdfReader

        return [page.extract_text() for page in PdfReader(self._exported("sheets.pdf", "what=sheets")).pages]

    def everything_stored(self):
        """So that a test can tell that its secrets were really there."""
        campaign = self.play.campaign
        log = [logged.entry for logged in campaign.file.log()]
        return msgspec.json.encode([list(self.play.records().values()), log]).decode()


def play_alike(plain, secretive, action, seed):
    """Returns whether the true outcome was the same. If not, both go back, so that they never drift apart."""
    worlds = plain, secretive
    places = [world.place for world in worlds]
    for world in worlds:
        world.act(action, seed)
    if plain.true_outcome(places[0]) == secretive.true_outcome(places[1]):
        assert secretive.display() == plain.display(), action
        return True
    # Up to the first verdict that differs, they are told the same sums.
    for ours, theirs in zip(plain.sums_since(places[0]), secretive.sums_since(places[1]), strict=False):
        assert theirs[:2] == ours[:2], action
        if theirs != ours:
            break
    for world, place in zip(worlds, places, strict=True):
        world.go_back(place)
    return False
