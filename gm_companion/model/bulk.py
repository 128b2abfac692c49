"""The limit on how much one action may add, which copies would otherwise multiply past any file's size."""

import msgspec

from gm_companion.model import limits
from gm_companion.model.refusal import Refusal


def size_of(record: object) -> int:
    """In bytes, as it is saved."""
    return len(msgspec.json.encode(record))


def need_modest(size: int) -> None:
    if size > limits.ADDED_BYTES:
        raise Refusal(
            f"One action adds at most {limits.ADDED_BYTES // 10**6} MB of sheets and notes, with every copy counted."
            " Make fewer copies, or shorten the notes."
        )
