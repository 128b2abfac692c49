"""Stores a campaign of each game in the current format, with what it must open as.

    .venv/bin/python tests/storage/formats/make.py

Files of older versions are left alone. docs/format.md says when to run it.
"""

import json
import random
import struct
import zlib
from pathlib import Path

import msgspec

from gm_companion import content
from gm_companion.console.runner import Console
from gm_companion.model.commands.units import SetSheet
from gm_companion.new_campaign import create_campaign
from gm_companion.storage import schema

HERE = Path(__file__).parent
SHARED = (
    'night "The stored night" date=2030-01-04',
    'note 도깨비 and 鬼, <b>Oni</b> & "Co"',
    "note This was overwritten",
    "undo",
    "favourite Luck 2d10+3",
    "roll 4d6kh3 secret=yes",
    "add Hero side=ally party=yes",
    'add Lurker hidden=yes alias="A shadow"',
    'add Stranger alias="The masked one"',
    "add Guard copies=2",
    "display on",
    "start",
    "rest force=yes",
    "condition Stranger Dazed rounds=2",
    "save-unit Stranger",
    "save-map",
)
OWN = {
    "konsei": ("set Hero fate=2", "wound Stranger 1", "check Hero courage tn=11 dice=5,4 mod=1 hold=yes"),
    "exigency": ("check Hero STR vs=50 dice=92", "hit Stranger damage=5 dice=7", "next"),
}
UNDONE = ("note This was undone", "add Latecomer")


def picture():
    """A PNG of one vermilion pixel."""
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"\0\xe3\x42\x34"),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)


def spelled_out(value):
    """As JSON with every default, which the file leaves out, so that a changed default shows."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {str(key): spelled_out(item) for key, item in value.items()}
    return [spelled_out(item) for item in value] if isinstance(value, list | tuple) else value


def opens_as(campaign):
    file = campaign.file
    shelves = file.db.execute("SELECT DISTINCT shelf, home FROM records ORDER BY 1, 2").fetchall()
    digests = [digest for (digest,) in file.db.execute("SELECT hash FROM pictures")]
    return spelled_out(
        {
            "records": {f"{shelf} {record.id}": record for shelf, home in shelves for record in file.load(shelf, home)},
            "log": {logged.id: logged.entry for logged in file.log()},
            "pictures": {digest: file.picture(digest).hex() for digest in digests},
        }
    )


def make(game, folder=HERE):
    path = folder / f"{game}-{schema.VERSION}{schema.SUFFIX}"
    path.unlink(missing_ok=True)
    with create_campaign(path, game, sample=True, chance=random.Random(1).random, backups=False) as campaign:
        run = Console(campaign, None).run
        for line in SHARED:
            run(line)
        hero = next(id for id, unit in campaign.scene.units.items() if campaign.scene.name(unit) == "Hero")
        campaign.run(SetSheet(hero, portrait=campaign.file.store_picture(picture())))
        for line in (*OWN[game], *UNDONE, *["undo"] * len(UNDONE)):
            run(line)
        # A line for each record keeps a change to one readable in a diff.
        sections = [
            f'"{section}": {{\n' + ",\n".join(f'"{key}": {json.dumps(row)}' for key, row in rows.items()) + "\n}"
            for section, rows in opens_as(campaign).items()
        ]
    path.with_suffix(".json").write_text("{" + ",\n".join(sections) + "}\n")
    return path


if __name__ == "__main__":
    for game in content.GAMES:
        print(make(game))
