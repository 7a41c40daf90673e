"""A screen as pixels, at any scale. The editor, `show` and image export all draw through this."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from ..base.geometry import Point, Rect
from .art import shrunk
from .backdrops import scaled_backdrop
from .directory import Directory, Sprite
from .level import Placed
from .model import Stage

VOID = (38, 38, 38)  # behind a screen with no backdrop
_Paste = tuple[object, int, int, int, int, object]  # pixels, offset, size and mask


class Lens(NamedTuple):
    """A window of `size` dots on a screen, whose top left dot is `origin` once scaled."""

    origin: Point
    size: Point
    scale: float = 1  # dots a pixel, at most 1

    def project(self, area: Rect) -> Rect:
        left, top = math.floor(area.x * self.scale), math.floor(area.y * self.scale)
        right, bottom = math.floor(area.right * self.scale), math.floor(area.bottom * self.scale)
        return Rect(
            left - self.origin[0], top - self.origin[1], max(1, right - left), max(1, bottom - top)
        )


def render_screen(stage: Stage, number: int, tick: int = 0, scale: float = 1) -> Image.Image:
    """A whole screen as an RGB picture. A scale below 1 shrinks it."""
    area = Lens((0, 0), (0, 0), scale).project(Rect(0, 0, *stage.manifest.size))
    lens = Lens((0, 0), (area.width, area.height), scale)
    image = Image.new("RGB", lens.size, VOID)
    if backdrop := scaled_backdrop(stage, number, scale):
        image.paste(backdrop, (0, 0), backdrop)
    Cast(stage.visible(number).objects, stage.directory, lens).draw(image, tick)
    return image


class Cast:
    """A screen's objects, made ready to be drawn at tick after tick through one lens."""

    def __init__(self, objects: Sequence[Placed], directory: Directory, lens: Lens) -> None:
        self.lens = lens
        # Objects of one type and start share each tick's frame and offset.
        parts: dict[tuple[int, int], int] = {}
        (left, top), scale = lens.origin, lens.scale
        self._rows = [
            (
                parts.setdefault((kind, start), len(parts)),
                math.floor(x * scale) - left,
                math.floor(y * scale) - top,
            )
            for kind, x, y, start in objects
        ]
        self._parts = [(directory[kind], start) for kind, start in parts]
        # The picture repeats after this many ticks.
        self.loop = math.lcm(*{sprite.period for sprite, _ in self._parts})

    def draw(self, image: Image.Image, tick: int) -> None:
        """Draw the rows in order, so that later objects are in front."""
        (width, height), scale = image.size, self.lens.scale
        poses = [
            _pose(sprite, (start + tick) % sprite.period, scale) for sprite, start in self._parts
        ]
        paste = image.im.paste  # Image.paste's checks cost more than pasting a small sprite
        for part, x, y in self._rows:
            pixels, dx, dy, across, down, mask = poses[part]
            x += dx
            y += dy
            if -across < x < width and -down < y < height:
                if mask:
                    paste(pixels, (x, y, x + across, y + down), mask)
                else:
                    paste(pixels, (x, y, x + across, y + down))


@lru_cache(maxsize=8192)
def _pose(sprite: Sprite, phase: int, scale: float) -> _Paste:
    dx, dy = sprite.offset_at(phase)
    frame, opaque = _scaled_frame(sprite, sprite.frame_at(phase), scale)
    offset = (math.floor(dx * scale), math.floor(dy * scale))
    return (frame.im, *offset, *frame.size, None if opaque else frame.im)


@lru_cache(maxsize=4096)
def _scaled_frame(sprite: Sprite, index: int, scale: float) -> tuple[Image.Image, bool]:
    frame = shrunk(sprite.frames[index], scale)
    return frame, frame.getchannel("A").getextrema() == (255, 255)
