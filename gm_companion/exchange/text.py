"""A file's bytes as text."""

import re
from typing import TYPE_CHECKING

from gm_companion.model.refusal import Refusal

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp949", "cp932", "cp1252"]
_UNLIKE_A_NAME = re.compile(
    r"[｡-ﾝ](?![ﾞﾟ])|(?<![ｳｶ-ﾄﾊ-ﾎ])[ﾞﾟ]|[\x80-\x9f\ue000-\uf8ff¡-¿×÷ƒˆ˜†‡‰‹›‚„]"
    r"|[a-z][\u3400-\ufaff]|[\u3400-\ufaff](?=[a-z])|[\xa0-\u2122](?=[\xa0-\u2122])"
)


def _oddness(match: "CharsetMatch") -> int:
    if match.encoding.startswith("utf"):
        return -1
    letters = str(match)[:50_000]
    # Japanese read as Korean comes out as hanja, and as syllables outside the 2,350 in everyday use.
    rare = match.encoding == "cp949" and sum(
        "\u4e00" <= letter <= "\u9fff" or len(letter.encode("euc_kr", "replace")) != 2
        for letter in letters
        if letter > "\x7f"
    )
    return len(_UNLIKE_A_NAME.findall(letters)) + 2 * rare


def decode(data: bytes) -> str:
    if data.isascii():
        return data.decode()
    from charset_normalizer import from_bytes

    # The library's own ranking needs prose: on a few names it often takes Japanese for Korean.
    match = min(from_bytes(data, cp_isolation=_ENCODINGS, threshold=99), key=_oddness, default=None)
    if match is None:
        raise Refusal("The file is not text in a known encoding. Save it as UTF-8.")
    return str(match).lstrip("\ufeff")
