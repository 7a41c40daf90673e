"""Small Tiled maps, written into the current folder, and Tiled's own programs."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from tui_editor.core.stage.render.screen_image import VOID

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
ANIMATION = (
    '<tile id="3"><animation><frame tileid="0" duration="100"/>'
    '<frame tileid="1" duration="200"/></animation></tile>'
)

needs_tiled = pytest.mark.skipif(
    not (shutil.which("tiled") and shutil.which("tmxrasterizer")), reason="Tiled is not installed"
)


def noise(size, seed=0):
    """A picture with no symmetry, so that every flip shows."""
    data = random.Random(seed).randbytes(3 * size[0] * size[1])
    return Image.frombytes("RGB", size, data)


def tile(number):
    return noise((16, 4)).crop((4 * number, 0, 4 * number + 4, 4))


def tileset(inner="", attributes='tilewidth="4" tileheight="4"'):
    """Four 4×4 tiles in a row, as gids 1 to 4."""
    noise((16, 4)).save("tiles.png")
    image = '<image source="tiles.png"/>'
    return f'<tileset firstgid="1" name="tiles" {attributes}>{image}{inner}</tileset>'


def layer(*gids, attributes='name="tiles"'):
    cells = ",".join(map(str, [*gids, *[0] * (16 - len(gids))]))
    return f'<layer width="4" height="4" {attributes}><data encoding="csv">{cells}</data></layer>'


def objects(*things, attributes='name="things"'):
    inner = "".join(t if t.startswith("<") else f"<object {t}/>" for t in things)
    return f"<objectgroup {attributes}>{inner}</objectgroup>"


def properties(*written):
    inner = "".join(text if text.startswith("<") else f"<property {text}/>" for text in written)
    return f"<properties>{inner}</properties>"


def thing(*written, attributes='gid="1"'):
    return f"<object {attributes}>{properties(*written)}</object>"


def write_map(*layers, name="map.tmx", tiles=None, **attributes):
    """By default 4×4 cells of 4×4 pixels."""
    sizes = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 4)
    attributes = {"orientation": "orthogonal", **sizes, **attributes}
    head = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    body = (tileset() if tiles is None else tiles) + "\n".join(layers)
    Path(name).write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n<map {head}>\n{body}\n</map>')
    return Path(name)


def run_tiled(*command):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=600)


def rasterized(source, *options, ground=VOID):
    run_tiled("tmxrasterizer", *options, source, "theirs.png")
    theirs = Image.open("theirs.png").convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", theirs.size, ground), theirs).convert("RGB")


def share_differing(one, other, tolerance=0):
    """The share of pixels that differ by more than the tolerance in some channel."""
    assert one.size == other.size
    red, green, blue = ImageChops.difference(one.convert("RGB"), other.convert("RGB")).split()
    counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    return sum(counts[tolerance + 1 :]) / sum(counts)
