"""Notes with a numbered marker word in each place: OPEN where the players may read it, and HIDDEN where not."""

import itertools
import re

from hypothesis import strategies as st

_IN_A_LINE = (
    *("OPEN", "**OPEN**", "[[OPEN]]", "[OPEN](page)", "<b>OPEN</b>", "`%% OPEN %%`", "`<!-- OPEN -->`", "50% OPEN"),
    *("%%HIDDEN%%", "%% *HIDDEN* `HIDDEN` %%", "<!--HIDDEN-->", "<!-- HIDDEN %% HIDDEN -->", "%% <!-- HIDDEN %%"),
)
_BLOCKS = (
    *("{0}\n{1}", "## {0}", "- {0}\n- {1}", "1. {0}\n   - {1}", "> {0}\n> {1}", "| a | b |\n|---|---|\n| {0} | {1} |"),
    "> [!note]- OPEN\n> {0}",
    "```\n%% OPEN\n> [!secret] OPEN\n<!-- OPEN\n```",
    "OPEN %% HIDDEN\n\n# HIDDEN\n\n- HIDDEN %% OPEN",
    "%%\nHIDDEN\n\n```\nHIDDEN\n```\n\n> HIDDEN\n%%",
    "<!--\nHIDDEN\n\nHIDDEN\n-->",
    "> [!secret]- HIDDEN\n> HIDDEN\nHIDDEN",
    "> [!GM]\n> - HIDDEN\n>\n> > [!note] HIDDEN\n> > HIDDEN\n>\n> HIDDEN",
    "> {0}\n> > [!spoiler]+ HIDDEN\n> > HIDDEN\n>\n> {1}",
    "- {0}\n  > [!secret]\n  > HIDDEN\n- {1}",
)
_TOPS = ("", "---\ntrue name: HIDDEN\ntags:\n  - HIDDEN\n---\n")
_ENDS = ("", "\n\n%% HIDDEN\n\nHIDDEN", "\n\nOPEN <!-- HIDDEN\n\nHIDDEN")


@st.composite
def notes(draw):
    line = st.lists(st.sampled_from(_IN_A_LINE), min_size=1, max_size=3).map(" ".join)
    blocks = draw(st.lists(st.sampled_from(_BLOCKS), min_size=1, max_size=5))
    body = "\n\n".join(block.format(draw(line), draw(line)) for block in blocks)
    note = draw(st.sampled_from(_TOPS)) + body + draw(st.sampled_from(_ENDS))
    numbers = itertools.count()
    note = re.sub("OPEN|HIDDEN", lambda word: f"{word[0]}{next(numbers)}", note)
    return note.replace("\n", draw(st.sampled_from(("\n", "\r\n"))))
