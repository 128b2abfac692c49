"""Searching a campaign."""

from gm_companion.reference import Book
from gm_companion.search import Search, as_written, excerpt, words_of


def test_a_search_finds_words_with_or_without_their_accents(play):
    play("note Lord Ōtomo lies", "add Otomo guard")
    for typed in ("otomo", "ŌTOMO"):
        assert [hit.kind for hit in Search(play.campaign).find(words_of(typed), log=False)] == ["note", "unit"]
        assert [hit.kind for hit in Search(play.campaign).find(words_of(f"{typed} guard"))] == ["unit", "log"]
    play("roll d6 Ryūnosuke")
    for typed in ("ryunosuke", "Ryūnosuke"):
        assert [hit.kind for hit in Search(play.campaign).find(words_of(typed))] == ["log"]
    assert as_written("otomo", "Lord Ōtomo's men") == "Ōtomo"
    assert Book(play.campaign.scene).search("défense")[0].term == "Defense"


def test_an_ability_is_found_by_its_name_with_its_law_line(play):
    play("add Ren gear=Katana")
    words = words_of("parry")
    hits = {hit.title: hit for hit in Search(play.campaign).find(words, log=False)}
    for holder in ("Ren", "Katana"):
        assert excerpt(hits[holder].text, words).startswith("Parry: Defence, 1 Energy. Stops a hit")
