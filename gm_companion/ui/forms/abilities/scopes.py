"""A scope, as a row for each thing that must be so."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from gm_companion.model.abilities.faults import NAMING_FACTS
from gm_companion.model.abilities.records import UNIT_FACTS, Clause, Fact
from gm_companion.model.fields import Tags, Whole
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.inputs import Among
from gm_companion.ui.forms.abilities.part import Part, Test, always, never
from gm_companion.ui.forms.abilities.parts_form import PartsForm
from gm_companion.ui.forms.abilities.rows import Offer, Rows

# What each fact reads as when it is so, and when it is not.
_VERBS: Mapping[Fact, tuple[str, str]] = {
    "skill": ("for the skill", "except for the skill"),
    "attribute": ("for the attribute", "except for the attribute"),
    "kind": ("for the kind", "except for the kind"),
    "tag": ("for the tag or name", "except for the tag or name"),
    "critical": ("on a critical", "except on a critical"),
    "rank": ("has the rank", "lacks the rank"),
    "is": ("is", "is not"),
    "bears": ("bears", "does not bear"),
    "stands-in": ("stands in", "does not stand in"),
    "holds-zone": ("is where its side holds the {zone}", "is where its side does not"),
    "hurt": ("is down to half its {pool}", "has over half its {pool}"),
    "left": ("has {pool} of at most", "has {pool} of over"),
    "has": ("has at least", "has fewer than"),
    "hidden": ("is hidden", "is not hidden"),
    "acted": ("has acted this round", "has yet to act this round"),
    "accompanied": ("has an ally beside it", "has no ally beside it"),
    "same-zone": ("is in the same {zone}", "is in another {zone}"),
    "source": ("gave this condition", "did not give this condition"),
    "round": ("from round", "before round"),
}
_ENTRIES: Mapping[Fact, str] = {
    "skill": "For a skill",
    "attribute": "For an attribute",
    "kind": "For a kind of roll or {ability}",
    "tag": "For a tag or weapon (fire, ranged)",
    "critical": "On a critical",
    "rank": "Has a rank",
    "is": "Is a creature or tag",
    "bears": "Bears a condition or stance",
    "stands-in": "Stands in some {zone} or hazard",
    "holds-zone": "Holds its {zone}",
    "hurt": "Is down to half its {pool}",
    "left": "Has few {pool} left",
    "has": "Has enough of a counter",
    "hidden": "Is hidden",
    "acted": "Has acted this round",
    "accompanied": "Has an ally beside it",
    "same-zone": "Is in the same {zone}",
    "source": "Gave this condition",
    "round": "From a round",
}
_COUNTING_FACTS = ("left", "has", "round")
_USUALLY_OF_THE_OTHER = ("rank", "is", "acted", "same-zone", "source")


def _spelt_out(text: str, session: Session) -> str:
    vocabulary = session.game.mechanics.vocabulary
    pool = next(iter(vocabulary.pools.values()))
    return text.format(zone=session.game.zone_word, pool=pool, ability=vocabulary.ability)


class ClauseForm(PartsForm[Clause]):
    def __init__(self, session: Session, fact: Fact, subjects: Mapping[str, str]) -> None:
        """With no `subjects`, there is only one unit that it could be about."""
        super().__init__(session)
        self.fact = fact
        so, not_so = (_spelt_out(verb, session) for verb in _VERBS[fact])
        parts = []
        if subjects and fact in UNIT_FACTS:
            parts.append(Part("of", "Who", options=lambda clause: subjects, captioned=False))
        parts.append(Part("negated", "So or not", options=lambda clause: {False: so, True: not_so}, captioned=False))
        if fact in _COUNTING_FACTS:
            parts.append(Part("number", "Number", Whole(0), width=52, captioned=False))
        if fact in NAMING_FACTS:
            parts.append(self._names())
        self.lay_out([parts])

    def _own_words(self) -> Mapping[str, str] | None:
        """The game's words for this fact, if it takes no others."""
        vocabulary = self.vocabulary
        by_fact: dict[Fact, Mapping[str, str]] = {
            "skill": {skill: skill for skill in self.session.game.mechanics.skills(self.session.scene)},
            "attribute": vocabulary.attributes,
            "kind": {**vocabulary.kinds, **vocabulary.occasions},
            "rank": vocabulary.ranks,
        }
        return by_fact.get(self.fact)

    def _completions(self) -> Iterable[str]:
        if self.fact == "has" and self.setting.gear:
            return (*self.suggestions.counters, *self.setting.gear.counter_names())
        words = self._own_words()
        return self.suggestions.for_fact(self.fact) if words is None else words.values()

    def _names(self) -> Part:
        words = self._own_words()
        return Part(
            "names",
            "Names",
            Tags() if words is None else Among(labels=words, noun=self.fact),
            "Any one of these will do. The Down key lists them.",
            width=130,
            grows=True,
            captioned=False,
            placeholder="One, or several with commas",
            completes=self._completions,
        )

    def suits(self, value: Clause) -> bool:
        return value.fact == self.fact


class Clauses(Rows[Clause]):
    def __init__(self, session: Session, heading: str, noun: str, subjects: Mapping[str, str]) -> None:
        super().__init__(session, heading, noun)
        self._subjects = subjects

    def make(self, value: Clause) -> ClauseForm:
        return ClauseForm(self.session, value.fact, self._subjects)

    def _has(self, fact: Fact) -> bool:
        if fact == "rank":
            return bool(self.vocabulary.ranks)
        if fact == "source":  # only a condition has a giver
            return self.setting.depth > 0
        if fact == "holds-zone":
            return self.vocabulary.holds_zones
        return bool(self._subjects) or fact in UNIT_FACTS

    def offers(self) -> Iterator[Offer[Clause]]:
        for fact in filter(self._has, _ENTRIES):
            title = _spelt_out(_ENTRIES[fact], self.session)
            clause = Clause(fact, number=1 if fact in _COUNTING_FACTS else 0)
            if self._subjects and fact in _USUALLY_OF_THE_OTHER:
                yield (f"Against one that {title[0].lower()}{title[1:]}",), replace(clause, of="other")
            else:
                yield (title,), clause


def scope_part(session: Session, *, own: str, other: str, offered: Test = always) -> Part:
    """The `only` of a record. `own` and `other` are what it calls the two units that a clause can be about."""
    subjects = {"self": own, "other": other}
    return Part(
        "only", "Only if", editor=lambda: Clauses(session, "Only if", "limit", subjects), usual=never, offered=offered
    )


def narrowing_part(session: Session, path: str, title: str, noun: str, applies: Test) -> Part:
    """The `only` of the `Who` at that path."""
    return Part(f"{path}.only", title, editor=lambda: Clauses(session, title, noun, {}), applies=applies, usual=never)
