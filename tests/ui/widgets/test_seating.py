"""Where tokens stand, and whether their names show, on the GM's map and the players'."""

import json
import random
from itertools import combinations, pairwise

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRect

from gm_companion import content
from gm_companion.ui.display.window import display_of
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.map.seating import seat
from gm_companion.ui.widgets.map.token_grid import Floor, best_layout
from tests.ui.driver.painted import shown_whole

NAMES = ["Oni", "Bandit Chief Goro", "Gaki 12", "Ryunosuke", "Security drone", "Suzu", "鬼火", "Dr. Quill", "Kappa"]


def places(view):
    return {card.name: slot for area in view.areas for card, slot in view.tokens(area)}


def reading(view):
    """Each token's row and column, which do not depend on a pixel more or less of window."""
    return {
        card.name: (
            (slot.y() - view.rects[area].y()) // slot.height(),
            (slot.x() - view.rects[area].x()) // slot.width(),
        )
        for area in view.areas
        for card, slot in view.tokens(area)
    }


def flaws(seating, names):
    return seating.grid.flaws({place: names[id] for id, place in seating.seats.items()})


def comings_and_goings(seed):
    """Each is the names then present, and the seating before and after."""
    chance, text_size = random.Random(seed), 150 if seed % 2 else 100
    theme.apply("ink", text_size)
    floor = Floor(chance.randint(110, 330), chance.randint(20, 170), chance.choice((1, 100 / text_size)), text_size)
    names, seating = {}, seat({}, floor, None)
    for id in range(1, 16):
        if names and chance.random() < 0.3:
            del names[chance.choice(list(names))]
        else:
            names[id] = chance.choice(NAMES)
        before, seating = seating, seat(names, floor, seating)
        yield names, before, seating


@pytest.mark.parametrize("game", content.GAMES)
@pytest.mark.parametrize("text_size", [100, 150])
@pytest.mark.parametrize("whose", ["GM", "players"])
def test_every_token_of_a_sample_shows_its_whole_name_on_a_laptop(open_desk, game, text_size, whose):
    desk = open_desk(game, sample=True, text_size=text_size, height=700)
    desk.play("start")
    if whose == "players":
        desk.from_menu("display", "In a")
    view = desk.board if whose == "GM" else display_of(desk.window.session).map
    desk.settle()
    shown = shown_whole(view)
    assert len(places(view)) > 6
    assert [name for name in places(view) if name not in shown] == []


def test_no_name_is_dropped_or_cut_where_a_plain_list_would_show_them_all():
    listed = 0
    for seed in range(40):
        for names, _, seating in comings_and_goings(seed):
            floor = seating.grid.floor
            widest = max(map(theme.now.font(round(11 * floor.zoom)).width, names.values()), default=0)
            columns = floor.width // (max(widest, floor.px(38)) + floor.px(27))
            if columns * (floor.height // floor.px(17)) >= len(names):
                listed += 1
                assert (flaws(seating, names).dropped, flaws(seating, names).cut) == (0, 0), (floor, names)
    assert listed > 200


def test_a_newcomer_moves_the_others_only_for_a_seat_or_a_name():
    for seed in range(40):
        for names, before, after in comings_and_goings(seed):
            newcomer = max(names, default=0)
            if len(names) > len(before.seats) and not before.seats.items() <= after.seats.items():
                grid, now = before.grid, flaws(after, names)
                for vacant in set(grid.seats()) - set(before.seats.values()):
                    unmoved = grid.flaws(
                        {place: names[id] for id, place in (before.seats | {newcomer: vacant}).items()}
                    )
                    assert (now.dropped, now.cut) < (unmoved.dropped, unmoved.cut)


def test_tokens_and_names_stay_on_the_floor_and_clear_of_each_other():
    for seed in range(40):
        for _, _, seating in comings_and_goings(seed):
            grid, taken = seating.grid, list(seating.seats.values())
            shapes = [[grid.disc(place)] for place in taken]
            for own, place in zip(shapes, taken, strict=True):
                if grid.names != "nowhere":
                    left, width, _ = grid.name_room(place, taken)
                    own.append(QRect(left, own[0].y(), width, 1))
                assert all(QRect(-1, -1, grid.floor.width + 2, grid.floor.height + 2).contains(each) for each in own), (
                    grid
                )
            assert not any(a.intersects(b) for one, other in combinations(shapes, 2) for a in one for b in other)


def test_names_under_neighbouring_tokens_are_more_than_a_space_apart():
    pairs = 0
    for seed in range(20):
        for _, _, seating in comings_and_goings(seed):
            grid, taken = seating.grid, sorted(seating.seats.values())
            space = theme.now.font(round(11 * grid.floor.zoom)).width(" ")
            for one, other in pairwise(taken):
                if grid.names == "under" and one[0] == other[0]:
                    left, width, _ = grid.name_room(one, taken)
                    assert grid.name_room(other, taken)[0] - (left + width) > 1.5 * space
                    pairs += 1
    assert pairs > 50


@pytest.mark.parametrize("others", [0, 6])
def test_a_squads_strength_follows_its_name_and_leaves_its_token_as_it_is(desk, others):
    desk.play("add Gaki rank=minion members=3", *(f"add Oni{'abcdef'[number]}" for number in range(others)))
    desk.settle()
    assert "Gaki ×3" in shown_whole(desk.board)
    area = desk.board.areas[desk.id_of("Enemy Front")]
    seating, slot = desk.board.seats()[area.id], places(desk.board)["Gaki"]
    place = seating.seats[desk.id_of("Gaki")]
    disc = seating.grid.disc(place).translated(slot.topLeft() - seating.grid.slot(place).topLeft())
    before = desk.board.grab(disc).toImage()
    desk.play("set Gaki members=5")
    desk.settle()
    assert "Gaki ×5" in shown_whole(desk.board)
    assert desk.board.grab(disc).toImage() == before


def test_the_players_view_bears_any_size_however_small(sample):
    sample.play("start")
    sample.from_menu("display", "In a")
    display = display_of(sample.window.session)
    before = places(display.map)
    for size in ((1, 1), (40, 400), (400, 12), (90, 60), (960, 540)):
        display.resize(*size)
        display.grab()
    assert places(display.map) == before


def seats_of(view):
    return {area: seating.seats for area, seating in view.seats().items()}


@pytest.mark.parametrize("game", content.GAMES)
@pytest.mark.parametrize("text_size", [100, 150])
def test_tokens_keep_their_seats_when_the_window_or_a_zone_gets_a_little_smaller(open_desk, game, text_size):
    desk = open_desk(game, sample=True, text_size=text_size)
    desk.play("start")
    desk.settle()
    before = seats_of(desk.board)
    assert sum(map(len, before.values())) > 6
    for size in ((1366, 744), (1340, 744), (1366, 768)):
        desk.window.resize(*size)
        desk.settle()
        assert seats_of(desk.board) == before, size
    fullest = max(desk.board.areas.values(), key=lambda area: len(area.cards))
    desk.play(f'set-{desk.session.game.zone_word} "{fullest.name}" hazards=Cover')
    desk.settle()
    assert "Cover" in desk.board.areas[fullest.id].caption
    assert seats_of(desk.board) == before


def test_a_slightly_smaller_floor_seldom_moves_anyone_and_never_cuts_a_name_to_keep_a_seat():
    tried = moved = 0
    for seed in range(20):
        for names, _, seating in comings_and_goings(seed):
            floor = seating.grid.floor
            smaller = replace(floor, width=floor.width - 4, height=floor.height - 4)
            after, fresh = seat(names, smaller, seating), seat(names, smaller, None)
            tried += 1
            moved += after.seats != seating.seats
            if flaws(fresh, names).dropped == flaws(fresh, names).cut == 0:
                assert flaws(after, names).dropped == flaws(after, names).cut == 0
    assert moved < tried / 10


def test_a_short_wide_zone_has_names_beside_its_tokens():
    theme.apply("ink", 100)
    layout = best_layout(Floor(232, 28, 1, 100), ("Oni", "Kappa"))
    assert (layout.grid.names, layout.flaws.cut) == ("beside", 0)


def test_tokens_have_the_same_seats_on_the_next_evening(sample, open_desk):
    def both_maps(desk):
        board = reading(desk.board)
        desk.from_menu("display", "In a")
        desk.settle()
        return board, reading(display_of(desk.window.session).map)

    sample.play("start")
    both_maps(sample)
    for line in ('place Aoi "Enemy Rear"', 'place Oni "Ally Front"', 'place Aoi "Ally Front"', "remove Kenji"):
        sample.play(line)
        display_of(sample.window.session).refresh()
    before = reading(sample.board), reading(display_of(sample.window.session).map)
    sample.window.close()
    assert both_maps(open_desk(path=sample.play.path)) == before


@pytest.mark.parametrize("game", content.GAMES)
@pytest.mark.parametrize("restart", [False, True])
def test_the_players_seats_are_as_they_were_after_another_encounter_was_shown(open_desk, game, restart):
    desk = open_desk(game, sample=True)
    desk.play("start")
    players, scene = desk.panel("preview").players.map, desk.session.scene
    first = scene.encounter.name
    for unit in [unit for unit in scene.units.values() if scene.in_party(unit)][:2]:
        elsewhere = next(zone for zone in scene.zones.values() if zone.id != unit.zone)
        desk.play(f'place "{scene.name(unit)}" "{elsewhere.name}"')
        desk.settle()
    before = reading(players)
    for line in ("new-encounter Ambush", "display on", "add Wolf copies=9", "add Scout side=ally copies=7"):
        desk.play(line)
        desk.settle()
    assert "Wolf 9" in reading(players)
    if restart:
        desk.window.close()
        desk = open_desk(path=desk.play.path)
        players = desk.panel("preview").players.map
    desk.play(f'open "{first}"')
    desk.settle()
    assert reading(players) == before


@pytest.mark.parametrize(
    "edit",
    [
        lambda seating: seating["seats"].update(dict.fromkeys(list(seating["seats"])[:1], (99999999999, 0))),
        lambda seating: seating["seats"].update(dict.fromkeys(list(seating["seats"])[:1], (0, -1))),
        lambda seating: seating["seats"].update(dict.fromkeys(seating["seats"], (0, 0))),
        lambda seating: seating["grid"].update(across=99999999999),
        lambda seating: seating["grid"].update(across=1000, down=1000),
        lambda seating: seating["grid"].update(size=-5),
        lambda seating: seating["grid"]["floor"].update(width=10**400),
    ],
)
def test_seats_in_the_settings_that_make_no_sense_are_not_used(sample, open_desk, edit):
    key = f"seats/{sample.session.campaign.file.identity}/board"
    settings, names = sample.session.settings, places(sample.board).keys()
    sample.window.close()
    saved = json.loads(settings.text(key))
    assert saved
    for seating in saved.values():
        edit(seating)
    settings.set(key, json.dumps(saved))
    board = open_desk(path=sample.play.path).board
    assert places(board).keys() == names
    for area, rect in board.rects.items():
        slots = [slot for _, slot in board.tokens(area)]
        assert all(rect.contains(slot) and slot.width() > 20 for slot in slots)
        assert not any(one.intersects(other) for one, other in combinations(slots, 2))


def test_the_players_seats_tell_nothing_of_a_hidden_unit_even_after_a_restart(open_desk):
    def seen(*secrets):
        desk = open_desk(sample=True)
        desk.play("start", *secrets)
        players = desk.panel("preview").players.map
        desk.play('add Abe zone="Enemy Front"', 'place Oni "Ally Front"')
        desk.settle()
        first = places(players)
        desk.window.close()
        again = open_desk(path=desk.play.path)
        players = again.panel("preview").players.map
        again.settle()
        second = places(players)
        again.window.close()
        return first, second

    seen()  # so that both of the others begin from a saved window
    assert seen() == seen('add Lurker hidden=yes zone="Enemy Front" copies=3')


@pytest.mark.parametrize("names", [("Enkai",), ("Oni", "Gaki ×3"), ("Kenji", "Suzu", "Yari squad ×5")])
def test_a_few_tokens_in_a_low_zone_are_not_shrunk_for_the_sake_of_vacant_seats(desk, names):
    grid = best_layout(Floor(168, 84, 1.0, 100), names).grid
    assert grid.size >= 35 and grid.capacity > len(names)


@pytest.mark.parametrize("width", range(130, 330, 25))
def test_a_lone_token_stands_in_the_middle(desk, width):
    layout = best_layout(Floor(width, 115, 1.0, 100), ("Oni",))
    assert abs(layout.grid.disc(layout.seats[0]).center().x() - width / 2) <= 2


def test_tokens_grow_again_as_a_crowd_leaves_one_by_one():
    theme.apply("ink", 100)
    for floor in (Floor(168, 145, 1, 100), Floor(230, 110, 1, 100), Floor(300, 170, 1, 100)):
        names = {id: f"Imp {id}" for id in range(14)}
        seating = seat(names, floor, None)
        while len(names) > 1:
            names.popitem()
            seating = seat(names, floor, seating)
            assert seating.grid.size >= min(35, seat(names, floor, None).grid.size / 1.3), (floor, len(names))
