"""No heading, and no second column, shows the players a name or a unit that the GM may have meant to keep back."""

import json
import random

import msgspec
import pytest

from gm_companion.exchange import incoming
from gm_companion.exchange.reading import Choices
from gm_companion.model.refusal import Refusal
from tests.exchange.spreadsheets import saved


def shown(play):
    """Once the fight is on."""
    play("add Yari side=ally", "start")
    view = msgspec.json.encode(play.campaign.players_view()).decode()
    play("undo", "undo")
    return view


def previewed(play, text, **choices):
    reading = incoming.read(play.campaign.scene, incoming.parse_text(text), Choices(attended=True, **choices))
    return incoming.bring_in(play.campaign, reading).reply


@pytest.mark.parametrize(
    "header",
    [
        *["Name,Alias (when hidden)", "Name,Alias (not known)", "Name,AKA (GM only)", "Name,Alias if unrevealed"],
        *["Name,Secret name", "Name,Disguise", "Name,Appears as", "Name,Player-facing name", "Name,Name (shown)"],
        *["Name,SecretIdentity", "Real name,Name (shown)", "Name (GM),Name (players)", "Name,Notes (true identity)"],
        *["名前,正体", "名前,別名（秘密）", "이름,정체", "Secret identity,Monster"],
    ],
)
def test_of_two_names_that_are_not_told_apart_the_players_see_neither(play, sheets, header):
    reply = play(saved(f"{header}\nShuten,Kasuga\n"))
    assert "Shuten" not in shown(play) and "Kasuga" not in shown(play)
    assert "does not say which name the players may see" in reply["notes"][0]
    (sheet,) = sheets(play)
    assert all(name in sheet["name"] + sheet["law"] for name in ("Shuten", "Kasuga"))


def test_no_words_beside_alias_let_either_name_through(play):
    chance, words = (
        random.Random(1),
        ["when", "if", "not", "known", "hidden", "GM", "to", "true", "shown", "zork", "秘"],
    )
    for _ in range(60):
        aside, alias = " ".join(chance.sample(words, chance.randint(1, 3))), chance.choice(["Alias", "AKA", "別名"])
        title = chance.choice(["{0} ({1})", "{0} {1}", "{1} {0}", "{0} / {1}", "{0} [{1}]:"]).format(alias, aside)
        play(saved(f"Name,{title}\nShuten,Kasuga\n"))
        assert "Shuten" not in shown(play) and "Kasuga" not in shown(play), title
        play("undo")


def test_only_those_with_a_second_name_are_hidden(play, sheets):
    play(saved("Name,Poses as\nOni,A monk\nGaki,\nNue,-\nTengu,no\nKappa,2"))
    assert [sheet["hidden"] for sheet in sheets(play)] == ["yes", "no", "no", "no", "no"]


@pytest.mark.parametrize("header", ["Name,Alias", "Name,Known as", "True name,Alias", "名前,別名 / Alias"])
def test_a_plain_alias_is_what_the_players_see(play, header):
    assert play(saved(f"{header}\nShuten,Kasuga\n"))["notes"] == []
    assert "Shuten" not in shown(play) and "Kasuga" in shown(play)


def listed(text):
    return [title for line in text.strip().splitlines() for title in line.strip().split(" | ")]


ORDINARY_HEADINGS = listed("""
    Player's name | Faction name | Weapon name | Clan name | Family name | Last name | Nick name
    Horse name | Ship name | Discord name | Weapon 1 name | Image file name | Name pronunciation
    Gender identity | What they really want | First name | Surname | Name meaning | Name (kanji) | Name origin
    Mother's name | Pet name | Voice actor name | Token file name | Regiment name | Names of children | Username
    Cultural identity | What actually happened | Secretly loves | Languages known | Known spells | Public office
    Real estate | Cover bonus | True north | Personality | Display case | Dress code | GM tips | Shown mercy by
    Hometown | Sword's name | Motto | Deity name | Guild name | Maiden name | Dojo name | Roll20 name | Name of mount
    Scientific name | Known allies | Well known for | Last seen | Real age | National identity | Hidden talent
    False leads | Appears in | What is really going on | Show order
    家名 | 名前の読み | 振り仮名 | 流派名 | 写真 | 種族名 | 所属名 | 有名度
    가문 이름 | 플레이어 이름 | 성 정체성 | 이름 뜻 | 종족 이름 | 무기 이름
""")
SECRETIVE_HEADINGS = listed("""
    Alias (when hidden) | Poses as | Identity | Really | Who they really are | Is actually | Hidden identity
    Cover identity | Public identity | Display name | Name shown to players | Name (public) | Name for players
    Name as known | Unidentified name | Name when revealed | GM-only name | Code name | Undercover name | Masked name
    Passes for | Masquerading as | What the players call it | Name (spoiler) | PublicPersona | true_identity
    True name (if any) | Secret ID | Mistaken for | Believed to be | Presents as | Revealed as | Name before reveal
    Label shown | Name the party knows | PCs know as | Handout name
    表示名 | 表の名前 | 公開名 | 仮の名 | PL向け名前
    가짜 이름 | 공개 이름 | 진짜 정체 | 위장 신분 | 숨은 정체 | 알려진 이름
""")


@pytest.mark.parametrize("title", ORDINARY_HEADINGS)
def test_an_ordinary_heading_hides_nobody_and_changes_no_name(play, sheets, title):
    reply = play(saved(f"Name,{title},Side,Party\nAoi,Crane,ally,yes"))
    assert (reply["added"], reply["ignored"]) == (["Aoi"], [title])
    assert [(sheet["hidden"], sheet["alias"]) for sheet in sheets(play)] == [("no", "")]


@pytest.mark.parametrize("title", SECRETIVE_HEADINGS)
def test_a_heading_that_speaks_of_secrecy_disguise_or_display_hides_its_unit(play, sheets, title):
    play(saved(f"Name,{title}\nShuten,Kasuga"))
    assert [sheet["hidden"] for sheet in sheets(play)] == ["yes"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,True name\nDock Clerk,Voss\nGuard,",
        "Real Name,Character\nVoss,Dock Clerk\n-,Guard",
        "Name,Clan name,TrueName\nDock Clerk,Crane,Voss\nGuard,Crab,",
        "Name,Cover name\nVoss,Dock Clerk\nGuard,",
        "Name,Known as\nVoss,Dock Clerk\n,Guard",
        "Real name,Cover name\nVoss,Dock Clerk\n,Guard",
        "名前,本名\nDock Clerk,Voss\nGuard,",
        "가명,본명\nDock Clerk,Voss\nGuard,",
    ],
)
@pytest.mark.parametrize("bring_in", [lambda play, text: play(saved(text)), previewed])
def test_headings_that_leave_no_doubt_give_a_name_and_its_cover_and_one_name_alone_is_the_name(
    play, sheets, bring_in, text
):
    bring_in(play, text)
    assert [(sheet["name"], sheet["alias"]) for sheet in sheets(play)] == [("Voss", "Dock Clerk"), ("Guard", "")]
    assert "Dock Clerk" in shown(play) and "Guard" in shown(play) and "Voss" not in shown(play)


def test_a_true_name_with_no_cover_column_or_with_two_is_still_in_doubt(play):
    for text in ("True name,Clan name\nShuten,Crane", "Name,True name,Alias\nKasuga,Shuten,"):
        play(saved(text))
        assert "Shuten" not in shown(play)
        play("undo")


def test_a_commander_may_be_named_by_the_cover(play, sheets):
    play(saved("Name,True name,Rank,Members,Commander\nMonk,Shuten,lord,,\nGaki,,minion,5,Monk"))
    assert sheets(play)[1]["commander"] == "Shuten"


def test_a_name_column_that_was_once_the_alias_is_the_name_where_it_stands_alone(play, sheets):
    previewed(play, "Name,Clan name\nAoi,Crane", remembered={"name": "alias", "poses-as": "name"})
    assert [(sheet["name"], sheet["alias"]) for sheet in sheets(play)] == [("Aoi", "")]


TWO_NAMES = "Name,Alias (when hidden)\nShuten,Kasuga"


@pytest.mark.parametrize("choices", [{}, {"to_library": True}, {"columns": {1: "name"}}])
def test_the_preview_asks_until_both_names_are_placed(play, choices):
    with pytest.raises(Refusal, match="Which name do the players see"):
        previewed(play, TWO_NAMES, **choices)


@pytest.mark.parametrize(
    ("choices", "seen", "unseen"),
    [
        ({"columns": {1: "alias"}}, "Kasuga", "Shuten"),
        ({"remembered": {"alias-(when-hidden)": "alias"}}, "Kasuga", "Shuten"),
        ({"columns": {1: "law"}}, "Shuten", "Kasuga"),
        ({"columns": {0: "alias", 1: "name"}}, "Shuten", "Kasuga"),
    ],
)
def test_the_gms_answer_settles_which_name_is_seen(play, choices, seen, unseen):
    previewed(play, TWO_NAMES, **choices)
    assert seen in shown(play) and unseen not in shown(play)


def test_a_party_member_with_a_doubtful_name_is_refused_since_it_would_not_stay_hidden(play):
    assert "Head it Name, Alias or GM notes" in play.refused(saved("Name,Poses as,Party\nAoi,Lady Sen,yes"))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Hidden,Secret\nSpy,,yes\nCook,,no",
        "Name,Hidden,Secret?\nSpy,no,yes\nCook,no,no",
        "Name,Secret (y/n),Hidden\nSpy,y,no\nCook,,",
        "Name,Visible,Hidden\nSpy,no,no\nCook,yes,no",
        "Name,Hidden,Hidden\nSpy,yes,no\nCook,no,",
        "Name,Shown,Visible\nSpy,yes,\nCook,yes,yes",
        "Name,Secret\nSpy,yes\nCook,Owes money",
        "名前,秘密\nSpy,○\nCook,",
    ],
)
def test_any_column_that_says_hidden_wins(play, sheets, text):
    play(saved(text))
    assert [sheet["hidden"] for sheet in sheets(play)] == ["yes", "no"]


def test_a_cell_that_neither_hides_nor_shows_is_noted_in_its_own_column(play, sheets):
    reply = play(saved("Name,Hidden,Hidden (y/n)\nSpy,no,at first\nCook,no,no"))
    assert reply["notes"][0].startswith('Row 2, column C (Hidden (y/n)): "at first" is read as hidden')
    assert [(sheet["hidden"], sheet["law"]) for sheet in sheets(play)] == [
        ("yes", "Hidden (y/n): at first"),
        ("no", ""),
    ]


UNCLEAR = ["until round 2", "later", "?", "2", "x", "×", "yes (after round 2)", "no (until found)", "yes*", "後で"]


@pytest.mark.parametrize("title", ["Hidden", "Hidden?", "Hidden until", "Visible", "Revealed", "公開", "숨김"])
def test_a_cell_that_does_not_plainly_show_its_unit_hides_it(play, title):
    for cell in UNCLEAR:
        for others in ("", "\nOni,", "\nOni,yes\nNue,no"):
            if cell == "x" and others == "\nOni," and title in ("Visible", "Revealed"):
                continue  # an x among blanks marks who is visible
            reply = play(saved(f"Name,{title}\nKitsune,{cell}{others}"))
            assert "is read as hidden" in reply["notes"][0], cell
            assert play.campaign.scene.units[min(play.campaign.scene.units)].hidden, cell
            play("undo")


@pytest.mark.parametrize("text", ["Name,Hidden\nKitsune,until round 2\nOni,", "Name,Visible\nKitsune,later\nOni,yes"])
def test_words_hide_their_own_unit_and_no_other(play, text):
    play(saved(text))
    assert "Kitsune" not in shown(play) and "Oni" in shown(play)


@pytest.mark.parametrize(
    "text", ["Name,非表示\nSpy,○\nCook,×", "Name,공개\nSpy,X\nCook,O", "Name,Visible\nSpy,✗\nCook,✓"]
)
def test_beside_ticks_a_cross_is_a_no(play, sheets, text):
    assert play(saved(text))["notes"] == []
    assert [sheet["hidden"] for sheet in sheets(play)] == ["yes", "no"]


@pytest.mark.parametrize(("label", "value"), [("Hidden", "until round 2"), ("Visible", "later"), ("Visible", "no")])
def test_a_param_that_does_not_plainly_show_its_piece_hides_it(play, label, value):
    data = {"name": "Kitsune", "params": [{"label": label, "value": value}]}
    play(saved(json.dumps({"kind": "character", "data": data}), "fox.json"))
    assert "Kitsune" not in shown(play)


def test_any_param_that_says_hidden_wins(play, sheets):
    params = [{"label": "Hidden", "value": "yes"}, {"label": "非公開", "value": "no"}]
    reply = play(saved(json.dumps({"kind": "character", "data": {"name": "Spy", "params": params}}), "spy.json"))
    assert sheets(play)[0]["hidden"] == "yes"
    assert reply["notes"] == ['Spy\'s 非公開 of "no" is left out: Hidden says otherwise']


def test_a_piece_with_another_name_among_its_params_keeps_its_own_as_its_alias(play):
    data = {"name": "Kasuga", "params": [{"label": "Name", "value": "Shuten"}]}
    assert play(saved(json.dumps({"kind": "character", "data": data}), "oni.json"))["added"] == ["Shuten"]
    assert "Kasuga" in shown(play) and "Shuten" not in shown(play)
