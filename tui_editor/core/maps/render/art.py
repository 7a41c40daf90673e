"""A map's tiles and pictures as artwork. What can't be read shows as a cross."""

import math
from functools import cache, cached_property
from itertools import accumulate
from pathlib import PureWindowsPath

from PIL import Image

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.artwork import Timing
from tui_editor.core.graphics.cells import channels
from tui_editor.core.tiled.poses import Pose
from tui_editor.core.tiled.tilesets import Tileset

_LARGEST_BAKED = 4_000_000  # pixels; a tile that is stretched further is baked smaller
_FINENESS = 2  # pixels are baked for each dot, along each side
_CROSS_SIDE = 16
_CROSS_INK = 0xFF00FF
_CROSS_GROUNDS = (0x5F005F, 0x1C001C, 0x5F0087, 0x870044, 0x30005F, 0x440026, 0x8700AF)


class StillArt:
    timing = None

    def __init__(self, image: Image.Image) -> None:
        self._image = image

    def image(self, frame: int, size: Point) -> Image.Image:
        return self._image


def missing_art(number: int = 0) -> StillArt:
    """Its shade goes by a tile's number, so that a level's shapes show without its pictures."""
    return _cross(_CROSS_GROUNDS[number % len(_CROSS_GROUNDS)])


@cache
def _cross(ground: int) -> StillArt:
    image, last = Image.new("RGBA", (_CROSS_SIDE, _CROSS_SIDE), channels(ground)), _CROSS_SIDE - 1
    for y in range(_CROSS_SIDE):
        for x in (y, last - y):
            image.putpixel((x, y), channels(_CROSS_INK))
    return StillArt(image)


class PoseArt:
    """Its picture is read when it comes into view. If that fails, it is named in `unreadable`."""

    def __init__(self, pose: Pose, unreadable: set[str]) -> None:
        self._pose = pose
        self._unreadable = unreadable

    @cached_property
    def _frames(self) -> list[tuple[int, int]]:
        """Each one's tile and milliseconds."""
        tile = self._pose.tile
        try:
            return [(each.tileid, each.duration) for each in tile.animation] or [(tile.number, 0)]
        except FormatError:  # so each that can be read shows, and the others are marked
            return [(each.tileid, each.duration) for each in tile.spec.animation]

    @cached_property
    def timing(self) -> Timing | None:
        if len(self._frames) == 1:
            return None
        durations = [duration for _, duration in self._frames]
        return Timing(tuple(accumulate(durations)), loops=durations[-1] > 0)

    def image(self, frame: int, size: Point) -> Image.Image:
        tileset, (number, _) = self._pose.tile.tileset, self._frames[frame]
        try:
            picture = tileset.picture(number)
        except FormatError:
            self._unreadable.add(picture_name(tileset, number))
            picture = None
        if picture is None:
            return missing_art(number).image(0, size)
        return _enough_for(self._pose, size).baked(picture)


def _enough_for(pose: Pose, size: Point) -> Pose:
    """The pose, made smaller if it would be vast, or far more than shows at that size."""
    if pose.size == pose.tile.size and not pose.angle:
        return pose
    (across, down), (width, height) = size, pose.bounds
    share = _FINENESS * max(across / width, down / height)
    limit = max(_LARGEST_BAKED, 2 * math.prod(pose.tile.size))
    if width * height * min(1, share) ** 2 > limit:
        share = math.sqrt(limit / (width * height)) / 4  # the rest is left to stretching
    if share >= 1:
        return pose
    width, height = (min(limit, math.ceil(side * share)) for side in pose.size)
    return pose._replace(size=(width, height))


def picture_name(tileset: Tileset, number: int) -> str:
    return file_name(tileset.spec_of(number).image or tileset.spec.image)


def file_name(written: str) -> str:
    """Of a path that may come from Windows."""
    return PureWindowsPath(written).name or "an embedded picture"
