"""Pictures as frames: PNG, APNG and GIF. Text art and Aseprite sheets build on this."""

import struct
import warnings
import zlib
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import plural

if TYPE_CHECKING:  # Pillow takes 12 ms to import, and an edit may need no pixels
    from PIL import Image

    from .patches import PatchedAnimation


MAX_PIXELS = 64_000_000
MAX_FRAMES = 65_535
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error, zlib.error)


class Art(NamedTuple):
    frames: tuple[Image.Image, ...]  # RGBA, all of one size
    milliseconds: tuple[float | None, ...]  # a frame; None where the art has no timing
    notes: tuple[str, ...] = ()  # where this may differ from what the file means

    def holds(self, ticks_per_second: int) -> list[int]:
        """The ticks that each frame is shown for: one, where the art has no timing."""
        return [ticks_for(duration or 0, ticks_per_second) for duration in self.milliseconds]


def ticks_for(milliseconds: float, ticks_per_second: int) -> int:
    """A duration as the nearest whole number of ticks, and at least one."""
    return max(1, int(milliseconds * ticks_per_second / 1000 + 0.5))


def require_within_limit(size: Point, frames: int = 1) -> None:
    if (pixels := size[0] * size[1] * frames) > MAX_PIXELS:
        raise FormatError(f"{pixels:,} pixels is over the limit of {MAX_PIXELS:,} a picture")
    if frames > MAX_FRAMES:
        raise FormatError(f"{frames:,} frames is over the limit of {MAX_FRAMES:,} a picture")


def looping_note(plays: int) -> str:
    return f"it is set to play {plural(plays, 'time')}, but an object loops for ever"


def is_image(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"GIF8"))


def decode_image(data: bytes) -> Art:
    """The frames of a PNG, an APNG or a GIF. The size is checked before any is decoded."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's would land on the screen
            return _art(_animation(data))
    except _DAMAGE as error:
        raise FormatError(f"the picture is damaged: {error}") from None


def cut(art: Art, size: Point) -> Art:
    """Cut a still strip or sheet into frames, left to right and then down."""
    sheet, (width, height) = art.frames[0], size
    if sheet.size == size:
        return art
    if len(art.frames) > 1:
        raise FormatError("'frame' cuts a still sheet, and this picture has frames of its own")
    if sheet.width % width or sheet.height % height:
        raise FormatError(
            f"{sheet.width}×{sheet.height} pixels doesn't divide into frames of {width}×{height}"
        )
    require_within_limit(size, (sheet.width // width) * (sheet.height // height))
    frames = tuple(
        sheet.crop((x, y, x + width, y + height))
        for y in range(0, sheet.height, height)
        for x in range(0, sheet.width, width)
    )
    return Art(frames, (None,) * len(frames), art.notes)


def _animation(data: bytes) -> PatchedAnimation:
    # Each reader is imported when it is needed, which keeps Pillow's other one off the start.
    if data.startswith(b"GIF8"):
        from .gif import read_gif

        return read_gif(data, MAX_FRAMES + 1)
    if data.startswith(b"\x89PNG"):
        from .png import read_png

        return read_png(data, MAX_FRAMES + 1)
    raise FormatError("byte 0: expected a PNG or a GIF")


def _art(animation: PatchedAnimation) -> Art:
    patches = animation.patches
    if not patches or 0 in animation.size:
        raise FormatError("the picture is damaged: it has no pixels")
    require_within_limit(animation.size, len(patches))
    notes = ["the file has no end mark, so frames may be missing"] if animation.ends_early else []
    if len(patches) == 1:
        return Art(tuple(animation.frames()), (None,), tuple(notes))
    if animation.plays:
        notes.append(looping_note(animation.plays))
    delays = tuple(patch.milliseconds for patch in patches)
    return Art(tuple(animation.frames()), delays, tuple(notes))
