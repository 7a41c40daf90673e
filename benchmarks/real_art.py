"""Stages made from the levels and sprites of real games, which TUI_EDITOR_CORPUS must hold."""

import io
import os
import re
import shutil
import sys
from pathlib import Path
from random import Random

import msgpack
from PIL import Image

from tui_editor.core import load_map, render_map

SCREEN = (320, 180)
# The encoding was tuned on the first two, and on none of the others.
TUNED = ("games/hawkthorne/maps/forest.tmx", "games/tuxemon/maps/cotton_town.tmx")
UNSEEN = (
    "games/hawkthorne/maps/town.tmx",
    "games/hawkthorne/maps/valley-hills.tmx",
    "games/hawkthorne/maps/village-forest-acornpeak.tmx",
    "games/tuxemon/maps/buddha_mountain.tmx",
    "games/desert/desert.tmx",
    "games/arcade/tiled_maps/map_with_ladders.json",
)
_SHEETS = {  # four frames of each
    "acorn": ("games/hawkthorne/images/enemies/acorn.png", 20),
    "abed": ("games/hawkthorne/images/characters/abed/base.png", 48),
}
_COLLISIONS = re.compile(r'(?=<layer name="collision").{6}')  # which the game doesn't draw


def copy_corpus(folder):
    if not os.environ.get("TUI_EDITOR_CORPUS"):
        sys.exit("This benchmark needs TUI_EDITOR_CORPUS to name the folder of public games.")
    corpus = folder / "corpus"
    shutil.copytree(Path(os.environ["TUI_EDITOR_CORPUS"]) / "games", corpus / "games")
    for path in corpus.rglob("*.tmx"):
        path.write_text(_COLLISIONS.sub('<layer visible="0"', path.read_text("utf-8")), "utf-8")
    return corpus


def screens_of(path):
    """Two that lie side by side, from the most detailed part of a map."""
    level, (width, height) = render_map(load_map(path)), SCREEN
    level = Image.alpha_composite(Image.new("RGBA", level.size, "skyblue"), level).convert("RGB")
    pairs = (
        level.crop((x, y, x + 2 * width, y + height))
        for x in range(0, max(1, level.width - 2 * width + 1), width)
        for y in range(0, max(1, level.height - height + 1), height // 2)
    )
    pair = max(pairs, key=_detail)
    return [pair.crop((x, 0, x + width, height)) for x in (0, width)]


def _detail(image):
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.tell()


def make_real_stage(folder, corpus, level, sprites, hold=4):
    """Two screens of a level, each with so many sprites, which change frame every `hold` ticks."""
    for part in ("art", "levels", "backdrops"):
        (folder / part).mkdir(parents=True)
    manifest = f'format = 1\nname = "Real"\nscreen = {list(SCREEN)}\n'
    for number, (name, (sheet, side)) in enumerate(_SHEETS.items(), start=1):
        Image.open(corpus / sheet).crop((0, 0, 4 * side, side)).save(folder / f"art/{name}.png")
        manifest += (
            f'[objects.{number}]\nname = "{name}"\nart = "art/{name}.png"\n'
            f"frame = [{side}, {side}]\nhold = {hold}\n"
        )
    (folder / "stage.toml").write_text(manifest)
    chance, (width, height) = Random(7), SCREEN
    for number, backdrop in enumerate(screens_of(corpus / level), start=1):
        backdrop.save(folder / f"backdrops/{number:03}.png")
        rows = [
            [1 + (at % 5 == 4), chance.randrange(width - 48), chance.randrange(height - 48), at]
            for at in range(sprites)
        ]
        boxes = [[0, height - 24, width, 24], [96, 96, 72, 12]]
        (folder / f"levels/{number:03}.lvl").write_bytes(msgpack.packb([boxes, len(rows), rows]))
    return folder
