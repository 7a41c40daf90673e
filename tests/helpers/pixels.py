"""A stage of pixel art, and what a terminal with real pixels ought to show."""

from random import Random

import msgpack
from PIL import Image, ImageChops

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cells import HOLE
from tui_editor.core.graphics.cutouts.composing import composed
from tui_editor.ui.window import Window

SCREEN, SPRITE, FRAMES = (160, 90), (8, 12), 3

_KEYS = [*"hjklHJKL+-0nNiuxyp\t \x7f", "shift+tab", "pagedown", "end", "ctrl+a", "enter"]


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


def busy_stage(folder):
    """Its sprites overlap each other and the screen's edges, and so do its boxes."""
    objects = [(10, 10), (14, 14, 1), (150, 84, 2), (-4, 40), (80, 45)]
    return pixel_stage(folder, objects, boxes=[(0, 80, 160, 10), (30, 30, 20, 55)])


def is_right(session):
    """Pixels over text, or a hole without any, differ in their alpha."""
    allowed = session.terminal.graphics.colour_error
    return largest_difference(session.image, drawn_afresh(session)) <= allowed


def output_for(session, *keys):
    """The picture is checked before and after."""
    assert session.image.getbbox()
    assert is_right(session)
    start = len(session.terminal.output)
    assert is_right(session.press(*keys))
    return bytes(session.terminal.output[start:])


def wander(session, chance, steps):
    """Random keys and sizes, with the picture checked after each step."""
    for _ in range(steps):
        keys = chance.choices(_KEYS, k=3)
        if chance.random() < 0.5:
            session.press(*keys)
        else:
            for key in keys:  # each finds the picture of the one before still on its way
                session.press(key)
        if session.app.dialog or chance.random() < 0.3:
            session.press("?").press("escape")
        assert session.image.getbbox()
        assert is_right(session), keys
        if chance.random() < 0.2:
            columns, rows = session.app.driver.size
            session.resize(
                (columns + chance.randint(-10, 10), max(12, rows + chance.randint(-3, 3)))
            )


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
