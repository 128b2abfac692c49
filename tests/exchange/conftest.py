import pytest

from gm_companion import content
from gm_companion.console.words import quote
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.conditions import borne


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=content.GAMES)
def game(request):
    return request.param


def own_fields_last(item):
    """Where a class stands among the gear means nothing."""
    return item.name if item.has_own_field else ""


@pytest.fixture
def sheets():
    """Every field of every unit as text, with its gear in full, its conditions and what `show` says of it."""

    def read(play, without=()):
        scene = play.campaign.scene
        return [
            {name: field.text(scene, unit) for name, field in unit_fields(scene).items() if name not in without}
            | {
                "carried": sorted(scene.characters[unit.character].sheet.gear, key=own_fields_last),
                "borne": [(each.name, each.rounds, each.modifiers) for each in borne(scene, unit)],
                "states": scene.game.show_unit(scene, unit)["conditions"],
            }
            for unit in scene.units.values()
        ]

    return read


@pytest.fixture
def warband(new_play):
    """An encounter with one of everything."""
    play = new_play()
    odd = quote('<b>Oni</b> & "Co"')
    play(
        "add-zone Core kind=core",
        'add Yari side=ally rank=minion members=5 defense=12 zone="Ally Rear"',
        "add Aoi party=yes class=samurai courage=2 physique=1 presence=-1 fate=2 armour=heavy gear=Katana",
        "set Aoi swordsmanship=untrained fighting-spirit=master",
        "set Yari commander=Aoi members-left=3",
        f'add {odd} rank=elite wounds=6 hidden=yes alias="A shadow" zone=Core notes="=SECRET, he lies"',
        'add Gaki rank=minion copies=2 description="Thin; hungry"',
        "add Tengu",
        "wound Aoi 2",
        "condition Tengu Dead",
        "condition Aoi Cursed lasts=lifted",
        "condition Yari Shaken rounds=2",
    )
    return play
