"""Pictures as frames: PNG, APNG and GIF. Text art and Aseprite sheets build on this."""

import io
import re
import struct
import warnings
import zlib
from typing import NamedTuple

from PIL import Image, ImageFile

from ..base.errors import FormatError
from ..base.geometry import Point

MAX_PIXELS = 64_000_000
MAX_FRAMES = 65_535
_BROWSER_DELAY = 100  # what browsers play a delay of 10 ms or less as
_GIF_BLOCK = re.compile(b"[!,;]")  # an extension, a frame, the end
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error, zlib.error)


class Art(NamedTuple):
    frames: tuple[Image.Image, ...]  # RGBA, all of one size
    milliseconds: tuple[float | None, ...]  # a frame; None where the art has no timing


def require_within_limit(size: Point, frames: int = 1) -> None:
    if (pixels := size[0] * size[1] * frames) > MAX_PIXELS:
        raise FormatError(f"{pixels:,} pixels is over the limit of {MAX_PIXELS:,} a picture")
    if frames > MAX_FRAMES:
        raise FormatError(f"{frames:,} frames is over the limit of {MAX_FRAMES:,} a picture")


def is_image(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"GIF8"))


def decode_image(data: bytes) -> Art:
    """The frames of a PNG, an APNG or a GIF. The size is checked before any is decoded."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's would land on the screen
            return _frames(_opened(data))
    except Image.DecompressionBombError:
        raise FormatError(f"over the limit of {MAX_PIXELS:,} pixels a picture") from None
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
    return Art(frames, (None,) * len(frames))


def shrunk(image: Image.Image, scale: float) -> Image.Image:
    """Averaged down, so that thin lines dim and don't vanish."""
    if scale == 1:
        return image
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    return image.resize(size, Image.Resampling.BOX)


def _opened(data: bytes) -> ImageFile.ImageFile:
    # Image.open would import every other format's reader first.
    if data.startswith(b"GIF8"):
        from PIL.GifImagePlugin import GifImageFile

        _require_gif_within_limit(data)
        return GifImageFile(io.BytesIO(data))
    if data.startswith(b"\x89PNG"):
        from PIL.PngImagePlugin import PngImageFile

        if len(data) >= 24:  # an APNG's reader allocates a frame as it opens
            require_within_limit((int.from_bytes(data[16:20]), int.from_bytes(data[20:24])))
        return PngImageFile(io.BytesIO(data))
    raise FormatError("byte 0: expected a PNG or a GIF")


def _require_gif_within_limit(data: bytes) -> None:
    """Step through the blocks. Pillow counts frames slowly, and allocates for them as it does."""
    width, height, flags = struct.unpack_from("<HHB", data, 6)
    at, frames = 13 + _palette_size(flags), 0
    while (block := _GIF_BLOCK.search(data, at)) and block[0] != b";":
        at = block.end() + 1
        if block[0] == b",":
            x, y, across, down, flags = struct.unpack_from("<4HB", data, block.end())
            width, height, frames = max(width, x + across), max(height, y + down), frames + 1
            require_within_limit((width, height), frames)
            at += 9 + _palette_size(flags)
        while at < len(data) and data[at]:
            at += data[at] + 1
        at += 1


def _palette_size(flags: int) -> int:
    return 6 << (flags & 7) if flags & 128 else 0


def _frames(image: ImageFile.ImageFile) -> Art:
    total = getattr(image, "n_frames", 1)
    first = 1 if image.info.get("default_image") and total > 1 else 0  # an APNG's still stand-in
    size, frames, delays = image.size, [], []
    require_within_limit(size, total - first)
    for index in range(first, total):
        image.seek(index)
        if image.size != size:
            raise FormatError(f"frame {index + 1} lies outside the picture")
        # convert() would clip 16-bit grey instead of scaling it.
        shallow = image.point(lambda value: value / 257) if image.mode == "I;16" else image
        frames.append(shallow.convert("RGBA"))
        delay = image.info.get("duration", 0)
        delays.append(delay if delay > 10 or (delay and image.format == "PNG") else _BROWSER_DELAY)
    return Art(tuple(frames), tuple(delays) if len(frames) > 1 else (None,))
