"""A map's tiles and pictures as artwork. What can't be read shows as a cross."""

import math
from functools import cached_property
from itertools import accumulate
from pathlib import PureWindowsPath

from PIL import Image, ImageDraw

from tui_editor.core.base.errors import FormatError
from tui_editor.core.graphics.artwork import Timing
from tui_editor.core.tiled.poses import Pose

_LARGEST_BAKED = 4_000_000  # pixels; a tile that is stretched further is baked smaller
_CROSS_SIDE = 32


class StillArt:
    timing = None

    def __init__(self, image: Image.Image) -> None:
        self._image = image

    def image(self, frame: int) -> Image.Image:
        return self._image


class _MissingArt:
    timing = None

    def image(self, frame: int) -> Image.Image:
        image, last = Image.new("RGBA", (_CROSS_SIDE, _CROSS_SIDE), "#5f005f"), _CROSS_SIDE - 1
        drawing = ImageDraw.Draw(image)
        for line in ((0, 0, last, last), (0, last, last, 0)):
            drawing.line(line, "#ff00ff", width=5)
        return image


MISSING = _MissingArt()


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

    def image(self, frame: int) -> Image.Image:
        tileset, (number, _) = self._pose.tile.tileset, self._frames[frame]
        try:
            picture = tileset.picture(number)
        except FormatError:
            self._unreadable.add(file_name(tileset.spec_of(number).image or tileset.spec.image))
            picture = None
        return _within_limit(self._pose).baked(picture) if picture else MISSING.image(0)


def _within_limit(pose: Pose) -> Pose:
    if pose.size == pose.tile.size and not pose.angle:
        return pose
    limit = max(_LARGEST_BAKED, 2 * math.prod(pose.tile.size))
    share = math.sqrt(limit / math.prod(pose.bounds))
    if share >= 1:
        return pose
    width, height = (min(limit, math.ceil(side * share)) for side in pose.size)
    return pose._replace(size=(width, height))


def file_name(written: str) -> str:
    """Of a path that may come from Windows."""
    return PureWindowsPath(written).name or "an embedded picture"
