"""An ability's test in words, and what each way that it can come out is called."""

from gm_companion.model.abilities.records import Ability, Outcome
from gm_companion.model.abilities.words.grammar import number, possessive, spaced, times, with_article
from gm_companion.model.abilities.words.lexicon import Lexicon
from gm_companion.model.log import signed

_OUTCOMES: tuple[Outcome, ...] = ("success", "failure", "critical", "fumble", "all")
_OF_A_CHECK = ("on a success", "on a failure", "on a critical success", "on a {fumble}", "once it has succeeded")
_BY_TEST = {
    "attack": ("on a hit", "on a miss", "on a {critical_hit}", "on a {fumble}", "if all hit"),
    "opposed": ("on a win", "on a loss", "on a critical win", "on a {fumble}", "if it wins them all"),
    "save": (
        "on a failed save",
        "on a successful save",
        "if the save is a {fumble}",
        "if the save is a critical success",
        "if every save fails",
    ),
}


def outcome(lexicon: Lexicon, ability: Ability, name: Outcome) -> str:
    """Nothing for what is sure to follow from an ability with no test."""
    test, phrasebook = ability.test, lexicon.phrasebook
    if test is None and name in ("success", "all", "always"):
        return ""
    if name == "always":
        return "either way"
    words = _BY_TEST.get(test.kind if test else "", _OF_A_CHECK)[_OUTCOMES.index(name)]
    return words.format(critical_hit=phrasebook.critical_hit, fumble=phrasebook.fumble)


def _basis(lexicon: Lexicon, ability: Ability) -> tuple[str, str]:
    """What the user rolls, such as `Finesse + Swordsmanship`, and `at +3`."""
    test = ability.test
    assert test
    named = spaced(lexicon.attribute(test.attribute), ability.skill, by=" + ")
    return named, f"at {signed(test.modifier)}" if test.modifier else ""


def test_of(lexicon: Lexicon, ability: Ability, whom: str) -> str:
    """Such as `attacks one enemy in melee reach with Swordsmanship`. Its subject is the user, and is left out."""
    test = ability.test
    assert test
    named, modifier = _basis(lexicon, ability)
    rolled, against = spaced(named or "a check", modifier), lexicon.attribute(test.against)
    match test.kind:
        case "attack":
            often = times(test.rolls) if test.rolls > 1 else ""
            basis = spaced(f"with {named}" if named else "", modifier, f"against {against}" if against else "")
            return spaced("attacks", whom, often, basis)
        case "opposed":
            is_short = whom.startswith(("the ", "that "))
            if against and is_short:
                return f"rolls {rolled} against {possessive(whom)} {against}"
            return spaced(f"rolls {rolled} against", f"the {against} of" if against else "", whom)
        case "save":
            save = f"{with_article(spaced(against, 'save'))} against {number(test.number)}"
            return f"makes {save}" if ability.who.pick == "self" else f"forces {save} on {whom}"
        case "chance":
            return f"rolls d100, needing {number(test.number)} or less"
    if ability.when == "defence":
        return f"stops a hit if {spaced(f'its {named} roll' if named else 'its roll', modifier)} reaches the attack's"
    return f"rolls {rolled} against {number(test.number)}"
