"""A PNG's or an APNG's chunks as patches. Gamma and colour profiles are left aside."""

import io
import struct
import zlib
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngImageFile

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect

from .patches import BROWSER_DELAY, Disposal, FramePatch, PatchedAnimation

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_GREY, _RGB, _INDEXED = 0, 2, 3
_CHANNELS = {_GREY: 1, _RGB: 3, _INDEXED: 1, 4: 2, 6: 4}
_DISPOSALS: tuple[Disposal, ...] = ("keep", "clear", "restore")
# Each pass of an interlaced picture: its first pixel's x and y, and its steps across and down.
_ADAM7 = (
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
)


class _Coding(NamedTuple):
    """How the pixels of every frame are stored."""

    depth: int
    colour_type: int
    interlace: int
    palette: bytes
    transparency: bytes  # an alpha for each of the palette's colours, or the one clear colour


def read_png(data: bytes, most_frames: int) -> PatchedAnimation:
    """Reading stops after `most_frames`."""
    head: dict[bytes, memoryview] = {}
    still: list[memoryview] = []
    controls: list[tuple[memoryview, list[memoryview]]] = []  # each frame's, with its pixels
    sequence = 0
    for name, body in _chunks(data):
        if name == b"IDAT":
            still.append(body)
        elif name in (b"fcTL", b"fdAT") and b"acTL" in head:
            if int.from_bytes(body[:4]) != sequence or not (controls or name == b"fcTL"):
                raise FormatError("the picture is damaged: its frames are out of order")
            sequence += 1
            if name == b"fdAT":
                controls[-1][1].append(body[4:])
            elif len(controls) < most_frames:
                controls.append((body, [] if still else still))  # the still may be frame 1
            else:
                break
        elif not still:
            head[name] = body
    size, coding = _header(head)
    if not controls:
        return PatchedAnimation(
            size, [FramePatch(Rect(0, 0, *size), partial(_unpacked, still, size, coding))]
        )
    count, plays = struct.unpack(">II", head[b"acTL"])
    if len(controls) < min(count, most_frames):
        raise FormatError(f"the picture ends early, after {len(controls)} of its {count} frames")
    return PatchedAnimation(size, [_patch(*control, coding) for control in controls], plays)


def _chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    if not data.startswith(_SIGNATURE):
        raise FormatError("byte 4: the picture is damaged, as if it had been copied as text")
    at, view = len(_SIGNATURE), memoryview(data)
    while at + 8 <= len(data) and (name := data[at + 4 : at + 8]) != b"IEND":
        end = at + 8 + int.from_bytes(data[at : at + 4])
        if end + 4 > len(data):
            raise FormatError(f"byte {len(data)}: the picture ends early")
        if zlib.crc32(view[at + 4 : end]) != int.from_bytes(data[end : end + 4]):
            raise FormatError(f"byte {at}: the picture is damaged: a checksum is wrong")
        yield name, view[at + 8 : end]
        at = end + 4


def _header(head: dict[bytes, memoryview]) -> tuple[Point, _Coding]:
    if b"IHDR" not in head:
        raise FormatError("byte 8: the picture has no header")
    width, height, depth, colour_type, interlace = struct.unpack_from(">IIBB2xB", head[b"IHDR"])
    palette, transparency = (bytes(head.get(name, b"")) for name in (b"PLTE", b"tRNS"))
    if colour_type not in _CHANNELS:
        raise FormatError(f"byte 25: the picture has the unknown colour type {colour_type}")
    if colour_type == _INDEXED and not palette:
        raise FormatError("the picture is damaged: it has no palette")
    return (width, height), _Coding(depth, colour_type, interlace, palette, transparency)


def _patch(control: memoryview, packed: list[memoryview], coding: _Coding) -> FramePatch:
    width, height, x, y, delay, unit, disposal, blend = struct.unpack(">4x4I2H2B", control)
    if disposal >= len(_DISPOSALS) or blend > 1:
        raise FormatError("the picture is damaged: a frame has an unknown disposal or blend")
    return FramePatch(
        Rect(x, y, width, height),
        partial(_unpacked, packed, (width, height), coding),
        1000 * delay / (unit or 100) or BROWSER_DELAY,
        blends=bool(blend),
        disposal=_DISPOSALS[disposal],
    )


def _unpacked(parts: list[memoryview], size: Point, coding: _Coding) -> Image.Image:
    if not parts:
        raise FormatError("the picture ends early, before a frame's pixels")
    packed = b"".join(parts)
    if coding.depth == 16:
        return _unpacked_deep(packed, size, coding)
    image = _opened(packed, size, coding)
    if coding.colour_type == _INDEXED:
        image.putpalette(coding.palette[:768].ljust(768, b"\0"))
        image.info["transparency"] = coding.transparency[:256]
    elif key := _clear_colour(coding):
        highest = 2**coding.depth - 1
        return _keyed(image, [(sample & highest) * 255 // highest for sample in key[1::2]])
    return image.convert("RGBA")


def _unpacked_deep(packed: bytes, size: Point, coding: _Coding) -> Image.Image:
    """Sixteen bits a sample. The high bytes give the colour, but the clear one needs all 16.

    PNG's filters never mix high bytes with low ones, so each half is an 8-bit picture.
    """
    lengths = [1 + 2 * _CHANNELS[coding.colour_type] * pixels for pixels in _rows(size, coding)]
    stream = io.BytesIO(zlib.decompressobj().decompress(packed, sum(lengths) or 1))
    rows = [stream.read(length) for length in lengths]
    if list(map(len, rows)) != lengths:
        raise FormatError("the picture ends early, before a frame's last row")

    def half(first: int) -> Image.Image:
        filtered = b"".join(row[:1] + row[1 + first :: 2] for row in rows)
        return _opened(zlib.compress(filtered, 0), size, coding._replace(depth=8))

    if not (key := _clear_colour(coding)):
        return half(0).convert("RGBA")
    high, low = (_keyed(half(first), list(key[first::2])) for first in (0, 1))
    high.putalpha(ImageChops.lighter(high.getchannel("A"), low.getchannel("A")))
    return high


def _rows(size: Point, coding: _Coding) -> Iterator[int]:
    """The number of pixels in each stored row."""
    for x, y, across, down in _ADAM7 if coding.interlace else [(0, 0, 1, 1)]:
        if pixels := len(range(x, size[0], across)):
            yield from (pixels for _ in range(y, size[1], down))


def _clear_colour(coding: _Coding) -> bytes:
    """Red, green and blue of two bytes each, or nothing."""
    key = {_GREY: coding.transparency * 3, _RGB: coding.transparency}.get(coding.colour_type, b"")
    return key if len(key) == 6 else b""


def _keyed(image: Image.Image, clear: list[int]) -> Image.Image:
    image = image.convert("RGB")
    image.info["transparency"] = tuple(clear)
    return image.convert("RGBA")


def _opened(packed: bytes, size: Point, coding: _Coding) -> Image.Image:
    """Pixels as a PNG of their own, with no palette and nothing clear."""
    header = struct.pack(">IIBB2xB", *size, coding.depth, coding.colour_type, coding.interlace)
    parts = [_SIGNATURE]
    for name, body in ((b"IHDR", header), (b"IDAT", packed), (b"IEND", b"")):
        parts += [len(body).to_bytes(4), name, body, zlib.crc32(body, zlib.crc32(name)).to_bytes(4)]
    return PngImageFile(io.BytesIO(b"".join(parts)))
