"""Small stages of boxes for a walker, made in memory."""

import json

import msgpack

from tests.helpers.documents import CANDLE, stage_folder
from tui_editor.core.base.blob import Blob
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.walking.terrain import StageTerrain

LEDGE = {"class": "one-way"}
WALKER = {"speed": 2, "jump": 10, "gravity": 1}


def manifest_text(size=(64, 32), columns=3, walker_size=(4, 6), **walker):
    """Type 1 is a candle of 2x2, and type 2 a hatch that leads to `cellar`."""
    walker = {"size": walker_size} | WALKER | walker
    settings = "\n".join(f"{key} = {json.dumps(value)}" for key, value in walker.items())
    return (
        f'format = 2\nname = "Course"\nscreen = {list(size)}\ncolumns = {columns}\n'
        f"[walker]\n{settings}\n"
        '[objects.1]\nname = "candle"\nart = "art/candle.txt"\n'
        '[objects.2]\nname = "hatch"\nart = "art/candle.txt"\nproperties = { to = "cellar" }\n'
    )


def course(screens, objects=None, **settings):
    """`screens` has each one's rows of boxes, or its file's bytes."""
    files = {"stage.toml": manifest_text(**settings).encode(), "art/candle.txt": CANDLE.encode()}
    for number, boxes in screens.items():
        placed = (objects or {}).get(number, [])
        level = boxes if isinstance(boxes, bytes) else msgpack.packb([boxes, len(placed), placed])
        files[f"levels/{number:03}.lvl"] = level
    return StageTerrain(Stage.from_files({name: Blob.of(data) for name, data in files.items()}))


def door(name, to):
    return {"name": name, "class": "door", "properties": {"to": to}}


def keep(folder):
    """A stage on disk. A wall cuts screen 2 off, a door leads to 3, and a crown is too high."""
    floor = [0, 30, 64, 2]
    start, key, crown = (
        [1, x, y, 0, {"name": name}]
        for name, x, y in [("start", 8, 28), ("key", 30, 28), ("crown", 30, 2)]
    )
    return stage_folder(
        folder,
        manifest_text(),
        s1=[[floor, [62, 0, 2, 30], [40, 20, 6, 10, door("gate", "key")]], 2, [start, crown]],
        s2=[[floor], 0, []],
        s3=[[floor, [0, 0, 2, 30], [50, 20, 6, 10, door("", "attic")]], 1, [key]],
    )
