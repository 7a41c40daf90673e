"""The object directory: each type's frames and timing, loaded once for the whole stage."""

import copy
from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING

from tui_editor.core.base.blob import Files
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect, wrapped

from .manifest import Manifest, ObjectType
from .wrapping import round_trip

if TYPE_CHECKING:
    from PIL import Image

_MIRRORED_GLYPHS = {
    "x": str.maketrans("/\\<>()[]{}←→◀▶", "\\/><)(][}{→←▶◀"),
    "y": str.maketrans("/\\↑↓▲▼", "\\/↓↑▼▲"),
}


class Sprite:
    """An object type, ready to draw at any phase."""

    def __init__(
        self,
        name: str,
        frames: Sequence[Image.Image],
        holds: Sequence[int],
        *,
        glyphs: str = "",
        drift: tuple[Fraction, Fraction] = (Fraction(), Fraction()),
        laps: Point = (0, 0),
        period: int | None = None,
        problem: str = "",
        notes: Sequence[str] = (),
    ) -> None:
        self.name = name
        self.frames = tuple(frames)
        self.holds = tuple(holds)  # ticks, a frame
        self.glyphs = glyphs or name[:1]
        self.drift = drift
        self.laps = laps  # on each axis where it wraps: the screen's side and its own together
        self.size: Point = frames[0].size
        self.length = sum(holds)  # of the frame sequence, in ticks
        self.period = period or self.length
        self.problem = problem  # why this is a placeholder, if it is one
        self.notes = tuple(notes)  # where it may differ from what its art file means
        self._flipped: dict[str, Sprite] = {}
        self._ends = list(accumulate(holds))
        self._ratios = (*drift[0].as_integer_ratio(), *drift[1].as_integer_ratio())

    def frame_at(self, phase: int) -> int:
        return bisect_right(self._ends, phase % self.length)

    def offset_at(self, phase: int) -> Point:
        x_over, x_under, y_over, y_under = self._ratios
        return phase * x_over // x_under, phase * y_over // y_under

    @property
    def wraps(self) -> bool:
        return any(self.laps)

    @property
    def jumps(self) -> bool:
        """Whether it wraps, and yet its period ends before it is back where it began."""
        return self.wraps and self.period % round_trip(self.drift, self.laps) != 0

    def area_at(self, x: int, y: int, phase: int) -> Rect:
        """Where an object is drawn that is stored at x,y."""
        (dx, dy), (width, height), (across, down) = self.offset_at(phase), self.size, self.laps
        return Rect(wrapped(x + dx, width, across), wrapped(y + dy, height, down), width, height)

    def sweep(self, x: int, y: int) -> Rect:
        """All that an object covers in a period. Once it wraps, that is its whole lap."""
        first, spans = self.area_at(x, y, 0), []
        axes = zip(first[:2], self.size, self.offset_at(self.period - 1), self.laps, strict=True)
        for start, length, travel, lap in axes:
            if wrapped(start + travel, length, lap) == start + travel:
                spans.append((min(start, start + travel), length + abs(travel)))
            else:
                spans.append((-length, lap - 1 + length))
        (left, width), (top, height) = spans
        return Rect(left, top, width, height)

    def glyph_at(self, phase: int) -> str:
        return self.glyphs[self.frame_at(phase) % len(self.glyphs)]

    def flipped(self, flip: str) -> Sprite:
        """Mirrored along "x", "y", "xy" or neither. Its timing and its drift stay as they are."""
        if not flip:
            return self
        if flip not in self._flipped:
            self._flipped[flip] = self._mirrored(flip)
        return self._flipped[flip]

    def _mirrored(self, flip: str) -> Sprite:
        from PIL.Image import Transpose

        ways = {"x": Transpose.FLIP_LEFT_RIGHT, "y": Transpose.FLIP_TOP_BOTTOM}
        way = ways.get(flip, Transpose.ROTATE_180)
        sprite = copy.copy(self)
        sprite._flipped = {}
        sprite.frames = tuple(frame.transpose(way) for frame in self.frames)
        for axis in flip:
            sprite.glyphs = sprite.glyphs.translate(_MIRRORED_GLYPHS[axis])
        return sprite


class Directory(dict[int, Sprite]):
    """Sprites by type number. Any number has one: what can't be loaded is a placeholder."""

    def __init__(
        self, manifest: Manifest, pictures: Files, load: Callable[[ObjectType], Sprite]
    ) -> None:
        self.manifest = manifest
        self.pictures = pictures  # every file of the stage but stage.toml and the level files
        self._load = load

    # Two directories aren't alike just because the same sprites have been asked for so far.
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__  # type: ignore[assignment]

    def __missing__(self, type_number: int) -> Sprite:
        try:
            if type_number not in self.manifest.objects:
                raise FormatError(f"type {type_number} is not in the directory")
            sprite = self._load(self.manifest.objects[type_number])
        except FormatError as error:
            name = self.manifest.name_of(type_number)
            sprite = Sprite(name, [_placeholder()], [1], glyphs="?", problem=str(error))
        self[type_number] = sprite
        return sprite


def _placeholder() -> Image.Image:
    """The magenta chequer that games use for missing art."""
    from PIL import Image

    magenta, black = b"\xff\x00\xff\xff", b"\x20\x00\x20\xff"
    chequer = Image.frombytes("RGBA", (2, 2), magenta + black + black + magenta)
    return chequer.resize((8, 8), Image.Resampling.NEAREST)
