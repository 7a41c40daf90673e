"""The shade of reach as layers: over the screen being edited, and over the others."""

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.artwork import Figure, Wallpaper
from tui_editor.core.graphics.cells import channels
from tui_editor.core.graphics.miniatures import Miniature, Miniatures

if TYPE_CHECKING:  # the first frame needs no search
    from PIL import Image

    from .reach_shade import Shading, Tint

_PATIENCE = 20_000  # microseconds
_EFFORT_A_PIXEL = 0.02
_VEIL_OPACITY = 165


class _TintSource(NamedTuple):
    tint: Tint

    def effort(self, size: Point) -> float:
        return math.prod(self.tint.area.size) * _EFFORT_A_PIXEL

    def image(self, size: Point) -> Image.Image:
        return self.tint.load()


class _Veil(NamedTuple):
    colour: int

    def effort(self, size: Point) -> float:
        return 0

    def image(self, size: Point) -> Image.Image:
        from PIL import Image

        return Image.new("RGBA", (1, 1), (*channels(self.colour), _VEIL_OPACITY))


class _TintArtwork:
    timing = None

    def __init__(self, tint: Tint) -> None:
        self._tint = tint

    def image(self, frame: int, size: Point) -> Image.Image:
        return self._tint.load()


def own_shade(tint: Tint) -> Wallpaper:
    """As artwork it has a sheet of its own, so the sprites beneath it stay loose."""
    screen = Rect(0, 0, *tint.area.size)
    return Wallpaper(Figure(_TintArtwork(tint), screen), screen)


def shade_over(areas: Mapping[int, Rect], shading: Shading, paper: int) -> Miniatures:
    """A screen that can't be reached fades into the paper."""

    def miniatures() -> Iterator[Miniature]:
        for number, area in areas.items():
            if number in shading.unreached:
                yield Miniature(area, _Veil(paper), is_urgent=True)
            if tint := shading.images.get(number):
                yield Miniature(area, _TintSource(tint))

    return Miniatures(tuple(miniatures()), _PATIENCE)
