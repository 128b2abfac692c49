import html
import re
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gm_companion.exchange.recap import posts
from gm_companion.model.commands.journal import WriteNote
from gm_companion.model.secrecy.markdown import find_secrets

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def recap(play, options=""):
    play(f"export r.md force=yes {options}")
    return html.unescape(re.sub("<[^>]*>", "", MARKDOWN.render(Path("r.md").read_text(encoding="utf-8"))))


@given(st.text("\\`*_[]()<>&;#!~|-+=:.1a ").filter(str.strip))
@example('<b>Oni</b> & "Co" &amp; [x](y) a_b_c __d__')
@example("1. one")
def test_any_name_reads_as_typed_in_markdown(name):
    escaped, plain = posts.escape_markdown(name), html.escape(name.strip(), quote=False).replace('"', "&quot;")
    assert MARKDOWN.render(f"- {escaped}") == f"<ul>\n<li>{plain}</li>\n</ul>\n"
    assert MARKDOWN.render(f"# {escaped}") == f"<h1>{plain}</h1>\n"


def test_the_players_recap_has_only_shared_notes_and_their_own_log(warband):
    warband("display on", "note The abbot did it", "start", "wound <b> 1", "wound Aoi 1", "roll 1d6 ambush secret=yes")
    warband.campaign.run(WriteNote("We met a *monk*, <i>Ryo</i> `<3` ![x](y)\n```", shared=True))
    gm, players = recap(warband), recap(warband, "players=yes")
    for secret in ("abbot", '<b>Oni</b> & "Co"', "ambush"):
        assert secret in gm
        assert secret not in players
    assert "shadow" not in players
    assert "We met a monk, <i>Ryo</i> <3 !x" in players
    assert "## What" not in players
    assert "Aoi" in players


def test_a_recap_is_of_the_current_night_unless_another_is_named(play):
    play("night First date=2025-01-02", "note alpha", "roll 1d6 beta", "night Second", "note gamma", "roll 1d6 delta")

    def told(options):
        return [word for word in ("alpha", "beta", "gamma", "delta") if word in recap(play, options)]

    assert told("") == ["gamma", "delta"]
    assert told("what=first") == ["alpha", "beta"]
    assert len(told("what=all")) == 4
    assert "First (2025-01-02)" in recap(play, "what=first")


def test_a_post_shows_the_arithmetic_that_its_readers_may_see(play):
    play("add [b]Oni[/b] courage=3", "display on", "start", "check [b] courage tn=11 dice=4,5")
    state, entries = play.campaign.state, [logged.entry for logged in play.campaign.file.log(1)]
    assert r"  - \[4]\[5] +3 Courage = 12 against 11" in posts.post(state, entries, players=False)
    gm, players = (posts.post(state, entries, "bbcode", players=players) for players in (False, True))
    assert "[i][4][5] +3 Courage = 12 against 11" in gm
    assert "[b]" not in gm
    assert "[b]Oni[/b]" in gm.replace("\u200b", "")
    assert "[4][5]" in players
    assert "+3" not in players


def test_a_notes_headings_stand_under_the_recaps_own(play):
    play.campaign.run(WriteNote(text="# One\n\nTwo\n===\n\n> ## Three\n\n```\n# code\n```\n\n#tag\n\n- item\n---"))
    page = MARKDOWN.render(posts.recap(play.campaign, None, players=False))
    assert re.findall(r"<h(\d)>(.*)</h", page)[1:] == [
        ("2", "Notes"), ("3", "One"), ("3", "Two"), ("4", "Three"), ("2", "What happened")
    ]  # fmt: skip
    assert "<code># code" in page


def test_the_end_of_a_fight_heads_nothing(play):
    play("add Aoi side=ally", "add Oni", "display on", "start", "finish", "roll 1d6 the road home")
    for players in (False, True):
        fight, after = posts.recap(play.campaign, None, players=players).split("### After the fight")
        assert "- **The fight is over**" in fight and "the road home" in after


def test_a_shared_notes_secrets_are_in_the_gms_recap_alone(play):
    before = posts.recap(play.campaign, None, players=True)
    play.campaign.run(WriteNote("%% the abbot %%", shared=True))
    assert posts.recap(play.campaign, None, players=True) == before
    note = "---\nreally: kappa\n---\nGoro hums. <!-- the oar --> `%% code %%`\n\n> [!secret]\n> drowned"
    play.campaign.run(WriteNote(note, shared=True))
    gm, players = recap(play), recap(play, "players=yes")
    for secret in ("abbot", "kappa", "oar", "drowned"):
        assert secret in gm
        assert secret not in players
    assert "Goro hums. %% code %%" in players


def test_a_name_opens_no_comment_in_a_recap(play):
    play("display on", 'add "100%% Oni"', "roll 1d6 the road home")
    text = posts.recap(play.campaign, None, players=False)
    assert "Oni" in text
    assert not find_secrets(text)


@pytest.mark.parametrize("note", ["~~~\ncode", "````\n```", "```", "```\ncode\n```", "- ```\n  code", "```\n```"])
def test_a_notes_open_fence_ends_with_the_note(play, note):
    play.campaign.run(WriteNote(note))
    assert "<h2>What happened</h2>" in MARKDOWN.render(posts.recap(play.campaign, None, players=False))


ROUND_OPENED_UNSEEN = {
    "konsei": ["add Aoi party=yes", "add Tengu hidden=yes energy=20", "start", "pass all", "next"],
    "exigency": ["add Aoi party=yes", "add Sniper hidden=yes", "start dice=1,9", "next", "next"],
}


@pytest.mark.parametrize("game", ROUND_OPENED_UNSEEN)
@pytest.mark.parametrize("display", ["on", "off"])
def test_a_round_that_a_hidden_unit_opens_is_in_nothing_for_the_players_until_the_display_turns(
    new_play, game, display
):
    play = new_play(game)
    play(*ROUND_OPENED_UNSEEN[game], f"display {display}")

    def headings():
        entries = [logged.entry for logged in play.campaign.file.log()]
        given = (
            posts.recap(play.campaign, None, players=True),
            posts.post(play.campaign.state, entries, "bbcode", players=True),
            str(play("show players")["log"]),
        )
        return {text.count("Round 2") for text in given}

    assert headings() == {0}
    assert "Round 2" in posts.recap(play.campaign, None, players=False)
    play("pass" if game == "konsei" else "next")
    assert headings() == {1}


def test_holding_a_round_back_leaves_the_headings_of_other_fights(play):
    play("add Aoi party=yes", "add Tengu hidden=yes energy=20", "start", "new-encounter Bridge", "start")
    play("pass all", "next", "pass all", "next", "open Encounter", "pass all", "next")
    for told in (posts.recap(play.campaign, None, players=True), str(play("show players")["log"])):
        assert re.findall(r"Round (\d)", told) == ["1", "1", "2", "3"]
