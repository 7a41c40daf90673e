"""How a tile appears: flipped, scaled, turned and tinted. Each pose is baked into its own art."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from tui_editor.core.art.images import require_within_limit
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.stage.model.manifest import MAX_SIDE
from tui_editor.core.tiled.maps import NO_TINT, Tint, nearest
from tui_editor.core.tiled.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Tile

Exact = tuple[float, float]
Area = tuple[float, float, float, float]  # x, y, width and height, before rounding
_FLIPS = {  # in the order that Tiled applies them
    FLIP_DIAGONAL: Image.Transpose.TRANSPOSE,
    FLIP_X: Image.Transpose.FLIP_LEFT_RIGHT,
    FLIP_Y: Image.Transpose.FLIP_TOP_BOTTOM,
}


class Pose(NamedTuple):
    tile: Tile
    size: Point  # once flipped, before turning
    flips: int = 0
    angle: float = 0  # degrees, clockwise
    tint: Tint = NO_TINT

    @property
    def bounds(self) -> Point:
        """The size of the baked art."""
        _, _, width, height = turned((0, 0, *self.size), self.angle, (0, 0))
        return math.ceil(round(width, 6)), math.ceil(round(height, 6))

    @property
    def changes(self) -> list[str]:
        """In words, how this differs from the plain tile."""
        words = []
        if self.flips:
            words.append("flipped")
        if sorted(self.size) != sorted(self.tile.size):
            words.append("{}x{}".format(*self.size))
        if self.angle:
            words.append("turned")
        if _is_coloured(self.tint):
            words.append("tinted")
        *_, opacity = self.tint
        if opacity != 1:
            words.append("faded" if opacity else "hidden")
        return words

    def frames(self) -> list[Image.Image]:
        try:
            if max(self.bounds) > MAX_SIDE:
                raise FormatError(f"a side is over the limit of {MAX_SIDE:,} pixels")
            require_within_limit(self.bounds, len(self.tile.animation) or 1)
        except FormatError as error:
            drawn = "{} drawn at {}×{}".format(self.tile.name, *self.bounds)
            raise error.within(drawn) from None
        return [self._baked(frame) for frame in self.tile.frames()]

    def _baked(self, image: Image.Image) -> Image.Image:
        for bit, flip in _FLIPS.items():
            if self.flips & bit:
                image = image.transpose(flip)
        # Whole multiples keep pixel art sharp; anything else would come out uneven.
        width, height = self.size
        is_multiple = width % image.width == 0 and height % image.height == 0
        resampling = Image.Resampling.NEAREST if is_multiple else Image.Resampling.BILINEAR
        image = image.resize(self.size, resampling)
        if self.angle % 90:
            image = self._slanted(image)
        elif self.angle:
            image = image.rotate(-self.angle, expand=True)
        return tinted(image, self.tint)

    def _slanted(self, image: Image.Image) -> Image.Image:
        """Turned about its middle. Pillow's matrix leads from a new pixel back to an old one."""
        cos, sin = _rotation(self.angle)
        old_x, old_y = (side / 2 for side in self.size)
        new_x, new_y = (side / 2 for side in self.bounds)
        x_row = (cos, sin, old_x - new_x * cos - new_y * sin)
        y_row = (-sin, cos, old_y + new_x * sin - new_y * cos)
        return image.transform(
            self.bounds, Image.Transform.AFFINE, x_row + y_row, Image.Resampling.BILINEAR
        )


def posed(
    tile: Tile, gid: int, frame: Area, tint: Tint, angle: float = 0, pivot: Exact = (0, 0)
) -> tuple[Pose, Rect]:
    """The pose and the place of a tile that Tiled fits to `frame` and turns about `pivot`."""
    left, top, width, height = frame
    spec, flips = tile.tileset.spec, gid & (FLIP_X | FLIP_Y | FLIP_DIAGONAL)
    scale_x, scale_y = width / tile.size[0], height / tile.size[1]
    if spec.fillmode == "preserve-aspect-fit":
        scale_x = scale_y = min(scale_x, scale_y)
    middle_x = left + width / 2 + spec.tileoffset.x * scale_x
    middle_y = top + height / 2 + spec.tileoffset.y * scale_y
    across, down = tile.size[0] * scale_x, tile.size[1] * scale_y
    if flips & FLIP_DIAGONAL:  # the sides swap, and the bottom left corner stays
        middle_x, middle_y = middle_x + (height - width) / 2, middle_y + (height - width) / 2
        across, down = down, across
    if across < 0:
        flips ^= FLIP_X
    if down < 0:
        flips ^= FLIP_Y
    angle %= 360
    exact = turned((middle_x - across / 2, middle_y - down / 2, across, down), angle, pivot)
    if angle % 90:
        size = (max(1, nearest(abs(across))), max(1, nearest(abs(down))))
        pose = Pose(tile, size, flips, angle, tint)
        return pose, _centred(pose.bounds, exact)
    place = rounded(exact)
    size = (place.height, place.width) if angle % 180 else (place.width, place.height)
    return Pose(tile, size, flips, angle, tint), place


def _centred(size: Point, area: Area) -> Rect:
    left, top, width, height = area
    across, down = size
    return Rect(nearest(left + (width - across) / 2), nearest(top + (height - down) / 2), *size)


def turned(area: Area, angle: float, pivot: Exact) -> Area:
    """The upright rectangle around one that is turned clockwise about `pivot`."""
    left, top, width, height = area
    cos, sin = _rotation(angle)
    dx, dy = left + width / 2 - pivot[0], top + height / 2 - pivot[1]
    across, down = abs(width * cos) + abs(height * sin), abs(width * sin) + abs(height * cos)
    x, y = pivot[0] + dx * cos - dy * sin, pivot[1] + dx * sin + dy * cos
    return x - across / 2, y - down / 2, across, down


def rounded(area: Area) -> Rect:
    """Each edge goes to its nearest pixel, so that rectangles that touched still touch."""
    x, y, width, height = area
    left, top = nearest(x), nearest(y)
    return Rect(left, top, max(1, nearest(x + width) - left), max(1, nearest(y + height) - top))


def tinted(image: Image.Image, tint: Tint) -> Image.Image:
    if tint == NO_TINT:
        return image
    if _is_coloured(tint):  # Tiled tints a partly clear pixel as if it lay on white
        alpha = image.getchannel("A")
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
        image.putalpha(alpha)
    return image.point([int(value * factor + 0.5) for factor in tint for value in range(256)])


def _is_coloured(tint: Tint) -> bool:
    red, green, blue, _ = tint
    return (red, green, blue) != (1, 1, 1)


@lru_cache(maxsize=64)
def _rotation(angle: float) -> Exact:
    """Cosine and sine, exact at quarter turns."""
    radians = math.radians(angle)
    return round(math.cos(radians), 15), round(math.sin(radians), 15)
