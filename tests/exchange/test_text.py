from pathlib import Path

import pytest

from gm_companion.exchange.text import ENCODINGS
from tests.exchange.spreadsheets import saved

JAPANESE = "葵 健二 鬼 餓鬼 天狗 河童 足軽 忍者 佐藤 あおい ケンジ ゴブリン 雪女 九尾の狐"
WESTERN = "René Zoë Müller José François Søren Élodie Núñez João Dämon"
NAMES = {
    "cp932": JAPANESE,
    "euc-jp": JAPANESE,
    "cp949": "아오이 켄지 오니 가키 텐구 김철수 이영희 도깨비 구미호 창병 궁수 무사",
    "gb18030": "孙悟空 猪八戒 沙和尚 白骨精 牛魔王 铁扇公主 红孩儿 二郎神 太上老君 东海龙王",
    "cp1251": "Иван Василиса Кощей Леший Водяной Русалка Домовой Богатырь Разбойник Стрелец",
    "cp1252": WESTERN,
    "mac-roman": WESTERN,
}


def roster(names):
    return "Name,Side\r\n" + "".join(f"{name},enemy\r\n" for name in names)


@pytest.mark.parametrize("encoding", [each for each in NAMES if each != "mac-roman"])
def test_a_code_page_is_detected_and_named_as_a_guess(play, encoding):
    names = NAMES[encoding].split()
    reply = play(saved(roster(names).encode(encoding)))
    assert reply["added"] == names
    (note,) = reply["notes"]
    assert f"read as {encoding}" in note and "encoding=" in note


@pytest.mark.parametrize("encoding", NAMES)
def test_a_named_encoding_reads_even_one_name_and_is_no_guess(play, encoding):
    name = NAMES[encoding].split()[0]
    reply = play(f"{saved(roster([name]).encode(encoding))} encoding={encoding.upper()}")
    assert (reply["added"], reply["notes"]) == ([name], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["Oni", "鬼", "용", "Zoë"])
def test_unicode_is_never_a_guess(play, encoding, name):
    reply = play(saved(roster([name]).encode(encoding)))
    assert (reply["added"], reply["notes"]) == ([name], [])


def test_the_whole_file_is_looked_at(play):
    assert play(saved(f"Name,Notes\nOni,{'x' * 300_000}\n鬼,\n"))["added"] == ["Oni", "鬼"]


@pytest.mark.parametrize("encoding", ["klingon", "hex", "rot13"])
def test_an_unknown_encoding_is_refused_with_those_that_are_known(play, encoding):
    refusal = play.refused(f"{saved(roster(['Oni']))} encoding={encoding}")
    assert all(name in refusal for name in ENCODINGS)


def test_an_encoding_that_does_not_fit_the_bytes_is_refused(play):
    assert "not utf-8 text" in play.refused(f"{saved(roster(['鬼']).encode('cp932'))} encoding=utf-8")


def test_a_refusal_tells_of_the_guess_that_may_have_caused_it(play):
    Path("odd.csv").write_bytes(b"\xc4\xd6,x\nOni,1\n")
    refusal = play.refused("import odd.csv")
    assert "no header has a Name column" in refusal and "encoding=" in refusal
