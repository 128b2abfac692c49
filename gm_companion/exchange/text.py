"""A file's bytes as text."""

from msgspec import Struct

from gm_companion.model.names import brief, listing
from gm_companion.model.refusal import Refusal

CODE_PAGES = {
    "cp932": "Japanese (Shift JIS)",
    "euc-jp": "Japanese (EUC-JP)",
    "cp949": "Korean (CP949)",
    "gb18030": "Chinese (GB18030)",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac Roman)",
    "cp1251": "Cyrillic (Windows)",
}
"""The encodings that are not Unicode, by the name that `encoding=` takes."""
ENCODINGS = CODE_PAGES | {"utf-8": "Unicode (UTF-8)", "utf-16": "Unicode (UTF-16)"}

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_DETECTED_AS = {"euc_jis_2004": "euc-jp"}  # chardet names the superset
_ADVICE = "Save it as UTF-8, or import it with encoding= and the name of its encoding."


class Decoded(Struct, frozen=True):
    text: str
    encoding: str
    guessed: bool  # a few names in a code page can be read in several ways, and nothing tells which is right

    @property
    def note(self) -> str:
        if not self.guessed:
            return ""
        others = listing(name for name in CODE_PAGES if name != self.encoding)
        return (
            f"The file is not Unicode, and was read as {self.encoding}, {CODE_PAGES[self.encoding]}, which is a guess."
            f" If names look wrong, import it instead with encoding= and one of: {others}"
        )


def _detected(data: bytes) -> str:
    import chardet

    among = (*_UNICODE, *CODE_PAGES)
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False)["encoding"]
    if found is None:
        raise Refusal(f"The file is not text in a known encoding. {_ADVICE}")
    return found


def decode(data: bytes, encoding: str = "") -> Decoded:
    """In the encoding that is named, or else in the one that is detected."""
    codec = encoding or _detected(data)
    try:
        text = data.decode(codec)
    except UnicodeError:
        raise Refusal(f"The file is not {brief(codec)} text. {_ADVICE}", field="encoding") from None
    except (LookupError, ValueError):
        raise Refusal(
            f'Unknown encoding "{brief(codec)}". Choose from: {listing(ENCODINGS)}.',
            field="encoding",
            candidates=list(ENCODINGS),
        ) from None
    name = _DETECTED_AS.get(codec, codec)
    return Decoded(text.lstrip("\ufeff"), name, guessed=not encoding and name in CODE_PAGES)
