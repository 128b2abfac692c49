"""The log: records of what happened, put into words only when shown."""

from collections.abc import Mapping
from typing import Final, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.model.messages import Message
from gm_companion.model.names import with_possessives
from gm_companion.model.saved import Saved
from gm_companion.model.tallies import Tally
from gm_companion.model.terms import Terms
from gm_companion.model.wording import Edits, Remarks, edit_in_words, in_words, label

Tone = Literal["plain", "quiet", "heading", "good", "bad", "omen"]
Role = Literal["", "actor", "target"]


class Who(Saved, frozen=True, array_like=True, kw_only=True):
    """A unit as it was named at the time, since it may be renamed, revealed or removed later."""

    id: int
    name: str
    known_as: str
    ally: bool


class Sum(Saved, frozen=True, kw_only=True):
    """The arithmetic done on a throw's faces. Whatever is left empty is not shown."""

    terms: Terms = ()
    total: int | None = None
    against: int | None = None
    notes: Remarks = ()  # such as the faces before Fate moved one
    automatic: bool = False  # it would have succeeded on any roll


class RolledPool(Saved, frozen=True, array_like=True):
    """Free dice of one size, as they fell."""

    sides: int  # 0 where it is not known
    faces: tuple[int, ...]
    dropped: tuple[int, ...] = ()  # the places in `faces` of those that do not count

    def __str__(self) -> str:
        shown = [str(face) for face in self.faces]
        for place in self.dropped:
            shown[place] = f"({shown[place]})"
        return f"[{', '.join(shown)}]"


Working = tuple[str | RolledPool, ...]
"""A free roll as it was written, with each pool's dice in its place."""


def working_in_words(working: Working) -> str:
    """Such as `[6, (1)] + 3`, where the 1 was dropped."""
    return "".join(map(str, working))


class Throw(Sum, frozen=True, kw_only=True):
    """The dice and their outcome, with the true sum. The players are given the sum in `seen`."""

    faces: tuple[int, ...] = ()
    total: int = 0
    outcome: Remarks = ()
    tone: Tone = "plain"
    opposing: bool = False  # the second throw of an opposed check
    working: Working = ()  # free dice bring their own arithmetic, in their own notation
    seen: Sum = Sum()
    typed: bool = False  # the dice were real ones, and not the app's

    @property
    def verdict(self) -> str:
        return verdict(self, self)

    @property
    def pools(self) -> tuple[RolledPool, ...]:
        return tuple(piece for piece in self.working if isinstance(piece, RolledPool))


class Entry(Saved, frozen=True, kw_only=True):
    event: str
    actor: Who | None = None
    target: Who | None = None
    what: str = ""  # the name of a maneuver, zone, condition and so on
    amount: int = 0
    out_of: int = 0  # for a roll that is repeated, how often. `amount` is then which time this is
    throws: tuple[Throw, ...] = ()
    remarks: Remarks = ()  # for the GM alone
    edits: Edits = ()  # likewise
    detail: str = ""  # likewise: a text of the GM's own, such as a table's row
    message: Message | None = None  # likewise: a rule's objection, or a note on an import
    public: bool = False
    reason: str = ""  # what a check was for, in the GM's words, secret text and all
    seen: Tally | None = None  # of a group check, what the players are told in place of `amount` and `out_of`
    only: Role = ""  # the other is hidden, so the players are given just this one's own roll


class Log:
    """What one step has logged so far. Only `Scene.say` adds to it.

    A forecast's log is not `kept`: it stays empty, and the rules skip whatever they would work out only to tell of it.
    """

    __slots__ = ("entries", "kept")

    def __init__(self, *, kept: bool = True) -> None:
        self.kept: Final = kept
        self.entries: Final[list[Entry]] = []


class Phrase(Struct, frozen=True, kw_only=True):
    """How an event is told. Without `players` it is never in their log."""

    gm: str
    players: str | None = None
    tone: Tone = "plain"
    of_enemy: str | None = None  # told to the players instead when the actor is not theirs
    on_hidden: str | None = None  # told to them of their own roll, where its target is hidden
    by_hidden: str | None = None  # likewise where the actor is, and the second throw is theirs
    staged: bool = True  # public only from the encounter on display
    effect: bool = False  # plain to see even when the roll behind it is secret
    minor: bool = False  # its dice do not take the place of "the last roll"
    aloud: bool = False  # the GM did not ask for it, so the window says it in a notice too
    labels: Mapping[str, str] = field(default_factory=dict)  # of the fields or house rules that it can tell of


def told_to_all(
    text: str,
    tone: Tone = "plain",
    *,
    of_enemy: str | None = None,
    on_hidden: str | None = None,
    by_hidden: str | None = None,
    staged: bool = True,
    effect: bool = False,
    minor: bool = False,
) -> Phrase:
    return Phrase(
        gm=text,
        players=text,
        tone=tone,
        of_enemy=of_enemy,
        on_hidden=on_hidden,
        by_hidden=by_hidden,
        staged=staged,
        effect=effect,
        minor=minor,
    )


def told_to_gm(text: str, tone: Tone = "quiet") -> Phrase:
    return Phrase(gm=text, tone=tone)


class Line(Struct, frozen=True):
    """An entry in words."""

    text: str
    rolls: tuple[str, ...]
    tone: Tone

    def __str__(self) -> str:
        return "\n  ".join((self.text, *self.rolls))


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def signed_terms(terms: Terms) -> list[str]:
    return [f"{signed(term.value)} {label(term)}" for term in terms]


def explain(terms: Terms) -> str:
    """`14 heavy armour, −4 Defenseless`."""
    if not terms:
        return ""
    first = terms[0]
    return ", ".join([f"{first.value} {label(first)}", *signed_terms(terms[1:])])


def verdict(throw: Throw, sum: Sum) -> str:
    return in_words(throw.outcome) + (" (automatic)" if sum.automatic else "")


def dice_and_terms(throw: Throw, sum: Sum) -> str:
    """What comes before the total, such as `[3][4] +2 Courage`."""
    words = ["Opposing"] if throw.opposing else []
    words.append(working_in_words(throw.working) or "".join(f"[{face}]" for face in throw.faces))
    if sum.notes:
        words.append(f"({in_words(sum.notes)})")
    words += signed_terms(sum.terms)
    return " ".join(filter(None, words))


def arithmetic(throw: Throw, sum: Sum | None = None) -> str:
    """With the true sum, unless another is given."""
    sum = sum or throw
    words = [dice_and_terms(throw, sum)]
    if sum.total is not None:
        words.append(f"= {sum.total}")
    if sum.against is not None:
        words.append(f"against {sum.against}")
    text = " ".join(filter(None, words))
    return f"{text}: {verdict(throw, sum)}" if throw.outcome else text


def typed_mark(throw: Throw) -> str:
    """Follows its arithmetic in the window's log. Replies, recaps and posts go without."""
    return " · typed" if throw.typed else ""


def sentence(template: str, entry: Entry, actor: str | None, target: str | None) -> str:
    template = with_possessives(template, {"actor": actor, "target": target})
    return template.format(
        actor="Someone" if actor is None else actor,
        target="Someone" if target is None else target,
        what=entry.what,
        amount=entry.amount,
        out_of=entry.out_of,
        s="" if entry.amount == 1 else "s",
        detail=entry.detail,
        message=entry.message or "",
        which=f" ({entry.amount} of {entry.out_of})" if entry.out_of else "",
    )


def with_reason(text: str, reason: str) -> str:
    return f"{text}: “{reason}”" if reason else text


def tone_of(entry: Entry, phrase: Phrase) -> Tone:
    return entry.throws[0].tone if entry.throws and phrase.tone == "plain" else phrase.tone


def tell(entry: Entry, phrases: Mapping[str, Phrase], *, rolls: bool = True) -> Line:
    """For the GM. What the players are told is in `secrecy.entries`."""
    phrase = phrases[entry.event]
    actor = entry.actor.name if entry.actor else None
    target = entry.target.name if entry.target else None
    if entry.what in phrase.labels:
        entry = replace(entry, what=phrase.labels[entry.what])
    text = with_reason(sentence(phrase.gm, entry, actor, target), entry.reason)
    asides = [in_words(entry.remarks), *(edit_in_words(edit, phrase.labels) for edit in entry.edits)]
    if "{detail}" not in phrase.gm:
        asides.append(entry.detail)
    if entry.message and "{message}" not in phrase.gm:
        asides.append(str(entry.message))
    if any(asides):
        text += f" ({', '.join(filter(None, asides))})"
    sums = tuple(map(arithmetic, entry.throws)) if rolls else ()
    return Line(text, sums, tone_of(entry, phrase))


_GROUP_CHECK = "Group {what} check, passed by {amount} of {out_of}"
PHRASES = {
    "arrive-in": told_to_all("{actor} arrives in {what}", "omen", effect=True),
    "change-form": told_to_all("{actor} changes form", "omen", effect=True),
    "new-form": told_to_all("It is now {actor}", "omen", effect=True),
    "event": told_to_gm("Event: {what}", "omen"),
    "event-put-off": told_to_gm("{what} is put off until the next round"),
    "event-adrift": Phrase(
        gm="The event {what} has lost what it waited on or its place. Look it over", tone="quiet", aloud=True
    ),
    "event-dropped": told_to_gm("{what} is dropped"),
    "clock": told_to_all("{what} stands at {amount} of {out_of}", effect=True),
    "clock-unseen": told_to_gm("{what} stands at {amount} of {out_of}"),
    "objective-met": told_to_all("The objective is met", "good", effect=True),
    "objective-met-unseen": told_to_gm("The objective is met", "good"),
    "objective-gone": told_to_gm("The objective is cleared, since what it concerned has gone"),
    "add": told_to_gm("{actor} is added"),
    "add-many": told_to_gm("{amount} units are added"),
    "remove": told_to_gm("{actor} is removed"),
    "correct": told_to_gm("{actor} is changed"),
    "correct-sheet": told_to_gm("{actor}'s sheet is changed"),
    "correct-portrait": told_to_gm("{actor}'s portrait is changed"),
    "equip": told_to_gm("{actor} is given {what}"),
    "hide": told_to_gm("{actor} is hidden"),
    "reveal": told_to_gm("{actor} is revealed"),
    "place": told_to_gm("{actor} is placed in {what}"),
    "act": told_to_gm("The GM has {actor} act"),
    "condition-on": told_to_gm("{actor} gains {what}"),
    "condition-secret": told_to_gm("{actor} gains {what} (secret)"),
    "condition-stays": told_to_gm("{actor} already bears {what} openly, and gains no secret one"),
    "condition-off": told_to_gm("{actor} loses {what}"),
    "add-encounter": told_to_gm("The encounter {what} is added"),
    "remove-encounter": told_to_gm("The encounter {what} is deleted"),
    "add-zone": told_to_gm("{what} is added to the map"),
    "set-zone": told_to_gm("{what} is changed"),
    "remove-zone": told_to_gm("{what} is deleted"),
    "link": told_to_gm("{what} and {detail} are linked"),
    "unlink": told_to_gm("{what} and {detail} are unlinked"),
    "add-table": told_to_gm("The {detail} table {what} is added"),
    "use-map": told_to_gm("The map is now {what}"),
    "save-template": told_to_gm("{what} is saved to the library"),
    "copies-follow": Phrase(gm="{what} is changed for {detail} too.", tone="quiet", aloud=True),
    "copies-left": Phrase(gm="{what} is left as it is for {detail}, whose sheet has its own version.", aloud=True),
    "rule": told_to_gm("House rule: {what} ({amount})"),
    "rule-on": told_to_gm("House rule: {what} (on)"),
    "rule-off": told_to_gm("House rule: {what} (off)"),
    "import-note": told_to_gm("{message}"),
    "overridden": told_to_gm("The GM overrides a rule: {message}", "omen"),
    # Format 1 stored the words of these two.
    "setup": told_to_gm("{what}"),
    "override": told_to_gm("The GM overrides a rule: {what}", "omen"),
    "cancel": told_to_gm("The waiting roll is cancelled"),
    "left-waiting": Phrase(gm="{what} waits on in {detail}, with the dice rolled so far.", aloud=True),
    "afflict": told_to_all("{actor} gains {what}", "bad", effect=True),
    "expire": told_to_all("{what} ends for {actor}", "quiet", effect=True),
    "start": told_to_all("The fight begins", "heading", effect=True),
    "round": told_to_all("Round {amount}", "heading", effect=True),
    "finish": told_to_all("The fight is over", "heading", effect=True),
    "reward": told_to_all("{actor} receives {what}", "good", staged=False),
    "rewards": told_to_all("{actor} receives {amount} {what}", "good", staged=False),
    "party-reward": told_to_all("The party receives {what}", "good", staged=False),
    "party-rewards": told_to_all("The party receives {amount} {what}", "good", staged=False),
    "rest": told_to_all("The party rests", "heading", staged=False),
    "move": told_to_all("{actor} moves to {what}", effect=True),
    "roll": told_to_all("{what}{which}", staged=False),
    "group-check": told_to_gm(_GROUP_CHECK, "plain"),
    "open-group-check": told_to_all(_GROUP_CHECK, staged=False, effect=True),
    "group-check-so-far": Phrase(
        gm="Group {what} check, passed by {amount} of {out_of} so far", players=_GROUP_CHECK, staged=False, effect=True
    ),
    "table": told_to_gm("{what}", "omen"),
    # Abilities.
    "use": told_to_all("{actor} uses {what}", of_enemy="{actor} makes a maneuver"),
    "use-on": told_to_all("{actor} uses {what} on {target}", of_enemy="{actor} makes a maneuver"),
    "trigger": told_to_all("{actor}'s {what} takes effect", "quiet"),
    "trigger-unseen": told_to_gm("{actor}'s {what} takes effect"),
    "leave-stance": told_to_all("{actor} leaves {what}", "quiet", of_enemy="{actor} makes a maneuver"),
    "apply": told_to_gm("{what} takes effect"),
    "nobody-reached": told_to_gm("There is nobody for {what} to befall"),
    "chance": told_to_gm("{actor} rolls for {what}", "plain"),
    "amount": told_to_gm("The amount for {what}"),
    "avoids": told_to_all("{actor} avoids the hit", "good", effect=True),
    "takes-instead": told_to_all("{actor} takes the hit instead", effect=True),
    "immune": told_to_gm("{actor} is immune to {what}"),
    "idle": told_to_gm("{actor} cannot act: {what}"),
    "counter": told_to_gm("{actor}'s {what} stands at {amount}"),
    "party-counter": told_to_gm("The party's {what} stands at {amount}"),
    "remove-counter": told_to_gm("{actor}'s {what} is deleted"),
    "remove-party-counter": told_to_gm("The party's {what} is deleted"),
    "uses-left": told_to_gm("{actor} has {amount} use{s} of {what} left"),
    "refill": told_to_gm("{actor}'s counters and uses are refilled"),
    "refill-party": told_to_gm("The party's counters are refilled"),
    "lay-hazard": told_to_gm("{detail} has {what}"),
    "lay-secret-hazard": told_to_gm("{detail} has {what} (secret)"),
    "clear-hazard": told_to_gm("{what} is cleared from {detail}"),
    "hazard": told_to_all("{what}", "bad", effect=True),
    "hazard-secret": told_to_gm("{what} (secret)"),
    "arrive": told_to_all("{actor} arrives", effect=True),
    "summons-fails": told_to_gm("{what} cannot be summoned", "bad"),
}
