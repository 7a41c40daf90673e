"""Pasting thousands of sprites a frame: the inner loop is only look-ups and one call.

Each sprite fills just the dots that the camera projects it on, so its size depends on its place.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from PIL import Image

from tui_editor.core.base.geometry import Point, wrapped
from tui_editor.core.graphics.camera import Camera, dot_span
from tui_editor.core.graphics.picture import Animated, Sprites

from .pasting import bare_paste, bare_pixels
from .scaling import shrunk

_TABLE_LIMIT = 20_000


class _Table[T](dict[int, T]):
    """Works each value out when it is first looked up, which is then faster than any call."""

    def __init__(self, work_out: Callable[[int], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: int) -> T:
        if len(self) >= _TABLE_LIMIT:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


# These are plain tuples, which unpack faster than named ones.
_Run = tuple[int, int, int]  # the first dot, the one after the last, and how many they are
_Runs = _Table[_Run | None]  # by the first pixel; None is out of view
_Stamp = tuple[object, object]  # pixels, and a mask unless they are all solid
_Stamps = _Table[_Table[_Stamp]]  # by width, then height
_Pose = tuple[_Stamps, int, int, _Runs, _Runs]  # with the offset, and runs across and down


def stamp_sprites(sprites: Sprites, tick: int, camera: Camera, surface: Image.Image) -> None:
    poses = [
        _pose(animation, (start + tick) % animation.period, camera, sprites.corner)
        for animation, start in sprites.tracks
    ]
    paste = bare_paste(surface)
    for track, x, y in sprites.places:
        stamps, dx, dy, columns, rows = poses[track]
        if (across := columns[x + dx]) and (down := rows[y + dy]):
            left, right, width = across
            top, bottom, height = down
            pixels, mask = stamps[width][height]
            if mask:
                paste(pixels, (left, top, right, bottom), mask)
            else:
                paste(pixels, (left, top, right, bottom))


@lru_cache(maxsize=8192)
def _pose(animation: Animated, phase: int, camera: Camera, corner: Point) -> _Pose:
    (width, height), (lap_across, lap_down) = animation.size, animation.laps
    dx, dy = animation.offset_at(phase)
    left, top = camera.origin
    across, down = camera.dots
    return (
        _stamps(animation, animation.frame_at(phase), camera.scale),
        wrapped(dx, 0, lap_across),  # which keeps the tables small
        wrapped(dy, 0, lap_down),
        _runs(width, lap_across, corner[0], left, across, camera.scale),
        _runs(height, lap_down, corner[1], top, down, camera.scale),
    )


@lru_cache(maxsize=256)
def _runs(length: int, lap: int, corner: int, origin: int, dots: int, scale: float) -> _Runs:
    """Along one axis of a camera: where so many pixels show, by where they start.

    Wrapping is a part of the table, so it costs nothing for each sprite.
    """

    def run(start: int) -> _Run | None:
        first, count = dot_span(corner + wrapped(start, length, lap), length, scale)
        first -= origin
        return (first, first + count, count) if -count < first < dots else None

    return _Table(run)


@lru_cache(maxsize=4096)
def _stamps(animation: Animated, index: int, scale: float) -> _Stamps:
    """A frame in the few sizes that it takes at one scale."""

    def stamp(width: int, height: int) -> _Stamp:
        frame = shrunk(animation.frames[index], (width, height))
        is_solid = frame.getchannel("A").getextrema() == (255, 255)
        pixels = bare_pixels(frame)
        return pixels, None if is_solid else pixels

    return _Table(lambda width: _Table(partial(stamp, width)))
