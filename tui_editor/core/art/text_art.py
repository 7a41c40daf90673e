"""Text art, our own format: a palette, then frames of a character a pixel.

Anything before the first heading is a comment.
[palette]
y = #ffd75f
[frame 120]
.y.
yyy
"""

import re
from collections.abc import Iterator

from PIL import Image, ImageColor

from tui_editor.core.base.blob import decode_text
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened

from .images import Art, require_within_limit

_HEADING = re.compile(r"\s*\[\s*(?:(palette)|frame(?:\s+([0-9]{1,9})\s*(?:ms)?)?)\s*\]", re.I)
_CLEAR = dict.fromkeys(". ", bytes(4))

_LINE = re.compile(r"([^\r\n]*+)(?:\r\n?|\n|\Z)")
MAX_LINES = 250_000

_NumberedLine = tuple[int, str]  # a line's number, and its text
_LinePlace = tuple[int, int, int]  # a line's number, start and length


def decode_text_art(data: bytes) -> Art:
    text = decode_text(data)
    palette_lines, frames, delays = _sections(text)
    if not any(frames):
        raise FormatError("line 1: expected text art: a [palette], then rows under a [frame]")
    size = (max(length for lines in frames for _, _, length in lines), max(map(len, frames)))
    require_within_limit(size, len(frames))

    def rows(lines: list[_LinePlace]) -> Iterator[_NumberedLine]:
        return ((number, text[start : start + length]) for number, start, length in lines)

    palette = _CLEAR | dict(map(_colour, rows(palette_lines)))
    return Art(tuple(_frame(rows(lines), size, palette) for lines in frames), tuple(delays))


def _sections(text: str) -> tuple[list[_LinePlace], list[list[_LinePlace]], list[float | None]]:
    """Where the palette's lines and each frame's are, so that a huge text isn't held twice."""
    palette: list[_LinePlace] = []
    frames: list[list[_LinePlace]] = []
    delays: list[float | None] = []
    section: list[_LinePlace] = []
    for number, found in enumerate(_LINE.finditer(text), start=1):
        if number > MAX_LINES and found[0]:
            raise FormatError(f"line {number}: over the limit of {MAX_LINES:,} lines of text art")
        require_within_limit((found.end(1) - found.start(), 1))
        line = found[1].rstrip()
        if heading := _HEADING.fullmatch(line):
            is_palette, delay = heading.groups()
            if is_palette:
                section = palette
            else:
                section = []
                frames.append(section)
                delays.append(int(delay) if delay else None)
        elif line:
            section.append((number, found.start(), len(line)))
    return palette, frames, delays


def _colour(row: _NumberedLine) -> tuple[str, bytes]:
    number, line = row
    try:
        if entry := re.fullmatch(r"\s*(\S)\s*[=\s]\s*(\S.*)", line):
            return entry[1], Image.new("RGBA", (1, 1), ImageColor.getrgb(entry[2])).tobytes()
    except ValueError, OverflowError:
        pass
    raise FormatError(
        f"line {number}: expected a character and a colour, as in 'y = #ffd75f', "
        f"not '{shortened(line)}'"
    )


def _frame(
    rows: Iterator[_NumberedLine], size: tuple[int, int], palette: dict[str, bytes]
) -> Image.Image:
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
