"""A terminal emulator's screen as an image. Needs the DejaVu fonts."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

CELL = (9, 18)
_NAMES = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")
_ANSI = dict(
    zip(
        (*_NAMES, *(f"bright{name}" for name in _NAMES)),
        [
            "000000",
            "cd0000",
            "00cd00",
            "cdcd00",
            "0000ee",
            "cd00cd",
            "00cdcd",
            "e5e5e5",
            "7f7f7f",
            "ff0000",
            "00ff00",
            "ffff00",
            "5c5cff",
            "ff00ff",
            "00ffff",
            "ffffff",
        ],
        strict=True,
    ),
    bfightmagenta="ff00ff",  # as pyte spells it
)
_BLOCKS = {"▀": (0, 9), "▄": (9, 18), "█": (0, 18)}  # fonts leave seams between these


def screenshot(cells):
    image = Image.new("RGB", (len(cells[0]) * CELL[0], len(cells) * CELL[1]))
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            image.paste(_drawn(cell), (x * CELL[0], y * CELL[1]))
    return image


@cache
def _font(name):
    return ImageFont.truetype(f"{name}.ttf", 15)


@cache
def _drawn(cell):
    ink, paper = (
        "#" + (default if colour == "default" else _ANSI.get(colour, colour))
        for colour, default in ((cell.fg, "d0d0d0"), (cell.bg, "000000"))
    )
    ink, paper = (paper, ink) if cell.reverse else (ink, paper)
    image = Image.new("RGB", CELL, paper)
    if cell.data in _BLOCKS:
        image.paste(ink, (0, _BLOCKS[cell.data][0], CELL[0], _BLOCKS[cell.data][1]))
    elif "⠀" <= cell.data <= "⣿":  # Braille, for which a terminal falls back on another font too
        ImageDraw.Draw(image).text((-1, 0), cell.data, ink, _font("DejaVuSans"))
    else:
        is_line = "─" <= cell.data <= "▟"  # which the bold face lacks
        face = "DejaVuSansMono-Bold" if cell.bold and not is_line else "DejaVuSansMono"
        ImageDraw.Draw(image).text((0, 0), cell.data, ink, _font(face))
    if cell.underscore:
        image.paste(ink, (0, CELL[1] - 1, *CELL))
    return image
