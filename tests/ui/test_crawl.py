"""Every panel, page and dialog, in a window that fills a 1366 by 768 laptop less its title bar and task bar."""

import importlib
import pkgutil

import pytest

import gm_companion.ui
from gm_companion import content
from gm_companion.ui.widgets.dialog import Dialog
from tests.ui.driver.crawler import Crawler

pytestmark = [pytest.mark.parametrize("game", content.GAMES), pytest.mark.parametrize("text_size", [100, 150])]


@pytest.fixture
def crawler(open_desk, game, text_size):
    return Crawler(open_desk(game, sample=True, text_size=text_size, height=700))


def dialog_kinds(game):
    """Each that the game can show. One that others are built on counts through them."""
    for module in pkgutil.walk_packages(gm_companion.ui.__path__, "gm_companion.ui."):
        importlib.import_module(module.name)
    others = [f"gm_companion.ui.{other}." for other in content.GAMES if other != game]
    kinds = [Dialog]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind for kind in kinds if not kind.__subclasses__() and not kind.__module__.startswith(tuple(others))}


def test_every_panel_page_and_dialog_answers_to_mouse_and_keyboard(crawler, game):
    desk = crawler.desk
    hero = desk.play("show")["units"][0]["name"]
    crawler.crawl_bars("Setting up")
    desk.play("start", "note The abbot lies", "roll 2d6")
    crawler.crawl_bars("Fighting")
    for id in desk.window.docks:
        crawler.crawl_panel(id, hero)
    crawler.crawl_menus(hero)
    crawler.crawl_quitting_with_unsaved_text()
    assert not crawler.faults, "\n".join(crawler.report())
    assert (desk.window.width(), desk.window.height()) == (1366, 700)
    unseen = {kind.__name__ for kind in dialog_kinds(game) - crawler.dialogs_seen}
    assert unseen == set()


def test_so_does_a_campaign_with_nothing_in_it(open_desk, game, text_size):
    crawler = Crawler(open_desk(game, text_size=text_size, height=700))
    for id, dock in crawler.desk.window.docks.items():
        crawler.desk.panel(id)
        crawler.audit(dock, dock.spec.title)
    assert not crawler.faults, "\n".join(crawler.report())


def test_so_does_each_panel_while_it_floats_and_once_it_is_docked_again(crawler):
    desk = crawler.desk
    desk.play("start", "note The abbot lies")
    for id, dock in desk.window.docks.items():
        group = dock.group()
        crawler.crawl_floating(id)
        assert dock.group() == group, f"{dock.spec.title} is not back among its tabs."
    assert not crawler.faults, "\n".join(crawler.report())
    assert (desk.window.width(), desk.window.height()) == (1366, 700)


def test_so_does_the_tray_for_every_unit_and_while_it_waits(crawler, game):
    desk, dock = crawler.desk, crawler.desk.window.docks["dice"]
    desk.play("start")
    for unit in desk.play("show")["units"]:
        desk.play(f'act "{unit["name"]}" force=yes')
        crawler.audit(dock, f"Dice of {unit['name']}")
        crawler.crawl_bars(unit["name"])
    hero = desk.play("show")["units"][0]["name"]
    waits = {
        "konsei": [f"check {hero} courage tn=12 dice=5,4 hold=yes", "accept", f"check {hero} courage tn=9 dice=10,10"],
        "exigency": [f'hit "{hero}" damage=90'],
    }
    for line in waits[game]:
        desk.play(line)
        desk.settle()
        crawler.audit(dock, line)
    assert dock.panel.prompts.isVisible()
    desk.play("own-dice on")
    for line in ({"konsei": "group wisdom tn=11 hold=yes", "exigency": "group str vs=50 hold=yes"}[game], "dice roll"):
        assert desk.play(line)["calls"]
        desk.settle()
        crawler.audit(dock, line)
    assert not crawler.faults, "\n".join(crawler.report())
