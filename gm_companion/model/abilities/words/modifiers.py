"""Modifiers in words, from the templates that `Phrasebook` describes."""

from collections.abc import Sequence

from gm_companion.model.abilities.phrasebook import Noun
from gm_companion.model.abilities.records import Amount, Clause, Formula, Modifier
from gm_companion.model.abilities.vocabulary import BARRED, HARM_DEALT, HARM_TAKEN, IDLE, IMMUNE
from gm_companion.model.abilities.words import scopes, targets
from gm_companion.model.abilities.words.grammar import spaced
from gm_companion.model.abilities.words.lexicon import Lexicon

_OF_THE_ENGINE = {
    HARM_DEALT: "deals {harm_change}{with:attack}",
    HARM_TAKEN: "takes {harm_change}{from}",
    IMMUNE: "immune to {anything}",
    IDLE: "cannot act",
    BARRED: "cannot use {kinds}",
}
_TOWARD_OTHERS = {HARM_DEALT: "to", HARM_TAKEN: "from", IMMUNE: "from"}
_SUBJECT_SLOTS = ("{things", "{kinds")


def _sizes(lexicon: Lexicon, modifier: Modifier) -> dict[str, str]:
    """The slots that its amount fills. One with an attribute in it reads as an increase, whatever it comes to."""
    amount: Amount = modifier.amount
    size: Amount = abs(modifier.amount)
    if modifier.attribute:
        amount = size = Formula(bonus=modifier.amount, attribute=modifier.attribute)
    is_increase = bool(modifier.attribute) or modifier.amount > 0
    fewer = "less" if lexicon.phrasebook.harm else "fewer"
    return {
        "amount": lexicon.amount(amount),
        "signed": lexicon.signed(amount),
        "more": f"{lexicon.amount(size)} {'more' if is_increase else 'less'}",
        "less": f"{lexicon.amount(size)} {'less' if is_increase else 'more'}",
        "suffers": f"takes {lexicon.harm(size)}" if is_increase else f"heals {lexicon.of_pool(size)}",
        "harm_change": lexicon.harm(size, between="more" if is_increase else fewer),
    }


class _Slot:
    """A slot that the scope fills. The template gives its noun, where a format would go."""

    def __init__(self, slots: "_Slots", name: str) -> None:
        self._slots = slots
        self._name = name

    def __format__(self, noun: str) -> str:
        return self._slots.scoped(self._name, noun)


class _Slots(dict[str, object]):
    def __init__(self, lexicon: Lexicon, modifier: Modifier, determiner: str) -> None:
        """With a `determiner`, such as `its next`, the modifier is for one roll."""
        super().__init__(_sizes(lexicon, modifier), s="s" if determiner else "", are="is" if determiner else "are")
        self._lexicon = lexicon
        self._determiner = determiner
        self.clauses: Sequence[Clause] = scopes.of_occasion(modifier.only)
        self.is_scope_said = False

    def __missing__(self, name: str) -> _Slot:
        return _Slot(self, name)

    def scoped(self, slot: str, noun: str) -> str:
        lexicon, clauses = self._lexicon, self.clauses
        self.is_scope_said = True
        if slot in ("things", "kinds"):
            head = Noun(noun) if noun else lexicon.phrasebook.ability
            words = scopes.things(lexicon, clauses, head, any_kind=slot == "kinds", single=bool(self._determiner))
            return spaced(self._determiner, words)
        if slot == "anything":
            return scopes.things(lexicon, clauses, None) if clauses else "everything"
        return (
            f" {slot} {scopes.things(lexicon, clauses, Noun(noun) if noun else None, any_kind=True)}" if clauses else ""
        )


def label(lexicon: Lexicon, what: str) -> str:
    return lexicon.game.modifiers.get(what) or lexicon.vocabulary.sheet_modifiers.get(what, what)


def _template(lexicon: Lexicon, what: str) -> str:
    if template := lexicon.phrasebook.modifiers.get(what) or _OF_THE_ENGINE.get(what):
        return template
    literal = label(lexicon, what).replace("{", "{{").replace("}", "}}")
    return literal if what in lexicon.game.switches else f"{literal} {{signed}}"


def phrase(lexicon: Lexicon, modifier: Modifier, *, this_use: bool = False) -> str:
    """Such as `+2 to attacks against yoma`. With `this_use`, it counts only for the ability that has it."""
    template = _template(lexicon, modifier.what)
    names_its_roll = any(slot in template for slot in _SUBJECT_SLOTS)
    determiner = ""
    if names_its_roll and modifier.once:
        determiner = "the next" if modifier.aura else "its next"
    elif names_its_roll and this_use:
        determiner = "this"
    slots = _Slots(lexicon, modifier, determiner)
    words = [template.format_map(slots)]
    if slots.clauses and not slots.is_scope_said:
        words.append(f"for {scopes.rolls(lexicon, slots.clauses)}")
    if about_others := scopes.of_unit(modifier.only, "other"):
        words += [_TOWARD_OTHERS.get(modifier.what, "against"), scopes.others(lexicon, about_others)]
    if modifier.what == HARM_TAKEN and modifier.amount < 0 and not modifier.attribute:
        words.append("(at least 1)")
    if modifier.once and not determiner:
        words.append("(once)")
    words.append(scopes.rounds(modifier.only))
    bearer = "it"
    if modifier.aura:
        words.append(f"for {targets.everyone(lexicon, modifier.aura)}")
        bearer = f"that {targets.side_noun(modifier.aura)}"
    if about_bearer := scopes.of_unit(modifier.only, "self"):
        is_lasting = all(clause.fact in ("rank", "is") for clause in about_bearer)
        words.append(f"{'if' if is_lasting else 'while'} {bearer} {scopes.predicates(lexicon, about_bearer)}")
    return spaced(*words)


def phrases(lexicon: Lexicon, modifiers: Sequence[Modifier], *, this_use: bool = False) -> list[str]:
    """One that comes to 0 whoever has it is left out."""
    return [
        phrase(lexicon, modifier, this_use=this_use) for modifier in modifiers if modifier.amount or modifier.attribute
    ]
