"""Small pieces of English."""

from collections.abc import Iterable

from gm_companion.model import names


def spaced(*words: str, by: str = " ") -> str:
    """Those that are not empty."""
    return by.join(filter(None, words))


def listed(words: Iterable[str], last: str = "and") -> str:
    """Such as `fire, cold and poison`."""
    *first, final = [word for word in words if word] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """It may end in the GM's own words, with their own full stop."""
    if not text or text.endswith((".", "!", "?", "。")):
        return capitalised(text)
    return f"{capitalised(text)}."


def aside(*words: str, by: str = ", ") -> str:
    """In brackets, or nothing if there are no words. Brackets within it become square."""
    within = spaced(*words, by=by).replace("(", "[").replace(")", "]")
    return f"({within})" if within else ""


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in tuple("aeiou") and not noun.startswith("unit") else f"a {noun}"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def possessive(noun: str) -> str:
    return "its" if noun == "it" else names.possessive(noun)


def number(value: int) -> str:
    return str(value).replace("-", "−")
