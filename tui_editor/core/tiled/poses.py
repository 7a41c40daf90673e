"""How a tile appears: flipped, scaled, turned and tinted. Each pose is baked into its own art."""

import math
from typing import NamedTuple

from PIL import Image

from tui_editor.core.art.images import require_within_limit
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect

from . import placing
from .maps import NO_TINT, ResolvedObject, Tint, nearest
from .placing import Area, Exact, rounded, turned
from .tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, FLIPS, Tile

MAX_SIDE = 16_384  # pixels, of a pose
_TRANSPOSES = {  # in the order that Tiled applies them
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

    def unmirrored(self) -> Pose:
        """The pose that gives this one, once its finished picture is flipped as this one's tile."""
        is_reversed = bool(self.flips & FLIP_X) != bool(self.flips & FLIP_Y)
        angle = -self.angle % 360 if is_reversed else self.angle
        return self._replace(flips=self.flips & FLIP_DIAGONAL, angle=angle)

    def frames(self) -> list[Image.Image]:
        try:
            if max(self.bounds) > MAX_SIDE:
                raise FormatError(f"a side is over the limit of {MAX_SIDE:,} pixels")
            require_within_limit(self.bounds, len(self.tile.animation) or 1)
        except FormatError as error:
            drawn = "{} drawn at {}×{}".format(self.tile.name, *self.bounds)
            raise error.within(drawn) from None
        return [self.baked(frame) for frame in self.tile.frames()]

    def baked(self, image: Image.Image) -> Image.Image:
        """One of the tile's pictures in this pose."""
        for bit, flip in _TRANSPOSES.items():
            if self.flips & bit:
                image = image.transpose(flip)
        # Whole multiples keep pixel art sharp; anything else would come out uneven.
        width, height = self.size
        is_multiple = width % image.width == 0 and height % image.height == 0
        resampling = Image.Resampling.NEAREST if is_multiple else Image.Resampling.BILINEAR
        if image.size != self.size:
            image = image.resize(self.size, resampling)
        if self.angle % 90:
            image = self._slanted(image)
        elif self.angle:
            image = image.rotate(-self.angle, expand=True)
        return tinted(image, self.tint)

    def _slanted(self, image: Image.Image) -> Image.Image:
        """Turned about its middle. Pillow's matrix leads from a new pixel back to an old one."""
        cos, sin = placing.rotation(self.angle)
        old_x, old_y = (side / 2 for side in self.size)
        new_x, new_y = (side / 2 for side in self.bounds)
        x_row = (cos, sin, old_x - new_x * cos - new_y * sin)
        y_row = (-sin, cos, old_y + new_x * sin - new_y * cos)
        return image.transform(
            self.bounds, Image.Transform.AFFINE, x_row + y_row, Image.Resampling.BILINEAR
        )


def posed_in_cell(tile: Tile, gid: int, grid: Point, tint: Tint = NO_TINT) -> tuple[Pose, Rect]:
    """The pose of a layer's tile, and its place from its cell's top left."""
    return _posed(tile, gid, placing.cell_frame(tile, grid), tint)


def posed_object(
    resolved: ResolvedObject, tile: Tile, anchor: Exact, layer_tint: Tint
) -> tuple[Pose, Rect]:
    """The pose and the place of a tile object."""
    spec = resolved.spec
    red, green, blue, alpha = layer_tint
    opacity = 1 if spec.opacity is None else max(0, min(spec.opacity, 1))
    frame = placing.aligned_frame(spec, tile.tileset.spec, tile.size, anchor)
    tint = (red, green, blue, alpha * opacity)
    return _posed(tile, spec.gid, frame, tint, spec.rotation or 0, anchor)


def _posed(
    tile: Tile, gid: int, frame: Area, tint: Tint, angle: float = 0, pivot: Exact = (0, 0)
) -> tuple[Pose, Rect]:
    """The pose and the place of a tile that Tiled fits to `frame` and turns about `pivot`."""
    covered = placing.fitted_into(frame, tile.tileset.spec, tile.size, gid)
    _, _, across, down = covered
    flips = gid & FLIPS
    if across < 0:
        flips ^= FLIP_X
    if down < 0:
        flips ^= FLIP_Y
    angle %= 360
    exact = turned(covered, angle, pivot)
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
