"""The log: records of what happened, put into words only when shown."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from gm_companion.model.records import Part, Parts

Tone = Literal["plain", "quiet", "heading", "good", "bad", "omen"]


class Who(Part, frozen=True, array_like=True):
    """A unit as it was named at the time, since it may be renamed, revealed or removed later."""

    id: int
    name: str
    known_as: str
    ally: bool


class Throw(Part, frozen=True):
    faces: tuple[int, ...] = ()
    parts: Parts = ()
    total: int = 0
    against: int | None = None
    verdict: str = ""
    tone: Tone = "plain"
    note: str = ""  # such as the faces before Fate moved one
    whose: str = ""  # tells a second throw from the first
    working: str = ""  # free dice bring their own arithmetic
    open_parts: bool = False  # whether the players may see the modifier and total
    open_against: bool = False
    secret_parts: tuple[str, ...] = ()  # labels of parts that the players' arithmetic leaves out


class Entry(Part, frozen=True):
    event: str
    actor: Who | None = None
    target: Who | None = None
    what: str = ""
    amount: int = 0
    throws: tuple[Throw, ...] = ()
    detail: str = ""  # for the GM alone
    public: bool = False


class Phrase(Struct, frozen=True):
    """How an event is told. Without `players` it is never in their log."""

    gm: str
    players: str | None = None
    tone: Tone = "plain"
    of_enemy: str | None = None  # told to the players instead when the actor is not theirs
    staged: bool = True  # public only from the encounter on display
    effect: bool = False  # plain to see even when the roll behind it is secret
    minor: bool = False  # its dice do not take the place of "the last roll"
    aloud: bool = False  # the GM did not ask for it, so the window says it in a notice too


def told_to_all(text: str, tone: Tone = "plain", *, staged: bool = True, effect: bool = False) -> Phrase:
    return Phrase(text, text, tone, staged=staged, effect=effect)


class Line(Struct, frozen=True):
    """An entry in words."""

    text: str
    rolls: tuple[str, ...]
    tone: Tone

    def __str__(self) -> str:
        return "\n  ".join((self.text, *self.rolls))


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def explain(parts: Parts) -> str:
    """`14 heavy armour, −4 Defenseless`."""
    return ", ".join(f"{signed(value) if index else value} {label}" for index, (label, value) in enumerate(parts))


def seen_by_players(throw: Throw) -> Throw:
    """The throw with nothing in it that they may not know."""
    unknown = sum(value for label, value in throw.parts if label in throw.secret_parts)
    return Throw(
        faces=throw.faces,
        parts=tuple(part for part in throw.parts if throw.open_parts and part[0] not in throw.secret_parts),
        total=throw.total - unknown if throw.open_parts else 0,
        against=throw.against if throw.open_against else None,
        verdict=throw.verdict,
        tone=throw.tone,
        note=throw.note,
        whose=throw.whose,
        working=throw.working,
        open_parts=throw.open_parts,
    )


def arithmetic(throw: Throw, *, players: bool = False) -> str:
    if players:
        throw = seen_by_players(throw)
    words = [throw.whose, throw.working or "".join(f"[{face}]" for face in throw.faces)]
    words.append(f"({throw.note})" if throw.note else "")
    words += [f"{signed(value)} {label}" for label, value in throw.parts]
    if throw.open_parts or not players:
        words.append(f"= {throw.total}")
    if throw.against is not None:
        words.append(f"against {throw.against}")
    return " ".join(filter(None, words)) + (f": {throw.verdict}" if throw.verdict else "")


def tell(entry: Entry, phrases: Mapping[str, Phrase], *, players: bool = False, rolls: bool = True) -> Line:
    phrase = phrases[entry.event]
    template = phrase.gm
    if players:
        of_enemy = phrase.of_enemy if entry.actor and not entry.actor.ally else None
        template = (of_enemy or phrase.players or "") if entry.public else ""
    actor, target = (
        (who.known_as if players else who.name) if who else "Someone" for who in (entry.actor, entry.target)
    )
    plural = "" if entry.amount == 1 else "s"
    text = template.format(actor=actor, target=target, what=entry.what, amount=entry.amount, s=plural)
    if entry.detail and not players:
        text += f" ({entry.detail})"
    workings = tuple(arithmetic(throw, players=players) for throw in entry.throws) if template and rolls else ()
    tone = entry.throws[0].tone if entry.throws and phrase.tone == "plain" else phrase.tone
    return Line(text, workings, tone)


PHRASES = {
    "add": Phrase("{actor} is added", tone="quiet"),
    "add-many": Phrase("{amount} units are added", tone="quiet"),
    "remove": Phrase("{actor} is removed", tone="quiet"),
    "correct": Phrase("{actor} is corrected", tone="quiet"),
    "hide": Phrase("{actor} is hidden", tone="quiet"),
    "reveal": Phrase("{actor} is revealed", tone="quiet"),
    "place": Phrase("{actor} is placed in {what}", tone="quiet"),
    "act": Phrase("The GM has {actor} act", tone="quiet"),
    "condition-on": Phrase("{actor} gains {what}", tone="quiet"),
    "condition-off": Phrase("{actor} loses {what}", tone="quiet"),
    "setup": Phrase("{what}", tone="quiet"),
    "override": Phrase("The GM overrides a rule: {what}", tone="omen"),
    "cancel": Phrase("The waiting roll is cancelled", tone="quiet"),
    "afflict": told_to_all("{actor} gains {what}", "bad", effect=True),
    "expire": told_to_all("{what} ends for {actor}", "quiet", effect=True),
    "start": told_to_all("The fight begins", "heading", effect=True),
    "round": told_to_all("Round {amount}", "heading", effect=True),
    "finish": told_to_all("The fight is over", "heading", effect=True),
    "rest": told_to_all("The party rests", "heading", staged=False),
    "move": told_to_all("{actor} moves to {what}", effect=True),
    "roll": told_to_all("{what}", staged=False),
    "table": Phrase("{what}", tone="omen"),
}
