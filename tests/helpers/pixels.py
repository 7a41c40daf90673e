"""A stage of pixel art, and what a terminal with real pixels ought to show."""

from random import Random

import msgpack
from PIL import Image, ImageChops

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cells import HOLE
from tui_editor.core.graphics.cutouts.composing import composed
from tui_editor.ui.window import Window

SCREEN, SPRITE, FRAMES = (160, 90), (8, 12), 3


def pixel_art(size, seed, clear_share=0.0):
    chance = Random(seed)
    colours = [chance.randbytes(3) + b"\xff" for _ in range(12)]
    pixels = (
        bytes(4) if chance.random() < clear_share else chance.choice(colours)
        for _ in range(size[0] * size[1])
    )
    return Image.frombytes("RGBA", size, b"".join(pixels))


def backdrop_art(screen):
    return pixel_art(SCREEN, screen)


def sprite_strip():
    return pixel_art((FRAMES * SPRITE[0], SPRITE[1]), 0, clear_share=0.3)


def pixel_stage(folder, objects, screens=2, boxes=()):
    """Each screen has a backdrop of its own, and those objects. A frame lasts one tick."""
    for part in ("art", "levels", "backdrops"):
        (folder / part).mkdir(parents=True)
    sprite_strip().save(folder / "art/sprite.png")
    (folder / "stage.toml").write_text(
        f'format = 1\nname = "Pixels"\nscreen = {list(SCREEN)}\n'
        f'[objects.1]\nname = "sprite"\nart = "art/sprite.png"\nframe = {list(SPRITE)}\nhold = 1\n'
    )
    level = msgpack.packb([list(boxes), len(objects), [[1, *place] for place in objects]])
    for number in range(1, screens + 1):
        backdrop_art(number).save(folder / f"backdrops/{number:03}.png")
        (folder / f"levels/{number:03}.lvl").write_bytes(level)
    return folder


def drawn_afresh(session):
    """The window's pixels with no dialog open, by a fitter that has drawn nothing before."""
    grid = Window(session.workspace).draw(session.app.message)
    return pixels_of(grid, session.terminal.graphics.cell_size)


def pixels_of(grid, cell_size):
    holes = bytes(255 * (cell == HOLE) for row in grid.rows for cell in row)
    mask = Image.frombytes("L", (grid.width, grid.height), holes)
    size = (grid.width * cell_size[0], grid.height * cell_size[1])
    pictures, window = Image.new("RGBA", size), Image.new("RGBA", size)
    for area, picture in grid.viewports:
        x, y, width, height = area.scaled(cell_size)
        pictures.paste(composed(picture.groups(), Rect(0, 0, width, height)), (x, y))
    window.paste(pictures, mask=mask.resize(size, Image.Resampling.NEAREST))
    return window


def largest_difference(one, other):
    """In any channel of any pixel."""
    assert one.size == other.size
    return max(most for _, most in ImageChops.difference(one, other).getextrema())
