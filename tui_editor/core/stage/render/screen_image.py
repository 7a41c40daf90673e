"""A screen as pixels, at any scale. The editor, `show` and image export all draw through this."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TypeVar

from PIL import Image

from tui_editor.core.graphics.camera import Camera, dot_span, scaled_size
from tui_editor.core.graphics.pasting import bare_paste, bare_pixels
from tui_editor.core.graphics.scaling import scaled, shrunk
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.directory import Directory, Sprite
from tui_editor.core.stage.model.screen import Placed

from .backdrops import scaled_backdrop

T = TypeVar("T")
VOID = (38, 38, 38)  # behind a screen with no backdrop
_TABLE_LIMIT = 20_000
_Span = tuple[int, int, int]  # the first dot, the one after the last, and how many they are
_Stamp = tuple[object, object]  # pixels, and a mask unless they are all solid


def render_screen(stage: Stage, number: int, tick: int = 0, scale: float = 1) -> Image.Image:
    """A whole screen as an RGB picture. A scale below 1 shrinks it."""
    if scale > 1:
        return scaled(render_screen(stage, number, tick), scale)
    lens = Camera((0, 0), scaled_size(stage.manifest.size, scale), scale)
    image = Image.new("RGB", lens.dots, VOID)
    if backdrop := scaled_backdrop(stage, number, scale):
        image.paste(backdrop, (0, 0), backdrop)
    Cast(stage.visible(number).objects, stage.directory, lens).draw(image, tick)
    return image


class Cast:
    """A screen's objects, made ready to be drawn at tick after tick through one lens.

    Each fills just the dots that the lens projects it on, so its size depends on its place.
    """

    def __init__(self, objects: Sequence[Placed], directory: Directory, lens: Camera) -> None:
        self.lens = lens
        # Objects of one type and start share each tick's frame and offset.
        parts: dict[tuple[int, int], int] = {}
        self._rows = [
            (parts.setdefault((kind, start), len(parts)), x, y) for kind, x, y, start in objects
        ]
        self._parts = [(directory[kind], start) for kind, start in parts]
        # The picture repeats after this many ticks.
        self.loop = math.lcm(*{sprite.period for sprite, _ in self._parts})

    def draw(self, image: Image.Image, tick: int) -> None:
        """Draw the rows in order, so that later objects are in front."""
        poses = [
            _pose(sprite, (start + tick) % sprite.period, self.lens)
            for sprite, start in self._parts
        ]
        paste = bare_paste(image)
        for part, x, y in self._rows:
            stamps, dx, dy, columns, rows = poses[part]
            if (across := columns[x + dx]) and (down := rows[y + dy]):
                left, right, width = across
                top, bottom, height = down
                pixels, mask = stamps[width][height]
                if mask:
                    paste(pixels, (left, top, right, bottom), mask)
                else:
                    paste(pixels, (left, top, right, bottom))


class _Table(dict[int, T]):
    """Works each value out when it is first looked up, which is then faster than any call."""

    def __init__(self, work_out: Callable[[int], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: int) -> T:
        if len(self) >= _TABLE_LIMIT:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


_Spans = _Table[_Span | None]
_Stamps = _Table[_Table[_Stamp]]


@lru_cache(maxsize=8192)
def _pose(sprite: Sprite, phase: int, lens: Camera) -> tuple[_Stamps, int, int, _Spans, _Spans]:
    (left, top), (width, height), scale = lens
    return (
        _stamps(sprite, sprite.frame_at(phase), scale),
        *sprite.offset_at(phase),
        _spans(sprite.size[0], left, width, scale),
        _spans(sprite.size[1], top, height, scale),
    )


@lru_cache(maxsize=256)
def _spans(length: int, origin: int, dots: int, scale: float) -> _Spans:
    """Along one axis of a lens: where a run of pixels shows, by where it starts."""

    def span(start: int) -> _Span | None:
        first, count = dot_span(start, length, scale)
        first -= origin
        return (first, first + count, count) if -count < first < dots else None

    return _Table(span)


@lru_cache(maxsize=4096)
def _stamps(sprite: Sprite, index: int, scale: float) -> _Stamps:
    """A frame in the few sizes that it takes at one scale."""

    def stamp(width: int, height: int) -> _Stamp:
        frame = shrunk(sprite.frames[index], (width, height))
        is_solid = frame.getchannel("A").getextrema() == (255, 255)
        pixels = bare_pixels(frame)
        return pixels, None if is_solid else pixels

    return _Table(lambda width: _Table(partial(stamp, width)))
