"""What the top of the tray shows: the latest step that rolled dice, did harm or had an ability take effect.

It is read from the campaign file, so it is the same after a change of theme, an undo or a restart as it was at first.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.campaign import OpenCampaign, Update
from gm_companion.model import group_checks
from gm_companion.model.log import Entry, Phrase, Throw, tell
from gm_companion.model.wording import in_words
from gm_companion.storage import story
from gm_companion.storage.errors import Trouble
from gm_companion.ui.widgets.dice import sentence_case
from gm_companion.ui.widgets.roll_row import NamedThrow

_MOST_STEPS_BACK = 100  # so that opening a campaign takes no longer as its history grows
_MOST_LISTED = 3
_ROOM = 120  # characters. In a longer list the closing "and 3 more" could be cut off
_OTHER_EFFECTS = frozenset(
    (
        *("move", "flees", "arrive", "summons-fails", "hide", "reveal", "lay-hazard"),
        *("heal", "rally", "back", "energy", "energy-next", "fate-left"),
        *("avoids", "takes-instead", "immune"),
    )
)
# Without one of these, a roll or harm, such an effect is the GM's own doing, as a plain move is.
_PLAYS = frozenset(("use", "use-on", "trigger", "trigger-unseen", "apply", "avoids"))


class Result(Struct, frozen=True, kw_only=True):
    words: str = ""
    throw: Throw | None = None
    sequel: str = ""  # what came of the throw
    several: tuple[NamedThrow, ...] = ()  # in place of `throw`, where one thing took several rolls


def _is_harm(phrase: Phrase) -> bool:
    return phrase.effect and phrase.tone == "bad"


def _effects_in_words(effects: Sequence[Entry], phrases: Mapping[str, Phrase]) -> str:
    """The first few, and a count of the rest."""
    listed = [tell(entry, phrases, rolls=False).text for entry in effects[:_MOST_LISTED]]
    if len(listed) == len(effects):
        return " · ".join(listed)
    while True:
        words = " · ".join([*listed, f"and {len(effects) - len(listed)} more"])
        if len(words) <= _ROOM or len(listed) == 1:
            return words
        listed.pop()


def _of_several(rolls: Sequence[Entry], sequel: str) -> Result | None:
    """If the first roll was made more than once. Those that came between, such as a defence, go by their own names."""
    first = rolls[0]
    alike = [entry for entry in rolls if (entry.event, entry.what) == (first.event, first.what)]
    if len(alike) < 2 or not (first.what and first.actor):
        return None
    is_one_rollers = all(entry.actor == first.actor for entry in alike)

    def name_of(entry: Entry) -> str:
        whom = entry.target if is_one_rollers else entry.actor
        return whom.name if whom and (entry.event, entry.what) == (first.event, first.what) else entry.what

    what = f"{first.actor.name}: {first.what}" if is_one_rollers else sentence_case(first.what)
    several = tuple(NamedThrow(name_of(entry), entry.throws[0]) for entry in rolls)
    return Result(words=f"{what}, {len(alike)} rolls", several=several, sequel=sequel)


def _of_group(summary: Entry, entries: Sequence[Entry], phrases: Mapping[str, Phrase]) -> Result:
    checks = [entry for entry in entries if entry.event == "check"]
    several = tuple(NamedThrow(entry.actor.name, entry.throws[0]) for entry in checks if entry.actor)
    words = tell(replace(summary, remarks=()), phrases).text
    lists = sorted((sentence_case(in_words((each,))) for each in summary.remarks), key=len)  # the longer may be cut
    return Result(words=words, several=several, sequel=". ".join(lists))


def _result_of(entries: Sequence[Entry], phrases: Mapping[str, Phrase]) -> Result | None:
    """Of one step. A minor roll, such as damage or a save, shows only if it led to harm and no other roll did."""
    if summary := next((entry for entry in entries if entry.event in group_checks.SUMMARIES), None):
        return _of_group(summary, entries, phrases)
    harms = [entry for entry in entries if _is_harm(phrases[entry.event])]
    rolls = [entry for entry in entries if entry.throws]
    main_rolls = [entry for entry in rolls if not phrases[entry.event].minor]
    others = [entry for entry in entries if entry.event in _OTHER_EFFECTS]
    is_played = others and any(entry.event in _PLAYS for entry in entries)
    if not (main_rolls or harms or is_played):
        return None
    sequel = _effects_in_words([*harms, *others], phrases)
    if not rolls:
        return Result(words=sequel)
    if main_rolls and (several := _of_several(main_rolls, sequel)):
        return several
    shown = (main_rolls or rolls)[-1]
    throw = shown.throws[0]
    if throw.against is None and shown.throws[-1].opposing:
        throw = replace(throw, against=shown.throws[-1].total)
    return Result(words=tell(shown, phrases, rolls=False).text, throw=throw, sequel=sequel)


def _read_latest(campaign: OpenCampaign) -> Result:
    file = campaign.file
    with suppress(Trouble), file.reading():  # a damaged step is reported when the GM undoes it or reads its log
        for step in islice(story.latest_first(file), _MOST_STEPS_BACK):
            if result := _result_of(story.entries_of(file, step), campaign.game.phrases):
                return result
    return Result()


class LastResult:
    """Remembers it, so that the file is read only when the answer may have changed."""

    def __init__(self) -> None:
        self._result = Result()
        self._revision: int | None = None

    def after(self, update: Update | None, campaign: OpenCampaign) -> Result:
        if self._may_have_changed(update, campaign):
            self._result = _read_latest(campaign)
        self._revision = campaign.file.revision
        return self._result

    def _may_have_changed(self, update: Update | None, campaign: OpenCampaign) -> bool:
        if update is None or update.kind != "do" or self._revision is None:
            return self._revision != campaign.file.revision
        return _result_of([each.entry for each in update.logged], campaign.game.phrases) is not None
