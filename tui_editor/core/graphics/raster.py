"""A grid of cells as an image. Its glyphs are drawn as shapes, so no font is needed."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache

from PIL import Image, ImageDraw

from .cells import RGB, Grid, Row, channels

_Spot = tuple[float, float]
_FINE = 4  # shapes are drawn this much larger and averaged down, which smooths them


def rasterize(grid: Grid, cell_width: int) -> Image.Image:
    """An RGB picture whose cells are twice as tall as wide, as a terminal's are."""
    image = Image.new("RGB", (grid.width * cell_width, grid.height * 2 * cell_width))
    for y, row in enumerate(grid.rows):
        top, bottom = 2 * y * cell_width, 2 * (y + 1) * cell_width
        for x, (_, _, paper) in enumerate(row):
            image.paste(channels(paper), (x * cell_width, top, (x + 1) * cell_width, bottom))
        for x, (glyph, ink, paper) in enumerate(row):
            if glyph.strip():
                # A symbol spreads over a blank after it, where it is easier to read.
                spreads = glyph not in _FILLING and _is_blank(row, x + 1, paper)
                mask = _mask(glyph, 2 * cell_width if spreads else cell_width, 2 * cell_width)
                image.paste(channels(ink & RGB), (x * cell_width, top), mask)
    return image


def _is_blank(row: Row, x: int, paper: int) -> bool:
    if x >= len(row):
        return False
    glyph, _, own_paper = row[x]
    return glyph == " " and own_paper == paper


class _Shape:
    """Draws in units of half the cell's width, from its centre."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.image = Image.new("L", size)
        self._draw, self._unit = ImageDraw.Draw(self.image), size[0] / 2

    def _at(self, spots: Iterable[_Spot]) -> list[_Spot]:
        middle = self.image.height / 2
        return [((x + 1) * self._unit - 0.5, middle + y * self._unit - 0.5) for x, y in spots]

    def fill(self, *spots: _Spot, shade: int = 255) -> _Shape:
        self._draw.polygon(self._at(spots), shade)
        return self

    def stroke(self, *spots: _Spot, width: float = 0.2) -> _Shape:
        self._draw.line(self._at(spots), 255, max(1, round(width * self._unit)), "curve")
        return self

    def disc(self, radius: float, centre: _Spot = (0, 0), shade: int = 255) -> _Shape:
        return self.fill(*_arc(centre, radius, 0, 360), shade=shade)

    def block(self, left: float, top: float, right: float, bottom: float) -> _Shape:
        return self.fill((left, top), (right, top), (right, bottom), (left, bottom))

    def turned(self, angle: int) -> _Shape:
        self.image = self.image.rotate(angle)
        return self


def _arc(centre: _Spot, radius: float, start: int, end: int) -> list[_Spot]:
    angles = map(math.radians, range(start, end + 1, 5))
    x, y = centre
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _bend(across: int, down: int) -> Callable[[_Shape], _Shape]:
    """A rounded corner that leaves the cell by those two sides."""
    outer = [(1 - x, 1 - y) for x, y in _arc((0, 0), 1 + _LINE, 0, 90)]
    inner = [(1 - x, 1 - y) for x, y in _arc((0, 0), 1 - _LINE, 0, 90)]
    spots = [(-_LINE, 2), *outer, *reversed(inner), (_LINE, 2)]
    return lambda shape: shape.fill(*((x * across, y * down) for x, y in spots))


def _star(shape: _Shape) -> _Shape:
    spots = []
    for index in range(10):
        radius, angle = 0.36 if index % 2 else 0.88, index * math.pi / 5
        spots.append((radius * math.sin(angle), 0.06 - radius * math.cos(angle)))
    return shape.fill(*spots)


def _arrow(shape: _Shape) -> _Shape:
    for side in (-1, 1):
        shape.fill((0.9 * side, 0), (0.35 * side, -0.45), (0.35 * side, 0.45))
    return shape.block(-0.4, -0.12, 0.4, 0.12)


def _waves(shape: _Shape) -> _Shape:
    for level in (-1, 1):
        xs = (step / 10 for step in range(-14, 15))
        shape.stroke(*((x, level + 0.22 * math.sin(math.pi * x)) for x in xs), width=0.18)
    return shape


def _chequer(shape: _Shape) -> _Shape:
    for row in range(-4, 4):
        for column in range(-2 + row % 2, 2, 2):
            shape.block(column / 2, row / 2, (column + 1) / 2, (row + 1) / 2)
    return shape


def _bars(shape: _Shape) -> _Shape:
    for level in (-0.45, 0, 0.45):
        shape.stroke((-0.7, level), (0.7, level))
    return shape


def _query(shape: _Shape) -> _Shape:
    return shape.stroke(*_arc((0, -0.4), 0.36, 180, 440), (0, 0.35)).disc(0.14, (0, 0.68))


_LINE = 0.125  # half a box-drawing line's thickness
# Glyphs that meet their neighbours, in a cell from -1 to 1 across and from -2 to 2 down.
_FILLING: dict[str, Callable[[_Shape], _Shape]] = {
    "─": lambda shape: shape.block(-1, -_LINE, 1, _LINE),
    "│": lambda shape: shape.block(-_LINE, -2, _LINE, 2),
    "╭": _bend(1, 1),
    "╮": _bend(-1, 1),
    "╰": _bend(1, -1),
    "╯": _bend(-1, -1),
    "▀": lambda shape: shape.block(-1, -2, 1, 0),
    "▄": lambda shape: shape.block(-1, 0, 1, 2),
    "▒": _chequer,
    "≈": _waves,
}
_SYMBOLS: dict[str, Callable[[_Shape], _Shape]] = {
    "★": _star,
    "•": lambda shape: shape.disc(0.32),
    "·": lambda shape: shape.disc(0.12),
    "●": lambda shape: shape.disc(0.75),
    "◎": lambda shape: shape.disc(0.8).disc(0.62, shade=0).disc(0.4).disc(0.22, shade=0),
    "◆": lambda shape: shape.fill((0, -0.75), (0.62, 0), (0, 0.75), (-0.62, 0)),
    "↔": _arrow,
    "↕": lambda shape: _arrow(shape).turned(90),
    "≡": _bars,
    "×": lambda shape: shape.stroke((-0.55, -0.55), (0.55, 0.55)).stroke(
        (0.55, -0.55), (-0.55, 0.55)
    ),
    "?": _query,
    "¿": lambda shape: _query(shape).turned(180),
}


@lru_cache(maxsize=256)
def _mask(glyph: str, width: int, height: int) -> Image.Image:
    draw = _FILLING.get(glyph) or _SYMBOLS.get(glyph, _query)
    return draw(_Shape((width * _FINE, height * _FINE))).image.reduce(_FINE)
