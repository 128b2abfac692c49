"""What in a note is secret."""

import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_companion.model.secrecy.markdown import find_secrets, for_players
from tests.notes import notes


@pytest.mark.parametrize(
    ("note", "public"),
    [
        ("He hums %% and lies %% a lot.", "He hums a lot."),
        ("He hums %% and lies %%.", "He hums."),
        ("%%a%% %%b%%\nOne", "One"),
        ("One\n\n%%\nx\n\n# y\n%%\n<!-- z -->\n\nTwo", "One\n\nTwo"),
        ("One\r\n\r\n%% x %%\r\n\r\nTwo", "One\r\n\r\nTwo"),
        ("- one\n- %% x %%\n- [ ] <!-- y -->\n- two", "- one\n- two"),
        ("One %% never closed\n\nx", "One"),
        ("One\n\n<!-- never closed\n\nx", "One"),
        ("%%\nx\n%%\nOne\n%% never closed", "One"),
        ("<!-- 50%% sure --> One <!--x-->", "One"),
        ("<!-- x <!-- y --> z --> One", "One"),
        ("One ％％秘密％％ <!— x —>", "One"),
        ("%%% x %%% One %%%% two", "One two"),
        ("| a | b |\n|-|-|\n| 1 %% x | y %% | 2 |", "| a | b |\n|-|-|\n| 1 | 2 |"),
        ("[the inn](inn %% x %%)", "[the inn](inn)"),
        ("```text %% x %%\nOne\n```", "```text\nOne\n```"),
        ("[//]: # (x)\n\nOne", "One"),
        ("> [!secret]- Title\n> x\nlazy\n\nOne", "One"),
        ("> [!secret]\n> > [!note]\n> > x\n>\n> - y\n\nOne", "One"),
        ("> One\n> > [!gm]+\n> > x\n>\n> Two", "> One\n>\n> Two"),
        ("> One\n> [!spoiler]\n> x\n>\n> y\n\nTwo", "> One\n\nTwo"),
        ("- > [!secret]\n  > x\n- One", "- One"),
        ("> [!secret]\n> ```\n> x\n> ```\n> y\n\nOne", "One"),
        ("[!secret] x\ny\n\nOne", "One"),
        ("Ask [[Lady Sen|the widow]] or [[Goro]].", "Ask [[the widow]] or [[Goro]]."),
        ("![[sen.png|right|200]]\nOne", "One"),
        ("One ||x y|| two `||three||`", "One two `||three||`"),
        ("A ||the abbot lies||, B (||he is\nthe fox||) C ||x | `y`|| D", "A, B () C D"),
        ("A || the abbot lies || B ||he is the fox|| C", "A C"),
        ("A ||x\n\ny\n\nz|| B", "A B"),
        ("A || B\n\nC || D", "A"),
        ("- Map || handout\n- Killer: ||the abbot||", "- Map"),
        ("Use `a || b` here. || The abbot is the fox || ok", "Use `a || b` here. ok"),
        ("A || stray, and || the abbot lies || B", "A"),
        ("|Aoi||Edo|\n|Sen|Lord|Kyoto|\n|Goro||Nara|", "|Aoi||Edo|\n|Sen|Lord|Kyoto|\n|Goro||Nara|"),
        ("A || x\r\ny || B", "A B"),
        ("| a | ||x|| b |", "| a | b |"),
        ("One <p class=secret>x</p> Two", "One Two"),
        ('One\n<section id="a" class="secret"><section>x</section>\n\ny</section>\nTwo', "One\nTwo"),
        ("One\n<div class='gm secret'>x\n\ny", "One"),
        ("> %% x %% [!secret]\n> y\n\nOne", "One"),
        ("---\ntrue name: x\n---\nOne\n\n---\n\nTwo", "One\n\n---\n\nTwo"),
        ("\ufeff\n---\n# x\n---\nOne", "One"),
        ("+++\nname = 'x'\n+++\nOne", "One"),
        ("---\nname: x\nnever closed", ""),
        ("%% x %%\n---\nname: y\n---\nOne", "One"),
        ("%% x %%\n\n---\nOne\n\n---\nTwo", "---\nOne\n\n---\nTwo"),
    ],
)
def test_a_secret_is_cut_out_and_leaves_no_trace(note, public):
    assert for_players(note) == public


@pytest.mark.parametrize(
    "note",
    [
        "|Sen|||the fox|||",
        "| Sen | ||the fox || |",
        "| Sen | ||the fox \\| abbot|| |",
        "He is || the fox ||, see map||handout",
        "He is ||the fox ||. Type `a||b`.",
        "Map||handout, killer:||the fox||",
        "| Sen | || the fox || |",
        "Forgot: ||he is the fox. And ||she is the thief||.",
        "Forgot: ||he is\nthe fox\n\nOne",
    ],
)
def test_other_bars_beside_a_spoiler_do_not_give_it_away(note):
    assert "fox" not in for_players(note)


@pytest.mark.parametrize(
    "mark",
    [
        *("[!secret]", "[!SECRET]-", "[!gm]+", "[!GM-only]", "[!gmnote]", "[!dm]", "[!spoilers]", "[!game-master]"),
        *("[!hidden]", "[!private]", "[!note|secret]", "[!warning]- GM only", "[!info] For the GM's eyes", "[!秘密]"),
    ],
)
def test_a_callout_is_secret_under_its_usual_names(mark):
    assert for_players(f"One\n\n>{mark}\n> x") == "One"


@pytest.mark.parametrize(
    "note",
    [
        "Write `%% this %%` or ``<!-- ` that -->``.",
        "```\n%% x %%\n<!-- y\n> [!secret]\n```\nOne",
        "- ~~~\n  %% x\n  ~~~\n\nOne",
        "One\n\n    %% x\n    > [!secret]",
        "> [!note]- Folded\n> One\n\n> [!info] The hidden valley\n> Two\n\n> [!admin]",
        "50% or 60% --> the road\n\n---\nname: One\n---",
        "---\n\nOne",
        r"\%\% One \%\%",
        "[Goro]: drowned",
    ],
)
def test_marks_in_code_and_things_like_marks_stay_text(note):
    assert for_players(note) == note


@pytest.mark.parametrize(
    "note",
    [
        "%% left open\n\nthen\n\n%% HIDDEN %%",
        "%%\nleft open\n\n%%\nHIDDEN\n%%\nafter",
        "100%% sure %% HIDDEN %% after",
        "%% write `%%` round it: HIDDEN %%",
        "%% it`s %% then `c` %% HIDDEN %%",
        "%%\n```\n%%\nthen %% HIDDEN %%",
        "<!-- `-->` HIDDEN -->",
        "> [!secret]\n> 50%% sure\n\nthen %% HIDDEN %%",
        "---\na: |\n  ```\n---\n%% HIDDEN %%",
        "<!%%x%%-- HIDDEN -->",
        "\ufdd09\ufdd1 `\ufdd017\ufdd1` %% HIDDEN %%",
        "<!" * 8 + "-- x -->" * 8 + " <!-- HIDDEN -->",
        "> " * 150 + "[!secret] HIDDEN",
    ],
)
def test_a_note_that_reads_two_ways_hides_more(note):
    assert "HIDDEN" not in for_players(note)


@settings(max_examples=300)
@given(notes())
def test_the_players_get_every_public_word_and_no_secret_one(note):
    assert re.findall(r"(?:OPEN|HIDDEN)\d+", for_players(note)) == re.findall(r"OPEN\d+", note)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"\n\n\r >`-#x%", "%%", "<!--", "-->", "```", "[!gm]", "---\n", "a: ", "    "])))
def test_in_any_text_the_secrets_are_in_order_and_what_is_left_has_no_comment_or_callout(pieces):
    note = "".join(pieces)
    edges = [edge for secret in find_secrets(note) for edge in secret[:2]]
    assert edges == sorted(edges) and all(0 <= edge <= len(note) for edge in edges)
    left = for_players(note)
    assert left.lstrip().startswith("---") or not find_secrets(left)


def test_the_parser_is_not_loaded_until_a_note_is_read():
    modules = (
        "gm_companion.cli, gm_companion.ui.shell.window, gm_companion.ui.widgets.markdown, gm_companion.exchange.files"
    )
    code = f"import sys, {modules}; print('markdown_it' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
