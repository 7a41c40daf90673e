"""Text art, our own format: a palette, then frames of a character a pixel.

Anything before the first heading is a comment.
[palette]
y = #ffd75f
[frame 120]
.y.
yyy
"""

import re

from PIL import Image, ImageColor

from ..base.blob import decode_text
from ..base.errors import FormatError
from ..base.text import shortened
from .art import Art, require_within_limit

_HEADING = re.compile(r"\s*\[\s*(?:(palette)|frame(?:\s+([0-9]{1,9})\s*(?:ms)?)?)\s*\]", re.I)
_CLEAR = dict.fromkeys(". ", bytes(4))

_Row = tuple[int, str]  # a line's number, and its text


def decode_text_art(data: bytes) -> Art:
    palette_rows: list[_Row] = []
    frames: list[list[_Row]] = []
    delays: list[float | None] = []
    section: list[_Row] = []
    for number, line in enumerate(map(str.rstrip, decode_text(data).splitlines()), start=1):
        if heading := _HEADING.fullmatch(line):
            section = palette_rows if heading[1] else []
            if not heading[1]:
                frames.append(section)
                delays.append(int(heading[2]) if heading[2] else None)
        elif line:
            section.append((number, line))
    if not any(frames):
        raise FormatError("line 1: expected text art: a [palette], then rows under a [frame]")
    size = (max(len(line) for rows in frames for _, line in rows), max(map(len, frames)))
    require_within_limit(size, len(frames))
    palette = _CLEAR | dict(map(_colour, palette_rows))
    return Art(tuple(_frame(rows, size, palette) for rows in frames), tuple(delays))


def _colour(row: _Row) -> tuple[str, bytes]:
    number, line = row
    try:
        if entry := re.fullmatch(r"\s*(\S)\s*[=\s]\s*(\S.*)", line):
            return entry[1], Image.new("RGBA", (1, 1), ImageColor.getrgb(entry[2])).tobytes()
    except (ValueError, OverflowError):
        pass
    raise FormatError(
        f"line {number}: expected a character and a colour, as in 'y = #ffd75f', "
        f"not '{shortened(line)}'"
    )


def _frame(rows: list[_Row], size: tuple[int, int], palette: dict[str, bytes]) -> Image.Image:
    frame = Image.new("RGBA", size)
    for y, (number, line) in enumerate(rows):
        try:
            pixels = b"".join(map(palette.__getitem__, line))
        except KeyError as error:
            character = error.args[0]
            place = f"line {number}, column {line.index(character) + 1}"
            raise FormatError(f"{place}: '{character}' is not in the palette") from None
        frame.paste(Image.frombytes("RGBA", (len(line), 1), pixels), (0, y))
    return frame
