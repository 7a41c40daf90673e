"""A GIF's blocks as patches. Where browsers depart from GIF89a, we follow the browsers."""

import io
import re
import struct
from collections.abc import Iterator
from functools import partial

from PIL import Image
from PIL.GifImagePlugin import GifImageFile

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect

from .patches import BROWSER_DELAY, Disposal, FramePatch, PatchedAnimation

_BLOCK = re.compile(b"[!,;]")  # an extension, a frame, the end
_CONTROL, _PLAIN_TEXT = b"!\xf9", b"!\x01"
_LOOPING = re.compile(b"!\xff\x0b(?:NETSCAPE2.0|ANIMEXTS1.0)\x03\x01(..)", re.S)
_NO_CONTROL = (0, 0, 0)
_INTERLACED, _HAS_PALETTE = 64, 128
# Browsers clear where the specification has the background colour, and read 4 as 3.
_DISPOSALS: dict[int, Disposal] = {2: "clear", 3: "restore", 4: "restore"}
_GREYS = bytes(level for level in range(256) for _ in "rgb")  # for a file with no colour table


def read_gif(data: bytes, most_frames: int) -> PatchedAnimation:
    """Reading stops after `most_frames`."""
    width, height, flags = struct.unpack_from("<HHB", data, 6)
    start = 13 + _palette_size(flags)
    shared_palette = data[13:start]
    control, plays, ends_early = _NO_CONTROL, 1, True
    patches: list[FramePatch] = []
    for block in _blocks(data, start):
        if block.startswith(b","):
            patches.append(_patch(block, control, shared_palette))
        if block.startswith((b",", _PLAIN_TEXT)):
            control = _NO_CONTROL
        elif block.startswith(_CONTROL):
            control = struct.unpack_from("<BHB", block, 3)
        elif looping := _LOOPING.match(block):
            repeats = int.from_bytes(looping[1], "little")
            plays = repeats + 1 if repeats else 0
        ends_early = block != b";"
        if len(patches) == most_frames:
            break
    if patches:  # browsers make room for the first frame
        first = patches[0]
        width, height = max(width, first.area.right), max(height, first.area.bottom)
    return PatchedAnimation((width, height), patches, plays, ends_early)


def _blocks(data: bytes, at: int) -> Iterator[bytes]:
    while found := _BLOCK.search(data, at):
        start = found.start()
        if found[0] == b";":
            yield b";"
            return
        at = start + 2
        if found[0] == b",":
            at += 9 + _palette_size(int.from_bytes(data[start + 9 : start + 10]))
        while at < len(data) and data[at]:
            at += data[at] + 1
        if at > len(data):
            raise FormatError(f"byte {len(data)}: the picture ends early")
        at += 1
        yield data[start:at]


def _palette_size(flags: int) -> int:
    if not flags & _HAS_PALETTE:
        return 0
    colours = 2 << (flags & 7)
    return 3 * colours


def _patch(block: bytes, control: tuple[int, ...], shared_palette: bytes) -> FramePatch:
    x, y, width, height, flags = struct.unpack_from("<4HB", block, 1)
    start = 10 + _palette_size(flags)
    options, hundredths, clear_index = control
    unpack = partial(
        _unpacked,
        block[start:],
        (width, height),
        flags & _INTERLACED,
        block[10:start] or shared_palette or _GREYS,
        clear_index if options & 1 else None,
    )
    return FramePatch(
        Rect(x, y, width, height),
        unpack,
        10 * hundredths if hundredths > 1 else BROWSER_DELAY,
        blends=True,
        disposal=_DISPOSALS.get(options >> 2 & 7, "keep"),
    )


def _unpacked(
    packed: bytes, size: Point, flags: int, palette: bytes, clear_index: int | None
) -> Image.Image:
    if 0 in size:
        return Image.new("RGBA", size)
    # As a GIF of its own with no colour table, the patch opens as its bare indices.
    header = b"GIF89a" + struct.pack("<HH3xc4xHHB", *size, b",", *size, flags)
    indices = GifImageFile(io.BytesIO(header + packed + b";")).copy()
    indices.putpalette(palette.ljust(len(_GREYS), b"\0"))
    if clear_index is not None:
        indices.info["transparency"] = clear_index
    return indices.convert("RGBA")
